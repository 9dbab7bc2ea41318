//! Parses expressions, with Python's precedence.

use super::lexer::TokenKind;
use super::{Argument, Brackets, Callee, Expr, ExprKind, Parser, foreign};
use crate::error::{Error, Result};

/// The left-associative operators, loosest first.
const LEVELS: [&[&str]; 6] = [&["|"], &["^"], &["&"], &["<<", ">>"], &["+", "-"], &["*", "/", "//", "%"]];

impl<'a> Parser<'a> {
    fn finish(&self, start: usize, kind: ExprKind<'a>) -> Expr<'a> {
        Expr { kind, span: self.span_from(start) }
    }

    /// An expression, or a tuple written without brackets.
    pub(super) fn expressions(&mut self) -> Result<Expr<'a>> {
        let first = self.expression()?;
        if self.peek().text != "," {
            return Ok(first);
        }
        let (start, mut items) = (first.span.start, vec![first]);
        while self.eat(",") && !["", "=", ";", ")", "]"].contains(&self.peek().text) {
            items.push(self.expression()?);
        }
        Ok(self.finish(start, ExprKind::Sequence(Brackets::Tuple, items)))
    }

    pub(super) fn expression(&mut self) -> Result<Expr<'a>> {
        let value = self.logic("or")?;
        if !self.eat("if") {
            return Ok(value);
        }
        let (start, condition) = (value.span.start, self.logic("or")?);
        self.expect("else")?;
        let otherwise = self.nested(Self::expression)?;
        Ok(self.finish(start, ExprKind::Conditional(Box::new([condition, value, otherwise]))))
    }

    fn logic(&mut self, word: &'static str) -> Result<Expr<'a>> {
        let (start, mut operands) = (self.peek().span.start, Vec::new());
        while operands.is_empty() || self.eat(word) {
            operands.push(if word == "or" { self.logic("and")? } else { self.comparison()? });
        }
        Ok(if operands.len() == 1 { operands.remove(0) } else { self.finish(start, ExprKind::Logic(word, operands)) })
    }

    fn comparison(&mut self) -> Result<Expr<'a>> {
        let start = self.peek().span.start;
        if self.eat("not") {
            let operand = self.nested(Self::comparison)?;
            return Ok(self.finish(start, ExprKind::Unary("not", Box::new(operand))));
        }
        let (first, mut rest) = (self.binary(0)?, Vec::new());
        loop {
            let operator = match (self.peek().text, self.peek_at(1).text) {
                (operator @ ("<" | "<=" | ">" | ">=" | "==" | "!=" | "in"), _) => operator,
                ("not", "in") => "not in",
                _ => break,
            };
            self.next += operator.split(' ').count();
            rest.push((operator, self.binary(0)?));
        }
        Ok(if rest.is_empty() { first } else { self.finish(start, ExprKind::Compare(Box::new(first), rest)) })
    }

    fn binary(&mut self, loosest: usize) -> Result<Expr<'a>> {
        let (start, first, mut rest) = (self.peek().span.start, self.unary()?, Vec::new());
        while let Some(level) = (loosest..LEVELS.len()).find(|&level| LEVELS[level].contains(&self.peek().text)) {
            rest.push((self.advance().text, self.binary(level + 1)?));
        }
        Ok(if rest.is_empty() { first } else { self.finish(start, ExprKind::Chain(Box::new(first), rest)) })
    }

    fn unary(&mut self) -> Result<Expr<'a>> {
        let start = self.peek().span.start;
        if ["-", "+", "~"].contains(&self.peek().text) {
            let operator = self.advance().text;
            if operator != "~" && ["", ";", ")"].contains(&self.peek().text) && self.source[..start].ends_with(operator)
            {
                let error = foreign(format!("`{operator}{operator}` is C or Java; write `{operator}= 1`"));
                return Err(error.at(self.source, start - 1..start + 1));
            }
            let operand = self.nested(Self::unary)?;
            return Ok(self.finish(start, ExprKind::Unary(operator, Box::new(operand))));
        }
        let atom = self.atom()?;
        let base = self.suffixes(atom)?;
        if !self.eat("**") {
            return Ok(base);
        }
        let exponent = self.nested(Self::unary)?;
        Ok(self.finish(start, ExprKind::Chain(Box::new(base), vec![("**", exponent)])))
    }

    /// Subscripts and `.get` after `target`.
    fn suffixes(&mut self, mut target: Expr<'a>) -> Result<Expr<'a>> {
        let (start, mut keys) = (target.span.start, Vec::new());
        while self.eat("[") {
            let key = if self.peek().text == ":" { None } else { Some(self.nested(Self::expressions)?) };
            if self.peek().text == ":" {
                let error = Error::input("a formula has no slices").help("write `sorted(..., reverse=True)`, or index");
                return Err(self.here(error));
            }
            keys.extend(key);
            self.expect("]")?;
        }
        if !keys.is_empty() {
            target = self.finish(start, ExprKind::Index(Box::new(target), keys));
        }
        if !self.eat(".") {
            return Ok(target);
        }
        if !self.eat("get") {
            let error = match target.kind {
                ExprKind::Name("Math") => foreign("`Math.` is Java or JavaScript; write plain `abs`, `max`, `floor`"),
                ExprKind::Name("sys") | ExprKind::Call(Callee::Plain("input"), _) => Error::input(
                    "a formula reads no input and has no `sys`",
                )
                .help("keep only the functions, with -1 for unreachable, or check the whole file with --program"),
                _ => Error::input("the only method in a formula is a dict's `.get`")
                    .help("use abs, min, max, floor, ceil, int, divmod and sorted, or check real code with --program"),
            };
            return Err(self.here(error));
        }
        let Ok([key, default]) = <[Argument; 2]>::try_from(self.arguments()?) else {
            let error = Error::input("`.get` needs a key and a default").help("write `table.get(key, -1)`");
            return Err(error.at(self.source, self.span_from(start)));
        };
        let found = self.finish(start, ExprKind::Get(Box::new([target, key.value, default.value])));
        self.nested(|parser| parser.suffixes(found))
    }

    fn atom(&mut self) -> Result<Expr<'a>> {
        let token = self.peek().clone();
        let kind = match (token.kind, token.text) {
            (TokenKind::Number, text) => number(text).map_err(|error| self.here(error)).inspect(|_| self.next += 1)?,
            (TokenKind::Name, _) => self.name_or_call()?,
            (_, "True" | "False") => ExprKind::Bool(self.advance().text == "True"),
            (_, "(") if self.peek_at(1).text != ")" => {
                self.next += 1;
                let inner = self.nested(Self::expressions)?;
                self.expect(")")?;
                inner.kind
            }
            (_, "(") => ExprKind::Sequence(Brackets::Tuple, self.list("(", ")", Self::expression)?),
            (_, "[") => ExprKind::Sequence(Brackets::List, self.list("[", "]", Self::expression)?),
            (_, "{") => self.braces()?,
            _ => return Err(self.unexpected("a value")),
        };
        Ok(self.finish(token.span.start, kind))
    }

    fn name_or_call(&mut self) -> Result<ExprKind<'a>> {
        let name = self.name()?;
        let callee = match self.peek().text {
            "(" => Callee::Plain(name),
            "." if name == "self" => Callee::Method(self.expect(".").and_then(|()| self.name())?),
            "." if self.math_names.contains(&name) => Callee::Math(self.expect(".").and_then(|()| self.name())?),
            _ => return Ok(ExprKind::Name(name)),
        };
        if matches!(callee, Callee::Math("inf")) || name == "float" && self.peek_at(1).kind == TokenKind::Text {
            return Err(self.here(Error::input("a formula has no infinity").help("return -1 for unreachable")));
        }
        Ok(ExprKind::Call(callee, self.arguments()?))
    }

    fn arguments(&mut self) -> Result<Vec<Argument<'a>>> {
        self.list("(", ")", |parser| {
            let keyword = if parser.peek_at(1).text == "=" { Some(parser.name()?) } else { None };
            parser.next += usize::from(keyword.is_some());
            Ok(Argument { keyword, value: parser.expression()? })
        })
    }

    /// A dict or a set; the first entry decides which.
    fn braces(&mut self) -> Result<ExprKind<'a>> {
        let (mut entries, mut members) = (Vec::new(), Vec::new());
        self.list("{", "}", |parser| {
            let key = parser.expression()?;
            if members.is_empty() && (parser.peek().text == ":" || !entries.is_empty()) {
                parser.expect(":")?;
                entries.push((key, parser.expression()?));
            } else {
                members.push(key);
            }
            Ok(())
        })?;
        Ok(if members.is_empty() { ExprKind::Dict(entries) } else { ExprKind::Sequence(Brackets::Set, members) })
    }

    /// Items between brackets, separated by commas.
    pub(super) fn list<T>(
        &mut self,
        open: &str,
        close: &str,
        mut item: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        self.expect(open)?;
        let mut items = Vec::new();
        while !self.eat(close) {
            items.push(self.nested(&mut item)?);
            if !self.eat(",") && self.peek().text != close {
                return Err(self.unexpected(&format!("`,` or `{close}`")));
            }
        }
        Ok(items)
    }
}

fn number(literal: &str) -> Result<ExprKind<'static>> {
    let text = literal.replace('_', "").to_ascii_lowercase();
    let too_large = || Error::limit("a number is limited to 128 bits").help("use a smaller one");
    let whole = |digits: &str, radix: u32| match i128::from_str_radix(digits, radix) {
        Ok(value) => Ok(value),
        Err(cause) if *cause.kind() == std::num::IntErrorKind::PosOverflow => Err(too_large()),
        Err(_) if text.ends_with(['l', 'u', 'f']) => Err(foreign("a suffix on a number is C or Java; write it bare")),
        Err(_) => Err(Error::input("this is not a number").help("write a product with `*`, as in `2 * x`")),
    };
    for (prefix, radix) in [("0x", 16), ("0o", 8), ("0b", 2)] {
        if let Some(digits) = text.strip_prefix(prefix) {
            return whole(digits, radix).map(ExprKind::Int);
        }
    }
    if !text.contains(['.', 'e']) {
        return match whole(&text, 10)? {
            1.. if text.starts_with('0') => Err(foreign("a leading zero is octal in C; write `0o17` or drop the zero")),
            value => Ok(ExprKind::Int(value)),
        };
    }
    let (mantissa, exponent) = text.split_once('e').unwrap_or((&text, "0"));
    let (units, decimals) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let digits = whole(&format!("{units}{decimals}"), 10)?;
    let shift = whole(exponent, 10)?.saturating_sub(decimals.len() as i128);
    let scale = u32::try_from(shift.unsigned_abs()).ok().and_then(|n| 10_i128.checked_pow(n)).ok_or_else(too_large)?;
    Ok(match shift {
        ..0 => ExprKind::Decimal(digits, scale),
        _ => ExprKind::Decimal(digits.checked_mul(scale).ok_or_else(too_large)?, 1),
    })
}
