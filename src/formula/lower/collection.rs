//! Lowers indexing, `in` and `.get`. A constant collection becomes one look-up, however large it is.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use super::Lowerer;
use super::value::{Shape, Value};
use crate::error::Result;
use crate::formula::interval::Operator::{Add, Equal};
use crate::formula::lookup::{Lookup, MAX_ARITY};
use crate::formula::program::{Kind, NodeId};
use crate::formula::syntax::{Brackets, Expr, ExprKind};

/// `in` with at most this many members is spelt out as comparisons, which read better than a table.
const SPELT_OUT: usize = 4;

/// Constant keys, flattened, and what each leads to.
type Entries = Vec<(Vec<i128>, Value)>;

impl<'a> Lowerer<'a> {
    pub fn dict(&mut self, entries: &'a [(Expr<'a>, Expr<'a>)]) -> Result<Value> {
        let mut constant = |expr: &'a Expr<'a>| {
            self.within(&expr.span, |this| match this.value(expr)? {
                value if this.is_constant(&value) => Ok(value),
                _ => this.refuse("a dict holds only constants", "use `if` for values that depend on x and y"),
            })
        };
        let entries = entries.iter().map(|(key, value)| Ok((constant(key)?, constant(value)?)));
        let entries: Vec<(Value, Value)> = entries.collect::<Result<_>>()?;
        entries.iter().try_for_each(|entry| self.require_hashable(&entry.0))?;
        Ok(Value::Dict(Rc::new(entries)))
    }

    pub fn contains(&mut self, collection: &Value, item: &Value, written: &Expr) -> Result<NodeId> {
        let (members, is_constant) = match collection {
            Value::Sequence(sequence) => (sequence.items.clone(), sequence.is_constant),
            Value::Dict(entries) => (entries.iter().map(|entry| entry.0.clone()).collect(), true),
            _ => return self.refuse("`in` needs a tuple, list, set or dict on its right", "write `x in (1, 2)`"),
        };
        let shape = self.joint_shape(members.iter().chain([item])).map(numeric).filter(is_key);
        let Some(shape) = shape.filter(|s| is_constant && members.len() > SPELT_OUT && s.parts().len() <= MAX_ARITY)
        else {
            return self.is_among(item, &members);
        };
        let keys = members.iter().map(|member| Ok((self.constant_key(member, &shape)?, 1))).collect::<Result<_>>()?;
        let (lookup, key) = (self.lookup(written, keys), self.take_apart(item, &shape)?);
        self.add(Kind::Contains(lookup, key))
    }

    pub fn get(&mut self, dict: &Value, key: &Value, default: &Value, written: &Expr) -> Result<Value> {
        let Value::Dict(entries) = dict else { return self.refuse("only a dict has `.get`", "index it with `[...]`") };
        if entries.is_empty() {
            return self.needing(&[key], default.clone());
        }
        let found = self.index(dict, std::slice::from_ref(key), written)?;
        let present = match found.nodes().first().map(|&id| self.program[id].kind.clone()) {
            Some(Kind::Get(lookup, key)) => self.add(Kind::Contains(lookup, key))?,
            _ => self.contains(dict, key, written)?,
        };
        let result = self.choose(present, &found, default)?;
        self.needing(&[default], result)
    }

    /// `collection[keys[0]][keys[1]]...`
    pub fn index(&mut self, collection: &Value, keys: &[Value], written: &Expr) -> Result<Value> {
        let Some((key, more)) = keys.split_first() else { return Ok(collection.clone()) };
        let items = match collection {
            Value::Sequence(sequence) if sequence.brackets != Brackets::Set => &sequence.items,
            Value::Dict(_) => return self.look_up(collection, keys, written),
            _ => return self.refuse("only a tuple, list or dict can be indexed", "use `in` for a set"),
        };
        let place = self.whole(key)?;
        let fixed = self.constant(place).map(|place| if place < 0 { place + items.len() as i128 } else { place });
        let item = match fixed.and_then(|place| items.get(usize::try_from(place).ok()?)) {
            Some(item) => item.clone(),
            None if self.is_constant(collection) => return self.look_up(collection, keys, written),
            None => {
                // Looking the place up in a list of places gives Python's wrap-around and its range check.
                let places = (0..items.len() as i128).map(|place| self.int(place).map(Value::Int));
                let places = places.collect::<Result<Vec<_>>>()?;
                let list = self.sequence(Brackets::List, places.clone())?;
                let place = self.look_up(&list, &keys[..1], written)?.nodes()[0];
                let last = self.needing(&[&Value::Int(place)], items[items.len() - 1].clone())?;
                items.iter().zip(&places).rev().skip(1).try_fold(last, |rest, (item, here)| {
                    let is_here = self.integer(Equal, place, here.nodes()[0])?;
                    self.choose(is_here, item, &rest)
                })?
            }
        };
        let item = self.needing(&[collection], item)?;
        self.within(&written.span, |this| this.index(&item, more, written))
    }

    /// Indexes a constant collection, all levels at once.
    fn look_up(&mut self, collection: &Value, keys: &[Value], written: &Expr) -> Result<Value> {
        let (mut entries, mut nodes): (Entries, Vec<NodeId>) = (vec![(Vec::new(), collection.clone())], Vec::new());
        for key in keys {
            let (deeper, key) = self.descend(&entries, key)?;
            entries = deeper;
            nodes.extend(key);
            if entries.is_empty() || nodes.len() > MAX_ARITY {
                let message = format!("a look-up needs at least one entry, and keys of at most {MAX_ARITY} numbers");
                return self.refuse(message, "write the cases with `if`");
            }
        }
        let shape = numeric(self.common_shape(entries.iter().map(|entry| &entry.1))?);
        let mut columns = vec![BTreeMap::new(); shape.parts().len()];
        for (key, value) in &entries {
            for (column, part) in columns.iter_mut().zip(self.constant_key(value, &shape)?) {
                column.insert(key.clone(), part);
            }
        }
        let lookups: Vec<usize> = columns.into_iter().map(|column| self.lookup(written, column)).collect();
        let parts = lookups.into_iter().map(|lookup| self.add(Kind::Get(lookup, nodes.clone())));
        let parts = parts.collect::<Result<Vec<_>>>()?;
        self.assemble(&shape, &mut parts.into_iter())
    }

    /// The entries one level down, and the nodes of the key that picks among them.
    fn descend(&mut self, entries: &Entries, key: &Value) -> Result<(Entries, Vec<NodeId>)> {
        let (mut deeper, mut lengths) = (Vec::new(), Vec::new());
        let dicts = entries.iter().filter_map(|entry| if let Value::Dict(dict) = &entry.1 { Some(dict) } else { None });
        let shape = self.joint_shape(dicts.flat_map(|dict| dict.iter().map(|entry| &entry.0)).chain([key]));
        let Some(shape) = shape.map(numeric).filter(is_key) else {
            return self.refuse("this key is not like the keys of the dict", "use integers, or tuples of one length");
        };
        for (path, value) in entries {
            match value {
                Value::Dict(dict) if matches!(entries[0].1, Value::Dict(_)) => {
                    let mut last_wins = BTreeMap::new();
                    for (key, value) in dict.iter() {
                        last_wins.insert([path.clone(), self.constant_key(key, &shape)?].concat(), value.clone());
                    }
                    deeper.extend(last_wins);
                }
                Value::Sequence(list)
                    if list.brackets != Brackets::Set && matches!(entries[0].1, Value::Sequence(_)) =>
                {
                    self.spend(list.items.len())?;
                    lengths.push(list.items.len() as i128);
                    deeper.extend(
                        (0..).zip(&list.items).map(|(place, item)| ([&path[..], &[place]].concat(), item.clone())),
                    );
                }
                _ => return self.refuse("not everything at this level can be indexed", "make the rows alike"),
            }
        }
        let Some(&length) = lengths.first() else { return Ok((deeper, self.take_apart(key, &shape)?)) };
        let place = self.whole(key)?;
        if self.program[place].is_natural {
            return Ok((deeper, vec![place]));
        }
        if lengths.iter().all(|&other| other == length) {
            let length = self.int(length)?;
            let from_end = self.integer(Add, place, length)?;
            return Ok((deeper, vec![self.by_sign(place, from_end, place)?]));
        }
        // Rows of different lengths wrap differently, so each item is also listed under its negative index.
        let row_lengths = lengths.iter().flat_map(|&length| std::iter::repeat_n(length, length as usize));
        for (index, length) in row_lengths.enumerate() {
            let (mut path, item) = deeper[index].clone();
            *path.last_mut().expect("a place was just added") -= length;
            deeper.push((path, item));
        }
        Ok((deeper, vec![place]))
    }

    fn constant_key(&mut self, value: &Value, shape: &Shape) -> Result<Vec<i128>> {
        let parts = self.take_apart(value, shape)?.into_iter().map(|id| self.constant(id)).collect::<Option<_>>();
        parts.map_or_else(
            || self.refuse("these constants overflow 128 bits over a common denominator", "use integers"),
            Ok,
        )
    }

    /// The index of the look-up with these entries, named after the expression that holds them.
    fn lookup(&mut self, written: &Expr, entries: BTreeMap<Vec<i128>, i128>) -> usize {
        let lookup = Lookup::new(entries);
        let lookups = &mut self.program.lookups;
        lookups.iter().rposition(|(_, known)| **known == lookup).unwrap_or_else(|| {
            let name = if let ExprKind::Name(name) = written.kind { name } else { "TABLE" };
            lookups.push((name.to_owned(), Arc::new(lookup)));
            lookups.len() - 1
        })
    }
}

/// `shape` with integers in place of booleans, as a look-up stores them.
fn numeric(shape: Shape) -> Shape {
    match shape {
        Shape::Bool => Shape::Int,
        Shape::Sequence(brackets, items) => Shape::Sequence(brackets, items.into_iter().map(numeric).collect()),
        _ => shape,
    }
}

/// Whether equal values of this shape have equal parts. Sets and unreduced fractions need not.
fn is_key(shape: &Shape) -> bool {
    match shape {
        Shape::Sequence(brackets, items) => *brackets != Brackets::Set && items.iter().all(is_key),
        _ => *shape != Shape::Fraction(None),
    }
}
