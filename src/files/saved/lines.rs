//! Cuts a saved table into lines, and lines into fields.

use std::io::{BufRead, Read};
use std::ops::ControlFlow;

use crate::board::MAX_SIDE;
use crate::error::{Error, Result};
use crate::text;

/// The most rows or columns in a file: the widest window, with room for labels.
pub const MAX_FIELDS: usize = 2 * MAX_SIDE as usize + 100;

/// Enough for [`MAX_FIELDS`] numbers as `numpy.savetxt` writes them.
const MAX_LINE_BYTES: u64 = 64 << 20;

/// Calls `visit` with the number and the fields of each line that has any, until it breaks.
pub fn each(mut source: impl BufRead, mut visit: impl FnMut(u64, &[&str]) -> Result<ControlFlow<()>>) -> Result<()> {
    let mut bytes = Vec::new();
    for line in 1.. {
        bytes.clear();
        let read = source.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut bytes);
        if read.map_err(|cause| Error::io("read it", &cause))? == 0 {
            break;
        }
        let text = String::from_utf8_lossy(&bytes);
        let fields = split(&text);
        if bytes.len() as u64 == MAX_LINE_BYTES || fields.len() > MAX_FIELDS {
            let limit =
                format!("{} or {} fields", text::bytes(MAX_LINE_BYTES.into()), text::grouped(MAX_FIELDS as u64));
            return Err(Error::limit(format!("line {line} is longer than {limit}")).help("write one row a line"));
        }
        if !fields.is_empty() && visit(line, &fields)?.is_break() {
            break;
        }
    }
    Ok(())
}

/// Each line shows its own delimiter, so a title need not share the table's.
fn split(line: &str) -> Vec<&str> {
    let line = unbracketed(line.trim_end_matches(['\n', '\u{1a}']));
    let inner = line.trim();
    if inner.contains("--") && inner.chars().all(|c| "-+|: ".contains(c)) {
        return Vec::new();
    }
    // A comma beside a semicolon or a tab is a decimal comma.
    let delimiter = if inner.contains(';') {
        ';'
    } else if inner.contains(',') && (!inner.contains('\t') || inner.contains(",\t")) {
        ','
    } else if line.contains('\t') && !inner.contains(' ') || inner.contains('\t') && !has_spaced_numbers(inner) {
        '\t'
    } else {
        let words = inner.split(|c: char| c.is_whitespace() || c == '|').filter(|word| !word.is_empty());
        return words.map(unquoted).take(MAX_FIELDS + 1).collect();
    };
    let mut quoted = false;
    let ends_field = |c: char| {
        quoted ^= c == '"';
        c == delimiter && !quoted
    };
    line.split(ends_field).map(unquoted).take(MAX_FIELDS + 1).collect()
}

/// Whether spaces, and not only tabs, separate the numbers.
fn has_spaced_numbers(line: &str) -> bool {
    line.split('\t').any(|field| field.trim().contains(' ') && !field.contains(char::is_alphabetic))
}

/// A row of a printed Python list, NumPy array or C array, without its brackets.
fn unbracketed(line: &str) -> &str {
    let line = line.strip_prefix("array(").unwrap_or(line);
    if !line.trim_start().starts_with(['[', ']', '{', '}']) {
        return line;
    }
    line.trim_matches(|c: char| c.is_whitespace() || "[]{}),;".contains(c))
}

fn unquoted(field: &str) -> &str {
    let field = field.trim();
    field.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).map_or(field, str::trim)
}
