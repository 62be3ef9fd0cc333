import pytest

from grader.authoring.lockfile import LOCK, Lock, lock_text, read_lock
from grader.errors import InputError

TEXT = lock_text(Lock("abc", {"few": ["[1]", "['é']"], "more": ['[{"a":1}]']}))


def test_a_lock_is_refused_or_holds_lines_of_text(fuzz, tmp_path):
    def read(text):
        (tmp_path / LOCK).write_text(text, "utf-8")
        lock = read_lock(tmp_path)
        for part in lock.fingerprint, *lock.cases, *(case for cases in lock.cases.values() for case in cases):
            assert b"\n" not in part.encode()

    fuzz(read, [TEXT], InputError)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_lock_that_windows_saved_is_the_same(tmp_path, encoding):
    (tmp_path / LOCK).write_text(TEXT, encoding, newline="\r\n")
    assert lock_text(read_lock(tmp_path)) == TEXT


@pytest.mark.parametrize(
    "line", ["<<<<<<< HEAD", '{"set": "few", "case": 1}', '{"set": "few", "case": "[1]\\n[2]"}']
)
def test_damage_is_named_by_its_line(tmp_path, line):
    (tmp_path / LOCK).write_text(f"{TEXT}\n{line}\n")
    with pytest.raises(InputError, match="damaged at line 6"):
        read_lock(tmp_path)
