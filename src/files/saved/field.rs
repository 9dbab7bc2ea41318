//! What one field of a saved table means.

use crate::geometry::MAX_COORDINATE;

/// Spellings of "unreachable", in lower case. `#` is a blocked cell in the text format.
const UNREACHABLE: [&str; 13] =
    ["inf", "+inf", "infinity", "∞", "nan", "-nan", "na", "n/a", "#n/a", "<na>", "none", "null", "#"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    Empty,
    Unreachable,
    Whole(i64),
    /// A number that no distance can equal: it has a fraction, or is past 64 bits.
    Other,
    Word,
}

impl Field {
    pub fn of(text: &str) -> Self {
        if let Ok(number) = text.parse() {
            Self::Whole(number)
        } else if text.is_empty() {
            Self::Empty
        } else if let Some(number) = decimal(text.strip_suffix(['*', ':']).unwrap_or(text)) {
            number
        } else if UNREACHABLE.iter().any(|word| word.eq_ignore_ascii_case(text)) {
            Self::Unreachable
        } else {
            Self::Word
        }
    }

    /// The number, if it is small enough to be a coordinate or a label.
    pub fn coordinate(self) -> Option<i64> {
        match self {
            Self::Whole(number) if (-MAX_COORDINATE..=MAX_COORDINATE).contains(&number) => Some(number),
            _ => None,
        }
    }
}

/// Reads `3.0`, `3,0` or `3.000e+00` digit by digit: through a float, `3.0000000000000001` would pass for 3.
fn decimal(text: &str) -> Option<Field> {
    let (sign, text) = text.strip_prefix(['-', '−']).map_or((1, text.strip_prefix('+').unwrap_or(text)), |t| (-1, t));
    let (digits, exponent) = match text.split_once(['e', 'E']) {
        Some((digits, exponent)) => (digits, Some(exponent.parse::<i32>().ok()?)),
        None => (text, None),
    };
    let (whole, fraction) = digits.split_once(['.', ',']).unwrap_or((digits, ""));
    // `1,000` is one or a thousand.
    let is_ambiguous = fraction.len() == 3 && exponent.is_none() && digits.contains(',');
    let all = || whole.bytes().chain(fraction.bytes());
    if is_ambiguous || all().next().is_none() || !all().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let Some(zeros) = all().rev().position(|byte| byte != b'0') else { return Some(Field::Whole(0)) };
    let scale = i64::from(exponent.unwrap_or(0)) + zeros as i64 - fraction.len() as i64;
    let mut significant = all().take(whole.len() + fraction.len() - zeros);
    let number = significant
        .try_fold(0_i64, |number, byte| number.checked_mul(10)?.checked_add(i64::from(byte - b'0')))
        .and_then(|number| number.checked_mul(10_i64.checked_pow(scale.try_into().ok()?)?));
    Some(number.map_or(Field::Other, |number| Field::Whole(sign * number)))
}

#[cfg(test)]
mod tests {
    use super::Field::{self, Other, Unreachable, Whole, Word};

    #[test]
    fn decimals_are_exact() {
        for (text, field) in [
            ("3.0", Whole(3)),
            ("3,00", Whole(3)),
            ("3.", Whole(3)),
            ("1.200000000000000000e+01", Whole(12)),
            ("300e-2", Whole(3)),
            ("-0.0", Whole(0)),
            ("−1", Whole(-1)),
            ("4*", Whole(4)),
            ("3.0000000000000001", Other),
            ("2.9999999999999999", Other),
            ("1e400", Other),
            ("NaN", Unreachable),
            ("-inf", Word),
            ("1,000", Word),
            (".", Word),
            ("e5", Word),
        ] {
            assert_eq!(Field::of(text), field, "{text}");
        }
    }
}
