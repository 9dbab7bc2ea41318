//! Exact arithmetic on integers and fractions, written in integer operations.

use num_integer::Integer;

use super::Lowerer;
use super::value::{Shape, Value};
use crate::error::Result;
use crate::formula::interval::Operator::{self, *};
use crate::formula::program::{Binary, Kind, NodeId, Unary};

/// The denominator is positive wherever the formula has not already failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ratio {
    pub numerator: NodeId,
    pub denominator: NodeId,
}

impl Lowerer<'_> {
    pub fn ratio(&mut self, value: &Value) -> Result<Ratio> {
        let numerator = match value {
            Value::Fraction(ratio) => return Ok(*ratio),
            Value::Int(id) => *id,
            Value::Bool(id) => self.unary(Unary::Count, *id)?,
            _ => return self.refuse("a number is needed here, not a collection", "unpack or index it first"),
        };
        Ok(Ratio { numerator, denominator: self.int(1)? })
    }

    /// An operand that Python does not accept as a float.
    pub fn whole(&mut self, value: &Value) -> Result<NodeId> {
        if matches!(value, Value::Fraction(_)) {
            return self.refuse("an integer is needed here, not a fraction", "write `//` for `/`, or use int()");
        }
        Ok(self.ratio(value)?.numerator)
    }

    pub fn fraction(&mut self, numerator: NodeId, denominator: NodeId) -> Result<Value> {
        Ok(Value::Fraction(match (self.constant(numerator), self.constant(denominator)) {
            (Some(above), Some(below @ 1..)) => {
                let common = (above % below).gcd(&below);
                Ratio { numerator: self.int(above / common)?, denominator: self.int(below / common)? }
            }
            _ => Ratio { numerator, denominator },
        }))
    }

    /// A fraction if one of `operands` is, else an integer.
    fn number(&mut self, operands: &[&Value], numerator: NodeId, denominator: NodeId) -> Result<Value> {
        let is_fraction = operands.iter().any(|operand| matches!(operand, Value::Fraction(_)));
        if is_fraction { self.fraction(numerator, denominator) } else { Ok(Value::Int(numerator)) }
    }

    /// The numerator of `value` over `denominator`, a multiple of its own constant one.
    pub fn numerator_over(&mut self, value: &Value, denominator: i128) -> Result<NodeId> {
        let ratio = self.ratio(value)?;
        let factor =
            self.int(denominator / self.constant(ratio.denominator).expect("the shape says it is constant"))?;
        self.integer(Mul, ratio.numerator, factor)
    }

    /// Both numerators over a common denominator, and that denominator.
    pub fn align(&mut self, a: &Value, b: &Value) -> Result<[NodeId; 3]> {
        let (left, right) = (self.ratio(a)?, self.ratio(b)?);
        if let Some(Shape::Fraction(Some(common))) = self.joint_shape([a, b]) {
            return Ok([self.numerator_over(a, common)?, self.numerator_over(b, common)?, self.int(common)?]);
        }
        Ok([
            self.integer(Mul, left.numerator, right.denominator)?,
            self.integer(Mul, right.numerator, left.denominator)?,
            self.integer(Mul, left.denominator, right.denominator)?,
        ])
    }

    pub fn arithmetic(&mut self, symbol: &str, a: &Value, b: &Value) -> Result<Value> {
        let bitwise = match symbol {
            "+" => return self.termwise(Add, a, b),
            "-" => return self.termwise(Sub, a, b),
            "%" => return self.termwise(Mod, a, b),
            "//" => {
                let [left, right, _] = self.align(a, b)?;
                let (quotient, one) = (self.integer(Div, left, right)?, self.int(1)?);
                return self.number(&[a, b], quotient, one);
            }
            "*" => {
                let (left, right) = (self.ratio(a)?, self.ratio(b)?);
                let numerator = self.integer(Mul, left.numerator, right.numerator)?;
                let denominator = self.integer(Mul, left.denominator, right.denominator)?;
                return self.number(&[a, b], numerator, denominator);
            }
            "/" => return self.divide(a, b),
            "**" => return self.power(a, b),
            "<<" => Binary::ShiftLeft,
            ">>" => Binary::ShiftRight,
            "&" => Binary::Integer(And),
            "|" => Binary::Integer(Or),
            _ => Binary::Integer(Xor),
        };
        let (a, b) = (self.whole(a)?, self.whole(b)?);
        self.binary(bitwise, a, b).map(Value::Int)
    }

    /// An operation that can be done on the numerators once the denominators agree.
    pub fn termwise(&mut self, operator: Operator, a: &Value, b: &Value) -> Result<Value> {
        let [left, right, denominator] = self.align(a, b)?;
        let numerator = self.integer(operator, left, right)?;
        self.number(&[a, b], numerator, denominator)
    }

    /// Negation or absolute value.
    pub fn signwise(&mut self, operator: Unary, value: &Value) -> Result<Value> {
        let ratio = self.ratio(value)?;
        let numerator = self.unary(operator, ratio.numerator)?;
        self.number(&[value], numerator, ratio.denominator)
    }

    fn divide(&mut self, a: &Value, b: &Value) -> Result<Value> {
        let (a, b) = (self.ratio(a)?, self.ratio(b)?);
        let mut numerator = self.integer(Mul, a.numerator, b.denominator)?;
        if !self.program[b.numerator].is_natural {
            let negated = self.unary(Unary::Negate, numerator)?;
            numerator = self.by_sign(b.numerator, negated, numerator)?;
        }
        let size = self.unary(Unary::Abs, b.numerator)?;
        let divisor = self.unary(Unary::Divisor, size)?;
        let denominator = self.integer(Mul, a.denominator, divisor)?;
        self.fraction(numerator, denominator)
    }

    /// `negative if test < 0 else otherwise`.
    pub fn by_sign(&mut self, test: NodeId, negative: NodeId, otherwise: NodeId) -> Result<NodeId> {
        if self.program[test].is_natural {
            return Ok(otherwise);
        } else if let Some(value) = self.constant(test) {
            return Ok(if value < 0 { negative } else { otherwise });
        }
        let zero = self.int(0)?;
        let is_negative = self.integer(Less, test, zero)?;
        self.add(Kind::Conditional([is_negative, negative, otherwise]))
    }

    fn power(&mut self, base: &Value, exponent: &Value) -> Result<Value> {
        let (ratio, times) = (self.ratio(base)?, self.ratio(exponent)?);
        if self.constant(times.denominator) != Some(1) {
            return self.refuse("a fractional power has no exact value", "compare squares instead of taking a root");
        }
        let (times, zero) = (times.numerator, self.int(0)?);
        let raised = |this: &mut Self, times: NodeId| {
            let numerator = this.integer(Pow, ratio.numerator, times)?;
            let is_whole = this.constant(ratio.denominator) == Some(1);
            let denominator = if is_whole { ratio.denominator } else { this.integer(Pow, ratio.denominator, times)? };
            this.number(&[base, exponent], numerator, denominator)
        };
        if self.program[times].is_natural {
            return raised(self, times);
        }
        if [ratio.numerator, ratio.denominator].map(|id| self.constant(id)) == [Some(-1), Some(1)] {
            // The sign trick `(-1) ** (x + y)` stays linear. Python gives a float for a negative power.
            let two = self.int(2)?;
            let parity = self.integer(Mod, times, two)?;
            let sign = raised(self, parity)?;
            return self.ratio(&sign).map(Value::Fraction);
        }
        let negated = self.unary(Unary::Negate, times)?;
        let (up, down) = (self.integer(Max, times, zero)?, self.integer(Max, negated, zero)?);
        let (above, below) = (raised(self, up)?, raised(self, down)?);
        self.divide(&above, &below)
    }

    pub fn floor(&mut self, ratio: Ratio) -> Result<NodeId> {
        self.integer(Div, ratio.numerator, ratio.denominator)
    }

    pub fn ceil(&mut self, ratio: Ratio) -> Result<NodeId> {
        let one = self.int(1)?;
        let almost = self.integer(Sub, ratio.denominator, one)?;
        let raised = self.integer(Add, ratio.numerator, almost)?;
        self.integer(Div, raised, ratio.denominator)
    }

    /// Python's truth value.
    pub fn truth(&mut self, value: &Value) -> Result<NodeId> {
        if let Value::Bool(id) = value {
            return Ok(*id);
        }
        let (ratio, zero) = (self.ratio(value)?, self.int(0)?);
        let is_nonzero = self.binary(Binary::NotEqual, ratio.numerator, zero)?;
        self.after([ratio.denominator], is_nonzero)
    }
}
