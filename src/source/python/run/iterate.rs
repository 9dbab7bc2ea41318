//! Iterators. Each hands its items to a consumer, and keeps its position in the store.

use std::rc::Rc;

use super::expression::Each;
use super::format::INPUTS;
use super::{DEQUE, Frame, Handle, Interpreter, LIST, RANGE, SET, fields, range_of, record};
use crate::source::machine::Operator::{Add, Equal};
use crate::source::machine::{
    Cause, Items, Label, Loop, Number, Object, Result, Runner, TEXT, TUPLE, Tag, Test, Value, is_text,
};

/// A tuple, a list, a string or a range, and a pointer to the place in it.
const SEQUENCE: Tag = "iterator";
/// A pointer to something that must not change, its contents at the start, and an iterator over those.
const ENTRIES: Tag = "iterator over a collection";
/// A handle, the iterator of its first `for`, and a pointer to whether it has been used.
const GENERATOR: Tag = "generator";
/// A function, then an iterator. For `map`, its items are the tuples of arguments.
pub const MAP: Tag = "map";
pub const FILTER: Tag = "filter";
/// Iterators.
pub const ZIP: Tag = "zip";
/// An iterator, and a pointer to the next number.
pub const ENUMERATE: Tag = "enumerate";
/// A pointer to a dict, and 0, 1 or 2 for its keys, its values or both.
pub const VIEW: Tag = "view of a dict";

const ITERATORS: [Tag; 7] = [SEQUENCE, ENTRIES, GENERATOR, MAP, FILTER, ZIP, ENUMERATE];

/// Whether `value` may be an iterator, which works its items out as they are taken.
pub fn may_be_lazy(value: &Value) -> bool {
    value.alternatives().iter().any(|one| one.1.items().is_some_and(|items| ITERATORS.contains(&items.tag)))
}

/// Whether a consumer's result depends on the order of the items, which for a set Python does not define.
#[derive(Clone, Copy)]
pub enum Order {
    Kept,
    /// It does not, and the consumer writes no object older than this one.
    Any(Object),
    /// Nor does it, but the consumer may stop at any item.
    Until(Object),
}

impl Interpreter<'_, '_> {
    pub(super) fn generator(&mut self, handle: Value, source: Value) -> Value {
        record(GENERATOR, [handle, source, self.boxed(Value::int(0))])
    }

    /// `iter(value)`.
    pub(super) fn iterator(&mut self, value: Value) -> Result<Value> {
        self.cases(value, &mut |this, value| match &value {
            Value::Items(items) if items.tag == RANGE => {
                Ok(record(SEQUENCE, [value.clone(), this.boxed(items.values()[0].clone())]))
            }
            Value::Items(items) if items.tag == VIEW => {
                let [dict, part] = fields(items);
                this.entry_iterator(dict, part.number().and_then(Number::only).unwrap_or(0))
            }
            Value::Items(items) if ITERATORS.contains(&items.tag) => Ok(value),
            Value::Items(items) if [TUPLE, LIST, DEQUE].contains(&items.tag) || is_text(items.tag) => {
                Ok(record(SEQUENCE, [value.clone(), this.boxed(Value::int(0))]))
            }
            Value::Pointer(pointer) if let Some(items) = this.machine.read(pointer)?.alternatives()[0].1.items() => {
                let forwards = record(SEQUENCE, [value.clone(), this.boxed(Value::int(0))]);
                if items.tag == DEQUE { this.while_unchanged(value.clone(), forwards) } else { Ok(forwards) }
            }
            Value::Pointer(_) => this.entry_iterator(value.clone(), 0),
            Value::Entries(_) => {
                let pointer = this.boxed(value.clone());
                this.entry_iterator(pointer, 0)
            }
            _ if this.library_name(&value).is_some_and(|name| INPUTS.iter().any(|input| input.0 == &*name)) => {
                Ok(value)
            }
            _ => this
                .machine
                .refuse(format!("{} has no items to go through", this.noun(&value)), "pass a tuple or a list"),
        })
    }

    /// `iterator`, which is refused once `source` has changed.
    pub(super) fn while_unchanged(&mut self, source: Value, iterator: Value) -> Result<Value> {
        let Value::Pointer(pointer) = &source else { return Ok(iterator) };
        let contents = self.machine.read(pointer)?;
        Ok(record(ENTRIES, [source, contents, iterator]))
    }

    fn entry_iterator(&mut self, pointer: Value, part: i128) -> Result<Value> {
        self.with_contents(pointer.clone(), &mut |this, contents| {
            let Value::Entries(entries) = &contents else {
                return this.machine.unsupported("this has no items to go through");
            };
            if entries.tag == super::OBJECT {
                return this.machine.unsupported("going through an object is not followed");
            }
            let mut items = Items::new(TUPLE, []);
            for (key, value) in entries.iter() {
                let (is_present, value) = this.machine.presence(value);
                let item = [key.clone(), value.clone(), record(TUPLE, [key.clone(), value])][part as usize].clone();
                items.push(this.machine.choose(is_present, &item, &Value::ABSENT)?);
            }
            this.machine.spend(items.values().len())?;
            Ok(record(ENTRIES, [pointer.clone(), contents.clone(), this.iterator(items.into())?]))
        })
    }

    /// Does `each` for the items of `source`.
    pub(super) fn for_each(&mut self, source: Value, order: Order, each: Each<Self>) -> Result<()> {
        let iterator = self.iterator(source)?;
        self.cases(iterator, &mut |this, iterator| {
            this.repeat(Loop::Over, &mut |this, done| this.step(&iterator, done, order, each))
        })
    }

    /// The next item of an iterator. After the last it goes to `done`.
    pub(super) fn next(&mut self, iterator: &Value, done: Label) -> Result<Value> {
        self.labelled(&mut |this, found| {
            let mut take = |this: &mut Self, item| {
                this.machine.jump(found, item);
                Ok(())
            };
            this.step(iterator, done, Order::Kept, &mut take)?;
            this.repeat(Loop::Over, &mut |this, _| this.step(iterator, done, Order::Kept, &mut take))?;
            Ok(Value::NONE)
        })
    }

    /// Moves an iterator on, and does `each` for the items that this gives. At its end it goes to `done`.
    fn step(&mut self, iterator: &Value, done: Label, order: Order, each: Each<Self>) -> Result<()> {
        self.cases(iterator.clone(), &mut |this, iterator| {
            this.nested(|this| this.step_one_shape(&iterator, done, order, each))
        })
    }

    fn step_one_shape(&mut self, iterator: &Value, done: Label, order: Order, each: Each<Self>) -> Result<()> {
        let Some(items) = iterator.items() else {
            let line = self.library_method(iterator, "readline")?;
            let has_more = self.truth(&line)?;
            self.machine.leave_unless(has_more, done)?;
            return self.hand(line, each);
        };
        match items.tag {
            SEQUENCE => {
                let [source, Value::Pointer(position)] = fields(items) else { unreachable!("it has a position") };
                let place = self.machine.read(&position).and_then(|place| self.integer(&place))?;
                let item =
                    self.with_items(source, &mut |this, source| this.item_at(&source, place, position.object, done))?;
                let (is_present, item) = self.machine.presence(&item);
                self.when(is_present, &mut |this| {
                    this.machine.defined(item.clone()).and_then(|item| this.hand(item, each))
                })
            }
            ENTRIES => {
                let [Value::Pointer(pointer), contents, inner] = fields(items) else { unreachable!("it has entries") };
                if !self.machine.read(&pointer)?.is(&contents) {
                    return self
                        .machine
                        .unsupported(format!("this goes through {} while it changes", self.noun(&contents)));
                }
                let is_ordered =
                    !matches!(&contents, Value::Entries(entries) if entries.tag == SET || !entries.is_in_order);
                match order {
                    _ if is_ordered => self.step(&inner, done, order, each),
                    Order::Any(result) => self.step(&inner, done, order, &mut |this, item| {
                        let ((), accesses) = this.watched(|this| each(this, item))?;
                        if accesses.iter().any(|access| access.is_write && access.object < result) {
                            this.unordered()
                        } else {
                            Ok(())
                        }
                    }),
                    Order::Until(result) => {
                        // Any item may come first, so a fault at one counts even if another ends the search.
                        let all = self.collect(inner, TUPLE, Order::Kept)?;
                        self.for_each(all.clone(), order, &mut |this, item| this.for_faults(|this| each(this, item)))?;
                        let rest = record(ENTRIES, [Value::Pointer(pointer), contents, self.iterator(all)?]);
                        self.for_each(rest, Order::Any(result), each)?;
                        self.machine.jump(done, Value::NONE);
                        Ok(())
                    }
                    Order::Kept => self.unordered(),
                }
            }
            GENERATOR => {
                let [handle, source, Value::Pointer(is_used)] = fields(items) else { unreachable!("it has a state") };
                let Some(Handle::Generator(comprehension, outer)) = self.handled(&handle).cloned() else {
                    unreachable!("it has its code")
                };
                if !self.machine.read(&is_used)?.is(&Value::int(0)) {
                    return self
                        .machine
                        .refuse("a generator that was used before is not followed", "wrap it in `list(...)`");
                }
                self.machine.write(&is_used, Value::int(1))?;
                self.generate(comprehension, outer, source, order, each)?;
                self.machine.jump(done, Value::NONE);
                Ok(())
            }
            MAP => {
                let [function, inner] = fields(items);
                self.step(&inner, done, order, &mut |this, arguments| {
                    let arguments = arguments.parts().into_iter().cloned().collect::<Vec<_>>();
                    this.apply_lazily(&function, arguments).and_then(|item| this.hand(item, each))
                })
            }
            FILTER => {
                let [function, inner] = fields(items);
                self.step(&inner, done, order, &mut |this, item| {
                    let answer = if let Value::None(_) = function {
                        item.clone()
                    } else {
                        this.apply_lazily(&function, vec![item.clone()])?
                    };
                    let holds = this.truth(&answer)?;
                    this.when(holds, &mut |this| each(this, item.clone()))
                })
            }
            ENUMERATE => {
                let [inner, Value::Pointer(counter)] = fields(items) else { unreachable!("it has a counter") };
                self.step(&inner, done, Order::Kept, &mut |this, item| {
                    let number = this.machine.read(&counter)?;
                    let next = this.arithmetic("+", number.clone(), Value::int(1))?;
                    this.machine.write(&counter, next)?;
                    this.hand(record(TUPLE, [number, item]), each)
                })
            }
            ZIP if !items.values().is_empty() => {
                let order = if items.values().len() == 1 { order } else { Order::Kept };
                self.step(&items.values()[0], done, order, &mut |this, first| {
                    let others = items
                        .values()
                        .iter()
                        .skip(1)
                        .map(|other| this.next(other, done))
                        .collect::<Result<Vec<_>>>()?;
                    this.hand(Items::new(TUPLE, [first].into_iter().chain(others)).into(), each)
                })
            }
            _ => self.machine.unsupported(format!("{} is no iterator", self.noun(iterator))),
        }
    }

    /// Calls the function of a `map` or a `filter`.
    fn apply_lazily(&mut self, function: &Value, arguments: Vec<Value>) -> Result<Value> {
        let frame = Frame { in_iterator: Some(Cause::EndsIterator), ..self.frame.clone() };
        self.framed(frame, |this| this.apply(function.clone(), arguments.into()))
    }

    fn hand(&mut self, item: Value, each: Each<Self>) -> Result<()> {
        self.if_alive(|this| each(this, item))
    }

    fn unordered<T>(&self) -> Result<T> {
        self.machine
            .refuse("this depends on the order of a set, which Python does not define", "use `sorted(...)` or a tuple")
    }

    /// The item at `place`, which may be absent. `position` then goes on to the next.
    fn item_at(&mut self, items: &Rc<Items>, place: Number, position: Object, done: Label) -> Result<Value> {
        let (stop, step) = match items.tag {
            RANGE => {
                let [_, stop, step] = range_of(items);
                (stop, step)
            }
            _ => (self.machine.extent(items)?, Number::ONE),
        };
        let has_more = if step.range.low > 0 { self.machine.less(place, stop) } else { self.machine.less(stop, place) };
        // An iterator that has ended stays so, even if its list grows.
        if items.tag == LIST && has_more == Test::FALSE {
            self.machine.set(position, Value::int(i64::MAX.into()))?;
        }
        self.machine.leave_unless(has_more, done)?;
        let next = self.machine.apply(Add, place, step);
        self.machine.set(position, next.into())?;
        match items.tag {
            _ if self.machine.is_dead() => Ok(Value::NONE),
            RANGE => Ok(place.into()),
            TEXT if !items.is_plain() => self.machine.irregular(items),
            TEXT => self.machine.at_place(items, place).map(|character| record(TEXT, [character])),
            _ => self.machine.at_place(items, place),
        }
    }

    /// All the items of `source`, with `tag`.
    pub(super) fn collect(&mut self, source: Value, tag: Tag, order: Order) -> Result<Value> {
        self.cases(source, &mut |this, source| {
            let contents =
                if let Value::Pointer(pointer) = &source { this.machine.read(pointer)? } else { source.clone() };
            if let Some(items) = contents.items().filter(|items| [TUPLE, LIST, DEQUE].contains(&items.tag)) {
                return this.machine.items(tag, items.values().iter().cloned());
            }
            let list = this.machine.allocate(Items::new(LIST, []).into());
            let order = if matches!(order, Order::Any(_)) { Order::Any(list) } else { order };
            this.for_each(source, order, &mut |this, item| this.push(&list.into(), item))?;
            let all = this.machine.get(list)?;
            this.machine.release(list);
            this.cases(all, &mut |this, all| this.machine.items(tag, all.parts().into_iter().cloned()))
        })
    }

    /// Whether `test` holds for some item. Those after the first such one are not looked at.
    pub(super) fn any(
        &mut self,
        source: Value,
        test: &mut dyn FnMut(&mut Self, Value) -> Result<Test>,
    ) -> Result<Test> {
        let marker = self.machine.allocate(Value::NONE);
        let answer = self.labelled(&mut |this, found| {
            this.for_each(source.clone(), Order::Until(marker), &mut |this, item| {
                let holds = test(this, item)?;
                this.machine.jump_if(holds, found, Value::Bool(Test::TRUE))
            })?;
            Ok(Test::FALSE)
        })?;
        self.machine.release(marker);
        Ok(answer)
    }

    /// Combines the items from the first on, beginning with `start`, which may be absent.
    pub(super) fn fold(
        &mut self,
        source: Value,
        start: Value,
        is_order_free: bool,
        combine: &mut dyn FnMut(&mut Self, Value, Value) -> Result<Value>,
    ) -> Result<Value> {
        let total = self.machine.allocate(start);
        self.for_each(source, if is_order_free { Order::Any(total) } else { Order::Kept }, &mut |this, item| {
            this.machine.touch(total);
            let next = this.cases(this.machine.peek(total), &mut |this, so_far| match so_far {
                Value::Blank(crate::source::machine::Blank::Absent) => combine(this, so_far, item.clone()),
                _ => this.machine.defined(so_far).and_then(|so_far| combine(this, so_far, item.clone())),
            })?;
            this.machine.set(total, next)
        })?;
        let result = self.machine.peek(total);
        self.machine.release(total);
        Ok(result)
    }

    /// `found`, or where that is absent `default`, or without one a fault.
    pub(super) fn or_else(&mut self, found: &Value, default: Option<&Value>, cause: Cause) -> Result<Value> {
        let (is_present, found) = self.machine.presence(found);
        let found = match default {
            Some(default) => self.machine.choose(is_present, &found, default)?,
            None => {
                self.machine.fail_unless(is_present, cause);
                found
            }
        };
        self.machine.defined(found)
    }

    /// The place of the first item that equals `wanted`, which is absent if there is none.
    pub(super) fn place_of(&mut self, items: &Items, wanted: &Value) -> Result<Value> {
        let mut found = Value::ABSENT;
        for (at, item) in self.machine.plain(items)?.iter().enumerate().rev() {
            let is_it = self.machine.compare(Equal, item, wanted)?;
            found = self.machine.choose(is_it, &Number::count(at).into(), &found)?;
        }
        Ok(found)
    }
}
