import pytest

from grader import api
from grader.gradebook import Gradebook


@pytest.mark.slow
def test_work_that_fails_imported_tests_is_repaired(kit, tmp_path):
    api.import_tests(kit.gradescope_suite(tmp_path / "source"), tmp_path / "a")
    kit.write(
        tmp_path / "class", {f"{name}/stats.py": kit.program(kit.WORK[name]) for name in ("right", "floors")}
    )
    api.grade(tmp_path / "a", tmp_path / "class", tmp_path / "out", hints=True, jobs=1)
    with Gradebook(tmp_path / "out") as book:
        [repair] = [its for entry in book.entries() for check in entry.result.checks for its in check.repairs]
    assert repair.lines == (2,)
    assert f"+    {kit.MEAN}\n" in repair.diff
