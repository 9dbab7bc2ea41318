//! The reasons why a formula has no value at some cell.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cause {
    DivisionByZero,
    NegativeShift,
    /// A shift by a count that the language leaves undefined.
    BadShift,
    /// A signed result does not fit its type.
    Overflow,
    /// The result is an exact fraction.
    Fraction,
    /// The result is a floating-point number that is not whole.
    NotWhole,
    Infinite,
    BadIndex,
    MissingKey,
    /// A value of the right type that the operation does not take, such as `int("a")`.
    BadValue,
    /// An iterator is asked for an item after its last.
    Exhausted,
    Unassigned,
    NoReturn,
    Raised,
    EndOfInput,
    BadOutput,
    /// The program ends with a status other than 0.
    ExitStatus,
    /// A loop or a recursion runs on past what was unrolled.
    TooManySteps,
    /// Floating point may differ from exact arithmetic.
    Inexact,
    /// A number has more bits than its floating type.
    TooManyBits,
    /// The output has text whose format is not followed.
    Unspelt,
    /// The file's own function differs from the library's, which the compiler may use in its place.
    BuiltIn,
    /// Python's `next` finds no item inside `map` or `filter`, which takes that for its own end.
    EndsIterator,
    /// What happens depends on the queries or calls before this one.
    Stale,
}

impl Cause {
    /// Whether the value is merely unknown, so that the cell is neither right nor wrong.
    pub fn is_undecided(self) -> bool {
        matches!(
            self,
            Self::TooManySteps
                | Self::Inexact
                | Self::TooManyBits
                | Self::Unspelt
                | Self::BuiltIn
                | Self::EndsIterator
                | Self::Stale
        )
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Fault {
    pub cause: Cause,
    /// 0 is the call.
    pub line: usize,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let place = if self.line == 0 { "the call".to_owned() } else { format!("line {}", self.line) };
        let at = format!("{} {place}", if self.line == 0 { "in" } else { "on" });
        match self.cause {
            Cause::DivisionByZero => write!(f, "division by zero {at}"),
            Cause::NegativeShift => write!(f, "a negative shift {at}"),
            Cause::BadShift => write!(f, "an undefined shift {at}"),
            Cause::Overflow => write!(f, "signed overflow {at}"),
            Cause::Fraction => write!(f, "{place} gives a fraction; write `//` for `/` to round down"),
            Cause::NotWhole => write!(f, "{place} gives a fraction; round it with `floor` or `ceil`"),
            Cause::Infinite => write!(f, "{place} gives infinity; return -1 for unreachable"),
            Cause::BadIndex | Cause::MissingKey => write!(f, "the index or key {at} is out of range or missing"),
            Cause::BadValue => write!(f, "{place} raises an error, since a value does not fit its use"),
            Cause::Exhausted => write!(f, "{place} asks for an item after the last"),
            Cause::Unassigned => write!(f, "a variable {at} has no value yet"),
            Cause::NoReturn => write!(f, "the function {at} ends without `return`"),
            Cause::Raised => write!(f, "{place} raises an error or fails an assertion"),
            Cause::EndOfInput => write!(f, "{place} reads past the end of the input"),
            Cause::BadOutput => write!(f, "the output does not have the form that the problem asks for"),
            Cause::ExitStatus => write!(f, "{place} ends the program with a status other than 0"),
            Cause::TooManySteps => write!(f, "the loop or recursion {at} runs too long to follow"),
            Cause::Inexact => write!(f, "the floating point {at} computes on with a number that is rounded"),
            Cause::TooManyBits => write!(f, "the floating point {at} may not be exact"),
            Cause::Unspelt => write!(f, "the format of what it prints is not followed"),
            Cause::BuiltIn => write!(f, "the compiler may use its own function for the one that is called {at}"),
            Cause::EndsIterator => write!(f, "`next` {at} may end the `map` or `filter` that calls it"),
            Cause::Stale => write!(f, "what happens {at} depends on an earlier query or call"),
        }
    }
}
