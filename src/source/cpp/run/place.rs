//! Operands: reading and writing them, their members, and pointers to them.

use std::rc::Rc;

use super::{Integer, Local, Run, Sequence, Type};
use crate::source::machine::Operator::{Add, Sub};
use crate::source::machine::{
    Blank, Items, Merged, Number, Pointer, Precision, Real, Result, Runner, TUPLE, Test, Value,
};

/// What an expression gives.
#[derive(Clone)]
pub struct Operand {
    pub kind: Type,
    pub held: Held,
}

#[derive(Clone)]
pub enum Held {
    Value(Value),
    /// A variable or a part of one: a pointer, or a choice among several.
    Place(Value),
    /// The place of a map, and a key that is in it.
    Entry(Rc<[Value; 2]>),
    /// The value of a member of such an entry. It can only be read.
    OfEntry(Value),
    /// The `max`, or else the `min`, of two operands. It is one of them, but mostly only its value is needed.
    Extreme(Value, bool, Rc<[Operand; 2]>),
    List(Rc<[Operand]>),
}

impl Operand {
    pub const VOID: Self = Self { kind: Type::Void, held: Held::Value(Value::NONE) };

    pub fn value(value: Value, kind: Type) -> Self {
        Self { kind, held: Held::Value(value) }
    }

    pub fn place(place: Value, kind: Type) -> Self {
        Self { kind, held: Held::Place(place) }
    }

    pub fn list(items: impl IntoIterator<Item = Self>) -> Self {
        Self { kind: Type::Braces, held: Held::List(items.into_iter().collect()) }
    }

    pub fn integer(number: impl Into<Number>, kind: Integer) -> Self {
        Self::value(Value::Int(number.into()), Type::Integer(kind))
    }

    pub fn real(real: Real, precision: Precision) -> Self {
        Self::value(real.into(), Type::Real(precision))
    }

    /// What a function or a member of type `kind` gives, where the machine holds `value`.
    pub fn of(value: Value, kind: &Type) -> Self {
        if let Type::Reference(inner, _) = kind {
            Self::place(value, (**inner).clone())
        } else {
            Self::value(value, kind.clone())
        }
    }

    pub fn is_variable(&self) -> bool {
        !matches!(self.held, Held::Value(_) | Held::List(_))
    }
}

/// The place of item `index` of what is at `place`.
pub fn item(place: &Value, index: Number) -> Value {
    match place {
        Value::Pointer(pointer) => Value::Pointer(pointer.item(index)),
        Value::Either(all) => Value::Either(all.iter().map(|(test, one)| (*test, item(one, index))).collect()),
        other => other.clone(),
    }
}

/// A pointer to item `index` of the array at `place`.
pub fn cursor(place: Value, index: Number) -> Value {
    Items::new(TUPLE, [place, index.into()]).into()
}

impl Run<'_, '_> {
    /// A new variable or temporary, which ends with the block.
    pub(super) fn allocate(&mut self, value: Value, kind: Type) -> Operand {
        let object = self.machine.allocate(value);
        let may_point =
            |part: &Type| matches!(part, Type::Pointer(_) | Type::Reference(..) | Type::Class(_) | Type::Closure(_));
        self.owned.push((object, kind.any(&may_point)));
        Operand::place(object.into(), kind)
    }

    /// Counts as a use of whatever `place` may lead to.
    #[inline]
    pub(super) fn touch(&mut self, place: &Value) {
        match place {
            Value::Pointer(pointer) => self.machine.touch(pointer.object),
            _ => place.parts().into_iter().for_each(|one| self.touch(one)),
        }
    }

    /// A value that may be passed around and dropped, but not used.
    pub(super) fn unknown(&self, message: &str) -> Value {
        Value::Blank(Blank::Unknown(self.refusal(message, "")))
    }

    /// Does `work` for each pointer that `place` may be.
    #[inline]
    pub(super) fn at<T: Merged>(
        &mut self,
        place: &Value,
        work: &mut dyn FnMut(&mut Self, &Pointer) -> Result<T>,
    ) -> Result<T> {
        match place {
            _ if self.machine.is_dead() => Ok(T::of(Value::NONE)),
            Value::Pointer(pointer) => work(self, pointer),
            Value::Either(_) => self.cases(place.clone(), &mut |this, one| this.at(&one, work)),
            _ => self.refuse("this follows a pointer that may point to nothing"),
        }
    }

    #[inline]
    pub(super) fn load(&mut self, operand: &Operand) -> Result<Value> {
        match &operand.held {
            Held::Value(value) | Held::OfEntry(value) | Held::Extreme(value, ..) => self.machine.defined(value.clone()),
            Held::Place(place) => self.at(place, &mut |this, pointer| this.machine.read(pointer)),
            Held::Entry(entry) => {
                let found = self.machine.entry_in(&entry[0], &entry[1])?;
                self.machine.defined(found)
            }
            Held::List(_) => self.refuse("a list in braces is not supported here"),
        }
    }

    /// A copy of `operand`. That of an array is a pointer to it.
    #[inline]
    pub(super) fn copy(&mut self, operand: Operand) -> Result<Operand> {
        match operand.held {
            _ if operand.kind.is_array() => {
                Ok(Operand::value(cursor(self.place(&operand)?, Number::ZERO), operand.kind.decayed()))
            }
            Held::Value(_) | Held::List(_) => Ok(operand),
            _ => Ok(Operand::value(self.load(&operand)?, operand.kind)),
        }
    }

    /// The number that an operand of an integer type holds.
    #[inline]
    pub(super) fn integer(&mut self, operand: &Operand) -> Result<Number> {
        match (&operand.kind, self.load(operand)?) {
            (Type::Integer(_), Value::Int(number)) => Ok(number),
            (Type::Integer(_), _) if self.machine.is_dead() => Ok(Number::ZERO),
            _ => self.refuse("only an integer is supported here"),
        }
    }

    /// Where `operand` is. A value is put into a temporary.
    pub(super) fn place(&mut self, operand: &Operand) -> Result<Value> {
        match &operand.held {
            Held::Place(place) => Ok(place.clone()),
            Held::Value(value) => {
                let temporary = self.allocate(value.clone(), operand.kind.clone());
                self.place(&temporary)
            }
            Held::Extreme(_, is_max, both) => {
                let is_second = self.operate(if *is_max { "<" } else { ">" }, &both[0], &both[1])?;
                let is_second = self.truth(&is_second)?;
                let places = [self.place(&both[0])?, self.place(&both[1])?];
                self.machine.choose(is_second, &places[1], &places[0])
            }
            Held::OfEntry(value) => {
                self.frozen(&Operand::value(value.clone(), operand.kind.clone()), "a member of a map's value")
            }
            Held::Entry(_) => self.refuse("a reference to a map's value is not supported"),
            Held::List(_) => self.refuse("a list in braces is not supported here"),
        }
    }

    /// The place of `operand`, which is `what`. Any later change to it is refused.
    pub(super) fn frozen(&mut self, operand: &Operand, what: &'static str) -> Result<Value> {
        let place = self.place(operand)?;
        if let Some(object) = place.object() {
            self.machine.freeze(object, what);
        }
        Ok(place)
    }

    /// Writes `value`, which has the type of `target`.
    pub(super) fn store(&mut self, target: &Operand, value: Value) -> Result<()> {
        let may_move = |part: &Type| matches!(part, Type::Sequence(sequence, ..) if !sequence.is_fixed());
        match &target.held {
            Held::Place(place) => {
                if !target.kind.is_number() && self.holds(&target.kind, &may_move)? {
                    self.require_unshared(place)?;
                }
                self.at(place, &mut |this, pointer| this.machine.write(pointer, value.clone()))
            }
            Held::Entry(entry) => self.put(&entry[0], &entry[1], &value),
            _ => self.refuse("this is not a variable that can be changed"),
        }
    }

    /// Refuses to move the items at `place` while a reference, a pointer or an iterator may lead to one.
    pub(super) fn require_unshared(&mut self, place: &Value) -> Result<()> {
        let leads_inside = |inner: &Pointer, least: usize| {
            place.any(&mut |outer| {
                let Value::Pointer(outer) = outer else { return false };
                let may_meet = |(a, b): (&Number, &Number)| a.range.low <= b.range.high && b.range.low <= a.range.high;
                let is_deeper = inner.path().len() >= outer.path().len() + least;
                outer.object == inner.object && is_deeper && outer.path().iter().zip(inner.path()).all(may_meet)
            })
        };
        let refers = |value: &Value, least| {
            value.any(&mut |part| matches!(part, Value::Pointer(inner) if leads_inside(inner, least)))
        };
        let is_iterator = |value: &Value| value.items().is_some_and(|pair| pair.tag == TUPLE) && refers(value, 0);
        let mut held = self.owned.iter().filter(|one| one.1).map(|one| self.machine.peek(one.0));
        let is_shared = held.any(|value| value.any(&mut |part| is_iterator(part)) || refers(&value, 1))
            || self.locals.iter().any(|local| match &local.1 {
                Local::Variable(own) | Local::Static(own) => matches!(&own.held, Held::Place(own) if refers(own, 1)),
                _ => false,
            });
        self.machine.spend((self.owned.len() + self.locals.len()) / 16)?;
        if is_shared && !self.machine.is_dead() {
            return self.refuse("this may move items while a reference or an iterator leads to one of them");
        }
        Ok(())
    }

    /// Part `index` of a tuple, a struct or a closure, which has the type `kind`.
    pub(super) fn member(&mut self, whole: &Operand, index: usize, kind: &Type) -> Result<Operand> {
        let index = Number::count(index);
        let part = match &whole.held {
            Held::Value(_) | Held::Entry(_) | Held::OfEntry(_) if !kind.is_array() => {
                let value = self.load(whole).and_then(|value| self.machine.part(&value, &[index], false))?;
                Operand {
                    kind: kind.clone(),
                    held: if whole.is_variable() { Held::OfEntry(value) } else { Held::Value(value) },
                }
            }
            _ => Operand::place(item(&self.place(whole)?, index), kind.clone()),
        };
        if matches!(kind, Type::Reference(..)) { Ok(Operand::of(self.load(&part)?, kind)) } else { Ok(part) }
    }

    /// The place of the array that `pointer` leads into, the index there, and the type of the items.
    pub(super) fn unpacked(&mut self, pointer: &Operand) -> Result<(Value, Number, Type)> {
        let Some(kind) = pointer.kind.pointee().cloned() else {
            return self.refuse("this is not a pointer or an iterator");
        };
        if pointer.kind.is_array() {
            return Ok((self.place(pointer)?, Number::ZERO, kind));
        }
        match self.load(pointer)?.items().map(|pair| (pair.values()[0].clone(), pair.values()[1].number())) {
            _ if self.machine.is_dead() => Ok((Value::NONE, Number::ZERO, kind)),
            Some((place, Some(index))) => Ok((place, index, kind)),
            _ => self.refuse("this pointer may not lead into an array"),
        }
    }

    /// `*pointer`.
    pub(super) fn pointee(&mut self, pointer: &Operand) -> Result<Operand> {
        let pointer = self.copy(pointer.clone())?;
        let Type::Pointer(kind) = &pointer.kind else { return self.refuse("this is not a pointer or an iterator") };
        let value = self.load(&pointer)?;
        if value.items().is_none() {
            return Ok(Operand::place(value, (**kind).clone()));
        }
        let (place, index, kind) = self.unpacked(&pointer)?;
        Ok(Operand::place(item(&place, index), kind))
    }

    /// `&operand`. Only an item that is named by its index gives a pointer that can be moved.
    pub(super) fn address(&mut self, operand: &Operand, is_item: bool) -> Result<Operand> {
        let value = match self.place(operand)? {
            Value::Pointer(ref pointer) if is_item && let [outer @ .., index] = pointer.path() => {
                cursor(Value::Pointer(Pointer::new(pointer.object, outer)), *index)
            }
            place => place,
        };
        Ok(Operand::value(value, Type::Pointer(operand.kind.clone().into())))
    }

    /// An operator whose left operand is a pointer or an array.
    pub(super) fn pointer_operation(&mut self, operator: &str, a: &Operand, b: &Operand) -> Result<Operand> {
        if matches!(operator, "==" | "!=") && b.kind == Type::Null {
            let is_set = self.truth(a)?;
            let test = if operator == "==" { self.machine.not(is_set) } else { is_set };
            return Ok(self.boolean(test));
        }
        let (place, index, _) = self.unpacked(a)?;
        if let ("+" | "-", Type::Integer(_)) = (operator, &b.kind) {
            let step = self.integer(b)?;
            let moved = self.machine.apply(if operator == "+" { Add } else { Sub }, index, step);
            return Ok(Operand::value(cursor(place, moved), a.kind.decayed()));
        }
        let (other_place, other, _) = self.unpacked(b)?;
        if !place.is(&other_place) {
            return self.refuse("these pointers may lead into different arrays");
        }
        self.operate(operator, &Operand::integer(index, Integer::LONG), &Operand::integer(other, Integer::LONG))
    }

    /// Whether a pointer is not null.
    pub(super) fn is_set(&mut self, pointer: &Operand) -> Result<Test> {
        let pointer = self.copy(pointer.clone())?;
        let alternatives = self.load(&pointer)?.alternatives();
        let is_null = alternatives.iter().find(|one| matches!(one.1, Value::None(_))).map_or(Test::FALSE, |one| one.0);
        Ok(self.machine.not(is_null))
    }

    pub(super) fn length(&mut self, place: &Value) -> Result<Number> {
        self.with_items(place.clone(), &mut |this, items| this.machine.length(&items))
    }

    /// `array[index]`.
    pub(super) fn subscript(&mut self, array: &Operand, index: &Operand) -> Result<Operand> {
        match &array.kind {
            Type::Map(_) => self.map_entry(array, index, true),
            Type::Sequence(Sequence::BuiltIn | Sequence::Array | Sequence::Vector | Sequence::String, kind, _) => {
                let place = self.place(array)?;
                let index = self.integer(index)?;
                if array.kind.is_string() && !self.machine.is_dead() {
                    let length = self.length(&place)?;
                    match self.machine.equal(index, length).only() {
                        Some(true) => return Ok(Operand::integer(0, Integer::CHAR)),
                        Some(false) => {}
                        None => return self.refuse("this index may be at the end of the string"),
                    }
                }
                Ok(Operand::place(item(&place, index), (**kind).clone()))
            }
            _ => self.pointer_operation("+", array, index).and_then(|moved| self.pointee(&moved)),
        }
    }
}
