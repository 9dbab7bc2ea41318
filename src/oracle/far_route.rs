//! A shortest route on the plane, from a distance function alone.
//!
//! Moves commute, so a move that starts no shortest route now starts none later, and each is tried only once.

use crate::error::{Error, Result};
use crate::geometry::Step;
use crate::piece::Moves;

pub fn route(
    moves: &Moves,
    target: Step,
    distance: impl Fn(Step) -> Result<Option<u64>>,
) -> Result<Option<Vec<(Step, u64)>>> {
    let Some(mut left) = distance(target)? else { return Ok(None) };
    let (mut rest, mut route) = (target, Vec::new());
    // Some shortest route has at most two rides longer than this; the shorter ones can be treated as leaps.
    let short = Moves::relation_bound(moves.rides.iter().copied());
    let short_rides = (1..=short).rev().flat_map(|times| moves.rides.iter().map(move |&ride| ride * times));
    for turn in moves.leaps.iter().rev().copied().chain(short_rides) {
        // Binary search for the most times that it shortens the route by one each time.
        let (mut times, mut too_many) = (0, left + 1);
        while too_many - times > 1 {
            let middle = times.midpoint(too_many);
            let shortens = distance(rest - turn * middle as i64)? == Some(left - middle);
            *if shortens { &mut times } else { &mut too_many } = middle;
        }
        route.extend((times > 0).then_some((turn, times)));
        (rest, left) = (rest - turn * times as i64, left - times);
    }
    let rides = long_rides(&moves.rides, rest, left).ok_or_else(|| {
        Error::undecided("the closed form leads to no route").help("this is a fault in superpiece; please report it")
    })?;
    route.extend(rides.into_iter().map(|ride| (ride, 1)));
    Ok(Some(route))
}

/// Exactly `count` rides that add up to `target`, for a count of at most two.
fn long_rides(rides: &[Step], target: Step, count: u64) -> Option<Vec<Step>> {
    let is_ride = |step: Step| rides.iter().any(|&ride| step.multiple_of(ride).is_some());
    let pairs = rides.iter().flat_map(|&u| rides.iter().map(move |&v| (u, v))).filter(|(u, v)| u.det(*v) > 0);
    // Cramer's rule gives the first of two.
    let mut firsts = pairs.filter_map(|(u, v)| {
        let times = target.det(v) / u.det(v);
        times.checked_mul(4 * u.length()).map(|_| u * times)
    });
    match count {
        0 => (target == Step::ZERO).then(Vec::new),
        1 => is_ride(target).then(|| vec![target]),
        2 => firsts.find(|&first| is_ride(first) && is_ride(target - first)).map(|first| vec![first, target - first]),
        _ => None,
    }
}
