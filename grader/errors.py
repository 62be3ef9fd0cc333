"""Errors that are told to the user in words, without a traceback."""

from collections.abc import Iterable
from difflib import get_close_matches


class InputError(Exception):
    """Wrong use or input. The message says what is wrong, why, and what to do."""


class GraderFault(Exception):
    """The grader could not do its part. It is never counted against a student."""


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A sentence, with a space before it, that names the nearest known word, if one is near."""
    near = get_close_matches(word, list(known), n=1)
    return f" Did you mean {near[0]}?" if near else ""
