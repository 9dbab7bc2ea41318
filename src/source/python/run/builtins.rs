//! The functions of Python's own library.

use num_integer::Integer;

use super::call::Arguments;
use super::iterate::{ENUMERATE, FILTER, MAP, Order, ZIP};
use super::{DEQUE, DICT, Interpreter, LIST, Method, RANGE, record};
use crate::source::machine::Operator::{Max, Min};
use crate::source::machine::{
    Cause, Entries, Interval, Items, Number, Precision, Real, Result, Runner, TEXT, TUPLE, Value, constant_text,
    is_text,
};
use crate::text;

impl<'i> Interpreter<'i, '_> {
    pub(super) fn library_call(&mut self, name: &str, mut arguments: Arguments<'i>) -> Result<Value> {
        match name {
            "print" => return self.print(arguments),
            "sorted" => return self.sorted(arguments).map(|items| self.boxed(items)),
            "min" | "max" => return self.extreme(name == "min", arguments),
            "sum" | "enumerate" => {
                arguments.take("start").into_iter().for_each(|start| arguments.positional.push(start))
            }
            "functools.lru_cache" => {
                arguments.take("maxsize").into_iter().for_each(|size| arguments.positional.push(size))
            }
            _ => {}
        }
        let repeat = if name == "itertools.product" { arguments.take("repeat") } else { None };
        if let Some((keyword, _)) = arguments.keywords.first() {
            return self.machine.refuse(format!("`{name}` with `{keyword}=` is not followed"), "pass plain values");
        }
        let values = &arguments.positional[..];
        Ok(match (name, values) {
            ("bool", [value]) => Value::Bool(self.truth(value)?),
            ("len", [value]) => self.length(value)?.into(),
            ("str", [value]) => self.shown(value.clone())?,
            ("pow", [base, exponent]) => self.arithmetic("**", base.clone(), exponent.clone())?,
            ("divmod", [a, b]) => record(
                TUPLE,
                [self.arithmetic("//", a.clone(), b.clone())?, self.arithmetic("%", a.clone(), b.clone())?],
            ),
            ("math.pow", [base, exponent]) => {
                let base = self.arithmetic("+", base.clone(), Real::ZERO.into())?;
                self.arithmetic("**", base, exponent.clone())?
            }
            ("math.gcd", [a, b]) => {
                let [a, b] = [self.fixed(a, "`gcd`")?, self.fixed(b, "`gcd`")?].map(|value| value.max(-i128::MAX));
                Value::int(a.gcd(&b))
            }
            ("range", [_] | [_, _] | [_, _, _]) => self.range(values)?,
            ("sum", [source] | [source, _]) => {
                let start = values.get(1).cloned().unwrap_or(Value::int(0));
                if start.alternatives().iter().any(|one| one.1.items().is_some_and(|items| is_text(items.tag))) {
                    return self.machine.refuse("Python's `sum` takes no strings", "write `\"\".join(...)`");
                }
                let total = self.fold(source.clone(), start, true, &mut Self::summed)?;
                self.machine.defined(total)?
            }
            ("any", [source]) => Value::Bool(self.any(source.clone(), &mut |this, item| this.truth(&item))?),
            ("all", [source]) => {
                let fails =
                    self.any(source.clone(), &mut |this, item| this.truth(&item).map(|holds| this.machine.not(holds)))?;
                Value::Bool(self.machine.not(fails))
            }
            ("tuple" | "list" | "collections.deque" | "set" | "frozenset" | "dict", [] | [_]) => {
                self.collection(name, values.first().cloned().unwrap_or_else(|| record(TUPLE, [])))?
            }
            ("int", []) => Value::int(0),
            ("collections.defaultdict", [factory @ (Value::Handle(..) | Value::None(_))]) => {
                let dict = self.machine.allocate(Entries::new(DICT).into());
                self.factories.insert(dict, factory.clone());
                dict.into()
            }
            ("iter", [source]) => self.iterator(source.clone())?,
            ("next", [iterator] | [iterator, _]) => {
                let found = self.labelled(&mut |this, end| {
                    this.labelled(&mut |this, done| {
                        this.next(iterator, done).map(|item| this.machine.jump(end, item))
                    })?;
                    Ok(Value::ABSENT)
                })?;
                self.or_else(&found, values.get(1), self.frame.in_iterator.unwrap_or(Cause::Exhausted))?
            }
            ("zip", [_, ..]) => self.zipped(values)?,
            ("map", [function, sources @ ..]) if !sources.is_empty() => {
                record(MAP, [function.clone(), self.zipped(sources)?])
            }
            ("filter", [function, source]) => record(FILTER, [function.clone(), self.iterator(source.clone())?]),
            ("enumerate", [source] | [source, _]) => {
                let start = values.get(1).map_or(Ok(Number::ZERO), |start| self.integer(start))?;
                record(ENUMERATE, [self.iterator(source.clone())?, self.boxed(start)])
            }
            ("reversed", [source]) => {
                self.length(source)?;
                let all = self.listed(source)?;
                let backwards = self.iterator(Items::new(TUPLE, all.into_iter().rev()).into())?;
                self.cases(source.clone(), &mut |this, source| this.while_unchanged(source, backwards.clone()))?
            }
            ("itertools.product" | "itertools.permutations", _) if name.ends_with("product") || values.len() == 1 => {
                self.arrangements(values, repeat, name.ends_with("permutations"))?
            }
            ("functools.cache" | "functools.lru_cache", [function @ Value::Handle(..)]) => {
                self.decorated(function, |function| {
                    function.is_cached = true;
                    function.caches_all = name == "functools.cache";
                })?
            }
            ("functools.lru_cache", [Value::None(_)]) => self.library("functools.cache"),
            ("functools.lru_cache", [] | [Value::Int(_)]) => self.library(name),
            ("staticmethod" | "classmethod", _)
                if self.machine.is_connected() && !self.frame.scope.as_ref().is_some_and(|scope| scope.is_class) =>
            {
                return self.machine.unsupported(format!("`{name}` is followed only in a class"));
            }
            ("staticmethod", [function]) => self.decorated(function, |function| function.kind = Method::Static)?,
            ("classmethod", [function]) => self.decorated(function, |function| function.kind = Method::OfClass)?,
            ("property", [_]) => self.unknown("a property is not followed"),
            // A limit that is lowered could end a recursion that is followed here.
            ("sys.setrecursionlimit", [Value::Int(limit)])
                if limit.range.is_within(Interval::new(1000, i32::MAX.into())) =>
            {
                Value::NONE
            }
            (_, [value]) if is_of_one_number(name) => {
                self.cases(value.clone(), &mut |this, value| this.of_one_number(name, value))?
            }
            ("math.sqrt" | "math.hypot" | "math.dist" | "math.isqrt", _) => {
                return self
                    .machine
                    .refuse(format!("a formula has no `{name}`"), "compare squares instead of taking a root");
            }
            _ => match self.input_or_output(name, values)? {
                Some(result) => result,
                None => {
                    return self.machine.unsupported(format!("this call of {} is not followed", text::quoted(name)));
                }
            },
        })
    }

    fn of_one_number(&mut self, name: &str, value: Value) -> Result<Value> {
        match (name, &value, value.number()) {
            ("int", Value::Items(text), _) if is_text(text.tag) => return self.parsed(text),
            ("ord", Value::Items(text), _) if is_text(text.tag) => {
                let pieces = self.machine.plain(text)?;
                self.machine.fail_if((pieces.len() != 1).into(), Cause::Raised);
                return Ok(pieces.into_iter().next().unwrap_or(Value::NONE));
            }
            ("chr", _, Some(code)) => {
                let is_outside = self.machine.is_outside(code, Interval::new(0, 0x10_FFFF));
                self.machine.fail_if(is_outside, Cause::BadValue);
                return Ok(record(TEXT, [code.into()]));
            }
            ("ord" | "chr", ..) => {
                return self.machine.unsupported(format!("`{name}` does not take {}", self.noun(&value)));
            }
            ("float", Value::Items(text), _) if is_text(text.tag) => {
                return match constant_text(&value).unwrap_or_default().to_lowercase().as_str() {
                    "inf" | "+inf" | "infinity" => Ok(Value::Infinity(true)),
                    "-inf" | "-infinity" => Ok(Value::Infinity(false)),
                    _ if let Some(number) = self.whole_number(text)? => self.real(&number.into()).map(Value::from),
                    _ => self.machine.unsupported("this number is not followed"),
                };
            }
            ("abs" | "math.fabs", Value::Infinity(_), _) => return Ok(Value::Infinity(true)),
            ("float", Value::Infinity(_), _) => return Ok(value),
            ("abs", _, Some(number)) => return Ok(self.machine.abs(number).into()),
            ("int" | "round" | "math.floor" | "math.ceil" | "math.trunc", _, Some(number)) => return Ok(number.into()),
            _ => {}
        }
        let real = self.real(&value)?;
        let machine = &mut *self.machine;
        Ok(match name {
            "abs" | "math.fabs" => machine.real_abs(real).into(),
            "float" => real.into(),
            "math.floor" => machine.floor(real).into(),
            "math.ceil" => machine.ceiling(real).into(),
            "round" => machine.nearest(real, true, self.precision).into(),
            _ => machine.truncated(real).into(),
        })
    }

    fn range(&mut self, bounds: &[Value]) -> Result<Value> {
        let (start, stop) = match bounds {
            [stop] => (Number::ZERO, self.integer(stop)?),
            _ => (self.integer(&bounds[0])?, self.integer(&bounds[1])?),
        };
        let step = bounds.get(2).map_or(Ok(1), |step| self.fixed(step, "the step of a range"))?;
        self.machine.fail_if((step == 0).into(), Cause::BadValue);
        Ok(record(RANGE, [start.into(), stop.into(), Value::int(step)]))
    }

    fn collection(&mut self, name: &str, source: Value) -> Result<Value> {
        match name {
            "tuple" => self.collect(source, TUPLE, Order::Kept),
            "set" => self.new_set(source),
            "frozenset" => {
                let set = self.new_set(source)?;
                set.object().into_iter().for_each(|object| self.machine.freeze(object, "a `frozenset`"));
                Ok(set)
            }
            "dict" => {
                let dict = self.machine.allocate(Entries::new(DICT).into());
                self.add_pairs(&dict.into(), source).map(|()| dict.into())
            }
            _ => self
                .collect(source, if name == "list" { LIST } else { DEQUE }, Order::Kept)
                .map(|items| self.boxed(items)),
        }
    }

    fn zipped(&mut self, sources: &[Value]) -> Result<Value> {
        let iterators = sources.iter().map(|source| self.iterator(source.clone())).collect::<Result<Vec<_>>>()?;
        Ok(Items::record(ZIP, iterators).into())
    }

    /// The items of `source`, whose number the inputs must have no say in.
    fn listed(&mut self, source: &Value) -> Result<Vec<Value>> {
        match self.collect(source.clone(), TUPLE, Order::Kept)? {
            Value::Items(items) => self.machine.plain(&items),
            _ => self.machine.unsupported("how many items this has depends on the input"),
        }
    }

    /// `product`, or with `are_distinct` the permutations of one source.
    fn arrangements(&mut self, sources: &[Value], repeat: Option<Value>, are_distinct: bool) -> Result<Value> {
        let pools = sources.iter().map(|source| self.listed(source)).collect::<Result<Vec<_>>>()?;
        let times = if are_distinct {
            pools[0].len() as i128
        } else {
            repeat.map_or(Ok(1), |times| self.fixed(&times, "`repeat`"))?
        };
        let Ok(times) = u8::try_from(times) else {
            return Err(self.machine.past_limit("these are too many to follow"));
        };
        let pools: Vec<&Vec<Value>> = pools.iter().cycle().take(pools.len() * usize::from(times)).collect();
        let mut rows: Vec<Vec<usize>> = vec![Vec::new()];
        for pool in &pools {
            self.machine.spend(rows.len().saturating_mul(pool.len() * pools.len()))?;
            let longer = |row: &Vec<usize>| -> Vec<Vec<usize>> {
                (0..pool.len())
                    .filter(|at| !are_distinct || !row.contains(at))
                    .map(|at| [&row[..], &[at]].concat())
                    .collect()
            };
            rows = rows.iter().flat_map(longer).collect();
        }
        let tuple =
            |row: &Vec<usize>| Items::new(TUPLE, row.iter().zip(&pools).map(|(&at, pool)| pool[at].clone())).into();
        let all = self.machine.items(TUPLE, rows.iter().map(tuple))?;
        self.iterator(all)
    }

    fn key_of(&mut self, key: Option<&Value>, item: &Value) -> Result<Value> {
        match key {
            None | Some(Value::None(_)) => Ok(item.clone()),
            Some(function) => self.apply(function.clone(), vec![item.clone()].into()),
        }
    }

    fn extreme(&mut self, is_min: bool, mut arguments: Arguments<'i>) -> Result<Value> {
        let key = arguments.take("key");
        let default = arguments.take("default");
        // With a key, the best so far is a tuple of its key and itself.
        let mut combine = |this: &mut Self, best: Value, item: Value| {
            let own_key = this.key_of(key.as_ref(), &item)?;
            let own = if key.is_some() { record(TUPLE, [own_key.clone(), item]) } else { item };
            let best_key = match (&best, key.is_some()) {
                (Value::Blank(_), _) => return Ok(own),
                (_, true) => best.parts()[0].clone(),
                (_, false) => best.clone(),
            };
            let operator = if is_min { Min } else { Max };
            let is_exact = this.precision == Precision::Exact;
            let real = |value: &Value| match value {
                Value::Real(real) => Some(**real),
                other => other.number().filter(|_| is_exact).map(Real::whole),
            };
            match (&best, &own) {
                (Value::Int(a), Value::Int(b)) => Ok(this.machine.apply(operator, *a, *b).into()),
                (Value::Real(_), _) | (_, Value::Real(_)) if let Some((a, b)) = real(&best).zip(real(&own)) => {
                    Ok(this.machine.real_extreme(operator, a, b).into())
                }
                _ => {
                    let is_better =
                        if is_min { this.is_less(&own_key, &best_key)? } else { this.is_less(&best_key, &own_key)? };
                    this.machine.choose(is_better, &own, &best)
                }
            }
        };
        let best = match &arguments.positional[..] {
            _ if !arguments.keywords.is_empty() => {
                return self.machine.refuse("this keyword is not followed", "pass plain values");
            }
            [source] => self.fold(source.clone(), Value::ABSENT, key.is_none(), &mut combine)?,
            all @ [_, _, ..] if default.is_none() => all.iter().try_fold(Value::ABSENT, |best, item| {
                self.machine.spend(1)?;
                self.cases(best, &mut |this, best| {
                    this.cases(item.clone(), &mut |this, item| combine(this, best.clone(), item))
                })
            })?,
            _ => return self.machine.refuse("this needs values to compare", "call it as in `max(a, b)`"),
        };
        let default =
            default.map(|default| if key.is_some() { record(TUPLE, [Value::NONE, default]) } else { default });
        let best = self.or_else(&best, default.as_ref(), Cause::BadValue)?;
        if key.is_some() { self.item(best, Value::int(1)) } else { Ok(best) }
    }

    /// The contents of the list that `sorted` gives.
    pub(super) fn sorted(&mut self, mut arguments: Arguments<'i>) -> Result<Value> {
        let key = arguments.take("key");
        let is_reversed = arguments.take("reverse").map_or(Ok(0), |flag| self.fixed(&flag, "`reverse`"))? != 0;
        let ([source], []) = (&arguments.positional[..], &arguments.keywords[..]) else {
            return self.machine.refuse("`sorted` does not take these arguments", "call it as in `sorted((a, b))`");
        };
        let marker = self.machine.allocate(Value::NONE);
        let all = self.collect(source.clone(), LIST, if key.is_none() { Order::Any(marker) } else { Order::Kept })?;
        self.machine.release(marker);
        self.with_items(all, &mut |this, all| {
            let items = this.machine.plain(&all)?;
            let keyed =
                items.into_iter().map(|item| Ok((this.key_of(key.as_ref(), &item)?, item))).collect::<Result<_>>()?;
            Ok(Value::from(Items::new(LIST, this.machine.sort(keyed, is_reversed)?)))
        })
    }
}

fn is_of_one_number(name: &str) -> bool {
    ["abs", "int", "float", "round", "ord", "chr", "math.fabs", "math.floor", "math.ceil", "math.trunc"].contains(&name)
}
