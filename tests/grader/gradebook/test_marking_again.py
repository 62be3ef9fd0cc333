import os
import shutil
import sqlite3
from contextlib import closing

import pytest
from filelock import FileLock

from grader import api
from grader.authoring.loading import load_assignment
from grader.errors import InputError
from grader.gradebook import Gradebook
from grader.gradebook.deciding import Conflict, version_of
from grader.gradebook.decisions import Item, Kind
from grader.gradebook.facts import LastRun
from grader.grading.remarking import role_inputs

ESSAY, PROGRAM = Item(Kind.MARK, "Q2-rubric-1"), Item(Kind.MARK, "Q1-doubles")


def totals(summary):
    return {row.student: (row.total, row.status) for row in summary.rows}


def test_only_what_changed_is_marked_and_each_move_has_its_cause(course, tmp_path):
    os.utime(course.source / "ada" / "double.pl", (0, 0))
    (course.out / "reports" / "ada.html").unlink()
    again = course.grade()
    assert (again.marked, again.moves, (course.out / "reports" / "ada.html").exists()) == (0, {}, True)
    (course.source / "cy" / "double.pl").write_text("double(X, Y) :- Y is 2 * X.")
    again = course.grade()
    assert (again.marked, again.moves) == (1, {"cy": "Q1 0 to 2, total 0 to 2 (double.pl changed)"})
    assert course.grade(options={"strict": True}).moves == {
        "bo": "Q1 2 to 0, total 2 to 0 (the option strict is now true)"
    }
    (tmp_path / "roster.csv").write_text("student,submitted\nada,2021-04-24 09:00\n")
    again = course.grade(options={"strict": True}, roster=tmp_path / "roster.csv")
    assert (again.marked, again.moves) == (0, {"ada": "total 2 to 1.5 (the time of submission changed)"})
    assert course.grade(options={"strict": True}).moves == {}, "the roster is remembered"
    assert course.grade(options={"strict": True}, afresh=True).marked == 4


def test_a_changed_check_is_run_again(course):
    hidden = course.assignment / "hidden.py"
    hidden.write_text(hidden.read_text().replace("list(answers) == list(expected)", "answers"))
    assert course.grade().moves["cy"] == "Q1 0 to 2, total 0 to 2 (the checks changed)"
    assert "the checks changed" in (course.out / "index.html").read_text()


@pytest.mark.parametrize(
    ("edited", "roles"),
    [
        ("duce/validity.py", ["part2"]),
        ("adult/judges.py", ["part1"]),
        ("reading/answers.py", ["part1"]),
        ("solution/part1.ipynb", ["part1"]),
        ("hidden.py", ["part1", "part2"]),
        ("some table.csv", ["part1", "part2"]),
        ("handout.md", []),
    ],
)
def test_an_edit_touches_only_the_files_whose_checks_can_reach_it(tmp_path, edited, roles):
    folder = shutil.copytree(load_assignment("comp3411").folder, tmp_path / "comp3411")
    plan = api.plan_for(load_assignment(folder), slots=[])
    before = role_inputs(plan, {}, [])
    with (folder / edited).open("a") as file:
        file.write("\n")
    plan = api.plan_for(load_assignment(folder), slots=[])
    assert [role for role, inputs in role_inputs(plan, {}, []).items() if inputs != before[role]] == roles


def test_peoples_marks_survive_and_are_flagged_when_the_work_beneath_them_changes(course):
    for student in "ada", "bo":
        course.decide(student, ESSAY, "2,5")
        comment = course.comment(student, "Q2", "Good.")
    (course.source / "ada" / "essay.docx").write_text("rewritten")
    (course.source / "bo" / "double.pl").write_text("double(X, Y) :- Y is 2 * X.")
    found = totals(course.grade(afresh=True))
    assert (found["ada"], found["bo"]) == ((4.5, "pending"), (4.5, "complete"))
    assert course.entry("ada").flags == dict.fromkeys(
        [ESSAY, comment], "The work has changed since a marker saw it."
    )
    course.decide("ada", ESSAY, "2.5")
    assert course.decide("ada", comment, None).status == "complete"
    assert "Good." in (course.out / "reports" / "bo.html").read_text()


def test_an_override_needs_a_reason_and_is_flagged_when_the_graders_mark_moves(course):
    with pytest.raises(InputError, match="Give a reason"):
        course.decide("bo", PROGRAM, "1")
    course.decide("bo", PROGRAM, "1", reason="Too slow.")
    course.grade(options={"strict": True})
    entry = course.entry("bo")
    assert (entry.total, list(entry.flags)) == (1, [PROGRAM])
    with Gradebook(course.out) as book:
        change = [change for change in book.history(entry.key) if change.subject == "Q1"][-1]
    assert (change.before, change.after, change.who, change.why, change.at[-6:]) == (
        "2",
        "1",
        "Kim",
        "Too slow.",
        "+00:00",
    )


def test_a_mark_on_a_check_that_is_gone_is_kept_and_flagged(course):
    course.decide("cy", PROGRAM, "1", reason="Nearly.")
    hidden = course.assignment / "hidden.py"
    hidden.write_text(hidden.read_text().replace("def doubles", "def is_renamed"))
    course.grade()
    assert (course.entry("cy").total, list(course.entry("cy").flags)) == (0, [PROGRAM])


def test_marks_follow_a_student_who_is_renamed(course, tmp_path):
    course.decide("ada", ESSAY, "3")
    (tmp_path / "roster.csv").write_text("student,email\n001,ada@example.edu\n002,eve@example.edu\n")
    found = totals(course.grade(roster=tmp_path / "roster.csv"))
    assert (found["001"], found["002"], "ada" in found) == ((5, "complete"), (0, "missing"), False)
    assert not (course.out / "reports" / "ada.html").exists()


def test_a_person_picks_between_two_likely_files(course):
    (course.source / "cy" / "double.pl").rename(course.source / "cy" / "double-1.pl")
    (course.source / "cy" / "double-2.pl").write_text("double(X, Y) :- Y is 2 * X.")
    course.grade()
    assert course.decide("cy", Item(Kind.FILE, "work"), "double-2.pl").result.pending == 5
    course.grade()
    assert (course.entry("cy").total, course.entry("cy").flags) == (2, {})
    report = (course.out / "reports" / "cy.html").read_text()
    assert "Marked: <code>double-2.pl</code>" in report
    assert "not run: <code>double-1.pl</code>" in report


@pytest.mark.parametrize("value", ["3.5", "-1", "nan", "1/0", "", "1e0", "two"])
def test_a_mark_must_be_within_the_item(course, value):
    with pytest.raises(InputError, match="not a mark from 0 to 3"):
        course.decide("ada", ESSAY, value)


def test_no_one_overwrites_what_they_have_not_seen(course):
    seen = version_of(course.entry("ada"), ESSAY)
    course.decide("ada", ESSAY, "1", seen=seen)
    with pytest.raises(Conflict, match="Kim has just changed this"):
        course.decide("ada", ESSAY, "3", who="Lee", seen=seen)
    seen = version_of(course.entry("ada"), ESSAY)
    (course.source / "ada" / "essay.docx").write_text("rewritten")
    course.grade()
    with pytest.raises(Conflict):
        course.decide("ada", ESSAY, "3", seen=seen)


def test_a_run_that_breaks_off_leaves_the_sheet_and_allows_no_export(course, tmp_path):
    def interrupt(done, _):
        if done == 3:
            raise KeyboardInterrupt

    sheet = (course.out / "marks.csv").read_text()
    with pytest.raises(KeyboardInterrupt):
        course.grade(options={"strict": True}, progress=interrupt)
    with pytest.raises(InputError, match="has not finished"):
        api.export(course.out, "json", tmp_path / "marks.json", allow_pending=True)
    assert (course.out / "marks.csv").read_text() == sheet
    assert list(course.grade(options={"strict": True}).moves) == ["bo"]


def test_a_second_run_is_refused(course):
    with FileLock(course.out / ".marking.lock"), pytest.raises(InputError, match="in use by another run"):
        course.grade()


def test_a_later_format_or_another_file_is_left_alone(course):
    path = course.out / "gradebook.sqlite"
    with closing(sqlite3.connect(path)) as later:
        later.execute("PRAGMA user_version = 99")
    for content, words in (path.read_bytes(), "format 99"), (b"someone's notes" * 10, "not a database"):
        path.write_bytes(content)
        with pytest.raises(InputError, match=words):
            course.grade()
        assert path.read_bytes() == content


def test_a_result_is_read_back_whole(mark_duce, right, make_class, tmp_path):
    program = right.replace("subset(B2, B1),", "").replace("gensym(z, Z)", "Z = z") + "a(X)."
    api.grade(
        "comp3411", make_class(tmp_path / "class", {"student": {"part2.pl": program}}), tmp_path / "marks"
    )
    with Gradebook(tmp_path / "marks") as book:
        assert [entry.result for entry in book.entries(whole=True)] == [mark_duce(program).result]
        assert {"ilp-grader", "Python", "SWI-Prolog"} <= book.get(LastRun).versions.keys()
