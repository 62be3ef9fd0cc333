"""Compares people's and groups' names, as course systems rewrite them."""

import re
import unicodedata
from functools import lru_cache

ACCENTS = re.compile("[\u0300-\u036f]")
DROPPED_BY_MOODLE = re.compile(r"""&?(?:amp|lt|gt|quot);|[&<>"`|':\\/\x00-\x1f]""")


@lru_cache(maxsize=1 << 16)
def words(name: str) -> tuple[str, ...]:
    """A name's words, without case, accents or punctuation. The vowel signs of Indic and other scripts stay."""
    plain = ACCENTS.sub("", unicodedata.normalize("NFKD", name).casefold())
    parts = (
        "".join(char for char in part if unicodedata.category(char)[0] in "LMN")
        for part in re.split(r"[\s,_]+", plain)
    )
    return tuple(filter(None, parts))


def spellings(name: str) -> set[str]:
    """A whole name run together, starting at each of its words. Canvas writes Mina Okoro as `okoromina`."""
    parts = words(name)
    return {"".join(parts[at:] + parts[:at]) for at in range(len(parts))}


def agree(one: str, other: str) -> bool:
    """Whether two names are the same, but for their order or a middle name."""
    if spellings(one) & spellings(other):
        return True
    fewer, more = sorted((words(one), words(other)), key=len)
    if len(fewer) == 1:
        return any(fewer[0] == first + second for first in more for second in more if first != second)
    return bool(fewer) and set(fewer) <= set(more)


def differ(one: str, other: str) -> bool:
    """Whether both names are known, and do not agree."""
    return bool(words(one) and words(other)) and not agree(one, other)


def as_moodle_writes(name: str) -> str:
    """A name as it stands in the name of a file that Moodle makes or takes."""
    return " ".join(DROPPED_BY_MOODLE.sub("", name.replace("_", " ")).split()).lstrip(".~")
