"""Fills in an instructor's own sheet from Canvas, Moodle or Blackboard. What a person entered there is kept."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from html import escape, unescape

from grader.errors import InputError
from grader.export.columns import as_number, choose_column, factor, is_points_row, out_of
from grader.gradebook import Entry
from grader.gradebook.facts import Exports, WrittenCell
from grader.reports.text import cell, plural
from grader.results import format_marks
from grader.submissions import Submission
from grader.submissions.choosing import listed
from grader.submissions.identity import is_anonymous
from grader.submissions.joining import match
from grader.submissions.owners import ANONYMOUS_ADVICE, APART, is_one_of_a_group
from grader.submissions.roster import Person, Roster
from grader.submissions.table import Line, Table

NO_MARK = {"", "-", "needs grading", "needs marking", "in progress"}
SHOWN_STUDENTS = 50
REMARKS = {
    "doubt": "It is not known which line of the sheet is whose for {}. Mark again with this sheet as --roster",
    "absent": "{} with a mark could not be found in the sheet",
    "locked": "Left as it was for {}, excused or locked",
    "no work": "Left as it was for {} with no work",
    "kept mark": "Kept the mark that the sheet has for {}, as no export from here wrote it (--overwrite replaces it)",
    "kept comment": "Kept the comment that the sheet has for {}, as a person wrote in it (--overwrite replaces it)",
    "group": "A group's work seems to be marked for only one member, for {}. `grader grade` says how to name the rest",
    "old": (
        "The sheet lacks what was last exported for {}. If you uploaded that, download the sheet again, since an old "
        "one does not show tutors' changes"
    ),
}


@dataclass(frozen=True)
class Filled:
    """A sheet with the marks in it."""

    table: Table
    column: str
    people: Mapping[str, Person]
    """The line of each student who is to get feedback."""
    students: int
    """How many have our mark once it is uploaded."""
    changes: list[str]
    warnings: list[str]
    exports: Exports
    """What to remember, once the sheet is written."""


@dataclass
class _Column:
    """A column that is being filled in, and what earlier exports put in it."""

    table: Table
    at: int
    download: str
    written: dict[str, WrittenCell] = field(default_factory=dict)

    def is_ours(self, person: Person) -> bool:
        """Whether a cell is as the last export left it, or as that export found it in this very file."""
        last, now = self.written.get(_key(person)), _gist(person.line[self.at])
        return bool(last and (now == last.value or (last.sheet == self.download and now == last.replaced)))

    def put(self, person: Person, value: str) -> bool:
        """Returns whether that changes the cell."""
        before = _gist(person.line[self.at])
        replaced = before if self.is_ours(person) else ""
        self.written[_key(person)] = WrittenCell(_gist(value), replaced, self.download if replaced else "")
        if before != _gist(value):
            self.table.put(person.line, self.at, value)
        return before != _gist(value)


def fill(
    sheet: Roster,
    entries: Sequence[Entry],
    names: Sequence[str],
    earlier: Exports,
    column: str | None = None,
    *,
    scale: bool = False,
    overwrite: bool = False,
) -> Filled:
    """Put in each total, and any feedback that the sheet has room for. `names` are the assignment's."""
    table, config = sheet.table, entries[0].config
    at, key = choose_column(sheet, names, column, earlier.cells)
    download = f"{sha256(bytes(table)).hexdigest()[:16]} {table.path.stat().st_mtime_ns}"
    columns = {key: (marks := _Column(table, at, download, dict(earlier.cells.get(key, {}))))}
    comments = None
    if (place := table.column("Feedback comments", "Feedback to Learner")) is not None:
        written = dict(earlier.cells.get(f"{key} comments", {}))
        columns[f"{key} comments"] = comments = _Column(table, place, download, written)
    said: dict[str, list[str]] = defaultdict(list)
    marked = [entry for entry in entries if entry.result.checks]
    found = _lines_of(marked, sheet, said)
    locks, maximum = table.column("Grade can be changed"), table.column("Maximum Grade")
    most_for_all = out_of(sheet, at)
    people, changed_lines, commented = {}, [], 0
    for entry in (entry for entry in marked if entry.student in found):
        person, student = found[entry.student], entry.student
        line = person.line
        if line[at].upper() == "EX" or line[locks].lower() == "no":
            said["locked"].append(student)
            continue
        people[student], before, most = person, line[at], most_for_all or line[maximum]
        mark = format_marks(entry.total * factor(most, config, table, scale=scale))
        is_blank = before.lower() in NO_MARK
        is_free = is_blank or overwrite or marks.is_ours(person)
        if not is_free and _gist(before) != _gist(mark):
            said["kept mark"].append(f"{student} ({before} there, {mark} here)")
            continue
        if is_blank and _key(person) in marks.written:
            said["old"].append(student)
        if is_free and marks.put(person, mark.replace(".", ",") if re.search(r",\d\d?$", most) else mark):
            changed_lines.append(line)
            said["new" if is_blank else "changed"].append(f"{student} ({before} to {mark})")
        if comments:
            text, theirs = cell(_comment(entry)), _gist(line[comments.at])
            if overwrite or theirs in (_gist(""), _gist(text)) or comments.is_ours(person):
                commented += comments.put(person, text)
            else:
                said["kept comment"].append(student)
    with_work = {person.student for person in found.values()}
    said["no work"] = [person.student for person in sheet.people if person.student not in with_work]
    if said["no work"]:
        said["group"] = [entry.student for entry in marked if is_one_of_a_group(entry.submission.receipt)]
    students = len(people) - len(said["kept mark"])
    exports = Exports({**earlier.cells, **{name: its.written for name, its in columns.items()}})
    upload = _for_canvas(table, at, changed_lines) if sheet.system == "canvas" else table
    warnings = [_remark(words, said[kind]) for kind, words in REMARKS.items() if said[kind]]
    return Filled(
        upload, table.header[at], people, students, _changes(said, students, commented), warnings, exports
    )


def _lines_of(marked: Sequence[Entry], sheet: Roster, said: dict[str, list[str]]) -> dict[str, Person]:
    """Each student's line, by the rules that join a download. Those who have none are added to `said`."""
    sure = [entry for entry in marked if not entry.submission.receipt.doubt]
    said["doubt"] += [entry.student for entry in marked if entry.submission.receipt.doubt]
    matches = match(
        [Submission(entry.student, {}, receipt=entry.submission.receipt) for entry in sure], sheet.people
    )
    claims: list[tuple[str, Person]] = []
    for entry, found in zip(sure, matches, strict=True):
        if found.doubt:
            said["doubt"].append(entry.student)
        elif not found.people or (found.how and entry.submission.receipt.joined == APART):
            said["absent"].append(entry.student)
        elif len(found.people) > 1:  # It is a team's work, marked with no roster.
            said["doubt"].append(entry.student)
        else:
            claims.append((entry.student, found.people[0]))
            if found.how:
                said["joined"].append(f"{entry.student} ({found.people[0].student}, {found.how})")
    counts = Counter(person.student for _, person in claims)
    said["doubt"] += [student for student, person in claims if counts[person.student] > 1]
    if lines := {student: person for student, person in claims if counts[person.student] == 1}:
        return lines
    advice = "Check that it is this course's sheet, and mark again with it as --roster."
    raise InputError(
        f"No one who has a mark is in {sheet.table.path}. The marks are for {listed([e.student for e in marked])}. "
        + (ANONYMOUS_ADVICE if any(is_anonymous(entry.submission.receipt) for entry in marked) else advice)
    )


def _for_canvas(table: Table, at: int, changed: Collection[Line]) -> Table:
    """Canvas takes every cell that differs from its own as a change, even a blank, so only ours are sent."""
    numbers = {line.number for line in changed}
    rows = [*filter(is_points_row, table.rows), *(line for line in table.rows if line.number in numbers)]
    return table.only(rows, [*range((table.column("section") or 0) + 1), at])


def _changes(said: Mapping[str, list[str]], students: int, commented: int) -> list[str]:
    new, changed = len(said["new"]), len(said["changed"])
    comments = f" It writes {plural(commented, 'comment')}." if commented else ""
    lines = [
        f"The upload enters {plural(new, 'new mark')}, changes {changed:,}, and leaves {students - new - changed:,} "
        f"as they are.{comments}"
    ]
    remarks = {
        "changed": "It changes the mark of {}",
        "joined": "Found in the sheet without an exact id, for {}",
    }
    return lines + [_remark(words, said[kind]) for kind, words in remarks.items() if said[kind]]


def _remark(words: str, students: Sequence[str]) -> str:
    return f"{words.format(plural(len(students), 'student'))}: {listed(students, SHOWN_STUDENTS)}."


def _key(person: Person) -> str:
    """The id by which a system knows a line, whichever other columns the sheet has."""
    return person.receipt.ids.get(person.system) or person.student


def _gist(text: str) -> str:
    """A cell, less what a course system changes when it stores one: decimals, tags, escapes and spaces."""
    if (number := as_number(text)) is not None:
        return format_marks(number)
    plain = "".join(unescape(re.sub(r"</?(?:p|div|span|br)\b[^<>]*>", "", text)).split())
    return plain and sha256(plain.encode()).hexdigest()[:16]


def _comment(entry: Entry) -> str:
    """Both systems show it as HTML."""
    marks, questions = entry.standing(), entry.config.questions
    parts = [
        "Marks by question: "
        + ", ".join(f"{q.id} {marks[q.id]}/{format_marks(q.marks)}" for q in questions)
        + "."
    ]
    parts += [f"{plural(days, 'day')} late."] if (days := entry.lateness.days) else []
    parts += [
        f"{question.id}: {comment}" for question in questions for comment in entry.comments(question.id)
    ]
    return escape(" ".join(" ".join(parts).split()), quote=False)
