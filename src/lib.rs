//! How many moves does this piece need?
#![allow(dead_code, unused_imports)]
mod board;
mod error;
mod geometry;
mod piece;
mod run;
mod search;
mod table;
mod text;
mod verify;

pub use board::{Board, View};
pub use error::{Error, ErrorKind};
pub use geometry::{Cell, Step};
pub use piece::Piece;
pub use run::Options;
pub use search::table;
pub use table::Table;
pub use verify::{Mismatch, Report};
