"""Refusing a setting that is out of range."""

import math
from numbers import Integral, Real

from reference.errors import InputError


def require_whole(what: str, value: object, least: int) -> None:
    if not isinstance(value, Integral) or int(value) < least:
        raise InputError(f"{what} must be a whole number, {least} or more, not {value!r}.")


def require_number(what: str, value: object) -> None:
    if not isinstance(value, Real) or not 0 <= float(value) < math.inf:
        raise InputError(f"{what} must be a number, 0 or more, not {value!r}.")


def require_share(what: str, value: object) -> None:
    if not isinstance(value, Real) or not 0 <= float(value) <= 1:
        raise InputError(f"{what} must be from 0 to 1, as in 0.8 for 80%, not {value!r}.")
