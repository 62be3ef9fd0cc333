"""Logical Analysis of Data for two classes (Boros, Hammer and others, 2000).

A *pattern* is a term that covers some rows of one class and none of the other. It is *prime* if no literal
can be dropped. A *theory* is enough patterns to cover every row.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from reference.boolean.candidates import Bits
from reference.boolean.kernels.bitsets import Words, coverage, left_uncovered, shorten
from reference.boolean.terms import RowSets, Term, covered, covers
from reference.data.dataset import Floats, Ints
from reference.settings import require_whole

DEGREE = 4
WIDTH = 2000


class Pattern(NamedTuple):
    term: Term
    coverage: float  # the weight of the training rows that it covers


@dataclass(frozen=True)
class Theory:
    positive: tuple[Pattern, ...]
    negative: tuple[Pattern, ...]
    conflicts: tuple[int, ...]  # the rows whose bits occur in both classes

    def scores(self, bits: Bits) -> Floats:
        """From -1 to 1: the share of the positive patterns' coverage that speaks for a row, less the negative."""

        def support(patterns: tuple[Pattern, ...]) -> Floats:
            votes = sum((p.coverage * covers(p.term, bits) for p in patterns), np.zeros(len(bits)))
            return np.asarray(votes / (sum(p.coverage for p in patterns) or 1))

        return support(self.positive) - support(self.negative)


def learn_theory(
    bits: Bits, is_positive: Bits, degree: int = DEGREE, width: int = WIDTH, weights: Floats | None = None
) -> Theory:
    """Cover each class with its prime patterns up to ``degree``, and with longer ones where they do not reach."""
    sets = RowSets.of(bits, (~is_positive).astype(np.int64), 2, weights)
    literals, sides = sets.literals(), []
    for is_own in (is_positive, ~is_positive):
        own, other = sets.where(is_own), sets.where(~is_own)
        terms = list(_prime_patterns(sets, literals, own, other, degree, width))
        terms += _longer_patterns(sets, literals, terms, own, other)
        chosen = _greedy_cover(sets, terms, literals, own) if terms else []
        unit = sets.weights.unit
        sides.append(tuple(Pattern(term, unit * sets.weight(covered(term, literals))) for term in chosen))
    return Theory(sides[0], sides[1], sets.conflicts)


def prime_patterns(bits: Bits, is_own: Bits, degree: int = DEGREE, width: int = WIDTH) -> list[Term]:
    """One class's prime patterns, by degree, then by their bits, then with ``b`` before ``~b``.

    Of the terms of each degree that still cover both classes, only the ``width`` most promising are extended.
    The default leaves none out for up to 12 bits. Without it, 200 bits would make a billion terms of degree 4.
    """
    sets = RowSets.of(bits, (~is_own).astype(np.int64), 2)
    found = _prime_patterns(sets, sets.literals(), sets.where(is_own), sets.where(~is_own), degree, width)
    return [tuple(term) for terms in found for term in terms.tolist()]


def _prime_patterns(
    sets: RowSets, literals: Words, own: Words, other: Words, degree: int, width: int
) -> Iterator[Ints]:
    """A table of terms for each degree."""
    require_whole("The degree", degree, 1)
    require_whole("The width", width, 1)
    mixed = np.empty((1, 0), np.int64)
    while mixed.shape[1] < degree and len(mixed) and own.any() and other.any():
        terms = _extended(mixed, len(literals))
        good, bad = sets.coverage(terms, literals, own), sets.coverage(terms, literals, other)
        pure = terms[(good > 0) & (bad == 0)]
        for dropped in range(terms.shape[1] - 1):  # Without its last literal, each is known to be mixed.
            pure = pure[coverage(np.delete(pure, dropped, axis=1).copy(), literals, other) > 0]
        yield pure[np.lexsort((*(pure % 2).T[::-1], *(pure // 2).T[::-1]))]
        going_on = np.flatnonzero((good > 0) & (bad > 0))
        promise = np.sqrt(good[going_on] / sets.weight(own)) - np.sqrt(bad[going_on] / sets.weight(other))
        mixed = terms[np.sort(going_on[np.argsort(-promise, kind="stable")[:width]])]


def _extended(terms: Ints, literal_count: int) -> Ints:
    """Each term with each literal of a later bit."""
    last_bits = terms.max(axis=1, initial=-1) // 2
    stems, added = np.nonzero(np.arange(literal_count) // 2 > last_bits[:, None])
    return np.ascontiguousarray(np.c_[terms[stems], added])


def _longer_patterns(
    sets: RowSets, literals: Words, known: list[Ints], own: Words, other: Words
) -> list[Ints]:
    """For each row that is still uncovered, its full term without the literals that it can spare."""
    uncovered = own & sets.where(np.any(sets.rivals, axis=1))
    for terms in known:
        uncovered = left_uncovered(terms, literals, uncovered)
    found = []
    for row, word, mask in sets.each_row():
        if uncovered[word] & mask:
            full = sets.full_term(row)
            found.append(full[None, shorten(literals[full], other)].copy())
            uncovered &= ~covered(found[-1][0], literals)
    return found


def _greedy_cover(sets: RowSets, tables: list[Ints], literals: Words, uncovered: Words) -> list[Term]:
    """Keep taking the first of the terms that cover the most rows not yet covered."""
    longest = max(terms.shape[1] for terms in tables)
    # A literal said twice changes nothing, so that is how short terms fill out one table.
    table = np.vstack(
        [terms[:, np.arange(terms.shape[1] - longest, terms.shape[1]).clip(0)] for terms in tables]
    )
    table = np.ascontiguousarray(table)
    bounds, chosen = sets.coverage(table, literals, uncovered), []
    while (most := bounds.max(initial=0)) > 0:
        leaders = np.flatnonzero(bounds == most)  # Counts only fall, so no other term need be counted again.
        bounds[leaders] = sets.coverage(table[leaders], literals, uncovered)
        for leader in leaders[bounds[leaders] == most]:
            if sets.weight(gained := uncovered & covered(table[leader], literals)) == most:
                chosen.append(tuple(dict.fromkeys(table[leader].tolist())))
                uncovered = uncovered & ~gained
    return chosen
