//! Bounded boards with obstacles, and the view of a board or of the plane that a table shows.

mod map;
mod view;

use std::collections::BTreeMap;

pub use view::View;

use crate::error::{Error, Result};
use crate::geometry::{Cell, Window};
use crate::text;

/// The longest side of a board, and the farthest that a window on the plane may reach.
pub const MAX_SIDE: u64 = 1_000_000;

/// What stands on a cell. Both stop rides and lame legs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    Blocked,
    /// A route may end here.
    Enemy,
}

/// A rectangular board that routes must stay on, with a start and obstacles. `(0,0)` is its bottom left cell.
///
/// ```
/// use superpiece::{Board, Cell, Options, View};
///
/// // . . .
/// // E . .   The enemy stands on the leg of the horse's only way out.
/// // S # .
/// let board = Board::new(3, 3)?.block(Cell::new(1, 0))?.enemy(Cell::new(0, 1))?;
/// let table = superpiece::table(&"horse".parse()?, &View::board(board)?, &Options::default())?;
/// assert_eq!(table.get(Cell::new(1, 2))?, None);
/// # Ok::<(), superpiece::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Board {
    bounds: Window,
    start: Cell,
    /// Keyed by `(y, x)`, so that a band of rows is one range.
    obstacles: BTreeMap<(i64, i64), Obstacle>,
}

impl Board {
    /// An empty board with the start at `(0,0)`. Each side is 1 to 1,000,000 cells.
    pub fn new(width: u64, height: u64) -> Result<Self> {
        if width.min(height) == 0 {
            return Err(Error::input("a board needs at least one row and one column").help("give a size such as 8x8"));
        }
        if width.max(height) > MAX_SIDE {
            return Err(Error::limit(format!("a board's side is limited to {}", text::grouped(MAX_SIDE)))
                .help("choose a smaller board"));
        }
        let bounds = Window::spanning(Cell::ORIGIN, Cell::new(width as i64 - 1, height as i64 - 1));
        Ok(Self { bounds, start: Cell::ORIGIN, obstacles: BTreeMap::new() })
    }

    /// Reads a map: rows of `.` (empty), `#` (blocked), `E` (enemy) and one `S` (start), top row first.
    pub fn from_map(map: &str) -> Result<Self> {
        map::parse(map, None)
    }

    /// Reads a map that needs no `S` if `start` is given.
    pub(crate) fn from_map_starting(map: &str, start: Option<Cell>) -> Result<Self> {
        map::parse(map, start)
    }

    /// Moves the start to `cell`.
    pub fn start_at(mut self, cell: Cell) -> Result<Self> {
        self.start = self.holding(cell, "the start")?;
        Ok(self)
    }

    /// Blocks `cell`: no route lands on it, rides through it or uses it as a lame leg.
    pub fn block(self, cell: Cell) -> Result<Self> {
        self.place(cell, Obstacle::Blocked, "the blocked cell")
    }

    /// Puts an enemy on `cell`. It blocks, but a route may end on it.
    pub fn enemy(self, cell: Cell) -> Result<Self> {
        self.place(cell, Obstacle::Enemy, "the enemy")
    }

    fn place(mut self, cell: Cell, obstacle: Obstacle, role: &str) -> Result<Self> {
        self.holding(cell, role)?;
        match self.obstacles.insert((cell.y, cell.x), obstacle) {
            Some(other) if other != obstacle => {
                Err(Error::input(format!("{cell} is both blocked and an enemy")).help("make it one or the other"))
            }
            _ => Ok(self),
        }
    }

    /// `cell`, if it is on the board. `role` names it in the error.
    pub(crate) fn holding(&self, cell: Cell, role: &str) -> Result<Cell> {
        let Window { right, top, .. } = self.bounds;
        self.bounds.contains(cell).then_some(cell).ok_or_else(|| {
            Error::input(format!("{role} {cell} is off the {}x{} board", right + 1, top + 1))
                .help(format!("its cells run from 0,0 to {right},{top}"))
        })
    }

    pub(crate) fn bounds(&self) -> Window {
        self.bounds
    }

    pub(crate) fn start(&self) -> Cell {
        self.start
    }

    pub(crate) fn obstacle(&self, cell: Cell) -> Option<Obstacle> {
        self.obstacles.get(&(cell.y, cell.x)).copied()
    }

    pub(crate) fn obstacles(&self, window: Window) -> impl Iterator<Item = (Cell, Obstacle)> {
        let rows = self.obstacles.range((window.bottom, window.left)..=(window.top, window.right));
        rows.map(|(&(y, x), &obstacle)| (Cell::new(x, y), obstacle)).filter(move |&(cell, _)| window.contains(cell))
    }
}
