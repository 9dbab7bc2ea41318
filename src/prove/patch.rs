//! Sets of cells on which a formula can be evaluated all at once, and the ways to split them.

use crate::geometry::{Cell, Step};

/// Coordinates and steps stay below this, so a sum of two fits in 64 bits. It is above 10^18, a common "infinity".
const MAX_SIZE: i128 = 1 << 61;

/// The cells `origin + i * steps[0] + j * steps[1]`, where `i` and `j` count up from 0.
#[derive(Clone, Copy, Debug)]
pub struct Patch {
    pub origin: Cell,
    /// Zero on an axis of length 1.
    pub steps: [Step; 2],
    /// How many values `i` and `j` take; `None` for all of them.
    pub lengths: [Option<i128>; 2],
}

/// A way to divide a patch into patches that together have the same cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Split {
    /// `i >= j` and `j > i`. Both axes must be endless.
    Fan,
    /// Indices from `at` on, and those below it.
    Cut { axis: usize, at: i128 },
    /// One part for each remainder of the index.
    Stride { axis: usize, period: i128 },
}

/// A number grew past [`MAX_SIZE`], or past 128 bits.
#[derive(Clone, Copy, Debug)]
pub struct TooLarge;

/// `from + step * times`.
pub fn advance(from: Step, step: Step, times: i128) -> Result<Step, TooLarge> {
    let part = |from: i64, step: i64| {
        let value = times.checked_mul(step.into()).and_then(|moved| moved.checked_add(from.into()));
        value.filter(|value| (-MAX_SIZE..MAX_SIZE).contains(value)).map(|value| value as i64).ok_or(TooLarge)
    };
    Ok(Step::new(part(from.dx, step.dx)?, part(from.dy, step.dy)?))
}

impl Patch {
    pub fn cone(origin: Cell, steps: [Step; 2]) -> Self {
        Self { origin, steps, lengths: [None; 2] }
    }

    /// How many parts `split` makes.
    pub fn parts(&self, split: Split) -> i128 {
        match split {
            Split::Stride { axis, period } => period.min(self.lengths[axis].unwrap_or(period)),
            Split::Fan | Split::Cut { .. } => 2,
        }
    }

    pub fn part(&self, split: Split, index: i128) -> Result<Self, TooLarge> {
        // Along one axis: the first index, the distance between indices, and how many there are.
        let (axis, first, stride, length) = match split {
            Split::Fan => {
                assert_eq!(self.lengths, [None; 2]);
                let ([u, v], origin) = (self.steps, self.origin.offset());
                let middle = advance(u, v, 1)?;
                let (origin, steps) =
                    if index == 0 { (origin, [u, middle]) } else { (advance(origin, v, 1)?, [middle, v]) };
                return Ok(Self::cone(Cell::ORIGIN + origin, steps));
            }
            Split::Cut { axis, at } if index == 0 => (axis, at, 1, self.lengths[axis].map(|length| length - at)),
            Split::Cut { axis, at } => (axis, 0, 1, Some(at)),
            Split::Stride { axis, period } => {
                (axis, index, period, self.lengths[axis].map(|length| (length - index - 1) / period + 1))
            }
        };
        assert!(length.is_none_or(|length| length > 0));
        let mut part = *self;
        part.origin = Cell::ORIGIN + advance(self.origin.offset(), self.steps[axis], first)?;
        part.steps[axis] = advance(Step::ZERO, self.steps[axis], if length == Some(1) { 0 } else { stride })?;
        part.lengths[axis] = length;
        Ok(part)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The cells of `patch` within 30 of the origin, for a patch whose steps point up and right.
    fn cells(patch: &Patch) -> Vec<Cell> {
        let indices = |axis: usize| 0..patch.lengths[axis].unwrap_or(31) as i64;
        let all =
            indices(0).flat_map(|i| indices(1).map(move |j| patch.origin + patch.steps[0] * i + patch.steps[1] * j));
        all.filter(|cell| cell.offset().length() <= 30).collect()
    }

    #[test]
    fn the_parts_of_a_split_hold_each_cell_once() {
        let mut splits = vec![Split::Fan];
        splits.extend([0, 1].into_iter().flat_map(|axis| (1..9).map(move |at| Split::Cut { axis, at })));
        splits.extend([0, 1].into_iter().flat_map(|axis| (2..12).map(move |period| Split::Stride { axis, period })));
        for lengths in [[None, None], [Some(9), None], [Some(10), Some(11)]] {
            let patch = Patch { lengths, ..Patch::cone(Cell::new(1, 0), [Step::new(2, 1), Step::new(0, 1)]) };
            for &split in splits.iter().filter(|&&split| split != Split::Fan || lengths == [None; 2]) {
                let mut found: Vec<Cell> =
                    (0..patch.parts(split)).flat_map(|n| cells(&patch.part(split, n).unwrap())).collect();
                found.sort_unstable();
                assert_eq!(found, cells(&patch), "{split:?}");
            }
        }
    }
}
