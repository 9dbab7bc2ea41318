//! Variables, their scopes, and imports.

use std::rc::Rc;

use super::{Handle, Interpreter, Scope};
use crate::error::{Error, Setting, advice};
use crate::source::machine::{Blank, Cause, Object, Result, Value, text};
use crate::source::python::outline::{FunctionNames, library};
use crate::source::python::syntax::{Expr, ExprKind, Import, Stmt, StmtKind};
use crate::source::text::foreign;

/// A file that imports only these may be a sketch, which needs no import for `ceil`. Any other is a real program.
const SKETCH_IMPORTS: [&str; 4] = ["math", "typing", "__future__", "sys"];

/// The built-ins that a misspelt name is most likely meant to be.
const USUAL: &str = "abs all any bool divmod enumerate int len list map max min pow range round sorted sum tuple zip";

impl<'i> Interpreter<'i, '_> {
    /// Every global has its variable from the start, so that it is there on every path.
    pub(super) fn declare_globals(&mut self) {
        let outline = &self.file.outline;
        for mention in outline.mentions.iter().flatten().chain(outline.call.iter().flat_map(|call| &call.1)) {
            if !self.globals.contains_key(mention.name) {
                let value =
                    if library::is_builtin(mention.name) { self.library(mention.name) } else { Value::UNASSIGNED };
                self.globals.insert(mention.name, self.machine.allocate(value));
            }
        }
    }

    /// A scope inside `outer` with a variable for each of `names`, which are sorted.
    pub(super) fn scope(
        &mut self,
        names: &[&'i str],
        function: Option<&'i FunctionNames<'i>>,
        outer: Option<Rc<Scope<'i>>>,
    ) -> Scope<'i> {
        let variables = names.iter().map(|&name| (name, self.machine.allocate(Value::UNASSIGNED))).collect();
        Scope { variables, function, is_class: false, outer }
    }

    /// Ends the variables of `scope`, unless a function that was made in it may still use them.
    pub(super) fn close(&mut self, scope: Rc<Scope<'i>>) {
        if let Some(scope) = Rc::into_inner(scope) {
            scope.variables.iter().for_each(|variable| self.machine.release(variable.1));
        }
    }

    /// The scope that a function or a comprehension made here can see. That of a class's body is not.
    pub(super) fn enclosing(&self) -> Option<Rc<Scope<'i>>> {
        self.frame
            .scope
            .as_ref()
            .and_then(|scope| if scope.is_class { scope.outer.clone() } else { Some(scope.clone()) })
    }

    fn local(&self, name: &str) -> Option<Object> {
        let mut scope = self.frame.scope.as_deref()?;
        loop {
            if let Some(variable) = scope.variable(name) {
                return Some(variable);
            }
            if scope.function.is_some_and(|function| !function.globals.is_empty() && function.globals.contains(name)) {
                return None;
            }
            scope = scope.outer.as_deref()?;
        }
    }

    pub(super) fn variable(&self, name: &str) -> Result<Object> {
        let is_renamed = name.starts_with("__") && !name.ends_with("__") && !self.file.outline.classes.is_empty();
        if is_renamed {
            return self
                .machine
                .refuse(format!("inside a class Python renames `{name}`"), "drop one leading underscore");
        }
        let found = self.local(name).or_else(|| self.globals.get(name).copied());
        found.map_or_else(|| self.machine.unsupported(format!("`{name}` is no variable here")), Ok)
    }

    pub(super) fn bind(&mut self, name: &str, value: Value) -> Result<()> {
        self.machine.label(name, &value);
        self.machine.set(self.variable(name)?, value)
    }

    pub(super) fn read(&mut self, name: &'i str) -> Result<Value> {
        self.trace.ran(&self.machine.span);
        if self.is_in_call()
            && self.local(name).is_none()
            && let Some(way) = self.way(vec![name])?
        {
            return Ok(way);
        }
        let mut variable = self.variable(name)?;
        let is_unassigned =
            |this: &Self, variable| matches!(this.machine.peek(variable), Value::Blank(Blank::Unassigned));
        if is_unassigned(self, variable) {
            // A class's body reads the global until it binds the name itself.
            if self.frame.scope.as_ref().is_some_and(|scope| scope.is_class && scope.outer.is_none()) {
                variable = self.globals.get(name).copied().unwrap_or(variable);
            }
            let mut mentions = self.file.outline.mentions.iter().flatten();
            if self.globals.get(name) == Some(&variable)
                && is_unassigned(self, variable)
                && !mentions.any(|one| one.name == name && one.binds())
            {
                return self.implied(name);
            }
        }
        let value = self.machine.get(variable)?;
        self.machine.label(name, &value);
        Ok(value)
    }

    /// In the call, the handle for `names` if they lead to a function of the file other than a plain global.
    pub(super) fn way(&mut self, names: Vec<&'i str>) -> Result<Option<Value>> {
        let last = names[names.len() - 1];
        if let Some(other) = self.other {
            other.check_name(last).map_err(crate::source::machine::Stop::Halted)?;
        }
        let is_on_way = |candidate: &crate::source::entry::Candidate| {
            let is_global = self.other.is_none() && candidate.owners.is_empty() && names.len() == 1;
            !is_global && candidate.name == last || candidate.owners.iter().any(|owner| owner == last)
        };
        let candidates = self.other.map_or(&self.file.candidates[..], |other| other.candidates());
        let is_own_global = self.other.is_none()
            && names.len() == 1
            && self.file.exported.iter().any(|one| one.name == last && one.class.is_none() && !one.has_receiver);
        let is_pasted =
            self.file.exported.iter().any(|one| one.name == last && one.class.is_none() && one.has_receiver);
        Ok((is_pasted || !is_own_global && candidates.iter().any(is_on_way)).then(|| self.handle(Handle::Way(names))))
    }

    /// A global that nothing binds.
    fn implied(&mut self, name: &'i str) -> Result<Value> {
        let outline = &self.file.outline;
        let is_typed = self.is_in_call() || outline.call.is_none() && outline.inputs.is_some();
        let is_sketch = !self.machine.is_connected()
            && outline.imports.iter().all(|import| SKETCH_IMPORTS.contains(&import.module));
        let (path, import) = match name {
            "math" | "functools" | "itertools" | "sys" => (name.to_owned(), format!("import {name}")),
            "cache" | "lru_cache" => (String::new(), format!("from functools import {name}")),
            _ => (format!("math.{name}"), format!("from math import {name}")),
        };
        if library::IMPLIED.contains(&name) && (is_typed || is_sketch) {
            let warning = advice![format!("`{name}` is taken from `math`; Python itself needs `{import}`")];
            if !is_typed {
                self.file.warn(warning);
            }
            return Ok(self.library(&path));
        }
        if name == "true" || name == "false" {
            return Err(self.machine.stop(foreign(format!("`{name}` is C or Java; write `True` or `False`"))));
        } else if name == "Math" {
            return Err(self.machine.stop(foreign("`Math.` is Java or JavaScript; write plain `abs`, `max`, `floor`")));
        }
        let scopes = std::iter::successors(self.frame.scope.as_deref(), |scope| scope.outer.as_deref());
        let locals = scopes.flat_map(|scope| &scope.variables).map(|variable| variable.0);
        let globals = outline.mentions.iter().flatten().filter(|mention| mention.binds()).map(|mention| mention.name);
        let functions = self.other.iter().flat_map(|other| other.candidates()).chain(&self.file.candidates);
        let own = locals.chain(globals).chain(functions.map(|function| function.name.as_str()));
        let help = match crate::text::closest(name, own.chain(USUAL.split(' ')).chain(library::IMPLIED)) {
            _ if name == path || path.is_empty() || name.len() > 2 && library::is_in_math(name) => {
                advice![format!("add `{import}`")]
            }
            Some(similar) => advice![format!("did you mean `{similar}`?")],
            None if is_typed => advice!["assign it first; a formula is given x y x1 y1 x2 y2 w h r1 c1 r2 c2 s1 s2"],
            None => advice!["define it, or make it a parameter and say what it is with ", Setting::Call],
        };
        self.machine.refuse(format!("unknown name {}", crate::text::quoted(name)), help)
    }

    /// What `module.name` stands for.
    pub(super) fn member(&mut self, module: &str, name: &'i str) -> Value {
        self.trace.shares(name, &Value::NONE);
        match (module, name) {
            ("math", "inf") => Value::Infinity(true),
            ("sys", "maxsize") => Value::int(i64::MAX.into()),
            ("string", "ascii_lowercase") => text("abcdefghijklmnopqrstuvwxyz").into(),
            _ => self.library(&format!("{module}.{name}")),
        }
    }

    pub(super) fn import(&mut self, import: &'i Import<'i>) -> Result<()> {
        self.at(&import.span);
        if self.machine.is_connected() && !library::is_sure(import.module, import.member) {
            return self.machine.unsupported(format!("this import of `{}` is not followed", import.module));
        }
        let is_code = |statement: &&Stmt| match &statement.kind {
            StmtKind::Import(imports) => imports.iter().any(|import| import.module != "__future__"),
            kind => !matches!(kind, StmtKind::Expr(Expr { kind: ExprKind::Text(_), .. })),
        };
        let code = self.file.outline.statements.iter().find(is_code);
        if import.module == "__future__" && code.is_some_and(|code| code.span.start < import.span.start) {
            self.machine.fail(Cause::Raised);
        }
        let value = match import.member {
            Some("*") => return self.import_all(import.module),
            Some(member) => self.member(import.module, member),
            // `import a.b` binds `a`.
            None if import.module.starts_with(&format!("{}.", import.name)) => self.library(import.name),
            None => self.library(import.module),
        };
        self.bind(import.name, value)
    }

    /// Binds `modules` and their names as a site does, which leaves the built-ins as they are.
    pub fn supply(&mut self, modules: &[&'static str]) -> Result<()> {
        for &module in modules {
            let members = library::members(module)
                .into_iter()
                .flatten()
                .filter(|name| module != "sys" && !library::is_builtin(name));
            for (name, value) in members
                .map(|name| (name, self.member(module, name)))
                .collect::<Vec<_>>()
                .into_iter()
                .chain([(module, self.library(module))])
            {
                if let Some(&variable) = self.globals.get(name) {
                    self.machine.set(variable, value)?;
                }
            }
        }
        Ok(())
    }

    pub(super) fn import_all(&mut self, module: &str) -> Result<()> {
        let members: Option<Vec<&'static str>> = library::members(module).map(Iterator::collect);
        let mut globals: Vec<(&str, Object)> = self.globals.iter().map(|(&name, &variable)| (name, variable)).collect();
        globals.sort_unstable();
        for (name, variable) in globals {
            let old = self.machine.peek(variable);
            let is_own = !matches!(old, Value::Blank(_)) && self.library_name(&old).is_none();
            let may_be_bound = match &members {
                Some(members) if let Some(member) = members.iter().find(|member| **member == name) => {
                    let value = self.member(module, member);
                    self.machine.set(variable, value)?;
                    continue;
                }
                Some(_) => {
                    is_own
                        && name.len() > 2
                        && name != name.to_uppercase()
                        && !["math", "functools", "itertools"].contains(&module)
                }
                None => !name.starts_with('_'),
            };
            if may_be_bound {
                let error = Error::input(format!("this import may change what {} means", crate::text::quoted(name)));
                let reason = self.machine.stop(error.help("import the names that are needed, one by one"));
                self.machine.set(variable, Value::Blank(Blank::Unknown(reason)))?;
            }
        }
        Ok(())
    }
}

impl Scope<'_> {
    pub(super) fn variable(&self, name: &str) -> Option<Object> {
        self.variables.binary_search_by(|variable| variable.0.cmp(name)).ok().map(|at| self.variables[at].1)
    }
}
