//! Calls. A function is run in place, unless its result is remembered or the call is to stay visible in printed code.

use std::collections::{HashMap, HashSet};

use super::control::{State, WorkOn};
use super::{Access, Cause, Interval, Items, Machine, Number, Result, Runner, TUPLE, Test, Value};
use crate::formula::{Helper, Term, TermId};
use crate::source::text::{MAX_NESTING, too_deep};

/// The most recursive calls that the inputs decide on. A function that calls itself twice would otherwise double the
/// work at each level.
const MAX_RECURSIONS: usize = 2000;

/// A cheaper call is run again, which takes less than remembering it.
const WORTH_REMEMBERING: usize = 30;
const MAX_REMEMBERED: usize = 100_000;

const CACHED: &str = "something that a cached function has used";

/// The parameters below this number stand for a query's number and the like.
const FIRST_PARAMETER: usize = 1 << 16;

pub struct Callee<'c> {
    /// The same for all calls of one definition.
    pub code: usize,
    /// The same only for calls whose bodies do the same with the same arguments and the same store. So each closure,
    /// and each instance of a template, has its own.
    pub instance: usize,
    pub name: &'c str,
    pub doc: Option<&'c str>,
    /// The name of each argument.
    pub parameters: &'c [&'c str],
    /// Whether the program keeps its results, so that it does not see later changes to what it has read.
    pub is_cached: bool,
    /// Whether it keeps all of them, so that a call which is made again goes no deeper.
    pub caches_all: bool,
}

/// An instance, the path of the call, and its arguments, with `None` around the items of a tuple.
type Key = (usize, Test, Vec<Option<(bool, Number)>>);

/// A call that changed nothing.
struct Remembered {
    result: Value,
    reads: Vec<Access>,
    /// How many calls deep the real program goes when it is made again.
    depth: usize,
}

#[derive(Default)]
pub struct Calls {
    /// The code of each call under way, and how many open tests led to it.
    stack: Vec<(usize, usize)>,
    recursions: usize,
    /// The most calls that the real program has under way at once, since the innermost began.
    deepest: usize,
    remembered: HashMap<Key, Remembered>,
    /// The symbol for each place among the numbers that some code is given.
    parameters: HashMap<(usize, usize), TermId>,
    /// The code that cannot be printed as a function of integers.
    inlined: HashSet<usize>,
}

impl Calls {
    pub fn forget(&mut self) {
        if !self.remembered.is_empty() {
            self.remembered = HashMap::new();
        }
    }
}

pub type Body<'b, R> = WorkOn<'b, R, Vec<Value>, Value>;

pub fn call<'a, R: Runner<'a>>(runner: &mut R, callee: &Callee, arguments: Vec<Value>, body: Body<R>) -> Result<Value> {
    let machine = runner.machine();
    let is_recursive = machine.limit_recursion(callee.code)?;
    if machine.is_dead() {
        return Ok(Value::NONE);
    }
    let is_kept = machine.rules.keeps_calls && !is_recursive && !machine.calls.inlined.contains(&callee.code);
    if is_kept && let Some(result) = keep(runner, callee, &arguments, body)? {
        return Ok(result);
    }
    run(runner, callee, arguments, body)
}

fn run<'a, R: Runner<'a>>(runner: &mut R, callee: &Callee, arguments: Vec<Value>, body: Body<R>) -> Result<Value> {
    let machine = runner.machine();
    let mut parts = Vec::new();
    let is_plain = arguments.iter().all(|argument| flatten(argument, &mut parts)) && !machine.jumps.may_catch();
    let key = is_plain.then(|| (callee.instance, machine.reached(), parts));
    let level = machine.calls.stack.len();
    if let Some(known) = key.as_ref().and_then(|key| machine.calls.remembered.get(key))
        && level + known.depth <= MAX_NESTING
    {
        known.reads.iter().for_each(|&read| machine.store.note(read));
        machine.calls.deepest = machine.calls.deepest.max(level + known.depth);
        return Ok(known.result.clone());
    }
    let deepest = std::mem::replace(&mut machine.calls.deepest, level + 1);
    let work = machine.work();
    let pending = machine.jumps.pending.len();
    let span = machine.span.clone();
    machine.calls.stack.push((callee.code, machine.turns()));
    let outcome = runner.watched(|runner| body(runner, arguments));
    let machine = runner.machine();
    machine.calls.stack.pop();
    let depth = if callee.caches_all { 1 } else { machine.calls.deepest - level };
    machine.calls.deepest = machine.calls.deepest.max(deepest);
    let (result, accesses) = outcome?;
    machine.span = span;
    let is_pure = accesses.iter().all(|access| !access.is_write) && machine.jumps.pending.len() == pending;
    let is_shared = result.any(&mut |part| part.object().is_some());
    if callee.is_cached {
        if accesses.iter().any(|access| access.is_write) {
            return machine.unsupported(format!("`{}` is cached, but it changes something", callee.name));
        }
        accesses.iter().for_each(|access| machine.freeze(access.object, CACHED));
        machine.freeze_result(&result, callee.name)?;
    }
    let is_worth = machine.work() - work >= WORTH_REMEMBERING && machine.calls.remembered.len() < MAX_REMEMBERED;
    if let Some(key) = key.filter(|_| is_pure && is_worth && !is_shared && !machine.is_dead()) {
        accesses.iter().for_each(|access| machine.store.record(access.object).is_remembered = true);
        machine.calls.remembered.insert(key, Remembered { result: result.clone(), reads: accesses, depth });
    }
    Ok(result)
}

/// Whether `value` is made of numbers alone. They are added to `parts`.
fn flatten(value: &Value, parts: &mut Vec<Option<(bool, Number)>>) -> bool {
    match value {
        Value::Items(items) if items.tag == TUPLE && items.values().len() <= 16 && parts.len() < 64 => {
            parts.push(None);
            let is_flat = items.values().iter().all(|item| flatten(item, parts));
            parts.push(None);
            is_flat
        }
        _ => value.number().map(|number| parts.push(Some((matches!(value, Value::Bool(_)), number)))).is_some(),
    }
}

/// The call as a term, if the function is one from integers to an integer or a truth value.
fn keep<'a, R: Runner<'a>>(
    runner: &mut R,
    callee: &Callee,
    arguments: &[Value],
    body: Body<R>,
) -> Result<Option<Value>> {
    let machine = runner.machine();
    let mut given = Vec::new();
    let named = arguments.iter().zip(callee.parameters);
    let symbols: Vec<Value> =
        named.map(|(value, name)| machine.symbolic(callee.code, name, value, &mut given)).collect();
    if given.iter().all(|one| one.2.only().is_some()) {
        return Ok(None);
    }
    let before = machine.snapshot();
    let wanted_more = machine.wants_more_steps;
    machine.state = State { path: 0, ..machine.state.clone() };
    let outcome = runner.watched(|runner| run(runner, callee, symbols, body));
    let machine = runner.machine();
    let is_whole =
        !machine.is_dead() && machine.state.path == 0 && !machine.faults_since(&before).any(Cause::is_undecided);
    // What was remembered stays true, since faults do not matter to printed code.
    let remembered = std::mem::take(&mut machine.calls.remembered);
    machine.restore(&before);
    machine.wants_more_steps = wanted_more;
    let result = match outcome {
        Ok((result, accesses)) if is_whole && accesses.iter().all(|access| !access.is_write) => result,
        Err(stop) if !stop.is_refusal() => return Err(stop),
        _ => Value::NONE,
    };
    let parameters: Vec<(String, TermId)> = given.iter().map(|one| (one.0.clone(), one.1)).collect();
    let Some(helper) = result.number().and_then(|number| machine.helper(callee, parameters, number)) else {
        machine.calls.inlined.insert(callee.code);
        return Ok(None);
    };
    machine.calls.remembered = remembered;
    let is_test = machine.terms[machine.terms.helpers[helper].result].is_test();
    let arguments = given.iter().map(|one| machine.term(one.2)).collect();
    let range = result.number().map_or(Interval::ALL, |number| number.range);
    let number = machine.made(Term::Call { helper, arguments, is_test }, range);
    Ok(Some(if matches!(result, Value::Bool(_)) { Value::Bool(machine.is_nonzero(number)) } else { number.into() }))
}

impl Machine<'_> {
    /// Forbids changes to all that the `result` of the cached function `name` leads to, since later calls share it.
    fn freeze_result(&mut self, result: &Value, name: &str) -> Result<()> {
        let mut pending = vec![result.clone()];
        let mut seen = HashSet::new();
        while let Some(value) = pending.pop() {
            self.spend(1)?;
            match &value {
                Value::Handle(_, Some(_)) => {
                    return self.unsupported(format!("`{name}` is cached, and gives a function"));
                }
                Value::Pointer(pointer) if seen.insert(pointer.object) => {
                    self.freeze(pointer.object, CACHED);
                    pending.push(self.peek(pointer.object));
                }
                _ => pending.extend(value.parts().into_iter().cloned()),
            }
        }
        Ok(())
    }

    /// Cuts off a recursion that goes too deep, and says whether this call is one.
    fn limit_recursion(&mut self, code: usize) -> Result<bool> {
        let mut turns: Vec<usize> = self.calls.stack.iter().filter(|call| call.0 == code).map(|call| call.1).collect();
        let is_recursive = !turns.is_empty();
        let is_too_deep = self.calls.stack.len() > MAX_NESTING;
        if !is_recursive {
            return if is_too_deep { Err(self.stop(too_deep())) } else { Ok(false) };
        }
        turns.push(self.turns());
        turns.dedup();
        let open_levels = turns.len() - 1;
        self.calls.recursions += usize::from(open_levels > 0);
        let is_past_steps = open_levels > self.rules.steps;
        if is_too_deep || is_past_steps || open_levels > 1 && self.calls.recursions > MAX_RECURSIONS {
            self.wants_more_steps |= is_past_steps && !self.is_dead();
            self.fail(Cause::TooManySteps);
        }
        Ok(true)
    }

    /// The unknown for place `at` among the parameters of `code`.
    pub(in crate::source) fn parameter(&mut self, code: usize, at: usize) -> (TermId, Number) {
        let next = Term::Parameter(FIRST_PARAMETER + self.calls.parameters.len());
        let term = *self.calls.parameters.entry((code, at)).or_insert_with(|| self.terms.add(next));
        (term, Number { term: Some(term), range: Interval::ALL })
    }

    /// `value` with a symbol for each of its integers. `given` gains their names, symbols and values.
    fn symbolic(&mut self, code: usize, name: &str, value: &Value, given: &mut Vec<(String, TermId, Number)>) -> Value {
        match value {
            Value::Int(number) => {
                let (term, symbol) = self.parameter(code, given.len());
                given.push((name.to_owned(), term, *number));
                symbol.into()
            }
            Value::Items(items) if items.tag == TUPLE && items.values().len() <= 4 => {
                let each = items.values().iter().enumerate();
                Items::new(TUPLE, each.map(|(at, item)| self.symbolic(code, &format!("{name}_{at}"), item, given)))
                    .into()
            }
            _ => value.clone(),
        }
    }

    /// The helper that gives `result`, if that depends on its parameters alone.
    fn helper(&mut self, callee: &Callee, parameters: Vec<(String, TermId)>, result: Number) -> Option<usize> {
        let result = self.term(result);
        let is_foreign = |&id: &TermId| {
            matches!(self.terms[id], Term::Input(_) | Term::Parameter(_)) && parameters.iter().all(|own| own.1 != id)
        };
        if self.terms.below([result], |_| false).iter().any(is_foreign) {
            return None;
        }
        let helper = Helper { name: callee.name.to_owned(), doc: callee.doc.map(str::to_owned), parameters, result };
        let helpers = &mut self.terms.helpers;
        Some(helpers.iter().position(|known| *known == helper).unwrap_or_else(|| {
            helpers.push(helper);
            helpers.len() - 1
        }))
    }
}
