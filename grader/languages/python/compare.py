"""Compares Python values within a tolerance, and says where they differ."""

import math
import reprlib
from collections.abc import Callable, Mapping, Sequence, Set
from dataclasses import dataclass
from numbers import Real
from typing import Any

from grader.authoring.checks import Wrong
from grader.languages.python.values import MAX_ITEMS, is_instance


def assert_same(
    answer: Any,
    expected: Any,
    *,
    rel_tol: float = 1e-6,
    abs_tol: float = 1e-9,
    ordered: bool = True,
    hint: str = "",
) -> None:
    """Raise `Wrong` if two values differ, and say where. They are compared as by `difference`.

    Args:
        answer: The student's value.
        expected: The right value.
        rel_tol: The relative tolerance for numbers.
        abs_tol: The absolute tolerance for numbers.
        ordered: Whether the order of the outermost items or rows matters.
        hint: Advice to show if they differ.

    Example:
        >>> from grader.python import assert_same
        >>> assert_same((0.1 + 0.2, 1), [0.3, 1])
        >>> assert_same([1, 2], [1, 3])
        Traceback (most recent call last):
        grader.authoring.checks.Wrong: The value at `[1]` is `2`, and should be `3`.
    """
    if words := difference(answer, expected, rel_tol=rel_tol, abs_tol=abs_tol, ordered=ordered):
        raise Wrong(words, hint=hint)


def assert_same_clusters(answer: Any, expected: Any, *, hint: str = "") -> None:
    """Raise `Wrong` unless two lists of labels group the items in the same way, whatever the groups are called.

    Args:
        answer: The student's label for each item.
        expected: The right labels.
        hint: Advice to show if the groups differ.

    Example:
        >>> from grader.python import assert_same_clusters
        >>> assert_same_clusters([1, 1, 0], ["a", "a", "b"])
    """
    got, wanted = _plain(answer), _plain(expected)
    if (
        not isinstance(got, list)
        or len(got) != len(wanted)
        or any(isinstance(label, list | dict) for label in got)
    ):
        raise Wrong(
            f"The answer is {_code(got)}, and should be {len(wanted)} labels, one for each item.", hint=hint
        )
    firsts: tuple[dict[str, int], dict[str, int]] = {}, {}
    for index, labels in enumerate(zip(got, wanted, strict=True)):
        mine, right = (
            seen.setdefault(repr(label), index) for seen, label in zip(firsts, labels, strict=True)
        )
        if mine != right:
            other, words = (
                (mine, "are in one cluster, and should not be")
                if mine < right
                else (right, "should be in one cluster")
            )
            raise Wrong(f"Items {other} and {index} {words}.", hint=hint)


def assert_gradient(
    answer: Any,
    function: Callable[[Any], float],
    at: Any,
    *,
    step: float = 1e-5,
    tolerance: float = 1e-4,
    hint: str = "",
) -> None:
    """Raise `Wrong` unless the answer is a function's gradient at a point, as central differences estimate it.

    Args:
        answer: The student's gradient.
        function: A function from a point to a number.
        at: The point: a number, or an array of any shape.
        step: The step of the differences. It is scaled up for a coordinate whose size is above 1.
        tolerance: How far each derivative may be off, relatively or absolutely.
        hint: Advice to show if the gradient is wrong.

    Example:
        >>> from grader.python import assert_gradient
        >>> assert_gradient([2, 6], lambda w: (w**2).sum(), [1, 3])
    """
    import numpy

    point = numpy.array(at, float)
    estimate = numpy.zeros_like(point)
    for index in numpy.ndindex(point.shape):
        nudge = numpy.zeros_like(point)
        nudge[index] = step * max(1.0, abs(float(point[index])))
        estimate[index] = (function(point + nudge) - function(point - nudge)) / (2 * nudge[index])
    if words := difference(
        answer, estimate if estimate.ndim else float(estimate), rel_tol=tolerance, abs_tol=tolerance
    ):
        raise Wrong(
            f"{words} That is what finite differences give.", hint=hint, right_answer=estimate.round(6)
        )


def difference(
    answer: Any, expected: Any, *, rel_tol: float = 1e-6, abs_tol: float = 1e-9, ordered: bool = True
) -> str:
    """A sentence on the first place where two values differ, or an empty string if they are the same.

    Numbers may differ by either tolerance, and NaN equals NaN. A list, a tuple, an array and a Series
    stand for one another. A DataFrame's columns are matched by name, and its index is ignored.

    Args:
        answer: The student's value.
        expected: The right value.
        rel_tol: The relative tolerance for numbers.
        abs_tol: The absolute tolerance for numbers.
        ordered: Whether the order of the outermost items or rows matters.

    Example:
        >>> from grader.python import difference
        >>> difference({"yes": 9}, {"yes": 9, "no": 5})
        "The answer lacks the key `'no'`."
        >>> difference([2, 1], [1, 2], ordered=False)
        ''
    """
    return _Comparison(rel_tol, abs_tol).values(answer, expected, "", ordered)


@dataclass(frozen=True)
class _Comparison:
    rel_tol: float
    abs_tol: float

    def values(self, got: Any, wanted: Any, place: str, ordered: bool = True) -> str:
        subject = f"The value at `{place}`" if place else "The answer"
        got, wanted = _dense(got), _dense(wanted)
        if is_instance(wanted, "pandas", "DataFrame") and is_instance(got, "pandas", "DataFrame"):
            return self._frames(got, wanted, place, ordered)
        if isinstance(wanted, Mapping) and (isinstance(got, Mapping) or is_instance(got, "pandas", "Series")):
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
            is_instance(wanted, "pandas", "Series")
            and is_instance(got, "pandas", "Series")
            and wanted.index.dtype.kind not in "iu"
        ):
            return self.values(got, dict(wanted.items()), place)
        if (
            is_instance(wanted, "numpy", "ndarray")
            and is_instance(got, "numpy", "ndarray")
            and got.shape != wanted.shape
        ):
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


def _dense(value: Any) -> Any:
    """A sparse matrix as an array, unless that would fill the memory."""
    is_sparse = is_instance(value, "scipy.sparse", "sparray") or is_instance(
        value, "scipy.sparse", "spmatrix"
    )
    if is_sparse and math.prod(value.shape) > MAX_ITEMS:
        cells = value.tocoo()
        cells.sum_duplicates()
        return {"shape": cells.shape} | {
            (*map(int, at),): n for *at, n in zip(*cells.coords, cells.data.tolist(), strict=True) if n
        }
    return value.toarray() if is_sparse else value


def _plain(value: Any) -> Any:
    if isinstance(value, tuple):
        return list(value)
    return value.tolist() if hasattr(value, "tolist") else value


def _cells(column: Any) -> list[Any]:
    """A column's values, with one spelling for a missing one."""
    return [None if missing else cell for cell, missing in zip(column.tolist(), column.isna(), strict=True)]


def _code(value: Any) -> str:
    return f"`{reprlib.repr(value)}`"
