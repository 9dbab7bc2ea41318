//! Offsets out to the judge's range, chosen to expose real bugs.
//!
//! Uniform offsets are nearly all huge and far from any line, so they miss a float comparison, an overflowing square
//! or a narrow cast. These have log-uniform and power-of-two sizes, and lie on or beside the lines that matter.

use fastrand::Rng;

use super::egoi::RANGE;
use crate::geometry::Step;
use crate::piece::Moves;

/// The largest offset between two cells of the judge's range.
pub const REACH: i64 = 2 * RANGE;

/// How far beside a line, or a power of two, an offset may lie.
const BESIDE: i64 = 2;

/// How many consecutive sizes are tried past a power of two. Rounding errors start there, but only on some residues.
const RUN: i64 = 24;

/// An endless, seeded stream of non-zero offsets within [`REACH`]. It may repeat itself.
pub struct Offsets {
    lines: Vec<Step>,
    extremes: Vec<Step>,
    drawn: u64,
    rng: Rng,
}

impl Offsets {
    pub fn new(moves: &Moves, rng: Rng) -> Self {
        let extremes = [(REACH, REACH - 1), (REACH, 0), (REACH, REACH)];
        let extremes = extremes.into_iter().flat_map(|(dx, dy)| Step::new(dx, dy).reflections()).collect();
        Self { lines: lines(moves), extremes, drawn: 0, rng }
    }

    pub fn draw(&mut self) -> Step {
        self.drawn += 1;
        if let Some(extreme) = self.extremes.pop_if(|_| self.drawn % 2 == 1) {
            return extreme;
        }
        loop {
            let offset = if self.rng.u8(0..5) == 0 { self.anywhere() } else { self.by_a_line() };
            if in_reach(offset) {
                return offset;
            }
        }
    }

    fn size(&mut self) -> i64 {
        let power = 1 << self.rng.u32(0..=REACH.ilog2());
        match self.rng.u8(0..10) {
            0..3 => power,
            3 => power + self.rng.i64(-BESIDE..=BESIDE),
            4 => self.rng.i64(1..=REACH),
            _ => self.rng.i64(power..2 * power),
        }
    }

    fn anywhere(&mut self) -> Step {
        let mut coordinate = || self.size() * if self.rng.bool() { 1 } else { -1 };
        Step::new(coordinate(), coordinate())
    }

    fn by_a_line(&mut self) -> Step {
        // The axes and diagonals come first, and get at least half of the draws.
        let choices = if self.rng.bool() { 8 } else { self.lines.len() };
        let line = self.lines[self.rng.usize(..choices)];
        let mut beside = || if self.rng.bool() { 0 } else { self.rng.i64(-BESIDE..=BESIDE) };
        Step::new(beside(), beside()) + line * self.size()
    }
}

fn in_reach(offset: Step) -> bool {
    (1..=REACH).contains(&offset.length())
}

/// The eight directions of the axes and diagonals, then those of the moves and their reflections.
fn lines(moves: &Moves) -> Vec<Step> {
    let mut lines = Vec::new();
    for step in [Step::new(1, 0), Step::new(1, 1)].into_iter().chain(moves.steps()) {
        if !lines.contains(&step.primitive()) {
            lines.extend(step.primitive().reflections());
        }
    }
    lines
}

/// Offsets that are worth trying when `failing` is answered wrongly. The caller keeps those that are nearer.
///
/// They are its reflections, runs of sizes just past each power of two, and strides back towards the start.
pub fn neighbours(moves: &Moves, failing: Step) -> Vec<Step> {
    let lines = lines(moves);
    let aside = |line: Step| failing - line * (failing.length() / line.length());
    let own = lines.iter().copied().min_by_key(|&line| aside(line).length()).unwrap_or(Step::ZERO);
    let (sx, sy) = (failing.dx.signum(), failing.dy.signum());
    let mut offsets = failing.reflections();
    for power in (0..=failing.length().ilog2()).map(|bits| 1_i64 << bits) {
        for size in power - BESIDE..=power + RUN {
            offsets.extend(lines[..8].iter().chain([&own]).map(|&line| line * size));
            offsets.push(own * size + aside(own));
        }
        // Sixteen strides at each scale: a round takes four bits off the gap to a threshold.
        for back in [own, Step::new(sx, 0), Step::new(0, sy), Step::new(sx, sy)] {
            offsets.extend((1..16).map(|strides| failing - back * (strides * power)));
        }
    }
    offsets.retain(|&offset| in_reach(offset));
    offsets
}
