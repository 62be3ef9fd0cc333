"""`format_1` holds a course that the first release marked, with what that release wrote and exported.

Its roster and its options moved the deadline to 2027. Tutors gave marks, comments and days late, withdrew a comment
and picked a file. One student, di, left the download after being marked.
"""

import json
import shutil
import sqlite3
from contextlib import closing
from fractions import Fraction
from pathlib import Path

import pytest

from grader import api
from grader.gradebook import Gradebook, migration
from grader.gradebook.decisions import LATE, Item, Kind

FIXTURE = Path(__file__).with_name("format_1")


@pytest.fixture
def old(tmp_path):
    """The course, which has moved since it was marked."""
    course = shutil.copytree(FIXTURE, tmp_path / "course")
    (course / "doubling" / "settings.toml").rename(course / "doubling" / "assignment.toml")
    with closing(sqlite3.connect(course / "marks" / "gradebook.sqlite")) as database:
        database.executescript((FIXTURE / "gradebook.sql").read_text("utf-8"))
    return course


def dump(path):
    with closing(sqlite3.connect(path)) as database:
        return [*database.iterdump(), database.execute("PRAGMA user_version").fetchone()]


def entries(course):
    with Gradebook(course / "marks") as book:
        return {entry.student: entry for entry in book.entries()}


def grade(course):
    return api.grade(course / "doubling", course / "class", course / "marks", jobs=1)


def includes(new, old):
    """Whether JSON has every key and value of older JSON."""
    if isinstance(old, dict):
        return all(key in new and includes(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(includes, new, old))
    return new == old


def test_it_opens_whole_and_exports_what_the_release_did(old):
    before = dump(old / "marks" / "gradebook.sqlite")
    api.export(old / "marks", "json", old / "new.json", allow_pending=True)
    assert includes(
        json.loads((old / "new.json").read_bytes()), json.loads((FIXTURE / "export.json").read_bytes())
    )
    assert (old / "marks" / "marks.csv").read_bytes() == (FIXTURE / "marks" / "marks.csv").read_bytes()
    assert not list((old / "marks").glob("marks-edited-*"))
    assert dump(old / "marks" / migration.BACKUP) == before


def test_decisions_come_back_with_their_types(old):
    found = entries(old)
    assert found["bo"].decisions[Item(Kind.MARK, "Q2-rubric-1")].value == Fraction(1, 3)
    assert (found["cy"].decisions[LATE].value, found["cy"].decisions[LATE].reason) == (1, "She was ill.")
    assert found["ada"].decisions[Item(Kind.MARK, "Q2-rubric-1")].who == "Lee"
    with Gradebook(old / "marks") as book:
        assert list(map(str, book.comments("Q1").values())) == ["Mind the sign.", "Withdrawn."]
        assert list(map(str, book.comments("Q2").values())) == ["Good: it argues <well>."]
    assert found["ada"].comments("Q1") == []


def test_marking_again_keeps_the_settings_moves_nothing_and_flags_nothing(old):
    assert not any(entry.flags for entry in entries(old).values())
    summary = grade(old)
    assert (summary.marked, summary.moves) == (3, {})
    assert summary.settings == ["--option strict=true", "--option deadline.due=2027-04-23T22:00:00"]
    assert not any(entry.flags for entry in entries(old).values())
    assert (old / "marks" / "marks.csv").read_bytes() == (FIXTURE / "marks" / "marks.csv").read_bytes()


def test_a_student_who_had_left_returns_with_their_marks(old, make_class):
    make_class(
        old / "class",
        {"di": {"double.pl": "double(X, Y) :- Y is X * 2.\n", "essay.docx": "The essay of di.\n"}},
    )
    grade(old)
    assert (entries(old)["di"].total, entries(old)["di"].status) == (5, "complete")


def test_an_upgrade_that_breaks_off_changes_nothing(old, monkeypatch):
    before, run_script = dump(old / "marks" / "gradebook.sqlite"), migration.run_script

    def interrupted(sql, name):
        run_script(sql, name)
        if name != "schema.sql":
            raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(migration, "run_script", interrupted)
        with pytest.raises(KeyboardInterrupt):
            Gradebook(old / "marks")
    assert dump(old / "marks" / "gradebook.sqlite") == before
    assert entries(old)["ada"].total == 4.5
