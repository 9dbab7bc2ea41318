//! Files: the formats that tables are written in and read from.

pub mod input;
pub mod output;
pub mod saved;
pub mod write;
