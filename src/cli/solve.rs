//! `superpiece solve`

use std::collections::HashMap;
use std::io::BufRead;
use std::path::PathBuf;

use super::terminal::{self, Context};
use crate::board::View;
use crate::error::Result;
use crate::files::input;
use crate::geometry::Window;
use crate::judge::{egoi, horse};
use crate::piece::Piece;
use crate::{formula, search};

/// Answer a judge's input, one answer a line
#[derive(clap::Args)]
#[command(after_help = "Examples:
  superpiece solve egoi test.in
  echo 8 8 5 1 4 5 | superpiece solve horse")]
pub struct Args {
    judge: Judge,
    /// The input; - is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Judge {
    /// EGOI 2022, "Superpiece": q, then for each query a move set and `a b c d`
    Egoi,
    /// CSU OJ 1224: lines `n m x1 y1 x2 y2`, a horse at (x2,y2) capturing a general at (x1,y1)
    Horse,
}

pub fn run(args: &Args, context: &Context) -> Result<()> {
    let source = input::open(&args.file)?;
    // Every answer is found before the first is printed, so bad input prints none.
    let answers = match args.judge {
        Judge::Egoi => answer_egoi(source),
        Judge::Horse => answer_horse(source, context),
    };
    let answers = answers.map_err(|error| error.within(input::name(&args.file)))?;
    terminal::stream(|out| answers.iter().try_for_each(|answer| writeln!(out, "{answer}")))
}

fn answer_egoi(source: impl BufRead) -> Result<Vec<i128>> {
    let mut formulas = HashMap::new();
    let answer = |query: egoi::Query| {
        let offset = query.offset();
        let formula = formulas.entry(query.set).or_insert_with_key(|set| {
            formula::builtin(Piece::known(set).plane()).expect("each of the 63 sets has a formula")
        });
        formula.evaluate(offset)
    };
    egoi::read(source)?.into_iter().map(answer).collect()
}

fn answer_horse(source: impl BufRead, context: &Context) -> Result<Vec<i128>> {
    let (piece, cases) = (Piece::known("horse"), horse::read(source)?);
    let distance = |horse::Case { board, general, .. }| {
        let view = View::board(board)?.showing(Window::around(general, 0))?;
        Ok(search::table(&piece, &view, &context.options)?.value(general).into())
    };
    let answer = |case: horse::Case| {
        let line = case.line;
        distance(case).map_err(|error: crate::Error| error.within(format_args!("line {line}")))
    };
    context.busy("searching", || cases.into_iter().map(answer).collect())
}
