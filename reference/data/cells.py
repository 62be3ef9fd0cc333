"""What the readers share: turning a column of text into numbers, and saying where that fails."""

import math
from collections.abc import Callable, Sequence

import numpy as np

from reference.data.dataset import Attribute, Floats, looked_up
from reference.errors import InputError, suggest
from reference.names import MISSING


class LineError(InputError):
    """A fault at one line of a file. Whoever knows the file's name puts it in front."""

    def __init__(self, line: int, cause: str) -> None:
        super().__init__(f"line {line}: {cause}")


def number(cell: str) -> float:
    try:
        value = math.nan if "_" in cell else float(cell)
    except ValueError:
        value = math.nan
    if not math.isfinite(value):
        raise ValueError(f"{cell!r} is not a finite number. Correct it, or write ? if it is unknown.")
    return value


def plain_numbers(cells: Sequence[str]) -> Floats | None:
    """The whole column at once, if it holds nothing but ordinary numbers and ``?``."""
    joined = "".join(cells)
    unknown = cells.count(MISSING) if MISSING in joined else 0
    try:
        texts = ["nan" if cell == MISSING else cell for cell in cells] if unknown else cells
        values = np.fromiter(map(float, texts), np.float64, len(cells))
    except ValueError:
        return None
    ordinary = np.count_nonzero(np.isfinite(values)) == len(cells) - unknown and "_" not in joined
    return values if ordinary else None


def convert(name: str, cells: Sequence[str], lines: Sequence[int], parse: Callable[[str], float]) -> Floats:
    """Parse each distinct cell once."""
    numbers = {MISSING: math.nan}
    for cell in dict.fromkeys(cells):
        if cell not in numbers:
            try:
                numbers[cell] = parse(cell)
            except ValueError as error:
                raise LineError(lines[cells.index(cell)], f"in {name!r}, {error}") from None
    return looked_up(cells, numbers)


def declared_column(attribute: Attribute, cells: Sequence[str], lines: Sequence[int]) -> Floats:
    """The column of a numeric or nominal attribute that a header declares."""
    if attribute.kind == "numeric":
        values = plain_numbers(cells)
        return convert(attribute.name, cells, lines, number) if values is None else values
    try:
        return looked_up(cells, attribute.places)
    except KeyError as error:
        cell = error.args[0]
        cause = f"{cell.strip()!r} is not a declared label. {suggest(cell, attribute.labels)}"
        raise LineError(lines[cells.index(cell)], f"in {attribute.name!r}, {cause}") from None


def require_width(cells: Sequence[str], width: int, line: int) -> None:
    if len(cells) != width:
        advice = (
            "Write ? for an unknown value." if len(cells) < width else "Quote a value that holds a separator."
        )
        raise LineError(line, f"expected {width} values but found {len(cells)}. {advice}")


def require_distinct(names: Sequence[str], what: str, line: int) -> None:
    seen = set()
    for name in names:
        if name in seen:
            raise LineError(line, f"the {what} {name!r} occurs twice. Rename or remove one.")
        seen.add(name)
