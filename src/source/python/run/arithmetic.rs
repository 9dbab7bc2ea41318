//! Operators.

use super::iterate::VIEW;
use super::{Interpreter, LIST, RANGE, range_of};
use crate::formula::Fault;
use crate::source::machine::Operator::{Add, And, Div, Equal, Less, Mod, Mul, Or, Pow, Sub, Xor};
use crate::source::machine::{
    Cause, Items, Merged, Number, Precision, Real, Result, Runner, TUPLE, Test, Value, is_text,
};

impl Interpreter<'_, '_> {
    /// An operand that Python does not take as a float.
    pub(super) fn integer(&mut self, value: &Value) -> Result<Number> {
        if let Some(number) = value.number() {
            return Ok(number);
        }
        self.cases(value.clone(), &mut |this, value| match value {
            Value::Real(_) => {
                this.machine.refuse("an integer is needed here, not a fraction", "write `//` for `/`, or use int()")
            }
            _ => value.number().map_or_else(|| this.no_number(&value), Ok),
        })
    }

    /// An integer that the inputs have no say in.
    pub(super) fn fixed(&mut self, value: &Value, what: &str) -> Result<i128> {
        let number = self.integer(value)?;
        self.machine
            .known(number)
            .only()
            .map_or_else(|| self.machine.unsupported(format!("{what} must not depend on the input")), Ok)
    }

    /// The fault or the refusal for `value` where a number is needed.
    pub(super) fn no_number<T: Merged>(&mut self, value: &Value) -> Result<T> {
        let machine = &mut *self.machine;
        match value {
            Value::None(0) => machine.fail(Cause::Raised),
            Value::None(line) => machine.raise(Test::TRUE, Fault { cause: Cause::NoReturn, line: *line }),
            Value::Infinity(_) => machine.fail(Cause::Inexact),
            Value::Handle(..) => {
                return machine.refuse("a number is needed here, not a function", "call it, as in `f(x, y)`");
            }
            _ => {
                let message = format!("a number is needed here, not {}", self.noun(value));
                return self.machine.refuse(message, "unpack or index it first");
            }
        }
        Ok(T::of(Value::NONE))
    }

    /// One shape of a value as a float.
    pub(super) fn real(&mut self, value: &Value) -> Result<Real> {
        match (value, value.number()) {
            (Value::Real(real), _) => Ok(**real),
            (_, Some(number)) => Ok(self.machine.real(number, self.precision)),
            _ => self.no_number(value).map(|()| Real::ZERO),
        }
    }

    /// A step of `sum`. From Python 3.12 on it makes up for rounding, so one that rounds has no certain result.
    pub(super) fn summed(&mut self, total: Value, item: Value) -> Result<Value> {
        self.cases(total, &mut |this, total| {
            this.cases(item.clone(), &mut |this, item| {
                let constant = |value: &Value| match value {
                    Value::Real(real) => real.float(this.precision),
                    _ => value.number()?.only().map(|number| number as f64),
                };
                let has_float = matches!(total, Value::Real(_)) || matches!(item, Value::Real(_));
                let rounds =
                    constant(&total).zip(constant(&item)).is_some_and(|(a, b)| a + b - a != b || a + b - b != a);
                this.machine.fail_if((has_float && rounds).into(), Cause::Inexact);
                this.arithmetic("+", total.clone(), item)
            })
        })
    }

    pub(super) fn truth(&mut self, value: &Value) -> Result<Test> {
        match value {
            Value::Bool(test) => return Ok(*test),
            Value::Int(number) => return Ok(self.machine.is_nonzero(*number)),
            _ => {}
        }
        self.with_contents(value.clone(), &mut |this, value| {
            Ok(match &value {
                Value::None(_) => Test::FALSE,
                Value::Real(real) => this.machine.real_is_nonzero(**real),
                Value::Items(items) if is_text(items.tag) => {
                    let is_empty = this.machine.compare(Equal, &value, &Items::new(items.tag, []).into())?;
                    this.machine.not(is_empty)
                }
                Value::Items(_) | Value::Entries(_) => {
                    this.length(&value).map(|length| this.machine.is_nonzero(length))?
                }
                Value::Bool(_) | Value::Int(_) => this.truth(&value)?,
                _ if let Some(name) = this.library_name(&value) => {
                    return this.machine.unsupported(format!("whether `{name}` is true is not followed"));
                }
                _ => Test::TRUE,
            })
        })
    }

    pub(super) fn unary(&mut self, symbol: &str, operand: Value) -> Result<Value> {
        Ok(match (symbol, &operand) {
            ("-", Value::Infinity(sign)) => Value::Infinity(!sign),
            ("-", Value::Real(real)) => self.machine.real_negated(**real).into(),
            ("+", Value::Real(_) | Value::Infinity(_)) => operand,
            _ => {
                let number = self.integer(&operand)?;
                let start = if symbol == "~" { -1 } else { 0 };
                if symbol == "+" { number } else { self.machine.apply(Sub, start.into(), number) }.into()
            }
        })
    }

    pub(super) fn arithmetic(&mut self, symbol: &str, a: Value, b: Value) -> Result<Value> {
        match (&a, &b) {
            _ if self.machine.is_dead() => Ok(Value::NONE),
            (Value::Int(a), Value::Int(b)) => self.on_integers(symbol, *a, *b),
            (Value::Either(_), _) => self.cases(a, &mut |this, a| this.arithmetic(symbol, a, b.clone())),
            (_, Value::Either(_)) => self.cases(b, &mut |this, b| this.arithmetic(symbol, a.clone(), b)),
            (Value::Bool(a), Value::Bool(b)) if ["&", "|", "^"].contains(&symbol) => {
                let opposite = self.machine.not(*b);
                Ok(Value::Bool(match symbol {
                    "&" => self.machine.both(*a, *b),
                    "|" => self.machine.either(*a, *b),
                    _ => self.machine.select_test(*a, opposite, *b),
                }))
            }
            _ if let Some((a, b)) = a.number().zip(b.number()) => self.on_integers(symbol, a, b),
            (Value::Items(format), _) if is_text(format.tag) && symbol == "%" => self.percent(&a, b),
            (Value::Items(_) | Value::Pointer(_), _) | (_, Value::Items(_) | Value::Pointer(_))
                if ["+", "*"].contains(&symbol) =>
            {
                self.with_contents(a, &mut |this, a| {
                    this.with_contents(b.clone(), &mut |this, b| this.lengthened(symbol, &a, &b))
                })
            }
            (Value::Infinity(_), Value::Int(_) | Value::Bool(_) | Value::Real(_)) if ["+", "-"].contains(&symbol) => {
                Ok(a)
            }
            (Value::Int(_) | Value::Bool(_) | Value::Real(_), Value::Infinity(sign))
                if ["+", "-"].contains(&symbol) =>
            {
                Ok(Value::Infinity(*sign == (symbol == "+")))
            }
            _ if ["&", "|", "^", "<<", ">>"].contains(&symbol) => {
                let [a, b] = [self.integer(&a)?, self.integer(&b)?];
                self.on_integers(symbol, a, b)
            }
            _ => {
                let [a, b] = [self.real(&a)?, self.real(&b)?];
                self.on_reals(symbol, a, b)
            }
        }
    }

    fn on_integers(&mut self, symbol: &str, a: Number, b: Number) -> Result<Value> {
        let machine = &mut *self.machine;
        let operator = match symbol {
            "+" => Add,
            "-" => Sub,
            "*" => Mul,
            "&" => And,
            "|" => Or,
            "^" => Xor,
            "//" | "%" => {
                let is_zero = machine.equal(b, 0);
                machine.fail_if(is_zero, Cause::DivisionByZero);
                if symbol == "%" { Mod } else { Div }
            }
            // Python divides the integers themselves, and rounds only the quotient.
            "/" => return self.on_reals("/", Real::whole(a), Real::whole(b)),
            "**" => return self.power(a, b),
            "<<" | ">>" => return Ok(self.shift(symbol == "<<", a, b).into()),
            _ => return machine.unsupported(format!("a formula has no `{symbol}`")),
        };
        Ok(machine.apply(operator, a, b).into())
    }

    fn shift(&mut self, is_left: bool, a: Number, count: Number) -> Number {
        let machine = &mut *self.machine;
        let is_negative = machine.less(count, 0);
        machine.fail_if(is_negative, Cause::NegativeShift);
        let scale = machine.apply(Pow, 2.into(), count);
        let shifted = machine.apply(if is_left { Mul } else { Div }, a, scale);
        let fits = machine.less(count, 127);
        if is_left || fits == Test::TRUE {
            return shifted;
        }
        // Past 126 places the scale overflows, but all that is left of a number of ordinary size is its sign.
        let size = machine.abs(a);
        let is_ordinary = machine.less(size, i128::from(i64::MAX));
        let is_below_zero = machine.less(a, 0);
        let sign = machine.negated(is_below_zero.into());
        let rest = machine.select(is_ordinary, sign, shifted);
        machine.select(fits, shifted, rest)
    }

    fn power(&mut self, base: Number, exponent: Number) -> Result<Value> {
        // The sign trick `(-1) ** (x + y)` stays linear.
        let raised = |this: &mut Self, times: Number| {
            let times = if base.only() == Some(-1) { this.machine.apply(Mod, times, 2) } else { times };
            this.machine.apply(Pow, base, times)
        };
        let is_negative = self.machine.less(exponent, 0);
        let mut inverse = |this: &mut Self| {
            let times = this.machine.negated(exponent);
            let below = raised(this, times);
            if base.only() == Some(-1) {
                return Ok(Real::whole(below).into());
            }
            // A library's `pow` need not round as a division does.
            if this.precision != Precision::Exact
                && below.only().is_none_or(|below| below.unsigned_abs().count_ones() > 1)
            {
                this.machine.fail(Cause::Inexact);
            }
            this.on_reals("/", Real::whole(Number::ONE), Real::whole(below))
        };
        self.branch(is_negative, &mut inverse, &mut |this| Ok(raised(this, exponent).into()))
    }

    pub(super) fn on_reals(&mut self, symbol: &str, a: Real, b: Real) -> Result<Value> {
        let (machine, precision) = (&mut *self.machine, self.precision);
        if ["/", "//", "%"].contains(&symbol) {
            let is_nonzero = machine.real_is_nonzero(b);
            machine.fail_unless(is_nonzero, Cause::DivisionByZero);
        }
        let real = match symbol {
            "+" => machine.real_apply(Add, a, b, precision),
            "-" => machine.real_apply(Sub, a, b, precision),
            "*" => machine.real_apply(Mul, a, b, precision),
            "/" => machine.real_apply(Div, a, b, precision),
            "//" | "%" => machine.real_divided(a, b, precision)[usize::from(symbol == "%")],
            "**" => return self.real_power(a, b),
            _ => return machine.unsupported(format!("a formula has no `{symbol}`")),
        };
        Ok(real.into())
    }

    fn real_power(&mut self, base: Real, exponent: Real) -> Result<Value> {
        let [Some(times), whole] = [exponent, base].map(Real::integer) else {
            return self
                .machine
                .refuse("a fractional power has no exact value", "compare squares instead of taking a root");
        };
        if let Some(base) = whole {
            let power = self.power(base, times)?;
            return self.cases(power, &mut |this, power| this.real(&power).map(Value::from));
        }
        // A power that needs no rounding is exact in every library.
        let Some(times @ -64..=64) =
            times.only().filter(|&times| !base.is_rounded() && (times >= 0 || self.precision == Precision::Exact))
        else {
            self.machine.fail(Cause::Inexact);
            return Ok(Value::NONE);
        };
        let one = Real::whole(Number::ONE);
        let power = (0..times.abs()).fold(one, |power, _| self.machine.real_apply(Mul, power, base, self.precision));
        if times < 0 { self.on_reals("/", one, power) } else { Ok(power.into()) }
    }

    /// `+` or `*` with a tuple, a list or a string.
    fn lengthened(&mut self, symbol: &str, a: &Value, b: &Value) -> Result<Value> {
        let is_sequence = |items: &Items| [TUPLE, LIST].contains(&items.tag) || is_text(items.tag);
        let joined: Value = match (symbol, a.items().filter(|a| is_sequence(a)), b.items().filter(|b| is_sequence(b))) {
            ("+", Some(a), Some(b)) if a.tag == b.tag => {
                let mut all = a.clone();
                self.machine.spend(a.values().len() / 8)?;
                self.machine.append(&mut all, b)?;
                all.into()
            }
            ("*", Some(items), None) | ("*", None, Some(items)) => {
                let times = self.integer(if a.items().is_some() { b } else { a })?;
                match &self.machine.plain(items)?[..] {
                    [only] => self.machine.repeated(items.tag, only.clone(), times)?,
                    all => {
                        let times = usize::try_from(self.fixed(&times.into(), "the number of copies")?.max(0))
                            .unwrap_or(usize::MAX);
                        self.machine
                            .items(items.tag, all.iter().cycle().take(all.len().saturating_mul(times)).cloned())?
                    }
                }
            }
            _ => {
                return self.machine.unsupported(format!(
                    "`{symbol}` does not take {} and {}",
                    self.noun(a),
                    self.noun(b)
                ));
            }
        };
        Ok(if joined.items().is_some_and(|items| items.tag == LIST) { self.boxed(joined) } else { joined })
    }

    pub(super) fn comparison(&mut self, symbol: &str, a: &Value, b: &Value) -> Result<Test> {
        let holds = match symbol {
            _ if self.machine.is_dead() => Test::FALSE,
            "==" | "!=" => self.machine.compare(Equal, a, b)?,
            "<" | ">=" => self.is_less(a, b)?,
            ">" | "<=" => self.is_less(b, a)?,
            "is" | "is not" => {
                self.cases(a.clone(), &mut |this, a| this.cases(b.clone(), &mut |this, b| this.is_identical(&a, &b)))?
            }
            _ => self.with_contents(b.clone(), &mut |this, b| this.contains(b, a))?,
        };
        Ok(if ["!=", ">=", "<=", "is not", "not in"].contains(&symbol) { self.machine.not(holds) } else { holds })
    }

    pub(super) fn is_less(&mut self, a: &Value, b: &Value) -> Result<Test> {
        self.cases(a.clone(), &mut |this, a| {
            this.cases(b.clone(), &mut |this, b| match (&a, &b) {
                (Value::None(_), _) => this.no_number(&a),
                (_, Value::None(_)) => this.no_number(&b),
                _ => this.machine.compare(Less, &a, &b),
            })
        })
    }

    fn is_identical(&mut self, a: &Value, b: &Value) -> Result<Test> {
        match (a, b) {
            (Value::Bool(_), Value::Bool(_)) => self.machine.compare(Equal, a, b),
            (Value::None(_) | Value::Bool(_) | Value::Pointer(_), _)
            | (_, Value::None(_) | Value::Bool(_) | Value::Pointer(_)) => Ok(a.is(b).into()),
            _ => self
                .machine
                .refuse("whether two equal values are the same one depends on the interpreter", "write `==`"),
        }
    }

    /// `item in whole`, for the contents of one shape of `whole`.
    fn contains(&mut self, whole: Value, item: &Value) -> Result<Test> {
        match &whole {
            Value::Entries(entries) if entries.tag != super::OBJECT => {
                self.check_key(item)?;
                let found = self.machine.entry_in(&whole, item)?;
                Ok(self.machine.presence(&found).0)
            }
            Value::Items(text) if is_text(text.tag) => {
                let place = self.find(text, item)?;
                Ok(self.machine.less((-1).into(), place))
            }
            Value::Items(range)
                if range.tag == RANGE
                    && let Some(item) = item.number() =>
            {
                let [start, stop, step] = range_of(range);
                let machine = &mut *self.machine;
                let [before, after] =
                    if step.range.low > 0 { [(item, start), (item, stop)] } else { [(start, item), (stop, item)] }
                        .map(|(a, b)| machine.less(a, b));
                let offset = machine.apply(Sub, item, start);
                let remainder = machine.apply(Mod, offset, step);
                let is_on_step = machine.equal(remainder, 0);
                let has_begun = machine.not(before);
                let is_within = machine.both(has_begun, after);
                Ok(machine.both(is_within, is_on_step))
            }
            _ => {
                // The keys and the items of a dict are hashed; its values are not.
                if whole.items().is_some_and(|view| view.tag == VIEW && !view.values()[1].is(&Value::int(1))) {
                    self.check_key(item)?;
                }
                self.any(whole, &mut |this, other| this.machine.compare(Equal, &other, item))
            }
        }
    }
}
