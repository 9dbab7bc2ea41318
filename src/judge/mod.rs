//! The input formats of two online judges, and searching queries to put in them.

pub mod egoi;
pub mod far;
pub mod generate;
pub mod horse;
#[cfg(test)]
mod tests;
mod tokens;
