"""Reads and writes notebooks, through nbformat.

Nothing is validated, because marking needs only each cell's kind and source. Metadata, ids, the kernel's name and
stored outputs may be missing or wrong. nbformat is slow to import, and reading the cells alone seldom needs it.
"""

from __future__ import annotations

import json
import re
from base64 import b64encode
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, cast

from grader.languages.runner import Unreadable
from grader.languages.text import source_text
from grader.results import Cell, Output

if TYPE_CHECKING:
    from nbformat import NotebookNode

FORMAT = 4
MOST_CELLS = 2000
MOST_CODE = 2_000_000
MOST_TEXT = 200_000
PICTURE_BYTES = 4_000_000
LONGEST_ID = 64
INLINE_PICTURE = re.compile(r"\(data:(image/[\w+]+);base64,([A-Za-z0-9+/=]+)\)")
SELF_CHECK = (
    "# Save, and run this to try the public checks.\nfrom check import check_my_work\n\ncheck_my_work()"
)


def read_notebook(name: str, data: bytes) -> NotebookNode:
    """A notebook of format 3 or 4 in format 4, with its ids and metadata, and without its stored outputs."""
    from nbformat import v4

    try:
        return cast("NotebookNode", v4.to_notebook_json(_read(name, data)))
    except RecursionError:
        raise Unreadable(f"{name} is nested too deeply to be a notebook.") from None


def _read(name: str, data: bytes) -> dict[str, Any]:
    remedy = "Open it in Jupyter and save it again."
    text = source_text(name, data)
    try:
        stored = json.loads(text, strict=False)
        cells = [cell for sheet in stored.get("worksheets") or [stored] for cell in sheet["cells"]]
        if len(cells) > MOST_CELLS:
            raise Unreadable(f"{name} has over {MOST_CELLS:,} cells. Remove those that are not the work.")
        if odd := {cell.get("cell_type", "code") for cell in cells} - {"code", "markdown", "heading", "raw"}:
            raise Unreadable(
                f"{name} has a cell of the unknown type {min(odd)!r:.40}, which may hold code. "
                "Make it a code or a Markdown cell."
            )
        minor = stored.get("nbformat_minor") if stored.get("nbformat") == FORMAT else None
        notebook: dict[str, Any] = {
            "nbformat": FORMAT,
            "nbformat_minor": minor if isinstance(minor, int) else 0,
            "metadata": _table(stored.get("metadata")),
            "cells": [_completed(cell) for cell in cells],
        }
    except json.JSONDecodeError as error:
        raise Unreadable(
            f"{name} is not a whole notebook: its JSON breaks at line {error.lineno}. {remedy}"
        ) from None
    except (AttributeError, KeyError, RecursionError, TypeError, ValueError):
        raise Unreadable(f"{name} is JSON, but not a notebook with cells. {remedy}") from None
    if sum(len(cell["source"]) for cell in notebook["cells"] if cell["cell_type"] == "code") > MOST_CODE:
        raise Unreadable(f"{name} has over {MOST_CODE:,} characters of code. Remove what is not the work.")
    return notebook


def write_notebook(notebook: NotebookNode) -> str:
    """The text of a notebook's file."""
    from nbformat import v4

    return f"{v4.writes(notebook)}\n"


def read_cells(name: str, data: bytes) -> list[Cell]:
    """A notebook's cells, as a report shows them. Pictures pasted into text become its outputs."""
    return list(_cells(_read(name, data)["cells"]))


def saved_cells(name: str, data: bytes) -> list[Cell]:
    """A notebook's cells with their stored outputs. In format 3, or where they are malformed, those are left out."""
    cells = read_cells(name, data)
    try:
        stored = json.loads(source_text(name, data), strict=False)["cells"]
        return [
            replace(cell, outputs=tuple(map(_saved_output, its.get("outputs", ()))))
            if cell.kind == "code"
            else cell
            for cell, its in zip(cells, stored, strict=True)
        ]
    except (AttributeError, KeyError, TypeError, ValueError):
        return cells


def _saved_output(stored: dict[str, Any]) -> Output:
    bundle = _table(stored.get("data"))
    if picture := next((kind for kind in ("image/png", "image/jpeg") if kind in bundle), None):
        return Output(picture, _text(bundle[picture]))
    if "image/svg+xml" in bundle:
        return Output("image/svg+xml", b64encode(_text(bundle["image/svg+xml"]).encode()).decode())
    if "text/html" in bundle:
        return Output("html", _text(bundle["text/html"]))
    if "ename" in stored:
        return Output("error", _text(f"{stored['ename']}: {stored.get('evalue', '')}"))
    return Output("text", _text(stored.get("text") or bundle.get("text/plain")))


def with_code(name: str, data: bytes, sources: Sequence[str]) -> bytes:
    """A notebook with other sources in its code cells. `sources` has an item for each cell of any kind."""
    notebook = read_notebook(name, data)
    for cell, source in zip(notebook.cells, sources, strict=True):
        if cell.cell_type == "code":
            cell.source = source
    return write_notebook(notebook).encode(errors="replace")


def scaffold_notebook(program: str, *, is_starter: bool) -> str:
    """A program as a notebook, with a cell for each definition."""
    from nbformat import v4

    sources = [*re.split(r"\n{3,}", program.strip()), *([SELF_CHECK] if is_starter else [])]
    cells = [v4.new_code_cell(source, id=f"cell-{number}") for number, source in enumerate(sources, 1)]
    kernel = {"display_name": "Python 3", "language": "python", "name": "python3"}
    return write_notebook(v4.new_notebook(cells=cells, metadata={"kernelspec": kernel}))


def _completed(stored: dict[str, Any]) -> dict[str, Any]:
    """A cell with every key that nbformat takes for granted."""
    cell = {
        "cell_type": stored.get("cell_type", "code"),
        "source": _text(stored.get("source", stored.get("input"))),
        "metadata": _table(stored.get("metadata")),
    }
    if cell["cell_type"] == "code":
        cell.update(execution_count=None, outputs=[])
    elif cell["cell_type"] == "heading":
        from nbformat import from_dict
        from nbformat.v4.convert import upgrade_cell

        cell["level"] = stored["level"] if stored.get("level") in range(1, 7) else 1
        cell = upgrade_cell(from_dict(cell))
        del cell["id"]  # The one that it makes up would differ from run to run.
    elif attachments := _table(stored.get("attachments")):
        cell["attachments"] = {name: _table(bundle) for name, bundle in attachments.items()}
    if isinstance(stored.get("id"), str):
        cell["id"] = _text(stored["id"])[:LONGEST_ID]
    return cell


def _cells(cells: list[dict[str, Any]]) -> Iterator[Cell]:
    room, text_room = PICTURE_BYTES, MOST_TEXT
    for cell in cells:
        if cell["cell_type"] == "code":
            yield Cell("code", cell["source"], id=cell.get("id", ""))
            continue
        attached = [item for bundle in cell.get("attachments", {}).values() for item in bundle.items()]
        pictures = []
        for media, content in attached + INLINE_PICTURE.findall(cell["source"]):
            lines = content if isinstance(content, list) else [content]
            if all(isinstance(line, str) for line in lines) and (room := room - sum(map(len, lines))) >= 0:
                pictures.append(Output(_text(media), _text(lines)))
        text = INLINE_PICTURE.sub("()", cell["source"])[:text_room]
        text_room -= len(text)
        yield Cell(cell["cell_type"], text, tuple(pictures), cell.get("id", ""))


def _table(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _text(lines: Any) -> str:
    """Text that is stored whole or as lines. Half of a surrogate pair, which JSON allows, is replaced."""
    return "".join(lines or "").encode(errors="replace").decode().replace("\r\n", "\n").replace("\r", "\n")
