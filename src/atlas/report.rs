//! `report.json`: the results of `verify --json`, with each piece's proof and files.

use std::io::{self, Write};

use serde::Serialize;

use super::entry::{Entry, Group, Standing};
use super::owned::GENERATOR;
use crate::geometry::Cell;
use crate::prove::Proof;
use crate::verify::json::{self, PieceResult};
use crate::verify::{Report, Tally};

#[derive(Serialize)]
struct Document<'a> {
    generator: &'static str,
    ok: bool,
    radius: u64,
    results: Vec<Item<'a>>,
}

#[derive(Serialize)]
struct Item<'a> {
    #[serde(flatten)]
    comparison: PieceResult,
    status: &'static str,
    #[serde(flatten)]
    proof: Proof<'a>,
    formula: Option<&'a str>,
    table: String,
    picture: String,
}

pub fn write(groups: &[Group], radius: u64, out: &mut dyn Write) -> io::Result<()> {
    let mut entries: Vec<(&Entry, &Group)> =
        groups.iter().flat_map(|group| group.entries.iter().map(move |entry| (entry, group))).collect();
    entries.sort_by_key(|(entry, _)| entry.place);
    let results = entries.into_iter().map(|(entry, group)| item(entry, group)).collect();
    let document = Document { generator: GENERATOR, ok: Standing::of(groups) == Standing::Proved, radius, results };
    serde_json::to_writer_pretty(&mut *out, &document)?;
    writeln!(out)
}

fn item<'a>(entry: &Entry, group: &'a Group) -> Item<'a> {
    let (check, nothing_compared) = (group.check.as_ref(), Report::new(0, Tally::new(Cell::ORIGIN)));
    Item {
        comparison: json::result(entry.piece.label(), check.map_or(&nothing_compared, |check| &check.report)),
        status: group.standing().word(),
        proof: check.map_or_else(|reason| Proof::Undecided { reason }, |check| Proof::of(&check.verdict)),
        formula: check.ok().map(|check| check.formula.source()),
        table: entry.table(),
        picture: entry.picture(),
    }
}
