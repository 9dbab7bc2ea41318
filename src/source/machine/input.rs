//! Standard input and output. A stream is an object that holds the text not yet read, or the text written so far.
//!
//! Standard input is filled one query at a time, so that where a program stands in it is the same for every query.

use std::rc::Rc;

use super::Operator::{Add, Div, Mul, Sub};
use super::control::{Merged, Work};
use super::store::Edit;
use super::value::Each;
use super::{
    DIGITS, Interval, Items, Label, Machine, Number, Object, Pointer, Result, Runner, Stop, TEXT, Test, Value, text,
};

/// The text of standard input.
#[derive(Clone)]
pub struct Feed {
    pub header: Items,
    /// The text of one query, which ends in a line break.
    pub query: Option<Value>,
    pub footer: Items,
    /// With no query, the lines that follow the header.
    pub lines: Vec<Items>,
}

impl Default for Feed {
    fn default() -> Self {
        Self { header: text(""), query: None, footer: text(""), lines: Vec::new() }
    }
}

pub struct Exchange {
    feed: Rc<Feed>,
    unread: Object,
    /// How many queries have been put into `unread`. The footer counts as one more.
    loaded: Object,
    written: Object,
    /// The end of the program.
    end: Option<Label>,
    /// Whether a driver reads and prints, and the program is only a function that it calls.
    is_driven: bool,
}

impl<'a> Machine<'a> {
    /// Gives the program an input and an output. Until then, reading is refused and what is printed is dropped.
    pub(in crate::source) fn connect(&mut self, feed: Feed) {
        let unread = self.allocate(feed.header.clone().into());
        let loaded = self.allocate(Value::int(0));
        let written = self.allocate(text("").into());
        self.exchange = Some(Exchange { feed: Rc::new(feed), unread, loaded, written, end: None, is_driven: false });
    }

    /// Where a run has just one query, puts all the input there at once.
    pub(in crate::source) fn load_only_query(&mut self) -> Result<()> {
        let exchange = self.exchange.as_mut().expect("there is an input");
        let (feed, stream) = (std::mem::take(&mut exchange.feed), exchange.unread.into());
        feed.query.iter().cloned().chain([feed.footer.clone().into()]).try_for_each(|more| self.extend(&stream, more))
    }

    /// Gives standard input and output to a driver. From now on the program cannot read, print or end.
    pub(in crate::source) fn take_over(&mut self) -> Pointer {
        let exchange = self.exchange.as_mut().expect("there is an input");
        exchange.is_driven = true;
        exchange.end = None;
        let (written, unread) = (exchange.written, exchange.unread);
        self.state.store.set(written, text("").into());
        unread.into()
    }

    /// Whether a whole program is being run, and not just a formula.
    pub fn is_connected(&self) -> bool {
        self.exchange.is_some()
    }

    pub fn standard_input(&self) -> Result<Pointer> {
        let unread =
            self.exchange.as_ref().filter(|exchange| !exchange.is_driven).map(|exchange| exchange.unread.into());
        unread.map_or_else(|| self.unsupported("a formula reads no input"), Ok)
    }

    pub(in crate::source) fn written(&mut self) -> Result<Value> {
        self.exchange.as_ref().map(|exchange| exchange.written).map_or(Ok(Value::NONE), |written| self.get(written))
    }

    /// Writes a string to standard output.
    pub fn print(&mut self, text: Value) -> Result<()> {
        if self.exchange.as_ref().is_some_and(|exchange| exchange.is_driven) { Ok(()) } else { self.report(text) }
    }

    /// Like [`Self::print`], for a driver too.
    pub(in crate::source) fn report(&mut self, text: Value) -> Result<()> {
        let Some(written) = self.exchange.as_ref().map(|exchange| exchange.written) else { return Ok(()) };
        self.extend(&written.into(), text)
    }

    /// Adds the items of `more` to those at `pointer`.
    pub fn extend(&mut self, pointer: &Pointer, more: Value) -> Result<()> {
        self.with_items(more, &mut |machine, more| {
            machine.modify_items(pointer, &mut |machine, items| machine.append(items, &more))
        })
    }

    /// Adds the items of `more` to `items`.
    pub fn append(&mut self, items: &mut Items, more: &Items) -> Result<()> {
        let is_sized = |value: &Value| matches!(value, Value::Each(each) if each.room.is_some());
        let starts_with_earlier = matches!(more.values().front(), Some(Value::Blank(super::Blank::Earlier(_))));
        if !items.is_plain() && items.values().back().is_some_and(is_sized) || starts_with_earlier {
            return self.irregular(items);
        }
        if items.values().len() + more.values().len() > super::MAX_VALUES {
            return Err(self.past_limit("this holds too many values to follow"));
        }
        self.meter.values += more.values().len();
        more.values().iter().for_each(|value| items.push(value.clone()));
        self.spend(more.values().len() / 4)
    }

    /// Says where [`Self::exit`] goes.
    pub(in crate::source) fn ends_at(&mut self, end: Label) {
        self.exchange.iter_mut().for_each(|exchange| exchange.end = Some(end));
    }

    /// Ends the program with `status`.
    pub fn exit(&mut self, status: Number) -> Result<()> {
        let Some(end) = self.exchange.as_ref().and_then(|exchange| exchange.end) else {
            return self.unsupported("a formula cannot end the program");
        };
        let fails = self.is_nonzero(status);
        self.fail_if(fails, super::Cause::ExitStatus);
        self.jump(end, Value::NONE);
        Ok(())
    }

    /// Adds the next query or the footer to standard input, if `stream` is that and there is one.
    fn refill(&mut self, stream: &Pointer) -> Result<bool> {
        let Some(exchange) = self.exchange.as_ref().filter(|exchange| exchange.unread == stream.object) else {
            return Ok(false);
        };
        let (feed, counter) = (exchange.feed.clone(), exchange.loaded);
        let Some(loaded) = self.get(counter)?.number() else { return Err(Stop::OutOfStep) };
        let more = match (&feed.query, self.apply(Sub, loaded, self.queries.count).only()) {
            (None, _) => match loaded.only().and_then(|at| feed.lines.get(at as usize)) {
                Some(line) => line.clone().into(),
                None => return Ok(false),
            },
            (_, Some(0)) => feed.footer.clone().into(),
            (_, Some(1..)) => return Ok(false),
            (Some(query), _) => self.query_text(loaded, query.clone())?,
        };
        let next = self.apply(Add, loaded, 1);
        self.set(counter, next.into())?;
        self.extend(stream, more).map(|()| true)
    }

    /// The pieces of a stream's `unread` text.
    fn pieces(&mut self, unread: &Value) -> Result<Items> {
        let Some(pieces) = unread.items() else { return self.unsupported("this is no stream") };
        // A round left part of its query unread, so the loop that was tried is not the one over the queries.
        if matches!(pieces.values().front(), Some(Value::Blank(super::Blank::Earlier(_)))) {
            return Err(Stop::OutOfStep);
        }
        self.spend(1 + pieces.values().len() / 8).map(|()| pieces.clone())
    }

    /// Lets `take` remove pieces from the front of a stream. It finds none only at the end.
    fn take<T: Merged>(&mut self, stream: &Pointer, take: Edit<'_, 'a, Items, T>) -> Result<T> {
        let unread = self.read(stream)?;
        self.cases(unread, &mut |machine, unread| {
            let mut pieces = machine.pieces(&unread)?;
            machine.write(stream, unread)?;
            if pieces.values().is_empty() && machine.refill(stream)? {
                return machine.take(stream, take);
            }
            let taken = take(machine, &mut pieces)?;
            machine.write(stream, pieces.into()).map(|()| taken)
        })
    }

    /// Passes over white space, as a format does that ends in some.
    ///
    /// It stops before the next query if that begins with none, since that is where reading on would stop too.
    pub fn skip_spaces(&mut self, stream: &Pointer) -> Result<()> {
        let feed = self.exchange.as_ref().map(|exchange| exchange.feed.clone());
        let texts =
            feed.into_iter().flat_map(|feed| feed.query.clone().into_iter().chain([feed.footer.clone().into()]));
        if self.exchange.as_ref().is_some_and(|exchange| !exchange.feed.lines.is_empty()) {
            return self.skip_to_word(stream);
        }
        for (_, text) in texts.flat_map(|text| text.alternatives()) {
            if let Some(first) = text.items().and_then(|text| text.values().front())
                && self.is_space(first)?
            {
                return self.skip_to_word(stream);
            }
        }
        self.modify_items(stream, &mut |machine, pieces| machine.take_while(pieces, true).map(drop))
    }

    /// Passes over white space, up to the next word or the end.
    pub fn skip_to_word(&mut self, stream: &Pointer) -> Result<()> {
        let unread = self.read(stream)?;
        self.cases(unread, &mut |machine, unread| {
            let mut pieces = machine.pieces(&unread)?;
            machine.take_while(&mut pieces, true)?;
            let is_empty = pieces.values().is_empty();
            machine.write(stream, pieces.into())?;
            if is_empty && machine.refill(stream)? {
                machine.skip_to_word(stream)?;
            }
            Ok(())
        })
    }

    /// Passes over white space, and says where a word follows.
    pub fn has_word(&mut self, stream: &Pointer) -> Result<Test> {
        self.skip_to_word(stream)?;
        self.take(stream, &mut |_, pieces| Ok(Test::from(!pieces.values().is_empty())))
    }

    fn take_while(&mut self, pieces: &mut Items, is_space: bool) -> Result<Items> {
        let mut taken = Items::new(TEXT, []);
        while let Some(piece) = pieces.values().front().cloned()
            && self.is_space(&piece)? == is_space
        {
            pieces.remove(0);
            taken.push(piece);
        }
        Ok(taken)
    }

    /// The next word, after white space. At the end it is empty.
    pub fn read_word(&mut self, stream: &Pointer) -> Result<Value> {
        self.skip_to_word(stream)?;
        self.take(stream, &mut |machine, pieces| machine.take_while(pieces, false).map(Value::from))
    }

    /// The next number, after white space. It is `None` where something else comes next, and absent at the end.
    pub fn read_number(&mut self, stream: &Pointer) -> Result<Value> {
        self.skip_to_word(stream)?;
        self.take(stream, &mut |machine, pieces| {
            let all: Vec<Value> = pieces.values().iter().take(40).cloned().collect();
            Ok(match machine.leading_number(&all)? {
                Some((number, length)) => {
                    (0..length).for_each(|_| drop(pieces.remove(0)));
                    number.into()
                }
                None if all.is_empty() => Value::ABSENT,
                None => Value::NONE,
            })
        })
    }

    /// The next line with its line break. At the end it is empty.
    pub fn read_line(&mut self, stream: &Pointer) -> Result<Value> {
        self.take(stream, &mut |machine, pieces| {
            let mut line = Items::new(TEXT, []);
            while let Some(piece) = pieces.remove(0) {
                let ends = machine.is_character(&piece, '\n')?;
                line.push(piece);
                if ends {
                    break;
                }
            }
            Ok(line.into())
        })
    }

    /// The next line without its line break. At the end it is absent.
    pub fn read_bare_line(&mut self, stream: &Pointer) -> Result<Value> {
        let line = self.read_line(stream)?;
        self.with_items(line, &mut |machine, mut line| {
            let Some(last) = line.values().back() else { return Ok(Value::ABSENT) };
            if machine.is_character(last, '\n')? {
                Rc::make_mut(&mut line).pop();
            }
            Ok(Value::Items(line))
        })
    }

    /// The code of the next character, or -1 at the end. Unless it `advances`, the character stays.
    pub fn read_character(&mut self, stream: &Pointer, advances: bool) -> Result<Number> {
        self.take(stream, &mut |machine, pieces| match pieces.values().front().cloned() {
            None => Ok(Number::from(-1)),
            Some(Value::Int(code)) => {
                if advances {
                    pieces.remove(0);
                }
                Ok(code)
            }
            Some(_) => machine.irregular(pieces),
        })
    }

    /// All that is left of standard input.
    pub fn read_all(&mut self) -> Result<Value> {
        let stream = self.standard_input()?;
        let exchange = self.exchange.as_ref().expect("there is an input");
        let (feed, counter) = (exchange.feed.clone(), exchange.loaded);
        while feed.query.is_none() && self.refill(&stream)? {}
        let loaded = self.get(counter)?.number();
        let after_footer = self.apply(Add, self.queries.count, 1);
        match (feed.query.clone(), loaded.map(|loaded| self.apply(Sub, loaded, after_footer).only())) {
            (Some(items), _) if loaded == Some(Number::ZERO) => {
                self.extend(&stream, Items::new(TEXT, [Each::of(items, None)]).into())?;
                self.extend(&stream, feed.footer.clone().into())?;
            }
            (Some(_), Some(Some(-1))) => self.extend(&stream, feed.footer.clone().into())?,
            (None, _) | (_, Some(Some(0))) => {}
            _ => return self.unsupported("this reads some queries one by one, and then the rest at once"),
        }
        if feed.query.is_some() {
            self.set(counter, after_footer.into())?;
        }
        let all = self.read(&stream)?;
        self.write(&stream, text("").into()).map(|()| all)
    }

    /// The characters of `number`, whose size has `length` digits here.
    fn spelt(&mut self, number: Number, is_negative: bool, length: u32) -> Vec<Value> {
        let size = if is_negative { self.negated(number) } else { number };
        let mut characters: Vec<Value> = is_negative.then(|| Value::int(b'-'.into())).into_iter().collect();
        // Each digit is a difference of two quotients, so that adding them up again gives the number itself.
        let mut before = Number::ZERO;
        for place in (0..length).rev() {
            let prefix = self.apply(Div, size, 10_i128.pow(place));
            let shifted = self.apply(Mul, before, 10);
            let digit = self.apply(Sub, prefix, shifted);
            characters.push(self.apply(Add, digit, DIGITS.low).within(DIGITS).into());
            before = prefix;
        }
        characters
    }
}

/// Does `work`, which reads a number from standard input one character at a time, for each sign and length that the
/// next number there may have.
pub fn by_digits<'a, R: Runner<'a>>(runner: &mut R, work: Work<R, Value>) -> Result<Value> {
    if !runner.machine().is_connected() || runner.machine().is_dead() {
        return work(runner);
    }
    let stream = runner.machine().standard_input()?;
    let unread = runner.machine().read(&stream)?;
    runner.cases(unread, &mut |runner, unread| {
        let machine = runner.machine();
        let pieces = machine.pieces(&unread)?;
        machine.write(&stream, unread)?;
        let spaces = machine.take_while(&mut pieces.clone(), true)?.values().len();
        let number = match pieces.values().get(spaces) {
            None if machine.refill(&stream)? => return by_digits(runner, work),
            Some(Value::Digits(number)) if number.range.is_bounded() => *number,
            _ => return work(runner),
        };
        let mut arms: Vec<(Test, (bool, u32))> = Vec::new();
        for length in (1..=19).rev() {
            arms.push((machine.less(number, 1 - 10_i128.pow(length - 1).max(1)), (true, length)));
        }
        for length in 1..=19 {
            arms.push((machine.less(number, 10_i128.pow(length)), (false, length)));
        }
        if !number.range.is_within(Interval::new(i64::MIN.into(), i64::MAX.into())) {
            return work(runner);
        }
        runner.switch(arms, &mut |runner, (is_negative, length)| {
            let machine = runner.machine();
            let number = machine.known(number);
            let all = pieces.values().iter().cloned();
            let characters =
                all.clone().take(spaces).chain(machine.spelt(number, is_negative, length)).chain(all.skip(spaces + 1));
            machine.write(&stream, Items::new(TEXT, characters).into())?;
            work(runner)
        })
    })
}
