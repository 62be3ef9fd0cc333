"""MultiClassLAD, after Moreira: one set of patterns for all the classes.

A term *excludes* a class if it covers none of its rows. Each row has a *demand* against every other class,
which a term *meets* if it covers the row and excludes that class. A term's *gain* is the number of open
demands that it meets, each counted by its row's weight.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from reference.boolean.candidates import Bits
from reference.boolean.kernels.bitsets import Words
from reference.boolean.kernels.tabu import grow, tabu_search
from reference.boolean.terms import RowSets, Term, covered, covers
from reference.data.dataset import Floats, Ints
from reference.errors import InputError, suggest

STARTS = ("grown", "full")


class SharedPattern(NamedTuple):
    term: Term
    counts: tuple[float, ...]  # the weight of the training rows of each class that it covers
    row: int  # whose demand it was made for
    gain: float

    @property
    def weight(self) -> float:
        return sum(self.counts)

    @property
    def excludes(self) -> list[int]:
        return [label for label, count in enumerate(self.counts) if count == 0]


@dataclass(frozen=True)
class SharedTheory:
    patterns: tuple[SharedPattern, ...]
    class_count: int
    conflicts: tuple[int, ...]  # the rows whose bits occur in more than one class

    def penalties(self, bits: Bits) -> Floats:
        """[row, class]: the weight of the patterns that cover the row and exclude the class."""
        penalties = np.zeros((len(bits), self.class_count))
        for pattern in self.patterns:
            penalties[covers(pattern.term, bits)] += pattern.weight * (np.array(pattern.counts) == 0)
        return penalties


def learn_shared_theory(
    bits: Bits, classes: Ints, class_count: int, start: str = "grown", weights: Floats | None = None
) -> SharedTheory:
    """Make a pattern for the first row that has an open demand, until no row has one."""
    if start not in STARTS:
        raise InputError(f"The search has no start {start!r}. {suggest(str(start), STARTS)}")
    sets = RowSets.of(bits, classes, class_count, weights)
    literals, demands, patterns = sets.literals(), sets.where(sets.rivals.T), []
    for row, word, mask in sets.each_row():
        while (rivals := demands[:, word] & mask > 0).any():
            term = _generate_pattern(sets, literals, demands, row, rivals, start)
            cover = covered(term, literals)
            counts = np.bincount(sets.word_classes, sets.by_word(cover), class_count).astype(int)
            gain, unit = sets.weight(demands[counts == 0] & cover), sets.weights.unit
            patterns.append(SharedPattern(term, tuple((counts * unit).tolist()), row, gain * unit))
            demands[counts == 0] &= ~cover
    return SharedTheory(tuple(patterns), class_count, sets.conflicts)


def _generate_pattern(
    sets: RowSets, literals: Words, demands: Words, row: int, rivals: Bits, start: str
) -> Term:
    """Search among the row's own literals, from all of them or from a term that is grown for the purpose.

    From the full term, most moves gain nothing, so the order of the bits decides which literals go. The grown
    term is aimed at the row's rival class that has the most demands open. It is quicker, and generalises better.
    """
    full = sets.full_term(row)
    own = literals[full]
    everyone, term = literals[0] | literals[1], np.ones(len(full), bool)
    if start == "grown":
        rival = (sets.by_word(demands).sum(axis=1) * rivals).argmax()
        term = grow(own, demands[rival], everyone * (sets.word_classes == rival), sets.planes)
    return tuple(full[tabu_search(term, own, everyone, sets.word_classes, demands, sets.planes)].tolist())
