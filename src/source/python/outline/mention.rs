//! One use of a name, and what it could do to the name's value.

use std::collections::HashSet;

use crate::source::python::syntax::DefId;
use crate::source::text::Span;

#[derive(Clone, Debug)]
pub struct Mention<'a> {
    pub name: &'a str,
    pub span: Span,
    pub role: Role,
    pub time: Time,
    /// Whether a `global` statement ties it to the top level.
    pub is_global: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Read(Reach),
    /// The reach is that of the call's result.
    Call(Reach),
    /// `def`, or `=` with a lambda.
    Define(DefId),
    /// Any other way to bind or delete it.
    Assign,
    /// `name: type`.
    Declare,
    Global,
    Nonlocal,
}

/// How much of a value the surrounding code gets hold of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    /// None: it only looks, as `len` and `in` do.
    Looks,
    /// The parts that lie this many levels down; 0 is the value itself.
    Takes(usize),
    /// It changes the value in place.
    Changes,
}

/// When a mention runs, compared with the statement that holds it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Time {
    Surely,
    Perhaps,
    /// It is inside a function.
    Later,
}

impl Mention<'_> {
    pub fn binds(&self) -> bool {
        matches!(self.role, Role::Assign | Role::Define(_))
    }

    pub fn reach(&self) -> Option<Reach> {
        if let Role::Read(reach) | Role::Call(reach) = self.role { Some(reach) } else { None }
    }
}

/// The names of one function.
#[derive(Debug, Default)]
pub struct FunctionNames<'a> {
    /// Its parameters and all that it binds, sorted. They hide outer names everywhere in it.
    pub locals: Vec<&'a str>,
    /// The outer names that it or its inner functions use.
    pub free: Vec<&'a str>,
    /// Those that it does more than look at, and how many levels down the parts lie that it takes hold of.
    pub taken: Vec<(&'a str, usize)>,
    /// Those that it declares `global`.
    pub globals: HashSet<&'a str>,
    /// The names after a dot.
    pub attributes: Vec<&'a str>,
}

impl<'a> FunctionNames<'a> {
    /// From the mentions in a function's body.
    pub fn new(parameters: &[&'a str], mentions: &[Mention<'a>]) -> Self {
        let own = || mentions.iter().filter(|mention| mention.time != Time::Later);
        let declared = |role| own().filter(|mention| mention.role == role).map(|mention| mention.name).collect();
        let [globals, nonlocals]: [HashSet<&str>; 2] = [Role::Global, Role::Nonlocal].map(declared);
        let bound =
            own().filter(|mention| mention.binds() || mention.role == Role::Declare).map(|mention| mention.name);
        let is_local = |name: &&str| !globals.contains(name) && !nonlocals.contains(name);
        let locals = sorted(bound.chain(parameters.iter().copied()).filter(is_local));
        let free =
            sorted(mentions.iter().map(|mention| mention.name).filter(|name| locals.binary_search(name).is_err()));
        let levels = |mention: &Mention| match (mention.role, mention.reach()?) {
            (Role::Call(_), _) | (_, Reach::Changes) => Some(0),
            (_, Reach::Takes(levels)) => Some(levels),
            (_, Reach::Looks) => None,
        };
        let outer = mentions.iter().filter(|mention| free.binary_search(&mention.name).is_ok());
        let taken = outer.filter_map(|mention| Some((mention.name, levels(mention)?))).collect();
        Self { locals, free, taken, globals, attributes: Vec::new() }
    }
}

/// Each name once, in order.
pub fn sorted<'a>(names: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    names.into_iter().collect::<std::collections::BTreeSet<_>>().into_iter().collect()
}
