//! How many moves does this piece need?
#![allow(dead_code, unused_imports)]
mod atlas;
mod board;
mod cli;
mod discover;
mod error;
mod files;
mod formula;
mod geometry;
mod judge;
mod oracle;
mod picture;
mod piece;
mod prove;
mod run;
mod search;
mod table;
mod text;
mod verify;

pub use board::{Board, View};
#[doc(hidden)]
pub use cli::run_command_line;
pub use discover::discover;
pub use error::{Error, ErrorKind};
pub use formula::Formula;
pub use geometry::{Cell, Step};
pub use oracle::{distance, prove};
pub use piece::Piece;
pub use prove::Verdict;
pub use run::Options;
pub use search::table;
pub use table::Table;
pub use verify::{Mismatch, Report, compare as verify};
