"""What the notebook formats share: reading a master, and making the model solution and the starter of it."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import nbformat
from nbformat import NotebookNode

from grader.authoring.imported import ImportedTest, Suite
from grader.errors import InputError
from grader.languages.importing import Draft, Source, unique
from grader.languages.python.imported.formats.code import code_of, libraries, local_modules, needs
from grader.languages.python.imported.placing import key_text
from grader.languages.python.notebook import read_notebook, write_notebook


@dataclass
class MasterCell:
    """A cell of the master, as each audience gets it. A text is `None` where the cell is left out."""

    cell: NotebookNode
    solution: str | None
    released: str | None
    roles: dict[str, Any] = field(default_factory=dict)
    """What it is to `placing.py`: `grade_id`, `test`, `locked`, `check` or `manual`."""


def notebooks_in(source: Source) -> dict[Path, NotebookNode]:
    """The notebooks at the top of the source."""
    paths = (path for path in source.files if path.suffix == ".ipynb" and path.parent == source.folder)
    return {path: read_master(source, path) for path in paths}


def read_master(source: Source, path: Path) -> NotebookNode:
    """A notebook in which each cell has an id, and its stored outputs as `shown`."""
    notebook = read_notebook(path.name, source.read(path))
    stored = json.loads(source.text(path), strict=False).get("cells", [])
    taken: set[str] = set()
    for number, cell in enumerate(notebook.cells):
        cell.id = unique(cell.get("id") or f"given-{number + 1}", taken)
        cell.shown = stored[number].get("outputs") or [] if stored else []
        taken.add(cell.id)
    return notebook


def refuse_other_kernels(path: Path, notebook: NotebookNode) -> None:
    language = str(notebook.metadata.get("kernelspec", {}).get("language") or "python")
    if not language.lower().startswith("python"):
        raise InputError(
            f"{path} cannot be imported: it is in {language}, and only Python notebooks are supported."
        )


def code_cells(notebook: NotebookNode) -> list[str]:
    return [cell.source for cell in notebook.cells if cell.cell_type == "code"]


def text_of(notebook: NotebookNode) -> str:
    return "\n".join(cell.source for cell in notebook.cells)


def write(notebook: NotebookNode, cells: Iterable[tuple[NotebookNode, str | None]]) -> bytes:
    """A notebook of these cells and texts. Outputs, and metadata that might hold them, are left out."""
    kept = []
    for cell, text in cells:
        if text is not None:
            metadata = {
                k: v for k, v in cell.metadata.items() if k in ("nbgrader", "tags", "deletable", "editable")
            }
            made = {"cell_type": cell.cell_type, "id": cell.id, "metadata": metadata, "source": text}
            made |= {"outputs": [], "execution_count": None} if cell.cell_type == "code" else {}
            pictures = {
                name: it for name, it in cell.get("attachments", {}).items() if f"attachment:{name}" in text
            }
            kept.append(made | ({"attachments": pictures} if pictures else {}))
    kernel = {"display_name": "Python 3", "language": "python", "name": "python3"}
    metadata = {"kernelspec": notebook.metadata.get("kernelspec") or kernel}
    whole = {"cells": kept, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}
    return write_notebook(nbformat.from_dict(whole)).encode(errors="replace")


def new_cell(kind: str, name: str, text: str = "") -> NotebookNode:
    cell: NotebookNode = nbformat.from_dict({"cell_type": kind, "id": name, "metadata": {}, "source": text})
    return cell


def starter(notebook: NotebookNode, cells: Sequence[MasterCell]) -> bytes:
    return write(notebook, ((each.cell, each.released) for each in cells))


def solution(notebook: NotebookNode, cells: Sequence[MasterCell]) -> bytes:
    return write(notebook, ((each.cell, each.solution) for each in cells))


def notebook_suite(
    draft: Draft, cells: Sequence[MasterCell], tests: Sequence[ImportedTest], **settings: Any
) -> Suite:
    """The suite of a notebook. The draft must have its support files by now."""
    code = [each for each in cells if each.cell.cell_type == "code"]
    answers = [each.solution or "" for each in code]
    given = [
        each.released
        for each in code
        if each.released and (each.released == each.solution or "test" in each.roles)
    ]
    template = [
        {"id": each.cell.id, "text": key_text(each.released or ""), **each.roles}
        for each in cells
        if each.released is not None or each.roles
    ]
    whole = {"template": template, "modules": local_modules(draft), **settings}
    every_need = needs(tests, given, answers)
    public = needs(Suite("python", tuple(tests)).public().tests, given, [*answers, *map(code_of, tests)])
    return Suite(
        "python",
        tuple(tests),
        whole | {"needs": public},
        {"needs": every_need, "given": given},
        libraries(draft, [*answers, *map(code_of, tests)]),
    )
