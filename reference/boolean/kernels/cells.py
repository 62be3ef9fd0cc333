"""The cells into which the discriminants that are left divide each attribute.

A discriminant alone tells two cells apart: its own, and the one ``above``. For a cut that is the next cell.
For a label it is the attribute's last cell, where the labels that have no test of their own are pooled.
"""

from typing import NamedTuple

import numpy as np
from numba import types
from numpy.typing import NDArray

from reference.compiled import helper
from reference.data.dataset import Ints


class Cells(NamedTuple):
    of: Ints  # [row, projection]
    classes: Ints  # of each row
    has_cuts: NDArray[np.bool_]  # of each projection
    owners: Ints  # each cell's projection
    above: Ints  # The last cell is above itself,
    below: Ints  # and the first below itself.
    counts: Ints  # [cell, class]: the weight of the rows
    rows: Ints  # for one projection after another, in the order of their cells
    start: Ints  # where each cell begins in `rows`
    stop: Ints
    parts: Ints  # The projections are dealt into parts. This is each one's part, or -1.
    salts: Ints  # a random number for each cell
    keys: Ints  # [part, row]: the sum of the salts of the row's cells


_LINE, _TABLE = types.i8[::1], types.i8[:, ::1]
CELLS_TYPE = types.NamedTuple(  # type: ignore[no-untyped-call]
    [_TABLE, _LINE, types.b1[::1], _LINE, _LINE, _LINE, _TABLE, _LINE, _LINE, _LINE, _LINE, _LINE, _TABLE],
    Cells,
)


@helper
def weight(cells: Cells, d: int) -> int:
    """The pairs that ``d`` separates, and no other discriminant on its attribute does."""
    here, there, alike = 0, 0, 0
    for k in range(cells.counts.shape[1]):
        mine, theirs = cells.counts[d, k], cells.counts[cells.above[d], k]
        here, there, alike = here + mine, there + theirs, alike + mine * theirs
    return here * there - alike


@helper
def remove(cells: Cells, d: int) -> None:
    """Merge a discriminant's cell into the one above."""
    owner, into = cells.owners[d], cells.above[d]
    for place in range(cells.start[d], cells.stop[d]):
        cells.of[cells.rows[place], owner] = into
        if cells.parts[owner] >= 0:
            cells.keys[cells.parts[owner], cells.rows[place]] += cells.salts[into] - cells.salts[d]
    for k in range(cells.counts.shape[1]):
        cells.counts[into, k] += cells.counts[d, k]
    if cells.has_cuts[owner]:
        cells.start[into] = cells.start[d]
        cells.below[into] = into if cells.below[d] == d else cells.below[d]
        cells.above[cells.below[d]] = into
