"""Terms over bits, and the training rows as sets that a term can be tested on quickly."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, reduce
from typing import TypeAlias

import numpy as np

from reference.boolean.candidates import Bits
from reference.boolean.kernels.bitsets import Words, coverage
from reference.boolean.weights import Weights
from reference.data.dataset import Floats, Ints

Term: TypeAlias = tuple[int, ...]
"""A conjunction of literals, in rising order. Literal ``2 * j`` is bit j, and ``2 * j + 1`` its negation."""


def covers(term: Term, bits: Bits) -> Bits:
    """Whether each row meets every literal."""
    literals = np.array(term, np.int64)
    return np.asarray((bits.T[literals // 2] != (literals % 2 == 1)[:, None]).all(axis=0))


@dataclass(frozen=True, eq=False)
class RowSets:
    """Sets of training rows, as bits. Each class has words of its own.

    Where rows have the same bits, those of a class that is outnumbered there are taken for noise, and are in
    no set. Otherwise one wrong label would keep every pattern away from a thousand right ones.
    """

    bits: Bits  # [row, bit]
    weights: Weights
    rivals: Bits  # [row, class]: whether a pattern could tell the row from that class
    rows: Ints  # those that are in the sets
    places: Ints  # where each of them is in a set
    word_classes: Ints
    conflicts: tuple[int, ...]  # the rows whose bits occur in more than one class

    @classmethod
    def of(cls, bits: Bits, classes: Ints, class_count: int, weights: Floats | None = None) -> "RowSets":
        whole = Weights.of(np.ones(len(bits)) if weights is None else weights)
        packed = np.ascontiguousarray(np.packbits(np.c_[bits, np.ones(len(bits), bool)], axis=1))
        vectors = np.unique(packed.view(f"V{packed.shape[1]}").ravel(), return_inverse=True)[1]
        votes = np.bincount(vectors * class_count + classes, whole.units, (vectors.max() + 1) * class_count)
        votes = votes.reshape(-1, class_count)
        loses = (votes < votes.max(axis=1, keepdims=True))[vectors]
        rows = np.flatnonzero(~loses[np.arange(len(classes)), classes])
        sizes = np.bincount(classes[rows], minlength=class_count)
        words = -(-sizes // 64)
        places = np.empty(len(rows), np.int64)
        for label, start in enumerate(64 * (np.cumsum(words) - words)):
            places[classes[rows] == label] = start + np.arange(sizes[label])
        conflicts = tuple(np.flatnonzero((np.count_nonzero(votes, axis=1) > 1)[vectors]).tolist())
        word_classes = np.repeat(np.arange(class_count), words)
        return cls(bits, whole, loses & (sizes > 0), rows, places, word_classes, conflicts)

    @cached_property
    def planes(self) -> Words:
        """Line b is the rows whose weight, in units, has the binary digit b. Without weights, there is one line."""
        digits = np.arange(int(self.weights.units.max()).bit_length())
        return self.where(self.weights.units >> digits[:, None] & 1 == 1)

    def by_word(self, rows: Words) -> Ints:
        """The weight of each word of a set, or of several sets, in units."""
        digits = (np.bitwise_count(rows & plane).astype(np.int64) << b for b, plane in enumerate(self.planes))
        return np.asarray(reduce(np.add, digits))

    def weight(self, rows: Words) -> int:
        """In units."""
        return int(self.by_word(rows).sum())

    def coverage(self, terms: Ints, literals: Words, among: Words) -> Ints:
        """The weight, in units, of those of some rows that each term covers."""
        digits = (coverage(terms, literals, among & plane) << b for b, plane in enumerate(self.planes))
        return np.asarray(reduce(np.add, digits))

    def where(self, truths: Bits) -> Words:
        """As a set, the rows for which a line of truths holds. Several lines give several sets."""
        spread = np.zeros((*truths.shape[:-1], 64 * len(self.word_classes)), bool)
        spread[..., self.places] = truths[..., self.rows]
        return np.packbits(spread, axis=-1, bitorder="little").view("<u8")

    def literals(self) -> Words:
        """The rows where each literal holds."""
        return self.where(np.stack([self.bits.T, ~self.bits.T], axis=1).reshape(-1, len(self.bits)))

    def full_term(self, row: int) -> Ints:
        """All the literals that hold of a row."""
        return np.asarray(2 * np.arange(self.bits.shape[1]) + ~self.bits[row])

    def each_row(self) -> Iterator[tuple[int, int, np.uint64]]:
        """Each row that is in the sets, in the order given, with its word and its bit in that word."""
        masks = np.uint64(1) << (self.places % 64).astype(np.uint64)
        return zip(self.rows.tolist(), (self.places // 64).tolist(), masks, strict=True)


def covered(term: Term | Ints, literals: Words) -> Words:
    """The set of rows that a term covers."""
    return np.asarray(np.bitwise_and.reduce(literals[np.asarray(term)]))
