"""What can truly be said of two works: their matching parts, and the uncommon things that both have."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import islice

from grader.reports.text import plural
from grader.similarity.parts import Likeness, Match, matches
from grader.similarity.ranking import Census, Ranked, rank
from grader.similarity.traits import PHRASE, Trait, prose_of
from grader.similarity.work import Work

LEAST_SCORE = 5
SPARE = 2
"""So many times the pairs that are wanted are ranked, as those with no reason to show are dropped."""
TELLING = 0.25
"""A matching part is a reason while no more than this share of the class has it."""
MOST_MATCHES = 100
MOST_OF_A_KIND = 4
FEWEST_LINES = 3
"""Fewer rare lines than these, outside any matching part, are no reason to list a pair."""
LONGEST_QUOTE = 160


@dataclass(frozen=True)
class Evidence:
    works: tuple[Work, Work]
    census: Census

    @cached_property
    def rare(self) -> list[Trait]:
        """The rare traits that both have, the rarest first."""
        one, other = (work.traits for work in self.works)
        return sorted((t for t in one if t in other and self.census.is_rare(t)), key=self.census.holders)

    @cached_property
    def marked(self) -> list[set[int]]:
        """The indices of the lines that show those, in each work."""
        return [{index for trait in self.rare for index in work.traits[trait]} for work in self.works]

    @cached_property
    def matches(self) -> list[Match]:
        """A single statement is a match only if it is rare."""
        one, other = self.works
        found = matches(one.parts, other.parts)
        return [m for m in found if m.steps_alike > 1 or m.parts[0].span[0] in self.marked[0]][:MOST_MATCHES]

    def others_with(self, match: Match) -> int | None:
        """How many other students have a part of just the same statements, if these two do."""
        return None if match.likeness is Likeness.PARTLY else self.census.holders(match.parts[0].trait) - 2

    def numbers(self, side: int) -> dict[int, int]:
        """The number of each match, by the index of the line at which it starts in one of the works."""
        return {match.parts[side].span[0]: number for number, match in enumerate(self.matches, 1)}

    @cached_property
    def reasons(self) -> list[str]:
        """The strongest first. There are none unless the works' own text has something uncommon in common."""
        reasons = [*self._parts(rare=True), *self._comments(), *self._code(), *self._parts(rare=False)]
        if not reasons:
            return []
        one, other = ([[(c.kind, c.source) for c in cells] for cells in w.files.values()] for w in self.works)
        whole = ["The text of the two is identical."] if one == other else []
        return [*whole, *reasons, *self._names(), *self._wrong_answers()]

    def _parts(self, *, rare: bool) -> Iterator[str]:
        groups: dict[tuple[bool, Likeness], list[tuple[int, int]]] = {}
        for number, match in enumerate(self.matches, 1):
            others = self.others_with(match)
            if others is None or (others + 2 <= self.census.most_if_rare) != rare:
                continue
            if rare or others + 2 <= TELLING * self.census.students:
                groups.setdefault((others > 0, match.likeness), []).append((number, others))
        for (_, likeness), its in sorted(groups.items(), key=lambda group: (group[0][0], -len(group[1]))):
            *numbers, last = (str(number) for number, _ in its)
            subject = f"Parts {', '.join(numbers)} and {last} are" if numbers else f"Part {last} is"
            what = (
                "the same apart from names, layout and comments" if likeness is Likeness.RENAMED else likeness
            )
            most = max(others for _, others in its)
            if most and numbers:
                yield f"{subject} {what}. Each is shared with at most {plural(most, 'other student')}."
            else:
                yield f"{subject} {what}. {_who(most)} {'any of them' if numbers else 'it'}."

    def _code(self) -> Iterator[str]:
        """The rare code that lies outside the parts that have been told."""
        told = {
            i for match in self.matches if self.others_with(match) is not None for i in match.parts[0].span
        }
        one = self.works[0]
        traits = [trait for trait in self.rare if trait.kind == "code" and one.traits[trait] - told]
        if len(lines := {index for trait in traits for index in one.traits[trait]} - told) >= FEWEST_LINES:
            most = max(map(self.census.holders, traits)) - 2
            rarity = f"at most {plural(most, 'other student')}" if most else "no other student"
            yield (
                f"{len(lines)} {'further ' if told else ''}lines of the first work have a statement, or pass a value "
                f"between statements, in a form that it shares with the second and with {rarity}."
            )

    def _comments(self) -> Iterator[str]:
        """Each rare phrase is lengthened for as long as the two agree."""
        one, other = ([words for _, words in prose_of(work.lines, work.code)] for work in self.works)
        said: list[str] = []
        for trait in (trait for trait in self.rare if trait.kind == "words"):
            phrase = list(map(str, trait.what))
            if len(said) < MOST_OF_A_KIND and not any(" ".join(phrase) in run for run in said):
                (before, after), (its_before, its_after) = (_around(phrase, lines) for lines in (one, other))
                run = [*_agreed(before[::-1], its_before[::-1])[::-1], *phrase, *_agreed(after, its_after)]
                said.append(" ".join(run))
                others = self.census.holders(trait) - 2
                rarity = (
                    f" It is shared with at most {plural(others, 'other student')}."
                    if others
                    else " No other student does."
                )
                if len(phrase) < PHRASE:  # Others may have so short a phrase within a longer line.
                    rarity = ""
                yield f"In a comment or a text cell, both have the phrase `{_quoted(said[-1])}`.{rarity}"

    def _names(self) -> Iterator[str]:
        names = [f"`{t.what[0]}`" for t in self.rare if t.kind == "name" and self.census.holders(t) == 2]
        if names:
            yield f"Names that both define, and no other student does: {', '.join(names[: 3 * MOST_OF_A_KIND])}."

    def _wrong_answers(self) -> Iterator[str]:
        first = {trait.what[0]: trait for trait in reversed(self.rare) if trait.kind == "mistake"}
        for trait in list(first.values())[::-1][:MOST_OF_A_KIND]:
            question, query, answer = map(str, trait.what)
            others = self.census.holders(trait) - 2
            rest = (
                f"{plural(others, 'other report')} {'shows' if others == 1 else 'show'}"
                if others
                else "No other report shows"
            )
            yield f"In {question}, both give the wrong answer `{_quoted(answer)}` to `{_quoted(query)}`. {rest} that."


def likeliest(
    read: Callable[[int], Work], teams: Sequence[str], top: int
) -> Iterator[tuple[Ranked, Evidence]]:
    """The best pairs that have a reason to show. `read` gives each student's work, by their index in `teams`."""
    ranked, census = rank((read(index).traits for index in range(len(teams))), teams, SPARE * top)
    kept = cache(read)
    pairs = (
        (pair, Evidence((kept(pair[1]), kept(pair[2])), census)) for pair in ranked if pair[0] >= LEAST_SCORE
    )
    return islice(((pair, evidence) for pair, evidence in pairs if evidence.reasons), top)


def _who(others: int) -> str:
    return (
        f"{plural(others, 'other student')} {'has' if others == 1 else 'have'}"
        if others
        else "No other student has"
    )


def _around(phrase: list[str], lines: list[list[str]]) -> tuple[list[str], list[str]]:
    """The words before and after a phrase, in the first line that has it."""
    places = (
        (words, at) for words in lines for at in range(len(words)) if words[at : at + len(phrase)] == phrase
    )
    words, at = next(places)
    return words[:at], words[at + len(phrase) :]


def _agreed(one: list[str], other: list[str]) -> list[str]:
    """The words with which both start."""
    differing = (at for at, (word, its) in enumerate(zip(one, other, strict=False)) if word != its)
    return one[: next(differing, min(len(one), len(other)))]


def _quoted(text: str) -> str:
    text = " ".join(text.replace("`", "'").split())
    return text if len(text) <= LONGEST_QUOTE else f"{text[:LONGEST_QUOTE]} ..."
