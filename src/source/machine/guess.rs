//! What an object holds when any round of the loop over the queries begins, and how such a guess is weakened.

use std::rc::Rc;

use super::Operator::{Add, Mul, Sub};
use super::items::column;
use super::value::{Each, one_of};
use super::{Blank, Items, Machine, Number, Result, Test, Value};

pub const STALE: Value = Value::Blank(Blank::Stale);

/// What an object, or a part of one, holds when round `i` begins.
#[derive(Clone, Default)]
pub enum Guess {
    /// What it held at first.
    #[default]
    Kept,
    /// That, plus `i` times this.
    Counter(i128),
    /// That in round 0, and afterwards this.
    Settled(Value),
    /// That, and then what each round added at its end. The number tells its earlier items from those of another.
    Growing(usize),
    /// What it held at first, where that was taken from query 0 and is now taken from query `i`.
    Ahead,
    /// An array in which each round uses only its own item, the first at this place. Then its number, as
    /// for [`Self::Growing`].
    Column(usize, usize),
    Parts(Vec<Guess>),
    Stale,
}

impl Machine<'_> {
    /// Whether both are the same for every input that is here.
    fn is_same(&mut self, a: &Value, b: &Value) -> bool {
        match (a, b) {
            _ if a.is(b) => true,
            (Value::Int(a), Value::Int(b)) | (Value::Digits(a), Value::Digits(b)) => self.equal(*a, *b) == Test::TRUE,
            (Value::Items(a), Value::Items(b)) => {
                let mut pairs = a.values().iter().zip(b.values());
                a.tag == b.tag && a.values().len() == b.values().len() && pairs.all(|(a, b)| self.is_same(a, b))
            }
            _ => false,
        }
    }

    /// What `guess` says of round `index`, for something that held `first` in round 0.
    pub(super) fn guessed(&mut self, guess: &Guess, first: &Value, index: Number) -> Result<Value> {
        Ok(match (guess, first) {
            (Guess::Kept, _) => first.clone(),
            (Guess::Ahead, _) => self.of_later_query(first, false).unwrap_or(STALE),
            (Guess::Counter(step), Value::Int(start)) => {
                let added = self.apply(Mul, index, *step);
                self.apply(Add, *start, added).into()
            }
            (Guess::Settled(later), _) => {
                let is_first = self.equal(index, 0);
                self.choose(is_first, first, later)?
            }
            (Guess::Growing(own), Value::Items(items)) => {
                Items::new(items.tag, [Value::Blank(Blank::Earlier(*own))]).into()
            }
            (Guess::Column(offset, own), Value::Items(items)) => {
                let items = column(items, *offset).unwrap_or_else(|| Items::clone(items));
                let numbered = |value: &Value| match value {
                    Value::Each(each) => Value::Each(Rc::new(Each { guess: *own, ..Each::clone(each) })),
                    other => other.clone(),
                };
                Items::new(items.tag, items.values().iter().map(numbered)).into()
            }
            (Guess::Parts(guesses), Value::Items(items)) => {
                let parts = guesses.iter().zip(items.values()).map(|(guess, first)| self.guessed(guess, first, index));
                Items::new(items.tag, parts.collect::<Result<Vec<_>>>()?).into()
            }
            _ => STALE,
        })
    }

    /// Weakens `guess` unless `after`, at the end of round `index`, is what it says of the next. Says whether it did.
    pub(super) fn weaken(&mut self, guess: &mut Guess, first: &Value, after: &Value, index: Number) -> Result<bool> {
        self.spend(1)?;
        let shapes = after.alternatives();
        let run = |value: &Value| value.items().and_then(|items| self.run(items)).map(|run| run.0);
        let column_at = shapes.iter().find_map(|shape| run(&shape.1));
        let next = self.apply(Add, index, 1);
        let holds = match (&mut *guess, first) {
            (Guess::Stale, _) => true,
            (Guess::Kept, _) => self.is_same(first, after) && !self.varies(first),
            (Guess::Ahead, _) => self.of_later_query(first, true).is_some_and(|wanted| self.is_same(&wanted, after)),
            (Guess::Settled(later), _) => self.is_same(later, after),
            (Guess::Counter(_), _) => self.guessed(guess, first, next).is_ok_and(|wanted| self.is_same(&wanted, after)),
            (Guess::Growing(own), Value::Items(before)) => {
                shapes.iter().all(|shape| added(&shape.1, before.tag, *own).is_some())
            }
            (Guess::Column(..), _) => {
                let head = self.guessed(guess, first, index)?;
                shapes.iter().all(|shape| self.is_same_beside_run(&head, &shape.1))
            }
            (Guess::Parts(guesses), Value::Items(before)) if has_parts_like(after, before) => {
                let mut is_weaker = false;
                for ((guess, first), after) in guesses.iter_mut().zip(before.values()).zip(after.parts()) {
                    is_weaker |= self.weaken(guess, first, after, index)?;
                }
                return Ok(is_weaker);
            }
            _ => false,
        };
        if holds {
            return Ok(false);
        }
        let is_fresh = matches!(guess, Guess::Kept);
        let is_constant = |value: &Value| {
            !value.any(&mut |part| matches!(part, Value::Pointer(_) | Value::Blank(_) | Value::Each(_)))
        };
        let step = first.number().zip(after.number()).and_then(|(first, after)| self.difference(after, first));
        *guess = match (first, column_at) {
            (Value::Items(_), Some(at)) if is_fresh || matches!(guess, Guess::Parts(_)) => {
                Guess::Column(at, self.queries.next_guess())
            }
            _ if self.varies(first) => match first {
                _ if !is_fresh || !self.queries.reads_ahead => Guess::Stale,
                Value::Items(before) if has_parts_like(after, before) => {
                    Guess::Parts(vec![Guess::Kept; before.values().len()])
                }
                _ => Guess::Ahead,
            },
            (Value::Int(_), _) if let Some(step) = step.filter(|_| is_fresh && matches!(after, Value::Int(_))) => {
                Guess::Counter(step)
            }
            (Value::Items(before), _) if is_fresh && has_parts_like(after, before) && !super::is_text(before.tag) => {
                Guess::Parts(vec![Guess::Kept; before.values().len()])
            }
            _ if !matches!(guess, Guess::Settled(_) | Guess::Growing(_))
                && is_constant(after)
                && !self.varies(after)
                && is_constant(first) =>
            {
                Guess::Settled(after.clone())
            }
            (Value::Items(before), _)
                if !matches!(guess, Guess::Growing(_)) && before.tag != super::TUPLE && !before.is_record =>
            {
                Guess::Growing(self.queries.next_guess())
            }
            _ => Guess::Stale,
        };
        if matches!(guess, Guess::Parts(_)) {
            self.weaken(guess, first, after, index)?;
        }
        Ok(true)
    }

    fn is_same_beside_run(&mut self, a: &Value, b: &Value) -> bool {
        let (Some(a), Some(b)) = (a.items(), b.items()) else { return false };
        let Some((first, second)) = self.run(a).zip(self.run(b)) else { return false };
        let is_alike = first.0 == second.0
            && (first.1.room, first.1.guess) == (second.1.room, second.1.guess)
            && first.2.values().len() == second.2.values().len();
        let mut others = a.values().iter().zip(b.values()).enumerate().filter(|pair| pair.0 != first.0);
        is_alike && a.values().len() == b.values().len() && others.all(|(_, (a, b))| self.is_same(a, b))
    }

    /// What an object holds after the last round. It held `last` there, and `any` is what it held after any one round.
    pub(super) fn finished(&mut self, guess: &Guess, first: &Value, last: &Value, any: &Value) -> Result<Value> {
        Ok(match (guess, first) {
            (Guess::Growing(own), Value::Items(before)) => {
                let shapes =
                    any.alternatives().into_iter().map(|(test, shape)| Some((test, added(&shape, before.tag, *own)?)));
                let Some(shapes) = shapes.collect() else { return Ok(STALE) };
                Items::new(before.tag, before.values().iter().cloned().chain([Each::of(one_of(shapes), None)])).into()
            }
            (Guess::Column(..), _) => {
                let head = self.guessed(guess, first, Number::ZERO)?;
                if self.is_same_beside_run(&head, any) { any.clone() } else { STALE }
            }
            (Guess::Parts(guesses), Value::Items(before))
                if has_parts_like(last, before) && has_parts_like(any, before) =>
            {
                let parts = guesses.iter().zip(before.values()).zip(last.parts()).zip(any.parts());
                let parts = parts.map(|(((guess, first), last), any)| self.finished(guess, first, last, any));
                Items::new(before.tag, parts.collect::<Result<Vec<_>>>()?).into()
            }
            (Guess::Counter(_), _) => {
                let wanted = self.guessed(guess, first, self.queries.count)?;
                let gap =
                    last.number().zip(wanted.number()).and_then(|(last, wanted)| self.apply(Sub, last, wanted).only());
                gap.zip(wanted.number()).map_or(STALE, |(gap, wanted)| self.apply(Add, wanted, gap).into())
            }
            // It was changed in the last round alone, where the other queries' items cannot be told from the last one's.
            _ if !last.is(first) && has_run(last) => STALE,
            _ if !last.is(first) && self.varies(last) || matches!(guess, Guess::Ahead) && self.varies(last) => STALE,
            _ => last.clone(),
        })
    }
}

/// Whether `value` holds items that stand for other queries' too.
pub fn has_run(value: &Value) -> bool {
    value.any(&mut Value::is_run)
}

fn has_parts_like(value: &Value, before: &Items) -> bool {
    let is_like = |items: &Items| items.tag == before.tag && items.values().len() == before.values().len();
    value.items().is_some_and(|items| is_like(items) && !items.is_record && items.is_plain() && before.is_plain())
}

/// What one round added to items that were growing, if that is all that it did.
fn added(value: &Value, tag: super::Tag, own: usize) -> Option<Value> {
    let mut values = value.items().filter(|items| items.tag == tag)?.values().iter();
    let is_growth =
        values.next().is_some_and(|first| first.is(&Value::Blank(Blank::Earlier(own)))) && !values.clone().any(has_run);
    is_growth.then(|| Items::new(tag, values.cloned()).into())
}

/// Whether `value` is an array with room for many queries, and with nothing in it yet but for its first few items.
pub fn is_long_and_blank(value: &Value) -> bool {
    value.items().is_some_and(|items| items.values().len() > 16 && column(items, 2).is_some())
}
