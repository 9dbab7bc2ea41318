//! Reads a whole program, from its first read to its last print, as claims about one query.
//!
//! Its input is a problem's, with symbols for the numbers. What it prints for a query is read back as a formula. If
//! each such formula is the distance, and has no fault, the program is right on every input.

mod output;
mod shape;

use std::collections::HashMap;

pub use shape::{Bounds, Part, Shape};

use super::front::{Front, Job};
use super::machine::{self, Feed, Loop, Machine, Number, Plan, Rules, Runner, Stop, Value, constant_text, text};
use super::text::Source;
use super::{cpp, entry, on_deep_stack, python};
use crate::error::{Advice, Error, Result};
use crate::formula::{Fault, Formula, Graph, Interval, Origin, Outcome, Signature, Syntax, TermId};
use crate::run::Options;

/// The most work is about ten seconds'. It is what fills a table of a hundred thousand cells by a search.
const RULES: Rules =
    Rules { steps: 4, most_work: 60_000_000, most_rounds: usize::MAX, counts_bits: true, keeps_calls: false };

/// The most rounds or levels that are followed where a query decides their number.
const MAX_STEPS: usize = 32;

/// How often a run may begin again, having found a loop over the queries or failed to follow one.
const MAX_RESTARTS: usize = 24;

/// The most ways in which a program may tell the places in a run apart, as it does the first or the last.
const MAX_PLACES: usize = 16;

/// What a site may import for a function in Python.
const SUPPLIED: [&str; 8] = ["sys", "string", "collections", "heapq", "math", "itertools", "functools", "typing"];

pub struct Program<'p> {
    pub text: &'p str,
    pub syntax: Syntax,
    pub shape: &'p Shape,
}

/// What a program prints for the queries of one piece, at some places in a run.
pub struct Claim {
    /// The place of the piece among the shape's.
    pub piece: usize,
    /// The simplest such place: the query's number from 0, and how many the run has.
    pub place: [u64; 2],
    /// One for each distance of an answer.
    pub formulas: Vec<Formula>,
}

pub struct Claims {
    pub claims: Vec<Claim>,
    pub assumptions: Vec<Advice>,
}

impl Program<'_> {
    /// Claims that together cover every query of every run. An error says why there are none.
    pub fn claims(&self, options: &Options) -> Result<Claims> {
        self.parsed(|source, front| {
            let mut plan = Plan::default();
            let mut rules = RULES;
            for _ in 0..MAX_RESTARTS {
                let mut machine = Machine::new(source, rules, options);
                let symbols = self.shape.connect(&mut machine, plan).map_err(|stop| stop.located(source))?;
                let answers =
                    self.run(front, &mut machine).and_then(|()| output::answers(&mut machine, self.shape, &symbols));
                plan = machine.queries.plan.clone();
                match answers {
                    Err(Stop::Restart) => {}
                    Err(stop) => return Err(stop.located(source)),
                    Ok(_) if machine.wants_more_steps && rules.steps < MAX_STEPS && machine.work() < 1 << 20 => {
                        rules.steps *= 2
                    }
                    Ok(answers) => {
                        let claims = self.specialised(&mut machine, &answers, &symbols)?;
                        return Ok(Claims { claims, assumptions: front.assumptions() });
                    }
                }
            }
            Err(Stop::Restart.located(source))
        })
    }

    /// What the program prints for one input, or its fault. No induction is needed for this.
    pub fn output(&self, input: &str, options: &Options) -> Result<std::result::Result<String, Fault>> {
        self.parsed(|source, front| {
            let mut machine = Machine::new(source, RULES, options);
            machine.connect(Feed { lines: input.split_inclusive('\n').map(text).collect(), ..Feed::default() });
            let written =
                self.run(front, &mut machine).and_then(|()| machine.written()).map_err(|stop| stop.located(source))?;
            match machine.last_fault() {
                Some(fault) => Ok(Err(fault)),
                None => constant_text(&written)
                    .map(Ok)
                    .ok_or_else(|| Error::undecided("the format of what it prints is not followed")),
            }
        })
    }

    fn parsed<T: Send>(&self, work: impl FnOnce(&Source, &dyn Front) -> Result<T> + Send) -> Result<T> {
        let source = Source::submission(&super::cleaned(self.text)?);
        on_deep_stack(|| match self.syntax {
            Syntax::Python => {
                work(&source, &python::File::program(&source, if self.shape.has_imports { &SUPPLIED } else { &[] })?)
            }
            syntax => work(&source, &cpp::read(&source.text[source.file.clone()], syntax == Syntax::C)?),
        })
        .map_err(Error::in_one_line)
    }

    fn run(&self, front: &dyn Front, machine: &mut Machine) -> machine::Result<()> {
        let are_texts = self.shape.arguments();
        let candidates = front.candidates();
        let named: Vec<&str> = candidates
            .iter()
            .map(|one| &*one.name)
            .filter(|name| self.shape.functions.iter().any(|own| own == name))
            .collect();
        let function = match named[..] {
            [] if self.shape.functions.is_empty() => None,
            [] => return Err(Stop::Halted(Error::input("the function that the problem calls was not found"))),
            [name] => Some(entry::called(candidates, &[name], are_texts.len()).map_err(Stop::Halted)?),
            [name, ..] => {
                return Err(Stop::Halted(Error::input(format!("several functions may be taken for `{name}`"))));
            }
        };
        machine.labelled(&mut |machine, end| {
            machine.ends_at(end);
            // The driver has the input before the file is loaded.
            if function.is_some() {
                machine.take_over();
            }
            front.run(machine, function.map_or(Job::Main, |index| Job::Driven(index, &are_texts))).map(drop)
        })
    }

    /// The claims that `answers` come to, once the piece and the query's place in its run are fixed.
    fn specialised(&self, machine: &mut Machine, answers: &[Number], symbols: &shape::Symbols) -> Result<Vec<Claim>> {
        let outcomes = self.shape.within_rules(machine, answers).map_err(|stop| stop.located(machine.source))?;
        let roots =
            outcomes.iter().flat_map(|outcome| outcome.faults.iter().map(|fault| fault.0).chain([outcome.value]));
        let all = machine.terms.below(roots.clone(), |_| false);
        let positional: std::collections::HashSet<TermId> =
            all.into_iter().filter(|&term| machine.is_about_position(term)).collect();
        let mut marks = machine.terms.below(roots, |term| positional.contains(&term));
        marks.retain(|term| positional.contains(term));
        let places = places(machine, &marks, symbols)?;

        let signature = if self.shape.bounds.size.is_some() { Signature::Board } else { Signature::Cells };
        let signature = if self.shape.takes_cells { signature } else { Signature::Offset };
        let origin = Origin {
            signature,
            takes_cells: self.shape.takes_cells,
            shows_start: self.shape.shows_start,
            ..Origin::default()
        };
        let variant = machine.term(symbols.variant);
        let mut claims: Vec<Claim> = Vec::new();
        for piece in 0..self.shape.pieces.len() {
            for (values, place) in &places {
                let mut fixed: Vec<(TermId, i128)> = marks.iter().copied().zip(values.iter().copied()).collect();
                fixed.extend(symbols.variant.only().is_none().then_some((variant, piece as i128)));
                let graph = |outcome: &Outcome| {
                    Graph::of(&machine.terms, outcome, None, &fixed).map(|graph| Formula::new(graph, origin.clone()))
                };
                let formulas: Option<Vec<Formula>> = outcomes.iter().map(graph).collect();
                let formulas =
                    formulas.ok_or_else(|| Error::undecided("what it does with one query depends on the next"))?;
                let is_same = |known: &Claim| {
                    known.piece == piece
                        && known.formulas.iter().zip(&formulas).all(|(a, b)| a.graph().is_same_as(b.graph()))
                };
                if !claims.iter().any(is_same) {
                    claims.push(Claim { piece, place: *place, formulas });
                }
            }
        }
        Ok(claims)
    }
}

/// The values that some terms have together, and a place in a run at which they do.
type Place = (Vec<i128>, [u64; 2]);

/// Every way in which `marks`, which depend only on a query's number and their count, may come out.
///
/// The triangle of all places is halved until the marks' ranges leave each part one way.
fn places(machine: &mut Machine, marks: &[TermId], symbols: &shape::Symbols) -> Result<Vec<Place>> {
    let counts = symbols.count.range;
    let mut found: HashMap<Vec<i128>, [u64; 2]> = HashMap::new();
    // The query's number, and how many queries there are from it on.
    let mut pending = vec![[Interval::new(0, counts.high - 1), Interval::new(1, counts.high)]];
    let mut tries = 0;
    while let Some([index, left]) = pending.pop() {
        let count = Interval::new((index.low + left.low).max(counts.low), (index.high + left.high).min(counts.high));
        if count.low > count.high {
            continue;
        }
        tries += 1;
        if tries > 1 << 20 || found.len() > MAX_PLACES {
            return Err(Error::undecided("what it does with a query depends on the query's place in the run"));
        }
        let ranges = machine.ranges_at(marks, index, count, left);
        if let Some(values) = ranges.iter().map(|range| range.only()).collect::<Option<Vec<i128>>>() {
            let least = [index.low.max(count.low - left.high) as u64, count.low as u64];
            found
                .entry(values)
                .and_modify(|known| *known = std::cmp::min_by_key(*known, least, |place| place[1]))
                .or_insert(least);
            continue;
        }
        // The side that is halved is one that matters, if only one does.
        let is_decided = |machine: &mut Machine, index, left: Interval, count| {
            machine.ranges_at(marks, index, count, left).iter().all(|range| range.only().is_some())
        };
        let ends = [index.low, index.high].map(Interval::point);
        let by_index = left.width() == 0
            || index.width() > 0
                && (index.width() > left.width() || ends.iter().all(|&end| is_decided(machine, end, left, count)));
        let by_left = index.width() == 0
            || left.width() > 0
                && [left.low, left.high].map(Interval::point).iter().all(|&end| is_decided(machine, index, end, count));
        let side = usize::from(by_left || !by_index);
        let whole = [index, left][side];
        let middle = whole.low.midpoint(whole.high);
        for half in [Interval::new(middle + 1, whole.high), Interval::new(whole.low, middle)] {
            pending.push(if side == 0 { [half, left] } else { [index, half] });
        }
    }
    let mut places: Vec<Place> = found.into_iter().collect();
    places.sort_by_key(|place| [place.1[1], place.1[0]]);
    Ok(places)
}

/// Calls a function for each query, as a site's driver does, and prints its results. What it prints itself is dropped.
pub fn drive<'a, R: Runner<'a>>(
    runner: &mut R,
    are_texts: &[bool],
    call: &mut dyn FnMut(&mut R, Vec<Value>) -> machine::Result<Value>,
) -> machine::Result<Value> {
    let stream = runner.machine().take_over();
    runner.repeat(Loop::While, &mut |runner, done| {
        let machine = runner.machine();
        let has_more = machine.has_word(&stream)?;
        machine.leave_unless(has_more, done)?;
        let read = |&is_text: &bool| if is_text { machine.read_word(&stream) } else { machine.read_number(&stream) };
        let arguments = are_texts.iter().map(read).collect::<machine::Result<Vec<Value>>>()?;
        let result = runner.if_alive(|runner| call(runner, arguments))?;
        runner.cases(result, &mut |runner, result| {
            let machine = runner.machine();
            let Value::Int(number) = result else {
                return machine.unsupported("the function's result is not an integer");
            };
            let mut line = machine.decimal(number);
            line.push(Value::int(b'\n'.into()));
            machine.report(line.into())
        })
    })?;
    Ok(Value::NONE)
}
