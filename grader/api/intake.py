"""The first steps of marking a class: the roster, the download, and whether their dates can be trusted."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import get_args

from grader.authoring.config import Config
from grader.authoring.deadline import Deadline
from grader.errors import InputError, did_you_mean
from grader.gradebook import Gradebook
from grader.gradebook.enrolment import receipts
from grader.gradebook.facts import Location, Settings
from grader.gradebook.recording import Candidate
from grader.reports.text import plural
from grader.submissions import Submission, read_class
from grader.submissions.choosing import listed
from grader.submissions.due_dates import check_roster, refuse_another_terms, with_class_due
from grader.submissions.owners import remarks
from grader.submissions.roster import Roster, read_roster
from grader.submissions.table import heading_key
from grader.submissions.time_columns import Meaning

MEANINGS: dict[str, Meaning] = {meaning: meaning for meaning in get_args(Meaning)}


def roster_for(
    given: str | Path | None, columns: Mapping[str, str], settings: Settings, deadline: Deadline, out: Path
) -> tuple[Roster | None, Settings]:
    """This run's roster, and the settings that remember it with what its columns hold."""
    if given:
        path = Path(given).absolute()
    elif not settings.roster:
        if columns:
            raise InputError(
                "--column says what a column of the roster holds. Give the roster with --roster."
            )
        return None, settings
    elif not (path := settings.roster.find(out)).exists():
        raise InputError(
            f"The roster of the last run, {path}, is not there now. Give it with --roster, or give --reset roster."
        )
    keys = set(map(heading_key, columns))
    said = {
        heading: meaning for heading, meaning in settings.columns.items() if heading_key(heading) not in keys
    }
    for heading, meaning in columns.items():
        if meaning not in MEANINGS:
            raise InputError(
                f"The column '{heading}' cannot be '{meaning}'. Give one of: {', '.join(MEANINGS)}."
            )
        said[heading] = MEANINGS[meaning]
    roster = read_roster(path, said)
    headings = roster.table.header.cells
    for heading in columns:
        if heading_key(heading) not in map(heading_key, headings):
            raise InputError(
                f"{path} has no column '{heading}'.{did_you_mean(heading, headings)} Check --column."
            )
    return with_class_due(roster, deadline), replace(settings, roster=Location.of(path, out), columns=said)


def read_download(
    config: Config, source: Path, roster: Roster | None, scratch: Path, out: Path, assignment: str = ""
) -> tuple[str, Sequence[Submission], list[str]]:
    """The download's layout, its submissions, and warnings."""
    names = [name for file in config.files.values() for name in file.names]
    known = [person.receipt for person in roster.people] if roster else []
    submissions, loose, layout = read_class(
        source, names, scratch=scratch, skip=out, known=known, assignment=assignment
    )
    loose = [
        name for name in loose if not (roster and (source / name).resolve() == roster.table.path.resolve())
    ]
    unmarked = f"{plural(len(loose), 'file')} belonged to no student, and went unmarked: {listed(loose)}."
    return layout, submissions, [unmarked] if loose else []


def check_class(
    book: Gradebook, deadline: Deadline, roster: Roster | None, candidates: Sequence[Candidate]
) -> list[str]:
    """Warnings of how the class was joined and timed. Raises `InputError` if lateness would rest on a guess."""
    works = [each.attempt.submission for each in candidates if not each.is_dropped]
    warnings = [*remarks(works, roster), *check_roster(deadline, roster, works)]
    students = {each.student for each in candidates}
    if moved := [
        f"{each.row.student} to {each.student}"
        for each in candidates
        if each.row and each.row.student != each.student and each.row.student in students
    ]:
        warnings.append(
            f"Work has gone from one student to another, with its marks and history: {listed(moved)}."
        )
    refuse_another_terms(deadline, (receipts(book, each.row, each.attempt.submission) for each in candidates))
    return warnings
