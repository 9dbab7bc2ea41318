//! Lowers expressions.

use super::Lowerer;
use super::nodes::MAX_DEPTH;
use super::value::Value;
use crate::error::Result;
use crate::formula::interval::Operator::{Equal, Less};
use crate::formula::program::{Binary, Kind, NodeId, Unary};
use crate::formula::syntax::{self, Brackets, Callee, Expr, ExprKind};
use crate::text;

impl<'a> Lowerer<'a> {
    pub fn value(&mut self, expr: &'a Expr<'a>) -> Result<Value> {
        self.within(&expr.span, |this| this.evaluate(expr))
    }

    /// Runs `work` one level deeper, with errors pointing at `span`.
    pub fn within<T>(&mut self, span: &syntax::Span, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let outer = std::mem::replace(&mut self.span, span.clone());
        self.depth += 1;
        self.limit(self.depth <= MAX_DEPTH, syntax::too_deep)?;
        let result = work(self)?;
        (self.span, self.depth) = (outer, self.depth - 1);
        Ok(result)
    }

    pub fn values(&mut self, exprs: impl IntoIterator<Item = &'a Expr<'a>>) -> Result<Vec<Value>> {
        exprs.into_iter().map(|expr| self.value(expr)).collect()
    }

    /// The truth of `expr`, without first working out which operand an `and` or `or` would yield.
    pub fn condition(&mut self, expr: &'a Expr<'a>) -> Result<NodeId> {
        self.within(&expr.span, |this| match &expr.kind {
            ExprKind::Logic(word, operands) => {
                let tests = operands.iter().map(|operand| this.condition(operand)).collect::<Result<_>>()?;
                this.combine(*word == "and", tests)
            }
            _ => this.evaluate(expr).and_then(|value| this.truth(&value)),
        })
    }

    /// Whether all of `tests` hold, or else whether any does.
    pub fn combine(&mut self, all: bool, tests: Vec<NodeId>) -> Result<NodeId> {
        let Some((&first, rest)) = tests.split_first() else { return self.add(Kind::Bool(all)) };
        rest.iter()
            .try_fold(first, |so_far, &test| self.binary(if all { Binary::Both } else { Binary::Either }, so_far, test))
    }

    fn evaluate(&mut self, expr: &'a Expr<'a>) -> Result<Value> {
        match &expr.kind {
            ExprKind::Int(value) => self.int(*value).map(Value::Int),
            ExprKind::Decimal(numerator, denominator) => {
                let (numerator, denominator) = (self.int(*numerator)?, self.int(*denominator)?);
                self.fraction(numerator, denominator)
            }
            ExprKind::Bool(value) => self.add(Kind::Bool(*value)).map(Value::Bool),
            ExprKind::Name(name) => self.read(name),
            ExprKind::Unary(symbol, operand) => self.prefix(symbol, operand),
            ExprKind::Chain(first, rest) => rest.iter().try_fold(self.value(first)?, |left, (symbol, right)| {
                let value = self.value(right)?;
                self.within(&right.span, |this| this.arithmetic(symbol, &left, &value))
            }),
            ExprKind::Compare(first, rest) => {
                let (mut left, mut tests) = (self.value(first)?, Vec::new());
                for (symbol, operand) in rest {
                    let right = self.value(operand)?;
                    tests.push(self.compare(symbol, &left, &right, operand)?);
                    left = right;
                }
                self.combine(true, tests).map(Value::Bool)
            }
            ExprKind::Logic(word, operands) => self.logic(*word == "and", operands),
            ExprKind::Conditional(parts) => {
                let (condition, then, otherwise) =
                    (self.condition(&parts[0])?, self.value(&parts[1])?, self.value(&parts[2])?);
                self.choose(condition, &then, &otherwise)
            }
            ExprKind::Call(callee, arguments) => match *callee {
                Callee::Plain(name) if self.frame.locals.contains(name) || self.globals.contains_key(name) => {
                    self.refuse(format!("`{name}` is a variable here, not a function"), "rename the variable")
                }
                Callee::Plain(name) if self.defs.contains_key(&(name, false)) => {
                    self.call(self.defs[&(name, false)], arguments)
                }
                Callee::Method(name) if self.defs.contains_key(&(name, true)) => {
                    self.call(self.defs[&(name, true)], arguments)
                }
                _ => self.builtin(*callee, arguments),
            },
            ExprKind::Index(target, keys) => {
                let (collection, keys) = (self.value(target)?, self.values(keys)?);
                self.index(&collection, &keys, target)
            }
            ExprKind::Get(parts) => {
                let values = self.values(&**parts)?;
                self.get(&values[0], &values[1], &values[2], &parts[0])
            }
            ExprKind::Sequence(brackets, items) => self.values(items).and_then(|items| self.sequence(*brackets, items)),
            ExprKind::Dict(entries) => self.dict(entries),
        }
    }

    fn read(&mut self, name: &str) -> Result<Value> {
        let is_local = self.frame.locals.contains(name);
        match if is_local { &self.frame.scope } else { &self.globals }.get(name) {
            Some(Some(value)) => Ok(value.clone()),
            Some(None) => self.refuse(
                format!("`{name}` holds different kinds of value after the branches above"),
                "give it a number in every branch, or a tuple of the same length",
            ),
            None if is_local => self.refuse(format!("`{name}` is used before it is assigned"), "assign it first"),
            None if name == "true" || name == "false" => {
                Err(self.located(syntax::foreign(format!("`{name}` is C or Java; write `True` or `False`"))))
            }
            None => {
                let known = || self.frame.scope.keys().chain(self.globals.keys()).copied();
                let help = match text::closest(name, known()) {
                    Some(similar) => format!("did you mean `{similar}`?"),
                    None => {
                        format!("assign it first; the names known here are: {}", text::joined(known().take(12), ", "))
                    }
                };
                self.refuse(format!("unknown name {}", text::quoted(name)), help)
            }
        }
    }

    fn prefix(&mut self, symbol: &str, operand: &'a Expr<'a>) -> Result<Value> {
        if symbol == "not" {
            let test = self.condition(operand)?;
            return self.unary(Unary::Not, test).map(Value::Bool);
        }
        let (value, minus_one) = (self.value(operand)?, Value::Int(self.int(-1)?));
        match symbol {
            "-" => self.signwise(Unary::Negate, &value),
            "+" => self.ratio(&value).map(|_| value),
            _ => {
                let value = Value::Int(self.whole(&value)?);
                self.arithmetic("-", &minus_one, &value)
            }
        }
    }

    /// `and` and `or` yield the operand that decides them.
    fn logic(&mut self, all: bool, operands: &'a [Expr<'a>]) -> Result<Value> {
        let mut values = self.values(operands)?;
        let tests = values.iter().map(|value| self.truth(value)).collect::<Result<Vec<_>>>()?;
        if values.iter().all(|value| matches!(value, Value::Bool(_))) {
            return self.combine(all, tests).map(Value::Bool);
        }
        let last = values.pop().expect("there are two operands or more");
        values.iter().zip(tests).rev().try_fold(last, |rest, (value, test)| {
            if all { self.choose(test, &rest, value) } else { self.choose(test, value, &rest) }
        })
    }

    fn compare(&mut self, symbol: &str, left: &Value, right: &Value, written: &Expr) -> Result<NodeId> {
        let operator = match symbol {
            "<" => Binary::Integer(Less),
            "<=" => Binary::LessOrEqual,
            ">" => Binary::Greater,
            ">=" => Binary::GreaterOrEqual,
            "==" if !matches!(left, Value::Sequence(_)) => Binary::Integer(Equal),
            "!=" if !matches!(left, Value::Sequence(_)) => Binary::NotEqual,
            _ => {
                let test = if symbol.ends_with("in") {
                    self.contains(right, left, written)?
                } else {
                    self.equal(left, right)?
                };
                let test = if matches!(symbol, "!=" | "not in") { self.unary(Unary::Not, test)? } else { test };
                return self.after([left.nodes(), right.nodes()].concat(), test);
            }
        };
        let [left, right, _] = self.align(left, right)?;
        self.binary(operator, left, right)
    }

    pub fn equal(&mut self, left: &Value, right: &Value) -> Result<NodeId> {
        let (Value::Sequence(a), Value::Sequence(b)) = (left, right) else {
            let [left, right, _] = self.align(left, right)?;
            return self.integer(Equal, left, right);
        };
        if a.brackets != b.brackets || a.items.len() != b.items.len() {
            return self.refuse(
                "in Python these are never equal: one is a list and one a tuple, or their lengths differ",
                "compare like with like; `sorted` gives a list",
            );
        }
        if a.brackets != Brackets::Set {
            let tests = a.items.iter().zip(&b.items).map(|(a, b)| self.equal(a, b)).collect::<Result<_>>()?;
            return self.combine(true, tests);
        }
        let members = a.items.iter().map(|item| (item, &b.items)).chain(b.items.iter().map(|item| (item, &a.items)));
        let tests = members.map(|(item, others)| self.is_among(item, others)).collect::<Result<_>>()?;
        self.combine(true, tests)
    }

    pub fn is_among(&mut self, item: &Value, others: &[Value]) -> Result<NodeId> {
        let tests = others.iter().map(|other| self.equal(item, other)).collect::<Result<_>>()?;
        self.combine(false, tests)
    }
}
