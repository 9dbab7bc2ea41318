//! The first form of a formula: its text as a tree, with spans for messages.

mod expression;
mod lexer;
mod statement;

use std::ops::Range;

use crate::error::{Error, Result};
use crate::text;
use lexer::{Token, TokenKind};

pub const MAX_NESTING: usize = 200;

pub type Span = Range<usize>;

#[derive(Debug)]
pub struct Expr<'a> {
    pub kind: ExprKind<'a>,
    pub span: Span,
}

/// Runs of operators are flat lists, so that a long sum is not a deep tree.
#[derive(Debug)]
pub enum ExprKind<'a> {
    Int(i128),
    /// A literal with a point or an exponent, as numerator and denominator.
    Decimal(i128, i128),
    Bool(bool),
    Name(&'a str),
    Unary(&'a str, Box<Expr<'a>>),
    /// Arithmetic operators, applied left to right.
    Chain(Box<Expr<'a>>, Vec<(&'a str, Expr<'a>)>),
    Compare(Box<Expr<'a>>, Vec<(&'a str, Expr<'a>)>),
    /// `and` or `or`.
    Logic(&'a str, Vec<Expr<'a>>),
    /// The condition, then the two values.
    Conditional(Box<[Expr<'a>; 3]>),
    Call(Callee<'a>, Vec<Argument<'a>>),
    /// One or more subscripts in a row.
    Index(Box<Expr<'a>>, Vec<Expr<'a>>),
    /// `dict.get(key, default)`.
    Get(Box<[Expr<'a>; 3]>),
    Sequence(Brackets, Vec<Expr<'a>>),
    Dict(Vec<(Expr<'a>, Expr<'a>)>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Brackets {
    Tuple,
    List,
    Set,
}

#[derive(Clone, Copy, Debug)]
pub enum Callee<'a> {
    Plain(&'a str),
    /// `math.name`.
    Math(&'a str),
    /// `self.name`.
    Method(&'a str),
}

#[derive(Debug)]
pub struct Argument<'a> {
    pub keyword: Option<&'a str>,
    pub value: Expr<'a>,
}

#[derive(Debug)]
pub struct Stmt<'a> {
    pub kind: StmtKind<'a>,
    pub span: Span,
}

#[derive(Debug)]
pub enum StmtKind<'a> {
    /// Every target gets the value.
    Assign(Vec<Expr<'a>>, Expr<'a>),
    /// The `if` and `elif` arms, then the `else` block.
    If(Vec<(Expr<'a>, Vec<Stmt<'a>>)>, Vec<Stmt<'a>>),
    Return(Expr<'a>),
    Raise,
    Expr(Expr<'a>),
}

#[derive(Debug)]
pub struct Def<'a> {
    pub name: &'a str,
    pub is_method: bool,
    /// Each parameter and its default.
    pub parameters: Vec<(&'a str, Option<Expr<'a>>)>,
    pub doc: Option<&'a str>,
    pub body: Vec<Stmt<'a>>,
    pub span: Span,
}

#[derive(Debug, Default)]
pub struct Module<'a> {
    pub defs: Vec<Def<'a>>,
    pub statements: Vec<Stmt<'a>>,
    /// A `print`, `assert` or `if __name__` below the functions. It only tries them out, so it was skipped.
    pub demonstration: Option<Span>,
}

pub fn parse(source: &str) -> Result<Module<'_>> {
    Parser { source, tokens: lexer::tokens(source)?, next: 0, depth: 0, math_names: vec!["math"] }.module()
}

/// The error for a construct of C or Java. `message` gives the Python spelling.
pub fn foreign(message: impl Into<String>) -> Error {
    Error::input(message).help("to check C++ or Java code as it is, compile it and use --program")
}

pub fn too_deep() -> Error {
    Error::limit(format!("a formula's nesting is limited to {MAX_NESTING} levels"))
        .help("give the inner parts names with assignments")
}

struct Parser<'a> {
    source: &'a str,
    tokens: Vec<Token<'a>>,
    next: usize,
    depth: usize,
    /// The names under which `math` is known.
    math_names: Vec<&'a str>,
}

impl<'a> Parser<'a> {
    fn peek_at(&self, ahead: usize) -> &Token<'a> {
        &self.tokens[(self.next + ahead).min(self.tokens.len() - 1)]
    }

    fn peek(&self) -> &Token<'a> {
        self.peek_at(0)
    }

    fn advance(&mut self) -> Token<'a> {
        let token = self.peek().clone();
        self.next += 1;
        token
    }

    fn eat(&mut self, text: &str) -> bool {
        let found = self.peek().text == text;
        self.next += usize::from(found);
        found
    }

    fn expect(&mut self, text: &str) -> Result<()> {
        if self.eat(text) { Ok(()) } else { Err(self.unexpected(&format!("`{text}`"))) }
    }

    fn name(&mut self) -> Result<&'a str> {
        if self.peek().kind == TokenKind::Name { Ok(self.advance().text) } else { Err(self.unexpected("a name")) }
    }

    /// From `start` to the end of the last token taken.
    fn span_from(&self, start: usize) -> Span {
        start..self.tokens[(self.next - 1).min(self.tokens.len() - 1)].span.end.max(start)
    }

    fn here(&self, error: Error) -> Error {
        error.at(self.source, self.peek().span.clone())
    }

    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth == MAX_NESTING {
            return Err(self.here(too_deep()));
        }
        self.depth += 1;
        let parsed = parse(self);
        self.depth -= 1;
        parsed
    }

    /// The error for the next token, where `wanted` should have been.
    fn unexpected(&self, wanted: &str) -> Error {
        const TYPES: [&str; 14] = [
            "int", "long", "ll", "auto", "double", "float", "const", "static", "public", "let", "var", "function",
            "fn", "using",
        ];
        let (token, before) = (self.peek(), &self.tokens[self.next.saturating_sub(1).min(self.tokens.len() - 1)]);
        let program = "use --program to check code that needs it";
        let error = match (token.kind, token.text) {
            (_, "for" | "while") => Error::input("a formula has no loops or comprehensions")
                .help(format!("delete it if it only reads or prints; else write the cases out, or {program}")),
            (_, "lambda") => Error::input("a formula has no `lambda`").help("write the function with `def`"),
            (_, "None" | "is") => Error::input("a formula has no `None` or `is`").help("return -1 for unreachable"),
            (_, "@" | "try" | "with" | "global" | "nonlocal" | "del" | "yield" | ":=") => {
                Error::input(format!("a formula has no `{}`", token.text)).help(format!("remove it, or {program}"))
            }
            (TokenKind::Name, name) if TYPES.contains(&before.text) => {
                foreign(format!("`{} {name}` is C or Java; write `{name} = ...` or `def {name}(x, y):`", before.text))
            }
            (_, "{") => foreign("braces around a block are C or Java; write `:` and indent the block"),
            (_, "if") if before.text == "else" => foreign("`else if` is C or Java; write `elif`"),
            (_, "return") if wanted == "`:`" => {
                foreign("an `if` with no colon is C or Java; write `if a == 1: return 3`")
            }
            (_, "//") => foreign("a `//` comment is C or Java; write `#`"),
            (_, "=") if wanted != "a value" => Error::input("`=` assigns").help("write `==` to compare"),
            (kind, text) => {
                let found = match kind {
                    TokenKind::Newline => "the end of the line".to_owned(),
                    TokenKind::Indent => "an indented line".to_owned(),
                    TokenKind::Dedent | TokenKind::End => "the end of the block".to_owned(),
                    TokenKind::Text => "a string".to_owned(),
                    _ => text::quoted(text),
                };
                Error::input(format!("expected {wanted}, found {found}"))
                    .help("a formula is Python: an expression in x and y, statements ending in `return`, or `def`s")
            }
        };
        self.here(error)
    }
}
