//! A leaper's distances far from the start: a lower bound that is exact outside a finite set.
//!
//! Letting the moves on one side of the hull be used a negative number of times leaves a small shortest-path problem
//! on the classes of the plane modulo those moves. Its answer is a lower bound everywhere, and exact deep in that
//! side's cone. Freeing a single corner does the same for the lines that run along the corner's direction.

use std::cmp::Reverse;
use std::collections::hash_map::Entry;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap, HashMap};

use num_integer::Integer;

use crate::error::Result;
use crate::geometry::{Cell, Congruence, Facet, Fold, Hull, Lattice, Step};
use crate::run::Deadline;

/// So many moves along a corner that only the sides next to it matter.
const FAR: i64 = 1 << 32;

pub struct Pattern {
    pub fold: Fold,
    /// A reachable cell has residue 0 under each of these, and `normal.dot(cell) <= 0` for each of the walls.
    pub congruences: Vec<Congruence>,
    pub walls: Vec<Step>,
    pub sides: Vec<Side>,
    pub strips: Vec<Strip>,
    /// If every move flips it: the distance has the parity of `factors.dot(cell) / (modulus / 2)`.
    pub parity: Option<Congruence>,
}

/// The bound `ceil(normal.dot(cell) / level) + extra`, where `extra` depends on the cell's class.
pub struct Side {
    pub facet: Facet,
    pub classes: Vec<Congruence>,
    /// By residues; zeros are left out.
    pub extra: BTreeMap<Vec<i64>, i64>,
}

/// The lines along one corner of the hull where the sides fall short. Each is named by its first cell.
pub struct Strip {
    pub along: Step,
    /// The bound at that cell, which grows by one with each move along the line.
    pub lines: BTreeMap<Step, i64>,
    pub unreachable: BTreeSet<Step>,
}

impl Strip {
    /// The axis along which moves are counted, as a unit step, and how far one move goes along it.
    pub fn axis(&self) -> (Step, i64) {
        let Step { dx, dy } = self.along;
        (if dx.abs() >= dy.abs() { Step::new(dx.signum(), 0) } else { Step::new(0, dy.signum()) }, self.along.length())
    }
}

/// The number of classes for the side of the hull that has the most. The work grows as its square.
pub fn classes(leaps: &[Step]) -> i64 {
    Hull::of(leaps).facets.iter().map(|facet| facet.ends[0].det(facet.ends[1])).max().unwrap_or(0)
}

impl Pattern {
    pub fn of(leaps: &[Step], deadline: Deadline) -> Result<Self> {
        let (fold, hull, lattice) = (Fold::of(leaps), Hull::of(leaps), Lattice::of(leaps.iter().copied()));
        let parity = parity(leaps, lattice);
        // A side that crosses a mirror is symmetric about it, so its middle shows whether it meets the folded part.
        let facets = hull.facets.iter().filter(|facet| fold.keeps(Cell::ORIGIN + facet.ends[0] + facet.ends[1]));
        let is_wall = |facet: &&Facet| facet.level == 0 && leaps.iter().any(|&leap| facet.normal.dot(leap) != 0);
        let mut pattern = Self {
            fold,
            congruences: lattice.congruences(),
            walls: facets.clone().filter(is_wall).map(|facet| facet.normal).collect(),
            sides: facets
                .filter(|facet| facet.level > 0)
                .map(|&facet| Side::new(facet, leaps, parity.is_some(), deadline))
                .collect::<Result<_>>()?,
            strips: Vec::new(),
            parity,
        };
        for corner in
            hull.corners().into_iter().filter(|&corner| lattice.rank() == 2 && fold.keeps(Cell::ORIGIN + corner))
        {
            let strip = pattern.strip(corner, leaps, &hull, deadline)?;
            pattern.strips.extend((strip.lines.len() + strip.unreachable.len() > 0).then_some(strip));
        }
        Ok(pattern)
    }

    /// The value without the strips, at a cell of the folded part.
    fn bound(&self, cell: Step) -> Option<i64> {
        let is_cut_off =
            self.congruences.iter().any(|c| c.residue(cell) != 0) || self.walls.iter().any(|wall| wall.dot(cell) > 0);
        let layer = self.sides.iter().map(|side| side.bound(cell)).max().filter(|_| !is_cut_off)?;
        Some(layer + self.parity.map_or(0, |parity| (layer + parity.residue(cell).signum()) % 2))
    }

    fn strip(&self, along: Step, leaps: &[Step], hull: &Hull, deadline: Deadline) -> Result<Strip> {
        let beside: Vec<&Facet> =
            hull.facets.iter().filter(|facet| facet.level > 0 && facet.ends.contains(&along)).collect();
        // A line farther out than a side's cheapest paths stray can take them, and so gets that side's answer.
        let aside = |step: Step| along.det(step).abs();
        let mut band = 0;
        for facet in &beside {
            let paths = least_waste(facet, leaps, Lattice::of(facet.ends), |_| true, deadline)?;
            band = paths.values().map(|path| aside(path.end)).fold(band, i64::max);
        }
        // Moves can be ordered so that they stay within one move of the band.
        let limit = band + leaps.iter().map(|&leap| aside(leap)).max().unwrap_or(0);
        let (facet, lattice) = (beside[0], Lattice::of([along]));
        let paths = least_waste(facet, leaps, lattice, |end| aside(end) <= limit, deadline)?;

        let mut strip = Strip { along, lines: BTreeMap::new(), unreachable: BTreeSet::new() };
        let (axis, length) = strip.axis();
        let reach = band / length + length;
        for first in
            (0..length).flat_map(|ahead| (-reach..=reach).map(move |across| axis * ahead + axis.left() * across))
        {
            let far = first + along * FAR;
            let is_relevant = aside(first) <= band && self.fold.keeps(Cell::ORIGIN + far);
            let Some(bound) = self.bound(far).filter(|_| is_relevant) else { continue };
            match paths.get(&lattice.reduce(first)).map(|path| (facet.normal.dot(first) + path.waste) / facet.level) {
                None => drop(strip.unreachable.insert(first)),
                Some(moves) if FAR + moves > bound => drop(strip.lines.insert(first, moves)),
                Some(_) => {}
            }
        }
        Ok(strip)
    }
}

impl Side {
    /// `is_rounded` says that the result will be rounded up to the right parity, which supplies an odd extra move.
    fn new(facet: Facet, leaps: &[Step], is_rounded: bool, deadline: Deadline) -> Result<Self> {
        let lattice = Lattice::of(leaps.iter().copied().filter(|&leap| facet.normal.dot(leap) == facet.level));
        let mut classes = lattice.congruences();
        classes.retain(|congruence| congruence.modulus != 0);
        let mut side = Self { facet, classes, extra: BTreeMap::new() };
        for (class, Path { waste, .. }) in least_waste(&facet, leaps, lattice, |_| true, deadline)? {
            let extra = (waste / facet.level) & !i64::from(is_rounded);
            side.extra.extend((extra > 0).then(|| (side.residues(class), extra)));
        }
        Ok(side)
    }

    fn residues(&self, cell: Step) -> Vec<i64> {
        self.classes.iter().map(|congruence| congruence.residue(cell)).collect()
    }

    fn bound(&self, cell: Step) -> i64 {
        Integer::div_ceil(&self.facet.normal.dot(cell), &self.facet.level)
            + self.extra.get(&self.residues(cell)).unwrap_or(&0)
    }
}

/// The cheapest moves that reach a class: what they waste, and where they end.
struct Path {
    waste: i64,
    end: Step,
}

/// Dijkstra on the classes modulo `lattice`. A move wastes what it falls short of the facet.
fn least_waste(
    facet: &Facet,
    leaps: &[Step],
    lattice: Lattice,
    is_allowed: impl Fn(Step) -> bool,
    deadline: Deadline,
) -> Result<HashMap<Step, Path>> {
    // Among equal wastes, the fewest moves come first.
    let (mut paths, mut queued) = (HashMap::new(), HashMap::new());
    let mut queue = BinaryHeap::from([Reverse(((0, 0), Step::ZERO))]);
    while let Some(Reverse(((waste, moves), end))) = queue.pop() {
        let Entry::Vacant(slot) = paths.entry(lattice.reduce(end)) else { continue };
        slot.insert(Path { waste, end });
        deadline.check()?;
        for &leap in leaps.iter().filter(|&&leap| is_allowed(end + leap)) {
            let cost = (waste + facet.level - facet.normal.dot(leap), moves + 1);
            let best = queued.entry(lattice.reduce(end + leap)).or_insert((i64::MAX, 0));
            if cost < *best {
                *best = cost;
                queue.push(Reverse((cost, end + leap)));
            }
        }
    }
    Ok(paths)
}

/// The simplest congruence under which every leap has half the modulus as its residue.
fn parity(leaps: &[Step], lattice: Lattice) -> Option<Congruence> {
    let finest = lattice.index().max(leaps[0].content());
    let halves = (0..=finest.trailing_zeros()).map(|power| 1 << power);
    let factors = |half: i64| (0..4 * half).flat_map(|sum| (0..=sum).map(move |dy| Step::new(sum - dy, dy)));
    let mut candidates =
        halves.flat_map(|half| factors(half).map(move |factors| Congruence { factors, modulus: 2 * half }));
    candidates.find(|candidate| leaps.iter().all(|&leap| 2 * candidate.residue(leap) == candidate.modulus))
}
