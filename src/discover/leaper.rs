//! A leaper's closed form: its pattern, and the cells at which the search disagrees with it.

use std::collections::BTreeMap;

use super::pattern::{self, Pattern};
use super::{compare, limit_as_budget, past_budget, write};
use crate::error::Result;
use crate::formula::Formula;
use crate::piece::Piece;
use crate::run::{Deadline, Options};
use crate::text;

/// Exceptional cells grow about as the square of this: `leaper:9,10`, with 180 classes, has thousands.
const MAX_CLASSES: i64 = 1000;

const MAX_RADIUS: u64 = 4096;

/// Grows `radius` until the outer half of the window has no exceptional cell.
pub fn source(piece: &Piece, radius: &mut u64, options: &Options, deadline: Deadline) -> Result<String> {
    let leaps = &piece.plane().leaps;
    let classes = pattern::classes(leaps);
    if classes > MAX_CLASSES {
        let [classes, limit] = [classes, MAX_CLASSES].map(|number| text::grouped(number as u64));
        return Err(past_budget(&format!("its pattern repeats only every {classes} cells, and the limit is {limit}")));
    }
    let pattern = Pattern::of(leaps, deadline)?;
    let rule: Formula = write::rule(&pattern, "pattern").parse().map_err(limit_as_budget)?;
    while *radius <= MAX_RADIUS {
        deadline.check()?;
        let report = compare(piece, &rule, *radius, options)?;
        let cells = report.exceptional_cells.unwrap_or_default();
        if report.exceptional_count > cells.len() as u64 {
            return Err(past_budget(&format!(
                "it has more than {} exceptional cells",
                text::grouped(cells.len() as u64)
            )));
        }
        if cells.last().is_none_or(|farthest| farthest.cell.offset().length() as u64 <= *radius / 2) {
            let exceptions: BTreeMap<_, _> =
                cells.iter().map(|one| (pattern.fold.apply(one.cell), one.expected)).collect();
            return Ok(write::leaper(piece, &pattern, &exceptions));
        }
        *radius *= 2;
    }
    Err(past_budget(&format!("it has exceptional cells more than {} from the start", MAX_RADIUS / 2)))
}
