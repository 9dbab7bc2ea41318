//! `superpiece pieces`

use super::args::PIECE_HELP;
use super::terminal;
use crate::error::Result;
use crate::geometry::{Cell, Step, Window};
use crate::piece::{Move, NAMES, Piece};
use crate::text;

/// A drawing this far each way fits in 80 columns.
const MAX_DRAWN: i64 = 19;

/// List the named pieces, or draw one piece's moves
#[derive(clap::Args)]
#[command(after_help = "Examples:
  superpiece pieces
  superpiece pieces fsW+camel   How each term is read, and the moves")]
pub struct Args {
    #[arg(help = PIECE_HELP)]
    piece: Option<String>,
}

pub fn run(args: &Args) -> Result<()> {
    terminal::print(match &args.piece {
        Some(spelling) => describe(&spelling.parse()?),
        None => list(),
    })
}

fn list() -> String {
    let row = |name: &str, spelling: &str, moves: &str| format!("{name:14}{spelling:12}{moves}\n");
    let rows = NAMES.map(|(name, spelling)| row(name, spelling, &kinds(&Piece::known(name)).join("; ")));
    row("name", "spelling", "moves")
        + &rows.concat()
        + "\n* stands for all reflections. A piece may also be letters of QRBNKP, Betza notation, leaper:X,Y, rider:X,Y\n\
           or step:X,Y, and several of these joined by `+`. `superpiece pieces PIECE` draws one."
}

fn describe(piece: &Piece) -> String {
    [piece.readings().join("\n"), drawing(piece), kinds(piece).join("\n")].join("\n\n")
}

/// One phrase for each way of moving, with its steps. A step whose reflections all move alike is listed once.
fn kinds(piece: &Piece) -> Vec<String> {
    let kind = |one: &Move| (one.range, one.leg.is_some());
    let mut kinds: Vec<_> = piece.moves().iter().map(kind).collect();
    kinds.sort_unstable();
    kinds.dedup();
    let phrase = |(range, lame): (u32, bool)| {
        let steps: Vec<Step> = piece.moves().iter().filter(|one| kind(one) == (range, lame)).map(|m| m.step).collect();
        let shown = steps.iter().filter_map(|step| {
            if step.reflections().iter().all(|image| steps.binary_search(image).is_ok()) {
                (0..=step.dy).contains(&step.dx).then(|| format!("{step}*"))
            } else {
                Some(step.to_string())
            }
        });
        let verb = match range {
            1 if lame => "leaps, if the leg is free,".to_owned(),
            1 => "leaps".to_owned(),
            Move::UNLIMITED => "rides".to_owned(),
            range => format!("rides up to {range} steps of"),
        };
        format!("{verb} {}", text::joined(shown, " "))
    };
    kinds.into_iter().map(phrase).collect()
}

/// The cells that one move reaches, with forward up the page. Three steps are enough to show an unlimited ride.
fn drawing(piece: &Piece) -> String {
    let shown_steps = |one: &Move| if one.range == Move::UNLIMITED { 3 } else { one.range.into() };
    let reach = piece.moves().iter().map(|one| one.step.length() * shown_steps(one)).fold(1, i64::max);
    let window = Window::around(Cell::ORIGIN, reach.min(MAX_DRAWN));
    let symbol = |cell: Cell| {
        let reaches = |one: &&Move| cell.offset().multiple_of(one.step).is_some_and(|times| times <= one.range.into());
        let marks = piece.moves().iter().filter(reaches).map(|one| match (one.range, one.leg) {
            (1, None) => (0, 'x'),
            (_, None) => (1, 'o'),
            (_, Some(_)) => (2, 'n'),
        });
        marks.min().map_or(if cell == Cell::ORIGIN { 'S' } else { '.' }, |(_, mark)| mark)
    };
    let rows = text::joined(window.bands(1).map(|row| text::joined(row.cells().map(symbol), " ")), "\n");
    let meanings = [('S', "start"), ('x', "leap"), ('n', "lame leap"), ('o', "ride")];
    let legend = meanings.iter().filter(|(mark, _)| rows.contains(*mark)).map(|(mark, word)| format!("{mark} {word}"));
    let cut = if reach > MAX_DRAWN { format!("; drawn out to {MAX_DRAWN} cells") } else { String::new() };
    format!("{rows}\n\n{}{cut}; * stands for all reflections", text::joined(legend, ", "))
}
