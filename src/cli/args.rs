//! The arguments that several commands share, and their conversion to the library's types.

use std::path::{Path, PathBuf};

use super::terminal::Context;
use super::values;
use crate::board::{Board, View};
use crate::error::{Error, Result};
use crate::files::input;
use crate::formula::{self, Formula};
use crate::geometry::Cell;
use crate::piece::Piece;
use crate::run::Options;
use crate::text;

const MAX_THREADS: u64 = 1024;

/// What one obstacle of a map takes in a board's tree, unused slots included.
const OBSTACLE_BYTES: u128 = 40;

pub const PIECE_HELP: &str = "Letters of QRBNKP, a name, Betza notation or a vector, joined by `+`; see `pieces`";

#[derive(clap::Args)]
#[command(next_help_heading = "Everywhere")]
pub struct GlobalArgs {
    /// Threads to use; the results do not depend on it [default: one for each core]
    #[arg(long, global = true, value_name = "N", allow_negative_numbers = true)]
    threads: Option<String>,
    /// Refuse work that needs more memory, such as 100M or 8G [default: three quarters of what is free]
    #[arg(long, global = true, value_name = "SIZE")]
    max_memory: Option<String>,
    /// Show no progress or notes; results, warnings and errors remain
    #[arg(long, short, global = true)]
    pub quiet: bool,
}

impl GlobalArgs {
    pub fn options(&self) -> Result<Options> {
        let Some(size) = &self.max_memory else { return Ok(Options::default()) };
        Ok(Options::default().max_memory(values::size("--max-memory", size)?))
    }

    pub fn threads(&self) -> Result<Option<usize>> {
        match self.threads.as_deref().map(|text| values::count("--threads", text)).transpose()? {
            None => Ok(None),
            Some(threads @ 1..=MAX_THREADS) => Ok(Some(threads as usize)),
            Some(_) => Err(Error::limit(format!("--threads is limited to 1 to {MAX_THREADS}"))
                .help("leave it out to use one thread for each core")),
        }
    }
}

/// The pieces named, or the 63 move sets if there are none.
pub fn pieces(spellings: &[String]) -> Result<Vec<Piece>> {
    if spellings.is_empty() { Ok(Piece::sets()) } else { spellings.iter().map(|piece| piece.parse()).collect() }
}

// Flatten this last: clap puts every later argument under the same heading.
#[derive(clap::Args)]
#[command(next_help_heading = "View")]
pub struct ViewArgs {
    /// The cells within R columns and rows of the start
    #[arg(long, value_name = "R", allow_negative_numbers = true, conflicts_with = "window")]
    radius: Option<String>,
    /// The cells in these columns and rows, ends included
    #[arg(long, value_name = "X0..X1,Y0..Y1", allow_hyphen_values = true)]
    window: Option<String>,
    /// Keep routes on a board of this size, with 0,0 at the bottom left [default: the infinite plane]
    #[arg(long, value_name = "WxH", conflicts_with = "map")]
    board: Option<String>,
    /// Read the board from rows of . (empty), # (blocked), E (enemy) and one S (start)
    #[arg(long, value_name = "FILE")]
    map: Option<PathBuf>,
    /// The start on a board, as X,Y or e4 [default: 0,0 or the map's S]
    #[arg(long, value_name = "CELL", allow_hyphen_values = true)]
    from: Option<String>,
    /// A cell that allows no landing and stops riders and lame legs; may be repeated
    #[arg(long, value_name = "CELL", allow_hyphen_values = true)]
    blocked: Vec<String>,
    /// Like --blocked, but a route may end on it; may be repeated
    #[arg(long, value_name = "CELL", allow_hyphen_values = true)]
    enemy: Vec<String>,
}

impl ViewArgs {
    /// The view asked for, else the plane out to `default_radius`.
    pub fn view(&self, default_radius: u64, context: &Context) -> Result<View> {
        self.given(context)?.map_or_else(|| View::radius(default_radius), Ok)
    }

    /// The view asked for, if any. Call it once: the map may come from standard input.
    pub fn given(&self, context: &Context) -> Result<Option<View>> {
        let radius = self.radius.as_deref().map(|text| values::count("--radius", text)).transpose()?;
        let window = self.window.as_deref().map(|text| values::window("--window", text)).transpose()?;
        let board = self.read_board(&context.options)?.map(View::board).transpose()?;
        match (board, radius, window) {
            (Some(board), Some(radius), _) => board.near_start(radius).map(Some),
            (Some(board), _, Some(window)) => board.showing(window).map(Some),
            (None, Some(radius), _) => View::radius(radius).map(Some),
            (None, _, Some(window)) => View::plane(window).map(Some),
            (board, None, None) => Ok(board),
        }
    }

    fn read_board(&self, options: &Options) -> Result<Option<Board>> {
        let start = || self.from.as_deref().map(|text| values::cell("--from", text, true)).transpose();
        let mut board = match (&self.board, &self.map) {
            (Some(size), _) => values::board("--board", size)?.start_at(start()?.unwrap_or(Cell::ORIGIN))?,
            (_, Some(path)) => read_map(path, start()?, options)?,
            (None, None) => return self.refuse_board_flags().map(|()| None),
        };
        for text in &self.blocked {
            board = board.block(values::cell("--blocked", text, true)?)?;
        }
        for text in &self.enemy {
            board = board.enemy(values::cell("--enemy", text, true)?)?;
        }
        Ok(Some(board))
    }

    fn refuse_board_flags(&self) -> Result<()> {
        let flags = [
            ("--from", self.from.is_some()),
            ("--blocked", !self.blocked.is_empty()),
            ("--enemy", !self.enemy.is_empty()),
        ];
        match flags.into_iter().find(|&(_, given)| given) {
            Some((flag, _)) => Err(Error::input(format!("{flag} needs a board; the plane is empty and starts at 0,0"))
                .help("add --board WxH or --map FILE")),
            None => Ok(()),
        }
    }
}

fn read_map(path: &Path, start: Option<Cell>, options: &Options) -> Result<Board> {
    // The text is held twice while it is decoded, and the search needs a few bytes for each of its characters.
    let map = input::read_text(path, (options.memory() / 4).try_into().unwrap_or(usize::MAX))?;
    let obstacles = map.bytes().filter(|symbol| b"#E".contains(symbol)).count();
    options.afford(map.len() as u128 + obstacles as u128 * OBSTACLE_BYTES, || "the map".to_owned())?;
    Board::from_map_starting(&map, start).map_err(|error| error.within(input::name(path)))
}

#[derive(clap::Args)]
pub struct FormulaArgs {
    /// A formula in x and y, in a small subset of Python
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, conflicts_with = "formula_file")]
    formula: Option<String>,
    /// Read the formula from a file; - is standard input
    #[arg(long, value_name = "FILE")]
    formula_file: Option<PathBuf>,
}

impl FormulaArgs {
    /// The user's formula, if there is one. Call it once: it may come from standard input.
    pub fn read(&self, context: &Context) -> Result<Option<Formula>> {
        let formula: Formula = match (&self.formula, &self.formula_file) {
            (Some(text), _) => text.parse().map_err(|error: Error| match Path::new(text).is_file() {
                true => {
                    Error::input(format!("{} is a file, not a formula", text::quoted(text))).help("use --formula-file")
                }
                false => error,
            })?,
            (_, Some(path)) => {
                let source = input::read_text(path, formula::MAX_SOURCE_BYTES)?;
                source.parse().map_err(|error: Error| error.within(input::name(path)))?
            }
            (None, None) => return Ok(None),
        };
        if let Some(name) = formula.guessed_entry() {
            context
                .note(format!("using `{name}`, the last function of two parameters; call one `distance` to choose it"));
        }
        Ok(Some(formula))
    }
}
