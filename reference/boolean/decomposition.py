"""Many classes from a learner of two: one classifier for each row of a decomposition matrix."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import compress
from numbers import Real
from typing import Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from reference.boolean import codes
from reference.boolean.examples import require_few_classes
from reference.boolean.losses import as_shares, least_loss
from reference.data.dataset import Floats, Ints
from reference.errors import InputError, suggest
from reference.settings import require_whole

M = TypeVar("M")

SCHEMES = ("one-per-class", "pairwise", "ecoc", "pertinent")
MOST_DRAWS = 100_000  # for a bootstrap sample of fewer rows than that, however heavy they are


@dataclass(frozen=True)
class Scheme:
    """How the dichotomies are chosen. ``separation`` and ``threshold`` belong to ``pertinent``."""

    name: str = "ecoc"
    separation: int = 2
    threshold: float = 0.9
    seed: int = 1

    def __post_init__(self) -> None:
        if self.name not in SCHEMES:
            raise InputError(f"There is no scheme {self.name!r}. {suggest(str(self.name), SCHEMES)}")
        require_whole("The separation", self.separation, 1)
        require_whole("The seed", self.seed, 0)
        if not (isinstance(self.threshold, Real) and 0.5 < self.threshold <= 1):
            raise InputError(f"The threshold must be above 0.5 and at most 1, not {self.threshold!r}.")


@dataclass(frozen=True, eq=False)
class Decomposition(Generic[M]):
    matrix: Ints  # [dichotomy, class]
    models: list[M]  # one for each dichotomy
    frequencies: Floats  # the weight of the training rows of each class

    def probabilities(self, outputs: list[Floats], size: int) -> Floats:
        """Reconstruction for ``size`` instances, given each model's outputs on them, from -1 to 1."""
        table = np.reshape(outputs, (len(self.models), size)).T
        losses = np.where(self.frequencies > 0, codes.reconstruction_losses(self.matrix, table), np.inf)
        scores = np.exp(losses.min(axis=1, keepdims=True) - losses)
        return as_shares(scores, least_loss(losses, self.frequencies))


def decompose(
    classes: Ints,
    weights: Floats,
    class_count: int,
    scheme: Scheme,
    train: Callable[[Ints, Ints, Floats], M],
    output: Callable[[M], Floats],
) -> Decomposition[M]:
    """``train(rows, signs, weights)`` learns one dichotomy, and ``output(model)`` tries it on all the training rows.

    A class that has no rows is left out of every dichotomy, and so is a row without a class (-1) or a weight.
    """
    classes = np.where(weights > 0, classes, -1)
    frequencies = np.asarray(np.bincount(classes + 1, weights, class_count + 1)[1:], np.float64)
    present = np.flatnonzero(frequencies)
    require_few_classes(len(present))
    members = [np.flatnonzero(classes == label) for label in present]

    def learn(row: Ints, random: np.random.Generator | None = None) -> M:
        """With ``random``, from a bootstrap sample of each class."""
        samples = [
            _bootstrap(rows, weights[rows], random) if random else (rows, weights[rows]) for rows in members
        ]
        rows, heavy = (np.concatenate(part) for part in zip(*compress(samples, row), strict=True))
        order = np.argsort(rows, kind="stable")
        return train(rows[order], row[np.searchsorted(present, classes[rows[order]])], heavy[order])

    if len(present) < 2:
        learned = []
    elif scheme.name == "pertinent":
        learned = list(_pertinent_dichotomies(members, weights, scheme, learn, output))
    else:
        learned = [(row, learn(row)) for row in _fixed_matrix(scheme, len(present))]
    matrix = np.zeros((len(learned), class_count), np.int64)
    matrix[:, present] = np.reshape([row for row, _ in learned], (-1, len(present)))
    return Decomposition(matrix, [model for _, model in learned], frequencies)


def _fixed_matrix(scheme: Scheme, classes: int) -> Ints:
    if scheme.name == "ecoc":
        return codes.error_correcting(classes, scheme.seed)
    return codes.pairwise(classes) if scheme.name == "pairwise" else codes.one_per_class(classes)


def _pertinent_dichotomies(
    members: list[Ints],
    weights: Floats,
    scheme: Scheme,
    learn: Callable[[Ints, np.random.Generator | None], M],
    output: Callable[[M], Floats],
) -> Iterator[tuple[Ints, M]]:
    """PertinentDichotomies, after Moreira.

    Learn to tell the two least separated classes apart, and let each other class join the side on which it
    already falls. That keeps every dichotomy easy.
    """
    size, random = len(members), np.random.default_rng(scheme.seed)
    pairs, separation = np.triu_indices(size, 1), np.zeros(size * (size - 1) // 2, np.int64)
    used: set[tuple[int, ...]] = set()
    while separation[weakest := separation.argmin()] < scheme.separation:
        plain = codes.one_against_one(pairs[0][weakest], pairs[1][weakest], size)
        model = learn(plain, None)
        says_positive = output(model) >= 0
        sides = [_side(says_positive[rows], weights[rows], scheme) for rows in members]
        row = np.where(plain, plain, sides)
        if tuple(row) in used:
            row = plain
        if tuple(row) in used:  # The same rows would only give the same classifier again.
            model = learn(row, random)
        elif (row != plain).any():
            model = learn(row, None)
        yield row, model
        used |= {tuple(row), tuple(-row)}
        separation += codes.separations(row[None])[pairs]


def _bootstrap(rows: Ints, weights: Floats, random: np.random.Generator) -> tuple[Ints, Floats]:
    """The rows drawn, and their weights. A row of weight 3 is drawn just as three rows would be."""
    ends = np.cumsum(weights)
    draws = max(len(rows), min(round(ends[-1]), MOST_DRAWS))
    each = ends[-1] / draws
    return rows[np.searchsorted(ends, (random.integers(draws, size=draws) + 0.5) * each)], np.full(
        draws, each
    )


def _side(says_positive: NDArray[np.bool_], weights: Floats, scheme: Scheme) -> int:
    positive, negative = (weights[side].sum() / weights.sum() for side in (says_positive, ~says_positive))
    return 1 if positive >= scheme.threshold else -1 if negative >= scheme.threshold else 0
