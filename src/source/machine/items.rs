//! Arrays, lists and tuples: their lengths, their items at indices that the inputs decide, and their order.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use super::Operator::{Add, Less, Max, Min, Mul, Sub};
use super::store::Change;
use super::value::Each;
use super::{Blank, Cause, Interval, Items, Machine, Number, Result, Runner, Test, Value};
use crate::formula::{Coverage, Lookup, MAX_ARITY, Term};

/// The most items among which the inputs may choose the one that is written. More is what a search does.
const MAX_WRITTEN: u128 = 4096;

/// The most items that are sorted where the inputs decide their order.
const MAX_SORTED: usize = 200;

/// A key of constants, with what it leads to.
pub type Row = (Vec<i128>, Value);

/// Where an index leads among items of which some are one for each query.
enum Spot {
    Plain(usize),
    /// The place of the [`Each`], and the place among one query's items.
    OfQuery(usize, usize),
}

impl<'a> Machine<'a> {
    /// The refusal of what only a list of fixed length allows.
    pub fn irregular<T>(&self, items: &Items) -> Result<T> {
        let what = items.tag;
        if items.values().iter().any(Value::may_be_absent) {
            return self.unsupported(format!("what this {what} holds depends on the query, as in a search"));
        }
        if items.values().iter().any(|value| matches!(value, Value::Digits(_))) {
            return self.unsupported("this looks at the single digits of a number");
        }
        if items.values().iter().any(|value| matches!(value, Value::Blank(Blank::Unspelt))) {
            return self.unsupported("this looks at text whose format is not followed");
        }
        self.unsupported(format!("this uses a {what} in a way that mixes several queries"))
    }

    /// The values of `items`, which must be one item each.
    pub fn plain(&mut self, items: &Items) -> Result<Vec<Value>> {
        self.spend(items.values().len() / 4)?;
        if items.is_plain() { Ok(items.values().iter().cloned().collect()) } else { self.irregular(items) }
    }

    /// The place of the one [`Each`] among `items`, itself, and the items of one query.
    pub(super) fn run<'i>(&self, items: &'i Items) -> Option<(usize, &'i Each, &'i Items)> {
        let mut irregular = items.values().iter().enumerate().filter(|one| one.1.is_irregular());
        let ((at, Value::Each(each)), None) = (irregular.next()?, irregular.next()) else { return None };
        Some((at, each, each.items.items().filter(|own| own.is_plain() && !own.values().is_empty())?))
    }

    pub fn length(&mut self, items: &Items) -> Result<Number> {
        if items.is_plain() {
            return Ok(Number::count(items.values().len()));
        }
        if let Some((_, each, own)) = self.run(items) {
            let all = self.apply(Mul, self.queries.count, Number::count(own.values().len()));
            return Ok(self.apply(Add, each.room.unwrap_or(all), Number::count(items.values().len() - 1)));
        }
        let mut length = Number::ZERO;
        for value in items.values() {
            if value.is_irregular() && !value.may_be_absent() {
                return self.irregular(items);
            }
            let is_present = self.presence(value).0;
            length = self.apply(Add, length, is_present);
        }
        Ok(length)
    }

    /// `length` copies of `value`. The length may be about the number of queries.
    pub fn repeated(&mut self, tag: super::Tag, value: Value, length: Number) -> Result<Value> {
        let length = self.known(length);
        if let Some(length) = length.only() {
            return self.items(tag, std::iter::repeat_n(value, usize::try_from(length.max(0)).unwrap_or(usize::MAX)));
        }
        if self.difference(length, self.queries.count).is_none_or(|spare| spare < 0) {
            return self.unsupported("the length of this depends on the input, as in a search for each query");
        }
        Ok(Items::new(tag, [Each::of(Items::new(tag, [value]).into(), Some(length))]).into())
    }

    /// How far an iterator must count to get through `items`. Those that are absent count too.
    pub fn extent(&mut self, items: &Items) -> Result<Number> {
        if self.run(items).is_some() { self.length(items) } else { Ok(Number::count(items.values().len())) }
    }

    /// The value at a place below [`Self::extent`]. It may be absent.
    pub fn at_place(&mut self, items: &Rc<Items>, place: Number) -> Result<Value> {
        match place.only().and_then(|at| items.values().get(usize::try_from(at).ok()?)) {
            Some(value)
                if items.is_plain() || items.values().iter().all(|one| !one.is_irregular() || one.may_be_absent()) =>
            {
                Ok(value.clone())
            }
            _ if items.values().iter().any(Value::may_be_absent) => self.irregular(items),
            _ => self.part(&Value::Items(items.clone()), &[place], false),
        }
    }

    /// `index` within `length`, where outside it is a fault. With `wraps`, a negative one counts from the end.
    #[inline]
    pub fn index(&mut self, mut index: Number, length: Number, wraps: bool) -> Number {
        if let (Some(at), Some(length)) = (index.only(), length.only())
            && (0..length).contains(&at)
        {
            return index;
        }
        if length.range.high <= 0 {
            self.fail(Cause::BadIndex);
        } else if wraps {
            let is_negative = self.less(index, 0);
            let from_end = self.apply(Add, index, length);
            let moved = self.select(is_negative, from_end, index);
            let is_far = self.less(from_end, 0);
            let is_below_end = self.less(index, length);
            let is_past = self.not(is_below_end);
            let is_outside = self.either(is_far, is_past);
            self.fail_if(is_outside, Cause::BadIndex);
            index = moved;
        } else {
            let is_negative = self.less(index, 0);
            self.fail_if(is_negative, Cause::BadIndex);
            let is_inside = self.less(index, length);
            self.fail_unless(is_inside, Cause::BadIndex);
        }
        self.known(index).within(Interval::new(0, length.range.high.saturating_sub(1).max(0)))
    }

    /// The part of `whole` that `path` leads to, which must have a value. Pointers on the way are followed.
    pub fn part(&mut self, whole: &Value, path: &[Number], wraps: bool) -> Result<Value> {
        let Some((index, rest)) = path.split_first() else { return self.defined(whole.clone()) };
        let items = match whole {
            _ if self.is_dead() => return Ok(Value::NONE),
            Value::Items(items) => items,
            Value::Pointer(pointer) => return self.read(pointer).and_then(|inner| self.part(&inner, path, wraps)),
            Value::Blank(_) | Value::Either(_) => {
                let whole = self.defined(whole.clone())?;
                return self.cases(whole, &mut |machine, own| machine.part(&own, path, wraps));
            }
            _ => return self.unsupported("this has no items to index"),
        };
        if !items.is_plain() {
            let item = self.irregular_item(items, *index, wraps)?;
            return self.part(&item, rest, wraps);
        }
        let index = self.index(*index, Number::count(items.values().len()), wraps);
        match index.only() {
            _ if self.is_dead() => Ok(Value::NONE),
            Some(at) => self.part(&items.values()[at as usize], rest, wraps),
            None => self.gather(items, index, rest, wraps),
        }
    }

    fn irregular_item(&mut self, items: &Items, index: Number, wraps: bool) -> Result<Value> {
        let before = items.values().iter().take_while(|value| !value.is_irregular()).count();
        if let Some(at) = index.only().and_then(|at| usize::try_from(at).ok()).filter(|&at| at < before) {
            return Ok(items.values()[at].clone());
        }
        let length = self.length(items)?;
        let index = self.index(index, length, wraps);
        if self.is_dead() {
            return Ok(Value::NONE);
        }
        if let Some((_, _, own)) = self.run(items) {
            return Ok(match self.spot(items, index)? {
                Spot::Plain(at) => items.values()[at].clone(),
                Spot::OfQuery(_, at) => own.values()[at].clone(),
            });
        }
        let mut found = None;
        let mut place = Number::ZERO;
        for value in items.values() {
            let (is_present, item) = self.presence(value);
            let is_there = self.equal(index, place);
            let is_it = self.both(is_present, is_there);
            found = Some(found.map_or(Ok(item.clone()), |earlier| self.choose(is_it, &item, &earlier))?);
            place = self.apply(Add, place, is_present);
        }
        Ok(found.unwrap_or(Value::NONE))
    }

    fn spot(&mut self, items: &Items, index: Number) -> Result<Spot> {
        let Some((start, each, own)) = self.run(items) else { return self.irregular(items) };
        let stride = Number::count(own.values().len());
        let offset = |machine: &mut Self, queries: Number| {
            let passed = machine.apply(Mul, queries, stride);
            let first = machine.apply(Add, passed, Number::count(start));
            machine.apply(Sub, index, first).only().and_then(|offset| usize::try_from(offset).ok())
        };
        if let Some(at) = offset(self, Number::ZERO).is_none().then(|| index.only()).flatten() {
            return Ok(Spot::Plain(at as usize));
        }
        if let Some(after) = offset(self, self.queries.count).filter(|_| each.room.is_none()) {
            return Ok(Spot::Plain(start + 1 + after));
        }
        let query = self.query_index()?;
        offset(self, query)
            .filter(|&at| at < own.values().len())
            .map(|at| Spot::OfQuery(start, at))
            .ok_or(super::Stop::OutOfStep)
    }

    /// The item of a table, where `index` is open and within it.
    fn gather(&mut self, items: &Items, index: Number, rest: &[Number], wraps: bool) -> Result<Value> {
        let places = index.range.low as usize..=index.range.high as usize;
        let mut rows: Vec<Row> = places.map(|at| (vec![at as i128], items.values()[at].clone())).collect();
        let mut key = vec![index];
        // Rows of one length make a table of more dimensions.
        for &index in rest.iter().take(MAX_ARITY - 1) {
            let mut inner = Vec::new();
            for (_, row) in &rows {
                let row = if let Value::Pointer(pointer) = row { self.peek_row(pointer) } else { row.clone() };
                inner.extend(row.items().filter(|row| row.is_plain()).is_some().then_some(row));
            }
            let lengths: Vec<usize> = inner.iter().filter_map(Value::items).map(|row| row.values().len()).collect();
            if lengths.len() < rows.len() || lengths.iter().any(|&length| length != lengths[0] || length == 0) {
                break;
            }
            let index = self.index(index, Number::count(lengths[0]), wraps);
            self.spend(rows.len().saturating_mul(index.range.width() as usize))?;
            let cells = |((start, _), row): (&Row, &Value)| -> Vec<Row> {
                let values = row.items().expect("each row has items").values();
                (index.range.low..=index.range.high)
                    .map(|at| ([&start[..], &[at]].concat(), values[at as usize].clone()))
                    .collect()
            };
            rows = rows.iter().zip(&inner).flat_map(cells).collect();
            key.push(index);
        }
        let item = self.pick(&key, &rows)?;
        self.part(&item, &rest[key.len() - 1..], wraps)
    }

    fn peek_row(&mut self, pointer: &super::Pointer) -> Value {
        self.touch(pointer.object);
        if pointer.path().is_empty() { self.peek(pointer.object) } else { Value::NONE }
    }

    /// The value of the row whose key is `key`. Where there is none, it means nothing.
    pub(super) fn pick(&mut self, key: &[Number], rows: &[Row]) -> Result<Value> {
        self.spend(rows.len())?;
        let Some((_, first)) = rows.first() else { return Ok(Value::NONE) };
        if rows.iter().all(|row| row.1.is(first)) {
            return Ok(first.clone());
        }
        let is_constant = |value: &Value| value.number().is_some_and(|number| number.only().is_some());
        let is_like_first = |value: &Value| match (first, value) {
            (Value::Items(a), Value::Items(b)) => {
                a.tag == b.tag
                    && !super::is_text(a.tag)
                    && !a.is_record
                    && a.is_plain()
                    && b.is_plain()
                    && a.values().len() == b.values().len()
            }
            _ if is_constant(first) => {
                is_constant(value) && std::mem::discriminant(first) == std::mem::discriminant(value)
            }
            _ => first.is(value),
        };
        // The rows that are like the first make one table. The others are taken in the same way.
        let (like, others): (Vec<Row>, Vec<Row>) = rows.iter().cloned().partition(|row| is_like_first(&row.1));
        let found = match first {
            _ if like.iter().all(|row| row.1.is(first)) || like.is_empty() => first.clone(),
            Value::Items(items) => {
                let part = |at: usize| move |row: &Row| (row.0.clone(), row.1.parts()[at].clone());
                let parts =
                    (0..items.values().len()).map(|at| self.pick(key, &like.iter().map(part(at)).collect::<Vec<_>>()));
                Items::new(items.tag, parts.collect::<Result<Vec<_>>>()?).into()
            }
            _ => {
                let number = self.look_up(key, &like).1;
                if matches!(first, Value::Bool(_)) { Value::Bool(self.is_nonzero(number)) } else { number.into() }
            }
        };
        // A value that is like no other, not even itself, is a table of one row.
        let (like, others) = if like.is_empty() { (&rows[..1], &rows[1..]) } else { (&like[..], &others[..]) };
        if others.is_empty() {
            return Ok(found);
        }
        let is_like = self.look_up(key, like).0;
        let other = self.nested(|machine| machine.pick(key, others))?;
        self.choose(is_like, &found, &other)
    }

    /// Whether some row has `key`, and its value, if the values are constant numbers.
    pub(in crate::source) fn look_up(&mut self, key: &[Number], rows: &[Row]) -> (Test, Number) {
        let constant = |value: &Value| value.number().and_then(Number::only).unwrap_or(0);
        if let [(only, value)] = rows {
            let parts = key.iter().zip(only);
            let is_there = parts.fold(Test::TRUE, |all, (&part, &wanted)| {
                let own = self.equal(part, wanted);
                self.both(all, own)
            });
            return (is_there, constant(value).into());
        }
        let lookup = Lookup::new(rows.iter().map(|row| (row.0.clone(), constant(&row.1))).collect::<BTreeMap<_, _>>());
        let coverage = lookup.coverage(&key.iter().map(|part| part.range).collect::<Vec<_>>());
        let values = lookup.values();
        let table = self.terms.lookups.iter().position(|known| *known.1 == lookup).unwrap_or_else(|| {
            let name = self.source.name_at(&self.span).unwrap_or("table").to_owned();
            self.terms.lookups.push((name, Arc::new(lookup)));
            self.terms.lookups.len() - 1
        });
        let parts: Vec<_> = key.iter().map(|&part| self.term(part)).collect();
        let is_there = match coverage {
            Coverage::None => Test::FALSE,
            Coverage::Some => Test(self.terms.add(Term::Contains(table, parts.clone()))),
            Coverage::All => Test::TRUE,
        };
        (is_there, self.made(Term::Get(table, parts), values))
    }

    /// Applies `change` to the part of `whole` that `path` leads to.
    pub(super) fn change_part(&mut self, whole: &mut Value, path: &[Number], change: Change<'_, 'a>) -> Result<()> {
        let [index, rest @ ..] = path else { return change(self, whole) };
        let Value::Items(items) = whole else {
            let old = self.defined(std::mem::replace(whole, Value::NONE))?;
            *whole = self.cases(old, &mut |machine, mut own| match own {
                Value::Items(_) => machine.change_part(&mut own, path, change).map(|()| own),
                _ => machine.unsupported("this has no items to index"),
            })?;
            return Ok(());
        };
        if let Some(column) = self.query_offset(*index).and_then(|offset| column(items, offset)) {
            *items = Rc::new(column);
        }
        let length = self.length(items)?;
        let index = self.index(*index, length, false);
        if self.is_dead() {
            return Ok(());
        }
        if let Some(at) = index.only().filter(|_| items.is_plain()) {
            return Rc::make_mut(items).change(at as usize, |item| self.change_part(item, rest, change));
        }
        if !items.is_plain() {
            return match self.spot(items, index)? {
                Spot::Plain(at) => Rc::make_mut(items).change(at, |item| self.change_part(item, rest, change)),
                Spot::OfQuery(start, at) => Rc::make_mut(items).change(start, |each| {
                    let Value::Each(each) = each else { unreachable!("the run was found there") };
                    self.change_part(&mut Rc::make_mut(each).items, &[&[Number::count(at)], rest].concat(), change)
                }),
            };
        }
        if index.range.width() > MAX_WRITTEN {
            return self.unsupported("the query decides which of many items this writes, as in a search");
        }
        for at in index.range.low..=index.range.high {
            let is_it = self.equal(index, at);
            let old = items.values()[at as usize].clone();
            let mut changed = |machine: &mut Self| {
                let mut new = old.clone();
                machine.change_part(&mut new, rest, change).map(|()| new)
            };
            let new = self.branch(is_it, &mut changed, &mut |_| Ok(old.clone()))?;
            Rc::make_mut(items).change(at as usize, |item| *item = new);
        }
        Ok(())
    }

    /// Sorts values by the keys before them, keeping the order of equal ones.
    pub fn sort(&mut self, mut keyed: Vec<(Value, Value)>, is_reversed: bool) -> Result<Vec<Value>> {
        let constants: Option<Vec<i128>> = keyed.iter().map(|one| one.0.number()?.only()).collect();
        if let Some(constants) = constants {
            let mut order: Vec<usize> = (0..keyed.len()).collect();
            order.sort_by(
                |&a, &b| if is_reversed { constants[b].cmp(&constants[a]) } else { constants[a].cmp(&constants[b]) },
            );
            return Ok(order.into_iter().map(|at| keyed[at].1.clone()).collect());
        }
        let mut open = 0;
        for last in 1..keyed.len() {
            for at in (0..last).rev() {
                let [earlier, later] = [keyed[at].clone(), keyed[at + 1].clone()];
                let (lower, higher) = if is_reversed { (&earlier.0, &later.0) } else { (&later.0, &earlier.0) };
                let swaps = self.compare(Less, lower, higher)?;
                if swaps == Test::FALSE {
                    break;
                }
                open += usize::from(swaps != Test::TRUE);
                if open > MAX_SORTED * MAX_SORTED / 2 {
                    return Err(self.past_limit("this sorts too many values to follow"));
                }
                for (place, then, otherwise) in [(at, &later, &earlier), (at + 1, &earlier, &later)] {
                    keyed[place] =
                        (self.choose(swaps, &then.0, &otherwise.0)?, self.choose(swaps, &then.1, &otherwise.1)?);
                }
            }
        }
        Ok(keyed.into_iter().map(|one| one.1).collect())
    }

    /// The items from `start` up to `stop`, which are already within their length, in steps of `step`.
    pub fn slice(&mut self, items: &Rc<Items>, start: Number, stop: Number, step: usize) -> Result<Items> {
        if let Some(count) = self.apply(Sub, stop, start).only() {
            let whole = Value::Items(items.clone());
            let each = (0..count.max(0)).step_by(step).map(|offset| {
                let index = self.apply(Add, start, offset);
                self.part(&whole, &[index], false)
            });
            return Ok(Items::new(items.tag, each.collect::<Result<Vec<_>>>()?));
        }
        let Some(((at, each, own), first)) = self.run(items).zip(start.only()) else {
            return self.unsupported("the length of this slice depends on the input");
        };
        let (first, stride) = (first as usize, own.values().len());
        let all = self.apply(Mul, self.queries.count, Number::count(stride));
        let end = self.apply(Add, all, Number::count(at));
        // How many items after those of the last query are taken.
        let more = self.apply(Sub, stop, end).only().filter(|&more| more == 0 || more > 0 && each.room.is_none());
        let Some(more) = more.filter(|_| first < at + step && stride % step == 0) else { return self.irregular(items) };
        let is_taken = |place: usize| place >= first && (place - first).is_multiple_of(step);
        let taken = |values: &Items, from: usize, count: usize, place: usize| -> Vec<Value> {
            (0..count)
                .filter(|offset| is_taken(place + offset))
                .map(|offset| values.values()[from + offset].clone())
                .collect()
        };
        let run = Each::of(Items::new(items.tag, taken(own, 0, stride, at)).into(), None);
        let values = [taken(items, 0, at, 0), vec![run], taken(items, at + 1, more as usize, at + stride)];
        Ok(Items::new(items.tag, values.concat()))
    }

    /// `bound` of a slice, moved within `length`. A negative one counts from the end.
    pub fn slice_bound(&mut self, bound: Number, length: Number) -> Number {
        let is_negative = self.less(bound, 0);
        let from_end = self.apply(Add, bound, length);
        let from_end = self.apply(Max, from_end, 0);
        let is_past = self.less(length, bound);
        let within = is_past.only().map(|is_past| if is_past { length } else { bound });
        let within = within.unwrap_or_else(|| self.apply(Min, bound, length));
        self.select(is_negative, from_end, within)
    }
}

/// `items` as an array in which each query has its own item, the first at `offset`, if those are all the same so far.
pub fn column(items: &Items, offset: usize) -> Option<Items> {
    let mut rest = items.values().iter().skip(offset);
    let first = rest.next().filter(|first| items.is_plain() && !matches!(first, Value::Blank(Blank::Absent)))?;
    let is_uniform = rest.all(|value| value.is(first));
    let room = Some(Number::count(items.values().len() - offset));
    let each = Each::of(Items::new(items.tag, [first.clone()]).into(), room);
    is_uniform.then(|| Items::new(items.tag, items.values().iter().take(offset).cloned().chain([each])))
}
