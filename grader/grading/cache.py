"""Remembers verdicts, within a bound on memory."""

from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

Value = TypeVar("Value")

ENTRY_BYTES = 400


class BoundedCache(Generic[Value]):
    """A cache whose keys hold students' answers, and so are bounded by size and not by number."""

    def __init__(self, budget_bytes: int = 64 << 20) -> None:
        self._values: dict[Hashable, Value] = {}
        self._budget, self._used = budget_bytes, 0

    def get(self, key: Hashable, size: int, compute: Callable[[], Value]) -> Value:
        """The value for a key of about `size` bytes."""
        if (value := self._values.get(key)) is None:
            value = compute()
            if self._used > self._budget:
                self._values.clear()
                self._used = 0
            self._values[key] = value
            self._used += size + ENTRY_BYTES
        return value
