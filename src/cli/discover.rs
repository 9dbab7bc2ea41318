//! `superpiece discover`

use std::path::PathBuf;

use super::args::PIECE_HELP;
use super::terminal::{self, Context};
use super::{Status, prove, values};
use crate::discover;
use crate::error::Result;
use crate::files::output::Output;
use crate::piece::Piece;

/// Derive a closed form from a piece's moves, check it and prove it
#[derive(clap::Args)]
#[command(after_help = "Examples:
  superpiece discover N
  superpiece discover zebra -o zebra.py")]
pub struct Args {
    #[arg(help = PIECE_HELP)]
    piece: String,
    /// Where to write the formula; - is standard output
    #[arg(long, short, value_name = "FILE", default_value = "-")]
    output: PathBuf,
    /// Give up as undecided after this long
    #[arg(long, value_name = "SECONDS", default_value = "60", allow_negative_numbers = true)]
    timeout: String,
}

pub fn run(args: &Args, context: &Context) -> Result<Status> {
    let piece: Piece = args.piece.parse()?;
    let options = context.options.clone().timeout(values::seconds("--timeout", &args.timeout)?);
    let output = Output::create(&args.output)?;
    let (formula, verdict) = context.busy(format!("discovering {piece}"), || discover::discover(&piece, &options))?;

    let (status, outcome) = (prove::status(&verdict), prove::describe(&verdict));
    if status != Status::Mismatch {
        terminal::unless_closed(output.finish(|out| writeln!(out, "{}", formula.source().trim_end())))?;
    }
    match status {
        Status::Done => context.note(format!("{piece}: {outcome}")),
        Status::Mismatch => context.warn(format!("{piece}: the formula derived is withheld, since it was {outcome}")),
        _ => {
            context.warn(format!("{piece}: the formula matches the search near the start, but its proof is {outcome}"))
        }
    }
    Ok(status)
}
