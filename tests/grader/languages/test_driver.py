"""A staff file that runs in place of the student's. The recipe is read from the manual, so that it stays true."""

import re
from pathlib import Path

import pytest

from grader.authoring.loading import load_assignment
from grader.errors import InputError

MANUAL = (Path(__file__).resolve().parents[3] / "docs" / "ilp-assignments.md").read_text()
TOML, PROLOG, PYTHON = (
    re.findall(rf"```{kind}\n(.*?)```", MANUAL, re.DOTALL) for kind in ("toml", "prolog", "python")
)
QUESTION = '[[questions]]\nid = "Q3"\ntitle = "Trains"\nmarks = 4\nfile = "task"\n'
HELD_OUT = 'HELD_OUT = [(Compound("eastbound", (number,)),) for number in range(100, 120)]\n'
TASK = {
    "train.b": ":- modeh(1, eastbound(+t)), modeb(1, short(+t)), modeb(1, closed(+t)).\n"
    "short(1). short(2). short(3). closed(1). closed(2). closed(4).\n",
    "train.f": "eastbound(1). eastbound(2).",
    "train.n": "eastbound(3). eastbound(4).",
}
FILES = {
    "assignment.toml": f'title = "Trains"\n{"".join(TOML)}{QUESTION}',
    "hidden.py": f"from grader import check\nfrom grader.prolog import *\n{HELD_OUT}{PYTHON[-1]}",
    "marking_only/driver.pl": PROLOG[0] + PROLOG[1],
    "marking_only/unseen.pl": "short(T) :- T mod 2 =:= 0.\nclosed(T) :- T < 118.\n",
    **{f"solution/{name}": text for name, text in TASK.items()},
}


@pytest.fixture(scope="module")
def trains(tmp_path_factory, make_class):
    return make_class(tmp_path_factory.mktemp("driver"), {"trains": FILES}) / "trains"


@pytest.mark.parametrize(
    ("changed", "earned"),
    [
        ({}, 4),
        ({"train.n": "eastbound(4)."}, 2),
        ({"train.n": "eastbound(3)."}, 0),
        ({"train.b": TASK["train.b"] + "eastbound(T) :- short(T), closed(T)."}, 0),
        ({"train.b": TASK["train.b"] + ":- modeb(1, east(+t)).\neast(T) :- short(T), closed(T)."}, 0),
    ],
)
def test_a_task_is_scored_on_an_unseen_world(marker_for, trains, changed, earned):
    assert marker_for(trains)(TASK | changed).earned == earned


def test_the_result_is_about_the_students_file(marker_for, trains):
    result = marker_for(trains)(TASK | {"train.b": TASK["train.b"] + "short(5.\n"})
    [file] = [file for file in result.files if file.role == "task"]
    assert (file.name, file.source[:8]) == ("train.b", ":- modeh")
    assert "train.b, line 3: Syntax error" in result.checks[0].failures[0].why


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"driver.pl"', '"drive.pl"', "drive.pl, which is in neither support/ nor marking_only/"),
        ("ilp:learner", "ilp:learners", "ilp:learners, which is not a folder"),
    ],
)
def test_a_staff_file_that_is_not_there_is_refused(make_class, tmp_path, old, new, message):
    files = FILES | {"assignment.toml": FILES["assignment.toml"].replace(old, new)}
    with pytest.raises(InputError, match=message):
        load_assignment(make_class(tmp_path, {"trains": files}) / "trains")
