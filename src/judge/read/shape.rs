//! A problem as the reader of programs needs it.

use crate::board::{Boards, Scope};
use crate::error::{Error, Result};
use crate::formula::{Formula, Interval};
use crate::geometry::Window;
use crate::judge::problem::Problem;
use crate::judge::problem::field::Field;
use crate::judge::problem::template::{self, Template};
use crate::oracle;
use crate::run::Options;
use crate::source::program::{Bounds, Part, Shape};

/// The pairs that a proof is about. They hold all that the problem may ask.
pub fn scope(problem: &Problem) -> Result<Scope> {
    let domain = &problem.domain;
    domain.range.clone().map_or(Ok(domain.scope.clone()), |range| domain.scope.clone().within(range))
}

/// The error says why no program for the problem can be proved.
pub fn of(problem: &Problem, options: &Options) -> Result<Shape> {
    let Problem { protocol, domain, .. } = problem;
    let obstacle = match () {
        _ if protocol.marks.is_some() => Some("each query has a map of its own, and so needs a search"),
        _ if protocol.has_table() => Some("the answer is a table, and so needs a search"),
        _ if protocol.route.is_some() => Some("the answer has a route, of which there are many"),
        _ if protocol.has_enemy => Some("the man on the target makes each query's board its own"),
        _ if domain.has_fixed_target() => Some("the problem fixes the target"),
        _ if protocol.is_egoi || domain.scope.has_extent() => Some("the problem is not one from a file"),
        _ if protocol.header.mentions(&["piece"]) => Some("the header names the piece"),
        _ => None,
    };
    if let Some(obstacle) = obstacle {
        return Err(Error::undecided(obstacle));
    }
    let mut rules: Vec<(Formula, Formula)> = Vec::new();
    if protocol.is_distinct {
        rules.push(("x != 0 or y != 0".parse()?, "0".parse()?));
    }
    if let Some(condition) = &protocol.condition {
        let [piece] = &problem.pieces[..] else {
            return Err(Error::undecided("the problem has a condition and several pieces"));
        };
        rules.push((condition.clone(), oracle::closed_form(piece, &domain.scope, options)?));
    }
    let mut output = Vec::new();
    for word in protocol.output.words() {
        output.extend((!output.is_empty()).then(|| Part::Text(" ".to_owned())));
        output.extend(parts(word)?);
    }
    // What a claim leaves out is not proved, so the output must show each distance.
    let distances = problem.answered(0).len();
    if !(0..distances).all(|at| output.iter().any(|part| matches!(part, Part::Distance(own) if *own == at))) {
        return Err(Error::undecided("the answer does not show the distance itself"));
    }
    Ok(Shape {
        header: line(&protocol.header)?,
        query: line(&protocol.query)?,
        footer: protocol.footer.clone(),
        output,
        unreachable: crate::text::joined(protocol.no_route().split_ascii_whitespace(), " "),
        pieces: problem.names[..problem.choices()].to_vec(),
        distances,
        counts: [protocol.filled(1) as u64, protocol.run_size() as u64],
        bounds: bounds(problem)?,
        takes_cells: protocol.takes_cells(),
        shows_start: protocol.shows_start(),
        rules,
        functions: protocol.functions.clone(),
        has_imports: protocol.has_imports,
    })
}

fn bounds(problem: &Problem) -> Result<Bounds> {
    let domain = &problem.domain;
    let board = domain.largest_board();
    let sides = |window: Window| {
        [(window.left, window.right), (window.bottom, window.top)]
            .map(|(low, high)| Interval::new(low.into(), high.into()))
    };
    let (Some(starts), Some(targets)) = (domain.starts_on(&board), domain.targets_of_any(&board)) else {
        return Err(domain.nothing_to_ask());
    };
    let [start, target, allowed] = [starts, targets, domain.offsets].map(sides);
    let offset = [0, 1].map(|axis| {
        Interval::new(target[axis].low - start[axis].high, target[axis].high - start[axis].low).within(allowed[axis])
    });
    let (least, is_square) = match domain.scope.boards() {
        Boards::Family { sides, is_square } => (Some(*sides.start()), *is_square),
        _ => (None, false),
    };
    let size = board.size().map(|size| size.map(|most| Interval::new(least.unwrap_or(most).into(), most.into())));
    Ok(Bounds { start, target, offset, size, is_square })
}

/// A template's text, with the line break that ends it.
fn line(template: &Template) -> Result<Vec<Part>> {
    let mut all = parts(template.parts())?;
    let is_ended = matches!(all.iter().rfind(|part| !matches!(part, Part::Text(text) if text.is_empty())), Some(Part::Text(text)) if text.ends_with('\n'));
    all.extend((!template.source().is_empty() && !is_ended).then(|| Part::Text("\n".to_owned())));
    Ok(all)
}

fn parts(written: &[template::Part]) -> Result<Vec<Part>> {
    let part = |part: &template::Part| {
        Ok(match part {
            template::Part::Text(text) => Part::Text(text.clone()),
            template::Part::Blank(blank) => match &blank.field {
                Field::Number(formula) => Part::Number(formula.clone()),
                Field::Count => Part::Count,
                Field::Index => Part::Index,
                Field::Distance(piece) => Part::Distance(*piece),
                Field::From => Part::Square(false),
                Field::To => Part::Square(true),
                Field::Piece => Part::Piece,
                _ => return Err(Error::undecided("the problem's format computes with the distance or the count")),
            },
        })
    };
    written.iter().map(part).collect()
}
