//! The three quantities that a heatmap can show.

use super::source::{ABSENT, Reader};
use crate::error::{Error, Result};
use crate::geometry::{Hull, Window};
use crate::piece::Piece;
use crate::table::Table;
use crate::text;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Mode {
    /// The fewest moves from the start
    Distance,
    /// The least n such that the cell lies in n times the convex hull of the moves
    Layers,
    /// Distance minus layer
    Excess,
}

impl Mode {
    /// Fails if `piece` has no such quantity.
    pub fn check(self, piece: &Piece) -> Result<()> {
        if self == Self::Distance || piece.plane().is_leaper() {
            return Ok(());
        }
        Err(Error::input(format!("{} rides without limit, so it has no layers or excess", text::quoted(piece.label())))
            .help("use --mode distance, or give the ride a range, as in `R4`"))
    }

    pub(super) fn values<'a>(self, piece: &Piece, table: &'a Table) -> Result<Reader<'a, i32>> {
        self.check(piece)?;
        if self == Self::Distance {
            return Ok(Box::new(|window| table.values(window)));
        }
        let (hull, start) = (Hull::of(&piece.plane().leaps), table.view().start());
        Ok(Box::new(move |window: Window| {
            let layers = window.cells().map(|cell| hull.layer(cell - start).map_or(ABSENT, |layer| layer as i32));
            if self == Self::Layers {
                return layers.collect();
            }
            // A reachable cell has a layer, which is at most its distance.
            let excess = |(distance, layer)| if distance == ABSENT { ABSENT } else { distance - layer };
            table.values(window).into_iter().zip(layers).map(excess).collect()
        }))
    }

    pub(super) fn quantity(self) -> &'static str {
        match self {
            Self::Distance => "Moves",
            Self::Layers => "Layer",
            Self::Excess => "Excess",
        }
    }

    pub(super) fn description(self) -> &'static str {
        match self {
            Self::Distance => "fewest moves",
            Self::Layers => "layers",
            Self::Excess => "distance minus layer",
        }
    }

    /// What a cell without a value is called.
    pub(super) fn absence(self) -> &'static str {
        if self == Self::Layers { "no layer" } else { "unreachable" }
    }
}
