"""One of an assignment's test files is saved in another way, or is broken. Its tests are never just left out."""

import pytest

from grader import api
from grader.errors import InputError

OK = "test = {{'name': 'Zoë', 'suites': [{{'cases': [{{'code': '>>> one()\\n1'}}]}}], 'points': {}}}\n"
ANSWER = "def one():\n    return 1\n"
DOCTEST = 'def one():\n    """Zoë.\n\n    >>> one()\n    1\n    """\n    return (0)\n'
PYTEST = "from a import one\n\ndef test_one():  # Zoë\n    assert one() == (1)\n"
UNIT = ":- begin_tests({0}).\ntest(x) :- one(1).\n:- end_tests({0}).\n"
SOURCES = {
    "ok": {"solution/a.py": ANSWER, "tests/q1.py": OK.format(1), "tests/q2.py": OK.format(2)},
    "doctest": {"solution/a.py": ANSWER, "solution/b.py": ANSWER, "a.py": DOCTEST, "b.py": DOCTEST},
    "pytest": {"solution/a.py": ANSWER, "test_a.py": PYTEST, "test_b.py": PYTEST},
    "plunit": {"solution/a.pl": "one(1).", "test_a.pl": UNIT.format("a"), "test_b.pl": UNIT.format("b")},
}


@pytest.fixture
def import_with_last(tmp_path):
    def run(kind, save):
        source, (name, text) = tmp_path / "source", [*SOURCES[kind].items()][-1]
        for other, its in SOURCES[kind].items():
            (source / other).parent.mkdir(parents=True, exist_ok=True)
            (source / other).write_bytes(save(text) if other == name else its.encode())
        return api.import_tests(source, tmp_path / "a", source / "solution")

    return run


@pytest.mark.parametrize(("kind", "encoding"), [("ok", "utf-8-sig"), ("ok", "utf-16"), ("doctest", "utf-16")])
def test_a_file_that_was_saved_on_windows_is_found(import_with_last, kind, encoding):
    made = import_with_last(kind, lambda text: text.replace("\n", "\r\n").encode(encoding))
    assert [test.model_faults for test in made.tests] == [(), ()]


@pytest.mark.parametrize(
    ("kind", "words"),
    [
        ("ok", "q2.py has tests, but line 1 is not valid Python"),
        ("doctest", "b.py has tests, but line 7 is not valid Python"),
        ("pytest", "test_b.py has tests, but line 4 is not valid Python"),
        ("plunit", "test_b.pl, line 1: the unit that begins here has no"),
    ],
)
def test_a_broken_file_stops_the_import(import_with_last, kind, words):
    with pytest.raises(InputError, match=words):
        import_with_last(kind, lambda text: text[:-2].encode())
