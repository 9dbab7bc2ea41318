//! What printed code needs beside the formula: Python's arithmetic, constant tables and headers.

use super::Language;
use crate::formula::lookup::Lookup;
use crate::formula::spell;
use crate::text;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Helper {
    FloorDiv,
    FloorMod,
    ExactDiv,
    Power,
}

impl Helper {
    pub fn name(self) -> &'static str {
        ["floor_div", "floor_mod", "exact_div", "power"][self as usize]
    }

    /// Python has all but the exact division built in, and Rust has powers.
    pub fn source(self, language: Language) -> &'static str {
        match (self, language) {
            (Self::FloorDiv, Language::Cpp) => {
                "// Rounds down; `/` rounds towards zero.\n\
                 inline long long floor_div(long long a, long long b) {\n    return a / b - (a % b != 0 && (a < 0) != (b < 0));\n}"
            }
            (Self::FloorDiv, _) => {
                "/// Rounds down; `/` rounds towards zero.\n\
                 fn floor_div(a: i64, b: i64) -> i64 {\n    a / b - i64::from(a % b != 0 && (a < 0) != (b < 0))\n}"
            }
            (Self::FloorMod, Language::Cpp) => {
                "// Has the sign of b; `%` has the sign of a.\n\
                 inline long long floor_mod(long long a, long long b) {\n    return a % b + (a % b != 0 && (a < 0) != (b < 0) ? b : 0);\n}"
            }
            (Self::FloorMod, _) => {
                "/// Has the sign of `b`; `%` has the sign of `a`.\n\
                 fn floor_mod(a: i64, b: i64) -> i64 {\n    a % b + if a % b != 0 && (a < 0) != (b < 0) { b } else { 0 }\n}"
            }
            (Self::ExactDiv, _) => language.pick(
                "def exact_div(a: int, b: int) -> int:\n    assert a % b == 0\n    return a // b",
                "inline long long exact_div(long long a, long long b) {\n    if (a % b != 0) std::abort();\n    return a / b;\n}",
                "fn exact_div(a: i64, b: i64) -> i64 {\n    assert_eq!(a % b, 0);\n    a / b\n}",
            ),
            (Self::Power, Language::Cpp) => {
                "inline long long power(long long base, long long n) {\n    \
                 return n == 0 ? 1 : n == 1 ? base : power(base * base, n / 2) * (n % 2 ? base : 1);\n}"
            }
            (Self::Power, _) => {
                "fn power(base: i64, n: i64) -> i64 {\n    \
                 if n < 2 { if n == 0 { 1 } else { base } } else { power(base * base, n / 2) * power(base, n % 2) }\n}"
            }
        }
    }
}

/// One number as it is, several as a tuple.
pub fn key<T: std::fmt::Display>(language: Language, parts: &[T]) -> String {
    if language == Language::Cpp && parts.len() > 1 {
        format!("{{{}}}", text::joined(parts, ", "))
    } else {
        spell::tuple(parts)
    }
}

pub fn lookup(language: Language, name: &str, lookup: &Lookup) -> String {
    let entries = lookup.entries().iter().map(|(parts, value)| (key(language, parts), value));
    let types = vec![language.pick("int", "long long", "i64"); lookup.bounds().len()];
    match language {
        Language::Python => {
            let entries = entries.map(|(key, value)| format!("{key}: {value}"));
            format!("{name} = {{\n{},\n}}", text::wrapped(entries, ", ", "    ", 100))
        }
        Language::Cpp => {
            let entries = text::wrapped(entries.map(|(key, value)| format!("{{{key}, {value}}}")), ", ", "    ", 100);
            let key = if types.len() == 1 { types[0].into() } else { format!("std::tuple<{}>", types.join(", ")) };
            format!("const std::map<{key}, long long> {name} = {{\n{entries},\n}};")
        }
        Language::Rust => {
            let arms = text::wrapped(entries.map(|(key, value)| format!("{key} => {value}")), ", ", "        ", 100);
            let key = key(language, &types);
            format!(
                "fn {name}(key: {key}) -> Option<i64> {{\n    Some(match key {{\n{arms},\n        _ => return None,\n    }})\n}}"
            )
        }
    }
}

/// The `#include` lines that the C++ in `code` needs.
pub fn includes(code: &str) -> String {
    const HEADERS: [(&str, &[&str]); 4] = [
        ("algorithm", &["std::min", "std::max"]),
        ("cstdlib", &["std::llabs", "std::abort"]),
        ("map", &["std::map"]),
        ("tuple", &["std::tuple"]),
    ];
    let needed = HEADERS.iter().filter(|(_, names)| names.iter().any(|name| code.contains(name)));
    needed.map(|(header, _)| format!("#include <{header}>\n")).collect()
}
