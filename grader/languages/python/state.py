"""A fingerprint of all that the student's functions can reach, to tell whether calls change it."""

import pickle
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from types import CodeType, FunctionType, ModuleType
from typing import Any
from zlib import crc32

from grader.languages.python.stacks import is_students

MOST_BYTES = 2_000_000
"""A change beyond this much of a value goes unseen."""


class _Enough(Exception):
    pass


def fingerprint(names: Iterable[str], namespace: Mapping[str, object]) -> object:
    """Equal for equal state. What cannot be looked into, such as a generator, is never equal."""
    digest = _Digest()
    try:
        with suppress(_Enough):
            _Pickler(digest, protocol=4).dump([namespace.get(name) for name in names])
    except BaseException:
        return object()
    return digest.value


class _Digest:
    value = size = 0

    def write(self, data: Any) -> None:
        self.value, self.size = crc32(data, self.value), self.size + len(data)
        if self.size > MOST_BYTES:
            raise _Enough


class _Pickler(pickle.Pickler):
    """Writes the student's functions, classes and modules as lists of what they hold, and not by their names."""

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, FunctionType | ModuleType | type | staticmethod | classmethod | property):
            return NotImplemented if value is list else (list, (), None, _held_by(value))
        if type(value).__name__ == "_lru_cache_wrapper":
            return list, (), None, iter([value.__wrapped__, value.cache_info().currsize])
        return NotImplemented


def _held_by(value: Any) -> Iterator[object]:
    if isinstance(value, FunctionType):
        if is_students(value.__code__.co_filename):
            yield from (value.__defaults__, value.__kwdefaults__, vars(value))
            yield from (cell.cell_contents for cell in value.__closure__ or ())
            yield from map(value.__globals__.get, _global_names(value.__code__))
        else:
            yield getattr(value, "__wrapped__", None)
    elif isinstance(value, ModuleType):
        if is_students(vars(value).get("__file__") or ""):
            yield from (item for name, item in vars(value).items() if not name.startswith("__"))
    elif isinstance(value, type):
        for kind in filter(_is_students_class, value.__mro__):
            for name, item in vars(kind).items():
                if isinstance(item, FunctionType) or not name.startswith(("__", "_abc")):
                    yield item
    else:
        yield value.fget if isinstance(value, property) else value.__func__


def _is_students_class(kind: type) -> bool:
    functions = (getattr(item, "__func__", item) for item in vars(kind).values())
    return kind.__module__ == "__main__" or any(
        isinstance(item, FunctionType) and is_students(item.__code__.co_filename) for item in functions
    )


def _global_names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _global_names(constant)
