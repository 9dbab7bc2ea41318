//! Defines and calls functions.

use std::rc::Rc;

use super::{DICT, Frame, Function, Handle, Interpreter, METHOD, Method, fields, skipped};
use crate::error::{Setting, advice};
use crate::source::front::Job;
use crate::source::machine::{Callee, Entries, Items, Result, Runner, TUPLE, Value, constant_text};
use crate::source::python::syntax::{Argument, Def, DefId, Expr, ExprKind, Passing};
use crate::source::text::Span;
use crate::text;

#[derive(Clone, Default)]
pub struct Arguments<'i> {
    pub positional: Vec<Value>,
    pub keywords: Vec<(&'i str, Value)>,
}

impl From<Vec<Value>> for Arguments<'_> {
    fn from(positional: Vec<Value>) -> Self {
        Self { positional, keywords: Vec::new() }
    }
}

impl Arguments<'_> {
    pub fn take(&mut self, keyword: &str) -> Option<Value> {
        let place = self.keywords.iter().position(|given| given.0 == keyword)?;
        Some(self.keywords.remove(place).1)
    }
}

impl<'i> Interpreter<'i, '_> {
    /// The value of a `def` or a `lambda`.
    pub(super) fn define(&mut self, id: DefId) -> Result<Value> {
        let def = &self.file.outline.definitions[id];
        let decorators = self.values(&def.decorators)?;
        let defaults = def
            .parameters
            .iter()
            .map(|parameter| parameter.default.as_ref().map(|default| self.value(default)).transpose());
        let defaults = defaults.collect::<Result<_>>()?;
        let function = Function {
            def: id,
            defaults,
            outer: self.enclosing(),
            kind: Method::OfObject,
            is_cached: false,
            caches_all: false,
        };
        let mut value = self.handle(Handle::Function(Rc::new(function)));
        for (decorator, written) in decorators.into_iter().zip(&def.decorators).rev() {
            self.at(&written.span);
            value = self.apply(decorator, vec![value].into())?;
        }
        Ok(value)
    }

    /// The function `value` with another `kind`, or with a cache.
    pub(super) fn decorated(&mut self, value: &Value, change: impl FnOnce(&mut Function)) -> Result<Value> {
        let mut function = match self.handled(value) {
            Some(Handle::Function(function)) if function.kind == Method::OfObject => Function::clone(function),
            _ => return self.machine.unsupported("this decorator is followed only on a plain function"),
        };
        change(&mut function);
        Ok(self.handle(Handle::Function(Rc::new(function))))
    }

    pub(super) fn call_written(
        &mut self,
        callee: &'i Expr<'i>,
        written: &'i [Argument<'i>],
        span: &Span,
    ) -> Result<Value> {
        // Many contest programs read a number this way.
        let function = match callee.kind {
            ExprKind::Name("eval") if self.machine.is_connected() => {
                return self.machine.unsupported("`eval` is not followed");
            }
            _ => self.value(callee)?,
        };
        if let (ExprKind::Name(name), Some(_)) = (&callee.kind, function.number()) {
            return self
                .machine
                .refuse(format!("`{name}` is a variable here, not a function"), "rename it, or write `*`");
        }
        let mut arguments = Arguments::default();
        for Argument { keyword, value } in written {
            match keyword {
                Some(keyword) => arguments.keywords.push((keyword, self.value(value)?)),
                None => arguments.positional.append(&mut self.values([value])?),
            }
        }
        self.at(span);
        let is_spread = written.iter().any(|argument| matches!(argument.value.kind, ExprKind::Starred(_)));
        if is_spread && self.library_name(&function).as_deref() != Some("print") {
            self.machine.plain(&Items::new(TUPLE, arguments.positional.iter().cloned()))?;
        }
        self.apply(function, arguments)
    }

    pub(super) fn apply(&mut self, function: Value, mut arguments: Arguments<'i>) -> Result<Value> {
        match (&function, self.handled(&function).cloned()) {
            _ if self.machine.is_dead() => Ok(Value::NONE),
            (Value::Either(_), _) => {
                self.cases(function, &mut |this, function| this.apply(function, arguments.clone()))
            }
            (Value::Handle(instance, _), Some(Handle::Function(function))) => {
                self.invoke(&function, *instance, arguments)
            }
            (_, Some(Handle::Library(path))) => self.library_call(&path, arguments),
            (_, Some(Handle::Class(..))) => self.instantiate(&function, arguments),
            (_, Some(Handle::Way(names))) => self.call_into_file(&names, function, arguments),
            (Value::Items(method), _) if method.tag == METHOD => {
                let [function, receiver] = fields(method);
                if let Some(name) = self.library_name(&function) {
                    return self
                        .cases(receiver, &mut |this, receiver| this.method(&name[1..], receiver, arguments.clone()));
                }
                arguments.positional.insert(0, receiver);
                self.apply(function, arguments)
            }
            _ => self.machine.refuse(format!("{} cannot be called", self.noun(&function)), "write a product with `*`"),
        }
    }

    fn invoke(&mut self, function: &Function<'i>, instance: usize, arguments: Arguments) -> Result<Value> {
        let outline = &self.file.outline;
        let def = &outline.definitions[function.def];
        if let Some(span) = &def.pauses {
            self.at(span);
            return self.machine.unsupported("`yield` and `async` are not followed");
        }
        let values = self.parameter_values(function, arguments)?;
        if function.is_cached {
            if values.iter().any(|value| value.any(&mut |part| matches!(part, Value::Real(_) | Value::Bool(_)))) {
                return self.machine.refuse("a cache takes 1, 1.0 and `True` for one argument", "pass integers");
            }
            let has_own_equality = outline.has_member(&["__eq__", "__hash__"]);
            for value in &values {
                if has_own_equality || self.noun(value) != "a object" {
                    self.check_key(value)?;
                }
            }
        }
        let names = &outline.functions[function.def.0];
        let parameters: Vec<&str> = def.parameters.iter().map(|parameter| parameter.name).collect();
        let callee = Callee {
            code: function.def.0,
            instance,
            name: def.name,
            doc: def.doc.as_deref(),
            parameters: &parameters,
            is_cached: function.is_cached,
            caches_all: function.caches_all,
        };
        let result = self.call(&callee, values, &mut |this, values| {
            let scope = Rc::new(this.scope(&names.locals, Some(names), function.outer.clone()));
            let result = this.labelled(&mut |this, end| {
                let frame = Frame { returns: Some(end), ..this.inner_frame(&scope) };
                this.framed(frame, |this| {
                    parameters.iter().zip(&values).try_for_each(|(name, value)| this.bind(name, value.clone()))?;
                    this.block(&def.body)?;
                    Ok(Value::None(this.machine.source.line(&def.span).max(1)))
                })
            });
            this.close(scope);
            result
        })?;
        if !self.machine.is_connected() && skipped::has_pointer(&result) {
            self.trace.shares(def.name, &result);
            self.trace.cached.extend(function.is_cached.then(|| result.clone()));
        }
        Ok(result)
    }

    /// One value for each parameter.
    fn parameter_values(&mut self, function: &Function, mut arguments: Arguments) -> Result<Vec<Value>> {
        let def = &self.file.outline.definitions[function.def];
        let mut positional = std::mem::take(&mut arguments.positional).into_iter();
        let mut values = Vec::new();
        for (parameter, default) in def.parameters.iter().zip(&function.defaults) {
            let given = match parameter.passing {
                Passing::Position => positional.next(),
                Passing::Either => positional.next().or_else(|| arguments.take(parameter.name)),
                Passing::Keyword => arguments.take(parameter.name),
                Passing::OtherPositions => Some(self.machine.items(TUPLE, positional.by_ref())?),
                Passing::OtherKeywords => Some(self.boxed(Entries::new(DICT))),
            };
            values.push(given.or_else(|| default.clone()).map_or_else(|| self.wrong_arguments(def), Ok)?);
        }
        if positional.next().is_some() || !arguments.keywords.is_empty() {
            return self.wrong_arguments(def);
        }
        Ok(values)
    }

    fn wrong_arguments<T>(&self, def: &Def) -> Result<T> {
        let names = text::joined(def.parameters.iter().map(|parameter| parameter.name), ", ");
        let message = format!("these arguments do not fit `{}({names})`", def.name);
        if def.name == "__init__" && !self.machine.is_connected() {
            return self.machine.refuse(
                message,
                advice!["make the object with one value for each, in the file or in ", Setting::Call],
            );
        }
        self.machine.refuse(message, "pass one value for each parameter")
    }

    /// In the call: a call of a method by its bare name or through its class, or of a function in another language.
    fn call_into_file(&mut self, names: &[&str], way: Value, arguments: Arguments<'i>) -> Result<Value> {
        let candidates = self.other.map_or(&self.file.candidates[..], |other| other.candidates());
        let is_class =
            candidates.iter().any(|candidate| candidate.owners.last().map(String::as_str) == names.last().copied());
        if is_class && arguments.positional.is_empty() {
            return Ok(way);
        } else if is_class && self.other.is_none() {
            let class = self.machine.get(self.globals[names[0]])?;
            return self.instantiate(&class, arguments);
        }
        let count = arguments.positional.len() + arguments.keywords.len();
        let index = crate::source::entry::called(candidates, names, count).map_err(|error| self.machine.stop(error))?;
        let Some(other) = self.other else {
            return self.entry_function(index).and_then(|function| self.apply(function, arguments));
        };
        let mut values = Vec::new();
        for value in &arguments.positional {
            let is_pair = value
                .items()
                .is_some_and(|items| items.tag == TUPLE && items.values().iter().all(|item| item.number().is_some()));
            values.push(if is_pair || constant_text(value).is_some() {
                value.clone()
            } else {
                self.integer(value)?.into()
            });
        }
        if !arguments.keywords.is_empty() {
            return self.machine.refuse("this language has no keyword arguments", "pass plain values");
        }
        let span = self.machine.span.clone();
        let result = other.run(self.machine, Job::Function(index, values));
        self.at(&span);
        result
    }

    /// Calls a candidate from outside the file. The result must be a whole number.
    pub fn enter(&mut self, index: usize, arguments: Vec<Value>) -> Result<Value> {
        let span = &self.file.exported[index].span;
        self.at(span);
        let function = self.entry_function(index)?;
        let result = self.apply(function, arguments.into())?;
        // A program's driver prints what it is given, and 3.0 is not 3.
        if self.machine.is_connected() {
            return self.cases(result, &mut |this, result| match result {
                Value::Int(_) => Ok(result),
                Value::None(_) => this.no_number(&result),
                _ => this.machine.unsupported("the result may be something other than an `int`"),
            });
        }
        if let Some(last) = self.file.outline.definitions[self.file.exported[index].def].body.last() {
            self.at(&last.span);
        }
        self.result(result)
    }
}
