//! Where a run begins: the globals, and the call of the entry or of `main`.
//!
//! For a formula the rest of the file is not run. What it may change has no value until the formula gives it one.

use std::collections::HashSet;

use super::call::{Target, head, parameters};
use super::declaration::{initialiser, name_of};
use super::initialise::Start;
use super::{Held, Integer, Operand, Run, Sequence, Type, literal};
use crate::source::cpp::read::{GLOBAL, Node};
use crate::source::front::Job;
use crate::source::machine::{Cause, Items, Result, Runner, Stop, Value, is_text};
use crate::source::program::drive;

/// Functions and types of the library whose use in an initialiser changes nothing else.
const QUIET: &str = "acos asin atan cos sin sqrt pow log log2 exp abs min max time clock now time_since_epoch count \
    random_device sizeof vector string pair make_pair int long double unsigned";

impl<'f> Run<'f, '_> {
    pub(super) fn job(&mut self, job: Job) -> Result<Value> {
        let definitions = &self.file.outline.definitions;
        let index = match job {
            Job::Script(_) => Some(0),
            Job::Function(index, _) | Job::Driven(index, _) => Some(index),
            Job::Main => definitions.iter().position(|one| &*one.name == "main" && one.scope == GLOBAL),
        };
        let Some(index) = index else {
            return Err(self.refusal("this program has no `main` that can be read", "correct it"));
        };
        let target = Target::new(self.file.tree.node(definitions[index].node), definitions[index].scope);
        self.load_file(&target)?;
        self.blame(head(target.function).unwrap_or(target.function));
        match job {
            Job::Script(given) => {
                let value =
                    |name: &&str| given.iter().find(|one| one.0 == *name).map_or(Value::int(0), |one| one.1.into());
                self.formula(target, self.file.script_names.iter().flatten().map(value).collect())
            }
            Job::Function(_, arguments) => self.formula(target, arguments),
            Job::Driven(_, are_texts) => drive(self, are_texts, &mut |this, arguments| {
                this.scoped(|this| this.formula(target.clone(), arguments))
            }),
            Job::Main => {
                // It is given no arguments, and its other parameters must stay unused.
                let given = |this: &mut Self, (at, one): (usize, Node<'f>)| {
                    let kind = this.typed(one, one.field("declarator"))?.1.decayed();
                    if kind.is_number() && (at > 0 || kind != Type::INT) {
                        return this.unsupported(one);
                    }
                    Ok(Operand::value(if kind.is_number() { Value::int(1) } else { Value::NONE }, kind))
                };
                let arguments: Result<Vec<Operand>> =
                    parameters(target.function).into_iter().enumerate().map(|one| given(self, one)).collect();
                let status = self.invoke(&target, &arguments?)?;
                if status.kind == Type::Void {
                    self.blame(target.function);
                    return Err(self.refusal("a `void main` ends with any status", "write `int main`"));
                }
                let status = self.integer(&status)?;
                self.machine.exit(status).map(|()| Value::NONE)
            }
        }
    }

    /// Calls the entry on integers of any size, which its parameters convert as they would any argument.
    fn formula(&mut self, mut target: Target<'f>, values: Vec<Value>) -> Result<Value> {
        let node = head(target.function).unwrap_or(target.function);
        if target.is_template() {
            return self.refuse("a template cannot be the entry, since nothing says which type it is for");
        }
        let mut arguments = Vec::new();
        for (parameter, value) in parameters(target.function).into_iter().zip(&values) {
            let kind =
                self.framed(target.scope, |this| this.typed(parameter, parameter.field("declarator")))?.1.decayed();
            self.blame(parameter);
            let given = self.given(value, kind.referent())?;
            let value = self.initialise(kind.referent(), &given)?;
            arguments.push(self.allocate(value, kind.referent().clone()));
        }
        if arguments.len() < values.len() {
            return self.refuse_at(node, format!("`{}` does not take {} arguments", target.name(), values.len()));
        }
        if self.is_method(&target) {
            target.object = Some(if self.machine.is_connected() {
                let value = self.default_object(target.scope, &Start::Zero)?;
                self.allocate(value, Type::Class(target.scope))
            } else {
                self.settled_object(target.scope)?
            });
        }
        self.blame(node);
        let result = self.invoke(&target, &arguments)?;
        self.blame(node);
        if result.kind == Type::Auto { self.load(&result) } else { self.whole(&result) }
    }

    /// An argument from outside, for a parameter of type `kind`.
    fn given(&mut self, value: &Value, kind: &Type) -> Result<Operand> {
        match (value, value.number(), kind) {
            (_, Some(number), Type::Integer(to)) if to.bits() == 64 && to.is_signed => {
                // No caller in C++ could have had a larger number to pass.
                Ok(Operand::integer(self.without_overflow(number, *to), *to))
            }
            (_, Some(number), Type::Integer(to)) if to.bits() > 1 && *to != Integer::CHAR => {
                Ok(Operand::integer(self.wrapped(number, *to), *to))
            }
            (_, Some(number), _) => Ok(Operand::integer(number, Integer::LONG_LONG)),
            (Value::Items(items), _, Type::Pointer(_)) if is_text(items.tag) => Ok(self.characters(items)),
            (Value::Items(items), ..) if is_text(items.tag) => Ok(Operand::value(value.clone(), Type::string())),
            (Value::Items(items), ..) if !kind.is_number() => {
                let part = |(at, item): (usize, &Value)| {
                    let own = match kind {
                        Type::Class(class) => {
                            self.class(*class)?.fields.get(at).map(|field| field.kind.clone()).transpose()?
                        }
                        _ => kind.parts().get(at).or(kind.parts().first()).cloned(),
                    };
                    let own = own.filter(|own| own.is_number());
                    own.map_or_else(|| self.refuse("this parameter cannot be given these numbers"), Ok)
                        .and_then(|own| self.given(item, &own))
                };
                items.values().iter().enumerate().map(part).collect::<Result<Vec<_>>>().map(Operand::list)
            }
            (Value::Either(_), ..) if kind.is_string() => Ok(Operand::value(value.clone(), Type::string())),
            _ => self.refuse("this parameter can be given only numbers, and no pairs"),
        }
    }

    /// The formula's result, which must be a whole number whatever its type.
    pub(super) fn whole(&mut self, result: &Operand) -> Result<Value> {
        let Type::Real(precision) = result.kind else { return self.integer(result).map(Value::Int) };
        let real = self.real(result, precision)?;
        Ok(self.machine.whole(real, Cause::NotWhole).into())
    }

    /// Makes the strings, the globals and the `static` variables that the entry may reach.
    fn load_file(&mut self, entry: &Target<'f>) -> Result<()> {
        let file = self.file;
        let is_program = self.machine.is_connected();
        let attribute = file
            .tree
            .tokens
            .iter()
            .find(|token| token.is_any(&["constructor", "destructor"]))
            .map(|token| token.span.clone());
        if let Some(span) = file.outline.may_run.clone().or(attribute).filter(|_| is_program) {
            self.machine.span = span;
            return Err(self.refusal(
                "this code cannot be read for certain, and it may run before `main`",
                "correct or remove it",
            ));
        }
        let variables = file.outline.variables.iter().map(|&(scope, at)| (scope, file.tree.node(at)));
        let is_constant = |one: &Node| one.parent().is_marked(&["const", "constexpr"]);
        let changing: HashSet<&str> =
            variables.clone().map(|one| one.1).filter(|one| !is_constant(one)).map(name_of).collect();
        let variables: Vec<(usize, Node, bool)> =
            variables.map(|(scope, one)| (scope, one, is_program && !self.is_quiet(one, &changing))).collect();
        let class = file.outline.scopes[entry.scope].class.map(|at| file.tree.node(at));
        let roots = variables.iter().filter(|one| one.2).map(|one| one.1.parent()).chain(class).chain([entry.function]);
        let words = file.reach(roots.collect()).0;
        let is_string =
            |node: &Node| node.kind().ends_with("string_literal") && node.parent().kind() != "concatenated_string";
        for node in
            file.tree.root().descendants().filter(|node| is_string(node) || node.kind() == "concatenated_string")
        {
            self.blame(node);
            let codes = literal::string(node)
                .map(|codes| codes.into_iter().chain([0]).map(|code| Value::int(code.into())).collect::<Vec<_>>());
            let kind = Type::Sequence(Sequence::BuiltIn, Type::CHAR.into(), codes.as_ref().map(Vec::len));
            let value = codes.map_or_else(
                || self.unknown("only strings of plain ASCII are supported"),
                |codes| Items::new("array", codes).into(),
            );
            let string = self.allocate(value, kind);
            self.keep_constant(&string);
            self.frozen(&string, "a string literal")?;
            self.notes[node.index].operand = Some(string);
        }
        let is_static = |node: &Node| {
            node.role() == "declarator" && node.parent().kind() == "declaration" && node.parent().is_marked(&["static"])
        };
        for declarator in file.tree.root().descendants().filter(is_static).filter(|one| words.contains(name_of(*one))) {
            if declarator.ancestors().any(|outer| outer.kind() == "compound_statement") {
                let room = self.allocate(Value::ABSENT, Type::Closure(0));
                self.lasting.insert(declarator.index, Ok(room));
            }
        }
        for (scope, declarator, has_effects) in
            variables.into_iter().filter(|one| one.2 || words.contains(name_of(one.1)))
        {
            let owned = self.owned.len();
            let made = self.attempt(|this| this.framed(scope, |this| this.global(declarator)))?;
            if let Err(reason) = &made {
                self.owned.drain(owned..).for_each(|(object, _)| self.machine.release(object));
                if has_effects {
                    return Err(reason.clone());
                }
            }
            self.lasting.insert(declarator.index, made);
        }
        Ok(())
    }

    /// Whether making a global surely has no effect on anything else. `changing` are the globals that are not constant.
    fn is_quiet(&self, declarator: Node<'f>, changing: &HashSet<&str>) -> bool {
        let kind = declarator.parent().field("type");
        let is_quiet = |node: Node| match node.kind() {
            "call_expression" => node.field("function").is_some_and(|callee| {
                let name = callee.field("field").or(callee.field("name")).unwrap_or(callee);
                QUIET.split(' ').any(|quiet| name.has_word(&[quiet]))
            }),
            "assignment_expression" | "update_expression" | "pointer_expression" | "subscript_expression" => false,
            _ => !matches!(node.word(), "cin" | "cout"),
        };
        let value = initialiser(declarator);
        // A variable that is still 0 can make it crash before `main`, and so can a string that is made from 0.
        let is_string = kind.is_some_and(|kind| kind.has_word(&["string"]));
        let may_crash = value.is_some_and(|value| {
            let has_null = value.tokens().iter().any(|token| token.is_any(&["0", "NULL", "nullptr"]));
            is_string && has_null || value.tokens().iter().any(|token| changing.contains(&*token.text))
        });
        !may_crash
            && value.into_iter().flat_map(Node::descendants).all(is_quiet)
            && !self.file.reach(kind.into_iter().chain(value).collect()).1
    }

    pub(super) fn keep_constant(&mut self, variable: &Operand) {
        if let Held::Place(Value::Pointer(pointer)) = &variable.held {
            self.constants.insert(pointer.object);
        }
    }

    fn global(&mut self, declarator: Node<'f>) -> Result<Operand> {
        let declaration = declarator.parent();
        self.heed(self.file.uncertainty(declaration))?;
        let (name, kind) = self.typed(declaration, Some(declarator))?;
        self.blame(declarator);
        if name.is_empty()
            || declaration.is_marked(&["extern"])
            || matches!(kind, Type::Reference(..)) && !self.machine.is_connected()
        {
            return self.refuse(format!("`{name}` has no value of its own here"));
        }
        if self.machine.is_connected() {
            let variable = self.made(declarator, &kind, &Start::Static)?;
            if declaration.is_marked(&["const", "constexpr"]) && kind.is_number() {
                self.keep_constant(&variable);
            }
            return Ok(variable);
        }
        let known = self.attempt(|this| this.sure(|this| this.made(declarator, &kind, &Start::Static)))?;
        let kind = known.as_ref().map_or(kind, |variable| variable.kind.clone());
        let Some(reason) = self.change_of(declarator, &kind)? else {
            return known.inspect(|variable| self.keep_constant(variable));
        };
        let value = self.fresh(&kind, &Start::Unknown(reason))?;
        Ok(self.allocate(value, kind))
    }

    /// Does `work` for something that must be the same in every call: it may use only constants, and must not fail.
    pub(super) fn sure<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let span = self.machine.span.clone();
        let was_dead = self.machine.is_dead();
        let (outcome, accesses) = self.watched(work)?;
        self.machine.span = span;
        if let Some(fault) = self.machine.last_fault().filter(|_| self.machine.is_dead() && !was_dead) {
            return self.refuse(format!("this constant has no sure value: {fault}"));
        }
        if accesses.iter().any(|access| access.is_write || !self.constants.contains(&access.object)) {
            return self.refuse("this keeps the value from the first call, whichever that is");
        }
        Ok(outcome)
    }

    /// Why a variable that outlives a call has no sure value, if some code may change it.
    pub(super) fn change_of(&mut self, declarator: Node<'f>, kind: &Type) -> Result<Option<Stop>> {
        let declaration = declarator.parent();
        let name = name_of(declarator);
        // A constructor can set even a `const` member.
        let is_member = declaration.kind() == "field_declaration" && !declaration.is_marked(&["static"]);
        let is_const = declaration.is_marked(&["const", "constexpr"]) && !is_member;
        let points =
            self.holds(kind, &|part| matches!(part, Type::Pointer(_) | Type::Reference(..) | Type::Stream(_)))?;
        let leaf = std::iter::successors(Some(kind), |kind| kind.parts().last().filter(|_| kind.rank() > 0))
            .last()
            .unwrap_or(kind);
        // Even a copy of an item of a `vector<bool>` can write to it, and so can a copy of an array in a struct.
        let is_leaky = self.holds(leaf, &|part| part.rank() > 0 || *part == Type::Integer(Integer::BIT))?;
        let span = match kind {
            Type::Closure(_)
                if !declarator.has_word(&["mutable"])
                    && declaration
                        .tokens()
                        .windows(3)
                        .any(|run| run[0].is("=") && run[1].is("[") && run[2].is("]")) =>
            {
                None
            }
            _ if points || is_leaky && !is_const || kind.any(&|part| matches!(part, Type::Closure(_))) => {
                Some(declarator.span())
            }
            _ if is_const => None,
            _ if is_member && let Some(span) = self.file.first_use_of_this() => Some(span),
            _ => self.file.first_write(name, kind.rank(), kind.any(&|part| matches!(part, Type::Map(_)))),
        };
        let here = std::mem::replace(&mut self.machine.span, span.clone().unwrap_or_default());
        let remedy = if is_member && initialiser(declarator).is_none() {
            "check a function that makes the object and calls this"
        } else {
            "make it a `static const`"
        };
        let reason = self.refusal(format!("the formula reads `{name}`, and this may change it"), remedy);
        self.machine.span = here;
        Ok(span.map(|_| reason))
    }

    /// A `static` variable of a function, where its declaration is reached.
    pub(super) fn static_variable(&mut self, declarator: Node<'f>, kind: &Type) -> Result<Operand> {
        let Some(Ok(room)) = self.lasting.get(&declarator.index).cloned() else {
            return self.unsupported(declarator.parent());
        };
        self.blame(declarator);
        let made = |this: &mut Self| this.sure(|this| this.made(declarator, kind, &Start::Static));
        if let Type::Reference(..) = kind {
            return self.unsupported(declarator);
        }
        let is_inferred = kind.any(&|part| matches!(part, Type::Auto | Type::Sequence(Sequence::BuiltIn, _, None)));
        let kind = &if is_inferred { self.scoped(made)?.kind } else { kind.clone() };
        let Some(reason) = self.change_of(declarator, kind)? else {
            return made(self).inspect(|variable| self.keep_constant(variable));
        };
        let (Held::Place(Value::Pointer(pointer)), Some(true)) =
            (&room.held, self.frame.instance.map(|at| at < self.file.tree.size()))
        else {
            return self.refuse("a `static` variable that changes is not supported in a template or a lambda");
        };
        self.machine.touch(pointer.object);
        let is_there = self.machine.presence(&self.machine.peek(pointer.object)).0;
        let is_new = self.machine.not(is_there);
        self.when(is_new, &mut |this| {
            let first = this.scoped(|this| made(this).and_then(|variable| this.load(&variable)))?;
            let value =
                if this.machine.is_connected() { first } else { this.fresh(kind, &Start::Unknown(reason.clone()))? };
            this.machine.set(pointer.object, value)
        })?;
        Ok(Operand { kind: kind.clone(), ..room })
    }
}
