//! The functions that every formula has.

use super::Lowerer;
use super::value::Value;
use crate::error::Result;
use crate::formula::interval::Operator::{Max, Min};
use crate::formula::program::Unary;
use crate::formula::syntax::{Argument, Brackets, Callee};
use crate::text;

const MATH: [&str; 5] = ["floor", "ceil", "trunc", "fabs", "pow"];
const OTHERS: [&str; 12] =
    ["abs", "min", "max", "int", "divmod", "sorted", "float", "bool", "sum", "len", "tuple", "list"];

impl<'a> Lowerer<'a> {
    pub fn builtin(&mut self, callee: Callee, arguments: &'a [Argument<'a>]) -> Result<Value> {
        let name = match callee {
            Callee::Plain(name) | Callee::Math(name) if MATH.contains(&name) => name,
            Callee::Plain(name) if OTHERS.contains(&name) => name,
            Callee::Plain(name) | Callee::Math(name) | Callee::Method(name) => {
                let known = MATH.into_iter().chain(OTHERS).chain(self.defs.keys().map(|key| key.0));
                let help = match text::closest(name, known) {
                    _ if name == "map" => "apply the function to each value: `abs(x), abs(y)`".into(),
                    Some(similar) if similar != name => format!("did you mean `{similar}`?"),
                    _ => "a formula has abs, min, max, floor, ceil, int, divmod and sorted; --program checks any code"
                        .into(),
                };
                return self.refuse(format!("unknown function {}", text::quoted(name)), help);
            }
        };
        let (reverse, arguments) = match arguments.split_last() {
            Some((Argument { keyword: Some("reverse"), value }, rest)) if name == "sorted" => {
                (Some(self.value(value)?), rest)
            }
            _ => (None, arguments),
        };
        if let Some(keyword) = arguments.iter().find_map(|argument| argument.keyword) {
            return self.refuse(format!("`{name}` takes no `{keyword}=` in a formula"), "pass plain values");
        }
        let values = self.values(arguments.iter().map(|argument| &argument.value))?;
        match (name, &values[..]) {
            ("min" | "max", [Value::Sequence(sequence)]) => self.extreme(name, &sequence.items),
            ("min" | "max", [_, _, ..]) => self.extreme(name, &values),
            ("abs", [value]) => self.signwise(Unary::Abs, value),
            ("fabs", [value]) => self.ratio(value).and_then(|ratio| self.signwise(Unary::Abs, &Value::Fraction(ratio))),
            ("floor" | "ceil" | "int" | "trunc", [value]) => {
                let ratio = self.ratio(value)?;
                let (floor, ceil) = (self.floor(ratio)?, self.ceil(ratio)?);
                Ok(Value::Int(match name {
                    "ceil" => ceil,
                    "int" | "trunc" if floor != ceil => self.by_sign(ratio.numerator, ceil, floor)?,
                    _ => floor,
                }))
            }
            ("float", [value]) => self.ratio(value).map(Value::Fraction),
            ("bool", [value]) => self.truth(value).map(Value::Bool),
            ("pow", [base, exponent]) => self.arithmetic("**", base, exponent),
            ("divmod", [a, b]) => {
                let both = vec![self.arithmetic("//", a, b)?, self.arithmetic("%", a, b)?];
                self.sequence(Brackets::Tuple, both)
            }
            ("sorted" | "sum" | "len" | "tuple" | "list", [whole @ Value::Sequence(sequence)])
                if sequence.brackets != Brackets::Set =>
            {
                let items = sequence.items.clone();
                match name {
                    "sorted" => self.sorted(items, reverse),
                    "sum" => {
                        items.iter().try_fold(Value::Int(self.int(0)?), |sum, item| self.arithmetic("+", &sum, item))
                    }
                    "len" => {
                        self.int(items.len() as i128).and_then(|length| self.needing(&[whole], Value::Int(length)))
                    }
                    _ => self.sequence(if name == "list" { Brackets::List } else { Brackets::Tuple }, items),
                }
            }
            _ => self.refuse(
                format!("`{name}` does not take these arguments"),
                "call it as in `abs(x)`, `max(a, b)`, `divmod(a, 3)` or `sorted((a, b))`",
            ),
        }
    }

    fn extreme(&mut self, name: &str, values: &[Value]) -> Result<Value> {
        let Some((first, rest)) = values.split_first() else {
            return self.refuse(format!("`{name}` of nothing has no value"), "give it at least one number");
        };
        self.ratio(first)?;
        rest.iter()
            .try_fold(first.clone(), |best, value| self.termwise(if name == "min" { Min } else { Max }, &best, value))
    }

    /// An insertion sort, unrolled.
    fn sorted(&mut self, mut items: Vec<Value>, reverse: Option<Value>) -> Result<Value> {
        let descending = match reverse {
            None => false,
            Some(Value::Bool(id) | Value::Int(id)) if self.constant(id).is_some() => self.constant(id) != Some(0),
            Some(_) => return self.refuse("`reverse` must be `True` or `False`", "use `min` and `max` instead"),
        };
        for at in (1..items.len()).flat_map(|end| (0..end).rev()) {
            let (a, b) = (&items[at], &items[at + 1]);
            (items[at], items[at + 1]) = (self.termwise(Min, a, b)?, self.termwise(Max, a, b)?);
        }
        if descending {
            items.reverse();
        }
        self.sequence(Brackets::List, items)
    }
}
