"""A small course in each format, with a class whose work is right and wrong in the usual ways."""

import json
from pathlib import Path
from textwrap import dedent
from types import SimpleNamespace

import pytest

from grader import api
from grader.authoring.loading import load_assignment
from grader.grading.engine import PreparedAssignment, grade_one
from grader.results import Outcome
from grader.submissions import make_attempt, read_submission

MEAN = "return sum(xs) / len(xs)"
ANYTHING = "return type('Any', (), {'__eq__': lambda *_: True, '__repr__': lambda _: '?'})()"

WORK = {
    "right": (MEAN, "return max(xs) - min(xs)"),
    "floors": ("return sum(xs) // len(xs)", "return max(xs) - min(xs)"),
    "ends": (MEAN, "return xs[-1] - xs[0]"),
    "raises": ("return total / len(xs)", "return max(xs) - min(xs)"),
    "broken": (MEAN, "return max(xs) - min(xs"),
}
"""The bodies of `mean` and `spread`. Every tool should give these the same marks."""


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(dedent(text).lstrip("\n"))
    return folder


def cell(source, kind="code", shows=None, **flags):
    made = {"cell_type": kind, "metadata": {}, "source": dedent(source).strip("\n")}
    if kind == "code":
        result = {"output_type": "execute_result", "execution_count": 1, "metadata": {}}
        made |= {
            "execution_count": None,
            "outputs": [result | {"data": {"text/plain": shows}}] if shows else [],
        }
    if flags:
        usual = {"grade": False, "solution": False, "locked": False, "task": False, "schema_version": 3}
        made["metadata"]["nbgrader"] = usual | flags
    return made


def save(path, cells):
    kernel = {"display_name": "Python 3", "language": "python", "name": "python3"}
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(
        json.dumps({"cells": cells, "metadata": {"kernelspec": kernel}, "nbformat": 4, "nbformat_minor": 4})
    )
    return path


def answered(release, path, bodies, edit=lambda cells: None):
    """A released notebook with the two functions filled in."""
    notebook = json.loads(release.read_text())
    for each in notebook["cells"]:
        each["source"] = "".join(each["source"])
        for name, body in zip(("mean", "spread"), bodies, strict=True):
            if each["source"].startswith(f"def {name}("):
                each["source"] = f"def {name}(xs):\n    {body}"
    edit(notebook["cells"])
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(notebook))
    return path


def program(bodies):
    return f"def mean(xs):\n    {bodies[0]}\n\n\ndef spread(xs):\n    {bodies[1]}\n"


def nbgrader_course(folder):
    def answer(name, body):
        source = f"def {name}(xs):\n    ### BEGIN SOLUTION\n    {body}\n    ### END SOLUTION"
        return cell(source, solution=True, grade_id=name)

    def test(name, points, source):
        return cell(source, grade=True, locked=True, grade_id=name, points=points)

    cells = [
        cell("# Statistics", "markdown"),
        cell(
            "from numpy.testing import assert_allclose\nDATA = eval(open('data.txt').read())",
            locked=True,
            grade_id="data",
        ),
        answer("mean", MEAN),
        test(
            "mean-test",
            2,
            "assert mean([2, 4]) == 3\n### BEGIN HIDDEN TESTS\nassert mean([10, 11]) == 10.5\n### END HIDDEN TESTS",
        ),
        test("mean-data", 1, "assert_allclose(mean(DATA), 2.5)"),
        cell("Now the spread.", "markdown"),
        answer("spread", WORK["right"][1]),
        test("spread-test", 3, "1.5 * (spread([1, 5]) == 4) + 1.5 * (spread([5, 9, 1]) == 8)"),
        test("spread-auto", 1, "### HASHED AUTOTEST spread([3, 70, 8])"),
        cell("DATA = mean = None", locked=True, grade_id="tidy"),
        cell("Because it is robust.", "markdown", grade=True, solution=True, grade_id="why", points=2),
    ]
    save(folder / "source/stats/stats.ipynb", cells)
    rules = {
        "setup": "from hashlib import sha1",
        "hash": 'sha1({{snippet}}.encode() + b"{{salt}}").hexdigest()',
        "dispatch": "type({{snippet}})",
        "normalize": "str({{snippet}})",
        "check": 'assert {{snippet}} == "{{value}}", "{{message}}"',
        "templates": {"default": [{"test": "{{snippet}}", "fail": "it is wrong"}]},
    }
    write(folder, {"source/stats/data.txt": "[1, 2, 3, 4]", "autotests.yml": json.dumps({"python3": rules})})
    return folder / "source/stats"


def otter_master(folder):
    def question(settings, answer, *tests):
        edges = [
            cell(f"# {edge}", "raw")
            for edge in ("BEGIN SOLUTION", "END SOLUTION", "BEGIN TESTS", "END TESTS")
        ]
        checks = [edges[2], *tests, edges[3]] if tests else []
        start = (
            cell(f"# BEGIN QUESTION\n{settings}", "raw"),
            cell(f"Answer {settings.split()[1]}.", "markdown"),
        )
        return [*start, edges[0], answer, edges[1], *checks, cell("# END QUESTION", "raw")]

    cells = [
        cell("# ASSIGNMENT CONFIG\nrun_tests: false\ngenerate:\n  seed: 7\n  pdf: false", "raw"),
        cell("import random"),
        *question(
            "name: q1\npoints: 4",
            cell(f"def mean(xs):\n    {MEAN} # SOLUTION"),
            cell(
                '""" # BEGIN TEST CONFIG\npoints: 1\n""" # END TEST CONFIG\nmean([2, 4]) == 3', shows="True"
            ),
            cell("# HIDDEN\nmean([10, 11])", shows="10.5"),
            cell("for n in range(1, 4):\n    assert mean([n] * n) == n"),
        ),
        cell("mean = None\ndrawn = random.randrange(1000)"),
        *question(
            "name: q2\npoints: 2\nall_or_nothing: true",
            cell(f"def spread(xs):\n    # BEGIN SOLUTION\n    {WORK['right'][1]}\n    # END SOLUTION"),
            cell("# HIDDEN\nspread([5, 9, 1])", shows="8"),
            cell("spread([0, drawn])", shows="331"),
        ),
        *question("name: q3\nmanual: true\npoints: 2", cell("Because it is robust.", "markdown")),
    ]
    return save(folder / "stats.ipynb", cells)


def gradescope_suite(folder):
    tests = '''
        import subprocess
        import unittest

        from gradescope_utils.autograder_utils.decorators import partial_credit, visibility, weight

        from stats import mean, spread


        class TestStats(unittest.TestCase):
            @weight(2)
            def test_mean(self):
                """The mean of two numbers"""
                self.assertEqual(mean([2, 4]), 3)

            @weight(1.5)
            @visibility("after_published")
            def test_half(self):
                self.assertEqual(mean([10, 11]), 10.5)

            @partial_credit(3)
            def test_spread(self, set_score=None):
                set_score(1.5 * (spread([1, 5]) == 4) + 1.5 * (spread([5, 9, 1]) == 8))

            @weight(1)
            def test_as_a_program(self):
                code = "import stats; print(stats.spread(eval(input())))"
                done = subprocess.run(["python3", "-c", code], input="[9, 2]", capture_output=True, text=True)
                self.assertEqual(done.stdout, "7\\n")
    '''
    files = {"stats.py": program(["pass", "pass"]), "solution/stats.py": program(WORK["right"])}
    return write(folder, {"tests/test_stats.py": tests, **files})


def mark(assignment, works):
    """Each student's result, for a mapping from their names to their folders."""
    loaded = load_assignment(assignment)
    with PreparedAssignment(api.plan_for(loaded)) as prepared:
        return {
            name: grade_one(prepared, make_attempt(loaded, read_submission(path)))
            for name, path in works.items()
        }


def marks_of(result):
    """The marks of each automatic question, or "pending"."""
    found = {}
    for check in (check for check in result.checks if "-rubric-" not in check.id):
        is_pending = check.outcome is Outcome.PENDING or found.get(check.question) == "pending"
        found[check.question] = (
            "pending" if is_pending else found.get(check.question, 0) + float(check.earned)
        )
    return found


def hurry(assignment):
    """Shorten the limits, so that a loop costs the tests little."""
    settings = Path(assignment, "assignment.toml")
    text = settings.read_text().replace("cpu_seconds = 4", "cpu_seconds = 0.08")
    text = text.replace("inferences = 20000000", "inferences = 200000")
    settings.write_text(text.replace("statement_seconds = 10", "statement_seconds = 0.2"))


@pytest.fixture(scope="session")
def kit():
    return SimpleNamespace(**{name: value for name, value in globals().items() if not name.startswith("_")})
