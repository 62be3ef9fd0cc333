"""Reads a notebook's cells, however little else of it is left.

Only each cell's kind and source matter, so nothing is validated: metadata, ids, the kernel's name and
stored outputs may be missing or wrong.
"""

import json
import re
from collections.abc import Iterator
from typing import Any

from grader.results import Cell, Output
from grader.runners.base import Unreadable
from grader.runners.text import source_text

MOST_CELLS = 2000
MOST_CODE = 2_000_000
MOST_TEXT = 200_000
PICTURE_BYTES = 4_000_000
INLINE_PICTURE = re.compile(r"\(data:(image/[\w+]+);base64,([A-Za-z0-9+/=]+)\)")


def read_cells(name: str, data: bytes) -> list[Cell]:
    """The cells of a notebook in format 3 or 4. Pictures pasted into text become its outputs."""
    remedy = "Open it in Jupyter and save it again."
    text = source_text(name, data)
    try:
        notebook = json.loads(text, strict=False)
        sheets = notebook.get("worksheets") or [notebook]
        raw = [cell for sheet in sheets for cell in sheet["cells"]]
        if len(raw) > MOST_CELLS:
            raise Unreadable(f"{name} has over {MOST_CELLS:,} cells. Remove those that are not the work.")
        if odd := {cell.get("cell_type", "code") for cell in raw} - {"code", "markdown", "heading", "raw"}:
            raise Unreadable(
                f"{name} has a cell of the unknown type {min(odd)!r:.40}, which may hold code. "
                "Make it a code or a Markdown cell."
            )
        cells = list(_cells(raw))
    except json.JSONDecodeError as error:
        raise Unreadable(
            f"{name} is not a whole notebook: its JSON breaks at line {error.lineno}. {remedy}"
        ) from None
    except (AttributeError, KeyError, RecursionError, TypeError, ValueError):
        raise Unreadable(f"{name} is JSON, but not a notebook with cells. {remedy}") from None
    if sum(len(cell.source) for cell in cells if cell.kind == "code") > MOST_CODE:
        raise Unreadable(f"{name} has over {MOST_CODE:,} characters of code. Remove what is not the work.")
    return cells


def _cells(raw: list[Any]) -> Iterator[Cell]:
    room, text_room = PICTURE_BYTES, MOST_TEXT
    for cell in raw:
        source = _joined(cell.get("source", cell.get("input")))
        kind = cell.get("cell_type", "code")
        if kind not in ("markdown", "heading"):
            yield Cell("code", source) if kind == "code" else Cell("raw", "")
            continue
        attached = [item for bundle in (cell.get("attachments") or {}).values() for item in bundle.items()]
        pictures = []
        for media, content in attached + INLINE_PICTURE.findall(source):
            if (room := room - len(picture := _joined(content))) >= 0:
                pictures.append(Output(_joined(media), picture))
        text = INLINE_PICTURE.sub("()", source)[:text_room]
        text_room -= len(text)
        yield Cell("markdown", text, tuple(pictures))


def _joined(lines: Any) -> str:
    """Text that is stored whole or as lines. Half of a surrogate pair, which JSON allows, is replaced."""
    return "".join(lines or "").encode(errors="replace").decode().replace("\r\n", "\n").replace("\r", "\n")
