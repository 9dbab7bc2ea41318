//! The text that spans refer to, and the errors that every stage words alike.

use std::collections::HashMap;
use std::ops::Range;

use unicode_ident::is_xid_continue;
use unicode_normalization::UnicodeNormalization;

use crate::error::{Error, ErrorKind, Setting, advice};
use crate::formula::Syntax;

pub type Span = Range<usize>;

pub const MAX_NESTING: usize = 200;

/// A file, followed by the call into it, so that one kind of span serves both.
pub struct Source {
    pub text: String,
    pub file: Span,
    pub call: Option<Span>,
    /// Whether a judge is to run it as it is, so that nothing is forgiven that the language does not take.
    pub is_submission: bool,
    line_starts: Vec<usize>,
    /// Python compares names in Unicode's form NFKC. These are the words that differ from it.
    respelt: HashMap<String, String>,
}

impl Source {
    pub fn new(file: &str, call: Option<&str>) -> Self {
        // C++'s way to name a class or a namespace is taken too.
        let is_named = |call: &&str| !call.contains('[');
        let dotted = call.filter(is_named).map(|call| call.replace("::", ". "));
        let text = format!("{file}\n{}", dotted.as_deref().or(call).unwrap_or_default());
        let words = text.split(|c| !is_xid_continue(c)).filter(|word| !word.is_ascii());
        Self {
            respelt: words.map(|word| (word.to_owned(), word.nfkc().collect())).collect(),
            line_starts: file.match_indices('\n').map(|(at, _)| at + 1).collect(),
            file: 0..file.len(),
            call: call.map(|_| file.len() + 1..text.len()),
            is_submission: false,
            text,
        }
    }

    pub fn submission(file: &str) -> Self {
        Self { is_submission: true, ..Self::new(file, None) }
    }

    pub fn name<'a>(&'a self, word: &'a str) -> &'a str {
        if word.is_ascii() { word } else { self.respelt.get(word).map_or(word, String::as_str) }
    }

    /// The first name at `span`, if it begins with one.
    pub fn name_at(&self, span: &Span) -> Option<&str> {
        let text = self.text.get(span.start..)?.trim_start_matches("self.");
        text.split(|c| !is_xid_continue(c)).next().filter(|name| name.starts_with(char::is_alphabetic))
    }

    /// The line on which `span` starts; 0 in the call.
    pub fn line(&self, span: &Span) -> usize {
        if span.start > self.file.end { 0 } else { self.line_starts.partition_point(|&at| at <= span.start) + 1 }
    }

    pub fn locate(&self, error: Error, span: &Span) -> Error {
        match &self.call {
            Some(call) if span.start >= call.start => {
                let span = span.start - call.start..span.end - call.start;
                error.within("in the call").at(&self.text[call.clone()], span)
            }
            _ => error.at(&self.text[self.file.clone()], span.clone()),
        }
    }
}

/// The error for a construct of C or Java. `message` gives the Python spelling.
pub fn foreign(message: impl Into<String>) -> Error {
    let cpp = Setting::Syntax.to("cpp");
    Error::input(message).help(advice![
        "for C or C++, add ",
        cpp,
        "; compile other languages and use ",
        Setting::Program
    ])
}

/// The error for text that Python itself would not compile.
pub fn invalid(message: impl Into<String>) -> Error {
    Error::input(message).help("Python would stop here with a syntax error; mend the line")
}

pub fn too_deep() -> Error {
    Error::limit(format!("a formula's nesting is limited to {MAX_NESTING} levels"))
        .help("give the inner parts names with assignments")
}

/// `error`, or a better one if `source` could not be read because it is in another language than `syntax`.
pub fn with_other_language(error: Error, source: &str, syntax: Syntax) -> Error {
    const OTHERS: [(&str, &[&str]); 3] = [
        (
            "Java",
            &["import java.", "public class ", "public static ", "public int ", "public long ", "private static "],
        ),
        ("JavaScript", &["function ", "const fs ", "console.log(", "var ", "module.exports"]),
        ("Rust", &["fn ", "pub fn ", "use std::", "impl "]),
    ];
    const CPP_STARTS: [&str; 10] =
        ["#include", "#define", "using ", "typedef ", "int ", "long ", "ll ", "auto ", "inline ", "static "];
    const CPP_SIGNS: [&str; 9] = ["&&", "||", "?", "::", "/*", ") {", "){", "(int)", "(double)"];
    let lines = || source.lines().map(str::trim);
    let has_own = if syntax == Syntax::Python { source.contains("def ") } else { source.contains("#include") };
    if error.kind() != ErrorKind::Input || has_own {
        return error;
    }
    let starts_with_any = |starts: &[&str]| lines().any(|line| starts.iter().any(|start| line.starts_with(start)));
    if let Some((language, _)) = OTHERS.iter().find(|other| starts_with_any(other.1)) {
        return other_language(language);
    }
    let is_cpp = |line: &str| {
        let code = line.split('#').next().unwrap_or_default();
        line.starts_with("//")
            || code.starts_with("return") && code.ends_with(';')
            || CPP_SIGNS.iter().any(|sign| code.contains(sign))
    };
    let has_advice = error.advice().is_some_and(|advice| advice.to_string().contains("C++"));
    if syntax == Syntax::Python && !has_advice && (starts_with_any(&CPP_STARTS) || lines().any(is_cpp)) {
        return error.help(advice!["for C or C++, add ", Setting::Syntax.to("cpp")]);
    }
    error
}

pub fn other_language(language: &str) -> Error {
    let error = Error::input(format!("this is {language}, and a formula is read only from Python, C and C++"));
    error.help(advice![
        "build a program that reads queries and prints their answers, and check it with ",
        Setting::Program
    ])
}
