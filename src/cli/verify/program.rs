//! `superpiece verify --program`: its arguments, and the tables and closed forms that judge the answers.

use std::io::Write;
use std::path::PathBuf;

use super::distinct;
use super::show::{Checked, Outcome};
use crate::board::View;
use crate::cli::args::ViewArgs;
use crate::cli::terminal::Context;
use crate::cli::values;
use crate::error::{Error, ErrorKind, Result};
use crate::formula::Formula;
use crate::piece::Piece;
use crate::search::Plan;
use crate::verify::program::{self, Program, Protocol, Subject};
use crate::{oracle, run, search, text};

const DEFAULT_RADIUS: u64 = 20;
const DEFAULT_FAR: u64 = 1000;

/// What a far query takes, in the list of those to ask and in the set that keeps them distinct.
const FAR_QUERY_BYTES: u128 = 96;

#[derive(clap::Args)]
#[command(next_help_heading = "Program")]
#[group(skip)]
pub struct Args {
    /// Check a program: the shell runs CMD with queries on its standard input, and it prints one answer a line
    #[arg(long, value_name = "CMD", conflicts_with_all = ["formula", "formula_file"])]
    program: Option<String>,
    /// The form of the queries [default: egoi for letters of QRBNKP on the plane, such as N; else xy, as for knight]
    #[arg(long)]
    protocol: Option<ProtocolName>,
    /// Queries for each piece out to the judge's range, on the plane [default: 1000]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    far: Option<String>,
    /// The same seed gives the same queries [default: 0]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<u64>,
    /// Seconds for each run of at most 1,000 queries [default: 10]
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true)]
    timeout: Option<String>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum ProtocolName {
    /// q, then for each query a move set and `a b c d`: from row a, column b to row c, column d
    Egoi,
    /// q, then q lines `x y`: the offset from the start
    Xy,
}

impl Args {
    /// The command to check, if any.
    pub fn command(&self) -> Result<Option<&str>> {
        let flags = [
            ("--protocol", self.protocol.is_some()),
            ("--far", self.far.is_some()),
            ("--seed", self.seed.is_some()),
            ("--timeout", self.timeout.is_some()),
        ];
        match (self.program.as_deref(), flags.into_iter().find(|&(_, given)| given)) {
            (Some(command), _) if command.trim().is_empty() => {
                Err(Error::input("--program is empty").help("give a command, such as `./a.out`"))
            }
            (None, Some((flag, _))) => {
                Err(Error::input(format!("{flag} applies only to a program")).help("add --program CMD, or drop it"))
            }
            (command, _) => Ok(command),
        }
    }

    fn protocol(&self, pieces: &[Piece], view: &View) -> Protocol {
        match self.protocol {
            Some(ProtocolName::Egoi) => Protocol::Egoi,
            None if view.on_board().is_none() && pieces.iter().all(Piece::is_set) => Protocol::Egoi,
            _ => Protocol::Xy,
        }
    }
}

pub fn check(args: &Args, command: &str, pieces: &[Piece], view: &ViewArgs, context: &Context) -> Result<Outcome> {
    let (view, options) = (view.view(DEFAULT_RADIUS, context)?, &context.options);
    let timeout = values::seconds("--timeout", args.timeout.as_deref().unwrap_or("10"))?;
    let program = Program { command, protocol: args.protocol(pieces, &view), timeout };
    let (searched, shares) = distinct(pieces, &view);
    if program.protocol == Protocol::Xy && searched.len() > 1 {
        return Err(Error::input("the xy protocol does not tell the program which piece moves, so it needs a PIECE")
            .help("name just one, as in `superpiece verify N --program ...`"));
    }
    let sets: Vec<String> = pieces.iter().map(|piece| set_name(piece, program.protocol)).collect::<Result<_>>()?;
    let mut far = args.far.as_deref().map_or(Ok(DEFAULT_FAR), |text| values::count("--far", text))?;
    if view.on_board().is_some() {
        if far > 0 && args.far.is_some() {
            context.warn("far queries are skipped: they lie off the board");
        }
        far = 0;
    }
    let far_bytes = u128::from(far) * pieces.len() as u128 * FAR_QUERY_BYTES;
    options.afford(far_bytes, || format!("--far {far}")).map_err(|e| e.help("lower --far, or raise --max-memory"))?;

    // The sets are mixed in each run, so all the tables are held at once.
    let bytes = searched.iter().map(|piece| Ok(Plan::new(piece, &view)?.bytes())).sum::<Result<u128>>()?;
    options.afford(bytes + far_bytes, || format!("searching {}", text::counted(searched.len() as u64, "piece")))?;
    let tables =
        context.busy("searching", || run::each(&searched, usize::MAX, |p| search::table(p, &view, options)))?;
    let judge = |&piece| if far > 0 { far_judge(piece, context) } else { Ok(None) };
    let closed_forms: Vec<Option<Formula>> = searched.iter().map(judge).collect::<Result<_>>()?;
    let subjects: Vec<Subject> = (0..pieces.len())
        .map(|index| Subject {
            set: &sets[index],
            moves: pieces[index].plane(),
            table: &tables[shares[index]],
            closed_form: closed_forms[shares[index]].as_ref(),
        })
        .collect();

    let far_total = far * subjects.iter().filter(|subject| subject.closed_form.is_some()).count() as u64;
    let bar = context.bar(view.bounds().area() as u64 * pieces.len() as u64 + far_total, "asking the program");
    let findings = program::check(&program, &subjects, &view, (far, args.seed.unwrap_or(0)), &|asked| bar.inc(asked))?;
    drop(bar);
    if findings.reports.iter().all(|report| report.cells == 0) {
        return Err(Error::input("there is nothing to ask: the judge never asks for the start itself")
            .help("choose a larger --radius, or --far queries"));
    }
    // Hardly any right answers suggest that the program expects the other form of input.
    if args.protocol.is_none() && findings.reports.iter().all(|report| 2 * report.mismatches >= report.cells) {
        let [used, other] = if program.protocol == Protocol::Egoi { ["egoi", "xy"] } else { ["xy", "egoi"] };
        context.note(format!("the queries were in the {used} form; --protocol {other} gives the other"));
    }
    let input = findings.failure.as_ref().and_then(|failure| failure.input.as_deref());
    let saved_input = input.and_then(|input| save(input).map_err(|error| context.warn(error)).ok());
    let checked = Checked::Program { far: far_total, failure: findings.failure, saved_input };
    Ok(Outcome { checked, view: view.clone(), reports: findings.reports, shares: (0..pieces.len()).collect() })
}

/// The letters by which the judge knows `piece`. The xy protocol has no use for them.
fn set_name(piece: &Piece, protocol: Protocol) -> Result<String> {
    if piece.is_set() || protocol == Protocol::Xy {
        return Ok(piece.to_string());
    }
    Piece::sets().iter().find(|set| set.plane() == piece.plane()).map(Piece::to_string).ok_or_else(|| {
        Error::input(format!("the egoi protocol knows only move sets of QRBNKP, and {piece} is none"))
            .help("use --protocol xy")
    })
}

fn far_judge(piece: &Piece, context: &Context) -> Result<Option<Formula>> {
    match context.busy(format!("deriving {piece}"), || oracle::closed_form(piece, &context.options)) {
        Err(error) if error.kind() == ErrorKind::Undecided => {
            context.warn(format!("far queries are skipped for {piece}: {}", error.message()));
            Ok(None)
        }
        outcome => outcome.map(Some),
    }
}

/// Keeps a run's input under a new name in the system's temporary folder.
fn save(input: &str) -> Result<PathBuf> {
    let saved = tempfile::Builder::new().prefix("superpiece-input-").suffix(".txt").tempfile().and_then(|mut file| {
        file.write_all(input.as_bytes())?;
        Ok(file.keep()?.1)
    });
    saved.map_err(|cause| Error::io("save the program's input", &cause).help("point TMPDIR at a writable folder"))
}
