//! Branches, jumps and loops. A jump leaves its state with its label and goes on dead; the label joins what it was left.

use std::rc::Rc;

use super::calls::{self, Body, Callee};
use super::path::Path;
use super::store::{Access, Store};
use super::{Cause, Items, Machine, Number, Result, Test, Value, induction};

/// The most rounds in which some inputs may jump out of a loop whose own count they do not decide.
const MAX_COUNTED_ROUNDS: usize = 10_000;

/// The same in a whole program, which is better run than read if it needs more.
const MAX_PROGRAM_ROUNDS: usize = 1100;

#[derive(Clone, Default)]
pub struct State {
    pub is_dead: bool,
    pub path: Path,
    pub store: Store,
}

/// The end of a [`Runner::labelled`] block or of a loop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Label(usize);

pub struct Jump {
    pub label: Label,
    pub state: State,
    pub value: Value,
}

/// How a loop ends by itself.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Loop {
    /// After the last item of a collection or a range.
    Over,
    /// When its condition fails.
    While,
    /// It does not: it has no condition, or one that is written as a constant.
    Endless,
}

#[derive(Default)]
pub struct Jumps {
    labels: usize,
    /// Those whose labels have not been reached yet, in order.
    pub pending: Vec<Jump>,
    /// The handlers of faults, innermost last, each with the causes that it takes.
    catchers: Vec<(Label, Vec<Cause>)>,
    /// The loops under way, innermost last.
    pub loops: Vec<Running>,
}

pub struct Running {
    label: Label,
    /// Whether its own test has let some inputs out, and kept others.
    is_open: bool,
    /// Its first round and its present one, as [`Queries`](super::Queries) numbers them.
    pub rounds: [usize; 2],
}

impl Jumps {
    pub fn may_catch(&self) -> bool {
        !self.catchers.is_empty()
    }

    fn label(&mut self) -> Label {
        self.labels += 1;
        Label(self.labels)
    }
}

/// A point to go back to.
pub struct Snapshot {
    state: State,
    faults: usize,
    pending: usize,
}

/// What work on one path may give. Those of several paths are merged as values.
pub trait Merged: Into<Value> {
    /// Where no input got through the work, any will do.
    fn of(value: Value) -> Self;
}

impl Merged for Value {
    fn of(value: Value) -> Self {
        value
    }
}

impl Merged for () {
    fn of(_: Value) {}
}

impl Merged for Test {
    fn of(value: Value) -> Self {
        if let Value::Bool(test) = value { test } else { Self::FALSE }
    }
}

impl Merged for Number {
    fn of(value: Value) -> Self {
        value.number().unwrap_or(Self::ZERO)
    }
}

pub type Work<'w, R, T> = &'w mut dyn FnMut(&mut R) -> Result<T>;

/// Work that is given something, such as one shape of a value.
pub type WorkOn<'w, R, A, T> = &'w mut dyn FnMut(&mut R, A) -> Result<T>;

/// One round of a loop, which is given the label of the loop's end.
pub type Round<'w, R> = WorkOn<'w, R, Label, ()>;

/// Whatever drives a machine: a front end, or the machine itself.
///
/// The work that it is given may be run several times or not at all, so all that changes as the program runs must lie
/// in the store. Each method leaves the machine in order even if the work fails.
pub trait Runner<'a>: Sized {
    fn machine(&mut self) -> &mut Machine<'a>;

    /// Does `work` for one node of a syntax tree, within the limits.
    #[inline]
    fn nested<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.machine().descend()?;
        let outcome = work(self);
        self.machine().ascend();
        outcome
    }

    /// Does `work` if any input is here. What it refuses once none is left does not count, since that is never run.
    #[inline]
    fn if_alive<T: Merged>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.machine().is_dead() {
            return Ok(T::of(Value::NONE));
        }
        match work(self) {
            Err(stop) if stop.is_refusal() && self.machine().is_dead() => Ok(T::of(Value::NONE)),
            outcome => outcome,
        }
    }

    /// Does `then` where `test` holds and `otherwise` elsewhere. Neither is done where no input goes.
    fn branch<T: Merged>(&mut self, test: Test, then: Work<Self, T>, otherwise: Work<Self, T>) -> Result<T> {
        let machine = self.machine();
        let test = machine.settled(test);
        match test.only() {
            _ if machine.is_dead() => return Ok(T::of(Value::NONE)),
            Some(holds) => return if holds { then(self) } else { otherwise(self) },
            None => {}
        }
        let before = machine.mark();
        let other = machine.fork(test)?;
        let first = self.if_alive(then)?;
        let first_state = std::mem::replace(&mut self.machine().state, other);
        let second = self.if_alive(otherwise)?;
        let value = self.machine().merge(first_state, first.into(), second.into())?;
        self.machine().rejoin(before);
        Ok(T::of(value))
    }

    /// Does `work` only where `test` holds.
    fn when(&mut self, test: Test, work: Work<Self, ()>) -> Result<()> {
        self.branch(test, work, &mut |_| Ok(()))
    }

    /// Does `work` for each shape that `value` may have.
    #[inline]
    fn cases<T: Merged>(&mut self, value: Value, work: WorkOn<Self, Value, T>) -> Result<T> {
        match value {
            _ if self.machine().is_dead() => Ok(T::of(Value::NONE)),
            Value::Either(all) => self.switch(all.to_vec(), work),
            value => work(self, value),
        }
    }

    /// Does `work` for each shape of `value`, or of its contents if it is a pointer.
    fn with_contents<T: Merged>(&mut self, value: Value, work: WorkOn<Self, Value, T>) -> Result<T> {
        self.cases(value, &mut |this, value| match value {
            Value::Pointer(pointer) => this.machine().read(&pointer).and_then(|contents| this.cases(contents, work)),
            value => work(this, value),
        })
    }

    /// Like [`Self::with_contents`], where those must be items.
    fn with_items<T: Merged>(&mut self, value: Value, work: WorkOn<Self, Rc<Items>, T>) -> Result<T> {
        self.with_contents(value, &mut |this, contents| match contents {
            Value::Items(items) => work(this, items),
            _ => this.machine().unsupported("this has no items"),
        })
    }

    /// Does `work` for the first of `arms` whose test holds. The last needs none.
    fn switch<A, T: Merged>(&mut self, arms: Vec<(Test, A)>, work: WorkOn<Self, A, T>) -> Result<T> {
        let before = self.machine().mark();
        let mut done = Vec::new();
        let mut value = Value::NONE;
        let count = arms.len();
        for (index, (test, arm)) in arms.into_iter().enumerate() {
            let machine = self.machine();
            let test = if index + 1 == count { Test::TRUE } else { machine.settled(test) };
            if machine.is_dead() || test == Test::FALSE {
                continue;
            }
            if test == Test::TRUE {
                value = self.if_alive(|this| work(this, arm))?.into();
                break;
            }
            let rest = machine.fork(test)?;
            let own = self.if_alive(|this| work(this, arm))?.into();
            done.push((std::mem::replace(&mut self.machine().state, rest), own));
        }
        for (state, own) in done.into_iter().rev() {
            value = self.machine().merge(state, own, value)?;
        }
        self.machine().rejoin(before);
        Ok(T::of(value))
    }

    /// Does `work`, which may jump to its own end.
    fn labelled<T: Merged>(&mut self, work: WorkOn<Self, Label, T>) -> Result<T> {
        let label = self.machine().jumps.label();
        let before = self.machine().mark();
        let value = self.if_alive(|this| work(this, label))?;
        self.machine().arrive(label, before, value.into()).map(T::of)
    }

    /// Does `work`, in which a fault with one of `causes` jumps to `handler` instead.
    fn catching(&mut self, handler: Label, causes: Vec<Cause>, work: Work<Self, ()>) -> Result<()> {
        self.machine().jumps.catchers.push((handler, causes));
        let outcome = work(self);
        self.machine().jumps.catchers.pop();
        outcome
    }

    /// Does `round` until no input is left. Its own test calls [`Machine::leave_unless`].
    fn repeat(&mut self, kind: Loop, round: Round<Self>) -> Result<()> {
        self.labelled(&mut |this, label| {
            let first = this.machine().queries.next_round();
            this.machine().jumps.loops.push(Running { label, is_open: kind == Loop::Endless, rounds: [first; 2] });
            let outcome = unroll(this, kind, label, round);
            this.machine().jumps.loops.pop();
            outcome
        })
    }

    /// Calls a function. `body` is given the arguments, or symbols that stand for them, and may be skipped if its
    /// result is remembered.
    fn call(&mut self, callee: &Callee, arguments: Vec<Value>, body: Body<Self>) -> Result<Value> {
        calls::call(self, callee, arguments, body)
    }

    /// Does `work`, and lists the objects from before it that it reads or writes.
    fn watched<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<(T, Vec<Access>)> {
        self.machine().store.begin_watch();
        let outcome = work(self);
        let accesses = self.machine().store.end_watch();
        Ok((outcome?, accesses))
    }

    /// Does `work`, and keeps nothing of it but its faults.
    fn for_faults(&mut self, work: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let before = self.machine().snapshot();
        let outcome = work(self);
        self.machine().go_back(&before);
        self.machine().jumps.pending.truncate(before.pending);
        outcome
    }

    /// Does `work` in a dead state, where it has no effect.
    fn unevaluated<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let was_dead = std::mem::replace(&mut self.machine().state.is_dead, true);
        let outcome = work(self);
        self.machine().state.is_dead = was_dead;
        outcome
    }

    /// Does `work` as if inputs came here, and then takes all its effects back.
    fn rehearse<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let before = self.machine().snapshot();
        self.machine().state.is_dead = false;
        let outcome = work(self);
        self.machine().restore(&before);
        outcome
    }
}

impl<'a> Runner<'a> for Machine<'a> {
    fn machine(&mut self) -> &mut Self {
        self
    }
}

fn unroll<'a, R: Runner<'a>>(runner: &mut R, kind: Loop, label: Label, round: Round<R>) -> Result<()> {
    let span = runner.machine().span.clone();
    // A round is open if some inputs leave the loop in it and others stay.
    let mut open_rounds = 0;
    for count in 0.. {
        let machine = runner.machine();
        machine.span = span.clone();
        machine.spend(1)?;
        let running = machine.jumps.loops.last_mut().expect("this loop is running");
        let is_past_steps = running.is_open && open_rounds > machine.rules.steps;
        let is_past_count = open_rounds > MAX_COUNTED_ROUNDS || kind != Loop::Over && count > machine.rules.most_rounds;
        if open_rounds > MAX_PROGRAM_ROUNDS && machine.is_connected() && !machine.is_dead() {
            return machine.unsupported("this loop runs until it meets the query, as in a search");
        }
        if is_past_steps || is_past_count {
            machine.wants_more_steps |= is_past_steps && !machine.is_dead();
            machine.fail(Cause::TooManySteps);
        }
        if machine.is_dead() {
            break;
        }
        let number = machine.queries.begin_round();
        machine.jumps.loops.last_mut().expect("this loop is running").rounds[1] = number;
        let turns = machine.turns();
        if machine.queries.is_planned(number) {
            induction::over_queries(runner, kind, &mut |this| round(this, label))?;
        } else {
            round(runner, label)?;
        }
        open_rounds += usize::from(runner.machine().turns() > turns);
    }
    Ok(())
}

/// Where a block began: its path, and how many jumps were pending.
type Mark = (Path, usize);

impl Machine<'_> {
    /// Whether some fault here would go to a handler.
    pub fn may_catch(&self) -> bool {
        self.jumps.may_catch()
    }

    fn mark(&self) -> Mark {
        (self.state.path, self.jumps.pending.len())
    }

    /// Forgets the tests since `mark`, if every input that was there is here or has met a fault.
    fn rejoin(&mut self, (path, pending): Mark) {
        if self.jumps.pending.len() == pending {
            self.state.path = path;
        }
    }

    /// Goes on where `test` holds, and gives the state where it does not.
    pub(super) fn fork(&mut self, test: Test) -> Result<State> {
        self.spend(self.state.store.cost())?;
        let before = self.state.clone();
        let opposite = self.not(test);
        self.turn(opposite);
        let otherwise = std::mem::replace(&mut self.state, before);
        self.turn(test);
        Ok(otherwise)
    }

    /// Joins `first` to the current state, and gives the value that goes with both. No input may be in both.
    pub(super) fn merge(&mut self, first: State, first_value: Value, value: Value) -> Result<Value> {
        if first.is_dead {
            return Ok(value);
        }
        if self.is_dead() {
            self.state = first;
            return Ok(first_value);
        }
        let (shared, test, either) = self.meeting(first.path, self.state.path);
        let paths = [first.path, self.state.path];
        // What one path says of a number must not be used on both.
        self.state.path = shared;
        let merged = self.merged_on(test, [&first_value, &value], paths, shared)?;
        self.merge_stores(test, &first.store, paths, shared)?;
        self.turn(either);
        Ok(merged)
    }

    fn arrive(&mut self, label: Label, before: Mark, mut value: Value) -> Result<Value> {
        if self.jumps.pending.len() > before.1 {
            let arrived: Vec<Jump> = self.jumps.pending.extract_if(before.1.., |jump| jump.label == label).collect();
            // From the last, so that each becomes one choice against all the later ones.
            for jump in arrived.into_iter().rev() {
                value = self.merge(jump.state, jump.value, value)?;
            }
        }
        self.rejoin(before);
        Ok(value)
    }

    /// Goes to `label`, whose block then gives `value`.
    pub fn jump(&mut self, label: Label, value: Value) {
        if !self.is_dead() {
            let dead = State { is_dead: true, path: self.state.path, store: Store::default() };
            self.jumps.pending.push(Jump { label, state: std::mem::replace(&mut self.state, dead), value });
        }
    }

    /// Goes to `label` where `test` holds.
    pub fn jump_if(&mut self, test: Test, label: Label, value: Value) -> Result<()> {
        match self.settled(test) {
            _ if self.is_dead() => {}
            Test::FALSE => {}
            Test::TRUE => self.jump(label, value),
            test => {
                let rest = self.fork(test)?;
                self.jump(label, value);
                self.state = rest;
            }
        }
        Ok(())
    }

    /// The loop's own test: where it fails, the loop that ends at `label` is left.
    pub fn leave_unless(&mut self, test: Test, label: Label) -> Result<()> {
        let test = self.settled(test);
        if test.only().is_none() && !self.is_dead() {
            self.check_count(test)?;
            self.jumps
                .loops
                .iter_mut()
                .filter(|running| running.label == label)
                .for_each(|running| running.is_open = true);
        }
        let fails = self.not(test);
        self.jump_if(fails, label, Value::NONE)
    }

    /// Whether a handler takes faults with `cause` here. If so, it is given the inputs at which `test` holds.
    pub fn is_caught(&mut self, test: Test, cause: Cause) -> bool {
        let Some(&(handler, _)) = self.jumps.catchers.iter().rfind(|catcher| catcher.1.contains(&cause)) else {
            return false;
        };
        // A fork fails only past a limit. Then the fault stands until the limit ends the run.
        self.jump_if(test, handler, Value::NONE).is_ok()
    }

    pub fn snapshot(&self) -> Snapshot {
        Snapshot { state: self.state.clone(), faults: self.faults.len(), pending: self.jumps.pending.len() }
    }

    /// Goes back to the state of `snapshot`, and keeps the faults since.
    pub fn go_back(&mut self, snapshot: &Snapshot) {
        self.state = snapshot.state.clone();
    }

    pub fn restore(&mut self, snapshot: &Snapshot) {
        self.go_back(snapshot);
        self.forget_faults(snapshot.faults);
        self.jumps.pending.truncate(snapshot.pending);
    }

    /// The faults recorded since `snapshot`.
    pub fn faults_since(&self, snapshot: &Snapshot) -> impl Iterator<Item = Cause> {
        self.faults[snapshot.faults..].iter().map(|fault| fault.1.cause)
    }
}
