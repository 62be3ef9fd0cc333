"""Finds the answers that may be right on the student's own machine, though they fail here.

A statement has an environment error if it failed for one of the reasons in `causes`, or for lack of a name that a
later statement sets. So has whatever it would have set or changed, and whatever is made from that. Such an error never
gives a mark: it makes a wrong or missing answer pending.
"""

import ast
import builtins
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from types import ModuleType

from grader.languages.python.names import bound_by, changed_by, used_by, written_by
from grader.languages.python.stacks import FITTING, is_students

WHOLE_RUN = "*"
"""In place of a name, for an answer that any statement may have made, such as a file."""

REPLACING = ast.Assign, ast.AnnAssign, ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom
RUNS_OTHER_CODE = "get_ipython().run_line_magic('run'", "get_ipython().run_cell_magic(", "exec("
PLAIN_DATA = str, int, float, list, tuple, dict, set


@dataclass(eq=False)
class Ran:
    """A statement, and how it went."""

    cell: int
    node: ast.stmt
    skipped: bool = False
    error: type[BaseException] | None = None
    words: str = ""
    cause: str = ""
    """Why it may go otherwise on the student's machine, in words that follow "which"."""
    unbound: str = ""
    """The name in a `NameError`."""


def find_environment_errors(
    ran: Sequence[Ran],
    answers: Iterable[str],
    namespace: Mapping[str, object],
    place: Callable[[int, int], str],
    unrun: Mapping[str, str],
    is_notebook: bool,
) -> tuple[dict[str, str], set[Ran]]:
    """The reason for each answer that an environment error affects, and the statements that one affects.

    `unrun` has the reason for each name whose definition is in a part of the work that is not run.
    """
    goes_on = any(each.error and each.cell == after.cell for each, after in pairwise(ran))
    if not (unrun or (goes_on and is_notebook) or any(each.cause or each.unbound for each in ran)):
        return {}, set()
    binds = [bound_by(each.node) for each in ran]
    reasons: dict[str, str] = {}
    reaches: dict[str, set[str]] = {}
    """The globals that a value may read later, being or holding a function."""
    lost_star = first_reason = ""
    affected = set()
    failed: dict[int, Ran] = {}
    """For each cell, the statement at which Jupyter would have left it."""
    bound: set[str] = set()
    functions: dict[str, ast.FunctionDef] = {}

    def reason_for(names: Iterable[str]) -> str:
        waiting, seen = sorted(names), set(names)
        for name in waiting:
            if reason := reasons.get(name) or unrun.get(name):
                return reason
            if lost_star and name not in namespace and not hasattr(builtins, name):
                return lost_star
            waiting += sorted(reaches.get(name, set()) - seen)
            seen |= reaches.get(name, set())
        return ""

    for index, each in enumerate(ran):
        now, later = used_by(each.node)
        defines = isinstance(each.node, ast.FunctionDef | ast.ClassDef) or _is_lambda(each.node)
        reason, here = reason_for(now if defines else now | later), place(each.cell, each.node.lineno)
        if not reason and each.cause:
            reason = f"It depends on {here}, which {each.cause.rstrip('.')}."
        following = range(index + 1, len(ran)) if each.unbound else ()
        setter = next((ran[n] for n in following if each.unbound in binds[n]), None)
        if not reason and setter:
            reason = (
                f"It depends on {here}, which uses `{each.unbound}` before {place(setter.cell, setter.node.lineno)} "
                "sets it. The work must run from top to bottom."
            )
        if reason:
            names = binds[index] | _changed(each, now, functions, namespace)
            reasons |= {name: reason for name in names if not _is_intact(name, namespace, binds[index])}
            affected.add(each)
            first_reason = first_reason or reason
            if _may_set_any_name(each.node):
                lost_star = reason
        elif isinstance(each.node, REPLACING) and not (each.error or each.skipped):
            for name in binds[index]:
                reasons.pop(name, None)
                if name in bound and (error := failed.get(each.cell)):
                    reasons[name] = (
                        f"It depends on {here}, which replaces `{name}`. Jupyter would not have run that, "
                        f"after the error on line {error.node.lineno}."
                    )
        elif each.error and is_notebook:
            failed.setdefault(each.cell, each)
        bound |= set() if each.error else binds[index]
        if isinstance(each.node, ast.FunctionDef):
            functions[each.node.name] = each.node
        called = {name for used in now for name in reaches.get(used, ())}
        for name in binds[index]:
            # An object made from a class or a function may call it later. Plain data cannot.
            reaches[name] = later | (called if not isinstance(namespace.get(name), PLAIN_DATA) else set())
    found = {name: reason for name in sorted(answers) if (reason := reason_for([name]))}
    return found | ({WHOLE_RUN: first_reason} if first_reason else {}), affected


def _changed(
    ran: Ran, reads: set[str], functions: Mapping[str, ast.FunctionDef], namespace: Mapping[str, object]
) -> set[str]:
    """What a statement may change, itself or through the student's functions. Training changes any model in reach."""
    if isinstance(ran.node, ast.FunctionDef | ast.ClassDef):
        return set()
    changed, waiting, nodes = changed_by(ran.node), sorted(reads), [ran.node]
    for name in waiting:
        if function := functions.get(name):
            written, changes_argument = written_by(function)
            changed |= written | (_arguments(ran.node) if changes_argument else set())
            waiting += sorted(used_by(function)[1].difference(waiting))
            nodes.append(function)
    methods = (part.attr for node in nodes for part in ast.walk(node) if isinstance(part, ast.Attribute))
    if ran.skipped or any(map(FITTING.search, methods)):
        changed |= {name for name in waiting if _is_model(namespace.get(name))}
    return changed


def _arguments(node: ast.stmt) -> set[str]:
    calls = (part for part in ast.walk(node) if isinstance(part, ast.Call))
    given = (value for call in calls for value in (*call.args, *(named.value for named in call.keywords)))
    return {value.id for value in given if isinstance(value, ast.Name)}


def _is_model(value: object) -> bool:
    """An estimator, a network, or a tensor of weights."""
    kind = type(value)
    is_tensor = kind.__module__.startswith("torch") and getattr(value, "requires_grad", False)
    return is_tensor or hasattr(kind, "fit") or hasattr(kind, "parameters")


def _is_intact(name: str, namespace: Mapping[str, object], bound: set[str]) -> bool:
    """Calling a module's function does not change the module, and a library that was imported is whole."""
    value = namespace.get(name)
    if not isinstance(value, ModuleType):
        return False
    return name not in bound or not is_students(
        str(getattr(value, "__path__", getattr(value, "__file__", "")))
    )


def _may_set_any_name(node: ast.stmt) -> bool:
    """`from module import *`, `%run`, or the magic of an extension."""
    for part in ast.walk(node):
        if isinstance(part, ast.alias) and part.name == "*":
            return True
        if isinstance(part, ast.Expr) and ast.unparse(part).startswith(RUNS_OTHER_CODE):
            return True
    return False


def _is_lambda(node: ast.stmt) -> bool:
    return isinstance(node, ast.Assign) and isinstance(node.value, ast.Lambda)
