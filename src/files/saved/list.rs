//! A saved table with one cell a line: `x,y,distance`.

use super::field::Field;
use super::outline::not_a_number;
use crate::error::{Error, Result};
use crate::geometry::{Cell, Window};
use crate::text;

const X: [&str; 2] = ["x", "dx"];
const Y: [&str; 2] = ["y", "dy"];
const DISTANCE: [&str; 7] = ["distance", "dist", "d", "moves", "steps", "value", "n"];

/// Which field holds what.
#[derive(Clone, Copy, Debug)]
pub struct Columns {
    x: usize,
    y: usize,
    distance: usize,
    /// The header's fields, up to the last that is not empty.
    width: usize,
}

impl Columns {
    const UNNAMED: Self = Self { x: 0, y: 1, distance: 2, width: 3 };

    /// The columns that a header names, in any order.
    pub fn named(texts: &[&str]) -> Option<Self> {
        // numpy.savetxt puts `# ` before its header.
        let texts = texts.strip_prefix(&["#"]).unwrap_or(texts);
        let find = |names: &[&str]| {
            let find =
                |name: &&str| texts.iter().position(|t| t.trim_start_matches(['#', ' ']).eq_ignore_ascii_case(name));
            names.iter().find_map(find)
        };
        let width = texts.iter().rposition(|text| !text.is_empty())? + 1;
        // A chessboard's file letters may hold x, y and d too.
        let is_header = texts.iter().filter(|text| !text.is_empty()).count() <= 12;
        Some(Self { x: find(&X)?, y: find(&Y)?, distance: find(&DISTANCE)?, width }).filter(|_| is_header)
    }
}

#[derive(Debug)]
pub struct List {
    columns: Columns,
    header_line: u64,
    /// How many fields of each line come before the header's first: pandas prints its index without a heading.
    indent: Option<usize>,
    window: Option<Window>,
    count: u64,
}

impl List {
    pub fn new(columns: Columns, header_line: u64) -> Self {
        Self { columns, header_line, indent: None, window: None, count: 0 }
    }

    /// A list with no header, already known to have each cell of `window` once.
    pub fn unnamed(window: Window) -> Self {
        Self { indent: Some(0), window: Some(window), count: window.area() as u64, ..Self::new(Columns::UNNAMED, 0) }
    }

    /// Whether a line could be the first under the header. If not, the header was a title that mentions x and y.
    pub fn starts_at(&self, texts: &[&str]) -> bool {
        let used = texts.iter().rposition(|text| !text.is_empty()).map_or(0, |last| last + 1);
        !is_note(texts) && texts.len() >= self.columns.width && used <= self.columns.width + 1
    }

    pub fn add(&mut self, line: u64, texts: &[&str]) -> Result<()> {
        if self.indent.is_none() && !is_note(texts) {
            let is_indexed = texts.len() == self.columns.width + 1 && texts[0] == "0" && texts.last() != Some(&"");
            self.indent = Some(is_indexed.into());
        }
        if let Some((cell, _)) = self.entry(line, texts)? {
            self.window = Some(self.window.map_or(Window::around(cell, 0), |window| window.including(cell)));
            self.count += 1;
        }
        Ok(())
    }

    /// The cell on a line and the text of its distance, or `None` for a line that holds no cell.
    pub fn entry<'a>(&self, line: u64, texts: &[&'a str]) -> Result<Option<(Cell, &'a str)>> {
        if line <= self.header_line || is_note(texts) {
            return Ok(None);
        }
        let (Columns { x, y, distance, width }, indent) = (self.columns, self.indent.unwrap_or(0));
        if texts.len() < indent + width || texts[indent + width..].iter().any(|text| !text.is_empty()) {
            let found = text::counted(texts.len() as u64, "field");
            return Err(Error::input(format!("the table is ragged: line {line} has {found}, not {}", indent + width))
                .help("give each cell a line with its x, y and distance"));
        }
        let texts = &texts[indent..];
        let coordinate = |column: usize| {
            Field::of(texts[column]).coordinate().ok_or_else(|| {
                Error::input(format!("line {line}: {} is not a coordinate", text::quoted(texts[column])))
                    .help("write x and y as whole numbers")
            })
        };
        if Field::of(texts[distance]) == Field::Word {
            return Err(not_a_number(line, indent + distance, texts[distance])
                .help("write a whole number, or -1 for unreachable"));
        }
        Ok(Some((Cell::new(coordinate(x)?, coordinate(y)?), texts[distance])))
    }

    /// The rectangle that the cells fill, if there are enough of them. Repeats are found when the values are read.
    pub fn window(&self) -> Result<Window> {
        let window = self.window.ok_or_else(super::empty)?;
        if u128::from(self.count) < window.area() {
            let (listed, area) = (text::counted(self.count, "cell"), text::grouped(window.area()));
            return Err(Error::input(format!("it lists {listed}, but they span {window}, which has {area}"))
                .help("list every cell of a rectangle, with -1 for unreachable"));
        }
        Ok(window)
    }
}

/// Whether a line has no numbers: it is empty, a footer or a repeated header.
fn is_note(texts: &[&str]) -> bool {
    texts.iter().all(|text| matches!(Field::of(text), Field::Empty | Field::Word))
}
