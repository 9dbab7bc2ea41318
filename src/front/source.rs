//! Reads a formula from a file.

use std::path::Path;

use crate::error::Result;
use crate::formula::{Formula, Syntax};
use crate::judge::SourceLanguage;
use crate::run::Options;
use crate::source::{self, MAX_SOURCE_BYTES};
use crate::{files, text};

/// The language of a formula in a file whose name ends in `.extension`. Unlike a submission, it may be a header.
pub fn formula_language(extension: &str) -> Option<SourceLanguage> {
    let is_header = ["h", "hpp"].iter().any(|header| extension.eq_ignore_ascii_case(header));
    if is_header { Some(SourceLanguage::Cpp) } else { SourceLanguage::of_extension(extension) }
}

/// Without a `syntax`, the language is the one that the file's extension names, else Python.
pub fn read_formula(path: &Path, syntax: Option<Syntax>, call: Option<&str>, options: &Options) -> Result<Formula> {
    let language = formula_language(&path.extension().unwrap_or_default().to_string_lossy());
    let syntax = match (syntax, language) {
        (Some(syntax), _) => syntax,
        (_, Some(SourceLanguage::C)) => Syntax::C,
        (_, Some(SourceLanguage::Cpp)) => Syntax::Cpp,
        (_, None | Some(SourceLanguage::Python)) => Syntax::Python,
        (_, Some(other)) => return Err(source::other_language(other.name()).within(text::input_name(path))),
    };
    let source = files::read_text(path, MAX_SOURCE_BYTES)?;
    Formula::read(&source, syntax, call, options).map_err(|error| error.within(text::input_name(path)))
}
