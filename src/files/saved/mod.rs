//! Reads a table as people save it, in two passes: one for its layout, one for its values.
//!
//! Memory grows with the rows of a grid, or by a bit for each cell of a list.

mod field;
mod frame;
mod labels;
mod lines;
mod list;
mod outline;
mod reading;
#[cfg(test)]
mod tests;

use std::fs::File;
use std::io::{self, BufRead, Seek};
use std::ops::ControlFlow;
use std::path::Path;

use self::field::Field;
use self::list::List;
use self::outline::Outline;
use self::reading::Reading;
use super::input;
use crate::board::View;
use crate::error::{Error, Result};
use crate::geometry::{Cell, Window};
use crate::text;

/// A saved distance, `-1` if unreachable, or why the field is no distance.
pub type Value = std::result::Result<i64, String>;

/// What the user said that the table shows.
#[derive(Clone, Copy)]
pub struct Target<'a> {
    pub view: &'a View,
    /// Whether the view's window was given. If not, the view is the plane and the file has its own size.
    pub fixed: bool,
}

impl Target<'_> {
    /// The cells to compare, for a file that holds `window`.
    fn view_of(self, window: Window) -> Result<View> {
        let own = self.view.showing(window).map_err(|error| error.within(format_args!("its cells span {window}")))?;
        let wanted = self.view.bounds();
        match self.fixed {
            false => Ok(own),
            true if window.intersection(wanted) == Some(wanted) => Ok(self.view.clone()),
            true => Err(Error::input(format!("its cells span {window}, which does not cover {wanted}"))
                .help(format!("to check only the cells that it has, give --window {window}"))),
        }
    }
}

enum Layout {
    Grid(Reading),
    List(List, Window),
}

/// A saved table whose layout is known.
pub struct Saved {
    name: String,
    file: File,
    layout: Layout,
    view: View,
    description: String,
}

impl Saved {
    /// Makes the first pass. `-` is standard input.
    pub fn open(path: &Path, target: Target) -> Result<Self> {
        let name = input::name(path);
        let file = rereadable(path).map_err(|cause| Error::io(format_args!("read {name}"), &cause))?;
        Self::new(name, file, target)
    }

    fn new(name: String, file: File, target: Target) -> Result<Self> {
        let outline = outline::scan(rewound(&file, &name)?);
        let placed = outline.and_then(|outline| place(outline, target));
        let (layout, view, description) = placed.map_err(|error| error.within(&name))?;
        Ok(Self { name, file, layout, view, description })
    }

    /// The cells that [`Self::read`] visits.
    pub fn view(&self) -> &View {
        &self.view
    }

    /// The reading that was chosen, in words.
    pub fn description(&self) -> &str {
        &self.description
    }

    /// Calls `visit` once for each cell of the view, in the file's order, until it breaks.
    pub fn read(&self, mut visit: impl FnMut(Cell, Value) -> ControlFlow<()>) -> Result<()> {
        let (window, mut visited, mut flow) = (self.view.bounds(), 0, ControlFlow::Continue(()));
        let mut give = |cell: Cell, text: &str| {
            if flow.is_continue() && window.contains(cell) {
                visited += 1;
                flow = visit(cell, value(text));
            }
            flow
        };
        let source = rewound(&self.file, &self.name)?;
        let outcome = match &self.layout {
            Layout::Grid(reading) => read_grid(source, reading, &mut give),
            Layout::List(list, window) => read_list(source, list, *window, &mut give),
        };
        outcome.map_err(|error| error.within(&self.name))?;
        if flow.is_continue() && visited != window.area() {
            return Err(Error::input(format!("{} changed while it was read", self.name)).help("try again"));
        }
        Ok(())
    }
}

fn place(outline: Outline, target: Target) -> Result<(Layout, View, String)> {
    let list = match outline {
        Outline::List(list) => list,
        Outline::Grid(grid) => match (reading::choose(&grid, target), reading::as_list(&grid)) {
            (Ok((reading, kind)), list) if list.is_none() || target.fixed => {
                let (view, description) = (target.view_of(reading.window())?, format!("{kind}: {reading}"));
                return Ok((Layout::Grid(reading), view, description));
            }
            (_, Some(window)) => List::unnamed(window),
            (chosen, None) => return Err(chosen.err().unwrap_or_else(empty)),
        },
    };
    let window = list.window()?;
    Ok((
        Layout::List(list, window),
        target.view_of(window)?,
        format!("a list of x, y and distance that spans {window}"),
    ))
}

fn read_grid(
    source: impl BufRead,
    reading: &Reading,
    give: &mut impl FnMut(Cell, &str) -> ControlFlow<()>,
) -> Result<()> {
    let mut rows = reading.lines.iter().enumerate().peekable();
    lines::each(source, |line, texts| {
        let Some((row, _)) = rows.next_if(|&(_, &wanted)| wanted == line) else { return Ok(ControlFlow::Continue(())) };
        let mut values = texts.get(reading.columns.clone()).unwrap_or_default().iter().enumerate();
        Ok(values.try_for_each(|(column, text)| give(reading.cell(row, column), text)))
    })
}

fn read_list(
    source: impl BufRead,
    list: &List,
    window: Window,
    give: &mut impl FnMut(Cell, &str) -> ControlFlow<()>,
) -> Result<()> {
    let mut seen = vec![0_u8; window.area().div_ceil(8) as usize];
    lines::each(source, |line, texts| {
        let Some((cell, text)) = list.entry(line, texts)?.filter(|&(cell, _)| window.contains(cell)) else {
            return Ok(ControlFlow::Continue(()));
        };
        let (byte, bit) = (&mut seen[window.index(cell) / 8], 1 << (window.index(cell) % 8));
        if *byte & bit != 0 {
            return Err(Error::input(format!("line {line}: {cell} is listed twice")).help("list each cell once"));
        }
        *byte |= bit;
        Ok(give(cell, text))
    })
}

fn value(text: &str) -> Value {
    match Field::of(text) {
        Field::Whole(distance) => Ok(distance),
        Field::Empty | Field::Unreachable => Ok(-1),
        Field::Other | Field::Word => Err(format!("{} is not a whole number of moves", text::quoted(text))),
    }
}

fn empty() -> Error {
    Error::input("the table is empty: it has no row of numbers").help("save one row of distances a line")
}

/// The file itself, or for a pipe a copy in a temporary file that has no name and so cannot be left behind.
fn rereadable(path: &Path) -> io::Result<File> {
    let mut source: Box<dyn io::Read> = if input::is_stdin(path) {
        Box::new(io::stdin())
    } else {
        let file = File::open(path)?;
        if file.metadata()?.is_file() {
            return Ok(file);
        }
        Box::new(file)
    };
    let mut copy = tempfile::tempfile()?;
    io::copy(&mut source, &mut copy)?;
    Ok(copy)
}

fn rewound<'a>(mut file: &'a File, name: &str) -> Result<impl BufRead + use<'a>> {
    file.rewind().map_err(|cause| Error::io(format_args!("read {name}"), &cause))?;
    input::decoded(file, name)
}
