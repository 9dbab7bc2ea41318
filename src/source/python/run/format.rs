//! Turns values into text, and reads and prints it.

use super::Interpreter;
use super::call::Arguments;
use crate::source::machine::{
    BYTES, Blank, Cause, Items, Number, Result, Runner, TEXT, TUPLE, Tag, Test, Value, constant_text, is_text, text,
};
use crate::source::python::syntax::Piece;

/// The files through which standard input is read, and what each gives. Each has a buffer of its own.
pub const INPUTS: [(&str, Tag); 3] = [("sys.stdin", TEXT), ("sys.stdin.buffer", BYTES), ("open(0)", TEXT)];

/// Text whose characters are not followed. A formula may print it, and nothing may look at it.
fn unspelt() -> Value {
    Items::new(TEXT, [Value::Blank(Blank::Unspelt)]).into()
}

pub fn retagged(text: &Items, tag: Tag) -> Items {
    Items::new(tag, text.values().iter().cloned())
}

impl<'i> Interpreter<'i, '_> {
    /// `str(value)`.
    pub(super) fn shown(&mut self, value: Value) -> Result<Value> {
        self.cases(value, &mut |this, value| match &value {
            Value::Int(number) => Ok(this.machine.decimal(*number).into()),
            Value::Bool(test) => this.machine.choose(*test, &text("True").into(), &text("False").into()),
            Value::None(_) => Ok(text("None").into()),
            Value::Items(items) if items.tag == TEXT => Ok(value),
            // Its `__str__` or `__repr__` could do anything.
            _ if !this.file.outline.has_member(&["__str__", "__repr__", "__format__"]) => Ok(unspelt()),
            _ => this.machine.unsupported(format!("how {} is shown is not followed", this.noun(&value))),
        })
    }

    fn joined(&mut self, parts: Vec<Value>) -> Result<Value> {
        parts.into_iter().try_fold(text("").into(), |all, part| self.arithmetic("+", all, part))
    }

    /// A string as it is written.
    pub(super) fn string(&mut self, pieces: &'i [Piece<'i>]) -> Result<Value> {
        let mut parts = Vec::new();
        for piece in pieces {
            parts.push(match piece {
                Piece::Plain(plain) => text(plain).into(),
                Piece::Named => unspelt(),
                Piece::Field(field) => {
                    self.value(&field.value).and_then(|value| self.formatted(value, field.format))?
                }
            });
        }
        self.joined(parts)
    }

    /// `value` in a field whose `format` begins with its colon or its `!`.
    fn formatted(&mut self, value: Value, format: &str) -> Result<Value> {
        let layout = format.strip_prefix(':').unwrap_or("unknown");
        let layout = layout.strip_prefix(['<', '>', '^']).unwrap_or(layout);
        let kind = layout.strip_prefix('+').unwrap_or(layout).trim_start_matches(|c: char| c.is_ascii_digit());
        self.cases(value, &mut |this, value| match (format, kind.as_bytes(), &value) {
            ("" | ":" | "!s", ..) | (":d", _, Value::Int(_)) => this.shown(value),
            ("!r" | "!a", ..) => this.shown(value).map(|_| unspelt()),
            (_, [] | [b'd'], Value::Int(_))
            | (_, [] | [b'f'] | [b'.', b'0'..=b'9', b'f'], Value::Int(_) | Value::Real(_))
                if layout.len() < 8 =>
            {
                Ok(unspelt())
            }
            _ => this.machine.refuse("it is not followed whether this format fits", "remove it"),
        })
    }

    fn unclear_format(&self) -> Result<Value> {
        self.machine.refuse("it is not followed whether this format fits its values", "write an f-string")
    }

    /// `format % values`.
    pub(super) fn percent(&mut self, format: &Value, values: Value) -> Result<Value> {
        let Some(format) = constant_text(format).filter(|_| format.items().is_some_and(|text| text.tag == TEXT)) else {
            return self.machine.unsupported("this format is not followed");
        };
        let values = match values.items().filter(|items| items.tag == TUPLE) {
            Some(tuple) => self.machine.plain(tuple)?,
            None => vec![values],
        };
        let mut values = values.into_iter();
        let mut parts = Vec::new();
        let mut rest = format.as_str();
        while let Some((before, hole)) = rest.split_once('%') {
            parts.push(text(before).into());
            let hole = hole.strip_prefix('l').unwrap_or(hole);
            parts.push(match (hole.chars().next(), if hole.starts_with('%') { None } else { values.next() }) {
                (Some('%'), _) => text("%").into(),
                (Some('s'), Some(value)) => self.shown(value)?,
                (Some('r'), Some(value)) => self.formatted(value, "!r")?,
                (Some('d' | 'i'), Some(value)) if !value.any(&mut |part| part.items().is_some()) => {
                    self.library_call("int", vec![value].into()).and_then(|number| self.shown(number))?
                }
                _ => return self.unclear_format(),
            });
            rest = &hole[1..];
        }
        if values.next().is_some() {
            self.machine.fail(Cause::Raised);
        }
        parts.push(text(rest).into());
        self.joined(parts)
    }

    /// `format.format(arguments)`.
    pub(super) fn braces(&mut self, format: &str, mut arguments: Arguments) -> Result<Value> {
        let mut parts = Vec::new();
        let mut rest = format;
        let mut count = 0;
        let mut is_numbered = false;
        while let Some((before, hole)) = rest.split_once('{') {
            let (field, after) = hole.split_once('}').unwrap_or(("{", ""));
            let (name, layout) = field.split_at(field.find([':', '!']).unwrap_or(field.len()));
            let value = match name.parse::<usize>() {
                Ok(place) => {
                    is_numbered = true;
                    arguments.positional.get(place).cloned()
                }
                Err(_) if name.is_empty() => {
                    count += 1;
                    arguments.positional.get(count - 1).cloned()
                }
                Err(_) => arguments.keywords.iter_mut().find(|given| given.0 == name).map(|given| given.1.clone()),
            };
            let Some(value) = value.filter(|_| !(before.contains('}') || is_numbered && count > 0)) else {
                return self.unclear_format();
            };
            parts.extend([text(before).into(), self.formatted(value, layout)?]);
            rest = after;
        }
        if rest.contains('}') {
            return self.unclear_format();
        }
        parts.push(text(rest).into());
        self.joined(parts)
    }

    pub(super) fn print(&mut self, mut arguments: Arguments<'i>) -> Result<Value> {
        let mut given = |keyword, default| match arguments.take(keyword) {
            None | Some(Value::None(_)) => text(default).into(),
            Some(given) => given,
        };
        let [separator, end]: [Value; 2] = [given("sep", " "), given("end", "\n")];
        let file = arguments.take("file").map(|file| self.library_name(&file).unwrap_or_default());
        arguments.take("flush");
        let is_text =
            |value: &Value| value.alternatives().iter().all(|one| one.1.items().is_some_and(|text| text.tag == TEXT));
        if !arguments.keywords.is_empty()
            || !is_text(&separator)
            || !is_text(&end)
            || !matches!(file.as_deref(), None | Some("sys.stdout" | "sys.stderr"))
        {
            return self.machine.unsupported("this way of printing is not followed");
        }
        let values = self.machine.items(TUPLE, arguments.positional)?;
        let line = self.join(separator, values, true)?;
        if file.as_deref() != Some("sys.stderr") {
            self.machine.print(line)?;
            self.machine.print(end)?;
        }
        Ok(Value::NONE)
    }

    /// `separator.join(source)`. With `shows`, the items need not be strings.
    pub(super) fn join(&mut self, separator: Value, source: Value, shows: bool) -> Result<Value> {
        let tag = separator.items().map_or(TEXT, |text| text.tag);
        let all = self.machine.allocate(Items::new(tag, []).into());
        let is_later = self.machine.allocate(Value::Bool(Test::FALSE));
        self.for_each(source, super::iterate::Order::Kept, &mut |this, item| {
            let needs_separator = this.machine.get(is_later).and_then(|flag| this.truth(&flag))?;
            this.when(needs_separator, &mut |this| this.machine.extend(&all.into(), separator.clone()))?;
            this.machine.set(is_later, Value::Bool(Test::TRUE))?;
            let item = if shows { this.shown(item)? } else { item };
            this.cases(item, &mut |this, item| {
                this.machine.fail_if(item.items().is_none_or(|text| text.tag != tag).into(), Cause::Raised);
                this.machine.extend(&all.into(), item)
            })
        })?;
        let joined = self.machine.get(all)?;
        [all, is_later].into_iter().for_each(|object| self.machine.release(object));
        Ok(joined)
    }

    /// A method with no arguments of a part of the library.
    pub(super) fn library_method(&mut self, object: &Value, name: &str) -> Result<Value> {
        match self.library_name(object) {
            Some(path) => self.library_call(&format!("{path}.{name}"), Arguments::default()),
            None => self.machine.unsupported(format!("{} is no iterator", self.noun(object))),
        }
    }

    /// The functions that read, write or end the program. `None` if `name` is none of them.
    pub(super) fn input_or_output(&mut self, name: &str, values: &[Value]) -> Result<Option<Value>> {
        let (owner, method) = name.rsplit_once('.').unwrap_or_default();
        let input = INPUTS.iter().find(|input| input.0 == owner);
        let (layer, tag) = *input.unwrap_or(&INPUTS[0]);
        let method = input.map(|_| method);
        Ok(Some(match (name, method, values) {
            ("input", _, [] | [_]) => {
                let stream = self.machine.standard_input()?;
                values
                    .iter()
                    .try_for_each(|prompt| self.shown(prompt.clone()).and_then(|prompt| self.machine.print(prompt)))?;
                self.check_one_layer(layer)?;
                let line = self.machine.read_bare_line(&stream)?;
                self.or_else(&line, None, Cause::EndOfInput)?
            }
            ("open", _, [file])
                if file.is(&Value::int(0)) && self.machine.is_connected() && self.input_layer.is_none() =>
            {
                self.check_one_layer("open(0)")?;
                self.library("open(0)")
            }
            (_, Some(method @ ("readline" | "read" | "readlines")), []) => {
                let stream = self.machine.standard_input()?;
                self.check_one_layer(layer)?;
                let read =
                    if method == "readline" { self.machine.read_line(&stream)? } else { self.machine.read_all()? };
                self.with_items(read, &mut |this, read| {
                    let read = retagged(&read, tag);
                    if method == "readlines" { this.lines(&read, true) } else { Ok(read.into()) }
                })?
            }
            ("sys.stdout.write" | "sys.stderr.write", _, [written]) => {
                self.cases(written.clone(), &mut |this, written| {
                    this.machine.fail_if(written.items().is_none_or(|text| text.tag != TEXT).into(), Cause::Raised);
                    if name == "sys.stdout.write" {
                        this.machine.print(written)?;
                    }
                    Ok(this.unknown("what `write` gives is not followed"))
                })?
            }
            ("sys.stdout.flush" | "sys.stderr.flush", _, []) => Value::NONE,
            ("exit" | "quit" | "sys.exit", _, [] | [_]) => {
                if name != "sys.exit"
                    && self.machine.may_catch()
                    && let Ok(stream) = self.machine.standard_input()
                {
                    let reason = self.machine.refusal(format!("the input is read after `{name}` has closed it"));
                    self.machine.forget(stream.object, reason)?;
                }
                self.cases(values.first().cloned().unwrap_or(Value::NONE), &mut |this, status| {
                    let status = match &status {
                        Value::None(_) => Number::ZERO,
                        Value::Items(message) if is_text(message.tag) => Number::ONE,
                        other => this.integer(other)?,
                    };
                    if !this.machine.is_caught(Test::TRUE, Cause::ExitStatus) {
                        this.machine.exit(status)?;
                    }
                    Ok(Value::NONE)
                })?
            }
            ("open", ..) | (_, Some(_), _) if !self.machine.is_connected() => {
                return self.machine.standard_input().map(|_| None);
            }
            _ => return Ok(None),
        }))
    }

    /// The buffer of one of the [`INPUTS`] takes input that another then lacks.
    fn check_one_layer(&mut self, layer: &'static str) -> Result<()> {
        let first = *self.input_layer.get_or_insert(layer);
        if first != layer {
            return self.machine.unsupported(format!("this reads both `{first}` and `{layer}`, whose buffers differ"));
        }
        Ok(())
    }
}
