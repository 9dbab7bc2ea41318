//! Compares a table with something that claims to give the same distances.

pub mod json;
mod report;
pub mod saved;

pub use report::{Mismatch, Report, Tally};
