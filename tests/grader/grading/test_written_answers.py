import json

import pytest

from grader.authoring.loading import load_assignment
from grader.errors import InputError
from grader.grading.written import WrittenAnswers
from grader.languages import languages
from grader.results import CheckResult, FileResult, Outcome
from grader.submissions import make_attempt, read_submission

TOML = """
title = "Essays"
files.work.names = ["work.ipynb"]
files.code.names = ["code.pl"]
[[questions]]
id = "Q1"
title = "Entropy"
marks = 2
file = "work"
rubric = [{ title = "Why", marks = 1, cell = "why" }, { title = "How", marks = 1, heading = "Say how" }]
[[questions]]
id = "Q2"
title = "Gain"
marks = 1
file = "work"
rubric = [{ title = "When", marks = 1, heading = "Q2" }]
"""
STARTER = {
    "top": "Name:",
    "one": "## Q1",
    "code": "x = None",
    "why": "YOUR ANSWER HERE",
    "how": "**Say how:**",
    "two": "## Q2 Gain",
    "when": "YOUR ANSWER HERE",
}


def written(changes=None, *, after=None, ids=True):
    cells = []
    for name, text in (STARTER | (changes or {})).items():
        kind = "code" if name == "code" else "markdown"
        cells += (
            [{"cell_type": kind, "source": text, **({"id": name} if ids else {})}] if text is not None else []
        )
        cells += [{"cell_type": kind, "source": text} for where, kind, text in after or () if where == name]
    return json.dumps({"cells": cells, "nbformat": 4, "nbformat_minor": 5})


@pytest.fixture
def essays(tmp_path):
    (folder := tmp_path / "essays" / "starter").mkdir(parents=True)
    (folder / "work.ipynb").write_text(written())
    (folder.parent / "assignment.toml").write_text(TOML)
    return folder.parent


def look(essays, make_class, files):
    """Each item's 0, or the cell at which it opens."""
    assignment = load_assignment(essays)
    attempt = make_attempt(
        assignment, read_submission(make_class(essays.parent / "class", {"a": files}) / "a")
    )
    cells = languages()["python"].read_cells("work.ipynb", files["work.ipynb"].encode())
    file, answers = FileResult("work.ipynb", "work.ipynb", cells=tuple(cells)), WrittenAnswers(assignment)
    results = [
        answers.look_at(
            CheckResult("", question.id, "", False, item.marks, Outcome.PENDING), item, file, attempt
        )
        for question in assignment.config.questions
        for item in question.rubric
    ]
    return [result.answer_cell if result.outcome == "pending" else 0 for result in results]


@pytest.mark.parametrize(
    ("work", "expected"),
    [
        (written({"top": "Name: Ada", "code": "x = 3  # done", "how": "**Say  how:**\n"}), [0, 0, 0]),
        (written(after=[("why", "code", " ")], ids=False), [0, 0, 0]),
        (written({"when": "Always."}), [0, 0, 7]),
        (written({"when": "Always."}, after=[("top", "code", "import os")], ids=False), [0, 0, 8]),
        (written({"why": "It is low."}, ids=False), [4, 5, 0]),
        (written({"how": "**Say how:** both answers are here."}), [4, 5, 0]),
        (written(after=[("how", "markdown", "Like so.")]), [4, 6, 0]),
        (written(after=[("how", "code", "# Like so.")]), [4, 5, 0]),
        (written(after=[("how", "raw", "Like so.")]), [4, 5, 0]),
        (written(after=[("code", "markdown", "Above it.")]), [5, 6, 0]),
        (written({"code": "x = 3  # It is low since all are alike"}), [4, 5, 0]),
        (written({"two": "My answer.\n## Q2 Gain"}), [4, 5, 6]),
        (written({"top": "For question 2: always."}), [0, 0, 6]),
        (written({"when": "YOUR ANSWER HERE![](data:image/png;base64,AAAA)"}), [0, 0, 7]),
        (written({"why": None, "how": None}), [4, 4, 0]),
    ],
    ids=range(15),
)
def test_only_a_prompt_with_no_answer_near_it_earns_nothing(essays, make_class, work, expected):
    assert look(essays, make_class, {"work.ipynb": work}) == expected


@pytest.mark.parametrize(
    ("other", "expected"),
    [("answers.pdf", [4, 5, 6]), ("notes.txt", [4, 5, 6]), ("code.pl", [0] * 3), ("a.csv", [0] * 3)],
)
def test_another_file_may_hold_the_answer(essays, make_class, other, expected):
    assert look(essays, make_class, {"work.ipynb": written({"top": "Name: Ada"}), other: "a."}) == expected


def test_a_name_that_the_starter_lacks_is_the_authors_fault(essays, make_class):
    (essays / "assignment.toml").write_text(TOML.replace('"why"', '"whi"'))
    with pytest.raises(InputError, match="the id 'whi', which none of the starter's cells"):
        look(essays, make_class, {"work.ipynb": written()})


def test_a_notebook_that_has_no_checks_is_shown_with_its_saved_figures(essays, marker_for):
    work = json.loads(written({"why": "It is low."}))
    work["cells"][2]["outputs"] = [
        {"data": {"image/png": "AAAA", "text/plain": "<Figure>"}},
        {"text": ["4", "2"]},
    ]
    result = marker_for(essays)({"work.ipynb": json.dumps(work), "code.pl": "a."})
    assert [(check.outcome, check.answer_cell) for check in result.checks] == [
        ("pending", 4),
        ("pending", 5),
        ("failed", 6),
    ]
    assert [(output.kind, output.data) for output in result.files[0].cells[2].outputs] == [
        ("image/png", "AAAA"),
        ("text", "42"),
    ]
    assert result.files[1].source.strip() == "a."
