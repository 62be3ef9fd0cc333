"""Recognises a `while` loop that never ends once it is entered, because nothing in it can change its condition."""

import ast

READERS = {
    "len",
    "abs",
    "min",
    "max",
    "sum",
    "any",
    "all",
    "isinstance",
    "print",
    "range",
    "str",
    "int",
    "float",
    "set",
}
"""Built-ins that change none of their arguments."""
LEAVING = ast.Break, ast.Return, ast.Raise, ast.Yield, ast.YieldFrom, ast.Await
NEW_VALUES = ast.Constant, ast.List, ast.Dict, ast.Set, ast.ListComp, ast.DictComp, ast.SetComp, ast.BinOp


def unchanged_names(loop: ast.While, function: ast.FunctionDef) -> list[str] | None:
    """The variables of the loop's condition if it can never end, or `None` if it may."""
    body = [node for statement in loop.body for node in ast.walk(statement)]
    condition = list(ast.walk(loop.test))
    if any(isinstance(node, LEAVING) for node in body) or any(map(_may_change, condition)):
        return None
    names = {node.id for node in condition if isinstance(node, ast.Name)} - READERS
    whole = list(ast.walk(function))
    own = {node.arg for node in whole if isinstance(node, ast.arg)} | _stored(whole)
    is_shared = any(isinstance(node, ast.Global | ast.Nonlocal | ast.FunctionDef) for node in whole[1:])
    if names and (is_shared or not names <= own or names & _stored(body)):
        return None
    # A list may be changed under another name, so whatever the loop changes in place must be the function's own.
    private = _private(whole) - names
    if names and any(_may_change(node) and _changed(node) not in private for node in body):
        return None
    return sorted(names)


def _stored(nodes: list[ast.AST]) -> set[str]:
    return {node.id for node in nodes if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load)}


def _may_change(node: ast.AST) -> bool:
    if isinstance(node, ast.Call):
        return not (isinstance(node.func, ast.Name) and node.func.id in READERS)
    is_store = isinstance(node, ast.Attribute | ast.Subscript) and not isinstance(node.ctx, ast.Load)
    return is_store or isinstance(node, ast.AugAssign | ast.NamedExpr)


def _changed(node: ast.AST) -> str:
    """The variable whose value a method, a store or `+=` changes, if it is plainly one variable's."""
    part = node.func if isinstance(node, ast.Call) else node
    target = part.target if isinstance(part, ast.AugAssign) else part
    owner = target.value if isinstance(target, ast.Attribute | ast.Subscript) else None
    if isinstance(part, ast.AugAssign) and isinstance(target, ast.Name):
        owner = target
    return owner.id if isinstance(owner, ast.Name) else ""


def _private(nodes: list[ast.AST]) -> set[str]:
    """The variables that are only ever given new values, and are never given to another."""
    new, other = set[str](), {node.arg for node in nodes if isinstance(node, ast.arg)}
    for node in (node for node in nodes if isinstance(node, ast.Assign)):
        targets = _stored([part for target in node.targets for part in ast.walk(target)])
        values = node.value.elts if isinstance(node.value, ast.Tuple) else [node.value]
        is_new = all(isinstance(value, NEW_VALUES) for value in values) and len(targets) == len(values)
        (new if is_new else other).update(targets)
        other |= {value.id for value in values if isinstance(value, ast.Name)}
    return new - other
