//! `superpiece atlas`

use std::path::PathBuf;

use super::args::{self, PIECE_HELP};
use super::terminal::{self, Context};
use super::{Status, values};
use crate::atlas::{self, Atlas, Group, Standing};
use crate::error::{Error, Result};
use crate::files::output;
use crate::formula::{self, Formula};
use crate::piece::Piece;
use crate::prove::{Solver, Verdict};
use crate::run::Options;
use crate::{discover, oracle, text};

/// Write a table and a picture of each piece, check and prove its closed form, and make a page to browse it all
#[derive(clap::Args)]
#[command(after_help = "Examples:
  superpiece atlas                             All 63 move sets; then open output/atlas/index.html
  superpiece atlas zebra camel --radius 40 -o fairy")]
pub struct Args {
    #[arg(value_name = "PIECE", help = format!("{PIECE_HELP} [default: the 63 move sets]"))]
    pieces: Vec<String>,
    /// The cells within R columns and rows of the start
    #[arg(long, value_name = "R", allow_negative_numbers = true, default_value = "250")]
    radius: String,
    /// Where to write; it is made if need be, and other files in it are left alone
    #[arg(long, short, value_name = "FOLDER", default_value = "output/atlas")]
    output: PathBuf,
}

pub fn run(args: &Args, context: &Context) -> Result<Status> {
    let (pieces, radius) = (args::pieces(&args.pieces)?, values::count("--radius", &args.radius)?);
    if output::is_stdout(&args.output) {
        return Err(Error::input("an atlas is a folder of files, and cannot go to standard output")
            .help("name a folder with -o, or print one table with `superpiece table`"));
    }
    let atlas = Atlas::prepare(pieces, radius, &args.output, &context.options)?;
    let pieces = atlas.pieces() as u64;
    let bar = context.bar(pieces, "searching, checking and drawing");
    let groups = atlas.write(|piece| closed_form(piece, &context.options), || bar.inc(1))?;
    drop(bar);

    let mut lines: Vec<String> =
        groups.iter().filter(|group| group.standing() != Standing::Proved).map(problem).collect();
    let standing = Standing::of(&groups);
    let (pieces, tables) = (text::counted(pieces, "piece"), text::counted(groups.len() as u64, "distinct table"));
    lines.push(format!("{pieces}, {tables}, radius {radius}: {}.", atlas::tally(&groups)));
    if standing == Standing::Proved {
        lines.push("Every entry matches its closed form, and every closed form holds on the whole plane.".to_owned());
    }
    let [index, report] = [atlas::INDEX, atlas::REPORT].map(|name| text::path(&args.output.join(name)));
    lines.push(format!("Open {index}, or read {report}."));
    terminal::print(lines.join("\n"))?;
    Ok(match standing {
        Standing::Proved => Status::Done,
        Standing::Unproved | Standing::Unchecked => Status::Undecided,
        Standing::Wrong => Status::Mismatch,
    })
}

/// A discovered formula that is not proved is still worth comparing with the table.
fn closed_form(piece: &Piece, options: &Options) -> Result<(Formula, Verdict)> {
    let Some(formula) = formula::builtin(piece.plane()) else { return discover::discover(piece, options) };
    let verdict = oracle::prove_with(piece, &formula, Solver::Builtin, options)?;
    Ok((formula, verdict))
}

fn problem(group: &Group) -> String {
    let pieces = text::joined(group.entries.iter().map(|entry| &entry.piece), ", ");
    format!("{pieces}: {}. {}", group.standing().word(), group.finding())
}
