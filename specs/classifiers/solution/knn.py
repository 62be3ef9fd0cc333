"""The model answer to Q1."""

from collections import defaultdict
from typing import Any

import numpy as np


class KNN:
    def __init__(self, k: int, weighted: bool = False) -> None:
        self.k = k
        self.weighted = weighted

    def fit(self, X: Any, y: Any) -> None:
        self.X = X
        self.y = y

    def predict(self, X: Any) -> Any:
        return [self.vote(row) for row in X]

    def vote(self, row: Any) -> Any:
        distances = np.linalg.norm(self.X - row, axis=1)
        votes: dict[Any, float] = defaultdict(float)
        for i in np.argsort(distances)[: self.k]:
            votes[self.y[i]] += 1 / distances[i] if self.weighted else 1
        return max(votes, key=votes.__getitem__)
