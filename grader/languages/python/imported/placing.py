"""Puts the staff's tests among a student's cells.

A suite's `template` lists the cells that students were given. Each is found in their notebook by its nbgrader id,
its cell id or its text. A test whose cell is not found runs just before the next cell that is.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from typing import Any

from grader.authoring.imported import Suite

Item = dict[str, Any]
"""One thing to `do`: `run` a cell, run one `test`, `check` a group of tests, or `finish` a group at the end."""

COMPARED = 2000
"""How many characters of a cell it is recognised by."""


def script(suite: Suite, cells: Sequence[Mapping[str, Any]]) -> list[Item]:
    """What to run, in order, for cells as nbformat gives them."""
    template, tests = suite.setting("template", []), {test.id for test in suite.tests}
    places = _places(template, cells)
    matched = {place: template[n] for n, place in places.items()}
    missing: dict[int, list[Mapping[str, Any]]] = defaultdict(list)
    previous = -1
    for n, given in enumerate(template):
        if n in places:
            previous = places[n]
        elif given.keys() & {"test", "locked", "check"}:
            later = (place for other, place in places.items() if other > n and place > previous)
            missing[min(later, default=len(cells))].append(given)
    code = "\n".join(cell["source"] for cell in cells if cell["cell_type"] == "code")
    groups = suite.setting("groups", {})
    called = {
        name
        for name in groups
        if re.search(rf"""^[^#\n]*\.(check|grade)\(.*\b{re.escape(name)}\b""", code, re.M)
    }
    items: list[Item] = []
    guessed = set[str]()
    for place in range(len(cells) + 1):
        for given in missing[place]:
            items += _restored(given, 0, tests)
            if "check" in given and given["check"] not in called:
                items.append({"do": "check", "name": given["check"]})
                guessed.add(given["check"])
        if place < len(cells):
            items += _items(suite, cells[place], place + 1, matched.get(place, {}), tests)
    return items + [{"do": "finish", "name": name, "retry": name in guessed} for name in groups]


def _items(
    suite: Suite, cell: Mapping[str, Any], number: int, given: Mapping[str, Any], tests: set[str]
) -> Iterator[Item]:
    metadata = cell.get("metadata", {})
    otter, tags = _table(metadata, "otter"), metadata.get("tags")
    if given.keys() & {"test", "locked"}:
        yield from _restored(given, number, tests)
    elif suite.setting("groups") and (
        otter.get("ignore") or (isinstance(tags, list) and "otter_ignore" in tags)
    ):
        return
    elif cell["cell_type"] == "code" and cell["source"].strip():
        draws = suite.setting("draws", False) and (not given or given.get("manual", False))
        yield {"do": "run", "cell": number, "source": cell["source"], "draws": draws}


def _restored(given: Mapping[str, Any], number: int, tests: set[str]) -> Iterator[Item]:
    if given.get("test") in tests:
        yield {"do": "test", "test": given["test"]}
    elif "locked" in given:
        yield {"do": "run", "cell": number, "source": given["locked"], "draws": False}


def _places(template: Sequence[Mapping[str, Any]], cells: Sequence[Mapping[str, Any]]) -> dict[int, int]:
    """For each given cell that the student still has, its index. Of pasted copies, the least changed counts."""
    texts = [key_text(cell["source"]) for cell in cells]
    places: dict[int, int] = {}
    for key in ("grade_id", "id"):
        holders = defaultdict(list)
        for place, cell in enumerate(cells):
            value = cell.get("id") if key == "id" else _table(cell.get("metadata", {}), "nbgrader").get(key)
            if isinstance(value, str) and place not in places.values():
                holders[value].append(place)
        for n, given in enumerate(template):
            if n not in places and (candidates := holders.pop(given.get(key, ""), None)):
                likeness = {p: _likeness(given["text"], texts[p]) for p in candidates if len(candidates) > 1}
                places[n] = max(reversed(candidates), key=lambda place: likeness.get(place, 0))
    taken = set(places.values())
    keys = [places.get(n, given["text"] or None) for n, given in enumerate(template)]
    theirs = [place if place in taken else text for place, text in enumerate(texts)]
    for first, other, size in SequenceMatcher(None, keys, theirs, autojunk=False).get_matching_blocks():
        places |= {first + n: other + n for n in range(size)}
    return places


def key_text(source: str) -> str:
    """What a cell is recognised by."""
    return source.strip()[:COMPARED]


def _likeness(one: str, other: str) -> float:
    return SequenceMatcher(None, one.split("\n"), other.split("\n")).ratio()


def _table(metadata: Mapping[str, Any], name: str) -> Mapping[str, Any]:
    return table if isinstance(table := metadata.get(name), dict) else {}
