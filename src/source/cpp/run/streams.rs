//! `cin`, `cout`, `cerr` and string streams.
//!
//! A stream is held as three items: its own text, whether it has failed, and whether it has been read from.

use super::names::Meaning;
use super::place::item;
use super::spelling::Path;
use super::{Held, Integer, Operand, Run, Stream, Type};
use crate::source::cpp::read::Node;
use crate::source::machine::{
    Blank, Cause, Interval, Items, Machine, Number, Object, Pointer, Result, Runner, Test, Value, text,
};

const FAILED: usize = 1;
const WAS_READ: usize = 2;

pub struct Console {
    pub input: Object,
    pub output: Object,
    errors: Object,
    /// Whether C's functions, and whether C++'s streams, have been used: for input, and for output.
    uses: [[bool; 2]; 2],
    is_unsynchronised: bool,
    /// Whether `fixed` or `setprecision` has been given to any stream.
    formats_floats: bool,
    pub may_have_negative_zero: bool,
}

pub fn holding(text: Value, was_read: bool) -> Value {
    Items::new("stream", [text, Value::int(0), Value::int(was_read.into())]).into()
}

impl Console {
    pub fn new(machine: &mut Machine) -> Self {
        let [input, output, errors] = [(); 3].map(|()| machine.allocate(holding(text("").into(), true)));
        Self {
            input,
            output,
            errors,
            uses: [[false; 2]; 2],
            is_unsynchronised: false,
            formats_floats: false,
            may_have_negative_zero: false,
        }
    }
}

impl<'f> Run<'f, '_> {
    pub(super) fn standard_stream(&self, name: &str) -> Option<Operand> {
        let (object, stream) = match name {
            "cin" | "stdin" => (self.console.input, Stream::Input),
            "cout" | "stdout" => (self.console.output, Stream::Output),
            "cerr" | "clog" | "stderr" => (self.console.errors, Stream::Output),
            _ => return None,
        };
        Some(Operand::place(object.into(), Type::Stream(stream)))
    }

    /// Notes a use of standard input or output.
    pub(super) fn note_use(&mut self, is_output: bool, is_stream: bool) -> Result<()> {
        let uses = &mut self.console.uses[usize::from(is_output)];
        uses[usize::from(is_stream)] |= !self.machine.is_dead() && self.machine.is_connected();
        if self.console.is_unsynchronised && uses[0] && uses[1] {
            return Err(self.refusal(
                "after `sync_with_stdio(false)`, C's input and output do not mix with C++'s",
                "use only one kind",
            ));
        }
        Ok(())
    }

    pub(super) fn synchronise(&mut self, keeps: &Operand) -> Result<Operand> {
        if self.truth(keeps)? != Test::TRUE && !self.machine.is_dead() && !self.console.is_unsynchronised {
            if self.console.uses[0].contains(&true) {
                return Err(self.refusal("`sync_with_stdio(false)` after reading may lose input", "call it first"));
            }
            self.console.is_unsynchronised = true;
        }
        Ok(Operand::value(self.unknown("what `sync_with_stdio` gives is not supported"), Type::BOOL))
    }

    fn flag(&mut self, stream: &Operand, flag: usize) -> Result<Operand> {
        Ok(Operand::place(item(&self.place(stream)?, Number::count(flag)), Type::INT))
    }

    pub(super) fn is_good(&mut self, stream: &Operand) -> Result<Test> {
        let has_failed = self.flag(stream, FAILED).and_then(|flag| self.truth(&flag))?;
        Ok(self.machine.not(has_failed))
    }

    /// Lets `work` read from the text of `stream`, unless that has failed. It says whether it succeeds.
    fn reading(&mut self, stream: &Operand, work: &mut dyn FnMut(&mut Self, &Pointer) -> Result<Test>) -> Result<()> {
        let is_good = self.is_good(stream)?;
        let place = self.place(stream)?;
        self.when(is_good, &mut |this| {
            let has_succeeded = this.at(&place, &mut |this, pointer| {
                if pointer.object != this.console.input {
                    this.machine.write(&pointer.item(Number::count(WAS_READ)), Value::int(1))?;
                    return work(this, &pointer.item(Number::ZERO));
                }
                this.note_use(false, true)?;
                this.machine.standard_input().and_then(|input| work(this, &input))
            })?;
            let has_failed = this.machine.not(has_succeeded);
            this.when(has_failed, &mut |this| {
                this.flag(stream, FAILED).and_then(|flag| this.store(&flag, Value::int(1)))
            })
        })
    }

    /// `stream >> target`.
    pub(super) fn extract(&mut self, stream: Operand, target: Node<'f>) -> Result<Operand> {
        let target = self.expression(target)?;
        let is_character = matches!(target.kind, Type::Integer(kind) if kind.bits() == 8);
        if is_character || target.kind.is_text() {
            self.require_own_string(">>")?;
        }
        self.reading(&stream, &mut |this, source| {
            let read = match target.kind {
                _ if is_character => {
                    this.machine.skip_to_word(source).and_then(|()| this.read_character(source, &target))?
                }
                Type::Integer(kind) if kind.bits() == 1 => return this.refuse("reading a `bool` is not supported"),
                Type::Integer(_) | Type::Real(_) => this.read_number(source, &target, true)?,
                _ if target.kind.is_text() => {
                    this.machine.read_word(source).and_then(|word| this.deliver(word, &target))?
                }
                _ => return this.refuse("reading a value of this type is not supported"),
            };
            Ok(this.machine.less(Number::ZERO, read))
        })?;
        Ok(stream)
    }

    /// Gives 1 if it reads a number, 0 if something else comes next, and -1 at the end.
    pub(super) fn read_number(&mut self, source: &Pointer, target: &Operand, clears: bool) -> Result<Number> {
        if matches!(target.kind, Type::Real(_)) && self.machine.standard_input().ok().as_ref() != Some(source) {
            return self.refuse("reading a floating-point number from a string is not supported");
        }
        let read = self.machine.read_number(source)?;
        self.cases(read, &mut |this, read| {
            let number = match read {
                Value::Int(number) => number,
                Value::None(_) if clears => Number::ZERO,
                _ => return Ok(Number::from(if matches!(read, Value::None(_)) { 0 } else { -1 })),
            };
            if let Type::Integer(kind) = target.kind {
                // An unsigned variable takes a negative number as a conversion would.
                let range =
                    if kind.is_signed { kind.range() } else { Interval::new(-kind.range().high, kind.range().high) };
                let is_outside = this.machine.is_outside(number, range);
                this.machine.fail_if(is_outside, Cause::Overflow);
                let fitted = this.wrapped(number.within(range), kind);
                this.store(target, fitted.into())?;
            } else {
                this.assign(target, &Operand::integer(number, Integer::LONG_LONG))?;
            }
            Ok(Number::count(matches!(read, Value::Int(_)).into()))
        })
    }

    /// Gives 1, or -1 at the end.
    pub(super) fn read_character(&mut self, source: &Pointer, target: &Operand) -> Result<Number> {
        let code = self.machine.read_character(source, true)?;
        let is_there = self.machine.less((-1).into(), code);
        self.when(is_there, &mut |this| this.assign(target, &Operand::integer(code, Integer::INT)))?;
        Ok(self.machine.select(is_there, Number::ONE, (-1).into()))
    }

    /// Puts what was read into `target` and gives 1, or gives -1 if that is nothing.
    pub(super) fn deliver(&mut self, read: Value, target: &Operand) -> Result<Number> {
        self.with_items(read, &mut |this, read| {
            if read.values().is_empty() {
                Ok(Number::from(-1))
            } else {
                this.store_text(target, &read).map(|()| Number::ONE)
            }
        })
    }

    /// Reads a line into `target`, without its line break. Says whether there was one.
    pub(super) fn read_line(&mut self, source: &Pointer, target: &Operand) -> Result<Test> {
        let line = self.machine.read_bare_line(source)?;
        self.cases(line, &mut |this, line| match line.items() {
            Some(line) => this.store_text(target, line).map(|()| Test::TRUE),
            // Whether a string is emptied depends on how the end was met.
            None if target.kind.is_string() => this.store(target, Value::Blank(Blank::Stale)).map(|()| Test::FALSE),
            None => Ok(Test::FALSE),
        })
    }

    pub(super) fn getline(&mut self, stream: &Operand, target: &Operand) -> Result<Operand> {
        self.reading(stream, &mut |this, source| this.read_line(source, target)).map(|()| stream.clone())
    }

    /// `stream << value`.
    pub(super) fn insert(&mut self, stream: Operand, node: Node<'f>) -> Result<Operand> {
        let named = node.field("function").filter(|callee| callee.has_word(&["setprecision"])).unwrap_or(node);
        let name = Path::read(named.tokens())
            .filter(|path| matches!(path.last(), "endl" | "flush" | "fixed" | "setprecision"));
        let is_manipulator = name.as_ref().map(|path| self.meaning(path, named)).transpose()?;
        let value = match (is_manipulator, name) {
            (Some(Meaning::Library), Some(path)) => {
                if let Some(list) = node.field("arguments") {
                    self.arguments(list, true)?;
                }
                self.console.formats_floats |= matches!(path.last(), "fixed" | "setprecision");
                Operand::value(text(if path.last() == "endl" { "\n" } else { "" }).into(), Type::string())
            }
            _ => self.value(node)?,
        };
        if value.kind.is_text() || value.kind == Type::CHAR {
            self.require_own_string("<<")?;
        } else if !value.kind.is_number() {
            return self.refuse("printing a value of this type is not supported");
        }
        let place = self.place(&stream)?;
        self.at(&place, &mut |this, pointer| {
            let is_console = pointer.object == this.console.output;
            if pointer.object == this.console.errors || is_console && !this.machine.is_connected() {
                return Ok(());
            }
            let written = match value.kind {
                Type::Integer(kind) if kind.bits() == 8 => this.text(&Operand { kind: Type::CHAR, ..value.clone() })?,
                Type::Real(_) if this.console.formats_floats => {
                    return this.refuse("printing a floating-point number in a chosen format is not supported");
                }
                // A larger one is written with an exponent.
                Type::Integer(_) | Type::Real(_) => this.spelt(&value, 999_999)?,
                _ => this.text(&value)?,
            };
            if is_console {
                this.note_use(true, true)?;
                this.machine.print(written)
            } else {
                this.require_unread(&stream)?;
                this.machine.extend(&pointer.item(Number::ZERO), written)
            }
        })?;
        Ok(stream)
    }

    /// A number in decimal. Unless a floating-point one is whole and no larger than `most`, its text is undecided.
    pub(super) fn spelt(&mut self, value: &Operand, most: i128) -> Result<Value> {
        let Type::Real(precision) = value.kind else {
            return self.integer(value).map(|number| self.machine.decimal(number).into());
        };
        let real = self.real(value, precision)?;
        let number = self.machine.whole(real, Cause::Inexact);
        let is_large = self.machine.is_outside(number, Interval::new(-most, most));
        self.machine.fail_if(is_large, Cause::Inexact);
        if self.console.may_have_negative_zero {
            let is_zero = self.machine.equal(number, 0);
            self.machine.fail_if(is_zero, Cause::Inexact);
        }
        Ok(self.machine.decimal(number).into())
    }

    fn require_unread(&mut self, stream: &Operand) -> Result<()> {
        if self.flag(stream, WAS_READ).and_then(|flag| self.truth(&flag))? == Test::FALSE {
            return Ok(());
        }
        self.refuse("a stream that has been given a text or read from can only be read on")
    }

    pub(super) fn stream_method(
        &mut self,
        stream: &Operand,
        name: &str,
        arguments: &[Operand],
    ) -> Result<Option<Operand>> {
        let is_input =
            matches!(&stream.held, Held::Place(Value::Pointer(pointer)) if pointer.object == self.console.input);
        Ok(Some(match (name, arguments) {
            ("tie", [_]) => {
                self.standard_stream("cout").map_or(Ok(Operand::VOID), |output| self.address(&output, false))?
            }
            ("sync_with_stdio", [keeps]) => self.synchronise(keeps)?,
            ("flush", []) => stream.clone(),
            ("fail", []) => self.unary("!", stream)?,
            ("str", []) => self
                .require_unread(stream)
                .and_then(|()| self.member(stream, 0, &Type::string()))
                .and_then(|text| self.copy(text))?,
            ("get" | "ignore", []) if is_input => {
                let code = self.allocate(Value::int(-1), Type::INT);
                self.reading(stream, &mut |this, source| {
                    let read = this.read_character(source, &code)?;
                    Ok(this.machine.less(Number::ZERO, read))
                })?;
                if name == "get" {
                    return self.copy(code).map(Some);
                }
                // At the end, whether `ignore` fails depends on whether the end was met before.
                let is_at_end = self.integer(&code).map(|code| self.machine.less(code, 0))?;
                let unsure = Value::Blank(Blank::Stale);
                self.when(is_at_end, &mut |this| {
                    this.flag(stream, FAILED).and_then(|flag| this.store(&flag, unsure.clone()))
                })?;
                Operand::VOID
            }
            _ => return Ok(None),
        }))
    }
}
