//! Runs a program once for all its inputs, on symbols, as CBMC does. Nothing here knows any syntax.
//!
//! A state is a path, which is the tests passed so far, and a store. Both sides of an open test are run and then
//! merged, calls are run in place, and loops are unrolled. Whatever may go wrong is recorded as a fault under the
//! path. On constants all this folds away, and the machine is a plain interpreter.
//!
//! After a certain fault or a jump the state is *dead*: no input is here. Every operation still returns, with a value
//! that means nothing, and changes nothing.

mod calls;
mod compare;
mod control;
mod entries;
mod guess;
mod induction;
mod input;
mod items;
mod number;
mod path;
mod queries;
mod real;
mod size;
mod store;
mod sums;
mod text;
mod value;

use std::collections::HashSet;
use std::rc::Rc;

pub use calls::Callee;
pub use control::{Label, Loop, Merged, Runner, Work, WorkOn};
pub use entries::Entries;
pub use input::{Feed, by_digits};
pub use number::{Number, Test};
pub use queries::{Plan, Queries};
pub use real::{Precision, Real};
pub use size::{BYTES_PER_CHARACTER, MAX_VALUES, afford};
pub use store::{Access, Object, Pointer};
pub use text::{BYTES, DIGITS, LOWER, TEXT, UPPER, constant_text, is_text, text};
pub use value::{Blank, Items, TUPLE, Tag, Value};

use super::text::{Source, Span};
use crate::error::{Advice, Error, Setting, advice};
pub use crate::formula::{Cause, Interval, Operator};
use crate::formula::{Fault, Outcome, TermId, Terms};
use crate::run::Options;

pub type Result<T> = std::result::Result<T, Stop>;

/// Why a run ends early.
#[derive(Clone, Debug)]
pub enum Stop {
    /// The code at the span is not understood for certain, or is past a limit.
    Refused(Rc<(Error, Span)>),
    /// The time or the memory is used up.
    Halted(Error),
    /// A round of the loop over the queries does not take exactly one query.
    OutOfStep,
    /// A loop turns out to go over the queries. The run must begin again, with the [`Plan`] that says so.
    Restart,
}

impl Stop {
    pub fn located(self, source: &Source) -> Error {
        match self {
            Self::Refused(refusal) => source.locate(refusal.0.clone(), &refusal.1),
            Self::Halted(error) => error,
            Self::OutOfStep | Self::Restart => Error::undecided("its loop over the queries cannot be followed"),
        }
    }

    /// Whether the code is to blame, so that it may be passed over where it does not matter.
    pub fn is_refusal(&self) -> bool {
        matches!(self, Self::Refused(_))
    }
}

/// How code is followed.
#[derive(Clone, Copy)]
pub struct Rules {
    /// How many rounds of a loop, or levels of a recursion, are followed where the inputs decide their number.
    pub steps: usize,
    pub most_work: usize,
    /// The most rounds of a loop with a condition, even where the inputs decide nothing.
    pub most_rounds: usize,
    /// Without this, a floating type is taken to have as many bits as are needed.
    pub counts_bits: bool,
    /// Whether calls of functions of integers stay calls, to be printed. Their faults are then lost.
    pub keeps_calls: bool,
}

pub struct Machine<'a> {
    pub source: &'a Source,
    pub options: &'a Options,
    pub rules: Rules,
    /// The code that is running. Faults and refusals are put down to it.
    pub span: Span,
    /// Whether more [`Rules::steps`] would follow some input further.
    pub wants_more_steps: bool,
    pub(super) terms: Terms,
    /// In the order in which the code meets them.
    faults: Vec<(TermId, Fault)>,
    tested: HashSet<TermId>,
    state: control::State,
    sums: sums::Sums,
    paths: path::Paths,
    store: store::Registry,
    jumps: control::Jumps,
    calls: calls::Calls,
    meter: size::Meter,
    exchange: Option<input::Exchange>,
    pub(super) queries: Queries,
}

impl<'a> Machine<'a> {
    pub fn new(source: &'a Source, rules: Rules, options: &'a Options) -> Self {
        Self {
            source,
            options,
            rules,
            span: 0..0,
            wants_more_steps: false,
            terms: Terms::new(),
            faults: Vec::new(),
            tested: HashSet::new(),
            state: control::State::default(),
            sums: sums::Sums::default(),
            paths: path::Paths::new(),
            store: store::Registry::default(),
            jumps: control::Jumps::default(),
            calls: calls::Calls::default(),
            meter: size::Meter::default(),
            exchange: None,
            queries: Queries::default(),
        }
    }

    #[inline]
    pub fn is_dead(&self) -> bool {
        self.state.is_dead
    }

    /// Puts `error` down to the code that is running.
    pub fn stop(&self, error: Error) -> Stop {
        Stop::Refused(Rc::new((error, self.span.clone())))
    }

    pub fn refuse<T>(&self, message: impl Into<String>, help: impl Into<Advice>) -> Result<T> {
        Err(self.stop(Error::input(message).help(help)))
    }

    /// A refusal with the remedy that always works.
    pub fn refusal(&self, message: impl Into<String>) -> Stop {
        self.stop(Error::input(message).help(advice!["run the code itself with ", Setting::Program]))
    }

    pub fn unsupported<T>(&self, message: impl Into<String>) -> Result<T> {
        Err(self.refusal(message))
    }

    /// Records a fault here.
    pub fn fail(&mut self, cause: Cause) {
        self.fail_if(Test::TRUE, cause);
    }

    /// Records a fault where `test` holds here, unless the code catches it.
    #[inline]
    pub fn fail_if(&mut self, test: Test, cause: Cause) {
        if test != Test::FALSE && !self.is_dead() {
            self.raise(test, Fault { cause, line: self.source.line(&self.span) });
        }
    }

    pub fn fail_unless(&mut self, test: Test, cause: Cause) {
        let opposite = self.not(test);
        self.fail_if(opposite, cause);
    }

    pub fn raise(&mut self, test: Test, fault: Fault) {
        let test = self.settled(test);
        if test == Test::FALSE || self.is_dead() || self.is_caught(test, fault.cause) {
            return;
        }
        // The path comes first: off it, the operands of the test may be past all bounds.
        let whole = self.terms.both(self.reached().0, test.0);
        if self.tested.insert(whole) {
            self.faults.push((whole, fault));
        }
        self.state.is_dead = test == Test::TRUE;
    }

    pub fn last_fault(&self) -> Option<Fault> {
        self.faults.last().map(|fault| fault.1)
    }

    /// `value` with the faults so far.
    pub(super) fn outcome(&mut self, value: Number) -> Outcome {
        Outcome { value: self.term(value), faults: self.faults.clone() }
    }

    fn forget_faults(&mut self, keep: usize) {
        for (test, _) in self.faults.drain(keep..) {
            self.tested.remove(&test);
        }
        self.calls.forget();
    }
}
