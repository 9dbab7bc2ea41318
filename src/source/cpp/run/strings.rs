//! `std::string`, arrays of characters, and `memset`.

use super::place::item;
use super::{Integer, Operand, Run, Sequence, Type};
use crate::source::machine::Operator::{Add, Equal};
use crate::source::machine::{
    Blank, Cause, DIGITS, Interval, Items, LOWER, Number, Result, Runner, TEXT, Test, UPPER, Value,
};

impl Run<'_, '_> {
    /// The characters of a string, of one character, or of an array up to its first zero.
    pub(super) fn text(&mut self, operand: &Operand) -> Result<Value> {
        if operand.kind == Type::CHAR {
            return Ok(Items::new(TEXT, [self.integer(operand)?.into()]).into());
        }
        if !operand.kind.is_text() {
            return self.refuse("only a string is supported here");
        }
        if operand.kind.is_string() {
            return self.load(operand);
        }
        let (place, start, _) = self.unpacked(operand)?;
        let Some(Ok(start)) = start.only().map(usize::try_from) else {
            return self.refuse("where this string starts depends on the input");
        };
        self.with_items(place, &mut |this, items| {
            let mut text = Items::new(TEXT, []);
            for (at, piece) in items.values().iter().enumerate() {
                if at < start && matches!(piece, Value::Digits(_)) {
                    return this.machine.irregular(&items);
                }
                let piece = if at < start { continue } else { this.machine.defined(piece.clone())? };
                if this.machine.is_dead() || this.machine.is_character(&piece, '\0')? {
                    return Ok(text.into());
                }
                text.push(piece);
            }
            // A `std::string` has a zero after its last character.
            this.machine.fail_if((items.tag != TEXT || start > items.values().len()).into(), Cause::BadIndex);
            Ok(text.into())
        })
    }

    /// A temporary array with the characters of `text`.
    pub(super) fn characters(&mut self, text: &Items) -> Operand {
        let codes = Items::new("array", text.values().iter().cloned().chain([Value::int(0)]));
        self.allocate(codes.into(), Type::sequence(Sequence::BuiltIn, Type::CHAR))
    }

    /// Puts `text` into a string, or with a zero after it into an array.
    pub(super) fn store_text(&mut self, target: &Operand, text: &Items) -> Result<()> {
        if target.kind.is_string() {
            return self.store(target, text.clone().into());
        }
        let (place, start, Type::CHAR) = self.unpacked(target)? else {
            return self.refuse("this does not point to characters");
        };
        let zero = Value::int(0);
        if text.is_plain() {
            return text.values().iter().chain([&zero]).zip(0..).try_for_each(|(code, at)| {
                let index = self.machine.apply(Add, start, at);
                self.store(&Operand::place(item(&place, index), Type::CHAR), code.clone())
            });
        }
        // How many characters a number takes is not known, so nor is anything after it.
        let numbers: Vec<Number> = text
            .values()
            .iter()
            .filter_map(|piece| if let Value::Digits(number) = piece { Some(*number) } else { None })
            .collect();
        let (Type::Sequence(.., Some(room)), true) =
            (&target.kind, text.values().iter().all(|piece| matches!(piece, Value::Int(_) | Value::Digits(_))))
        else {
            return self.machine.irregular(text);
        };
        let mut length = Number::count(text.values().len() + 1);
        for number in numbers {
            let size = self.machine.abs(number);
            let mut extras = vec![self.machine.less(number, 0)];
            extras.extend((1..38).map(|digits| self.machine.less((10_i128.pow(digits) - 1).into(), size)));
            length = extras.into_iter().fold(length, |length, extra| self.machine.apply(Add, length, extra));
        }
        let overflows = self.machine.less(Number::count(*room), length);
        self.machine.fail_if(overflows, Cause::BadIndex);
        let rest = std::iter::repeat(Value::Blank(Blank::Stale));
        let codes = self.machine.items("array", text.values().iter().cloned().chain([zero]).chain(rest).take(*room))?;
        self.store(target, codes)
    }

    pub(super) fn append(&mut self, target: &Operand, more: &Operand) -> Result<()> {
        self.require_own_string("+=")?;
        let more = match more.kind {
            Type::Integer(_) => Items::new(TEXT, [self.initialise(&Type::CHAR, more)?]).into(),
            _ => self.text(more)?,
        };
        let place = self.place(target)?;
        self.require_unshared(&place)?;
        self.at(&place, &mut |this, pointer| this.machine.extend(pointer, more.clone()))
    }

    pub(super) fn concatenated(&mut self, a: &Operand, b: &Operand) -> Result<Operand> {
        self.require_own_string("+")?;
        let first = self.text(a)?;
        let sum = self.allocate(first, Type::string());
        self.append(&sum, b)?;
        self.copy(sum)
    }

    /// Refuses an operator on strings if the file may define it anew.
    pub(super) fn require_own_string(&self, operator: &str) -> Result<()> {
        let is_about_text = |symbol: &str, head: &[std::sync::Arc<str>]| {
            symbol == operator && head.iter().any(|word| matches!(&**word, "string" | "char"))
        };
        if self.file.has_free_operator(is_about_text) {
            self.refuse(format!("this may be the file's own `{operator}`"))
        } else {
            Ok(())
        }
    }

    pub(super) fn string_method(
        &mut self,
        object: &Operand,
        name: &str,
        arguments: &[Operand],
    ) -> Result<Option<Operand>> {
        Ok(Some(match (name, arguments) {
            ("append", [more]) => self.append(object, more).map(|()| object.clone())?,
            ("c_str", []) => {
                let text = self.load(object)?;
                let codes = self.with_items(text, &mut |this, text| {
                    let array = this.characters(&text);
                    this.frozen(&array, "what `c_str` gives")
                })?;
                self.copy(Operand::place(codes, Type::sequence(Sequence::BuiltIn, Type::CHAR)))?
            }
            ("find", [wanted]) if wanted.kind == Type::CHAR || wanted.kind.is_text() => {
                let [text, wanted] = [self.load(object)?, self.text(wanted)?];
                let missing = Integer::SIZE.range().high.into();
                let index = self.with_items(text, &mut |this, text| {
                    this.with_items(wanted.clone(), &mut |this, wanted| this.machine.find(&text, &wanted, missing))
                })?;
                Operand::integer(index, Integer::SIZE)
            }
            _ => return Ok(None),
        }))
    }

    pub(super) fn string_function(&mut self, name: &str, arguments: &[Operand]) -> Result<Option<Operand>> {
        Ok(Some(match (name, arguments) {
            ("memset", [target, byte, size]) => self.memset(target, byte, size).map(|()| Operand::VOID)?,
            ("strlen", [text]) => {
                let text = self.text(text)?;
                Operand::integer(self.length(&text)?, Integer::SIZE)
            }
            ("strcmp", [a, b]) => {
                let [a, b] = [self.text(a)?, self.text(b)?];
                let is_same = if self.machine.is_dead() { Test::TRUE } else { self.machine.compare(Equal, &a, &b)? };
                Operand::value(Value::Int(self.machine.not(is_same).into()), Type::Found)
            }
            ("to_string", [number]) if matches!(number.kind, Type::Integer(_)) => {
                let number = self.integer(number)?;
                Operand::value(self.machine.decimal(number).into(), Type::string())
            }
            ("atol" | "atoll", _) if !self.file.has_stdlib => {
                return Err(
                    self.refusal(format!("`{name}` is not declared, and so gives an `int`"), "include <stdlib.h>")
                );
            }
            ("stoi" | "stol" | "stoll" | "atoi" | "atol" | "atoll", [text]) => {
                let kind = [Integer::INT, Integer::LONG, Integer::LONG_LONG][name.matches('l').count()];
                let text = self.text(text)?;
                let source = self.machine.allocate(text);
                let read = self.machine.read_number(&source.into());
                self.machine.release(source);
                let number = self.cases(read?, &mut |this, read| {
                    this.machine.fail_if((read.number().is_none() && name.starts_with('s')).into(), Cause::BadValue);
                    Ok(this.without_overflow(read.number().unwrap_or(Number::ZERO), kind).into())
                })?;
                Operand::value(number, Type::Integer(kind))
            }
            ("toupper" | "tolower", [code]) => {
                let code = self.converted(code, Integer::INT)?;
                Operand::integer(self.machine.recased(code, name == "tolower"), Integer::INT)
            }
            ("isdigit" | "isalpha" | "isupper" | "islower" | "isspace", [code]) => {
                let code = self.converted(code, Integer::INT)?;
                let ranges: &[Interval] = match name {
                    "isdigit" => &[DIGITS],
                    "isalpha" => &[UPPER, LOWER],
                    "isupper" => &[UPPER],
                    "islower" => &[LOWER],
                    _ => &[const { Interval::new(9, 13) }, const { Interval::point(32) }],
                };
                let is_other = ranges.iter().fold(Test::TRUE, |all, &range| {
                    let is_outside = self.machine.is_outside(code, range);
                    self.machine.both(all, is_outside)
                });
                Operand::value(Value::Int(self.machine.not(is_other).into()), Type::Found)
            }
            _ => return Ok(None),
        }))
    }

    fn memset(&mut self, target: &Operand, byte: &Operand, size: &Operand) -> Result<()> {
        let byte = self.converted(byte, Integer::BYTE.unsigned())?.only();
        let size = self.converted(size, Integer::SIZE)?.only();
        let kind = target.kind.pointee().cloned().unwrap_or(Type::Void);
        let (Some(byte), Some(size), Some(each)) = (byte, size, kind.bytes().map(|each| each as i128)) else {
            return if self.machine.is_dead() {
                Ok(())
            } else {
                self.refuse("`memset` is supported only on integers, with a constant byte and size")
            };
        };
        // The whole array is replaced at once, so that nothing of it is read.
        let whole = match target.kind.bytes() {
            Some(bytes) if bytes as i128 == size => vec![target.clone()],
            _ if size == each => vec![self.pointee(target)?],
            _ if size % each == 0 || self.machine.is_dead() => self.run_of(target, (size / each).into())?,
            _ => return self.refuse("this `memset` ends inside an item"),
        };
        let Some(first) = whole.first() else { return Ok(()) };
        let value = self.of_bytes(&first.kind, byte)?;
        whole.iter().try_for_each(|one| self.store(one, value.clone()))
    }

    /// The value all of whose bytes are `byte`.
    fn of_bytes(&mut self, kind: &Type, byte: i128) -> Result<Value> {
        match kind {
            Type::Sequence(sequence, item, Some(length)) => {
                self.of_bytes(item, byte).and_then(|value| self.copies(*sequence, value, Number::count(*length)))
            }
            Type::Integer(integer) if integer.bits() > 1 || byte < 2 => {
                let number = (0..integer.bits().div_ceil(8)).fold(0, |number, _| number << 8 | byte);
                self.narrowed(number.into(), Integer::SIZE, *integer).map(Value::Int)
            }
            _ => self.refuse("`memset` is supported only on integers"),
        }
    }
}
