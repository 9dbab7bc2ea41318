//! `superpiece heatmap`

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use super::Status;
use super::args::{FormulaArgs, PIECE_HELP, ViewArgs};
use super::terminal::{self, Context};
use crate::discover;
use crate::error::{Error, Result};
use crate::files::output::{self, Output};
use crate::formula::{self, Formula};
use crate::picture::{Marks, Mode, Picture};
use crate::piece::Piece;
use crate::search::Plan;
use crate::text;
use crate::verify::{self, Part};

const DEFAULT_RADIUS: u64 = 20;

/// Deriving the closed form of a larger leaper takes far longer than its picture. A limit on size, unlike one on time,
/// gives the same picture on every machine.
const MAX_DERIVED_LEAPS: usize = 32;
const MAX_DERIVED_LENGTH: i64 = 10;

/// Draw one piece's distances as a PNG picture, with a formula's wrong cells outlined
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
    formula: FormulaArgs,
    #[command(flatten)]
    view: ViewArgs,
}

pub fn run(args: &Args, context: &Context) -> Result<Status> {
    let piece: Piece = args.piece.parse()?;
    args.mode.check(&piece)?;
    check_destination(&args.output)?;
    let formula = args.formula.read(context)?;
    let view = args.view.view(DEFAULT_RADIUS, context)?;
    let plan = Plan::new(&piece, &view)?;
    plan.check(&context.options)?;
    let output = Output::create(&args.output)?;

    let table = context.busy(format!("searching {piece}"), || plan.run(&context.options))?;
    let spinner = context.spinner(format!("drawing {piece}"));
    let closed_form = if formula.is_none() && view.on_board().is_none() { with_pattern(&piece, context) } else { None };
    let marks = match (&formula, &closed_form) {
        (Some(formula), _) => Some(Marks::wrong(|window| verify::differences(&table, formula, Part::Distance, window))),
        (_, Some(form)) => Some(Marks::exceptional(|window| verify::differences(&table, form, Part::Pattern, window))),
        (None, None) => None,
    };
    let picture = Picture::new(&piece, &table, args.mode, marks)?;
    terminal::unless_closed(output.finish(|out| picture.write(None, out)))?;
    drop(spinner);

    let cells = text::counted(view.bounds().area() as u64, "cell");
    match picture.marked() {
        _ if formula.is_none() => {}
        0 => context.note(format!("the formula matches the search on {cells}")),
        wrong => {
            let wrong = text::grouped(wrong);
            context.warn(format!("the formula is wrong on {wrong} of {cells}; `superpiece verify` lists the nearest"));
            return Ok(Status::Mismatch);
        }
    }
    Ok(Status::Done)
}

/// The piece's closed form, if it has one with exceptional cells. A picture is still worth having without it.
fn with_pattern(piece: &Piece, context: &Context) -> Option<Formula> {
    let leaps = &piece.plane().leaps;
    let is_small = leaps.len() <= MAX_DERIVED_LEAPS && leaps.iter().all(|leap| leap.length() <= MAX_DERIVED_LENGTH);
    let derived = || (piece.plane().is_leaper() && is_small).then(|| discover::derive(piece, &context.options).ok())?;
    formula::builtin(piece.plane()).or_else(derived).filter(|formula| formula.graph().pattern.is_some())
}

fn check_destination(path: &Path) -> Result<()> {
    const OTHER_FORMATS: [&str; 12] =
        ["bmp", "csv", "eps", "gif", "html", "jpeg", "jpg", "pdf", "svg", "tif", "tiff", "webp"];
    if output::is_stdout(path) && io::stdout().is_terminal() {
        return Err(Error::input("a PNG is binary, and would garble the terminal").help("use -o FILE.png"));
    }
    if path.extension().is_some_and(|ending| OTHER_FORMATS.iter().any(|other| ending.eq_ignore_ascii_case(other))) {
        return Err(Error::input(format!("heatmap writes only PNG, which {} would not suggest", text::path(path)))
            .help(format!("use -o {}", text::path(&path.with_extension("png")))));
    }
    Ok(())
}
