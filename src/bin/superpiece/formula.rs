//! `superpiece formula`

use serde::Serialize;
use superpiece::front;
use superpiece::judge::SourceLanguage;
use superpiece::{Language, Piece, check};

use crate::args::{ClaimArgs, FormulaArgs, PIECE_HELP, ResultArgs};
use crate::error::{Result, Status};
use crate::terminal::Context;
use crate::values;

/// Print a piece's closed form, or your own formula, as code
#[derive(clap::Args)]
#[command(after_help = "Examples:
  superpiece formula N --lang cpp
  superpiece formula N --board any --lang c -o knight.h
  superpiece formula K --formula 'max(abs(x), abs(y))' --lang smtlib | z3 -in

--sizes and --range apply only to smtlib.")]
pub struct Args {
    #[arg(help = PIECE_HELP, value_parser = values::piece)]
    piece: Piece,
    /// The language to print [default: python]
    #[arg(long, value_enum, ignore_case = true)]
    lang: Option<Lang>,
    #[command(flatten)]
    formula: FormulaArgs,
    #[command(flatten)]
    result: ResultArgs,
    #[command(flatten)]
    claim: ClaimArgs,
}

#[derive(Clone, Copy, clap::ValueEnum, Serialize)]
#[serde(rename_all = "lowercase")]
enum Lang {
    #[value(alias = "py")]
    Python,
    C,
    #[value(alias = "c++")]
    Cpp,
    Rust,
    Smtlib,
}

#[derive(Serialize)]
struct Document<'a> {
    piece: String,
    language: Lang,
    #[serde(skip_serializing_if = "Option::is_none")]
    entry: Option<&'a str>,
    code: &'a str,
}

pub fn run(args: &Args, context: &Context) -> Result<Status> {
    let (piece, destination) = (&args.piece, args.result.open()?);
    let scope = args.claim.scope(ClaimArgs::ALL_SIDES, context)?;
    let given = args.formula.read(context)?;
    let (formula, title) = match given.clone() {
        Some(formula) => (formula, format!("A formula for {piece}, translated as given and not checked.")),
        None => {
            let is_board_named = args.claim.board.is_given();
            let closed_form = |options: &_| front::closed_form(piece, &scope, is_board_named, options);
            context.busy(format!("finding the closed form of {piece}"), "cells", closed_form)?
        }
    };
    let extension = args.result.extension();
    let suggests_other = extension == "smt2"
        || front::formula_language(&extension).is_some_and(|language| language != SourceLanguage::Python);
    if args.lang.is_none() && suggests_other {
        context.warn("the file gets Python, whatever its extension; --lang chooses another language");
    }
    let language = args.lang.unwrap_or(Lang::Python);
    let code = match language {
        Lang::Python => formula.code(Language::Python, &title),
        Lang::C => formula.code(Language::C, &title),
        Lang::Cpp => formula.code(Language::Cpp, &title),
        Lang::Rust => formula.code(Language::Rust, &title),
        Lang::Smtlib => check::smtlib_script(piece, &formula, &scope),
    }?;
    if args.result.json {
        let entry = given.as_ref().and_then(|formula| formula.entry());
        destination.json(Document { piece: piece.to_string(), language, entry, code: &code }, context)?;
    } else {
        destination.print(code.trim_end())?;
    }
    Ok(Status::Done)
}
