//! Lattices: all whole combinations of some steps, negative ones included.

use num_integer::Integer;

use super::{Cell, Step, Window};

/// A lattice of rank 0, 1 or 2 in Hermite normal form, so equal lattices compare equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Lattice {
    /// A member with the least positive `dy`, or zero.
    rising: Step,
    /// The least positive `dx` of a member with `dy == 0`, or zero.
    flat: i64,
}

/// The map `p -> factors.dot(p) mod modulus`. A modulus of zero leaves the product as it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Congruence {
    pub factors: Step,
    pub modulus: i64,
}

impl Congruence {
    pub fn residue(self, point: Step) -> i64 {
        let value = self.factors.dot(point);
        if self.modulus == 0 { value } else { value.rem_euclid(self.modulus) }
    }
}

impl Lattice {
    pub fn of(steps: impl IntoIterator<Item = Step>) -> Self {
        steps.into_iter().fold(Self { rising: Step::ZERO, flat: 0 }, Self::with)
    }

    pub fn with(self, step: Step) -> Self {
        let (mut rising, mut other) = (self.rising, step);
        while other.dy != 0 {
            (rising, other) = (other, rising - other * (rising.dy / other.dy));
        }
        let flat = self.flat.gcd(&other.dx);
        rising = rising * rising.dy.signum();
        if flat != 0 {
            rising.dx = rising.dx.rem_euclid(flat);
        }
        Self { rising, flat }
    }

    pub fn basis(self) -> Vec<Step> {
        [Step::new(self.flat, 0), self.rising].into_iter().filter(|&step| step != Step::ZERO).collect()
    }

    pub fn rank(self) -> usize {
        usize::from(self.flat != 0) + usize::from(self.rising.dy != 0)
    }

    /// The number of classes of the plane modulo the lattice; zero if there are infinitely many.
    pub fn index(self) -> i64 {
        self.flat * self.rising.dy
    }

    /// The one representative of the class of `point`.
    pub fn reduce(self, mut point: Step) -> Step {
        if self.rising.dy != 0 {
            point = point - self.rising * point.dy.div_euclid(self.rising.dy);
        }
        if self.flat != 0 {
            point.dx = point.dx.rem_euclid(self.flat);
        }
        point
    }

    pub fn contains(self, point: Step) -> bool {
        self.reduce(point) == Step::ZERO
    }

    /// Congruences with small factors such that two points share a class exactly when all their residues agree.
    /// Every combination of residues occurs.
    pub fn congruences(self) -> Vec<Congruence> {
        // A change of basis with determinant 1 makes the lattice a product of two multiples (Smith normal form).
        let (factors, first, second) = match self.basis()[..] {
            [] => (Step::new(1, 0), 0, 0),
            [only] => (only.primitive().left(), 0, only.content()),
            _ => {
                let common = self.flat.gcd(&self.rising.content());
                let modulus = self.index() / common;
                (self.smallest_annihilator(modulus), modulus, common)
            }
        };
        let bezout = factors.dx.extended_gcd(&factors.dy);
        let congruence = |factors: Step, modulus: i64| Congruence { factors: factors.max(-factors), modulus };
        let both = [congruence(factors, first), congruence(Step::new(-bezout.y, bezout.x), second)];
        both.into_iter().filter(|congruence| congruence.modulus != 1).collect()
    }

    /// The shortest coprime factors whose product with every member is a multiple of `modulus`.
    fn smallest_annihilator(self, modulus: i64) -> Step {
        let fits = |p: &Step| p.content() == 1 && p.dx * self.flat % modulus == 0 && p.dot(self.rising) % modulus == 0;
        let within = |radius: i64| {
            let cells = Window::around(Cell::ORIGIN, radius).cells().filter(|cell| fits(&cell.offset()));
            cells.min_by_key(|cell| cell.nearness(Cell::ORIGIN))
        };
        (0..).find_map(|power| within(1 << power)).expect("the Smith normal form supplies one").offset()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn congruences_tell_classes_apart_exactly() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..400 {
            let steps: Vec<Step> =
                (0..random.usize(0..4)).map(|_| Step::new(random.i64(-6..=6), random.i64(-6..=6))).collect();
            let lattice = Lattice::of(steps.iter().copied());
            assert!(steps.iter().all(|&step| lattice.contains(step)));
            let congruences = lattice.congruences();
            for point in Window::around(Cell::ORIGIN, 13).cells().map(Cell::offset) {
                assert_eq!(lattice.contains(point), congruences.iter().all(|c| c.residue(point) == 0), "{steps:?}");
            }
        }
    }
}
