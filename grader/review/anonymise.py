"""Hides who wrote the work, and nothing else. A name may also be an ordinary word, so one part alone needs a sign."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import fields, is_dataclass, replace
from typing import Any, TypeVar

from grader.gradebook.store import StoredSubmission
from grader.results import Output

BLANK = "\u2588" * 4
START = r"(?:(?<![^\W\d_])|(?-i:(?<=[a-z])(?=[A-Z])))"
END = r"(?:(?![^\W\d_])|(?-i:(?<=[a-z])(?=[A-Z])))"
"""The edges of a word, even within `AnhNguyen_2`."""
LEAD = r"^[ \t#%*/_>-]{0,12}"
"""What starts a comment, or decorates a line of text."""

ANYONE = (
    r"(?i)([/\\](?:Users|home)[/\\]+)[^/\\\n'\"]{1,40}(?=[/\\])",
    r"()(?<![\w.+-])[\w.+-]{1,64}@[A-Za-z0-9-]{2,60}(?:\.[A-Za-z]{2,20})*\.(?:com|edu|org|net|gov|[a-z]{2})(?![\w(.])",
    rf"(?m)({LEAD}(?:(?:Student|Full) [Nn]ame|Name|Authors?|[Zz]ID|Student (?:ID|[Nn]umber))[*_]*:[*_ \t]*+)(?!.*dtype)\S.*",
    r"""(?m)(^(?:NAME|AUTHORS?|COLLABORATORS|STUDENT_(?:NAME|ID)|__author__) ?= ?["'])[^"'\n]+""",
)
"""Home folders, email addresses and signed lines, whoever's they are. The first group of each is kept."""

KEPT_FIELDS = {"kind", "language", "role", "figure", "id"}
T = TypeVar("T")


class Anonymiser:
    """For the submissions of a student or a team, each with its student's id. With none, it hides nothing."""

    def __init__(self, submissions: Sequence[tuple[str, StoredSubmission]] = ()) -> None:
        self.is_on = bool(submissions)
        names = [_parts(name) for name in sorted({its.receipt.name for _, its in submissions})]
        parts = {part for name in names for part in name}
        ids = {
            id_
            for student, its in submissions
            for id_ in (student, its.receipt.origin, its.receipt.team, *its.receipt.ids.values())
        }
        ids |= {number for id_ in ids for number in re.findall(r"\d{5,}", id_)}
        ids = {id_ for id_ in ids if id_ and id_.casefold() not in map(str.casefold, parts)}
        distinctive = [id_ for id_ in ids if len(id_) >= (5 if id_.isdecimal() else 3)]
        patterns = [
            *ANYONE,
            rf"(?i)()(?<![^\W_])(?<!\d\.)(?:[a-z](?=\d))?{_any(distinctive)}(?![^\W_])",
            *(pattern for name in names for pattern in _name_patterns(name)),
        ]
        self._patterns = [re.compile(pattern) for pattern in patterns if self.is_on]
        self._in_file_name = re.compile(rf"(?i){START}{_any(parts)}{END}|(?<![^\W_]){_any(ids)}(?![^\W_])")
        files = {name for _, its in submissions for name in (*its.files, *its.aside)}
        self._files = {
            name: blanked
            for name in sorted(files, key=len, reverse=True)
            if (blanked := self.file_name(name)) != name
        }

    def text(self, text: str) -> str:
        for name, blanked in self._files.items():
            text = text.replace(name, blanked)
        return self._blank(text)

    def file_name(self, name: str) -> str:
        return self._in_file_name.sub(BLANK, self._blank(name)) if self.is_on else name

    def record(self, value: T) -> T:
        """A record of `grader.results`, or a tuple of them, with all of its text blanked."""
        return self._record(value) if self.is_on else value

    def _record(self, value: Any) -> Any:
        if isinstance(value, tuple):
            return tuple(map(self._record, value))
        if isinstance(value, Output) and value.kind.startswith("image/"):
            return value
        if is_dataclass(value) and not isinstance(value, type):
            names = (field.name for field in fields(value) if field.name not in KEPT_FIELDS)
            return replace(value, **{name: self._record(getattr(value, name)) for name in names})
        return self.text(value) if type(value) is str else value

    def _blank(self, text: str) -> str:
        for pattern in self._patterns:
            text = pattern.sub(rf"\g<1>{BLANK}", text)
        return text


def _parts(name: str) -> set[str]:
    """The words of a name, with their accents and without."""
    bare = "".join(
        c for c in unicodedata.normalize("NFKD", name) if unicodedata.name(c, "").split()[:1] != ["COMBINING"]
    )
    spellings = (bare, *(unicodedata.normalize(form, name) for form in ("NFC", "NFD")))
    return {part for its in spellings for part in re.split(r"[\s,.()_-]+", its) if part}


def _name_patterns(parts: set[str]) -> list[str]:
    part, long = _any(parts), [part for part in parts if len(part) > 1]
    word, capitalised = (
        _any(long),
        _any(form for its in long for form in (its.title(), its.upper(), its[0].upper() + its[1:])),
    )
    caseless = _any(its for its in long if its.lower() == its.upper() and not its.isdecimal())
    outer, gap = _any(its for its in parts if len(its) > 1 or its.lower() == its.upper()), r"[ \t_.,-]{0,2}"
    return [
        rf"(?i)(){START}(?P<first>{outer}){gap}(?:{part}{gap}){{0,4}}(?!(?P=first){END}){outer}{END}",
        rf"(){caseless}",
        rf"()\b[A-Z]\. ?{capitalised}\b",
        rf"(?i)([/\\]){word}(?=[/\\])",
        rf"(?m)({LEAD}){capitalised}(?=[ \t*/.]*$)",
        rf"(?im)(^[ \t]*[#%]+[ \t]*){word}(?=[ \t.]*$)",
        rf"((?i:\b(?:by|author|name is|I am|I'm)):? ){capitalised}\b",
        rf"(){START}{capitalised}(?=['\u2019]s\b)",
        rf"(?m)((?<!\bis)(?<=[a-z]),? ){capitalised}(?=[.!?]?$|[.,!?]? [A-Za-z])",
    ]


def _any(words: Iterable[str]) -> str:
    return f"(?:{'|'.join(map(re.escape, sorted(set(words), key=len, reverse=True))) or '(?!)'})"
