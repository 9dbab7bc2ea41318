//! The JSON form of a verdict: `prove --json` and the atlas's `report.json`.

use serde::Serialize;

use super::Verdict;
use crate::verify::json::{Example, example};

/// Embed it with `#[serde(flatten)]`.
#[derive(Serialize)]
#[serde(tag = "verdict", rename_all = "lowercase")]
pub enum Proof<'a> {
    Proved,
    Refuted { counterexample: Example },
    Undecided { reason: &'a str },
}

impl<'a> Proof<'a> {
    pub fn of(verdict: &'a Verdict) -> Self {
        match verdict {
            Verdict::Proved => Self::Proved,
            Verdict::Refuted(mismatch) => Self::Refuted { counterexample: example(mismatch) },
            Verdict::Undecided(reason) => Self::Undecided { reason },
        }
    }
}
