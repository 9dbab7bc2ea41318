//! Reads a problem from TOML. Every fault is reported with its key and line, before anything runs.

mod keys;
mod shapes;

use std::ops::RangeInclusive;
use std::path::Path;
use std::str::FromStr;

use fastrand::Rng;

use super::cases::{Sampler, maps};
use super::problem::domain::{self, Domain};
use super::problem::field::{self, OFFSET_NAMES, START_NAMES, TARGET_NAMES};
use super::problem::protocol::{Protocol, Target};
use super::problem::route::{self, RouteStyle};
use super::problem::{Answer, Case, Problem, builtin, input, output};
use crate::board::{Board, Scope};
use crate::error::{Error, Result};
use crate::formula::Formula;
use crate::geometry::{Cell, Pair};
use crate::piece::Piece;
use crate::{files, text};
use keys::{Keys, malformed};

const KEYS: [&str; 22] = [
    "title",
    "note",
    "piece",
    "board",
    "sizes",
    "range",
    "from",
    "to",
    "where",
    "target",
    "header",
    "query",
    "footer",
    "batch",
    "distinct",
    "marks",
    "output",
    "unreachable",
    "cell",
    "moves",
    "function",
    "imports",
];

const DEFAULT_SIDES: RangeInclusive<u64> = 1..=12;

const MAX_FILE_BYTES: usize = 1 << 20;

/// The longest side of a board that is searched, drawn or walked anew for each query.
const MAX_SEARCHED_SIDE: i64 = 5000;

/// How many queries are written and read back, to try a file's templates.
const TRIAL_QUERIES: usize = 12;

impl Problem {
    /// The names of the built-in problems.
    pub fn names() -> impl Iterator<Item = &'static str> {
        builtin::FILES.into_iter().map(|(name, _)| name)
    }

    /// The built-in problem of this name, or the one in the file at this path, which ends in `.toml`.
    pub fn load(name: impl AsRef<Path>) -> Result<Self> {
        let path = name.as_ref();
        if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml")) {
            let source = files::read_text(path, MAX_FILE_BYTES)?;
            return read(&source, &text::path(path)).map_err(|error| error.within(text::path(path)));
        }
        let given = path.to_string_lossy().to_lowercase();
        let name = if given == "horse" { "csu1224" } else { &given };
        if let Some((_, source)) = builtin::FILES.into_iter().find(|&(own, _)| own == name) {
            return read(&source.replace('\r', ""), name);
        }
        let help = match text::closest(name, Self::names()) {
            Some(closest) => format!("did you mean `{closest}`?"),
            None => format!("give a `.toml` file, or one of {}", text::joined(Self::names(), ", ")),
        };
        Err(Error::input(format!("{} is not a built-in problem", text::quoted(&path.to_string_lossy()))).help(help))
    }
}

impl FromStr for Problem {
    type Err = Error;

    fn from_str(source: &str) -> Result<Self> {
        read(source, "the problem")
    }
}

fn read(source: &str, untitled: &str) -> Result<Problem> {
    let keys = Keys::parse(source, &KEYS)?;
    let pieces = keys.list("piece", |spelling| spelling.parse::<Piece>())?;
    if pieces.is_empty() {
        return Err(Error::input("the key `piece` is missing").help("add a line such as `piece = \"N\"`"));
    }
    let scope = scope(&keys)?;
    let mut protocol = shapes::input(&keys)?;
    rules(&keys, &scope, &mut protocol)?;
    let answers_all = pieces.len() > 1 && !protocol.mentions(&["piece"]);
    shapes::output(&keys, &pieces, answers_all, &mut protocol)?;
    check_target(&keys, &protocol)?;

    let width = Protocol::widest(&scope);
    let query_key = if keys.has("function") { "function" } else { "query" };
    keys.blame("header", protocol.header.check_board(width))?;
    keys.blame(query_key, protocol.query.check_board(width))?;
    keys.blame("output", protocol.output.check_board(width))?;
    if let Some(RouteStyle::Cells(cell)) = &protocol.route {
        keys.blame("cell", cell.check_board(width))?;
    }
    let domain = keys.blame(keys.first_of(&["range", "from", "board"]), Domain::new(&scope, &protocol))?;
    let problem = Problem {
        title: keys.text("title", |title| Ok(text::one_line(title)))?.unwrap_or_else(|| untitled.to_owned()),
        note: keys.text("note", |note| Ok(text::one_line(note.trim())))?,
        source: Some(source.to_owned()),
        names: pieces.iter().map(Piece::to_string).collect(),
        pieces,
        answers_all,
        protocol,
        domain,
    };
    keys.blame(keys.first_of(&["sizes", "range", "board", "target", "output"]), check_size(&problem))?;
    try_out(&problem, &keys, query_key)?;
    Ok(problem)
}

fn scope(keys: &Keys) -> Result<Scope> {
    let name = keys.text("board", |name| Ok(name.trim().to_lowercase()))?.unwrap_or_else(|| "plane".to_owned());
    let scope = if let "any" | "square" = name.as_str() {
        keys.refuse("from", "a family of boards is asked from every start", "remove it, or give one board")?;
        let family = if name == "any" { Scope::rectangles } else { Scope::squares };
        let sides = |sides: &str| family(text::sides(sides).ok_or_else(|| malformed("a range of sides", "4..300"))?);
        keys.text("sizes", sides)?.map_or_else(|| family(DEFAULT_SIDES), Ok)?
    } else {
        keys.refuse("sizes", "it is for a family of boards", "add `board = \"any\"` or `board = \"square\"`")?;
        let board: Board = keys.blame("board", name.parse())?;
        let from = keys.text("from", |from| match from.trim() {
            "all" => Scope::every_start(board.clone()),
            cell => {
                let square = text::square(cell).filter(|_| board.size().is_some());
                let [x, y] = square.or_else(|| text::two_numbers(cell)).ok_or_else(|| malformed("a cell", "3,4"))?;
                Ok(Scope::new(board.clone().start_at(Cell::new(x, y))?))
            }
        })?;
        from.unwrap_or_else(|| Scope::new(board))
    };
    let within = |range: &str| scope.clone().within(text::range(range).ok_or_else(|| malformed("a range", "1..1e9"))?);
    Ok(keys.text("range", within)?.unwrap_or(scope))
}

/// The keys that say which queries there are.
fn rules(keys: &Keys, scope: &Scope, protocol: &mut Protocol) -> Result<()> {
    let expression = |shown: &str, whole: &str| -> Result<Formula> {
        let is_endless = scope.board().is_some_and(|board| board.size().is_none());
        if is_endless && field::names(shown).any(|name| field::RECTANGLE_NAMES.contains(&name)) {
            return Err(Error::input("this needs a rectangle").help("give one, as in `board = \"8x8\"`"));
        }
        let help = "write an expression as in a formula, with `and`, `or` and `//`";
        field::formula(whole).map_err(|error| Error::input(field::without_place(error.message())).help(help))
    };
    protocol.is_distinct = keys.flag("distinct")?;
    protocol.condition = keys.text("where", |rule| expression(rule, &format!("1 if ({rule}) else 0")))?;
    let enemy = |man: &str| if man == "enemy" { Ok(()) } else { Err(malformed("a man", "enemy")) };
    protocol.has_enemy = keys.text("target", enemy)?.is_some();
    let fixed = keys.text("to", |cell| {
        let moving = [&OFFSET_NAMES[..], &START_NAMES, &TARGET_NAMES].concat();
        let mut depth = 0;
        let mut is_between = |c: char| {
            depth += i32::from(c == '(') - i32::from(c == ')');
            c == ',' && depth == 0
        };
        match cell.split_once(&mut is_between) {
            Some((x, y)) if !field::names(cell).any(|name| moving.contains(&name)) => {
                Ok(Target::Fixed([expression(x, x)?, expression(y, y)?]))
            }
            _ => Err(malformed("two expressions in `w` and `h`", "0, h - 1")),
        }
    })?;
    protocol.target = fixed.unwrap_or(Target::Query);
    Ok(())
}

/// Exactly one thing must say where the target is.
fn check_target(keys: &Keys, protocol: &Protocol) -> Result<()> {
    let is_marked = protocol.marks.as_ref().is_some_and(|marks| marks.target.is_some());
    let is_shown = is_marked || protocol.query.mentions(&OFFSET_NAMES) || protocol.query.mentions(&TARGET_NAMES);
    let error = match protocol.target {
        Target::Query if !is_shown => {
            Error::input("it does not show the target").help("put {x2} and {y2} in it, or fix the target with `to`")
        }
        Target::Start if is_shown => Error::input("a table has no target").help("show only the start"),
        _ => return Ok(()),
    };
    keys.blame(keys.first_of(&["function", "query"]), Err(error))
}

fn check_size(problem: &Problem) -> Result<()> {
    let domain = &problem.domain;
    let largest = domain.largest_board();
    let cells = largest.ground().rectangle().or(domain.targets_of_any(&largest));
    if problem.protocol.needs_search() && cells.is_none_or(|cells| domain::span(cells) >= MAX_SEARCHED_SIDE) {
        let limit = text::grouped(MAX_SEARCHED_SIDE as u64);
        return Err(Error::limit(format!(
            "a map, a table, a route or a man on the target is limited to sides of {limit}"
        ))
        .help("choose smaller boards, or a narrower range"));
    }
    Ok(())
}

/// Writes some queries and reads them back, since a program must be able to tell from its input what is asked.
fn try_out(problem: &Problem, keys: &Keys, query_key: &str) -> Result<()> {
    let narrowest = problem.domain.narrowest(8).filter(|_| problem.protocol.draws_board());
    let mut rng = Rng::with_seed(0);
    let mut pairs: Vec<Pair> = Vec::new();
    for domain in narrowest.iter().chain([&problem.domain]) {
        if pairs.is_empty() {
            pairs = Sampler::new(domain, problem.pieces[0].plane(), rng.fork()).take(TRIAL_QUERIES, Some);
        }
    }
    if pairs.is_empty() {
        let error = Error::input("no query was found that keeps to it").help("loosen it, or narrow the range to fit");
        return keys.blame(keys.first_of(&["where", "to", "distinct", "range", query_key]), Err(error));
    }
    for pair in pairs {
        let query = maps::query(problem, 0, pair, maps::Style::Open, &mut rng);
        keys.blame(query_key, problem.text(&query))?;
        let written = keys.blame("header", problem.input([&query]))?;
        let misread = match input::read(problem, written.as_bytes()) {
            Ok(read) if read.first().is_some_and(|(_, first)| *first == query) => None,
            Ok(_) => Some(Error::input("different queries are written alike").help("show each coordinate plainly")),
            Err(error) => {
                let help = error.advice().cloned().unwrap_or_else(|| "show each coordinate plainly".into());
                Some(Error::input(field::without_place(error.message())).help(help))
            }
        };
        keys.blame(query_key, misread.map_or(Ok(()), Err))?;
        if let Some(RouteStyle::Cells(cell)) = &problem.protocol.route {
            let written = keys.blame("cell", RouteStyle::Cells(cell.clone()).write(&[pair.to], pair))?;
            if route::cell(cell, &Vec::from_iter(written.split_ascii_whitespace()), pair) != Some(pair.to) {
                return keys.blame("cell", Err(malformed("a way to tell every cell apart", "{x2} {y2}")));
            }
        }
        let answer = Answer { distances: vec![-1; problem.answered(0).len()], route: Vec::new() };
        keys.blame("output", output::write(problem, &[Case { query, pair, answer }]))?;
    }
    Ok(())
}
