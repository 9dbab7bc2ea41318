//! How a value of each type is made: from nothing, from another value, from braces or from round brackets.

use super::streams::holding;
use super::{Held, Operand, Run, Sequence, Type};
use crate::source::cpp::read::Node;
use crate::source::machine::{Blank, Cause, Entries, Items, Number, Real, Result, Runner, Stop, TUPLE, Value, text};

/// What the numbers hold in an object that has no initialiser.
#[derive(Clone)]
pub enum Start {
    Unassigned,
    /// Zero, unless a constructor is to set them.
    Zero,
    /// Zero even then.
    Static,
    /// Whatever code that is not followed has put there.
    Unknown(Stop),
}

impl<'f> Run<'f, '_> {
    /// The value that the initialiser `node` gives.
    pub(super) fn initial(&mut self, kind: &Type, node: Node<'f>) -> Result<Value> {
        if node.kind() == "argument_list" {
            let arguments = self.arguments(node, kind.is_number())?;
            return self.construct(kind, &arguments);
        }
        let given = if kind.is_number() { self.value(node)? } else { self.expression(node)? };
        self.initialise(kind, &given)
    }

    /// An implicit conversion, or a cast.
    #[inline]
    pub(super) fn initialise(&mut self, kind: &Type, given: &Operand) -> Result<Value> {
        match (kind, &given.kind, &given.held) {
            (_, _, Held::List(items)) => self.nested(|this| this.listed(kind, items)),
            (Type::Integer(to), ..) => self.converted(given, *to).map(Value::Int),
            (Type::Real(to), ..) => self.real(given, *to).map(Value::from),
            (Type::Reference(..), ..) => self.received(kind, given).and_then(|referent| self.place(&referent)),
            (Type::Pointer(_), Type::Null, _) => Ok(Value::NONE),
            (Type::Pointer(_), own, _) if own.decayed() == *kind => {
                self.copy(given.clone()).and_then(|copy| self.load(&copy))
            }
            (Type::Sequence(sequence, item, _), own, _)
                if sequence.is_fixed() && **item == Type::CHAR && own.is_array() =>
            {
                let characters = self.load(given)?;
                let characters = characters.parts().into_iter().map(|code| Operand::value(code.clone(), Type::CHAR));
                self.listed(kind, &characters.collect::<Vec<_>>())
            }
            (Type::Stream(_), ..) => self.refuse("a stream cannot be copied"),
            (_, own, _) if own == kind => self.require_plain(kind).and_then(|()| self.load(given)),
            (Type::Sequence(Sequence::String, ..), own, _) if own.is_text() || *own == Type::CHAR => self.text(given),
            (Type::Tuple(parts), Type::Tuple(own), _) if parts.len() == own.len() => {
                let members: Result<Vec<Operand>> =
                    own.iter().enumerate().map(|(at, own)| self.member(given, at, own)).collect();
                self.listed(kind, &members?)
            }
            (&Type::Class(class), ..) if !self.class(class)?.constructors.is_empty() => {
                self.construct(kind, std::slice::from_ref(given))
            }
            _ if self.machine.is_dead() => Ok(Value::NONE),
            _ => self.refuse("this conversion is not supported"),
        }
    }

    /// From arguments in round brackets.
    pub(super) fn construct(&mut self, kind: &Type, arguments: &[Operand]) -> Result<Value> {
        match (kind, arguments) {
            (&Type::Class(class), []) if self.class(class)?.constructors.is_empty() => self.fresh(kind, &Start::Static),
            (_, []) => self.fresh(kind, &Start::Zero),
            (_, [only]) if only.kind == *kind => self.initialise(kind, only),
            (&Type::Class(class), _) if !self.class(class)?.constructors.is_empty() => {
                self.constructed(class, arguments, &Start::Zero)
            }
            (Type::Sequence(sequence @ (Sequence::Vector | Sequence::String), item, _), [length, rest @ ..])
                if matches!(length.kind, Type::Integer(_)) && rest.len() < 2 =>
            {
                let length = self.integer(length)?;
                let value = match rest {
                    [value] => self.initialise(item, value)?,
                    _ => self.uniform(item, &Start::Zero)?,
                };
                self.copies(*sequence, value, length)
            }
            (Type::Stream(_), [text]) if text.kind.is_text() => self.text(text).map(|text| holding(text, true)),
            (_, [only]) => self.initialise(kind, only),
            (Type::Tuple(_), _) => self.listed(kind, arguments),
            _ => self.refuse("this way to make a value is not supported"),
        }
    }

    pub(super) fn copies(&mut self, sequence: Sequence, value: Value, length: Number) -> Result<Value> {
        let is_negative = self.machine.less(length, 0);
        self.machine.fail_if(is_negative, Cause::BadValue);
        if self.machine.is_dead() { Ok(Value::NONE) } else { self.machine.repeated(sequence.tag(), value, length) }
    }

    /// A value that stands for each of many new items.
    pub(super) fn uniform(&mut self, kind: &Type, start: &Start) -> Result<Value> {
        let (value, accesses) = self.watched(|this| this.fresh(kind, start))?;
        if accesses.iter().any(|access| access.is_write) {
            return self.refuse("making each of these items changes something else");
        }
        Ok(value)
    }

    /// An object with no initialiser.
    pub(super) fn fresh(&mut self, kind: &Type, start: &Start) -> Result<Value> {
        Ok(match (kind, start) {
            (Type::Sequence(sequence, item, Some(length)), _) => {
                let value = self.uniform(item, start)?;
                self.copies(*sequence, value, Number::count(*length))?
            }
            (Type::Tuple(parts), _) => {
                let start = if let Start::Unassigned = start { &Start::Zero } else { start };
                let values: Result<Vec<Value>> = parts.iter().map(|part| self.fresh(part, start)).collect();
                self.machine.items(TUPLE, values?)?
            }
            (Type::Class(class), _) => self.nested(|this| this.default_object(*class, start))?,
            (_, Start::Unknown(reason)) => Value::Blank(Blank::Unknown(reason.clone())),
            (Type::Integer(_) | Type::Real(_) | Type::Pointer(_), Start::Unassigned) => Value::UNASSIGNED,
            (Type::Integer(_), _) => Value::int(0),
            (Type::Real(_), _) => Real::ZERO.into(),
            (Type::Pointer(_), _) => Value::NONE,
            (Type::Sequence(sequence, ..), _) if !sequence.is_fixed() => Items::new(sequence.tag(), []).into(),
            (Type::Map(_), _) => Entries::new("map").into(),
            (Type::Stream(_), _) => holding(text("").into(), false),
            _ if self.machine.is_dead() => Value::NONE,
            _ => return self.refuse("a variable of this type needs a value"),
        })
    }

    /// From a list in braces.
    fn listed(&mut self, kind: &Type, items: &[Operand]) -> Result<Value> {
        match (kind, items) {
            (Type::Reference(..), _) => {
                self.received(kind, &Operand::list(items.to_vec())).and_then(|referent| self.place(&referent))
            }
            (_, [only]) if only.kind == *kind && !kind.is_array() => self.initialise(kind, only),
            (Type::Sequence(sequence, item, _), [only])
                if **item == Type::CHAR && only.kind.is_array() && *sequence != Sequence::Vector =>
            {
                self.initialise(kind, only)
            }
            // The first braces inside a `std::array` are those of the array that it holds.
            (Type::Sequence(Sequence::Array, ..), [Operand { held: Held::List(inner), .. }]) => {
                self.whole_aggregate(kind, inner)
            }
            _ if self.is_aggregate(kind)? => self.whole_aggregate(kind, items),
            (_, []) => self.fresh(kind, &Start::Zero),
            (Type::Class(class), _) => self.constructed(*class, items, &Start::Zero),
            (Type::Sequence(sequence @ (Sequence::Vector | Sequence::String), item, _), _) => {
                let values: Result<Vec<Value>> = items.iter().map(|given| self.initialise(item, given)).collect();
                self.machine.items(sequence.tag(), values?)
            }
            (Type::Tuple(parts), _) if parts.len() == items.len() => {
                let values: Result<Vec<Value>> =
                    parts.iter().zip(items).map(|(part, given)| self.initialise(part, given)).collect();
                self.machine.items(TUPLE, values?)
            }
            (Type::Map(parts), _) => self.map_of(parts, items),
            (Type::Integer(_) | Type::Real(_) | Type::Pointer(_), [only]) => self.initialise(kind, only),
            _ => self.refuse("this list does not fit its type"),
        }
    }

    pub(super) fn is_aggregate(&mut self, kind: &Type) -> Result<bool> {
        Ok(match kind {
            Type::Sequence(sequence, ..) => sequence.is_fixed(),
            Type::Class(class) => self.class(*class)?.constructors.is_empty(),
            _ => false,
        })
    }

    fn whole_aggregate(&mut self, kind: &Type, mut items: &[Operand]) -> Result<Value> {
        let value = self.aggregate(kind, &mut items)?;
        if items.is_empty() { Ok(value) } else { self.refuse("this list has more items than fit") }
    }

    /// An array or a plain struct, from as many of `items` as it needs.
    fn aggregate(&mut self, kind: &Type, items: &mut &[Operand]) -> Result<Value> {
        let (sequence, item, length) = match kind {
            Type::Sequence(sequence, item, length) => (sequence, item, length),
            Type::Class(class) => {
                self.require_plain(kind)?;
                self.class(*class)?.fields.iter().try_for_each(|field| field.kind.clone().map(drop))?;
                return self.object(*class, &Start::Zero, &mut |this, _, kind| {
                    (!items.is_empty()).then(|| this.element(kind, items)).transpose()
                });
            }
            _ => unreachable!("nothing else is an aggregate"),
        };
        let mut values = Vec::new();
        while !items.is_empty() && Some(values.len()) != *length {
            let before = items.len();
            values.push(self.element(item, items)?);
            if items.len() == before {
                return self.refuse("this list does not fit its type");
            }
        }
        let missing = length.unwrap_or(0).saturating_sub(values.len());
        let rest = if missing > 0 { self.uniform(item, &Start::Zero)? } else { Value::NONE };
        self.machine.items(sequence.tag(), values.into_iter().chain(std::iter::repeat_n(rest, missing)))
    }

    /// One member of an aggregate. Its own braces may be left out.
    fn element(&mut self, kind: &Type, items: &mut &[Operand]) -> Result<Value> {
        let first = &items[0];
        let is_string = first.kind.is_array() && kind.pointee() == Some(&Type::CHAR);
        if first.kind != Type::Braces && first.kind != *kind && !is_string && self.is_aggregate(kind)? {
            return self.nested(|this| this.aggregate(kind, items));
        }
        *items = &items[1..];
        self.initialise(kind, first)
    }
}
