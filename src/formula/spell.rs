//! Writes the pieces of a derived formula as Python text. `names` are the names of a cell's two coordinates.

use std::fmt::Display;

use crate::geometry::{Congruence, Step};
use crate::text;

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
    if items.len() == 1 { items[0].to_string() } else { format!("({})", text::joined(items, ", ")) }
}

/// A result of [`linear`], in parentheses unless it is a single name.
pub fn operand(expression: String) -> String {
    if expression.contains([' ', '-']) { format!("({expression})") } else { expression }
}

/// `factors.dot(cell) + constant`.
pub fn dot(factors: Step, constant: i64, names: [&str; 2]) -> String {
    linear(&[(factors.dx, names[0]), (factors.dy, names[1])], constant)
}

/// `factors.dot(cell) >= least`.
pub fn at_least(factors: Step, least: i64, names: [&str; 2]) -> String {
    match factors.dx.max(factors.dy) {
        1.. => format!("{} >= {least}", dot(factors, 0, names)),
        _ => format!("{} <= {}", dot(-factors, 0, names), -least),
    }
}

pub fn residue(congruence: Congruence, names: [&str; 2]) -> String {
    let product = dot(congruence.factors, 0, names);
    if congruence.modulus == 0 { product } else { format!("{} % {}", operand(product), congruence.modulus) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sums_read_well() {
        assert_eq!(linear(&[(-2, "x"), (1, "y")], -3), "y - 2 * x - 3");
        assert_eq!(linear(&[(0, "x")], 0), "0");
        assert_eq!(at_least(Step::new(-1, 0), 2, ["x", "y"]), "x <= -2");
    }
}
