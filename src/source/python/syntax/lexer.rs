//! Cuts Python into tokens, turning indentation into tokens as Python does.

use unicode_ident::{is_xid_continue, is_xid_start};

use super::literal;
use super::tree::Span;
use crate::error::{Error, Result};
use crate::source::text::{Source, foreign};
use crate::text;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    Name,
    Keyword,
    Number,
    /// A string, with its prefix and quotes.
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
    /// Empty for the kinds that only mark layout.
    pub text: &'a str,
    pub span: Span,
}

const KEYWORDS: [&str; 35] = [
    "and", "or", "not", "if", "elif", "else", "in", "is", "def", "class", "return", "pass", "raise", "assert",
    "import", "from", "as", "for", "while", "lambda", "try", "with", "global", "nonlocal", "del", "yield", "True",
    "False", "None", "break", "continue", "except", "finally", "async", "await",
];

/// Longest first.
const SYMBOLS: [&str; 24] = [
    "**=", "//=", "<<=", ">>=", "...", "**", "//", "<<", ">>", "<=", ">=", "==", "!=", "->", "+=", "-=", "*=", "/=",
    "%=", "&=", "|=", "^=", "@=", ":=",
];

const FOREIGN: [(&str, &str); 6] = [
    ("&&", "`&&` is C or Java; write `and`"),
    ("||", "`||` is C or Java; write `or`"),
    ("!", "`!` is C or Java; write `not`"),
    ("?", "`?:` is C or Java; for `a == 1 ? 3 : b` write `3 if a == 1 else b`"),
    ("/*", "a `/*` comment is C or Java; write `#`"),
    ("===", "`===` is JavaScript; write `==`"),
];

/// The tokens of `part`. Within an f-string's braces, `is_field` makes line breaks mean nothing.
pub fn tokens(source: &Source, part: Span, is_field: bool) -> Result<Vec<Token<'_>>> {
    let text = &source.text[..part.end];
    let mut lexer = Lexer { source, text, at: part.start, tokens: Vec::new(), indents: Vec::new(), open: Vec::new() };
    if let Some(offset) = text[part.start..].find('\0') {
        lexer.at += offset;
        return Err(lexer.fail(Error::input("the text holds a NUL character").help("save it as UTF-8"), 1));
    }
    let mut line_start = Some(part.start).filter(|_| !is_field);
    while let Some(first) = text[lexer.at..].chars().next() {
        let rest = &text[lexer.at..];
        if first == '\n' {
            if lexer.open.is_empty() && !is_field && line_start.replace(lexer.at + 1).is_none() {
                lexer.push(TokenKind::Newline, 0);
            }
            lexer.at += 1;
        } else if source.is_submission && first.is_whitespace() && !first.is_ascii_whitespace() {
            let error = Error::input(format!("Python does not take the space U+{:04X}", u32::from(first)));
            return Err(lexer.fail(error.help("type a plain space in its place"), first.len_utf8()));
        } else if first.is_whitespace() {
            lexer.at += first.len_utf8();
        } else if first == '#' {
            lexer.at += rest.find('\n').unwrap_or(rest.len());
        } else if rest.starts_with("\\\n") && rest.len() > 2 {
            lexer.at += 2;
        } else {
            if let Some(start) = line_start.take() {
                lexer.indent(start)?;
            }
            lexer.token(first)?;
        }
    }
    if let Some(&at) = lexer.open.last() {
        lexer.at = at;
        return Err(lexer.fail(Error::input("this bracket is never closed").help("add the closing bracket"), 1));
    }
    lexer.at = text.trim_end().len().max(part.start);
    if line_start.is_none() {
        lexer.push(TokenKind::Newline, 0);
    }
    for _ in 1..lexer.indents.len() {
        lexer.push(TokenKind::Dedent, 0);
    }
    lexer.push(TokenKind::End, 0);
    Ok(lexer.tokens)
}

/// How far a line is indented if a tab reaches the next multiple of 8, and if it counts as 1.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Indentation {
    columns: usize,
    characters: usize,
}

struct Lexer<'a> {
    source: &'a Source,
    text: &'a str,
    at: usize,
    tokens: Vec<Token<'a>>,
    /// Those of the open blocks. The first line sets the base, so pasted code may be indented as a whole.
    indents: Vec<Indentation>,
    /// Where the open brackets are.
    open: Vec<usize>,
}

impl Lexer<'_> {
    fn push(&mut self, kind: TokenKind, length: usize) {
        let span = self.at..self.at + length;
        let written = &self.text[span.clone()];
        let text = if kind == TokenKind::Name { self.source.name(written) } else { written };
        self.tokens.push(Token { kind, text, span });
        self.at += length;
    }

    fn fail(&self, error: Error, length: usize) -> Error {
        self.source.locate(error, &(self.at..self.at + length))
    }

    fn indent(&mut self, line_start: usize) -> Result<()> {
        let margin = self.text[line_start..self.at].split('\\').next().unwrap_or_default();
        let margin = margin.rsplit('\u{c}').next().unwrap_or_default();
        let columns = margin.chars().fold(0, |column, c| if c == '\t' { column / 8 * 8 + 8 } else { column + 1 });
        let here = Indentation { columns, characters: margin.chars().count() };
        match self.indents.last() {
            None if self.source.is_submission && columns > 0 => {
                return Err(self.fail(Error::input("the first line is indented").help("move the text to the left"), 1));
            }
            None => self.indents.push(here),
            // The base is not Python's, so it is not held to Python's rule for tabs.
            Some(last) if columns > last.columns && (here.characters > last.characters || self.indents.len() == 1) => {
                self.push(TokenKind::Indent, 0);
                self.indents.push(here);
            }
            Some(_) => {}
        }
        while self.indents.pop_if(|last| columns < last.columns).is_some() {
            self.push(TokenKind::Dedent, 0);
        }
        let message = match self.indents.last() {
            Some(&last) if last == here => return Ok(()),
            Some(last) if last.columns == columns || last.characters >= here.characters => {
                "this line mixes tabs and spaces unlike the lines above it"
            }
            _ => "this line's indentation matches no enclosing block",
        };
        Err(self.fail(Error::input(message).help("line it up with the lines of its block, with spaces only"), 1))
    }

    fn token(&mut self, first: char) -> Result<()> {
        let rest = &self.text[self.at..];
        if let Some(length) = literal::string_length(rest) {
            let unclosed = || self.fail(Error::input("this string is never closed").help("add the closing quote"), 1);
            self.push(TokenKind::Text, length.ok_or_else(unclosed)?);
        } else if is_xid_start(first) || first == '_' {
            let length = rest.find(|c| !is_xid_continue(c)).unwrap_or(rest.len());
            self.push(if KEYWORDS.contains(&&rest[..length]) { TokenKind::Keyword } else { TokenKind::Name }, length);
        } else if rest.strip_prefix('.').unwrap_or(rest).starts_with(|c: char| c.is_ascii_digit()) {
            self.push(TokenKind::Number, literal::number_length(rest));
        } else {
            return self.symbol(first, rest);
        }
        Ok(())
    }

    fn symbol(&mut self, first: char, rest: &str) -> Result<()> {
        if let Some((symbol, message)) = FOREIGN.iter().find(|(symbol, _)| rest.starts_with(symbol))
            && !rest.starts_with("!=")
        {
            return Err(self.fail(foreign(*message), symbol.len()));
        }
        if !"+-*/%&|^~<>=!()[]{},:;.@".contains(first) {
            let error = Error::input(format!("unexpected character {}", text::quoted(&first.to_string())));
            let help = "write operators and quotes in plain ASCII, such as `-`, `*` and `<=`";
            return Err(self.fail(error.help(help), first.len_utf8()));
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
