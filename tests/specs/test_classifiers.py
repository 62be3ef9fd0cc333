import pytest

from grader import api
from grader.authoring.registry import find_assignment
from specs.classifiers.generate import tables

FOLDER = find_assignment("classifiers")


def test_the_data_are_what_the_generator_writes():
    assert {path.name: path.read_text() for path in (FOLDER / "data").iterdir()} == tables()
    assert tables(1)["held_out.csv"] != tables()["held_out.csv"]


@pytest.mark.slow
def test_a_release_scores_other_rows_than_marking_does(tmp_path):
    released = api.release("classifiers", tmp_path / "release")
    held_out = set((FOLDER / "data" / "held_out.csv").read_text().split()[1:])
    for path in released.rglob("*.csv"):
        assert held_out.isdisjoint(path.read_text().split())
    assert not [*released.rglob("generate.py")]
    result = api.check(released / "checks" / "assignment", sorted((FOLDER / "solution").glob("*.*")))
    assert {check.outcome for check in result.checks} == {"passed"}
    assert 0.85 < result.checks[-1].score.value < 1
