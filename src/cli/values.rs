//! Reads the values of arguments: numbers, sizes, cells and windows.
//!
//! A number too large for its type saturates, so that it gets the message of the limit that it breaks.

use std::num::IntErrorKind;
use std::time::Duration;

use crate::board::Board;
use crate::error::{Error, Result};
use crate::geometry::{Cell, Step, Window};
use crate::text;

fn integer(text: &str) -> Option<i64> {
    text.trim().parse().map_or_else(
        |error: std::num::ParseIntError| match error.kind() {
            IntErrorKind::PosOverflow => Some(i64::MAX),
            IntErrorKind::NegOverflow => Some(-i64::MAX),
            _ => None,
        },
        Some,
    )
}

fn malformed(flag: &str, text: &str, expected: &str) -> Error {
    Error::input(format!("{} is not {expected}", text::quoted(text))).within(flag)
}

/// A whole number, zero or more. `flag` names the argument in the error, here and below.
pub fn count(flag: &str, text: &str) -> Result<u64> {
    integer(text).and_then(|number| u64::try_from(number).ok()).ok_or_else(|| {
        malformed(flag, text, "a whole number, 0 or more").help(format!("write it in digits, as in `{flag} 1000`"))
    })
}

/// A positive number of seconds, with or without a fraction.
pub fn seconds(flag: &str, text: &str) -> Result<Duration> {
    /// Longer than anyone waits, and short enough to add to any clock.
    const LONGEST: f64 = 1e9;
    let seconds = text.trim().trim_end_matches('s').parse::<f64>().ok().filter(|&seconds| seconds > 0.0);
    seconds.map(|seconds| Duration::from_secs_f64(seconds.min(LONGEST))).ok_or_else(|| {
        malformed(flag, text, "a positive number of seconds").help(format!("write `{flag} 60` or `{flag} 0.5`"))
    })
}

/// Bytes, or `K`, `M`, `G` or `T` of them in powers of 1,024.
pub fn size(flag: &str, text: &str) -> Result<u64> {
    let upper = text.trim().to_ascii_uppercase();
    let short = upper.strip_suffix("IB").or(upper.strip_suffix('B')).unwrap_or(&upper);
    let unit = "KMGT".chars().zip(1..).find_map(|(unit, power)| Some((short.strip_suffix(unit)?, power)));
    let (number, power) = unit.unwrap_or((short, 0));
    let bytes = number.trim().parse::<f64>().ok().map(|number| number * 1024_f64.powi(power));
    bytes.filter(|&bytes| bytes >= 1.0).map(|bytes| bytes as u64).ok_or_else(|| {
        malformed(flag, text, "a size").help("write bytes, or a number with K, M, G or T, as in `100M` or `8G`")
    })
}

/// A board's `WxH`.
pub fn board(flag: &str, text: &str) -> Result<Board> {
    let side = |text: &str| u64::try_from(integer(text)?).ok();
    match text.split_once(['x', 'X', '×']).and_then(|(width, height)| side(width).zip(side(height))) {
        Some((width, height)) => Board::new(width, height),
        None => Err(malformed(flag, text, "a board's size").help("write the width, `x` and the height, as in `8x8`")),
    }
}

/// `X0..X1,Y0..Y1`. The view checks that the ends are in order and in range.
pub fn window(flag: &str, text: &str) -> Result<Window> {
    let range = |text: &str| text.split_once("..").and_then(|(low, high)| integer(low).zip(integer(high)));
    match text.split_once(',').and_then(|(columns, rows)| range(columns).zip(range(rows))) {
        Some(((left, right), (bottom, top))) => Ok(Window { left, right, bottom, top }),
        None => Err(malformed(flag, text, "a window").help("write X0..X1,Y0..Y1, ends included, as in `-5..5,0..19`")),
    }
}

/// `DX,DY`, with or without parentheses.
pub fn step(flag: &str, text: &str) -> Result<Step> {
    let bare = text.trim().strip_prefix('(').and_then(|rest| rest.strip_suffix(')')).unwrap_or(text);
    let Some((dx, dy)) = bare.split_once(',').and_then(|(dx, dy)| integer(dx).zip(integer(dy))) else {
        return Err(malformed(flag, text, "two whole numbers").help("join them with a comma, as in `3,-4`"));
    };
    Cell::new(dx, dy).within_limit().map(Cell::offset).map_err(|error| error.within(flag))
}

/// `X,Y`, or on a board a square such as `e4`.
pub fn cell(flag: &str, text: &str, on_board: bool) -> Result<Cell> {
    match square(text.trim()) {
        Some(cell) if on_board => Ok(cell),
        Some(_) => Err(Error::input(format!("{} names a square of a board", text::quoted(text)))
            .help("add --board 8x8, or write the cell as X,Y")
            .within(flag)),
        None if text.contains(',') => Ok(Cell::ORIGIN + step(flag, text)?),
        None => {
            Err(malformed(flag, text, "a cell").help("write X,Y as in `3,-4`, or on a board a square such as `e4`"))
        }
    }
}

fn square(text: &str) -> Option<Cell> {
    let file = text.bytes().next().filter(u8::is_ascii_alphabetic)?.to_ascii_lowercase();
    let rank = Some(&text[1..]).filter(|rank| rank.bytes().all(|byte| byte.is_ascii_digit())).and_then(integer)?;
    Some(Cell::new((file - b'a').into(), rank - 1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_read_as_people_write_them() {
        assert_eq!(size("", "100M").unwrap(), 100 << 20);
        assert_eq!(size("", "1.5 GiB").unwrap(), 3 << 29);
        assert_eq!(size("", "4096").unwrap(), 4096);
        assert_eq!(seconds("", "0.25").unwrap(), Duration::from_millis(250));
        assert_eq!(cell("", "E4", true).unwrap(), Cell::new(4, 3));
        assert_eq!(cell("", "(-3, 4)", false).unwrap(), Cell::new(-3, 4));
        assert_eq!(window("", "-5..-1,0..19").unwrap().to_string(), "-5..-1,0..19");
        assert!(["", "-1", "nan", "0", "8X"].iter().all(|text| size("", text).is_err() && seconds("", text).is_err()));
    }
}
