//! `superpiece prove`

use std::time::Duration;

use superpiece::front::Proofs;
use superpiece::{Piece, Solver};

use crate::args::{self, ClaimArgs, FormulaArgs, ForwardArgs, PIECE_HELP, ResultArgs};
use crate::error::{self, Error, Result, Status};
use crate::terminal::Context;
use crate::values;

/// Decide whether a formula is the distance everywhere: on the plane, a board without end, or every board
#[derive(clap::Args)]
#[command(after_help = "Examples:
  superpiece prove                      The closed forms of all 63 move sets
  superpiece prove K --formula 'max(abs(x), abs(y))'
  superpiece prove N --board any --formula-file knight.py
  superpiece prove N --solver z3        A second opinion")]
pub struct Args {
    #[arg(value_name = "PIECE", help = format!("{PIECE_HELP} [default: the 63 move sets]"), value_parser = crate::args::piece_to_check)]
    pieces: Vec<Piece>,
    #[command(flatten)]
    forward: ForwardArgs,
    #[command(flatten)]
    formula: FormulaArgs,
    /// Who decides; z3 must be installed
    #[arg(long, value_enum, ignore_case = true, default_value = "builtin")]
    solver: SolverName,
    /// Give up as undecided after this long, for all the proofs together
    #[arg(long, value_name = "SECONDS", default_value = "60", allow_negative_numbers = true, value_parser = values::seconds)]
    timeout: Duration,
    #[command(flatten)]
    result: ResultArgs,
    #[command(flatten)]
    claim: ClaimArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum SolverName {
    Builtin,
    Z3,
}

pub fn run(args: &Args, context: &Context) -> Result<Status> {
    let pieces = args.forward.pieces(&args::or_all_sets(&args.pieces));
    let formula = args.formula.read(context)?;
    if formula.is_some() && args.pieces.is_empty() {
        return Err(Error::new("a formula needs a piece").help("name it first: `superpiece prove N --formula ...`"));
    }
    let solver = match args.solver {
        SolverName::Builtin => Solver::Builtin,
        SolverName::Z3 => Solver::Z3,
    };
    let scope = args.claim.scope(ClaimArgs::ALL_SIDES, context)?;
    let destination = args.result.open()?;
    let proofs = context.busy("proving", "proofs", |options| {
        Proofs::new(&pieces, formula.as_ref(), &scope, solver, &options.clone().timeout(args.timeout), error::spell)
    })?;
    destination.show(&proofs, args.result.json, context)
}
