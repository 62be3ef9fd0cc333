"""Small tables of random numbers. They have enough decimals for no two distances to be equal."""

from typing import Any

import numpy as np
from hypothesis import strategies as st

from grader import Cases

SEEDS, ROWS, COLUMNS = st.integers(0, 2**32), st.integers(4, 12), st.integers(1, 3)
MANY_ROWS = st.integers(8, 14)


def _neighbours(seed: int, rows: int, columns: int, k: int, weighted: bool) -> tuple[Any, ...]:
    chance = np.random.default_rng(seed)
    X, new = (chance.normal(size=(count, columns)).round(4) for count in (rows, 10))
    return {"k": k, "weighted": True} if weighted else (k,), (X, chance.integers(0, 3, rows)), (new,)


def _point(seed: int, rows: int, columns: int) -> tuple[Any, ...]:
    chance = np.random.default_rng(seed)
    w, X = chance.normal(size=columns + 1).round(2), chance.normal(size=(rows, columns)).round(2)
    return w, X, chance.integers(0, 2, rows)


def _training(seed: int, rows: int, columns: int, rate: float, steps: int) -> tuple[Any, ...]:
    return (rate, steps), _point(seed, rows, columns)[1:]


def _predicting(training: tuple[Any, ...]) -> tuple[Any, ...]:
    return *training, (training[1][0] * -1.5 + 0.123,)


_TRAINING = st.builds(_training, SEEDS, ROWS, COLUMNS, st.sampled_from([0.1, 0.5]), st.integers(1, 20))

VOTES = Cases(
    "votes", st.builds(_neighbours, SEEDS, MANY_ROWS, COLUMNS, st.sampled_from([3, 5, 7]), st.just(False)), 20
)
WEIGHTED = Cases(
    "weighted votes", st.builds(_neighbours, SEEDS, MANY_ROWS, COLUMNS, st.integers(2, 6), st.just(True)), 20
)
POINTS = Cases("points", st.builds(_point, SEEDS, ROWS, COLUMNS), 20)
TRAINING = Cases("training", _TRAINING, 20)
PREDICTING = Cases("predicting", _TRAINING.map(_predicting), 20)
UNDECIDED = Cases(
    "a probability of a half", [((0.5, 1), (np.ones((2, 1)), np.array([0, 1])), (np.ones((1, 1)),))]
)
