//! The built-in closed forms, and routes by search.

use crate::board::{Board, View};
use crate::error::{Error, Result};
use crate::formula::{self, Formula};
use crate::geometry::{Cell, Step};
use crate::piece::Piece;
use crate::run::Options;
use crate::search;

pub fn closed_form(piece: &Piece, _: &Options) -> Result<Formula> {
    formula::builtin(piece.plane()).ok_or_else(|| Error::undecided(format!("{piece} has no built-in closed form")))
}

pub fn route(piece: &Piece, board: Option<&Board>, to: Cell, options: &Options) -> Result<Option<Vec<(Step, u64)>>> {
    let view = board.cloned().map_or_else(|| View::radius(0), View::board)?;
    let turns = search::route(piece, &view, to, options)?;
    Ok(turns.map(|turns| turns.chunk_by(PartialEq::eq).map(|run| (run[0], run.len() as u64)).collect()))
}
