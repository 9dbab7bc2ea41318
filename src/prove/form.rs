//! What is known of an integer value on a patch: that it is linear in the patch's indices, or nearly so.

use num_integer::Integer;

use super::patch::{Patch, Split, TooLarge};
use crate::formula::Interval;

/// Why an evaluation did not finish on a patch.
#[derive(Clone, Copy, Debug)]
pub enum Stop {
    /// It may finish on each part.
    Split(Split),
    TooLarge,
    /// The operation named has an operand that takes infinitely many values.
    NotLinear(&'static str),
}

impl From<TooLarge> for Stop {
    fn from(_: TooLarge) -> Self {
        Self::TooLarge
    }
}

pub type Attempt<T> = Result<T, Stop>;

/// At index `(i, j)`, `scale` times the value is `slopes[0] * i + slopes[1] * j` plus something from `low` to `high`.
///
/// Staying inexact is what keeps proofs small: the remainders of a term that loses a `max` are never worked out.
#[derive(Clone, Copy, Debug)]
pub struct Form {
    slopes: [i128; 2],
    low: i128,
    high: i128,
    scale: i128,
    /// A step towards an exact form. `None` when it is exact, with `low == high` and `scale == 1`.
    refine: Option<Split>,
}

/// Every stored number stays below this, so that sums and negations of a few cannot overflow.
const MAX_NUMBER: i128 = 1 << 120;

fn fit(number: i128) -> Attempt<i128> {
    if (-MAX_NUMBER..MAX_NUMBER).contains(&number) { Ok(number) } else { Err(Stop::TooLarge) }
}

fn times(a: i128, b: i128) -> Attempt<i128> {
    match (i64::try_from(a), i64::try_from(b)) {
        (Ok(a), Ok(b)) => fit(i128::from(a) * i128::from(b)),
        _ => fit(a.checked_mul(b).ok_or(Stop::TooLarge)?),
    }
}

impl Form {
    pub const ZERO: Self = Self::linear(0, [0, 0]);

    pub const fn linear(at_origin: i128, slopes: [i128; 2]) -> Self {
        Self { slopes, low: at_origin, high: at_origin, scale: 1, refine: None }
    }

    pub fn constant(value: i128) -> Attempt<Self> {
        Ok(Self::linear(fit(value)?, [0, 0]))
    }

    /// Some value in `range`, to be pinned down by `refine`.
    pub fn within(range: Interval, refine: Split) -> Attempt<Self> {
        Self { slopes: [0, 0], low: range.low, high: range.high, scale: 1, refine: Some(refine) }.checked()
    }

    /// Checks the size of each number. A form with no slopes is narrowed to the integers that it allows.
    fn checked(mut self) -> Attempt<Self> {
        [self.slopes[0], self.slopes[1], self.low, self.high]
            .into_iter()
            .try_for_each(|number| fit(number).map(drop))?;
        if self.is_flat() && self.refine.is_some() {
            (self.low, self.high) = (Integer::div_ceil(&self.low, &self.scale), self.high.div_euclid(self.scale));
            (self.scale, self.refine) = (1, self.refine.filter(|_| self.low != self.high));
        }
        Ok(self)
    }

    pub fn is_flat(&self) -> bool {
        self.slopes == [0, 0]
    }

    pub fn only(&self) -> Option<i128> {
        (self.is_flat() && self.refine.is_none()).then_some(self.low)
    }

    /// Roughly how fast the value rises across the patch. It only guides the order of work.
    pub fn growth(&self) -> f64 {
        (self.slopes[0] as i64 as f64 + self.slopes[1] as i64 as f64) / self.scale as u64 as f64
    }

    pub fn negated(self) -> Self {
        Self { slopes: self.slopes.map(|slope| -slope), low: -self.high, high: -self.low, ..self }
    }

    /// Multiplies everything but the scale by a positive `factor`.
    fn stretched(self, factor: i128) -> Attempt<Self> {
        let slopes = [times(self.slopes[0], factor)?, times(self.slopes[1], factor)?];
        Ok(Self { slopes, low: times(self.low, factor)?, high: times(self.high, factor)?, ..self })
    }

    /// The same two values, over one scale.
    fn aligned(self, other: Self) -> Attempt<[Self; 2]> {
        if self.scale == other.scale {
            return Ok([self, other]);
        }
        let scale = times(self.scale / self.scale.gcd(&other.scale), other.scale)?;
        let over = |form: Self| form.stretched(scale / form.scale).map(|form| Self { scale, ..form });
        Ok([over(self)?, over(other)?])
    }

    pub fn plus(self, other: Self) -> Attempt<Self> {
        let [a, b] = self.aligned(other)?;
        let slopes = [a.slopes[0] + b.slopes[0], a.slopes[1] + b.slopes[1]];
        Self { slopes, low: a.low + b.low, high: a.high + b.high, scale: a.scale, refine: a.refine.or(b.refine) }
            .checked()
    }

    pub fn minus(self, other: Self) -> Attempt<Self> {
        self.plus(other.negated())
    }

    pub fn times(self, factor: i128) -> Attempt<Self> {
        if factor < 0 { self.negated() } else { self }.stretched(factor.abs())?.checked()
    }

    /// The quotient by a positive `divisor`, rounded down, and the remainder.
    pub fn divided(self, divisor: i128, patch: &Patch) -> Attempt<[Self; 2]> {
        let uneven = (0..2).find(|&axis| self.slopes[axis] % divisor != 0);
        let stride = uneven.map(|axis| Split::Stride { axis, period: divisor / divisor.gcd(&self.slopes[axis]) });
        let Some(refine) = self.refine.or(stride) else {
            let (quotient, remainder) = self.low.div_mod_floor(&divisor);
            return Ok([Self::linear(quotient, self.slopes.map(|slope| slope / divisor)), Self::constant(remainder)?]);
        };
        let range = self.range(patch)?;
        let quotient = range.low.div_euclid(divisor);
        if is_finite(range) && quotient == range.high.div_euclid(divisor) {
            return Ok([Self::constant(quotient)?, self.minus(Self::constant(times(quotient, divisor)?)?)?]);
        }
        let (low, scale) = (self.low - times(divisor - 1, self.scale)?, times(self.scale, divisor)?);
        let quotient = Self { low, scale, refine: Some(refine), ..self }.checked()?;
        Ok([quotient, Self::within(Interval::new(0, divisor - 1), refine)?])
    }

    pub fn max(self, other: Self, patch: &Patch) -> Attempt<Self> {
        let lead = self.minus(other)?;
        let range = lead.range(patch)?;
        if range.low >= 0 || range.high <= 0 {
            return Ok(if range.low >= 0 { self } else { other });
        } else if !lead.is_flat() {
            return Err(Stop::Split(lead.split_at_zero(patch)?));
        }
        let [a, b] = self.aligned(other)?;
        Self { low: a.low.max(b.low), high: a.high.max(b.high), refine: a.refine.or(b.refine), ..a }.checked()
    }

    /// The least and greatest of `scale` times the value; `None` where there is no bound.
    fn scaled_range(&self, patch: &Patch) -> Attempt<[Option<i128>; 2]> {
        let mut ends = [Some(self.low), Some(self.high)];
        for (slope, length) in self.slopes.into_iter().zip(patch.lengths).filter(|axis| axis.0 != 0) {
            let (end, rise) = (&mut ends[usize::from(slope > 0)], length.map(|n| times(slope, n - 1)).transpose()?);
            *end = end.zip(rise).map(|(end, rise)| end + rise);
        }
        Ok(ends)
    }

    /// The values on the patch. An end with no bound is the extreme of `i128`, which no bounded end comes near.
    pub fn range(&self, patch: &Patch) -> Attempt<Interval> {
        let [low, high] = self.scaled_range(patch)?;
        let down = |scaled: i128| if self.scale == 1 { scaled } else { scaled.div_euclid(self.scale) };
        Ok(Interval::new(low.map_or(i128::MIN, |low| -down(-low)), high.map_or(i128::MAX, down)))
    }

    pub fn is_negative(&self, patch: &Patch) -> Attempt<bool> {
        let range = self.range(patch)?;
        if range.low >= 0 || range.high < 0 { Ok(range.high < 0) } else { Err(Stop::Split(self.split_at_zero(patch)?)) }
    }

    pub fn is_zero(&self, patch: &Patch) -> Attempt<bool> {
        Ok(self.range(patch)?.contains(0) && !self.is_negative(patch)? && !self.negated().is_negative(patch)?)
    }

    /// A split that brings the sign closer to being the same throughout each part. It must not be so yet.
    fn split_at_zero(&self, patch: &Patch) -> Attempt<Split> {
        let is_endless = |axis: usize| patch.lengths[axis].is_none() && self.slopes[axis] != 0;
        let axis = match (is_endless(0), is_endless(1)) {
            (true, true) if (self.slopes[0] < 0) != (self.slopes[1] < 0) => return Ok(Split::Fan),
            (true, true) => usize::from(self.slopes[1].abs() > self.slopes[0].abs()),
            (false, false) if self.slopes[0] != 0 && self.slopes[1] != 0 || self.is_flat() => {
                return Ok(self.narrowing(patch));
            }
            (false, false) => usize::from(self.slopes[0] == 0),
            (_, second) => usize::from(second),
        };
        // From this index on, the sign is the slope's.
        let (slope, [low, high]) = (self.slopes[axis], self.scaled_range(patch)?);
        let gap = if slope > 0 { low.map(|low| -low) } else { high.map(|high| high + 1) };
        let at = Integer::div_ceil(&gap.expect("no endless axis slopes the other way"), &slope.abs());
        Ok(if patch.lengths[axis].is_none_or(|length| at < length) {
            Split::Cut { axis, at }
        } else {
            self.narrowing(patch)
        })
    }

    /// A split that leaves fewer values, for a form that has several but finitely many.
    pub fn narrowing(&self, patch: &Patch) -> Split {
        let length = |axis: usize| patch.lengths[axis].unwrap_or(1);
        let rise = |axis: usize| self.slopes[axis].abs().saturating_mul(length(axis) - 1);
        let axis = usize::from(rise(1) > rise(0));
        if rise(axis) > 0 {
            Split::Cut { axis, at: length(axis) / 2 }
        } else {
            self.refine.expect("it has several values")
        }
    }

    /// The one value on the patch, for an `operation` that is linear only if there is just one.
    pub fn pinned(&self, patch: &Patch, operation: &'static str) -> Attempt<i128> {
        match self.only() {
            Some(value) => Ok(value),
            None if is_finite(self.range(patch)?) => Err(Stop::Split(self.narrowing(patch))),
            None => Err(Stop::NotLinear(operation)),
        }
    }
}

pub fn is_finite(range: Interval) -> bool {
    range.low != i128::MIN && range.high != i128::MAX
}
