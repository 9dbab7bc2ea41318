//! Strings. Each is items with a character's code for each, or [`Value::Digits`] for a number that the inputs decide.

use super::Operator::{Add, Equal, Mul, Sub};
use super::value::Each;
use super::{Blank, Interval, Items, Machine, Number, Result, Runner, Tag, Test, Value};

pub const TEXT: Tag = "string";
pub const BYTES: Tag = "string of bytes";

pub const DIGITS: Interval = Interval::new(b'0' as i128, b'9' as i128);
pub const UPPER: Interval = Interval::new(b'A' as i128, b'Z' as i128);
pub const LOWER: Interval = Interval::new(b'a' as i128, b'z' as i128);
pub const LETTERS: Interval = Interval::new(b'A' as i128, b'z' as i128);

pub fn is_text(tag: Tag) -> bool {
    tag == TEXT || tag == BYTES
}

pub fn text(text: &str) -> Items {
    Items::new(TEXT, text.chars().map(|character| Value::int(u32::from(character).into())))
}

/// The characters of a string that the inputs have no say in.
pub fn constant_text(value: &Value) -> Option<String> {
    let character = |value: &Value| char::from_u32(value.number()?.only()?.try_into().ok()?);
    value.items().filter(|items| is_text(items.tag))?.values().iter().map(character).collect()
}

impl Machine<'_> {
    /// `number` in decimal.
    pub fn decimal(&mut self, number: Number) -> Items {
        let number = self.known(number);
        match number.only() {
            Some(value) => text(&value.to_string()),
            None if number.range.is_within(Interval::new(0, 9)) => {
                Items::new(TEXT, [self.apply(Add, number, DIGITS.low).into()])
            }
            None => Items::new(TEXT, [Value::Digits(number)]),
        }
    }

    /// The ASCII character `code` in lower case, or else in upper case.
    pub fn recased(&mut self, code: Number, is_lower: bool) -> Number {
        let stays = self.is_outside(code, if is_lower { UPPER } else { LOWER });
        let moved = self.apply(if is_lower { Add } else { Sub }, code, LOWER.low - UPPER.low);
        self.select(stays, code, moved)
    }

    /// The first place of the string `wanted` in `text`, or else `missing`.
    pub fn find(&mut self, text: &Items, wanted: &Items, missing: Number) -> Result<Number> {
        let [all, wanted] = [self.plain(text)?, self.plain(wanted)?];
        self.spend(all.len())?;
        let mut found = missing;
        for at in (0..(all.len() + 1).saturating_sub(wanted.len())).rev() {
            let is_here = self.are_same_pieces(&all[at..at + wanted.len()], &wanted)?;
            found = self.select(is_here, Number::count(at), found);
        }
        Ok(found)
    }

    /// Whether a piece of a string is white space. It is refused where the inputs decide that.
    pub fn is_space(&mut self, piece: &Value) -> Result<bool> {
        match piece.number().map(|code| self.known(code).range) {
            Some(range) if range.is_within(Interval::new(9, 13)) || range == Interval::point(32) => Ok(true),
            Some(range) if range.is_within(Interval::new(33, 126)) || range == Interval::point(0) => Ok(false),
            None if matches!(piece, Value::Digits(_)) => Ok(false),
            _ => self.unsupported("it cannot be told whether a character here is a space"),
        }
    }

    /// Whether a piece of a string is `character`, which is no digit and no minus. It is refused where the inputs decide that.
    pub fn is_character(&mut self, piece: &Value, character: char) -> Result<bool> {
        let is_in_number = character.is_ascii_digit() || character == '-';
        let answer = match piece.number() {
            Some(code) => self.equal(code, i128::from(u32::from(character))).only(),
            None => (matches!(piece, Value::Digits(_)) && !is_in_number).then_some(false),
        };
        answer.map_or_else(
            || self.unsupported(format!("it cannot be told whether a character here is {character:?}")),
            Ok,
        )
    }

    /// The number that `pieces` begin with, and how many of them it takes. `None` if they begin with something else.
    pub fn leading_number(&mut self, pieces: &[Value]) -> Result<Option<(Number, usize)>> {
        let is =
            |piece: Option<&Value>, sign: u8| piece.and_then(Value::number).and_then(Number::only) == Some(sign.into());
        let is_negative = is(pieces.first(), b'-');
        let start = usize::from(is_negative || is(pieces.first(), b'+'));
        let mut number = Number::ZERO;
        let mut end = start;
        while let Some(piece) = pieces.get(end) {
            match (piece, piece.number().map(|code| self.known(code))) {
                (Value::Digits(whole), _) if end == start && (start == 0 || whole.range.low >= 0) => number = *whole,
                (_, Some(code)) if code.range.high < DIGITS.low || code.range.low > DIGITS.high => break,
                (_, Some(code)) if code.range.is_within(DIGITS) && end < 38 => {
                    let shifted = self.apply(Mul, number, 10);
                    let digit = self.apply(Sub, code, DIGITS.low);
                    number = self.apply(Add, shifted, digit);
                    if matches!(pieces[start], Value::Digits(_)) {
                        return self.unsupported("this joins the digits of two numbers");
                    }
                }
                _ => return self.unsupported("it cannot be told where a number in this text ends"),
            }
            end += 1;
        }
        Ok((end > start).then(|| (if is_negative { self.negated(number) } else { number }, end)))
    }

    /// Where `pieces` are a number as it is usually written, with no `+` and no 0 in front, and that number.
    pub fn usual_number(&mut self, pieces: &[Value]) -> Result<(Test, Number)> {
        let Some((number, _)) = self.leading_number(pieces)?.filter(|found| found.1 == pieces.len()) else {
            return Ok((Test::FALSE, Number::ZERO));
        };
        let is_usual = match (pieces, pieces[0].number().and_then(Number::only)) {
            ([_], _) => Test::TRUE,
            (_, Some(0x2B)) => Test::FALSE,
            ([_, Value::Digits(size)], _) => self.less(Number::ZERO, *size),
            (_, sign) => {
                let first = pieces[usize::from(sign == Some(0x2D))].number().expect("it was read as a digit");
                self.less(DIGITS.low.into(), first)
            }
        };
        Ok((is_usual, number))
    }

    /// The words of a string, which white space sets apart.
    pub fn words(&mut self, pieces: &Items) -> Result<Vec<Vec<Value>>> {
        let mut words = vec![Vec::new()];
        for piece in pieces.values() {
            if self.is_space(piece)? {
                words.push(Vec::new());
            } else {
                words.last_mut().expect("there is a word").push(piece.clone());
            }
        }
        words.retain(|word| !word.is_empty());
        Ok(words)
    }

    pub(super) fn is_same_text(&mut self, a: &Items, b: &Items) -> Result<Test> {
        let has_run =
            |text: &Items| text.values().iter().any(|piece| matches!(piece, Value::Each(_) | Value::Blank(_)));
        let is_nonempty =
            |text: &Items| text.values().iter().any(|piece| !matches!(piece, Value::Each(_) | Value::Blank(_)));
        if a.values().is_empty() && is_nonempty(b) || b.values().is_empty() && is_nonempty(a) {
            return Ok(Test::FALSE);
        }
        if has_run(a) || has_run(b) {
            return self.irregular(if has_run(a) { a } else { b });
        }
        let [a, b] = [a, b].map(|text| text.values().iter().cloned().collect::<Vec<_>>());
        self.are_same_pieces(&a, &b)
    }

    pub fn are_same_pieces(&mut self, mut a: &[Value], mut b: &[Value]) -> Result<Test> {
        let mut all = Test::TRUE;
        while all != Test::FALSE && !a.is_empty() && !b.is_empty() {
            let mut lengths = [1; 2];
            let is_same = if matches!(a[0], Value::Digits(_)) || matches!(b[0], Value::Digits(_)) {
                // Both have a number here, or they differ.
                let (Some(first), Some(second)) = (self.leading_number(a)?, self.leading_number(b)?) else {
                    return Ok(Test::FALSE);
                };
                lengths = [first.1, second.1];
                let are_usual = [self.usual_number(&a[..first.1])?.0, self.usual_number(&b[..second.1])?.0];
                let are_usual = self.both(are_usual[0], are_usual[1]);
                let is_same = self.equal(first.0, second.0);
                self.both(are_usual, is_same)
            } else {
                self.compare(Equal, &a[0], &b[0])?
            };
            all = self.both(all, is_same);
            a = &a[lengths[0]..];
            b = &b[lengths[1]..];
        }
        Ok(if a.is_empty() && b.is_empty() { all } else { Test::FALSE })
    }

    /// The parts of a string between each `separator` and the next, or without one its words, as items with `tag`.
    /// With `keeps`, each part ends in its separator.
    pub fn split(&mut self, text: &Items, separator: Option<char>, keeps: bool, tag: Tag) -> Result<Items> {
        let mut parts = Items::new(tag, []);
        let mut part = Items::new(text.tag, []);
        let mut is_chomped = false;
        for piece in text.values() {
            if is_chomped {
                return self.irregular(text);
            }
            if let Value::Each(each) = piece
                && part.values().is_empty()
            {
                let items = self.with_items(each.items.clone(), &mut |machine, own| {
                    let is_whole = match (own.values().back(), separator) {
                        (Some(last), Some(separator)) => machine.is_character(last, separator)?,
                        (Some(last), None) => machine.is_space(last)?,
                        (None, _) => false,
                    };
                    if !is_whole {
                        return machine.irregular(text);
                    }
                    let own = Items::new(text.tag, own.values().iter().cloned());
                    let mut parts = machine.split(&own, separator, keeps, tag)?;
                    if separator.is_some() {
                        parts.pop();
                    }
                    Ok(Value::from(parts))
                })?;
                parts.push(Each::of(items, None));
                continue;
            }
            let ends = match (piece, separator) {
                (Value::Blank(Blank::Chomped), None | Some('\n')) if !keeps => {
                    is_chomped = true;
                    continue;
                }
                (Value::Blank(_) | Value::Each(_), _) => return self.irregular(text),
                (_, Some(separator)) => self.is_character(piece, separator)?,
                (_, None) => self.is_space(piece)?,
            };
            if !ends || keeps {
                part.push(piece.clone());
            }
            if ends && (separator.is_some() || !part.values().is_empty()) {
                parts.push(std::mem::replace(&mut part, Items::new(text.tag, [])).into());
            }
        }
        if !part.values().is_empty() || separator.is_some() && !is_chomped {
            parts.push(part.into());
        }
        self.spend(text.values().len() / 4).map(|()| parts)
    }
}
