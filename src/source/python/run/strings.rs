//! The methods of strings.

use super::call::Arguments;
use super::format::retagged;
use super::{Interpreter, LIST};
use crate::source::machine::Operator::Add;
use crate::source::machine::{
    BYTES, Blank, Cause, DIGITS, Interval, Items, Number, Result, Runner, TEXT, Test, Value, constant_text,
};

impl<'i> Interpreter<'i, '_> {
    pub(super) fn string_method(&mut self, name: &str, text: &Items, arguments: Arguments<'i>) -> Result<Value> {
        let whole: Value = text.clone().into();
        if let ("format", TEXT, Some(format)) = (name, text.tag, constant_text(&whole)) {
            return self.braces(&format, arguments);
        }
        let is_own_kind = |value: &Value| value.items().is_some_and(|other| other.tag == text.tag);
        let given = arguments.positional.first().filter(|first| is_own_kind(first)).and_then(constant_text);
        let character =
            given.as_ref().filter(|given| given.chars().count() == 1).and_then(|given| given.chars().next());
        match (name, &arguments.positional[..]) {
            _ if !arguments.keywords.is_empty() => self.no_method(name, &whole),
            ("join", [source]) => self.join(whole, source.clone(), false),
            ("split", []) => self.machine.split(text, None, false, LIST).map(|parts| self.boxed(parts)),
            ("split", [_]) if character.is_some() => {
                self.machine.split(text, character, false, LIST).map(|parts| self.boxed(parts))
            }
            ("splitlines", []) if self.machine.is_connected() => self.lines(text, false),
            ("strip" | "lstrip" | "rstrip", []) => self.stripped(name, text, None),
            ("strip" | "lstrip" | "rstrip", [_]) if given.is_some() => self.stripped(name, text, given.as_deref()),
            ("encode", []) if text.tag == TEXT && is_ascii(text) => Ok(retagged(text, BYTES).into()),
            ("decode", []) if text.tag == BYTES && is_ascii(text) => Ok(retagged(text, TEXT).into()),
            ("find", [wanted]) => self.find(text, wanted).map(Value::Int),
            ("index", [wanted]) => {
                let place = self.find(text, wanted)?;
                let is_missing = self.machine.less(place, 0);
                self.machine.fail_if(is_missing, Cause::BadValue);
                Ok(place.within(Interval::new(0, i128::MAX)).into())
            }
            ("count", [_]) if let Some(character) = character => {
                let mut count = Number::ZERO;
                for piece in self.machine.plain(text)? {
                    let is_it = self.machine.are_same_pieces(&[piece], &[Value::int(u32::from(character).into())])?;
                    count = self.machine.apply(Add, count, is_it);
                }
                Ok(count.into())
            }
            ("startswith", [prefix]) if let Some(prefix) = prefix.items().filter(|prefix| prefix.tag == text.tag) => {
                let [all, prefix] = [self.machine.plain(text)?, self.machine.plain(prefix)?];
                self.machine.are_same_pieces(&all[..prefix.len().min(all.len())], &prefix).map(Value::Bool)
            }
            ("replace", [_, new]) if let Some(old) = character.filter(|_| is_own_kind(new)) => {
                let parts = self.machine.split(text, Some(old), false, LIST)?;
                self.join(new.clone(), parts.into(), false)
            }
            ("lower" | "upper", []) if text.values().iter().any(Value::is_run) => self.machine.irregular(text),
            ("lower" | "upper", []) if is_ascii(text) => {
                let recased = |piece: &Value| match piece {
                    Value::Int(code) => self.machine.recased(*code, name == "lower").into(),
                    other => other.clone(),
                };
                Ok(Items::new(text.tag, text.values().iter().map(recased)).into())
            }
            ("isdigit", []) if is_ascii(text) => {
                let mut all = Test::from(!text.values().is_empty());
                for piece in text.values() {
                    let fails = match piece {
                        Value::Digits(number) => self.machine.less(*number, 0),
                        Value::Int(code) => self.machine.is_outside(*code, DIGITS),
                        _ => return self.machine.irregular(text),
                    };
                    all = self.machine.select_test(fails, Test::FALSE, all);
                }
                Ok(Value::Bool(all))
            }
            _ => self.no_method(name, &whole),
        }
    }

    /// The lines of a text, with their line breaks if it `keeps` them.
    pub(super) fn lines(&mut self, text: &Items, keeps: bool) -> Result<Value> {
        let mut lines = self.machine.split(text, Some('\n'), keeps, LIST)?;
        if lines.values().back().and_then(Value::items).is_some_and(|last| last.values().is_empty()) {
            lines.pop();
        }
        Ok(self.boxed(lines))
    }

    fn stripped(&mut self, name: &str, text: &Items, characters: Option<&str>) -> Result<Value> {
        let mut text = text.clone();
        for is_end in [false, true].into_iter().filter(|&is_end| name != if is_end { "lstrip" } else { "rstrip" }) {
            loop {
                let at = if is_end { text.values().len().saturating_sub(1) } else { 0 };
                let Some(piece) = text.values().get(at).cloned() else { break };
                if let Value::Each(each) = &piece {
                    // The queries' text is left alone if it begins with a word, and loses a line break if it ends in one.
                    for (_, own) in each.items.alternatives() {
                        let pieces = own.parts();
                        let [.., inner, last] = pieces[..] else { return self.machine.irregular(&text) };
                        let edge = if is_end { inner } else { pieces[0] };
                        if self.is_stripped(edge, characters)?
                            || is_end
                                && !(self.machine.is_character(last, '\n')? && self.is_stripped(last, characters)?)
                        {
                            return self.machine.irregular(&text);
                        }
                    }
                    if is_end {
                        text.push(Value::Blank(Blank::Chomped));
                    }
                    break;
                }
                if !self.is_stripped(&piece, characters)? {
                    break;
                }
                text.remove(at);
            }
        }
        Ok(text.into())
    }

    fn is_stripped(&mut self, piece: &Value, characters: Option<&str>) -> Result<bool> {
        let Some(characters) = characters else { return self.machine.is_space(piece) };
        characters
            .chars()
            .try_fold(false, |is_any, character| Ok(is_any || self.machine.is_character(piece, character)?))
    }

    /// The first place of `wanted` in `text`, or -1.
    pub(super) fn find(&mut self, text: &Items, wanted: &Value) -> Result<Number> {
        self.cases(wanted.clone(), &mut |this, wanted| match (wanted.items(), wanted.number()) {
            (Some(wanted), _) if wanted.tag == text.tag => this.machine.find(text, wanted, (-1).into()),
            (_, Some(byte)) if text.tag == BYTES => {
                let is_outside = this.machine.is_outside(byte, Interval::new(0, 255));
                this.machine.fail_if(is_outside, Cause::BadValue);
                this.machine.find(text, &Items::new(BYTES, [wanted]), (-1).into())
            }
            _ => this.machine.unsupported(format!("{} cannot be looked for in a {}", this.noun(&wanted), text.tag)),
        })
    }

    /// `int(text)`.
    pub(super) fn parsed(&mut self, text: &Items) -> Result<Value> {
        let number = self.whole_number(text)?;
        self.machine.fail_if(number.is_none().into(), Cause::BadValue);
        Ok(number.map_or(Value::NONE, Value::Int))
    }

    /// The integer that `text` spells, if it does.
    pub(super) fn whole_number(&mut self, text: &Items) -> Result<Option<Number>> {
        let words = self.machine.words(text)?;
        let number = match &words[..] {
            [word] if word.iter().any(|piece| piece.is(&Value::int(b'_'.into()))) => {
                return self.machine.unsupported("this number is not followed");
            }
            [word] => self.machine.leading_number(word)?.filter(|found| found.1 == word.len()),
            _ => None,
        };
        Ok(number.map(|found| found.0))
    }
}

fn is_ascii(text: &Items) -> bool {
    text.values().iter().all(|piece| piece.number().is_none_or(|code| code.range.is_within(Interval::new(0, 127))))
}
