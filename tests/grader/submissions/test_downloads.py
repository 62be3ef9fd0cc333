import os
import stat
import tarfile
import zipfile
from datetime import UTC, datetime, timedelta

import pytest

from grader.authoring.config import FileSettings
from grader.errors import InputError
from grader.submissions import choose_files, read_class, submission

NAMES = ["part1.ipynb", "part1.pdf", "part2.pl"]
WANTED = {"one": FileSettings(names=NAMES[:2]), "two": FileSettings(names=NAMES[2:])}
AT = "Duce_A_2_m_okoro_attempt_2021-04-"
RECEIPT = """Name: Mina Okoro (m_okoro)
Assignment: Duce_A_2
Date Submitted: {date}
Current Grade: Needs Grading

Comments:
Sorry: I began on 1 April 2021 at 9:00 AM UTC

Files:
\tOriginal filename: Part2 (1).PL
\tFilename: {at}23-21-58-02_Part2%20%281%29.PL
"""
YAML = """---
submission_9001:
  :submitters:
  - :name: Mina Okoro
    :sid: 0512345
    :email: mina@example.edu
  - :name: Jo Dijk
    :sid:
    :email: jo@example.edu
  :created_at: 2021-04-23 11:58:02.120000000 Z
  :history:
  - :created_at: 2021-04-29 09:00:00.000000000 Z
    :id: 8950
submission_9002:
  :submitters:
  - :sid: '7'
  :created_at: 2021-04-23 11:00:00.000000000 Z
"""


@pytest.fixture(params=["zipped", "unpacked", "zipped in a folder", "tarred"])
def read(request, tmp_path, make_class, zipped, tarred):
    def read_download(files):
        if request.param == "unpacked":
            return read_class(make_class(tmp_path, {"download": files}) / "download", NAMES)
        if request.param == "tarred":
            (path := tmp_path / "download.tar.gz").write_bytes(tarred(files, "w:gz"))
        else:
            folder = "export/" * (request.param != "zipped")
            clutter = {"__MACOSX/export/._x": "", f"{folder}.DS_Store": ""}
            (path := tmp_path / "download.zip").write_bytes(
                zipped({folder + n: c for n, c in files.items()} | clutter)
            )
        return read_class(path, NAMES)

    return read_download


def programs(download):
    """What each student's part2.pl holds."""
    choices = {work.student: (work, choose_files(work, WANTED)["two"]) for work in download.submissions}
    return {
        student: work.path(choice.taken["part2.pl"]).read_text()
        if choice.taken
        else choice.is_pending and "person"
        for student, (work, choice) in choices.items()
    }


def test_a_folder_for_each_student(read, zipped, tarred):
    nested = zipped({"ass/code.tgz": tarred({"./src/Part2.pl": "b"}, "w:gz"), "__MACOSX/ass/._part2.pl": ""})
    download = read(
        {"ada/part2.pl": "a", "bo/work.ZIP": nested, "Zoë/x/y/part2.pl.txt": "z", "notes.txt": ""}
    )
    assert (programs(download), download.loose) == ({"Zoë": "z", "ada": "a", "bo": "b"}, ["notes.txt"])


def test_a_file_for_each_student(read, zipped):
    files = {"z1.pl": "1", "z1.ipynb": "", "z2_part2.pl": "2", "z2_part1.pdf": "", "part2-z3.PL": "3"}
    download = read(
        files | {"0004.zip": zipped({"part2.pl": "4"}), "m.okoro.pl.txt": "5", "part2_5123456.pl": "6"}
    )
    assert programs(download) == {
        "z1": "1",
        "z2": "2",
        "z3": "3",
        "0004": "4",
        "m.okoro": "5",
        "5123456": "6",
    }


def test_among_folders_a_file_is_a_student_only_if_it_is_named_like_one(read):
    download = read(
        {"z01/part2.pl": "1", "z02/part2.pl": "2", "z03/a.pl": "3", "z04.pl": "4", "handout.pdf": ""}
    )
    assert (list(programs(download)), download.loose) == (["z01", "z02", "z03", "z04"], ["handout.pdf"])


def test_canvas(read):
    download = read(
        {
            "okoromina_4021_880017_part2.pl": "a",
            "okoromina_4021_880018_my_12_34_notes.txt": "",
            "van_dijkjö_LATE_4022_880093_part2-1.pl": "b",
            "old_late_4024_880094_part2.pl": "e",
            "anon_x7Qp2_880101_part2.pl": "c",
            "LATE_anon_k3Zr8_880102_part2.pl": "d",
            "lisam_4023_text.html": "<p>typed",
            "z7/part2.pl": "by email",
        }
    )
    assert programs(download) == {
        "4021": "a",
        "4022": "b",
        "4023": "person",
        "4024": "e",
        "k3Zr8": "d",
        "x7Qp2": "c",
        "z7": "by email",
    }
    assert [work.student for work in download.submissions if work.receipt.flagged_late] == [
        "4022",
        "4024",
        "k3Zr8",
    ]
    assert list(download.submissions[0].files) == ["part2.pl", "my_12_34_notes.txt"]


def test_moodle(read):
    download = read(
        {
            "Mina Okoro_30417_assignsubmission_file/part2.pl": "a",
            "Jo Dijk_30418_assignsubmission_file_/part2.pl": "b",
            "Sam Li_30419_assignsubmission_file_part2.pl": "c",
            "Sam Li_30419_assignsubmission_onlinetext_/onlinetext.html": "",
            "Participant_30420_assignsubmission_onlinetext/onlinetext.html": "",
        }
    )
    assert programs(download) == {"30417": "a", "30418": "b", "30419": "c", "30420": "person"}
    assert download.submissions[0].receipt.name == "Mina Okoro"


@pytest.mark.parametrize(
    ("date", "offset"),
    [
        ("Friday, April 23, 2021 9:58:02 PM AEST", 10),
        ("Friday, 23 April 2021 21:58:02 o'clock BST", 1),
        ("Freitag, 23. April 2021 21:58 Uhr CEST", 2),
        ("Friday, April 23, 2021 9:58:02 PM", None),
    ],
)
def test_blackboard_takes_the_latest_attempt(read, date, offset):
    download = read(
        {
            f"{AT}22-09-00-00_part2.pl": "old",
            f"{AT}22-09-00-00_part1.pdf": "",
            f"{AT}23-21-58-02.txt": RECEIPT.format(date=date, at=AT),
            f"{AT}23-21-58-02_Part2%20%281%29.PL": "new",
            "Duce_A_2_j_dijk_attempt_2021-04-20-10-00-00_part2.pl": "b",
        }
    )
    assert programs(download) == {"j_dijk": "b", "m_okoro": "new"}
    work = download.submissions[1]
    [time] = work.receipt.submitted
    assert (time.replace(tzinfo=None), time.utcoffset()) == (
        datetime(2021, 4, 23, 21, 58, 2),
        offset and timedelta(hours=offset),
    )
    only_earlier = choose_files(work, WANTED)["one"]
    assert (only_earlier.is_pending, "part1.pdf" in only_earlier.problem) == (True, True)


def test_gradescope_gives_a_teams_work_to_each_member(read):
    download = read(
        {"submission_metadata.yml": YAML, "submission_9001/part2.pl": "a", "submission_9003/part2.pl": "c"}
    )
    assert programs(download) == {
        "0512345": "a",
        "7": "person",
        "jo@example.edu": "a",
        "submission_9003": "c",
    }
    assert download.submissions[0].receipt.submitted == (datetime(2021, 4, 23, 11, 58, 2, tzinfo=UTC),)


@pytest.mark.parametrize("folders", [("thu11-oboe/", "fri09-tuba/"), ("all/", "all/"), ("", "")])
def test_give(read, tarred, folders):
    log = "Submission Fri Apr 23 10:00:00 2021 1 x y [on time]\nSubmission Sat Apr 24 21:58:02 2021 1 x y [1 day late]\n"
    download = read(
        {
            f"{folders[0]}5123456/submission.tar": tarred({"part2.pl": "new"}),
            f"{folders[0]}5123456/sub1.tar": tarred({"part2.pl": "old"}),
            f"{folders[0]}5123456/log": log,
            f"{folders[1]}0123457/submission.tar": tarred({"part2.pl": "b"}, "w:gz"),
            "give.spec": "",
        }
    )
    assert (programs(download), download.loose) == ({"0123457": "b", "5123456": "new"}, ["give.spec"])
    assert download.submissions[1].receipt.submitted == (datetime(2021, 4, 24, 21, 58, 2),)


def test_the_only_student_is_not_taken_for_the_class(make_class, tmp_path):
    make_class(tmp_path, {"ada": {"a/part2.pl": "1", "b/part2.pl": "2"}})
    assert programs(read_class(tmp_path, NAMES)) == {"ada": "person"}


def test_the_output_folder_is_no_student(make_class, tmp_path):
    make_class(tmp_path, {"ada": {}, "marks": {}, ".git": {}, os.fsdecode(b"caf\xe9"): {}})
    download = read_class(tmp_path, skip=tmp_path / "marks")
    assert [work.student for work in download.submissions] == ["ada", "caf\\xe9"]


def test_what_is_unsafe_is_refused_for_that_student_alone(tmp_path, zipped, tarred, monkeypatch):
    monkeypatch.setattr(submission, "MOST_MB", 1)
    link, zip_link = tarfile.TarInfo("part2.pl"), zipfile.ZipInfo("link/part2.pl")
    link.type, link.linkname, zip_link.external_attr = tarfile.SYMTYPE, "../ada/part2.pl", stat.S_IFLNK << 16
    deep = zipped({"part2.pl": "d"})
    for _ in range(5):
        deep = zipped({"again.zip": deep})
    files = {
        "ada/part2.pl": "a",
        "climbs/../../part2.pl": "x",
        "climbs inside/w.zip": zipped({"../../../part2.pl": "x", "/part2.pl": "x", "..\\part2.pl": "x"}),
        zip_link: "../ada/part2.pl",
        "link inside/w.tar": tarred({"part2.pl": link}),
        "large/part2.pl": bytes(2 << 20),
        "large inside/w.zip": zipped({"part2.pl": bytes(2 << 20)}),
        "large stream/w.tgz": tarred({"part2.pl": bytes(2 << 20)}, "w:gz"),
        "deep/w.zip": deep,
        "damaged/w.zip": zipped({"part2.pl": "x"})[:-30],
        "partly/w.zip": zipped({"../x": "", "part2.pl": "p"}),
        "../outside.pl": "x",
    }
    (source := tmp_path / "download.zip").write_bytes(zipped(files))
    (scratch := tmp_path / "a" / "b" / "scratch").mkdir(parents=True)
    download = read_class(source, NAMES, scratch=scratch)
    assert {student: text for student, text in programs(download).items() if text != "person"} == {
        "ada": "a",
        "partly": "p",
    }
    assert [work.student for work in download.submissions if not work.refused] == ["ada"]
    assert (len(download.submissions), download.loose) == (11, ["../outside.pl"])
    assert {path.parent for path in tmp_path.rglob("*") if path.is_file()} == {tmp_path, scratch}


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("a.zip", b"PK\x03\x04 cut off", "download it again"),
        ("a.tgz", b"<html>", "not a zip or tar"),
        ("a.rar", b"", "is a file"),
    ],
)
def test_a_download_that_cannot_be_read(tmp_path, name, content, words):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=words):
        read_class(tmp_path / name, NAMES)


def test_canvas_names_hold_combining_marks_and_groups_numbers(read):
    files = {
        "शर्माराहुल_103_5003_part2.pl": "a",
        "team_1_101_5001_part2.pl": "b",
        "li_14_5004_5123456_part2.pl": "c",
    }
    assert programs(read(files)) == {"103": "a", "101": "b", "14": "c"}


def test_of_a_file_sent_to_canvas_twice_the_later_is_marked(read):
    files = {
        "annlee_11_900_part2-1.pl": "new",
        "annlee_11_500_part2.pl": "old",
        "annlee_11_1000_data-1.csv": "",
    }
    download = read(files)
    assert (programs(download), list(download.submissions[0].aside)) == (
        {"11": "new"},
        ["earlier upload/part2.pl"],
    )


@pytest.mark.parametrize("others", [0, 6])
@pytest.mark.parametrize(
    "name", ["Lab_eve_attempt_2026-04-01-10-00-00_part2.pl", "x_3_assignsubmission_file_part2.pl"]
)
def test_one_student_cannot_change_the_layout(make_class, tmp_path, name, others):
    files = {f"eve_17_507_{name}": "", **{f"bo_{n}_50{n}_part2.pl": "" for n in range(others)}}
    download = read_class(make_class(tmp_path, {"download": files}) / "download", NAMES)
    assert (download.layout, len(download.submissions), download.loose) == (
        "a Canvas download",
        others + 1,
        [],
    )


def test_an_id_in_two_cases_is_one_student(read):
    assert (
        programs(read({"Z51_part2.pl": "a", "z51_part1.pdf": "", "z52.pl": "b", "z53.pl": "c"}))["z51"] == "a"
    )


def test_moodle_3_shows_teams_by_their_names_and_files(read):
    people = {
        "Lab-1-Ann Lee_1": "a",
        "Lab-1-Jean-Luc Ng_2": "a",
        "Lab-2-Cy Diaz_3": "a",
        "Lab-3-Di Li_4": "b",
    }
    download = read({f"{who}_assignsubmission_file_/part2.pl": text for who, text in people.items()})
    assert [work.receipt.team for work in download.submissions] == ["Lab-1", "Lab-1", "Lab-2", "Lab-3"]
