"""Your answer to Q2 and Q3."""

from typing import Any


def loss(w: Any, X: Any, y: Any) -> Any:
    raise NotImplementedError


def gradient(w: Any, X: Any, y: Any) -> Any:
    raise NotImplementedError


class LogisticRegression:
    def __init__(self, rate: float, steps: int) -> None:
        raise NotImplementedError

    def fit(self, X: Any, y: Any) -> None:
        raise NotImplementedError

    def predict(self, X: Any) -> Any:
        raise NotImplementedError
