//! `superpiece verify`

mod program;
mod show;

use std::path::{Path, PathBuf};

use super::Status;
use super::args::{self, FormulaArgs, PIECE_HELP, ViewArgs};
use super::terminal::Context;
use crate::board::View;
use crate::error::{Error, Result};
use crate::files::input;
use crate::files::saved::{Saved, Target};
use crate::formula::Formula;
use crate::geometry::Window;
use crate::piece::{self, Piece};
use crate::verify;
use crate::{oracle, run, search};
use show::{Checked, Outcome};

const DEFAULT_RADIUS: u64 = 1000;

/// Compare a formula, a program or a saved table with the search, cell by cell
#[derive(clap::Args)]
#[command(after_help = "Examples:
  superpiece verify                                The 63 sets' closed forms, out to radius 1000
  superpiece verify K --formula 'max(abs(x), abs(y))'
  superpiece verify --program ./solution           A solution to EGOI 2022 \"Superpiece\"
  superpiece verify N --board 8x8 --table knight.csv

The default radius is 1000, or 20 for a program; a saved table has its own size.
The spelling of a piece chooses a program's protocol: egoi for N, but xy for knight. --protocol overrides it.")]
pub struct Args {
    #[arg(help = format!("{PIECE_HELP} [default: the 63 move sets]"), value_name = "PIECE")]
    pieces: Vec<String>,
    /// Check a saved table; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with_all = ["program", "formula", "formula_file"])]
    table: Option<PathBuf>,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    formula: FormulaArgs,
    #[command(flatten)]
    program: program::Args,
    #[command(flatten)]
    view: ViewArgs,
}

pub fn run(args: &Args, context: &Context) -> Result<Status> {
    let (pieces, formula) = (args::pieces(&args.pieces)?, args.formula.read(context)?);
    if args.pieces.is_empty() && (formula.is_some() || args.table.is_some()) {
        let what = if formula.is_some() { "formula" } else { "table" };
        return Err(Error::input(format!("a {what} needs a PIECE to be checked against"))
            .help(format!("name it first, as in `superpiece verify N --{what} ...`")));
    }
    let outcome = if let Some(command) = args.program.command()? {
        program::check(&args.program, command, &pieces, &args.view, context)?
    } else if let Some(path) = &args.table {
        check_table(path, &pieces, args.view.given(context)?, context)?
    } else {
        check_formulas(formula, &pieces, args.view.view(DEFAULT_RADIUS, context)?, context)?
    };
    if args.json { show::json(&pieces, &outcome) } else { show::text(&pieces, &outcome, context) }?;
    Ok(if outcome.is_ok() { Status::Done } else { Status::Mismatch })
}

/// The pieces that need a search of their own, and for each piece the index of the search that it shares.
fn distinct<'a>(pieces: &'a [Piece], view: &View) -> (Vec<&'a Piece>, Vec<usize>) {
    // Among obstacles, lame legs and limited rides tell apart pieces that are equal on the plane.
    let alike = |a: &Piece, b: &Piece| a.plane() == b.plane() && (view.on_board().is_none() || a.moves() == b.moves());
    let groups = piece::grouped_by(pieces, alike);
    (groups.iter().map(|group| &pieces[group[0]]).collect(), piece::group_indices(&groups))
}

fn check_formulas(formula: Option<Formula>, pieces: &[Piece], view: View, context: &Context) -> Result<Outcome> {
    if formula.is_none() && view.on_board().is_some() {
        return Err(Error::input("a board has no closed form, so there is nothing to compare the search with")
            .help("give --formula, --formula-file, --program or --table; `superpiece table` shows the distances"));
    }
    let (searched, shares) = distinct(pieces, &view);
    let workers = search::workers(searched.iter().copied(), &view, &context.options)?;
    let closed_form =
        |piece| context.busy(format!("deriving {piece}"), || oracle::closed_form(piece, &context.options));
    let job = |piece| Ok((piece, formula.clone().map_or_else(|| closed_form(piece), Ok)?));
    let jobs: Vec<(&Piece, Formula)> = searched.into_iter().map(job).collect::<Result<_>>()?;
    let bar = context.bar(jobs.len() as u64, "searching and comparing");
    let reports = run::each(&jobs, workers, |(piece, formula)| {
        let report = verify::compare(&search::table(piece, &view, &context.options)?, formula);
        bar.inc(1);
        Ok(report)
    })?;
    let checked = if formula.is_some() { Checked::Formula } else { Checked::ClosedForms };
    Ok(Outcome { checked, view, reports, shares })
}

fn check_table(path: &Path, pieces: &[Piece], given: Option<View>, context: &Context) -> Result<Outcome> {
    let (fixed, view) = (given.is_some(), given.map_or_else(|| View::radius(0), Ok)?);
    let name = input::name(path);
    let saved = context.busy(format!("reading {name}"), || Saved::open(path, Target { view: &view, fixed }))?;
    let window = saved.view().bounds();
    if !fixed && window != Window::around(view.start(), window.reach()) {
        context
            .warn(format!("{name} covers only {window}; give --radius or --window to refuse a file that is cut short"));
    }
    let (searched, shares) = distinct(pieces, saved.view());
    let (mut reports, mut hints) = (Vec::new(), Vec::new());
    for piece in searched {
        let _spinner = context.spinner(format!("comparing {name} with {piece}"));
        let search = |view: &View| search::table(piece, view, &context.options);
        let table = search(saved.view())?;
        let report = verify::saved::compare(&table, &saved)?;
        hints.push(if report.ok() { Vec::new() } else { verify::saved::hints(&table, &saved, search)? });
        reports.push(report);
    }
    let checked = Checked::Table { reading: format!("read {name} as {}", saved.description()), hints };
    Ok(Outcome { checked, view: saved.view().clone(), reports, shares })
}
