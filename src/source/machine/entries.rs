//! Dicts, maps and sets, with keys that the inputs may decide.

use std::collections::HashMap;
use std::rc::Rc;

use super::items::Row;
use super::{Machine, Number, Operator, Result, Runner, Tag, Test, Value};
use crate::formula::MAX_ARITY;

/// How the numbers of a key are arranged: the tag and length of each run of items, and `None` for a number.
type Shape = Vec<Option<(Tag, usize)>>;

#[derive(Clone, Debug)]
pub struct Entries {
    pub tag: Tag,
    /// In the order in which they were added. A value is absent where its key is not there.
    entries: Vec<(Value, Value)>,
    /// The place of each constant key.
    places: HashMap<(Shape, Vec<i128>), usize>,
    /// The places of the other keys. For any input, one key is there at most once.
    open: Vec<usize>,
    /// Whether the order is still that in which the keys were last added.
    pub is_in_order: bool,
}

impl Entries {
    pub fn new(tag: Tag) -> Self {
        Self { tag, entries: Vec::new(), places: HashMap::new(), open: Vec::new(), is_in_order: true }
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&Value, &Value)> {
        self.entries.iter().map(|entry| (&entry.0, &entry.1))
    }

    fn add(&mut self, key: Value, value: Value) {
        match constant(&key).filter(|constant| !self.places.contains_key(constant)) {
            Some(constant) => drop(self.places.insert(constant, self.entries.len())),
            None => self.open.push(self.entries.len()),
        }
        self.entries.push((key, value));
    }
}

impl From<Entries> for Value {
    fn from(entries: Entries) -> Self {
        Self::Entries(Rc::new(entries))
    }
}

/// A key as its numbers, if it is made of nothing else.
fn flattened(key: &Value) -> Option<(Shape, Vec<Number>)> {
    let mut shape = Vec::new();
    let mut numbers = Vec::new();
    let has_other = key.any(&mut |part| {
        match (part, part.number()) {
            (Value::Items(items), _) => shape.push(Some((items.tag, items.values().len()))),
            (_, Some(number)) => {
                shape.push(None);
                numbers.push(number);
            }
            _ => return true,
        }
        false
    });
    (!has_other).then_some((shape, numbers))
}

fn constant(key: &Value) -> Option<(Shape, Vec<i128>)> {
    let (shape, numbers) = flattened(key)?;
    Some((shape, numbers.into_iter().map(Number::only).collect::<Option<_>>()?))
}

impl Machine<'_> {
    /// The places of the entries that `key` may be the key of.
    fn rivals(&mut self, entries: &Entries, key: &Value) -> Result<Vec<usize>> {
        let places: Vec<usize> = match constant(key) {
            Some(constant) => entries.places.get(&constant).into_iter().chain(&entries.open).copied().collect(),
            None => (0..entries.entries.len()).collect(),
        };
        self.spend(places.len()).map(|()| places)
    }

    /// The value for `key` in `whole`, which is entries or points to some. It is absent where there is none.
    pub fn entry_in(&mut self, whole: &Value, key: &Value) -> Result<Value> {
        self.with_contents(whole.clone(), &mut |machine, contents| match contents {
            Value::Entries(entries) => machine.entry(&entries, key),
            _ => machine.unsupported("this has no keys"),
        })
    }

    /// Like [`Self::put`], for the entries at `pointer`.
    pub fn put_at(&mut self, pointer: &super::Pointer, key: &Value, value: &Value) -> Result<()> {
        self.modify(pointer, &mut |machine, contents| match contents {
            Value::Entries(entries) => machine.put(Rc::make_mut(entries), key.clone(), value.clone()),
            _ => machine.unsupported("this has no keys"),
        })
    }

    pub(super) fn entry(&mut self, entries: &Entries, key: &Value) -> Result<Value> {
        let mut found = Value::ABSENT;
        let mut places = self.rivals(entries, key)?;
        let is_short = |flat: &(Shape, Vec<Number>)| flat.1.len() <= MAX_ARITY && constant(key).is_none();
        if let Some((shape, numbers)) = flattened(key).filter(is_short) {
            let is_possible =
                |own: &[i128]| own.iter().zip(&numbers).all(|(&part, number)| number.range.contains(part));
            let mut possible: Vec<_> =
                entries.places.iter().filter(|one| one.0.0 == shape && is_possible(&one.0.1)).collect();
            possible.sort_unstable_by_key(|one| one.1);
            let rows: Vec<Row> =
                possible.into_iter().map(|(own, &at)| (own.1.clone(), entries.entries[at].1.clone())).collect();
            if !rows.is_empty() {
                let is_there = self.look_up(&numbers, &rows).0;
                let value = self.pick(&numbers, &rows)?;
                found = self.choose(is_there, &value, &found)?;
            }
            places.clone_from(&entries.open);
        }
        for at in places {
            let (own, value) = &entries.entries[at];
            let (is_present, value) = self.presence(value);
            let is_same = self.compare(Operator::Equal, own, key)?;
            let is_it = self.both(is_present, is_same);
            found = self.choose(is_it, &value, &found)?;
        }
        Ok(found)
    }

    /// Gives `key` the `value`. An absent one takes the key away.
    pub fn put(&mut self, entries: &mut Entries, key: Value, value: Value) -> Result<()> {
        if entries.open.is_empty()
            && let Some(&at) = constant(&key).and_then(|constant| entries.places.get(&constant))
        {
            entries.is_in_order &= !entries.entries[at].1.may_be_absent();
            entries.entries[at].1 = value;
            return Ok(());
        }
        let mut is_known = Test::FALSE;
        for at in self.rivals(entries, &key)? {
            let (own, old) = &entries.entries[at];
            let is_present = self.presence(old).0;
            let is_same = self.compare(Operator::Equal, own, &key)?;
            let is_it = self.both(is_present, is_same);
            entries.entries[at].1 = self.choose(is_it, &value, old)?;
            is_known = self.either(is_known, is_it);
        }
        if is_known != Test::TRUE && !matches!(value, Value::Blank(super::Blank::Absent)) {
            self.meter.values += 4;
            entries.add(key, self.choose(is_known, &Value::ABSENT, &value)?);
        }
        Ok(())
    }

    /// How many keys there are.
    pub fn size(&mut self, entries: &Entries) -> Result<Number> {
        self.spend(entries.entries.len() / 4)?;
        Ok(entries.iter().fold(Number::ZERO, |count, (_, value)| {
            let is_present = self.presence(value).0;
            self.apply(Operator::Add, count, is_present)
        }))
    }

    pub(super) fn merged_entries(&mut self, test: Test, a: &Entries, b: &Entries) -> Result<Value> {
        self.spend(a.entries.len() + b.entries.len())?;
        let shared = a.iter().zip(b.iter()).take_while(|(a, b)| a.0.is(b.0)).count();
        let mut merged = Entries { is_in_order: a.is_in_order && b.is_in_order, ..Entries::new(a.tag) };
        for (at, (key, value)) in a.iter().enumerate() {
            let other = if at < shared { &b.entries[at].1 } else { &Value::ABSENT };
            merged.add(key.clone(), self.choose(test, value, other)?);
        }
        for (key, value) in b.iter().skip(shared) {
            merged.add(key.clone(), self.choose(test, &Value::ABSENT, value)?);
        }
        Ok(merged.into())
    }
}
