//! The ways in which the lines of a grid could divide into labels, padding and values. The values play no part.

use std::ops::Range;

use super::labels::{Corner, Header, Run};
use super::outline::{Grid, Note, Row};
use crate::error::{Error, Result};
use crate::text;

/// One division of a grid.
#[derive(Clone, Debug)]
pub struct Frame<'a> {
    pub header: Option<&'a Header>,
    pub row_labels: Option<Run>,
    /// The axis that the file names for its rows.
    pub row_axis: Option<&'a str>,
    pub rows: Vec<&'a Row>,
    pub columns: Range<usize>,
}

/// Every plausible division, those with most labels first. There is at least one.
pub fn frames(grid: &Grid) -> Result<Vec<Frame<'_>>> {
    let filled: Vec<&Row> = grid.rows.iter().filter(|row| !row.is_empty()).collect();
    let (Some(first), Some(last)) = (filled.first(), filled.last()) else {
        return Err(grid.notes.iter().find(|note| note.resembles_row(2, true)).map_or_else(super::empty, Note::error));
    };
    // pandas prints the name of the index on a line of its own, under the column labels.
    let is_index_name = |note: &&Note| note.lone_word().is_some();
    let above: Vec<&Note> = grid.notes.iter().filter(|note| note.line < first.line).collect();
    let mut inside = grid.notes.iter().filter(|note| (first.line..last.line).contains(&note.line)).peekable();
    let inner_name = inside.next_if(|note| is_index_name(note) && note.line < filled[1].line);
    if let Some(note) = inside.next().or(inner_name.filter(|_| grid.first_as_header.is_empty())) {
        return Err(note.error());
    }
    let is_file = |note: &Note| note.header.is_some() && !matches!(note.lone_word(), Some("x" | "y"));
    let outer_name = above.last().copied().filter(|note| is_index_name(note) && !is_file(note));
    let worded = above.iter().rev().nth(outer_name.is_some().into()).and_then(|note| note.header.as_ref());

    let body = Body::below(grid, worded.map_or(0, |header| header.line));
    let mut frames = match (worded, &body) {
        (Some(header), Ok(body)) => body.under(header, outer_name)?,
        _ => Vec::new(),
    };
    let worded = worded.filter(|_| !frames.is_empty());
    if worded.is_none() {
        let rest = Body::below(grid, first.line);
        if let Ok(rest) = &rest {
            for header in &grid.first_as_header {
                frames.extend(rest.under(header, inner_name)?);
            }
        }
        match Body::below(grid, above.last().map_or(0, |note| note.line)) {
            Ok(body) if inner_name.is_none() => frames.extend(body.headless()),
            Err(ragged) if frames.is_empty() => return Err(rest.err().filter(|_| filled.len() > 2).unwrap_or(ragged)),
            _ => {}
        }
    }
    let is_header = |note: &Note| worded.is_some_and(|header| header.line == note.line);
    let damaged =
        grid.notes.iter().find(|note| !is_header(note) && note.resembles_row(last.used.len(), note.line > last.line));
    match damaged.or(inner_name.filter(|_| frames.is_empty())) {
        Some(note) => Err(note.error()),
        None => Ok(frames),
    }
}

/// The rows below some line, all equally wide but for empty fields at their ends.
struct Body<'a> {
    /// With the rows of empty fields.
    rows: Vec<&'a Row>,
    filled: Vec<&'a Row>,
    width: usize,
    used: Range<usize>,
}

impl<'a> Body<'a> {
    fn below(grid: &'a Grid, line: u64) -> Result<Self> {
        let mut rows: Vec<&Row> = grid.rows.iter().filter(|row| row.line > line).collect();
        let filled: Vec<&Row> = rows.iter().copied().filter(|row| !row.is_empty()).collect();
        let narrowest = filled.iter().min_by_key(|row| row.width).ok_or_else(super::empty)?;
        let width = narrowest.width;
        if let Some(wider) = filled.iter().find(|row| row.used.end > width) {
            let describe = |row: &Row| format!("line {} has {}", row.line, text::counted(row.width as u64, "field"));
            return Err(Error::input(format!("the table is ragged: {}, but {}", describe(narrowest), describe(wider)))
                .help("give every row the same number of fields, with -1 for unreachable"));
        }
        rows.retain(|row| row.width >= width);
        let used = filled.iter().fold(width..0, |all, row| all.start.min(row.used.start)..all.end.max(row.used.end));
        Ok(Self { rows, filled, width, used })
    }

    /// The first or second used column as row labels, or the row at which they stop being consecutive.
    fn labels(&self, column: usize) -> std::result::Result<Run, usize> {
        Run::of(self.filled.iter().map(|row| row.leading[column].filter(|_| row.used.start == self.used.start)))
    }

    fn under(&self, header: &'a Header, index_name: Option<&'a Note>) -> Result<Vec<Frame<'a>>> {
        let count = header.labels.len;
        let named_axis = index_name.and_then(Note::lone_word).and_then(|name| name.split('\\').next());
        let row_axis = named_axis.filter(|axis| matches!(*axis, "x" | "y")).or(header.row_axis());
        // Labels separated by spaces have no empty corner to hold their place, so they align on the right.
        let mut starts = vec![header.start];
        if header.corner != Corner::Value {
            starts.extend([self.width, self.used.end].into_iter().filter_map(|end| end.checked_sub(count)));
        }
        starts.retain(|start| (self.used.end..=self.width).contains(&(start + count)));
        let mut frames = Vec::new();
        let Some(&start) = starts.first() else { return Ok(frames) };
        let frame = |rows, row_labels| Frame {
            header: Some(header),
            row_labels,
            row_axis,
            rows,
            columns: start..start + count,
        };
        let is_indexed = self.labels(0).is_ok_and(Run::may_count);
        match start.saturating_sub(self.used.start) {
            // A title may end in a number, but a real corner has labels under it.
            0 if header.corner != Corner::Empty => {}
            0 => frames.extend(self.row_choices().into_iter().map(|rows| frame(rows, None))),
            before @ (1 | 2) if before == 1 || is_indexed => match self.labels(before - 1) {
                Ok(labels) => frames.push(frame(self.filled.clone(), Some(labels))),
                Err(index) if row_axis.is_some() => {
                    let line = self.filled[index].line;
                    return Err(Error::input(format!("line {line}: the row labels are not consecutive numbers"))
                        .help("give each row once, in order, with its label first"));
                }
                Err(_) => {}
            },
            _ => {}
        }
        Ok(frames)
    }

    fn headless(&self) -> Vec<Frame<'a>> {
        let mut frames = Vec::new();
        let mut add = |rows: &[&'a Row], row_labels, start: usize| {
            // A trailing delimiter adds one empty field to each row.
            for end in [self.width, self.used.end.max(self.width - 1), self.used.end] {
                if start < end {
                    frames.push(Frame {
                        header: None,
                        row_labels,
                        row_axis: None,
                        rows: rows.to_vec(),
                        columns: start..end,
                    });
                }
            }
        };
        if let Some(labels) = self.labels(0).ok().filter(|labels| labels.len > 1) {
            add(&self.filled, Some(labels), self.used.start + 1);
        }
        for rows in self.row_choices() {
            add(&rows, None, 0);
            if self.used.start > 0 {
                add(&rows, None, self.used.start);
            }
        }
        frames
    }

    /// A row of empty fields is either unreachable cells or a spreadsheet's padding.
    fn row_choices(&self) -> Vec<Vec<&'a Row>> {
        let start = self.rows.iter().position(|row| !row.is_empty()).unwrap_or(0);
        let end = self.rows.iter().rposition(|row| !row.is_empty()).map_or(0, |last| last + 1);
        let mut choices = vec![self.filled.clone()];
        if self.rows.len() > self.filled.len() {
            let all = self.rows.len();
            choices.extend([0..all, start..all, 0..end, start..end].map(|kept| self.rows[kept].to_vec()));
        }
        choices
    }
}
