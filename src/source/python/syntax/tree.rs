//! The syntax tree. It holds all of Python, but keeps the details only of what a formula can compute.

pub use crate::source::text::Span;

#[derive(Debug)]
pub struct Expr<'a> {
    pub kind: ExprKind<'a>,
    pub span: Span,
}

/// Runs of operators are flat lists, so that a long sum is not a deep tree.
#[derive(Debug)]
pub enum ExprKind<'a> {
    Int(i128),
    /// A literal with a point or an exponent, as numerator and denominator.
    Decimal(i128, i128),
    /// A number beyond 128 bits.
    Huge,
    Bool(bool),
    None,
    Text(Vec<Piece<'a>>),
    Bytes(String),
    Name(&'a str),
    Unary(&'a str, Box<Expr<'a>>),
    /// Arithmetic operators, applied left to right.
    Chain(Box<Expr<'a>>, Vec<(&'a str, Expr<'a>)>),
    Compare(Box<Expr<'a>>, Vec<(&'a str, Expr<'a>)>),
    /// `and` or `or`.
    Logic(&'a str, Vec<Expr<'a>>),
    /// The condition, then the two values.
    Conditional(Box<[Expr<'a>; 3]>),
    Call(Box<Expr<'a>>, Vec<Argument<'a>>),
    Attribute(Box<Expr<'a>>, &'a str),
    /// One or more subscripts in a row.
    Index(Box<Expr<'a>>, Vec<Expr<'a>>),
    /// The start, the stop and the step. Those left out are `None`.
    Slice(Box<[Expr<'a>; 3]>),
    Starred(Box<Expr<'a>>),
    Sequence(Brackets, Vec<Expr<'a>>),
    Dict(Vec<(Expr<'a>, Expr<'a>)>),
    Comprehension(Box<Comprehension<'a>>),
    Lambda(DefId),
    /// `name := value`.
    Named(&'a str, Box<Expr<'a>>),
    /// Valid Python that no formula computes: what to call it, and its parts.
    Other(&'static str, Vec<Expr<'a>>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Brackets {
    Tuple,
    List,
    Set,
}

/// A part of a string.
#[derive(Debug)]
pub enum Piece<'a> {
    Plain(String),
    Field(Field<'a>),
    /// Characters that are given by their names, or the text of a field that shows itself.
    Named,
}

/// `{value:format}` in an f-string.
#[derive(Debug)]
pub struct Field<'a> {
    pub value: Expr<'a>,
    /// With its `!r` or its colon.
    pub format: &'a str,
}

#[derive(Debug)]
pub struct Argument<'a> {
    pub keyword: Option<&'a str>,
    pub value: Expr<'a>,
}

#[derive(Debug)]
pub struct Comprehension<'a> {
    pub makes: Makes,
    /// For a dict, the tuple of a key and its value.
    pub element: Expr<'a>,
    pub clauses: Vec<Clause<'a>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Makes {
    Generator,
    List,
    Set,
    Dict,
}

/// `for target in source if test if test`.
#[derive(Debug)]
pub struct Clause<'a> {
    pub target: Expr<'a>,
    pub source: Expr<'a>,
    pub tests: Vec<Expr<'a>>,
}

#[derive(Debug)]
pub struct Stmt<'a> {
    pub kind: StmtKind<'a>,
    pub span: Span,
}

pub type Block<'a> = Vec<Stmt<'a>>;

#[derive(Debug)]
pub enum StmtKind<'a> {
    /// Every target gets the value.
    Assign(Vec<Expr<'a>>, Expr<'a>),
    /// `target += value`, with the operator's own symbol.
    Update(Expr<'a>, &'a str, Expr<'a>),
    /// `target: type`, which makes a name local but gives it no value.
    Declare(Expr<'a>),
    /// The `if` and `elif` arms, then the `else` block.
    If(Vec<(Expr<'a>, Block<'a>)>, Block<'a>),
    /// The target, the source, the body and the `else` block.
    For(Expr<'a>, Expr<'a>, Block<'a>, Block<'a>),
    While(Expr<'a>, Block<'a>, Block<'a>),
    Break,
    Continue,
    Return(Expr<'a>),
    /// What is raised, which no formula needs to compute.
    Raise(Vec<Expr<'a>>),
    Expr(Expr<'a>),
    Def(DefId),
    Class(ClassId),
    Import(Vec<Import<'a>>),
    Global(Vec<&'a str>),
    Other(Box<OtherStmt<'a>>),
}

/// The rarer statements, such as `try` or `del`. The blocks of a `try` end with those of `else` and `finally`.
#[derive(Debug, Default)]
pub struct OtherStmt<'a> {
    pub keyword: &'a str,
    pub values: Vec<Expr<'a>>,
    /// What it binds or deletes.
    pub targets: Vec<Expr<'a>>,
    pub blocks: Vec<Block<'a>>,
}

/// `import module as name` or `from module import member as name`. For `import *`, both are `*`.
#[derive(Clone, Debug)]
pub struct Import<'a> {
    pub module: &'a str,
    pub member: Option<&'a str>,
    pub name: &'a str,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DefId(pub usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ClassId(pub usize);

/// A `def` or a `lambda`.
#[derive(Debug, Default)]
pub struct Def<'a> {
    pub name: &'a str,
    pub parameters: Vec<Parameter<'a>>,
    pub decorators: Vec<Expr<'a>>,
    pub doc: Option<String>,
    pub body: Block<'a>,
    /// A `yield` or `async`, which makes a call return at once.
    pub pauses: Option<Span>,
    /// The name's.
    pub span: Span,
}

#[derive(Debug)]
pub struct Parameter<'a> {
    pub name: &'a str,
    pub passing: Passing,
    pub default: Option<Expr<'a>>,
}

/// How a parameter gets its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Passing {
    Position,
    Either,
    Keyword,
    /// `*rest`.
    OtherPositions,
    /// `**rest`.
    OtherKeywords,
}

#[derive(Debug)]
pub struct Class<'a> {
    pub name: &'a str,
    pub decorators: Vec<Expr<'a>>,
    pub bases: Vec<Argument<'a>>,
    pub body: Block<'a>,
    pub span: Span,
}

/// The functions and classes of a file, wherever they stand in it. Inner ones come before outer ones.
#[derive(Debug, Default)]
pub struct Definitions<'a> {
    pub defs: Vec<Def<'a>>,
    pub classes: Vec<Class<'a>>,
    /// The names in the functions' type hints.
    pub hinted: Vec<(&'a str, Span)>,
}

impl<'a> std::ops::Index<DefId> for Definitions<'a> {
    type Output = Def<'a>;
    fn index(&self, id: DefId) -> &Def<'a> {
        &self.defs[id.0]
    }
}

impl<'a> std::ops::Index<ClassId> for Definitions<'a> {
    type Output = Class<'a>;
    fn index(&self, id: ClassId) -> &Class<'a> {
        &self.classes[id.0]
    }
}

impl Parameter<'_> {
    pub fn is_positional(&self) -> bool {
        matches!(self.passing, Passing::Position | Passing::Either)
    }
}
