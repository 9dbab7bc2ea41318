//! Compares values by what they hold, as both languages compare pairs, lists and strings.

use super::Operator::{Equal, Less};
use super::{Entries, Items, Machine, Operator, Precision, Real, Result, Runner, Test, Value, is_text};

impl Machine<'_> {
    /// `Less` or `Equal`. Pointers are followed, and a floating-point number is taken to be a `double`.
    #[inline]
    pub fn compare(&mut self, operator: Operator, a: &Value, b: &Value) -> Result<Test> {
        if let (Some(a), Some(b)) = (a.number(), b.number()) {
            return Ok(if operator == Less { self.less(a, b) } else { self.equal(a, b) });
        }
        let [a, b] = [self.defined(a.clone())?, self.defined(b.clone())?];
        self.nested(|machine| {
            machine.cases(a, &mut |machine, a| {
                machine.cases(b.clone(), &mut |machine, b| machine.compare_shapes(operator, &a, &b))
            })
        })
    }

    fn compare_shapes(&mut self, operator: Operator, a: &Value, b: &Value) -> Result<Test> {
        let real =
            |value: &Value| if let Value::Real(real) = value { Some(**real) } else { value.number().map(Real::whole) };
        match (a, b) {
            _ if a.number().is_some() && b.number().is_some() => self.compare(operator, a, b),
            _ if let Some((a, b)) = real(a).zip(real(b)) => Ok(self.real_compared(operator, a, b, Precision::Double)),
            (Value::Pointer(pointer), _) => self.read(pointer).and_then(|a| self.compare(operator, &a, b)),
            (_, Value::Pointer(pointer)) => self.read(pointer).and_then(|b| self.compare(operator, a, &b)),
            (Value::Infinity(a), Value::Infinity(b)) => Ok(if operator == Less { a < b } else { a == b }.into()),
            (Value::Infinity(sign), _) if real(b).is_some() => Ok((operator == Less && !sign).into()),
            (_, Value::Infinity(sign)) if real(a).is_some() => Ok((operator == Less && *sign).into()),
            (Value::Items(a), Value::Items(b)) if is_text(a.tag) && a.tag == b.tag && operator == Equal => {
                self.is_same_text(a, b)
            }
            (Value::Items(a), Value::Items(b)) if a.tag == b.tag && COMPARED.contains(&a.tag) => {
                self.compare_items(operator, a, b)
            }
            (Value::Entries(a), Value::Entries(b))
                if a.tag == b.tag && COMPARED.contains(&a.tag) && operator == Equal =>
            {
                self.are_same_entries(a, b)
            }
            (Value::None(_), Value::None(_)) if operator == Equal => Ok(Test::TRUE),
            _ if operator == Equal && is_data(a) && is_data(b) => Ok(Test::FALSE),
            _ => self.unsupported("these values cannot be compared"),
        }
    }

    fn compare_items(&mut self, operator: Operator, a: &Items, b: &Items) -> Result<Test> {
        let [a, b] = [self.plain(a)?, self.plain(b)?];
        if operator == Equal && a.len() != b.len() {
            return Ok(Test::FALSE);
        }
        // The first items that differ decide. Later ones are not looked at, and so cause no fault.
        self.labelled(&mut |machine, decided| {
            for (a, b) in a.iter().zip(&b) {
                let is_same = machine.compare(Equal, a, b)?;
                let differs = machine.not(is_same);
                machine.when(differs, &mut |machine| {
                    let answer = if operator == Less { machine.compare(Less, a, b)? } else { Test::FALSE };
                    machine.jump(decided, Value::Bool(answer));
                    Ok(())
                })?;
            }
            Ok(Test::from(operator == Equal || a.len() < b.len()))
        })
    }

    fn are_same_entries(&mut self, a: &Entries, b: &Entries) -> Result<Test> {
        let sizes = [self.size(a)?, self.size(b)?];
        let mut all = self.equal(sizes[0], sizes[1]);
        for (key, value) in a.iter() {
            let (is_here, value) = self.presence(value);
            let other = self.entry(b, key)?;
            let (is_there, other) = self.presence(&other);
            let is_same = if [is_here, is_there].contains(&Test::FALSE) {
                Test::FALSE
            } else {
                self.compare(Equal, &value, &other)?
            };
            let is_matched = self.both(is_there, is_same);
            let holds = self.select_test(is_here, is_matched, Test::TRUE);
            all = self.both(all, holds);
        }
        Ok(all)
    }
}

/// The collections that are compared by their contents. Two with different tags are never equal.
const COMPARED: [&str; 7] = [super::TUPLE, super::TEXT, super::BYTES, "list", "deque", "set", "dict"];

fn is_data(value: &Value) -> bool {
    match value {
        Value::Items(items) => COMPARED.contains(&items.tag),
        Value::Entries(entries) => COMPARED.contains(&entries.tag),
        other => !matches!(other, Value::Handle(..)),
    }
}
