//! Parses the statements that fit on a line.

use super::lexer::TokenKind;
use super::parser::Parser;
use super::tree::{Block, Brackets, Expr, ExprKind, Import, OtherStmt, Stmt, StmtKind};
use crate::error::{Error, Result};

impl<'a> Parser<'a, '_> {
    /// Simple statements separated by `;`.
    pub fn line(&mut self, block: &mut Block<'a>) -> Result<()> {
        loop {
            let start = self.start();
            if !self.eat("pass") {
                block.push(Stmt { kind: self.simple()?, span: self.span_from(start) });
            }
            let more = self.eat(";");
            if self.eat_kind(TokenKind::Newline) {
                return Ok(());
            } else if !more {
                return Err(self.unexpected("an operator or the end of the line"));
            }
        }
    }

    fn simple(&mut self) -> Result<StmtKind<'a>> {
        let token = self.advance();
        let (span, keyword) = (token.span, if token.kind == TokenKind::Keyword { token.text } else { "" });
        let other = |targets| StmtKind::Other(Box::new(OtherStmt { keyword, targets, ..OtherStmt::default() }));
        Ok(match keyword {
            "import" => StmtKind::Import(self.separated(Self::whole_module)?),
            "from" => StmtKind::Import(self.members()?),
            "return" => {
                let may_return =
                    self.surroundings.in_function || !self.surroundings.in_class && !self.source.is_submission;
                self.require(may_return, &span, "`return` stands outside a function")?;
                StmtKind::Return(if self.sees_value() {
                    self.expressions()?
                } else {
                    Expr { kind: ExprKind::None, span }
                })
            }
            "break" | "continue" => {
                self.require(self.surroundings.in_loop, &span, &format!("`{keyword}` stands outside a loop"))?;
                if keyword == "break" { StmtKind::Break } else { StmtKind::Continue }
            }
            "raise" if self.sees_value() => StmtKind::Raise(self.one_or_two("from")?),
            "raise" => StmtKind::Raise(Vec::new()),
            "assert" => {
                let mut parts = self.one_or_two(",")?;
                let failed = Expr { kind: ExprKind::Unary("not", Box::new(parts.remove(0))), span: span.clone() };
                StmtKind::If(vec![(failed, vec![Stmt { kind: StmtKind::Raise(parts), span }])], Vec::new())
            }
            "global" => StmtKind::Global(self.separated(Self::name)?),
            "nonlocal" => other(self.separated(Self::name_target)?),
            "del" => {
                let target = self.bare_tuple(Self::operand)?;
                self.check_target(&target).map(|()| other(vec![target]))?
            }
            _ if token.text == "type" && self.peek().kind == TokenKind::Name => {
                let targets = vec![self.name_target()?];
                self.type_parameters()?;
                self.expect("=")?;
                self.expression()?;
                StmtKind::Other(Box::new(OtherStmt { keyword: "type", targets, ..OtherStmt::default() }))
            }
            _ => {
                self.next -= 1;
                self.assignment()?
            }
        })
    }

    fn one_or_two(&mut self, between: &str) -> Result<Vec<Expr<'a>>> {
        let mut parts = vec![self.expression()?];
        if self.eat(between) {
            parts.push(self.expression()?);
        }
        Ok(parts)
    }

    /// One item or more, with commas only between them.
    pub fn separated<T>(&mut self, mut item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.eat(",") {
            items.push(item(self)?);
        }
        Ok(items)
    }

    pub fn name_target(&mut self) -> Result<Expr<'a>> {
        let (start, name) = (self.start(), self.name()?);
        Ok(self.finish(start, ExprKind::Name(name)))
    }

    fn assignment(&mut self) -> Result<StmtKind<'a>> {
        let mut value = self.assigned_value()?;
        let is_single = matches!(value.kind, ExprKind::Name(_) | ExprKind::Attribute(..) | ExprKind::Index(..));
        if is_single && self.eat(":") {
            // Python computes no hint of a function's variable.
            if self.surroundings.in_function {
                self.expression().map(drop)?
            } else {
                self.hint()?
            }
            if !self.sees("=") && !self.sees(";") && self.peek().kind != TokenKind::Newline {
                let error = Error::input("Python reads this as a variable with a type").help("check the spelling");
                return Err(self.source.locate(error, &value.span));
            } else if !self.eat("=") {
                return Ok(StmtKind::Declare(value));
            }
            return Ok(StmtKind::Assign(vec![value], self.assigned_value()?));
        }
        let operator = self.peek().text.strip_suffix('=').filter(|_| self.peek().kind == TokenKind::Symbol);
        if let Some(operator) = operator.filter(|operator| !["", ":"].contains(operator)) {
            self.require(is_single, &value.span, &format!("`{operator}=` needs one name on its left"))?;
            self.next += 1;
            return Ok(StmtKind::Update(value, operator, self.assigned_value()?));
        }
        let mut targets = Vec::new();
        while self.eat("=") {
            self.check_target(&value)?;
            targets.push(std::mem::replace(&mut value, self.assigned_value()?));
        }
        Ok(if targets.is_empty() { StmtKind::Expr(value) } else { StmtKind::Assign(targets, value) })
    }

    pub fn check_target(&self, target: &Expr) -> Result<()> {
        match &target.kind {
            ExprKind::Name(_) | ExprKind::Attribute(..) | ExprKind::Index(..) => Ok(()),
            ExprKind::Starred(inner) => self.check_target(inner),
            ExprKind::Sequence(Brackets::Tuple | Brackets::List, items) => {
                let stars = items.iter().filter(|item| matches!(item.kind, ExprKind::Starred(_))).count();
                self.require(stars <= 1, &target.span, "only one name can take the rest with `*`")?;
                items.iter().try_for_each(|item| self.check_target(item))
            }
            _ => {
                let error = Error::input("this cannot be assigned to").help("assign to a name; write `==` to compare");
                Err(self.source.locate(error, &target.span))
            }
        }
    }

    /// `for target in`.
    pub fn loop_target(&mut self) -> Result<Expr<'a>> {
        self.expect("for")?;
        let target = self.bare_tuple(Self::operand)?;
        self.check_target(&target)?;
        self.expect("in").map(|()| target)
    }

    /// `a.b.c`, as it is written.
    fn dotted_name(&mut self) -> Result<&'a str> {
        let start = self.start();
        self.name()?;
        while self.eat(".") {
            self.name()?;
        }
        Ok(&self.source.text[self.span_from(start)])
    }

    fn whole_module(&mut self) -> Result<Import<'a>> {
        let first = self.peek().clone();
        let dotted = self.dotted_name()?;
        let name = if self.eat("as") { self.name()? } else { first.text };
        Ok(Import { module: dotted, member: None, name, span: self.span_from(first.span.start) })
    }

    /// What follows `from`.
    fn members(&mut self) -> Result<Vec<Import<'a>>> {
        let start = self.start();
        while self.eat(".") || self.eat("...") {}
        if self.start() == start || !self.sees("import") {
            self.dotted_name()?;
        }
        let module = &self.source.text[self.span_from(start)];
        self.expect("import")?;
        let span = self.peek().span.clone();
        if self.eat("*") {
            let is_at_top = !self.surroundings.in_function && !self.surroundings.in_class;
            self.require(is_at_top, &span, "`import *` can stand only at the top level")?;
            return Ok(vec![Import { module, member: Some("*"), name: "*", span }]);
        }
        let member = |parser: &mut Self| {
            let (start, member) = (parser.start(), parser.name()?);
            let name = if parser.eat("as") { parser.name()? } else { member };
            Ok(Import { module, member: Some(member), name, span: parser.span_from(start) })
        };
        if self.peek_at(1).text != ")" && self.eat("(") { self.list(")", member) } else { self.separated(member) }
    }
}
