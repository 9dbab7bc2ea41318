//! Expressions.

use std::rc::Rc;

use super::iterate::Order;
use super::{DICT, Frame, Handle, Interpreter, LIST, SET, Scope};
use crate::error::Error;
use crate::source::machine::{BYTES, Cause, Entries, Items, Object, Result, Runner, TUPLE, Test, Value, text};
use crate::source::python::outline::sorted;
use crate::source::python::syntax::{Brackets, Clause, Comprehension, Expr, ExprKind, Makes};

pub type Each<'e, R> = crate::source::machine::WorkOn<'e, R, Value, ()>;

impl<'i> Interpreter<'i, '_> {
    #[inline]
    pub(super) fn value(&mut self, expr: &'i Expr<'i>) -> Result<Value> {
        match expr.kind {
            ExprKind::Int(value) => Ok(Value::int(value)),
            _ => self.if_alive(|this| {
                this.at(&expr.span);
                this.nested(|this| this.any_value(expr))
            }),
        }
    }

    pub(super) fn test(&mut self, expr: &'i Expr<'i>) -> Result<Test> {
        let value = self.value(expr)?;
        self.at(&expr.span);
        self.truth(&value)
    }

    fn any_value(&mut self, expr: &'i Expr<'i>) -> Result<Value> {
        match &expr.kind {
            ExprKind::Int(value) => Ok(Value::int(*value)),
            ExprKind::Decimal(numerator, denominator) => {
                let rounded = self.machine.source.text[expr.span.clone()]
                    .replace(['_', '(', ')'], "")
                    .trim()
                    .parse()
                    .unwrap_or(f64::NAN);
                Ok(self.machine.real_literal(*numerator, *denominator, rounded, self.precision).into())
            }
            ExprKind::Huge => {
                Err(self.machine.stop(Error::limit("a number is limited to 128 bits").help("use a smaller one")))
            }
            ExprKind::Bool(holds) => Ok(Value::Bool((*holds).into())),
            ExprKind::None => Ok(Value::NONE),
            ExprKind::Text(pieces) => self.string(pieces),
            ExprKind::Bytes(bytes) => Ok(Items::new(BYTES, text(bytes).values().iter().cloned()).into()),
            ExprKind::Name(name) => self.read(name),
            ExprKind::Unary("not", operand) => {
                let holds = self.test(operand)?;
                Ok(Value::Bool(self.machine.not(holds)))
            }
            ExprKind::Unary(symbol, operand) => {
                let operand = self.value(operand)?;
                self.at(&expr.span);
                self.cases(operand, &mut |this, operand| this.unary(symbol, operand))
            }
            ExprKind::Chain(first, rest) => rest.iter().try_fold(self.value(first)?, |left, (symbol, operand)| {
                let right = self.value(operand)?;
                self.at(&(expr.span.start..operand.span.end));
                self.machine.spend(1)?;
                self.arithmetic(symbol, left, right)
            }),
            ExprKind::Compare(first, rest) => self.value(first).and_then(|left| self.comparisons(left, rest, expr)),
            ExprKind::Logic(word, operands) => self.logic(*word == "and", operands),
            ExprKind::Conditional(parts) => {
                let holds = self.test(&parts[0])?;
                self.branch(holds, &mut |this| this.value(&parts[1]), &mut |this| this.value(&parts[2]))
            }
            ExprKind::Call(callee, arguments) => self.call_written(callee, arguments, &expr.span),
            ExprKind::Attribute(object, name) => {
                let object = self.value(object)?;
                self.at(&expr.span);
                self.attribute(object, name)
            }
            ExprKind::Index(collection, keys) => {
                self.value(collection).and_then(|whole| self.subscripts(whole, keys, &expr.span))
            }
            ExprKind::Sequence(brackets, items) => self.sequence(*brackets, items),
            ExprKind::Dict(written) => {
                let mut entries = Entries::new(DICT);
                for (key, value) in written {
                    let key = self.value(key)?;
                    let value = self.value(value)?;
                    self.check_key(&key)?;
                    self.machine.put(&mut entries, key, value)?;
                }
                Ok(self.boxed(entries))
            }
            ExprKind::Comprehension(comprehension) => self.comprehension(comprehension),
            ExprKind::Lambda(def) => self.define(*def),
            ExprKind::Named(name, value) => {
                let value = self.value(value)?;
                self.bind(name, value.clone()).map(|()| value)
            }
            ExprKind::Slice(_) | ExprKind::Starred(_) => self.machine.unsupported("this is not followed here"),
            ExprKind::Other(what, _) => self.machine.unsupported(format!("a formula has no {what}")),
        }
    }

    fn comparisons(&mut self, left: Value, rest: &'i [(&'i str, Expr<'i>)], whole: &Expr) -> Result<Value> {
        let ((symbol, operand), later) = rest.split_first().expect("there is a comparison");
        let right = self.value(operand)?;
        self.at(&(whole.span.start..operand.span.end));
        if ["in", "not in"].contains(symbol) {
            self.at(&operand.span);
        }
        let holds = self.comparison(symbol, &left, &right)?;
        if later.is_empty() {
            return Ok(Value::Bool(holds));
        }
        let mut goes_on = |this: &mut Self| this.nested(|this| this.comparisons(right.clone(), later, whole));
        self.branch(holds, &mut goes_on, &mut |_| Ok(Value::Bool(Test::FALSE)))
    }

    /// `and` or `or`, which give the operand that decides.
    fn logic(&mut self, is_and: bool, operands: &'i [Expr<'i>]) -> Result<Value> {
        let (last, earlier) = operands.split_last().expect("there are operands");
        self.labelled(&mut |this, decided| {
            for operand in earlier {
                let value = this.value(operand)?;
                let holds = this.truth(&value)?;
                let decides = if is_and { this.machine.not(holds) } else { holds };
                if decides == Test::TRUE {
                    return Ok(value);
                }
                let value = if matches!(value, Value::Bool(_)) { Value::Bool((!is_and).into()) } else { value };
                this.machine.jump_if(decides, decided, value)?;
            }
            this.value(last)
        })
    }

    /// The values of `written`, with those of a `*` spread out.
    pub(super) fn values(&mut self, written: impl IntoIterator<Item = &'i Expr<'i>>) -> Result<Vec<Value>> {
        let mut values = Vec::new();
        for expr in written {
            let ExprKind::Starred(inner) = &expr.kind else {
                values.push(self.value(expr)?);
                continue;
            };
            let source = self.value(inner)?;
            match self.collect(source, TUPLE, Order::Kept)? {
                Value::Items(items) => values.extend(items.values().iter().cloned()),
                _ => return self.machine.unsupported("how many values this gives depends on the input"),
            }
        }
        Ok(values)
    }

    fn sequence(&mut self, brackets: Brackets, written: &'i [Expr<'i>]) -> Result<Value> {
        let span = self.machine.span.clone();
        let values = self.values(written)?;
        self.at(&span);
        let items = self.machine.items(if brackets == Brackets::List { LIST } else { TUPLE }, values)?;
        match brackets {
            Brackets::Tuple => Ok(items),
            Brackets::List => Ok(self.boxed(items)),
            Brackets::Set => self.new_set(items),
        }
    }

    fn comprehension(&mut self, comprehension: &'i Comprehension<'i>) -> Result<Value> {
        let source = self.value(&comprehension.clauses[0].source)?;
        let source = self.iterator(source)?;
        let outer = self.enclosing();
        let (order, made): (_, Value) = match comprehension.makes {
            Makes::Generator => {
                let handle = self.handle(Handle::Generator(comprehension, outer));
                return Ok(self.generator(handle, source));
            }
            Makes::List => (false, Items::new(LIST, []).into()),
            Makes::Set => (true, Entries::new(SET).into()),
            Makes::Dict => (false, Entries::new(DICT).into()),
        };
        let result: Object = self.machine.allocate(made);
        let order = if order { Order::Any(result) } else { Order::Kept };
        self.generate(comprehension, outer, source, order, &mut |this, item| match comprehension.makes {
            Makes::List => this.push(&result.into(), item),
            Makes::Set => this.set_entry(&result.into(), item, Value::NONE),
            _ => this.add_pair(&result.into(), item),
        })?;
        Ok(result.into())
    }

    /// Does `each` for the elements of a comprehension whose first `for` goes over `source`.
    pub(super) fn generate(
        &mut self,
        comprehension: &'i Comprehension<'i>,
        outer: Option<Rc<Scope<'i>>>,
        source: Value,
        order: Order,
        each: Each<Self>,
    ) -> Result<()> {
        let mut names = Vec::new();
        comprehension.clauses.iter().for_each(|clause| target_names(&clause.target, &mut names));
        let scope = Rc::new(self.scope(&sorted(names), None, outer));
        let consumer = self.frame.clone();
        // A generator turns a `StopIteration` into a `RuntimeError`.
        let is_lazy = matches!(comprehension.makes, Makes::Generator);
        let in_iterator = if is_lazy { Some(Cause::Raised) } else { consumer.in_iterator };
        let frame = Frame { in_iterator, ..self.inner_frame(&scope) };
        let outcome = self.framed(frame, |this| {
            this.clauses(&comprehension.clauses, source, order, &mut |this, _| {
                let element = this.value(&comprehension.element)?;
                this.framed(consumer.clone(), |this| each(this, element))
            })
        });
        self.close(scope);
        outcome
    }

    fn clauses(&mut self, clauses: &'i [Clause<'i>], source: Value, order: Order, each: Each<Self>) -> Result<()> {
        let (clause, later) = clauses.split_first().expect("there is a clause");
        self.at(&clause.source.span);
        self.for_each(source, order, &mut |this, item| {
            this.labelled(&mut |this, skipped| {
                this.assign(&clause.target, item.clone())?;
                for test in &clause.tests {
                    let holds = this.test(test)?;
                    let fails = this.machine.not(holds);
                    this.machine.jump_if(fails, skipped, Value::NONE)?;
                }
                match later.first() {
                    _ if this.machine.is_dead() => Ok(()),
                    Some(next) => {
                        let source = this.value(&next.source)?;
                        this.nested(|this| this.clauses(later, source, order, each))
                    }
                    None => each(this, Value::NONE),
                }
            })
        })
    }
}

fn target_names<'i>(target: &Expr<'i>, names: &mut Vec<&'i str>) {
    match &target.kind {
        ExprKind::Name(name) => names.push(name),
        ExprKind::Starred(inner) => target_names(inner, names),
        ExprKind::Sequence(_, targets) => targets.iter().for_each(|target| target_names(target, names)),
        _ => {}
    }
}
