//! The one error type: what went wrong, where, and what to do about it.

mod advice;

use std::fmt;
use std::io;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

pub(crate) use advice::advice;
pub use advice::{Advice, Setting};

pub(crate) type Result<T> = std::result::Result<T, Error>;

/// Why an operation gave no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input is malformed or contradicts itself.
    Input,
    /// The input is well formed but past a documented limit.
    Limit,
    /// Reading or writing failed.
    Io,
    /// The question could not be settled exactly.
    Undecided,
}

/// A failure. Its [`Display`](fmt::Display) form gives the cause, the place and a remedy.
#[derive(Clone, Debug)]
pub struct Error {
    kind: ErrorKind,
    message: String,
    /// The message again, if it names a setting that a front end should spell.
    about_settings: Option<Advice>,
    excerpt: Option<String>,
    /// The number of the excerpt's line.
    line: u32,
    help: Option<Advice>,
    io_kind: Option<io::ErrorKind>,
}

impl Error {
    fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into(), about_settings: None, excerpt: None, line: 0, help: None, io_kind: None }
    }

    pub(crate) fn input(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Input, message)
    }

    /// Bad input, in words that name settings.
    pub(crate) fn settings(words: Advice) -> Self {
        let error = Self::input(words.to_string());
        Self { about_settings: Some(words), ..error }
    }

    pub(crate) fn limit(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Limit, message)
    }

    pub(crate) fn undecided(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Undecided, message)
    }

    /// `action` completes "cannot ...", as in `write N.csv`.
    pub(crate) fn io(action: impl fmt::Display, cause: &io::Error) -> Self {
        let help = match cause.kind() {
            io::ErrorKind::NotFound | io::ErrorKind::NotADirectory => Some("check the path"),
            io::ErrorKind::PermissionDenied | io::ErrorKind::ReadOnlyFilesystem => {
                Some("check the permissions, or choose another path")
            }
            io::ErrorKind::StorageFull | io::ErrorKind::FileTooLarge => Some("free some space, or write elsewhere"),
            io::ErrorKind::IsADirectory => Some("name a file, not a folder"),
            _ => None,
        };
        Self {
            help: help.map(Advice::from),
            io_kind: Some(cause.kind()),
            ..Self::new(ErrorKind::Io, format!("cannot {action}: {cause}"))
        }
    }

    pub(crate) fn help(mut self, help: impl Into<Advice>) -> Self {
        self.help = Some(help.into());
        self
    }

    /// Puts `context` in front of the message: a file's name, a line number.
    pub(crate) fn within(mut self, context: impl fmt::Display) -> Self {
        self.message = format!("{context}: {}", self.message);
        self.about_settings = self.about_settings.map(|words| advice![format!("{context}: "), words]);
        self
    }

    /// Shows the line of `source` on which `span` starts, with the span underlined.
    pub(crate) fn at(mut self, source: &str, span: Range<usize>) -> Self {
        const CONTEXT: usize = 60;
        let start = source.floor_char_boundary(span.start);
        let line_start = source[..start].rfind('\n').map_or(0, |at| at + 1);
        let line_end = source[start..].find('\n').map_or(source.len(), |at| start + at);
        let from = source.floor_char_boundary(line_start.max(start.saturating_sub(CONTEXT)));
        let to = source.floor_char_boundary(line_end.min(start + CONTEXT));
        let end = source.floor_char_boundary(span.end.clamp(start, to));
        let line = source[..start].matches('\n').count() + 1;
        self.line = line as u32;
        let snippet = Snippet::source(format!("{} ", &source[from..to]))
            .line_start(line)
            .annotation(AnnotationKind::Primary.span(start - from..end - from));
        let text = Renderer::plain().render(&[Level::ERROR.primary_title("").element(snippet)]);
        self.excerpt = text.split_once('\n').map(|(_, excerpt)| excerpt.to_owned());
        self
    }

    /// Puts the excerpt's line number in front of the message, for a report that shows no excerpt.
    pub(crate) fn in_one_line(self) -> Self {
        let line = self.line;
        if self.excerpt.is_some() { self.within(format_args!("line {line}")) } else { self }
    }

    /// Why the operation gave no answer.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// What went wrong and where, without the excerpt or the advice.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The message, with each setting that it names written by `spell`.
    pub(crate) fn spelt(&self, spell: impl FnMut(Setting, Option<&str>) -> String) -> String {
        self.about_settings.as_ref().map_or_else(|| self.message.clone(), |words| words.spelt(spell))
    }

    /// The line of the input that is at fault, with the place underlined.
    pub fn excerpt(&self) -> Option<&str> {
        self.excerpt.as_deref()
    }

    /// What to do about it.
    pub fn advice(&self) -> Option<&Advice> {
        self.help.as_ref()
    }

    /// The message and the remedy, on one line.
    pub(crate) fn summary(&self) -> String {
        self.help.as_ref().map_or_else(|| self.message.clone(), |help| format!("{}; {help}", self.message))
    }

    /// The system's reason, where reading or writing failed.
    pub fn io_kind(&self) -> Option<io::ErrorKind> {
        self.io_kind
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)?;
        if let Some(excerpt) = &self.excerpt {
            write!(f, "\n{excerpt}")?;
        }
        if let Some(help) = &self.help {
            write!(f, "\n  = help: {help}")?;
        }
        Ok(())
    }
}

impl std::error::Error for Error {}
