//! Finds what a printed program uses, and gives each thing a name that its language accepts.

use std::collections::HashSet;

use super::{Language, Printer};
use crate::formula::program::{Binary, Kind, NodeId, Program, Statement};

const HELPERS: &str = "floor_div floor_mod exact_div power pattern distance";
const PYTHON: &str = "abs min max int bool tuple ValueError";
const CPP: &str = "alignas alignof asm auto bitand bitor bool break case catch char class compl concept const constexpr \
    continue decltype default delete do double enum errno explicit export extern false float friend goto inline int \
    linux long mutable namespace new noexcept nullptr operator private protected public register requires short signed \
    sizeof static std struct superpiece superpiece_distance switch template this throw true typedef typeid typename \
    union unix unsigned using virtual void volatile xor EOF NULL";
const RUST: &str = "_ abstract async await become box break const continue crate do dyn enum extern false final fn gen \
    impl let loop macro main match mod move mut override priv pub ref self Self static struct super trait true type \
    typeof unsafe unsized use virtual where Some Ok Err";

/// The names taken so far.
#[derive(Clone)]
pub struct Names(HashSet<String>);

impl Names {
    pub fn new(language: Language) -> Self {
        Self(
            [HELPERS, language.pick(PYTHON, CPP, RUST)]
                .iter()
                .flat_map(|list| list.split(' '))
                .map(Into::into)
                .collect(),
        )
    }

    /// `wanted`, or that with a number after it.
    pub fn claim(&mut self, wanted: &str) -> String {
        let crowded = self.0.len();
        let numbered = (2..10).chain(crowded..).map(|number| format!("{wanted}_{number}"));
        let free = std::iter::once(wanted.to_owned()).chain(numbered).find(|name| self.0.insert(name.clone()));
        free.expect("the numbers never run out")
    }
}

/// Calls `visit` on each node that the printed form of `root` shows.
pub fn visit_shown(program: &Program, root: NodeId, mut visit: impl FnMut(&Kind)) {
    let mut pending = vec![root];
    while let Some(id) = pending.pop() {
        visit(&program[id].kind);
        match &program[id].kind {
            Kind::Binary(Binary::After, _, value) => pending.push(*value),
            kind => pending.extend(kind.operands()),
        }
    }
}

fn expressions(block: &[Statement]) -> Vec<NodeId> {
    let of = |statement: &Statement| match statement {
        Statement::Assign(pairs) => pairs.iter().map(|pair| pair.1).collect(),
        Statement::If(arms, otherwise) => arms
            .iter()
            .flat_map(|(test, block)| [vec![*test], expressions(block)].concat())
            .chain(expressions(otherwise))
            .collect(),
        Statement::Return(values) => values.clone(),
        Statement::Fail(_) => Vec::new(),
    };
    block.iter().flat_map(of).collect()
}

impl Printer<'_> {
    pub fn name_globals(&mut self) {
        let (program, language) = (self.program, self.language);
        // Only Python keeps a `pattern` that nothing calls, so that the output is a formula with the same report.
        let mut pending = vec![program.distance];
        pending.extend(program.pattern.filter(|_| language == Language::Python));
        while let Some(index) = pending.pop() {
            if self.functions.contains_key(&index) {
                continue;
            }
            let name = match index {
                _ if index == program.distance => language.pick("distance", "superpiece_distance", "distance").into(),
                _ if Some(index) == program.pattern => "pattern".into(),
                _ => self.globals.claim(&program.functions[index].name),
            };
            self.functions.insert(index, name);
            for root in expressions(&program.functions[index].body) {
                visit_shown(program, root, |kind| match *kind {
                    Kind::Call(callee, _) => pending.push(callee),
                    Kind::Get(lookup, _) | Kind::Contains(lookup, _) => {
                        let name = &program.lookups[lookup].0;
                        let name = if language == Language::Rust { name.to_lowercase() } else { name.clone() };
                        self.lookups.entry(lookup).or_insert_with(|| self.globals.claim(&name));
                    }
                    _ => {}
                });
            }
        }
    }
}
