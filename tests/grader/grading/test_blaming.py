"""Each failure that a report shows names the student's own lines."""

import ast
from textwrap import indent

import pytest

from grader.languages.python.loops import unchanged_names

LIMITS = "[limits]\ncpu_seconds = 0.2\nstatement_seconds = 0.2\n"
QUESTION = '[[questions]]\nid = "Q1"\ntitle = "One"\nmarks = 1\nfile = "work"\n'
PROLOG = {
    "assignment.toml": f'title = "Sums"\nfiles.work.names = ["work.pl"]\n{QUESTION}',
    "solution/work.pl": "total([], 0).\ntotal([X|Xs], T) :- total(Xs, R), T is X + R.\n",
    "public.py": """
from grader import check
from grader.prolog import predicate

@check("Q1", marks=1, cases=[((),), ((2, 3),)], probe=predicate("total", outputs=1))
def adds(answers, expected):
    "It adds."
    assert list(answers) == list(expected)
""",
}
PYTHON = {
    "assignment.toml": f'title = "Sums"\nfiles.work.names = ["work.ipynb", "work.py"]\n{LIMITS}{QUESTION}',
    "public.py": """
from grader import check
from grader.python import function

@check("Q1", marks=1, cases=[([],), ([2, 3],), ([4, 1],)], probe=function("total"))
def adds(case, answer):
    "It adds."
    assert answer == sum(case[0])
""",
}


@pytest.fixture(scope="module")
def course(tmp_path_factory, make_class):
    return make_class(tmp_path_factory.mktemp("course"), {"prolog": PROLOG, "python": PYTHON})


def blame_of(result):
    (failure,) = result.checks[0].failures
    assert failure.replies is None
    return failure.blame


@pytest.mark.parametrize(
    ("rule", "lines", "words"),
    [
        ("total([X|Xs], T) :-\n total(Xs, R),\n T is X * R.", (2, 4), "gave the answer `total([2,3],0)`"),
        ("total([X|Xs], T) :- total(Xs, R), T == X + R.", (2, 2), "failed at `_==3+0`"),
        ("total([2|Xs], T) :- total(Xs, T).\ntotal([3|Xs], T) :- total(Xs, T).", (2, 3), "These clauses"),
        (
            "total([X|Xs], T) :- total(Xs, R), T is X + R.\ntotal(L, T) :- total([1|L], T), fail.",
            (3, 3),
            "running",
        ),
        (
            "total([X|Xs], T) :- total(Xs, R), add(X, R, T).\nadd(X, Y, Z) :- Z is X + Y.\nadd(3, _, 9).",
            (4, 4),
            "On backtracking",
        ),
        ("total([X], X).", (1, 1), "No clause matches `total([2,3],_)`"),
        ("total([X|Xs], T) :- T is X + R, total(Xs, R).", (2, 2), "error came from `_ is 2+_`"),
        ("total([X|Xs], T) :- total([X|Xs], R), T is X + R.", (2, 2), "so it never ends"),
        ("total([X|Xs], T) :- total([X,X|Xs], T).", (2, 2), "still running"),
        ("total([X|Xs], T) :- flag(n, N, N + 1), total([X|Xs], T).", (2, 2), "still running"),
        (
            "total([X|Xs], T) :- total(Xs, R), add(X, R, T).\nadd(X, Y, Z) :- Y > 0, Z is X + Y.",
            (3, 3),
            "`0>0`",
        ),
        ("total([X|Xs], T) :- total(Xs, R), T is X + R.\ntotal([X, _], X).", (3, 3), "`total([2,3],2)`"),
    ],
)
def test_a_prolog_failure_names_its_clause(course, marker_for, rule, lines, words):
    blame = blame_of(marker_for(course / "prolog")({"work.pl": f"total([], 0).\n{rule}\n"}))
    assert (blame.line, blame.last_line) == lines
    assert words in blame.words


def test_a_clause_in_a_consulted_file_is_named_with_its_file(course, marker_for):
    files = {"work.pl": ":- [more].\n", "more.pl": "\ntotal([], 0).\ntotal([X|_], X).\n"}
    blame = blame_of(marker_for(course / "prolog")(files))
    assert (blame.file, blame.line) == ("more.pl", 3)


SPINS = """
def total(xs):
    found, i = 0, 0
    while i < len(xs):
        found += xs[i]
    return found
"""


@pytest.mark.parametrize(
    ("cells", "place", "words"),
    [
        (["def first(xs):\n    return xs[0]", "def total(xs):\n    return first(xs)"], (1, 2), "raised"),
        (["def total(xs):\n    return sum(xs)", "x = 1\ntotal = total([1])"], (2, 2), "a new value"),
        (["def total(xs):\n    return sum(xs)", "x = 1\ndef total(xs):\n    return 0"], (2, 2), "replaces"),
        ([SPINS], (1, 3), "Nothing in this loop changes `i`, `xs`"),
        (["def total(xs):\n    n = 1\n    while n:\n        n = n % 2 + 1"], (1, 3), "still running"),
    ],
)
def test_a_python_failure_names_its_line(course, marker_for, notebook, cells, place, words):
    blame = blame_of(marker_for(course / "python")({"work.ipynb": notebook(*cells)}))
    assert (blame.cell, blame.line) == place
    assert words in blame.words


def test_a_line_in_an_imported_module_is_named_with_its_file(course, marker_for):
    files = {"work.py": "from sums import total\n", "sums.py": "def total(xs):\n    return xs[0]\n"}
    blame = blame_of(marker_for(course / "python")(files))
    assert (blame.file, blame.cell, blame.line) == ("sums.py", 0, 2)


def test_a_cell_that_calls_an_endless_loop_is_told_where_the_loop_is(course, marker_for, notebook):
    result = marker_for(course / "python")({"work.ipynb": notebook(SPINS, "total([1])")})
    (message,) = result.files[0].messages
    assert (message.cell, message.line) == (2, 1)
    assert "See cell 1, line 3" in message.text
    assert result.checks[0].unrun_cases == 1


@pytest.mark.parametrize(
    ("body", "names"),
    [
        ("while i < len(xs):\n    n = 1", ["i", "xs"]),
        ("while True:\n    i += 1", []),
        ("out = []\nwhile xs:\n    out.append(xs[0])", ["xs"]),
        ("while i < 9:\n    i += 1", None),
        ("while xs:\n    xs.pop()", None),
        ("ys = xs\nwhile xs:\n    ys.pop()", None),
        ("while xs:\n    shrink(xs)", None),
        ("while ready():\n    pass", None),
        ("while limit:\n    pass", None),
        ("while xs:\n    if i:\n        break", None),
    ],
)
def test_a_loop_is_called_endless_only_if_nothing_can_change_its_condition(body, names):
    (function,) = ast.parse(f"def f(i, xs):\n{indent(body, '    ')}").body
    assert unchanged_names(function.body[-1], function) == names


def test_a_long_error_is_cut_between_words(course, marker_for):
    source = "def total(xs):\n    raise ValueError('overlong ' * 99)\n"
    (failure,) = marker_for(course / "python")({"work.py": source}).checks[0].failures
    assert "overlong... (cut short) (in line 2)" in failure.why
    source = (
        "total(_, _) :- findall(overlong, between(1, 99, _), L), atomic_list_concat(L, ' ', A), throw(A).\n"
    )
    (failure,) = marker_for(course / "prolog")({"work.pl": source}).checks[0].failures
    assert "overlong... (cut short)" in failure.why
