"""Whether two learners really differ: the 5x2cv tests of Dietterich (1998) and Alpaydin (1999)."""

import math
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import fdtrc, stdtr

from reference.data.dataset import Dataset, Floats, Ints
from reference.errors import InputError
from reference.evaluation.experiment import Learner, evaluate, in_parallel
from reference.evaluation.folds import JavaRandom, stratified_folds

REPETITIONS = 5
SIGNIFICANT = 0.05


class Significance(NamedTuple):
    """Both are NaN where the test is undefined: the learners differ, but by the same in each pair of folds."""

    statistic: float
    p: float


@dataclass(frozen=True, eq=False)
class Comparison:
    """Two learners' error rates on the same halves: [repetition, fold]."""

    first: Floats
    second: Floats

    @property
    def t(self) -> Significance:
        """It is positive if the first learner made more errors on the first fold."""
        return t_test(self.first - self.second)

    @property
    def f(self) -> Significance:
        """Prefer this one. It uses all ten differences, so it does not hang on which of them comes first."""
        return f_test(self.first - self.second)

    @property
    def verdict(self) -> int:
        """1 if the first is better by the F test at 5%, -1 if the second is, and otherwise 0."""
        return int(np.sign(self.second.mean() - self.first.mean())) if self.f.p < SIGNIFICANT else 0


def t_test(differences: ArrayLike) -> Significance:
    """The first difference over the pooled deviation: two-sided, with 5 degrees of freedom."""
    d, spread = _spread(differences)
    t = float(d[0, 0] / math.sqrt(spread / REPETITIONS)) if d.any() else 0.0
    return Significance(t, float(2 * stdtr(REPETITIONS, -abs(t))))


def f_test(differences: ArrayLike) -> Significance:
    """All the squared differences over twice the variances: the upper tail, with 10 and 5 degrees of freedom."""
    d, spread = _spread(differences)
    f = float((d**2).sum() / (2 * spread)) if d.any() else 0.0
    return Significance(f, float(fdtrc(2 * REPETITIONS, REPETITIONS, f)))


def _spread(differences: ArrayLike) -> tuple[Floats, float]:
    """The differences, and the sum of the repetitions' variances. That is NaN if it is only rounding error."""
    d = np.asarray(differences, np.float64)
    if d.shape != (REPETITIONS, 2) or not np.isfinite(d).all():
        raise InputError("A 5x2cv test takes five pairs of finite differences, one pair for each repetition.")
    spread = float(((d - d.mean(axis=1, keepdims=True)) ** 2).sum())
    return d, spread if spread > 1e-20 * (d**2).sum() else math.nan


def halves(classes: Ints, seed: int = 1) -> list[tuple[Ints, Ints]]:
    """Ten splits into training and test rows: five stratified halvings, each used both ways round."""
    random, rows, splits = JavaRandom(seed), np.flatnonzero(classes >= 0), []
    if len(rows) < 2:
        raise InputError("It takes at least 2 rows with a class to make two halves.")
    for _ in range(REPETITIONS):
        one, other = stratified_folds(random.shuffled(rows), np.array(classes, np.int64), 2)
        one, other = random.shuffled(one), random.shuffled(other)
        splits += [(one, other), (other, one)]
    return splits


def compare(first: Learner, second: Learner, data: Dataset, seed: int = 1) -> Comparison:
    """Train and test two learners on the same ten halves. A row that is left unclassified is an error."""
    data.require_classes()
    splits = halves(np.where(data.weights > 0, data.y, -1), seed)

    def error(learner: Learner, split: tuple[Ints, Ints]) -> float:
        training, test = map(data.take, split)
        return 1 - evaluate(learner(training), training, test).accuracy

    errors = [in_parallel(partial(error, learner), splits) for learner in (first, second)]
    return Comparison(*np.reshape(errors, (2, REPETITIONS, 2)))


def compare_estimators(first: Any, second: Any, X: Any, y: Any, seed: int = 1) -> Comparison:
    """The same for any two scikit-learn classifiers or pipelines."""
    import pandas as pd
    from sklearn.model_selection import cross_val_score

    splits = halves(pd.factorize(np.ravel(y))[0], seed)
    score = partial(cross_val_score, X=X, y=y, cv=splits, scoring="accuracy", error_score="raise")
    return Comparison(*(1 - np.reshape([score(first), score(second)], (2, REPETITIONS, 2))))
