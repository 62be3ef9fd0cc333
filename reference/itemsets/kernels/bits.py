"""Counting and finding itemsets. An itemset is a line of rising item numbers."""

from typing import TypeAlias

import numpy as np
from numba import types
from numpy.typing import NDArray

from reference.compiled import helper, kernel
from reference.data.dataset import Floats, Ints

Sets: TypeAlias = NDArray[np.int32]
Bits: TypeAlias = NDArray[np.uint64]
_SETS, _BITS = types.i4[:, ::1], types.u8[:, ::1]


@helper
def _ones(word: np.uint64) -> np.uint64:
    """The compiler knows this idiom, and makes one instruction of it."""
    u = np.uint64
    word = word - ((word >> u(1)) & u(0x5555555555555555))
    word = (word & u(0x3333333333333333)) + ((word >> u(2)) & u(0x3333333333333333))
    return (((word + (word >> u(4))) & u(0x0F0F0F0F0F0F0F0F)) * u(0x0101010101010101)) >> u(56)


@kernel(_SETS, _BITS, types.i8[::1], types.f8[::1])
def count(sets: Sets, bits: Bits, starts: Ints, weights: Floats) -> Floats:
    """The weight of each set's transactions in each class, whose words lie between two ``starts``.

    ``weights`` has a place for each bit, or is empty if all are 1.
    """
    counts, shared = np.zeros((len(sets), len(starts) - 1)), np.empty(bits.shape[1], np.uint64)
    last = sets.shape[1] - 1
    for i in range(len(sets)):
        same = i > 0
        for k in range(last):
            same = same and sets[i, k] == sets[i - 1, k]
        if not same:  # Neighbours differ only in their last item, so the rest is intersected once.
            shared[:] = ~np.uint64(0)
            for k in range(last):
                shared &= bits[sets[i, k]]
        own = bits[sets[i, last]]
        for group in range(len(starts) - 1):
            if not len(weights):
                total = np.uint64(0)
                for w in range(starts[group], starts[group + 1]):
                    total += _ones(shared[np.uint64(w)] & own[np.uint64(w)])
                counts[i, group] = total
                continue
            for w in range(starts[group], starts[group + 1]):
                word = shared[w] & own[w]
                while word:
                    less = word - np.uint64(1)
                    counts[i, group] += weights[64 * w + np.int64(_ones(~word & less))]
                    word &= less
    return counts


@kernel(_SETS, types.i8[::1], _SETS)
def locate(sets: Sets, columns: Ints, among: Sets) -> Ints:
    """Where these columns of each set stand in a sorted list of sets, or -1."""
    places = np.full(len(sets), -1)
    for i in range(len(sets)):
        low, high = 0, len(among)
        while low < high:
            middle, order = (low + high) >> 1, 0
            for k in range(len(columns)):
                order = among[middle, k] - sets[i, columns[k]]
                if order:
                    break
            if not order:
                places[i] = middle
                break
            low, high = (middle + 1, high) if order < 0 else (low, middle)
    return places


@kernel(_SETS, types.i8[::1], types.i8, _BITS, types.i8[::1], types.u8[::1])
def next_useful(bodies: Sets, heads: Ints, first: int, bits: Bits, starts: Ints, remaining: Bits) -> int:
    """The next rule that is right about a remaining transaction, or -1. A short body repeats an item."""
    for i in range(first, len(bodies)):
        for w in range(starts[heads[i]], starts[heads[i] + 1]):
            word = remaining[w]
            for k in range(bodies.shape[1]):
                if not word:
                    break
                word &= bits[bodies[i, k], w]
            if word:
                return i
    return -1
