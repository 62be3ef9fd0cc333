"""Behaviours as tables."""

import csv
import io
from collections.abc import Iterator, Sequence

from reference.qualitative.qde.values import Behaviour, Variable


def as_table(variables: Sequence[Variable], behaviour: Behaviour) -> str:
    rows = [["time", *(variable.name for variable in variables)], *_rows(variables, behaviour)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def as_csv(variables: Sequence[Variable], behaviours: Sequence[Behaviour]) -> str:
    """It can be read back. A space keeps a spreadsheet from taking ``+/dec`` for a formula."""
    writer = csv.writer(text := io.StringIO(), lineterminator="\n")
    headings = (f"{v.name} ({v.unit})" if v.unit else v.name for v in variables)
    rows = (row for behaviour in behaviours for row in _rows(variables, behaviour))
    for row in (["time", *headings], *rows):
        writer.writerow(f" {cell}" if cell.startswith(("=", "+", "-", "@")) else cell for cell in row)
    return text.getvalue()


def _rows(variables: Sequence[Variable], behaviour: Behaviour) -> Iterator[list[str]]:
    for step, state in enumerate(behaviour):
        time = f"t{step // 2}..t{step // 2 + 1}" if step % 2 else f"t{step // 2}"
        yield [time, *map(Variable.text, variables, state)]
