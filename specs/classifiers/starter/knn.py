"""Your answer to Q1."""

from typing import Any


class KNN:
    def __init__(self, k: int, weighted: bool = False) -> None:
        raise NotImplementedError

    def fit(self, X: Any, y: Any) -> None:
        raise NotImplementedError

    def predict(self, X: Any) -> Any:
        raise NotImplementedError
