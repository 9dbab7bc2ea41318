//! `superpiece verify`

pub mod program;
mod table;

use superpiece::Piece;
use superpiece::front::{Place, Verification};

use crate::args::{self, ClaimArgs, FormulaArgs, ForwardArgs, PIECE_HELP, ResultArgs, ViewArgs};
use crate::error::{self, Error, Result, Status};
use crate::terminal::Context;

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
    #[arg(help = format!("{PIECE_HELP} [default: the 63 move sets]"), value_name = "PIECE", value_parser = crate::args::piece_to_check)]
    pieces: Vec<Piece>,
    #[command(flatten)]
    forward: ForwardArgs,
    #[command(flatten)]
    table: table::Args,
    #[command(flatten)]
    result: ResultArgs,
    #[command(flatten)]
    formula: FormulaArgs,
    #[command(flatten)]
    program: program::Args,
    #[command(flatten)]
    view: ViewArgs,
    #[command(flatten)]
    claim: ClaimArgs,
}

pub fn run(args: &Args, context: &Context) -> Result<Status> {
    let pieces = args.forward.pieces(&args::or_all_sets(&args.pieces));
    let formula = args.formula.read(context)?;
    if args.pieces.is_empty() && (formula.is_some() || args.table.is_given()) {
        let what = if formula.is_some() { "formula" } else { "table" };
        return Err(Error::new(format!("a {what} needs a PIECE to be checked against"))
            .help(format!("name it first, as in `superpiece verify N --{what} ...`")));
    }
    let claimed = args.claim.scope(ClaimArgs::SMALL_SIDES, context)?;
    let scope = if formula.is_some() {
        args.view.on(Place::default()).around_each_start(claimed)
    } else {
        args.view.limit(claimed)?
    };
    context.warn_of(scope.cut_window().as_slice());
    let destination = args.result.open()?;
    let outcome = if let Some(outcome) = args.program.check(&pieces, &scope, context)? {
        outcome
    } else if let Some(outcome) = args.table.check(&pieces, &scope, context)? {
        outcome
    } else {
        context.busy("searching and comparing", "cells", |options| {
            Verification::of_formula(&pieces, formula.as_ref(), scope, options, error::spell)
        })?
    };
    destination.show(&outcome, args.result.json, context)
}
