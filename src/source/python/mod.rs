//! Reads Python. [`syntax`] parses it, [`outline`] finds its names, and [`run`] has the machine follow it.

mod outline;
mod run;
mod syntax;

use std::cell::RefCell;
use std::collections::HashMap;

use super::entry::Candidate;
use super::front::{Front, Given, Job};
use super::machine::{self, Machine, Stop, Value};
use super::text::Source;
use crate::error::{Advice, Result};
use outline::{Exported, Outline};
use run::Interpreter;

pub struct File<'a> {
    outline: Outline<'a>,
    exported: Vec<Exported<'a>>,
    candidates: Vec<Candidate>,
    supplied: &'static [&'static str],
    warnings: RefCell<Vec<Advice>>,
    /// The statements of the top level that an earlier run found it cannot follow, and why.
    skipped: RefCell<HashMap<usize, Stop>>,
}

impl<'a> File<'a> {
    pub fn formula(source: &'a Source) -> Result<Self> {
        Outline::new(source, source.file.clone()).map(Self::of)
    }

    /// A whole program, or a function for which a site imports the `supplied` modules and all their names.
    pub fn program(source: &'a Source, supplied: &'static [&'static str]) -> Result<Self> {
        Outline::new(source, source.file.clone()).map(|outline| Self { supplied, ..Self::of(outline) })
    }

    /// Just the call, into a file in another language.
    pub fn call_alone(source: &'a Source) -> Result<Self> {
        Outline::new(source, 0..0).map(Self::of)
    }

    fn of(outline: Outline<'a>) -> Self {
        let exported = outline.exported();
        let candidates = exported.iter().map(|function| outline.candidate(function)).collect();
        Self { outline, exported, candidates, supplied: &[], warnings: RefCell::default(), skipped: RefCell::default() }
    }

    fn warn(&self, warning: Advice) {
        if !self.warnings.borrow().contains(&warning) {
            self.warnings.borrow_mut().push(warning);
        }
    }

    /// The value of the call, which goes into this file or else into `other`.
    pub fn run_call(&self, machine: &mut Machine, given: Given, other: Option<&dyn Front>) -> machine::Result<Value> {
        Interpreter::new(machine, self, other).formula(&mut |interpreter| interpreter.outer_call(given))
    }
}

impl Front for File<'_> {
    fn candidates(&self) -> &[Candidate] {
        &self.candidates
    }

    fn script_inputs(&self) -> Option<Vec<&'static str>> {
        self.outline.inputs.clone()
    }

    fn warnings(&self) -> Vec<Advice> {
        self.warnings.borrow().clone()
    }

    fn run(&self, machine: &mut Machine, job: Job) -> machine::Result<Value> {
        let mut interpreter = Interpreter::new(machine, self, None);
        match job {
            Job::Script(given) => interpreter.script(given),
            Job::Function(index, arguments) => interpreter.formula(&mut |this| this.enter(index, arguments.clone())),
            Job::Main => interpreter.check_hints(&[]).and_then(|()| interpreter.top_level("__main__")),
            Job::Driven(index, are_texts) => {
                interpreter.check_hints(self.supplied)?;
                interpreter.supply(self.supplied)?;
                interpreter.top_level("solution")?;
                super::program::drive(&mut interpreter, are_texts, &mut |this, arguments| this.enter(index, arguments))
            }
        }
    }
}
