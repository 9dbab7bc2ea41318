//! Chooses one reading of a grid: which fields are values, and the cell that each stands for.
//!
//! The choice rests on labels, shape and the place of the 0, and never on whether the values are right.

use std::collections::HashSet;
use std::fmt;
use std::ops::Range;

use super::frame::{Frame, frames};
use super::labels::{Corner, Run, Script};
use super::outline::{Grid, Row};
use super::{Target, empty};
use crate::error::{Error, Result};
use crate::geometry::{Cell, Window};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reading {
    /// The lines that hold values, in order.
    pub lines: Vec<u64>,
    pub columns: Range<usize>,
    /// The coordinates along a line, and down the file.
    across: Run,
    down: Run,
    /// Whether a line holds one `x`, not one `y`.
    transposed: bool,
}

impl Reading {
    pub fn cell(&self, row: usize, column: usize) -> Cell {
        let (across, down) = (self.across.at(column), self.down.at(row));
        if self.transposed { Cell::new(down, across) } else { Cell::new(across, down) }
    }

    pub fn window(&self) -> Window {
        Window::spanning(self.cell(0, 0), self.cell(self.down.len - 1, self.across.len - 1))
    }
}

impl fmt::Display for Reading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (across, down) = if self.transposed { ("y", "x") } else { ("x", "y") };
        let (first, last) = (self.lines[0], self.lines[self.lines.len() - 1]);
        write!(f, "{across} from {} to {} in fields ", self.across.first, self.across.last())?;
        write!(f, "{} to {}, ", self.columns.start + 1, self.columns.end)?;
        write!(f, "{down} from {} to {} on lines {first} to {last}", self.down.first, self.down.last())
    }
}

/// What a reading finds at the start, most convincing last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum AtStart {
    Other,
    Outside,
    Zero,
}

struct Candidate {
    reading: Reading,
    at_start: AtStart,
    kind: &'static str,
}

/// The reading, and what kind of grid it takes the file for.
pub fn choose(grid: &Grid, target: Target) -> Result<(Reading, &'static str)> {
    let frames = frames(grid)?;
    let (mut candidates, mut misfit) = (Vec::<Candidate>::new(), None);
    for frame in &frames {
        for candidate in placements(frame, target) {
            match target.view_of(candidate.reading.window()) {
                Ok(_) if candidates.iter().any(|other| other.reading == candidate.reading) => {}
                Ok(_) => candidates.push(candidate),
                Err(error) if frame.header.is_some_and(|h| h.corner != Corner::Value) => {
                    misfit = misfit.or(Some(error));
                }
                Err(_) => {}
            }
        }
    }
    keep_best(&mut candidates, |candidate| candidate.at_start);
    // The rest differ in whether empty edges are padding. If empty fields stand for cells elsewhere, they do there too.
    if grid.rows.iter().any(|row| row.has_gap) {
        keep_best(&mut candidates, |candidate| candidate.reading.window().area());
    }
    keep_best(&mut candidates, |candidate| candidate.reading.across.len == candidate.reading.down.len);
    match &candidates[..] {
        [] => Err(misfit
            .or_else(|| frames.iter().find(|f| is_likely(f)).or(frames.last()).map(|f| unplaced(f, target)))
            .unwrap_or_else(empty)),
        [only] => Ok((only.reading.clone(), only.kind)),
        [one, other, ..] => {
            Err(Error::input(format!("the table is ambiguous: it could have {}, or {}", one.reading, other.reading))
                .help("give its --radius, --window or --board, or label it as `superpiece table --format csv` does"))
        }
    }
}

fn keep_best<K: Ord>(candidates: &mut Vec<Candidate>, merit: impl Fn(&Candidate) -> K) {
    let best = candidates.iter().map(&merit).max();
    candidates.retain(|candidate| Some(merit(candidate)) == best);
}

/// The ways to give coordinates to a frame: by its labels, or by its shape where they are missing or only count.
fn placements(frame: &Frame, target: Target) -> Vec<Candidate> {
    let script = frame.header.map_or(Script::Numbers, |header| header.script);
    let is_named = frame.row_axis.is_some() || script == Script::Files;
    let transposed = frame.row_axis == Some("x");
    let column_labels = frame.header.map(|header| header.labels);
    let row_labels = frame.row_labels.map(|run| Run { first: run.first - i64::from(script != Script::Numbers), ..run });
    // A data frame's default index runs down the file from 0, whatever the table shows.
    let is_index = !is_named && frame.row_labels.is_some_and(|run| (run.first, run.step) == (0, 1) && run.len > 1);
    let only_counts = |labels: Option<Run>| labels.is_none_or(|run| !is_named && run.may_count());
    let counts_columns = column_labels.is_some_and(|run| run.first == 0 && only_counts(column_labels));

    let by_shape = |len: usize, filling: Run| match target.fixed {
        true => (len == filling.len).then_some(filling),
        false => (len % 2 == 1).then_some(Run { first: -filling.step * (len / 2) as i64, len, ..filling }),
    };
    let window = target.view.bounds();
    let across = [
        column_labels.filter(|_| !(counts_columns && (is_index || row_labels.is_none()))),
        by_shape(frame.columns.len(), Run { first: window.left, step: 1, len: window.width() })
            .filter(|_| only_counts(column_labels)),
    ];
    let down = [
        row_labels.filter(|_| !is_index),
        by_shape(frame.rows.len(), Run { first: window.top, step: -1, len: window.height() })
            .filter(|_| only_counts(frame.row_labels)),
    ];

    let start = target.view.start();
    let (start_across, start_down) = if transposed { (start.y, start.x) } else { (start.x, start.y) };
    let mut candidates = Vec::new();
    for (across_choice, down_choice) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
        let (Some(across), Some(down)) = (across[across_choice], down[down_choice]) else { continue };
        let at_start = match down.position(start_down).zip(across.position(start_across)) {
            Some((row, column)) if frame.rows[row].zeros.contains(&(frame.columns.start + column)) => AtStart::Zero,
            Some(_) => AtStart::Other,
            None => AtStart::Outside,
        };
        // A row or column of distances can be consecutive too, so doubtful labels need the 0 to bear them out.
        let is_doubtful = across_choice != down_choice && !target.fixed
            || frame.header.is_some_and(|header| header.corner == Corner::Value);
        if is_doubtful && at_start != AtStart::Zero {
            continue;
        }
        let kind = match (across_choice + down_choice, target.fixed) {
            (0 | 1, _) => "a labelled grid",
            (_, false) => "a grid centred on the start, top row first",
            (_, true) => "a grid that fills the view, top row first",
        };
        let lines = frame.rows.iter().map(|row| row.line).collect();
        let reading = Reading { lines, columns: frame.columns.clone(), across, down, transposed };
        candidates.push(Candidate { reading, at_start, kind });
    }
    candidates
}

/// Whether a person would take the frame's labels, or its lack of them, at face value.
fn is_likely(frame: &Frame) -> bool {
    match frame.header {
        Some(header) => header.corner != Corner::Value && (frame.row_labels.is_some() || header.labels.may_count()),
        None => frame.row_labels.is_none(),
    }
}

fn unplaced(frame: &Frame, target: Target) -> Error {
    let (width, height, window) = (frame.columns.len(), frame.rows.len(), target.view.bounds());
    let size = format!("the table is {width} wide and {height} high");
    if target.fixed {
        return Error::input(format!("{size}, but the view is {} by {}", window.width(), window.height()))
            .help("give the --radius, --window or --board that the table was made for");
    }
    let zero = frame.rows.iter().zip(0..).find_map(|(row, index)| {
        let column = row.zeros.iter().find(|column| frame.columns.contains(column))?;
        Some(Cell::new((column - frame.columns.start) as i64, height as i64 - 1 - index))
    });
    let from = zero.unwrap_or(Cell::ORIGIN);
    let window = Window::spanning(Cell::ORIGIN, Cell::new(width as i64 - 1, height as i64 - 1)).moved(-from.offset());
    Error::input(format!("{size}, so it has no centre for the start")).help(format!(
        "say what it shows: --board {width}x{height} --from {},{} for a board, or --window {window} for the plane",
        from.x, from.y
    ))
}

/// The window, if the lines are `x y distance` without a header: three fields, the first two filling a rectangle.
pub fn as_list(grid: &Grid) -> Option<Window> {
    let cell = |row: &Row| {
        let [x, y] = row.leading;
        (row.width == 3 && row.used.start == 0).then_some(Cell::new(x?, y?))
    };
    let cells: Vec<Cell> = grid.rows.iter().filter(|row| !row.is_empty()).map(cell).collect::<Option<_>>()?;
    let window = cells.iter().fold(Window::around(*cells.first()?, 0), |window, &cell| window.including(cell));
    let fills = window.area() == cells.len() as u128 && cells.iter().collect::<HashSet<_>>().len() == cells.len();
    (fills && window.width() > 1 && window.height() > 1).then_some(window)
}
