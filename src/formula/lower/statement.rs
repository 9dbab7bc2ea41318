//! Lowers statements, keeping track of which variables hold each name.

use std::collections::BTreeSet;

use super::value::{Shape, Value};
use super::{Lowerer, Scope};
use crate::error::Result;
use crate::formula::program::{Cause, Fault, Kind, NodeId, Statement};
use crate::formula::syntax::{Brackets, Expr, ExprKind, Stmt, StmtKind};

impl<'a> Lowerer<'a> {
    /// The statements beside the `def`s of a file.
    pub fn define_globals(&mut self, statements: &'a [Stmt<'a>]) -> Result<()> {
        for statement in statements {
            self.span = statement.span.clone();
            let StmtKind::Assign(targets, value) = &statement.kind else {
                return self.refuse(
                    "only constants can stand beside the functions",
                    "move this into a function, or remove it",
                );
            };
            for (name, value) in self.destructure(targets, value)? {
                self.require_constant(&value)?;
                if self.globals.insert(name, Some(value)).is_some() || self.defs.contains_key(&(name, false)) {
                    return self.refuse(format!("`{name}` is defined twice"), "give each constant a name of its own");
                }
            }
        }
        Ok(())
    }

    pub fn require_constant(&self, value: &Value) -> Result<()> {
        match value.nodes().into_iter().any(|id| self.program[id].may_fail) {
            true => self.refuse("this may have no value, so it cannot be a constant", "compute it inside the function"),
            false => Ok(()),
        }
    }

    /// Appends `block` to `out`, and says whether its end can be reached.
    pub fn block(&mut self, block: &'a [Stmt<'a>], out: &mut Vec<Statement>) -> Result<bool> {
        for statement in block {
            if !self.within(&statement.span, |this| this.statement(statement, out))? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn statement(&mut self, statement: &'a Stmt<'a>, out: &mut Vec<Statement>) -> Result<bool> {
        match &statement.kind {
            StmtKind::Assign(targets, value) => {
                let pairs = self.destructure(targets, value)?;
                return self.assign(pairs, out).map(|()| true);
            }
            StmtKind::If(arms, otherwise) => return self.branch(arms, otherwise, out),
            StmtKind::Return(value) => {
                let value = self.value(value)?;
                self.frame.returns.push((value, statement.span.clone()));
                out.push(Statement::Return(Vec::new()));
            }
            StmtKind::Raise => out.push(Statement::Fail(Fault { cause: Cause::Raised, line: self.line() })),
            StmtKind::Expr(value) => {
                self.value(value)?;
                return self.refuse("this value is not used", "write `return` before it, or assign it to a name");
            }
        }
        Ok(false)
    }

    /// Pairs each name in `targets` with its part of `value`.
    fn destructure(&mut self, targets: &'a [Expr<'a>], value: &'a Expr<'a>) -> Result<Vec<(&'a str, Value)>> {
        let value = self.value(value)?;
        let mut pending: Vec<(&Expr, Value)> = targets.iter().rev().map(|target| (target, value.clone())).collect();
        let mut pairs = Vec::new();
        while let Some((target, value)) = pending.pop() {
            match (&target.kind, &value) {
                (ExprKind::Name(name), _) => pairs.push((*name, value)),
                (ExprKind::Sequence(Brackets::Tuple | Brackets::List, names), Value::Sequence(sequence))
                    if names.len() == sequence.items.len() && sequence.brackets != Brackets::Set =>
                {
                    pending.extend(names.iter().zip(sequence.items.iter().cloned()).rev());
                }
                _ => {
                    self.span = target.span.clone();
                    let help = "assign to a name, or to as many names as the tuple has items; write `==` to compare";
                    return self.refuse("this cannot take the value on the right", help);
                }
            }
        }
        Ok(pairs)
    }

    pub fn assign(&mut self, pairs: Vec<(&'a str, Value)>, out: &mut Vec<Statement>) -> Result<()> {
        let mut assignments = Vec::new();
        for (name, value) in pairs {
            if matches!(value, Value::Sequence(_) | Value::Dict(_)) && self.is_constant(&value) {
                self.frame.scope.insert(name, Some(value));
                continue;
            }
            let shape = self.common_shape([&value])?;
            let nodes = self.take_apart(&value, &shape)?;
            assignments.extend(self.bind(name, &shape, std::slice::from_ref(&nodes), false)?.into_iter().zip(nodes));
        }
        out.extend((!assignments.is_empty()).then_some(Statement::Assign(assignments)));
        Ok(())
    }

    /// Makes `name` stand for variables of `shape`, and returns them. `sources` are the values they may hold;
    /// none means any.
    pub fn bind(
        &mut self,
        name: &'a str,
        shape: &Shape,
        sources: &[Vec<NodeId>],
        maybe_unset: bool,
    ) -> Result<Vec<usize>> {
        let (mut variables, mut reads) = (Vec::new(), Vec::new());
        for (index, (suffix, kind)) in shape.parts().into_iter().enumerate() {
            let frame = &mut self.frame;
            variables.push(*frame.slots.entry((name, suffix.clone(), kind)).or_insert_with(|| {
                frame.variables.push((format!("{name}{suffix}"), kind));
                frame.variables.len() - 1
            }));
            let is_natural = !sources.is_empty() && sources.iter().all(|nodes| self.program[nodes[index]].is_natural);
            reads.push(self.add(Kind::Variable(variables[index]))?);
            let read = &mut self.program.nodes[reads[index].0];
            (read.is_natural, read.may_fail) = (is_natural, maybe_unset);
        }
        let value = self.assemble(shape, &mut reads.into_iter())?;
        self.frame.scope.insert(name, Some(value));
        Ok(variables)
    }

    fn branch(
        &mut self,
        arms: &'a [(Expr<'a>, Vec<Stmt<'a>>)],
        otherwise: &'a [Stmt<'a>],
        out: &mut Vec<Statement>,
    ) -> Result<bool> {
        let conditions = arms.iter().map(|arm| self.condition(&arm.0)).collect::<Result<Vec<_>>>()?;
        let before = self.frame.scope.clone();
        let (mut blocks, mut ends) = (Vec::new(), Vec::new());
        for block in arms.iter().map(|arm| &arm.1[..]).chain([otherwise]) {
            self.spend(before.len() / 8)?;
            let mut lowered = Vec::new();
            let continues = self.block(block, &mut lowered)?;
            let scope = std::mem::replace(&mut self.frame.scope, before.clone());
            ends.extend(continues.then_some((blocks.len(), scope)));
            blocks.push(lowered);
        }
        let names: BTreeSet<&str> = ends.iter().flat_map(|end| end.1.keys().copied()).collect();
        for name in names {
            self.join(name, &ends, &mut blocks)?;
        }
        let otherwise = blocks.pop().expect("the `else` block is always there");
        out.push(Statement::If(conditions.into_iter().zip(blocks).collect(), otherwise));
        Ok(!ends.is_empty())
    }

    /// Gives `name` one meaning after an `if`, converting it at the end of the blocks that left it in another shape.
    fn join(&mut self, name: &'a str, ends: &[(usize, Scope<'a>)], blocks: &mut [Vec<Statement>]) -> Result<()> {
        let first = ends[0].1.get(name);
        if ends.iter().all(|end| end.1.get(name) == first) {
            self.frame.scope.insert(name, first.cloned().flatten());
            return Ok(());
        }
        self.frame.scope.insert(name, None);
        let set = ends.iter().filter_map(|(block, scope)| Some(scope.get(name)?.as_ref().map(|value| (*block, value))));
        let Some(set) = set.collect::<Option<Vec<(usize, &Value)>>>() else { return Ok(()) };
        let Some(shape) = self.joint_shape(set.iter().map(|one| one.1)) else { return Ok(()) };
        let mut maybe_unset = set.len() < ends.len();
        for (_, value) in &set {
            if value.nodes().into_iter().any(|id| self.program[id].may_fail) {
                // Converting it would read it, and fail where Python does not.
                if self.shape(value).as_ref() != Some(&shape) {
                    return Ok(());
                }
                maybe_unset = true;
            }
        }
        let sources = set.iter().map(|one| self.take_apart(one.1, &shape)).collect::<Result<Vec<_>>>()?;
        let variables = self.bind(name, &shape, &sources, maybe_unset)?;
        for (&(block, _), nodes) in set.iter().zip(sources) {
            let mut moves: Vec<(usize, NodeId)> = variables.iter().copied().zip(nodes).collect();
            moves.retain(|&(variable, node)| self.program[node].kind != Kind::Variable(variable));
            blocks[block].extend((!moves.is_empty()).then_some(Statement::Assign(moves)));
        }
        Ok(())
    }
}
