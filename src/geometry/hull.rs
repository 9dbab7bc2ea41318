//! The convex hull of a leaper's moves and the origin, and the layers that it defines.

use num_integer::Integer;

use super::Step;

/// One side of a hull: the hull lies where `normal.dot(p) <= level`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Facet {
    /// The corners at its ends, counter-clockwise.
    pub ends: [Step; 2],
    pub normal: Step,
    /// Zero for a side through the origin, beyond which no route leads.
    pub level: i64,
}

#[derive(Clone, Debug)]
pub struct Hull {
    pub facets: Vec<Facet>,
}

impl Hull {
    /// The hull of `steps` and the origin. If it is a segment, its sides are the two flanks and a cap at each end.
    pub fn of(steps: &[Step]) -> Self {
        let mut points = [steps, &[Step::ZERO]].concat();
        points.sort_unstable();
        let mut corners = half_hull(points.iter().copied());
        corners.extend(half_hull(points.iter().rev().copied()));
        let facet = |ends: [Step; 2], normal: Step| Facet { ends, normal, level: normal.dot(ends[0]) };
        let mut facets = Vec::new();
        for (index, &from) in corners.iter().enumerate() {
            let to = corners[(index + 1) % corners.len()];
            let along = (to - from).primitive();
            facets.push(facet([from, to], -along.left()));
            if corners.len() == 2 {
                facets.push(facet([to, to], along));
            }
        }
        Self { facets }
    }

    /// The corners other than the origin: the moves that matter far away.
    pub fn corners(&self) -> Vec<Step> {
        let mut corners: Vec<Step> = self.facets.iter().map(|facet| facet.ends[0]).collect();
        corners.retain(|&corner| corner != Step::ZERO);
        corners.sort_unstable();
        corners.dedup();
        corners
    }

    /// The least `n` such that `offset` lies in `n` times the hull. No route is shorter.
    pub fn layer(&self, offset: Step) -> Option<i64> {
        self.facets.iter().try_fold(0, |layer, facet| match facet.normal.dot(offset) {
            height if height <= 0 => Some(layer),
            _ if facet.level == 0 => None,
            height => Some(layer.max(Integer::div_ceil(&height, &facet.level))),
        })
    }
}

/// Andrew's monotone chain, without its last point.
fn half_hull(points: impl Iterator<Item = Step>) -> Vec<Step> {
    let mut chain: Vec<Step> = Vec::new();
    for point in points {
        while let [.., a, b] = chain[..]
            && (b - a).det(point - a) <= 0
        {
            chain.pop();
        }
        chain.push(point);
    }
    chain.pop();
    chain
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::{Cell, Window};

    #[test]
    fn the_knights_layer_is_the_textbook_one() {
        let hull = Hull::of(&Step::new(1, 2).reflections());
        for cell in Window::around(Cell::ORIGIN, 12).cells() {
            let (x, y) = (cell.x.abs(), cell.y.abs());
            assert_eq!(hull.layer(cell.offset()), Some(((x + 1) / 2).max((y + 1) / 2).max((x + y + 2) / 3)));
        }
    }

    #[test]
    fn a_segment_has_layers_only_on_its_line() {
        let hull = Hull::of(&[Step::new(0, 2)]);
        let layers = [(0, 0), (0, 5), (0, -1), (1, 5)].map(|(x, y)| hull.layer(Step::new(x, y)));
        assert_eq!(layers, [Some(0), Some(3), None, None]);
    }
}
