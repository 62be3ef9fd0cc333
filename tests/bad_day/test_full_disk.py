"""A disk fills up. Each is a small tmpfs that only the test's own processes see."""

import ctypes
import shutil
import subprocess
import time
import zipfile
from contextlib import suppress

import pytest

from grader import api
from grader.errors import InputError
from grader.execution.sandbox.scratch import NoRoom
from grader.gradebook import Gradebook

CLONE_NEWNS = 0x20000
RIGHT, WRONG = "double(X, Y) :- Y is X + X.\n", "double(X, X).\n"


@pytest.fixture
def on_small_disk(launch):
    """Run a function in a process to which a folder is a disk of its own."""
    if not shutil.which("unshare") or subprocess.run(["unshare", "-m", "true"], check=False).returncode:
        pytest.skip("this user may not mount a disk")

    def run(folder, options, function):
        def main():
            assert ctypes.CDLL(None).unshare(CLONE_NEWNS) == 0
            subprocess.run(["mount", "--make-rprivate", "/"], check=True)
            subprocess.run(["mount", "-t", "tmpfs", "-o", options, "tmpfs", folder], check=True)
            function()

        folder.mkdir(exist_ok=True)
        assert launch(main).status() == 0

    return run


def fill(folder, leaving=0):
    """Returns the file that takes the room."""
    (ballast := folder / "ballast").unlink(missing_ok=True)
    ballast.write_bytes(bytes(max(shutil.disk_usage(folder).free - leaving, 0)))
    return ballast


def recorded(out):
    with Gradebook(out) as book:
        return {entry.student: sum(c.earned for c in entry.automatic.checks) for entry in book.entries()}


def test_wherever_the_marks_run_out_of_room_none_is_wrong_and_the_run_resumes(
    make_assignment, make_class, tmp_path, on_small_disk, by_hand, marks, replay, monkeypatch
):
    assignment, disk = make_assignment(), tmp_path / "disk"
    source = make_class(tmp_path / "class", {"ada": {"double.pl": RIGHT}, "bo": {"double.pl": WRONG}})
    marks(assignment, source, tmp_path / "marked")
    by_hand(tmp_path / "marked", "bo", "1")
    make_class(source, {"cy": {"double.pl": RIGHT}, "di": {}})
    with zipfile.ZipFile(source / "di" / "work.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("double.pl", "% A long comment.\n" * 2000 + RIGHT)
    replay(monkeypatch)

    def main():
        out, refusals = disk / "marks", 0
        for room in range(0, 1 << 20, 8192):
            shutil.rmtree(out, ignore_errors=True)
            shutil.copytree(tmp_path / "marked", out)
            ballast = fill(disk, leaving=room)
            try:
                api.grade(assignment, source, out, jobs=1)
                break
            except InputError as error:
                assert "that the disk has room" in str(error)
                refusals += 1
            finally:
                ballast.unlink()
                assert recorded(out).items() <= {"ada": 2, "bo": 0, "cy": 2, "di": 2}.items()
                assert marks(assignment, source, out) == {"ada": 2, "bo": 1, "cy": 2, "di": 2}
                assert not list(out.rglob("*.new"))
        assert 5 < refusals < 100

    on_small_disk(disk, "size=2m", main)


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_temporary_disk_that_fills_ends_the_run_and_spoils_no_mark(
    make_assignment, make_class, tmp_path, temporary, on_small_disk, marks, jobs
):
    assignment, out = make_assignment(), tmp_path / "marks"
    source = make_class(tmp_path / "class", {f"s{n}": {"double.pl": RIGHT} for n in range(60)})
    right = {f"s{n}": 2 for n in range(60)}

    def main():
        def progress(done, _):
            if done == 1:
                with suppress(OSError):
                    fill(temporary, leaving=4096)

        with pytest.raises(NoRoom, match=f"{temporary} is full.*TMPDIR"):
            api.grade(assignment, source, out, jobs=jobs, progress=progress)
        assert recorded(out).items() <= right.items()
        assert [path.name for path in temporary.iterdir()] == ["ballast"]
        (temporary / "ballast").unlink()
        assert marks(assignment, source, out) == right

    on_small_disk(temporary, "size=20m", main)


@pytest.mark.parametrize("inodes", [1, 5, 7])
def test_a_want_of_inodes_is_a_full_disk(
    make_assignment, make_class, tmp_path, temporary, on_small_disk, inodes
):
    assignment, source = make_assignment(), make_class(tmp_path / "class", {"ada": {"double.pl": RIGHT}})

    def main():
        with pytest.raises(NoRoom):
            api.grade(assignment, source, tmp_path / "marks")

    on_small_disk(temporary, f"size=20m,nr_inodes={inodes}", main)


def test_a_write_that_fails_while_the_disk_is_full_for_a_moment_costs_nothing(
    make_assignment, make_class, tmp_path, temporary, on_small_disk, marks, launch, until
):
    """The student's program keeps a log. The disk is full when it first writes, and has room again when it ends."""
    waits = "catch(call_with_time_limit(0.3, thread_get_message(_)), _, true)"
    logs = f"tell(log), write(x), catch(told, _, fail) -> assertz(logged) ; true), {waits}"
    work = f":- open(ready, write, S), close(S), {waits}, ({logs}.\ndouble(X, Y) :- logged, Y is X + X.\n"
    source = make_class(tmp_path / "class", {"ada": {"double.pl": work}})
    assignment = make_assignment(toml=lambda text: f"{text}[limits]\nwait_seconds = 5\n")

    def neighbour():
        until(lambda: list(temporary.glob("*/root/*/ready")))
        ballast = fill(temporary)
        until(lambda: list(temporary.glob("*/root/*/log")))
        time.sleep(0.1)
        ballast.unlink()

    def main():
        other = launch(neighbour)
        assert marks(assignment, source, tmp_path / "marks") == {"ada": 2}
        assert other.status() == 0

    on_small_disk(temporary, "size=20m", main)
