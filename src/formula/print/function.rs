//! Prints functions and statements, declaring each variable where a person would.

use super::names::visit_shown;
use super::{Language, Printer, comment};
use crate::formula::program::{Function, Kind, NodeId, Program, Statement};
use crate::text;

/// How a function uses one of its variables.
#[derive(Clone, Default)]
struct Usage {
    /// The nested blocks around its first assignment.
    home: Option<Vec<usize>>,
    /// Whether it is used outside that block, and so must be declared at the top.
    escapes: bool,
    writes: usize,
    is_read: bool,
    is_declared: bool,
}

/// The call that an assignment unpacks whole, if it does.
fn unpacked(program: &Program, pairs: &[(usize, NodeId)]) -> Option<NodeId> {
    let Kind::Item(call, 0) = program[pairs[0].1].kind else { return None };
    let Kind::Call(function, _) = program[call].kind else { return None };
    let in_order = pairs.iter().enumerate().all(|(index, pair)| program[pair.1].kind == Kind::Item(call, index));
    (in_order && pairs.len() == program.functions[function].results.len()).then_some(call)
}

/// Whether an assignment cannot be done one variable at a time.
fn is_joint(program: &Program, pairs: &[(usize, NodeId)]) -> bool {
    let (mut written, mut clashes) = (std::collections::HashSet::new(), false);
    for &(variable, value) in pairs {
        visit_shown(program, value, |kind| clashes |= matches!(kind, Kind::Variable(read) if written.contains(read)));
        written.insert(variable);
    }
    clashes || unpacked(program, pairs).is_some()
}

struct Survey<'a> {
    program: &'a Program,
    usage: Vec<Usage>,
    path: Vec<usize>,
    blocks: usize,
}

impl Survey<'_> {
    fn mention(&mut self, variable: usize) -> &mut Usage {
        let usage = &mut self.usage[variable];
        usage.escapes |= !self.path.starts_with(usage.home.get_or_insert_with(|| self.path.clone()));
        usage
    }

    fn read(&mut self, value: NodeId) {
        visit_shown(self.program, value, |kind| {
            if let Kind::Variable(variable) = *kind {
                self.mention(variable).is_read = true;
            }
        });
    }

    fn block(&mut self, block: &[Statement]) {
        self.blocks += 1;
        self.path.push(self.blocks);
        for statement in block {
            match statement {
                Statement::Assign(pairs) => {
                    pairs.iter().for_each(|pair| self.read(pair.1));
                    let joint = is_joint(self.program, pairs);
                    for &(variable, _) in pairs {
                        let usage = self.mention(variable);
                        usage.escapes |= joint;
                        usage.writes += 1;
                    }
                }
                Statement::If(arms, otherwise) => {
                    for (test, block) in arms {
                        self.read(*test);
                        self.block(block);
                    }
                    self.block(otherwise);
                }
                Statement::Return(values) => values.iter().for_each(|&value| self.read(value)),
                Statement::Fail(_) => {}
            }
        }
        self.path.pop();
    }
}

struct Body<'a, 'b> {
    printer: &'a mut Printer<'b>,
    function: &'a Function,
    usage: Vec<Usage>,
    out: String,
}

impl Printer<'_> {
    pub fn function(&mut self, index: usize) -> String {
        let (program, function) = (self.program, &self.program.functions[index]);
        let mut names = self.globals.clone();
        self.variables = function.variables.iter().map(|variable| names.claim(&variable.0)).collect();
        self.in_entry = index == program.distance;
        let mut survey =
            Survey { program, usage: vec![Usage::default(); function.variables.len()], path: Vec::new(), blocks: 0 };
        (0..function.parameters).for_each(|parameter| survey.mention(parameter).writes = 1);
        survey.block(&function.body);
        let name = self.functions[&index].clone();
        Body { printer: self, function, usage: survey.usage, out: String::new() }.whole(&name)
    }
}

impl Body<'_, '_> {
    fn whole(mut self, name: &str) -> String {
        let (language, function) = (self.printer.language, self.function);
        let parameters = text::joined((0..function.parameters).map(|index| self.declare(index)), ", ");
        let result = match &function.results[..] {
            [only] => language.type_name(*only).to_owned(),
            several => {
                let types = text::joined(several.iter().map(|&kind| language.type_name(kind)), ", ");
                language.pick(format!("tuple[{types}]"), format!("std::tuple<{types}>"), format!("({types})"))
            }
        };
        let hoisted: Vec<usize> =
            (function.parameters..self.usage.len()).filter(|&at| self.usage[at].escapes).collect();
        let doc = comment(function.doc.as_deref().unwrap_or_default(), language.pick("    #", "//", "///"));
        let is_untidy = !hoisted.is_empty() || self.usage.iter().any(|usage| !usage.is_read);
        let has_capitals =
            self.printer.variables.iter().map(String::as_str).chain([name]).any(|n| n != n.to_lowercase());
        let allow = if is_untidy || has_capitals { "#[allow(unused, non_snake_case)]\n" } else { "" };
        self.out = language.pick(
            format!("def {name}({parameters}) -> {result}:\n{doc}"),
            format!("{doc}inline {result} {name}({parameters}) {{\n"),
            format!("{doc}{allow}fn {name}({parameters}) -> {result} {{\n"),
        );
        for variable in hoisted.into_iter().filter(|_| language != Language::Python) {
            self.usage[variable].writes += 1;
            let line = format!("{} = {};", self.target(variable), language.pick("", "{}", "Default::default()"));
            self.line(1, &line);
        }
        self.block(&function.body, 1, true);
        self.out.trim_end().to_owned() + language.pick("", "\n}", "\n}")
    }

    fn line(&mut self, depth: usize, text: &str) {
        self.out += &format!("{}{text}\n", "    ".repeat(depth));
    }

    /// The variable with its type.
    fn declare(&mut self, variable: usize) -> String {
        let (usage, language) = (&mut self.usage[variable], self.printer.language);
        usage.is_declared = true;
        let (name, kind) = (&self.printer.variables[variable], language.type_name(self.function.variables[variable].1));
        match language {
            Language::Cpp => format!("{}{kind} {name}", if usage.is_read { "" } else { "[[maybe_unused]] " }),
            Language::Rust if usage.writes > 1 => format!("mut {name}: {kind}"),
            _ => format!("{name}: {kind}"),
        }
    }

    /// The left side of an assignment: a declaration the first time.
    fn target(&mut self, variable: usize) -> String {
        match self.printer.language {
            Language::Cpp if !self.usage[variable].is_declared => self.declare(variable),
            Language::Rust if !self.usage[variable].is_declared => format!("let {}", self.declare(variable)),
            _ => self.printer.variables[variable].clone(),
        }
    }

    /// `is_tail` says that the function ends with this block, where Rust needs no `return`.
    fn block(&mut self, block: &[Statement], depth: usize, is_tail: bool) {
        let language = self.printer.language;
        if block.is_empty() && language == Language::Python {
            self.line(depth, "pass");
        }
        for (index, statement) in block.iter().enumerate() {
            let is_tail = is_tail && index + 1 == block.len();
            let line = match statement {
                Statement::Assign(pairs) => {
                    self.assign(pairs, depth);
                    continue;
                }
                Statement::If(arms, otherwise) => {
                    self.branch(arms, otherwise, depth, is_tail);
                    continue;
                }
                Statement::Return(values) => {
                    let value = super::support::key(language, &self.printer.expressions(values));
                    let end = language.pick("", ";", ";");
                    if is_tail && language == Language::Rust { value } else { format!("return {value}{end}") }
                }
                Statement::Fail(_) => {
                    language.pick("raise ValueError(\"no value\")", "std::abort();", "panic!(\"no value\");").to_owned()
                }
            };
            self.line(depth, &line);
        }
    }

    fn assign(&mut self, pairs: &[(usize, NodeId)], depth: usize) {
        let (program, language) = (self.printer.program, self.printer.language);
        if language != Language::Python && !is_joint(program, pairs) {
            for &(variable, value) in pairs {
                let line = format!("{} = {};", self.target(variable), self.printer.expression(value));
                self.line(depth, &line);
            }
            return;
        }
        let targets = text::joined(pairs.iter().map(|pair| self.target(pair.0)), ", ");
        let values = match unpacked(program, pairs) {
            Some(call) => self.printer.expression(call),
            None => {
                let values = text::joined(pairs.iter().map(|pair| self.printer.expression(pair.1)), ", ");
                language.pick(values.clone(), format!("std::tuple({values})"), format!("({values})"))
            }
        };
        let line = language.pick(
            format!("{targets} = {values}"),
            format!("std::tie({targets}) = {values};"),
            format!("({targets}) = {values};"),
        );
        self.line(depth, &line);
    }

    fn branch(&mut self, arms: &[(NodeId, Vec<Statement>)], otherwise: &[Statement], depth: usize, is_tail: bool) {
        let language = self.printer.language;
        for (index, (test, block)) in arms.iter().enumerate() {
            let keyword = if index == 0 { "if" } else { language.pick("elif", "} else if", "} else if") };
            let test = self.printer.expression(*test);
            let rest = language.pick(format!("{test}:"), format!("({test}) {{"), format!("{test} {{"));
            self.line(depth, &format!("{keyword} {rest}"));
            self.block(block, depth + 1, is_tail);
        }
        if !otherwise.is_empty() {
            self.line(depth, language.pick("else:", "} else {", "} else {"));
            self.block(otherwise, depth + 1, is_tail);
        }
        if language != Language::Python {
            self.line(depth, "}");
        }
    }
}
