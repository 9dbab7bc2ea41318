//! Compares a table with something that claims to give the same distances.

mod formula;
pub mod json;
pub mod program;
mod report;
pub mod saved;

pub use formula::{Part, compare, differences};
pub use report::{Mismatch, Report, Tally};
