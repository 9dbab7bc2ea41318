//! `superpiece table`

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use super::args::{PIECE_HELP, ViewArgs};
use super::terminal::{self, Context};
use crate::error::{Error, Result};
use crate::files::output::{self, Output};
use crate::files::write::{self, Format};
use crate::piece::Piece;
use crate::search::Plan;
use crate::text;

const DEFAULT_RADIUS: u64 = 10;

/// Print or save one piece's table of distances
#[derive(clap::Args)]
#[command(after_help = "Examples:
  superpiece table N                           The knight, out to radius 10
  superpiece table horse --board 9x10 --from b1 --blocked b2
  superpiece table BP --radius 1000 -o BP.csv")]
pub struct Args {
    #[arg(help = PIECE_HELP)]
    piece: String,
    /// The layout [default: the one that the file's extension names, else text]
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<Format>,
    /// Where to write; - is standard output
    #[arg(long, short, value_name = "FILE", default_value = "-")]
    output: PathBuf,
    #[command(flatten)]
    view: ViewArgs,
}

pub fn run(args: &Args, context: &Context) -> Result<()> {
    let piece: Piece = args.piece.parse()?;
    let view = args.view.view(DEFAULT_RADIUS, context)?;
    let format = args.format.unwrap_or_else(|| Format::of(&args.output));
    let to_stdout = output::is_stdout(&args.output);
    let to_terminal = to_stdout && io::stdout().is_terminal();
    match format {
        Format::Text => write::check_columns(view.bounds())?,
        Format::Npy if to_terminal => {
            return Err(Error::input("npy is binary, and would garble the terminal").help("add -o FILE.npy"));
        }
        _ => {}
    }
    let plan = Plan::new(&piece, &view)?;
    plan.check(&context.options)?;
    output::check_space(&args.output, write::least_bytes(view.bounds(), format))?;
    let output = Output::create(&args.output)?;

    let table = context.busy(format!("searching {piece}"), || plan.run(&context.options))?;
    // Whatever reads standard output may be drawing on the same terminal.
    let _spinner = (!to_stdout).then(|| context.spinner(format!("writing {}", text::path(&args.output))));
    output.finish(|out| write::table(&table, format, piece.label(), to_stdout && terminal::is_coloured(), out))
}
