//! C's input and output.

use super::{Held, Integer, Operand, Run, Type};
use crate::source::machine::{
    Label, Number, Pointer, Precision, Result, Runner, Test, Value, Work, constant_text, text,
};

/// A part of a format.
enum Directive {
    Plain(char),
    /// `%`, and then its flags and length, and its letter.
    Conversion(String, char),
}

fn directives(format: &str) -> Option<Vec<Directive>> {
    let mut all = Vec::new();
    let mut rest = format;
    while let Some(first) = rest.chars().next() {
        let length = if first == '%' {
            2 + rest[1..].find(|c: char| c == '%' || c.is_ascii_alphabetic() && !"hlLz".contains(c))?
        } else {
            1
        };
        let (own, later) = rest.split_at_checked(length)?;
        all.push(match own {
            "%%" => Directive::Plain('%'),
            _ if first == '%' => Directive::Conversion(own[1..length - 1].to_owned(), own.chars().last()?),
            _ => Directive::Plain(first),
        });
        rest = later;
    }
    Some(all)
}

/// The type that an integer's conversion is for.
fn integer_of(length: &str, letter: char) -> Option<Integer> {
    let kind = match length {
        "" => Integer::INT,
        "h" => Integer::SHORT,
        "l" | "ll" | "z" => Integer::LONG,
        _ => return None,
    };
    matches!(letter, 'd' | 'i' | 'u').then_some(if letter == 'u' { kind.unsigned() } else { kind })
}

impl Run<'_, '_> {
    pub(super) fn stdio_function(&mut self, name: &str, arguments: &[Operand]) -> Result<Option<Operand>> {
        let is = |stream: &Operand, object| matches!(&stream.held, Held::Place(Value::Pointer(pointer)) if pointer.object == object);
        let value = match (name, arguments) {
            ("getline", [stream, target]) if target.kind.is_string() => return self.getline(stream, target).map(Some),
            ("printf", [format, rest @ ..]) => self.printf(format, rest, true)?,
            ("fprintf", [stream, format, rest @ ..])
                if matches!((&stream.kind, &stream.held), (Type::Stream(_), Held::Place(Value::Pointer(_)))) =>
            {
                self.printf(format, rest, is(stream, self.console.output))?
            }
            ("puts", [line]) => self.output(true, arguments, &mut |this| {
                this.text(line).and_then(|line| this.machine.print(line))?;
                this.machine.print(text("\n").into())
            })?,
            ("putchar" | "putchar_unlocked", [code]) => {
                self.output(true, arguments, &mut |this| this.conversion("", 'c', code))?
            }
            ("fflush", [stream]) if is(stream, self.console.output) => self.output(false, &[], &mut |_| Ok(()))?,
            ("getchar" | "getchar_unlocked", []) => {
                self.input(&mut |this, input| this.machine.read_character(input, true))?.into()
            }
            ("scanf", [format, rest @ ..]) => self.input(&mut |this, input| this.scanf(input, format, rest))?.into(),
            ("sscanf", [source, format, rest @ ..]) => {
                let source = self.text(source).map(|text| self.allocate(text, Type::string()))?;
                let place = self.place(&source)?;
                self.at(&place, &mut |this, source| this.scanf(source, format, rest))?.into()
            }
            ("gets", [target]) => return self.line(target, None).map(Some),
            ("fgets", [target, room, stream]) if is(stream, self.console.input) => {
                return self.line(target, Some(room)).map(Some);
            }
            _ => return Ok(None),
        };
        Ok(Some(Operand::value(value, Type::INT)))
    }

    fn input(&mut self, work: &mut dyn FnMut(&mut Self, &Pointer) -> Result<Number>) -> Result<Number> {
        if self.machine.is_dead() {
            return Ok(Number::ZERO);
        }
        self.note_use(false, false)?;
        self.machine.standard_input().and_then(|input| work(self, &input))
    }

    /// Does `work` if what is printed is seen. Otherwise `arguments` are only read.
    fn output(&mut self, is_seen: bool, arguments: &[Operand], work: Work<Self, ()>) -> Result<Value> {
        if is_seen && self.machine.is_connected() && !self.machine.is_dead() {
            self.note_use(true, false)?;
            work(self)?;
        } else if arguments.iter().any(|given| !given.kind.is_number() && given.kind.pointee() != Some(&Type::CHAR)) {
            return self.refuse("printing a value of this type is not supported");
        } else {
            for given in arguments {
                // Loading an array checks the index that chose it, which a copy would not.
                self.load(given)?;
            }
        }
        Ok(self.unknown("the result of printing is not supported"))
    }

    fn format(&mut self, format: &Operand) -> Result<Vec<Directive>> {
        let format = self.text(format)?;
        constant_text(&format)
            .and_then(|format| directives(&format))
            .map_or_else(|| self.refuse("this format is not a constant that can be read"), Ok)
    }

    fn mismatch<T>(&self, length: &str, letter: char) -> Result<T> {
        Err(self.refusal(
            format!("`%{length}{letter}` does not fit its argument, or is not supported"),
            "correct the format",
        ))
    }

    /// Even where nobody sees the output, `%s` and `%n` follow a pointer.
    fn check_unseen_format(&mut self, format: &Operand, arguments: &[Operand]) -> Result<()> {
        let mut rest = arguments.iter();
        for directive in self.attempt(|this| this.format(format))?.unwrap_or_default() {
            let Directive::Conversion(length, letter) = directive else { continue };
            let is_text = rest.nth(length.matches('*').count()).is_some_and(|given| given.kind.is_text());
            if letter == 'n' || letter == 's' && !is_text {
                return self.mismatch(&length, letter);
            }
        }
        Ok(())
    }

    fn printf(&mut self, format: &Operand, arguments: &[Operand], is_seen: bool) -> Result<Value> {
        if !is_seen || !self.machine.is_connected() {
            self.check_unseen_format(format, arguments)?;
        }
        self.output(is_seen, arguments, &mut |this| {
            // A format may be chosen, as in `ok ? "%d" : "-1"`.
            let formats = this.text(format)?;
            this.cases(formats, &mut |this, format| {
                let mut arguments = arguments.iter();
                for directive in this.format(&Operand::value(format, Type::string()))? {
                    match directive {
                        Directive::Plain(character) => this.machine.print(text(&character.to_string()).into())?,
                        Directive::Conversion(length, letter) if let Some(given) = arguments.next() => {
                            this.conversion(&length, letter, given)?
                        }
                        Directive::Conversion(length, letter) => return this.mismatch(&length, letter),
                    }
                }
                Ok(())
            })
        })
    }

    fn conversion(&mut self, length: &str, letter: char, given: &Operand) -> Result<()> {
        let written = match (length, letter, &given.kind, integer_of(length, letter)) {
            (_, _, Type::Integer(own), Some(kind)) if own.promoted().bits() == kind.promoted().bits() => {
                let number = self.converted(given, kind)?;
                self.machine.decimal(number).into()
            }
            ("", 'c', Type::Integer(own), _) if own.promoted().bits() == 32 => {
                let code = self.converted(given, Integer::BYTE.unsigned())?;
                self.text(&Operand::integer(code, Integer::CHAR))?
            }
            ("", 's', kind, _) if kind.pointee() == Some(&Type::CHAR) => self.text(given)?,
            (".0" | ".0l" | "." | ".l", 'f', Type::Real(Precision::Float | Precision::Double), _) => {
                self.spelt(given, i64::MAX.into())?
            }
            _ => return self.mismatch(length, letter),
        };
        self.machine.print(written)
    }

    /// Gives how many values it has read, or -1 if the input ends before the first.
    fn scanf(&mut self, source: &Pointer, format: &Operand, targets: &[Operand]) -> Result<Number> {
        let directives = self.format(format)?;
        self.labelled(&mut |this, end| {
            let mut count = 0;
            for directive in &directives {
                let read = match directive {
                    _ if this.machine.is_dead() => break,
                    Directive::Plain(space) if space.is_ascii_whitespace() => {
                        this.machine.skip_spaces(source)?;
                        continue;
                    }
                    Directive::Plain(wanted) => this.expect(source, *wanted)?,
                    Directive::Conversion(length, letter) if let Some(target) = targets.get(count) => {
                        this.scan(source, length, *letter, target)?
                    }
                    Directive::Conversion(length, letter) => return this.mismatch(length, *letter),
                };
                this.stop_unless(read, count, end)?;
                count += usize::from(matches!(directive, Directive::Conversion(..)));
            }
            Ok(Number::count(count))
        })
    }

    fn stop_unless(&mut self, read: Number, count: usize, end: Label) -> Result<()> {
        let has_failed = self.machine.less(read, 1);
        self.machine.jump_if(has_failed, end, if count == 0 { read } else { Number::count(count) }.into())
    }

    /// Takes `wanted` and gives 1, or gives 0 if something else comes next, or -1 at the end.
    fn expect(&mut self, source: &Pointer, wanted: char) -> Result<Number> {
        let next = self.machine.read_character(source, false)?;
        let is_it = self.machine.equal(next, i128::from(u32::from(wanted)));
        self.when(is_it, &mut |this| this.machine.read_character(source, true).map(drop))?;
        let is_end = self.machine.less(next, 0);
        Ok(self.machine.select(is_end, next, is_it.into()))
    }

    fn scan(&mut self, source: &Pointer, length: &str, letter: char, target: &Operand) -> Result<Number> {
        let is_number = match (length, letter, target.kind.pointee(), integer_of(length, letter)) {
            ("", 's', Some(&Type::CHAR), _) => {
                return self.machine.read_word(source).and_then(|word| self.deliver(word, target));
            }
            // `&s` for an array is the same address as `s`.
            ("", 's', Some(inner), _) if inner.is_array() && inner.is_text() => {
                return self.pointee(target).and_then(|array| self.scan(source, length, letter, &array));
            }
            ("", 'c', Some(&Type::CHAR), _) => false,
            (_, 'd' | 'u', Some(Type::Integer(own)), Some(kind)) if own.bits() == kind.bits() => true,
            ("l", 'f', Some(Type::Real(Precision::Double)), _) | ("", 'f', Some(Type::Real(Precision::Float)), _) => {
                true
            }
            _ => return self.mismatch(length, letter),
        };
        let variable = self.pointee(target)?;
        if is_number { self.read_number(source, &variable, false) } else { self.read_character(source, &variable) }
    }

    /// `gets`, or with `room` `fgets`. Only whether the result is null is followed.
    fn line(&mut self, target: &Operand, room: Option<&Operand>) -> Result<Operand> {
        let room = room.map(|room| self.converted(room, Integer::INT)).transpose()?;
        let is_read = self.input(&mut |this, input| {
            let Some(room) = room else { return this.read_line(input, target).map(Number::from) };
            let line = this.machine.read_line(input)?;
            this.with_items(line.clone(), &mut |this, line| {
                // A longer line would be cut in two.
                let width = |piece: &Value| match piece {
                    Value::Digits(number) => {
                        number.range.low.to_string().len().max(number.range.high.to_string().len())
                    }
                    _ => 1,
                };
                let fits = this.machine.less(Number::count(line.values().iter().map(width).sum()), room);
                if fits == Test::TRUE { Ok(()) } else { this.refuse("a line may be longer than this `fgets` takes") }
            })?;
            let read = this.deliver(line, target)?;
            Ok(this.machine.less(Number::ZERO, read).into())
        })?;
        Ok(Operand::value(is_read.into(), Type::Found))
    }
}
