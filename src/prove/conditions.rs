//! What must hold on every patch for a formula to be the distance.

use super::Failure;
use super::form::{Attempt, Form};
use super::patch::Patch;
use super::symbolic::Symbolic;
use crate::formula::Graph;
use crate::geometry::{Cell, Step};

pub trait Condition {
    /// What has been shown for a patch so far. It stays true of the patch's parts.
    type Progress: Copy + Default + Send;

    /// `None` if the condition holds at every cell of `patch`; a failure if it holds at none.
    fn check(&mut self, patch: &Patch, progress: &mut Self::Progress) -> Attempt<Option<Failure>>;
}

fn fails_at(patch: &Patch) -> Attempt<Option<Failure>> {
    Ok(Some(Failure { cell: patch.origin, neighbour: None }))
}

/// Given `f(0, 0) = 0`: `f` has a value of at least -1; only the origin has 0; a move from a claimed cell lands on a
/// claimed cell at most one higher; and each claimed cell but the origin has a predecessor exactly one lower.
pub struct Leaper<'a> {
    formula: Symbolic<'a>,
    leaps: &'a [Step],
}

#[derive(Clone, Copy, Default)]
pub struct LeapsChecked {
    count: usize,
    has_predecessor: bool,
}

impl<'a> Leaper<'a> {
    pub fn new(graph: &'a Graph, leaps: &'a [Step]) -> Self {
        Self { formula: Symbolic::new(graph), leaps }
    }
}

impl Condition for Leaper<'_> {
    type Progress = LeapsChecked;

    fn check(&mut self, patch: &Patch, progress: &mut LeapsChecked) -> Attempt<Option<Failure>> {
        let one = Form::constant(1)?;
        let Some(here) = self.formula.checked_distance(patch)? else { return fails_at(patch) };
        let is_claimed = !here.is_negative(patch)?;
        if !is_claimed && !here.plus(one)?.is_zero(patch)? {
            return fails_at(patch);
        }
        // The origin needs no predecessor. Any other cell with 0 fails below, since a claimed cell is never -1.
        progress.has_predecessor |= here.is_zero(patch)? && is_origin(patch)?;
        for &leap in &self.leaps[progress.count..] {
            let before = self.formula.distance(patch, -leap)?;
            if !before.is_negative(patch)? {
                let spare = before.plus(one)?.minus(here)?;
                if !is_claimed || spare.is_negative(patch)? {
                    return Ok(Some(Failure { cell: patch.origin, neighbour: Some(patch.origin - leap) }));
                }
                progress.has_predecessor = progress.has_predecessor || spare.is_zero(patch)?;
            }
            progress.count += 1;
        }
        if is_claimed && !progress.has_predecessor { fails_at(patch) } else { Ok(None) }
    }
}

fn is_origin(patch: &Patch) -> Attempt<bool> {
    let Cell { x, y } = patch.origin;
    let is_zero =
        |at: i64, part: fn(Step) -> i64| Form::linear(at.into(), patch.steps.map(|s| part(s).into())).is_zero(patch);
    Ok(is_zero(x, |step| step.dx)? && is_zero(y, |step| step.dy)?)
}

/// The formula has a value, and it is that of a formula known to be right.
pub struct Equality<'a> {
    formula: Symbolic<'a>,
    truth: Symbolic<'a>,
}

impl<'a> Equality<'a> {
    pub fn new(graph: &'a Graph, truth: &'a Graph) -> Self {
        Self { formula: Symbolic::new(graph), truth: Symbolic::new(truth) }
    }
}

impl Condition for Equality<'_> {
    type Progress = ();

    fn check(&mut self, patch: &Patch, (): &mut ()) -> Attempt<Option<Failure>> {
        let Some(claimed) = self.formula.checked_distance(patch)? else { return fails_at(patch) };
        let is_right = claimed.minus(self.truth.distance(patch, Step::ZERO)?)?.is_zero(patch)?;
        if is_right { Ok(None) } else { fails_at(patch) }
    }
}
