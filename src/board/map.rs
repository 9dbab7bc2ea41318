//! Reads a map: one character a cell, top row first.

use super::{Board, Obstacle};
use crate::error::{Error, Result};
use crate::geometry::Cell;
use crate::text;

/// `start` overrides the map's `S`.
pub fn parse(map: &str, start: Option<Cell>) -> Result<Board> {
    let lines = map.trim_start_matches('\u{feff}').lines().map(str::trim).zip(1_usize..);
    let mut rows: Vec<(&str, usize)> = lines.skip_while(|(row, _)| row.is_empty()).collect();
    while rows.pop_if(|(row, _)| row.is_empty()).is_some() {}
    let Some(&(first, first_line)) = rows.first() else {
        return Err(Error::input("the map is empty").help("write rows of `.`, `#`, `E` and one `S`"));
    };
    let width = first.chars().count();
    let mut board = Board::new(width as u64, rows.len() as u64)?;
    let mut marked: Option<(Cell, usize)> = None;
    for (&(row, line), y) in rows.iter().zip((0..rows.len() as i64).rev()) {
        for (symbol, x) in row.chars().zip(0..) {
            let place = || format!("line {line}, column {}", x + 1);
            match (symbol, marked) {
                ('.', _) => {}
                ('#', _) => drop(board.obstacles.insert((y, x), Obstacle::Blocked)),
                ('E', _) => drop(board.obstacles.insert((y, x), Obstacle::Enemy)),
                ('S', None) => marked = Some((Cell::new(x, y), line)),
                ('S', Some((_, earlier))) => {
                    let error = Error::input(format!("a second start; the first is on line {earlier}"));
                    return Err(error.help("keep one `S`").within(place()));
                }
                _ => {
                    return Err(Error::input(format!("unknown map character {}", text::quoted(&symbol.to_string())))
                        .help("use `.` for empty, `#` for blocked, `E` for an enemy and `S` for the start")
                        .within(place()));
                }
            }
        }
        if row.len() != width {
            let cells = text::counted(row.len() as u64, "cell");
            return Err(Error::input(format!("line {line} has {cells}, but line {first_line} has {width}"))
                .help("make all rows equally long, with `.` for empty cells"));
        }
    }
    match start.or(marked.map(|(cell, _)| cell)) {
        Some(cell) => board.start_at(cell),
        None => Err(Error::input("the map has no start").help("mark one cell `S`, or give --from CELL")),
    }
}
