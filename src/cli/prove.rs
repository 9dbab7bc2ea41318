//! `superpiece prove`

use serde::Serialize;

use super::args::{self, FormulaArgs, PIECE_HELP};
use super::terminal::{self, Context};
use super::{Status, values};
use crate::error::{Error, Result};
use crate::formula::Formula;
use crate::piece::{self, Piece};
use crate::prove::{Proof, Solver, Verdict};
use crate::run::{self, Options};
use crate::verify::Mismatch;
use crate::{oracle, text};

/// Decide whether a formula is the distance on the whole infinite plane
#[derive(clap::Args)]
#[command(after_help = "Examples:
  superpiece prove                      The closed forms of all 63 move sets
  superpiece prove K --formula 'max(abs(x), abs(y))'
  superpiece prove N --solver z3        A second opinion")]
pub struct Args {
    #[arg(value_name = "PIECE", help = format!("{PIECE_HELP} [default: the 63 move sets]"))]
    pieces: Vec<String>,
    #[command(flatten)]
    formula: FormulaArgs,
    /// Who decides; z3 must be installed
    #[arg(long, value_enum, ignore_case = true, default_value = "builtin")]
    solver: SolverName,
    /// Give up a proof as undecided after this long
    #[arg(long, value_name = "SECONDS", default_value = "60", allow_negative_numbers = true)]
    timeout: String,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum SolverName {
    Builtin,
    Z3,
}

#[derive(Serialize)]
struct Summary<'a> {
    ok: bool,
    results: Vec<Entry<'a>>,
}

#[derive(Serialize)]
struct Entry<'a> {
    piece: &'a str,
    #[serde(flatten)]
    proof: Proof<'a>,
}

pub fn run(args: &Args, context: &Context) -> Result<Status> {
    let pieces = args::pieces(&args.pieces)?;
    let options = context.options.clone().timeout(values::seconds("--timeout", &args.timeout)?);
    let formula = args.formula.read(context)?;
    if formula.is_some() && args.pieces.is_empty() {
        return Err(Error::input("a formula needs a piece").help("name it first: `superpiece prove N --formula ...`"));
    }
    let solver = match args.solver {
        SolverName::Builtin => Solver::Builtin,
        SolverName::Z3 => Solver::Z3,
    };

    // Pieces with the same moves on the plane share one proof.
    let groups = piece::grouped(&pieces);
    let bar = context.bar(groups.len() as u64, "proving");
    // z3 takes a thread for each query, and would lose part of its time-out to another proof.
    let workers = if solver == Solver::Z3 { 1 } else { usize::MAX };
    let verdicts = run::each(&groups, workers, |group| {
        decide(&pieces[group[0]], formula.as_ref(), solver, &options).inspect(|_| bar.inc(1))
    })?;
    drop(bar);

    let decided = pieces.iter().zip(piece::group_indices(&groups)).map(|(piece, group)| (piece, &verdicts[group]));
    let any = |wanted: Status| verdicts.iter().any(|verdict| status(verdict) == wanted).then_some(wanted);
    let overall = any(Status::Mismatch).or(any(Status::Undecided)).unwrap_or(Status::Done);
    if args.json {
        let results =
            decided.map(|(piece, verdict)| Entry { piece: piece.label(), proof: Proof::of(verdict) }).collect();
        terminal::print_json(&Summary { ok: overall == Status::Done, results })?;
        return Ok(overall);
    }
    for (group, verdict) in groups.iter().zip(&verdicts) {
        terminal::print(format!("{}: {}", labels(group, &pieces), describe(verdict)))?;
    }
    if pieces.len() > 1 {
        let proved = decided.filter(|(_, verdict)| status(verdict) == Status::Done).count();
        terminal::print(format!("{proved} of {} pieces proved", pieces.len()))?;
    }
    Ok(overall)
}

/// A piece with no closed form is undecided, and does not stop the others.
fn decide(piece: &Piece, given: Option<&Formula>, solver: Solver, options: &Options) -> Result<Verdict> {
    let formula = given.cloned().map_or_else(|| oracle::closed_form(piece, options), Ok);
    formula.and_then(|formula| oracle::prove_with(piece, &formula, solver, options)).or_else(Verdict::if_undecided)
}

fn labels(group: &[usize], pieces: &[Piece]) -> String {
    match group {
        [first, rest @ ..] if rest.len() > 3 => format!("{} and {} with the same moves", pieces[*first], rest.len()),
        _ => text::joined(group.iter().map(|&at| &pieces[at]), ", "),
    }
}

pub fn status(verdict: &Verdict) -> Status {
    match verdict {
        Verdict::Proved => Status::Done,
        Verdict::Refuted(_) => Status::Mismatch,
        Verdict::Undecided(_) => Status::Undecided,
    }
}

pub fn describe(verdict: &Verdict) -> String {
    match verdict {
        Verdict::Proved => "proved on the whole plane".to_owned(),
        Verdict::Refuted(Mismatch { cell, expected, got: Ok(got) }) => {
            format!("refuted at {cell}: the distance is {expected}, but the formula gives {got}")
        }
        Verdict::Refuted(Mismatch { cell, expected, got: Err(cause) }) => {
            format!("refuted at {cell}: the distance is {expected}, but the formula fails: {cause}")
        }
        Verdict::Undecided(reason) => format!("undecided: {reason}"),
    }
}
