//! The keys of a problem's file that give the shapes of its input and its output.

use super::MAX_SEARCHED_SIDE;
use super::keys::{Keys, malformed};
use crate::board::Board;
use crate::error::{Error, Result};
use crate::geometry::{Cell, Step};
use crate::judge::problem::field::{Field, OFFSET_NAMES, Role, TARGET_NAMES};
use crate::judge::problem::map::Marks;
use crate::judge::problem::protocol::{Protocol, Target};
use crate::judge::problem::route::RouteStyle;
use crate::judge::problem::template::{self, Template};
use crate::piece::Piece;
use crate::text;

pub fn input(keys: &Keys) -> Result<Protocol> {
    let calls = keys.list("function", call)?;
    let mut protocol = if let Some((_, arguments)) = calls.first() {
        for key in ["header", "query", "footer", "marks", "output"] {
            keys.refuse(key, "a function has its arguments, and returns the distance", "remove this, or `function`")?;
        }
        if calls.iter().any(|(_, others)| others.source() != arguments.source()) {
            return keys.blame("function", Err(Error::input("the arguments differ").help("give each name the same")));
        }
        let functions = calls.iter().map(|(name, _)| name.clone()).collect();
        Protocol { functions, has_imports: keys.flag("imports")?, ..Protocol::around(arguments.clone())?.header("")? }
    } else {
        keys.refuse("imports", "a whole program has only its own imports", "remove this, or give `function`")?;
        let query = keys.text("query", |query| Template::parse(Role::Query, query))?;
        let missing = || Error::input("the key `query` is missing").help("add a line such as `query = \"{x} {y}\"`");
        Protocol::around(query.ok_or_else(missing)?)?
    };
    protocol = keys.text("header", |header| protocol.clone().header(header))?.unwrap_or(protocol);
    protocol = keys.text("footer", |footer| protocol.clone().footer(footer))?.unwrap_or(protocol);
    protocol = keys.count("batch", |batch| protocol.clone().batch(batch))?.unwrap_or(protocol);

    let is_map = |line: &&Vec<template::Word>| matches!(&line[..], [word] if is_lone(word, "map"));
    let maps = protocol.query.blanks().filter(|blank| matches!(blank.field, Field::Map)).count();
    if maps == 0 {
        keys.refuse("marks", "the query has no map", "put {map} on a line of the query")?;
    } else if maps > 1 || protocol.query.lines.iter().filter(is_map).count() != 1 {
        return keys.blame("query", Err(Error::input("a query has one map, on a line of its own").help("use `\\n`")));
    } else {
        protocol.marks = Some(marks(keys)?);
    }
    Ok(protocol)
}

fn is_lone(word: &template::Word, name: &str) -> bool {
    matches!(&word[..], [template::Part::Blank(blank)] if blank.names == [name])
}

/// The name in `minKnightMoves({x}, {y})`, and its arguments as a query.
fn call(spelling: &str) -> Result<(String, Template)> {
    let bad = || malformed("a call", "minKnightMoves({x}, {y})");
    let (name, rest) = spelling.trim().split_once('(').ok_or_else(bad)?;
    let is_name = name.starts_with(|c: char| !c.is_ascii_digit());
    if !is_name || !name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_') {
        return Err(bad());
    }
    let list = Template::parse(Role::Query, rest.strip_suffix(')').ok_or_else(bad)?)?;
    let mut arguments = Vec::new();
    let mut copied = 0;
    for blank in list.blanks() {
        let before = list.source()[copied..blank.span.start - 1].replace([' ', '"', '\''], "");
        if before != if arguments.is_empty() { "" } else { "," } || matches!(blank.field, Field::Map) {
            return Err(bad());
        }
        arguments.push(&list.source()[blank.span.start - 1..=blank.span.end]);
        copied = blank.span.end + 1;
    }
    if !list.source()[copied..].replace([' ', '"', '\''], "").is_empty() {
        return Err(bad());
    }
    Ok((name.to_owned(), Template::parse(Role::Query, &arguments.join(" "))?))
}

fn marks(keys: &Keys) -> Result<Marks> {
    let mut is_spaced = false;
    let given = keys.table("marks", |kind, mark| {
        if !["empty", "blocked", "start", "target"].contains(&kind) {
            let error = Error::input(format!("{} is no kind of cell", text::quoted(kind)));
            return Err(error.help("the kinds are empty, blocked, start and target"));
        }
        is_spaced |= mark.ends_with(' ');
        match mark.trim_end_matches(' ').chars().collect::<Vec<_>>()[..] {
            [mark] if !mark.is_whitespace() && !mark.is_control() => Ok(mark),
            _ => Err(malformed("one character", "#")),
        }
    })?;
    let mark = |kind: &str| given.iter().find_map(|(own, mark)| (own == kind).then_some(*mark));
    let is_distinct = given.iter().all(|(_, mark)| given.iter().filter(|(_, other)| other == mark).count() == 1);
    match (mark("empty"), mark("blocked")) {
        (Some(empty), Some(blocked)) if is_distinct => {
            Ok(Marks { empty, blocked, start: mark("start"), target: mark("target"), is_spaced })
        }
        _ => {
            let error = Error::input("a map needs different marks for its empty and its blocked cells");
            let help = "write `marks = { empty = \".\", blocked = \"#\" }`";
            keys.blame(keys.first_of(&["marks", "query"]), Err(error.help(help)))
        }
    }
}

pub fn output(keys: &Keys, pieces: &[Piece], answers_all: bool, protocol: &mut Protocol) -> Result<()> {
    *protocol = keys.text("unreachable", |words| protocol.clone().unreachable(words))?.unwrap_or(protocol.clone());
    let answered = if answers_all { pieces.len() } else { 1 };
    let all = text::joined((1..=answered).map(|piece| format!("{{d{piece}}}")), " ");
    let given = keys.text("output", |output| Template::parse(Role::Output, output))?;
    let output = given.map_or_else(|| Template::parse(Role::Output, if answers_all { &all } else { "{d}" }), Ok)?;
    let refuse = |message: &str, help: &str| keys.blame("output", Err(Error::input(message).help(help)));

    let blocks = output.blanks().filter(|blank| matches!(blank.field, Field::Table | Field::Route)).count();
    let has_table = output.words().any(|word| is_lone(word, "table"));
    let has_route = output.words().any(|word| is_lone(word, "route"));
    let distances = output.blanks().map(|blank| blank.field.distances()).max().unwrap_or(0);
    if blocks > 1 || (blocks == 1 && !has_table && !has_route) {
        return refuse("an answer has one table or route, as a word of its own", "put spaces around it");
    } else if answers_all && (blocks > 0 || output.mentions(&["d", "piece"]) || !protocol.functions.is_empty()) {
        return refuse(
            "each query is answered for all the pieces",
            &format!("use {all}, or put {{piece}} in the query"),
        );
    } else if distances > answered {
        return refuse(&format!("there is no piece {distances}"), &format!("use {all}"));
    } else if distances == 0 && blocks == 0 {
        return refuse("it does not show the answer", "put {d}, {table} or {route} in it");
    } else if has_table && (distances > 0 || output.mentions(&OFFSET_NAMES) || output.mentions(&TARGET_NAMES)) {
        return refuse("a table has no target, and no one distance", "remove that field");
    }
    if has_table {
        for key in ["to", "target", "distinct"] {
            keys.refuse(key, "a table has no target", "remove it")?;
        }
        protocol.target = Target::Start;
    }
    if has_route {
        protocol.route = Some(route_style(keys, pieces)?);
    } else {
        for key in ["cell", "moves"] {
            keys.refuse(key, "the output has no route", "put {route} in `output`")?;
        }
    }
    protocol.output = output;
    Ok(())
}

fn route_style(keys: &Keys, pieces: &[Piece]) -> Result<RouteStyle> {
    if pieces.iter().any(Piece::has_first_moves) {
        let error = Error::input("a route is not checked for a piece with first moves").help("ask for {d} alone");
        return keys.blame("output", Err(error));
    }
    if let Some(cell) = keys.text("cell", |cell| Template::parse(Role::Cell, cell))? {
        keys.refuse("moves", "a route is its cells or its moves", "remove this, or `cell`")?;
        keys.blame("cell", cell.refuse(&["piece"], "a cell has no piece", "remove it"))?;
        return Ok(RouteStyle::Cells(cell));
    }
    if !keys.has("moves") {
        let error = Error::input("the route needs `cell` or `moves`");
        return keys.blame("output", Err(error.help("add a line such as `cell = \"{x2} {y2}\"`")));
    }
    let named = keys.table("moves", |name, step| match text::two_numbers(step) {
        _ if name.split_whitespace().ne([name]) => Err(Error::input("a move's name is one word").help("shorten it")),
        Some([dx, dy]) if dx.abs().max(dy.abs()) <= MAX_SEARCHED_SIDE => Ok(Step::new(dx, dy)),
        _ => Err(malformed("a step", "-1,0")),
    })?;
    let board = Board::new(1, 1)?.block(Cell::ORIGIN)?;
    let ground = board.ground();
    for piece in pieces {
        let unnamed = piece.plane().steps().find(|step| named.iter().all(|(_, own)| own != step));
        let error = match unnamed {
            _ if !piece.plane().is_leaper() || !piece.is_plain_on(ground) => {
                Error::input("only plain leaps have names").help("write the route with `cell`")
            }
            Some(step) => Error::input(format!("the move {step} has no name")).help("name every move of the piece"),
            None => continue,
        };
        return keys.blame("moves", Err(error));
    }
    Ok(RouteStyle::Moves(named))
}
