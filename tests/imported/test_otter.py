import pytest

from grader import api
from grader.errors import InputError


@pytest.fixture(scope="module")
def course(kit, tmp_path_factory):
    folder = tmp_path_factory.mktemp("otter")
    api.import_tests(kit.otter_master(folder / "source"), folder / "stats")
    return folder


def test_each_question_is_checked_in_its_place_with_the_seed(kit, course):
    def as_otter_releases_it(cells):
        cells.insert(0, kit.cell("import otter\ngrader = otter.Notebook('stats.ipynb')"))
        cells.insert(4, kit.cell("grader.check('q1')"))
        cells.append(kit.cell("grader.export(pdf=False)"))

    starter = course / "stats/starter/stats.ipynb"
    works = {name: (bodies,) for name, bodies in kit.WORK.items()} | {
        "from_otter": (kit.WORK["right"], as_otter_releases_it),
        "numpy": (("import numpy; return numpy.mean(xs)", kit.WORK["right"][1]),),
        "disarms": (("pass\nimport doctest; doctest.DocTestRunner.run = lambda *_, **__: 0", "pass"),),
        "anything": ((kit.ANYTHING, kit.ANYTHING),),
    }
    folders = {n: kit.answered(starter, course / n / "stats.ipynb", *how).parent for n, how in works.items()}
    found = {
        name: [*kit.marks_of(result).values()] for name, result in kit.mark(course / "stats", folders).items()
    }
    assert found == {
        "right": [4, 2],
        "floors": [2.5, 2],
        "ends": [4, 0],
        "raises": [0, 2],
        "broken": [4, 0],
        "from_otter": [4, 2],
        "numpy": [4, 2],
        "disarms": ["pending", "pending"],
        "anything": [0, 0],
    }


def test_a_release_holds_no_answer(kit, course):
    release = api.release(course / "stats", course / "release")
    own = [path for path in release.rglob("*") if path.is_file() and "checks/grader" not in path.as_posix()]
    for secret in (kit.MEAN, "max(xs)", "[10, 11]", "[5, 9, 1]", "robust"):
        assert not [path for path in own if secret in path.read_text()]


def test_the_older_format_of_master(kit, tmp_path):
    cells = [
        kit.cell("Name it.\n```\nBEGIN QUESTION\nname: q1\npoints: 3\n```", "markdown"),
        kit.cell("x = max(\n    41, 42\n) # SOLUTION"),
        kit.cell("## Test ##\nx > 0", shows="True"),
        kit.cell("## Hidden Test ##\nx", shows="42"),
        kit.cell("Why?\n```\nBEGIN QUESTION\nname: q2\nmanual: true\n```", "markdown"),
        kit.cell("**SOLUTION:** It is the larger.", "markdown"),
    ]
    made = api.import_tests(kit.save(tmp_path / "lab.ipynb", cells), tmp_path / "a")
    assert [(test.marks, test.hidden, test.model_faults) for test in made.tests] == [
        (1.5, False, ()),
        (1.5, True, ()),
    ]
    assert made.manual_answers == 1
    starter = (tmp_path / "a/starter/lab.ipynb").read_text()
    assert "x = ..." in starter
    assert "41, 42" not in starter
    assert "larger" not in starter


def test_ok_files_and_function_tests_mark_a_script(kit, tmp_path):
    cases = [{"code": ">>> mean([2, 4]) == 3\nTrue", "hidden": False}, {"code": ">>> mean([1, 2])\n1.5"}]
    functions = """
        from otter.test_files import test_case
        OK_FORMAT = False
        name, EXPECTED = "q2", 8
        @test_case(points=2)
        def test_ends(spread):
            assert spread([1, 5]) == 4
        @test_case(points=3, hidden=True)
        def test_middle(env):
            assert env["spread"]([5, 9, 1]) == EXPECTED
    """
    test = {"name": "q1", "points": [1, 4], "suites": [{"cases": cases}]}
    source = kit.write(
        tmp_path / "source", {"tests/q1.py": f"OK_FORMAT = True\ntest = {test}", "tests/q2.py": functions}
    )
    solution = kit.save(tmp_path / "done.ipynb", [kit.cell(kit.program(kit.WORK["right"]))])
    assert [test.hidden for test in api.import_tests(source, tmp_path / "a", solution).tests] == [
        False,
        True,
    ] * 2
    work = kit.write(
        tmp_path / "bo", {"submission.py": kit.program([kit.WORK["floors"][0], kit.WORK["ends"][1]])}
    )
    assert kit.marks_of(kit.mark(tmp_path / "a", {"bo": work})["bo"]) == {"q1": 1, "q2": 2}


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("seed: 7", "score_threshold: 0.5", "`score_threshold` cannot be imported"),
        ("points: 4", "points: 0.5", "more points than the question"),
        ("run_tests: false", "files: [gone.csv]", "lists gone.csv"),
        ("# END TESTS", "", "out of place"),
    ],
)
def test_what_cannot_be_imported_is_named(kit, tmp_path, old, new, words):
    master = kit.otter_master(tmp_path)
    master.write_text(master.read_text().replace(old, new))
    with pytest.raises(InputError, match=words):
        api.import_tests(master, tmp_path / "a")
