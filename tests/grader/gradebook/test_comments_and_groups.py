import json
from fractions import Fraction

import pytest

from grader import api
from grader.errors import InputError
from grader.gradebook import Gradebook
from grader.gradebook.batches import decide_together, sharing, undo
from grader.gradebook.comments import comment_item, delete_comment, edit_comment, holders
from grader.gradebook.deciding import Conflict
from grader.gradebook.decisions import LATE, Item, Kind, Pin
from grader.gradebook.requests import once
from grader.reports.folder import publish

ESSAY = Item(Kind.MARK, "Q2-rubric-1")


@pytest.fixture
def book(course):
    with Gradebook(course.out) as opened:
        yield opened


def test_a_comments_marks_reach_the_sheet_the_report_the_history_and_every_export(
    course, book, read_marks, tmp_path
):
    for name in "ada", "bo", "cy", "di":
        course.decide(name, ESSAY, "2")
    pin = Pin(course.entry("ada").submission.kept("double.pl"), "line", 1)
    course.comment("ada", "Q1", "Slow.", "-0,5", pin=pin)
    (sheet := tmp_path / "sheet.csv").write_text(
        "Identifier,Full name,ID number,Grade,Maximum Grade,Feedback comments\nParticipant 1,Ada,ada,,5.00,\n"
    )
    for system in "json", "gradescope":
        api.export(course.out, system, tmp_path / system)
    api.export(course.out, "moodle", tmp_path / "moodle.csv", template=sheet)

    row = read_marks(course.out / "marks.csv")["ada"]
    assert (row["Q1"], row["raw"], row["total"]) == ("1.5", "3.5", "3.5")
    ada = json.loads((tmp_path / "json").read_text())["students"][0]
    assert (ada["marks"], ada["total"], ada["adjustments"]) == ({"Q1": 1.5, "Q2": 2}, 3.5, {"Q1": -0.5})
    assert ada["comments"] == {"Q1": ["Slow."]}
    assert ada["comment_details"] == {"Q1": [{"text": "Slow.", "marks": -0.5, "place": "double.pl, line 1"}]}
    assert [(line["subject"], line["after"], line["why"]) for line in ada["history"][-2:]] == [
        ("Q1", "1.5", "a comment was given: Slow. (-0.5)"),
        ("total", "3.5", "a comment was given: Slow. (-0.5)"),
    ]
    results = json.loads((tmp_path / "gradescope").read_text())["ada"]
    assert results["score"] == sum(test.get("score", 0) for test in results["tests"]) == 3.5
    filled = (tmp_path / "moodle.csv").read_text()
    assert all(text in filled for text in (",3.5,", "Q1 1.5/2", "Slow. (-0.5, double.pl, line 1)"))
    report = (course.out / "reports" / "ada.html").read_text()
    assert "1.5 / 2" in report
    assert "From the marker (-0.5).</strong> Slow." in report.partition('<pre data-line="1">')[2]

    (course.source / "ada" / "double.pl").write_text("% A new first line.\ndouble(X, Y) :- Y is X * 2.")
    course.grade()
    assert (course.entry("ada").comments("Q1"), len(course.entry("ada").flags)) == (["Slow. (-0.5)"], 1)


def test_comments_keep_a_mark_within_the_question_and_settle_nothing(course, book):
    course.comment("ada", "Q1", "Neat.", "+1")
    course.comment("cy", "Q1", "Untidy.", "-1")
    course.comment("bo", "Q2", "Late start.", "-1")
    course.comment("di", "Q2", "Full of ideas.", "+3")
    assert [(entry.total, entry.status) for entry in book.entries()] == [
        (total, "pending") for total in (2, 2, 0, 3)
    ]
    assert (course.decide("bo", ESSAY, "3").total, course.decide("di", ESSAY, "1").total) == (4, 3)
    publish(book)
    assert "these comments count for +2." in (course.out / "reports" / "di.html").read_text()
    for marks, words in ("1", r"Write \+1"), ("-2.5", "from -2 to"), ("--1", "not a number"), ("+", "not a"):
        with pytest.raises(InputError, match=words):
            comment_item(book, "Q1", "Odd.", "Kim", marks)


def test_an_edit_or_a_deletion_reaches_all_who_have_the_comment(course, book):
    item = course.comment("ada", "Q1", "Slow.", "-1")
    assert course.comment("bo", "Q1", "Slow.", "-1") == course.comment("cy", "Q1", "Slow.", "-1") == item
    course.decide("bo", item, None)
    seen = book.comments("Q1")[item].version
    assert edit_comment(book, item, "Very slow.", "-1/3", who="Lee", seen=seen) == 2
    assert [entry.total for entry in book.entries()] == [Fraction(5, 3), 2, 0, 0]
    assert holders(book, "Q1") == {item: [1, 3]}
    with pytest.raises(Conflict, match="Lee has just changed"):
        edit_comment(book, item, "Fine.", "", who="Kim", seen=seen)
    assert delete_comment(book, item, who="Kim") == 2
    assert (book.comments("Q1"), course.entry("ada").total, course.entry("ada").comments("Q1")) == ({}, 2, [])
    assert [line.why for line in book.history(3)[-2:]] == [
        "a comment was changed from: Slow. (-1) to: Very slow. (-0.33)",
        "a comment was deleted: Very slow. (-0.33)",
    ]
    with pytest.raises(InputError, match="has been deleted"):
        course.decide("di", item, "")


def test_undoing_a_group_touches_no_other_decision(course, book):
    def marks():
        return [(d.value, d.who) if (d := entry.decisions.get(ESSAY)) else None for entry in book.entries()]

    def together(value):
        return decide_together(book, 1, list(book.entries())[1:], ESSAY, value, who="Alice")

    course.decide("ada", ESSAY, "3", who="Bob")
    course.decide("bo", ESSAY, "1", who="Bob")
    assert together("1") == [1, 3, 4]
    course.decide("di", ESSAY, "1", who="Bob")
    assert together("2") == sharing(book, book.entry(3), ESSAY) == [1, 3]
    assert undo(book, 3, ESSAY, who="Cat") == [1, 3]
    assert marks() == [(1, "Alice"), (1, "Bob"), (1, "Alice"), (1, "Bob")]
    undo(book, 1, ESSAY, who="Cat")
    assert marks() == [(3, "Bob"), (1, "Bob"), None, (1, "Bob")]

    course.decide("ada", LATE, "0")
    assert book.history(1)[-1][1:4] == ("days late", "not known", "0")

    assert [once(book, "a request", lambda reply=reply: reply) for reply in ("first", "second")] == [
        "first"
    ] * 2
