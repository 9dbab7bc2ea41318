//! What a variable can hold, and how the values of two paths become one.

use std::collections::VecDeque;
use std::rc::Rc;

use super::size::MAX_VALUES;
use super::text::is_text;
use super::{Entries, Machine, Number, Object, Pointer, Real, Result, Stop, Test};
use crate::formula::Cause;
use crate::source::text::{MAX_NESTING, too_deep};

/// The most shapes that one value may have, over all paths.
const MAX_ALTERNATIVES: usize = 2000;

/// What kind of collection something is. A front end chooses its own, and they name it in messages.
pub type Tag = &'static str;

/// Items with this tag keep their number, so two of different lengths never merge.
pub const TUPLE: Tag = "tuple";

#[derive(Clone, Debug)]
pub enum Value {
    Blank(Blank),
    /// Nothing. It holds the line of the function that gave it by ending without `return`, or else 0.
    None(usize),
    Bool(Test),
    Int(Number),
    Real(Rc<Real>),
    /// With its sign: `true` is positive.
    Infinity(bool),
    /// A tuple, an array, a struct, a list or a string. It is a value: a copy is another one.
    Items(Rc<Items>),
    Entries(Rc<Entries>),
    Pointer(Pointer),
    /// Something that only the front end knows, such as a function. If it may hold values, as a closure does, an object
    /// that was made with it tells when that was.
    Handle(usize, Option<Object>),
    /// Values of different shapes, each after its test. Exactly one test holds, and no value is a choice itself.
    Either(Rc<[(Test, Value)]>),
    /// Among the characters of a string: a number in decimal.
    Digits(Number),
    /// Among items: some for each query.
    Each(Rc<Each>),
}

/// The lack of a value.
#[derive(Clone, Debug)]
pub enum Blank {
    Unassigned,
    /// It is whatever an earlier query or call left.
    Stale,
    /// It comes from code that was not understood. Using it is refused for this reason.
    Unknown(Stop),
    /// Among items or entries: there is none here.
    Absent,
    /// Among items: those that the earlier queries added to the list or string with this number.
    Earlier(usize),
    /// After the last character: the line break before this is taken away.
    Chomped,
    /// Among characters: some that are not followed, such as those of a floating-point number.
    Unspelt,
}

#[derive(Clone, Debug)]
pub struct Each {
    /// The items of one query, in terms of its inputs and its number.
    pub items: Value,
    /// In an array that may have room for more than the queries, how many items this stands for. The spare ones are
    /// not kept.
    pub room: Option<Number>,
    /// In the loop over the queries, the guess that the other queries' items are from; else 0. Only a write to this
    /// query's own item keeps it.
    pub guess: usize,
}

impl Each {
    pub fn of(items: Value, room: Option<Number>) -> Value {
        Value::Each(Rc::new(Self { items, room, guess: 0 }))
    }
}

#[derive(Clone, Debug)]
pub struct Items {
    pub tag: Tag,
    /// Whether its values are the fields of something that only the front end knows. They are never taken apart.
    pub(super) is_record: bool,
    values: VecDeque<Value>,
    /// How many of the values are not simply one item each.
    irregular: usize,
    /// How many values it was made with, and how deep they lay.
    size: usize,
    depth: usize,
}

impl From<Number> for Value {
    fn from(number: Number) -> Self {
        Self::Int(number)
    }
}

impl From<Test> for Value {
    fn from(test: Test) -> Self {
        Self::Bool(test)
    }
}

impl From<()> for Value {
    fn from((): ()) -> Self {
        Self::NONE
    }
}

impl From<Real> for Value {
    fn from(real: Real) -> Self {
        Self::Real(Rc::new(real))
    }
}

impl From<Items> for Value {
    fn from(items: Items) -> Self {
        Self::Items(Rc::new(items))
    }
}

impl Value {
    pub const NONE: Self = Self::None(0);
    pub const UNASSIGNED: Self = Self::Blank(Blank::Unassigned);
    pub const ABSENT: Self = Self::Blank(Blank::Absent);

    pub fn int(value: i128) -> Self {
        Self::Int(value.into())
    }

    /// An integer or a truth value, as a number.
    pub fn number(&self) -> Option<Number> {
        match self {
            Self::Int(number) => Some(*number),
            Self::Bool(test) => Some((*test).into()),
            _ => None,
        }
    }

    /// The object that it leads to, or was made with.
    pub fn object(&self) -> Option<Object> {
        match self {
            Self::Pointer(pointer) => Some(pointer.object),
            Self::Handle(_, object) => *object,
            _ => None,
        }
    }

    pub fn items(&self) -> Option<&Items> {
        if let Self::Items(items) = self { Some(items) } else { None }
    }

    /// Each shape that it may have, after its test.
    pub fn alternatives(&self) -> Vec<(Test, Self)> {
        if let Self::Either(all) = self { all.to_vec() } else { vec![(Test::TRUE, self.clone())] }
    }

    /// Whether both are plainly the same, whatever the inputs.
    pub fn is(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Blank(Blank::Earlier(a)), Self::Blank(Blank::Earlier(b))) => a == b,
            (Self::Blank(a), Self::Blank(b)) => std::mem::discriminant(a) == std::mem::discriminant(b),
            (Self::None(_), Self::None(_)) => true,
            (Self::Bool(a), Self::Bool(b)) => a == b,
            (Self::Int(a), Self::Int(b)) | (Self::Digits(a), Self::Digits(b)) => a == b,
            (Self::Real(a), Self::Real(b)) => a == b,
            (Self::Infinity(a), Self::Infinity(b)) => a == b,
            (Self::Items(a), Self::Items(b)) => Rc::ptr_eq(a, b),
            (Self::Entries(a), Self::Entries(b)) => Rc::ptr_eq(a, b),
            (Self::Pointer(a), Self::Pointer(b)) => a == b,
            (Self::Handle(a, _), Self::Handle(b, _)) => a == b,
            (Self::Either(a), Self::Either(b)) => Rc::ptr_eq(a, b),
            (Self::Each(a), Self::Each(b)) => Rc::ptr_eq(a, b),
            _ => false,
        }
    }

    /// The values that lie directly in it. Those behind a pointer do not.
    pub fn parts(&self) -> Vec<&Self> {
        match self {
            Self::Items(items) => items.values.iter().collect(),
            Self::Entries(entries) => entries.iter().flat_map(|(key, value)| [key, value]).collect(),
            Self::Either(all) => all.iter().map(|alternative| &alternative.1).collect(),
            Self::Each(each) => vec![&each.items],
            _ => Vec::new(),
        }
    }

    /// Whether `test` holds of it or of anything in it.
    pub fn any(&self, test: &mut dyn FnMut(&Self) -> bool) -> bool {
        test(self) || self.parts().into_iter().any(|part| part.any(test))
    }

    pub fn may_be_absent(&self) -> bool {
        match self {
            Self::Either(all) => all.iter().any(|alternative| alternative.1.may_be_absent()),
            other => matches!(other, Self::Blank(Blank::Absent)),
        }
    }

    /// Whether, among items, it stands for those of other queries too.
    pub fn is_run(&self) -> bool {
        matches!(self, Self::Each(_) | Self::Blank(Blank::Earlier(_)))
    }

    pub(super) fn is_irregular(&self) -> bool {
        matches!(self, Self::Digits(_) | Self::Blank(Blank::Chomped | Blank::Unspelt))
            || self.is_run()
            || self.may_be_absent()
    }

    fn measure(&self) -> (usize, usize) {
        match self {
            Self::Items(items) => (items.size, items.depth),
            Self::Either(all) => {
                all.iter().map(|one| one.1.measure()).fold((1, 0), |a, b| (a.0.max(b.0), a.1.max(b.1)))
            }
            _ => (1, 0),
        }
    }
}

impl Items {
    /// For items that a program makes, [`Machine::items`] also holds the limits.
    pub fn new(tag: Tag, values: impl IntoIterator<Item = Value>) -> Self {
        let mut items = Self { tag, is_record: false, values: VecDeque::new(), irregular: 0, size: 1, depth: 1 };
        values.into_iter().for_each(|value| items.push(value));
        items
    }

    /// Something like a range or an iterator. Two that differ stay two alternatives.
    pub fn record(tag: Tag, fields: impl IntoIterator<Item = Value>) -> Self {
        Self { is_record: true, ..Self::new(tag, fields) }
    }

    pub fn values(&self) -> &VecDeque<Value> {
        &self.values
    }

    /// Whether each of its values is exactly one item, so that its length is their number.
    pub fn is_plain(&self) -> bool {
        self.irregular == 0
    }

    pub fn push(&mut self, value: Value) {
        self.insert(self.values.len(), value);
    }

    pub fn insert(&mut self, at: usize, value: Value) {
        let (size, depth) = value.measure();
        self.size = self.size.saturating_add(size);
        self.depth = self.depth.max(depth + 1);
        self.irregular += usize::from(value.is_irregular());
        self.values.insert(at, value);
    }

    pub fn remove(&mut self, at: usize) -> Option<Value> {
        let value = self.values.remove(at)?;
        self.size = self.size.saturating_sub(value.measure().0);
        self.irregular -= usize::from(value.is_irregular());
        Some(value)
    }

    pub fn pop(&mut self) -> Option<Value> {
        self.remove(self.values.len().checked_sub(1)?)
    }

    pub(super) fn change<T>(&mut self, at: usize, change: impl FnOnce(&mut Value) -> T) -> T {
        let value = &mut self.values[at];
        self.irregular -= usize::from(value.is_irregular());
        let outcome = change(value);
        self.irregular += usize::from(value.is_irregular());
        outcome
    }
}

impl Machine<'_> {
    /// New items, within the limits on their number and nesting.
    pub fn items(&mut self, tag: Tag, values: impl IntoIterator<Item = Value>) -> Result<Value> {
        let items = Items::new(tag, values.into_iter().take(MAX_VALUES));
        self.meter.values += items.values.len();
        self.spend(items.values.len() / 4)?;
        if items.size > MAX_VALUES {
            return Err(self.past_limit("this holds too many values to follow"));
        }
        if items.depth > MAX_NESTING { Err(self.stop(too_deep())) } else { Ok(items.into()) }
    }

    /// `value` where it is one. Where it is blank, that is a fault or a refusal.
    #[inline]
    pub fn defined(&mut self, value: Value) -> Result<Value> {
        if !matches!(value, Value::Blank(_) | Value::Either(_)) {
            return Ok(value);
        }
        let mut rest = Vec::new();
        for (test, alternative) in value.alternatives() {
            let test = self.settled(test);
            match alternative {
                _ if test == Test::FALSE || self.is_dead() => {}
                Value::Blank(Blank::Unknown(reason)) => return Err(reason),
                Value::Blank(Blank::Stale) => self.fail_if(test, Cause::Stale),
                Value::Blank(Blank::Absent) => self.fail_if(test, Cause::MissingKey),
                Value::Blank(Blank::Unassigned) => self.fail_if(test, Cause::Unassigned),
                Value::Blank(_) => return self.unsupported("this looks at what earlier queries have added"),
                alternative => rest.push((test, alternative)),
            }
        }
        self.state.is_dead |= rest.is_empty();
        Ok(one_of(rest))
    }

    /// Where `value` is not [`Blank::Absent`], and what it is there.
    pub fn presence(&mut self, value: &Value) -> (Test, Value) {
        if !value.may_be_absent() {
            return (Test::TRUE, value.clone());
        }
        let (absent, rest): (Vec<_>, Vec<_>) = value.alternatives().into_iter().partition(|one| one.1.may_be_absent());
        let is_present = match &rest[..] {
            [only] => only.0,
            _ => self.not(absent[0].0),
        };
        (self.settled(is_present), one_of(rest))
    }

    /// `then` where `test` holds, and else `otherwise`.
    pub fn choose(&mut self, test: Test, then: &Value, otherwise: &Value) -> Result<Value> {
        match test.only() {
            Some(holds) => return Ok(if holds { then } else { otherwise }.clone()),
            None if then.is(otherwise) => return Ok(then.clone()),
            None if are_alike(then, otherwise) => return self.merged(test, then, otherwise),
            None => {}
        }
        let mut others = otherwise.alternatives();
        let mut all = Vec::new();
        for (own_test, own) in then.alternatives() {
            self.spend(1 + others.len() / 8)?;
            all.push(match others.iter().position(|other| are_alike(&own, &other.1)).map(|at| others.remove(at)) {
                Some((other_test, other)) => {
                    (self.select_test(test, own_test, other_test), self.merged(test, &own, &other)?)
                }
                None => (self.both(test, own_test), own),
            });
        }
        let opposite = self.not(test);
        all.extend(others.into_iter().map(|(own_test, other)| (self.both(opposite, own_test), other)));
        all.retain(|alternative| alternative.0 != Test::FALSE);
        if all.len() > MAX_ALTERNATIVES {
            return Err(self.past_limit("a value here has too many possible shapes to follow"));
        }
        Ok(one_of(all))
    }

    /// Like [`Self::choose`], for values that are alike.
    fn merged(&mut self, test: Test, then: &Value, otherwise: &Value) -> Result<Value> {
        self.spend(1)?;
        Ok(match (then, otherwise) {
            _ if then.is(otherwise) => then.clone(),
            (Value::Bool(a), Value::Bool(b)) => Value::Bool(self.select_test(test, *a, *b)),
            (Value::Int(a), Value::Int(b)) => Value::Int(self.select(test, *a, *b)),
            (Value::Digits(a), Value::Digits(b)) => Value::Digits(self.select(test, *a, *b)),
            (Value::Real(a), Value::Real(b)) => self.select_real(test, **a, **b).into(),
            (Value::Items(a), Value::Items(b)) => {
                let mut items = Items::new(a.tag, []);
                self.spend(a.values.len() / 8)?;
                for at in 0..a.values.len().max(b.values.len()) {
                    let [a, b] = [a, b].map(|side| side.values.get(at).unwrap_or(const { &Value::ABSENT }));
                    items.push(self.choose(test, a, b)?);
                }
                items.into()
            }
            (Value::Entries(a), Value::Entries(b)) => self.merged_entries(test, a, b)?,
            (Value::Pointer(a), Value::Pointer(b)) => {
                let path: Vec<Number> = a.path().iter().zip(b.path()).map(|(&a, &b)| self.select(test, a, b)).collect();
                Value::Pointer(Pointer::new(a.object, &path))
            }
            (Value::Each(a), Value::Each(b)) => {
                Value::Each(Rc::new(Each { items: self.choose(test, &a.items, &b.items)?, ..**a }))
            }
            _ => unreachable!("no other values are alike"),
        })
    }
}

/// A value of these alternatives. With none, no input is there to see it.
pub(super) fn one_of(mut alternatives: Vec<(Test, Value)>) -> Value {
    if alternatives.len() > 1 {
        return Value::Either(alternatives.into());
    }
    alternatives.pop().map_or(Value::NONE, |only| only.1)
}

/// Whether one value of the same shape can stand for both.
fn are_alike(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::Either(_), _) | (_, Value::Either(_)) => false,
        _ if a.is(b) => true,
        (Value::Bool(_), Value::Bool(_)) | (Value::Int(_), Value::Int(_)) => true,
        (Value::Real(_), Value::Real(_)) | (Value::Digits(_), Value::Digits(_)) => true,
        (Value::Items(a), Value::Items(b)) if a.tag == b.tag && !a.is_record => {
            let mut pairs = a.values.iter().zip(&b.values);
            let is_as_long = a.values.len() == b.values.len();
            if is_text(a.tag) {
                return is_as_long && pairs.all(|(a, b)| are_alike_characters(a, b));
            }
            let runs = |items: &Items| {
                if items.is_plain() { 0 } else { items.values.iter().filter(|one| one.is_run()).count() }
            };
            (is_as_long || a.tag != TUPLE)
                && runs(a) == runs(b)
                && (runs(a) == 0 || pairs.all(|(a, b)| !a.is_run() && !b.is_run() || are_alike(a, b)))
        }
        (Value::Entries(a), Value::Entries(b)) => a.tag == b.tag,
        (Value::Pointer(a), Value::Pointer(b)) => a.object == b.object && a.path().len() == b.path().len(),
        (Value::Each(a), Value::Each(b)) => a.room == b.room && a.guess == b.guess,
        _ => false,
    }
}

/// Words stay apart, so that what kind of character stands where is always known.
fn are_alike_characters(a: &Value, b: &Value) -> bool {
    let (Value::Int(first), Value::Int(second)) = (a, b) else { return are_alike(a, b) };
    let both = first.range.union(second.range);
    let is_open = first.only().is_none() || second.only().is_none();
    first == second || both.is_within(super::text::DIGITS) || is_open && both.is_within(super::text::LETTERS)
}
