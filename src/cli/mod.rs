//! The command line: the only code that prints, handles signals or chooses an exit status.

mod args;
mod atlas;
mod completions;
mod counts;
mod discover;
mod distance;
mod formula;
mod generate;
mod heatmap;
mod pieces;
mod prove;
mod sequence;
mod solve;
mod table;
mod terminal;
mod values;
mod verify;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::error::{Error, ErrorKind, Result};
use crate::run::cleanup;
use terminal::Context;

const AFTER_HELP: &str = "\
Examples:
  superpiece atlas                  Tables, pictures and checked formulas for all 63 move sets
  superpiece table knight --radius 5
  superpiece help table             More on one command

Exit status: 0 done, matched or proved; 1 a mismatch or a refutation; 2 bad input, a limit or an I/O failure; \
3 undecided.";

/// How many moves does this piece need? Exact tables, heatmaps, and checked, proved and discovered formulas
#[derive(Parser)]
#[command(name = "superpiece", version, after_help = AFTER_HELP, max_term_width = 120)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    global: args::GlobalArgs,
}

#[derive(Subcommand)]
enum Command {
    Atlas(atlas::Args),
    Table(table::Args),
    Heatmap(heatmap::Args),
    Verify(verify::Args),
    Prove(prove::Args),
    Discover(discover::Args),
    Formula(formula::Args),
    Distance(distance::Args),
    Counts(counts::Args),
    Sequence(sequence::Args),
    Solve(solve::Args),
    Generate(generate::Args),
    Pieces(pieces::Args),
    Completions(completions::Args),
}

impl Command {
    fn run(self, context: &Context) -> Result<Status> {
        match self {
            Self::Atlas(args) => atlas::run(&args, context),
            Self::Table(args) => streamed(table::run(&args, context)),
            Self::Heatmap(args) => heatmap::run(&args, context),
            Self::Verify(args) => verify::run(&args, context),
            Self::Prove(args) => prove::run(&args, context),
            Self::Discover(args) => discover::run(&args, context),
            Self::Formula(args) => streamed(formula::run(&args, context)),
            Self::Distance(args) => streamed(distance::run(&args, context)),
            Self::Counts(args) => streamed(counts::run(&args, context)),
            Self::Sequence(args) => streamed(sequence::run(&args, context)),
            Self::Solve(args) => streamed(solve::run(&args, context)),
            Self::Generate(args) => streamed(generate::run(&args, context)),
            Self::Pieces(args) => streamed(pieces::run(&args)),
            Self::Completions(args) => streamed(completions::run(&args)),
        }
    }
}

/// How a command ended, as its exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Status {
    /// Done, and everything matched or was proved.
    Done = 0,
    /// A mismatch or a refutation.
    Mismatch = 1,
    /// Bad input, a limit or an I/O failure.
    Failed = 2,
    Undecided = 3,
    Interrupted = 130,
}

/// The status of a command that only produces output: a reader that leaves early is no failure.
///
/// Commands that give a verdict must not use this. They print with [`terminal::print`], and keep their status.
fn streamed(outcome: Result<()>) -> Result<Status> {
    terminal::unless_closed(outcome).map(|()| Status::Done)
}

/// Runs the `superpiece` command on this process's arguments. Not part of the library's interface.
pub fn run_command_line() -> ExitCode {
    let outcome = match Cli::try_parse() {
        Ok(cli) => start(cli),
        Err(usage) => terminal::usage(&distance::mistyped_flag(&usage).unwrap_or(usage)),
    };
    let status = outcome.unwrap_or_else(|error| {
        terminal::error(&error);
        if error.kind() == ErrorKind::Undecided { Status::Undecided } else { Status::Failed }
    });
    ExitCode::from(status as u8)
}

fn start(cli: Cli) -> Result<Status> {
    let context = Context::new(cli.global.options()?, cli.global.quiet);
    rayon::ThreadPoolBuilder::new()
        .num_threads(cli.global.threads()?.unwrap_or(0))
        .build_global()
        .map_err(|cause| Error::limit(format!("cannot start threads: {cause}")).help("ask for fewer with --threads"))?;
    let on_signal = || {
        cleanup::abandon();
        std::process::exit(Status::Interrupted as i32);
    };
    if let Err(cause) = ctrlc::set_handler(on_signal) {
        context.warn(format!("an interrupt may leave temporary files behind: {cause}"));
    }
    cli.command.run(&context)
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    #[test]
    fn every_command_has_a_summary_and_an_example() {
        let cli = super::Cli::command();
        for command in cli.get_subcommands() {
            let examples = command.get_after_help().map(ToString::to_string).unwrap_or_default();
            assert!(examples.contains(&format!("superpiece {}", command.get_name())), "{}", command.get_name());
            assert!(command.get_about().is_some(), "{}", command.get_name());
        }
        cli.debug_assert();
    }
}
