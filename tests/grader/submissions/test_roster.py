from datetime import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.errors import InputError
from grader.results import Receipt
from grader.submissions import Submission
from grader.submissions.owners import find_owners
from grader.submissions.roster import read_roster
from grader.submissions.times import Unclear, read_time

CLEAN = "student,name,submitted,extension_days\n007,Zoë Müller,2021-04-23 21:58,\n008,Jo Dijk,2021-05-02 09:05,1.5\n"
CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Duce (7712)
,,,,,Manual Posting
    Points Possible,,,,,20.00
"Okoro, Mina",4021,0004022,z0004022,Tue15,
"Dijk, Jo",4022,5123457,z5123457,Tue15,
"Student, Test",4099,,3f9a,Tue15,
"""
MOODLE = """Identifier,Full name,Email address,Status,Group,Grade,Last modified (submission)
Participant 12,Mina Okoro,mina@example.edu,Submitted for grading - 1 day late,Red,,"Saturday, 24 April 2021, 9:58 PM"
Participant 13,Jo Dijk,jo@example.edu,"No submission - Extension granted until: Monday, 26 April 2021, 10:00 PM",Red,,-
Participant 14,Sam Li,sam@example.edu,No submission,Blue,,-
"""


@pytest.fixture
def roster(tmp_path):
    def read(content):
        (tmp_path / "roster.csv").write_bytes(content.encode() if isinstance(content, str) else content)
        return read_roster(tmp_path / "roster.csv")

    return read


def work(student, name="", **ids):
    start = {"canvas": f"{name}_{student}_9_", "moodle": f"{name}_{student}_assignsubmission_file_"}
    receipt = Receipt(name, ids, origin=student, return_as=start.get(next(iter(ids), ""), ""))
    return Submission(student, {"file": student}, receipt=receipt)


def owners(submissions, sheet):
    """The work of each student who has any. Work that is in doubt is under `?` and its own id."""
    found = zip(submissions, find_owners(submissions, [], sheet, {}).download, strict=True)
    return {
        ("?" if its.doubt else "") + person.student: work.student
        for work, its in found
        for person in its.people
    }


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN,
        CLEAN + "Total,,,1.5\n",
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("cp1252"),
        CLEAN.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
        "sep=;\n" + CLEAN.replace(",", ";").replace("1.5", "1,5"),
        "Class list, term 1\n\n" + CLEAN.replace("\n", ",,\r") + ",,,\r",
        CLEAN.replace("student,name,submitted,extension_days", " Student , NAME,Submitted ,Extension days"),
        CLEAN.replace("2021-04-23", "23/04/2021").replace("2021-05-02", "2/5/21"),
        CLEAN.replace("2021-04-23 21:58", "4/23/2021 9:58 PM").replace("2021-05-02", "5/2/2021"),
        CLEAN.replace("2021-04-23 21:58", "44309.91527778").replace("1.5", "1.5 days"),
        CLEAN.replace("007", '="007"').replace("008", "'008\u00a0") + CLEAN.split("\n")[1],
    ],
)
def test_a_roster_reads_the_same_however_it_was_saved(roster, saved):
    assert [
        (p.student, p.receipt.name, p.receipt.submitted, p.receipt.extension_days)
        for p in roster(saved).people
    ] == [
        ("007", "Zoë Müller", (datetime(2021, 4, 23, 21, 58),), 0),
        ("008", "Jo Dijk", (datetime(2021, 5, 2, 9, 5),), 1.5),
    ]


@pytest.mark.parametrize(
    ("saved", "words"),
    [
        ("student,submitted\na,03/04/2021 10:00", "line 2: '03/04/2021 10:00' is ambiguous"),
        ("student,due\na,23/04/2021\nb,04/25/2021\nc,1/2/2021", "line 4: '1/2/2021' is ambiguous"),
        ("student,submitted\na,21:58", "lacks its day"),
        ("student,submitted\na,yesterday", "is not a date"),
        ("student,submitted\na,2021-04-23 21:58 XYZ", "zone that is not known"),
        ("student,extension_days\na,a week", "not a number of days"),
        ("student,extention_days\na,2", "Call it extension_days"),
        ("student,extension_days\na,1\nA,2", "twice, on lines 2 and 3"),
        ("student,name\n5.12346E+11,Mina", "rounded the id"),
        ("student,name\n,Mina", "line 2, has no student's id"),
        ("student,name\na,Okoro, Mina", "more cells"),
        ('student,name\na,"Mina\nb,Jo\n', "quotation mark"),
        ("student,due,Due\na,,", "two columns"),
        ("who,name\na,b", "no line of headings"),
        ("student\n", "lists no students"),
        (b"PK\x03\x04\x14", "save the sheet as CSV"),
    ],
)
def test_what_is_unclear_gets_its_line_and_cause(roster, saved, words):
    with pytest.raises(InputError, match=words):
        roster(saved)


@pytest.mark.parametrize(
    "text",
    ["2021-04-23T11:58:00Z", "2021-04-23 21:58 +1000", "23 Apr 2021 9.58pm AEST", "2021-04-23 21:58 GMT+10"],
)
def test_a_zone_is_heeded(text):
    assert read_time(text) == (datetime.fromisoformat("2021-04-23T21:58+10:00"),)


@given(st.lists(st.sampled_from([*"0123456789:/-+. TZ,", "2021", "Apr", "PM", "UTC", "99999"])).map("".join))
def test_any_text_is_a_time_or_is_refused(text):
    try:
        assert all(time.year >= 1970 and time.isoformat() for time in read_time(text))
    except Unclear as error:
        assert "Write it as" in str(error)


def test_canvas_ids_are_joined_only_to_canvas_ids(roster):
    submissions = [work("4022", canvas="4022"), work("5123457", canvas="5123457")]
    assert owners(submissions, roster(CANVAS)) == {
        "5123457": "4022",
        "5123457 (not on the roster)": "5123457",
    }


def test_folders_are_joined_by_any_id_in_any_case(roster):
    assert owners([work("Z0004022"), work("5123457")], roster(CANVAS)) == {
        "0004022": "Z0004022",
        "5123457": "5123457",
    }


def test_a_lost_zero_or_letter_is_forgiven_only_where_one_person_fits(roster):
    sheet = roster("student\n123\nz456\n0789\nz789\n007\n7\ns55\n")
    found = owners([work("00123"), work("456"), work("789"), work("007"), work("z55")], sheet)
    assert {student: file for student, file in found.items() if file} == {
        "123": "00123",
        "z456": "456",
        "?789": "789",
        "007": "007",
        "z55": "z55",
    }


def test_names_join_only_what_has_no_shared_id_and_only_if_they_are_unique(roster):
    sheet = roster("student,name\nz1,Mina Okoro\nz2,Sam Li\nz3,Sam Li\nz4,Jo Dijk\n")
    submissions = [
        work("41", "okoromina", canvas="41"),
        work("42", "lisam", canvas="42"),
        work("z9", "Jo Dijk"),
    ]
    assert owners(submissions, sheet) == {"z1": "41", "?42": "42", "z4": "z9"}


def test_moodles_worksheet_gives_times_extensions_and_teams(roster):
    mina, jo, _ = (person.receipt for person in roster(MOODLE).people)
    assert (mina.submitted, mina.flagged_late) == ((datetime(2021, 4, 24, 21, 58),), True)
    assert (jo.submitted, jo.due) == ((), (datetime(2021, 4, 26, 22),))
    assert owners([work("14", "Red", moodle="14")], roster(MOODLE)) == {"12": "14", "13": "14"}


def test_the_wrong_roster_is_refused(roster):
    with pytest.raises(InputError, match="No one in the download is on the roster"):
        owners([work("ada")], roster(CLEAN))


def test_a_plain_roster_may_hold_a_systems_numbers_if_the_class_or_the_name_shows_it(roster):
    works = [work(number, "Participant", moodle=number) for number in ("11", "12", "13")]
    assert owners(works, roster("student\n11\n12\n14\n")) == {"11": "11", "12": "12", "13": "13"}
    assert "?11 (not on the roster)" in owners(works, roster("student\n11\n21\n22\n"))
    works[0] = work("11", "Sam Li", moodle="11")
    assert owners(works, roster("student,name\n11,Sam Li\n21,Sam Li\n22,Jo Dijk\n"))["11"] == "11"
    with pytest.raises(InputError, match="No one"):
        owners(works, roster("student number\n11\n12\n13\n"))


def test_an_exact_id_joins_under_a_new_name_and_a_similar_one_does_not(roster):
    assert owners([work("4021", "smithmina", canvas="4021")], roster(CANVAS)) == {"0004022": "4021"}
    assert owners([work("7", "Jo Dijk", sid="7")], roster(CLEAN)) == {"008": "7"}
    assert owners([work("7", "Sam Li", sid="7")], roster(CLEAN)) == {"?7": "7"}


def test_canvas_test_student_is_left_out_when_names_have_two_columns(roster):
    sheet = roster("LastName;FirstName;ID;SIS User ID;Section\nOkoro;Mina;4021;z1;A\nStudent;Test;4099;;A\n")
    assert [person.student for person in sheet.people] == ["z1"]


def test_a_cell_may_hold_a_whole_typed_submission(roster):
    assert len(roster(f'Identifier,Online text\nParticipant 1,"{"x" * 200_000}"\n').people) == 1


def test_other_headings_of_times_are_read(roster):
    one, other = roster(
        "student,Timestamp,deadline,New due date,Extra days\na,2021-04-25 09:00,2021-04-23 22:00,2021-04-26 22:00,\n"
        "b,,2021-04-23 22:00,,2\n"
    ).people
    assert (one.receipt.submitted, one.receipt.due) == (
        (datetime(2021, 4, 25, 9),),
        (datetime(2021, 4, 26, 22),),
    )
    assert (other.receipt.due, other.receipt.extension_days) == ((datetime(2021, 4, 23, 22),), 2)
    with pytest.raises(InputError, match="'Timestamp' and 'Date submitted' disagree"):
        roster("student,Timestamp,Date submitted\na,2021-04-25 09:00,2021-04-23 09:00\n")


@pytest.mark.parametrize(
    ("saved", "unread"),
    [
        (
            "student,Until,Slip tokens,Granted,Mark,Tutorial day\na,26 April,2,3 days,7,Tue15\n",
            ["Until", "Slip tokens", "Granted"],
        ),
        (
            "Identifier,Cut-off date,Last modified (grade),Marker\nParticipant 1,3 May 2021,3 May 2021,May\n",
            [],
        ),
        ("Username,Last Access,Late days [Total Pts: 5] |7\na,2021-04-23 09:00,2\n", []),
        ("Student,ID,Section,Day 3 lab (9)\nAnn,1,3 May,2\n", []),
        ("SID,Lateness (H:M:S),Quiz - Submission Time\n1,00:00:00,2021-04-23 09:00\n", []),
    ],
)
def test_unread_columns_of_dates_or_days_are_found_but_not_a_systems_own(roster, saved, unread):
    assert roster(saved).unread == unread
