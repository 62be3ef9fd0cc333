"""What a folder of marks remembers from run to run: its settings, its students and their attempts."""

import json
import shutil

import pytest

from grader import api
from grader.errors import InputError
from grader.gradebook import Gradebook
from grader.gradebook.decisions import Item, Kind

RIGHT = "double(X, Y) :- Y is 2 * X."
ESSAY = Item(Kind.MARK, "Q2-rubric-1")


def totals(summary):
    return {row.student: float(row.total) for row in summary.rows}


@pytest.fixture
def roster(tmp_path):
    (tmp_path / "roster.csv").write_text(
        "student,submitted\nada,2027-04-23 09:00\nbo,2027-04-24 09:00\ncy,\ndi,\n"
    )
    return tmp_path / "roster.csv"


@pytest.fixture
def grade_late(course, make_class, tmp_path):
    """Mark a second download, which has cy's second attempt and eve's first."""
    late = make_class(tmp_path / "late", {"cy": {"double.pl": RIGHT}, "eve": {"double.pl": RIGHT}})
    return lambda **arguments: api.grade(course.assignment, late, course.out, jobs=1, **arguments)


def test_settings_are_remembered_shown_and_reset(course, roster, run_grader):
    first = course.grade(roster=roster, options={"deadline.due": "2027-04-23T22:00", "strict": "yes"})
    assert totals(first) == totals(course.grade()) == {"ada": 2, "bo": 0, "cy": 0, "di": 0}
    shown = "--option deadline.due=2027-04-23T22:00 --option strict=true"
    assert shown in (course.out / "index.html").read_text()
    assert shown in run_grader("grade", course.assignment, course.source, "--out", course.out).stdout
    assert totals(course.grade(reset=["strict"]))["bo"] == 1.5
    summary = course.grade(reset=["all"])
    assert (summary.settings, summary.roster, totals(summary)["bo"]) == ([], None, 2)


def test_a_setting_that_is_refused_is_not_remembered(course):
    for arguments in {"options": {"strict": "perhaps"}}, {"reset": ["strcit"]}:
        with pytest.raises(InputError, match="strict"):
            course.grade(**arguments)
    assert course.grade().settings == []


def test_a_remembered_option_that_the_assignment_has_lost_is_named(course):
    settings = course.assignment / "assignment.toml"
    usual = settings.read_text()
    settings.write_text(usual + 'options.spare = { default = 1, help = "" }')
    course.grade(options={"spare": 2})
    settings.write_text(usual)
    with pytest.raises(InputError, match="--reset spare"):
        course.grade()
    assert course.grade(reset=["spare"]).settings == []


def test_a_download_of_late_work_adds_to_the_class(course, grade_late):
    course.decide("ada", ESSAY, "3")
    summary = grade_late()
    assert totals(summary) == {"ada": 5, "bo": 2, "cy": 2, "di": 0, "eve": 2}
    assert (summary.marked, summary.not_in_download) == (2, ("ada", "bo", "di"))


def test_those_who_are_not_in_a_download_still_follow_the_checks_and_the_roster(course, grade_late, tmp_path):
    (tmp_path / "roster.csv").write_text(
        "student,email\n001,ada@example.edu\n002,bo@example.edu\ncy,\n003,\n"
    )
    course.decide("ada", ESSAY, "3")
    shutil.rmtree(course.source)
    summary = grade_late(options={"strict": True}, roster=tmp_path / "roster.csv")
    assert totals(summary) == {"001": 5, "002": 0, "003": 0, "cy": 2, "di": 0, "eve": 2}
    assert [row.student for row in summary.absent] == ["003"]


def test_every_attempt_is_kept_and_the_first_download_does_not_undo_the_second(course, grade_late):
    grade_late()
    summary = course.grade()
    assert (totals(summary)["cy"], summary.marked) == (2, 0)
    assert "the later work stands, for: `cy`" in summary.warnings[0]
    with Gradebook(course.out) as book:
        key = course.entry("cy").key
        assert [book.entry(key, attempt=attempt.id).total for attempt in book.attempts(key)] == [0, 2]


def test_a_file_that_is_changed_back_in_the_same_download_counts(course):
    path = course.source / "cy" / "double.pl"
    for text, total in (RIGHT, 2), (path.read_text(), 0):
        path.write_text(text)
        assert totals(course.grade())["cy"] == total


def test_a_dropped_student_stays_out_until_taken_back(course, run_grader, read_marks):
    course.decide("bo", ESSAY, "3")
    assert run_grader("drop", course.out, "bo").returncode == 0
    assert "bo" not in read_marks(course.out / "marks.csv")
    summary = course.grade(options={"strict": True})
    assert (list(totals(summary)), summary.dropped, summary.marked) == (["ada", "cy", "di"], ["bo"], 3)
    assert not (course.out / "reports" / "bo.html").exists()
    api.drop(course.out, ["bo"], undo=True)
    assert read_marks(course.out / "marks.csv")["bo"]["total"] == "3"
    with pytest.raises(InputError, match="Did you mean ada"):
        api.drop(course.out, ["adda"])


def test_a_moved_course_folder_still_works(course, roster, tmp_path, tmp_path_factory):
    course.assignment = shutil.copytree(course.assignment, tmp_path / "doubling")
    course.grade(roster=roster, options={"deadline.due": "2027-04-23T22:00"})
    moved = tmp_path_factory.mktemp("elsewhere") / "course"
    tmp_path.rename(moved)
    with Gradebook(moved / "marks") as book:
        assert book.assignment_folder == moved / "doubling"
    summary = api.grade(moved / "doubling", moved / "class", moved / "marks")
    assert (summary.marked, summary.roster, totals(summary)["bo"]) == (0, str(moved / "roster.csv"), 1.5)


def test_the_late_penalty_reaches_the_sheet_and_every_export(course, roster, read_marks, tmp_path):
    course.grade(roster=roster, options={"deadline.due": "2027-04-23T22:00"})
    row = read_marks(course.out / "marks.csv")["bo"]
    assert (row["raw"], row["late_days"], row["total"]) == ("2", "1", "1.5")
    sheet = "Student,ID,SIS User ID,Section,Doubling (7)\nPoints Possible,,,,5\nBo,42,bo,T,{}\n"
    (tmp_path / "grades.csv").write_text(sheet.format(""))
    api.export(
        course.out, "canvas", tmp_path / "upload.csv", template=tmp_path / "grades.csv", allow_pending=True
    )
    assert (tmp_path / "upload.csv").read_text().split()[-1].endswith(",1.5")
    for system in "json", "gradescope":
        api.export(course.out, system, tmp_path / f"{system}.json", allow_pending=True)
    assert json.loads((tmp_path / "json.json").read_bytes())["students"][1]["total"] == 1.5
    assert json.loads((tmp_path / "gradescope.json").read_bytes())["bo"]["score"] == 1.5


def test_a_manual_mark_never_exceeds_what_its_check_is_now_worth(course):
    course.decide("ada", ESSAY, "3")
    settings = course.assignment / "assignment.toml"
    settings.write_text(settings.read_text().replace("marks = 3", "marks = 1"))
    assert totals(course.grade())["ada"] == 3
    assert list(course.entry("ada").flags) == [ESSAY]


def test_a_check_is_marked_again_with_the_one_that_it_requires_in_another_file(
    make_assignment, make_class, tmp_path
):
    toml = """
    title = "Two files"
    files = { work.names = ["double.pl"], other.names = ["other.pl"] }
    options.strict = { default = false, help = "" }
    questions = [{ id = "Q1", title = "A", marks = 1, file = "work" }, { id = "Q2", title = "B", marks = 1, file = "other" }]
    """
    hidden = """
    @check("Q1", marks=1, cases=[Cases("few", FEW), Cases("negative", [(-1,)]).when("strict")], probe=double)
    def doubles(answers, expected):
        "It doubles."
        assert list(answers) == list(expected)

    @check("Q2", marks=1, cases=[()], probe=predicate("other", outputs=1), requires=doubles)
    def answers_too(answers):
        "It answers."
        assert answers
    """
    folder = make_assignment(hidden, toml=toml)
    (folder / "solution" / "other.pl").write_text("other(1).")
    source = make_class(
        tmp_path / "class", {"bo": {"double.pl": "double(X, Y) :- Y is abs(2 * X).", "other.pl": "other(1)."}}
    )
    found = [
        api.grade(folder, source, tmp_path / "marks", options={"strict": on}).rows[0].marks
        for on in (False, True)
    ]
    assert found == [(1, 1), (0, 0)]
