//! `superpiece counts`

use super::args::{PIECE_HELP, ViewArgs};
use super::terminal::{self, Context};
use super::values;
use crate::board::{MAX_SIDE, Obstacle, View};
use crate::error::{Error, Result};
use crate::geometry::{Cell, Window};
use crate::piece::Piece;
use crate::{search, text};

/// Count the cells at each distance, in a view or on the whole plane
#[derive(clap::Args)]
#[command(after_help = "Examples:
  superpiece counts N --board 8x8       CSV of distance,cells
  superpiece counts zebra --moves 100   An OEIS b-file")]
pub struct Args {
    #[arg(help = PIECE_HELP)]
    piece: String,
    /// Count the whole plane's cells at each distance from 0 to N, as lines `n a(n)`
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    moves: Option<String>,
    /// With --moves: count the cells within each distance
    #[arg(long, requires = "moves")]
    cumulative: bool,
    #[command(flatten)]
    view: ViewArgs,
}

pub fn run(args: &Args, context: &Context) -> Result<()> {
    let piece: Piece = args.piece.parse()?;
    match (args.view.given(context)?, &args.moves) {
        (Some(view), None) => in_view(&piece, &view, context),
        (None, Some(moves)) => on_plane(&piece, values::count("--moves", moves)?, args.cumulative, context),
        (Some(_), Some(_)) => Err(Error::input("--moves counts the whole plane, so it takes no window or board")
            .help("drop --moves to count the cells of the view")),
        (None, None) => Err(Error::input("counts needs to know which cells to count")
            .help("give --radius, --window, --board or --map, or --moves N for the whole plane")),
    }
}

fn counts(piece: &Piece, view: &View, context: &Context) -> Result<Vec<(i64, u64)>> {
    context.busy(format!("searching {piece}"), || Ok(search::table(piece, view, &context.options)?.counts()))
}

fn in_view(piece: &Piece, view: &View, context: &Context) -> Result<()> {
    let mut counts = counts(piece, view, context)?;
    if let Some((-1, unreachable)) = counts.first_mut() {
        *unreachable -= view.obstacles(view.bounds()).filter(|&(_, what)| what == Obstacle::Blocked).count() as u64;
    }
    counts.retain(|&(_, cells)| cells > 0);
    terminal::stream(|out| {
        // Built in memory, because the csv crate's errors would hide a closed pipe.
        let mut rows = csv::Writer::from_writer(Vec::new());
        rows.write_record(["distance", "cells"])?;
        counts.iter().try_for_each(|row| rows.serialize(row))?;
        rows.flush()?;
        out.write_all(rows.get_ref())
    })
}

fn on_plane(piece: &Piece, moves: u64, cumulative: bool, context: &Context) -> Result<()> {
    let counts = counts(piece, &reachable(piece, moves)?, context)?;
    // A leaper reaches new cells with every move, so no distance up to `moves` is missing.
    let mut wanted = counts.into_iter().filter(|(distance, _)| (0..=moves as i64).contains(distance));
    let mut total = 0;
    terminal::stream(|out| {
        wanted.try_for_each(|(distance, cells)| {
            total += cells;
            writeln!(out, "{distance} {}", if cumulative { total } else { cells })
        })
    })
}

/// The smallest window that holds every cell within `moves` moves.
fn reachable(piece: &Piece, moves: u64) -> Result<View> {
    if moves > 0 && !piece.plane().is_leaper() {
        return Err(Error::input(format!(
            "{piece} rides without limit, so it reaches infinitely many cells in one move"
        ))
        .help("count within --radius R or --board WxH, or limit the ride, as in `R4`"));
    }
    let longest = piece.plane().steps().map(|step| step.length().unsigned_abs()).fold(1, u64::max);
    if moves > MAX_SIDE / longest {
        let (most, reach) = (text::grouped(MAX_SIDE / longest), text::grouped(MAX_SIDE));
        return Err(Error::limit(format!("--moves is limited to {most} for {piece}: a search reaches {reach} cells"))
            .help("ask for fewer moves"));
    }
    let ends = piece.plane().steps().map(|step| Cell::ORIGIN + step * moves as i64);
    View::plane(ends.fold(Window::around(Cell::ORIGIN, 0), Window::including))
}
