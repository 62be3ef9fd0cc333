"""GeneratePattern's search. A term is a choice among the literals of one row."""

import numpy as np
from numba import types
from numpy.typing import NDArray

from reference.boolean.kernels.bitsets import SET, SETS, Words, ones
from reference.compiled import helper, kernel
from reference.data.dataset import Ints

Choice = NDArray[np.bool_]

TENURE = 3
PATIENCE = 20


@helper
def _gain(cover: Words, words: Ints, word_classes: Ints, demands: Words, planes: Words) -> int:
    """The open demands that a term meets. ``cover`` holds only these words of its set; the rest are empty."""
    gain, i = 0, 0
    for label in range(len(demands)):
        is_excluded = True
        while i < len(words) and word_classes[words[i]] == label:
            is_excluded, i = is_excluded and cover[i] == 0, i + 1
        if is_excluded:
            for b in range(len(planes)):
                for k in range(len(words)):
                    gain += ones(cover[k] & demands[label, words[k]] & planes[b, words[k]]) << b
    return gain


@helper
def _within_one(term: Choice, literals: Words, rows: Words) -> tuple[Words, Words]:
    """The rows that a term covers, and those that fail just one of its literals."""
    covered, nearly = rows.copy(), np.zeros_like(rows)
    for j in range(len(term)):
        if term[j]:
            for w in range(len(rows)):
                nearly[w] = (nearly[w] & literals[j, w]) | (covered[w] & ~literals[j, w])
                covered[w] &= literals[j, w]
    return covered, nearly


@kernel(types.b1[::1], SETS, SET, types.i8[::1], SETS, SETS)
def tabu_search(
    start: Choice, literals: Words, rows: Words, word_classes: Ints, demands: Words, planes: Words
) -> Choice:
    """Add or drop a literal at each step, even for the worse, and return the best term that was seen.

    A term's value is its gain and then its shortness. A literal that has just moved may not move again for
    ``TENURE`` steps, unless that would beat the best.
    """
    term, best = start.copy(), start.copy()
    best_value, found_at = (-1, 0), 0
    free_at, tenure = np.zeros(len(term), np.int64), min(TENURE, len(term) - 1)
    step, degree, cover = 0, int(np.count_nonzero(term)), np.empty_like(rows)
    while True:
        covered, nearly = _within_one(term, literals, rows)
        near, inside = np.flatnonzero(covered | nearly), np.flatnonzero(covered)  # the words that matter
        gain = _gain(covered[inside], inside, word_classes, demands, planes)
        if (gain, -degree) > best_value:
            best, best_value, found_at = term.copy(), (gain, -degree), step
        if step - found_at == PATIENCE:
            return best

        move, move_value = -1, (-1, 0)
        for j in range(len(term)):
            is_changed = False
            if term[j]:
                for i, w in enumerate(near):
                    cover[i] = covered[w] | (nearly[w] & ~literals[j, w])
                    is_changed |= cover[i] != covered[w]
                gained = _gain(cover, near, word_classes, demands, planes) if is_changed else gain
                value = (gained, 1 - degree)
            else:
                for i, w in enumerate(inside):
                    cover[i] = covered[w] & literals[j, w]
                    is_changed |= cover[i] != covered[w]
                gained = _gain(cover, inside, word_classes, demands, planes) if is_changed else gain
                value = (gained, -1 - degree)
            if value[1] < 0 and (step >= free_at[j] or value > best_value) and value > move_value:
                move, move_value = j, value
        if move < 0:
            return best
        term[move], degree, step = not term[move], -move_value[1], step + 1
        free_at[move] = step + tenure


@helper
def _shared(one: Words, other: Words, planes: Words) -> int:
    weight = 0
    for b in range(len(planes)):
        for w in range(len(one)):
            weight += ones(one[w] & other[w] & planes[b, w]) << b
    return weight


@kernel(SETS, SET, SET, SETS)
def grow(literals: Words, wanted: Words, forbidden: Words, planes: Words) -> Choice:
    """Add the literal of greatest FOIL gain until no forbidden row is covered.

    All the literals together must cover a wanted row and no forbidden one.
    """
    term = np.zeros(len(literals), np.bool_)
    while True:
        good, bad = _shared(wanted, wanted, planes), _shared(forbidden, forbidden, planes)
        if bad == 0:
            return term
        best, best_gain = -1, -np.inf
        for j in range(len(literals)):
            p, n = _shared(wanted, literals[j], planes), _shared(forbidden, literals[j], planes)
            gain = p * np.log(p * (good + bad) / ((p + n) * good))
            if n < bad and gain > best_gain:
                best, best_gain = j, gain
        term[best] = True
        wanted, forbidden = wanted & literals[best], forbidden & literals[best]
