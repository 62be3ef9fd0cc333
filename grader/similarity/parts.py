"""Pairs the clauses and functions of two works, and says exactly how each two differ."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from grader.languages.tokens import Code, Step
from grader.similarity.traits import LONGEST_LINE, MOST_LINES, Lines, Trait, shape_of, whole_run

ALIKE = 0.5
"""The least share of two parts' steps that must have one shape."""
MOST_CANDIDATES = 20


class Likeness(StrEnum):
    """From the closest down."""

    IDENTICAL = "identical"
    LAID_OUT_ANEW = "the same apart from layout and comments"
    RENAMED = "renamed"
    SAME_STEPS = "the same statements, joined or ordered differently"
    PARTLY = "partly alike"


@dataclass(frozen=True)
class Part:
    """A clause, a function, or a run of statements between those."""

    steps: Sequence[Step]
    code: Code
    lines: Lines
    """Those of the whole work."""

    @cached_property
    def span(self) -> range:
        return range(self.steps[0].line, self.steps[-1].last_line + 1)

    @cached_property
    def shapes(self) -> list[str]:
        return [shape_of(step, self.code) for step in self.steps]

    @cached_property
    def trait(self) -> Trait:
        return whole_run(self.shapes)

    @cached_property
    def text(self) -> list[str]:
        return [self.lines[index].text for index in self.span]

    @property
    def place(self) -> str:
        first, last = self.lines[self.span[0]], self.lines[self.span[-1]]
        numbers = f"line {first.number}" if first is last else f"lines {first.number} to {last.number}"
        return (
            f"{first.place}, {numbers}"
            if first.place == last.place
            else f"{first.place}, from line {first.number}"
        )

    @property
    def was_read_whole(self) -> bool:
        return self.span.stop < MOST_LINES and all(len(line) <= LONGEST_LINE for line in self.text)


@dataclass(frozen=True)
class Match:
    parts: tuple[Part, Part]
    likeness: Likeness
    renamed: dict[str, str]
    """The second's name for each of the first's that differs."""

    @property
    def steps_alike(self) -> int:
        one, other = self.parts
        return (Counter(one.shapes) & Counter(other.shapes)).total()

    @property
    def rank(self) -> tuple[int, float]:
        """The closest first."""
        return list(Likeness).index(self.likeness), -2 * self.steps_alike / sum(
            len(p.steps) for p in self.parts
        )


def matches(ones: Sequence[Part], others: Sequence[Part]) -> list[Match]:
    """Each part is in one match at most. They come in the order of the first work."""
    by_trait, by_shape = defaultdict(list), defaultdict(list)
    for index, part in enumerate(others):
        by_trait[part.trait].append(index)
        for shape in set(part.shapes):
            by_shape[shape].append(index)
    found = []
    for first, part in enumerate(ones):
        lists = [by_trait[part.trait], *(by_shape[shape] for shape in set(part.shapes))]
        for second in {index for its in lists for index in its[:MOST_CANDIDATES]}:
            match = _compare(part, others[second])
            if -(rank := match.rank)[1] >= ALIKE:
                found.append((rank, first, second, match))
    chosen, taken = {}, set()
    for _, first, second, match in sorted(found, key=lambda its: its[:3]):
        if first not in chosen and second not in taken:
            chosen[first] = match
            taken.add(second)
    return [chosen[first] for first in sorted(chosen)]


def _compare(one: Part, other: Part) -> Match:
    likeness, renamed = Likeness.PARTLY, None
    if one.trait == other.trait and one.text == other.text:
        likeness = Likeness.IDENTICAL
    elif one.trait == other.trait and one.was_read_whole and other.was_read_whole:
        renamed = _renaming(one, other)
        likeness = (
            Likeness.SAME_STEPS
            if renamed is None
            else Likeness.RENAMED
            if renamed
            else Likeness.LAID_OUT_ANEW
        )
    return Match((one, other), likeness, renamed or {})


def _renaming(one: Part, other: Part) -> dict[str, str] | None:
    """The one-to-one change of names that turns one part into the other, if there is any."""
    if one.shapes != other.shapes or [s.joint for s in one.steps] != [s.joint for s in other.steps]:
        return None
    pairs = dict.fromkeys(zip(_tokens(one), _tokens(other), strict=False))
    names = dict(pairs.keys())
    is_one_to_one = len(pairs) == len(names) == len(set(names.values()))
    changed = {old: new for old, new in names.items() if old != new}
    return changed if is_one_to_one and "_" not in {*changed, *changed.values()} else None


def _tokens(part: Part) -> Iterator[str]:
    return (token for step in part.steps for token in step.tokens)
