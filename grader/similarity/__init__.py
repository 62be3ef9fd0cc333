"""Ranks pairs of submissions by the uncommon things that they share, for a person to read. It changes no mark."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import islice

from grader.gradebook import Gradebook
from grader.gradebook.store import FILES
from grader.reports.pages import template
from grader.similarity.evidence import Evidence
from grader.similarity.ranking import rank
from grader.similarity.traits import MOST_LINES
from grader.similarity.work import Starter, Work, code_file

PAGE = "similar.html"
LEAST_SCORE = 5
SPARE = 2
"""So many times the pairs that are wanted are ranked, as those with no reason to show are dropped."""


@dataclass(frozen=True)
class Pair:
    """Two students, and the one of the assignment's files in which they are alike."""

    one: str
    other: str
    file: str
    score: float
    """How much of what is uncommon in the two works is in both, out of 100."""
    shared: tuple[str, ...]
    """Why the pair is listed, the strongest reason first."""
    evidence: Evidence = field(repr=False, compare=False)


def compare(book: Gradebook, top: int) -> list[Pair]:
    """The pairs that are most alike, in any file. Members of one team are not a pair."""
    pairs = [pair for role in book.config.files for pair in islice(_pairs(book, role, SPARE * top), top)]
    return sorted(pairs, key=lambda pair: -pair.score)[:top]


def page(book: Gradebook, pairs: Sequence[Pair]) -> str:
    return template("similar.html", "grader.similarity").render(
        stored=FILES,
        config=book.config,
        pairs=pairs,
        has_starter=bool(book.assignment_folder),
        most_lines=MOST_LINES,
    )


def _pairs(book: Gradebook, role: str, top: int) -> Iterator[Pair]:
    found = [
        (e.key, e.submission.receipt.team, file.language)
        for e in book.entries()
        if (file := code_file(e, role))
    ]
    if len(found) < 2:
        return
    keys, teams, languages = zip(*found, strict=True)
    folder = book.assignment_folder
    read = partial(_read, book, role, Starter.read(folder, set(languages)) if folder else Starter())
    ranked, census = rank((read(key).traits for key in keys), teams, top)
    read_once = cache(read)
    for score, first, second in ranked:
        one, other = read_once(keys[first]), read_once(keys[second])
        evidence = Evidence((one, other), census)
        if score >= LEAST_SCORE and evidence.reasons:
            name = book.config.files[role].names[0]
            yield Pair(one.entry.student, other.entry.student, name, score, tuple(evidence.reasons), evidence)


def _read(book: Gradebook, role: str, starter: Starter, key: int) -> Work:
    entry = book.entry(key, whole=True)
    return Work(entry, code_file(entry, role) or entry.automatic.files[0], starter)
