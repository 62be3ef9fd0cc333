"""Otter's master notebooks, in today's format and in the older one with fenced Markdown."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml
from nbformat import NotebookNode

from grader.authoring.imported import ImportedTest
from grader.errors import InputError
from grader.languages.importing import Draft, Files, Manual, Source, Trial, files_under
from grader.languages.python.imported.formats import notebooks
from grader.languages.python.imported.formats import otter_rules as rules
from grader.languages.python.imported.formats.notebooks import MasterCell, new_cell

BOUNDARY = re.compile(r"#\s+(?:(BEGIN|END)\s+(QUESTION|PROMPT|SOLUTION|TESTS)|ASSIGNMENT\s+CONFIG)\b.*", re.I)
FENCED = re.compile(r"^```otter[ \t]*\n(.*?)\n```[ \t]*$", re.DOTALL | re.MULTILINE)
OLD_FENCED = re.compile(
    r"^```[ \t]*\nBEGIN (QUESTION|ASSIGNMENT)[ \t]*\n(.*?)```[ \t]*$", re.DOTALL | re.MULTILINE
)
OLD_TEST = re.compile(r"##?\s*(hidden\s*)?test\s*(##)?\s*$", re.IGNORECASE)
IGNORED = re.compile(r"##?\s*ignore\s*(##)?\s*$", re.IGNORECASE)
TEST_CONFIG = re.compile(r"\A.*#\s*BEGIN\s*TEST\s*CONFIG.*\n((?:.*\n)*?).*#\s*END\s*TEST\s*CONFIG.*\n?", re.I)


def read(source: Source, trial: Trial) -> Draft | None:
    masters = {path: (master, [*_cells(master)]) for path, master in notebooks.notebooks_in(source).items()}
    masters = {
        path: pair for path, pair in masters.items() if any(_edge(c) == "BEGIN QUESTION" for c in pair[1])
    }
    if not masters:
        return None
    if len(masters) > 1:
        raise InputError(
            f"{source.path} holds several master notebooks. Give one: {', '.join(p.name for p in masters)}"
        )
    if source.solution:
        raise InputError("An otter master notebook holds its own model answer. Leave out --solution.")
    [(path, (master, cells))] = masters.items()
    notebooks.refuse_other_kernels(path, master)
    return _Reader(source, path).read(master, cells)


def _cells(master: NotebookNode) -> Iterator[NotebookNode]:
    """The cells in today's format, with each boundary a raw cell."""
    waiting: list[str] = []  # In the older format: the blocks that are still open.
    for cell in master.cells:
        first = cell.source.strip().partition("\n")[0]
        old = OLD_FENCED.search(cell.source) if cell.cell_type == "markdown" else None
        if IGNORED.match(first) and cell.cell_type != "markdown":
            continue
        if waiting and cell.cell_type == "code" and OLD_TEST.match(first):
            yield from () if "TESTS" in waiting else [_raw("# BEGIN TESTS")]
            waiting[:] = "TESTS", "QUESTION"
            cell.source = (
                cell.source.strip() if "hidden" in first.lower() else cell.source.strip().partition("\n")[2]
            )
            yield cell
        elif waiting == ["QUESTION"] and not old:
            is_answer = cell.cell_type == "code" or rules.MARKDOWN_SOLUTION.search(cell.source)
            block = "SOLUTION" if is_answer else "PROMPT"
            yield from (_raw(f"# BEGIN {block}"), cell, _raw(f"# END {block}"))
            waiting.insert(0, "")
        else:
            yield from (_raw(f"# END {block}") for block in waiting if block)
            waiting = ["QUESTION"] if old and old[1] == "QUESTION" else []
            if old:
                yield _raw(f"# {'BEGIN QUESTION' if waiting else 'ASSIGNMENT CONFIG'}\n{old[2]}")
                cell.source = OLD_FENCED.sub("", cell.source).strip()
            parts = FENCED.split(cell.source) if cell.cell_type == "markdown" else []
            if len(parts) > 1:
                for n, part in enumerate(parts):
                    text = new_cell("markdown", f"{cell.id[:58]}-{n}", part.strip())
                    yield from [_raw(part)] if n % 2 else [text] if part.strip() else []
            elif cell.source or not old:
                yield cell
    yield from (_raw(f"# END {block}") for block in waiting if block)


def _raw(text: str) -> NotebookNode:
    return new_cell("raw", "", text)


def _edge(cell: NotebookNode) -> str:
    """Such as `BEGIN QUESTION`, or `CONFIG`. It is empty for any other cell."""
    found = BOUNDARY.match(cell.source.strip()) if cell.cell_type == "raw" else None
    return "" if not found else f"{found[1]} {found[2]}".upper() if found[1] else "CONFIG"


@dataclass
class _Question:
    settings: dict[str, Any]
    cases: list[rules.Case] = field(default_factory=list)
    answers: list[MasterCell] = field(default_factory=list)


class _Reader:
    def __init__(self, source: Source, path: Path) -> None:
        self._source, self._path, self._draft = source, path, Draft("otter")
        self._role = self._draft.add_role(path.name, f"{path.stem}.py")
        self._config: dict[str, Any] = {}
        self._cells: list[MasterCell] = []
        self._tests: list[ImportedTest] = []

    def read(self, master: NotebookNode, cells: list[NotebookNode]) -> Draft:
        blocks, question = list[str](), _Question({})
        for cell in cells:
            word, _, block = _edge(cell).partition(" ")
            if word == "CONFIG":
                self._configure(self._yaml(cell.source.strip().partition("\n")[2]))
            elif word == "BEGIN" and len(blocks) == (block != "QUESTION"):
                blocks.append(block)
                if block == "QUESTION":
                    question = _Question(self._yaml(cell.source.strip().partition("\n")[2]))
            elif word == "END" and blocks[-1:] == [block]:
                blocks.pop()
                if block == "QUESTION":
                    self._end(question)
            elif word:
                raise InputError(
                    f"{self._place(question)} has a `{word} {block}` that is out of place. Correct it."
                )
            elif blocks[-1:] == ["TESTS"]:
                question.cases += (
                    [self._case(cell, question)] if cell.cell_type == "code" and cell.source.strip() else []
                )
            else:
                self._add(cell, blocks[-1] if blocks else "", question)
        if blocks:
            raise InputError(f"{self._place(question)} has no `END {blocks[-1]}`. Add it.")
        return self._finish(master)

    def _place(self, question: _Question) -> str:
        return f"{self._path.name}, at {question.settings.get('name', 'its start')},"

    def _yaml(self, text: str) -> dict[str, Any]:
        try:
            return dict(yaml.safe_load(text) or {})
        except (TypeError, ValueError, yaml.YAMLError) as error:
            raise InputError(f"{self._path} has settings that are not YAML: {error}") from None

    def _configure(self, config: dict[str, Any]) -> None:
        if "config_file" in config:
            self._config |= self._yaml(self._source.text(self._source.folder / config["config_file"]))
        self._config |= config

    def _table(self, name: str) -> dict[str, Any]:
        return table if isinstance(table := self._config.get(name), dict) else {}

    def _add(self, cell: NotebookNode, block: str, question: _Question) -> None:
        text = rules.without_ignored(cell.source)
        made = MasterCell(cell, text, text)
        if cell.cell_type == "code":
            made.released, seed = rules.without_solutions(text, self._place(question)), self._table("seed")
            if seed.get("variable") and seed.get("student_value") is not None:
                assignment = rf"^(\s*{re.escape(seed['variable'])}\s*=)(?!=).*"
                made.released = re.sub(assignment, rf"\1 {seed['student_value']}", made.released, flags=re.M)
        elif "otter_include" in cell.metadata.get("tags", ()):
            block = ""
        elif block == "SOLUTION" or rules.MARKDOWN_SOLUTION.search(text):
            is_first = not any(each.cell.cell_type == "markdown" for each in question.answers)
            made.released = rules.PROMPT if block == "SOLUTION" and is_first else None
        if block in ("SOLUTION", "PROMPT") and made.released is not None:
            question.answers.append(made)
            made.roles |= {"manual": True} if question.settings.get("manual") else {}
        self._cells.append(made)

    def _case(self, cell: NotebookNode, question: _Question) -> rules.Case:
        code = rules.without_ignored(cell.source).strip("\n")
        hidden = bool(re.match(r"\s*#.*\bhidden\b", code.partition("\n")[0], re.IGNORECASE))
        code = code.partition("\n")[2] if hidden and not TEST_CONFIG.match(code) else code
        config = self._yaml(found[1]) if (found := TEST_CONFIG.match(code)) else {}
        try:
            statements = ast.parse(TEST_CONFIG.sub("", code)).body
        except SyntaxError as error:
            raise InputError(f"{self._place(question)} has a test that is not Python: {error.msg}.") from None
        if self._table("tests").get("ok_format", True):
            lines = [">>> " + ast.unparse(statement).replace("\n", "\n... ") for statement in statements]
            code, kind = (
                "\n".join([*lines, *(line or "<BLANKLINE>" for line in _shown(cell).splitlines())]),
                "case",
            )
        elif statements and isinstance(statements[0], ast.FunctionDef):
            code, kind = ast.unparse(statements[0]), "function"
        else:
            raise InputError(f"{self._place(question)} has a test that does not start with its function.")
        hint, name = (str(config.get(key) or "") for key in ("failure_message", "name"))
        return rules.Case(code, kind, bool(config.get("hidden", hidden)), config.get("points"), hint, name)

    def _end(self, question: _Question) -> None:
        settings, draft = question.settings, self._draft
        name, points = str(settings.get("name", "")), settings.get("points")
        if not name or name in rules.groups_of(self._tests):
            raise InputError(f"{self._place(question)} has a question with no name of its own. Give it one.")
        if question.cases:
            is_whole = bool(settings.get("all_or_nothing"))
            self._tests += rules.tests_of(draft, rules.Question(name, points, question.cases, is_whole))
            self._cells.append(MasterCell(_raw(""), None, None, {"check": name}))
            if settings.get("manual"):
                draft.notes.append(f"{name} is manual and has tests. As in otter, the tests give its points.")
        elif not settings.get("manual") or points == 0:
            draft.notes.append(f"{name} is not marked: it has no tests, and no points that a person gives.")
        else:
            marks = rules.points_of(1 if points is None else points, name)
            answer = question.answers[0].cell.id if question.answers else ""
            draft.manual.append(Manual(self._role, draft.add_question(name), name, marks, answer))
            if points is None:
                draft.notes.append("A manual question with no points of its own is worth 1.")

    def _finish(self, master: NotebookNode) -> Draft:
        draft, seed = self._draft, self._table("seed")
        draft.support = self._files("files") | self._files("student_files")
        draft.marking_only = self._files("autograder_files")
        draft.solution[self._path.name] = notebooks.solution(master, self._cells)
        draft.starter[self._path.name] = notebooks.starter(master, self._cells)
        groups, draws = rules.groups_of(self._tests), bool(draft.manual)
        suite = notebooks.notebook_suite(
            draft, self._cells, self._tests, groups=groups, draws=draws, runs_as_main=True
        )
        config = {"plugins": self._config.get("plugins"), **self._table("generate")}
        if seed.get("variable"):
            config |= {"seed": seed.get("autograder_value"), "seed_variable": seed["variable"]}
        draft.suites[self._role] = rules.configured(suite, config)
        return draft

    def _files(self, key: str) -> Files:
        found: Files = {}
        for name in self._config.get(key) or ():
            path = (self._source.folder / str(name)).resolve()
            if not path.exists():
                raise InputError(f"{self._path.name} lists {name} under `{key}`, and there is no such file.")
            top = self._source.folder if path.is_relative_to(self._source.folder) else path.parent
            found |= self._source.read_all(files_under(path), top)
        return found


def _shown(cell: NotebookNode) -> str:
    """What a cell printed and gave when the master was saved."""
    outputs = (output for output in cell.shown if output.get("name") != "stderr")
    return "".join("".join(out.get("text") or out.get("data", {}).get("text/plain", "")) for out in outputs)
