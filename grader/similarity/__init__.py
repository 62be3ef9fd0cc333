"""Ranks pairs of submissions by the uncommon things that they share, for a person to read. It changes no mark."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from grader.gradebook import Entry, Gradebook
from grader.gradebook.store import FILES
from grader.reports.pages import template
from grader.similarity.evidence import Evidence, likeliest
from grader.similarity.traits import MOST_LINES
from grader.similarity.work import Starter, Work, code_file
from grader.submissions.lateness import handed_in

PAGE = "similar.html"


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
    entries: tuple[Entry, Entry] = field(repr=False, compare=False)

    @property
    def times(self) -> list[str]:
        """When each handed in, as a sentence, if that is known."""
        return [handed_in(entry.config.deadline, entry.submission.receipt) for entry in self.entries]


def compare(book: Gradebook, top: int) -> list[Pair]:
    """The pairs that are most alike, in any file. Members of one team are not a pair."""
    pairs = [pair for role in book.config.files for pair in _pairs(book, role, top)]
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
    entries = [entry for entry in book.entries() if code_file(entry, role)]
    if len(entries) < 2:
        return
    languages = {file.language for entry in entries if (file := code_file(entry, role))}
    starter = Starter.read(folder, languages) if (folder := book.assignment_folder) else Starter()

    def read(index: int) -> Work:
        return Work.of(book.entry(entries[index].key, whole=True), role, starter)

    name, teams = book.config.files[role].names[0], [entry.submission.receipt.team for entry in entries]
    for (score, first, second), evidence in likeliest(read, teams, top):
        one, other = entries[first], entries[second]
        yield Pair(one.student, other.student, name, score, tuple(evidence.reasons), evidence, (one, other))
