"""Reads a column of a table that a student wrote, such as their predictions."""

import csv
import io
from collections.abc import Sequence

from grader.authoring.checks import Wrong


def read_column(text: str, name: str, *, ids: Sequence[object], id_column: str = "id") -> list[str]:
    """Read one column of a student's CSV file, as a list of strings.

    Commas, semicolons and tabs are read, headings in any case, and `1.0` as `1`. Other columns are ignored.

    Args:
        text: The file's text, as the probe `file` gives it.
        name: The column's heading.
        ids: The rows to return, in order.
        id_column: The heading of the column that holds the ids.

    Raises:
        Wrong: If a column or a row is missing, or an id has two different values.

    Example:
        >>> from grader.python import read_column
        >>> read_column("ID;Label\\n2;no\\n1;1.0\\n", "label", ids=[1, 2])
        ['1', 'no']
    """
    text = text.strip("\n")
    delimiter = max(",;\t", key=text.partition("\n")[0].count)
    try:
        rows = [[cell.strip() for cell in row] for row in csv.reader(io.StringIO(text), delimiter=delimiter)]
    except csv.Error as error:
        raise Wrong(f"The file is not a CSV table: {error}.") from None
    header, *rows = [row for row in rows if any(row)] or [[]]
    headings = [heading.casefold() for heading in header]
    for wanted in id_column, name:
        if wanted.casefold() not in headings:
            raise Wrong(
                f"The file has no column `{wanted}`. Its first line must hold `{id_column}` and `{name}`."
            )
    cells: dict[str, str] = {}
    for row in rows:
        key, cell = (
            _whole(dict(zip(headings, row, strict=False)).get(its.casefold(), ""))
            for its in (id_column, name)
        )
        if cells.setdefault(key, cell) != cell:
            raise Wrong(f"The file has two different rows for {id_column} `{key[:50]}`.")
    if absent := [key for key in map(str, ids) if key not in cells]:
        raise Wrong(
            f"The file lacks {len(absent):,} of the {len(ids):,} rows, starting with {id_column} `{absent[0]}`."
        )
    return [cells[str(key)] for key in ids]


def _whole(cell: str) -> str:
    whole, mark, fraction = cell.replace(",", ".").partition(".")
    return whole if mark and whole.lstrip("-").isdigit() and not fraction.strip("0") else cell
