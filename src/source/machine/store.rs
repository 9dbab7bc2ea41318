//! Variables and other objects: their values on one path, their lifetimes, and who reads and writes them.

use std::rc::Rc;

use super::path::Path;
use super::{Items, Machine, Merged, Number, Result, Runner, Test, Value};

/// States share their objects in runs of this many, so that a fork copies little.
const RUN: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Object {
    /// Objects are numbered from 1 as they are made.
    birth: u32,
    /// Its place, which a later object takes when it is released.
    slot: u32,
}

/// An object, or the part of it that some indices lead to.
#[derive(Clone, Debug, PartialEq)]
pub struct Pointer {
    pub object: Object,
    path: Option<Rc<[Number]>>,
}

impl Pointer {
    pub fn new(object: Object, path: &[Number]) -> Self {
        Self { object, path: (!path.is_empty()).then(|| path.into()) }
    }

    pub fn path(&self) -> &[Number] {
        self.path.as_deref().unwrap_or_default()
    }

    /// Its item at `index`. The index is checked when the item is read or written.
    pub fn item(&self, index: Number) -> Self {
        Self { object: self.object, path: Some(self.path().iter().copied().chain([index]).collect()) }
    }
}

impl From<Object> for Pointer {
    fn from(object: Object) -> Self {
        Self { object, path: None }
    }
}

impl From<Object> for Value {
    fn from(object: Object) -> Self {
        Self::Pointer(object.into())
    }
}

/// The objects' values on one path, each with the birth of the object that it belongs to.
#[derive(Clone, Default)]
pub struct Store(Vec<Rc<[(u32, Value); RUN]>>);

impl Store {
    #[inline]
    pub fn get(&self, object: Object) -> Option<&Value> {
        let (birth, value) = &self.0.get(object.slot as usize / RUN)?[object.slot as usize % RUN];
        (*birth == object.birth).then_some(value)
    }

    fn entry(&mut self, object: Object) -> &mut Value {
        let slot = object.slot as usize;
        while self.0.len() <= slot / RUN {
            self.0.push(Rc::new(std::array::from_fn(|_| (0, Value::UNASSIGNED))));
        }
        let entry = &mut Rc::make_mut(&mut self.0[slot / RUN])[slot % RUN];
        entry.0 = object.birth;
        &mut entry.1
    }

    pub fn set(&mut self, object: Object, value: Value) {
        *self.entry(object) = value;
    }

    pub fn cost(&self) -> usize {
        self.0.len() / 4
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Access {
    pub object: Object,
    pub is_write: bool,
}

/// What is known of the object in a slot, on every path.
#[derive(Clone, Copy, Default)]
pub struct Record {
    /// 0 if the slot is free.
    birth: u32,
    /// The watches that last noted a read of it, and a write.
    noted_by: [u32; 2],
    /// Whether a remembered result was computed from it.
    pub is_remembered: bool,
    /// What it is, if it must not change.
    pub frozen: Option<&'static str>,
}

/// Collects the accesses to the objects that are older than itself.
struct Watch {
    number: u32,
    last_birth: u32,
    accesses: Vec<Access>,
}

#[derive(Default)]
pub struct Registry {
    records: Vec<Record>,
    free: Vec<u32>,
    last_birth: u32,
    watches: Vec<Watch>,
    last_watch: u32,
}

impl Registry {
    pub fn size(&self) -> usize {
        self.records.len()
    }

    pub fn record(&mut self, object: Object) -> &mut Record {
        &mut self.records[object.slot as usize]
    }

    /// The objects that exist now.
    pub fn objects(&self) -> Vec<Object> {
        let all = self.records.iter().zip(0..).map(|(record, slot)| Object { birth: record.birth, slot });
        all.filter(|object| object.birth != 0).collect()
    }

    pub fn begin_watch(&mut self) {
        self.last_watch += 1;
        self.watches.push(Watch { number: self.last_watch, last_birth: self.last_birth, accesses: Vec::new() });
    }

    pub fn end_watch(&mut self) -> Vec<Access> {
        let accesses = self.watches.pop().expect("a watch was begun").accesses;
        accesses.iter().for_each(|&access| self.note(access));
        accesses
    }

    #[inline]
    pub fn note(&mut self, access: Access) {
        let Some(watch) = self.watches.last_mut().filter(|watch| access.object.birth <= watch.last_birth) else {
            return;
        };
        let noted_by = &mut self.records[access.object.slot as usize].noted_by[usize::from(access.is_write)];
        if std::mem::replace(noted_by, watch.number) != watch.number {
            watch.accesses.push(access);
        }
    }
}

/// Changes something in place.
pub type Edit<'e, 'a, V, T> = &'e mut dyn FnMut(&mut Machine<'a>, &mut V) -> Result<T>;
pub type Change<'c, 'a> = Edit<'c, 'a, Value, ()>;

impl<'a> Machine<'a> {
    pub fn allocate(&mut self, value: Value) -> Object {
        let registry = &mut self.store;
        let slot = registry.free.pop().unwrap_or(registry.records.len() as u32);
        registry.records.resize(registry.records.len().max(slot as usize + 1), Record::default());
        registry.last_birth += 1;
        let object = Object { birth: registry.last_birth, slot };
        *registry.record(object) = Record { birth: object.birth, ..Record::default() };
        self.state.store.set(object, value);
        object
    }

    /// Ends the life of `object`, on every path. Using it afterwards is refused.
    pub fn release(&mut self, object: Object) {
        if self.store.record(object).birth == object.birth {
            *self.store.record(object) = Record::default();
            self.store.free.push(object.slot);
        }
    }

    /// Counts as a read of `object`, for [`Runner::watched`].
    #[inline]
    pub fn touch(&mut self, object: Object) {
        self.store.note(Access { object, is_write: false });
    }

    #[inline]
    fn check_life(&mut self, object: Object) -> Result<()> {
        if self.store.record(object).birth == object.birth {
            return Ok(());
        }
        self.unsupported("this uses a variable whose life has ended")
    }

    /// The value of `object` as it is, even if that is blank. It does not count as a read.
    pub fn peek(&self, object: Object) -> Value {
        self.state.store.get(object).cloned().unwrap_or(Value::UNASSIGNED)
    }

    /// The value of a whole object, which must have one.
    #[inline]
    pub fn get(&mut self, object: Object) -> Result<Value> {
        if self.is_dead() {
            return Ok(Value::NONE);
        }
        self.check_life(object)?;
        self.touch(object);
        self.defined(self.peek(object))
    }

    /// The value at `pointer`, which must have one. Its own parts may be blank.
    #[inline]
    pub fn read(&mut self, pointer: &Pointer) -> Result<Value> {
        let whole = self.get(pointer.object)?;
        if pointer.path.is_none() { Ok(whole) } else { self.part(&whole, pointer.path(), false) }
    }

    pub fn set(&mut self, object: Object, value: Value) -> Result<()> {
        if !self.is_dead() {
            self.note_write(object)?;
            self.state.store.set(object, value);
        }
        Ok(())
    }

    /// Refuses any later change to `object`, which is `what`.
    pub fn freeze(&mut self, object: Object, what: &'static str) {
        self.store.record(object).frozen = Some(what);
    }

    /// Makes the value of `object` unknown, for `reason`.
    pub fn forget(&mut self, object: Object, reason: super::Stop) -> Result<()> {
        self.store.record(object).frozen = None;
        self.set(object, Value::Blank(super::Blank::Unknown(reason)))
    }

    pub fn write(&mut self, pointer: &Pointer, value: Value) -> Result<()> {
        if pointer.path.is_none() {
            return self.set(pointer.object, value);
        }
        self.change(pointer, &mut |_, old| {
            *old = value.clone();
            Ok(())
        })
    }

    /// Changes the value at `pointer` in place, which must have one, and gives what `work` gives.
    ///
    /// `work` is run for each shape that the value may have. It must not use the object in any other way.
    pub(super) fn modify<T: Merged>(&mut self, pointer: &Pointer, work: Edit<'_, 'a, Value, T>) -> Result<T> {
        self.touch(pointer.object);
        // It is on the paths that `change` may fork, so it is merged with them.
        let result = self.allocate(Value::NONE);
        let outcome = self.change(pointer, &mut |machine, value| {
            let old = machine.defined(std::mem::replace(value, Value::NONE))?;
            *value = machine.cases(old, &mut |machine, mut own| {
                let given = work(machine, &mut own)?;
                machine.set(result, given.into()).map(|()| own)
            })?;
            Ok(())
        });
        let given = self.peek(result);
        self.release(result);
        outcome.map(|()| T::of(given))
    }

    /// Like [`Self::modify`], for a value that must be items.
    pub fn modify_items<T: Merged>(&mut self, pointer: &Pointer, work: Edit<'_, 'a, Items, T>) -> Result<T> {
        self.modify(pointer, &mut |machine, value| match value {
            Value::Items(items) => work(machine, Rc::make_mut(items)),
            _ => machine.unsupported("this has no items"),
        })
    }

    fn change(&mut self, pointer: &Pointer, change: Change<'_, 'a>) -> Result<()> {
        if self.is_dead() {
            return Ok(());
        }
        self.note_write(pointer.object)?;
        // Taken out of the store, it is changed without being copied. But a handler of faults must still find it there.
        let entry = self.state.store.entry(pointer.object);
        let mut whole = if self.jumps.may_catch() { entry.clone() } else { std::mem::replace(entry, Value::NONE) };
        let outcome = self.change_part(&mut whole, pointer.path(), change);
        self.state.store.set(pointer.object, whole);
        outcome
    }

    fn note_write(&mut self, object: Object) -> Result<()> {
        self.check_life(object)?;
        self.store.note(Access { object, is_write: true });
        let record = self.store.record(object);
        if let Some(what) = record.frozen {
            return self.unsupported(format!("this changes {what}"));
        }
        if std::mem::take(&mut record.is_remembered) {
            self.calls.forget();
        }
        Ok(())
    }

    /// The current store becomes `first` where `test` holds. Their `paths` both begin with `shared`.
    pub(super) fn merge_stores(&mut self, test: Test, first: &Store, paths: [Path; 2], shared: Path) -> Result<()> {
        self.spend(first.cost())?;
        for (run, values) in first.0.iter().enumerate() {
            if self.state.store.0.get(run).is_some_and(|own| Rc::ptr_eq(own, values)) {
                continue;
            }
            for (slot, (birth, value)) in (run * RUN..).zip(values.iter()) {
                let object = Object { birth: *birth, slot: slot as u32 };
                if *birth == 0 || self.store.records[slot].birth != *birth {
                    continue;
                }
                let merged = match self.state.store.get(object).cloned() {
                    Some(own) if own.is(value) => continue,
                    Some(own) => self.merged_on(test, [value, &own], paths, shared)?,
                    None => value.clone(),
                };
                self.state.store.set(object, merged);
            }
        }
        Ok(())
    }

    /// Like [`Self::choose`], with what each value's own path says of it.
    pub(super) fn merged_on(
        &mut self,
        test: Test,
        values: [&Value; 2],
        paths: [Path; 2],
        shared: Path,
    ) -> Result<Value> {
        let [Value::Int(a), Value::Int(b)] = values else { return self.choose(test, values[0], values[1]) };
        let then = self.known_on(*a, paths[0], shared);
        let otherwise = self.known_on(*b, paths[1], shared);
        let range = then.range.union(otherwise.range);
        // A number that its path had made a constant is still that number.
        for (constant, path, other) in [(then, paths[0], *b), (otherwise, paths[1], *a)] {
            let unbounded = Number { range: super::Interval::ALL, ..other };
            if constant.only().is_some() && self.known_on(unbounded, path, shared).range == constant.range {
                return Ok(Value::Int(Number { range, ..other }));
            }
        }
        Ok(Value::Int(self.select(test, then, otherwise)))
    }
}
