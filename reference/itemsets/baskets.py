"""Reading a file with one transaction a line."""

import csv
import re
from os import PathLike
from pathlib import Path

from reference.data.files import read_text
from reference.data.table import without_invisibles
from reference.errors import InputError
from reference.itemsets.transactions import Transactions


def read_baskets(path: str | PathLike[str]) -> Transactions:
    """Items are separated by commas, semicolons or tabs, whichever most lines have, or else by spaces.

    Comments, which start with ``#`` and a space, are passed over. So is a header such as ``Item 1,Item 2``.
    """
    text = without_invisibles(read_text(Path(path)))
    lines = [line for line in text.split("\n") if line.strip() and not line.startswith("# ")]
    if lines and lines[0].lower().startswith("sep="):
        del lines[0]
    separator = max("\t;,", key=lambda mark: sum(mark in line for line in lines))
    if any(separator in line.strip() for line in lines):
        try:
            rows = list(csv.reader(lines, delimiter=separator, skipinitialspace=True))
        except csv.Error as error:
            raise InputError(f"{path} is not a list of baskets: {error}.") from None
        if len(rows) < len(lines):
            raise InputError(f'In {path}, a " is never closed. Close it, on the same line.')
    else:
        rows = [line.split() for line in lines]
    baskets = [basket for row in rows if (basket := [item.strip() for item in row if item.strip()])]
    if not baskets:
        raise InputError(f"{path} is empty. It needs a line of items for each transaction.")
    return Transactions.of(baskets[1:] if _is_header(baskets[0], baskets[1:]) else baskets)


def _is_header(first: list[str], rest: list[list[str]]) -> bool:
    """Textbooks have items called ``item1``, but then other baskets have such items too."""
    numbered = re.compile(r"(?i)(item|product)[ _-]?\d+").fullmatch
    return (
        bool(rest)
        and all(map(numbered, first))
        and not any(numbered(item) for basket in rest for item in basket)
    )
