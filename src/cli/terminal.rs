//! Results on standard output; progress, notes and errors on standard error. Nothing here panics on a closed stream.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::time::Duration;

use anstyle::AnsiColor;
use clap::error::ContextValue;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::Status;
use crate::error::{Error, Result};
use crate::files::output;
use crate::run::Options;
use crate::text;

/// What the options common to all commands asked for.
pub struct Context {
    pub options: Options,
    quiet: bool,
}

impl Context {
    pub fn new(options: Options, quiet: bool) -> Self {
        Self { options, quiet }
    }

    /// A line on standard error that `--quiet` drops.
    pub fn note(&self, message: impl Display) {
        if !self.quiet {
            let _ = writeln!(io::stderr(), "{}", text::printable(&message.to_string()));
        }
    }

    /// A line on standard error that `--quiet` keeps, since it qualifies the result.
    pub fn warn(&self, message: impl Display) {
        labelled("warning", AnsiColor::Yellow, message);
    }

    /// A bar of `steps` steps. Like the spinner, it shows only on a terminal and clears itself when dropped.
    pub fn bar(&self, steps: u64, message: impl Display) -> ProgressBar {
        self.progress(Some(steps), "{msg} [{bar:30}] {human_pos}/{human_len} {elapsed}", message)
    }

    pub fn spinner(&self, message: impl Display) -> ProgressBar {
        self.progress(None, "{spinner} {msg} {elapsed}", message)
    }

    /// Does `work` behind a spinner.
    pub fn busy<T>(&self, message: impl Display, work: impl FnOnce() -> T) -> T {
        let _spinner = self.spinner(message);
        work()
    }

    fn progress(&self, steps: Option<u64>, template: &str, message: impl Display) -> ProgressBar {
        if self.quiet || !io::stderr().is_terminal() {
            return ProgressBar::hidden();
        }
        let style = ProgressStyle::with_template(template).expect("the templates above are valid");
        let bar = steps
            .map_or_else(ProgressBar::new_spinner, ProgressBar::new)
            .with_style(style.progress_chars("=> "))
            .with_message(text::printable(&message.to_string()))
            .with_finish(ProgressFinish::AndClear);
        bar.enable_steady_tick(Duration::from_millis(100));
        bar
    }
}

/// Prints `result` and a line break. A closed pipe is passed over, so that the command still ends with its verdict.
pub fn print(result: impl Display) -> Result<()> {
    unless_closed(stream(|out| writeln!(out, "{}", text::printable(&result.to_string()))))
}

/// Prints `value` as one line of JSON, like [`print`].
pub fn print_json(value: &impl serde::Serialize) -> Result<()> {
    unless_closed(stream(|out| {
        serde_json::to_writer(&mut *out, value)?;
        writeln!(out)
    }))
}

/// Lets `fill` write to buffered standard output. A closed pipe stops it, with an error.
pub fn stream(fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    output::write(Path::new("-"), fill)
}

pub fn unless_closed(outcome: Result<()>) -> Result<()> {
    outcome.or_else(|error| if error.is_closed_pipe() { Ok(()) } else { Err(error) })
}

/// Whether standard output should be coloured: it is a terminal, and `NO_COLOR` does not forbid it.
pub fn is_coloured() -> bool {
    io::stdout().is_terminal() && anstream::stdout().current_choice() == anstream::ColorChoice::AlwaysAnsi
}

pub fn error(error: &Error) {
    labelled("error", AnsiColor::Red, error);
}

/// Prints help, the version, or what is wrong with the arguments.
pub fn usage(usage: &clap::Error) -> Result<Status> {
    if !usage.use_stderr() {
        return super::streamed(usage.print().map_err(|cause| Error::io("write to standard output", &cause)));
    }
    // The message quotes the offending argument as it was given.
    let message = usage.context().fold(usage.to_string(), |message, (_, value)| match value {
        ContextValue::String(given) => message.replace(&format!("{given}'"), &format!("{}'", text::one_line(given))),
        _ => message,
    });
    let _ = write!(io::stderr(), "{}", text::printable(&message));
    Ok(Status::Failed)
}

fn labelled(label: &str, colour: AnsiColor, message: impl Display) {
    let style = colour.on_default().bold();
    let _ = writeln!(anstream::stderr(), "{style}{label}:{style:#} {}", text::printable(&message.to_string()));
}
