//! Static types, and how the machine holds a value of each.

use std::rc::Rc;

use super::Integer;
use crate::source::machine::{Precision, TEXT, Tag};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Type {
    Void,
    Auto,
    /// A template's parameter that is being deduced.
    Parameter(usize),
    /// A list in braces, before it is known what it initialises.
    Braces,
    Null,
    Integer(Integer),
    Real(Precision),
    /// A pointer or an iterator: the place of one object, or a pair of an array's place and an index.
    Pointer(Rc<Type>),
    /// With whether it may be bound to a temporary. It is held as the place that it refers to.
    Reference(Rc<Type>, bool),
    /// With the type of its items, and their number if that is part of the type and known.
    Sequence(Sequence, Rc<Type>, Option<usize>),
    /// A `std::pair` or a `std::tuple`.
    Tuple(Rc<[Type]>),
    /// The types of its keys and its values. A set's values are `Void`.
    Map(Rc<[Type; 2]>),
    /// What `isdigit`, `strcmp` or `fgets` gives. Only whether it is null or zero is held.
    Found,
    /// What a map's `find` gives. It is held as the map's place, and whether the key is there.
    Sought,
    /// What a map's `end` gives, held likewise.
    End,
    /// With its scope.
    Class(usize),
    /// With its place among the closures. It is held as the items that it captured.
    Closure(usize),
    Stream(Stream),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sequence {
    BuiltIn,
    Array,
    /// A `std::vector` or a `std::deque`.
    Vector,
    Queue,
    Stack,
    String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stream {
    Input,
    Output,
    Text,
}

impl Sequence {
    pub fn tag(self) -> Tag {
        match self {
            Self::BuiltIn => "array",
            Self::Array | Self::Vector => "list",
            Self::Queue => "queue",
            Self::Stack => "stack",
            Self::String => TEXT,
        }
    }

    pub fn is_fixed(self) -> bool {
        matches!(self, Self::BuiltIn | Self::Array)
    }
}

impl Type {
    pub const BOOL: Self = Self::Integer(Integer::BOOL);
    pub const CHAR: Self = Self::Integer(Integer::CHAR);
    pub const INT: Self = Self::Integer(Integer::INT);

    pub fn sequence(sequence: Sequence, item: Self) -> Self {
        Self::Sequence(sequence, item.into(), None)
    }

    pub fn string() -> Self {
        Self::sequence(Sequence::String, Self::CHAR)
    }

    pub fn is_number(&self) -> bool {
        matches!(self, Self::Integer(_) | Self::Real(_))
    }

    pub fn is_array(&self) -> bool {
        matches!(self, Self::Sequence(Sequence::BuiltIn, ..))
    }

    pub fn is_string(&self) -> bool {
        matches!(self, Self::Sequence(Sequence::String, ..))
    }

    /// Whether it is a `std::string`, or characters that end in a zero.
    pub fn is_text(&self) -> bool {
        self.is_string() || self.pointee() == Some(&Self::CHAR)
    }

    /// What it points to, if it is a pointer or decays to one.
    pub fn pointee(&self) -> Option<&Self> {
        match self {
            Self::Pointer(item) | Self::Sequence(Sequence::BuiltIn, item, _) => Some(item),
            _ => None,
        }
    }

    /// The type of a copy.
    pub fn decayed(&self) -> Self {
        if let Self::Sequence(Sequence::BuiltIn, item, _) = self { Self::Pointer(item.clone()) } else { self.clone() }
    }

    pub fn referent(&self) -> &Self {
        if let Self::Reference(inner, _) = self { inner } else { self }
    }

    /// The types that it is spelt with. A class's members are not among them.
    pub fn parts(&self) -> &[Self] {
        match self {
            Self::Pointer(item) | Self::Reference(item, _) | Self::Sequence(_, item, _) => std::slice::from_ref(item),
            Self::Tuple(parts) => parts,
            Self::Map(parts) => &parts[..],
            _ => &[],
        }
    }

    /// Whether `test` holds of it or of any type that it is spelt with.
    pub fn any(&self, test: &dyn Fn(&Self) -> bool) -> bool {
        test(self) || self.parts().iter().any(|part| part.any(test))
    }

    /// How many types it is spelt with in all, counted up to about `most`.
    pub fn weight(&self, most: usize) -> usize {
        self.parts().iter().fold(1, |sum, part| if sum > most { sum } else { sum + part.weight(most - sum) })
    }

    /// How many times it must be indexed to give something that cannot be.
    pub fn rank(&self) -> usize {
        match self {
            Self::Sequence(_, item, _) => 1 + item.rank(),
            Self::Map(parts) => 1 + parts[1].rank(),
            _ => 0,
        }
    }

    /// The usual arithmetic conversions. Both must be numbers.
    pub fn common(&self, other: &Self) -> Self {
        match (self, other) {
            (Self::Integer(a), Self::Integer(b)) => Self::Integer(a.common(*b)),
            (Self::Real(a), Self::Real(b)) => Self::Real(*a.max(b)),
            (Self::Real(_), _) => self.clone(),
            _ => other.clone(),
        }
    }

    /// What `sizeof` gives, where every compiler agrees.
    pub fn bytes(&self) -> Option<usize> {
        match self {
            Self::Integer(kind) => Some(kind.bits().div_ceil(8) as usize).filter(|_| *kind != Integer::BIT),
            Self::Real(Precision::Float) => Some(4),
            Self::Real(Precision::Double) => Some(8),
            Self::Sequence(sequence, item, length) if sequence.is_fixed() => item.bytes()?.checked_mul((*length)?),
            _ => None,
        }
    }
}
