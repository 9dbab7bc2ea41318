//! Python's meaning, as calls on the machine.
//!
//! A list, a dict or an object is a pointer to its contents. A tuple, a string, a range and an iterator are items with
//! a tag of their own, and a function, a class or a part of the library is a handle.

mod arithmetic;
mod builtins;
mod call;
mod collections;
mod expression;
mod format;
mod iterate;
mod load;
mod names;
mod objects;
mod skipped;
mod statement;
mod strings;

use std::collections::HashMap;
use std::rc::Rc;

use super::File;
use super::outline::FunctionNames;
use super::syntax::{Comprehension, DefId};
use crate::source::front::Front;
use crate::source::machine::{
    Blank, Cause, Items, Label, Machine, Number, Object, Precision, Result, Runner, TEXT, TUPLE, Tag, Value,
};
use crate::source::text::Span;

const LIST: Tag = "list";
const DEQUE: Tag = "deque";
const SET: Tag = "set";
const DICT: Tag = "dict";
const OBJECT: Tag = "object";
const RANGE: Tag = "range";
/// A function, and the value that it is given first.
const METHOD: Tag = "method";

/// Python allows 1,000 levels of recursion. A call through a cache takes two, as does a generator with its consumer.
const MAX_DEPTH: usize = 450;

#[derive(Clone)]
enum Handle<'i> {
    Function(Rc<Function<'i>>),
    /// With the variable of each member.
    Class(Rc<Scope<'i>>),
    /// Something of Python's own by its whole name, such as `abs`, `math.ceil`, or `.append` for a method.
    Library(Rc<str>),
    Generator(&'i Comprehension<'i>, Option<Rc<Scope<'i>>>),
    /// In the call: the namespaces, classes and function that lead into the file, whatever its language.
    Way(Vec<&'i str>),
}

#[derive(Clone)]
struct Function<'i> {
    def: DefId,
    /// One for each parameter.
    defaults: Vec<Option<Value>>,
    outer: Option<Rc<Scope<'i>>>,
    kind: Method,
    is_cached: bool,
    caches_all: bool,
}

impl Function<'_> {
    /// The variable of an enclosing function that `name` stands for.
    fn captured(&self, name: &str) -> Option<Object> {
        std::iter::successors(self.outer.as_deref(), |scope| scope.outer.as_deref())
            .find_map(|scope| scope.variable(name))
    }
}

/// What a function is given first when it is reached through a dot.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Method {
    OfObject,
    OfClass,
    Static,
}

/// The variables of a call, a comprehension or a class's body.
struct Scope<'i> {
    /// Sorted by name.
    variables: Vec<(&'i str, Object)>,
    function: Option<&'i FunctionNames<'i>>,
    is_class: bool,
    outer: Option<Rc<Scope<'i>>>,
}

/// Where the running code is.
#[derive(Clone, Default)]
struct Frame<'i> {
    /// `None` at the top level.
    scope: Option<Rc<Scope<'i>>>,
    returns: Option<Label>,
    /// Where `break` and `continue` go.
    exits: Option<[Label; 2]>,
    /// What becomes of a `StopIteration`, if an iterator runs this code.
    in_iterator: Option<Cause>,
    /// How many calls and comprehensions are under way.
    depth: usize,
}

pub struct Interpreter<'i, 'm> {
    machine: &'i mut Machine<'m>,
    file: &'i File<'i>,
    /// The file that the call goes into, if that is in another language.
    other: Option<&'i dyn Front>,
    precision: Precision,
    frame: Frame<'i>,
    globals: HashMap<&'i str, Object>,
    handles: Vec<Handle<'i>>,
    libraries: HashMap<Rc<str>, usize>,
    /// The number that is each attribute's key in an object. Key 0 has the class.
    attribute_keys: HashMap<&'i str, i128>,
    /// What makes the missing values of each `defaultdict`.
    factories: HashMap<Object, Value>,
    /// The file through which standard input is read.
    input_layer: Option<&'static str>,
    trace: skipped::Trace<'i>,
}

impl<'m> Runner<'m> for Interpreter<'_, 'm> {
    #[inline]
    fn machine(&mut self) -> &mut Machine<'m> {
        self.machine
    }
}

impl<'i, 'm> Interpreter<'i, 'm> {
    pub fn new(machine: &'i mut Machine<'m>, file: &'i File<'i>, other: Option<&'i dyn Front>) -> Self {
        // Text with no function in it is a formula, and not a program that Python would run. Printed code is exact too.
        let is_mathematics = file.outline.inputs.is_some() && file.exported.is_empty() || machine.rules.keeps_calls;
        let mut interpreter = Self {
            trace: skipped::Trace::new(machine.source.text.len()),
            machine,
            file,
            other,
            precision: if is_mathematics { Precision::Exact } else { Precision::Double },
            frame: Frame::default(),
            globals: HashMap::new(),
            handles: Vec::new(),
            libraries: HashMap::new(),
            attribute_keys: HashMap::new(),
            factories: HashMap::new(),
            input_layer: None,
        };
        interpreter.declare_globals();
        interpreter
    }

    /// Puts what happens next down to the code at `span`.
    #[inline]
    fn at(&mut self, span: &Span) {
        self.machine.span = span.clone();
    }

    fn is_in_call(&self) -> bool {
        self.machine.source.line(&self.machine.span) == 0
    }

    fn handle(&mut self, handle: Handle<'i>) -> Value {
        let may_hold = matches!(handle, Handle::Function(_) | Handle::Class(_));
        self.handles.push(handle);
        Value::Handle(self.handles.len() - 1, may_hold.then(|| self.machine.allocate(Value::NONE)))
    }

    fn library(&mut self, path: &str) -> Value {
        if !self.libraries.contains_key(path) {
            self.libraries.insert(path.into(), self.handles.len());
            self.handles.push(Handle::Library(path.into()));
        }
        Value::Handle(self.libraries[path], None)
    }

    fn handled(&self, value: &Value) -> Option<&Handle<'i>> {
        if let Value::Handle(index, _) = value { Some(&self.handles[*index]) } else { None }
    }

    fn library_name(&self, value: &Value) -> Option<Rc<str>> {
        if let Some(Handle::Library(path)) = self.handled(value) { Some(path.clone()) } else { None }
    }

    /// The frame of a call or a comprehension that begins here.
    fn inner_frame(&mut self, scope: &Rc<Scope<'i>>) -> Frame<'i> {
        let Frame { in_iterator, depth, .. } = self.frame;
        self.machine.fail_if((depth >= MAX_DEPTH).into(), Cause::TooManySteps);
        Frame { scope: Some(scope.clone()), returns: None, exits: None, in_iterator, depth: depth + 1 }
    }

    /// Does `work` in another frame.
    fn framed<T>(&mut self, frame: Frame<'i>, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let outer = std::mem::replace(&mut self.frame, frame);
        let outcome = work(self);
        self.frame = outer;
        outcome
    }

    /// A new list, dict or other thing that can be changed.
    fn boxed(&mut self, contents: impl Into<Value>) -> Value {
        self.machine.allocate(contents.into()).into()
    }

    /// A value that may be passed around and dropped. Using it is refused with `message`.
    fn unknown(&self, message: &str) -> Value {
        Value::Blank(Blank::Unknown(self.machine.refusal(message)))
    }

    /// What to call `value` in a message.
    fn noun(&self, value: &Value) -> String {
        match value {
            Value::Pointer(pointer) => self.noun(&self.machine.peek(pointer.object)),
            Value::Items(items) => format!("a {}", items.tag),
            Value::Entries(entries) => format!("a {}", entries.tag),
            Value::None(_) => "`None`".to_owned(),
            Value::Handle(..) => "a function or module".to_owned(),
            Value::Real(_) => "a fraction".to_owned(),
            Value::Infinity(_) => "infinity".to_owned(),
            _ => "a number".to_owned(),
        }
    }
}

/// What kind of collection one shape of a value is, if any.
fn tag_of(contents: &Value) -> Tag {
    match contents {
        Value::Items(items) => items.tag,
        Value::Entries(entries) => entries.tag,
        _ => "",
    }
}

/// Something that is made of a few values and never changes, such as a range.
fn record<const N: usize>(tag: Tag, fields: [Value; N]) -> Value {
    if tag == TUPLE || tag == TEXT { Items::new(tag, fields) } else { Items::record(tag, fields) }.into()
}

/// The start, the stop and the step.
fn range_of(range: &Items) -> [Number; 3] {
    fields(range).map(|field| field.number().expect("a range has integers"))
}

fn fields<const N: usize>(items: &Items) -> [Value; N] {
    std::array::from_fn(|at| items.values()[at].clone())
}
