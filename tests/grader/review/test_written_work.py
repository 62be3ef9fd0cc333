"""Notebooks and PDFs on the page, in a browser."""

import pytest

from grader import api

pytestmark = pytest.mark.slow

TOML = """
title = "Essays"
files.work.names = ["work.ipynb", "work.pdf"]
questions = [
    { id = "Q1", title = "Sum", marks = 1, file = "work" },
    { id = "Q2", title = "Why", marks = 2, file = "work", rubric = [{ title = "Why", marks = 2, heading = "Q2" }] },
]
"""
CHECKS = '''
from grader import check
from grader.python import variable

@check("Q1", marks=1, cases=[()], probe=variable("answer"))
def is_right(answer):
    """The answer."""
    assert answer == 42
'''
AIDS = '''
def echo(typed):
    """Type it."""
    return f"You typed {typed}."

AIDS = {"Q2": echo}
'''


@pytest.fixture
def marks(tmp_path, make_class, notebook, pdf):
    def work(answer):
        texts = [
            "## Q1",
            *(f"Paragraph {number}." for number in range(60)),
            "## Q2",
            answer,
            "## Q3",
            "More.\n\n" * 60,
        ]
        return notebook("answer = 42", *({"cell_type": "markdown", "source": text} for text in texts))

    files = {"starter/work.ipynb": work("Say why."), "solution/work.ipynb": work("So."), "aids.py": AIDS}
    make_class(tmp_path, {"essays": files | {"assignment.toml": TOML, "public.py": CHECKS}})
    students = {
        "ada": {"work.ipynb": work(r"Since $\frac{1}{2} < 1$.")},
        "bo": {"work.ipynb": work("Say why.") + " ", "data.csv": "1"},
        "cy": {"work.pdf": pdf("Question 1\n" + "Many words here. " * 5, "Question 2\nBecause.", "The end.")},
    }
    api.grade(tmp_path / "essays", make_class(tmp_path / "class", students), tmp_path / "marks", jobs=1)
    return tmp_path / "marks"


def test_the_page_opens_at_the_answer_and_a_pdf_leaves_the_keys_alone(tutor, server, read_marks):
    def is_in_sight(selector):
        box, pane = (kim.page.locator(its).bounding_box() for its in (selector, "#work"))
        return pane["y"] <= box["y"] < pane["y"] + pane["height"] / 2

    kim = tutor("Kim", "Q2/1")
    assert is_in_sight("#work mfrac")
    kim.click(".answer .pin")
    kim.press("Good.\nta tree")
    kim.key("Escape")
    kim.press("[]")
    kim.see("#verdict:has-text('You typed a tree.')")
    kim.press("fn")
    assert (kim.at, is_in_sight("#page-2")) == ("Q2/3", True)
    kim.page.wait_for_function("document.querySelector('#page-2 img').naturalWidth > 1000")
    kim.page.click("#page-2 img", position={"x": 200, "y": 100})
    kim.press(" ")
    assert not is_in_sight("#page-2")
    kim.press("h")
    kim.saved()
    server.stop()
    rows = read_marks(server.folder / "marks.csv")
    assert [(row["Q2"], row["status"]) for row in rows.values()] == [
        ("2", "complete"),
        ("0", "complete"),
        ("1", "pending"),
    ]
    report = (server.folder / "reports" / "ada.html").read_text()
    assert "Good." in report.partition("<mfrac>")[2].partition("Q3")[0]
