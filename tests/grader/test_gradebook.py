import sqlite3
from contextlib import closing

import pytest

from grader.errors import InputError
from grader.gradebook import Gradebook


def test_a_result_is_read_back_whole(mark_duce, right, tmp_path):
    result = mark_duce(right.replace("subset(B2, B1),", "").replace("gensym(z, Z)", "Z = z") + "a(X).").result
    with Gradebook(tmp_path / "book") as book:
        book.add(result, "student.html")
    with Gradebook(tmp_path / "book") as book:
        assert list(book.results()) == [result]


def test_a_run_that_breaks_off_leaves_the_last_one(mark_duce, right, tmp_path):
    with Gradebook(tmp_path / "book") as book:
        book.add(mark_duce(right).result, "student.html")
    with pytest.raises(KeyboardInterrupt), Gradebook(tmp_path / "book") as book:
        book.clear()
        raise KeyboardInterrupt
    with Gradebook(tmp_path / "book") as book:
        assert [result.earned for result in book.results()] == [10]


def test_a_second_run_is_refused(tmp_path):
    with Gradebook(tmp_path / "book"), pytest.raises(InputError, match="in use"):
        Gradebook(tmp_path / "book").__enter__()


def test_a_later_format_or_another_file_is_left_alone(tmp_path):
    with closing(sqlite3.connect(tmp_path / "later")) as later:
        later.executescript("CREATE TABLE t (a); PRAGMA user_version = 99")
    (tmp_path / "other").write_text("no database, but someone's notes" * 10)
    for name, words in ("later", "format is 99"), ("other", "not a database"):
        before = (tmp_path / name).read_bytes()
        with pytest.raises(InputError, match=words):
            Gradebook(tmp_path / name).__enter__()
        assert (tmp_path / name).read_bytes() == before


def test_the_versions_are_recorded(demo):
    with Gradebook(demo[0] / "gradebook.sqlite") as book:
        assert {"ilp-grader", "Python", "SWI-Prolog"} <= book.get("versions").keys()
