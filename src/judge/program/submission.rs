//! What is handed in: source text in a known language, or a command.

use std::path::Path;

use crate::error::{Error, Result, Setting, advice};
use crate::{files, text};

const MAX_SOURCE_BYTES: usize = 16 << 20;

/// A language that a submission may be written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)] // The names say it all.
pub enum SourceLanguage {
    C,
    Cpp,
    Python,
    Java,
    JavaScript,
    Rust,
}

impl SourceLanguage {
    /// The language of the files whose names end in `.extension`.
    pub fn of_extension(extension: &str) -> Option<Self> {
        if extension == "C" {
            return Some(Self::Cpp);
        }
        Some(match extension.to_ascii_lowercase().as_str() {
            "c" => Self::C,
            "cpp" | "cc" | "cxx" | "c++" | "cp" => Self::Cpp,
            "py" | "py3" => Self::Python,
            "java" => Self::Java,
            "js" | "mjs" | "cjs" => Self::JavaScript,
            "rs" => Self::Rust,
            _ => return None,
        })
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::C => "C",
            Self::Cpp => "C++",
            Self::Python => "Python",
            Self::Java => "Java",
            Self::JavaScript => "JavaScript",
            Self::Rust => "Rust",
        }
    }
}

/// A solution to be [judged](crate::judge::judge).
#[derive(Clone, Debug)]
pub struct Submission {
    /// What verdicts call it.
    pub(crate) name: String,
    pub(crate) form: Form,
}

#[derive(Clone, Debug)]
pub enum Form {
    Source(Source),
    Command(String),
}

#[derive(Clone, Debug)]
pub struct Source {
    /// With `\n` line endings, and no byte order mark.
    pub text: String,
    pub language: SourceLanguage,
}

impl Submission {
    /// Reads the file at `path`, whose extension gives its language.
    pub fn file(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let name = text::path(path);
        let Some(language) = path.extension().and_then(|end| SourceLanguage::of_extension(end.to_str()?)) else {
            let known = "name a .c, .cpp, .py, .java, .js or .rs file, or run anything else with ";
            return Err(Error::input(format!("the language of {name} is not known"))
                .help(advice![known, Setting::Program.to("CMD")]));
        };
        Ok(Self::source(&name, &files::read_text(path, MAX_SOURCE_BYTES)?, language))
    }

    /// Source text, which verdicts call `name`.
    pub fn source(name: &str, text: &str, language: SourceLanguage) -> Self {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        Self { name: text::one_line(name), form: Form::Source(Source { text, language }) }
    }

    /// A command line for the shell. It is run as it is, and never read.
    pub fn command(line: &str) -> Self {
        Self { name: text::one_line(line), form: Form::Command(line.to_owned()) }
    }
}
