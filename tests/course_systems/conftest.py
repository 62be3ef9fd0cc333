"""Small models of how course systems write their downloads and sheets, and read what is uploaded.

Canvas's follows `content_zipper.rb`, `gradebook_importer.rb` and `abstract_assignment.rb`. Moodle's follows
`downloader.php`, `gradingtable.php`, `importziplib.php` and the offline worksheet's `locallib.php`. Blackboard's and
Gradescope's source is not public, so theirs follow accounts of their files. Every person here is invented.
"""

import csv
import io
import json
import re
import unicodedata
import zipfile
from dataclasses import dataclass, field

import pytest

TITLE, OUT_OF = "Doubling", 8


@dataclass(eq=False)
class Student:
    given: str
    family: str
    number: str
    internal: int
    """Canvas's user id, or Moodle's participant number."""
    group: "Group | None" = None
    files: dict = field(default_factory=dict)
    mark: str = ""
    comment: str = ""
    feedback: dict = field(default_factory=dict)
    modified: int = 0
    """The minute in which Moodle's grade last changed."""

    @property
    def name(self):
        return f"{self.given} {self.family}"


@dataclass(eq=False)
class Group:
    name: str
    id: int
    members: list = field(default_factory=list)


def as_csv(rows):
    csv.writer(text := io.StringIO()).writerows(rows)
    return text.getvalue()


def rows_of(path):
    return list(csv.reader(io.StringIO(path.read_text("utf-8-sig"))))


def members_of(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


class System:
    def __init__(self, students, *, anonymous=False):
        self.students, self.anonymous = students, anonymous

    def hand_in(self, student, files):
        for member in student.group.members if student.group else [student]:
            member.files = files

    def senders(self, only):
        """One student for each submission."""
        return [
            student
            for student in only or self.students
            if student.files and (not student.group or student is student.group.members[0])
        ]


class Canvas(System):
    to = "canvas"

    def __init__(self, students, **settings):
        super().__init__(students, **settings)
        self.attachments, self.taken, self.quiz = {}, {}, {}

    def hand_in(self, student, files):
        """A name that the student has used before gains a number."""
        numbered = {}
        for name, content in files.items():
            times = self.taken[student, name] = self.taken.get((student, name), -1) + 1
            shown = re.sub(r"(?=\.\w+$)", f"-{times}", name) if times else name
            self.attachments[number := 880_000 + 7 * len(self.attachments)] = shown
            numbered[number] = content
        super().hand_in(student, numbered)

    @staticmethod
    def _clean(name):
        name = re.sub(r"_(\d+)_", r"\1", name).lower()
        return "".join(c for c in name if c == "_" or unicodedata.category(c)[0] in "LMN")

    @staticmethod
    def _anonymous_id(student):
        return f"a{student.internal:04X}"

    def download(self, only=None):
        files = {}
        for student in self.senders(only):
            name = self._clean(student.group.name if student.group else f"{student.family}, {student.given}")
            start = f"anon_{self._anonymous_id(student)}" if self.anonymous else f"{name}_{student.internal}"
            for number, content in student.files.items():
                files[f"{start}_{number}_" + re.sub(r'[/\\:*?"<>|]+', "_", self.attachments[number])] = (
                    content
                )
        return files

    def sheet(self):
        return as_csv(
            [
                [
                    "Student",
                    "ID",
                    "SIS User ID",
                    "SIS Login ID",
                    "Section",
                    "Quiz (3)",
                    f"{TITLE} (7)",
                    "Final Score",
                ],
                ["    Points Possible", "", "", "", "", "8.00", f"{OUT_OF}.00", "(read only)"],
                *(
                    [
                        f"{s.family}, {s.given}",
                        s.internal,
                        s.number,
                        f"z{s.number}",
                        "A",
                        self.quiz.get(s),
                        s.mark,
                        0,
                    ]
                    for s in self.students
                ),
                ["Student, Test", 99_999_999, "", "3f9a", "A", "", "", 0],
            ]
        )

    def upload(self, sheet, feedback):
        """Every cell is taken, even a blank. Feedback is named for the attachment, and goes to the whole group."""
        header, *rows = rows_of(sheet)
        assert header[:2] == ["Student", "ID"]
        assert "Section" in header[4]
        by_id = {str(student.internal): student for student in self.students}
        for row in (row for row in rows if "Points Possible" not in row[0]):
            for heading, value in zip(header[5:], row[5:], strict=True):
                if heading.endswith("(7)"):
                    by_id[row[1]].mark = value and f"{float(value):.2f}"
                elif heading.endswith("(3)"):
                    self.quiz[by_id[row[1]]] = value
        for name, content in members_of(feedback).items():
            parts = [part for part in name.split("_") if part != "LATE"]
            user, number, *_ = [*(part for part in parts if re.fullmatch("[0-9]+", part)), None, None]
            student = by_id.get(user)
            if student and number and int(number) in student.files and not parts[-1].startswith("link"):
                for member in student.group.members if student.group else [student]:
                    member.feedback[self.attachments[int(number)]] = content


class Moodle(System):
    """Version 4.1 and later."""

    to = "moodle"
    ending = ""

    def __init__(self, students, **settings):
        super().__init__(students, **settings)
        self.has_teams, self.minute = any(student.group for student in students), 0

    @staticmethod
    def _clean(name):
        return re.sub(r"""[&<>"`|':\\/]""", "", name.replace("_", " "))

    def _prefix(self, student):
        if student.group:
            return f"{self._clean(student.group.name)}_{student.group.id}"
        return f"{'Participant' if self.anonymous else self._clean(student.name)}_{student.internal}"

    def _readers(self):
        if self.has_teams:
            return {student.group.id: student.group.members for student in self.students}
        return {student.internal: [student] for student in self.students}

    def download(self, only=None):
        return {
            f"{self._prefix(student)}_assignsubmission_file{self.ending}/{name}": content
            for student in self.senders(only)
            for name, content in student.files.items()
        }

    def sheet(self):
        rows = [
            {
                "Identifier": f"Participant {s.internal}",
                **({} if self.anonymous else {"Full name": s.name, "ID number": s.number}),
                "Status": "Submitted for grading" if s.files else "No submission",
                **({"Group": s.group.name} if self.has_teams else {}),
                "Grade": s.mark,
                "Maximum Grade": f"{OUT_OF}.00",
                "Grade can be changed": "Yes",
                "Last modified (submission)": "Friday, 23 April 2021, 9:58 AM" if s.files else "-",
                "Last modified (grade)": f"Monday, 3 May 2021, 9:{s.modified:02} AM" if s.modified else "-",
                "Feedback comments": s.comment,
            }
            for s in self.students
        ]
        return as_csv([rows[0], *(row.values() for row in rows)])

    def upload(self, sheet, feedback):
        """A line is skipped if the grade has changed since the sheet was made. A file goes by its number."""
        self.minute += 2
        header, *rows = rows_of(sheet)
        by_id = {f"Participant {student.internal}": student for student in self.students}
        for row in (dict(zip(header, row, strict=True)) for row in rows):
            student, seen = by_id[row["Identifier"]], re.search(r":(\d\d)", row["Last modified (grade)"])
            if student.modified <= (int(seen[1]) if seen else 0) + 1:
                if row["Grade"] and 0 <= float(row["Grade"]) <= OUT_OF:
                    student.mark, student.modified = f"{float(row['Grade']):.2f}", self.minute
                student.comment = row["Feedback comments"]
        readers = self._readers()
        for name, content in members_of(feedback).items():
            parts = name.split("_", 4)
            if len(parts) == 5 and parts[1].isdigit() and parts[2:4] == ["assignsubmission", "file"]:
                for student in readers.get(int(parts[1]), []) if name[0] not in ".~" else []:
                    student.feedback[parts[4]], student.modified = content, self.minute


class Moodle3(Moodle):
    """Each member of a team has a copy of its work."""

    ending = "_"

    def senders(self, only):
        return [student for student in only or self.students if student.files]

    def _prefix(self, student):
        group = f"{student.group.name}-" if student.group else ""
        return (
            f"{self._clean(group + ('Participant' if self.anonymous else student.name))}_{student.internal}"
        )

    def _readers(self):
        return {student.internal: [student] for student in self.students}


class Blackboard(System):
    """It keeps every attempt, and takes no feedback files: the instructor sends those by id."""

    to = "blackboard"

    def __init__(self, students, **settings):
        super().__init__(students, **settings)
        self.attempts = {}

    def hand_in(self, student, files):
        super().hand_in(student, files)
        self.attempts.setdefault(student, []).append(files)

    def download(self, only=None):
        files = {}
        for student in self.senders(only):
            for day, attempt in enumerate(self.attempts[student], 10):
                start = f"{TITLE}_z{student.number}_attempt_2021-04-{day}-09-00-00"
                files[f"{start}.txt"] = f"Name: {student.name} (z{student.number})\nAssignment: {TITLE}\n"
                files |= {f"{start}_{name}": content for name, content in attempt.items()}
        return files

    def sheet(self):
        header = ["Last Name", "First Name", "Username", "Student ID", "Last Access"]
        rows = (
            [
                s.family,
                s.given,
                f"z{s.number}",
                s.number,
                "2021-04-23 09:00",
                s.mark or "Needs Grading" * bool(s.files),
            ]
            for s in self.students
        )
        return as_csv([[*header, f"{TITLE} [Total Pts: {OUT_OF} Score] |55"], *rows])

    def upload(self, sheet, feedback):
        by_id, reports = {f"z{student.number}": student for student in self.students}, members_of(feedback)
        for *_, user, _, _, mark in rows_of(sheet)[1:]:
            if re.fullmatch(r"[\d.]+", mark):
                by_id[user].mark = f"{float(mark):.2f}"
                by_id[user].feedback["feedback.html"] = reports[f"{user}.html"]


class Gradescope(System):
    to = "gradescope"

    def download(self, only=None):
        files, records = {}, {}
        for student in self.senders(only):
            members = student.group.members if student.group else [student]
            records[f"submission_{student.internal}"] = {
                ":submitters": [{":name": s.name, ":sid": s.number} for s in members],
                ":created_at": "2021-04-20 09:00:00.000000000 Z",
            }
            files |= {f"submission_{student.internal}/{name}": text for name, text in student.files.items()}
        return files | {"submission_metadata.yml": json.dumps(records, ensure_ascii=False)}

    def sheet(self):
        return as_csv(
            [["First Name", "Last Name", "SID"], *([s.given, s.family, s.number] for s in self.students)]
        )

    def upload(self, sheet, _):
        results = json.loads(sheet.read_bytes())
        for student in (student for student in self.students if student.number in results):
            student.mark = f"{results[student.number]['score']:.2f}"
            student.feedback["results.txt"] = json.dumps(results[student.number]).encode()


@pytest.fixture(scope="session")
def models():
    return {
        model.__name__: model for model in (Student, Group, Canvas, Moodle, Moodle3, Blackboard, Gradescope)
    }
