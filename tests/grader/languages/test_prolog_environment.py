"""What works on the student's own machine is made to work here, or is pending. Their own mistakes stay final."""

import subprocess

import pytest

from grader.languages.prolog.install import find_swipl

RIGHT, WRONG = "double(X, Y) :- Y is 2 * X.\n", "double(X, Y) :- Y is 2 + X.\n"
TWICE = "twice(X, Y) :- Y is 2 * X.\n"
CALLS = "double(X, Y) :- twice(X, Y).\n"


@pytest.fixture(scope="module")
def mark(marker_for, make_class, tmp_path_factory):
    files = {
        "assignment.toml": 'title = "Doubling"\nfiles.work.names = ["double.pl"]\n'
        'questions = [{ id = "Q1", title = "Double", marks = 1, file = "work" }]',
        "hidden.py": "from grader import check\nfrom grader.prolog import assert_set, predicate\n"
        '@check("Q1", marks=1, cases=[(1,), (20,)], probe=predicate("double", outputs=1))\n'
        'def doubles(answers, expected):\n    "It doubles."\n    assert_set(answers, expected)\n',
        "solution/double.pl": RIGHT,
    }
    marker = marker_for(make_class(tmp_path_factory.mktemp("course"), {"doubling": files}) / "doubling")
    return lambda program, others=None: marker({"double.pl": program, **(others or {})})


@pytest.mark.parametrize(
    ("directive", "helper"),
    [
        ("consult(helpers)", "Helpers.pl"),
        ("['HELPERS.PL']", "helpers.pl"),
        ("include('Lib/helpers')", "lib/helpers.PL"),
        ("ensure_loaded(lib/helpers)", "helpers.pl"),
        ('consult("C:/Users/ann/Prolog/helpers.pl")', "helpers.pl"),
        (r"consult('lib\\helpers.pl')", "lib/helpers.pl"),
        ("consult('~/ai/helpers')", "helpers.pl"),
        ("consult('/home/ann/ai/helpers')", "helpers.pl"),
        ("ensure_loaded(library(helpers))", "helpers.pl"),
        ("open('Data.txt', read, In), read(In, C), close(In), assertz(C)", "data.txt"),
        ("see('/Users/ann/data.txt'), read(C), seen, assertz(C)", "data.txt"),
        ("read_file_to_terms('DATA.txt', [C], []), assertz(C)", "data.txt"),
    ],
)
def test_a_file_that_would_be_found_at_home_is_found(mark, directive, helper):
    result = mark(f":- {directive}.\n{CALLS}", {helper: TWICE})
    assert (result.earned, result.files[0].messages) == (1, ())


def test_a_library_is_found_whatever_its_case(mark):
    result = mark(f":- use_module(library('Assoc')).\n:- shell(clear), tty_clear, guitracer.\n{RIGHT}")
    assert (result.earned, result.files[0].messages) == (1, ())


def test_of_two_files_the_one_whose_path_is_nearer_is_taken(mark):
    helpers = {"old/helpers.pl": "twice(_, 0).", "new/helpers.pl": TWICE}
    assert mark(f":- consult('C:/New/helpers').\n{CALLS}", helpers).earned == 1
    assert mark(f":- consult(helpers).\n{CALLS}", helpers).pending == 1


@pytest.mark.parametrize(
    ("program", "cause"),
    [
        (":- consult(helpers).\n", "Line 1 needs the file `helpers`"),
        ("\n:- include('my helpers.pl').\n" + CALLS, "Line 2 needs the file `my helpers.pl`"),
        (":- [helpers].\n:- dynamic twice/2.\n" + CALLS, "the file"),
        (":- [helpers].\ndouble(X, Y) :- go(X, Y).\ngo(X, Y) :- subtract(X, [X], Y).", "the file"),
        (":- consult('C:/ann/double.pl').\n", "the file"),
        (":- use_module(library(func)).\ndouble(X, Y) :- Y is plus(X) of X.", "`library(func)`"),
        (":- use_module(library(arithmetic_plus)).\n" + CALLS, "not installed here"),
        ("double(X, Y) :- see('n.txt'), read(N), seen, Y is N * X.", "A call needs the file `n.txt`"),
        ("double(X, Y) :- process_create(path(true), [], []), Y is 2 * X.", "own machine"),
        ("double(X, Y) :- tell('/ann/log.txt'), told, Y is 2 * X.", "own machine"),
    ],
)
def test_what_may_be_right_at_home_is_pending(mark, program, cause):
    [check] = mark(program).checks
    assert check.outcome == "pending"
    assert cause in check.reason


@pytest.mark.parametrize(
    "program",
    [
        CALLS,
        ":- consult(helpers).\n" + WRONG,
        ":- consult(helpers).\ndouble(X, Y) :- member(Y, [X]).",
        ":- use_module(library(list)).\n" + WRONG,
        ":- use_module(library(list)).\n",
        ":- no_such_goal.\n" + CALLS,
        "double(X, Y) :- assertz(atom(X)), Y is 2 * X.",
    ],
)
def test_a_mistake_of_their_own_is_final(mark, program):
    assert mark(program).checks[0].outcome == "failed"


def test_the_work_is_compiled_as_swipl_would_though_the_harness_is_optimised(mark):
    assert mark("double(X, Y) :- current_prolog_flag(optimise, false), Y is 2 * X.").earned == 1


def test_a_missing_file_costs_a_right_answer_nothing(mark):
    assert mark(":- consult(helpers).\n" + RIGHT).earned == 1


@pytest.mark.parametrize(
    ("program", "lines"),
    [
        ("double(X, Y) :- Z is 2 * X, assertz(acc(Z)), once(acc(Y)).", 2),
        ("double(X, Y) :- flag(n, N, N + 1), Y is 2 * X + N.\ndouble(_, _) :- flag(n, N, N + 5), fail.", 2),
        ("double(_, Y) :- gensym(z, Y).", 1),
        ("double(X, Y) :- gensym(z, _), Y is X + 1.", 1),
        ("double(X, Y) :- gensym(z, Z), sub_atom(Z, 1, _, 0, N), atom_number(N, M), Y is 2 * X + M - 1.", 2),
        ("double(_, Y) :- random_between(100, 100000, Y).", 2),
    ],
)
def test_a_query_gives_the_shown_answer_in_a_fresh_swipl(mark, tmp_path, program, lines):
    [failure] = mark(program).checks[0].failures
    (tmp_path / "double.pl").write_text(program)
    command = [find_swipl().executable, "-q", "-f", "none", "double.pl"]
    typed = f"{failure.query}\n\n"
    said = subprocess.run(
        command, cwd=tmp_path, input=typed, capture_output=True, text=True, timeout=60, check=False
    )
    assert failure.answer.removesuffix(".") in said.stdout
    assert len(failure.query.splitlines()) == lines
