//! The first pass over a saved table: what each line looks like, without keeping the values.

use std::io::BufRead;
use std::ops::{ControlFlow, Range};

use super::field::Field;
use super::labels::Header;
use super::lines::{self, MAX_FIELDS};
use super::list::{Columns, List};
use crate::error::{Error, Result};
use crate::text;

/// The most lines of text around a table.
const MAX_NOTES: usize = 1000;

/// How many zeros of a row are remembered: two labels, the start, and one to spare.
const ZEROS_KEPT: usize = 4;

/// A line without words.
#[derive(Debug)]
pub struct Row {
    pub line: u64,
    pub width: usize,
    /// From the first field that is not empty to the last.
    pub used: Range<usize>,
    /// The first two used fields, which may be labels.
    pub leading: [Option<i64>; 2],
    pub zeros: Vec<usize>,
    /// Whether a field within `used` is empty.
    pub has_gap: bool,
}

/// A line with words: a title, a footer, column labels, or a damaged row.
#[derive(Debug)]
pub struct Note {
    pub line: u64,
    pub header: Option<Header>,
    width: usize,
    /// The first word and its column.
    word: (String, usize),
    words: usize,
    values: usize,
    starts_with_number: bool,
    /// Whether one word fills most of the line, as `#REF!` or `?` does where values are missing.
    repeats_word: bool,
}

#[derive(Debug, Default)]
pub struct Grid {
    pub rows: Vec<Row>,
    pub notes: Vec<Note>,
    /// The ways in which the first row that is not empty could be column labels.
    pub first_as_header: Vec<Header>,
}

pub enum Outline {
    Grid(Grid),
    List(List),
}

pub fn scan(source: impl BufRead) -> Result<Outline> {
    let (mut grid, mut list, mut started) = (Grid::default(), None::<List>, false);
    let (mut fields, mut heading) = (Vec::new(), None::<List>);
    lines::each(source, |line, texts| {
        fields.clear();
        fields.extend(texts.iter().map(|text| Field::of(text)));
        if let Some(list) = &mut list {
            list.add(line, texts)?;
        } else if let Some(headed) = heading.take_if(|list| list.starts_at(texts)) {
            list.insert(headed).add(line, texts)?;
        } else if let Some(column) = fields.iter().position(|&field| field == Field::Word) {
            heading = Columns::named(texts).filter(|_| !started).map(|columns| List::new(columns, line));
            grid.notes.push(Note::new(line, texts, &fields, column));
        } else {
            let row = Row::new(line, &fields);
            if !started && !row.is_empty() {
                (started, heading, grid.first_as_header) = (true, None, Header::of_numbers(line, &fields));
            }
            grid.rows.push(row);
        }
        if let Some(note) = grid.notes.get(MAX_NOTES) {
            return Err(grid.notes.iter().find(|note| note.values > 0).unwrap_or(note).error());
        }
        if grid.rows.len() > MAX_FIELDS {
            return Err(Error::limit(format!("a grid is limited to {} rows", text::grouped(MAX_FIELDS as u64)))
                .help("if each line is one cell, put the header `x,y,distance` above them"));
        }
        Ok(ControlFlow::Continue(()))
    })?;
    Ok(list.map_or(Outline::Grid(grid), Outline::List))
}

impl Row {
    fn new(line: u64, fields: &[Field]) -> Self {
        let used = used(fields);
        let label = |column: usize| fields.get(column).and_then(|field| field.coordinate());
        Self {
            line,
            width: fields.len(),
            leading: [label(used.start), label(used.start + 1)],
            zeros: used.clone().filter(|&column| fields[column] == Field::Whole(0)).take(ZEROS_KEPT).collect(),
            has_gap: fields[used.clone()].contains(&Field::Empty),
            used,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.used.is_empty()
    }
}

/// From the first field that is not empty to the last.
pub fn used(fields: &[Field]) -> Range<usize> {
    let filled = |field: &Field| *field != Field::Empty;
    fields.iter().position(filled).unwrap_or(0)..fields.iter().rposition(filled).map_or(0, |last| last + 1)
}

impl Note {
    fn new(line: u64, texts: &[&str], fields: &[Field], column: usize) -> Self {
        // numpy.savetxt writes its header and footer after a `#`.
        let is_comment = texts[0] == "#";
        let is_word = |field: Field| field == Field::Word || is_comment && field != Field::Empty;
        let words = fields.iter().filter(|&&field| is_word(field)).count();
        let repeats = texts.iter().filter(|&&text| text == texts[column]).count();
        let is_rule = texts[column].chars().all(|c| c == '-' || c == '=');
        Self {
            line,
            repeats_word: repeats > 1 && 2 * repeats > words && !is_rule,
            header: Header::of_words(line, texts, fields),
            width: fields.len(),
            word: (texts[column].chars().take(64).collect(), column),
            words,
            values: fields.iter().filter(|&&field| field != Field::Empty).count() - words,
            starts_with_number: matches!(fields[used(fields).start], Field::Whole(_)),
        }
    }

    /// The line's only field, as when pandas prints the name of the index under the column labels.
    pub fn lone_word(&self) -> Option<&str> {
        (self.words == 1 && self.values == 0).then_some(&self.word.0)
    }

    /// Whether this is more likely a damaged row of a table `width` fields wide than a title or a footer.
    /// Skipping such a line would leave cells unchecked.
    pub fn resembles_row(&self, width: usize, is_below: bool) -> bool {
        if self.repeats_word && self.width >= width {
            true
        } else if self.starts_with_number {
            let is_label_and_words = is_below && self.values == 1 && self.width == width;
            is_label_and_words || self.values >= self.words && (is_below || self.width >= width)
        } else {
            self.values > self.words && self.width >= width
        }
    }

    pub fn error(&self) -> Error {
        let (word, column) = &self.word;
        let help = match word.as_str() {
            "..." | ".." => "the table was abbreviated when printed; save it with to_csv or numpy.savetxt",
            _ if word.contains([']', '}']) => "put each row on a line of its own",
            _ if word.contains('\\') => "column labels must be consecutive numbers, one above each column",
            _ => "write distances as plain numbers, with -1, inf, nan or an empty field for unreachable",
        };
        not_a_number(self.line, *column, word).help(help)
    }
}

pub fn not_a_number(line: u64, column: usize, word: &str) -> Error {
    Error::input(format!("line {line}, field {}: {} is not a number", column + 1, text::quoted(word)))
}
