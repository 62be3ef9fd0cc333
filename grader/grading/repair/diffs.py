"""Describes a repair: the lines that a student should look at, a diff to read, and a diff that `patch` applies."""

import json
import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher, unified_diff
from itertools import islice

from grader.decoding import decode
from grader.languages.program import Place, Program, Source
from grader.results import Repair

BYTE_ORDER_MARK = "\ufeff"
LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")


def described(program: Program, mended: Program) -> Iterator[tuple[Repair, list[Place]]]:
    """The repair of each file that differs, with its places."""
    cells = iter(mended.cells)
    for source in program.sources:
        after = tuple(islice(cells, len(source.cells)))
        if after == source.cells:
            continue
        has_cells, places, shown = program.language.has_cells(source.name), list[Place](), []
        for number, (old, new) in enumerate(zip(source.cells, after, strict=True), 1):
            if old != new:
                before, later, cell = old.split("\n"), new.split("\n"), number if has_cells else 0
                places += (Place(source.name, cell, line) for line in _lines(before, later))
                hunks = list(unified_diff(before, later, n=2, lineterm=""))[2:]
                shown += [f"{line} cell {cell}" if cell and line.startswith("@@") else line for line in hunks]
        name = program.original.handed_in.get(source.path, source.name)
        lines, diff = _patch(program, source, after, name)
        yield Repair(name, lines, diff, "\n".join(shown)), places


def _lines(old: Sequence[str], new: Sequence[str]) -> tuple[int, ...]:
    """The old lines that change. For new lines, it is the one that they go before or, at the end of a block, after."""
    lines = list[int]()
    for kind, start, end, first, _ in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        if kind == "insert":
            following = old[start] if start < len(old) else ""
            goes_on = following.strip() and _indent(following) >= _indent(new[first])
            written = (at for at in range(start, 0, -1) if old[at - 1].strip())
            lines.append(start + 1 if goes_on else next(written, 1))
        elif kind != "equal":
            lines += [at + 1 for at in range(start, end) if old[at].strip()] or [start + 1]
    return tuple(sorted(set(lines)))


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _patch(program: Program, source: Source, cells: Sequence[str], name: str) -> tuple[tuple[int, ...], str]:
    """The lines and the diff of the file as it was handed in, with its own line endings and byte-order mark."""
    data = program.original.read(source.path)
    text, encoding = decode(data)
    saved = LINE.findall(text)
    old = [re.sub(r"\r\n?", "\n", line) for line in saved]
    new = LINE.findall(program.language.with_code(source.name, "".join(old), source.cells, cells))
    ending = found[0] if (found := re.search(r"\r\n?|\n", text)) else "\n"
    mended = "".join(
        "".join(saved[start:end]) if kind == "equal" else "".join(new[first:last]).replace("\n", ending)
        for kind, start, end, first, last in SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    )
    mark = BYTE_ORDER_MARK if data.startswith(BYTE_ORDER_MARK.encode()) else ""
    before, after = (re.findall(r"[^\n]*\n|[^\n]+", mark + its) for its in (text, mended))
    # The diff is saved as UTF-8, so a line of context in another encoding would not match.
    diffs = (_unified(before, after, name, context) for context in (3, 2, 1, 0))
    diff = next((d for d in diffs if encoding == "utf_8" or d.isascii()), _unified(before, after, name, 3))
    return _lines([line.rstrip("\n") for line in old], [line.rstrip("\n") for line in new]), diff


def _unified(old: Sequence[str], new: Sequence[str], name: str, context: int) -> str:
    quoted = json.dumps(name, ensure_ascii=False) if re.search(r'[\s"\\]', name) else name
    lines = unified_diff(old, new, quoted, quoted, n=context)
    return "".join(
        line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n" for line in lines
    )
