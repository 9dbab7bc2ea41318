//! What the statements that were skipped may have changed, so that no formula rests on it.

use std::collections::HashSet;

use super::iterate::may_be_lazy;
use super::{Handle, Interpreter};
use crate::error::{Error, Setting, advice};
use crate::source::machine::{Blank, Object, Result, Stop, Value};
use crate::source::python::outline::{Mention, Reach, Role, Time};
use crate::source::python::syntax::{Stmt, StmtKind};
use crate::source::text::Span;

/// What the formula has used, to be held against the code that was skipped.
pub struct Trace<'i> {
    /// For each byte of the source, whether a name or a change that begins there was run.
    pub has_run: Vec<bool>,
    /// Each attribute that was read and each function that gave something which can change, with that value.
    shared: Vec<(&'i str, Value)>,
    /// What cached functions gave. The real program shares it with every other call.
    pub cached: Vec<Value>,
    /// The statements of the top level whose functions skipped code may call.
    callable: HashSet<usize>,
    pub skipped: HashSet<usize>,
    /// What each global held while skipped code may have called a function that uses it.
    held: Vec<(&'i str, Value)>,
    /// The cached functions that skipped code may have called.
    filled: Vec<Value>,
}

impl<'i> Trace<'i> {
    pub fn new(bytes: usize) -> Self {
        Self {
            has_run: vec![false; bytes + 1],
            shared: Vec::new(),
            cached: Vec::new(),
            callable: HashSet::new(),
            skipped: HashSet::new(),
            held: Vec::new(),
            filled: Vec::new(),
        }
    }

    #[inline]
    pub fn ran(&mut self, span: &Span) {
        self.has_run[span.start] = true;
    }

    /// Has statement `index` and its functions held against the formula, since not all of it was run.
    pub fn counts_as_skipped(&mut self, index: usize) {
        self.skipped.insert(index);
    }

    pub fn shares(&mut self, name: &'i str, value: &Value) {
        let is_known = |known: &(&str, Value)| known.0 == name && (known.1.is(value) || !has_pointer(value));
        if self.shared.len() < 10_000 && !self.shared.iter().rev().take(64).any(is_known) {
            self.shared.push((name, value.clone()));
        }
    }
}

pub fn has_pointer(value: &Value) -> bool {
    value.any(&mut |part| matches!(part, Value::Pointer(_)))
}

impl Interpreter<'_, '_> {
    /// Makes unknown what statement `index` may change, by itself or through the functions that it may call.
    pub(super) fn skip(&mut self, index: usize, reason: &Stop) -> Result<()> {
        let outline = &self.file.outline;
        self.trace.skipped.insert(index);
        self.note_caches(index);
        let callable = self.callable_from(index);
        let inner = callable.iter().flat_map(|&at| &outline.mentions[at]).filter(|mention| mention.time == Time::Later);
        let is_definition =
            matches!(outline.statements[index].kind, StmtKind::Assign(..) | StmtKind::Def(_) | StmtKind::Class(_));
        for mention in outline.mentions[index].iter().filter(|mention| mention.time != Time::Later).chain(inner) {
            let variable = self.globals[mention.name];
            let value = self.machine.peek(variable);
            let is_held = |held: &(&str, Value)| held.0 == mention.name && held.1.is(&value);
            if has_pointer(&value) && !self.trace.held.iter().any(is_held) {
                self.trace.held.push((mention.name, value.clone()));
            }
            // What a function only takes hold of is looked at afterwards, since it may be the formula itself.
            let objects = match mention.reach() {
                _ if mention.name == "*" => {
                    self.at(&mention.span);
                    self.import_all("")?;
                    continue;
                }
                _ if mention.binds() => vec![variable],
                Some(_) if mention.time != Time::Later && value.any(&mut |part| self.is_generator(part)) => {
                    return Err(self.may_change(mention));
                }
                _ if self.reach(mention, &value) == Some(Reach::Changes) => self.objects_below(&value, 0),
                Some(Reach::Takes(levels)) if mention.time != Time::Later => self.objects_below(&value, levels),
                _ => continue,
            };
            let is_its_own = mention.binds() && mention.time == Time::Surely && is_definition;
            let reason = if is_its_own { reason.clone() } else { self.may_change(mention) };
            objects.into_iter().try_for_each(|object| self.machine.forget(object, reason.clone()))?;
        }
        self.trace.callable.extend(callable);
        self.freeze_for_caches();
        Ok(())
    }

    /// Notes the cached functions that statement `index` may call.
    fn note_caches(&mut self, index: usize) {
        let is_cached = |handle: &Handle| matches!(handle, Handle::Function(function) if function.is_cached);
        if self.handles.iter().any(is_cached) {
            let named = self.file.outline.mentions[index].iter().map(|mention| self.globals[mention.name].into());
            let mut reached = self.reachable(named.chain(self.trace.filled.iter().cloned()).collect());
            reached.retain(|value| self.handled(value).is_some_and(is_cached));
            self.trace.filled = reached;
        }
    }

    /// The pointers, functions and classes that code can come to from `pending`, each once.
    fn reachable(&self, mut pending: Vec<Value>) -> Vec<Value> {
        let mut found = Vec::new();
        let (mut objects, mut handles) = (HashSet::new(), HashSet::new());
        while let Some(value) = pending.pop() {
            match (&value, self.handled(&value)) {
                (Value::Pointer(pointer), _) if objects.insert(pointer.object) => {
                    pending.push(self.machine.peek(pointer.object));
                }
                (Value::Handle(at, _), Some(Handle::Function(function))) if handles.insert(*at) => {
                    let free = &self.file.outline.functions[function.def.0].free;
                    let variables =
                        free.iter().filter_map(|name| function.captured(name).or(self.globals.get(name).copied()));
                    pending.extend(variables.map(Value::from).chain(function.defaults.iter().flatten().cloned()));
                }
                (Value::Handle(at, _), Some(Handle::Class(members))) if handles.insert(*at) => {
                    pending.extend(members.variables.iter().map(|member| Value::from(member.1)));
                }
                _ => {
                    pending.extend(value.parts().into_iter().filter(|part| part.number().is_none()).cloned());
                    continue;
                }
            }
            found.push(value);
        }
        found
    }

    /// A cache that skipped code has filled misses any later change to what its function reads.
    fn freeze_for_caches(&mut self) {
        for value in self.reachable(self.trace.filled.clone()) {
            if let Value::Pointer(pointer) = value
                && !matches!(self.machine.peek(pointer.object), Value::Blank(Blank::Unassigned))
            {
                self.machine.freeze(pointer.object, "something that a cached function may have used");
            }
        }
    }

    fn is_generator(&self, value: &Value) -> bool {
        matches!(self.handled(value), Some(Handle::Generator(..)))
    }

    /// What `mention` may do to `value`. A call may change what its callee holds, and a mere look changes an iterator
    /// or a `defaultdict`.
    fn reach(&self, mention: &Mention, value: &Value) -> Option<Reach> {
        let has_factory = || self.objects_below(value, 0).iter().any(|object| self.factories.contains_key(object));
        let is_touchy = || mention.time != Time::Later && (may_be_lazy(value) || has_factory());
        match mention.role {
            Role::Call(_) => Some(Reach::Changes),
            Role::Read(_) if is_touchy() => Some(Reach::Changes),
            _ => mention.reach(),
        }
    }

    /// The statements with a function that statement `index` may call.
    fn callable_from(&mut self, index: usize) -> Vec<usize> {
        let outline = &self.file.outline;
        let is_passed_on = |mention: &&Mention| matches!(mention.role, Role::Read(_));
        let passed_on: HashSet<&str> =
            outline.mentions.iter().flatten().filter(is_passed_on).map(|mention| mention.name).collect();
        // A plain function that is only ever called by its name cannot be called without it.
        let name_needed = |statement: &Stmt| match statement.kind {
            StmtKind::Def(def) => {
                let is_inner = |other: &&crate::source::python::syntax::Def| {
                    other.span.start > statement.span.start
                        && outline.statement_at(&other.span) == outline.statement_at(&statement.span)
                };
                let has_inner = outline.definitions.defs.iter().filter(is_inner).count() > 1;
                let def = &outline.definitions[def];
                let is_plain = def.decorators.is_empty() && def.pauses.is_none() && !has_inner;
                Some(def.name).filter(|name| is_plain && !passed_on.contains(name))
            }
            _ => None,
        };
        let needed: Vec<Option<&str>> = outline.statements.iter().map(name_needed).collect();
        let mut found: Vec<usize> = (0..needed.len()).filter(|&at| needed[at].is_none() || at == index).collect();
        let mut next = 0;
        while let Some(&at) = found.get(next) {
            for mention in outline.mentions[at].iter().filter(|mention| at == index || mention.time == Time::Later) {
                let new: Vec<usize> =
                    (0..needed.len()).filter(|at| needed[*at] == Some(mention.name) && !found.contains(at)).collect();
                found.extend(new);
            }
            next += 1;
        }
        found
    }

    /// The lists, dicts and objects that lie `levels` or more levels down in `value`.
    pub(super) fn objects_below(&self, value: &Value, levels: usize) -> Vec<Object> {
        let mut found = Vec::new();
        let mut seen = HashSet::new();
        let mut pending = vec![(value.clone(), levels)];
        while let Some((value, levels)) = pending.pop() {
            match &value {
                Value::Pointer(pointer) if seen.insert((pointer.object, levels)) => {
                    found.extend((levels == 0).then_some(pointer.object));
                    pending.push((self.machine.peek(pointer.object), levels));
                }
                _ if let Some(Handle::Function(function)) = self.handled(&value) => {
                    pending.extend(function.defaults.iter().flatten().map(|default| (default.clone(), 0)));
                    // It may hand out what it has captured.
                    for &(name, levels) in &self.file.outline.functions[function.def.0].taken {
                        let variable = function.captured(name).filter(|&variable| seen.insert((variable, levels)));
                        pending.extend(variable.map(|variable| (self.machine.peek(variable), levels)));
                    }
                }
                _ => {
                    let inner = value.parts().into_iter().filter(|part| part.number().is_none());
                    pending.extend(inner.map(|part| (part.clone(), levels.saturating_sub(1))));
                }
            }
        }
        found
    }

    fn may_change(&mut self, mention: &Mention) -> Stop {
        self.at(&mention.span);
        let error = Error::input(format!("the formula uses `{}`, which this may change", mention.name));
        self.machine
            .stop(error.help(advice!["set it once, before any input is read, or run the file with ", Setting::Program]))
    }

    /// Refuses if code that was skipped could have changed, in some less plain way, any of the objects that were `read`.
    pub(super) fn check_skipped(&mut self, read: &HashSet<Object>) -> Result<()> {
        let outline = &self.file.outline;
        if self.trace.skipped.is_empty() {
            return Ok(());
        }
        let may_run = |mention: &&Mention| {
            let at = outline.statement_at(&mention.span);
            self.trace.skipped.contains(&at) || self.trace.callable.contains(&at) && mention.time == Time::Later
        };
        let attributes = outline.attributes.iter().filter(|mention| {
            let at = outline.statement_at(&mention.span);
            self.trace.skipped.contains(&at)
                || self.trace.callable.contains(&at)
                    && matches!(outline.statements[at].kind, StmtKind::Def(_) | StmtKind::Class(_))
        });
        let names = outline.mentions.iter().flatten().filter(may_run);
        let mut found = None;
        for (mention, is_attribute) in names.map(|one| (one, false)).chain(attributes.map(|one| (one, true))) {
            let is_result = matches!(mention.role, Role::Call(_));
            let mut values: Vec<Value> = self
                .trace
                .shared
                .iter()
                .filter(|one| one.0 == mention.name && (is_attribute || is_result))
                .map(|one| one.1.clone())
                .collect();
            if !is_attribute && mention.time == Time::Later {
                values.push(self.machine.peek(self.globals[mention.name]));
                values.extend(self.trace.held.iter().filter(|one| one.0 == mention.name).map(|one| one.1.clone()));
            }
            let reaches = |levels| {
                values.iter().flat_map(|value| self.objects_below(value, levels)).any(|object| read.contains(&object))
            };
            let fills = |value: &Value| value.object().is_some_and(|object| self.factories.contains_key(&object));
            let may_change = match mention.reach() {
                Some(_) if values.iter().any(fills) => reaches(0),
                Some(Reach::Takes(levels)) => reaches(levels),
                Some(Reach::Changes) => reaches(0),
                _ => is_attribute && mention.binds() && !values.is_empty(),
            };
            if may_change && !self.trace.has_run[mention.span.start] {
                found = Some(mention);
                break;
            }
        }
        if let Some(mention) = found {
            return Err(self.may_change(mention));
        }
        // With other arguments, or beside it in a closure, the formula's own code may change what it reads.
        let variables: HashSet<Object> = self.globals.values().copied().collect();
        let is_used = |at: usize| {
            let end = outline.statements.get(at + 1).map_or(self.machine.source.file.end, |next| next.span.start);
            self.trace.has_run[outline.statements[at].span.start..end].contains(&true)
        };
        let is_unseen = |span: &&Span| {
            span.start < self.machine.source.file.end
                && !self.trace.has_run[span.start]
                && is_used(outline.statement_at(span))
        };
        let unseen = outline
            .changes
            .iter()
            .find(is_unseen)
            .filter(|_| read.iter().any(|object| !variables.contains(object) && self.can_be_changed(*object)));
        let Some(span) = unseen else { return Ok(()) };
        self.at(span);
        self.machine.unsupported("this may change a list or a variable that the formula uses")
    }

    /// Whether `object` is anything but a class's variable for one of its methods.
    fn can_be_changed(&self, object: Object) -> bool {
        self.handled(&self.machine.peek(object)).is_none()
    }
}
