"""Compares Python values within a tolerance, and says where they differ."""

import math
import reprlib
import sys
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass
from numbers import Real
from typing import Any

from grader.authoring.checks import Wrong


def assert_same(
    answer: Any,
    expected: Any,
    *,
    rel_tol: float = 1e-6,
    abs_tol: float = 1e-9,
    ordered: bool = True,
    hint: str = "",
) -> None:
    """Raise `Wrong` with the first `difference`, if there is one."""
    if words := difference(answer, expected, rel_tol=rel_tol, abs_tol=abs_tol, ordered=ordered):
        raise Wrong(words, hint=hint)


def difference(
    answer: Any, expected: Any, *, rel_tol: float = 1e-6, abs_tol: float = 1e-9, ordered: bool = True
) -> str:
    """A sentence on the first place where two values differ, or nothing if they are the same.

    Numbers may differ by either tolerance, and NaN equals NaN. A list, a tuple, an array and a Series
    stand for one another. A DataFrame's columns are matched by name, and its index is ignored. Unless
    `ordered`, the outermost items or rows may come in any order.
    """
    return _Comparison(rel_tol, abs_tol).values(answer, expected, "", ordered)


@dataclass(frozen=True)
class _Comparison:
    rel_tol: float
    abs_tol: float

    def values(self, got: Any, wanted: Any, place: str, ordered: bool = True) -> str:
        subject = f"The value at `{place}`" if place else "The answer"
        if _is(wanted, "pandas", "DataFrame") and _is(got, "pandas", "DataFrame"):
            return self._frames(got, wanted, place, ordered)
        if isinstance(wanted, Mapping) and (isinstance(got, Mapping) or _is(got, "pandas", "Series")):
            return self._mappings(
                dict(got.items()),
                wanted,
                place,
                f"{subject} lacks the key",
                f"{subject} should not have the key",
            )
        if isinstance(wanted, Set) and isinstance(got, Set):
            return self._any_order(sorted(got, key=repr), sorted(wanted, key=repr), subject)
        if (
            _is(wanted, "pandas", "Series")
            and _is(got, "pandas", "Series")
            and wanted.index.dtype.kind not in "iu"
        ):
            return self.values(got, dict(wanted.items()), place)
        if _is(wanted, "numpy", "ndarray") and _is(got, "numpy", "ndarray") and got.shape != wanted.shape:
            return f"{subject} has the shape `{got.shape}`, and should have `{wanted.shape}`."
        got, wanted = _plain(got), _plain(wanted)
        if isinstance(wanted, list) and isinstance(got, list):
            if not ordered:
                return self._any_order(got, wanted, subject)
            if len(got) != len(wanted):
                return f"{subject} has {len(got)} items, and should have {len(wanted)}."
            pairs = enumerate(zip(got, wanted, strict=True))
            return next(filter(None, (self.values(a, b, f"{place}[{index}]") for index, (a, b) in pairs)), "")
        return "" if self._same(got, wanted) else f"{subject} is {_code(got)}, and should be {_code(wanted)}."

    def _same(self, got: Any, wanted: Any) -> bool:
        if isinstance(got, Real) and isinstance(wanted, Real) and not isinstance(wanted, bool):
            if isinstance(got, bool):
                return False
            if isinstance(got, int) and isinstance(wanted, int):
                return got == wanted
            try:
                both_nan = math.isnan(got) and math.isnan(wanted)
                return both_nan or math.isclose(got, wanted, rel_tol=self.rel_tol, abs_tol=self.abs_tol)
            except OverflowError:
                return False
        return type(got) is type(wanted) and bool(got == wanted)

    def _mappings(
        self, got: Mapping[Any, Any], wanted: Mapping[Any, Any], place: str, lacks: str, has: str
    ) -> str:
        for key in wanted:
            if key not in got:
                return f"{lacks} {_code(key)}."
        for key in got:
            if key not in wanted:
                return f"{has} {_code(key)}."
        return next(
            filter(None, (self.values(got[key], wanted[key], f"{place}[{key!r}]") for key in wanted)), ""
        )

    def _frames(self, got: Any, wanted: Any, place: str, ordered: bool) -> str:
        subject = f"The table at `{place}`" if place else "The table"
        if got.columns.has_duplicates and not wanted.columns.has_duplicates:
            return f"{subject} has two columns of one name."
        ours, theirs = ({name: _cells(column) for name, column in frame.items()} for frame in (got, wanted))
        if ours.keys() == theirs.keys() and len(got) != len(wanted):
            return f"{subject} has {len(got)} rows, and should have {len(wanted)}."
        if ordered or ours.keys() != theirs.keys():
            return self._mappings(
                ours, theirs, place, f"{subject} lacks the column", f"{subject} should not have the column"
            )
        our_rows, their_rows = (
            [*zip(*(columns[name] for name in theirs), strict=True)] for columns in (ours, theirs)
        )
        return self._any_order(our_rows, their_rows, subject)

    def _any_order(self, got: Sequence[Any], wanted: Sequence[Any], subject: str) -> str:
        left = sorted(got, key=repr)  # Alike items then meet at once, and the search is short.
        for item in sorted(wanted, key=repr):
            match = next(
                (index for index, other in enumerate(left) if not self.values(other, item, "")), None
            )
            if match is None:
                return f"{subject} lacks {_code(item)}."
            del left[match]
        return f"{subject} should not have {_code(left[0])}." if left else ""


def _is(value: Any, module: str, name: str) -> bool:
    return module in sys.modules and isinstance(value, getattr(sys.modules[module], name))


def _plain(value: Any) -> Any:
    if isinstance(value, tuple):
        return list(value)
    return value.tolist() if hasattr(value, "tolist") else value


def _cells(column: Any) -> list[Any]:
    """A column's values, with one spelling for a missing one."""
    return [None if missing else cell for cell, missing in zip(column.tolist(), column.isna(), strict=True)]


def _code(value: Any) -> str:
    return f"`{reprlib.repr(value)}`"
