//! Runs a file's top level, and then a formula in the state that it leaves.
//!
//! For a formula, a statement that cannot be followed is skipped, as is one that reads input. Whatever it may change
//! becomes unknown, so that a formula which uses that is refused.

use std::collections::HashSet;

use super::{Frame, Interpreter};
use crate::error::{Error, advice};
use crate::source::front::Given;
use crate::source::machine::{Blank, Cause, Object, Result, Runner, Stop, Value, text};
use crate::source::python::outline::library;
use crate::source::python::syntax::{Stmt, StmtKind};
use crate::source::text::Span;

/// The most work for the top level of a formula's file. Its tests may take any amount.
const LOADING_WORK: usize = 3_000_000;

impl<'i> Interpreter<'i, '_> {
    /// Runs the whole file as the module `name`.
    pub fn top_level(&mut self, name: &str) -> Result<Value> {
        if let Some(&variable) = self.globals.get("__name__") {
            self.machine.set(variable, text(name).into())?;
        }
        self.block(&self.file.outline.statements).map(|()| Value::NONE)
    }

    /// Refuses a program whose type hints name something that it neither has nor is `supplied` with.
    pub fn check_hints(&mut self, supplied: &[&str]) -> Result<()> {
        let outline = &self.file.outline;
        if outline.imports.iter().any(|import| import.module == "__future__" && import.member == Some("annotations")) {
            return Ok(());
        }
        let starred = outline.imports.iter().filter(|import| import.name == "*").map(|import| import.module);
        let modules = starred.chain(supplied.iter().copied().filter(|module| *module != "sys"));
        let mut known: HashSet<&str> = modules.filter_map(library::members).flatten().collect();
        known.extend(supplied);
        let is_unknown = |(name, span): &&(&str, Span)| {
            // A class has its name only once its body has run.
            let at = outline.statement_at(span);
            let end = at + usize::from(!matches!(outline.statements[at].kind, StmtKind::Class(_)));
            let mut above = outline.mentions[..end].iter().flatten().filter(|one| one.span.end < span.start);
            !known.contains(name) && !library::is_builtin(name) && !above.any(|one| one.name == *name && one.binds())
        };
        let Some((name, span)) = outline.definitions.hinted.iter().find(is_unknown) else { return Ok(()) };
        self.at(span);
        self.machine.refuse(
            format!("before Python 3.14, the hint `{name}` must be defined above"),
            "import it, or put it in quotes",
        )
    }

    /// Runs a file that is itself the formula.
    pub fn script(&mut self, given: Given) -> Result<Value> {
        for &(name, number) in given {
            self.bind(name, number.into())?;
        }
        let result = self.labelled(&mut |this, end| {
            this.framed(Frame { returns: Some(end), ..Frame::default() }, |this| this.top_level("formula"))?;
            Ok(Value::None(1))
        })?;
        self.result(result)
    }

    /// The value of the call.
    pub fn outer_call(&mut self, given: Given) -> Result<Value> {
        let Some((call, _)) = &self.file.outline.call else { unreachable!("there is a call") };
        let scope = self.scope(&crate::source::python::outline::sorted(given.iter().map(|one| one.0)), None, None);
        let frame = Frame { scope: Some(scope.into()), ..Frame::default() };
        let result = self.labelled(&mut |this, end| {
            this.framed(Frame { returns: Some(end), ..frame.clone() }, |this| {
                given.iter().try_for_each(|&(name, number)| this.bind(name, number.into()))?;
                this.block(call).map(|()| Value::NONE)
            })
        })?;
        self.result(result)
    }

    /// A formula's result, which must be a whole number whatever its type.
    pub(super) fn result(&mut self, result: Value) -> Result<Value> {
        self.cases(result, &mut |this, result| match result {
            Value::Real(real) => Ok(this.machine.whole(*real, Cause::Fraction).into()),
            Value::Infinity(_) => {
                this.machine.fail(Cause::Infinite);
                Ok(Value::NONE)
            }
            Value::None(0) => this.machine.refuse("a number is needed here, not `None`", "return -1 for unreachable"),
            other => this.integer(&other).map(Value::Int),
        })
    }

    /// Loads the file, and gives what `entry` gives there however often it was called before.
    pub fn formula(&mut self, entry: &mut dyn FnMut(&mut Self) -> Result<Value>) -> Result<Value> {
        let mut read = self.load()?;
        self.trace.has_run.fill(false);
        let mut stale: Vec<Object> = Vec::new();
        let loaded = self.machine.snapshot();
        loop {
            self.machine.restore(&loaded);
            stale.iter().try_for_each(|&object| self.machine.set(object, Value::Blank(Blank::Stale)))?;
            let (result, accesses) = self.watched(|this| entry(this))?;
            let count = stale.len();
            let written: Vec<Object> = accesses
                .iter()
                .filter(|one| one.is_write && !stale.contains(&one.object))
                .map(|one| one.object)
                .collect();
            stale.extend(written);
            if stale.len() == count {
                read.extend(accesses.iter().map(|access| access.object));
                read.extend(self.trace.cached.iter().flat_map(|result| self.objects_below(result, 0)));
                return self.rehearse(|this| {
                    this.machine.go_back(&loaded);
                    this.check_skipped(&read).map(|()| result)
                });
            }
        }
    }

    /// Runs as much of the top level as can be followed. Gives the objects that it read after it first skipped some.
    fn load(&mut self) -> Result<HashSet<Object>> {
        let outline = &self.file.outline;
        if let Some(&variable) = self.globals.get("__name__") {
            self.machine.set(variable, self.unknown("a formula cannot tell how its file is run"))?;
        }
        let mut read = HashSet::new();
        let allowed = self.machine.rules.most_work;
        let start = self.machine.work();
        for (index, statement) in outline.statements.iter().enumerate() {
            // A definition is cheap, and is still made once the tests above it have used up the work.
            self.machine.rules.most_work = self.machine.work().max(start + LOADING_WORK) + 20_000;
            let before = self.machine.snapshot();
            let known = self.file.skipped.borrow().get(&index).cloned();
            let outcome = known.map_or_else(|| self.watched(|this| this.statement(statement)), Err);
            let reason = match outcome {
                Ok(((), accesses)) if !self.machine.is_dead() => {
                    read.extend(
                        accesses
                            .iter()
                            .filter(|one| !one.is_write && !self.trace.skipped.is_empty())
                            .map(|one| one.object),
                    );
                    continue;
                }
                Err(stop) if !stop.is_refusal() => return Err(stop),
                Err(stop) => stop,
                Ok(_) => self.failure(index, statement)?,
            };
            self.machine.restore(&before);
            self.file.skipped.borrow_mut().insert(index, reason.clone());
            self.skip(index, &reason)?;
        }
        self.machine.rules.most_work = allowed + (self.machine.work() - start);
        Ok(read)
    }

    /// Why a statement that met a fault is skipped. If it calls nothing of the file's own, the file is refused.
    fn failure(&mut self, index: usize, statement: &Stmt) -> Result<Stop> {
        self.at(&statement.span);
        let Some(fault) = self.machine.last_fault().filter(|fault| fault.cause.is_undecided()) else {
            let is_function = |name: &str| {
                self.file.exported.iter().any(|function| function.name == name) || !self.file.outline.classes.is_empty()
            };
            let is_a_test = self.file.outline.mentions[index]
                .iter()
                .any(|mention| mention.reach().is_some() && is_function(mention.name));
            let error = Error::input("this raises an error as Python loads the file").help("mend it, or remove it");
            if !is_a_test {
                return Err(self.machine.stop(error));
            }
            let warning = advice![format!(
                "line {} raises an error as Python loads the file",
                self.machine.source.line(&statement.span)
            )];
            self.file.warn(warning);
            return Ok(self.machine.stop(error));
        };
        Ok(self.machine.refusal(fault.to_string()))
    }
}
