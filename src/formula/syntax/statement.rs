//! Parses statements, functions and whole files.

use super::lexer::TokenKind;
use super::{Def, Expr, ExprKind, Module, Parser, Stmt, StmtKind};
use crate::error::{Error, Result};

impl<'a> Parser<'a> {
    pub(super) fn module(mut self) -> Result<Module<'a>> {
        let mut module = Module::default();
        while self.peek().kind != TokenKind::End {
            match (self.peek().text, self.peek_at(1).text) {
                ("def", _) => module.defs.push(self.def(false)?),
                ("class", _) => self.class(&mut module.defs)?,
                ("if", "__name__") | ("print", "(") | ("assert", _)
                    if !module.defs.is_empty() && self.is_one_statement() =>
                {
                    module.demonstration = Some(self.peek().span.clone());
                    self.skip_block();
                }
                _ => self.statement(&mut module.statements)?,
            }
        }
        Ok(module)
    }

    fn is_one_statement(&self) -> bool {
        self.tokens[self.next..]
            .iter()
            .take_while(|token| token.kind != TokenKind::Newline)
            .all(|token| token.text != ";")
    }

    /// Skips a line and the block under it.
    fn skip_block(&mut self) {
        let mut depth = 0;
        loop {
            let kind = self.advance().kind;
            depth += i32::from(kind == TokenKind::Indent) - i32::from(kind == TokenKind::Dedent);
            let ended = matches!(kind, TokenKind::Newline | TokenKind::Dedent) && self.peek().kind != TokenKind::Indent;
            if ended && depth <= 0 || kind == TokenKind::End {
                return;
            }
        }
    }

    /// Skips a type hint, or the rest of a statement, up to one of `stops` outside brackets.
    fn skip_to(&mut self, stops: &[&str]) {
        let mut depth = 0;
        while !(self.peek().text.is_empty() || depth == 0 && stops.contains(&self.peek().text)) {
            let text = self.advance().text;
            depth += i32::from(["(", "["].contains(&text)) - i32::from([")", "]"].contains(&text));
        }
    }

    fn eat_kind(&mut self, kind: TokenKind) -> bool {
        let found = self.peek().kind == kind;
        self.next += usize::from(found);
        found
    }

    fn open_block(&mut self) -> Result<()> {
        let opened = self.eat_kind(TokenKind::Newline) && self.eat_kind(TokenKind::Indent);
        if opened { Ok(()) } else { Err(self.unexpected("an indented block")) }
    }

    /// A class only holds functions, as in the `class Solution` of online judges.
    fn class(&mut self, defs: &mut Vec<Def<'a>>) -> Result<()> {
        self.skip_to(&[":"]);
        self.expect(":")?;
        self.open_block()?;
        while !self.eat_kind(TokenKind::Dedent) {
            if self.peek().kind == TokenKind::Text { self.skip_block() } else { defs.push(self.def(true)?) }
        }
        Ok(())
    }

    fn def(&mut self, is_method: bool) -> Result<Def<'a>> {
        self.expect("def")?;
        let (span, name) = (self.peek().span.clone(), self.name()?);
        let mut parameters = self.list("(", ")", |parser| {
            let name = parser.name()?;
            if parser.eat(":") {
                parser.skip_to(&[",", ")", "="]);
            }
            Ok((name, if parser.eat("=") { Some(parser.expression()?) } else { None }))
        })?;
        if is_method && parameters.first().is_some_and(|parameter| parameter.0 == "self") {
            parameters.remove(0);
        }
        if self.eat("->") {
            self.skip_to(&[":"]);
        }
        let first = self.peek_at(3);
        let doc = (first.kind == TokenKind::Text).then(|| first.text.trim_matches(['"', '\'']).trim());
        Ok(Def { name, is_method, parameters, doc, body: self.block()?, span })
    }

    fn block(&mut self) -> Result<Vec<Stmt<'a>>> {
        self.expect(":")?;
        let mut block = Vec::new();
        if self.peek().kind != TokenKind::Newline {
            self.line(&mut block)?;
            return Ok(block);
        }
        self.open_block()?;
        while !self.eat_kind(TokenKind::Dedent) {
            self.nested(|parser| parser.statement(&mut block))?;
        }
        Ok(block)
    }

    fn statement(&mut self, block: &mut Vec<Stmt<'a>>) -> Result<()> {
        let span = self.peek().span.clone();
        if !self.eat("if") {
            return self.line(block);
        }
        let mut arms = Vec::new();
        while arms.is_empty() || self.eat("elif") {
            arms.push((self.expression()?, self.block()?));
        }
        let otherwise = if self.eat("else") { self.block()? } else { Vec::new() };
        block.push(Stmt { kind: StmtKind::If(arms, otherwise), span });
        Ok(())
    }

    /// Simple statements separated by `;`.
    fn line(&mut self, block: &mut Vec<Stmt<'a>>) -> Result<()> {
        loop {
            let start = self.peek().span.start;
            block.extend(self.simple()?.map(|kind| Stmt { kind, span: self.span_from(start) }));
            let more = self.eat(";");
            if self.eat_kind(TokenKind::Newline) {
                return Ok(());
            } else if !more {
                return Err(self.unexpected("an operator or the end of the line"));
            }
        }
    }

    /// `None` for a statement with no effect.
    fn simple(&mut self) -> Result<Option<StmtKind<'a>>> {
        if self.peek().text == "r" && self.peek_at(1).kind == TokenKind::Text {
            self.next += 1;
        }
        if self.eat("pass") || self.eat_kind(TokenKind::Text) {
            return Ok(None);
        }
        let span = self.peek().span.clone();
        Ok(Some(match self.peek().text {
            "def" => {
                let error = Error::input("a function cannot be defined inside a block");
                return Err(self.here(error.help("move it to the top level, and pass it what it needs")));
            }
            "import" | "from" => return self.import().map(|()| None),
            "return" => StmtKind::Return(self.expect("return").and_then(|()| self.expressions())?),
            "raise" => {
                self.skip_to(&[";"]);
                StmtKind::Raise
            }
            "assert" => {
                self.next += 1;
                let failed = Expr { kind: ExprKind::Unary("not", Box::new(self.expression()?)), span: span.clone() };
                if self.eat(",") {
                    self.skip_to(&[";"]);
                }
                StmtKind::If(vec![(failed, vec![Stmt { kind: StmtKind::Raise, span }])], Vec::new())
            }
            _ => return self.assignment(),
        }))
    }

    fn assignment(&mut self) -> Result<Option<StmtKind<'a>>> {
        let (mut targets, mut value) = (Vec::new(), self.expressions()?);
        if let ExprKind::Name(name) = value.kind {
            if self.eat(":") {
                self.skip_to(&["=", ";", "return", "pass", "raise"]);
                if self.peek().text != "=" {
                    return Ok(None);
                }
            }
            let operator = self.peek().text.strip_suffix('=').filter(|_| self.peek().kind == TokenKind::Symbol);
            if let Some(operator) = operator.filter(|operator| !["", ":"].contains(operator)) {
                self.next += 1;
                let (target, operand) =
                    (Expr { kind: ExprKind::Name(name), span: value.span.clone() }, self.expressions()?);
                let span = self.span_from(target.span.start);
                let kind = ExprKind::Chain(Box::new(value), vec![(operator, operand)]);
                return Ok(Some(StmtKind::Assign(vec![target], Expr { kind, span })));
            }
        }
        while self.eat("=") {
            targets.push(std::mem::replace(&mut value, self.expressions()?));
        }
        Ok(Some(if targets.is_empty() { StmtKind::Expr(value) } else { StmtKind::Assign(targets, value) }))
    }

    /// The functions of `math` are always there, so an import only has to mean what it seems to.
    fn import(&mut self) -> Result<()> {
        let is_from = self.advance().text == "from";
        if !["math", "typing", "__future__", "sys"].contains(&self.peek().text) {
            let error = Error::input("a formula can import only `math` and `typing`");
            return Err(self.here(error.help("remove the import, or check the code as it is with --program")));
        }
        if self.advance().text == "math" && !is_from && self.eat("as") {
            let alias = self.name()?;
            self.math_names.push(alias);
        }
        while !["", ";"].contains(&self.peek().text) {
            if !is_from || self.peek().text == "as" {
                return Err(
                    self.here(Error::input("this import is not understood").help("write `from math import ceil`"))
                );
            }
            self.next += 1;
        }
        Ok(())
    }
}
