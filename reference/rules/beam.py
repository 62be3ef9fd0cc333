"""Beam search: hill climbing that keeps several rules at each length, and not only the best."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from reference.data.dataset import Floats
from reference.errors import InputError
from reference.rules.covering import DECIMALS, Scored
from reference.rules.examples import Examples
from reference.rules.table import Body


def beam_search(
    examples: Examples,
    score: Callable[[Floats, Floats, int], Floats],
    width: int,
    max_length: int,
    is_hopeful: Callable[[Floats, Floats], Any] = lambda p, n: p > 0,
) -> Iterator[Scored]:
    """The rules of each beam, shortest first. ``score`` takes arrays of p and n, and the length.

    Rules that cover the same rows take one place. Ties go to more positives, and then to fewer negatives.
    """
    beam: list[tuple[Body, Examples]] = [((), examples)]
    for length in range(1, max_length + 1):
        parents = [(body, covered, covered.refinements()) for body, covered in beam if covered.N]
        if not parents:
            return
        useful = [np.flatnonzero((found.p > 0) & found.narrows) for _, _, found in parents]
        origins = np.repeat(np.arange(len(parents)), list(map(len, useful)))
        tests = np.concatenate(useful)
        p = np.concatenate([found.p[kept] for (_, _, found), kept in zip(parents, useful, strict=True)])
        n = np.concatenate([found.n[kept] for (_, _, found), kept in zip(parents, useful, strict=True)])
        hopeful = np.flatnonzero(is_hopeful(p, n))
        if not len(hopeful):
            return
        p, n = p[hopeful], n[hopeful]
        values = score(p, n, length).round(DECIMALS)
        if np.isnan(values).any():
            raise InputError("The heuristic gave NaN. It must give a number for every rule.")
        # Only the leaders need sorting. There are spare ones, as some will cover the same rows.
        spare = min(10 * width, len(values))
        leaders = np.flatnonzero(values >= np.partition(values, -spare)[-spare])
        order = leaders[np.lexsort((n[leaders].round(9), -p[leaders].round(9), -values[leaders]))]
        beam, seen = [], set()
        for place in order[:spare].tolist():
            body, covered, found = parents[origins[hopeful[place]]]
            condition = found.condition(tests[hopeful[place]])
            narrower = covered.covered_by((condition,))
            if (rows := narrower.rows.tobytes()) not in seen:
                seen.add(rows)
                beam.append(((*body, condition), narrower))
                yield Scored((*body, condition), narrower.P, narrower.N, float(values[place]))
                if len(beam) == width:
                    break
