//! Parses functions, lambdas and classes.

use std::collections::HashSet;

use super::lexer::TokenKind;
use super::parser::{Parser, Surroundings};
use super::tree::{Class, ClassId, Def, DefId, Expr, ExprKind, Parameter, Passing, Piece, Stmt, StmtKind};
use crate::error::{Error, Result};

impl<'a> Parser<'a, '_> {
    /// A `def` or a `class`, with its decorators.
    pub fn definition(&mut self) -> Result<StmtKind<'a>> {
        let mut decorators = Vec::new();
        while self.eat("@") {
            decorators.push(self.named()?);
            if !self.eat_kind(TokenKind::Newline) {
                return Err(self.unexpected("the end of the line"));
            }
        }
        if self.eat("class") { self.class(decorators) } else { self.def(decorators) }
    }

    fn class(&mut self, decorators: Vec<Expr<'a>>) -> Result<StmtKind<'a>> {
        let (span, name) = (self.peek().span.clone(), self.name()?);
        self.type_parameters()?;
        let bases = if self.eat("(") { self.arguments()? } else { Vec::new() };
        let outer = std::mem::replace(&mut self.surroundings, Surroundings { in_class: true, ..Default::default() });
        let body = self.block()?;
        self.surroundings = outer;
        self.definitions.classes.push(Class { name, decorators, bases, body, span });
        Ok(StmtKind::Class(ClassId(self.definitions.classes.len() - 1)))
    }

    fn def(&mut self, decorators: Vec<Expr<'a>>) -> Result<StmtKind<'a>> {
        let pauses = Some(self.peek().span.clone()).filter(|_| self.eat("async"));
        self.expect("def")?;
        let (span, name) = (self.peek().span.clone(), self.name()?);
        self.type_parameters()?;
        self.expect("(")?;
        let parameters = self.parameters(")")?;
        if self.eat("->") {
            self.hint()?;
        }
        let inner = Surroundings { in_function: true, is_async: pauses.is_some(), pauses, ..Default::default() };
        let outer = std::mem::replace(&mut self.surroundings, inner);
        let body = self.block()?;
        let pauses = std::mem::replace(&mut self.surroundings, outer).pauses;
        let doc = match body.first().map(|first| &first.kind) {
            Some(StmtKind::Expr(Expr { kind: ExprKind::Text(pieces), .. }))
                if let [Piece::Plain(text)] = &pieces[..] =>
            {
                Some(text.clone())
            }
            _ => None,
        };
        Ok(StmtKind::Def(self.keep(Def { name, parameters, decorators, doc, body, pauses, span })))
    }

    pub fn hint(&mut self) -> Result<()> {
        let mut pending = vec![self.expression()?];
        while let Some(hint) = pending.pop() {
            match hint.kind {
                ExprKind::Name(name) => self.definitions.hinted.push((name, hint.span)),
                ExprKind::Attribute(owner, _) => pending.push(*owner),
                ExprKind::Index(whole, keys) => pending.extend(keys.into_iter().chain([*whole])),
                ExprKind::Sequence(_, items) => pending.extend(items),
                ExprKind::Chain(first, rest) => pending.extend(rest.into_iter().map(|part| part.1).chain([*first])),
                ExprKind::Call(..) if self.source.is_submission => {
                    let error =
                        Error::input("a call in a type hint is not followed").help("write it as in `list[int]`");
                    return Err(self.source.locate(error, &hint.span));
                }
                _ => {}
            }
        }
        Ok(())
    }

    pub fn lambda(&mut self) -> Result<Expr<'a>> {
        let span = self.advance().span;
        let parameters = self.parameters(":")?;
        let outer = std::mem::replace(&mut self.surroundings, Surroundings { in_function: true, ..Default::default() });
        let value = self.expression()?;
        let pauses = std::mem::replace(&mut self.surroundings, outer).pauses;
        let start = span.start;
        let body = vec![Stmt { span: value.span.clone(), kind: StmtKind::Return(value) }];
        let id = self.keep(Def { name: "lambda", parameters, body, pauses, span, ..Def::default() });
        Ok(self.finish(start, ExprKind::Lambda(id)))
    }

    fn keep(&mut self, def: Def<'a>) -> DefId {
        self.definitions.defs.push(def);
        DefId(self.definitions.defs.len() - 1)
    }

    /// Skips `[T, U: bound]`.
    pub fn type_parameters(&mut self) -> Result<()> {
        if self.eat("[") {
            self.list("]", |parser| {
                let _ = parser.eat("*") || parser.eat("**");
                parser.name()?;
                for mark in [":", "="] {
                    if parser.eat(mark) {
                        parser.expression()?;
                    }
                }
                Ok(())
            })?;
        }
        Ok(())
    }

    /// The parameters up to `close`, which is `:` for a lambda.
    fn parameters(&mut self, close: &str) -> Result<Vec<Parameter<'a>>> {
        const MISPLACED: &str = "these parameters are out of order";
        let (mut all, mut names, mut passing) = (Vec::<Parameter>::new(), HashSet::new(), Passing::Either);
        self.list(close, |parser| {
            let span = parser.peek().span.clone();
            parser.require(passing != Passing::OtherKeywords, &span, MISPLACED)?;
            if parser.eat("/") {
                let is_first = all.last().is_some_and(|last| last.passing == Passing::Either);
                parser.require(is_first && passing == Passing::Either, &span, MISPLACED)?;
                all.iter_mut().for_each(|parameter| parameter.passing = Passing::Position);
                return Ok(());
            }
            let mut own = passing;
            if parser.eat("**") {
                (own, passing) = (Passing::OtherKeywords, Passing::OtherKeywords);
            } else if parser.eat("*") {
                parser.require(passing == Passing::Either, &span, MISPLACED)?;
                (own, passing) = (Passing::OtherPositions, Passing::Keyword);
                if parser.sees(",") {
                    return parser.require(parser.peek_at(1).kind == TokenKind::Name, &span, MISPLACED);
                }
            }
            let name = parser.name()?;
            parser.require(names.insert(name), &span, "two parameters have the same name")?;
            if close == ")" && parser.eat(":") {
                parser.hint()?;
            }
            let default = if own == passing && own != Passing::OtherKeywords && parser.eat("=") {
                Some(parser.expression()?)
            } else {
                None
            };
            let needs_default = own == Passing::Either && all.last().is_some_and(|last| last.default.is_some());
            parser.require(
                default.is_some() || !needs_default,
                &span,
                "this parameter needs a default, as the one before has",
            )?;
            all.push(Parameter { name, passing: own, default });
            Ok(())
        })?;
        Ok(all)
    }
}
