//! `superpiece formula`

use super::args::{FormulaArgs, PIECE_HELP};
use super::terminal::{self, Context};
use crate::error::Result;
use crate::formula::Language;
use crate::piece::Piece;
use crate::{oracle, prove};

/// Print a piece's closed form, or your own formula, as code
#[derive(clap::Args)]
#[command(after_help = "Examples:
  superpiece formula N --lang cpp
  superpiece formula K --formula 'max(abs(x), abs(y))' --lang smtlib | z3 -in")]
pub struct Args {
    #[arg(help = PIECE_HELP)]
    piece: String,
    /// The language to print
    #[arg(long, value_enum, ignore_case = true, default_value = "python")]
    lang: Lang,
    #[command(flatten)]
    formula: FormulaArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Lang {
    #[value(alias = "py")]
    Python,
    #[value(alias = "c++")]
    Cpp,
    Rust,
    Smtlib,
}

pub fn run(args: &Args, context: &Context) -> Result<()> {
    let piece: Piece = args.piece.parse()?;
    let (formula, title) = match args.formula.read(context)? {
        Some(formula) => (formula, format!("A formula for {piece}, translated as given and not checked.")),
        None => (
            context.busy(format!("finding the closed form of {piece}"), || {
                oracle::closed_form(&piece, &context.options)
            })?,
            format!("Fewest moves of {piece} from (0, 0) to (x, y) on the infinite plane."),
        ),
    };
    let code = match args.lang {
        Lang::Python => formula.code(Language::Python, &title),
        Lang::Cpp => formula.code(Language::Cpp, &title),
        Lang::Rust => formula.code(Language::Rust, &title),
        Lang::Smtlib => prove::smtlib(&piece, &formula),
    }?;
    terminal::print(code.trim_end())
}
