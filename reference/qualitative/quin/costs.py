"""What a qualitative tree costs. Counts may be arrays, to price many leaves at once."""

from dataclasses import dataclass
from typing import NamedTuple, Protocol, TypeAlias

import numpy as np

from reference.data.dataset import Floats, Ints

Count: TypeAlias = int | Ints

# What ``PessimisticErrors`` charges besides errors. They were tuned on made-up functions with noise.
PER_ATTRIBUTE, PER_CONFLICT, PER_SPLIT = 0.6, 0.03, 0.006


class Tally(NamedTuple):
    """A leaf's rows and vectors, and how its QCF of ``used`` attributes fares on them."""

    rows: Count
    vectors: Count
    used: Count
    ambiguous: Count
    inconsistent: Count
    silent: Count


class Cost(Protocol):
    def leaf(self, tally: Tally) -> Floats:
        """Of a leaf."""

    def split(self, distinct_values: int) -> float:
        """Of a test, on an attribute that has so many values at the node."""


def lg(value: Count) -> Floats:
    """The bits that it takes to pick one of so many things."""
    return np.asarray(np.log2(np.maximum(value, 1)))


@dataclass(frozen=True)
class Bits:
    """Name the QCF, point out each inconsistent vector, and give a bit for each ambiguous one."""

    attributes: int

    def leaf(self, tally: Tally) -> Floats:
        _, vectors, used, ambiguous, inconsistent, _ = tally
        unambiguous = vectors - ambiguous
        qcf = lg(self.attributes) + used * (lg(self.attributes) + 1)
        exceptions = lg(unambiguous) + inconsistent * np.maximum(1, lg(unambiguous))
        return np.asarray(qcf + exceptions + lg(ambiguous) + ambiguous)

    def split(self, distinct_values: int) -> float:
        return float(lg(self.attributes) + lg(distinct_values - 1))


@dataclass(frozen=True)
class PessimisticErrors:
    """A leaf's rows, times an upper bound (Wilson's) on its share of inconsistent vectors, much as in C4.5.

    In ``Bits``, any split of noisy data pays, because the pairs that it parts vanish with their errors. So does
    any attribute, because it makes errors ambiguous. Here they pay only if the errors become rarer.
    """

    caution: float
    """The square of the bound's z-score, times the number of pairs that amount to one observation."""
    all_rows: int

    def leaf(self, tally: Tally) -> Floats:
        # To say nothing of a change in the class is as good as a guess, which is wrong half of the time.
        conflicts, wrong = tally.ambiguous - tally.silent, tally.inconsistent + tally.silent / 2
        tried = tally.vectors - conflicts
        variance = wrong * (1 - wrong / np.maximum(tried, 1))
        margin = self.caution / 2 + np.sqrt(self.caution * (variance + self.caution / 4))
        share = (wrong + margin) / (tried + self.caution) + PER_CONFLICT * conflicts / np.maximum(
            tally.vectors, 1
        )
        return np.asarray(tally.rows * np.where(tally.used, share, 0.5) + PER_ATTRIBUTE * tally.used)

    def split(self, distinct_values: int) -> float:
        return PER_SPLIT * self.all_rows
