//! The report of `superpiece verify`, in words or as JSON.

use std::path::PathBuf;

use serde::Serialize;

use crate::board::View;
use crate::cli::terminal::{self, Context};
use crate::error::Result;
use crate::geometry::Cell;
use crate::piece::Piece;
use crate::verify::program::Failure;
use crate::verify::{Mismatch, Report, json};
use crate::{oracle, text};

/// How many exceptional cells, legs of a route and lines of a program's standard error the text shows.
const SHOWN: usize = 12;

const LAYER_FORMULA: &str = "The layer formula holds: the distance is the layer \
g = max(ceil(|x|/2), ceil(|y|/2), ceil((|x|+|y|)/3)),\n  plus 1 where g + x + y is odd.";

/// What was compared with the search.
pub enum Checked {
    ClosedForms,
    Formula,
    /// There is a list of hints for each report.
    Table {
        reading: String,
        hints: Vec<Vec<String>>,
    },
    Program {
        far: u64,
        failure: Option<Failure>,
        saved_input: Option<PathBuf>,
    },
}

pub struct Outcome {
    pub checked: Checked,
    pub view: View,
    pub reports: Vec<Report>,
    /// For each piece, the index of its report. Pieces with equal moves may share one.
    pub shares: Vec<usize>,
}

impl Outcome {
    pub fn is_ok(&self) -> bool {
        self.failure().is_none() && self.reports.iter().all(Report::ok)
    }

    fn failure(&self) -> Option<&Failure> {
        if let Checked::Program { failure, .. } = &self.checked { failure.as_ref() } else { None }
    }

    /// Why a program's check was cut short.
    fn fault(&self) -> Option<&str> {
        self.failure()?.fault.as_ref().map(|fault| fault.cause.as_str())
    }

    fn hints(&self, share: usize) -> &[String] {
        if let Checked::Table { hints, .. } = &self.checked { &hints[share] } else { &[] }
    }

    fn saved_input(&self) -> Option<String> {
        let Checked::Program { saved_input, .. } = &self.checked else { return None };
        saved_input.as_ref().map(|path| path.display().to_string())
    }
}

pub fn json(pieces: &[Piece], outcome: &Outcome) -> Result<()> {
    #[derive(Serialize)]
    struct Entry<'a> {
        #[serde(flatten)]
        result: json::PieceResult,
        #[serde(skip_serializing_if = "<[String]>::is_empty")]
        hints: &'a [String],
    }
    #[derive(Serialize)]
    struct Document<'a> {
        ok: bool,
        results: Vec<Entry<'a>>,
        #[serde(skip_serializing_if = "Option::is_none")]
        reading: Option<&'a str>,
        #[serde(skip_serializing_if = "Option::is_none")]
        error: Option<&'a str>,
        #[serde(skip_serializing_if = "Option::is_none")]
        failing_query: Option<&'a str>,
        #[serde(skip_serializing_if = "Option::is_none")]
        saved_input: Option<String>,
    }
    let entry = |(piece, &share): (&Piece, &usize)| Entry {
        result: json::result(piece.label(), &outcome.reports[share]),
        hints: outcome.hints(share),
    };
    terminal::print_json(&Document {
        ok: outcome.is_ok(),
        results: pieces.iter().zip(&outcome.shares).map(entry).collect(),
        reading: if let Checked::Table { reading, .. } = &outcome.checked { Some(reading) } else { None },
        error: outcome.fault().or(outcome.failure().filter(|failure| failure.input.is_some()).map(|_| LEAK)),
        failing_query: outcome.failure().and_then(|failure| failure.query.as_deref()),
        saved_input: outcome.saved_input(),
    })
}

const LEAK: &str = "the nearest failing query passes alone, so state is leaking between queries";

pub fn text(pieces: &[Piece], outcome: &Outcome, context: &Context) -> Result<()> {
    let mut lines = Vec::new();
    if let Checked::Table { reading, .. } = &outcome.checked {
        lines.push(reading.clone());
    }
    // A program's mistake shows in many move sets at once: the nearest one is enough to work on.
    let is_program = matches!(outcome.checked, Checked::Program { .. });
    let first_wrong = |(share, report): (usize, &Report)| Some((report.examples.first()?.cell, share));
    let wrong = outcome.reports.iter().enumerate().filter_map(first_wrong);
    let nearest = wrong.min_by_key(|(cell, _)| cell.nearness(outcome.view.start())).map(|(_, share)| share);
    for (index, (piece, &share)) in pieces.iter().zip(&outcome.shares).enumerate() {
        let report = &outcome.reports[share];
        let is_first = !outcome.shares[..index].contains(&share);
        // After a fault the counts are partial, and no piece is known to be right.
        if outcome.fault().is_some() && report.examples.iter().all(|example| example.got.is_err()) {
            continue;
        }
        lines.push(verdict(piece, report, if is_program { "query" } else { "cell" }));
        if is_first && (!is_program || nearest == Some(share)) {
            lines.extend(mismatches(piece, report, &outcome.view, context));
            lines.extend(outcome.hints(share).iter().map(|hint| format!("  hint: {hint}")));
        }
        if is_first && report.ok() {
            lines.extend(exceptions(piece, report, outcome));
        }
    }
    if let Some(failure) = outcome.failure() {
        lines.extend(diagnosis(failure, outcome.saved_input()));
    }
    lines.push(summary(pieces, outcome));
    terminal::print(lines.join("\n"))
}

fn verdict(piece: &Piece, report: &Report, unit: &str) -> String {
    let cells = text::counted(report.cells, unit);
    match report.examples.first() {
        None => format!("{piece}: ok, {cells}"),
        Some(first) => {
            format!("{piece}: wrong on {} of {cells}, first at {}", text::grouped(report.mismatches), first.cell)
        }
    }
}

fn mismatches(piece: &Piece, report: &Report, view: &View, context: &Context) -> Vec<String> {
    let line = |Mismatch { cell, expected, got }: &Mismatch| match got {
        Ok(got) => format!("  {cell}: expected {expected}, got {got}"),
        Err(cause) => format!("  {cell}: expected {expected}, got no answer: {cause}"),
    };
    let mut lines: Vec<String> = report.examples.iter().map(line).collect();
    lines.extend(more(report.mismatches, lines.len(), ""));
    lines.extend(report.examples.first().and_then(|first| route(piece, view, first, context)));
    lines
}

fn more(count: u64, shown: usize, remedy: &str) -> Option<String> {
    (count > shown as u64).then(|| format!("  and {} more{remedy}", text::grouped(count - shown as u64)))
}

/// A route that demonstrates the expected value. It is left out if finding it is past a limit.
fn route(piece: &Piece, view: &View, mismatch: &Mismatch, context: &Context) -> Option<String> {
    let target: Cell = mismatch.cell;
    match mismatch.expected {
        -1 => return Some(format!("  no route reaches {target}")),
        0 => return Some(format!("  {target} is the start")),
        _ => {}
    }
    let legs = oracle::route(piece, view.on_board(), target, &context.options).ok()??;
    let (mut cell, mut stops) = (view.start(), view.start().to_string());
    for &(turn, times) in legs.iter().take(SHOWN) {
        cell = cell + turn * times as i64;
        stops += &if times == 1 { format!(" -> {cell}") } else { format!(" -> {cell} by {times} x {turn}") };
    }
    if legs.len() > SHOWN {
        stops += &format!(" -> ... -> {target}");
    }
    Some(format!("  a shortest route, {}: {stops}", text::counted(mismatch.expected as u64, "move")))
}

fn exceptions(piece: &Piece, report: &Report, outcome: &Outcome) -> Vec<String> {
    let Some(cells) = &report.exceptional_cells else { return Vec::new() };
    let is_knight = matches!(outcome.checked, Checked::ClosedForms) && piece.is_knight();
    let rule = if is_knight { LAYER_FORMULA } else { "The pattern holds." };
    let count = text::counted(report.exceptional_count, "exceptional cell");
    let mut lines = vec![format!("  {rule} The comparison found {count}{}", if cells.is_empty() { "." } else { ":" })];
    let line = |Mismatch { cell, expected, got }: &Mismatch| match got {
        Ok(got) => format!("  {cell} is {expected}, not {got}"),
        Err(cause) => format!("  {cell} is {expected}, where the pattern has no answer: {cause}"),
    };
    lines.extend(cells.iter().take(SHOWN).map(line));
    lines.extend(more(report.exceptional_count, SHOWN, "; --json lists them"));
    lines
}

fn diagnosis(failure: &Failure, saved_input: Option<String>) -> Vec<String> {
    let mut lines = Vec::new();
    if let Some(fault) = &failure.fault {
        lines.push(fault.cause.clone());
        let stderr: Vec<&str> = fault.stderr.lines().collect();
        lines.extend(stderr[stderr.len().saturating_sub(SHOWN)..].iter().map(|line| format!("  | {line}")));
    }
    if let Some(query) = &failure.query {
        lines.push(format!("The nearest failing query, as input to paste:\n{}", query.trim_end()));
    }
    if failure.fault.is_none() && failure.input.is_some() {
        lines.push(format!("But {LEAK}."));
    }
    lines.extend(saved_input.map(|path| format!("The whole input of that run is saved in {}", text::one_line(&path))));
    lines
}

fn summary(pieces: &[Piece], outcome: &Outcome) -> String {
    let view = &outcome.view;
    let (subject, far) = match &outcome.checked {
        Checked::ClosedForms if pieces.len() > 1 => ("every closed form", 0),
        Checked::ClosedForms => ("the closed form", 0),
        Checked::Formula => ("the formula", 0),
        Checked::Table { .. } => ("the table", 0),
        Checked::Program { far, .. } => ("the program", *far),
    };
    let extent = match far {
        0 => view.to_string(),
        _ => format!("{view}, and {} judged by the closed form", text::counted(far, "far query")),
    };
    let count = text::counted(pieces.len() as u64, "piece");
    if outcome.fault().is_some() {
        return "FAILED: the check stopped at that run".to_owned();
    } else if !outcome.is_ok() {
        let wrong = outcome.shares.iter().filter(|&&share| !outcome.reports[share].ok()).count();
        return format!("FAILED: a mismatch for {wrong} of {count} ({extent})");
    }
    let beyond = match outcome.checked {
        _ if view.on_board().is_some() => "",
        Checked::ClosedForms | Checked::Formula => {
            "\nNothing farther was checked; `superpiece prove` covers the whole plane."
        }
        Checked::Program { .. } => {
            "\nOther queries were not checked; for a formula, `superpiece prove` covers the whole plane."
        }
        Checked::Table { .. } => "",
    };
    format!("ok: {subject} matches the search for {count} ({extent}){beyond}")
}
