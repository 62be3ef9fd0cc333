import pytest

from grader import api
from grader.authoring.lockfile import LOCK, read_lock
from grader.errors import InputError

DRAWN = '''
@check("Q1", marks=2, cases=Cases("numbers", st.tuples(st.integers(0, 10**6)), 20), probe=double)
def doubles(answers, expected):
    """It doubles."""
    assert list(answers) == list(expected)
'''
RIGHT = {"ada": {"double.pl": "double(X, Y) :- Y is 2 * X."}}


def test_cases_are_distinct_smallest_first_and_the_same_each_time(make_assignment):
    folder = make_assignment(DRAWN)
    cases = api.lock(folder).cases["numbers"]
    assert (len(set(cases)), cases[0]) == (20, "[0]")
    assert (
        sorted(cases, key=len)
        == cases
        == read_lock(folder).cases["numbers"]
        == api.lock(folder).cases["numbers"]
    )


def test_a_wrong_sample_adds_its_shrunk_counterexample(make_assignment, make_class, tmp_path):
    folder = make_assignment(DRAWN)
    samples = make_class(tmp_path, {"bo": {"double.pl": "double(X, Y) :- X < 4321, Y is 2 * X."}, **RIGHT})
    assert "[4321]" not in api.lock(folder).cases["numbers"]
    assert "[4321]" in api.lock(folder, samples).cases["numbers"]


def test_a_missing_lock_is_made_and_a_stale_one_is_used_with_a_warning(make_assignment, make_class, tmp_path):
    folder, source = make_assignment(DRAWN), make_class(tmp_path / "class", RIGHT)
    assert api.grade(folder, source, tmp_path / "marks").warnings == []
    locked = (folder / LOCK).read_text()
    (folder / "cases.py").write_text("# A change to the strategies.\n")
    [warning] = api.grade(folder, source, tmp_path / "marks").warnings
    assert "grader lock" in warning
    assert (folder / LOCK).read_text() == locked


@pytest.mark.parametrize(
    ("text", "words"), [("<<<<<<< HEAD\n", "damaged"), ("", "damaged"), ('{"format": 2}\n', "newer")]
)
def test_an_unreadable_lock_is_refused(make_assignment, make_class, tmp_path, text, words):
    folder = make_assignment(DRAWN)
    (folder / LOCK).write_text(text)
    with pytest.raises(InputError, match=words):
        api.grade(folder, make_class(tmp_path / "class", RIGHT), tmp_path / "marks")


def test_a_strategy_that_makes_no_case_of_the_probe_is_named(make_assignment):
    with pytest.raises(InputError, match=r"'numbers' cannot be drawn.*tuple of its input arguments"):
        api.lock(make_assignment(DRAWN.replace("st.tuples(st.integers(0, 10**6))", "st.integers()")))


def test_the_command_reports_each_set(make_assignment, run_grader):
    done = run_grader("lock", make_assignment(DRAWN))
    assert (done.returncode, done.stdout.split()[:5]) == (0, ["20", "numbers", "Locked", "20", "cases"])


def test_an_empty_folder_of_samples_is_no_fault(make_assignment, tmp_path):
    assert len(api.lock(make_assignment(DRAWN), tmp_path).cases["numbers"]) == 20
