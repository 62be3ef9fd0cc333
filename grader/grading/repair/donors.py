"""The right answers from which a repair may borrow."""

from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from heapq import nsmallest

from rapidfuzz.distance import Levenshtein

from grader.grading.repair.alignment import own_units
from grader.languages import languages
from grader.languages.language import ProgrammingLanguage
from grader.languages.outline import Step, plain
from grader.languages.program import reached

NEAREST = 24
"""How many classmates' answers one search is given."""
MOST_DONORS = 2000
LONGEST_ANSWER = 5000
"""In tokens. A longer answer neither lends nor borrows."""


@lru_cache(maxsize=256)
def outline_of(language: str, cell: str) -> Step:
    record = languages()[language]
    assert isinstance(record, ProgrammingLanguage)
    return record.outline(cell)


def answer_in(language: str, cells: Iterable[str], names: Collection[str]) -> list[Step]:
    """The definitions on which some names depend."""
    return reached([unit for cell in cells for unit in outline_of(language, cell).code], names)


class Donors:
    """A class's right answers for some names, each different from the others in more than its variables."""

    def __init__(self, language: str, names: Collection[str]) -> None:
        self._language, self._names = language, names
        self.texts: dict[tuple[str, ...], str] = {}
        """By shape. They hold no comments, and nothing that the answer does not need."""

    def add(self, cells: Iterable[str]) -> None:
        if len(self.texts) < MOST_DONORS:
            units = answer_in(self._language, cells, self._names)
            if 0 < len(shape := _shape(units)) <= LONGEST_ANSWER and shape not in self.texts:
                self.texts[shape] = "".join(f"{plain(unit)}\n" for unit in units)

    def nearest(self, cells: Iterable[str]) -> tuple[str, ...]:
        """Those that are most like a wrong answer."""
        own = _shape(own_units([outline_of(self._language, cell) for cell in cells], self._names))
        shapes = nsmallest(
            NEAREST, self.texts, key=lambda shape: Levenshtein.distance(own[:LONGEST_ANSWER], shape)
        )
        return tuple(self.texts[shape] for shape in shapes)


def _shape(units: Sequence[Step]) -> tuple[str, ...]:
    return tuple(word for unit in sorted(units, key=lambda unit: sorted(unit.defines)) for word in unit.shape)
