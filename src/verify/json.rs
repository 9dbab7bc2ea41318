//! The JSON form of reports: `verify --json` and the atlas's `report.json`.

use serde::Serialize;

use super::{Mismatch, Report};

/// One piece's entry in `results`. Embed it with `#[serde(flatten)]` to add keys.
#[derive(Debug, Serialize)]
pub struct PieceResult {
    piece: String,
    cells: u64,
    mismatches: u64,
    examples: Vec<Example>,
    exceptional_cells: Option<Vec<Example>>,
}

/// A cell with both values. `got` is null, with an `error` beside it, where there is no integer answer.
#[derive(Debug, Serialize)]
pub struct Example {
    x: i64,
    y: i64,
    expected: i64,
    got: Option<i128>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

pub fn result(piece: &str, report: &Report) -> PieceResult {
    let examples = |cells: &[Mismatch]| cells.iter().map(example).collect();
    PieceResult {
        piece: piece.to_owned(),
        cells: report.cells,
        mismatches: report.mismatches,
        examples: examples(&report.examples),
        exceptional_cells: report.exceptional_cells.as_deref().map(examples),
    }
}

pub fn example(mismatch: &Mismatch) -> Example {
    let Mismatch { cell, expected, got } = mismatch;
    Example { x: cell.x, y: cell.y, expected: *expected, got: got.clone().ok(), error: got.clone().err() }
}
