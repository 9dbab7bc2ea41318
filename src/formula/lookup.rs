//! A constant dict, set or list, as a map from tuples of integers to an integer.

use std::collections::BTreeMap;

use super::interval::Interval;

/// The most integers in one key.
pub const MAX_ARITY: usize = 4;

/// A key and its value.
type Entry = (Vec<i128>, i128);

#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Lookup {
    /// Sorted by key.
    entries: Vec<Entry>,
    /// The range of each part of the keys.
    bounds: Vec<Interval>,
    values: Interval,
    /// Whether every key within `bounds` is present, so that a key's place can be computed.
    is_full: bool,
}

/// Which keys of some box a look-up has.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Coverage {
    None,
    Some,
    All,
}

impl Lookup {
    /// `entries` must not be empty, and its keys must be equally long.
    pub fn new(entries: BTreeMap<Vec<i128>, i128>) -> Self {
        let entries: Vec<_> = entries.into_iter().collect();
        let range = |of: &dyn Fn(&Entry) -> i128| {
            entries.iter().map(|entry| Interval::point(of(entry))).reduce(Interval::union).expect("there is an entry")
        };
        let bounds: Vec<Interval> = (0..entries[0].0.len()).map(|part| range(&|entry| entry.0[part])).collect();
        Self { is_full: volume(&bounds) == Some(entries.len()), values: range(&|entry| entry.1), bounds, entries }
    }

    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    pub fn bounds(&self) -> &[Interval] {
        &self.bounds
    }

    pub fn values(&self) -> Interval {
        self.values
    }

    #[inline]
    pub fn get(&self, key: &[i128]) -> Option<i128> {
        if !key.iter().zip(&self.bounds).all(|(&part, bounds)| bounds.contains(part)) {
            return None;
        }
        let place = if self.is_full {
            let digits = key.iter().zip(&self.bounds);
            digits.fold(0, |place, (part, bounds)| place * (bounds.high - bounds.low + 1) + (part - bounds.low))
                as usize
        } else {
            self.entries.binary_search_by(|entry| entry.0[..].cmp(key)).ok()?
        };
        Some(self.entries[place].1)
    }

    /// How many of the keys whose parts lie in `ranges` are present.
    pub fn coverage(&self, ranges: &[Interval]) -> Coverage {
        let pairs = || ranges.iter().zip(&self.bounds);
        if pairs().any(|(range, bounds)| range.high < bounds.low || range.low > bounds.high) {
            return Coverage::None;
        }
        let within = pairs().all(|(range, bounds)| range.union(*bounds) == *bounds);
        if self.is_full {
            return if within { Coverage::All } else { Coverage::Some };
        }
        let from = self.entries.partition_point(|entry| entry.0[0] < ranges[0].low);
        let candidates = self.entries[from..].iter().take_while(|entry| entry.0[0] <= ranges[0].high);
        let found = candidates.filter(|entry| entry.0.iter().zip(ranges).all(|(&part, range)| range.contains(part)));
        let all = volume(ranges).filter(|&keys| within && keys <= self.entries.len());
        match found.take(all.unwrap_or(1)).count() {
            0 => Coverage::None,
            count if Some(count) == all => Coverage::All,
            _ => Coverage::Some,
        }
    }
}

/// The number of keys whose parts lie in `ranges`, if a `usize` can hold it.
pub fn volume(ranges: &[Interval]) -> Option<usize> {
    ranges
        .iter()
        .try_fold(1_usize, |volume, range| volume.checked_mul(usize::try_from(range.width()).ok()?.checked_add(1)?))
}
