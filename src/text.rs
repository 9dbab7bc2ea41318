//! Small helpers for the words and numbers in messages.

use std::fmt::Display;

/// `1234567` as `1,234,567`.
pub fn grouped(number: impl Into<u128>) -> String {
    let digits = number.into().to_string();
    let mut out = String::new();
    for (index, digit) in digits.chars().enumerate() {
        if index > 0 && (digits.len() - index) % 3 == 0 {
            out.push(',');
        }
        out.push(digit);
    }
    out
}

/// `1 cell`, `1,681 cells`, `2 queries`.
pub fn counted(count: u64, noun: &str) -> String {
    match noun.strip_suffix('y') {
        _ if count == 1 => format!("1 {noun}"),
        Some(stem) => format!("{} {stem}ies", grouped(count)),
        None => format!("{} {noun}s", grouped(count)),
    }
}

/// A size in binary units, such as `1.5 GiB`.
pub fn bytes(size: u128) -> String {
    const UNITS: [&str; 5] = ["KiB", "MiB", "GiB", "TiB", "PiB"];
    match (size.max(1).ilog2() as usize / 10).min(UNITS.len()) {
        0 => format!("{size} bytes"),
        power => format!("{:.1} {}", size as f64 / 1024_f64.powi(power as i32), UNITS[power - 1]),
    }
}

pub fn joined<T: Display>(items: impl IntoIterator<Item = T>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

/// `text` with the characters that could steer a terminal or reorder a line written as escapes.
pub fn printable(text: &str) -> String {
    let steers = |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.chars().map(|c| if c != '\n' && steers(c) { c.escape_default().to_string() } else { c.to_string() }).collect()
}

/// A user's text, cut short and in backticks.
pub fn quoted(text: &str) -> String {
    let shown: String = text.chars().take(40).collect();
    let more = if shown.len() < text.len() { "..." } else { "" };
    format!("`{}{more}`", printable(&shown).replace('\n', "\\n"))
}

/// The candidate that `word` is most likely a misspelling of.
pub fn closest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = word.chars().take(64).collect::<String>().to_lowercase();
    let scored = candidates.into_iter().map(|name| (strsim::osa_distance(&word, &name.to_lowercase()), name));
    scored.filter(|&(edits, name)| edits <= (name.len() + 1) / 3 && edits < name.len()).min().map(|(_, name)| name)
}

/// `2*x - y + 3` from the coefficients of named variables and a constant.
pub fn linear(terms: &[(i64, &str)], constant: i64) -> String {
    let mut parts: Vec<(i64, &str)> = terms.iter().copied().filter(|&(factor, _)| factor != 0).collect();
    parts.sort_by_key(|&(factor, _)| factor < 0);
    if constant != 0 || parts.is_empty() {
        parts.push((constant, ""));
    }
    let mut out = String::new();
    for (factor, name) in parts {
        out += match (out.is_empty(), factor < 0) {
            (true, true) => "-",
            (true, false) => "",
            (false, true) => " - ",
            (false, false) => " + ",
        };
        out += &match (factor.abs(), name) {
            (size, "") => size.to_string(),
            (1, name) => name.to_owned(),
            (size, name) => format!("{size} * {name}"),
        };
    }
    out
}

/// One item as it is, several as a Python tuple.
pub fn tuple<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    let items: Vec<T> = items.into_iter().collect();
    if items.len() == 1 { items[0].to_string() } else { format!("({})", joined(items, ", ")) }
}

/// A result of [`linear`], in parentheses unless it is a single name.
pub fn operand(expression: String) -> String {
    if expression.contains([' ', '-']) { format!("({expression})") } else { expression }
}

/// Joins `items` with `separator` into lines of about `width` columns that start with `indent`.
pub fn wrapped(items: impl IntoIterator<Item = String>, separator: &str, indent: &str, width: usize) -> String {
    let mut lines: Vec<String> = Vec::new();
    for item in items {
        match lines.last_mut() {
            Some(line) if line.len() + separator.len() + item.len() < width => *line += &format!("{separator}{item}"),
            _ => lines.push(format!("{indent}{item}")),
        }
    }
    lines.join(&format!("{}\n", separator.trim_end()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_read_well() {
        assert_eq!(counted(1_234_567, "query"), "1,234,567 queries");
        assert_eq!(counted(1, "cell"), "1 cell");
        assert_eq!(bytes(3 << 29), "1.5 GiB");
        assert_eq!(linear(&[(-2, "x"), (1, "y")], -3), "y - 2 * x - 3");
        assert_eq!(linear(&[(0, "x")], 0), "0");
    }

    #[test]
    fn escapes_cannot_reach_the_terminal() {
        assert_eq!(quoted("a\u{1b}[2J\n"), "`a\\u{1b}[2J\\n`");
    }
}
