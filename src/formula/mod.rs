//! The formula language: a small subset of Python with exact arithmetic.
//!
//! Text is parsed ([`syntax`]), lowered to integers ([`program`]) and inlined ([`graph`]). Code is printed from the
//! program; evaluation and proofs work on the graph.

mod block;
mod builtin;
mod graph;
mod interval;
mod lookup;
mod lower;
mod print;
mod program;
#[cfg(test)]
mod random;
pub mod spell;
mod syntax;
#[cfg(test)]
mod tests;

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

pub use block::Evaluator;
pub use builtin::builtin;
pub use graph::{Graph, Id, Op, Root};
pub use interval::{Interval, Operator};
pub use lookup::{Coverage, Lookup};
pub use print::Language;

use crate::error::{Error, Result};
use crate::geometry::Step;
use program::Program;

pub const MAX_SOURCE_BYTES: usize = 1 << 20;

/// Enough for the deepest formula within the limits. An unoptimised build has larger frames.
const STACK_BYTES: usize = if cfg!(debug_assertions) { 96 << 20 } else { 24 << 20 };

/// A claimed distance function, written in a small subset of Python with exact arithmetic.
///
/// It is an expression in `x` and `y`, statements ending in `return`, or a file of `def`s.
///
/// ```
/// use superpiece::{Formula, Step};
///
/// let formula: Formula = "ceil(max(abs(x), abs(y)) / 2)".parse()?;
/// assert_eq!(formula.evaluate(Step::new(-7, 3))?, 4);
/// assert!("x / 2".parse::<Formula>()?.evaluate(Step::new(1, 0)).is_err());
/// # Ok::<(), superpiece::Error>(())
/// ```
#[derive(Clone)]
pub struct Formula(Arc<Forms>);

struct Forms {
    source: String,
    program: Program,
    graph: Graph,
}

impl Formula {
    /// The value at an offset from the start. A fraction, a division by zero or an overflow of 128 bits is an error.
    pub fn evaluate(&self, offset: Step) -> Result<i128> {
        self.0.graph.evaluate(self.0.graph.distance, offset)
    }

    /// The text that the formula was read from.
    pub fn source(&self) -> &str {
        &self.0.source
    }

    /// Recurses as deep as `source` nests, on the caller's stack.
    fn compile(source: String) -> Result<Self> {
        let program = lower::lower(&source, syntax::parse(&source)?)?;
        let graph = graph::inline(&program)?.pruned();
        Ok(Self(Arc::new(Forms { source, program, graph })))
    }

    /// The function taken as the distance, if the file has several and none is called `distance`.
    pub(crate) fn guessed_entry(&self) -> Option<&str> {
        let program = &self.0.program;
        program.is_guessed.then(|| program.functions[program.distance].name.as_str())
    }

    pub(crate) fn graph(&self) -> &Graph {
        &self.0.graph
    }

    pub(crate) fn evaluator(&self) -> Evaluator<'_> {
        Evaluator::new(&self.0.graph)
    }

    /// Self-contained integer code for the formula, under a comment that starts with `title`.
    pub(crate) fn code(&self, language: Language, title: &str) -> Result<String> {
        on_deep_stack(|| print::code(&self.0.program, language, title))
    }
}

impl FromStr for Formula {
    type Err = Error;

    fn from_str(source: &str) -> Result<Self> {
        if source.len() > MAX_SOURCE_BYTES {
            return Err(Error::limit("a formula is limited to 1 MiB").help("check larger code with --program"));
        }
        let source = source.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        on_deep_stack(|| Self::compile(source))
    }
}

impl fmt::Debug for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Formula").field(&self.source()).finish()
    }
}

/// Runs a recursion that the formula limits bound, whatever stack the caller has.
fn on_deep_stack<T: Send>(work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work);
        let outcome = thread.map_err(|cause| Error::io("start a thread", &cause))?.join();
        outcome.unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

fn too_many_operations() -> Error {
    Error::limit("a formula is limited to a million operations once its helpers are inlined")
        .help("compute repeated parts once and name them, or check the code with --program")
}
