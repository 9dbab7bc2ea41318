//! `superpiece generate`

use super::terminal::{self, Context};
use super::values;
use crate::error::{Error, Result};
use crate::judge::{egoi, generate};
use crate::text;

/// They are held in memory to be kept distinct.
const MAX_QUERIES: u64 = 1_000_000;

/// Write a valid, searching test input for a judge; `solve` gives its answers
#[derive(clap::Args)]
#[command(after_help = "Examples:
  superpiece generate egoi --subtask 6 > test.in
  superpiece generate egoi --seed 7 | superpiece solve egoi")]
pub struct Args {
    judge: Judge,
    /// Keep to the move sets of one subtask [default: all 63 sets]
    #[arg(long, value_name = "1..9", allow_negative_numbers = true)]
    subtask: Option<String>,
    /// How many queries to write
    #[arg(long, value_name = "N", default_value = "1000", allow_negative_numbers = true)]
    queries: String,
    /// The same seed gives the same input
    #[arg(long, value_name = "N", default_value_t = 0, allow_negative_numbers = true)]
    seed: u64,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Judge {
    /// EGOI 2022, "Superpiece"
    Egoi,
}

pub fn run(args: &Args, context: &Context) -> Result<()> {
    let Judge::Egoi = args.judge;
    let subtask = match args.subtask.as_deref().map(|text| values::count("--subtask", text)).transpose()? {
        None => None,
        Some(number @ 1..=9) => Some(number as u8),
        Some(_) => return Err(Error::input("--subtask is 1 to 9").help("leave it out for all of them together")),
    };
    let count = values::count("--queries", &args.queries)?;
    if !(1..=MAX_QUERIES).contains(&count) {
        return Err(Error::limit(format!("--queries is limited to 1 to {}", text::grouped(MAX_QUERIES)))
            .help("for more, write several inputs with different --seed values"));
    }
    if count as usize > egoi::MAX_QUERIES {
        context
            .warn(format!("the judge's own inputs have at most {} queries", text::grouped(egoi::MAX_QUERIES as u64)));
    }
    let input = egoi::write(&generate::queries(subtask, count as usize, args.seed));
    terminal::stream(|out| out.write_all(input.as_bytes()))
}
