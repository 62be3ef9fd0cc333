"""Ranks pairs of submissions by the rare things that they share, for a person to read. It changes no mark."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import cast

from grader.authoring.loading import SUPPORT
from grader.fingerprints import files_in
from grader.gradebook import Entry, Gradebook
from grader.languages import language_of, languages
from grader.languages.language import ProgrammingLanguage
from grader.languages.runner import Unreadable
from grader.reports.pages import template
from grader.reports.text import plural
from grader.results import Cell, FileResult
from grader.similarity.ranking import rank
from grader.similarity.traits import Lines, Trait, Traits, lines_of, traits_of

PAGE = "similar.html"
SHOWN_TRAITS = 8


@dataclass(frozen=True)
class Pair:
    """Two students, and the one of the assignment's files in which they are alike."""

    one: str
    other: str
    file: str
    score: float
    shared: tuple[str, ...]
    """The rarest of the comments, names and mistakes that they share, in words."""
    listings: tuple[list[tuple[str, bool]], ...]
    """Each one's lines, with whether the line holds something rare that the other has too."""


def compare(book: Gradebook, top: int) -> list[Pair]:
    """The pairs that are most alike, in any file. Members of one team are not a pair."""
    pairs: list[Pair] = []
    folder = book.assignment_folder
    for role, settings in book.config.files.items():
        entries = [
            entry for entry in book.entries() if any(_is_code(file, role) for file in entry.automatic.files)
        ]

        def read(key: int, role: str = role) -> tuple[Lines, Traits]:
            return _read(book.entry(key, whole=True), role)

        given = (
            set(_given(folder, {f.language for e in entries for f in e.automatic.files if _is_code(f, role)}))
            if folder
            else set()
        )
        teams = [entry.submission.receipt.team for entry in entries]
        ranked, holders = rank((read(entry.key)[1].keys() - given for entry in entries), teams, top)
        for score, *both in ranked:
            works = [read(entries[index].key) for index in both]
            rare = sorted((t for t in works[0][1] if t in works[1][1] and holders(t)), key=holders)
            listings = []
            for lines, traits in works:
                marked = {number for trait in rare for number in traits[trait]}
                listings.append([(line.text, number in marked) for number, line in enumerate(lines)])
            told = dict.fromkeys(_in_words(t, holders(t), *works[0]) for t in rare if t.kind != "code")
            one, other = (entries[index].student for index in both)
            pairs.append(
                Pair(one, other, settings.names[0], score, tuple(told)[:SHOWN_TRAITS], tuple(listings))
            )
    return sorted(pairs, key=lambda pair: -pair.score)[:top]


def page(book: Gradebook, pairs: Sequence[Pair]) -> str:
    return template("similar.html", "grader.similarity").render(config=book.config, pairs=pairs)


def _is_code(file: FileResult, role: str) -> bool:
    return file.role == role and bool(file.language)


def _read(entry: Entry, role: str) -> tuple[Lines, Traits]:
    file = next(file for file in entry.automatic.files if _is_code(file, role))
    cells = list(file.cells or [Cell("code", file.source)])
    own = {helper.name for helper in entry.helpers}
    for helper in (helper for helper in file.helpers if helper.source and helper.name in own):
        cells += [Cell("code", helper.source)]
    lines = lines_of(cells)
    traits = traits_of(lines, file.language)
    for check in (check for check in entry.automatic.checks if entry.role_of(check.question) == role):
        wrong = (failure for failure in check.failures[:1] if failure.query and failure.answer)
        traits |= {
            Trait("mistake", (check.question, failure.query, failure.answer)): set() for failure in wrong
        }
    return lines, traits


def _given(folder: Path, used: Iterable[str]) -> Iterator[Trait]:
    """The traits of the starter and the support files, which anyone may have kept."""
    paths = [*files_in(folder / "starter", set()), *files_in(folder / SUPPORT, set())]
    for name in used:
        language = cast(ProgrammingLanguage, languages()[name])
        for path in (path for path in paths if language_of(path.name) in (name, "")):
            with suppress(Unreadable):
                yield from traits_of(lines_of(language.read_cells(path.name, path.read_bytes())), name)


def _in_words(trait: Trait, holders: int, lines: Lines, traits: Traits) -> str:
    others = (
        "which no one else has" if holders == 2 else f"shared with {plural(holders - 2, 'other student')}"
    )
    if trait.kind == "mistake":
        return f"The same wrong answer in {trait.what[0]}, {others}."
    if trait.kind == "name":
        return f"The name `{trait.what[0]}`, {others}."
    return f"Words of `{lines[min(traits[trait])].text.strip()[:120]}`."
