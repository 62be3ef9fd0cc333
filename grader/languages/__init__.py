"""The kinds of file that can be marked. Each folder here is one language, and its `language.py` has its record."""

from __future__ import annotations

import pkgutil
from collections.abc import Mapping
from functools import cache
from importlib import import_module
from pathlib import PurePath
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # The fork server imports this package, and must stay small.
    from grader.authoring.config import FileSettings
    from grader.languages.language import Language


@cache
def languages() -> Mapping[str, Language]:
    """Every language, by name."""
    folders = (module.name for module in pkgutil.iter_modules(__path__) if module.ispkg)
    return {name: import_module(f"{__name__}.{name}.language").LANGUAGE for name in folders}


@cache
def suffixes() -> Mapping[str, str]:
    """The language that each ending of a file's name stands for."""
    return {suffix: name for name, language in languages().items() for suffix in language.suffixes}


def language_of(name: str, settings: FileSettings | None = None) -> str:
    """The language of a file: the one that its settings name, or else its ending's. It is empty if there is none."""
    if settings and settings.language:
        return settings.language
    return suffixes().get(PurePath(name).suffix.lower(), "")
