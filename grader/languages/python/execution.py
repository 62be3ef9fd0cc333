"""Runs a student's cells from top to bottom, a statement at a time, and past every error."""

import ast
import asyncio
import builtins
import inspect
import linecache
import re
import sys
import tokenize
import traceback
import warnings
from collections.abc import Collection, Mapping, Sequence
from contextlib import nullcontext, suppress
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property
from textwrap import shorten
from types import CodeType
from typing import Any

from IPython.core.display_functions import display
from IPython.utils.capture import capture_output

from grader.execution.sandbox.policy import WORK_FOLDER, without_work_folder
from grader.languages.python.causes import NEWER_PYTHON, NOT_HERE, environment_cause
from grader.languages.python.environment_errors import Ran, find_environment_errors
from grader.languages.python.handlers import on_caught, watch_handlers
from grader.languages.python.names import bound_by, only_called
from grader.languages.python.reply import Reply, allow_cpu, give_up_for_memory
from grader.languages.python.shell import SCREEN, Shell
from grader.languages.python.stacks import CELL_FILE, cell_file
from grader.languages.python.statements import CAPTURED_CELL, Broken, split, step_of
from grader.languages.python.unrun import unrun_definitions
from grader.languages.python.values import without_addresses

NEEDS_LOOP = re.compile(r"create_task|ensure_future|gather|get_running_loop")
"""These work outside a coroutine in Jupyter, whose event loop is always running."""


@dataclass
class Execution:
    """One run of a notebook, or of a file, which is a notebook of one cell."""

    shell: Shell
    reply: Reply
    is_notebook: bool
    seconds: float
    """The processor time that one statement may take."""
    staff_files: Collection[str] = ()

    def __post_init__(self) -> None:
        self.namespace = self.shell.user_ns
        self._ran: list[Ran] = []
        self._broken: dict[str, str] = {}
        self._cells: Mapping[int, str] = {}
        self._has_numba = False
        self.case = ""
        """The case that is running, if one is."""
        on_caught(self._caught)

    def run(
        self,
        cells: Mapping[int, str],
        text_cells: Mapping[str, Sequence[str]],
        skipped: Mapping[int, str],
        answers: Collection[str],
    ) -> None:
        """Run every statement, and report the errors and the answers' environment errors.

        The `skipped` steps are left out. Each has the cause of its stop, if that was ours.
        """
        self._cells, self._has_numba = cells, any("numba" in source for source in cells.values())
        for cell, source in cells.items():
            SCREEN.begin(cell)
            captured = CAPTURED_CELL.match(source)
            with capture_output() if captured else nullcontext() as output:
                if captured:
                    self.namespace[captured[1]] = output
                self._run_cell(cell, source, skipped)
            if step_of(cell, 0) not in skipped:
                self._begin(step_of(cell, 0))
                with suppress(Exception):
                    SCREEN.show_figures()
        self._begin(0)
        SCREEN.reply = None
        unrun = unrun_definitions(text_cells, [ran.node for ran in self._ran], self.namespace)
        environment_errors, affected = find_environment_errors(
            self._ran, answers, self.namespace, self._place, unrun, self.is_notebook
        )
        for ran in self._ran:
            if ran.error:
                self.reply.remark("message", ran.cell, ran.node.lineno, ran.words, ran not in affected)
        for name, reason in environment_errors.items():
            self.reply.remark("environment_error", name, reason)
        self._restore_builtins()

    def cause_of(self, error: BaseException) -> str:
        """See `environment_cause`. A missing file that the case itself names is part of the test."""
        if isinstance(error, FileNotFoundError) and f'"{error.filename}"' in self.case:
            return ""
        return environment_cause(error, self.staff_files)

    def why_undefined(self, name: str) -> str:
        """Say that a name is not defined, and why where that shows."""
        failed = (ran for ran in self._ran if (ran.error or ran.skipped) and name in bound_by(ran.node))
        if place := self._broken.get(name) or next(
            (self._place(ran.cell, ran.node.lineno) for ran in failed), ""
        ):
            return f"`{name}` is not defined, because of the error in {place}."
        own = [
            other
            for other in self.namespace
            if isinstance(other, str) and other not in self.shell.user_ns_hidden
        ]
        # A near name that differs only in its last letter is most likely another answer, as tree_b is to tree_a.
        near = [other for other in get_close_matches(name, own, 3, 0.8) if other[:-1] != name[:-1]]
        return f"`{name}` is not defined." + (
            f" There is `{near[0]}`: did you mean `{name}`?" if near else ""
        )

    def words(self, error: BaseException, beside: tuple[int, int] | None = None) -> str:
        """An error in one line, with the last line of the student's that it passed, unless that is `beside`."""
        try:
            text = shorten(
                without_work_folder(without_addresses(str(error)[:10_000])),
                300,
                placeholder="... (cut short)",
            )
        except Exception:
            text = ""
        places = [
            place
            for frame, line in traceback.walk_tb(error.__traceback__)
            if (place := self._place_in(frame.f_code.co_filename, line))
        ]
        is_beside = beside and places and places[-1] == self._place(*beside)
        where = f" (in {places[-1]})" if places and not is_beside else ""
        return f"{type(error).__name__}{': ' if text else ''}{text}{where}"

    def note_missing(self, path: str) -> None:
        """The student's code has looked for a file, and has been told that there is none."""
        if f'"{path}"' not in self.case:
            SCREEN.suspect(
                f"looks for `{without_work_folder(' '.join(path.split()))[-150:]}`, and that is not here"
            )

    def _caught(self) -> None:
        """The student's own handler is about to run."""
        error = sys.exception()
        if isinstance(error, ImportError | OSError) and (cause := self.cause_of(error)):
            SCREEN.suspect(f"{cause}: {self.words(error)}")

    def _run_cell(self, cell: int, source: str, skipped: Mapping[int, str]) -> None:
        allow_cpu(self.seconds)
        # `inspect.getsource` looks here, for Numba among others.
        lines = [f"{line}\n" for line in source.split("\n")]
        linecache.cache[cell_file(cell)] = len(source), None, lines, cell_file(cell)
        if self.is_notebook and source.strip():
            self.shell.history_manager.store_inputs(self.shell.execution_count, source)
            self.shell.execution_count += 1
        with warnings.catch_warnings(action="ignore"):
            statements, broken = split(source, self.shell.transform_cell)
        for fault in broken:
            self._note_broken(cell, fault)
        for node in statements:
            step = step_of(cell, node.lineno)
            ran = Ran(cell, node, skipped=step in skipped, cause=skipped.get(step, ""))
            self._ran.append(ran)
            if ran.skipped:
                SCREEN.show(
                    "error", f"The statement on line {node.lineno} had to be stopped, and was left out."
                )
            else:
                self._run_statement(ran, self.is_notebook and node is statements[-1])
        if stand_ins := [_stand_in(cell, fault) for fault in broken if fault.is_newer_python]:
            self._ran = sorted(self._ran + stand_ins, key=lambda ran: (ran.cell, ran.node.lineno))

    def _note_broken(self, cell: int, fault: Broken) -> None:
        self.reply.remark("message", cell, fault.line, fault.text, not fault.is_newer_python)
        SCREEN.show("error", f"{fault.text} (line {fault.line})")
        self._broken[fault.name] = self._place(cell, fault.line)

    def _run_statement(self, ran: Ran, is_last: bool) -> None:
        self._begin(step_of(ran.cell, ran.node.lineno))
        try:
            value = self._evaluate(ran)
            if swallowed := self.shell.take_swallowed():
                raise swallowed
            if is_last and value is not None and not self._is_quiet(ran.cell):
                self.shell.displayhook.update_user_ns(value)
                if not SCREEN.is_full:
                    display(value)
        except BaseException as error:
            self.shell.take_swallowed()
            cause = NOT_HERE if isinstance(error, EOFError) else self.cause_of(error)
            if isinstance(error, MemoryError) and not cause:
                give_up_for_memory()
            ran.words, ran.error = self.words(error, (ran.cell, ran.node.lineno)), type(error)
            ran.cause = cause and f"{cause}: {ran.words}"
            ran.unbound = getattr(error, "name", None) or "" if isinstance(error, NameError) else ""
            SCREEN.show("error", ran.words)
        suspicion = SCREEN.take_suspicion()
        ran.cause = ran.cause or suspicion
        SCREEN.show()

    def _evaluate(self, ran: Ran) -> Any:
        code = self._compile(ran)
        awaits = code.co_flags & inspect.CO_COROUTINE
        if not awaits and not ("asyncio" in self.namespace and any(map(NEEDS_LOOP.fullmatch, code.co_names))):
            return eval(code, self.namespace)

        async def in_loop() -> Any:
            value = eval(code, self.namespace)
            return await value if awaits else value

        return self._loop.run_until_complete(in_loop())

    @cached_property
    def _loop(self) -> asyncio.AbstractEventLoop:
        asyncio.set_event_loop(loop := asyncio.new_event_loop())
        return loop

    def _is_quiet(self, cell: int) -> bool:
        """Whether a semicolon ends the cell."""
        with suppress(SyntaxError, tokenize.TokenError):
            source = self._cells[cell]
            return ";" in source and self.shell.displayhook.semicolon_at_end_of_expression(source)
        return False

    def _compile(self, ran: Ran) -> CodeType:
        if "except" in self._cells[ran.cell]:
            watch_handlers(ran.node, in_functions=not self._has_numba)
        with self.shell.compile.extra_flags(ast.PyCF_ALLOW_TOP_LEVEL_AWAIT):
            if isinstance(ran.node, ast.Expr):
                code: CodeType = self.shell.compile(
                    ast.Expression(ran.node.value), cell_file(ran.cell), "eval"
                )
            else:
                code = self.shell.compile(ast.Module([ran.node], []), cell_file(ran.cell), "exec")
        return code

    def _begin(self, step: int) -> None:
        self.reply.line(f"#step\t{step}")
        allow_cpu(self.seconds)

    def _place(self, cell: int, line: int) -> str:
        return f"cell {cell}, line {line}" if self.is_notebook else f"line {line}"

    def _place_in(self, file: str, line: int) -> str:
        """A line of the main file or of a helper file, in words. It is empty for a library's."""
        if match := CELL_FILE.fullmatch(file):
            return self._place(int(match[1]), line)
        return f"{without_work_folder(file)}, line {line}" if WORK_FOLDER in file else ""

    def _restore_builtins(self) -> None:
        """After `sum = 0` in a late cell, a function from an early one could no longer call `sum`."""
        for name in [name for name in vars(builtins) if name in self.namespace and not name.startswith("_")]:
            shadowed = callable(getattr(builtins, name)) and not callable(self.namespace[name])
            if shadowed and only_called(name, [ran.node for ran in self._ran]):
                del self.namespace[name]
                self.reply.remark(
                    "note", f"A variable hides Python's own `{name}`. It was put back for marking."
                )


def _stand_in(cell: int, fault: Broken) -> Ran:
    """In place of a statement that only a later Python can read: one that sets the same name, or may set any."""
    text = f"{fault.name} = 0" if fault.name else "from later_python import *"
    node = ast.increment_lineno(ast.parse(text), fault.line - 1).body[0]
    return Ran(cell, node, skipped=True, cause=f"{NEWER_PYTHON}: {fault.text}")
