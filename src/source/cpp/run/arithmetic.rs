//! Conversions between numbers, and the operators on values.

use super::{Integer, Operand, Run, Sequence, Type};
use crate::source::machine::Operator::{Add, Div, Equal, Less, Mul, Sub};
use crate::source::machine::{Cause, Merged, Number, Operator, Precision, Real, Result, Test, Value};

impl Run<'_, '_> {
    /// The value of a comparison.
    pub(super) fn boolean(&self, test: Test) -> Operand {
        Operand::integer(test, if self.file.is_c { Integer::INT } else { Integer::BOOL })
    }

    pub(super) fn truth(&mut self, operand: &Operand) -> Result<Test> {
        match operand.kind {
            Type::Integer(_) => self.integer(operand).map(|number| self.machine.is_nonzero(number)),
            Type::Real(precision) => self.real(operand, precision).map(|real| self.machine.real_is_nonzero(real)),
            Type::Found => self.load(operand).map(|found| self.machine.is_nonzero(Number::of(found))),
            Type::Stream(_) => self.is_good(operand),
            Type::Pointer(_) => self.is_set(operand),
            _ => self.refuse("only a number, a pointer or a stream can be tested"),
        }
    }

    /// A number converted to a floating type.
    pub(super) fn real(&mut self, operand: &Operand, to: Precision) -> Result<Real> {
        match (&operand.kind, self.load(operand)?) {
            (Type::Real(from), Value::Real(real)) => Ok(self.machine.real_converted(*real, *from, to)),
            (Type::Integer(_), Value::Int(number)) => Ok(self.machine.real(number, to)),
            (kind, _) if kind.is_number() && self.machine.is_dead() => Ok(Real::ZERO),
            _ => self.refuse("only a number is supported here"),
        }
    }

    /// A number converted to an integer type.
    #[inline]
    pub(super) fn converted(&mut self, operand: &Operand, to: Integer) -> Result<Number> {
        match operand.kind {
            Type::Integer(from) => self.integer(operand).and_then(|number| self.narrowed(number, from, to)),
            _ if to.bits() == 1 => Ok(self.truth(operand)?.into()),
            Type::Real(precision) => {
                let real = self.real(operand, precision)?;
                let whole = self.machine.truncated(real);
                let whole = self.without_overflow(whole, to);
                if to == Integer::CHAR { self.narrowed(whole, Integer::LONG, to) } else { Ok(whole) }
            }
            _ => self.refuse("only a number is supported here"),
        }
    }

    /// Notes that a zero which comes from `real` may have a minus, which shows when it is printed.
    pub(super) fn note_sign(&mut self, real: Real) {
        if self.machine.is_connected() && !self.console.may_have_negative_zero {
            self.console.may_have_negative_zero = self.machine.floor(real).range.low < 0;
        }
    }

    pub(super) fn unary(&mut self, operator: &str, operand: &Operand) -> Result<Operand> {
        let zero = Operand::integer(0, Integer::INT);
        match (operator, &operand.kind) {
            ("!", _) => {
                let test = self.truth(operand)?;
                let opposite = self.machine.not(test);
                Ok(self.boolean(opposite))
            }
            ("+", Type::Real(_)) => self.copy(operand.clone()),
            ("-", &Type::Real(precision)) => {
                let real = self.real(operand, precision)?;
                self.console.may_have_negative_zero |= !real.is_constant() || real == Real::ZERO;
                Ok(Operand::real(self.machine.real_negated(real), precision))
            }
            // In every type, the value with all bits set is -1 converted to it, and taking away never overflows.
            ("~", Type::Integer(_)) => self.operate("-", &Operand::integer(-1, Integer::INT), operand),
            ("+" | "-", Type::Integer(_)) => self.operate(operator, &zero, operand),
            _ => self.refuse("this operator is not supported for this type"),
        }
    }

    /// Any binary operator but `&&`, `||`, the comma, the assignments and those of streams.
    pub(super) fn operate(&mut self, operator: &str, a: &Operand, b: &Operand) -> Result<Operand> {
        let comparison = match operator {
            "<" | ">=" => Some((Less, a, b)),
            ">" | "<=" => Some((Less, b, a)),
            "==" | "!=" => Some((Equal, a, b)),
            _ => None,
        };
        match (&a.kind, &b.kind, comparison) {
            (Type::Integer(kind), Type::Integer(_), None) if matches!(operator, "<<" | ">>") => {
                let numbers = [self.integer(a)?, self.integer(b)?];
                Ok(Operand::integer(
                    self.shift(operator == "<<", numbers[0], numbers[1], kind.promoted()),
                    kind.promoted(),
                ))
            }
            (Type::Integer(first), Type::Integer(second), None) => {
                let kind = first.common(*second);
                let numbers = [self.converted(a, kind)?, self.converted(b, kind)?];
                Ok(Operand::integer(self.arithmetic(operator, numbers[0], numbers[1], kind)?, kind))
            }
            _ if a.kind.pointee().is_some() && !b.kind.is_string() => self.pointer_operation(operator, a, b),
            (_, _, Some((relation, first, second))) => {
                let test = self.compared(relation, first, second)?;
                let test = if matches!(operator, ">=" | "<=" | "!=") { self.machine.not(test) } else { test };
                Ok(self.boolean(test))
            }
            _ if operator == "+" && (a.kind.is_string() || b.kind.is_string()) => self.concatenated(a, b),
            _ => match a.kind.common(&b.kind) {
                Type::Real(precision) => self.real_arithmetic(operator, a, b, precision),
                _ => self.refuse("this operator is not supported for these types"),
            },
        }
    }

    fn real_arithmetic(&mut self, operator: &str, a: &Operand, b: &Operand, precision: Precision) -> Result<Operand> {
        let [a, b] = [self.real(a, precision)?, self.real(b, precision)?];
        let operator = match operator {
            "+" => Add,
            "-" => Sub,
            "*" => Mul,
            "/" => Div,
            _ => return self.refuse("this operator takes only integers"),
        };
        if operator == Div {
            let is_nonzero = self.machine.real_is_nonzero(b);
            self.machine.fail_unless(is_nonzero, Cause::Inexact);
        }
        if self.machine.is_dead() {
            return Ok(Operand::real(Real::ZERO, precision));
        }
        // Zero times a negative number is one with a minus.
        let is_positive = |this: &mut Self, real: Real| real.is_constant() && this.machine.ceiling(real).range.low > 0;
        if matches!(operator, Mul | Div) && !is_positive(self, a) && !is_positive(self, b) {
            self.note_sign(a);
            self.note_sign(b);
        }
        let result = self.machine.real_apply(operator, a, b, precision);
        if self.file.has_fast_math && (result.is_rounded() || operator == Div && !b.is_constant()) {
            return self.refuse("a quotient that may be rounded cannot be followed under fast maths");
        }
        Ok(Operand::real(result, precision))
    }

    fn compared(&mut self, relation: Operator, a: &Operand, b: &Operand) -> Result<Test> {
        if a.kind.is_number() && b.kind.is_number() {
            return Ok(match a.kind.common(&b.kind) {
                Type::Integer(kind) => {
                    let [a, b] = [self.converted(a, kind)?, self.converted(b, kind)?];
                    if relation == Less { self.machine.less(a, b) } else { self.machine.equal(a, b) }
                }
                Type::Real(precision) => {
                    let [a, b] = [self.real(a, precision)?, self.real(b, precision)?];
                    self.machine.real_compared(relation, a, b, precision)
                }
                _ => unreachable!("both are numbers"),
            });
        }
        let is_alike = |p: &[Type], q: &[Type]| p.iter().map(Type::referent).eq(q.iter().map(Type::referent));
        let values = match (&a.kind, &b.kind) {
            (Type::Sought, Type::End) | (Type::End, Type::Sought) if relation == Equal => {
                let [a, b] = [self.load(a)?, self.load(b)?];
                match (&a.parts()[..], &b.parts()[..]) {
                    _ if self.machine.is_dead() => return Ok(Test::FALSE),
                    (&[map, a], &[other, b]) if map.is(other) => [a.clone(), b.clone()],
                    _ => return self.refuse("these iterators may belong to different maps or sets"),
                }
            }
            (Type::Found, Type::Integer(_)) if relation == Equal && self.integer(b)? == Number::ZERO => {
                [self.load(a)?, self.load(b)?]
            }
            (Type::Found, Type::Null) if relation == Equal => [self.load(a)?, Value::int(0)],
            (p, q) if p.is_text() && q.is_text() => {
                self.require_comparable(&Type::string())?;
                [self.text(a)?, self.text(b)?]
            }
            (p, q) if p == q || matches!((p, q), (Type::Tuple(p), Type::Tuple(q)) if is_alike(p, q)) => {
                self.require_comparable(p)?;
                [self.load(a)?, self.load(b)?]
            }
            _ => return self.refuse("values of these types cannot be compared here"),
        };
        if self.machine.is_dead() { Ok(Test::FALSE) } else { self.machine.compare(relation, &values[0], &values[1]) }
    }

    /// Refuses a type unless the machine orders its values as C++ does.
    pub(super) fn require_comparable(&mut self, kind: &Type) -> Result<()> {
        let is_other = |part: &Type| match part {
            Type::Sequence(sequence, ..) => !matches!(sequence, Sequence::Array | Sequence::Vector | Sequence::String),
            part => !matches!(part, Type::Integer(_) | Type::Tuple(_) | Type::Reference(..)),
        };
        let is_own =
            self.file.has_free_operator(|symbol, _| matches!(symbol, "<" | ">" | "<=" | ">=" | "==" | "!=" | "<=>"))
                || ["less", "greater", "equal_to"].iter().any(|name| self.file.doubt_about(name).is_some());
        if kind.any(&is_other) || is_own && !kind.is_number() {
            return self.refuse("how values of this type are compared is not followed");
        }
        Ok(())
    }
}
