//! What the command, the Python module and the playground share: settings read from text, and results that display
//! as the command prints them and serialise as its JSON.
//!
//! This is public only so that those three can reach it. It is not part of the released interface.

mod array;
mod chart;
mod discovery;
mod drawing;
mod finding;
mod function;
mod numbers;
mod place;
mod proofs;
mod source;
mod spot;
mod statistics;
pub mod values;
mod verification;

pub use array::{Array, Value};
pub use chart::{Chart, Marked};
pub use discovery::{Discovery, closed_form};
pub use drawing::Drawing;
pub use finding::{Finding, Spelling, Standing, afford_list, explained, message, options_now};
pub use function::{Function, Given, Parameters};
pub use numbers::{Cells, Counts, Levels, Numbers, ProvedSeries, Sequence, Term, Terms};
pub use place::{Boards, Map, Place, Starts};
pub use proofs::Proofs;
pub use source::{formula_language, read_formula};
pub use statistics::Statistics;
pub use verification::Verification;

pub use crate::files::saved::Origin;
