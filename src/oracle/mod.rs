//! The closed form, distance or route of any piece, from whichever source is exact and cheapest.

mod far_route;
mod proof;
#[cfg(test)]
mod tests;

pub use proof::{prove, prove_with};

use crate::board::{Board, View};
use crate::discover::discover;
use crate::error::{Error, ErrorKind, Result};
use crate::formula::{Formula, builtin};
use crate::geometry::{Cell, Step, Window};
use crate::piece::Piece;
use crate::prove::Verdict;
use crate::run::Options;
use crate::search;
use crate::table::written;

/// Up to this far from the start a search is quicker than a discovery.
const NEAR: i64 = 500;

/// The built-in formula for the moves of `piece`, else one that is discovered and proved.
pub fn closed_form(piece: &Piece, options: &Options) -> Result<Formula> {
    if let Some(formula) = builtin(piece.plane()) {
        return Ok(formula);
    }
    match discover(piece, options) {
        Ok((formula, Verdict::Proved)) => Ok(formula),
        Ok(_) => {
            Err(Error::undecided(format!("{piece} has no closed form: the one discovered could not be proved in time"))
                .help("`superpiece discover` prints it, and takes a longer --timeout"))
        }
        Err(error) => Err(error.within(format!("{piece} has no closed form"))),
    }
}

/// The fewest moves from the start to `cell`, on `board` or else on the plane; `None` if there is no route.
///
/// On the plane, coordinates may reach 10^15 for a piece with a closed form. Any other answer comes from a search.
///
/// ```
/// use superpiece::{Cell, Options};
///
/// let far = Cell::new(1_000_000_000_000, -7);
/// assert_eq!(superpiece::distance(&"N".parse()?, None, far, &Options::default())?, Some(500_000_000_001));
/// assert_eq!(superpiece::distance(&"B".parse()?, None, far, &Options::default())?, None);
/// # Ok::<(), superpiece::Error>(())
/// ```
pub fn distance(piece: &Piece, board: Option<&Board>, cell: Cell, options: &Options) -> Result<Option<u64>> {
    match board {
        Some(board) => search::table(piece, &view_of(board, cell)?, options)?.get(cell),
        None => plane_distance(piece, cell.within_limit()?, options),
    }
}

fn plane_distance(piece: &Piece, cell: Cell, options: &Options) -> Result<Option<u64>> {
    let by_search = |view: View| search::table(piece, &view, options)?.get(cell);
    on_plane(piece, Window::around(cell, 0), options, by_search, |formula| value(&formula, cell.offset()))
}

/// A shortest route to `cell`: each turn, with the number of times that it is made in a row.
pub fn route(piece: &Piece, board: Option<&Board>, cell: Cell, options: &Options) -> Result<Option<Vec<(Step, u64)>>> {
    let by_search = |view: View| {
        let Some(mut turns) = search::route(piece, &view, cell, options)? else { return Ok(None) };
        if board.is_none() {
            // On the plane moves commute, so equal ones can be put together.
            turns.sort_unstable_by(|a, b| b.cmp(a));
        }
        Ok(Some(turns.chunk_by(Step::eq).map(|run| (run[0], run.len() as u64)).collect()))
    };
    let by_formula = |formula| far_route::route(piece.plane(), cell.offset(), |offset| value(&formula, offset));
    match board {
        Some(board) => by_search(view_of(board, cell)?),
        None => on_plane(piece, Window::around(cell.within_limit()?, 0), options, by_search, by_formula),
    }
}

/// The distance to `n * along` for each `n` below `terms`; -1 where there is no route.
pub fn sequence(
    piece: &Piece,
    along: Step,
    terms: u64,
    options: &Options,
) -> Result<impl Iterator<Item = Result<i64>> + use<>> {
    type Lookup = Box<dyn Fn(Cell) -> Result<Option<u64>>>;
    let steps = i64::try_from(terms.saturating_sub(1)).unwrap_or(i64::MAX);
    let last = Cell::new(along.dx.saturating_mul(steps), along.dy.saturating_mul(steps)).within_limit()?;
    let by_search =
        |view| search::table(piece, &view, options).map(|table| Box::new(move |cell| table.get(cell)) as Lookup);
    let by_formula = |formula| Ok(Box::new(move |cell: Cell| value(&formula, cell.offset())) as Lookup);
    let lookup = on_plane(piece, Window::spanning(Cell::ORIGIN, last), options, by_search, by_formula)?;
    Ok((0..terms).map(move |n| lookup(Cell::ORIGIN + along * n as i64).map(written)))
}

/// Answers a question about `window` by one of two means, trying the other if the first cannot.
fn on_plane<T>(
    piece: &Piece,
    window: Window,
    options: &Options,
    by_search: impl Fn(View) -> Result<T>,
    by_formula: impl FnOnce(Formula) -> Result<T>,
) -> Result<T> {
    let searched = || match View::plane(window).and_then(&by_search) {
        Err(error) if error.kind() == ErrorKind::Limit => Ok(Err(error)),
        other => other.map(Ok),
    };
    if builtin(piece.plane()).is_none()
        && window.reach() <= NEAR
        && let Ok(answer) = searched()?
    {
        return Ok(answer);
    }
    match closed_form(piece, options) {
        Ok(formula) => by_formula(formula),
        Err(none) => searched()?.map_err(|limit| {
            Error::undecided(format!("{}; and {}", none.message(), limit.message())).help("ask about a nearer cell")
        }),
    }
}

fn view_of(board: &Board, cell: Cell) -> Result<View> {
    View::board(board.clone())?.showing(Window::around(board.holding(cell, "the cell")?, 0))
}

/// A closed form's value as a distance.
fn value(formula: &Formula, offset: Step) -> Result<Option<u64>> {
    Ok(u64::try_from(formula.evaluate(offset)?).ok())
}
