//! A problem's input and output as the machine needs them.

use crate::formula::{Formula, Input, Interval, Op, Outcome};
use crate::source::machine::Operator::{Add, Sub};
use crate::source::machine::{Feed, Items, Machine, Number, Plan, Result, Test, Value, text};

/// A part of a line.
#[derive(Clone)]
pub enum Part {
    Text(String),
    Number(Formula),
    /// The start or, with `true`, the target as a square such as `e4`.
    Square(bool),
    /// How many queries the run has.
    Count,
    /// The query's number, from 1.
    Index,
    Piece,
    Distance(usize),
}

/// What holds every query, for `x` and then for `y`.
pub struct Bounds {
    pub start: [Interval; 2],
    pub target: [Interval; 2],
    pub offset: [Interval; 2],
    pub size: Option<[Interval; 2]>,
    pub is_square: bool,
}

pub struct Shape {
    /// Each of these ends its line, unless it is empty.
    pub header: Vec<Part>,
    pub query: Vec<Part>,
    pub footer: String,
    /// The answer to one query, with one space between its words.
    pub output: Vec<Part>,
    pub unreachable: String,
    /// What the input calls each piece that a query may choose.
    pub pieces: Vec<String>,
    /// How many distances an answer has.
    pub distances: usize,
    /// The fewest and the most queries in a run.
    pub counts: [u64; 2],
    pub bounds: Bounds,
    /// Whether the program is given the cells and not just their offset, and whether it can tell where the start is.
    pub takes_cells: bool,
    pub shows_start: bool,
    /// The queries within the bounds that are never asked: where each first formula is 0. There the second, which
    /// must be the true distance, stands in for the program's.
    pub rules: Vec<(Formula, Formula)>,
    /// If the submission is a function, the names that it may have.
    pub functions: Vec<String>,
    /// Whether the site imports the usual modules for one in Python.
    pub has_imports: bool,
}

pub struct Symbols {
    /// The query's number, from 0.
    pub index: Number,
    pub count: Number,
    pub variant: Number,
}

impl Shape {
    /// For each argument of a function, whether it is a string.
    pub(super) fn arguments(&self) -> Vec<bool> {
        let fields = self.query.iter().filter(|part| !matches!(part, Part::Text(_)));
        fields.map(|part| matches!(part, Part::Square(_) | Part::Piece)).collect()
    }

    fn input(&self, machine: &mut Machine, input: Input) -> Number {
        machine.input(if input == Input::Height && self.bounds.is_square { Input::Width } else { input })
    }

    /// Gives `machine` this input, on symbols.
    pub(super) fn connect(&self, machine: &mut Machine, plan: Plan) -> Result<Symbols> {
        let Bounds { start, target, offset, size, .. } = &self.bounds;
        let axes = [[Input::StartX, Input::X, Input::Width], [Input::StartY, Input::Y, Input::Height]];
        for (axis, inputs) in axes.into_iter().enumerate() {
            let [from, step, side] = inputs.map(|input| self.input(machine, input));
            machine.assume(from, Number::ZERO, start[axis]);
            machine.assume(step, Number::ZERO, offset[axis]);
            let to = machine.apply(Add, from, step);
            machine.assume(to, Number::ZERO, target[axis]);
            if let Some(size) = size {
                machine.assume(side, Number::ZERO, size[axis]);
                let side = machine.known(side);
                [from, to].into_iter().for_each(|cell| machine.assume(side, cell, Interval::new(1, size[axis].high)));
            }
        }
        let mut fixed = 0;
        for part in &self.header {
            if let Part::Number(formula) = part {
                let number = self.imported(machine, formula)?;
                let term = machine.term(number);
                fixed |= machine.uses(term);
            }
        }
        let [index, count, variant] = machine.expect_queries(self.counts, self.pieces.len(), fixed, plan);
        let symbols = Symbols { index, count, variant };
        let mut texts = Vec::new();
        for (test, piece) in machine.variants() {
            texts.push((test, Value::from(self.spelt(machine, &self.query, piece, &symbols)?)));
        }
        let query = if texts.len() == 1 { texts.swap_remove(0).1 } else { Value::Either(texts.into()) };
        let header = self.spelt(machine, &self.header, 0, &symbols)?;
        let footer = text(&self.footer);
        machine.connect(Feed { header, query: Some(query), footer, lines: Vec::new() });
        if self.counts[1] == 1 {
            machine.load_only_query()?;
        }
        Ok(symbols)
    }

    /// The text of `parts`, which has no distance, for a query of `piece`.
    pub(super) fn spelt(
        &self,
        machine: &mut Machine,
        parts: &[Part],
        piece: usize,
        symbols: &Symbols,
    ) -> Result<Items> {
        let mut all = text("");
        for part in parts {
            let own = match part {
                Part::Text(words) => text(words),
                Part::Piece => text(&self.pieces[piece]),
                Part::Square(is_target) => {
                    let [x, y] = [[Input::StartX, Input::X], [Input::StartY, Input::Y]].map(|inputs| {
                        let [from, step] = inputs.map(|input| self.input(machine, input));
                        if *is_target { machine.apply(Add, from, step) } else { from }
                    });
                    let row = machine.apply(Add, y, 1);
                    let mut square = machine.decimal(row);
                    square.insert(0, machine.apply(Add, x, i128::from(b'a')).into());
                    square
                }
                _ => {
                    let number = self.number(machine, part, symbols)?;
                    machine.decimal(number)
                }
            };
            machine.append(&mut all, &own)?;
        }
        Ok(all)
    }

    fn number(&self, machine: &mut Machine, part: &Part, symbols: &Symbols) -> Result<Number> {
        match part {
            Part::Number(formula) => self.imported(machine, formula),
            Part::Count => Ok(symbols.count),
            Part::Index => Ok(machine.apply(Add, symbols.index, 1)),
            _ => machine.unsupported("the problem's format is not followed"),
        }
    }

    /// The value of a formula that has no faults.
    fn imported(&self, machine: &mut Machine, formula: &Formula) -> Result<Number> {
        let graph = formula.graph();
        let mut values: Vec<Number> = Vec::new();
        for op in &graph.ops {
            values.push(match *op {
                Op::Constant(value) => value.into(),
                Op::Input(input) => self.input(machine, input),
                Op::Abs(a) => machine.abs(values[a]),
                Op::Binary(operator, a, b) => machine.apply(operator, values[a], values[b]),
                Op::Select([test, a, b]) => {
                    let test = machine.is_nonzero(values[test]);
                    machine.select(test, values[a], values[b])
                }
                Op::Get(table, ref key) | Op::Contains(table, ref key) => {
                    let rows: Vec<_> = graph.lookups[table]
                        .entries()
                        .iter()
                        .map(|(key, value)| (key.clone(), Value::int(*value)))
                        .collect();
                    let (is_there, value) =
                        machine.look_up(&key.iter().map(|&part| values[part]).collect::<Vec<_>>(), &rows);
                    if matches!(op, Op::Get(..)) {
                        machine.select(is_there, value, Number::ZERO)
                    } else {
                        is_there.into()
                    }
                }
            });
        }
        if values[graph.distance.fault].only() != Some(0) {
            return machine.unsupported("an expression in the problem may have no value");
        }
        Ok(values[graph.distance.value])
    }

    /// Each answer with the faults so far. For a query that is never asked, it is the true distance and has none.
    pub(super) fn within_rules(&self, machine: &mut Machine, answers: &[Number]) -> Result<Vec<Outcome>> {
        let mut outcomes = Vec::new();
        for &answer in answers {
            let mut answer = answer;
            let mut is_asked = Test::TRUE;
            for (condition, truth) in &self.rules {
                let holds = self.imported(machine, condition).map(|holds| machine.is_nonzero(holds))?;
                let truth = self.imported(machine, truth)?;
                answer = machine.select(holds, answer, truth);
                is_asked = machine.both(is_asked, holds);
            }
            let mut outcome = machine.outcome(answer);
            outcome.faults.iter_mut().for_each(|fault| fault.0 = machine.both(is_asked, Test(fault.0)).0);
            outcomes.push(outcome);
        }
        Ok(outcomes)
    }
}

/// How many queries there are from the present one on.
pub fn left(machine: &mut Machine, symbols: &Symbols) -> Number {
    machine.apply(Sub, symbols.count, symbols.index)
}
