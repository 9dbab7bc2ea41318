//! Parses what operators apply to: literals, brackets, calls, subscripts and attributes.

use std::collections::HashSet;

use super::lexer::{self, TokenKind};
use super::literal::{self, Opening};
use super::parser::Parser;
use super::tree::{Argument, Brackets, Clause, Comprehension, Expr, ExprKind, Field, Makes, Piece, Span};
use crate::error::Result;

impl<'a> Parser<'a, '_> {
    pub fn primary(&mut self) -> Result<Expr<'a>> {
        let atom = self.atom()?;
        self.suffixes(atom, 0)
    }

    /// `count` suffixes came before. Each makes the tree deeper, but the first few are not worth a level.
    fn suffixes(&mut self, target: Expr<'a>, count: usize) -> Result<Expr<'a>> {
        let start = target.span.start;
        let kind = if self.eat("(") {
            ExprKind::Call(Box::new(target), self.arguments()?)
        } else if self.eat(".") {
            ExprKind::Attribute(Box::new(target), self.name()?)
        } else if self.sees("[") {
            let mut keys = Vec::new();
            while self.eat("[") {
                keys.push(self.nested(Self::subscript)?);
            }
            ExprKind::Index(Box::new(target), keys)
        } else {
            return Ok(target);
        };
        let longer = self.finish(start, kind);
        if count < 2 { self.suffixes(longer, count + 1) } else { self.nested(|parser| parser.suffixes(longer, count)) }
    }

    fn subscript(&mut self) -> Result<Expr<'a>> {
        let (start, first) = (self.start(), self.starred(Self::slice)?);
        if !matches!(first.kind, ExprKind::Starred(_)) && self.eat("]") {
            return Ok(first);
        }
        self.separator("]")?;
        let mut items = vec![first];
        items.extend(self.list("]", |parser| parser.starred(Self::slice))?);
        Ok(self.finish(start, ExprKind::Sequence(Brackets::Tuple, items)))
    }

    fn slice(&mut self) -> Result<Expr<'a>> {
        let start = self.start();
        let first = if self.sees(":") { self.finish(start, ExprKind::None) } else { self.named()? };
        if !self.sees(":") {
            return Ok(first);
        }
        let mut bound = || {
            if self.eat(":") && self.sees_value() { self.expression() } else { Ok(self.finish(start, ExprKind::None)) }
        };
        let parts = [first, bound()?, bound()?];
        Ok(self.finish(start, ExprKind::Slice(Box::new(parts))))
    }

    /// The arguments after an opening bracket.
    pub fn arguments(&mut self) -> Result<Vec<Argument<'a>>> {
        let (opening, mut keywords, mut has_spread) = (self.next, HashSet::new(), false);
        self.list(")", |parser| {
            let (span, is_first) = (parser.peek().span.clone(), parser.next == opening);
            if parser.peek().kind == TokenKind::Name && parser.peek_at(1).text == "=" {
                let keyword = parser.name()?;
                parser.require(keywords.insert(keyword), &span, "this keyword is given twice")?;
                parser.expect("=")?;
                return Ok(Argument { keyword: Some(keyword), value: parser.expression()? });
            }
            let kind = if parser.eat("**") {
                has_spread = true;
                ExprKind::Other("`**` arguments", vec![parser.expression()?])
            } else if parser.eat("*") {
                parser.require(!has_spread, &span, "`*` cannot follow `**`")?;
                ExprKind::Starred(Box::new(parser.expression()?))
            } else {
                let is_in_order = keywords.is_empty() && !has_spread;
                parser.require(is_in_order, &span, "a plain argument cannot follow one with a keyword")?;
                let value = parser.named()?;
                if !parser.sees_clause() {
                    return Ok(Argument { keyword: None, value });
                }
                let generator = parser.comprehension(Makes::Generator, value)?;
                parser.require(is_first && parser.sees(")"), &span, "this generator needs brackets of its own")?;
                generator
            };
            Ok(Argument { keyword: None, value: parser.finish(span.start, kind) })
        })
    }

    fn atom(&mut self) -> Result<Expr<'a>> {
        let token = self.advance();
        let kind = match (token.kind, token.text) {
            (TokenKind::Number, text) => {
                literal::number(text).map_err(|error| self.source.locate(error, &token.span))?
            }
            (TokenKind::Name, name) => ExprKind::Name(name),
            (TokenKind::Text, _) => self.strings(&token.span)?,
            (_, "True" | "False") => ExprKind::Bool(token.text == "True"),
            (_, "None") => ExprKind::None,
            (_, "...") => ExprKind::Other("`...`", Vec::new()),
            (_, "(") if self.sees("yield") => {
                let inner = self.nested(Self::assigned_value)?;
                self.expect(")").map(|()| inner.kind)?
            }
            (_, "(") => self.brackets(Brackets::Tuple, ")")?,
            (_, "[") => self.brackets(Brackets::List, "]")?,
            (_, "{") => self.braces()?,
            _ => {
                self.next -= 1;
                return Err(self.unexpected("a value"));
            }
        };
        Ok(self.finish(token.span.start, kind))
    }

    fn item(&mut self) -> Result<Expr<'a>> {
        self.starred(Self::named)
    }

    fn brackets(&mut self, brackets: Brackets, close: &str) -> Result<ExprKind<'a>> {
        if self.eat(close) {
            return Ok(ExprKind::Sequence(brackets, Vec::new()));
        }
        let first = self.nested(Self::item)?;
        if brackets == Brackets::Tuple && self.eat(close) {
            self.require(!matches!(first.kind, ExprKind::Starred(_)), &first.span, "a `*` item cannot stand alone")?;
            return Ok(first.kind);
        }
        self.after_first(first, brackets, close)
    }

    fn after_first(&mut self, first: Expr<'a>, brackets: Brackets, close: &str) -> Result<ExprKind<'a>> {
        if self.sees_clause() {
            let makes = match brackets {
                Brackets::Tuple => Makes::Generator,
                Brackets::List => Makes::List,
                Brackets::Set => Makes::Set,
            };
            let kind = self.comprehension(makes, first)?;
            return self.expect(close).map(|()| kind);
        }
        self.separator(close)?;
        let mut items = vec![first];
        items.extend(self.list(close, Self::item)?);
        Ok(ExprKind::Sequence(brackets, items))
    }

    /// A dict or a set; the first entry decides which.
    fn braces(&mut self) -> Result<ExprKind<'a>> {
        let mut entries = Vec::new();
        if !self.sees("}") && !self.sees("**") {
            let key = self.nested(Self::item)?;
            if matches!(key.kind, ExprKind::Starred(_)) || !self.eat(":") {
                return self.after_first(key, Brackets::Set, "}");
            }
            let (start, value) = (key.span.start, self.nested(Self::expression)?);
            if self.sees_clause() {
                let entry = self.finish(start, ExprKind::Sequence(Brackets::Tuple, vec![key, value]));
                let kind = self.comprehension(Makes::Dict, entry)?;
                return self.expect("}").map(|()| kind);
            }
            entries.push((key, value));
            self.separator("}")?;
        }
        entries.extend(self.list("}", |parser| {
            let start = parser.start();
            if parser.eat("**") {
                return Ok((parser.finish(start, ExprKind::Other("`**` in a dict", Vec::new())), parser.operand()?));
            }
            let key = parser.expression()?;
            parser.expect(":")?;
            Ok((key, parser.expression()?))
        })?);
        Ok(ExprKind::Dict(entries))
    }

    fn sees_clause(&self) -> bool {
        self.sees("for") || self.sees("async") && self.surroundings.is_async
    }

    fn comprehension(&mut self, makes: Makes, element: Expr<'a>) -> Result<ExprKind<'a>> {
        let is_starred = matches!(element.kind, ExprKind::Starred(_));
        self.require(!is_starred, &element.span, "a comprehension cannot unpack with `*`")?;
        let mut clauses = Vec::new();
        self.clauses(&mut clauses)?;
        Ok(ExprKind::Comprehension(Box::new(Comprehension { makes, element, clauses })))
    }

    /// Each clause is one more loop inside the last, and so counts as a level.
    fn clauses(&mut self, clauses: &mut Vec<Clause<'a>>) -> Result<()> {
        if !self.sees_clause() {
            return Ok(());
        }
        self.nested(|parser| {
            parser.eat("async");
            let (target, mut tests) = (parser.loop_target()?, Vec::new());
            let outer = std::mem::replace(&mut parser.surroundings.in_source, true);
            let source = parser.disjunction()?;
            parser.surroundings.in_source = outer;
            while parser.eat("if") {
                tests.push(parser.disjunction()?);
            }
            clauses.push(Clause { target, source, tests });
            parser.clauses(clauses)
        })
    }

    /// The string at `first`, which was just taken, and those that follow it at once.
    fn strings(&mut self, first: &Span) -> Result<ExprKind<'a>> {
        let source = self.source;
        let opening = |span: &Span| Opening::of(&source.text[span.clone()]).expect("the lexer found a string here");
        let mut span = first.clone();
        let mut pieces = Vec::new();
        loop {
            let own = opening(&span);
            let mut inside = own.inside(&span);
            self.require(own.is_bytes == opening(first).is_bytes, &span, "bytes cannot be joined to a string")?;
            literal::check_escapes(&source.text[inside.clone()], &own).map_err(|error| source.locate(error, &span))?;
            while !inside.is_empty() {
                inside.start = self.next_piece(inside.clone(), &own, &mut pieces)?;
            }
            if self.peek().kind != TokenKind::Text {
                break;
            }
            span = self.advance().span;
        }
        if !opening(first).is_bytes {
            return Ok(ExprKind::Text(pieces));
        }
        Ok(ExprKind::Bytes(pieces.iter().map(|piece| if let Piece::Plain(text) = piece { text } else { "" }).collect()))
    }

    /// Reads `rest` of a string past its next brace or field, and says where that ends.
    fn next_piece(&mut self, rest: Span, opening: &Opening, pieces: &mut Vec<Piece<'a>>) -> Result<usize> {
        let text = &self.source.text[..rest.end];
        let brace =
            text[rest.start..].find(['{', '}']).filter(|_| opening.has_fields).map_or(rest.end, |at| rest.start + at);
        let is_doubled = text[brace..].starts_with("{{") || text[brace..].starts_with("}}");
        let plain = literal::unescaped(&text[rest.start..brace + usize::from(is_doubled)], opening);
        pieces.push(plain.map_or(Piece::Named, Piece::Plain));
        if brace == rest.end || is_doubled {
            return Ok(rest.end.min(brace + 2));
        }
        if !opening.is_raw && text[..brace].ends_with("\\N") {
            return Ok(text[brace..].find('}').map_or(rest.end, |at| brace + at + 1));
        }
        self.nested(|parser| parser.field(brace..rest.end, pieces))
    }

    /// Reads the field at the start of `rest`, and says where it ends.
    fn field(&mut self, rest: Span, pieces: &mut Vec<Piece<'a>>) -> Result<usize> {
        const BROKEN: &str = "the braces of this f-string do not hold a field";
        let (text, brace) = (&self.source.text[..rest.end], rest.start..rest.start + 1);
        let length = text[rest.start..].strip_prefix('{').and_then(|inside| literal::field_length(inside, 0));
        self.require(length.is_some(), &brace, BROKEN)?;
        let mut at = brace.end + length.unwrap_or(0);
        let written = text[brace.end..at].trim_end();
        let end = brace.end + written.strip_suffix('=').unwrap_or(written).len();

        let outer = std::mem::replace(&mut self.tokens, lexer::tokens(self.source, brace.end..end, true)?);
        let next = std::mem::take(&mut self.next);
        let value = self.assigned_value()?;
        self.require(self.peek().kind == TokenKind::Newline, &self.peek().span, BROKEN)?;
        (self.tokens, self.next) = (outer, next);

        let format_start = at;
        if ["!r", "!s", "!a"].iter().any(|conversion| text[at..].starts_with(conversion)) {
            at += 2;
        }
        if text[at..].starts_with(':') {
            at = text[at..].find(['{', '}']).map_or(rest.end, |length| at + length);
            while text[at..].starts_with('{') {
                at = self.nested(|parser| parser.field(at..rest.end, pieces))?;
                at = text[at..].find(['{', '}']).map_or(rest.end, |length| at + length);
            }
        }
        self.require(text[at..].starts_with('}'), &brace, BROKEN)?;
        pieces.extend(written.ends_with('=').then_some(Piece::Named));
        pieces.push(Piece::Field(Field { value, format: &text[format_start..at] }));
        Ok(at + 1)
    }
}
