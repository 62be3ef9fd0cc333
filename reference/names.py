"""Names and labels as text, and matching them the way people type them."""

import re
import sys
import unicodedata
from collections.abc import Sequence
from numbers import Integral, Real

from reference.errors import InputError, suggest
from reference.numerals import exact

MISSING = "?"


def as_label(value: object) -> str:
    """Any value as a label. ``1``, ``1.0`` and ``"1"`` are one label; ``None`` and NaN are ``"?"``."""
    if isinstance(value, str | bool | Integral):
        return str(value)
    if value is None or value is getattr(sys.modules.get("pandas"), "NA", None) or value != value:
        return MISSING
    return exact(float(value)) if isinstance(value, Real) else str(value)


def fold(name: str) -> str:
    """Without case, spaces, underscores, or hyphens that join words: ``Where_read`` is ``whereread``."""
    return re.sub(r"[\s_]|(?<=\w)-(?!\d)|(?<=[^\W\d])-", "", unicodedata.normalize("NFKC", name).casefold())


def match(name: str, choices: Sequence[str], what: str) -> str:
    """The choice that ``name`` means: the same one, or the only one that folds alike."""
    if name in choices:
        return name
    alike = [choice for choice in choices if fold(choice) == fold(name)]
    if len(alike) != 1:
        raise InputError(f"There is no {what} {name!r}. {suggest(name, choices)}")
    return alike[0]
