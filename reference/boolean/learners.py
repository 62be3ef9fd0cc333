"""The Boolean methods as learners of a ``Dataset``, each with its mapping included."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Generic, TypeAlias, TypeVar

import numpy as np

from reference.boolean.decomposition import Decomposition, Scheme, decompose
from reference.boolean.examples import labelled
from reference.boolean.lad import DEGREE, WIDTH, Theory, learn_theory
from reference.boolean.losses import as_shares, least_loss
from reference.boolean.mapping import Mapping, learn_mapping
from reference.boolean.multiclass import SharedPattern, SharedTheory, learn_shared_theory
from reference.boolean.wording import describe, footnotes
from reference.data.dataset import Attribute, Dataset, Floats, Ints
from reference.errors import InputError
from reference.evaluation.experiment import Model
from reference.numerals import trim
from reference.settings import require_whole

M = TypeVar("M", bound=Model)
Mapper: TypeAlias = Callable[[Dataset], Mapping]

# Patterns generalise better when they have more bits to choose from than consistency alone calls for.
ROOMY: Mapper = partial(learn_mapping, level=3, method="greedy")


@dataclass(frozen=True, eq=False, repr=False)
class LADModel:
    """``str(model)`` lists the patterns of each class, the widest first."""

    mapping: Mapping
    theory: Theory
    sides: tuple[int, int]  # the positive class and the negative
    frequencies: Floats
    abstain: bool

    def probabilities(self, data: Dataset) -> Floats:
        scores = self.theory.scores(self.mapping.bits(data))
        shares = np.zeros((len(data), len(self.frequencies)))
        shares[:, self.sides[0]] += (1 + scores) / 2
        shares[:, self.sides[1]] += (1 - scores) / 2
        shares = as_shares(shares, least_loss(-shares, self.frequencies))
        return shares * (scores != 0)[:, None] if self.abstain else shares

    def __str__(self) -> str:
        lines = [
            f"if {describe(term, self.mapping)} then {self.mapping.header.classes[label]} ({trim(coverage, 2)})\n"
            for label, patterns in zip(self.sides, (self.theory.positive, self.theory.negative), strict=True)
            for term, coverage in sorted(patterns, key=lambda pattern: -pattern.coverage)
        ]
        return _listing("LAD", lines) + footnotes(self.mapping, len(self.theory.conflicts))


@dataclass(frozen=True, eq=False, repr=False)
class MultiClassLADModel:
    """``str(model)`` lists the patterns, the widest first."""

    mapping: Mapping
    theory: SharedTheory
    frequencies: Floats

    def probabilities(self, data: Dataset) -> Floats:
        penalties = self.theory.penalties(self.mapping.bits(data))
        return as_shares((self.frequencies > 0) / (1 + penalties), least_loss(penalties, self.frequencies))

    def __str__(self) -> str:
        patterns = sorted(self.theory.patterns, key=lambda pattern: -pattern.weight)
        lines = [f"if {describe(p.term, self.mapping)} then {self._verdict(p)}\n" for p in patterns]
        return _listing("MultiClassLAD", lines) + footnotes(self.mapping, len(self.theory.conflicts))

    def _verdict(self, pattern: SharedPattern) -> str:
        """The classes that are left, or those that are excluded if they are fewer."""
        names = self.mapping.header.classes
        left = [
            f"{name} ({trim(count, 2)})" for name, count in zip(names, pattern.counts, strict=True) if count
        ]
        excluded = [names[label] for label in pattern.excludes if self.frequencies[label]]
        if len(left) <= max(len(excluded), 2):
            return " or ".join(left)
        return f"not {', not '.join(excluded)} ({trim(pattern.weight, 2)})"


@dataclass(frozen=True, eq=False, repr=False)
class DecomposedModel(Generic[M]):
    """``str(model)`` gives each dichotomy, and the model that was learned for it."""

    decomposition: Decomposition[M]
    header: Dataset

    def probabilities(self, data: Dataset) -> Floats:
        data = _as_dichotomy(data.aligned_with(self.header), np.full(len(data), np.nan))
        outputs = [_output(model, data) for model in self.decomposition.models]
        return self.decomposition.probabilities(outputs, len(data))

    def __str__(self) -> str:
        matrix, names = self.decomposition.matrix, np.array(self.header.classes)
        parts = [
            f"Dichotomy {number}: {', '.join(names[row > 0])} against {', '.join(names[row < 0])}\n\n{model}\n"
            for number, (row, model) in enumerate(zip(matrix, self.decomposition.models, strict=True), 1)
        ]
        return f"{''.join(parts)}Number of dichotomies: {len(matrix)}\n"


def learn_lad(
    data: Dataset, mapper: Mapper = ROOMY, *, degree: int = DEGREE, width: int = WIDTH, abstain: bool = False
) -> "LADModel | DecomposedModel[LADModel]":
    """LAD, with the first class as the positive one. More than two classes get a theory each, against the rest.

    A row with a score of 0 gets the commoner class or, with ``abstain`` and two classes, none.
    """

    def of_two_classes(data: Dataset) -> LADModel:
        mapping, frequencies = mapper(data), _frequencies(data)
        sides = int(data.y.min()), int(data.y.max())
        theory = learn_theory(mapping.bits(data), data.y == sides[0], degree, width, data.weights)
        return LADModel(mapping, theory, sides, frequencies, abstain)

    data = labelled(data)
    if np.count_nonzero(_frequencies(data)) <= 2:
        return of_two_classes(data)
    if abstain:
        raise InputError("LAD can abstain only between two classes, and this data set has more.")
    return learn_decomposed(data, of_two_classes, Scheme("one-per-class"))


def learn_multiclass_lad(
    data: Dataset, mapper: Mapper = ROOMY, *, start: str = "grown", min_coverage: int = 1
) -> MultiClassLADModel:
    """MultiClassLAD. Patterns that cover fewer than ``min_coverage`` rows are taken for noise, and dropped."""
    require_whole("The minimum coverage", min_coverage, 1)
    data = labelled(data)
    mapping = mapper(data)
    theory = learn_shared_theory(mapping.bits(data), data.y, len(data.classes), start, data.weights)
    # Every pattern covers a row, so 1 drops none, however light that row is.
    wide = tuple(
        pattern for pattern in theory.patterns if min_coverage == 1 or pattern.weight >= min_coverage
    )
    return MultiClassLADModel(mapping, replace(theory, patterns=wide), _frequencies(data))


def learn_decomposed(data: Dataset, base: Callable[[Dataset], M], scheme: Scheme) -> DecomposedModel[M]:
    """One model from the ``base`` learner for each dichotomy. It sees the classes ``+`` and ``-``."""
    data = labelled(data)
    unlabelled = _as_dichotomy(data, np.full(len(data), np.nan))

    def train(rows: Ints, signs: Ints, weights: Floats) -> M:
        return base(_as_dichotomy(replace(data.take(rows), weights=weights), (1 - signs) / 2))

    output = partial(_output, data=unlabelled)
    decomposition = decompose(data.y, data.weights, len(data.classes), scheme, train, output)
    return DecomposedModel(decomposition, data.take(np.empty(0, np.int64)))


def _as_dichotomy(data: Dataset, sides: Floats) -> Dataset:
    attributes, values = list(data.attributes), data.values.copy(order="F")
    attributes[data.class_index] = Attribute(data.target.name, "nominal", ("+", "-"))
    values[:, data.class_index] = sides
    return replace(data, attributes=tuple(attributes), values=values)


def _output(model: Model, data: Dataset) -> Floats:
    return np.asarray(model.probabilities(data) @ (1, -1))


def _frequencies(data: Dataset) -> Floats:
    return np.asarray(np.bincount(data.y, data.weights, len(data.classes)), np.float64)


def _listing(title: str, lines: list[str]) -> str:
    return f"{title} patterns\n{'-' * 18}\n\n{''.join(lines)}\nNumber of patterns: {len(lines)}"
