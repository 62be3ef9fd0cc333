"""A heuristic that is learned: it predicts a rule's precision on new data from its training counts."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from reference.data.dataset import Dataset, Floats
from reference.errors import InputError
from reference.rules.covering import climb, find_rule
from reference.rules.examples import Examples, random_split
from reference.rules.heuristics import Counts, Formula, Heuristic, as_heuristic, precision

TERMS = ("precision", "prior", "p/P", "n/N", "log(p+1)", "log(n+1)", "log(P+1)", "log(N+1)")
RIVALS = 6


class Record(NamedTuple):
    p: float
    n: float
    P: float
    N: float
    held_out_precision: float


@dataclass(frozen=True)
class Linear:
    """A weight for each of ``TERMS``."""

    intercept: float
    weights: tuple[float, ...]

    def __call__(self, p: Counts, n: Counts, P: Counts, N: Counts) -> Any:
        return self.intercept + terms(p, n, P, N) @ self.weights

    def __str__(self) -> str:
        parts = (
            f"{'-' if w < 0 else '+'} {abs(w):.3f} {term}"
            for w, term in zip(self.weights, TERMS, strict=True)
        )
        return " ".join([f"{self.intercept:.3f}", *parts])


def terms(p: Counts, n: Counts, P: Counts, N: Counts) -> Floats:
    shares = [precision.scores(a, b, P, N) for a, b in ((p, n), (P, N), (p, P - p), (n, N - n))]
    return np.stack(np.broadcast_arrays(*shares, *map(np.log1p, (p, n, P, N))), axis=-1)


def log_rules(training: Examples, held_out: Examples, h: Heuristic) -> Iterator[Record]:
    """Every rule that covering climbs through, and some rivals of each, if it covers a held-out example.

    A heuristic that had seen only the winners could not tell them from the rest.
    """
    while training.P:
        for rule in climb(training, h):
            rivals = training.covered_by(parent := rule.body[:-1]).refinements()
            useful = np.flatnonzero(rivals.p).tolist()
            spread = useful[:: -(-len(useful) // RIVALS)]
            for body in rule.body, *((*parent, rivals.condition(index)) for index in spread):
                p, n = held_out.count(body)
                if p + n:
                    yield Record(*training.count(body), training.P, training.N, p / (p + n))
        best = find_rule(training, h)
        if best.p <= best.n:
            return
        training, held_out = training.without(best.body), held_out.without(best.body)


def learn_heuristic(
    tables: Iterable[Dataset],
    explorers: Iterable[str | Heuristic | Formula] = (
        "precision",
        "laplace",
        "accuracy",
        "wra",
        "correlation",
    ),
    seed: int = 1,
) -> Heuristic:
    """Run covering with each explorer on half of each table, for each class, and fit a linear regression.

    ``print(h.formula)`` shows what was learned.
    """
    from sklearn.linear_model import Ridge

    split, heuristics = random_split(seed, folds=2), [as_heuristic(h) for h in explorers]
    halves = (split(Examples.of(data, label)) for data in tables for label in data.classes)
    log = np.array([record for pair in halves for h in heuristics for record in log_rules(*pair, h)])
    if len(log) <= len(TERMS):
        raise InputError(f"Only {len(log)} rules could be tested, too few to learn from. Give more data.")
    # The terms in P and N hardly vary among tables of one size, and would get wild weights without a penalty.
    fitted = Ridge().fit(terms(*log.T[:4]), log[:, 4])
    return Heuristic("learned", Linear(float(fitted.intercept_), tuple(fitted.coef_.tolist())))
