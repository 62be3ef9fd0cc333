"""Qualitatively constrained functions, and what they say of qualitative change vectors."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from reference.data.dataset import Floats, Ints

Bools: TypeAlias = NDArray[np.bool_]

QCF: TypeAlias = tuple[int, ...]
"""A qualitatively constrained function, as a sign for each attribute: 1, -1, or 0 if it is left out."""


def qcf_text(qcf: QCF, names: Sequence[str]) -> str:
    """
    >>> qcf_text((1, 0, -1), ["x", "w", "y"])
    'M+,-(x,y)'
    """
    signs = ",".join("+" if sign > 0 else "-" for sign in qcf if sign)
    used = ",".join(name for name, sign in zip(names, qcf, strict=True) if sign)
    return f"M{signs}({used})" if signs else "no trend"


class Counts(NamedTuple):
    """How a QCF fares on some change vectors. The inconsistent ones are among the unambiguous."""

    unambiguous: int
    inconsistent: int
    ambiguous: int


@dataclass(frozen=True)
class ChangeVectors:
    """For each variable (the class is last) and each pair of examples: may it have risen, may it have fallen?

    Neither means no change. Both means that a value is unknown, so any QCF that uses it is ambiguous there.

    >>> vectors = ChangeVectors.of([[1, -1, 1], [1, 1, -1], [1, -1, -1]])
    >>> vectors.counts((1, -1))
    Counts(unambiguous=2, inconsistent=1, ambiguous=1)
    """

    up: Bools  # [variable, pair]
    down: Bools

    @classmethod
    def of(cls, differences: ArrayLike, thresholds: Floats | float = 0.0) -> "ChangeVectors":
        """From a row of differences for each pair. One that is no larger than its threshold is no change."""
        change = np.asarray(differences, np.float64)
        steady_or_down, steady_or_up = change <= thresholds, change >= -thresholds
        return cls(np.ascontiguousarray(~steady_or_down.T), np.ascontiguousarray(~steady_or_up.T))

    def __len__(self) -> int:
        return int(self.up.shape[1])

    @property
    def attributes(self) -> int:
        return len(self.up) - 1

    def take(self, pairs: Ints) -> "ChangeVectors":
        return ChangeVectors(self.up.take(pairs, axis=1), self.down.take(pairs, axis=1))

    def first(self, count: int) -> "ChangeVectors":
        return ChangeVectors(self.up[:, :count], self.down[:, :count])

    def verdicts(self, qcf: QCF) -> tuple[Bools, Bools, Bools]:
        """Which vectors are ambiguous, which inconsistent, and which silent: their predictions are all zero.

        An attribute predicts its own change times its sign in the QCF. A vector is ambiguous if the predictions
        conflict or are all zero, and inconsistent if they agree and the class went the other way.
        """
        rise, fall = np.zeros((2, len(self)), np.bool_)
        for attribute, sign in enumerate(qcf):
            if sign:
                rise |= (self.up if sign > 0 else self.down)[attribute]
                fall |= (self.down if sign > 0 else self.up)[attribute]
        ambiguous = rise == fall
        return ambiguous, ~ambiguous & (rise & self.down[-1] | fall & self.up[-1]), ~(rise | fall)

    def counts(self, qcf: QCF) -> Counts:
        ambiguous, inconsistent, _ = (int(np.count_nonzero(verdict)) for verdict in self.verdicts(qcf))
        return Counts(len(self) - ambiguous, inconsistent, ambiguous)
