"""Small downloads, rosters and sheets on which a mark could go astray."""

import io
import json
import zipfile
from datetime import date, datetime, timedelta

import nbformat
import openpyxl
import pypdfium2
import pytest

from grader import api
from grader.errors import InputError
from grader.export.conversion import FORMATS
from grader.gradebook import Gradebook
from grader.gradebook.deciding import decide
from grader.gradebook.decisions import LATE, Item, Kind

RIGHT, WRONG = "double(X, Y) :- Y is 2 * X.", "double(20, 41). double(X, Y) :- X \\= 20, Y is 2 * X."
RULE = 'deadline = { due = 2021-04-23T22:00:00, zone = "Australia/Sydney", rule = "subtract", percent_per_day = 25 }\n'
CANVAS = "Student,ID,SIS User ID,Section,Doubling (7)\nPoints Possible,,,,2\n"
MOODLE = "Identifier,Full name,Grade,Maximum Grade,Feedback comments\n"


class Course:
    def __init__(self, assignment, folder, zipped):
        self.assignment, self.folder, self.out, self._zipped, self._runs = (
            assignment,
            folder,
            folder / "marks",
            zipped,
            0,
        )

    def grade(self, files=None, roster=None, **arguments):
        """Each student's total, or their status if it is not final. With no files, the last download is marked again."""
        if files:
            self._runs += 1
            (self.folder / f"{self._runs}.zip").write_bytes(self._zipped(files))
        if roster:
            (self.folder / "roster.csv").write_text(roster)
            arguments["roster"] = self.folder / "roster.csv"
        self.summary = api.grade(
            self.assignment, self.folder / f"{self._runs}.zip", self.out, jobs=1, **arguments
        )
        self.said = " ".join([*self.summary.warnings, *(cause.name for cause in self.summary.pending)])
        return {
            row.student: float(row.total) if row.status == "complete" else row.status
            for row in self.summary.rows
        }

    def export(self, to, sheet, **arguments):
        (self.folder / "sheet.csv").write_text(sheet)
        self.done = api.export(
            self.out, to, self.folder / "upload.csv", template=self.folder / "sheet.csv", **arguments
        )
        self.said = " ".join([*self.done.changes, *self.done.warnings])
        with zipfile.ZipFile(self.done.feedback) as archive:
            self.feedback = {name: archive.read(name).decode() for name in archive.namelist()}
        return (self.folder / "upload.csv").read_text()

    def decide(self, student, item, value):
        with Gradebook(self.out) as book:
            key = next(entry.key for entry in book.entries() if entry.student == student)
            decide(book, key, item, value, who="Kim", reason="Seen.")


@pytest.fixture
def course(make_assignment, tmp_path, zipped):
    return Course(make_assignment(toml=lambda usual: RULE + usual), tmp_path, zipped)


def moodle(who, text=RIGHT):
    return {f"{who}_assignsubmission_file_/double.pl": text}


def test_a_participants_number_is_no_student_number(course):
    roster = "student,name\nz0512345,Cy Diaz\nz5000001,Ann Lee\n"
    assert course.grade(moodle("Ann Lee_512345"), roster) == {"z0512345": "missing", "z5000001": 2}
    assert "Ann Lee_512345</bdi></code> was joined by name" in (course.out / "index.html").read_text()


def test_work_in_doubt_is_no_ones_until_the_instructor_says(course, run_grader):
    sheet = CANVAS + '"Lee, Ann",11,z1,A,\n"Diaz, Cy",12,z2,A,\n"Ng, Bo",13,z3,A,\n'
    files = {"leeann_12_500_double.pl": WRONG, "ngbo_13_501_double.pl": RIGHT}
    assert course.grade(files, sheet) == {"12": "pending", "z1": "missing", "z2": "missing", "z3": 2}
    assert "--assign leeann_12=STUDENT" in course.said
    assert course.export("canvas", sheet, allow_pending=True) == CANVAS + '"Ng, Bo",13,z3,A,2\n'
    course.decide("12", Item(Kind.MARK, "Q1-doubles"), "1")
    for assign, words in ({"leean_12": "z1"}, "Did you mean leeann_12"), ({"12": "z9"}, "not on the roster"):
        with pytest.raises(InputError, match=words):
            course.grade(assign=assign)
    done = run_grader(
        "grade", course.assignment, course.folder / "1.zip", "--out", course.out, "--assign", "12=Z1"
    )
    assert "Settings: --assign leeann_12=Z1." in done.stdout
    assert course.grade() == {"z1": 1, "z2": "missing", "z3": 2}
    course.export("canvas", sheet)
    assert sorted(course.feedback) == ["ngbo_13_501_feedback.pl", "z1.html"], "Canvas would give Ann's to Cy"
    assert course.grade(reset="assign")["z1"] == "missing"
    assert "with its marks and history: `z1 to 12`" in course.said


@pytest.mark.parametrize(
    ("first", "later", "added"),
    [
        ({"101/double.pl": RIGHT}, moodle("Bo Ng_101", WRONG), "pending"),
        (moodle("Ann Lee_101"), {"101/double.pl": WRONG}, "pending"),
        (moodle("Ann Lee_101"), moodle("Team A_101", WRONG), "pending"),
        (moodle("Ann Lee_101"), {"ngbo_101_5001_double.pl": WRONG}, 0),
    ],
)
def test_a_number_in_a_later_download_takes_no_ones_row(course, first, later, added):
    course.grade(first)
    assert course.grade(later) == {"101": 2, "101 (another student)": added}


def test_a_canvas_group_is_remarked_on_and_can_be_named(course):
    sheet = CANVAS + '"Ng, Bo",1,z1,A,\n"Lee, Ann",101,z2,A,\n"Diaz, Cy",102,z3,A,\n'
    assert course.grade({"team_1_101_5001_double.pl": RIGHT}, sheet) == {
        "z1": "missing",
        "z2": 2,
        "z3": "missing",
    }
    assert "--assign team_1_101=STUDENT,STUDENT" in course.said
    assert course.grade(assign={"team_1_101": "z2,z3"}) == {"z1": "missing", "z2": 2, "z3": 2}
    course.export("canvas", sheet)
    assert list(course.feedback) == ["team_101_5001_feedback.pl"]


def test_a_folder_beside_a_students_files_is_the_same_student(course):
    files = {
        "leeann_11_500_notes.txt": "",
        "z1/double.pl": RIGHT,
        "ngbo_12_501_double.pl": RIGHT,
        "z2/double.pl": WRONG,
    }
    assert course.grade(files, CANVAS + '"Lee, Ann",11,z1,A,\n"Ng, Bo",12,z2,A,\n') == {
        "z1": 2,
        "z2": "pending",
    }
    assert "check which files were marked, for: `z1`, `z2`" in course.said


def test_an_anonymous_download_gets_advice_that_works(course):
    sheet = CANVAS + '"Lee, Ann",11,z1,A,\n'
    with pytest.raises(InputError, match="Mark it with no roster"):
        course.grade({"anon_aB3de_5001_double.pl": WRONG}, sheet)
    course.grade()
    course.decide("aB3de", Item(Kind.MARK, "Q1-doubles"), "1")
    assert course.grade({"leeann_11_5001_double.pl": WRONG}, sheet) == {"z1": 1}


def test_moodles_default_group_has_no_number(course):
    sheet = "Identifier,Full name,Group,Grade\nParticipant 3,Ann Lee,Default group,\nParticipant 4,Bo Ng,Team_A,\n"
    assert course.grade(moodle("Default group") | moodle("Team A_3", WRONG), sheet) == {"3": 2, "4": 0}
    course.export("moodle", sheet)
    assert sorted(course.feedback) == ["3.html", "Team A_3_assignsubmission_file_feedback.html"]
    assert "cannot return the report of 1 student" in course.said


def test_a_column_that_was_not_read_stops_a_run_that_it_may_decide(course):
    roster = "student,submitted,Approved until\nz1,2021-04-24 09:00,2021-04-26\n"
    with pytest.raises(InputError, match="--column 'Approved until=ignore'"):
        course.grade({"z1/double.pl": RIGHT}, roster)
    assert course.grade(roster=roster, columns={"Approved until": "due"}) == course.grade() == {"z1": 2}
    assert course.grade(columns={"approved until": "ignore"}) == {"z1": 1.5}
    assert [row.student for row in course.summary.penalised] == ["z1"]


def test_last_years_due_date_is_refused_but_very_late_work_is_not(course):
    roster = "student,submitted\nz1,2022-04-22 09:00\nz2,2022-04-22 10:00\nz3,2022-11-01 10:00\n"
    with pytest.raises(
        InputError, match=r"deadline\.due, Fri 23 Apr 2021 22:00 AEST, cannot be this class's"
    ):
        course.grade({"z1/double.pl": RIGHT, "z2/double.pl": RIGHT}, roster)
    course.grade(roster=roster, options={"deadline.due": "2022-04-22T22:00"})
    assert course.grade({"z3/double.pl": RIGHT}) == {"z1": 2, "z2": 2, "z3": 0}


def test_moodles_due_dates_drafts_and_seconds(course):
    lines = [
        ("Submitted for grading", 22, "22 April 2021, 9:00 PM"),
        ("Submitted for grading - 23 hours late", 22, "23 April 2021, 9:00 PM"),
        ("Submitted for grading - 40 secs late", 26, "26 April 2021, 10:00 PM"),
        ("Draft (not submitted)", 22, "20 April 2021, 9:00 PM"),
    ]
    sheet = "Identifier,Status,Due date,Last modified (submission)\n" + "".join(
        f'Participant {n},{status},"{due} April 2021, 10:00 PM","{time}"\n'
        for n, (status, due, time) in enumerate(lines)
    )
    files = {f"Participant_{n}_assignsubmission_file/double.pl": RIGHT for n in range(4)}
    assert course.grade(files, sheet) == {"0": 2, "1": "pending", "2": 1.5, "3": "pending"}
    assert "Thu 22 Apr 2021 22:00 AEST for the class, and deadline.due is Fri 23 Apr" in course.said
    assert course.grade(columns={"Due date": "overrides"}) == {"0": 2, "1": 2, "2": 1.5, "3": "pending"}
    assert course.grade(columns={"Due date": "due"})["1"] == 1.5
    course.decide("3", LATE, "0")
    assert course.grade()["3"] == 2


def test_what_a_tutor_entered_is_kept_and_what_we_wrote_is_replaced(course):
    course.grade(moodle("Ann_1") | moodle("Bo_2") | moodle("Cy_3"))
    ours = "Marks by question: Q1 2/2."
    blank = MOODLE + "Participant 1,Ann,,2,\nParticipant 2,Bo,,2,\nParticipant 3,Cy,,2,\n"
    assert course.export("moodle", blank) == blank.replace(",,2,", f",2,2,{ours}")
    course.grade(moodle("Ann_1", WRONG) | moodle("Bo_2", WRONG) | moodle("Cy_3", WRONG))
    lines = f"Participant 1,Ann,1.00,2,{ours}\nParticipant 2,Bo,{{}},2,{ours} See me.\nParticipant 3,Cy,{{}},2,{{}}\n"
    sheet = MOODLE + lines.format("2.00", "2.00", f"<p>{ours}</p>")
    assert course.export("moodle", sheet) == MOODLE + lines.format("0", "0", "Marks by question: Q1 0/2.")
    assert "`2 (2.00 to 0)`, `3 (2.00 to 0)`" in course.said
    assert "`1 (1.00 there, 0 here)`" in course.said
    assert "Kept the comment that the sheet has for 1 student" in course.said
    assert course.export("moodle", sheet, overwrite=True).count(",0,2,Marks by question: Q1 0/2.\n") == 3


def test_exports_that_would_do_harm_are_refused(course):
    sheet = CANVAS.replace("Doubling (7)", "Midterm quiz (55)") + "Ann,11,z1,A,\n"
    course.grade({"z1/double.pl": RIGHT}, "student\nz1\n")
    with pytest.raises(InputError, match="Give --column with one of: 'Midterm quiz"):
        course.export("canvas", sheet)
    assert course.export("canvas", sheet, column="55") == course.export("canvas", sheet)
    with pytest.raises(InputError, match="graded on a scale"):
        course.export("moodle", 'Identifier,ID number,Grade,Scale\nParticipant 1,z1,,"Fail\nPass"\n')
    for name in "roster.csv", "1.zip", "marks/reports/z1.html":
        with pytest.raises(InputError, match="still needed"):
            api.export(course.out, "json", course.folder / name)


def test_hidden_cases_wait_until_no_one_can_hand_in(course):
    def shows_the_case(**arguments):
        course.export("moodle", MOODLE + "Participant 1,Ann Lee,,2,\n", **arguments)
        api.export(course.out, "gradescope", course.folder / "results.json", **arguments)
        [report], results = (
            course.feedback.values(),
            json.loads((course.folder / "results.json").read_bytes()),
        )
        assert (
            ("double(20" in str(results))
            == ("A right answer" in report)
            != ("no hidden cases" in course.said)
        )
        return "A right answer" in report

    roster = "student,name,extension_days\nz1,Ann Lee,\nz2,Bo Ng,{}\n"
    course.grade(
        moodle("Ann Lee_1", WRONG),
        roster.format(0),
        options={"deadline.due": datetime.now() - timedelta(days=6)},
    )
    assert shows_the_case()
    (course.folder / "roster.csv").write_text(
        roster.format(5)
    )  # With three late days, that is two more to go.
    assert not shows_the_case()
    assert shows_the_case(release_hidden=True)
    course.grade(options={"deadline.due": ""})
    assert shows_the_case()


def test_work_cannot_carry_hidden_cases_into_a_public_checks_feedback(notebook, tmp_path, zipped):
    shown = "assert double(1) == 2, double(1)"
    (tmp_path / "work.ipynb").write_text(
        notebook(
            "def double(x):\n    ### BEGIN SOLUTION\n    return 2 * x\n    ### END SOLUTION",
            "assert double\n### BEGIN HIDDEN TESTS\nassert double(7654321) == 15308642\n### END HIDDEN TESTS",
            shown,
        )
    )
    api.import_tests(tmp_path / "work.ipynb", tmp_path / "doubling")
    course = Course(tmp_path / "doubling", tmp_path, zipped)
    keeps = notebook(
        "seen = []\ndef double(x):\n    seen.append(x)\n    return str(seen)", "assert double", shown
    )
    options = {"deadline.due": datetime.now() + timedelta(days=6), "deadline.zone": "UTC"}
    course.grade({"Ann Lee_1_assignsubmission_file_/work.ipynb": keeps}, options=options)

    def shows_the_input(**arguments):
        course.export("moodle", MOODLE + "Participant 1,Ann Lee,,2,\n", **arguments)
        api.export(course.out, "gradescope", tmp_path / "results.json", **arguments)
        return [
            "7654321, 1" in text
            for text in (*course.feedback.values(), (tmp_path / "results.json").read_text())
        ]

    assert shows_the_input() == [False, False]
    assert shows_the_input(release_hidden=True) == [True, True]


def test_a_report_opens_as_each_kind_of_file():
    page = "<head><style>p {}</style></head><h1>Zoë: $1 &lt; $2</h1><pre>a.\n:- halt.</pre><details>source</details>"
    assert FORMATS[".pl"](page).decode() == "% Zoë: $1 < $2\n%     a.\n%     :- halt.\n"
    assert compile(FORMATS[".py"](page), "feedback.py", "exec").co_names == ()
    nbformat.validate(notebook := nbformat.reads(FORMATS[".ipynb"](page).decode(), 4))
    assert "Zoë: $1 < $2" in notebook.cells[0].source
    assert "Zoë: $1 < $2" in pypdfium2.PdfDocument(FORMATS[".pdf"](page))[0].get_textpage().get_text_bounded()
    assert zipfile.Path(io.BytesIO(FORMATS[".zip"](page)), "feedback.html").read_text("utf-8") == page


def test_a_workbook_is_a_roster_and_a_template(course):
    def saved(name, *rows):
        book = openpyxl.Workbook()
        for row in rows:
            book.active.append(row)
        book.active["A2"].number_format = "0000"
        book.save(course.folder / name)
        return course.folder / name

    rows = [[1, datetime(2021, 4, 26, 21), date(2021, 4, 26)], [2.0, datetime(2021, 4, 24, 21), None]]
    roster = saved("roster.xlsx", ["student", "submitted", "due"], *rows)
    assert course.grade({"1/double.pl": RIGHT, "2/double.pl": RIGHT}) == {"1": 2, "2": 2}
    summary = api.grade(course.assignment, course.folder / "1.zip", course.out, roster=roster)
    assert [(row.student, row.total) for row in summary.rows] == [("0001", 2), ("2", 1.5)]
    sheet = saved("sheet.xlsx", *(line.split(",") for line in (CANVAS + "Bo,12,2,A,").split("\n")))
    api.export(course.out, "canvas", course.folder / "upload.csv", template=sheet)
    assert (course.folder / "upload.csv").read_text() == CANVAS + "Bo,12,2,A,1.5\n"
    with pytest.raises(InputError, match="cell B2, has a formula that was never worked out"):
        api.grade(
            course.assignment,
            course.folder / "1.zip",
            course.out,
            roster=saved("f.xlsx", ["student", "extension"], [1, "=1+1"]),
        )
