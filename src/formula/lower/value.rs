//! What an expression stands for while it is lowered: nodes of the program, arranged in a shape.

use std::rc::Rc;

use num_integer::Integer;

use super::Lowerer;
use super::number::Ratio;
use crate::error::Result;
use crate::formula::program::{Kind, MAX_OPERATIONS, NodeId, Type};
use crate::formula::syntax::{self, Brackets};
use crate::formula::too_many_operations;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Value {
    Bool(NodeId),
    Int(NodeId),
    /// What would be a float in Python.
    Fraction(Ratio),
    Sequence(Rc<Sequence>),
    /// Keys and values, all constant.
    Dict(Rc<Vec<(Value, Value)>>),
}

#[derive(Debug, PartialEq, Eq)]
pub struct Sequence {
    pub brackets: Brackets,
    pub items: Vec<Value>,
    pub is_constant: bool,
    size: usize,
    depth: usize,
}

/// The type of a value that variables can hold.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    Bool,
    Int,
    /// With its denominator, if that is constant.
    Fraction(Option<i128>),
    Sequence(Brackets, Vec<Shape>),
}

impl Shape {
    /// The simplest shape that can hold the values of both.
    pub fn join(&self, other: &Self) -> Option<Self> {
        Some(match (self, other) {
            _ if self == other => self.clone(),
            (Self::Sequence(brackets, a), Self::Sequence(same, b)) if brackets == same && a.len() == b.len() => {
                Self::Sequence(*brackets, a.iter().zip(b).map(|(a, b)| a.join(b)).collect::<Option<_>>()?)
            }
            (Self::Sequence(..), _) | (_, Self::Sequence(..)) => return None,
            (Self::Fraction(a), Self::Fraction(b)) => {
                Self::Fraction(a.zip(*b).and_then(|(a, b)| (a / a.gcd(&b)).checked_mul(b)))
            }
            (Self::Fraction(only), _) | (_, Self::Fraction(only)) => Self::Fraction(*only),
            _ => Self::Int,
        })
    }

    /// The variables that hold such a value: a suffix for each one's name, and its type.
    pub fn parts(&self) -> Vec<(String, Type)> {
        match self {
            Self::Bool => vec![(String::new(), Type::Bool)],
            Self::Int | Self::Fraction(Some(1)) => vec![(String::new(), Type::Int)],
            Self::Fraction(Some(denominator)) => vec![(format!("_times_{denominator}"), Type::Int)],
            Self::Fraction(None) => {
                ["_numerator", "_denominator"].map(|suffix| (suffix.to_owned(), Type::Int)).to_vec()
            }
            Self::Sequence(_, items) => {
                let of_item = |(index, item): (usize, &Self)| {
                    item.parts().into_iter().map(move |(suffix, kind)| (format!("_{index}{suffix}"), kind))
                };
                items.iter().enumerate().flat_map(of_item).collect()
            }
        }
    }
}

impl Value {
    /// How many numbers it holds, and how deep they lie.
    fn measure(&self) -> (usize, usize) {
        match self {
            Self::Sequence(sequence) => (sequence.size, sequence.depth),
            Self::Dict(entries) => (entries.len(), 1),
            _ => (1, 0),
        }
    }

    /// The nodes that are not known to be constant.
    pub fn nodes(&self) -> Vec<NodeId> {
        match self {
            Self::Bool(id) | Self::Int(id) => vec![*id],
            Self::Fraction(ratio) => vec![ratio.numerator, ratio.denominator],
            Self::Sequence(sequence) if !sequence.is_constant => sequence.items.iter().flat_map(Self::nodes).collect(),
            Self::Sequence(_) | Self::Dict(_) => Vec::new(),
        }
    }
}

impl Lowerer<'_> {
    pub fn is_constant(&self, value: &Value) -> bool {
        match value {
            Value::Sequence(sequence) => sequence.is_constant,
            _ => value.nodes().into_iter().all(|id| self.constant(id).is_some()),
        }
    }

    pub fn sequence(&mut self, brackets: Brackets, items: Vec<Value>) -> Result<Value> {
        let size = 1 + items.iter().map(|item| item.measure().0).sum::<usize>();
        let depth = 1 + items.iter().map(|item| item.measure().1).max().unwrap_or(0);
        self.limit(size <= MAX_OPERATIONS, too_many_operations)?;
        self.limit(depth <= syntax::MAX_NESTING, syntax::too_deep)?;
        if brackets == Brackets::Set {
            self.spend(size)?;
            items.iter().try_for_each(|item| self.require_hashable(item))?;
        }
        let is_constant = items.iter().all(|item| self.is_constant(item));
        Ok(Value::Sequence(Rc::new(Sequence { brackets, items, is_constant, size, depth })))
    }

    pub fn require_hashable(&self, value: &Value) -> Result<()> {
        match value {
            Value::Sequence(tuple) if tuple.brackets == Brackets::Tuple => {
                tuple.items.iter().try_for_each(|item| self.require_hashable(item))
            }
            Value::Sequence(_) | Value::Dict(_) => {
                self.refuse("in Python only numbers and tuples can be keys or members of a set", "write a tuple")
            }
            _ => Ok(()),
        }
    }

    /// `None` for a dict or an empty sequence, which no variable can hold.
    pub fn shape(&self, value: &Value) -> Option<Shape> {
        match value {
            Value::Bool(_) => Some(Shape::Bool),
            Value::Int(_) => Some(Shape::Int),
            Value::Fraction(ratio) => Some(Shape::Fraction(self.constant(ratio.denominator))),
            Value::Sequence(sequence) if !sequence.items.is_empty() => {
                let items = sequence.items.iter().map(|item| self.shape(item)).collect::<Option<_>>()?;
                Some(Shape::Sequence(sequence.brackets, items))
            }
            Value::Sequence(_) | Value::Dict(_) => None,
        }
    }

    pub fn joint_shape<'v>(&self, values: impl IntoIterator<Item = &'v Value>) -> Option<Shape> {
        values.into_iter().map(|value| self.shape(value)).reduce(|a, b| a?.join(&b?))?
    }

    pub fn common_shape<'v>(&self, values: impl IntoIterator<Item = &'v Value>) -> Result<Shape> {
        self.joint_shape(values).map_or_else(
            || {
                let message = "the values here must all be numbers, or all tuples of one length";
                self.refuse(message, "keep dicts in top-level constants, and look them up where they are needed")
            },
            Ok,
        )
    }

    /// The nodes of `value`, converted to `shape`, in the order of [`Shape::parts`].
    pub fn take_apart(&mut self, value: &Value, shape: &Shape) -> Result<Vec<NodeId>> {
        self.spend(1)?;
        match (value, shape) {
            (Value::Bool(id), Shape::Bool) => Ok(vec![*id]),
            (Value::Sequence(sequence), Shape::Sequence(_, shapes)) => {
                let parts = sequence.items.iter().zip(shapes).map(|(item, shape)| self.take_apart(item, shape));
                Ok(parts.collect::<Result<Vec<_>>>()?.concat())
            }
            (_, Shape::Fraction(Some(denominator))) => Ok(vec![self.numerator_over(value, *denominator)?]),
            (_, Shape::Fraction(None)) => self.ratio(value).map(|ratio| vec![ratio.numerator, ratio.denominator]),
            _ => Ok(vec![self.ratio(value)?.numerator]),
        }
    }

    /// The inverse of [`Self::take_apart`].
    pub fn assemble(&mut self, shape: &Shape, nodes: &mut impl Iterator<Item = NodeId>) -> Result<Value> {
        let mut next = || nodes.next().expect("there is a node for each part");
        Ok(match shape {
            Shape::Bool => Value::Bool(next()),
            Shape::Int => Value::Int(next()),
            Shape::Fraction(None) => Value::Fraction(Ratio { numerator: next(), denominator: next() }),
            Shape::Fraction(Some(below)) => {
                Value::Fraction(Ratio { numerator: next(), denominator: self.int(*below)? })
            }
            Shape::Sequence(brackets, shapes) => {
                let items = shapes.iter().map(|shape| self.assemble(shape, nodes)).collect::<Result<_>>()?;
                self.sequence(*brackets, items)?
            }
        })
    }

    /// `then if condition else otherwise`.
    pub fn choose(&mut self, condition: NodeId, then: &Value, otherwise: &Value) -> Result<Value> {
        let shape = self.common_shape([then, otherwise])?;
        let pairs = self.take_apart(then, &shape)?.into_iter().zip(self.take_apart(otherwise, &shape)?);
        let nodes = pairs.map(|(a, b)| self.add(Kind::Conditional([condition, a, b]))).collect::<Result<Vec<_>>>()?;
        self.assemble(&shape, &mut nodes.into_iter())
    }

    /// `result`, but failing wherever a part of one of `operands` fails.
    pub fn needing(&mut self, operands: &[&Value], result: Value) -> Result<Value> {
        let nodes: Vec<NodeId> = operands.iter().flat_map(|operand| operand.nodes()).collect();
        self.spend(nodes.len())?;
        if !nodes.iter().any(|&id| self.program[id].may_fail) {
            return Ok(result);
        }
        let shape = self.common_shape([&result])?;
        let mut parts = self.take_apart(&result, &shape)?;
        parts[0] = self.after(nodes, parts[0])?;
        self.assemble(&shape, &mut parts.into_iter())
    }
}
