"""The dimensions of units, such as ``m``, ``L/min`` or ``N``."""

from functools import cache
from typing import Any, TypeAlias

from reference.errors import InputError

Dimension: TypeAlias = Any
"""Pint's: it can be multiplied, divided and compared."""


@cache
def _registry() -> Any:
    from pint import UnitRegistry  # It takes half a second, and most models have no units.

    return UnitRegistry()


@cache
def dimension(unit: str) -> Dimension:
    try:
        return _registry().parse_units(unit).dimensionality
    except Exception:  # Pint lets through whatever its tokeniser and its arithmetic raise.
        raise InputError(f"{unit!r} is not a unit. Write one such as m, m/s, kg*m/s^2 or L/min.") from None


def in_words(unit: str) -> str:
    """As it is understood. Case matters: ``M/S`` is ``molar / siemens``."""
    return str(_registry().parse_units(unit))


def per_second(unit: str) -> str:
    return unit and f"{unit}/s"


def same(first: str, second: str) -> bool:
    """An unknown unit goes with any other."""
    return not (first and second) or bool(dimension(first) == dimension(second))
