//! Reads the distances back from what a program prints. Any other output is a fault.

use super::shape::{self, Part, Shape, Symbols};
use crate::source::machine::{Blank, Cause, Items, Machine, Number, Result, Runner, TUPLE, Test, Value, text};

/// The distances that the program has printed for the present query, with -1 for no route.
pub fn answers(machine: &mut Machine, shape: &Shape, symbols: &Symbols) -> Result<Vec<Number>> {
    let written = machine.written()?;
    let answers = machine.cases(written, &mut |machine, written| {
        let own = if shape.counts[1] == 1 { written } else { of_one_query(machine, &written, symbols)? };
        machine.with_items(own, &mut |machine, pieces| {
            machine.switch(machine.variants(), &mut |machine, piece| distances(machine, shape, &pieces, piece, symbols))
        })
    })?;
    let mut numbers: Vec<Number> = answers.parts().into_iter().filter_map(Value::number).collect();
    numbers.resize(shape.distances, Number::ZERO);
    Ok(numbers)
}

/// The text that is printed for the present query, whose words must not run into those of its neighbours.
fn of_one_query(machine: &mut Machine, written: &Value, symbols: &Symbols) -> Result<Value> {
    let mut own = None;
    for piece in written.parts() {
        match piece {
            Value::Each(each) if own.is_none() => own = Some(each.items.clone()),
            Value::Blank(Blank::Chomped) => {}
            Value::Each(_) => return machine.unsupported("it prints in more than one loop over the queries"),
            _ => {
                let is_space = machine.is_space(piece)?;
                machine.fail_if((!is_space).into(), Cause::BadOutput);
            }
        }
    }
    let Some(own) = own else {
        machine.fail(Cause::BadOutput);
        return Ok(Value::NONE);
    };
    // Either each but the last ends in a space, or each but the first begins with one.
    let left = shape::left(machine, symbols);
    let [has_earlier, has_later] = [machine.less(Number::ZERO, symbols.index), machine.less(Number::ONE, left)];
    let bare_start = lacks_space(machine, &own, has_earlier, false)?;
    if bare_start != Test::FALSE {
        // Either side will do, so the one that is likelier to hold is left to the prover.
        let bare_end = lacks_space(machine, &own, has_later, true)?;
        let is_always_bare = bare_end != Test::FALSE && bare_end == machine.settled(has_later);
        machine.fail_if(if is_always_bare { bare_start } else { bare_end }, Cause::BadOutput);
    }
    Ok(own)
}

/// Where the text `own` has a neighbour at its end, or else at its start, and no space there.
fn lacks_space(machine: &mut Machine, own: &Value, has_neighbour: Test, is_end: bool) -> Result<Test> {
    let mut has_no_space = |machine: &mut Machine, own: Value| {
        let edge = if is_end { own.parts().pop() } else { own.parts().into_iter().next() };
        let is_space = edge.filter(|edge| edge.number().is_some()).map_or(Ok(false), |edge| machine.is_space(edge))?;
        Ok(Test::from(!is_space))
    };
    let answer =
        machine.branch(has_neighbour, &mut |machine| machine.cases(own.clone(), &mut has_no_space), &mut |_| {
            Ok(Test::FALSE)
        })?;
    Ok(machine.settled(answer))
}

/// The distances in `printed`, as a tuple.
fn distances(machine: &mut Machine, shape: &Shape, printed: &Items, piece: usize, symbols: &Symbols) -> Result<Value> {
    if printed.values().iter().any(|piece| matches!(piece, Value::Blank(Blank::Unspelt))) {
        machine.fail(Cause::Unspelt);
        return Ok(Value::NONE);
    }
    let spaced = machine.words(printed)?.join(&Value::int(b' '.into()));
    let mut rest = &spaced[..];
    let mut found: Vec<Option<Number>> = vec![None; shape.distances];
    let mut is_right = Test::TRUE;
    for part in &shape.output {
        let expected = match part {
            Part::Distance(_) => text(&shape.unreachable),
            _ => shape.spelt(machine, std::slice::from_ref(part), piece, symbols)?,
        };
        let expected: Vec<Value> = expected.values().iter().cloned().collect();
        let is_number = matches!(part, Part::Distance(_) | Part::Number(_) | Part::Count | Part::Index);
        let number = if is_number { machine.leading_number(rest)? } else { None };
        let (own, after) = rest.split_at(number.map_or(expected.len().min(rest.len()), |number| number.1));
        rest = after;
        let mut holds = machine.are_same_pieces(own, &expected)?;
        if let Part::Distance(at) = *part {
            let mut distance = Number::from(-1);
            if let Some((number, _)) = number {
                let is_usual = machine.usual_number(own)?.0;
                let is_natural = machine.less((-1).into(), number);
                let is_distance = machine.both(is_usual, is_natural);
                // Where no route is written as -1, any number stands for itself.
                let stands = shape.unreachable == "-1";
                distance = if stands { number } else { machine.select(holds, distance, number) };
                holds = if stands { is_usual } else { machine.either(holds, is_distance) };
            }
            let earlier = *found[at].get_or_insert(distance);
            let agrees = machine.equal(earlier, distance);
            holds = machine.both(holds, agrees);
        }
        is_right = machine.both(is_right, holds);
    }
    machine.fail_unless(if rest.is_empty() { is_right } else { Test::FALSE }, Cause::BadOutput);
    Ok(Items::new(TUPLE, found.into_iter().map(|distance| distance.unwrap_or(Number::ZERO).into())).into())
}
