//! Statements, and the targets that they assign to.

use super::iterate::{Order, may_be_lazy};
use super::{Frame, Interpreter, LIST};
use crate::source::machine::{Cause, Items, Label, Loop, Number, Operator, Result, Runner, Value, WorkOn};
use crate::source::python::syntax::{Block, Expr, ExprKind, OtherStmt, Stmt, StmtKind};

/// The faults that each class of exception stands for.
const EXCEPTIONS: [(&str, &[Cause]); 7] = [
    ("EOFError", &[Cause::EndOfInput]),
    ("ValueError", &[Cause::BadValue, Cause::NegativeShift]),
    ("IndexError", &[Cause::BadIndex]),
    ("KeyError", &[Cause::MissingKey]),
    ("StopIteration", &[Cause::Exhausted]),
    ("ZeroDivisionError", &[Cause::DivisionByZero]),
    ("KeyboardInterrupt", &[]),
];

/// The faults whose class is not kept.
const OTHERS: [Cause; 3] = [Cause::Raised, Cause::Unassigned, Cause::NoReturn];

impl<'i> Interpreter<'i, '_> {
    pub(super) fn block(&mut self, block: &'i [Stmt<'i>]) -> Result<()> {
        block.iter().try_for_each(|statement| self.statement(statement))
    }

    pub(super) fn statement(&mut self, statement: &'i Stmt<'i>) -> Result<()> {
        self.if_alive(|this| {
            this.at(&statement.span);
            this.nested(|this| this.any_statement(statement))
        })
    }

    fn any_statement(&mut self, statement: &'i Stmt<'i>) -> Result<()> {
        match &statement.kind {
            StmtKind::Assign(targets, value) => {
                let value = self.value(value)?;
                targets.iter().try_for_each(|target| self.assign(target, value.clone()))
            }
            StmtKind::Update(target, symbol, value) => self.update(target, symbol, value),
            StmtKind::Declare(_) | StmtKind::Global(_) => Ok(()),
            StmtKind::If(arms, otherwise) => self.conditional(arms, otherwise),
            StmtKind::For(target, source, body, otherwise) => {
                let source = self.value(source)?;
                self.looping(otherwise, &mut |this, broken| {
                    this.at(&statement.span);
                    this.for_each(source.clone(), Order::Kept, &mut |this, item| {
                        this.assign(target, item)?;
                        this.round(body, broken)
                    })
                })
            }
            StmtKind::While(test, body, otherwise) => self.looping(otherwise, &mut |this, broken| {
                let kind =
                    if matches!(test.kind, ExprKind::Bool(_) | ExprKind::Int(_)) { Loop::Endless } else { Loop::While };
                this.repeat(kind, &mut |this, done| {
                    let holds = this.test(test)?;
                    this.machine.leave_unless(holds, done)?;
                    this.round(body, broken)
                })
            }),
            StmtKind::Break | StmtKind::Continue => {
                let exits = self.frame.exits.expect("the parser has seen the loop");
                self.machine.jump(exits[usize::from(matches!(statement.kind, StmtKind::Continue))], Value::NONE);
                Ok(())
            }
            StmtKind::Return(value) => {
                let Some(end) = self.frame.returns else {
                    return self.machine.unsupported("this `return` is in no function");
                };
                let result = self.value(value)?;
                self.at(&value.span);
                self.machine.jump(end, result);
                Ok(())
            }
            StmtKind::Raise(values) => {
                let written = values.first().map_or("", |value| &self.machine.source.text[value.span.clone()]);
                let class = written.split('(').next().unwrap_or_default().trim();
                let is_ordinary = class.ends_with("Error") || ["", "Exception"].contains(&class);
                if !is_ordinary && (self.machine.is_connected() || self.machine.may_catch()) {
                    return self.machine.unsupported(format!("`raise {class}` is not followed"));
                }
                if self.machine.may_catch() {
                    // What the message does is seen if the program goes on.
                    for value in values {
                        if let ExprKind::Call(_, arguments) = &value.kind {
                            self.values(arguments.iter().map(|argument| &argument.value))?;
                        }
                    }
                }
                self.machine.fail(Cause::Raised);
                Ok(())
            }
            StmtKind::Expr(value) => self.value(value).map(drop),
            StmtKind::Def(def) => {
                let function = self.define(*def)?;
                self.bind(self.file.outline.definitions[*def].name, function)
            }
            StmtKind::Class(class) => self.class(*class),
            StmtKind::Import(imports) => imports.iter().try_for_each(|import| self.import(import)),
            StmtKind::Other(other) => match other.keyword {
                "nonlocal" => {
                    self.trace.ran(&statement.span);
                    Ok(())
                }
                "try" => self.attempt(other),
                keyword => self.machine.unsupported(format!("`{keyword}` is not followed")),
            },
        }
    }

    fn conditional(&mut self, arms: &'i [(Expr<'i>, Block<'i>)], otherwise: &'i [Stmt<'i>]) -> Result<()> {
        // Each arm jumps to the end, so that a long chain of `elif` is no deep recursion.
        self.labelled(&mut |this, end| {
            for (test, block) in arms {
                let holds = this.test(test)?;
                match holds.only() {
                    Some(true) => return this.block(block),
                    Some(false) => {}
                    None => {
                        this.when(holds, &mut |this| this.block(block).map(|()| this.machine.jump(end, Value::NONE)))?
                    }
                }
            }
            this.block(otherwise)
        })
    }

    /// Runs a loop, which is given the label that `break` goes to, and then its `else`.
    fn looping(&mut self, otherwise: &'i [Stmt<'i>], work: WorkOn<Self, Label, ()>) -> Result<()> {
        self.labelled(&mut |this, broken| work(this, broken).and_then(|()| this.block(otherwise)))
    }

    fn round(&mut self, body: &'i [Stmt<'i>], broken: Label) -> Result<()> {
        self.labelled(&mut |this, continued| {
            let outer = this.frame.exits.replace([broken, continued]);
            let outcome = this.block(body);
            this.frame.exits = outer;
            outcome
        })
    }

    /// `try`, with one `except`.
    fn attempt(&mut self, parts: &'i OtherStmt<'i>) -> Result<()> {
        let [body, handler, otherwise, last] = &parts.blocks[..] else {
            return self.machine.unsupported("only a `try` with one `except` is followed");
        };
        if !last.is_empty() {
            return self.machine.unsupported("`finally` is not followed");
        }
        let span = self.machine.span.clone();
        let classes = match parts.values.first().map(|value| self.value(value)).transpose()? {
            None => vec![self.library("BaseException")],
            Some(Value::Items(all)) => self.machine.plain(&all)?,
            Some(only) => vec![only],
        };
        let mut causes: Vec<Cause> = Vec::new();
        for class in classes {
            let every = EXCEPTIONS.iter().flat_map(|known| known.1).chain(&OTHERS);
            match self.library_name(&class).as_deref() {
                Some("BaseException") => causes.extend(every.chain(&[Cause::ExitStatus])),
                Some("Exception") => causes.extend(every),
                Some(name) if let Some(known) = EXCEPTIONS.iter().find(|known| known.0 == name) => {
                    causes.extend(known.1)
                }
                _ => return self.machine.unsupported("this class of exception is not followed"),
            }
        }
        self.labelled(&mut |this, end| {
            this.labelled(&mut |this, caught| {
                this.labelled(&mut |this, unsure| {
                    let in_iterator = this.frame.in_iterator.filter(|_| !causes.contains(&Cause::Exhausted));
                    let frame = Frame { in_iterator, ..this.frame.clone() };
                    let mut guarded = |this: &mut Self| this.framed(frame.clone(), |this| this.block(body));
                    let mut run = |this: &mut Self| this.catching(caught, causes.clone(), &mut guarded);
                    this.catching(unsure, vec![Cause::Raised], &mut run)?;
                    this.block(otherwise)?;
                    this.machine.jump(end, Value::NONE);
                    Ok(())
                })?;
                this.at(&span);
                this.if_alive::<()>(|this| {
                    this.machine.unsupported("it is not followed whether this catches what is raised in it")
                })
            })?;
            for name in &parts.targets {
                this.assign(name, this.unknown("an exception is not followed as a value"))?;
            }
            this.block(handler)
        })
    }

    pub(super) fn assign(&mut self, target: &'i Expr<'i>, value: Value) -> Result<()> {
        match &target.kind {
            _ if self.machine.is_dead() => Ok(()),
            ExprKind::Name(name) => self.bind(name, value),
            ExprKind::Sequence(_, targets) => {
                self.at(&target.span);
                let is_lazy = may_be_lazy(&value);
                let items = self.collect(value, LIST, Order::Kept)?;
                self.with_items(items, &mut |this, items| this.nested(|this| this.unpack(targets, &items, is_lazy)))
            }
            _ => {
                let (owner, key) = self.place(target)?;
                self.store(target, owner, key, value)
            }
        }
    }

    fn unpack(&mut self, targets: &'i [Expr<'i>], items: &Items, is_lazy: bool) -> Result<()> {
        let star = targets.iter().position(|target| matches!(target.kind, ExprKind::Starred(_)));
        let length = self.machine.length(items)?;
        let fits = match star {
            Some(_) => self.machine.less(Number::from(targets.len() as i128 - 2), length),
            None => self.machine.equal(length, Number::count(targets.len())),
        };
        // Python takes only one item too many, and a handler could see the rest.
        if is_lazy && self.machine.may_catch() && star.is_none() && length.range.high > targets.len() as i128 + 1 {
            return self.machine.unsupported("this may leave items in an iterator");
        }
        self.machine.fail_unless(fits, Cause::BadValue);
        let whole: Value = items.clone().into();
        for (at, target) in targets.iter().enumerate() {
            let from_end =
                |this: &mut Self, back: usize| this.machine.apply(Operator::Sub, length, Number::count(back));
            match (&target.kind, &whole) {
                _ if self.machine.is_dead() => {}
                (ExprKind::Starred(inner), Value::Items(items)) => {
                    let stop = from_end(self, targets.len() - 1 - at);
                    let rest = self.machine.slice(items, Number::count(at), stop, 1)?;
                    let rest = self.boxed(rest);
                    self.assign(inner, rest)?;
                }
                _ => {
                    let index = if star.is_some_and(|star| star < at) {
                        from_end(self, targets.len() - at)
                    } else {
                        Number::count(at)
                    };
                    let item = self.machine.part(&whole, &[index], false)?;
                    self.assign(target, item)?;
                }
            }
        }
        Ok(())
    }

    /// For `a.b` or `a[b]` as a target: `a`, and `b` if it is a key.
    fn place(&mut self, target: &'i Expr<'i>) -> Result<(Value, Value)> {
        match &target.kind {
            ExprKind::Attribute(object, _) => Ok((self.value(object)?, Value::NONE)),
            ExprKind::Index(collection, keys) => {
                let (last, earlier) = keys.split_last().expect("there is a subscript");
                let whole = self.value(collection)?;
                Ok((self.subscripts(whole, earlier, &target.span)?, self.value(last)?))
            }
            _ => self.machine.unsupported("this cannot be assigned to"),
        }
    }

    fn store(&mut self, target: &'i Expr<'i>, owner: Value, key: Value, value: Value) -> Result<()> {
        self.at(&target.span);
        self.trace.ran(&target.span);
        self.cases(owner, &mut |this, owner| match target.kind {
            ExprKind::Attribute(_, name) => this.set_attribute(&owner, name, value.clone()),
            _ => this.set_item(&owner, &key, value.clone()),
        })
    }

    fn update(&mut self, target: &'i Expr<'i>, symbol: &str, value: &'i Expr<'i>) -> Result<()> {
        let span = self.machine.span.clone();
        let (place, old) = match target.kind {
            ExprKind::Name(_) => (None, self.value(target)?),
            _ => {
                let (owner, key) = self.place(target)?;
                self.at(&target.span);
                let old = match target.kind {
                    ExprKind::Attribute(_, name) => self.attribute(owner.clone(), name)?,
                    _ => self.item(owner.clone(), key.clone())?,
                };
                (Some((owner, key)), old)
            }
        };
        let value = self.value(value)?;
        self.at(&span);
        let new = self.cases(old, &mut |this, old| match old {
            // A list is changed in place, so its other names see that.
            Value::Pointer(_) if symbol == "+" => {
                this.method("extend", old.clone(), vec![value.clone()].into()).map(|_| old)
            }
            Value::Pointer(_) => {
                this.machine.unsupported(format!("`{symbol}=` on {} is not followed", this.noun(&old)))
            }
            _ => this.arithmetic(symbol, old, value.clone()),
        })?;
        match place {
            Some((owner, key)) => self.store(target, owner, key, new),
            None => self.assign(target, new),
        }
    }
}
