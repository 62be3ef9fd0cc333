import re
from dataclasses import replace
from fractions import Fraction

import pytest

from grader.authoring.config import Config
from grader.reports.excerpts import blamed, messages
from grader.reports.feedback import feedback
from grader.reports.gradescope import finished
from grader.reports.terminal import check_lines
from grader.results import (
    Blame,
    Cell,
    CheckResult,
    Failure,
    FileResult,
    HelperFile,
    LoadMessage,
    Mistake,
    Outcome,
    SubmissionResult,
)

QUESTIONS = [{"id": f"Q{n}", "title": "Task", "marks": 2, "file": "work"} for n in (1, 2, 3)]
CONFIG = Config.model_validate(
    {"title": "T", "files": {"work": {"names": ["work.py"]}}, "questions": QUESTIONS}
)
SOURCE = "".join(f"line_{number}\n" for number in range(1, 41))
FILE = FileResult("work.py", "work.py", language="python", source=SOURCE, role="work")
TYPO = Failure(
    "It raised NameError.", "f(10)", "(an error)", blame=Blame(line=7, words="It was raised here.")
)


def check(question, *failures, **more):
    outcome = Outcome.FAILED if failures else Outcome.PENDING
    return replace(
        CheckResult("id", question, "Title.", True, Fraction(1), outcome, failures=failures), **more
    )


def result(*checks, file=FILE):
    return SubmissionResult("ada", files=(file,), checks=checks)


def printed(marked):
    return "\n".join(line.plain for line in check_lines(CONFIG, marked))


def test_one_cause_is_told_once_with_its_lines_and_all_that_it_cost():
    other = replace(TYPO, query="g(200)")
    text = printed(result(check("Q1", TYPO), check("Q1", TYPO), check("Q3", other, earned=Fraction(1, 2))))
    assert text.count("It raised NameError.") == text.count(">    7 | line_7") == 1
    assert "work.py, line 7. It was raised here." in text
    assert "This cost 2.5 marks, in Q1 and Q3." in text
    assert "For the reason shown in Q1.\n        Query:          g(200)" in text


def test_other_lines_or_other_errors_are_other_causes():
    failures = TYPO, replace(TYPO, query="g()", blame=Blame(line=9)), replace(TYPO, why="It raised KeyError.")
    questions = feedback(CONFIG, result(check("Q1", failures[0]), check("Q2", *failures[1:])))
    assert [cause.cost for told in questions for cause in told.causes] == [
        "This cost 1 mark.",
        *["With other faults, this cost 1 mark."] * 2,
    ]


def test_one_mistake_in_the_same_lines_is_one_cause_and_each_case_keeps_its_sentence():
    first = replace(TYPO, why="`c` is missing.", mistake=Mistake("wrong literals"))
    text = printed(
        result(check("Q1", first), check("Q1", replace(first, why="`d` is missing.", query="f(20)")))
    )
    assert ("This cost 2 marks, in 2 checks." in text, text.count("line_7")) == (True, 1)
    assert "For the reason shown above. `d` is missing." in text


def test_no_hint_is_lost_when_its_failure_is_told_briefly():
    absent = Failure(
        "`g` is not defined.", hint="Look at line 9.", mistake=Mistake("none", is_unanswered=True)
    )
    checks = check("Q1", TYPO), check("Q2", replace(TYPO, hint="Look at line 8.")), check("Q3", absent)
    assert re.findall(r"Look at line (\d)", printed(result(*checks))) == ["8", "9"]


def test_a_known_mistake_explains_the_check_s_other_failure_in_the_same_lines():
    known = replace(TYPO, why="It should fail.", query="f(300)", mistake=Mistake("no test", "Add one."))
    [told] = feedback(CONFIG, result(check("Q1", TYPO, known)))
    assert [(cause.failure, cause.cost) for cause in told.causes] == [(known, "This cost 1 mark.")]
    assert [repeat.query for repeat in told.checks[0].repeats] == ["f(10)"]


def test_a_smaller_case_of_a_told_cause_keeps_its_answers():
    small = replace(TYPO, query="f(1)", right_answer="2")
    assert "f(1)\n        Your answer:    (an error)\n        A right answer: 2" in printed(
        result(check("Q1", TYPO), check("Q1", small))
    )


def test_gradescope_never_points_from_a_public_check_to_a_hidden_one():
    marked = result(check("Q1", TYPO, public=False), check("Q2", TYPO), check("Q3", TYPO))
    tests = finished(CONFIG, marked, Fraction())["tests"]
    assert [(t["visibility"], "line_7" in t["output"], "Q1" in t["output"]) for t in tests] == [
        ("visible", True, False),
        ("visible", False, False),
        ("after_published", True, False),
    ]


def test_an_unanswered_question_takes_one_line():
    absent = Failure("`f` is not defined.", "f(1)", mistake=Mistake("not defined", is_unanswered=True))
    text = printed(
        result(*(check("Q1", replace(absent, query=f"f({n})")) for n in range(5)), check("Q2", TYPO))
    )
    assert text.startswith("Q1 Task\n  FAIL  `f` is not defined.\nQ2 Task\n")


@pytest.mark.parametrize("is_problem", [True, False])
def test_why_marks_are_pending_is_told_once(is_problem):
    reason = "work.py is a binary file, not plain text, so it cannot be run."
    checks = [check(question["id"], reason=reason) for question in QUESTIONS * 4]
    marked = result(*checks, file=replace(FILE, problem=reason if is_problem else ""))
    assert printed(marked).count(reason) == str(finished(CONFIG, marked, Fraction())).count(reason) == 1
    assert "Q1 Task\n  pending  " in printed(marked)


@pytest.mark.parametrize(
    ("wrong", "unrun", "said"),
    [
        (1, 101, "Lost on the first case. The other 101 were not run."),
        (2, 1, "Lost on 2 of the 101 cases that ran. The other was not run."),
        (3, 0, "Lost on 3 of 102 cases."),
        (102, 0, "Lost on every case."),
    ],
)
def test_a_case_that_never_ran_is_not_counted_as_passed(wrong, unrun, said):
    [told] = feedback(CONFIG, result(check("Q1", TYPO, cases=102, wrong_cases=wrong, unrun_cases=unrun)))
    assert told.checks[0].count == said


@pytest.mark.parametrize(
    ("blame", "place", "lines"),
    [
        (Blame(cell=2, line=1), "work.py, cell 2, line 1", [(1, "b"), (2, "c")]),
        (Blame(cell=2), "work.py, cell 2", [(1, "b"), (2, "c")]),
        (Blame("util.py", line=2, last_line=3), "util.py, lines 2 to 3", [(2, "y"), (3, "z")]),
        (Blame("gone.py", line=2), "gone.py, line 2", []),
        (Blame(cell=1, line=99), "work.py, cell 1, line 99", []),
    ],
)
def test_lines_are_found_in_cells_and_helper_files(blame, place, lines):
    cells, helper = (Cell("code", "a"), Cell("code", "b\nc")), HelperFile("util.py", "util.py", "x\ny\nz\n")
    excerpt = blamed(Failure("", blame=blame), [replace(FILE, source="", cells=cells, helpers=(helper,))])
    assert (excerpt.place, list(excerpt.lines)) == (place, lines)


def test_a_long_function_is_cut_and_says_so():
    text = printed(result(check("Q1", replace(TYPO, blame=Blame(line=1, last_line=40)))))
    assert ("line_15\n" in text, "line_16" in text, "and 25 more lines" in text) == (True, False, True)


def test_a_load_error_that_comes_again_is_told_once():
    errors = tuple(LoadMessage(line, "NameError: entorpy", True) for line in (3, 9, 12))
    [message] = messages(replace(FILE, messages=errors))
    assert (message.excerpt.place, message.again) == ("work.py, line 3", ("line 9", "line 12"))
