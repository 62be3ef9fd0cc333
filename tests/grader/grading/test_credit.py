"""Partial credit, bonus marks, scores, and work that is only slow."""

import json
from fractions import Fraction

import pytest

from grader import Score, api
from grader.doctor import examine
from grader.errors import InputError
from grader.grading.partial import short_factor

TOML = """
title = "Credit"
files.work.names = ["work.py"]
limits.cpu_seconds = 0.25
questions = [
    { id = "Q1", title = "Each", marks = 10, file = "work" },
    { id = "Q2", title = "All", marks = 1, file = "work" },
]
"""
CHECKS = """
from grader import check
from grader.python import assert_same, function

@check("Q1", marks=10, cases=[(n,) for n in range(10)], probe=function("each"), partial=True)
def each(answer, expected):
    "Each case."
    assert_same(answer, expected)

@check("Q2", marks=1, cases=[(1,), (2,), (3,)], probe=function("every"))
def every(answer, expected):
    "Every case."
    assert_same(answer, expected)
"""
WORK = """
import os, time
def spin(seconds):
    end = time.process_time() + seconds
    while time.process_time() < end:
        pass
def {name}(n):
    {body}
    return n
"""


@pytest.fixture(scope="module")
def mark(tmp_path_factory, make_class, marker_for):
    files = {"assignment.toml": TOML, "hidden.py": CHECKS, "solution/work.py": "each = every = abs"}
    marker = marker_for(make_class(tmp_path_factory.mktemp("course"), {"credit": files}) / "credit")
    return lambda name, body: marker({"work.py": WORK.format(name=name, body=body)})


@pytest.mark.parametrize(
    ("body", "earned"),
    [
        ("if n == 0: spin(99)", 9),
        ("if n == 9: spin(99)", 9),
        ("if n in (0, 4): 1 / 0", 8),
        ("if n == 1: os._exit(0)", 9),
        ("if n < 7: spin(99)", 3),
        ("n += n % 2", 5),
    ],
)
def test_a_loop_or_an_error_costs_only_its_own_case(mark, body, earned):
    check = mark("each", body).checks[0]
    assert (check.outcome, check.earned, check.wrong_cases) == ("failed", earned, 10 - earned)


def test_the_short_limit_follows_the_models_time():
    assert [short_factor(seconds, 2) for seconds in (0, 0.02, 0.1, 1)] == [1 / 32, 1 / 8, 1 / 2, 1]


def test_in_prolog_a_loop_does_not_shorten_the_next_cases_limit(make_assignment, marker_for):
    hidden = """
    @check("Q1", marks=2, cases=[(n,) for n in range(4)], probe=double, partial=True)
    def doubles(answers, expected):
        "It doubles."
        assert list(answers) == list(expected)
    """
    folder = make_assignment(hidden, toml=lambda usual: usual + "[limits]\ninferences = 100_000")
    work = "double(0, _) :- repeat, fail.\ndouble(X, Y) :- numlist(1, 5000, L), sum_list(L, _), Y is 2 * X."
    assert marker_for(folder)({"double.pl": work}).checks[0].earned == Fraction(3, 2)


@pytest.mark.parametrize(
    ("name", "body", "outcome"),
    [
        ("every", "if n == 2: spin(0.4)", "pending"),
        ("each", "if n == 2: spin(0.4)", "pending"),
        ("every", "if n == 2: spin(99)", "failed"),
        ("every", "if n == 2: spin(0.4); n = 0", "failed"),
        ("every", "if n == 1: return 0\n    spin(0.4)", "failed"),
    ],
)
def test_work_that_is_right_with_five_times_its_limit_is_pending(mark, name, body, outcome):
    result = mark(name, body)
    check = result.checks[name == "every"]
    assert (check.outcome, check.earned, result.files[0].unsettled) == (outcome, 0, outcome == "pending")
    if outcome == "pending":
        assert "its limit (0.25 s a call), and is right with 5 times that. That run took 0." in check.reason


@pytest.mark.parametrize(("steps", "outcome"), [(100, "passed"), (30_000, "pending"), (300_000, "failed")])
def test_so_is_prolog_that_needs_a_few_more_inferences(make_assignment, marker_for, steps, outcome):
    folder = make_assignment(toml=lambda usual: usual + "[limits]\ninferences = 20_000")
    work = f"double(X, Y) :- ( between(1, {steps}, _), fail ; Y is 2 * X )."
    assert marker_for(folder)({"double.pl": work}).checks[0].outcome == outcome


SCORED = """
from grader import Score

@check("Q1", marks=2, cases=[(10,)], probe=double, score=Score("size", zero_at=10, full_at=20))
def is_large(answers):
    "It is large."
    return answers[0][0]

@check("Q1", marks=1, cases=[(-1,)], probe=double, bonus=True)
def below_zero(answers, expected):
    "Negative numbers too."
    assert list(answers) == list(expected)
"""
PUBLIC_SCORE = """
from grader import Score

@check("Q1", marks=0, cases=[(1,)], probe=double, score=Score("size", lower_is_better=True))
def is_small(answers):
    "A first look."
    return [answers[0][0], Note("Seen.")]
"""


def test_scores_and_bonus_marks_reach_the_sheet_the_pages_and_the_exports(
    make_assignment, make_class, tmp_path
):
    sums = {"ada": "2 * X", "bo": "abs(2 * X)", "cy": "X + 5", "di": "X / 0"}
    source = make_class(
        tmp_path / "class",
        {name: {"double.pl": f"double(X, Y) :- Y is {its}."} for name, its in sums.items()},
    )
    summary = api.grade(make_assignment(SCORED, PUBLIC_SCORE), source, out := tmp_path / "marks", jobs=1)
    assert (out / "marks.csv").read_text().splitlines() == [
        "student,name,Q1,raw,pending,late_days,total,status,size (public),size",
        "ada,,3,3,0,,3,complete,2,20",
        "bo,,2,2,0,,2,complete,2,20",
        "cy,,1,1,0,,1,complete,6,15",
        "di,,0,0,0,,0,complete,,",
    ]
    assert [row.outcomes[0] for row in summary.rows] == ["passed", "passed", "failed", "failed"]
    assert sum(count for _, count in summary.spread()) == 4
    assert [(place, student) for place, student, _ in summary.scores.rankings()["size"]] == [
        (1, "ada"),
        (1, "bo"),
        (3, "cy"),
    ]
    assert "Ranking by size" in (out / "index.html").read_text()
    assert (
        "The size is 15. The marks go from none at 10 to all at 20."
        in (out / "reports" / "cy.html").read_text()
    )
    for system in "json", "gradescope":
        api.export(out, system, tmp_path / system)
    assert json.loads((tmp_path / "json").read_bytes())["students"][2]["scores"] == {
        "size (public)": 6,
        "size": 15,
    }
    ada = json.loads((tmp_path / "gradescope").read_bytes())["ada"]
    assert (ada["score"], sum(test["max_score"] for test in ada["tests"])) == (3, 2)
    assert ada["leaderboard"][0] == {"name": "size (public)", "value": 2, "order": "asc"}


def test_marks_follow_a_score_that_should_be_low():
    loss = Score("loss", zero_at=1, full_at=0.5)
    assert (loss.lower_is_better, [loss.credit(value) for value in (2, 0.75, 0.1)]) == (True, [0, 0.5, 1])


def test_a_public_check_may_not_use_the_held_out_labels(make_assignment):
    hidden = SCORED.replace("probe=double, score", 'probe=double, needs=["labels.csv"], score')
    public = PUBLIC_SCORE.replace("probe=double,", 'probe=double, needs=["labels.csv"],')
    folder = make_assignment(
        hidden, public, toml=lambda usual: usual + '[data."labels.csv"]\nfile = "labels.csv"'
    )
    with pytest.raises(InputError, match="Give the public check other rows"):
        api.release(folder, folder.parent / "release")


@pytest.mark.parametrize(
    ("file", "libraries", "words"),
    [
        ("work.py", '["numpy", "sklearn>=1", "library(absent)"]', None),
        ("work.py", '["numpy<1", "no-such-library"]', "install .*'numpy<1' no-such-library$"),
        ("double.pl", '["library(clpfd)", "no-such-library"]', None),
        ("double.pl", '["library(absent)"]', r"needs library\(absent\).*apt install"),
    ],
)
def test_missing_libraries_are_named_before_marking(
    make_assignment, make_class, tmp_path, file, libraries, words
):
    folder = make_assignment()
    if file == "work.py":
        make_class(
            tmp_path,
            {
                "credit": {
                    "assignment.toml": TOML,
                    "hidden.py": CHECKS,
                    "solution/work.py": "each = every = abs",
                }
            },
        )
        folder = tmp_path / "credit"
    settings = folder / "assignment.toml"
    settings.write_text(f"libraries = {libraries}\n{settings.read_text()}")
    if words is None:
        assert (
            api.grade(
                folder, make_class(tmp_path / "class", {"ada": {file: "x."}}), tmp_path / "marks"
            ).marked
            == 1
        )
        return
    with pytest.raises(InputError, match=words) as refusal:
        api.grade(folder, make_class(tmp_path / "class", {"ada": {file: "x."}}), tmp_path / "marks")
    assert [found.text for found in examine([folder]) if not found.ok] == [str(refusal.value)]
