//! Cuts a formula into tokens, turning indentation into tokens as Python does.

use super::{Span, foreign};
use crate::error::{Error, Result};
use crate::text;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    Name,
    Keyword,
    Number,
    /// A string, quotes included.
    Text,
    Symbol,
    Newline,
    Indent,
    Dedent,
    End,
}

#[derive(Clone, Debug)]
pub struct Token<'a> {
    pub kind: TokenKind,
    pub text: &'a str,
    pub span: Span,
}

const KEYWORDS: [&str; 29] = [
    "and", "or", "not", "if", "elif", "else", "in", "is", "def", "class", "return", "pass", "raise", "assert",
    "import", "from", "as", "for", "while", "lambda", "try", "with", "global", "nonlocal", "del", "yield", "True",
    "False", "None",
];

/// Longest first.
const SYMBOLS: [&str; 22] = [
    "**=", "//=", "<<=", ">>=", "**", "//", "<<", ">>", "<=", ">=", "==", "!=", "->", "+=", "-=", "*=", "/=", "%=",
    "&=", "|=", "^=", ":=",
];

const FOREIGN: [(&str, &str); 7] = [
    ("&&", "`&&` is C or Java; write `and`"),
    ("||", "`||` is C or Java; write `or`"),
    ("!", "`!` is C or Java; write `not`"),
    ("?", "`?:` is C or Java; for `a == 1 ? 3 : b` write `3 if a == 1 else b`"),
    ("/*", "a `/*` comment is C or Java; write `#`"),
    ("::", "`::` is C++; write plain `max`, `min` and `abs`"),
    ("===", "`===` is JavaScript; write `==`"),
];

pub fn tokens(source: &str) -> Result<Vec<Token<'_>>> {
    let mut lexer = Lexer { source, at: 0, tokens: Vec::new(), indents: Vec::new(), open: Vec::new() };
    let mut at_line_start = true;
    while let Some(first) = source[lexer.at..].chars().next() {
        let rest = &source[lexer.at..];
        if first == '\n' {
            if lexer.open.is_empty() && !std::mem::replace(&mut at_line_start, true) {
                lexer.push(TokenKind::Newline, 0);
            }
            lexer.at += 1;
        } else if first.is_whitespace() {
            lexer.at += first.len_utf8();
        } else if first == '#' {
            lexer.at += rest.find('\n').unwrap_or(rest.len());
        } else if rest.starts_with("\\\n") {
            lexer.at += 2;
        } else {
            if std::mem::take(&mut at_line_start) {
                lexer.indent()?;
            }
            lexer.token(first)?;
        }
    }
    if let Some(&at) = lexer.open.last() {
        return Err(Error::input("this bracket is never closed")
            .help("add the closing bracket")
            .at(source, at..at + 1));
    }
    lexer.at = source.trim_end().len();
    if !at_line_start {
        lexer.push(TokenKind::Newline, 0);
    }
    for _ in 1..lexer.indents.len() {
        lexer.push(TokenKind::Dedent, 0);
    }
    lexer.push(TokenKind::End, 0);
    Ok(lexer.tokens)
}

struct Lexer<'a> {
    source: &'a str,
    at: usize,
    tokens: Vec<Token<'a>>,
    /// The columns of the open blocks. The first line sets the base, so pasted code may be indented as a whole.
    indents: Vec<usize>,
    /// Where the open brackets are.
    open: Vec<usize>,
}

impl Lexer<'_> {
    fn push(&mut self, kind: TokenKind, length: usize) {
        let span = self.at..self.at + length;
        self.tokens.push(Token { kind, text: &self.source[span.clone()], span });
        self.at += length;
    }

    fn fail(&self, error: Error, length: usize) -> Result<()> {
        Err(error.at(self.source, self.at..self.at + length))
    }

    fn indent(&mut self) -> Result<()> {
        let line = self.source[..self.at].rsplit('\n').next().unwrap_or_default();
        let column = line.chars().fold(0, |column, c| if c == '\t' { column / 8 * 8 + 8 } else { column + 1 });
        if self.indents.last().is_none_or(|&last| column > last) {
            if !self.indents.is_empty() {
                self.push(TokenKind::Indent, 0);
            }
            self.indents.push(column);
        }
        while self.indents.pop_if(|last| column < *last).is_some() {
            self.push(TokenKind::Dedent, 0);
        }
        if self.indents.last() == Some(&column) {
            return Ok(());
        }
        let error = Error::input("this line's indentation matches no enclosing block");
        self.fail(error.help("line it up with the lines of its block, with spaces only"), 1)
    }

    fn token(&mut self, first: char) -> Result<()> {
        let rest = &self.source[self.at..];
        let word = |from: usize| {
            rest[from..].find(|c: char| !c.is_alphanumeric() && c != '_').map_or(rest.len(), |n| from + n)
        };
        if first.is_alphabetic() || first == '_' {
            let is_keyword = KEYWORDS.contains(&&rest[..word(0)]);
            self.push(if is_keyword { TokenKind::Keyword } else { TokenKind::Name }, word(0));
        } else if rest.strip_prefix('.').unwrap_or(rest).starts_with(|c: char| c.is_ascii_digit()) {
            let mut end = word(0);
            if rest[end..].starts_with('.') {
                end = word(end + 1);
            }
            let is_hex = rest.starts_with("0x") || rest.starts_with("0X");
            if !is_hex && rest[..end].ends_with(['e', 'E']) && rest[end..].starts_with(['+', '-']) {
                end = word(end + 1);
            }
            self.push(TokenKind::Number, end);
        } else if first == '"' || first == '\'' {
            match string_length(rest) {
                Some(length) => self.push(TokenKind::Text, length),
                None => return self.fail(Error::input("this string is never closed").help("add the closing quote"), 1),
            }
        } else {
            return self.symbol(first, rest);
        }
        Ok(())
    }

    fn symbol(&mut self, first: char, rest: &str) -> Result<()> {
        if let Some((symbol, message)) = FOREIGN.iter().find(|(symbol, _)| rest.starts_with(symbol))
            && !rest.starts_with("!=")
            && !rest.starts_with("::-")
        {
            return self.fail(foreign(*message), symbol.len());
        }
        if !"+-*/%&|^~<>=!()[]{},:;.@".contains(first) {
            let error = Error::input(format!("unexpected character {}", text::quoted(&first.to_string())));
            return self.fail(
                error.help("write operators and quotes in plain ASCII, such as `-`, `*` and `<=`"),
                first.len_utf8(),
            );
        }
        match first {
            '(' | '[' | '{' => self.open.push(self.at),
            ')' | ']' | '}' => drop(self.open.pop()),
            _ => {}
        }
        self.push(TokenKind::Symbol, SYMBOLS.iter().find(|symbol| rest.starts_with(**symbol)).map_or(1, |s| s.len()));
        Ok(())
    }
}

/// The length of the string literal at the start of `text`.
fn string_length(text: &str) -> Option<usize> {
    let bytes = text.as_bytes();
    let quote = &bytes[..if bytes.starts_with(&[bytes[0]; 3]) { 3 } else { 1 }];
    let mut at = quote.len();
    while !bytes.get(at..)?.starts_with(quote) {
        at += match bytes.get(at)? {
            b'\n' if quote.len() == 1 => return None,
            b'\\' => 2,
            _ => 1,
        };
    }
    Some(at + quote.len())
}
