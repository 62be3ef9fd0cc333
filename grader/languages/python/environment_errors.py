"""Finds the answers that may be right on the student's own machine, though they fail here.

A statement has an environment error if it failed for lack of a library, a file or the network, or of a name that a
later statement sets. So has whatever it would have set or changed, and whatever is made from that. Such an error never
gives a mark: it makes a wrong or missing answer pending.
"""

import ast
import builtins
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from types import ModuleType

from grader.languages.python.names import bound_by, changed_by, used_by

WHOLE_RUN = "*"
"""In place of a name, for an answer that any statement may have made, such as a file."""

REPLACING = ast.Assign, ast.AnnAssign, ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom
PLAIN_DATA = str, int, float, list, tuple, dict, set


@dataclass(eq=False)
class Ran:
    """A statement, and how it went."""

    cell: int
    node: ast.stmt
    skipped: bool = False
    error: type[BaseException] | None = None
    words: str = ""
    is_environmental: bool = False
    unbound: str = ""
    """The name in a `NameError`."""


def is_environment_error(error: BaseException) -> bool:
    """Whether an error comes of what this machine lacks or forbids: a library, a file, a program, the network."""
    return isinstance(error, ImportError | OSError) or isinstance(error.__cause__, ImportError | OSError)


def find_environment_errors(
    ran: Sequence[Ran],
    answers: Iterable[str],
    namespace: Mapping[str, object],
    place: Callable[[int, int], str],
) -> tuple[dict[str, str], set[Ran]]:
    """The reason for each answer that an environment error affects, and the statements that one affects."""
    if not any(each.is_environmental or each.unbound for each in ran):
        return {}, set()
    binds = [bound_by(each.node) for each in ran]
    reasons: dict[str, str] = {}
    reaches: dict[str, set[str]] = {}
    """The globals that a value may read later, being or holding a function."""
    lost_star = first_reason = ""
    affected = set()

    def reason_for(names: Iterable[str]) -> str:
        waiting, seen = sorted(names), set(names)
        for name in waiting:
            if name in reasons:
                return reasons[name]
            if lost_star and name not in namespace and not hasattr(builtins, name):
                return lost_star
            waiting += sorted(reaches.get(name, set()) - seen)
            seen |= reaches.get(name, set())
        return ""

    for index, each in enumerate(ran):
        now, later = used_by(each.node)
        defines = isinstance(each.node, ast.FunctionDef | ast.ClassDef) or _is_lambda(each.node)
        reason, here = reason_for(now if defines else now | later), place(each.cell, each.node.lineno)
        if not reason and each.is_environmental:
            reason = f"It depends on {here}, which needs something that is not here: {each.words}."
        setter = next((ran[n] for n in range(index + 1, len(ran)) if each.unbound in binds[n]), None)
        if not reason and setter:
            reason = (
                f"It depends on {here}, which uses `{each.unbound}` before {place(setter.cell, setter.node.lineno)} "
                "sets it. The work must run from top to bottom."
            )
        if reason:
            changed = {
                name for name in changed_by(each.node) if not isinstance(namespace.get(name), ModuleType)
            }
            reasons |= dict.fromkeys(binds[index] | changed, reason)
            affected.add(each)
            first_reason = first_reason or reason
            if _may_set_any_name(each.node):
                lost_star = reason
        elif isinstance(each.node, REPLACING) and not (each.error or each.skipped):
            for name in binds[index]:
                reasons.pop(name, None)
        called = {name for used in now for name in reaches.get(used, ())}
        for name in binds[index]:
            # An object made from a class or a function may call it later. Plain data cannot.
            reaches[name] = later | (called if not isinstance(namespace.get(name), PLAIN_DATA) else set())
    found = {name: reason for name in sorted(answers) if (reason := reason_for([name]))}
    return found | ({WHOLE_RUN: first_reason} if first_reason else {}), affected


def _may_set_any_name(node: ast.stmt) -> bool:
    """`from module import *`, or `%run`."""
    if isinstance(node, ast.ImportFrom):
        return node.names[0].name == "*"
    return isinstance(node, ast.Expr) and ast.unparse(node).startswith("get_ipython().run_line_magic('run'")


def _is_lambda(node: ast.stmt) -> bool:
    return isinstance(node, ast.Assign) and isinstance(node.value, ast.Lambda)
