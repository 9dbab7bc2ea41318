//! How a command ends, and the library's advice spelt as flags.

use std::fmt;

use superpiece::front::{self, Standing};
use superpiece::{Advice, ErrorKind, Setting};

pub type Result<T> = std::result::Result<T, Error>;

/// The exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// Done, and everything matched or was proved.
    Done = 0,
    /// A mismatch or a refutation.
    Mismatch = 1,
    /// Bad input, a limit or an I/O failure.
    Failed = 2,
    Undecided = 3,
    Interrupted = 130,
}

impl From<Standing> for Status {
    fn from(standing: Standing) -> Self {
        match standing {
            Standing::Right => Self::Done,
            Standing::Undecided => Self::Undecided,
            Standing::Wrong => Self::Mismatch,
        }
    }
}

/// A failure, in the command's own terms.
#[derive(Clone, Debug)]
pub struct Error {
    status: Status,
    message: String,
    excerpt: Option<String>,
    help: Option<String>,
}

impl Error {
    pub fn new(message: impl Into<String>) -> Self {
        Self { status: Status::Failed, message: message.into(), excerpt: None, help: None }
    }

    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// Puts `context` in front of the message: a file's name, a flag.
    pub fn within(self, context: impl fmt::Display) -> Self {
        Self { message: format!("{context}: {}", self.message), ..self }
    }

    pub fn status(&self) -> Status {
        self.status
    }
}

impl From<superpiece::Error> for Error {
    fn from(error: superpiece::Error) -> Self {
        Self {
            status: if error.kind() == ErrorKind::Undecided { Status::Undecided } else { Status::Failed },
            message: front::message(&error, spell),
            excerpt: error.excerpt().map(str::to_owned),
            help: error.advice().map(with_flags),
        }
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

/// `advice` with each setting as its flag, and each value ready to paste into a shell.
pub fn with_flags(advice: &Advice) -> String {
    advice.spelt(spell)
}

/// The same for one setting.
pub fn spell(setting: Setting, value: Option<&str>) -> String {
    match value {
        Some(value) => format!("{} {}", flag(setting), shell_word(value)),
        // Most commands that read a formula lack this flag.
        None if setting == Setting::Program => "`verify --program`".to_owned(),
        None => flag(setting),
    }
}

/// A flag is its setting's name in lower case, but for these few.
fn flag(setting: Setting) -> String {
    match setting {
        Setting::CellSize => "--cell-size".to_owned(),
        Setting::ClosedForm => "--closed-form".to_owned(),
        Setting::FirstIndex => "--first-index".to_owned(),
        Setting::Language => "--lang".to_owned(),
        Setting::MaxMemory => "--max-memory".to_owned(),
        Setting::Modulus => "--mod".to_owned(),
        Setting::Output => "-o".to_owned(),
        Setting::Proof => "`superpiece prove`".to_owned(),
        Setting::Start => "--from".to_owned(),
        _ => format!("--{setting:?}").to_lowercase(),
    }
}

fn shell_word(value: &str) -> String {
    let is_plain = !value.is_empty() && value.chars().all(|c| c.is_ascii_alphanumeric() || "+,-./:_".contains(c));
    if is_plain { value.to_owned() } else { format!("'{}'", value.replace('\'', r"'\''")) }
}
