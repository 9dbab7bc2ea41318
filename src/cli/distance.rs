//! `superpiece distance`

use std::env;
use std::ffi::OsString;

use clap::CommandFactory;
use clap::error::{ContextKind, ErrorKind};
use serde::Serialize;

use super::args::{PIECE_HELP, ViewArgs};
use super::terminal::{self, Context};
use super::{Cli, values};
use crate::board::View;
use crate::error::Result;
use crate::geometry::Step;
use crate::oracle;
use crate::piece::Piece;
use crate::table::written;

/// Print the fewest moves to one cell, or -1, and optionally a route
#[derive(clap::Args)]
#[command(after_help = "Examples:
  superpiece distance N -1000000000000,7 --route
  superpiece distance N h8 --board 8x8 --from a1

No distance depends on --radius or --window: they are checked, and change nothing.")]
pub struct Args {
    #[arg(help = PIECE_HELP)]
    piece: String,
    /// The target, as X,Y or on a board e4
    #[arg(allow_hyphen_values = true)]
    cell: String,
    /// Add a shortest route, with repeated moves counted
    #[arg(long)]
    route: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    view: ViewArgs,
}

#[derive(Serialize)]
struct Answer {
    distance: i64,
    /// Absent without `--route`, and null if there is no route.
    #[serde(skip_serializing_if = "Option::is_none")]
    route: Option<Option<Vec<Leg>>>,
}

#[derive(Serialize)]
struct Leg {
    r#move: [i64; 2],
    times: u64,
}

/// CELL may begin with `-`, so it swallows a mistyped flag before it, and `usage` blames the real cell.
/// Parsing again without that allowance, and with the cell's sign dropped, blames the flag.
pub fn mistyped_flag(usage: &clap::Error) -> Option<clap::Error> {
    let is_unknown = |error: &clap::Error| error.kind() == ErrorKind::UnknownArgument;
    if !is_unknown(usage) {
        return None;
    }
    let unsigned = |word: OsString| match word.to_str().and_then(|word| word.strip_prefix('-')) {
        Some(rest) if rest.starts_with(|c: char| c.is_ascii_digit()) => rest.into(),
        _ => word,
    };
    let names_flag =
        |error: &clap::Error| error.get(ContextKind::InvalidArg).is_some_and(|arg| arg.to_string().starts_with('-'));
    let strict = |command: clap::Command| command.mut_arg("cell", |cell| cell.allow_hyphen_values(false));
    let parsed = Cli::command().mut_subcommand("distance", strict).try_get_matches_from(env::args_os().map(unsigned));
    parsed.err().filter(|error| is_unknown(error) && names_flag(error))
}

pub fn run(args: &Args, context: &Context) -> Result<()> {
    let piece: Piece = args.piece.parse()?;
    // No distance depends on the window, so only the view's board and start matter.
    let view = args.view.view(0, context)?;
    let (board, options) = (view.on_board(), &context.options);
    let target = values::cell("CELL", &args.cell, board.is_some())?;
    let answer = context.busy(format!("finding the distance of {piece}"), || {
        if !args.route {
            let moves = oracle::distance(&piece, board, target, options);
            return moves.map(|moves| Answer { distance: written(moves), route: None });
        }
        let route = oracle::route(&piece, board, target, options)?;
        let moves = route.as_ref().map(|legs| legs.iter().map(|&(_, times)| times).sum());
        let leg = |(step, times): (Step, u64)| Leg { r#move: [step.dx, step.dy], times };
        Ok(Answer { distance: written(moves), route: Some(route.map(|legs| legs.into_iter().map(leg).collect())) })
    })?;
    if args.json { terminal::print_json(&answer) } else { print(&answer, &view) }
}

fn print(answer: &Answer, view: &View) -> Result<()> {
    let mut at = view.start();
    terminal::stream(|out| {
        writeln!(out, "{}", answer.distance)?;
        answer.route.iter().flatten().flatten().try_for_each(|&Leg { r#move: [dx, dy], times }| {
            let step = Step::new(dx, dy);
            at = at + step * times as i64;
            writeln!(out, "{times} x {step} to {}", view.cell_label(at))
        })
    })
}
