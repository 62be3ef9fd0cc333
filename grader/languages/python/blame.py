"""Finds the student's lines behind a failed case: the one that raised, the loop that was spinning, the statement that
rebound a name, or else the answer's definition. It reads the reply and the code, and runs nothing.
"""

import ast
import math
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import cast

from grader.execution.sandbox.policy import without_work_folder
from grader.execution.workspace import Workspace
from grader.languages.language import FailedCase
from grader.languages.python.bindings import Module, Statement, bound_in, read_modules
from grader.languages.python.loops import unchanged_names
from grader.languages.python.probe import PythonProbe
from grader.languages.python.stacks import CELL_FILE
from grader.languages.python.statements import place_of
from grader.languages.runner import RunResult, Stack
from grader.results import Blame, FileResult, LoadMessage

PLACE = re.compile(
    r"(?:\(in|because of the error in) (?:cell (?P<cell>\d+), |(?P<file>[^,()]+), )?line (?P<line>\d+)[).]$"
)
DEFINITIONS = ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef
LEFT_OUT = "This had to be stopped, and was left out"


def blame(cases: Sequence[FailedCase], run: RunResult, workspace: Workspace) -> list[Blame | None]:
    code = _Code(read_modules(run.file), workspace, is_notebook=bool(run.file.cells))
    return [code.blame(case, run.stacks.get((case.probe, case.case), ())) for case in cases]


def with_loops_named(
    file: FileResult, workspace: Workspace, stacks: Mapping[int, Sequence[Stack]]
) -> FileResult:
    """Add to the message of each step that had to be stopped where it was spinning, if that is elsewhere."""
    code = _Code(read_modules(file), workspace, is_notebook=bool(file.cells))
    loops = {
        (cell if file.cells else 0, line): code.spinning(samples)
        for step, samples in stacks.items()
        for cell, line in [place_of(step)]
    }

    def named(message: LoadMessage) -> LoadMessage:
        loop = loops.get((message.cell, message.line)) if message.text.startswith(LEFT_OUT) else None
        if not loop or (loop.file, loop.cell, loop.line) == ("", message.cell, message.line):
            return message
        where = f"{loop.file}, " if loop.file else f"cell {loop.cell}, " if loop.cell else ""
        return replace(message, text=f"{message.text} See {where}line {loop.line}. {loop.words}")

    return replace(file, messages=tuple(map(named, file.messages)))


class _Code:
    def __init__(self, modules: Sequence[Module], workspace: Workspace, *, is_notebook: bool) -> None:
        self._main, self._files = modules[0], {module.file: module for module in modules}
        self._workspace, self._is_notebook = workspace, is_notebook

    def blame(self, case: FailedCase, stacks: Sequence[Stack]) -> Blame | None:
        probe, (kind, _, detail) = cast(PythonProbe, case.probe), case.reply.partition(" ")
        raised = self._named_line(detail) if kind in ("error", "undefined") else None
        if kind == "error" and "is not callable" in detail:
            called = self._called_in(raised) if raised else []
            for name in (*probe.names, *called):
                if rebound := self._rebinding(name):
                    return rebound
        if raised:
            words = (
                "This line raised the error." if kind == "error" else "The definition failed at this line."
            )
            return Blame(raised.file, raised.cell, raised.line, raised.line, words)
        return self.spinning(stacks) or self._definition(probe)

    def _named_line(self, detail: str) -> Blame | None:
        if not (place := PLACE.search(detail)):
            return None
        file = self._workspace.handed_in.get(place["file"]) if place["file"] else ""
        return None if file is None else Blame(file, int((place["cell"] or "0")[:9]), int(place["line"][:9]))

    def _nodes_at(self, place: Blame) -> Iterator[ast.AST]:
        """The statements and expressions that hold a line, the outermost first."""
        module = self._files.get(place.file)
        for cell, top in module.trees if module else ():
            if cell == place.cell and top.lineno <= place.line <= (top.end_lineno or 0):
                nodes = (node for node in ast.walk(top) if isinstance(node, ast.stmt | ast.expr))
                yield from (node for node in nodes if node.lineno <= place.line <= (node.end_lineno or 0))

    def _called_in(self, place: Blame) -> list[str]:
        calls = (node.func for node in self._nodes_at(place) if isinstance(node, ast.Call))
        return [function.id for function in calls if isinstance(function, ast.Name) and not place.file]

    def _rebinding(self, name: str) -> Blame | None:
        setters = self._setters(name)
        defines = [isinstance(statement.node, DEFINITIONS) for statement in setters]
        if any(defines) and not defines[-1]:
            return _lines(
                setters[-1],
                f"This gives `{name}` a new value, so it is no longer your function. Use another name here.",
            )
        return None

    def _setters(self, name: str) -> list[Statement]:
        return [
            statement for statement in self._main.setters.get(name, ()) if name in bound_in(statement.node)
        ]

    def spinning(self, stacks: Sequence[Stack]) -> Blame | None:
        """The innermost loop that every sample is in, unless a loop around it can be seen never to end."""
        samples = [[node for place in self._places(stack) for node in self._at(place)] for stack in stacks]
        loops = [
            (place, node)
            for place, node in (samples[0] if samples else ())
            if isinstance(node, ast.While | ast.For)
            and all(any(node is other for _, other in its) for its in samples)
        ]
        may_catch = any(isinstance(node, ast.Try) for sample in samples for _, node in sample)
        for place, loop in loops:
            if (
                not may_catch
                and isinstance(loop, ast.While)
                and (names := self._endless(place, loop)) is not None
            ):
                cause = (
                    f"Nothing in this loop changes `{'`, `'.join(names)}`"
                    if names
                    else "Nothing leaves this loop"
                )
                return Blame(
                    place.file,
                    place.cell,
                    loop.lineno,
                    loop.end_lineno or 0,
                    f"{cause}, so it never ends.",
                    True,
                )
        for place, loop in sorted(loops, key=lambda pair: isinstance(pair[1], ast.While))[-1:]:
            return Blame(
                place.file, place.cell, loop.lineno, loop.end_lineno or 0, "This loop was still running."
            )
        for place, _ in samples[-1][-1:] if samples else ():
            return Blame(place.file, place.cell, place.line, place.line, "It was still running at this line.")
        return None

    def _at(self, place: Blame) -> list[tuple[Blame, ast.AST]]:
        return [(place, node) for node in self._nodes_at(place)]

    def _endless(self, place: Blame, loop: ast.While) -> list[str] | None:
        functions = [node for node in self._nodes_at(place) if isinstance(node, ast.FunctionDef)]
        return unchanged_names(loop, functions[-1]) if functions else None

    def _places(self, stack: Stack) -> Iterator[Blame]:
        """The student's frames, the outermost first."""
        for file, line in reversed(stack):
            if cell := CELL_FILE.fullmatch(file):
                yield Blame("", int(cell[1]) if self._is_notebook else 0, line)
            elif name := self._workspace.handed_in.get(without_work_folder(file)):
                yield Blame(name, 0, line)

    def _definition(self, probe: PythonProbe) -> Blame | None:
        if len(probe.names) != 1 or not (sources := self._main.sources(name := probe.names[0], math.inf)):
            return None
        statement, setters = sources[0], self._setters(name)
        if isinstance(statement.node, ast.ImportFrom):
            stem = f".{statement.node.module}"
            for module in (module for module in self._files.values() if f".{module.name}".endswith(stem)):
                statement = next(iter(module.sources(name, math.inf)), statement)
        if not isinstance(statement.node, DEFINITIONS):
            return _lines(statement, f"This is the last statement that sets or changes `{name}`.")
        replaces = " It replaces an earlier one." if len(setters) > 1 else ""
        return _lines(statement, f"The answer came from this definition of `{name}`.{replaces}")


def _lines(statement: Statement, words: str) -> Blame | None:
    nodes = [node for node in ast.walk(statement.node) if getattr(node, "end_lineno", None)]
    if not nodes:
        return None
    first, last = min(vars(node)["lineno"] for node in nodes), max(vars(node)["end_lineno"] for node in nodes)
    return Blame(statement.module.file, statement.cell, first, last, words)
