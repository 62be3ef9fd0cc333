"""nbgrader's source notebooks, and notebooks that have its markers without its metadata."""

import ast
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from pathlib import Path
from typing import Any

from nbformat import NotebookNode

from grader.authoring.checks import exact
from grader.authoring.imported import ImportedTest
from grader.errors import InputError
from grader.languages.importing import Draft, Manual, Source, Trial
from grader.languages.python.imported.formats import autotest, notebooks
from grader.languages.python.imported.formats.code import files_used, parse
from grader.languages.python.imported.formats.notebooks import MasterCell

CONFIG = "nbgrader_config.py"
DEFAULTS = {
    "begin_solution_delimeter": "BEGIN SOLUTION",
    "end_solution_delimeter": "END SOLUTION",
    "begin_test_delimeter": "BEGIN HIDDEN TESTS",
    "end_test_delimeter": "END HIDDEN TESTS",
    "begin_mark_scheme_delimeter": "BEGIN MARK SCHEME",
    "end_mark_scheme_delimeter": "END MARK SCHEME",
    "code_stub": {"python": "# YOUR CODE HERE\nraise NotImplementedError()"},
    "text_stub": "YOUR ANSWER HERE",
}
"""By nbgrader's own names for them, and in its spelling."""
IN_PLACE_OF_A_TEST = "# The grader runs this cell's test."

Settings = Mapping[str, Any]


def read(source: Source, trial: Trial) -> Draft | None:
    if (source.path / CONFIG).is_file() and (source.path / "source").is_dir():
        found = sorted(str(path) for path in (source.path / "source").iterdir() if any(path.glob("*.ipynb")))
        raise InputError(f"{source.path} is a whole course. Give one assignment: {', '.join(found)}")
    masters = notebooks.notebooks_in(source)
    if not any(
        _flags(cell).keys() & {"grade", "task"} for master in masters.values() for cell in master.cells
    ):
        return None
    return _draft(source, masters, trial)


def read_markers(source: Source, trial: Trial) -> Draft | None:
    """Without metadata, a cell with a solution is an answer, and one that asserts is a test worth 1."""
    masters, settings = notebooks.notebooks_in(source), _settings(source)
    solution, hidden = settings["begin_solution_delimeter"], settings["begin_test_delimeter"]
    masters = {path: master for path, master in masters.items() if solution in notebooks.text_of(master)}
    has_tests = False
    for master in masters.values():
        counts = {"test": 0, "answer": 0}
        for cell in master.cells:
            asserts = cell.cell_type == "code" and (hidden in cell.source or _asserts(cell.source))
            if solution in cell.source and cell.cell_type == "code":
                if hidden in cell.source:
                    raise InputError(
                        f"A cell of {source.path} has both a solution and hidden tests. Split it in two."
                    )
                cell.metadata["nbgrader"] = {"solution": True, "grade_id": cell.id}
            elif asserts or solution in cell.source:
                counts[kind := "test" if asserts else "answer"] += 1
                flags = {"grade": True, "solution": not asserts, "points": 1}
                cell.metadata["nbgrader"] = flags | {"grade_id": f"{kind}_{counts[kind]}"}
        has_tests |= counts["test"] > 0
    if not has_tests:
        return None
    draft = _draft(source, masters, trial)
    draft.notes.insert(
        0, "The cells have no nbgrader metadata, so each test and each written answer is worth 1."
    )
    return draft


def _asserts(code: str) -> bool:
    statements = (node for node in parse(code).body if not isinstance(node, ast.FunctionDef | ast.ClassDef))
    return any(
        isinstance(node, ast.Assert) or (isinstance(node, ast.Call) and "assert" in ast.unparse(node.func))
        for statement in statements
        for node in ast.walk(statement)
    )


def _draft(source: Source, masters: Mapping[Path, NotebookNode], trial: Trial) -> Draft:
    if source.solution:
        raise InputError("An nbgrader source notebook holds its own model answer. Leave out --solution.")
    draft, settings = Draft("nbgrader"), _settings(source)
    if source.path.is_dir():
        support = [
            path for path in source.files if path not in masters and path.name not in (autotest.FILE, CONFIG)
        ]
        for path in [path for path in support if path.suffix == ".ipynb"]:
            draft.notes.append(f"{path.relative_to(source.path)} was left out: it might hold answers.")
            support.remove(path)
    else:
        support = files_used(source, notebooks.text_of(masters[source.path]))
    draft.add_staff_files(source, support)
    if settings.get("penalty_method", "none") != "none" or "plugin_class" in settings:
        draft.notes.append(
            f"The late penalty in {CONFIG} was not imported. Set a [deadline] in assignment.toml."
        )
    for path, master in masters.items():
        notebooks.refuse_other_kernels(path, master)
        master.cells = [
            *_added(source, settings, "header"),
            *master.cells,
            *_added(source, settings, "footer"),
        ]
        if autotest.is_used(master):
            autotest.expand(source, master, lambda: _try(draft, path, master, settings, trial))  # noqa: B023
        _add_notebook(draft, path, master, settings)
    return draft


def _try(draft: Draft, path: Path, master: NotebookNode, settings: Settings, trial: Trial) -> Any:
    scratch = Draft(draft.format, support=draft.support, marking_only=draft.marking_only)
    role = _add_notebook(scratch, path, master, settings)
    return trial(scratch.suites[role], scratch.workspace(role))


def _add_notebook(draft: Draft, path: Path, master: NotebookNode, settings: Settings) -> str:
    """Returns its role, which is empty if nothing in it is marked."""
    cells = [_versions(cell, settings, f"{path.name}, cell {n}") for n, cell in enumerate(master.cells, 1)]
    draft.starter[path.name] = notebooks.starter(master, cells)
    graded = [each for each in cells if _flags(each.cell).keys() & {"grade", "task"}]
    if not graded:
        draft.notes.append(f"{path.name} has no graded cells. It is released, and is not marked.")
        return ""
    role, tests = draft.add_role(path.name), list[ImportedTest]()
    for each in cells:
        cell, flags = each.cell, _flags(each.cell)
        name = str(flags.get("grade_id", cell.id))
        if each not in graded:
            if settings["begin_test_delimeter"] in cell.source:
                draft.notes.append(
                    f"{path.name} has hidden tests in {name}, which is not graded. They are not run."
                )
            continue
        if any(other is not each and _flags(other.cell).get("grade_id") == name for other in graded):
            raise InputError(f"Two cells of {path} have the id {name}. Give each its own.")
        points = _points(flags, f"{path.name}, {name}")
        if "test" in each.roles:
            visible = each.released or ""
            test = ImportedTest(name, draft.add_question(name), name, points, code=cell.source, kind="cell")
            if visible.strip() != cell.source.strip():
                test = replace(test, hidden=True, visible_code=visible if parse(visible).body else "")
            tests.append(test)
        elif points:
            answer = "" if "task" in flags else cell.id
            draft.manual.append(Manual(role, draft.add_question(name), name, points, answer))
    draft.solution[path.name] = notebooks.solution(master, cells)
    draws = any(item.role == role for item in draft.manual)
    draft.suites[role] = notebooks.notebook_suite(draft, cells, tests, draws=draws)
    return role


def _versions(cell: NotebookNode, settings: Settings, place: str) -> MasterCell:
    flags, is_code = _flags(cell), cell.cell_type == "code"
    stub = settings["code_stub"].get("python", "") if is_code else settings["text_stub"]
    released = _without(cell.source, settings, "solution", stub, place)
    if "solution" in flags and released == cell.source:
        released = stub
    for region in ("test", "mark_scheme"):
        released = _without(released, settings, region, "", place)
    roles = {"grade_id": flags["grade_id"]} if "grade_id" in flags else {}
    if "solution" in flags:
        return MasterCell(cell, cell.source, released, roles | {"manual": "grade" in flags})
    if is_code and "grade" in flags and "task" not in flags:
        return MasterCell(
            cell, IN_PLACE_OF_A_TEST, released, roles | {"test": str(flags.get("grade_id", cell.id))}
        )
    if is_code and "locked" in flags and settings["begin_solution_delimeter"] not in cell.source:
        return MasterCell(cell, released, released, roles | {"locked": released})
    return MasterCell(cell, cell.source, released, roles)


def _without(text: str, settings: Settings, region: str, stub: str, place: str) -> str:
    """A text with a stub in the place of each region of one kind."""
    begin, end = (settings[f"{edge}_{region}_delimeter"] for edge in ("begin", "end"))
    kept, is_inside = list[str](), False
    for line in text.split("\n"):
        if begin in line or end in line:
            if (begin in line) == is_inside:
                raise InputError(
                    f"{place} has a `{begin if is_inside else end}` that does not pair up. Correct it."
                )
            is_inside = not is_inside
            indent = line[: len(line) - len(line.lstrip())]
            kept += [indent + part for part in stub.split("\n")] if is_inside and stub else []
        elif not is_inside:
            kept.append(line)
    if is_inside:
        raise InputError(f"{place} has a `{begin}` with no `{end}`. Add it.")
    return "\n".join(kept)


def _flags(cell: NotebookNode) -> dict[str, Any]:
    """The cell's nbgrader metadata, less what is false."""
    flags = cell.metadata.get("nbgrader")
    return (
        {name: value for name, value in flags.items() if value is not False}
        if isinstance(flags, dict)
        else {}
    )


def _points(flags: Mapping[str, Any], place: str) -> Fraction:
    with suppress(OverflowError, TypeError, ValueError):
        if 0 <= (points := exact(float(flags.get("points") or 0))) < 10**6:
            return points
    raise InputError(f"{place} is worth {flags.get('points')!r} points. Give it a number, 0 or above.")


def _settings(source: Source) -> Settings:
    """The plain values in the course's configuration, which is read and never run."""
    found = dict[str, Any](DEFAULTS)
    for folder in (source.folder, *source.folder.parents[:2]):
        if (folder / CONFIG).is_file():
            for node in ast.walk(parse(source.text(folder / CONFIG))):
                if isinstance(node, ast.Assign) and isinstance(target := node.targets[0], ast.Attribute):
                    try:
                        found[target.attr] = ast.literal_eval(node.value)
                    except ValueError:
                        if target.attr.endswith("_delimeter"):
                            raise InputError(
                                f"Write {target.attr} in {folder / CONFIG} as plain text."
                            ) from None
            return found | {"course": folder}
    return found


def _added(source: Source, settings: Settings, part: str) -> Iterator[NotebookNode]:
    """The cells of the course's header or footer."""
    if settings.get(part) and (path := settings["course"] / settings[part]).is_file() and path != source.path:
        for cell in notebooks.read_master(source, path).cells:
            cell.id = re.sub(r"\W", "-", f"{part}-{cell.id}")[:64]
            yield cell
