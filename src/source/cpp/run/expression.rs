//! Expressions, with their side effects in the order that the language gives them.

use std::collections::{HashMap, HashSet};

use super::names::Meaning;
use super::spelling::Path;
use super::{Held, Integer, Local, Operand, Run, Type};
use crate::source::cpp::read::Node;
use crate::source::machine::{Object, Result, Runner, Test, Value};

/// Evaluates the operand at some place among several.
pub type Evaluate<'e, R> = &'e mut dyn FnMut(&mut R, usize) -> Result<()>;

impl<'f> Run<'f, '_> {
    /// What `node` gives, which may be a variable.
    pub(super) fn expression(&mut self, node: Node<'f>) -> Result<Operand> {
        self.evaluate(node, false)
    }

    /// A copy of what `node` gives.
    pub(super) fn value(&mut self, node: Node<'f>) -> Result<Operand> {
        let operand = self.evaluate(node, true)?;
        if matches!(operand.kind, Type::Stream(_)) { Ok(operand) } else { self.copy(operand) }
    }

    pub(super) fn test(&mut self, node: Node<'f>) -> Result<Test> {
        self.scoped(|this| this.value(node).and_then(|value| this.truth(&value)))
    }

    fn evaluate(&mut self, node: Node<'f>, is_copied: bool) -> Result<Operand> {
        let node = node.bare();
        self.blame(node);
        let operand = match &self.notes[node.index].operand {
            Some(known) => known.clone(),
            None => self.nested(|this| this.any_expression(node, is_copied))?,
        };
        // Naming a variable counts as using it, since it is read only when its operator is applied.
        if let Held::Place(place) = &operand.held {
            self.touch(place);
        }
        self.blame(node);
        Ok(operand)
    }

    fn any_expression(&mut self, node: Node<'f>, is_copied: bool) -> Result<Operand> {
        match (node.kind(), node.tokens()) {
            ("identifier", [word]) if let Some(Local::Variable(operand)) = self.local(&word.text) => {
                Ok(operand.clone())
            }
            ("binary_expression", _) => self.binary(node),
            ("subscript_expression", _) => {
                let indices = self.part(node, "indices")?;
                let (Some(index), 1) = (indices.children().next(), indices.children().count()) else {
                    return self.unsupported(node);
                };
                let array = self.part(node, "argument")?;
                let [array, index] =
                    self.both(node, &mut |this| this.expression(array), &mut |this| this.value(index))?;
                self.subscript(&array, &index)
            }
            ("identifier" | "qualified_identifier", _) => self.name(node),
            ("number_literal", [token]) => {
                let literal = self.literal(token)?;
                self.notes[node.index].operand =
                    Some(literal.clone()).filter(|literal| matches!(literal.kind, Type::Integer(_)));
                Ok(literal)
            }
            ("assignment_expression", _) => self.assignment(node),
            ("update_expression", _) => self.update(node),
            ("call_expression", _) => self.call(node),
            ("conditional_expression", _) => self.conditional(node, is_copied),
            ("true" | "false", _) => Ok(self.boolean((node.kind() == "true").into())),
            ("null", _) => Ok(Operand::value(Value::NONE, Type::Null)),
            ("this", _) => self.this().and_then(|object| self.address(&object, false)),
            ("field_expression", _) => {
                let object = self.object_of(node)?;
                let name = self.part(node, "field")?;
                self.blame(name);
                if name.tokens().len() == 1 { self.field(&object, name.word()) } else { self.unsupported(name) }
            }
            ("comma_expression", _) => {
                let left = self.part(node, "left")?;
                // C reads even a value that it drops.
                if self.file.is_c { self.value(left) } else { self.expression(left) }?;
                self.part(node, "right").and_then(|right| self.evaluate(right, is_copied))
            }
            ("cast_expression" | "compound_literal_expression", _) => {
                let kind = self.part(node, "type").and_then(|kind| self.type_of(kind))?;
                self.part(node, "value").and_then(|value| self.cast(&kind, value))
            }
            ("unary_expression" | "pointer_expression", _) => {
                let argument = self.part(node, "argument")?;
                let operand = if node.word() == "&" { self.expression(argument)? } else { self.value(argument)? };
                self.blame(node);
                match node.word() {
                    "&" if operand.is_variable() => {
                        self.address(&operand, argument.bare().kind() == "subscript_expression")
                    }
                    "*" => self.pointee(&operand),
                    operator => self.unary(operator, &operand),
                }
            }
            ("initializer_list", _) => self.braces(node),
            ("sizeof_expression", _) => self.size_of(node),
            ("lambda_expression", _) => self.lambda(node),
            _ => self.unsupported(node),
        }
    }

    /// The items of a list are evaluated in order. But a constructor may take them by reference, and read them later.
    fn braces(&mut self, list: Node<'f>) -> Result<Operand> {
        if !list.has_effects() {
            return list.children().map(|item| self.expression(item)).collect::<Result<Vec<_>>>().map(Operand::list);
        }
        let mut items = Vec::new();
        let mut named = HashSet::new();
        for node in list.children() {
            let (item, accesses) = self.watched(|this| this.expression(node))?;
            if accesses.iter().any(|access| access.is_write && named.contains(&access.object)) {
                return self.open_order();
            }
            if item.is_variable() || item.kind == Type::Braces {
                named.extend(accesses.iter().map(|access| access.object));
            }
            items.push(if item.kind.is_array() { item } else { self.copy(item)? });
        }
        Ok(Operand::list(items))
    }

    fn open_order<T>(&self) -> Result<T> {
        let message = "this both changes and uses a variable, in an order that depends on the compiler";
        Err(self.refusal(message, "split it into two statements"))
    }

    fn name(&mut self, node: Node<'f>) -> Result<Operand> {
        let Some(path) = Path::read(node.tokens()).filter(|path| path.arguments.is_empty()) else {
            return self.unsupported(node);
        };
        match self.meaning(&path, node)? {
            Meaning::Operand(operand) => Ok(operand),
            Meaning::Library => self.library_constant(path.last()),
            _ => self.refuse(format!("`{}` is not a value", path.last())),
        }
    }

    /// What stands before the `.` or the `->` of `node`.
    pub(super) fn object_of(&mut self, node: Node<'f>) -> Result<Operand> {
        let object = self.part(node, "argument").and_then(|object| self.expression(object))?;
        match node.field("operator").map(Node::word) {
            Some(".") => Ok(object),
            Some("->") => self.pointee(&object),
            _ => self.unsupported(node),
        }
    }

    /// The type of `node`, and whether it is a variable. It is not run.
    pub(super) fn category(&mut self, node: Node<'f>) -> Result<(Type, bool)> {
        if let Some((instance, kind, is_variable)) = &self.notes[node.index].category
            && Some(*instance) == self.frame.instance
        {
            return Ok((kind.clone(), *is_variable));
        }
        let operand = self.unevaluated(|this| this.scoped(|this| this.expression(node)))?;
        let is_variable = operand.is_variable();
        if let Some(instance) = self.frame.instance.filter(|_| operand.kind.parts().is_empty()) {
            self.notes[node.index].category = Some((instance, operand.kind.clone(), is_variable));
        }
        Ok((operand.kind, is_variable))
    }

    fn size_of(&mut self, node: Node<'f>) -> Result<Operand> {
        let inner = node.children().next().map_or(node, Node::bare);
        // The grammar cannot tell the name of a type from that of a variable.
        let kind = match Path::read(inner.tokens()).map(|path| self.meaning(&path, inner)).transpose()? {
            Some(Meaning::Operand(operand)) => operand.kind,
            _ if inner.role() == "type" && inner.has_word(&["["]) => return self.unsupported(node),
            _ if inner.role() == "type" => self.type_of(inner)?,
            _ if inner.index != node.index => self.category(inner)?.0,
            _ => return self.unsupported(node),
        };
        match kind.bytes() {
            Some(bytes) => Ok(Operand::integer(bytes as i128, Integer::SIZE)),
            None if self.machine.is_dead() => Ok(Operand::integer(1, Integer::SIZE)),
            None => self.unsupported(node),
        }
    }

    pub(super) fn cast(&mut self, kind: &Type, value: Node<'f>) -> Result<Operand> {
        if *kind == Type::Void && value.kind() != "argument_list" {
            return self.expression(value).map(|_| Operand::VOID);
        }
        if matches!(kind, Type::Reference(..) | Type::Auto) || kind.is_array() {
            return self.unsupported(value.parent());
        }
        let made = Operand::value(self.initial(kind, value)?, kind.clone());
        // A stream is changed by its use, so even a temporary one needs a place.
        Ok(if matches!(kind, Type::Stream(_)) { self.housed(made) } else { made })
    }

    /// Evaluates `count` operands that may be taken in any order. If the order could matter, that is refused.
    pub(super) fn unordered(&mut self, count: usize, evaluate: Evaluate<Self>) -> Result<()> {
        let span = self.machine.span.clone();
        let mut earlier = HashMap::new();
        for at in 0..count {
            let accesses = self.watched(|this| evaluate(this, at))?.1;
            self.machine.span = span.clone();
            if accesses.iter().any(|access| earlier.get(&access.object).is_some_and(|&wrote| wrote || access.is_write))
            {
                return self.open_order();
            }
            accesses.iter().for_each(|access| *earlier.entry(access.object).or_default() |= access.is_write);
        }
        Ok(())
    }

    /// The two operands of `node`, in any order.
    #[inline]
    fn both(
        &mut self,
        node: Node,
        first: &mut dyn FnMut(&mut Self) -> Result<Operand>,
        second: &mut dyn FnMut(&mut Self) -> Result<Operand>,
    ) -> Result<[Operand; 2]> {
        if !node.has_effects() {
            let operands = [first(self)?, second(self)?];
            self.blame(node);
            return Ok(operands);
        }
        let mut operands = [Operand::VOID, Operand::VOID];
        self.unordered(2, &mut |this, at| {
            if at == 0 { first(this) } else { second(this) }.map(|operand| operands[at] = operand)
        })?;
        Ok(operands)
    }

    /// The arguments of a call. Those that `are_copied` are values.
    pub(super) fn arguments(&mut self, list: Node<'f>, are_copied: bool) -> Result<Vec<Operand>> {
        let nodes: Vec<Node> = list.children().collect();
        let mut operands = Vec::with_capacity(nodes.len());
        let mut evaluate = |this: &mut Self, at: usize| {
            if are_copied { this.value(nodes[at]) } else { this.expression(nodes[at]) }
                .map(|operand| operands.push(operand))
        };
        self.blame(list.parent());
        if list.has_effects() && nodes.len() > 1 {
            self.unordered(nodes.len(), &mut evaluate)?;
        } else {
            (0..nodes.len()).try_for_each(|at| evaluate(self, at))?;
        }
        self.blame(list.parent());
        Ok(operands)
    }

    fn binary(&mut self, node: Node<'f>) -> Result<Operand> {
        let [left, operator, right] =
            [self.part(node, "left")?, self.part(node, "operator")?, self.part(node, "right")?];
        let [a, b] = match operator.word() {
            word @ ("&&" | "||") => {
                let first = self.test(left)?;
                let goes_on = if word == "&&" { first } else { self.machine.not(first) };
                let mut second = Test::FALSE;
                self.when(goes_on, &mut |this| this.test(right).map(|test| second = test))?;
                let test =
                    if word == "&&" { self.machine.both(first, second) } else { self.machine.either(first, second) };
                return Ok(self.boolean(test));
            }
            word @ ("<<" | ">>") if !self.file.is_c => {
                let first = self.value(left)?;
                if matches!(first.kind, Type::Stream(_)) {
                    return if word == "<<" { self.insert(first, right) } else { self.extract(first, right) };
                }
                [first, self.value(right)?]
            }
            _ => self.both(node, &mut |this| this.value(left), &mut |this| this.value(right))?,
        };
        self.blame(operator);
        self.operate(operator.word(), &a, &b)
    }

    fn conditional(&mut self, node: Node<'f>, is_copied: bool) -> Result<Operand> {
        let test = self.part(node, "condition").and_then(|condition| self.test(condition))?;
        let arms = [self.part(node, "consequence")?, self.part(node, "alternative")?];
        let (first, first_is_variable) = self.category(arms[0])?;
        let (second, second_is_variable) = self.category(arms[1])?;
        let is_variable = first == second && first_is_variable && second_is_variable && !self.file.is_c;
        let kind = match (first.decayed(), second.decayed()) {
            _ if is_variable && !(is_copied && first.is_array()) => first,
            // Arms of one type keep it, with no promotion.
            (a, b) if a == b && !(self.file.is_c && a.is_number()) => a,
            (a, b) if a.is_number() && b.is_number() => a.common(&b),
            (a, b) if a.is_text() && b.is_text() => Type::string(),
            _ => return self.refuse_at(node, "the two sides of this choice have different types"),
        };
        let is_place = is_variable && (!is_copied || matches!(kind, Type::Stream(_)));
        let arm = |this: &mut Self, node| {
            let operand = if is_place { this.expression(node)? } else { this.value(node)? };
            match operand.held {
                _ if is_place => this.place(&operand),
                Held::Value(value) if operand.kind == kind => Ok(value),
                _ => this.initialise(&kind, &operand),
            }
        };
        let value = self.branch(test, &mut |this| arm(this, arms[0]), &mut |this| arm(this, arms[1]))?;
        Ok(if is_place { Operand::place(value, kind) } else { Operand::value(value, kind) })
    }

    fn assignment(&mut self, node: Node<'f>) -> Result<Operand> {
        let [left, operator, right] =
            [self.part(node, "left")?, self.part(node, "operator")?, self.part(node, "right")?];
        // C++ takes the right side first. But an operator that is a function reads it only afterwards, and GCC
        // takes the left side of `+=` first.
        let is_ordered = match self.file.is_c {
            true => left.kind() == "subscript_expression" && is_plain_chain(node),
            false => !left.has_effects() || operator.word() == "=" && self.category(left)?.0.is_number(),
        };
        let [source, target] = if is_ordered && right.has_effects() && left.kind() != "identifier" {
            self.right_then_left(right, left)?
        } else if is_ordered || !left.has_effects() && !right.has_effects() {
            [self.value(right)?, self.expression(left)?]
        } else {
            self.both(node, &mut |this| this.expression(right), &mut |this| this.expression(left))?
        };
        self.blame(operator);
        match operator.word().strip_suffix('=').unwrap_or_default() {
            "" => self.assign(&target, &source)?,
            "+" if target.kind.is_string() => self.append(&target, &source)?,
            _ if source.kind == Type::Braces => return self.unsupported(right),
            arithmetic => {
                self.operate(arithmetic, &target, &source).and_then(|result| self.assign(&target, &result))?
            }
        }
        if let (Held::Place(Value::Pointer(pointer)), "identifier", true) =
            (&target.held, left.kind(), self.machine.rules.keeps_calls)
        {
            self.machine.label(left.word(), &self.machine.peek(pointer.object));
        }
        Ok(target)
    }

    /// The sides of an assignment. GCC may find the left one's place before it calls a function on the right.
    fn right_then_left(&mut self, right: Node<'f>, left: Node<'f>) -> Result<[Operand; 2]> {
        let (source, accesses) = self.watched(|this| this.value(right))?;
        let mut written: HashSet<Object> = accesses.iter().filter(|one| one.is_write).map(|one| one.object).collect();
        let (target, accesses) = self.watched(|this| this.expression(left))?;
        // Naming the array that is written reads none of its items.
        let is_named_once = left.tokens().iter().filter(|token| token.is(left.word())).count() == 1;
        if let Held::Place(Value::Pointer(pointer)) = &target.held
            && is_named_once
        {
            written.remove(&pointer.object);
        }
        if accesses.iter().any(|access| written.contains(&access.object)) {
            self.open_order()
        } else {
            Ok([source, target])
        }
    }

    pub(super) fn assign(&mut self, target: &Operand, source: &Operand) -> Result<()> {
        match (&target.kind, &source.kind) {
            // Part by part, from the first, since either side may refer to the other.
            (Type::Tuple(own), Type::Tuple(given)) if own.len() == given.len() => (0..own.len()).try_for_each(|at| {
                let [part, value] = [self.member(target, at, &own[at])?, self.member(source, at, &given[at])?];
                self.assign(&part, &value)
            }),
            (kind, _) if kind.any(&|part| matches!(part, Type::Reference(..))) => {
                self.refuse("this assignment is not supported")
            }
            (kind, _) => self.initialise(kind, source).and_then(|value| self.store(target, value)),
        }
    }

    fn update(&mut self, node: Node<'f>) -> Result<Operand> {
        let argument = self.part(node, "argument")?;
        let is_prefix = argument.places().start > node.places().start;
        let operator = if is_prefix { node.word() } else { node.tokens().last().map_or("", |last| &last.text) };
        let target = self.expression(argument)?;
        let old = self.copy(target.clone())?;
        let new = self.operate(if operator == "++" { "+" } else { "-" }, &old, &Operand::integer(1, Integer::INT))?;
        self.assign(&target, &new)?;
        Ok(if is_prefix { target } else { old })
    }
}

/// Whether `node` is like `a[0] = a[1] = 9`, where nothing changes but the targets, and all get one value.
fn is_plain_chain(node: Node) -> bool {
    let mut rest = node;
    while rest.kind() == "assignment_expression"
        && rest.field("operator").is_some_and(|operator| operator.word() == "=")
        && rest.field("left").is_some_and(|left| !left.has_effects())
        && let Some(right) = rest.field("right")
    {
        rest = right;
    }
    !rest.has_effects()
}
