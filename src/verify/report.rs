//! What a comparison found.

use crate::geometry::Cell;

/// How many mismatches a report lists.
const EXAMPLES: usize = 10;

/// A cell at which the checked answer is not the distance. Unreachable is `-1`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mismatch {
    /// The cell, in the board's coordinates.
    pub cell: Cell,
    /// The true distance.
    pub expected: i64,
    /// The checked answer, or why there is no integer answer.
    pub got: Result<i128, String>,
}

/// The result of a cell-by-cell comparison with the search.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// How many cells were compared.
    pub cells: u64,
    /// How many of them differ.
    pub mismatches: u64,
    /// The ten mismatches nearest to the start, nearest first.
    pub examples: Vec<Mismatch>,
    /// For a formula with a `pattern`: the cells at which the distance differs from it, nearest first.
    /// At most 100,000 are listed.
    pub exceptional_cells: Option<Vec<Mismatch>>,
    /// How many exceptional cells there are, listed or not.
    pub exceptional_count: u64,
}

impl Report {
    /// Whether at least one cell was compared and none differs.
    pub fn ok(&self) -> bool {
        self.cells > 0 && self.mismatches == 0
    }

    pub(crate) fn new(cells: u64, wrong: Tally<Mismatch>) -> Self {
        let mismatches = wrong.count();
        let examples = wrong.nearest().into_iter().map(|(_, mismatch)| mismatch).collect();
        Self { cells, mismatches, examples, exceptional_cells: None, exceptional_count: 0 }
    }
}

/// Counts cells and keeps the few nearest to the start, each with a note.
#[derive(Clone, Debug)]
pub struct Tally<T> {
    start: Cell,
    keep: usize,
    count: u64,
    kept: Vec<(Cell, T)>,
    /// The nearness of the last cell worth keeping, once that many have been seen.
    cutoff: [i64; 4],
}

impl<T> Tally<T> {
    /// A tally that keeps as many cells as a report lists.
    pub fn new(start: Cell) -> Self {
        Self::keeping(start, EXAMPLES)
    }

    pub fn keeping(start: Cell, keep: usize) -> Self {
        Self { start, keep, count: 0, kept: Vec::new(), cutoff: [i64::MAX; 4] }
    }

    /// Whether `cell` could still be among the nearest.
    pub fn wants(&self, cell: Cell) -> bool {
        cell.nearness(self.start) <= self.cutoff
    }

    /// Counts `cell`. `note` runs only if the cell may be kept.
    pub fn add(&mut self, cell: Cell, note: impl FnOnce() -> T) {
        self.count += 1;
        if self.wants(cell) {
            self.kept.push((cell, note()));
            if self.kept.len() >= 2 * self.keep {
                self.trim();
            }
        }
    }

    /// Counts cells that the tally does not want.
    pub fn skip(&mut self, cells: u64) {
        self.count += cells;
    }

    pub fn merge(mut self, other: Self) -> Self {
        self.count += other.count;
        self.kept.extend(other.kept);
        self.trim();
        self
    }

    pub fn count(&self) -> u64 {
        self.count
    }

    pub fn nearest(mut self) -> Vec<(Cell, T)> {
        self.trim();
        self.kept
    }

    fn trim(&mut self) {
        let start = self.start;
        self.kept.sort_by_key(|(cell, _)| cell.nearness(start));
        self.kept.truncate(self.keep);
        if let Some((last, _)) = self.kept.get(self.keep - 1) {
            self.cutoff = last.nearness(start);
        }
    }
}
