//! What a Python file defines, and where each name is bound, read and changed. Nothing here computes a value.

pub mod library;
mod loading;
mod mention;
mod script;
mod walk;

pub use mention::{FunctionNames, Mention, Reach, Role, Time, sorted};

use super::syntax::{self, Block, ClassId, DefId, Definitions, Expr, ExprKind, Import, Passing, StmtKind};
use crate::error::{Error, Result, Setting, advice};
use crate::source::entry::Candidate;
use crate::source::text::{Source, Span};
use walk::Walker;

pub struct Outline<'a> {
    pub definitions: Definitions<'a>,
    pub statements: Block<'a>,
    /// For each of them, its mentions of globals, those inside its functions included.
    pub mentions: Vec<Vec<Mention<'a>>>,
    /// Every mention of an attribute.
    pub attributes: Vec<Mention<'a>>,
    /// Every place that may change a list, a set, a dict or an outer function's variable.
    pub changes: Vec<Span>,
    /// By `ClassId` and by `DefId`.
    pub classes: Vec<Vec<&'a str>>,
    pub functions: Vec<FunctionNames<'a>>,
    pub imports: Vec<Import<'a>>,
    /// The call, as a `return`, and the globals that it mentions.
    pub call: Option<(Block<'a>, Vec<Mention<'a>>)>,
    /// The formulas' names that the call reads, or else the top level if that is the formula.
    pub inputs: Option<Vec<&'static str>>,
}

/// A function that could be the entry.
pub struct Exported<'a> {
    pub name: &'a str,
    pub def: DefId,
    pub class: Option<ClassId>,
    /// Whether its first parameter is `self` or `cls`, which a call leaves out.
    pub has_receiver: bool,
    pub span: Span,
}

impl<'a> Outline<'a> {
    /// `file` is the part of `source` that is Python, beside the call. A submission is never a script.
    pub fn new(source: &'a Source, file: Span) -> Result<Self> {
        let mut definitions = Definitions::default();
        let mut statements = syntax::parse(source, file, &mut definitions)?;
        let call = source.call.clone().map(|call| syntax::parse(source, call, &mut definitions)).transpose()?;

        let mut walker = Walker::new(&definitions);
        let mentions = walker.each(&statements);
        let all = mentions.concat();
        walker.note_misdeclared(&mentions, &[]);
        let imports = loading::imports(&statements);
        loading::check_declarations(source, &all, walker.misdeclared.as_ref())?;
        loading::check_reflection(source, &all, &walker.attributes, &imports)?;
        let is_script = call.is_none() && script::is_script(&statements, &mentions);
        let mut inputs = None;
        if is_script && !source.is_submission {
            inputs = Some(script::prepare(&mut statements, &all));
        } else if !source.is_submission {
            loading::check_start(source, &statements, &all, &imports)?;
        }
        let call = call.map(|mut call| -> Result<_> {
            check_call(source, &call, &statements)?;
            let mentions = walker.each(&call).concat();
            inputs = Some(script::prepare(&mut call, &mentions));
            Ok((call, mentions))
        });
        let call = call.transpose()?;
        let Walker { attributes, changes, functions, classes, .. } = walker;
        Ok(Self { definitions, statements, mentions, attributes, changes, classes, functions, imports, call, inputs })
    }

    /// The place of the statement of the top level in which `span` lies.
    pub fn statement_at(&self, span: &Span) -> usize {
        self.statements.partition_point(|statement| statement.span.start <= span.start).saturating_sub(1)
    }

    /// Whether some class binds one of `names`.
    pub fn has_member(&self, names: &[&str]) -> bool {
        self.classes.iter().flatten().any(|name| names.contains(name))
    }

    /// The functions of the top level and of its classes, in order.
    pub fn exported(&self) -> Vec<Exported<'a>> {
        let mut found = Vec::new();
        let mut add = |name, def, class, span: &Span| {
            found.push(Exported { name, def, class, has_receiver: self.has_receiver(def, class), span: span.clone() });
        };
        let definitions = || self.mentions.iter().flatten().filter(|mention| mention.time != Time::Later);
        let defined = |mention: &Mention| if let Role::Define(def) = mention.role { Some(def) } else { None };
        for mention in definitions() {
            defined(mention).into_iter().for_each(|def| add(mention.name, def, None, &mention.span));
        }
        for statement in &self.statements {
            match &statement.kind {
                StmtKind::Class(class) => {
                    for member in &self.definitions[*class].body {
                        if let StmtKind::Def(def) = member.kind
                            && !self.definitions[def].name.starts_with("__")
                        {
                            add(self.definitions[def].name, def, Some(*class), &self.definitions[def].span);
                        }
                    }
                }
                StmtKind::Assign(targets, Expr { kind: ExprKind::Name(other), .. })
                    if matches!(targets[0].kind, ExprKind::Name("distance")) =>
                {
                    let def = definitions().filter(|mention| mention.name == *other).find_map(defined);
                    def.into_iter().for_each(|def| add("distance", def, None, &targets[0].span));
                }
                _ => {}
            }
        }
        found.sort_by_key(|function| function.span.start);
        found
    }

    /// A method that was pasted without its class still has `self`.
    fn has_receiver(&self, def: DefId, class: Option<ClassId>) -> bool {
        let def = &self.definitions[def];
        let is_decorated =
            |word| def.decorators.iter().any(|one| matches!(one.kind, ExprKind::Name(name) if name == word));
        match def.parameters.first() {
            Some(first) if first.name == "self" => !is_decorated("staticmethod"),
            Some(_) if class.is_some() => {
                is_decorated("classmethod")
                    || def.parameters.len() % 2 == 1
                        && !is_decorated("staticmethod")
                        && def.parameters.iter().all(|one| one.default.is_none())
            }
            _ => false,
        }
    }

    pub fn candidate(&self, function: &Exported) -> Candidate {
        let parameters = &self.definitions[function.def].parameters[function.has_receiver.into()..];
        let positional = || parameters.iter().filter(|parameter| parameter.is_positional());
        let is_open = parameters.iter().any(|parameter| parameter.passing == Passing::OtherPositions);
        let needed = positional().filter(|parameter| parameter.default.is_none()).count();
        let names = &self.functions[function.def.0];
        Candidate {
            name: function.name.to_owned(),
            owners: function.class.map(|class| self.definitions[class].name.to_owned()).into_iter().collect(),
            span: function.span.clone(),
            parameters: needed..=if is_open && needed > 0 { usize::MAX } else { positional().count() },
            calls: names.free.iter().chain(&names.attributes).map(|&name| name.to_owned()).collect(),
        }
    }
}

fn check_call(source: &Source, call: &Block, file: &Block) -> Result<()> {
    if let Some(statement) = file.iter().find(|statement| script::returns(statement)) {
        let error = Error::input("these statements give a result themselves, so there is nothing to call");
        return Err(
            source.locate(error.help(advice!["put them in a `def`, or leave out ", Setting::Call]), &statement.span)
        );
    }
    match &call[..] {
        [only] if script::is_result(only) => Ok(()),
        _ => {
            let error = Error::input("expected one expression").help("write it as in `knight(abs(x), abs(y))`");
            Err(source.locate(error, source.call.as_ref().expect("the call was parsed")))
        }
    }
}
