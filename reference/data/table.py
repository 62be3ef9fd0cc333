"""Finding the table in a CSV file as people save it: its separator, its header and its rows."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from reference.data.cells import LineError, require_distinct, require_width
from reference.errors import InputError


@dataclass(frozen=True)
class Table:
    """Cells that are still text."""

    names: list[str]
    rows: list[list[str]]
    lines: list[int]  # where each row is in the file
    separator: str = ","
    header_line: int = 0  # 0 if the names are not the file's own
    has_titles: bool = False  # whether lines above the header were passed over

    def columns(self) -> list[Sequence[str]]:
        for cells, line in zip(self.rows, self.lines, strict=True):
            require_width(cells, len(self.names), line)
        return [[row[i] for row in self.rows] for i in range(len(self.names))]


def split_csv(text: str) -> Table:
    """Titles above the header, empty rows and unnamed empty columns are passed over."""
    text = without_invisibles(text)
    # A decimal comma also gives rows of steady width, so the comma has the last turn.
    separator = max("\t;|,", key=lambda separator: _fit(text[:100_000], separator))
    records = list(_records(text, separator, strict=True))
    if not records:
        raise InputError("the file is empty. It needs a line of column names, and then the rows.")
    filled = [sum(map(bool, cells)) for _, cells in records[:100]]
    if max(filled) < 2:
        raise LineError(
            records[0][0], "there is only one column. Separate values by commas, semicolons or tabs."
        )
    # Of the top rows, the header is the first that is nearly as full as any. Its first cell may be blank.
    start = next(
        i
        for i, size in enumerate(filled)
        if size >= 2 and size + (not records[i][1][0]) > max(filled) * 2 / 3
    )
    (header_line, names), *body = records[start:]
    while not names[-1]:
        names.pop()
    for _, cells in body:
        while len(cells) > len(names) and not cells[-1]:
            cells.pop()
    table = Table(
        names, [cells for _, cells in body], [line for line, _ in body], separator, header_line, start > 0
    )
    _name_the_unnamed(table)
    require_distinct(names, "column name", header_line)
    if (
        body
        and re.fullmatch(r"(grand )?totals?:?|sum", body[-1][1][0], re.IGNORECASE)
        and not all(body[-1][1])
    ):
        raise LineError(body[-1][0], "this is a row of totals, not an example. Delete it.")
    return table


def without_invisibles(text: str) -> str:
    """Web pages and fixed-width exports leave characters that make two labels differ, though they look the same."""
    return text.replace("\N{NO-BREAK SPACE}", " ").replace("\N{ZERO WIDTH SPACE}", "").replace("\0", "")


def _name_the_unnamed(table: Table) -> None:
    unnamed = [i for i, name in enumerate(table.names) if not name]
    columns = table.columns() if unnamed else []
    for i in reversed(unnamed):
        if not any(columns[i]):
            for cells in (table.names, *table.rows):
                del cells[i]
        elif i:
            raise LineError(
                table.header_line, f"column {i + 1} has no name. Give one row of names, all filled in."
            )
        else:
            table.names[0] = "#"


def _fit(text: str, separator: str) -> tuple[int, bool]:
    """How many rows share a width above 1. Only a separator that also splits the header reaches them all."""
    try:
        widths = Counter(len(cells) for _, cells in islice(_records(text, separator, strict=False), 200))
    except LineError:
        return 0, False
    return max(((rows, width > 2) for width, rows in widths.items() if width > 1), default=(0, False))


def _records(text: str, separator: str, *, strict: bool) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for record in reader:
            cells = list(map(str.strip, record))
            if strict and reader.line_num > line and _swallows_rows(record, separator):
                raise LineError(
                    line, 'a " is never closed. Close it, or write it as "" inside a quoted value.'
                )
            if any(cells) and not (line == 1 and cells[0].lower().startswith("sep=")):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise LineError(line, f"this is not CSV ({error}). Look for a quote that is never closed.") from None


def _swallows_rows(record: list[str], separator: str) -> bool:
    """Whether a value that spans lines holds what looks like a whole row."""
    later_lines = (line for cell in record for line in cell.split("\n")[1:])
    return any(line.count(separator) >= max(len(record) - 1, 1) for line in later_lines)
