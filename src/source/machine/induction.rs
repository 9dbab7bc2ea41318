//! Follows the loop over the queries for every number of them at once.
//!
//! Each object gets a guess at what it holds when round `i` begins. One round is run from that state, on a query of
//! symbols, and must end in the state that is guessed for `i + 1`. Where it does not, the guess is weakened, at worst to
//! "stale", which it is a fault to read. The guesses hold for round 0 by their making, so once a round keeps them they
//! hold for all. The last round is run apart, since only there may the loop end.

use std::collections::{HashMap, HashSet};

use super::Operator::Sub;
use super::control::{Jump, State};
use super::guess::{Guess, STALE, has_run, is_long_and_blank};
use super::{Cause, Interval, Loop, Machine, Number, Object, Result, Runner, Stop, Test, Value};
use crate::formula::Term;

/// The most rounds of a loop that may go to one query, as where each takes a word.
const MAX_STRIDE: usize = 8;

/// Each pass weakens some guess, and a few are enough for any that can hold.
const MAX_PASSES: usize = 12;

type Round<'r, R> = super::Work<'r, R, ()>;

/// Does `round` for all the queries. The state is then that after the last.
pub fn over_queries<'a, R: Runner<'a>>(runner: &mut R, kind: Loop, round: Round<R>) -> Result<()> {
    let machine = runner.machine();
    let head = machine.snapshot();
    let is_counted = machine.queries.plan.counted.contains(&machine.queries.rounds);
    if machine.turns() > 0 || machine.queries.reads_ahead && kind == Loop::Over {
        return machine.unsupported("whether and how this loop runs depends on the input");
    }
    for stride in 1..=MAX_STRIDE {
        let mut rounds = |runner: &mut R| {
            (0..stride).try_for_each(|_| if runner.machine().is_dead() { Ok(()) } else { round(runner) })
        };
        let outcome = Induction::new(runner.machine(), is_counted).run(runner, &mut rounds);
        let machine = runner.machine();
        machine.queries.index = None;
        if outcome.is_err() {
            machine.restore(&head);
        }
        if !matches!(outcome, Err(Stop::OutOfStep)) {
            machine.queries.passed += 1;
            machine.queries.reads_ahead = false;
            return outcome;
        }
    }
    let queries = &mut runner.machine().queries;
    queries.plan.loops[queries.passed].remove(0);
    Err(Stop::Restart)
}

struct Induction {
    first: State,
    objects: Vec<Object>,
    guesses: HashMap<Object, Guess>,
    is_counted: bool,
}

impl Induction {
    fn new(machine: &Machine, is_counted: bool) -> Self {
        Self { first: machine.state.clone(), objects: machine.store.objects(), guesses: HashMap::new(), is_counted }
    }

    fn run<'a, R: Runner<'a>>(mut self, runner: &mut R, round: Round<R>) -> Result<()> {
        let machine = runner.machine();
        let head = machine.snapshot();
        let symbol = machine.made(Term::Parameter(0), Interval::ALL);
        // Two rounds with their real numbers give the first guesses.
        for pass in 0..MAX_PASSES {
            let index = if pass < 2 { Number::count(pass) } else { symbol };
            runner.machine().restore(&head);
            runner.machine().queries.has_looked = false;
            let mut is_weaker = false;
            let mut middle = Vec::new();
            for (variant, _) in runner.machine().variants() {
                self.round(runner, index, variant, false, round)?;
                let machine = runner.machine();
                is_weaker |= self.weaken(machine, index)?;
                middle.push(machine.state.clone());
            }
            let machine = runner.machine();
            let is_possible = machine.queries.count.range.high > pass as i128 + 1;
            if pass < 2 && is_possible && middle.iter().all(|state| state.is_dead) {
                match machine.last_fault().filter(|_| machine.queries.has_looked) {
                    Some(fault) if pass == 0 && fault.cause != Cause::Stale => {
                        return machine.unsupported(fault.to_string());
                    }
                    Some(fault) if pass == 1 && fault.cause == Cause::Stale => {
                        machine.queries.plan.leak.get_or_insert(fault);
                    }
                    _ => {}
                }
                return Err(Stop::OutOfStep);
            }
            if pass < 2 && is_possible && !machine.queries.has_looked && !self.is_counted {
                return Err(Stop::OutOfStep);
            }
            if pass < 2 {
                // Only a round with a symbol for its number shows that an array has an item for each query.
                let is_array = |object: &Object| self.first.store.get(*object).is_some_and(is_long_and_blank);
                self.guesses.retain(|object, guess| !matches!(guess, Guess::Parts(_)) || !is_array(object));
            } else if !is_weaker {
                return self.finish(runner, symbol, middle, round);
            }
        }
        runner.machine().unsupported("what this loop keeps from one query to the next cannot be followed")
    }

    /// Runs round `index` from the guessed state. Unless it `is_last`, no input may leave the loop.
    fn round<'a, R: Runner<'a>>(
        &self,
        runner: &mut R,
        index: Number,
        variant: Test,
        is_last: bool,
        round: Round<R>,
    ) -> Result<()> {
        let machine = runner.machine();
        machine.state = self.first.clone();
        machine.calls.forget();
        machine.queries.index = Some(index);
        let left = machine.apply(Sub, machine.queries.count, index);
        let has_more = machine.less(Number::ONE, left);
        let position = if is_last { machine.not(has_more) } else { has_more };
        machine.turn(position);
        machine.turn(variant);
        for &object in &self.objects {
            if let Some(guess) = self.guesses.get(&object) {
                let value = machine.guessed(guess, &machine.peek(object), index)?;
                machine.state.store.set(object, value);
            }
        }
        let pending = machine.jumps.pending.len();
        let span = machine.span.clone();
        runner.if_alive(round)?;
        let machine = runner.machine();
        machine.span = span;
        if !is_last {
            machine.rule_out(pending);
        }
        Ok(())
    }

    fn weaken(&mut self, machine: &mut Machine, index: Number) -> Result<bool> {
        let mut is_weaker = false;
        for &object in self.objects.iter().filter(|_| !machine.is_dead()).collect::<Vec<_>>() {
            let first = self.first.store.get(object).cloned().unwrap_or(Value::UNASSIGNED);
            let after = machine.peek(object);
            let is_owned = machine.queries.owned.contains(&object);
            let is_untouched = after.is(&first) && (is_owned || !machine.queries.reads_ahead);
            if is_untouched && !self.guesses.contains_key(&object) {
                continue;
            }
            // One query's object is new in each round, so nothing that a round leaves in it is seen by the next.
            let guess = self.guesses.entry(object).or_default();
            if is_owned {
                is_weaker |= !matches!(std::mem::replace(guess, Guess::Stale), Guess::Stale);
            } else {
                is_weaker |= machine.weaken(guess, &first, &after, index)?;
            }
        }
        Ok(is_weaker)
    }

    /// Runs the last round, and makes the state after it one that speaks of no single query.
    fn finish<'a, R: Runner<'a>>(
        self,
        runner: &mut R,
        index: Number,
        middle: Vec<State>,
        round: Round<R>,
    ) -> Result<()> {
        let pending = runner.machine().jumps.pending.len();
        let mut ends = Vec::new();
        let mut label = None;
        for (variant, _) in runner.machine().variants() {
            self.round(runner, index, variant, true, round)?;
            let machine = runner.machine();
            // The loop goes on, or is left in the way that it first is. Any other way is not followed.
            if ends.is_empty() && machine.is_dead() {
                label = machine.jumps.pending.get(pending).map(|jump| jump.label);
            }
            let leaving: Vec<Jump> =
                machine.jumps.pending.extract_if(pending.., |jump| Some(jump.label) == label).collect();
            machine.rule_out(pending);
            if label.is_some() {
                machine.fail(Cause::Stale);
            }
            ends.extend(leaving.into_iter().map(|jump| (jump.state, jump.value)));
            ends.extend(Some((machine.state.clone(), Value::NONE)).filter(|end| !end.0.is_dead));
        }
        let machine = runner.machine();
        machine.state.is_dead = true;
        let mut value = Value::NONE;
        for (state, own) in ends.into_iter().rev() {
            value = machine.merge(state, own, value)?;
        }
        let mut last = machine.state.clone();
        for state in middle.into_iter().rev() {
            machine.merge(state, Value::NONE, Value::NONE)?;
        }
        let any = std::mem::replace(&mut machine.state, last.clone());
        let old: HashSet<Object> = self.objects.iter().copied().collect();
        for object in machine.store.objects().into_iter().filter(|object| !old.contains(object)) {
            machine.queries.owned.insert(object);
            last.store.set(object, any.store.get(object).cloned().unwrap_or(STALE));
        }
        // Only that it is the last round is known here, and not what its query is.
        machine.state.path = self.first.path;
        let left = machine.apply(Sub, machine.queries.count, index);
        let is_last = machine.equal(left, 1);
        machine.turn(is_last);
        for object in self.objects {
            let [first, after, any] =
                [&self.first, &last, &any].map(|state| state.store.get(object).cloned().unwrap_or(STALE));
            let guess = self.guesses.get(&object).cloned().unwrap_or_default();
            let is_changed = self.guesses.contains_key(&object) || !after.is(&first);
            let is_owned = machine.queries.owned.contains(&object);
            last.store.set(
                object,
                if is_owned && is_changed { STALE } else { machine.finished(&guess, &first, &after, &any)? },
            );
        }
        machine.state = State { path: self.first.path, ..last };
        machine.calls.forget();
        if let Some(label) = label {
            let value = if machine.varies(&value) || has_run(&value) { STALE } else { value };
            machine.jump(label, value);
        }
        Ok(())
    }
}

impl Machine<'_> {
    /// Makes a fault of each jump after the first `keep`.
    fn rule_out(&mut self, keep: usize) {
        let current = self.state.clone();
        for jump in self.jumps.pending.split_off(keep) {
            self.state = jump.state;
            self.fail(Cause::Stale);
        }
        self.state = current;
    }
}
