"""Finds the written answer that a rubric item names, and tells whether its prompt was left untouched.

A 0 is final, so whatever could be an answer in the wrong place leaves the item pending.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from pathlib import Path, PurePosixPath

from grader.authoring.config import Question, RubricItem
from grader.authoring.loading import Assignment
from grader.errors import InputError
from grader.fingerprints import file_digest, files_in
from grader.languages import language_of, languages
from grader.languages.language import ProgrammingLanguage
from grader.languages.runner import Unreadable
from grader.results import Cell, CheckResult, Failure, FileResult, Mistake, Outcome
from grader.submissions import Attempt

MANUAL = "Needs manual marking."
NOT_ANSWERED = Failure(
    "The prompt is as it was handed out, and no answer follows it.", mistake=Mistake("not answered")
)
DATA_SUFFIXES = {".arff", ".csv", ".data", ".npy", ".npz", ".pyc", ".tsv"}
SENTENCE = re.compile(r"(?:\b[^\W\d_]+[,.]? ){4}[^\W\d_]+|[^\x00-\u024f]{6}")
"""Five words in a row, or as much in a script that has no spaces."""
HEADING = re.compile(r"^ {0,3}(#{1,6}) +(.*)", re.MULTILINE)


class WrittenAnswers:
    """An assignment's rubric items, with the starter in which their prompts stand."""

    def __init__(self, assignment: Assignment) -> None:
        self._assignment, self._config = assignment, assignment.config
        self._starters: dict[str, list[Cell]] = {}

    def look_at(
        self, pending: CheckResult, item: RubricItem, file: FileResult, attempt: Attempt
    ) -> CheckResult:
        """A rubric item's result, with the cell at which its answer begins. It fails if there can be no answer."""
        pending = replace(pending, reason=MANUAL)
        if not (item.cell or item.heading) or not file.cells:
            return pending
        question = next(found for found in self._config.questions if found.id == pending.question)
        starter, cells = self._starter(question.file), file.cells
        if not starter:
            return replace(pending, answer_cell=next(iter(_named(cells, item)), -1) + 1)
        prompt, end = self._prompt(question, item), self._end(question)
        places = _places(starter, cells)
        named = _named(cells, item)
        at = named[0] if len(named) == 1 else places[prompt]
        given = {_gist(cell) for cell in starter}
        stop = places[min([end, *(later for later in self._prompts(question) if later > prompt)])]
        written = (n for n in range(at, stop) if cells[n].kind == "markdown" and _gist(cells[n]) not in given)
        pending = replace(pending, answer_cell=min(next(written, at) + 1, len(cells)))
        if len(named) > 1 or not _is_untouched(
            starter[prompt : end + 1], cells[at:], is_last=end == len(starter)
        ):
            return pending
        start = places[_section(starter, min(self._prompts(question)), question)[0]]
        elsewhere = [cell for cell in (*cells[:start], *cells[places[end] :]) if _gist(cell) not in given]
        if (
            _has_new_prose(cells[start:at], starter)
            or any(_mentions(_new_text(cell, starter), question) for cell in elsewhere)
            or self._has_other_files(attempt, file)
        ):
            return pending
        return replace(pending, outcome=Outcome.FAILED, failures=(NOT_ANSWERED,), reason="")

    def _starter(self, role: str) -> list[Cell]:
        if role not in self._starters:
            paths = (self._assignment.folder / "starter" / name for name in self._config.files[role].names)
            notebooks = [
                (path, its) for path in paths if path.is_file() and (its := self._program(role, path.name))
            ]
            try:
                cells = (
                    its.read_cells(p.name, p.read_bytes()) for p, its in notebooks if its.has_cells(p.name)
                )
                self._starters[role] = next(cells, [])
            except Unreadable as error:
                raise InputError(f"The starter cannot be used: {error}") from None
        return self._starters[role]

    def _program(self, role: str, name: str) -> ProgrammingLanguage | None:
        language = languages().get(language_of(name, self._config.files[role]))
        return language if isinstance(language, ProgrammingLanguage) else None

    def _prompt(self, question: Question, item: RubricItem) -> int:
        """The starter's cell that an item names."""
        if len(found := _named(self._starter(question.file), item)) != 1:
            name = f"the id '{item.cell}'" if item.cell else f"the heading '{item.heading}'"
            raise InputError(
                f"A rubric item of {question.id} names {name}, which {len(found) or 'none'} of the starter's cells "
                "have. Correct it in assignment.toml, so that it names one."
            )
        return found[0]

    def _prompts(self, question: Question) -> list[int]:
        return [self._prompt(question, item) for item in question.rubric if item.cell or item.heading]

    def _end(self, question: Question) -> int:
        """The starter's cell at which the next question begins."""
        starter, last = self._starter(question.file), max(self._prompts(question))
        others = [
            other for other in self._config.questions if other.file == question.file and other != question
        ]
        _, level = _section(starter, last, question)
        ends = [prompt for other in others for prompt in self._prompts(other)]
        ends += [n for n, cell in enumerate(starter) if any(its <= level for its, _ in _headings(cell))]
        return min((end for end in ends if end > last), default=len(starter))

    def _has_other_files(self, attempt: Attempt, file: FileResult) -> bool:
        """Whether anything else was handed in, but for the other roles' programs, data, and the staff's own files."""
        submission = attempt.submission
        programs = {
            taken
            for role, choice in attempt.choices.items()
            for name, taken in choice.taken.items()
            if (language := self._program(role, name)) and not language.has_cells(name)
        }
        others = [
            path
            for name, path in (*submission.files.items(), *submission.aside.items())
            if name != file.taken
            and name not in programs
            and PurePosixPath(name).suffix.lower() not in DATA_SUFFIXES
        ]
        staff = set(map(file_digest, self._handed_out())) if others else set()
        return bool(submission.refused) or any(file_digest(path) not in staff for path in others)

    def _handed_out(self) -> list[Path]:
        folder = self._assignment.folder
        return [
            *files_in(folder / "starter", set()),
            *files_in(folder / "handout.md", set()),
            *self._assignment.support.values(),
        ]


def _named(cells: Sequence[Cell], item: RubricItem) -> list[int]:
    """The cells that an item names. Where no heading fits, a line of text that starts with the words will do."""
    if item.cell:
        return [number for number, cell in enumerate(cells) if cell.id == item.cell]
    start = re.compile(rf"{re.escape(_plain(item.heading))}(?!\w|\.\d)")
    texts = [(number, cell) for number, cell in enumerate(cells) if cell.kind == "markdown"]
    headed = [n for n, cell in texts if any(start.match(_plain(words)) for _, words in _headings(cell))]
    return headed or [
        n for n, cell in texts if any(start.match(_plain(line)) for line in cell.source.split("\n"))
    ]


def _places(starter: Sequence[Cell], cells: Sequence[Cell]) -> list[int]:
    """Where each of the starter's cells is in the student's notebook, and then where that ends."""
    matcher = SequenceMatcher(None, list(map(_gist, starter)), list(map(_gist, cells)), autojunk=False)
    places = [
        min(start + number - first, max(start, stop - 1))
        for _, first, last, start, stop in matcher.get_opcodes()
        for number in range(first, last)
    ]
    return [*places, len(cells)]


def _section(starter: Sequence[Cell], prompt: int, question: Question) -> tuple[int, int]:
    """The cell and the level of the heading over a prompt: the one that names the question, or else the nearest."""
    above = [(n, level, words) for n in range(prompt + 1) for level, words in _headings(starter[n])]
    naming = [heading for heading in above if _mentions(heading[2], question)]
    return (naming[:1] or above[-1:] or [(0, 6, "")])[0][:2]


def _is_untouched(given: Sequence[Cell], cells: Sequence[Cell], *, is_last: bool) -> bool:
    """Whether the cells start as the starter's do. The last, which is the next question's, may have been added to."""
    wanted, found = ([_gist(c) for c in its if c.source.strip() or c.outputs] for its in (given, cells))
    if is_last:
        return found == wanted
    found = found[: len(wanted)]
    return len(found) == len(wanted) > 1 and found[:-1] == wanted[:-1] and found[-1].startswith(wanted[-1])


def _has_new_prose(cells: Sequence[Cell], starter: Sequence[Cell]) -> bool:
    return any(
        SENTENCE.search(_new_text(cell, starter))
        if cell.kind == "code"
        else cell.outputs or _new_text(cell, starter)
        for cell in cells
    )


def _new_text(cell: Cell, starter: Sequence[Cell]) -> str:
    given = {line.strip() for its in starter for line in its.source.split("\n")}
    return "\n".join(line for line in map(str.strip, cell.source.split("\n")) if line and line not in given)


def _mentions(text: str, question: Question) -> bool:
    number = re.sub(r"^[A-Za-z]+(?=\d)", "", question.id)
    names = rf"{re.escape(question.id)}|(?:question|task|exercise|problem|part|q) *{re.escape(number)}"
    return bool(re.search(rf"\b(?:{names})(?!\d)", text, re.IGNORECASE))


def _headings(cell: Cell) -> list[tuple[int, str]]:
    return [(len(marks), words) for marks, words in HEADING.findall(cell.source) if cell.kind == "markdown"]


def _gist(cell: Cell) -> str:
    """A cell whatever its spacing. A picture that was pasted into text counts, and what code printed does not."""
    return (
        f"{cell.kind} {len(cell.outputs) if cell.kind == 'markdown' else 0} {' '.join(cell.source.split())}"
    )


def _plain(line: str) -> str:
    return " ".join(re.sub(r"[#*_`]", "", line).casefold().split())
