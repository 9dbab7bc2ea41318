//! Calls of the file's own functions: passing their arguments, and running them.

use std::ops::RangeInclusive;

use super::initialise::Start;
use super::names::Meaning;
use super::spelling::Path;
use super::statement::RETURN;
use super::{Held, Local, Operand, Run, Type};
use crate::source::cpp::read::{GLOBAL, Node, TYPE_KEYWORDS, library};
use crate::source::machine::{Callee, Cause, Result, Runner, Value, by_digits};

/// A function, a method, a constructor or a lambda, about to be called.
#[derive(Clone)]
pub struct Target<'f> {
    pub function: Node<'f>,
    pub scope: usize,
    /// The object of a method, or the closure.
    pub object: Option<Operand>,
    /// A template's arguments, as far as they are written.
    pub types: Vec<Type>,
    /// How a constructor finds the members.
    pub start: Option<Start>,
}

impl<'f> Target<'f> {
    pub fn new(function: Node<'f>, scope: usize) -> Self {
        Self { function, scope, object: None, types: Vec::new(), start: None }
    }

    pub fn is_template(&self) -> bool {
        self.function.parent().kind() == "template_declaration"
            || parameters(self.function).iter().any(|one| one.has_word(&["auto"]))
    }

    pub fn name(&self) -> &'f str {
        let name = head(self.function).and_then(|head| head.field("declarator")).and_then(|name| name.tokens().last());
        name.map_or("lambda", |name| &name.text)
    }
}

/// The part of a definition that holds its parameters.
pub fn head(function: Node<'_>) -> Option<Node<'_>> {
    function.field("declarator")?.layers().find(|layer| layer.kind().ends_with("function_declarator"))
}

pub fn parameters(function: Node<'_>) -> Vec<Node<'_>> {
    let list = head(function).and_then(|head| head.field("parameters"));
    let is_void = |parameter: &Node| matches!(parameter.tokens(), [only] if only.is("void"));
    list.into_iter().flat_map(Node::children).filter(|parameter| !is_void(parameter)).collect()
}

/// How many arguments a definition can take.
pub fn arities(function: Node) -> RangeInclusive<usize> {
    let all = parameters(function);
    all.iter().filter(|parameter| parameter.field("default_value").is_none()).count()..=all.len()
}

impl<'f> Run<'f, '_> {
    /// The type that `callee` names, if `callee(x)` is a cast.
    pub(super) fn named_cast(&mut self, callee: Node<'f>) -> Result<Option<Type>> {
        let Some(path) = Path::read(callee.tokens()) else { return Ok(None) };
        if TYPE_KEYWORDS.contains(&path.last()) {
            self.type_of(callee).map(Some)
        } else {
            self.named_type(&path, callee)
        }
    }

    pub(super) fn call(&mut self, node: Node<'f>) -> Result<Operand> {
        let [callee, list] = [self.part(node, "function")?, self.part(node, "arguments")?];
        if callee.kind() == "field_expression" {
            return self.method(callee, list);
        }
        let Some(path) = Path::read(callee.tokens()) else {
            return self.expression(callee).and_then(|closure| self.call_closure(closure, list));
        };
        if TYPE_KEYWORDS.contains(&path.last()) {
            return self.type_of(callee).and_then(|kind| self.cast(&kind, list));
        }
        let definitions = match self.meaning(&path, callee)? {
            Meaning::Library => return self.library_call(&path, callee, list),
            Meaning::Functions(definitions) => definitions,
            _ if !path.arguments.is_empty() => return self.unsupported(callee),
            Meaning::Type(kind) => return self.cast(&kind, list),
            Meaning::Operand(closure) => return self.call_closure(closure, list),
        };
        let arguments = self.arguments(list, false)?;
        let types: Result<Vec<Type>> = path.arguments.iter().map(|kind| self.spelt_type(kind, callee)).collect();
        self.blame(callee);
        let Some(mut target) = self.chosen(&definitions, &arguments, callee)? else {
            return self.library_function(&path, callee, &arguments);
        };
        target.types = types?;
        if self.is_method(&target) {
            target.object = Some(self.this()?).filter(|object| object.kind == Type::Class(target.scope));
        }
        let result = self.invoke(&target, &arguments)?;
        if target.scope == GLOBAL && library::is_c_function(target.name()) && !self.machine.is_dead() {
            self.blame(callee);
            self.require_as_built_in(target.name(), &arguments, &result)?;
        }
        Ok(result)
    }

    /// A compiler may put its own code in place of a function that has the name and the types of one of C's.
    fn require_as_built_in(&mut self, name: &str, arguments: &[Operand], result: &Operand) -> Result<()> {
        let is_usual = match (name, arguments, &result.kind) {
            ("abs" | "labs" | "llabs", [given], Type::Integer(_)) if matches!(given.kind, Type::Integer(_)) => {
                let [given, result] = [self.integer(given)?, self.integer(result)?];
                let size = self.machine.abs(given);
                let agrees = self.machine.equal(size, result);
                self.machine.fail_unless(agrees, Cause::BuiltIn);
                true
            }
            (_, _, kind) => !self.file.is_c && !matches!(kind, Type::Real(_)),
        };
        if is_usual { Ok(()) } else { Err(self.refusal(format!("the compiler may use its own `{name}`"), "rename it")) }
    }

    /// Whether it needs an object. One that is defined outside its class is taken to, which does no harm.
    pub(super) fn is_method(&self, target: &Target) -> bool {
        self.file.outline.scopes[target.scope].class.is_some() && !target.function.is_marked(&["static"])
    }

    fn call_closure(&mut self, closure: Operand, list: Node<'f>) -> Result<Operand> {
        let Type::Closure(index) = closure.kind else {
            return self.refuse("only a function or a lambda can be called");
        };
        let arguments = self.arguments(list, false)?;
        let object = Operand::place(self.place(&closure)?, closure.kind);
        self.invoke(
            &Target { object: Some(object), ..Target::new(self.closures[index].node, self.closures[index].scope) },
            &arguments,
        )
    }

    fn method(&mut self, callee: Node<'f>, list: Node<'f>) -> Result<Operand> {
        let object = self.object_of(callee)?;
        let object = if let Held::Value(_) = object.held { self.housed(object) } else { object };
        let name = self.part(callee, "field")?;
        if name.tokens().len() != 1 {
            return self.unsupported(name);
        }
        // The object is found first, so the arguments must not move it.
        self.locals.push(("", Local::Variable(object.clone())));
        let arguments = self.arguments(list, false);
        self.locals.pop();
        let arguments = arguments?;
        self.blame(name);
        let Type::Class(class) = object.kind else { return self.library_method(&object, name.word(), &arguments) };
        self.heed(self.file.doubt_about(name.word()))?;
        let is_declared = !self.file.outline.declared(class, name.word(), usize::MAX).is_empty();
        let Some(Meaning::Functions(definitions)) =
            is_declared.then(|| self.entity(class, name.word(), name)).transpose()?
        else {
            return self.unsupported(name);
        };
        let Some(target) = self.chosen(&definitions, &arguments, name)? else { return self.unsupported(name) };
        let object = Operand::place(self.place(&object)?, object.kind);
        self.invoke(&Target { object: Some(object), ..target }, &arguments)
    }

    pub(super) fn invoke(&mut self, target: &Target<'f>, arguments: &[Operand]) -> Result<Operand> {
        let function = target.function;
        let span = self.machine.span.clone();
        if self.notes[function.index].reads_digits.is_none() {
            self.heed(self.file.doubt_about(target.name()).or_else(|| self.file.uncertainty(function)))?;
            let reads = function.has_word(&["getchar", "getchar_unlocked"]) && function.has_word(&["while", "for"]);
            self.notes[function.index].reads_digits = Some(reads && target.name() != "main");
        }
        if !arities(function).contains(&arguments.len()) {
            return self.refuse(format!("`{}` does not take {} arguments", target.name(), arguments.len()));
        }
        self.framed(target.scope, |this| {
            let (names, kinds, mut values) = this.pass(target, arguments, &span)?;
            this.frame.result = this.result_type(target, &names, &kinds)?;
            let instance = this.frame.instance.expect("the arguments have given it");
            // With its place among the arguments, a call on one object is never taken for a call on another.
            values.extend(target.object.as_ref().map(|object| this.place(object)).transpose()?);
            let all_names = [&names[..], &["this"]].concat();
            let callee = Callee {
                code: function.index,
                instance,
                name: target.name(),
                doc: None,
                parameters: &all_names,
                is_cached: false,
                caches_all: false,
            };
            this.machine.span = span;
            let mut body = |this: &mut Self, values: Vec<Value>| {
                let mut work = |this: &mut Self| this.scoped(|this| this.enter(target, &names, &kinds, &values));
                if this.notes[function.index].reads_digits == Some(true) {
                    by_digits(this, &mut work)
                } else {
                    work(this)
                }
            };
            let result =
                if this.machine.is_dead() { Value::NONE } else { Runner::call(this, &callee, values, &mut body)? };
            Ok(Operand::of(result, &this.frame.result))
        })
    }

    /// In the new frame, settles the instance. Gives the parameters' names, types and values.
    fn pass(
        &mut self,
        target: &Target<'f>,
        arguments: &[Operand],
        span: &std::ops::Range<usize>,
    ) -> Result<(Vec<&'f str>, Vec<Type>, Vec<Value>)> {
        let mut closure = None;
        match &target.object {
            Some(object @ Operand { kind: Type::Closure(index), .. }) => {
                closure = Some(*index);
                self.open(&self.closures[*index].clone(), object)?;
            }
            Some(object) => self.locals.push(("this", Local::Static(object.clone()))),
            None => {}
        }
        let is_generic = closure.is_some() || target.is_template();
        self.frame.instance = (!is_generic).then_some(target.function.index);
        let mut key = self.deduce(target, arguments)?;
        let mut passed = (Vec::new(), Vec::new(), Vec::new());
        for (at, parameter) in parameters(target.function).into_iter().enumerate() {
            let (name, pattern) = self.typed(parameter, parameter.field("declarator"))?;
            let given = match arguments.get(at) {
                Some(given) => given.clone(),
                None => self.part(parameter, "default_value").and_then(|value| self.expression(value))?,
            };
            self.machine.span = span.clone();
            let operand = self.received(&pattern.decayed(), &given)?;
            let is_reference = matches!(pattern, Type::Reference(..));
            passed.2.push(if let (Held::Value(value), false) = (&operand.held, is_reference) {
                value.clone()
            } else {
                self.place(&operand)?
            });
            passed.1.push(if is_reference { Type::Reference(operand.kind.into(), false) } else { operand.kind });
            passed.0.push(name);
        }
        if is_generic {
            key.extend(passed.1.iter().cloned());
            let key = (target.function.index, closure, key);
            let index = self.instances.iter().position(|known| *known == key).unwrap_or(self.instances.len());
            self.instances.extend(Some(key).filter(|_| index == self.instances.len()));
            self.machine.spend(index / 8)?;
            self.frame.instance = Some(self.file.tree.size() + index);
        }
        Ok(passed)
    }

    /// Declares the type parameters of a template, and gives their types.
    fn deduce(&mut self, target: &Target<'f>, arguments: &[Operand]) -> Result<Vec<Type>> {
        let template = Some(target.function.parent()).filter(|parent| parent.kind() == "template_declaration");
        let variables: Vec<Node> =
            template.into_iter().flat_map(|one| one.fields("parameters")).flat_map(Node::children).collect();
        if variables.len() < target.types.len() {
            return self.refuse("this function does not take these types");
        }
        let first = self.locals.len();
        for (at, variable) in variables.iter().enumerate() {
            let ("type_parameter_declaration", [_, name]) = (variable.kind(), variable.tokens()) else {
                return self.refuse_at(*variable, "only plain type parameters are supported");
            };
            self.locals.push((&name.text, Local::Type(target.types.get(at).cloned().unwrap_or(Type::Parameter(at)))));
        }
        let mut found: Vec<(usize, Type)> = target.types.iter().cloned().enumerate().collect();
        for (parameter, given) in parameters(target.function).into_iter().zip(arguments).filter(|_| template.is_some())
        {
            let pattern = self.typed(parameter, parameter.field("declarator"))?.1;
            self.completed(&pattern.decayed(), &given.kind, &mut found)?;
        }
        let settled = variables.iter().enumerate().map(|(at, variable)| {
            let mut kinds: Vec<&Type> = found.iter().filter(|one| one.0 == at).map(|one| &one.1).collect();
            kinds.dedup();
            let [kind] = kinds[..] else {
                return self.refuse_at(
                    *variable,
                    format!("the arguments do not give `{}` one type", self.locals[first + at].0),
                );
            };
            self.locals[first + at].1 = Local::Type(kind.clone());
            Ok(kind.clone())
        });
        settled.collect()
    }

    fn result_type(&mut self, target: &Target<'f>, names: &[&'f str], kinds: &[Type]) -> Result<Type> {
        let function = target.function;
        let trailing = head(function)
            .and_then(|head| head.child("trailing_return_type"))
            .and_then(|arrow| arrow.children().next());
        let kind = match (trailing, function.field("type")) {
            (Some(trailing), _) if trailing.has_word(&["decltype"]) => return self.unsupported(trailing),
            (Some(trailing), _) => self.type_of(trailing)?,
            (None, Some(_)) => self.typed(function, function.field("declarator"))?.1,
            (None, None) if target.start.is_some() => Type::Void,
            (None, None) if function.kind() == "lambda_expression" => Type::Auto,
            (None, None) => Type::INT,
        };
        if kind != Type::Auto || self.file.script_names.is_some() && function.kind() == "function_definition" {
            return Ok(kind);
        }
        self.frame.is_deduced = true;
        let instance = self.frame.instance.expect("the arguments have given it");
        match self.results.insert(instance, Type::Auto) {
            Some(Type::Auto) => {
                self.refuse_at(function, "the type that this function returns cannot be worked out; write it out")
            }
            known => {
                let survey = |this: &mut Self| {
                    this.receive(names, kinds, &vec![Value::NONE; names.len()]);
                    Ok(this.part(function, "body").and_then(|body| this.first_result(body))?.unwrap_or(Type::Void))
                };
                let kind = known.map_or_else(|| self.unevaluated(|this| this.scoped(survey)), Ok)?;
                self.results.insert(instance, kind.clone());
                Ok(kind)
            }
        }
    }

    fn receive(&mut self, names: &[&'f str], kinds: &[Type], values: &[Value]) {
        for ((name, kind), value) in names.iter().zip(kinds).zip(values) {
            // A symbol that stands for an argument has no bounds of its own.
            let value = if let (Type::Integer(kind), Value::Int(number)) = (kind, value) {
                number.within(kind.range()).into()
            } else {
                value.clone()
            };
            self.machine.label(name, &value);
            let variable = self.housed(Operand::of(value, kind));
            self.locals.push((name, Local::Variable(variable)));
        }
    }

    fn enter(&mut self, target: &Target<'f>, names: &[&'f str], kinds: &[Type], values: &[Value]) -> Result<Value> {
        let function = target.function;
        self.receive(names, kinds, values);
        if let Some(start) = &target.start {
            self.prepare(function, start)?;
        }
        self.labelled(&mut |this, end| {
            this.frame.exits[RETURN] = Some(end);
            this.part(function, "body").and_then(|body| this.statement(body))?;
            if target.name() == "main" && target.scope == GLOBAL {
                return Ok(Value::int(0));
            }
            // C minds only if the result is used.
            if this.file.is_c && this.machine.is_connected() {
                return Ok(Value::UNASSIGNED);
            }
            if this.frame.result != Type::Void {
                this.blame(head(function).unwrap_or(function));
                this.machine.fail(Cause::NoReturn);
            }
            Ok(Value::NONE)
        })
    }
}
