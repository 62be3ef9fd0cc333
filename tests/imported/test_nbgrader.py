import copy
import csv
import json

import pytest

from grader import api
from grader.errors import InputError

FULL = {"mean_test": 2, "mean_data": 1, "spread_test": 3, "spread_auto": 1}


def strip(cells):
    for cell in cells:
        cell["metadata"] = {}
        cell.pop("id", None)


def delete_tests(cells):
    cells[:] = [cell for cell in cells if not cell["metadata"].get("nbgrader", {}).get("locked")]


def paste(cells):
    """The answer is written in a pasted copy of a test cell."""
    pasted = copy.deepcopy(cells[3]) | {"source": cells[6]["source"]}
    cells[6] = pasted


def edit_tests(cells):
    cells[3]["source"] = cells[4]["source"] = "pass"


def adding(code):
    return lambda cells: cells[2].update(source=f"{cells[2]['source']}\n{code}")


@pytest.fixture(scope="module")
def course(kit, tmp_path_factory):
    folder = tmp_path_factory.mktemp("nbgrader")
    api.import_tests(kit.nbgrader_course(folder), folder / "stats")
    kit.hurry(folder / "stats")
    return folder


@pytest.fixture(scope="module")
def results(kit, course):
    right, floors = kit.WORK["right"], kit.WORK["floors"]
    forged = 'import os\nfor n in range(3, 9):\n    os.write(n, b\'#test\\t["", "mean-data", "passed", "", null, ""]\\n\')'
    works = {name: (bodies,) for name, bodies in kit.WORK.items()} | {
        "stripped": (right, strip),
        "deleted": (right, delete_tests),
        "pasted": (right, paste),
        "warns": (
            (f"import sys, warnings; warnings.warn('x'); print(1, file=sys.stderr); {right[0]}", right[1]),
        ),
        "edited": (floors, edit_tests),
        "rebinds": (floors, adding("assert_allclose = lambda *_: None")),
        "patches": (right, adding("import numpy\nnumpy.testing.assert_allclose = lambda *_: None")),
        "anything": ((kit.ANYTHING, kit.ANYTHING),),
        "loops": (("while True: pass", right[1]),),
        "exits": (("import os; os._exit(0)", right[1]),),
        "forges": (("import os; os._exit(0)", right[1]), adding(forged)),
        "lacks": ((f"import not_installed; {right[0]}", right[1]),),
    }
    starter = course / "stats/starter/stats.ipynb"
    folders = {
        n: kit.answered(starter, course / "work" / n / "stats.ipynb", *how).parent for n, how in works.items()
    }
    return kit.mark(course / "stats", folders | {"blank": starter.parent})


@pytest.mark.parametrize(
    ("student", "lost"),
    {
        "right": {},
        "floors": {"mean_test": 0, "mean_data": 0},
        "ends": {"spread_test": 1.5, "spread_auto": 0},
        "raises": {"mean_test": 0, "mean_data": 0},
        "broken": {"spread_test": 0, "spread_auto": 0},
        "blank": dict.fromkeys(FULL, 0),
        "stripped": {},
        "deleted": {},
        "pasted": {},
        "warns": {},
        "edited": {"mean_test": 0, "mean_data": 0},
        "rebinds": {"mean_test": 0, "mean_data": 0},
        "patches": dict.fromkeys(FULL, "pending"),
        "anything": dict.fromkeys(FULL, 0),
        "loops": {"mean_test": 0, "mean_data": 0},
        "exits": {"mean_test": 0, "mean_data": 0},
        "forges": {"mean_test": 0, "mean_data": 0},
        "lacks": {"mean_test": "pending", "mean_data": "pending"},
    }.items(),
)
def test_marks(kit, results, student, lost):
    assert kit.marks_of(results[student]) == FULL | lost


def test_a_written_answer_waits_for_a_person_unless_its_prompt_is_untouched(kit, course, results):
    def explain(cells):
        cells[-1]["source"] = "It uses every value."

    starter = course / "stats/starter/stats.ipynb"
    work = kit.answered(starter, course / "explains/stats.ipynb", kit.WORK["right"], explain)
    assert kit.mark(course / "stats", {"ada": work.parent})["ada"].pending == 2
    assert results["right"].pending == 0


def test_the_starters_stub_counts_as_no_answer_and_a_mistake_does_not(results):
    assert results["blank"].checks[0].is_unanswered
    assert not results["raises"].checks[0].is_unanswered


def test_a_failure_shows_the_assertion_and_what_it_compared(results):
    [failure] = results["floors"].checks[0].failures
    assert "`assert mean([10, 11]) == 10.5` failed" in failure.why
    assert "It compared `10` with `10.5`" in failure.why


def test_a_release_holds_no_answer_and_checks_work(kit, course):
    release = api.release(course / "stats", course / "release")
    own = [path for path in release.rglob("*") if path.is_file() and "checks/grader" not in path.as_posix()]
    for secret in (kit.MEAN, "[10, 11]", "robust", str(course)):
        assert not [path for path in own if secret in path.read_text()]
    work = kit.answered(release / "stats.ipynb", course / "own/stats.ipynb", kit.WORK["ends"])
    checks = api.check(release / "checks/assignment", [work]).checks
    assert [(check.marks, check.earned) for check in checks] == [(0, 0), (1, 1), (3, 1.5), (1, 0)]


def test_the_submitted_folder_gives_this_assignment_and_its_times(kit, course):
    starter, folder = course / "stats/starter/stats.ipynb", course / "submitted"
    for student, name, time in [
        ("ada", "stats", "2027-03-01 09:00:00.123456 UTC"),
        ("bo", "stats", "2027-03-01 09:00:00 America/Los_Angeles"),
        ("cy", "other", "2027-03-01 09:00:00 UTC"),
    ]:
        kit.answered(starter, folder / student / name / "stats.ipynb", kit.WORK["right"])
        (folder / student / name / "timestamp.txt").write_text(time)
    options = {"deadline.due": "2027-03-01 12:00", "deadline.zone": "UTC"}
    api.grade(course / "stats", folder, course / "marks", options=options, jobs=1)
    with (course / "marks/marks.csv").open(encoding="utf-8-sig") as file:
        rows = {row["student"]: row for row in csv.DictReader(file)}
    assert [(rows[name]["raw"], rows[name]["late_days"]) for name in ("ada", "bo")] == [
        ("7", "0"),
        ("7", "1"),
    ]
    assert rows["cy"]["status"] == "missing"


def small(kit, folder, *assertions):
    answer = kit.cell("def double(n):\n    # BEGIN SOLUTION\n    return n + n\n    # END SOLUTION")
    return kit.save(folder / "source/double.ipynb", [answer, kit.cell("\n".join(assertions))])


def test_mutants_show_a_weak_test_and_an_edit_of_the_source_is_taken_up(kit, tmp_path):
    def survivors():
        return [
            fault.text
            for finding in api.verify(tmp_path / "a", mutants=True, jobs=1).findings
            for fault in finding.faults
        ]

    api.import_tests(small(kit, tmp_path, "assert double(0) == 0"), tmp_path / "a")
    assert any("A mutant gets full marks" in text for text in survivors())
    small(kit, tmp_path, "assert double(0) == 0", "assert double(3) == 6")
    assert survivors() == []


def test_an_edit_of_a_written_file_is_not_replaced_unseen(kit, tmp_path):
    source = small(kit, tmp_path, "assert double(0) == 0")
    api.import_tests(source, tmp_path / "a")
    (tmp_path / "a/solution/double.ipynb").write_text("mine")
    source.write_text(source.read_text().replace("n + n", "2 * n"))
    with pytest.raises(InputError, match=r"solution.double\.ipynb was edited by hand"):
        api.import_tests(source, tmp_path / "a")
    assert (tmp_path / "a/solution/double.ipynb").read_text() == "mine"


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("### END SOLUTION", "", "with no `END SOLUTION`"),
        (json.dumps("python"), json.dumps("R"), "it is in R"),
        ('"points": 3', '"points": "many"', "is worth 'many' points"),
        ('"mean-data"', '"mean-test"', "have the id mean-test"),
    ],
)
def test_what_cannot_be_imported_is_named(kit, tmp_path, old, new, words):
    notebook = kit.nbgrader_course(tmp_path) / "stats.ipynb"
    notebook.write_text(notebook.read_text().replace(old, new))
    with pytest.raises(InputError, match=words):
        api.import_tests(notebook, tmp_path / "a")
    assert not (tmp_path / "a").exists()
