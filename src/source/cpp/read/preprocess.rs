//! Carries out the `#` lines as a judge's compiler does. A condition that depends on the compiler leaves a doubt.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::ops::Range;
use std::sync::Arc;

use super::condition;
use super::library::{is_c_function, is_standard_header, is_standard_macro, may_be_predefined};
use super::macros::Macros;
use super::token::{self, Lexeme, Token, refusal};
use crate::error::{Error, Result};

/// Code that may or may not be there, depending on how the file is compiled.
pub struct Doubt {
    /// How many tokens come before it.
    pub at: usize,
    pub span: Range<usize>,
    /// Every word that it may hold.
    pub words: BTreeSet<Arc<str>>,
    /// The names that it may declare, if it stands among declarations.
    pub names: Vec<Arc<str>>,
    /// Whether it surely runs no code.
    pub is_inert: bool,
}

#[derive(Default)]
pub struct Expanded {
    pub tokens: Vec<Token>,
    pub doubts: Vec<Doubt>,
    pub has_includes: bool,
    pub has_stdlib: bool,
    /// Whether a header surely declares `std::min` and `std::max`.
    pub has_extremes: bool,
    /// The macros that the file tests and does not define.
    pub assumed: BTreeSet<Arc<str>>,
    /// Whether the file lets the compiler replace a division by a multiplication.
    pub has_fast_math: bool,
    pub may_skip_asserts: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Branch {
    Taken,
    /// Skipped, and a later branch may be taken.
    Waiting,
    /// Skipped, as are all later ones.
    Done,
    Unknown,
}

struct Preprocessor<'a> {
    source: &'a str,
    is_c: bool,
    macros: Macros<'a>,
    /// Names that the file itself makes sure are no macros.
    undefined: HashSet<Arc<str>>,
    /// Names that an unknown branch defines or removes, with the words that they may stand for.
    doubtful: HashMap<Arc<str>, BTreeSet<Arc<str>>>,
    /// The open conditionals, with their first lines.
    branches: Vec<(Branch, Range<usize>)>,
    /// The tokens of the unknown branch that is being read.
    unknown: Vec<Token>,
    expanded: Expanded,
}

pub fn preprocess(source: &str, is_c: bool) -> Result<Expanded> {
    let tokens = token::tokens(source)?;
    let mut preprocessor = Preprocessor {
        source,
        is_c,
        macros: Macros::new(source),
        undefined: include_guard(&tokens).into_iter().collect(),
        doubtful: HashMap::new(),
        branches: Vec::new(),
        unknown: Vec::new(),
        expanded: Expanded::default(),
    };
    let is_fast = |token: &Token| ["Ofast", "-math"].iter().any(|flag| token.text.contains(flag));
    preprocessor.expanded.has_fast_math = tokens.iter().any(is_fast);
    preprocessor.expanded.may_skip_asserts = tokens.iter().any(|token| token.is("NDEBUG"));
    let is_directive = |token: &Token| token.starts_line && token.is("#");
    let mut rest = &tokens[..];
    while let Some(first) = rest.first() {
        let ends = |token: &&Token| if is_directive(first) { token.starts_line } else { is_directive(token) };
        let (part, later) = rest.split_at(1 + rest[1..].iter().take_while(|token| !ends(token)).count());
        if is_directive(first) {
            preprocessor.directive(part)?;
        } else if !preprocessor.is_skipping() {
            preprocessor.code(part)?;
        }
        rest = later;
    }
    match preprocessor.branches.pop() {
        Some((_, span)) => Err(Error::input("this conditional never ends").help("add `#endif`").at(source, span)),
        None => Ok(preprocessor.expanded),
    }
}

/// The name in a header's opening `#ifndef NAME`, `#define NAME`.
fn include_guard(tokens: &[Token]) -> Option<Arc<str>> {
    let [_, test, name, _, define, same, next, ..] = tokens else { return None };
    let is_guard = test.is("ifndef") && define.is("define") && name.text == same.text && next.starts_line;
    is_guard.then(|| name.text.clone())
}

fn words(tokens: &[Token]) -> impl Iterator<Item = Arc<str>> {
    tokens.iter().filter(|token| token.is_word()).map(|token| token.text.clone())
}

impl Preprocessor<'_> {
    fn is_skipping(&self) -> bool {
        self.branches.last().is_some_and(|branch| matches!(branch.0, Branch::Waiting | Branch::Done))
    }

    /// The first line of the outermost conditional that the file does not settle.
    fn unsettled(&self) -> Option<Range<usize>> {
        let found = self.branches.iter().find(|branch| branch.0 == Branch::Unknown);
        found.map(|branch| branch.1.clone())
    }

    fn code(&mut self, tokens: &[Token]) -> Result<()> {
        let tokens = self.macros.expand(tokens)?;
        if self.unsettled().is_some() {
            self.unknown.extend(tokens);
            return Ok(());
        }
        for token in tokens {
            if self.doubtful.contains_key(&token.text) {
                let words = self.with_meanings(vec![token.text.clone()]);
                let names = words.iter().cloned().collect();
                let at = self.expanded.tokens.len() + 1;
                self.expanded.doubts.push(Doubt { at, span: token.span.clone(), words, names, is_inert: false });
            }
            self.expanded.tokens.push(token);
        }
        Ok(())
    }

    /// `pending`, and every word that the macros among them may give.
    fn with_meanings(&self, mut pending: Vec<Arc<str>>) -> BTreeSet<Arc<str>> {
        let mut found = BTreeSet::new();
        while let Some(word) = pending.pop() {
            if found.insert(word.clone()) {
                pending.extend(self.doubtful.get(&word).into_iter().flatten().cloned());
                pending.extend(words(self.macros.body(&word).unwrap_or_default()));
            }
        }
        found
    }

    /// Replaces the unknown branch that ends here by a doubt.
    fn end_unknown(&mut self) -> Result<()> {
        let tokens = std::mem::take(&mut self.unknown);
        let (Some(last), Some(span)) = (tokens.last(), self.unsettled()) else { return Ok(()) };
        let is_own = |name: &Token| {
            self.expanded
                .tokens
                .windows(3)
                .any(|run| run[1].text == name.text && run[2].is_any(&["{", "::", "="]) && !run[0].is("using"))
        };
        let opens =
            |run: &[Token]| run[0].is("using") && run[1].is("namespace") && !run[2].is("std") && is_own(&run[2]);
        let opens_namespace = tokens.windows(3).any(opens);
        if token::partners(&tokens).is_err() || opens_namespace {
            let message = "the meaning of the code below depends on this condition";
            return Err(refusal(self.source, span, message, Some("keep only the branch that is compiled")));
        }
        let names = self.with_meanings(token::declarable(&tokens)).into_iter().collect();
        let words = self.with_meanings(words(&tokens).collect());
        let is_inert = tokens.split_inclusive(|token| token.is(";")).all(|part| part[0].is_any(&["using", "typedef"]));
        self.expanded.doubts.push(Doubt { at: self.expanded.tokens.len(), span: span.clone(), words, names, is_inert });
        if !last.is_any(&[";", "}"]) {
            // It is part of what follows, which therefore must not parse.
            self.expanded.tokens.push(Token { text: "@".into(), lexeme: Lexeme::Symbol, span, starts_line: false });
        }
        Ok(())
    }

    fn directive(&mut self, line: &[Token]) -> Result<()> {
        let [hash, name, rest @ ..] = line else { return Ok(()) };
        let span = hash.span.start..line[line.len() - 1].span.end;
        let refuse = |message: &str, remedy| Err(refusal(self.source, span.clone(), message, remedy));
        match (&*name.text, rest) {
            ("if" | "ifdef" | "ifndef", _) => {
                let branch = if self.is_skipping() { Branch::Done } else { self.decide(name, rest)? };
                self.branches.push((branch, span));
            }
            ("elif" | "elifdef" | "elifndef" | "else" | "endif", _) => {
                self.end_unknown()?;
                let Some((before, start)) = self.branches.pop() else { return refuse("this has no `#if`", None) };
                let branch = match before {
                    _ if name.is("endif") => return Ok(()),
                    Branch::Taken | Branch::Done => Branch::Done,
                    Branch::Unknown => Branch::Unknown,
                    Branch::Waiting => self.decide(name, rest)?,
                };
                self.branches.push((branch, start));
            }
            _ if self.is_skipping() => {}
            ("define" | "undef", [target, body @ ..]) if target.is_word() => self.define(name, target, body)?,
            ("include", [header, ..]) if header.is("<") || is_standard_header(header.text.trim_matches('"')) => {
                self.include(rest)
            }
            ("include", _) => {
                return refuse("this header is not read, and it could change the code", Some("paste it in"));
            }
            ("pragma", [first, ..]) if !first.is_any(&["push_macro", "pop_macro"]) => {}
            ("warning" | "line", _) => {}
            ("error", _) if self.unsettled().is_some() => {}
            _ => return refuse(&format!("this `#{}` is not supported", name.text), Some("remove it")),
        }
        Ok(())
    }

    fn include(&mut self, header: &[Token]) {
        let has_extremes =
            |token: &Token| token.is_any(&["stdc", "algorithm", "iostream", "vector", "\"bits/stdc++.h\""]);
        self.expanded.has_includes = true;
        self.expanded.has_stdlib |= header.iter().any(|token| token.text.contains("stdlib"));
        self.expanded.has_extremes |= header.iter().any(has_extremes) && self.unsettled().is_none();
        // A standard header may remove or replace a macro that has the name of one of its functions or macros.
        for name in self.macros.names() {
            if is_c_function(&name) || is_standard_macro(&name) || !self.is_c && matches!(&*name, "min" | "max") {
                self.doubtful.insert(name.clone(), words(self.macros.body(&name).unwrap_or_default()).collect());
                self.macros.remove(&name);
            }
        }
    }

    fn define(&mut self, directive: &Token, name: &Token, body: &[Token]) -> Result<()> {
        self.undefined.remove(&name.text);
        if self.unsettled().is_some() {
            let meanings = self.doubtful.entry(name.text.clone()).or_default();
            meanings.extend(words(body).chain(words(self.macros.body(&name.text).unwrap_or_default())));
            self.macros.remove(&name.text);
            return Ok(());
        }
        self.doubtful.remove(&name.text);
        if directive.is("define") {
            return self.macros.define(name, body);
        }
        self.macros.remove(&name.text);
        self.undefined.insert(name.text.clone());
        Ok(())
    }

    /// Whether `name` is a macro, unless that depends on the compiler.
    fn is_defined(&mut self, name: &Token) -> Option<bool> {
        match &*name.text {
            _ if self.doubtful.contains_key(&name.text) => None,
            _ if self.macros.body(&name.text).is_some() => Some(true),
            _ if self.undefined.contains(&name.text) => Some(false),
            "__cplusplus" => Some(!self.is_c),
            other if may_be_predefined(other) => None,
            other => {
                self.expanded.assumed.insert(name.text.clone());
                Some(other == "ONLINE_JUDGE")
            }
        }
    }

    fn decide(&mut self, directive: &Token, condition: &[Token]) -> Result<Branch> {
        let holds = match (&*directive.text, condition) {
            ("else", _) => Some(true),
            ("ifdef" | "ifndef", [name]) => self.is_defined(name).map(|is_defined| is_defined == directive.is("ifdef")),
            ("if" | "elif", _) => self.holds(condition)?,
            _ => None,
        };
        Ok(holds.map_or(Branch::Unknown, |holds| if holds { Branch::Taken } else { Branch::Waiting }))
    }

    fn holds(&mut self, mut rest: &[Token]) -> Result<Option<bool>> {
        let number = |text: &str, near: &Token| Token { text: text.into(), lexeme: Lexeme::Number, ..near.clone() };
        let mut tokens = Vec::new();
        while let [first, after @ ..] = rest {
            let (name, later) = match after {
                [open, name, close, later @ ..] if first.is("defined") && open.is("(") && close.is(")") => {
                    (Some(name), later)
                }
                [name, later @ ..] if first.is("defined") => (Some(name), later),
                _ => (None, after),
            };
            tokens.push(match name.map(|name| self.is_defined(name)) {
                Some(Some(is_defined)) => number(if is_defined { "1" } else { "0" }, first),
                Some(None) => number(condition::UNKNOWN, first),
                None => first.clone(),
            });
            rest = later;
        }
        let mut tokens = self.macros.expand(&tokens)?;
        for token in tokens.iter_mut().filter(|token| token.is_word()) {
            // Only that `ONLINE_JUDGE` is defined is known, and not its value.
            let is_zero = self.is_defined(token) == Some(false);
            *token = number(if is_zero { "0" } else { condition::UNKNOWN }, token);
        }
        Ok(condition::holds(&tokens))
    }
}
