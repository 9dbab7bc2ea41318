//! From text to a syntax tree and an outline of what the file declares. Nothing here evaluates anything.

mod condition;
pub mod library;
mod macros;
mod outline;
mod preprocess;
mod respell;
mod script;
mod token;
mod tree;
mod writes;

use std::collections::{BTreeSet, HashSet};
use std::ops::Range;
use std::sync::Arc;

pub use outline::{Entity, GLOBAL};
pub use respell::TYPE_KEYWORDS;
pub use token::{Lexeme, Token};
pub use tree::Node;

use crate::error::{Advice, Error, Result};
use outline::FileOutline;
use preprocess::Doubt;
use tree::Tree;

/// Why some code is not read.
pub struct Objection {
    pub span: Range<usize>,
    pub message: String,
    pub remedy: &'static str,
}

impl Objection {
    pub fn located(self, source: &str) -> Error {
        token::refusal(source, self.span, self.message, Some(self.remedy))
    }
}

pub struct File {
    pub source: String,
    pub tree: Tree,
    pub outline: FileOutline,
    doubts: Vec<Doubt>,
    pub is_c: bool,
    /// The macros that the file tests and does not define.
    pub assumed: BTreeSet<Arc<str>>,
    /// Whether it has no `#include`, as LeetCode takes it. Then the whole library and `using namespace std` are understood.
    pub is_fragment: bool,
    /// Whether `std::min` and `std::max` are surely declared.
    pub has_extremes: bool,
    /// Whether `atol` and `atoll` are surely declared. In C they would otherwise give an `int`.
    pub has_stdlib: bool,
    /// The operators that it defines for types of its own, each with the words of its head unless it is a member.
    operators: Vec<(Arc<str>, Vec<Arc<str>>)>,
    has_reference_alias: bool,
    /// For a formula with no function of its own, the parameters of the one that was put around it.
    pub script_names: Option<Vec<&'static str>>,
    pub has_fast_math: bool,
    pub may_skip_asserts: bool,
    /// The token from which the names of `std` surely need no prefix.
    pub std_opens_at: Option<usize>,
    /// Whether they might need none somewhere.
    pub may_open_std: bool,
}

impl File {
    pub fn read(source: &str, is_c: bool) -> Result<Self> {
        let mut expanded = preprocess::preprocess(source, is_c)?;
        let mut script_names = None;
        if script::is_script(&expanded.tokens) {
            if let Some(doubt) = expanded.doubts.first() {
                return Err(doubtful(doubt).located(source));
            }
            let (tokens, names) = script::wrapped(expanded.tokens);
            expanded.tokens = tokens;
            script_names = Some(names);
        }
        if is_c {
            respell::free_own_booleans(&mut expanded.tokens, &mut expanded.doubts);
        }
        let tree = Tree::parse(source, expanded.tokens)?;
        let outline = FileOutline::new(source, &tree, &expanded.doubts)?;
        let is_fragment = !expanded.has_includes;
        let opens_std =
            |item: &Node| item.tokens().iter().map(|token| &*token.text).eq(["using", "namespace", "std", ";"]);
        let directive = tree.root().children().find(opens_std).map(|item| item.places().start);
        let may_open_std = is_fragment
            || tree.tokens.windows(2).any(|pair| pair[0].is("using") && pair[1].is("namespace"))
            || expanded.doubts.iter().any(|doubt| doubt.words.contains("using"));
        Ok(Self {
            source: source.to_owned(),
            is_c,
            assumed: expanded.assumed,
            is_fragment,
            has_extremes: is_fragment || expanded.has_extremes,
            has_stdlib: !is_c || expanded.has_stdlib,
            std_opens_at: if is_fragment { Some(0) } else { directive },
            may_open_std,
            operators: writes::operators(&tree),
            has_reference_alias: writes::has_reference_alias(&tree.tokens),
            script_names,
            has_fast_math: expanded.has_fast_math,
            may_skip_asserts: expanded.may_skip_asserts,
            doubts: expanded.doubts,
            tree,
            outline,
        })
    }

    /// For a formula with no function of its own, the formulas' names that it uses.
    pub fn script_inputs(&self) -> Option<Vec<&'static str>> {
        let is_used = |name: &&str| script::uses(self.tree.root().children().next().unwrap_or(self.tree.root()), name);
        self.script_names.as_ref().map(|names| names.iter().copied().filter(is_used).collect())
    }

    /// The words of `roots`, those of whatever the file declares under one of them, and so on. Says also whether
    /// that takes in a function, or a member whose initialiser does something.
    pub fn reach<'f>(&'f self, mut pending: Vec<Node<'f>>) -> (HashSet<&'f str>, bool) {
        let mut words = HashSet::new();
        let mut seen = HashSet::new();
        let mut has_code = false;
        while let Some(node) = pending.pop() {
            if !seen.insert(node.index) {
                continue;
            }
            has_code |= node.descendants().any(|inner| {
                matches!(inner.kind(), "compound_statement" | "function_declarator")
                    || inner.role() == "default_value" && inner.has_effects()
            });
            for token in node.tokens().iter().filter(|token| token.is_word() && words.insert(&*token.text)) {
                has_code |= self.outline.unsure.contains_key(&token.text);
                let declarations =
                    self.outline.scopes.iter().filter_map(|scope| scope.names.get(&token.text)).flatten();
                pending.extend(declarations.filter_map(|&(_, entity)| match entity {
                    Entity::Function(index) => Some(self.tree.node(self.outline.definitions[index].node)),
                    Entity::Variable(at) | Entity::Alias(at) | Entity::Enumerator(at) => {
                        Some(self.tree.node(at).parent())
                    }
                    Entity::Scope(scope) => self.outline.scopes[scope].class.map(|at| self.tree.node(at)),
                    Entity::Other(at) => Some(self.tree.node(at)),
                    Entity::Prototype | Entity::Enumeration | Entity::Library => None,
                }));
            }
        }
        (words, has_code)
    }

    /// The refusal of a function that holds a syntax error or a doubt anywhere, even on a path that is never taken.
    pub fn uncertainty(&self, function: Node) -> Option<Objection> {
        let places = function.places();
        if let Some(doubt) = self.doubts.iter().find(|doubt| places.start < doubt.at && doubt.at < places.end) {
            return Some(doubtful(doubt));
        }
        let error = function.first_error()?;
        Some(Objection { span: error.span(), message: "this cannot be read as C++".into(), remedy: "correct it" })
    }

    fn first_unread(&self) -> Option<Range<usize>> {
        self.outline.unsure.values().min_by_key(|span| (span.start, span.end)).cloned()
    }

    pub fn has_unread_declarations(&self) -> bool {
        self.first_unread().is_some()
    }

    /// The error for a file in which what was sought may lie in code that cannot be read.
    pub fn unreadable(&self) -> Error {
        let span = self.first_unread().unwrap_or(0..0);
        token::refusal(&self.source, span, "this cannot be read as C++ for certain", Some("correct or remove it"))
    }

    /// Says where a function was passed over that might have been the entry.
    pub fn unread_warning(&self) -> Option<Advice> {
        let line = 1 + self.source[..self.outline.unread_function.as_ref()?.start].matches('\n').count();
        Some(format!("the code on line {line} cannot be read for certain, so no function there was considered").into())
    }

    /// The refusal of a name that code which could not be read might declare.
    pub fn doubt_about(&self, name: &str) -> Option<Objection> {
        let span = self.outline.unsure.get(name)?.clone();
        let message = format!("this code cannot be read for certain, and it may change what `{name}` means");
        Some(Objection { span, message, remedy: "correct or remove it" })
    }
}

fn doubtful(doubt: &Doubt) -> Objection {
    let message = "this depends on macros that are set when the file is compiled, or by its headers".into();
    Objection { span: doubt.span.clone(), message, remedy: "keep only the code that is compiled" }
}
