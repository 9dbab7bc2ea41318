//! Where a piece moves, and which cells are shown.

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::{Board, MAX_SIDE, Obstacle};
use crate::error::{Error, Result};
use crate::geometry::{Cell, Window};
use crate::text;

const MAX_RADIUS: u64 = 100_000;

/// The cells that a table shows: a window on the infinite plane, or a board.
///
/// On the plane the start is `(0,0)` and routes may leave the window, so no value depends on it.
#[derive(Clone, Debug)]
pub struct View {
    board: Option<Arc<Board>>,
    window: Window,
}

impl View {
    /// The cells of the plane within `radius` columns and rows of the start. The radius is at most 100,000.
    pub fn radius(radius: u64) -> Result<Self> {
        Self::plane(Window::around(Cell::ORIGIN, checked_radius(radius)?))
    }

    /// The cells of the plane in these columns and rows. Coordinates are at most 1,000,000 in size.
    pub fn window(x: RangeInclusive<i64>, y: RangeInclusive<i64>) -> Result<Self> {
        Self::plane(Window { left: *x.start(), right: *x.end(), bottom: *y.start(), top: *y.end() })
    }

    /// A whole board. Its start must be an empty cell.
    pub fn board(board: Board) -> Result<Self> {
        if let Some(obstacle) = board.obstacle(board.start) {
            let what = if obstacle == Obstacle::Blocked { "blocked" } else { "held by an enemy" };
            return Err(Error::input(format!("the start {} is {what}", board.start))
                .help("start on an empty cell, with --from CELL"));
        }
        Ok(Self { window: board.bounds, board: Some(Arc::new(board)) })
    }

    pub(crate) fn plane(window: Window) -> Result<Self> {
        Self { board: None, window }.showing(window)
    }

    /// The same plane or board through another window.
    pub(crate) fn showing(&self, window: Window) -> Result<Self> {
        if window.left > window.right || window.bottom > window.top {
            return Err(Error::input(format!("the window {window} is empty")).help("put the smaller end first: -5..5"));
        }
        for corner in window.corners() {
            match &self.board {
                Some(board) => drop(board.holding(corner, "the window's corner")?),
                None if corner.x.unsigned_abs().max(corner.y.unsigned_abs()) > MAX_SIDE => {
                    let limit = text::grouped(MAX_SIDE);
                    return Err(Error::limit(format!(
                        "a search reaches at most {limit} columns or rows from the start"
                    ))
                    .help("choose a nearer window; `superpiece distance` answers for single far cells"));
                }
                None => {}
            }
        }
        Ok(Self { board: self.board.clone(), window })
    }

    /// The part of this view within `radius` of the start.
    pub(crate) fn near_start(&self, radius: u64) -> Result<Self> {
        let near = Window::around(self.start(), checked_radius(radius)?);
        self.showing(near.intersection(self.window).unwrap_or(self.window))
    }

    pub(crate) fn bounds(&self) -> Window {
        self.window
    }

    pub(crate) fn on_board(&self) -> Option<&Board> {
        self.board.as_deref()
    }

    pub(crate) fn start(&self) -> Cell {
        self.on_board().map_or(Cell::ORIGIN, Board::start)
    }

    pub(crate) fn obstacles(&self, window: Window) -> impl Iterator<Item = (Cell, Obstacle)> {
        self.on_board().into_iter().flat_map(move |board| board.obstacles(window))
    }

    /// Whether columns are labelled `a`, `b`, ... and rows from 1, as on a chessboard.
    pub(crate) fn is_algebraic(&self) -> bool {
        self.on_board().is_some_and(|board| board.bounds.width() <= 26 && board.bounds.height() <= 26)
    }

    pub(crate) fn column_label(&self, x: i64) -> String {
        if self.is_algebraic() { char::from(b'a' + x as u8).to_string() } else { x.to_string() }
    }

    pub(crate) fn row_label(&self, y: i64) -> String {
        (y + i64::from(self.is_algebraic())).to_string()
    }

    /// `e4` on a small board, else `(4,3)`.
    pub(crate) fn cell_label(&self, cell: Cell) -> String {
        if self.is_algebraic() { self.column_label(cell.x) + &self.row_label(cell.y) } else { cell.to_string() }
    }
}

fn checked_radius(radius: u64) -> Result<i64> {
    (radius <= MAX_RADIUS).then_some(radius as i64).ok_or_else(|| {
        Error::limit(format!("the radius is limited to {}", text::grouped(MAX_RADIUS)))
            .help("choose a smaller one; `superpiece prove` covers the whole plane")
    })
}

impl fmt::Display for View {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let window = self.window;
        let Some(board) = self.on_board() else {
            return match window.reach() {
                radius if window == Window::around(Cell::ORIGIN, radius) => write!(f, "radius {radius}"),
                _ => write!(f, "window {window}"),
            };
        };
        write!(f, "{}x{} board from {}", board.bounds.width(), board.bounds.height(), self.cell_label(board.start))?;
        if window != board.bounds {
            write!(f, ", window {window}")?;
        }
        Ok(())
    }
}
