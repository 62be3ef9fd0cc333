import json
import zipfile

import pytest

from grader import api
from grader.errors import InputError
from grader.gradebook.decisions import Item, Kind

CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Quiz (7),Doubling (12),Current Score\r
    Points Possible,,,,,10.00,5.00,(read only)\r
"Müller, Ada",41,0001,ada,"Tue ""15""\",7.50,{},75\r
=Bo,42,0002,bo,Tue15,,EX,\r
Cy,43,0003,cy,Tue15,,{},\r
Eve,45,0005,eve,Tue15,,1.00,\r
"Student, Test",49,,3f9a,Tue15,,,\r
"""
MOODLE = """Identifier,"Full name","Email address",Grade,"Maximum Grade","Grade can be changed","Feedback comments"
"Participant 31","Ada M",ada@example.edu,{},5.00,Yes,{}
"Participant 32","Bo B",bo@example.edu,{},5.00,Yes,"My own
words"
"Participant 33","Cy C",cy@example.edu,,5.00,No,
"""
BLACKBOARD = '"Last Name"\t"Username"\t"Student ID"\t"Doubling [Total Pts: 5 Score] |55"\n"Müller"\t"ada"\t"01"\t"{}"\n'


@pytest.fixture
def export(course, tmp_path):
    course.decide("ada", Item(Kind.MARK, "Q2-rubric-1"), "2.5")

    def run(system, sheet, **arguments):
        (tmp_path / "sheet.csv").write_bytes(sheet.encode() if isinstance(sheet, str) else sheet)
        arguments = {"template": tmp_path / "sheet.csv", "allow_pending": True} | arguments
        done = api.export(course.out, system, tmp_path / "upload.csv", **arguments)
        return (tmp_path / "upload.csv").read_bytes(), done

    return run


def test_canvas_gets_only_who_the_students_are_and_the_marks_that_change(export):
    upload = """Student,ID,SIS User ID,SIS Login ID,Section,Doubling (12)\r
    Points Possible,,,,,5.00\r
"Müller, Ada",41,0001,ada,"Tue ""15""\",4.5\r
Cy,43,0003,cy,Tue15,0\r
"""
    for encoding in "cp1252", "utf-8-sig":
        sheet, done = export("canvas", CANVAS.format("", "").encode(encoding))
        assert sheet == upload.encode(encoding)
    assert done.changes[0] == "The upload enters 2 new marks, changes 0, and leaves 0 as they are."
    assert done.warnings[1:4] == [
        "1 student with a mark could not be found in the sheet: `di`.",
        "Left as it was for 1 student, excused or locked: `bo`.",
        "Left as it was for 1 student with no work: `0005`.",
    ]
    headings, points, *students = CANVAS.format("", "").splitlines(keepends=True)
    assert export("canvas", "".join([headings, *students, points.rstrip()]))[0] == upload.encode()
    european = "Student;ID;SIS Login ID;Section;X (1)\nPoints Possible;;;;5,00\nAda;41;ada;T;{}\n"
    assert export("canvas", european.format(""), column="X")[0] == european.format("4,5").encode()


def test_moodle_gets_marks_comments_and_feedback_files(export, course):
    course.comment("ada", "Q2", "<b>, no")
    sheet, done = export("moodle", MOODLE.format("", "", ""))
    assert sheet.decode() == MOODLE.format(
        "4.5", '"Marks by question: Q1 2/2, Q2 2.5/3. Q2: &lt;b&gt;, no"', "2"
    )
    assert b"ada@example.edu,4.5," in export("moodle", MOODLE.format("", "", "").replace("Grade", "GRADE"))[0]
    with zipfile.ZipFile(done.feedback) as packed:
        assert packed.namelist() == [
            f"{who}_assignsubmission_file_feedback.html" for who in ("Ada M_31", "Bo B_32")
        ]
        assert "&lt;b&gt;, no" in packed.read(packed.namelist()[0]).decode()


def test_blackboard_keeps_its_encoding_and_quotes(export):
    assert export("blackboard", BLACKBOARD.format("").encode("utf-16"))[0] == BLACKBOARD.format("4.5").encode(
        "utf-16"
    )


def test_what_could_give_a_wrong_mark_is_refused(export, tmp_path):
    sheet = CANVAS.format("", "")
    headings, points, *students = sheet.splitlines(keepends=True)
    for system, template, arguments, words in [
        ("canvas", "".join([headings, *students, points]), {"column": "Quiz"}, "out of 10"),
        (
            "canvas",
            "".join([headings, *students]),
            {"scale": True},
            "does not say what the assignment is out of",
        ),
        ("canvas", sheet, {"allow_pending": False}, "pending for 3 students"),
        (
            "canvas",
            sheet.replace("Doubling", "Other"),
            {},
            "Give --column with one of: 'Quiz .7.', 'Other .12.'",
        ),
        ("canvas", sheet, {"column": "Quiz"}, "out of 10, and here it is out of 5"),
        ("moodle", sheet, {}, "not a sheet from Moodle"),
        ("canvas", sheet, {"template": None}, "Give your own sheet"),
        ("blackboard", BLACKBOARD.replace("ada", "zed"), {}, "No one who has a mark"),
    ]:
        with pytest.raises(InputError, match=words):
            export(system, template, **arguments)
    assert not (tmp_path / "upload.csv").exists()
    assert b'""",9\r' in export("canvas", sheet, column="7", scale=True, overwrite=True)[0]


def test_json_has_the_history_and_gradescope_a_score(export, course, tmp_path):
    ada = json.loads(export("json", "", template=None)[0])["students"][0]
    assert (ada["total"], ada["marks"], ada["history"][-1]["who"]) == (4.5, {"Q1": 2, "Q2": 2.5}, "Kim")
    assert json.loads(export("gradescope", "", template=None)[0])["ada"]["score"] == 4.5
    with pytest.raises(InputError, match="still needed"):
        api.export(course.out, "json", course.out / "gradebook.sqlite")
