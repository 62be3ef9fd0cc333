"""A question's answer may not use the names that it forbids. The same names are free elsewhere."""

from textwrap import dedent

import pytest

from grader import api
from grader.errors import InputError

PYTHON = {
    "assignment.toml": """
title = "Sorting"
files.work.names = ["work.py", "work.ipynb"]
[[questions]]
id = "Q1"
title = "Sorting"
marks = 2
file = "work"
forbid = ["sorted", "list.sort", "heapq", "numpy.linalg.norm", "collections.OrderedDict"]
rubric = [{ title = "Style.", marks = 1 }]
[[questions]]
id = "Q2"
title = "A value"
marks = 1
file = "work"
forbid = ["max"]
""",
    "public.py": """
from grader import check
from grader.python import assert_same, function, variable

@check("Q1", marks=1, cases=[([3, 1, 2],)], probe=function("order"))
def orders(answer):
    "It sorts."
    assert_same(answer, [1, 2, 3])

@check("Q2", marks=1, cases=[()], probe=variable("top"))
def is_top(answer):
    "The largest."
    assert answer == 3
""",
    "support/given.py": "def tidy(xs):\n    return sorted(xs)\n",
}
OWN = "def order(xs):\n    return [x for x in range(9) if x in xs]\n"
CALL = "def order(xs):\n    return {}\n"


@pytest.fixture(scope="module")
def mark(tmp_path_factory, make_class, marker_for):
    return marker_for(make_class(tmp_path_factory.mktemp("course"), {"sorting": PYTHON}) / "sorting")


def verdict(check):
    """`passed`, `pending`, or where the forbidden name is."""
    return check.failures[0].why.partition(", in ")[2].partition(":")[0] if check.failures else check.outcome


@pytest.mark.parametrize(
    ("source", "found"),
    [
        (CALL.format("sorted(xs)"), 2),
        ("arrange = sorted\n" + CALL.format("arrange(xs)"), 1),
        ("order = sorted", 1),
        ("def inner(xs):\n    return sorted(xs)\n" + CALL.format("inner(xs)"), 2),
        (CALL.format("next(map(sorted, [xs]))"), 2),
        ("import builtins as b\n" + CALL.format("b.sorted(xs)"), 3),
        ("def order(xs):\n    xs.sort()\n    return xs", 2),
        ("def order(xs):\n    list.sort(xs)\n    return xs", 2),
        ("def order(xs):\n    from heapq import nsmallest as few\n    return few(3, xs)", 3),
        ("from heapq import *\n" + CALL.format("nsmallest(3, xs)"), 3),
        ("import numpy as np\nla = np.linalg\n" + CALL.format("[la.norm([n]) for n in (1, 2, 3)]"), 4),
        (
            "try:\n    from collections import OrderedDict as D\nfinally:\n    pass\n"
            + CALL.format("[*D.fromkeys([1, 2, 3])]"),
            6,
        ),
        ("class S:\n    def go(self, xs):\n        return sorted(xs)\n" + CALL.format("S().go(xs)"), 3),
        ("import numpy\ndef order(xs):\n    ys = list(numpy.array(xs))\n    ys.sort()\n    return ys", 4),
        (OWN + "assert order([2, 1]) == sorted([2, 1])", "passed"),
        (OWN + "def test():\n    return order([1]) == sorted([1])\ntest()", "passed"),
        (CALL.format("sorted(xs)") + OWN, "passed"),
        ("def sorted(xs):\n    return [1, 2, 3]\n" + CALL.format("sorted(xs)"), "passed"),
        ("def order(xs):\n    sorted = [1, 2, 3]\n    return sorted", "passed"),
        ("def order(xs):\n    'Not sorted.'\n    assert sorted(xs)\n    return [1, 2, 3]", "passed"),
        ("import statistics, heapq\n" + CALL.format("[1, statistics.median(xs), 3]"), "passed"),
        ("from given import tidy\n" + CALL.format("tidy(xs)"), "passed"),
        (
            "class Q:\n    def sort(self):\n        return [1, 2, 3]\n    def compare(self):\n        sorted([])\n"
            + CALL.format("Q().sort()"),
            "passed",
        ),
        ("import numpy\ndef order(xs):\n    ys = numpy.array(xs)\n    ys.sort()\n    return ys", "pending"),
        (CALL.format("eval('sorted(xs)')"), "pending"),
    ],
)
def test_python(mark, source, found):
    check = mark({"work.py": source}).checks[0]
    assert verdict(check) == (f"line {found} of work.py" if isinstance(found, int) else found)


@pytest.mark.parametrize(
    "start",
    ["from lib.tools import order", "from lib import tools\norder = tools.order", "%run lib/tools.py"],
)
def test_through_a_module_the_whole_question_is_lost_and_the_line_is_shown(mark, notebook, start):
    tools = "def unused():\n    sorted([])\n" + CALL.format("sorted(xs)  # Quick.")
    checks = mark({"work.ipynb": notebook(start, "top = 3"), "lib/tools.py": tools}).checks
    assert [(check.outcome, check.earned) for check in checks] == [
        ("failed", 0),
        ("failed", 0),
        ("passed", 1),
    ]
    assert checks[0].failures[0].why.endswith("line 4 of lib/tools.py: `return sorted(xs)  # Quick.`")


@pytest.mark.parametrize(
    ("cells", "found"),
    [
        (["best = max(1, 3)", "top = best"], "cell 1, line 1 of work.ipynb"),
        (
            ["top = 0", "for n in [1, 3]:\n    if n == max(n, top):\n        top = n"],
            "cell 2, line 2 of work.ipynb",
        ),
        (["best = 3", "top = best", "best = max(1, 3)\nprint(best == top)"], "passed"),
        (["best = max(1, 3)", "best = 3", "top = best"], "passed"),
        (["def find():\n    return best", "best = 3\ntop = find()", "best = max(1, 3)"], "passed"),
    ],
)
def test_a_variable_depends_on_what_ran_before_it(mark, notebook, cells, found):
    assert verdict(mark({"work.ipynb": notebook(*cells)}).checks[-1]) == found


REVERSE = """
@check("Q1", marks=2, cases=[((1, 2, 3),)], probe=predicate("rev", outputs=1))
def reverses(answers):
    "It reverses."
    assert answers[0] == ((3, 2, 1),)
"""
LOOP = "go([], R, R).\ngo([H|T], A, R) :- go(T, [H|A], R).\n"


@pytest.fixture(scope="module")
def reversing(tmp_path_factory, make_class):
    settings = """
    title = "Reversing"
    files.work.names = ["rev.pl"]
    questions = [{ id = "Q1", title = "A", marks = 2, file = "work", forbid = ["reverse/2", "library(clpfd)", "findall"] }]
    """
    public = "from grader import check\nfrom grader.prolog import predicate\n" + REVERSE
    files = {
        "assignment.toml": dedent(settings),
        "public.py": public,
        "support/given.pl": "flip(A, B) :- reverse(A, B).",
    }
    return make_class(tmp_path_factory.mktemp("course"), {"reversing": files}) / "reversing"


@pytest.mark.parametrize(
    ("source", "found"),
    [
        ("rev(A, B) :-\n    is_list(A),\n    reverse(A, B).", 3),
        ("rev(A, B) :- lists:reverse(A, B).", 1),
        ("rev(A, B) :- help(A, B).\nhelp(A, B) :- ( A == [] -> B = [] ; once(reverse(A, B)) ).", 2),
        ("rev(A, B) :- maplist(reverse, [A], [B]).", 1),
        ("rev(A, B) :- maplist([X, Y]>>reverse(X, Y), [A], [B]).", 1),
        ("rev(A, B) :- G = reverse(A, B), call(G).", 1),
        (":- use_module(library(lists), [reverse/2 as flip]).\nrev(A, B) :- flip(A, B).", None),
        (":- module(m, [rev/2]).\nrev(A, B) :- reverse(A, B).", 2),
        (":- use_module(library(clpfd)).\n" + LOOP + "rev(A, B) :- _ #= 1 + 1, go(A, [], B).", 4),
        (LOOP + "rev(A, B) :- findall(R, go(A, [], R), [B]).", 3),
        (LOOP + "rev(A, B) :- go(A, [], B).\ntest :- rev([1], R), reverse([1], R).\n:- test.", "passed"),
        (LOOP + "reverse(A, B) :- go(A, [], B).\nrev(A, B) :- reverse(A, B).", "passed"),
        (
            LOOP + "rev(A, B) :- X = reverse(a, b), nonvar(X), aggregate_all(bag(R), go(A, [], R), [B]).",
            "passed",
        ),
        (":- consult(given).\nrev(A, B) :- flip(A, B).", "passed"),
        ("apply_to(G, A, B) :- call(G, A, B).\nrev(A, B) :- apply_to(reverse, A, B).", "pending"),
    ],
)
def test_prolog(marker_for, reversing, source, found):
    result = verdict(marker_for(reversing)({"rev.pl": source}).checks[0])
    if found is None:
        assert result.endswith("rev.pl")
    else:
        assert result == (f"line {found} of rev.pl" if isinstance(found, int) else found)


def test_a_release_says_so_before_the_deadline(reversing, make_class, tmp_path, run_grader):
    work = make_class(
        tmp_path, {"ada": {"rev.pl": ":- consult(more).", "more.pl": "\nrev(A, B) :- reverse(A, B)."}}
    )
    make_class(reversing, {"solution": {"rev.pl": LOOP + "rev(A, B) :- go(A, [], B)."}})
    released = api.release(reversing, tmp_path / "release")
    done = run_grader("check", released / "checks" / "assignment", work / "ada" / "rev.pl")
    assert done.returncode == 1
    assert "Q1 may not use `reverse/2`, and this answer does, in line 2 of more.pl" in done.stdout


def test_a_name_of_another_language_is_refused(make_assignment, make_class, tmp_path):
    folder = make_assignment(toml=lambda usual: usual + 'forbid = ["list.sort"]')
    with pytest.raises(InputError, match=r"Q1 forbids 'list\.sort'"):
        api.grade(folder, make_class(tmp_path / "class", {"ada": {"double.pl": ""}}), tmp_path / "marks")
