//! `superpiece heatmap`

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use super::Status;
use super::args::{PIECE_HELP, ViewArgs};
use super::terminal::{self, Context};
use crate::error::{Error, Result};
use crate::files::output::{self, Output};
use crate::picture::{Mode, Picture};
use crate::piece::Piece;
use crate::search::Plan;

const DEFAULT_RADIUS: u64 = 20;

/// Draw one piece's distances as a PNG picture
#[derive(clap::Args)]
#[command(after_help = "Examples:
  superpiece heatmap N -o knight.png           The knight, out to radius 20
  superpiece heatmap zebra --mode excess -o zebra.png
  superpiece heatmap K --formula 'abs(x) + abs(y)' -o wrong.png")]
pub struct Args {
    #[arg(help = PIECE_HELP)]
    piece: String,
    /// What the colours show; unlimited riders have no layers or excess
    #[arg(long, value_enum, ignore_case = true, default_value = "distance")]
    mode: Mode,
    /// Where to write; - is standard output
    #[arg(long, short, value_name = "FILE.png")]
    output: PathBuf,
    #[command(flatten)]
    view: ViewArgs,
}

pub fn run(args: &Args, context: &Context) -> Result<Status> {
    let piece: Piece = args.piece.parse()?;
    args.mode.check(&piece)?;
    check_destination(&args.output)?;
    let view = args.view.view(DEFAULT_RADIUS, context)?;
    let plan = Plan::new(&piece, &view)?;
    plan.check(&context.options)?;
    let output = Output::create(&args.output)?;

    let table = context.busy(format!("searching {piece}"), || plan.run(&context.options))?;
    let spinner = context.spinner(format!("drawing {piece}"));
    let picture = Picture::new(&piece, &table, args.mode, None)?;
    terminal::unless_closed(output.finish(|out| picture.write(out)))?;
    drop(spinner);
    Ok(Status::Done)
}

fn check_destination(path: &Path) -> Result<()> {
    const OTHER_FORMATS: [&str; 12] =
        ["bmp", "csv", "eps", "gif", "html", "jpeg", "jpg", "pdf", "svg", "tif", "tiff", "webp"];
    if output::is_stdout(path) && io::stdout().is_terminal() {
        return Err(Error::input("a PNG is binary, and would garble the terminal").help("use -o FILE.png"));
    }
    if path.extension().is_some_and(|ending| OTHER_FORMATS.iter().any(|other| ending.eq_ignore_ascii_case(other))) {
        return Err(Error::input(format!("heatmap writes only PNG, which {} would not suggest", path.display()))
            .help(format!("use -o {}", path.with_extension("png").display())));
    }
    Ok(())
}
