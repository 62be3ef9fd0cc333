"""Tells whether a program's answers may depend on the calls that came before."""

import re
from collections.abc import Iterator
from dataclasses import replace

from grader.languages.runner import Replies

STATEFUL = re.compile(
    r"assert[az]?|retract(?:all)?|abolish|(?:set_)?flag|nb_\w+|record[az]|erase|consult|tell|open|\w*gensym"
    r"|\w*random\w*|maybe|rand(?:seq|set)"
)
SEED = "set_random(seed(0))."


def keeps_state(source: str) -> bool:
    """Whether a goal may do something else when it is called again, beyond inventing another symbol."""
    return not _only_invents(_stateful_words(source))


def with_set_ups(source: str, batches: list[Replies]) -> Iterator[Replies]:
    """The replies to a run's batches, saying what state they depend on. Random numbers are seeded before the first."""
    words = _stateful_words(source)
    is_random = "set_random" not in words and any("rand" in word or word == "maybe" for word in words)
    only_invents = _only_invents(words)
    for number, replies in enumerate(batches):
        set_up = SEED if is_random and not number else ""
        yield replace(replies, set_up=set_up, only_invents=only_invents) if words else replies


def _stateful_words(source: str) -> list[str]:
    return list(filter(STATEFUL.fullmatch, set(re.findall(r"\w+", source))))


def _only_invents(words: list[str]) -> bool:
    return all(word.endswith("gensym") for word in words)
