"""Runs formulas in real Python, with fractions in place of floats. The tests compare the values with ours.

Reads a JSON list of sources. Prints a line for each: `f(x, y)` at radius 3 in reading order, or `fault`.
"""

import ast
import json
import math
import sys
from collections.abc import Callable
from fractions import Fraction
from typing import Any


class Exact(ast.NodeTransformer):
    def visit_Constant(self, node: ast.Constant) -> ast.expr:
        return ast.parse(f"Fraction('{node.value!r}')", mode="eval").body if isinstance(node.value, float) else node

    def visit_BinOp(self, node: ast.BinOp) -> ast.expr:
        self.generic_visit(node)
        if isinstance(node.op, ast.Div) or isinstance(node.op, ast.Pow) and isinstance(node.right, ast.UnaryOp):
            node.left = fraction(node.left)
        return node

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.stmt:
        self.generic_visit(node)
        if isinstance(node.op, ast.Div):
            node.value = fraction(node.value)
        return node


def fraction(node: ast.expr) -> ast.expr:
    return ast.Call(ast.Name("Fraction", ast.Load()), [node], [])


def value(function: Callable[[int, int], Fraction], x: int, y: int) -> str:
    try:
        result = Fraction(function(x, y))
    except (ZeroDivisionError, LookupError, ValueError, UnboundLocalError):
        return "fault"
    return str(result) if result.denominator == 1 else "fault"


for source in json.load(sys.stdin):
    names: dict[str, Any] = {"Fraction": Fraction, "floor": math.floor, "ceil": math.ceil}
    tree = ast.fix_missing_locations(Exact().visit(ast.parse(source)))
    exec(compile(tree, "formula", "exec"), names)  # noqa: S102
    print(*(value(names["f"], x, y) for y in range(3, -4, -1) for x in range(-3, 4)))
