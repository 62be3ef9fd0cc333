from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader import Undecided, Wrong
from grader.languages.prolog.terms import parse
from grader.prolog import Answers, Ending, alike, assert_all, assert_among, assert_first, assert_set, write
from grader.prolog import strategies as pl


@pytest.mark.parametrize(
    ("one", "other", "likeness", "same"),
    [
        ("f(A,B,A)", "f(X,Y,X)", {}, True),
        ("f(A,B,A)", "f(X,X,X)", {}, False),
        ("f(A,A)", "f(_,_)", {}, False),
        ("f(A,_)", "f(_,B)", {}, True),
        ("f(A)", "f(a)", {"known": ()}, False),
        ("[a|T]", "[a|U]", {}, True),
        ("a", '"a"', {}, False),
        ("0.30000000000000004", "0.3", {}, True),
        ("0.301", "0.3", {}, False),
        ("0.301", "0.3", {"tolerance": 0.01}, True),
        ("[2]", "[2.0]", {}, False),
        ("[2,1r2]", "[0.5,2.0]", {"by_value": True, "unordered": True}, True),
        ("1000000000000", "1000000000001", {"by_value": True}, False),
        ("9" * 400, "1.0", {"by_value": True}, False),
        ("[a,b]", "[b,a]", {}, False),
        ("[a,b,a]", "[b,a,b]", {"unordered": True}, False),
        ("[[a,b],[c]]", "[[c],[b,a]]", {"unordered": True}, True),
        ("[[a,b],[c]]", "[[c],[b,a]]", {"unordered": [1]}, False),
        ("f([[a,b],[c]])", "f([[c],[a,b]])", {"unordered": [1]}, True),
        ("f([A,B],B)", "f([X,Y],X)", {"unordered": True}, True),
        ("[a,z1,z1]", "[a,new,new]", {"known": ("a", "b")}, True),
        ("[a,z1,z1]", "[a,b,b]", {"known": ("a", "b")}, False),
        ("[z1,z2]", "[new,new]", {"known": ()}, False),
        ("(a cyclic term)", "(a cyclic term)", {}, False),
    ],
)
def test_what_is_alike(one, other, likeness, same):
    assert alike(parse(one), parse(other), **likeness) is same
    assert alike(parse(other), parse(one), **likeness) is same


ITEMS = pl.lists(pl.terms(pl.atoms("ab") | pl.variables(), {"f": 2}, max_leaves=2), 3, 3)


@given(ITEMS, ITEMS, st.data())
@settings(max_examples=60)
def test_any_order_means_some_order(one, other, data):
    assert alike(one, other, unordered=True) == any(alike(order, other) for order in permutations(one))
    assert alike(one, tuple(data.draw(st.permutations(one))), unordered=True)


def test_long_lists_are_compared():
    numbers = tuple(range(1200))
    assert alike(numbers, numbers)
    assert alike(numbers, numbers[::-1], unordered=True)


@given(pl.lists(pl.terms(pl.atoms() | pl.integers() | pl.floats(0.5, 2) | pl.variables(), {"f": 2, "-": 1})))
@settings(max_examples=30)
def test_drawn_terms_survive_the_lock(term):
    assert parse(write(term)) == term


def outcome(compare, found, right, ending=Ending.DONE, model_ending=Ending.DONE):
    try:
        compare(
            Answers(tuple((a,) for a in found), ending), Answers(tuple((a,) for a in right), model_ending)
        )
    except Wrong as wrong:
        return wrong.mistake.name
    except Undecided:
        return "undecided"
    return ""


@pytest.mark.parametrize(
    ("found", "right", "first", "among", "as_set", "in_order"),
    [
        ("ab", "ab", "", "", "", ""),
        ("", "", "", "", "", ""),
        ("ba", "ab", "wrong answer", "", "", "answers out of order"),
        ("a", "ab", "", "", "misses an answer", "misses an answer"),
        ("ax", "a", "", *["wrong answer on backtracking"] * 3),
        ("", "a", *["fails where there is an answer"] * 4),
        ("a", "", *["succeeds where there is no answer"] * 4),
    ],
)
def test_the_four_comparisons(found, right, first, among, as_set, in_order):
    outcomes = [
        outcome(compare, found, right) for compare in (assert_first, assert_among, assert_set, assert_all)
    ]
    assert outcomes == [first, among, as_set, in_order]


def test_a_loop_on_backtracking_matters_unless_only_the_first_answer_does():
    assert outcome(assert_first, "a", "a", Ending.RUNAWAY) == ""
    assert outcome(assert_set, "a", "a", Ending.RUNAWAY) == "does not finish"
    assert outcome(assert_first, "", "", Ending.RUNAWAY) == "does not finish"


def test_answers_that_were_never_asked_for_are_not_guessed_at():
    assert outcome(assert_set, "a", "ab", Ending.MORE) == "undecided"
    assert outcome(assert_set, "cb", "ab", Ending.MORE, Ending.MORE) == "undecided"
    assert outcome(assert_set, "a", "a", Ending.MORE) == ""
