//! Vectors, queues, maps and sets, and the algorithms on ranges.

use std::rc::Rc;

use super::initialise::Start;
use super::place::{cursor, item};
use super::{Held, Integer, Operand, Run, Sequence, Type};
use crate::source::machine::Operator::{Add, Sub};
use crate::source::machine::{
    Cause, Entries, Interval, Items, MAX_VALUES, Machine, Number, Pointer, Result, Runner, Test, Value,
};

const MAX_RUN: i128 = MAX_VALUES as i128;

impl Run<'_, '_> {
    /// `object.name(arguments)`, for a type of the library.
    pub(super) fn library_method(&mut self, object: &Operand, name: &str, arguments: &[Operand]) -> Result<Operand> {
        let found = match &object.kind {
            Type::Stream(_) => self.stream_method(object, name, arguments)?,
            Type::Map(parts) => self.map_method(object, parts, name, arguments)?,
            kind if kind.is_string()
                && let Some(result) = self.string_method(object, name, arguments)? =>
            {
                Some(result)
            }
            Type::Sequence(sequence, kind, _) => self.sequence_method(object, *sequence, kind, name, arguments)?,
            _ => None,
        };
        found.map_or_else(|| self.refuse(format!("`.{name}()` is not supported here")), Ok)
    }

    fn sequence_method(
        &mut self,
        object: &Operand,
        sequence: Sequence,
        kind: &Type,
        name: &str,
        arguments: &[Operand],
    ) -> Result<Option<Operand>> {
        let place = self.place(object)?;
        let iterator = |index| Operand::value(cursor(place.clone(), index), Type::Pointer(kind.clone().into()));
        let at = |index| Operand::place(item(&place, index), kind.clone());
        Ok(Some(match (name, arguments) {
            ("size" | "length", []) => Operand::integer(self.length(&place)?, Integer::SIZE),
            ("empty", []) => {
                let length = self.length(&place)?;
                Operand::integer(self.machine.equal(length, 0), Integer::BOOL)
            }
            ("begin", []) => iterator(Number::ZERO),
            ("end", []) => iterator(self.length(&place)?),
            ("at", [index]) => {
                let [index, length] = [self.integer(index)?, self.length(&place)?];
                at(self.machine.index(index, length, false))
            }
            ("front", []) => at(Number::ZERO),
            ("back" | "top", []) => at(self.length(&place).map(|length| self.machine.apply(Sub, length, 1))?),
            ("push_back" | "push" | "emplace_back" | "emplace", _)
                if name != "emplace" || sequence != Sequence::Vector =>
            {
                let value = match arguments {
                    [only] if name.starts_with("push") => self.initialise(kind, only)?,
                    _ => self.construct(kind, arguments)?,
                };
                let more = Items::new(sequence.tag(), [value]);
                self.reshape(&place, &mut |machine, items| machine.append(items, &more))?
            }
            ("pop" | "pop_front" | "pop_back", []) => self.reshape(&place, &mut |machine, items| {
                let is_last = name == "pop_back" || sequence == Sequence::Stack;
                if !items.is_plain() {
                    return machine.irregular(items);
                }
                let taken = if is_last { items.pop() } else { items.remove(0) };
                if taken.is_none() {
                    machine.fail(Cause::BadIndex);
                }
                Ok(())
            })?,
            ("resize", _) if self.length(&place)? != Number::ZERO => return Ok(None),
            ("clear", []) | ("assign", [_, _]) | ("resize", [_] | [_, _]) => {
                let value = self.construct(&object.kind, arguments)?;
                self.store(object, value).map(|()| Operand::VOID)?
            }
            ("reserve", [room]) => {
                let room = self.converted(room, Integer::LONG)?;
                let is_absurd = self.machine.is_outside(room, Interval::new(0, 1 << 48));
                self.machine.fail_if(is_absurd, Cause::BadValue);
                self.require_unshared(&place).map(|()| Operand::VOID)?
            }
            _ => return Ok(None),
        }))
    }

    /// Adds items to those at `place`, or takes some away.
    fn reshape(
        &mut self,
        place: &Value,
        change: &mut dyn FnMut(&mut Machine, &mut Items) -> Result<()>,
    ) -> Result<Operand> {
        self.require_unshared(place)?;
        self.at(place, &mut |this, pointer| this.machine.modify_items(pointer, change)).map(|()| Operand::VOID)
    }

    pub(super) fn put(&mut self, place: &Value, key: &Value, value: &Value) -> Result<()> {
        self.at(place, &mut |this, pointer| this.machine.put_at(pointer, key, value))
    }

    /// The place of `map`, `key` converted for it, and whether that is there.
    fn sought(&mut self, map: &Operand, key: &Operand) -> Result<(Value, Value, Test)> {
        let place = self.place(map)?;
        let key = self.initialise(&map.kind.parts()[0], key)?;
        let found = self.machine.entry_in(&place, &key)?;
        Ok((place, key, self.machine.presence(&found).0))
    }

    /// The value for `key`. One that is missing is added, or else is a fault.
    pub(super) fn map_entry(&mut self, map: &Operand, key: &Operand, adds: bool) -> Result<Operand> {
        let kind = map.kind.parts()[1].clone();
        let (place, key, is_there) = self.sought(map, key)?;
        let is_missing = self.machine.not(is_there);
        if adds {
            self.when(is_missing, &mut |this| {
                this.fresh(&kind, &Start::Zero).and_then(|value| this.put(&place, &key, &value))
            })?;
        } else {
            self.machine.fail_if(is_missing, Cause::MissingKey);
        }
        Ok(Operand { kind, held: Held::Entry(Rc::new([place, key])) })
    }

    fn map_method(
        &mut self,
        map: &Operand,
        parts: &[Type; 2],
        name: &str,
        arguments: &[Operand],
    ) -> Result<Option<Operand>> {
        Ok(Some(match (name, arguments) {
            ("at", [key]) => self.map_entry(map, key, false)?,
            ("count", [key]) => Operand::integer(self.sought(map, key)?.2, Integer::SIZE),
            ("contains", [key]) => Operand::integer(self.sought(map, key)?.2, Integer::BOOL),
            ("find", [key]) => {
                let (place, _, is_there) = self.sought(map, key)?;
                Operand::value(cursor(place, is_there.into()), Type::Sought)
            }
            ("end", []) => Operand::value(cursor(self.place(map)?, Number::ZERO), Type::End),
            ("clear", []) => self.store(map, Entries::new("map").into()).map(|()| Operand::VOID)?,
            ("insert", [key]) if parts[1] == Type::Void => {
                let (place, key, _) = self.sought(map, key)?;
                self.put(&place, &key, &Value::int(0)).map(|()| Operand::VOID)?
            }
            _ => return Ok(None),
        }))
    }

    /// A map or a set from a list in braces.
    pub(super) fn map_of(&mut self, parts: &[Type; 2], items: &[Operand]) -> Result<Value> {
        let mut entries = Entries::new("map");
        // Of two equal keys, C++ keeps the first.
        for given in items.iter().rev() {
            let pair = match &parts[1] {
                Type::Void => vec![self.initialise(&parts[0], given)?, Value::int(0)],
                _ => {
                    self.initialise(&Type::Tuple(parts.to_vec().into()), given)?.parts().into_iter().cloned().collect()
                }
            };
            if let ([key, value], false) = (&pair[..], self.machine.is_dead()) {
                self.machine.put(&mut entries, key.clone(), value.clone())?;
            }
        }
        Ok(entries.into())
    }

    /// `count` items from `first` on, as variables.
    pub(super) fn run_of(&mut self, first: &Operand, count: Number) -> Result<Vec<Operand>> {
        let (place, start, kind) = self.unpacked(first)?;
        let (Some(start), Some(count @ 0..=MAX_RUN)) = (start.only(), count.only()) else {
            return if self.machine.is_dead() {
                Ok(Vec::new())
            } else {
                self.refuse("how many items this goes through must be a constant")
            };
        };
        self.machine.spend(count as usize)?;
        let (whole, sizes) = self.enclosing_array(&place, start + count)?;
        let first = sizes.iter().fold(0, |first, (index, size)| first * size + index) + start;
        let at = |mut flat: i128| {
            let mut path = Vec::new();
            for (_, size) in sizes.iter().skip(1).rev() {
                path.push(flat % size);
                flat /= size;
            }
            path.into_iter().chain([flat]).rev().fold(whole.clone(), |place, index| item(&place, index.into()))
        };
        Ok((first..first + count).map(|flat| Operand::place(at(flat), kind.clone())).collect())
    }

    /// Where a run of items up to `end` passes the row at `place`, it goes on in the next. Gives the array that holds
    /// all the rows, and for each of its dimensions the index of `place` and the size.
    fn enclosing_array(&mut self, place: &Value, end: i128) -> Result<(Value, Vec<(i128, i128)>)> {
        let Value::Pointer(row) = place else { return Ok((place.clone(), Vec::new())) };
        let mut whole = row.clone();
        let mut sizes = Vec::new();
        let mut index = 0;
        let mut pointer = row.clone();
        while !row.path().is_empty()
            && let Some(items) =
                self.machine.read(&pointer)?.items().filter(|items| items.tag == "array" && items.is_plain())
            && (!sizes.is_empty() || end > items.values().len() as i128)
        {
            sizes.insert(0, (index, items.values().len() as i128));
            whole = pointer.clone();
            let Some((Some(last), outer)) = whole.path().split_last().map(|(last, outer)| (last.only(), outer)) else {
                break;
            };
            (index, pointer) = (last, Pointer::new(whole.object, outer));
        }
        Ok((Value::Pointer(whole), sizes))
    }

    pub(super) fn algorithm(&mut self, name: &str, arguments: &[Operand]) -> Result<Option<Operand>> {
        let (first, last, rest) = match (name, arguments) {
            ("begin" | "end" | "size", [whole]) if let Type::Sequence(sequence, kind, _) = &whole.kind => {
                return self.sequence_method(whole, *sequence, kind, name, &[]);
            }
            ("sort" | "reverse" | "min_element" | "max_element", [first, last]) => (first, last, None),
            ("fill" | "count", [first, last, value]) => (first, last, Some(value)),
            _ => return Ok(None),
        };
        let count = self.pointer_operation("-", last, first).and_then(|count| self.integer(&count))?;
        let items = self.run_of(first, count)?;
        let kind = first.kind.pointee().cloned().unwrap_or(Type::Void);
        self.require_plain(&kind)?;
        if let ("count", Some(wanted)) = (name, rest) {
            let mut count = Number::ZERO;
            for one in &items {
                let is_it = self.operate("==", one, wanted).and_then(|is_it| self.truth(&is_it))?;
                count = self.machine.apply(Add, count, is_it);
            }
            return Ok(Some(Operand::integer(count, Integer::LONG)));
        }
        let mut values: Vec<Value> = match rest {
            Some(value) => vec![self.initialise(&kind, value)?; items.len()],
            None => items.iter().map(|one| self.load(one)).collect::<Result<_>>()?,
        };
        match name {
            "fill" => {}
            "reverse" => values.reverse(),
            "sort" => {
                self.require_comparable(&kind)?;
                if !self.machine.is_dead() {
                    values =
                        self.machine.sort(values.into_iter().map(|value| (value.clone(), value)).collect(), false)?;
                }
            }
            _ => {
                let mut best = Operand::value(values.first().cloned().unwrap_or(Value::NONE), kind.clone());
                let mut index = Number::ZERO;
                for (at, next) in items.iter().enumerate().skip(1) {
                    let is_better = self.operate(if name == "max_element" { "<" } else { ">" }, &best, next)?;
                    let is_better = self.truth(&is_better)?;
                    let old = self.load(&best)?;
                    best.held = Held::Value(self.machine.choose(is_better, &values[at], &old)?);
                    index = self.machine.select(is_better, Number::count(at), index);
                }
                return self.pointer_operation("+", first, &Operand::integer(index, Integer::LONG)).map(Some);
            }
        }
        items.iter().zip(values).try_for_each(|(one, value)| self.store(one, value))?;
        Ok(Some(Operand::VOID))
    }
}
