"""Changes code in the text of a notebook's file, and leaves every other character as it was saved."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any

DECODER = json.JSONDecoder(strict=False)
SEPARATORS = re.compile(r"[\s,:]*")


def with_sources(text: str, old: Sequence[str], new: Sequence[str]) -> str:
    """A notebook's JSON with the `new` source in each cell where it is not the `old` one."""
    top = _members(text, text.index("{"))
    sheets = _members(text, top["worksheets"][0]).values() if "worksheets" in top else ()
    lists = [_members(text, start)["cells"] for start, _ in sheets] or [top["cells"]]
    cells = [_members(text, start) for first, _ in lists for start, _ in _members(text, first).values()]
    for cell, before, after in reversed(list(zip(cells, old, new, strict=True))):
        if before != after:
            start, end = cell.get("source") or cell["input"]
            text = text[:start] + _laid_out_as(text[start:end], after) + text[end:]
    return text


def _laid_out_as(saved: str, source: str) -> str:
    def encoded(part: str) -> str:
        return json.dumps(part, ensure_ascii=saved.isascii())

    if not (layout := re.fullmatch(r"\[(\s*)(?s:.*?)(\s*)\]", saved)):
        return encoded(source)
    lines = map(encoded, re.findall(r"[^\n]*\n|[^\n]+", source))
    return f"[{layout[1]}{f',{layout[1]}'.join(lines)}{layout[2]}]"


def _members(text: str, start: int) -> dict[Any, tuple[int, int]]:
    """Where each value stands in the object or the array that starts here, by key or by index."""
    items = list(_items(text, start + 1))
    if text[start] == "[":
        return dict(enumerate(items))
    return {
        DECODER.decode(text[slice(*key)]): value for key, value in zip(items[::2], items[1::2], strict=True)
    }


def _items(text: str, at: int) -> Iterator[tuple[int, int]]:
    while (gap := SEPARATORS.match(text, at)) and text[gap.end()] not in "]}":
        _, at = DECODER.raw_decode(text, gap.end())
        yield gap.end(), at
