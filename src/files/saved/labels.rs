//! Row and column labels: consecutive numbers or letters.

use super::field::Field;
use super::outline::used;

/// Consecutive numbers, rising or falling.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Run {
    pub first: i64,
    /// 1 or -1.
    pub step: i64,
    pub len: usize,
}

impl Run {
    /// The run that `numbers` are, or the index of the first one that breaks it.
    pub fn of(numbers: impl IntoIterator<Item = Option<i64>>) -> Result<Self, usize> {
        let mut run = Self { first: 0, step: 1, len: 0 };
        for number in numbers {
            match number {
                Some(number) if run.len == 0 => run.first = number,
                Some(number) if run.len == 1 && number == run.first - 1 => run.step = -1,
                Some(number) if number == run.at(run.len) => {}
                _ => return Err(run.len),
            }
            run.len += 1;
        }
        if run.len == 0 { Err(0) } else { Ok(run) }
    }

    pub fn at(self, index: usize) -> i64 {
        self.first + self.step * index as i64
    }

    pub fn last(self) -> i64 {
        self.at(self.len - 1)
    }

    pub fn position(self, number: i64) -> Option<usize> {
        usize::try_from((number - self.first) * self.step).ok().filter(|&index| index < self.len)
    }

    /// Whether these could be mere counts of rows or columns: up from 0 or 1, or down to 1.
    pub fn may_count(self) -> bool {
        if self.step == 1 { matches!(self.first, 0 | 1) } else { self.last() == 1 }
    }
}

/// What stands before the column labels.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Corner {
    Empty,
    /// A value, so the line may well be a row of the table.
    Value,
    /// In lower case.
    Named(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Script {
    Numbers,
    /// `a`, `b`, ...: the files of a chessboard, whose rows count from 1.
    Files,
    /// `A`, `B`, ...: files, or a spreadsheet's headings.
    Capitals,
}

/// A line that could be column labels.
#[derive(Clone, Debug)]
pub struct Header {
    pub line: u64,
    pub corner: Corner,
    /// The field of the first label.
    pub start: usize,
    pub labels: Run,
    pub script: Script,
}

impl Header {
    pub fn of_numbers(line: u64, fields: &[Field]) -> Vec<Self> {
        let used = used(fields);
        let header = |(corner, start): (Corner, usize)| {
            let labels = Run::of(fields[start..used.end].iter().map(|field| field.coordinate())).ok()?;
            Some(Self { line, corner, start, labels, script: Script::Numbers })
        };
        [(Corner::Empty, used.start), (Corner::Value, used.start + 1)].into_iter().filter_map(header).collect()
    }

    pub fn of_words(line: u64, texts: &[&str], fields: &[Field]) -> Option<Self> {
        let end = used(fields).end;
        let letter = |text: &str| match text.as_bytes() {
            [letter] if letter.is_ascii_alphabetic() => Some(i64::from(letter.to_ascii_lowercase() - b'a')),
            _ => None,
        };
        let (start, labels, script) = if letter(texts[end - 1]).is_some() {
            let start = texts[..end].iter().rposition(|text| letter(text).is_none()).map_or(0, |at| at + 1);
            let script = if texts[end - 1] < "a" { Script::Capitals } else { Script::Files };
            (start, Run::of(texts[start..end].iter().map(|text| letter(text))), script)
        } else {
            let start = fields.iter().rposition(|&field| field == Field::Word)? + 1;
            (start, Run::of(fields[start..end].iter().map(|field| field.coordinate())), Script::Numbers)
        };
        let name = texts[..start].concat().to_lowercase();
        // pandas calls an empty corner `Unnamed: 0`.
        let corner = if name.is_empty() || name.starts_with("unnamed") { Corner::Empty } else { Corner::Named(name) };
        Some(Self { line, corner, start, labels: labels.ok()?, script })
    }

    /// The axis that the corner gives to the rows: `y` in `y\x`.
    pub fn row_axis(&self) -> Option<&str> {
        let Corner::Named(name) = &self.corner else { return None };
        name.split('\\').next().filter(|axis| matches!(*axis, "x" | "y"))
    }
}
