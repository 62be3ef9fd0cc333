"""Python values as one line of JSON, and back. Reading it runs no code of the student's.

What JSON lacks is written `{"$": KIND, "v": ...}`. A subclass crosses as its base, and a NumPy number as
Python's. A tensor crosses as an array, a dataclass or a plot as a `Record`, and anything else as `Opaque`.
"""

import re
import sys
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, fields, is_dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cache, partial
from json import JSONDecoder, JSONEncoder
from numbers import Integral, Rational, Real
from typing import Any

from grader.languages.python.objects import Expression, Record, plot_data

MAX_DEPTH = 100
MAX_ITEMS = 2_000_000
MAX_BITS = 10_000
PLAIN = frozenset({str, float, bool, type(None)})

_write = JSONEncoder(separators=(",", ":"), check_circular=False).encode
_read = JSONDecoder().decode


@dataclass(frozen=True)
class Opaque:
    """Stands for a value that cannot leave the sandbox as data. It equals no right answer.

    Args:
        text: A description of the value.

    Example:
        >>> from grader.python import Opaque, difference
        >>> difference(Opaque("<generator>"), [1, 2])
        'The answer is `<generator>`, and should be `[1, 2]`.'
    """

    text: str

    def __repr__(self) -> str:
        return self.text


class SortedSet(frozenset[Any]):
    """A set that is listed in one order whatever the hash seed, so that a judge's words and a report are too."""

    def __iter__(self) -> Iterator[Any]:
        return iter(sorted(super().__iter__(), key=repr))

    def __repr__(self) -> str:
        return f"frozenset({{{', '.join(map(repr, self))}}})" if self else "frozenset()"


class _TooLarge(Exception):
    pass


def dump(value: object) -> str:
    """A value as text."""
    budget = MAX_ITEMS

    def plain(value: Any, depth: int) -> Any:
        nonlocal budget
        if type(value) in PLAIN or (type(value) is int and value.bit_length() < MAX_BITS):
            return value
        if isinstance(value, Mapping | list | tuple | set | frozenset):
            budget -= len(value) + 1
        if depth > MAX_DEPTH or budget < 0:
            raise _TooLarge
        if isinstance(value, list):
            return [item if type(item) in PLAIN else plain(item, depth + 1) for item in value]
        if isinstance(value, Mapping):
            if "$" not in value and all(type(key) is str for key in value):
                return {key: plain(item, depth + 1) for key, item in value.items()}
            return {"$": "dict", "v": plain(list(value.items()), depth + 1)}
        kind, content = _taken_apart(value)
        return {"$": kind, "v": plain(content, depth + 1)} if kind else content

    try:
        return _write(plain(value, 0))
    except (_TooLarge, RecursionError):
        return _write({"$": "opaque", "v": "<a value that is too large, too deep, or contains itself>"})


def _taken_apart(value: Any) -> tuple[str, Any]:
    """A kind and its content, or no kind and a value that JSON has."""
    numpy, pandas = sys.modules.get("numpy"), sys.modules.get("pandas")
    match value:
        case str():
            return "", str.__str__(value[:])
        case Integral():
            return ("", int(value)) if int(value).bit_length() < MAX_BITS else ("opaque", "<a huge integer>")
        case Rational():
            return "fraction", [value.numerator, value.denominator]
        case Real() | Decimal():
            return "", float(value)
        case tuple():
            return "tuple", list(value)
        case set() | frozenset():
            return "set", sorted(value, key=lambda item: repr(item) if type(item) in PLAIN else dump(item))
        case bytes():
            return "bytes", value.decode("latin-1")
        case Expression():
            return "expression", value.source
    if is_dataclass(value) and not isinstance(value, type | Opaque):
        return "record", {field.name: getattr(value, field.name, None) for field in fields(value)}
    if is_instance(value, "torch", "Tensor"):
        _refuse_beyond(value.numel())
        dense = value.detach().to_dense().cpu()
        return _taken_apart(
            dense.item()
            if dense.ndim == 0
            else (dense.double() if dense.is_floating_point() else dense).numpy()
        )
    if is_instance(value, "scipy.sparse", "sparray") or is_instance(value, "scipy.sparse", "spmatrix"):
        _refuse_beyond(value.nnz)
        cells = value.tocoo()
        return "sparse", [list(cells.shape), list(cells.coords), cells.data]
    if is_instance(value, "matplotlib.axes", "Axes"):
        return "record", plot_data(value)
    if is_instance(value, "matplotlib.figure", "Figure"):
        return "tuple", value.get_axes()
    if numpy and isinstance(value, numpy.bool_):
        return "", bool(value)
    if numpy and isinstance(value, numpy.ndarray):
        _refuse_beyond(value.size)
        return "array", [value.dtype.kind, list(value.shape), numpy.asarray(value).ravel().tolist()]
    if pandas and (value is pandas.NA or value is pandas.NaT):
        return "", None
    if pandas and isinstance(value, pandas.Series):
        _refuse_beyond(value.size)
        return "series", [value.name, value.index.tolist(), value.tolist()]
    if pandas and isinstance(value, pandas.DataFrame):
        _refuse_beyond(value.size)
        return "frame", [value.columns.tolist(), value.index.tolist(), [c.tolist() for _, c in value.items()]]
    if pandas and isinstance(value, pandas.Index | pandas.api.extensions.ExtensionArray):
        return "array", ["O", [len(value)], value.tolist()]
    return "opaque", f"<a {type(value).__name__}>" if isinstance(value, Iterator) else describe(value)


def is_instance(value: object, module: str, name: str) -> bool:
    """`isinstance` for a library's class, which does not import the library."""
    return isinstance(value, getattr(sys.modules.get(module), name, ()))


def _refuse_beyond(size: int) -> None:
    if size > MAX_ITEMS:
        raise _TooLarge


def describe(value: object) -> str:
    """A short `repr` that is the same on every run."""
    return without_addresses(repr(value))[:200]


def without_addresses(text: str) -> str:
    """Text without the memory addresses that differ from run to run."""
    return re.sub(r" at 0x[0-9a-fA-F]+", "", text)


def load(text: str) -> Any:
    """The value that a reply stands for. Text that `dump` did not write comes back `Opaque`."""
    try:
        return _tagged_reader(SortedSet, None)(text) if '"$"' in text else _read(text)
    except Exception:
        return Opaque("<a value that could not be read>")


def load_case(text: str, *, in_sandbox: bool = False) -> tuple[Any, ...]:
    """A case's arguments. Only a case, which the author wrote, may hold an `Expression`."""
    reader = _tagged_reader(frozenset, _evaluated) if in_sandbox else _tagged_reader(SortedSet, Expression)
    return tuple(reader(text) if '"$"' in text else _read(text))


def _evaluated(source: str) -> Any:
    return Expression(source).value()


def _put_together(
    sets: type[frozenset[Any]], expression: Callable[[str], Any] | None, item: dict[str, Any]
) -> Any:
    match item.get("$"), item.get("v"):
        case None, _:
            return item
        case "dict", list(pairs):
            return dict(pairs)
        case "tuple", list(items):
            return tuple(items)
        case "set", list(items):
            return sets(items)
        case "fraction", [int(above), int(below)]:
            return Fraction(above, below)
        case "bytes", str(text):
            return text.encode("latin-1")
        case "expression", str(source) if expression:
            return expression(source)
        case "record", dict(values):
            return Record(values)
        case "sparse", [list(shape), list(places), numbers]:
            from scipy import sparse

            return sparse.coo_array((numbers, tuple(places)), shape=tuple(shape))
        case "array", [str(kind), list(shape), list(items)]:
            import numpy

            dtype = {"b": bool, "i": numpy.int64, "u": numpy.uint64, "f": float}.get(kind, object)
            return numpy.fromiter(items, dtype, len(items)).reshape(shape)
        case "series", [name, list(index), list(items)]:
            import pandas

            return pandas.Series(items, index, name=name)
        case "frame", [list(names), list(index), list(columns)]:
            import pandas

            return pandas.DataFrame(dict(enumerate(columns)), index).set_axis(names, axis="columns")
    return Opaque(str(item.get("v"))[:200])


@cache
def _tagged_reader(
    sets: type[frozenset[Any]], expression: Callable[[str], Any] | None
) -> Callable[[str], Any]:
    return JSONDecoder(object_hook=partial(_put_together, sets, expression)).decode
