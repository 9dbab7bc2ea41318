//! `superpiece sequence`

use super::args::PIECE_HELP;
use super::terminal::{self, Context};
use super::values;
use crate::error::{Error, Result};
use crate::geometry::Step;
use crate::oracle;
use crate::piece::Piece;

/// Print the distances along a line of the plane, as an OEIS b-file
#[derive(clap::Args)]
#[command(after_help = "Examples:
  superpiece sequence N --along 1,0 --terms 100   The knight's distance to (n,0), OEIS A018837")]
pub struct Args {
    #[arg(help = PIECE_HELP)]
    piece: String,
    /// Term n is the distance to n times this step
    #[arg(long, value_name = "DX,DY", allow_hyphen_values = true)]
    along: String,
    /// How many terms to print, from n = 0
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    terms: String,
}

pub fn run(args: &Args, context: &Context) -> Result<()> {
    let piece: Piece = args.piece.parse()?;
    let (along, terms) = (values::step("--along", &args.along)?, values::count("--terms", &args.terms)?);
    if along == Step::ZERO {
        return Err(Error::input("--along 0,0 goes nowhere").help("give a direction, such as `--along 1,0`"));
    }
    let distances = context.busy(format!("finding the distances of {piece}"), || {
        oracle::sequence(&piece, along, terms, &context.options)
    })?;
    let mut failure = Ok(());
    terminal::stream(|out| {
        let known = distances.map_while(|distance| distance.map_err(|error| failure = Err(error)).ok());
        known.zip(0_u64..).try_for_each(|(distance, n)| writeln!(out, "{n} {distance}"))
    })?;
    failure
}
