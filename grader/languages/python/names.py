"""Which global names a top-level statement sets, changes and uses."""

import ast
import dis
from collections.abc import Iterable, Iterator
from types import CodeType

LOADS, STORES = {"LOAD_NAME", "LOAD_GLOBAL"}, {"STORE_NAME", "STORE_GLOBAL"}


def bound_by(node: ast.stmt) -> set[str]:
    """The names that it assigns, defines or imports."""
    return {
        step.argval
        for code in _compiled(node)
        for step in dis.get_instructions(code)
        if step.opname in STORES
    }


def used_by(node: ast.stmt) -> tuple[set[str], set[str]]:
    """The names that it reads as it runs, and those that the functions in it read when they are called."""
    now, later = set[str](), set[str]()
    for top in _compiled(node):
        for code in _within(top):
            is_function = code is not top and not code.co_name.endswith(("comp>", "<genexpr>"))
            names = {step.argval for step in dis.get_instructions(code) if step.opname in LOADS}
            (later if is_function or (isinstance(node, ast.FunctionDef) and code is not top) else now).update(
                names
            )
    return now, later


def changed_by(node: ast.stmt) -> set[str]:
    """The names whose values it may change in place, as `rows[0] = x` and `model.fit(x)` do."""
    if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
        return set()
    targets: list[ast.expr] = []
    for part in ast.walk(node):
        if isinstance(part, ast.Attribute | ast.Subscript) and not isinstance(part.ctx, ast.Load):
            targets.append(part)
        elif isinstance(part, ast.Expr) and isinstance(part.value, ast.Call):
            targets += [part.value.func] if isinstance(part.value.func, ast.Attribute) else []
    names = set()
    for target in targets:
        while isinstance(target, ast.Attribute | ast.Subscript):
            target = target.value
        names |= {target.id} if isinstance(target, ast.Name) else set()
    return names


def written_by(node: ast.FunctionDef) -> tuple[set[str], bool]:
    """The globals that a call of the function may set or change, and whether it may change an argument."""
    changed = {name for inner in node.body for name in changed_by(inner)}
    declared = {name for part in ast.walk(node) if isinstance(part, ast.Global) for name in part.names}
    parameters = {part.arg for part in ast.walk(node.args) if isinstance(part, ast.arg)}
    return declared | (changed & used_by(node)[1]), not changed.isdisjoint(parameters)


def only_called(name: str, nodes: Iterable[ast.stmt]) -> bool:
    """Whether the functions among these statements call a global, and use it in no other way."""
    calls = reads = 0
    for node in nodes:
        if isinstance(node, ast.FunctionDef | ast.ClassDef | ast.Assign) and name in used_by(node)[1]:
            for part in ast.walk(node):
                reads += isinstance(part, ast.Name) and part.id == name
                calls += (
                    isinstance(part, ast.Call) and isinstance(part.func, ast.Name) and part.func.id == name
                )
    return 0 < calls == reads


def _compiled(node: ast.stmt) -> Iterator[CodeType]:
    """The compiler knows which names are a function's own."""
    try:
        yield compile(ast.Module([node], []), "", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, dont_inherit=True)
    except (SyntaxError, ValueError):
        return


def _within(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _within(constant)
