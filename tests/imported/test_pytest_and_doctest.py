import pytest

from grader import api
from grader.errors import InputError

TESTS = """
    import pytest

    import solutions
    from shapes.stats import mean, spread


    @pytest.mark.parametrize("xs", [[2, 4], [1, 2]])
    def test_mean(xs):
        assert mean(xs) == solutions.mean(xs)


    def test_spread(tmp_path, capsys, pair):
        (tmp_path / "file").write_text("it can be written")
        print(spread(pair))
        assert capsys.readouterr().out == "4\\n"


    @pytest.mark.skip
    def test_later():
        assert False
"""
PROPERTY = '''
from hypothesis import strategies as st

from grader import check
from grader.python import assert_same, function


@check("any_list", marks=2, cases=st.tuples(st.lists(st.integers(0, 99), min_size=1)), probe=function("spread"))
def spreads(answer, expected):
    """The spread of any list."""
    assert_same(answer, expected)
'''


def test_weights_partial_credit_visibility_and_a_property_check_beside_them(kit, tmp_path):
    api.import_tests(kit.gradescope_suite(tmp_path / "source"), folder := tmp_path / "a")
    (folder / "hidden.py").write_text(PROPERTY)
    with (folder / "assignment.toml").open("a") as settings:
        settings.write('[[questions]]\nid = "any_list"\ntitle = "Any list"\nmarks = 2\nfile = "stats"\n')
    disarms = "import unittest\nunittest.TestCase.assertEqual = lambda *_: None\n"
    works = {name: kit.program(bodies) for name, bodies in kit.WORK.items()}
    works |= {"disarms": disarms + works["floors"], "anything": kit.program([kit.ANYTHING] * 2)}
    results = kit.mark(
        folder, {name: kit.write(tmp_path / name, {"stats.py": text}) for name, text in works.items()}
    )
    assert {name: [*kit.marks_of(result).values()] for name, result in results.items()} == {
        "right": [7.5, 2],
        "floors": [6, 2],
        "ends": [5, 0],
        "raises": [4, 2],
        "broken": [0, 0],
        "disarms": ["pending", 2],
        "anything": [0, 0],
    }
    release = api.release(folder, tmp_path / "release")
    assert "[10, 11]" not in (release / "tests/test_stats.py").read_text()
    assert "[10, 11]" not in (release / "checks/assignment/imported.json").read_text()
    assert kit.MEAN not in (release / "stats.py").read_text()
    assert api.check(release / "checks/assignment", [tmp_path / "floors/stats.py"]).earned == 6


def test_a_package_with_an_oracle_is_marked_by_the_staffs_files_alone(kit, tmp_path):
    right, floors = (kit.program(kit.WORK[name]) for name in ("right", "floors"))
    fixture = "import pytest\n@pytest.fixture\ndef pair():\n    return [1, 5]"
    files = {"test_stats.py": TESTS, "conftest.py": fixture, "solutions.py": right, "shapes/__init__.py": ""}
    source = kit.write(tmp_path / "source", files | {"shapes/stats.py": kit.program(["pass", "pass"])})
    made = api.import_tests(source, tmp_path / "a")
    assert any("skips these" in note and "test_later" in note for note in made.notes)
    kit.hurry(tmp_path / "a")
    passes_all = "def pytest_pyfunc_call():\n    return True"
    works = {
        "right": {"stats.py": right},
        "catches": {"stats.py": f"try:\n    1 / 0\nexcept Exception:\n    pass\n{right}"},
        "falls_back": {
            "stats.py": f"try:\n    import not_installed\nexcept ImportError:\n    pass\n{floors}"
        },
        "nested": {"project/shapes/stats.py": right},
        "own_files": {
            "stats.py": floors,
            "conftest.py": passes_all,
            "solutions.py": floors,
            "test_stats.py": "",
        },
        "imports_it": {"stats.py": "from solutions import *"},
        "names_it": {"stats.py": "import sys\nglobals().update(vars(sys.modules['solutions']))"},
        "skips": {"stats.py": kit.program(["import pytest; pytest.skip()", kit.WORK["right"][1]])},
        "stops": {"stats.py": kit.program(["import pytest; pytest.exit('')", kit.WORK["right"][1]])},
        "loops": {"stats.py": kit.program(["while True: pass", kit.WORK["right"][1]])},
        "quits": {"stats.py": f"{right}raise SystemExit"},
    }
    results = kit.mark(tmp_path / "a", {name: kit.write(tmp_path / name, its) for name, its in works.items()})
    assert {name: [*kit.marks_of(result).values()] for name, result in results.items()} == {
        "right": [2, 1],
        "catches": [2, 1],
        "falls_back": ["pending", 1],
        "nested": [2, 1],
        "own_files": [1, 1],
        "imports_it": [0, 0],
        "names_it": ["pending", "pending"],
        "skips": [0, 1],
        "stops": [0, 1],
        "loops": [0, 1],
        "quits": [0, 0],
    }
    release = api.release(tmp_path / "a", tmp_path / "release")
    assert not [path for path in release.rglob("*.py") if path.read_text() == right]


def test_a_helper_of_the_tests_is_not_the_students(kit, tmp_path):
    files = {
        "stats.py": "def mean(xs): pass",
        "test_utils.py": "PAIR = [2, 4]",
        "stats_test.py": "import stats, test_utils\ndef test_one(): assert stats.mean(test_utils.PAIR) == 3",
        ".meta/example.py": kit.program(kit.WORK["right"]),
    }
    assert api.import_tests(kit.write(tmp_path / "source", files), tmp_path / "a").files == ("stats.py",)
    assert (tmp_path / "a/support/test_utils.py").is_file()


def test_a_stub_is_not_taken_for_the_model_answer(kit, tmp_path):
    files = {
        "stats.py": "def mean(xs): pass",
        "test_stats.py": "import stats\ndef test_one(): assert stats.mean([1])",
    }
    with pytest.raises(InputError, match=r"passes none of the tests.*--solution"):
        api.import_tests(kit.write(tmp_path / "source", files), tmp_path / "a")


def test_doctests_are_the_staffs_whatever_the_students_docstrings_say(kit, tmp_path):
    def module(example, body):
        return f'def mean(xs):\n    """\n    >>> pair = [1, 2]\n    >>> mean(pair)\n    {example}\n    """\n    {body}\n'

    stub = kit.write(tmp_path / "template", {"stats.py": module("1.5", "pass")})
    solution = kit.write(tmp_path / "done", {"stats.py": module("1.5", kit.MEAN)})
    api.import_tests(stub, tmp_path / "a", solution)
    works = {"bare": kit.program(kit.WORK["right"]), "edited": module("1", kit.WORK["floors"][0])}
    results = kit.mark(
        tmp_path / "a", {n: kit.write(tmp_path / n, {"stats.py": text}) for n, text in works.items()}
    )
    assert [result.earned for result in results.values()] == [1, 0]
    assert results["edited"].checks[0].failures[0].why == "`mean(pair)` shows `1`, and should show `1.5`."


def test_a_folder_without_tests_is_refused(kit, tmp_path):
    with pytest.raises(InputError, match="No tests were found"):
        api.import_tests(kit.write(tmp_path / "source", {"work.py": "x = 1"}), tmp_path / "a")


def test_the_runners_visibility_hides_every_test_and_data_with_answers_is_not_released(kit, tmp_path):
    source = kit.gradescope_suite(tmp_path / "source")
    reads = "import stats\ndef test_file():\n    assert stats.mean([1]) == int(open('reference.txt').read())"
    runner = "JSONTestRunner(stream=f, visibility='after_due_date').run(suite)"
    kit.write(source, {"run_tests.py": runner, "test_file.py": reads, "reference.txt": "1"})
    made = api.import_tests(source, tmp_path / "a")
    assert [(test.hidden, test.model_faults) for test in made.tests] == [(True, ())] * 5
    assert not (tmp_path / "a/support").exists()
