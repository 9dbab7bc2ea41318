//! Lists the names that code mentions, in the order in which Python comes to them.

use std::collections::HashSet;

use super::mention::{FunctionNames, Mention, Reach, Role, Time};
use crate::source::python::syntax::{
    Argument, ClassId, Comprehension, DefId, Definitions, Expr, ExprKind, Piece, Stmt, StmtKind,
};
use crate::source::text::Span;

const LOOKING_FUNCTIONS: [&str; 9] = ["len", "print", "str", "repr", "bool", "any", "all", "isinstance", "pprint"];
const ITERATING_FUNCTIONS: [&str; 14] = [
    "sorted",
    "list",
    "tuple",
    "set",
    "frozenset",
    "dict",
    "sum",
    "enumerate",
    "zip",
    "reversed",
    "iter",
    "deque",
    "product",
    "permutations",
];
const READING_METHODS: [&str; 7] = ["get", "items", "keys", "values", "copy", "index", "count"];

pub struct Walker<'a, 'b> {
    definitions: &'b Definitions<'a>,
    time: Time,
    /// Those that are not local to any function walked so far.
    pub mentions: Vec<Mention<'a>>,
    /// The names after a dot.
    pub attributes: Vec<Mention<'a>>,
    /// What is changed in place: by a method, through a subscript, or as `nonlocal`.
    pub changes: Vec<Span>,
    pub functions: Vec<FunctionNames<'a>>,
    /// The names that each class binds.
    pub classes: Vec<Vec<&'a str>>,
    /// The first `global` or `nonlocal` that comes too late.
    pub misdeclared: Option<Mention<'a>>,
}

impl<'a, 'b> Walker<'a, 'b> {
    pub fn new(definitions: &'b Definitions<'a>) -> Self {
        Self {
            definitions,
            time: Time::Surely,
            mentions: Vec::new(),
            attributes: Vec::new(),
            changes: Vec::new(),
            functions: definitions.defs.iter().map(|_| FunctionNames::default()).collect(),
            classes: vec![Vec::new(); definitions.classes.len()],
            misdeclared: None,
        }
    }

    /// The mentions in each statement of `block`.
    pub fn each(&mut self, block: &[Stmt<'a>]) -> Vec<Vec<Mention<'a>>> {
        let start = self.mentions.len();
        let mentions = |statement| {
            self.statement(statement);
            self.mentions.split_off(start)
        };
        block.iter().map(mentions).collect()
    }

    fn mention(&self, name: &'a str, span: &Span, role: Role) -> Mention<'a> {
        Mention { name, span: span.clone(), role, time: self.time, is_global: false }
    }

    fn note(&mut self, name: &'a str, span: &Span, role: Role) {
        self.mentions.push(self.mention(name, span, role));
    }

    fn perhaps(&mut self, walk: impl FnOnce(&mut Self)) {
        let outer = std::mem::replace(&mut self.time, Time::Perhaps);
        walk(self);
        self.time = outer;
    }

    fn branch(&mut self, block: &[Stmt<'a>]) {
        self.perhaps(|this| block.iter().for_each(|statement| this.statement(statement)));
    }

    fn statement(&mut self, statement: &Stmt<'a>) {
        let span = &statement.span;
        match &statement.kind {
            StmtKind::Assign(targets, value) => {
                let unpacks = targets.iter().all(|target| matches!(target.kind, ExprKind::Sequence(..)));
                self.value(value, Reach::Takes(unpacks.into()));
                let role = match value.kind {
                    _ if targets.len() > 1 || unpacks => Role::Assign,
                    ExprKind::Lambda(id) => Role::Define(id),
                    _ => Role::Assign,
                };
                targets.iter().for_each(|target| self.target(target, role));
            }
            StmtKind::Update(target, _, value) => {
                self.value(target, Reach::Changes);
                self.value(value, Reach::Takes(1));
                self.target(target, Role::Assign);
            }
            StmtKind::Declare(target) => self.target(target, Role::Declare),
            StmtKind::If(arms, otherwise) => {
                for (index, (test, block)) in arms.iter().enumerate() {
                    match index {
                        0 => self.value(test, Reach::Looks),
                        _ => self.perhaps(|this| this.value(test, Reach::Looks)),
                    }
                    self.branch(block);
                }
                self.branch(otherwise);
            }
            StmtKind::For(target, source, body, otherwise) => {
                self.value(source, Reach::Takes(1));
                self.target(target, Role::Assign);
                self.branch(body);
                self.branch(otherwise);
            }
            StmtKind::While(test, body, otherwise) => {
                self.value(test, Reach::Looks);
                self.branch(body);
                self.branch(otherwise);
            }
            StmtKind::Break | StmtKind::Continue => {}
            StmtKind::Return(value) => self.value(value, Reach::Takes(0)),
            StmtKind::Raise(values) => self.values(values, Reach::Looks),
            StmtKind::Expr(value) => self.value(value, Reach::Looks),
            StmtKind::Def(id) => {
                let def = &self.definitions[*id];
                self.function(*id);
                self.note(def.name, &def.span, Role::Define(*id));
            }
            StmtKind::Class(id) => self.class(*id),
            StmtKind::Import(imports) => {
                for import in imports {
                    self.note(import.name, &import.span, Role::Assign);
                }
            }
            StmtKind::Global(names) => names.iter().for_each(|name| self.note(name, span, Role::Global)),
            StmtKind::Other(other) => {
                self.perhaps(|this| this.values(&other.values, Reach::Takes(0)));
                let role = if other.keyword == "nonlocal" { Role::Nonlocal } else { Role::Assign };
                self.changes.extend((role == Role::Nonlocal).then(|| span.clone()));
                other.targets.iter().for_each(|target| self.target(target, role));
                other.blocks.iter().for_each(|block| self.branch(block));
            }
        }
    }

    fn target(&mut self, target: &Expr<'a>, role: Role) {
        match &target.kind {
            ExprKind::Name(name) => self.note(name, &target.span, role),
            ExprKind::Starred(inner) => self.target(inner, role),
            ExprKind::Sequence(_, items) => items.iter().for_each(|item| self.target(item, role)),
            ExprKind::Attribute(object, name) => {
                self.value(object, Reach::Looks);
                self.attributes.push(self.mention(name, &target.span, role));
            }
            ExprKind::Index(collection, keys) => {
                self.changes.push(target.span.clone());
                self.value(collection, if keys.len() == 1 { Reach::Changes } else { Reach::Takes(keys.len() - 1) });
                self.values(keys, Reach::Looks);
            }
            _ => {}
        }
    }

    fn values<'e>(&mut self, values: impl IntoIterator<Item = &'e Expr<'a>>, reach: Reach)
    where
        'a: 'e,
    {
        values.into_iter().for_each(|value| self.value(value, reach));
    }

    fn value(&mut self, value: &Expr<'a>, reach: Reach) {
        let whole = if reach == Reach::Looks { reach } else { Reach::Takes(0) };
        match &value.kind {
            ExprKind::Int(_) | ExprKind::Decimal(..) | ExprKind::Huge | ExprKind::Bool(_) | ExprKind::None => {}
            ExprKind::Bytes(_) => {}
            ExprKind::Text(pieces) => {
                let fields =
                    pieces.iter().filter_map(|piece| if let Piece::Field(field) = piece { Some(field) } else { None });
                self.values(fields.map(|field| &field.value), Reach::Looks);
            }
            ExprKind::Name(name) => self.note(name, &value.span, Role::Read(reach)),
            ExprKind::Unary(_, operand) => self.value(operand, Reach::Looks),
            ExprKind::Chain(first, rest) => {
                self.values([&**first].into_iter().chain(rest.iter().map(|part| &part.1)), Reach::Takes(1));
            }
            ExprKind::Compare(first, rest) => {
                self.values([&**first].into_iter().chain(rest.iter().map(|part| &part.1)), Reach::Looks);
            }
            ExprKind::Logic(_, operands) => {
                self.value(&operands[0], whole);
                self.perhaps(|this| this.values(&operands[1..], whole));
            }
            ExprKind::Conditional(parts) => {
                self.value(&parts[0], Reach::Looks);
                self.perhaps(|this| this.values(&parts[1..], whole));
            }
            ExprKind::Call(callee, arguments) => self.call(callee, arguments, whole),
            ExprKind::Attribute(object, name) => {
                self.value(object, Reach::Takes(0));
                self.attributes.push(self.mention(name, &value.span, Role::Read(reach)));
            }
            ExprKind::Index(collection, keys) => {
                let deeper = match reach {
                    Reach::Looks => reach,
                    _ if keys.iter().any(|key| matches!(key.kind, ExprKind::Slice(_))) => Reach::Takes(1),
                    Reach::Takes(levels) => Reach::Takes(levels + keys.len()),
                    Reach::Changes => Reach::Takes(keys.len()),
                };
                self.value(collection, deeper);
                self.values(keys, Reach::Looks);
            }
            ExprKind::Slice(parts) => self.values(&**parts, Reach::Looks),
            ExprKind::Starred(inner) => self.value(inner, if reach == Reach::Looks { reach } else { Reach::Takes(1) }),
            ExprKind::Sequence(_, items) => self.values(items, whole),
            ExprKind::Dict(entries) => self.values(entries.iter().flat_map(|(key, value)| [key, value]), whole),
            ExprKind::Comprehension(comprehension) => self.comprehension(comprehension),
            ExprKind::Lambda(id) => self.function(*id),
            ExprKind::Named(name, inner) => {
                self.value(inner, Reach::Takes(0));
                self.note(name, &value.span, Role::Assign);
            }
            ExprKind::Other(_, parts) => self.values(parts, Reach::Takes(0)),
        }
    }

    fn call(&mut self, callee: &Expr<'a>, arguments: &[Argument<'a>], reach: Reach) {
        let mut given = Reach::Takes(0);
        let positional = arguments.iter().filter(|argument| argument.keyword.is_none()).count();
        match &callee.kind {
            // Many contest programs read a number this way.
            ExprKind::Name("eval") if arguments.iter().all(|argument| calls(&argument.value, &["input"])) => {}
            ExprKind::Name(name) => {
                self.note(name, &callee.span, Role::Call(reach));
                let iterates = ITERATING_FUNCTIONS.contains(name) || ["min", "max"].contains(name) && positional == 1;
                // The file's own function of such a name may do anything with its arguments.
                let is_known = (iterates || LOOKING_FUNCTIONS.contains(name))
                    && self.definitions.defs.iter().all(|own| own.name != *name);
                if is_known && LOOKING_FUNCTIONS.contains(name) {
                    given = Reach::Looks;
                } else if is_known {
                    given = Reach::Takes(1);
                }
            }
            ExprKind::Attribute(object, name) => {
                let only_reads = READING_METHODS.contains(name);
                self.value(object, if only_reads { Reach::Takes(1) } else { Reach::Changes });
                self.attributes.push(self.mention(name, &callee.span, Role::Call(reach)));
                if !only_reads {
                    self.changes.push(callee.span.clone());
                }
            }
            _ => self.value(callee, Reach::Takes(0)),
        }
        for argument in arguments {
            self.value(&argument.value, if argument.keyword.is_some() { Reach::Takes(0) } else { given });
        }
    }

    fn comprehension(&mut self, comprehension: &Comprehension<'a>) {
        self.value(&comprehension.clauses[0].source, Reach::Takes(1));
        let start = self.mentions.len();
        for clause in &comprehension.clauses {
            self.target(&clause.target, Role::Assign);
        }
        let own: HashSet<&str> =
            self.mentions[start..].iter().filter(|mention| mention.binds()).map(|mention| mention.name).collect();
        self.perhaps(|this| {
            for (index, clause) in comprehension.clauses.iter().enumerate() {
                this.values(Some(&clause.source).filter(|_| index > 0), Reach::Takes(1));
                this.values(&clause.tests, Reach::Looks);
            }
            this.value(&comprehension.element, Reach::Takes(0));
        });
        let inner = self.mentions.split_off(start);
        self.mentions.extend(inner.into_iter().filter(|mention| !own.contains(mention.name)));
    }

    /// The mentions in each statement of a function's or a class's body.
    fn body(&mut self, block: &[Stmt<'a>], parameters: &[&'a str]) -> Vec<Vec<Mention<'a>>> {
        let outer = std::mem::replace(&mut self.time, Time::Surely);
        let mut statements = self.each(block);
        self.time = outer;
        let globals = self.note_misdeclared(&statements, parameters);
        statements.iter_mut().flatten().for_each(|mention| mention.is_global |= globals.contains(mention.name));
        statements
    }

    /// Notes a declaration in `statements` that comes after a use, and gives the names that are declared `global`.
    pub fn note_misdeclared(&mut self, statements: &[Vec<Mention<'a>>], parameters: &[&'a str]) -> HashSet<&'a str> {
        let (mut used, mut globals): (HashSet<&str>, _) = (parameters.iter().copied().collect(), HashSet::new());
        for mention in statements.iter().flatten().filter(|mention| mention.time != Time::Later) {
            if !matches!(mention.role, Role::Global | Role::Nonlocal) {
                used.insert(mention.name);
            } else if used.contains(mention.name) {
                self.misdeclared.get_or_insert_with(|| mention.clone());
            } else if mention.role == Role::Global {
                globals.insert(mention.name);
            }
        }
        globals
    }

    fn function(&mut self, id: DefId) {
        let def = &self.definitions[id];
        self.values(&def.decorators, Reach::Takes(0));
        self.values(def.parameters.iter().flat_map(|parameter| &parameter.default), Reach::Takes(0));
        let parameters: Vec<&str> = def.parameters.iter().map(|parameter| parameter.name).collect();
        let first_attribute = self.attributes.len();
        let mentions = self.body(&def.body, &parameters).concat();
        let mut names = FunctionNames::new(&parameters, &mentions);
        names.attributes = self.attributes[first_attribute..].iter().map(|attribute| attribute.name).collect();
        let outer = mentions
            .into_iter()
            .filter(|mention| mention.is_global || names.locals.binary_search(&mention.name).is_err());
        self.mentions.extend(outer.map(|mention| Mention { time: Time::Later, ..mention }));
        self.functions[id.0] = names;
    }

    fn class(&mut self, id: ClassId) {
        let class = &self.definitions[id];
        self.values(class.decorators.iter().chain(class.bases.iter().map(|base| &base.value)), Reach::Takes(0));
        let mut statements = self.body(&class.body, &[]);
        let is_member =
            |mention: &Mention| mention.reach().is_none() && mention.time != Time::Later && !mention.is_global;
        let mut outer = Vec::new();
        for mentions in &mut statements {
            outer.extend(mentions.extract_if(.., |mention| !is_member(mention)));
        }
        let members: Vec<&str> = statements.iter().flatten().map(|mention| mention.name).collect();
        for mention in outer {
            // It may mean the member, but it stays in the list so that a change to the member is seen.
            let least = if members.contains(&mention.name) { Time::Perhaps } else { self.time };
            self.mentions.push(Mention { time: mention.time.max(least), ..mention });
        }
        self.classes[id.0] = members;
        self.note(class.name, &class.span, Role::Assign);
    }
}

/// Whether `expr` is a call of one of `names`.
pub fn calls(expr: &Expr, names: &[&str]) -> bool {
    matches!(&expr.kind, ExprKind::Call(callee, _) if matches!(callee.kind, ExprKind::Name(name) if names.contains(&name)))
}
