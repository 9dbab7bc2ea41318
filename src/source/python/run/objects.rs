//! Classes, their objects, and attributes.

use std::rc::Rc;

use super::call::Arguments;
use super::{Frame, Handle, Interpreter, METHOD, Method, OBJECT, Scope, record, tag_of};
use crate::source::machine::{Blank, Cause, Entries, Result, Runner, Value};
use crate::source::python::outline::{library, sorted};
use crate::source::python::syntax::{Argument, ClassId, ExprKind};

/// Methods that change what a dot or a call of the class does.
const SPECIAL: [&str; 8] =
    ["__new__", "__getattribute__", "__setattr__", "__del__", "__slots__", "__get__", "__set__", "__set_name__"];

impl<'i> Interpreter<'i, '_> {
    pub(super) fn class(&mut self, id: ClassId) -> Result<()> {
        let outline = &self.file.outline;
        let (class, members) = (&outline.definitions[id], &outline.classes[id.0]);
        let is_object = |base: &Argument| base.keyword.is_none() && matches!(base.value.kind, ExprKind::Name("object"));
        if members.iter().any(|name| SPECIAL.contains(name))
            || !class.decorators.is_empty()
            || !class.bases.iter().all(is_object)
        {
            self.at(&class.span);
            return self.machine.unsupported(format!(
                "a decorator, a base or a special method of `{}` may change what its methods do",
                class.name
            ));
        }
        let scope =
            Rc::new(Scope { is_class: true, ..self.scope(&sorted(members.iter().copied()), None, self.enclosing()) });
        self.framed(Frame { scope: Some(scope.clone()), ..Frame::default() }, |this| this.block(&class.body))?;
        let value = self.handle(Handle::Class(scope));
        self.bind(class.name, value)
    }

    /// An object of `class` with no attributes. With `None`, its methods are the functions of the top level.
    fn bare_object(&mut self, class: &Value) -> Result<Value> {
        let mut entries = Entries::new(OBJECT);
        self.machine.put(&mut entries, Value::int(0), class.clone())?;
        Ok(self.boxed(entries))
    }

    fn has_member(&self, class: &Value, name: &str) -> bool {
        matches!(self.handled(class), Some(Handle::Class(members)) if members.variable(name).is_some())
    }

    pub(super) fn instantiate(&mut self, class: &Value, arguments: Arguments<'i>) -> Result<Value> {
        let object = self.bare_object(class)?;
        if self.has_member(class, "__init__") {
            let init = self.class_attribute(class, Some(&object), "__init__")?;
            let result = self.apply(init, arguments)?;
            let has_result = result.alternatives().into_iter().filter(|one| !matches!(one.1, Value::None(_)));
            has_result.for_each(|one| self.machine.fail_if(one.0, Cause::Raised));
        } else if !arguments.positional.is_empty() || !arguments.keywords.is_empty() {
            return self.machine.refuse("this class takes no arguments", "give it an `__init__`");
        }
        Ok(object)
    }

    /// A function of the file, with `self` already given if it is a method.
    pub(super) fn entry_function(&mut self, index: usize) -> Result<Value> {
        let function = &self.file.exported[index];
        let outline = &self.file.outline;
        // A driver calls it as Python does, and knows only the class `Solution`.
        let is_driven = self.machine.is_connected();
        let Some(id) = function.class else {
            let value = self.machine.get(self.globals[function.name])?;
            return Ok(if function.has_receiver && !is_driven {
                record(METHOD, [value, self.bare_object(&Value::NONE)?])
            } else {
                value
            });
        };
        let class = self.machine.get(self.globals[outline.definitions[id].name])?;
        if is_driven && outline.definitions[id].name != "Solution" {
            return self.machine.refuse("the function is in a class other than `Solution`", "rename the class");
        } else if !function.has_receiver && !is_driven {
            return self.attribute(class, function.name);
        }
        let before = self.machine.snapshot();
        let object = match self.instantiate(&class, Arguments::default()) {
            // Its `__init__` needs arguments or is not understood. A method that uses nothing of that still has a value.
            Err(stop) if stop.is_refusal() && !is_driven => {
                self.machine.restore(&before);
                let object = self.bare_object(&class)?;
                for mention in outline.attributes.iter().filter(|mention| mention.binds()) {
                    self.set_attribute(&object, mention.name, Value::Blank(Blank::Unknown(stop.clone())))?;
                }
                self.trace.counts_as_skipped(outline.statement_at(&function.span));
                object
            }
            made => made?,
        };
        self.attribute(object, function.name)
    }

    fn attribute_key(&mut self, name: &'i str) -> Result<Value> {
        if name.starts_with("__") {
            return self
                .machine
                .refuse(format!("Python gives `{name}` a meaning of its own"), "drop one leading underscore");
        }
        let next = self.attribute_keys.len() as i128 + 1;
        Ok(Value::int(*self.attribute_keys.entry(name).or_insert(next)))
    }

    /// `object.name`.
    pub(super) fn attribute(&mut self, object: Value, name: &'i str) -> Result<Value> {
        self.trace.ran(&self.machine.span);
        self.cases(object, &mut |this, object| {
            let contents =
                if let Value::Pointer(pointer) = &object { this.machine.read(pointer)? } else { Value::NONE };
            let value = match (this.handled(&object).cloned(), contents) {
                (Some(Handle::Library(path)), _) if library::surely_has(&path, name) => {
                    return Ok(this.member(&path, name));
                }
                (Some(Handle::Library(path)), _) => {
                    return this.machine.unsupported(format!("`{path}.{name}` is not followed"));
                }
                (Some(Handle::Way(names)), _) => match this.way([&names[..], &[name]].concat())? {
                    Some(way) => return Ok(way),
                    None if this.other.is_none() => {
                        this.machine.get(this.globals[names[0]]).and_then(|class| this.attribute(class, name))?
                    }
                    None => {
                        return this
                            .machine
                            .refuse(format!("there is no function `{name}` in it"), "check the spelling");
                    }
                },
                (Some(Handle::Class(..)), _) => this.class_attribute(&object, None, name)?,
                (_, Value::Entries(entries)) if entries.tag == OBJECT => {
                    let key = this.attribute_key(name)?;
                    let own = this.machine.entry_in(&object, &key)?;
                    let (is_own, own) = this.machine.presence(&own);
                    let class = this.machine.entry_in(&object, &Value::int(0))?;
                    this.branch(is_own, &mut |this| this.machine.defined(own.clone()), &mut |this| {
                        this.class_attribute(&class, Some(&object), name)
                    })?
                }
                _ if let Value::None(_) = object => return this.no_number(&object),
                (_, contents) => {
                    let shapes = if let Value::Pointer(_) = object { contents } else { object.clone() }.alternatives();
                    if !library::has_method(tag_of(&shapes[0].1), name) {
                        return this.no_method(name, &object);
                    }
                    return Ok(record(METHOD, [this.library(&format!(".{name}")), object]));
                }
            };
            if !this.machine.is_connected() {
                this.trace.shares(
                    name,
                    if value.items().is_some_and(|items| items.tag == METHOD) { &Value::NONE } else { &value },
                );
            }
            Ok(value)
        })
    }

    fn class_attribute(&mut self, class: &Value, object: Option<&Value>, name: &str) -> Result<Value> {
        let variable = match self.handled(class) {
            Some(Handle::Class(members)) => members.variable(name),
            _ => self
                .file
                .exported
                .iter()
                .any(|function| function.name == name)
                .then(|| self.globals.get(name).copied())
                .flatten(),
        };
        let Some(variable) = variable else {
            return self.machine.refuse(format!("the class has no `{name}` of its own"), "define it in the class");
        };
        let value = self.machine.get(variable)?;
        self.cases(value, &mut |this, value| {
            let Some(Handle::Function(function)) = this.handled(&value) else { return Ok(value) };
            Ok(match (function.kind, object) {
                (Method::OfObject, Some(object)) => record(METHOD, [value, object.clone()]),
                (Method::OfClass, _) => record(METHOD, [value, class.clone()]),
                _ => value,
            })
        })
    }

    pub(super) fn set_attribute(&mut self, object: &Value, name: &'i str, value: Value) -> Result<()> {
        match (object, self.handled(object).cloned()) {
            (_, Some(Handle::Class(members))) if let Some(variable) = members.variable(name) => {
                self.machine.set(variable, value)
            }
            (Value::Pointer(pointer), _) if tag_of(&self.machine.read(pointer)?) == OBJECT => {
                // A property of that name would refuse, or run code.
                let class = self.machine.entry_in(object, &Value::int(0))?;
                if let Some(Handle::Class(members)) = self.handled(&class)
                    && let Some(variable) = members.variable(name)
                {
                    self.machine.get(variable)?;
                }
                let key = self.attribute_key(name)?;
                self.machine.put_at(pointer, &key, &value)
            }
            _ => {
                self.machine.unsupported(format!("assigning to an attribute of {} is not followed", self.noun(object)))
            }
        }
    }
}
