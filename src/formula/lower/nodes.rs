//! Adds nodes to the program: folds constants, notes what is known about each, and enforces the limits.

use super::Lowerer;
use crate::error::{Error, Result};
use crate::formula::interval::Operator::{self, *};
use crate::formula::program::{Binary, Kind, MAX_OPERATIONS, Node, NodeId, Unary};
use crate::formula::{syntax, too_many_operations};

/// Bounds every recursion over a program. One level of a formula's nesting can take a dozen levels of nodes.
pub const MAX_DEPTH: usize = 20 * syntax::MAX_NESTING;

/// Bounds the nodes and copied values made while lowering, operands included.
const MAX_WORK: usize = 8 * MAX_OPERATIONS;

impl Lowerer<'_> {
    pub fn spend(&mut self, work: usize) -> Result<()> {
        self.work += work;
        self.limit(self.work <= MAX_WORK, too_many_operations)
    }

    pub fn limit(&self, holds: bool, error: fn() -> Error) -> Result<()> {
        if holds { Ok(()) } else { Err(self.located(error())) }
    }

    pub fn constant(&self, id: NodeId) -> Option<i128> {
        match self.program[id].kind {
            Kind::Int(value) => Some(value),
            Kind::Bool(value) => Some(value.into()),
            _ => None,
        }
    }

    pub fn int(&mut self, value: i128) -> Result<NodeId> {
        self.add(Kind::Int(value))
    }

    pub fn unary(&mut self, operator: Unary, operand: NodeId) -> Result<NodeId> {
        match (operator, self.constant(operand)) {
            (Unary::Negate, Some(value)) if value != i128::MIN => self.int(-value),
            (Unary::Abs, _) if self.program[operand].is_natural => Ok(operand),
            (Unary::Abs, Some(value)) if value != i128::MIN => self.int(-value),
            (Unary::Not, Some(value)) => self.add(Kind::Bool(value == 0)),
            (Unary::Count, Some(value)) => self.int(value),
            (Unary::Divisor, Some(value)) if value != 0 => Ok(operand),
            _ => self.add(Kind::Unary(operator, operand)),
        }
    }

    pub fn integer(&mut self, operator: Operator, left: NodeId, right: NodeId) -> Result<NodeId> {
        self.binary(Binary::Integer(operator), left, right)
    }

    pub fn binary(&mut self, operator: Binary, left: NodeId, right: NodeId) -> Result<NodeId> {
        let folded = match (operator, self.constant(left), self.constant(right)) {
            (Binary::Integer(Mul | Div) | Binary::Exact, _, Some(1)) | (Binary::Integer(Add), _, Some(0)) => {
                return Ok(left);
            }
            (Binary::Integer(Mul), Some(1), _) => return Ok(right),
            (Binary::Integer(Less | Equal), ..) | (Binary::Integer(Div | Mod), _, Some(0)) => None,
            (Binary::Integer(operator), Some(a), Some(b)) => operator.apply(a, b),
            (Binary::ShiftLeft, Some(a), Some(b @ 0..127)) => a.checked_mul(1 << b),
            (Binary::ShiftRight, Some(a), Some(b @ 0..127)) => Some(a >> b),
            _ => None,
        };
        self.add(folded.map_or(Kind::Binary(operator, left, right), Kind::Int))
    }

    pub fn add(&mut self, kind: Kind) -> Result<NodeId> {
        let natural = |id: &NodeId| self.program[*id].is_natural;
        let is_natural = match &kind {
            Kind::Int(value) => *value >= 0,
            Kind::Unary(Unary::Abs | Unary::Count, _) => true,
            Kind::Binary(Binary::Integer(Max | And), a, b) => natural(a) || natural(b),
            Kind::Binary(Binary::Integer(Add | Mul | Div | Min | Or | Xor) | Binary::Exact, a, b)
            | Kind::Conditional([_, a, b]) => natural(a) && natural(b),
            Kind::Unary(Unary::Divisor, a)
            | Kind::Binary(Binary::Integer(Pow) | Binary::ShiftLeft | Binary::ShiftRight, a, _)
            | Kind::Binary(Binary::Integer(Mod) | Binary::After, _, a) => natural(a),
            Kind::Get(lookup, _) => self.program.lookups[*lookup].1.values().low >= 0,
            _ => false,
        };
        let fails_itself = match &kind {
            Kind::Binary(Binary::Integer(Div | Mod), _, divisor) => {
                self.constant(*divisor).is_none_or(|value| value == 0)
            }
            Kind::Binary(Binary::ShiftLeft | Binary::ShiftRight, _, count) => !natural(count),
            Kind::Binary(Binary::Exact, ..) | Kind::Unary(Unary::Divisor, _) | Kind::Get(..) => true,
            _ => false,
        };
        let operands = kind.operands();
        let may_fail = fails_itself || operands.iter().any(|&id| self.program[id].may_fail);
        let size = operands.iter().map(|id| self.measures[id.0].0).sum::<usize>() + usize::from(!operands.is_empty());
        let depth = match kind {
            Kind::Binary(_, left, right) => self.measures[left.0].1.max(self.measures[right.0].1 + 1),
            _ => operands.iter().map(|id| self.measures[id.0].1 + 1).max().unwrap_or(0),
        };
        self.limit(size <= MAX_OPERATIONS, too_many_operations)?;
        self.limit(depth <= MAX_DEPTH, syntax::too_deep)?;
        self.spend(1 + operands.len())?;
        self.measures.push((size, depth));
        self.program.nodes.push(Node { kind, line: self.line(), is_natural, may_fail });
        Ok(NodeId(self.measures.len() - 1))
    }

    /// `value`, but failing wherever one of `dropped` fails. Python computes operands even when it does not need them.
    pub fn after(&mut self, dropped: impl IntoIterator<Item = NodeId>, value: NodeId) -> Result<NodeId> {
        let failing: Vec<NodeId> = dropped.into_iter().filter(|&id| self.program[id].may_fail).collect();
        let Some((&first, rest)) = failing.split_first() else { return Ok(value) };
        rest.iter().chain([&value]).try_fold(first, |before, &id| self.add(Kind::Binary(Binary::After, before, id)))
    }
}
