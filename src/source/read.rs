//! From a formula's text to its graph or its printed code, in the same way for every language.

use super::front::{Front, Job};
use super::machine::Operator::{Add, Mul, Sub};
use super::machine::{self, BYTES_PER_CHARACTER, Machine, Number, Rules, Value};
use super::text::Source;
use super::{cpp, entry, python, unroll};
use crate::error::{Error, ErrorKind, Result, Setting, advice};
use crate::formula::print::{self, Printout};
use crate::formula::{
    Cause, FALSE, Formula, Graph, Helper, Input, Interval, Language, Origin, Outcome, Signature, Syntax, Term,
};
use crate::run::Options;

/// An `int` holds ten times as much, which is room enough for the sums and small multiples in a formula.
const DEFAULT_LIMIT: i64 = 200_000_000;

/// The most work is a few seconds'.
const RULES: Rules =
    Rules { steps: 0, most_work: 12_000_000, most_rounds: 100_000, counts_bits: true, keeps_calls: false };

/// What is checked.
enum Entry<'r> {
    Script(Vec<&'static str>),
    Function(usize),
    Call(&'r python::File<'r>),
}

/// A parsed file, and the way into it.
struct Reading<'r> {
    source: &'r Source,
    front: &'r dyn Front,
    entry: Entry<'r>,
    pattern: Option<usize>,
    origin: Origin,
}

/// Parses `source`, and does `work` with its front end and, if there is a call, with the Python that holds that.
fn parsed<T>(
    source: &Source,
    syntax: Syntax,
    work: impl FnOnce(&dyn Front, Option<&python::File>) -> Result<T>,
) -> Result<T> {
    if syntax == Syntax::Python {
        let file = python::File::formula(source)?;
        return work(&file, source.call.is_some().then_some(&file));
    }
    let front = cpp::read(&source.text[source.file.clone()], syntax == Syntax::C)?;
    work(&front, source.call.is_some().then(|| python::File::call_alone(source)).transpose()?.as_ref())
}

fn reading<T>(origin: &Origin, options: &Options, work: impl FnOnce(Reading) -> Result<T>) -> Result<T> {
    machine::afford(origin.source.len() * BYTES_PER_CHARACTER, options)?;
    let source = Source::new(&origin.source, origin.call.as_deref());
    parsed(&source, origin.syntax, |front, call| work(Reading::new(&source, front, call, origin, options)?))
}

/// Recurses as deep as `source` nests, on the caller's stack.
pub fn formula(source: String, syntax: Syntax, call: Option<&str>, options: &Options) -> Result<Formula> {
    let origin = Origin { source, syntax, call: call.map(str::to_owned), ..Origin::default() };
    let formula = reading(&origin, options, |reading| {
        let deepened = unroll::deepen(|steps| reading.graph(Rules { steps, ..RULES }, options));
        let (graph, steps) = deepened.map_err(|error| reading.with_call_for_points(error, options))?;
        Ok(reading.formula(graph, steps))
    });
    formula.map_err(|error| super::text::with_other_language(error, &origin.source, syntax))
}

/// The formula with floats of any length, and with the size up to which the real ones agree among its assumptions.
pub fn with_endless_floats(origin: &Origin, options: &Options) -> Result<Option<Formula>> {
    reading(origin, options, |reading| {
        let rules = Rules { steps: origin.steps, ..RULES };
        let (machine, mut outcome, _) = reading.run(rules, options)?;
        outcome.faults.retain(|fault| fault.1.cause == Cause::TooManyBits);
        let limits = Graph::of(&machine.terms, &outcome, None, &[]).expect("a formula has only its inputs");
        let mut ranges = Vec::new();
        let is_safe = |&digits: &u32| {
            let is_offset = |input| origin.takes_cells && matches!(input, Input::X | Input::Y);
            let size = |input| 10_i128.pow(digits) * if is_offset(input) { 2 } else { 1 };
            limits.ranges(|input| Some(Interval::new(-size(input), size(input))), &mut ranges);
            ranges[limits.distance.fault] == Some(Interval::point(0))
        };
        let Some(digits) = (9..=15).rev().find(is_safe) else { return Ok(None) };
        let mut origin = origin.clone();
        let (graph, _) = reading.graph(Rules { counts_bits: false, ..rules }, options)?;
        let line =
            format!("floats were taken as exact, and hold only below 2^53; that covers coordinates up to 10^{digits}");
        origin.assumptions.push(line.into());
        Ok(Some(Formula::new(graph, origin)))
    })
}

pub fn other_calls(origin: &Origin) -> Result<Vec<String>> {
    parsed(&Source::new(&origin.source, origin.call.as_deref()), origin.syntax, |front, _| {
        Ok(entry::other_calls(front.candidates()))
    })
}

pub fn code(origin: &Origin, language: Language, title: &str) -> Result<String> {
    let options = Options::default();
    reading(origin, &options, |reading| {
        let rules = Rules { steps: origin.steps, counts_bits: false, keeps_calls: true, ..RULES };
        let (mut machine, outcome, pattern) = reading.run(rules, &options)?;
        let names = origin.signature.names().iter().enumerate();
        let parameters: Vec<_> = names.map(|(at, &name)| (name.to_owned(), machine.parameter(ENTRY, at).0)).collect();
        let terms = &mut machine.terms;
        let unknown = outcome.faults.iter().filter(|fault| fault.1.cause.is_undecided());
        let is_unknown = unknown.fold(FALSE, |any, fault| terms.either(any, fault.0));
        // A function that is given just the parameters is itself the entry.
        let helper = |value, count: usize| match &terms[value] {
            Term::Call { helper, arguments, .. }
                if arguments.iter().eq(parameters.iter().take(count).map(|one| &one.1)) =>
            {
                Some(*helper)
            }
            _ => None,
        };
        let entry = match helper(outcome.value, parameters.len()).filter(|_| is_unknown == FALSE) {
            Some(helper) => terms.helpers[helper].clone(),
            None => Helper { name: String::new(), doc: None, parameters: parameters.clone(), result: outcome.value },
        };
        let pattern = pattern.and_then(|pattern| helper(pattern.value, 2));
        print::code(&Printout { terms, entry, is_unknown, pattern, signature: origin.signature }, language, title)
    })
}

/// The code that the entry's parameters belong to, where it is printed.
const ENTRY: usize = usize::MAX - 1;

impl<'r> Reading<'r> {
    fn new(
        source: &'r Source,
        front: &'r dyn Front,
        call: Option<&'r python::File<'r>>,
        origin: &Origin,
        options: &Options,
    ) -> Result<Self> {
        let default_range = (origin.syntax != Syntax::Python).then_some(-DEFAULT_LIMIT..=DEFAULT_LIMIT);
        let mut origin = Origin { default_range, warnings: Vec::new(), ..origin.clone() };
        let candidates = front.candidates();
        let is_pattern =
            |&at: &usize| candidates[at].name == "pattern" && candidates[at].signature() == Some(Signature::Offset);
        // Under a call, nothing says that `pattern` takes the same arguments as the offset.
        let has_pattern = origin.syntax == Syntax::Python && call.is_none();
        let pattern = (0..candidates.len())
            .filter(is_pattern)
            .min_by_key(|&at| candidates[at].owners.len())
            .filter(|_| has_pattern);
        let (entry, inputs) = match (call, front.script_inputs()) {
            (Some(_), Some(_)) if origin.syntax != Syntax::Python => {
                return Err(
                    Error::input("the formula has no function to call").help("define one, or leave the call out")
                );
            }
            (Some(call), _) => {
                origin.entry = origin.call.as_ref().map(|call| call.trim().to_owned());
                (Entry::Call(call), call.script_inputs().unwrap_or_default())
            }
            (None, Some(inputs)) => (Entry::Script(inputs.clone()), inputs),
            (None, None) => {
                let choice = chosen(source, front, &origin, options)?;
                origin.entry = Some(candidates[choice.index].name.clone());
                origin.warnings.extend(choice.warning.into_iter().chain(entry::wrapper(candidates, choice.index)));
                (Entry::Function(choice.index), choice.signature.names().to_vec())
            }
        };
        origin.signature = inputs.iter().filter_map(|name| Signature::giving(name)).max().unwrap_or_default();
        origin.takes_cells = inputs.iter().any(|name| Signature::is_of_a_cell(name));
        // The target's position shows the start only together with the offset.
        origin.shows_start =
            origin.takes_cells && inputs.iter().any(|name| ["x", "y", "x1", "y1", "r1", "c1", "s1"].contains(name));
        Ok(Self { source, front, entry, pattern, origin })
    }

    fn formula(&self, graph: Graph, steps: usize) -> Formula {
        let mut origin = Origin { steps, assumptions: self.front.assumptions(), ..self.origin.clone() };
        origin.warnings.extend(self.front.warnings());
        Formula::new(graph, origin)
    }

    /// The graph, and whether more steps would follow some cell further.
    fn graph(&self, rules: Rules, options: &Options) -> Result<(Graph, bool)> {
        let (machine, distance, pattern) = self.run(rules, options)?;
        let graph = Graph::of(&machine.terms, &distance, pattern.as_ref(), &[]).expect("a formula has only its inputs");
        Ok((graph, machine.wants_more_steps))
    }

    /// The machine after its run, the distance and the pattern.
    fn run<'m>(&self, rules: Rules, options: &'m Options) -> Result<(Machine<'m>, Outcome, Option<Outcome>)>
    where
        'r: 'm,
    {
        let mut machine = Machine::new(self.source, rules, options);
        let start = machine.snapshot();
        let signature = self.origin.signature;
        let named = |machine: &mut Machine, names: &[&'static str]| -> Vec<(&'static str, Number)> {
            names.iter().map(|&name| (name, value_of(machine, name, signature))).collect()
        };
        let arguments = |machine: &mut Machine, signature: Signature| -> Vec<Value> {
            signature.names().iter().map(|name| value_of(machine, name, signature).into()).collect()
        };
        let finish = |machine: &mut Machine, result: machine::Result<Value>| {
            let result = result.map_err(|stop| stop.located(self.source))?;
            let outcome = machine.outcome(result.number().unwrap_or(Number::ZERO));
            machine.restore(&start);
            Ok(outcome)
        };
        let result = match &self.entry {
            Entry::Script(names) => {
                let given = named(&mut machine, names);
                self.front.run(&mut machine, Job::Script(&given))
            }
            Entry::Function(index) => {
                let arguments = arguments(&mut machine, signature);
                self.front.run(&mut machine, Job::Function(*index, arguments))
            }
            Entry::Call(call) => {
                let given = named(&mut machine, &call.script_inputs().unwrap_or_default());
                call.run_call(&mut machine, &given, (self.origin.syntax != Syntax::Python).then_some(self.front))
            }
        };
        let distance = finish(&mut machine, result)?;
        let pattern = self.pattern.map(|pattern| {
            let arguments = arguments(&mut machine, Signature::Offset);
            let result = self.front.run(&mut machine, Job::Function(pattern, arguments));
            finish(&mut machine, result)
        });
        let pattern = pattern.transpose()?;
        Ok((machine, distance, pattern))
    }

    /// A function that is refused may just expect other arguments, such as two points.
    fn with_call_for_points(&self, error: Error, options: &Options) -> Error {
        let Entry::Function(index) = self.entry else { return error };
        let calls = self.front.candidates()[index].usual_calls().into_iter().filter(|call| call.contains("((")).take(1);
        match working(calls, &self.origin, options).filter(|_| error.kind() == ErrorKind::Input) {
            Some(call) => error.help(advice!["if it takes two points, add ", Setting::Call.to(call)]),
            None => error,
        }
    }
}

/// The first of `calls` under which the source can be read.
fn working(calls: impl IntoIterator<Item = String>, origin: &Origin, options: &Options) -> Option<String> {
    let reads = |call: &String| {
        let origin = Origin { call: Some(call.clone()), ..origin.clone() };
        reading(&origin, options, |reading| reading.graph(Rules { steps: 1, ..RULES }, options)).is_ok()
    };
    calls.into_iter().find(reads)
}

/// The function that is checked where there is no call.
fn chosen(source: &Source, front: &dyn Front, origin: &Origin, options: &Options) -> Result<entry::Choice> {
    let candidates = front.candidates();
    front.check_name("distance")?;
    let Some(mut choice) = entry::choose(candidates) else {
        let error = match (front.unreadable(), entry::likeliest(candidates).map(|index| &candidates[index])) {
            (Some(error), _) => error,
            (None, Some(function)) => source
                .locate(entry::none_fits(function, working(function.usual_calls(), origin, options)), &function.span),
            (None, None) => no_result().at(&origin.source, origin.source.trim_end().len()..origin.source.len()),
        };
        return Err(error);
    };
    let function = &candidates[choice.index];
    let is_rival = |&at: &usize| {
        candidates[at].name == function.name
            && (candidates[at].signature().is_some() || origin.syntax == Syntax::Python)
    };
    let rivals: Vec<usize> = (0..candidates.len()).filter(is_rival).collect();
    if rivals.len() > 1 {
        let error = entry::several(candidates, &rivals, Some(source), &|calls| working(calls, origin, options));
        return Err(source.locate(error, &function.span));
    }
    if let Some(other) = choice.others.last() {
        let call = working(candidates[*other].usual_calls(), origin, options);
        choice.warning = Some(entry::passed_over(candidates, &choice, call));
    }
    Ok(choice)
}

fn no_result() -> Error {
    Error::input("the formula gives no result").help(advice![
        "write an expression in x and y, end with `return`, or define `distance(x, y)`; ",
        "code that reads and prints needs ",
        Setting::Program,
    ])
}

/// The value of one of the formulas' names, for an entry with `signature`.
fn value_of(machine: &mut Machine, name: &str, signature: Signature) -> Number {
    if machine.rules.keeps_calls
        && let Some(at) = signature.names().iter().position(|own| *own == name)
    {
        return machine.parameter(ENTRY, at).1;
    }
    let of = |machine: &mut Machine, letter: &str| value_of(machine, &format!("{letter}{}", &name[1..]), signature);
    let (operator, a, b) = match name {
        "x" | "y" if machine.rules.keeps_calls => {
            (Sub, value_of(machine, &format!("{name}2"), signature), value_of(machine, &format!("{name}1"), signature))
        }
        "x" => return machine.input(Input::X),
        "y" => return machine.input(Input::Y),
        "x1" => return machine.input(Input::StartX),
        "y1" => return machine.input(Input::StartY),
        "w" => return machine.input(Input::Width),
        "h" => return machine.input(Input::Height),
        "x2" => (Add, machine.input(Input::StartX), machine.input(Input::X)),
        "y2" => (Add, machine.input(Input::StartY), machine.input(Input::Y)),
        "r1" | "r2" => (Sub, value_of(machine, "h", signature), of(machine, "y")),
        "c1" | "c2" => (Add, of(machine, "x"), Number::ONE),
        _ => {
            let [y, width] = [of(machine, "y"), value_of(machine, "w", signature)];
            (Add, machine.apply(Mul, y, width), of(machine, "x"))
        }
    };
    machine.apply(operator, a, b)
}
