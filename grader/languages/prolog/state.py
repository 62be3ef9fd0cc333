"""Tells whether a program's answers may depend on the calls that came before."""

import re
from collections.abc import Iterator, Sequence

STATEFUL = re.compile(
    r"\b(?:assert[az]?|retract(?:all)?|abolish|(?:set_)?flag|nb_\w+|record[az]|erase|consult|tell|open|\w*gensym"
    r"|\w*random\w*|maybe|rand(?:seq|set))\b"
)
INVENTED = re.compile(r"[0-9](?<=[^\W\d].)[0-9]*\b")
"""The number that ends a name. It starts at the digit, which is far quicker to find."""
SEED = "set_random(seed(0))."


def keeps_state(source: str) -> bool:
    """Whether a goal may do something else when it is called again, beyond inventing another symbol."""
    return not all(word.endswith("gensym") for word in STATEFUL.findall(source))


def set_ups(source: str, replies: Sequence[str]) -> Iterator[str | None]:
    """`Replies.set_up` for each batch of a run, in turn. Random numbers are seeded once, before the first."""
    words = set(STATEFUL.findall(source))
    is_random = "set_random" not in words and any("rand" in word or word == "maybe" for word in words)
    only_invents = not keeps_state(source)
    for number, text in enumerate(replies):
        if not words or (only_invents and not INVENTED.search(text)):
            yield None
        else:
            yield SEED if is_random and not number else ""
