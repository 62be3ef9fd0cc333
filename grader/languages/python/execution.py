"""Runs a student's cells from top to bottom, a statement at a time, and past every error."""

import ast
import builtins
import re
import traceback
import warnings
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass
from difflib import get_close_matches
from types import CodeType

from IPython.core.display_functions import display

from grader.execution.sandbox.policy import WORK_FOLDER, without_work_folder
from grader.languages.python.environment_errors import Ran, find_environment_errors, is_environment_error
from grader.languages.python.names import bound_by, only_called
from grader.languages.python.reply import Reply, allow_cpu, give_up_for_memory
from grader.languages.python.shell import SCREEN, Shell
from grader.languages.python.statements import split, step_of
from grader.languages.python.values import without_addresses

CELL_FILE = re.compile(r"<cell (\d+)>")


@dataclass
class Execution:
    """One run of a notebook, or of a file, which is a notebook of one cell."""

    shell: Shell
    reply: Reply
    is_notebook: bool
    seconds: float
    """The processor time that one statement may take."""

    def __post_init__(self) -> None:
        self.namespace = self.shell.user_ns
        self._ran: list[Ran] = []
        self._broken: dict[str, str] = {}

    def run(self, cells: Mapping[int, str], skipped: Collection[int], answers: Collection[str]) -> None:
        """Run every statement but the skipped steps, and report the errors and the answers' environment_errors."""
        for cell, source in cells.items():
            SCREEN.begin(cell)
            self._run_cell(cell, source, skipped)
            if step_of(cell, 0) not in skipped:
                self._begin(step_of(cell, 0))
                with suppress(Exception):
                    SCREEN.show_figures()
        self._begin(0)
        SCREEN.reply = None
        environment_errors, affected = find_environment_errors(
            self._ran, answers, self.namespace, self._place
        )
        for ran in self._ran:
            if ran.error:
                self.reply.remark("message", ran.cell, ran.node.lineno, ran.words, ran not in affected)
        for name, reason in environment_errors.items():
            self.reply.remark("environment_error", name, reason)
        self._restore_builtins()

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
            text = without_work_folder(without_addresses(" ".join(str(error).split()[:1000])))[:300]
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

    def _run_cell(self, cell: int, source: str, skipped: Collection[int]) -> None:
        allow_cpu(self.seconds)
        with warnings.catch_warnings(action="ignore"):
            statements, broken = split(source, self.shell.transform_cell)
        for fault in broken:
            self.reply.remark("message", cell, fault.line, fault.text, True)
            SCREEN.show("error", f"{fault.text} (line {fault.line})")
            self._broken[fault.name] = self._place(cell, fault.line)
        shows_last = self.is_notebook and not source.rstrip().endswith(";")
        for node in statements:
            ran = Ran(cell, node, skipped=step_of(cell, node.lineno) in skipped)
            self._ran.append(ran)
            if ran.skipped:
                SCREEN.show(
                    "error", f"The statement on line {node.lineno} had to be stopped, and was left out."
                )
            else:
                self._run_statement(ran, shows_last and node is statements[-1])

    def _run_statement(self, ran: Ran, shown: bool) -> None:
        self._begin(step_of(ran.cell, ran.node.lineno))
        try:
            value = eval(self._compile(ran), self.namespace)
            if swallowed := self.shell.take_swallowed():
                raise swallowed
            if shown and value is not None and not SCREEN.is_full:
                display(value)
        except MemoryError:
            give_up_for_memory()
        except BaseException as error:
            self.shell.take_swallowed()
            ran.words, ran.error = self.words(error, (ran.cell, ran.node.lineno)), type(error)
            ran.is_environmental = is_environment_error(error)
            ran.unbound = getattr(error, "name", None) or "" if isinstance(error, NameError) else ""
            SCREEN.show("error", ran.words)
        SCREEN.show()

    def _compile(self, ran: Ran) -> CodeType:
        file = f"<cell {ran.cell}>"
        if isinstance(ran.node, ast.Expr):
            code: CodeType = self.shell.compile(ast.Expression(ran.node.value), file, "eval")
        else:
            code = self.shell.compile(ast.Module([ran.node], []), file, "exec")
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
