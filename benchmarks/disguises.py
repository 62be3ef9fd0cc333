"""Disguises a copy of a Python program, as a student might. Each disguise adds to those before it."""

import ast
from random import Random

DISGUISES = ["as it is", "no comments, new layout", "renamed", "rewritten", "padded"]
MIRRORED = {
    ast.Lt: ast.Gt,
    ast.Gt: ast.Lt,
    ast.LtE: ast.GtE,
    ast.GtE: ast.LtE,
    ast.Eq: ast.Eq,
    ast.NotEq: ast.NotEq,
}
PADDING = ["{} = 0", "{} = []", "{} = None", "{} = True", "pass"]


def without_comments(text: str) -> ast.Module:
    tree = ast.parse(text)
    for function in _functions(tree):
        if ast.get_docstring(function) is not None:
            function.body = function.body[1:] or [ast.Pass()]
    return tree


def variables(tree: ast.AST) -> set[str]:
    stored = {n.id for n in ast.walk(tree) if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    return stored | {node.arg for node in ast.walk(tree) if isinstance(node, ast.arg)}


def disguise(text: str, level: int, names: list[str], random: Random) -> str:
    """New names are drawn from `names`. Parameters that the task named are left alone."""
    if level == 0:
        return text
    tree = without_comments(text)
    taken = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)} | variables(tree)
    fresh = iter(dict.fromkeys(name for name in random.sample(names, len(names)) if name not in taken))
    if level >= 2:
        given = {a.arg for node in tree.body if isinstance(node, ast.FunctionDef) for a in node.args.args}
        renamed = {name: next(fresh, name) for name in sorted(variables(tree) - given)}
        for node in ast.walk(tree):
            if isinstance(node, ast.Name):
                node.id = renamed.get(node.id, node.id)
            elif isinstance(node, ast.arg):
                node.arg = renamed.get(node.arg, node.arg)
    if level >= 3:
        tree = Rewriter(random).visit(tree)
        if all(isinstance(node, ast.FunctionDef) for node in tree.body):
            random.shuffle(tree.body)
    if level >= 4:
        for function in _functions(tree):
            padding = ast.parse(random.choice(PADDING).format(next(fresh, "unused"))).body[0]
            function.body.insert(random.randrange(len(function.body)), padding)
    return ast.unparse(ast.fix_missing_locations(tree))


class Rewriter(ast.NodeTransformer):
    """Mirrors comparisons, spells out `+=`, and swaps the branches of `if`, each half of the time."""

    def __init__(self, random: Random) -> None:
        self.random = random

    def visit(self, node: ast.AST) -> ast.AST:
        node = self.generic_visit(node)
        if self.random.random() < 0.5:
            return node
        match node:
            case ast.Compare(left, [operator], [right]) if type(operator) in MIRRORED:
                return ast.Compare(right, [MIRRORED[type(operator)]()], [left])
            case ast.AugAssign(ast.Name(name) as target, operator, value):
                return ast.Assign([target], ast.BinOp(ast.Name(name, ast.Load()), operator, value))
            case ast.If(test, body, [first, *_] as otherwise) if not isinstance(first, ast.If):
                return ast.If(ast.UnaryOp(ast.Not(), test), otherwise, body)
        return node


def _functions(tree: ast.AST) -> list[ast.FunctionDef]:
    return [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
