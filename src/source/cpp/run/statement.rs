//! Statements.

use super::place::item;
use super::{Held, Local, Operand, Run, Sequence, Type};
use crate::source::cpp::read::Node;
use crate::source::machine::Operator::Add;
use crate::source::machine::{Label, Loop, Number, Result, Runner, Test, Value};

/// Places among a frame's exits.
pub const RETURN: usize = 0;
const BREAK: usize = 1;
const CONTINUE: usize = 2;

pub fn is_declaration(node: Node) -> bool {
    node.kind().ends_with("declaration") || node.kind() == "type_definition"
}

impl<'f> Run<'f, '_> {
    pub(super) fn statement(&mut self, node: Node<'f>) -> Result<()> {
        if self.machine.is_dead() {
            return Ok(());
        }
        self.blame(node);
        self.nested(|this| if is_declaration(node) { this.declaration(node) } else { this.any_statement(node) })
    }

    fn any_statement(&mut self, node: Node<'f>) -> Result<()> {
        match node.kind() {
            "expression_statement" => node.children().try_for_each(|inner| self.discard(inner)),
            "compound_statement" => self.scoped(|this| node.children().try_for_each(|inner| this.statement(inner))),
            "if_statement" => self.scoped(|this| {
                let test = this.part(node, "condition").and_then(|clause| this.holds_here(clause))?;
                let arm = |this: &mut Self, role| node.fields(role).try_for_each(|arm| this.body(arm));
                this.branch(test, &mut |this| arm(this, "consequence"), &mut |this| arm(this, "alternative"))
            }),
            "attributed_statement" | "else_clause" | "init_statement" => {
                node.children().next_back().map_or(Ok(()), |inner| self.statement(inner))
            }
            "while_statement" | "do_statement" | "for_statement" => self.scoped(|this| this.repetition(node)),
            "for_range_loop" => self.scoped(|this| this.each(node)),
            "switch_statement" => self.scoped(|this| this.selection(node)),
            "break_statement" => self.leave(BREAK, Value::NONE),
            "continue_statement" => self.leave(CONTINUE, Value::NONE),
            "return_statement" => {
                let value = self.scoped(|this| this.result(node.children().next()))?;
                self.leave(RETURN, value)
            }
            _ => self.unsupported(node),
        }
    }

    fn discard(&mut self, node: Node<'f>) -> Result<()> {
        if let Some(callee) = node.field("function")
            && self.named_cast(callee)?.is_some()
        {
            return self.refuse_at(node, "this declares a variable, although it looks like a cast");
        }
        self.scoped(|this| this.expression(node).map(drop))
    }

    /// A statement that is a block of its own even without braces.
    fn body(&mut self, node: Node<'f>) -> Result<()> {
        self.scoped(|this| this.statement(node))
    }

    /// The value in the brackets of an `if`, a `switch` or a loop. It may declare variables.
    fn condition(&mut self, clause: Node<'f>) -> Result<Operand> {
        let mut value = clause;
        if clause.kind() == "condition_clause" {
            clause.fields("initializer").try_for_each(|first| self.statement(first))?;
            value = self.part(clause, "value")?;
        }
        if self.machine.is_dead() {
            return Ok(self.boolean(Test::FALSE));
        }
        if value.kind() != "declaration" {
            return self.value(value);
        }
        self.declaration(value)?;
        match self.locals.last() {
            Some((_, Local::Variable(declared))) => Ok(declared.clone()),
            _ => self.unsupported(value),
        }
    }

    fn holds_here(&mut self, clause: Node<'f>) -> Result<Test> {
        let value = self.condition(clause)?;
        self.truth(&value)
    }

    fn leave(&mut self, exit: usize, value: Value) -> Result<()> {
        let Some(label) = self.frame.exits[exit] else { return self.refuse("this is not inside a loop") };
        self.machine.jump(label, value);
        Ok(())
    }

    /// Does `work` while `exit` leads to `label`.
    fn exiting<T>(&mut self, exit: usize, label: Label, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let outer = self.frame.exits[exit].replace(label);
        let outcome = work(self);
        self.frame.exits[exit] = outer;
        outcome
    }

    /// One round of the body of the loop that ends at `end`, up to where `continue` leads.
    fn round(&mut self, body: Node<'f>, end: Label) -> Result<()> {
        self.exiting(BREAK, end, |this| {
            this.labelled(&mut |this, next| this.exiting(CONTINUE, next, |this| this.body(body)))
        })
    }

    fn repetition(&mut self, node: Node<'f>) -> Result<()> {
        match node.field("initializer") {
            Some(first) if is_declaration(first) => self.declaration(first)?,
            Some(first) => self.discard(first)?,
            None => {}
        }
        let clause = node.field("condition");
        let update = node.field("update");
        let body = self.part(node, "body")?;
        let tests_last = node.kind() == "do_statement";
        let is_endless = clause.is_none_or(|clause| {
            matches!(clause.field("value").unwrap_or(clause).bare().kind(), "true" | "number_literal")
        });
        let test = |this: &mut Self, clause: Option<Node<'f>>, end| {
            let Some(clause) = clause else { return Ok(()) };
            let test = this.holds_here(clause)?;
            this.machine.leave_unless(test, end)
        };
        let mut round = |this: &mut Self, end| {
            this.scoped(|this| {
                test(this, clause.filter(|_| !tests_last), end)?;
                this.round(body, end)?;
                if let Some(update) = update.filter(|_| !this.machine.is_dead()) {
                    this.expression(update)?;
                }
                test(this, clause.filter(|_| tests_last), end)
            })
        };
        self.blame(node);
        self.repeat(if is_endless { Loop::Endless } else { Loop::While }, &mut round)
    }

    /// What a `for` with a colon goes through, and the type of its items.
    pub(super) fn range(&mut self, node: Node<'f>) -> Result<(Value, Type)> {
        let lasting = self.owned.len();
        let mut range = self.part(node, "right").and_then(|range| self.expression(range))?;
        if matches!(range.held, Held::Place(_) | Held::Extreme(..)) && !self.machine.is_dead() {
            let place = self.place(&range)?;
            let is_temporary = |object| self.owned[lasting..].iter().any(|own| own.0 == object);
            if place.any(&mut |part| part.object().is_some_and(is_temporary)) {
                return Err(
                    self.refusal("this lies in a temporary, which ends before the loop", "copy it to a variable")
                );
            }
        }
        if let Held::List(items) = &range.held
            && let Some(first) = items.first()
        {
            let kind = Type::sequence(Sequence::Vector, first.kind.decayed());
            range = Operand::value(self.initialise(&kind, &range)?, kind);
        }
        match &range.kind {
            Type::Sequence(Sequence::BuiltIn | Sequence::Array | Sequence::Vector | Sequence::String, kind, _) => {
                Ok((self.place(&range)?, (**kind).clone()))
            }
            _ => self.refuse("a `for` can go only through an array, a vector, a string or a list in braces"),
        }
    }

    fn each(&mut self, node: Node<'f>) -> Result<()> {
        node.fields("initializer").try_for_each(|first| self.statement(first))?;
        let (place, kind) = self.range(node)?;
        let [declarator, body] = [self.part(node, "declarator")?, self.part(node, "body")?];
        // It stands for the loop's iterator, so that the items are not moved under it.
        self.locals.push(("", Local::Variable(Operand::place(item(&place, Number::ZERO), Type::Void))));
        let counter = self.allocate(Value::int(0), Type::INT);
        let mut round = |this: &mut Self, end| {
            let index = this.integer(&counter)?;
            let length = this.length(&place)?;
            let has_more = this.machine.less(index, length);
            this.machine.leave_unless(has_more, end)?;
            if this.machine.is_dead() {
                return Ok(());
            }
            this.scoped(|this| {
                this.declare(node, declarator, &Operand::place(item(&place, index), kind.clone()))?;
                this.round(body, end)
            })?;
            let next = this.machine.apply(Add, index, 1);
            this.store(&counter, next.into())
        };
        self.blame(node);
        self.repeat(Loop::Over, &mut round)
    }

    fn selection(&mut self, node: Node<'f>) -> Result<()> {
        let subject = self.part(node, "condition").and_then(|clause| self.condition(clause))?;
        let body = self.part(node, "body")?;
        let is_nested =
            |inner: &Node| inner.kind() == "case_statement" && inner.parent().parent().kind() != "switch_statement";
        if let Some(stray) =
            body.descendants().find(is_nested).or(body.children().find(|case| case.kind() != "case_statement"))
        {
            return self.refuse_at(stray, "a `switch` must be a plain list of cases");
        }
        self.machine.spend(body.places().len() / 16)?;
        let mut cases = Vec::new();
        for case in body.children() {
            let label = case.field("value").map(|label| self.value(label)).transpose()?;
            let test = label.map(|label| self.operate("==", &subject, &label).and_then(|is_it| self.truth(&is_it)));
            cases.push((case, test.transpose()?));
        }
        self.labelled(&mut |this, end| this.exiting(BREAK, end, |this| this.cases_up_to(&cases, &[], end)))
    }

    /// Each case begins where a block ends that holds the earlier ones. `later` are the labels of those around it.
    fn cases_up_to(
        &mut self,
        cases: &[(Node<'f>, Option<Test>)],
        later: &[(Option<Test>, Label)],
        end: Label,
    ) -> Result<()> {
        let Some((&(case, test), earlier)) = cases.split_last() else {
            for &(test, label) in later.iter().rev() {
                self.machine.jump_if(test.unwrap_or(Test::FALSE), label, Value::NONE)?;
            }
            let default = later.iter().find(|case| case.0.is_none()).map_or(end, |case| case.1);
            self.machine.jump(default, Value::NONE);
            return Ok(());
        };
        let first = self.owned.len();
        self.nested(|this| {
            this.labelled(&mut |this, label| this.cases_up_to(earlier, &[later, &[(test, label)]].concat(), end))
        })?;
        for inner in case.children().filter(|inner| inner.role() != "value") {
            // A later case sees these names even if no input comes this way.
            if is_declaration(inner) { self.declaration(inner)? } else { self.statement(inner)? }
        }
        // Where a later case is jumped to, they were never made.
        for at in first..self.owned.len() {
            self.machine.set(self.owned[at].0, self.unknown("this uses a variable from an earlier case"))?;
        }
        Ok(())
    }

    /// What `return` gives with `value`.
    fn result(&mut self, value: Option<Node<'f>>) -> Result<Value> {
        let kind = self.frame.result.clone();
        let Some(value) = value else {
            return if kind == Type::Void { Ok(Value::NONE) } else { self.refuse("this must return a value") };
        };
        match kind {
            Type::Void => self.expression(value).map(|_| Value::NONE),
            // A formula with no function of its own may give any kind of number.
            Type::Auto => self.value(value).and_then(|result| self.whole(&result)),
            _ if self.frame.is_deduced && self.category(value)?.0.decayed() != kind => {
                self.refuse("this does not return the function's type")
            }
            _ => self.initial(&kind, value),
        }
    }

    /// The type of the first `return` in `node`, in a dead state.
    pub(super) fn first_result(&mut self, node: Node<'f>) -> Result<Option<Type>> {
        match node.kind() {
            _ if is_declaration(node) => return self.declaration(node).map(|()| None),
            "return_statement" => {
                return node
                    .children()
                    .next()
                    .map_or(Ok(Type::Void), |value| Ok(self.category(value)?.0.decayed()))
                    .map(Some);
            }
            "if_statement" if node.tokens().get(1).is_some_and(|second| second.is("constexpr")) => {
                return self.unsupported(node);
            }
            "condition_clause" | "init_statement" | "case_statement" => {}
            kind if !kind.ends_with("_statement") && !matches!(kind, "else_clause" | "for_range_loop") => {
                return Ok(None);
            }
            _ if !node.has_word(&["return"]) => return Ok(None),
            _ => {}
        }
        let search = |this: &mut Self| {
            for child in node.children() {
                if node.kind() == "for_range_loop" && child.role() == "body" {
                    let (place, kind) = this.range(node)?;
                    this.part(node, "declarator")
                        .and_then(|declarator| this.declare(node, declarator, &Operand::place(place, kind)))?;
                }
                if let Some(kind) = this.nested(|this| this.first_result(child))? {
                    return Ok(Some(kind));
                }
            }
            Ok(None)
        };
        if matches!(node.kind(), "condition_clause" | "init_statement" | "case_statement") {
            search(self)
        } else {
            self.scoped(search)
        }
    }
}
