import csv
import io
import json
import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path
from textwrap import dedent

import pytest
from hypothesis import settings

from grader import api
from grader.authoring.data import find_data
from grader.authoring.loading import load_assignment
from grader.gradebook import Gradebook
from grader.gradebook.comments import comment_item
from grader.gradebook.deciding import decide
from grader.grading.engine import PreparedAssignment, grade_one
from grader.submissions import make_attempt, read_submission

ROOT = Path(__file__).resolve().parents[1]

os.environ["GRADER_OFFLINE"] = "1"  # Tests download only from servers of their own.

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")

DOUBLE_TOML = """
title = "Doubling"
[files.work]
names = ["double.pl"]
[options.strict]
default = false
help = "An option."
[[questions]]
id = "Q1"
title = "Double"
marks = 2
file = "work"
"""

DOUBLE_IMPORTS = """
from hypothesis import strategies as st
from grader import Cases, Mistake, Note, Undecided, Wrong, check
from grader.prolog import predicate
double = predicate("double", outputs=1)
FEW = [(1,), (20,), (300,)]
"""

DOUBLE_CHECK = '''
@check("Q1", marks=2, cases=FEW, probe=double)
def doubles(answers, expected):
    """It doubles."""
    assert list(answers) == list(expected)
'''

COURSE_TOML = """
title = "Doubling"
files = { work.names = ["double.pl"], essay.names = ["essay.docx"] }
options.strict = { default = false, help = "Negative numbers too." }
deadline = { due = 2021-04-23T22:00:00, zone = "Australia/Sydney", rule = "subtract", percent_per_day = 10 }
questions = [
    { id = "Q1", title = "Double", marks = 2, file = "work" },
    { id = "Q2", title = "Essay", marks = 3, file = "essay", rubric = [{ title = "It argues.", marks = 3 }] },
]
"""

COURSE_CHECK = '''
@check("Q1", marks=2, cases=[Cases("few", FEW), Cases("negative", [(-1,)]).when("strict")], probe=double)
def doubles(answers, expected):
    """It doubles."""
    assert list(answers) == list(expected)
'''

PYTHON_TOML = """
title = "Doubling"
files.work.names = ["work.ipynb", "work.py"]
limits = { cpu_seconds = 0.5, statement_seconds = 2, memory_mb = 512, file_mb = 100 }
python.preload = ["pandas", "matplotlib.pyplot", "sklearn.cluster", "sklearn.ensemble"]
python.lend = ["reference.trees"]
data."table.csv" = { file = "table.csv", served = true }
data."labels.csv" = { file = "labels.csv" }
questions = [
    { id = "Q1", title = "Function", marks = 1, file = "work" },
    { id = "Q2", title = "Variable", marks = 1, file = "work" },
]
"""

PYTHON_CHECKS = '''
from grader import check
from grader.python import assert_same, function, variable

@check("Q1", marks=1, cases=[(1,), (20,)], probe=function("double"))
def doubles(answer, expected):
    """It doubles."""
    assert_same(answer, expected)

@check("Q2", marks=1, cases=[()], probe=variable("answer"))
def is_right(answer):
    """The answer."""
    assert answer == 42
'''


@pytest.fixture(scope="session", autouse=True)
def _addresses_apart(tmp_path_factory):
    """The marking page remembers its address in the user's own folder."""
    os.environ["XDG_STATE_HOME"] = str(tmp_path_factory.mktemp("state"))


@pytest.fixture(scope="session")
def samples():
    return ROOT / "submissions" / "comp3411"


@pytest.fixture(scope="session")
def right(samples):
    """The text of a right part2.pl."""
    return (samples / "z0000001-by-the-book" / "part2.pl").read_text()


@pytest.fixture(scope="session")
def make_class():
    """Write `{student: {file: text or bytes}}` into a folder."""

    def make(folder, students):
        for student, files in students.items():
            (folder / student).mkdir(parents=True)
            for name, content in files.items():
                path = folder / student / name
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content.encode() if isinstance(content, str) else content)
        return folder

    return make


@pytest.fixture(scope="session")
def zipped():
    """The bytes of a zip archive of `{name or ZipInfo: text or bytes}`."""

    def make(files):
        with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in files.items():
                archive.writestr(name, content)
        return packed.getvalue()

    return make


@pytest.fixture
def make_assignment(tmp_path_factory):
    """A small Prolog assignment in a folder of its own: double/2, with the given checks."""

    def make(hidden=DOUBLE_CHECK, public="", toml=DOUBLE_TOML, solution="double(X, Y) :- Y is 2 * X.\n"):
        folder = tmp_path_factory.mktemp("course") / "doubling"
        (folder / "solution").mkdir(parents=True)
        (folder / "assignment.toml").write_text(toml(DOUBLE_TOML) if callable(toml) else toml)
        (folder / "solution" / "double.pl").write_text(solution)
        (folder / "hidden.py").write_text(DOUBLE_IMPORTS + dedent(hidden))
        (folder / "public.py").write_text(DOUBLE_IMPORTS + dedent(public))
        return folder

    return make


class Course:
    """A marked class with a program and an essay: ada's program is right, bo's fails below 0, cy's and di's are wrong."""

    def __init__(self, assignment, folder, make_class):
        sums = {"ada": "X + X", "bo": "abs(X + X)", "cy": "X", "di": "X"}
        work = {
            name: {"double.pl": f"double(X, Y) :- Y is {text}. % {name}", "essay.docx": name}
            for name, text in sums.items()
        }
        self.assignment, self.source, self.out = (
            assignment,
            make_class(folder / "class", work),
            folder / "marks",
        )
        self.grade()

    def grade(self, **arguments):
        return api.grade(self.assignment, self.source, self.out, jobs=1, **arguments)

    def entry(self, student):
        with Gradebook(self.out) as book:
            return next(entry for entry in book.entries() if entry.student == student)

    def decide(self, student, item, value, who="Kim", **arguments):
        with Gradebook(self.out) as book:
            return decide(book, self.entry(student).key, item, value, who=who, **arguments)

    def comment(self, student, question, text, marks="", **arguments):
        with Gradebook(self.out) as book:
            item = comment_item(book, question, text, "Kim", marks)
        self.decide(student, item, text, **arguments)
        return item


@pytest.fixture
def course(make_assignment, make_class, tmp_path):
    return Course(make_assignment(COURSE_CHECK, toml=COURSE_TOML), tmp_path, make_class)


@pytest.fixture(scope="session")
def marker_for(tmp_path_factory, make_class):
    """`marker_for(assignment, **options)` is a function that marks `{file: content}`."""
    markers = {}

    def marker(assignment, **options):
        key = str(assignment), *options.items()
        if key not in markers:
            markers[key] = PreparedAssignment(api.plan_for(load_assignment(assignment), options))

        def mark(files):
            folder = make_class(tmp_path_factory.mktemp("class"), {"student": files})
            return grade_one(
                markers[key], make_attempt(markers[key].plan.assignment, read_submission(folder / "student"))
            )

        return mark

    yield marker
    for opened in markers.values():
        opened.close()


@pytest.fixture(scope="session")
def notebook():
    """The text of a notebook. A cell is its code, or a whole dictionary."""

    def make(*cells):
        whole = [
            cell if isinstance(cell, dict) else {"cell_type": "code", "source": dedent(cell).strip("\n")}
            for cell in cells
        ]
        return json.dumps({"cells": whole, "nbformat": 4})

    return make


@pytest.fixture(scope="session")
def python_assignment(tmp_path_factory):
    """A small Python assignment with short limits: the function `double`, and the variable `answer`."""
    folder = tmp_path_factory.mktemp("course") / "doubling"
    (folder / "solution").mkdir(parents=True)
    (folder / "solution" / "work.py").write_text("def double(x):\n    return 2 * x\nanswer = 42\n")
    (folder / "table.csv").write_text("n\n40\n2\n")
    (folder / "labels.csv").write_text("secret\n")
    (folder / "assignment.toml").write_text(PYTHON_TOML)
    (folder / "public.py").write_text(PYTHON_CHECKS)
    return folder


@pytest.fixture(scope="session")
def pdf():
    """A PDF with these pages of text, a line under a line from the very top."""

    def make(*pages):
        objects = [
            "<< /Type /Catalog /Pages 2 0 R >>",
            "",
            "<< /Type /Font /Subtype /Type1 /BaseFont /Courier >>",
        ]
        for page in pages:
            lines = (re.sub(r"[()\\]", r"\\\g<0>", line) for line in page.split("\n"))
            stream = "BT /F 7 Tf 10 TL 30 820 Td " + " ".join(f"({line}) '" for line in lines) + " ET"
            objects.append(f"<< /Length {len(stream)} >>\nstream\n{stream}\nendstream")
            resources = "/MediaBox [0 0 595 842] /Resources << /Font << /F 3 0 R >> >>"
            objects.append(f"<< /Type /Page /Parent 2 0 R {resources} /Contents {len(objects)} 0 R >>")
        kids = " ".join(f"{5 + 2 * number} 0 R" for number in range(len(pages)))
        objects[1] = f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} >>"
        body = "".join(f"{number} 0 obj\n{text}\nendobj\n" for number, text in enumerate(objects, 1))
        return f"%PDF-1.4\n{body}trailer << /Root 1 0 R >>\n%%EOF".encode()

    return make


@pytest.fixture(scope="session")
def adult():
    """The published Adult files by name. A test that asks for them is skipped if they are not here."""
    data = find_data(load_assignment("comp3411"), ["adult.data", "adult.names", "adult.test"])
    if data.remedy:
        pytest.skip("GRADER_DATA does not hold the Adult data set")
    return data.found


class Marked:
    """The result of marking a part2.pl."""

    def __init__(self, result):
        self.result = result
        self.file = next(file for file in result.files if file.name == "part2.pl")
        self.checks = {check.id: check for check in result.checks if check.question.startswith("Q2")}
        questions = sorted({check.question for check in self.checks.values()})
        self.marks = [sum(c.earned for c in self.checks.values() if c.question == q) for q in questions]
        self.pending = [check.id for check in self.checks.values() if check.outcome == "pending"]
        self.errors = [(message.line, message.text) for message in self.file.messages if message.is_error]


@pytest.fixture(scope="session")
def mark_duce(marker_for):
    return lambda source, **options: Marked(marker_for("comp3411", **options)({"part2.pl": source}))


@pytest.fixture(scope="session")
def run_grader():
    """Run the installed command."""

    def run(*arguments, **popen):
        command = [Path(sys.executable).with_name("grader"), *map(str, arguments)]
        return subprocess.run(command, capture_output=True, text=True, timeout=300, check=False, **popen)

    return run


@pytest.fixture(scope="session")
def read_marks():
    def read(path):
        with path.open(newline="", encoding="utf-8") as file:
            return {row["student"]: row for row in csv.DictReader(file)}

    return read


@pytest.fixture(scope="session")
def demo(tmp_path_factory, samples, run_grader):
    """The sample class, marked as `make demo` marks it: the folder, and the finished command."""
    out = tmp_path_factory.mktemp("demo") / "marks"
    return out, run_grader("grade", "comp3411", samples, "--out", out)


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import sync_playwright

    path = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    if not path:
        pytest.skip("no Chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)
