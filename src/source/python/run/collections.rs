//! Indexing, slices, and the methods of lists, deques, dicts and sets.

use std::rc::Rc;

use super::call::Arguments;
use super::iterate::{Order, VIEW, may_be_lazy};
use super::{DEQUE, DICT, Interpreter, LIST, OBJECT, RANGE, SET, fields, range_of, record, tag_of};
use crate::source::machine::Operator::{Div, Equal, Max, Sub};
use crate::source::machine::{Cause, Entries, Items, Number, Pointer, Result, Runner, TEXT, TUPLE, Value, is_text};
use crate::source::python::syntax::{Expr, ExprKind};
use crate::source::text::Span;

impl<'i> Interpreter<'i, '_> {
    /// `whole[a][b]`.
    pub(super) fn subscripts(&mut self, mut whole: Value, keys: &'i [Expr<'i>], span: &Span) -> Result<Value> {
        let mut rest = keys;
        while let Some((key, later)) = rest.split_first() {
            rest = later;
            if let ExprKind::Slice(bounds) = &key.kind {
                let bounds = self.values(&**bounds)?;
                self.at(span);
                whole = self.with_contents(whole, &mut |this, whole| this.sliced(&whole, &bounds))?;
                continue;
            }
            let key = self.value(key)?;
            // A table is looked up by all its indices at once. Only to a handler does the order of two faults matter.
            let mut path: Vec<Number> = key.number().filter(|index| index.only().is_none()).into_iter().collect();
            let mut depth = if path.is_empty() || self.machine.may_catch() { 0 } else { self.table_depth(&whole) };
            while depth > 1
                && let Some((next, later)) = rest.split_first().filter(|next| is_simple(next.0))
            {
                let index = self.value(next)?;
                self.at(span);
                path.push(self.integer(&index)?);
                rest = later;
                depth -= 1;
            }
            self.at(span);
            whole = if path.len() > 1 { self.machine.part(&whole, &path, true)? } else { self.item(whole, key)? };
        }
        Ok(whole)
    }

    /// How many levels of tuples and lists `value` has throughout.
    fn table_depth(&self, value: &Value) -> usize {
        let mut level = vec![value.clone()];
        for depth in 0..4 {
            let contents = |value: &Value| {
                if let Value::Pointer(pointer) = value { self.machine.peek(pointer.object) } else { value.clone() }
            };
            let rows: Vec<Value> = level.iter().map(contents).collect();
            if rows.is_empty()
                || !rows
                    .iter()
                    .all(|row| row.items().is_some_and(|row| [TUPLE, LIST].contains(&row.tag) && row.is_plain()))
            {
                return depth;
            }
            let has_numbers = rows[0].parts().first().is_none_or(|first| first.number().is_some());
            level = if has_numbers { Vec::new() } else { rows.iter().flat_map(Value::parts).cloned().collect() };
        }
        4
    }

    /// `whole[key]`.
    pub(super) fn item(&mut self, whole: Value, key: Value) -> Result<Value> {
        self.cases(whole, &mut |this, whole| {
            this.with_contents(whole.clone(), &mut |this, contents| match &contents {
                Value::Items(items) if [TUPLE, LIST, DEQUE].contains(&items.tag) || is_text(items.tag) => {
                    let index = this.integer(&key)?;
                    let item = this.machine.part(&contents, &[index], true)?;
                    Ok(if items.tag == TEXT { record(TEXT, [item]) } else { item })
                }
                Value::Items(range) if range.tag == RANGE => {
                    this.collect(contents.clone(), TUPLE, Order::Kept).and_then(|all| this.item(all, key.clone()))
                }
                Value::Entries(entries) if entries.tag == DICT => {
                    this.check_key(&key)?;
                    let found = this.machine.entry_in(&contents, &key)?;
                    let Value::Pointer(pointer) = &whole else { unreachable!("a dict is behind a pointer") };
                    let Some(factory) = this.factories.get(&pointer.object).cloned() else {
                        return this.or_else(&found, None, Cause::MissingKey);
                    };
                    let (is_present, found) = this.machine.presence(&found);
                    this.branch(is_present, &mut |_| Ok(found.clone()), &mut |this| {
                        let made = this.apply(factory.clone(), Arguments::default())?;
                        this.machine.put_at(pointer, &key, &made).map(|()| made)
                    })
                }
                Value::None(_) => this.no_number(&contents),
                _ => this
                    .machine
                    .refuse(format!("{} cannot be indexed", this.noun(&contents)), "index a tuple, a list or a dict"),
            })
        })
    }

    /// `whole[key] = value`.
    pub(super) fn set_item(&mut self, whole: &Value, key: &Value, value: Value) -> Result<()> {
        let Value::Pointer(pointer) = whole else {
            return self.machine.refuse(format!("{} cannot be changed", self.noun(whole)), "make it a list");
        };
        let contents = self.machine.read(pointer)?;
        match tag_of(&contents.alternatives()[0].1) {
            LIST | DEQUE => {}
            DICT => {
                drop(contents);
                return self.set_entry(pointer, key.clone(), value);
            }
            _ => {
                return self
                    .machine
                    .refuse(format!("{} cannot be indexed", self.noun(whole)), "index a list or a dict");
            }
        }
        let mut index = self.integer(key)?;
        if index.range.low < 0 {
            let length = self.length(&contents)?;
            index = self.machine.index(index, length, true);
        }
        drop(contents);
        self.machine.write(&pointer.item(index), value)
    }

    fn sliced(&mut self, whole: &Value, bounds: &[Value]) -> Result<Value> {
        let mut items = match whole {
            Value::Items(items) if [TUPLE, LIST].contains(&items.tag) || is_text(items.tag) => items.clone(),
            _ => return self.machine.unsupported(format!("a slice of {} is not followed", self.noun(whole))),
        };
        let given = |at: usize| Some(&bounds[at]).filter(|bound| !matches!(bound, Value::None(_)));
        let step = given(2).map_or(Ok(1), |step| self.fixed(step, "the step of a slice"))?;
        let mut ends = [
            given(0).map(|start| self.integer(start)).transpose()?,
            given(1).map(|stop| self.integer(stop)).transpose()?,
        ];
        if step == 0 {
            self.machine.fail(Cause::BadValue);
            return Ok(Value::NONE);
        }
        // Taking the line break from a line needs no length.
        if is_text(items.tag)
            && step == 1
            && ends == [None, Some((-1).into())]
            && items.values().back().is_some_and(|last| last.number().is_some())
        {
            Rc::make_mut(&mut items).pop();
            return Ok(Value::Items(items));
        }
        if step < 0 {
            items = Rc::new(Items::new(items.tag, self.machine.plain(&items)?.into_iter().rev()));
            ends = ends.map(|end| end.map(|end| self.machine.apply(Sub, (-1).into(), end)));
        }
        let length = self.machine.length(&items)?;
        let start = ends[0].map_or(Number::ZERO, |start| self.machine.slice_bound(start, length));
        let stop = ends[1].map_or(length, |stop| self.machine.slice_bound(stop, length));
        let part =
            self.machine.slice(&items, start, stop, usize::try_from(step.unsigned_abs()).unwrap_or(usize::MAX / 2))?;
        Ok(if part.tag == LIST { self.boxed(part) } else { part.into() })
    }

    /// `len(value)`.
    pub(super) fn length(&mut self, value: &Value) -> Result<Number> {
        self.with_contents(value.clone(), &mut |this, contents| match &contents {
            Value::Items(range) if range.tag == RANGE => {
                let [start, stop, step] = range_of(range);
                let gap = this.machine.apply(Sub, start, stop);
                let backwards = this.machine.apply(Div, gap, step);
                let length = this.machine.negated(backwards);
                Ok(this.machine.apply(Max, length, 0))
            }
            Value::Items(view) if view.tag == VIEW => this.length(&view.values()[0]),
            Value::Items(items) if [TUPLE, LIST, DEQUE].contains(&items.tag) || is_text(items.tag) => {
                this.machine.length(items)
            }
            Value::Entries(entries) if entries.tag != OBJECT => this.machine.size(entries),
            _ => this.machine.unsupported(format!("the length or truth of {} is not followed", this.noun(&contents))),
        })
    }

    /// Refuses what Python cannot hash, or hashes by its identity.
    pub(super) fn check_key(&mut self, key: &Value) -> Result<()> {
        let is_odd = |part: &Value| {
            matches!(part, Value::Pointer(_))
                || part.items().is_some_and(|items| items.tag != TUPLE && !is_text(items.tag))
        };
        if key.any(&mut |part| is_odd(part)) {
            return self.machine.refuse("a list, a dict or a set cannot be a key or be in a set", "write a tuple");
        }
        Ok(())
    }

    pub(super) fn push(&mut self, list: &Pointer, item: Value) -> Result<()> {
        let more = self.machine.items(LIST, [item])?;
        self.machine.extend(list, more)
    }

    pub(super) fn set_entry(&mut self, pointer: &Pointer, key: Value, value: Value) -> Result<()> {
        self.check_key(&key)?;
        self.machine.put_at(pointer, &key, &value)
    }

    /// Adds a key and its value, which `pair` holds, to a dict.
    pub(super) fn add_pair(&mut self, dict: &Pointer, pair: Value) -> Result<()> {
        match self.collect(pair, TUPLE, Order::Kept)?.items() {
            Some(pair) if pair.is_plain() && pair.values().len() == 2 => {
                let [key, value] = fields(pair);
                self.set_entry(dict, key, value)
            }
            _ => self.machine.refuse("a dict is made of pairs", "give each key with its value"),
        }
    }

    pub(super) fn new_set(&mut self, source: Value) -> Result<Value> {
        let set = self.machine.allocate(Entries::new(SET).into());
        self.for_each(source, Order::Any(set), &mut |this, item| this.set_entry(&set.into(), item, Value::NONE))?;
        Ok(set.into())
    }

    /// `receiver.name(arguments)`, for one shape of something of Python's own.
    pub(super) fn method(&mut self, name: &str, receiver: Value, mut arguments: Arguments<'i>) -> Result<Value> {
        if let Value::Items(text) = &receiver
            && is_text(text.tag)
        {
            return self.string_method(name, text, arguments);
        }
        let tag = match &receiver {
            Value::Pointer(pointer) => tag_of(&self.machine.read(pointer)?.alternatives()[0].1),
            other => tag_of(other),
        };
        if let (LIST, "sort", [], Value::Pointer(list)) = (tag, name, &arguments.positional[..], &receiver) {
            arguments.positional.push(self.machine.read(list)?);
            self.machine.write(list, self.unknown("a list is empty while `sort` computes its keys"))?;
            let sorted = self.sorted(arguments)?;
            return self.machine.write(list, sorted).map(|()| Value::NONE);
        }
        match (tag, name, &arguments.positional[..], &receiver) {
            _ if !arguments.keywords.is_empty() => {
                self.machine.refuse(format!("in Python `.{name}` takes no keywords"), "pass plain values")
            }
            (TUPLE | LIST | DEQUE, "index", [wanted], _) => self.with_items(receiver.clone(), &mut |this, items| {
                let found = this.place_of(&items, wanted)?;
                this.or_else(&found, None, Cause::BadValue)
            }),
            (TUPLE | LIST | DEQUE, "count", [wanted], _) => {
                self.fold(receiver.clone(), Value::int(0), true, &mut |this, count, item| {
                    let is_it = this.machine.compare(Equal, &item, wanted)?;
                    this.arithmetic("+", count, Value::Bool(is_it))
                })
            }
            (LIST | DEQUE | DICT | SET, "copy", [], Value::Pointer(pointer))
                if !self.factories.contains_key(&pointer.object) =>
            {
                self.machine.read(pointer).map(|contents| self.boxed(contents))
            }
            (LIST | DEQUE, _, values, Value::Pointer(list)) => self.list_method(tag, name, list, values),
            (DICT | SET, _, values, Value::Pointer(pointer)) => self.entries_method(tag, name, pointer, values),
            _ => self.no_method(name, &receiver),
        }
    }

    pub(super) fn no_method<T>(&self, name: &str, receiver: &Value) -> Result<T> {
        self.machine.unsupported(format!("this use of `.{name}` on {} is not followed", self.noun(receiver)))
    }

    fn list_method(&mut self, tag: &'static str, name: &str, list: &Pointer, values: &[Value]) -> Result<Value> {
        let place = match (tag, name, values) {
            (_, "append", [item]) => return self.push(list, item.clone()).map(|()| Value::NONE),
            (_, "extend", [source]) => {
                // An iterator's code sees each item that has been added so far.
                if may_be_lazy(source) {
                    let mut add = |this: &mut Self, item| this.push(list, item);
                    return self.for_each(source.clone(), Order::Kept, &mut add).map(|()| Value::NONE);
                }
                let more = self.collect(source.clone(), tag, Order::Kept)?;
                return self.machine.extend(list, more).map(|()| Value::NONE);
            }
            (_, "clear", []) => return self.machine.write(list, Items::new(tag, []).into()).map(|()| Value::NONE),
            (_, "pop" | "reverse", []) => -1,
            (DEQUE, "popleft", []) | (DEQUE, "appendleft", [_]) => 0,
            (LIST, "pop", [index]) | (_, "insert", [index, _]) => self.fixed(index, "this index")?,
            _ => return self.no_method(name, &Value::Pointer(list.clone())),
        };
        self.machine.modify_items(list, &mut |machine, items| {
            let length = items.values().len() as i128;
            let at = if place < 0 { place + length } else { place };
            // Words are often taken one by one from the front of all the input.
            let is_first = place == 0
                && name != "reverse"
                && items.values().front().is_some_and(|first| first.items().is_some() || first.number().is_some())
                // An iterator over a list counts the items that may be absent.
                && (tag == DEQUE || items.is_plain() || !items.values().iter().any(Value::may_be_absent));
            if !items.is_plain() && !is_first {
                return machine.irregular(items);
            }
            match (name, values.last()) {
                ("reverse", _) => *items = Items::new(tag, machine.plain(items)?.into_iter().rev()),
                ("insert" | "appendleft", Some(item)) => items.insert(at.clamp(0, length) as usize, item.clone()),
                _ if let Some(item) = usize::try_from(at).ok().and_then(|at| items.remove(at)) => {
                    return machine.defined(item);
                }
                _ => machine.fail(Cause::BadIndex),
            }
            Ok(Value::NONE)
        })
    }

    fn entries_method(&mut self, tag: &'static str, name: &str, pointer: &Pointer, values: &[Value]) -> Result<Value> {
        let receiver = Value::Pointer(pointer.clone());
        let entry =
            |this: &mut Self, key: &Value| this.check_key(key).and_then(|()| this.machine.entry_in(&receiver, key));
        match (tag, name, values) {
            (DICT, "keys" | "values" | "items", []) => {
                let part = ["keys", "values", "items"].iter().position(|own| *own == name).unwrap_or(0);
                Ok(record(VIEW, [receiver.clone(), Number::count(part).into()]))
            }
            (DICT, "get", [key] | [key, _]) => {
                let found = entry(self, key)?;
                self.or_else(&found, Some(values.get(1).unwrap_or(&Value::NONE)), Cause::MissingKey)
            }
            (DICT, "setdefault", [key, default]) => {
                let found = entry(self, key)?;
                let value = self.or_else(&found, Some(default), Cause::MissingKey)?;
                self.machine.put_at(pointer, key, &value).map(|()| value)
            }
            (DICT, "pop", [key] | [key, _]) | (SET, "remove", [key]) | (SET, "discard", [key]) => {
                let found = entry(self, key)?;
                let default = if name == "discard" { Some(&Value::NONE) } else { values.get(1) };
                let value = self.or_else(&found, default, Cause::MissingKey)?;
                self.machine.put_at(pointer, key, &Value::ABSENT).map(|()| value)
            }
            (SET, "add", [item]) => self.set_entry(pointer, item.clone(), Value::NONE).map(|()| Value::NONE),
            (SET, "update", [source]) => self
                .for_each(source.clone(), Order::Kept, &mut |this, item| this.set_entry(pointer, item, Value::NONE))
                .map(|()| Value::NONE),
            (DICT, "update", [source]) => self.add_pairs(pointer, source.clone()).map(|()| Value::NONE),
            (_, "clear", []) => self.machine.write(pointer, Entries::new(tag).into()).map(|()| Value::NONE),
            _ => self.no_method(name, &receiver),
        }
    }

    /// Adds the entries of another dict, or some pairs, to a dict.
    pub(super) fn add_pairs(&mut self, dict: &Pointer, source: Value) -> Result<()> {
        self.cases(source, &mut |this, source| {
            let pairs = if this.noun(&source) == "a dict" { record(VIEW, [source, Value::int(2)]) } else { source };
            this.for_each(pairs, Order::Kept, &mut |this, pair| this.add_pair(dict, pair))
        })
    }
}

/// Whether working out an index changes nothing.
fn is_simple(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Int(_) | ExprKind::Name(_) => true,
        ExprKind::Unary(_, operand) => is_simple(operand),
        ExprKind::Chain(first, rest) | ExprKind::Compare(first, rest) => {
            is_simple(first) && rest.iter().all(|part| is_simple(&part.1))
        }
        ExprKind::Index(whole, keys) => is_simple(whole) && keys.iter().all(is_simple),
        ExprKind::Call(callee, arguments) => {
            matches!(callee.kind, ExprKind::Name("abs" | "min" | "max" | "int" | "ord"))
                && arguments.iter().all(|argument| is_simple(&argument.value))
        }
        _ => false,
    }
}
