from collections import Counter, namedtuple
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

from grader import Wrong
from grader.languages.python.values import dump, load
from grader.python import (
    Expression,
    Opaque,
    assert_gradient,
    assert_same_clusters,
    custom,
    difference,
    function,
)

keys = (
    st.none()
    | st.booleans()
    | st.integers()
    | st.text()
    | st.just("$")
    | st.binary()
    | st.tuples(st.integers())
)
values = st.recursive(
    keys | st.floats(allow_nan=False) | st.fractions(),
    lambda inner: st.lists(inner) | st.tuples(inner, inner) | st.dictionaries(keys, inner) | st.sets(keys),
    max_leaves=8,
)
FRAME = pd.DataFrame({"n": [1, 2], "x": [0.5, np.nan], "word": ["a", None]}, index=[10, 20])


@given(values)
def test_a_value_crosses_unchanged_on_one_line(value):
    text = dump(value)
    assert load(text) == value
    assert text.isascii() and text.isprintable()
    assert not difference(load(text), value)


def test_arrays_and_tables_cross_as_themselves():
    array = np.arange(6).reshape(2, 3)
    np.testing.assert_array_equal(load(dump(array)), array, strict=True)
    pd.testing.assert_frame_equal(load(dump(FRAME)), FRAME)
    pd.testing.assert_series_equal(load(dump(FRAME["x"])), FRAME["x"])


def test_a_subclass_crosses_as_its_base():
    class Agreeable(float):
        __eq__ = lambda *_: True  # noqa: E731

    crossed = load(
        dump([Agreeable(1), np.float32(0.5), np.str_("a"), np.True_, Counter("a"), namedtuple("P", "x")(1)])
    )
    assert crossed == [1.0, 0.5, "a", True, {"a": 1}, (1,)]
    assert list(map(type, crossed)) == [float, float, str, bool, dict, tuple]


@pytest.mark.parametrize("make", [object, lambda: 10**5000, lambda: np.zeros(10**7), lambda: len])
def test_the_rest_is_opaque(make):
    assert isinstance(load(dump(make())), Opaque)


@given(
    st.text()
    | st.sampled_from(['{"$":"array","v":["f",[9999999999,9999],[]]}', '{"$":"set","v":[[]]}', '{"$":[]}'])
)
def test_no_reply_makes_the_probe_raise(text):
    probe = function("f")
    assert probe.show(probe.read(f"value {text}")) and probe.show(probe.read(text))


@pytest.mark.parametrize(
    ("answer", "expected", "settings"),
    [
        (0.1 + 0.2, 0.3, {}),
        (Fraction(1, 3), 1 / 3, {}),
        (1, 1.0, {}),
        (0.33, 1 / 3, {"abs_tol": 0.01}),
        (float("nan"), np.nan, {}),
        ((1, 2), np.array([1, 2]), {}),
        (pd.Series({"a": 1, "b": 2}), {"b": 2, "a": 1}, {}),
        ([2.0000000001, 1], [1.0, 2.0], {"ordered": False}),
        (FRAME[["word", "x", "n"]].reset_index(drop=True), FRAME, {}),
        (FRAME[::-1], FRAME, {"ordered": False}),
    ],
)
def test_values_that_are_the_same(answer, expected, settings):
    assert difference(answer, expected, **settings) == ""


@pytest.mark.parametrize(
    ("answer", "expected", "words"),
    [
        (0.33, 1 / 3, "The answer is `0.33`, and should be `0.3333333333333333`."),
        (True, 1, "The answer is `True`"),
        ("1", 1, "The answer is `'1'`"),
        (10**9 + 1, 10**9, "should be `1000000000`"),
        (10**400, 1.0, "should be `1.0`"),
        (np.array([1.0]), 1.0, "should be `1.0`"),
        ([{"a": [1, 2]}], [{"a": [1, 3]}], "The value at `[0]['a'][1]` is `2`, and should be `3`."),
        ([1], [1, 2], "has 1 items, and should have 2"),
        ({"a": 1}, {"b": 1}, "lacks the key `'b'`"),
        ({1, 2}, {1}, "should not have `2`"),
        (np.zeros((2, 3)), np.zeros((3, 2)), "has the shape `(2, 3)`"),
        (np.eye(2), np.ones((2, 2)), "The value at `[0][1]` is `0.0`"),
        (FRAME.assign(x=[0.5, 1.0]), FRAME, "The value at `['x'][1]` is `1.0`"),
        (FRAME.drop(columns="n"), FRAME, "lacks the column `'n'`"),
        (FRAME[:1], FRAME, "has 1 rows"),
        ([1], FRAME, "The answer is"),
        (FRAME, "a", "should be `'a'`"),
    ],
)
def test_a_difference_says_where(answer, expected, words):
    assert words in difference(answer, expected)


def test_sets_are_written_and_shown_in_one_order_whatever_their_hashes():
    # 0 and 8 collide in a small table, so these equal sets are listed in opposite orders.
    one, other = ({frozenset(items), frozenset([1])} for items in ([0, 8], [8, 0]))
    assert dump(one) == dump(other)
    probe = function("f")
    query = probe.query(probe.decode(probe.encode([frozenset("qwertyuiop")])))
    assert query == "f(frozenset({'e', 'i', 'o', 'p', 'q', 'r', 't', 'u', 'w', 'y'}))"


def test_a_long_part_of_a_custom_query_is_laid_out_over_lines():
    query = custom("p", uses=[], query="f({0}, {1})").query(([{"key": "value" * 10}] * 2, "name"))
    assert query.splitlines()[::3] == ["f([", "], name)"]


def test_dataclasses_and_sparse_matrices_cross():
    @dataclass
    class Node:
        name: str
        children: list

    tree = load(dump(Node("a", [Node("b", [])])))
    assert (tree.children[0].name, tree) == ("b", {"name": "a", "children": [{"name": "b", "children": []}]})
    assert not difference(load(dump(sparse.csr_matrix([[0, 2], [0, 0]]))), [[0, 2], [0, 0]])
    huge = sparse.eye_array(10_000)
    assert not difference(load(dump(huge)), huge)
    assert "(0, 0)" in difference(load(dump(2 * huge)), huge)


def test_an_answer_cannot_hold_source_for_the_grader_to_run():
    assert isinstance(load(dump(Expression("1"))), Opaque)


@pytest.mark.parametrize(
    ("labels", "words"),
    [
        ([5, 5, 5], "0 and 2 are in one cluster"),
        ([1, 2, 3], "0 and 1 should be"),
        ([1, 1], "3 labels"),
        (None, "3 labels"),
    ],
)
def test_clusters_that_differ(labels, words):
    with pytest.raises(Wrong, match=words):
        assert_same_clusters(labels, ["a", "a", "b"])


def test_a_wrong_gradient_names_its_place():
    with pytest.raises(Wrong, match=r"\[1\]` is `3`"):
        assert_gradient([2, 3], lambda w: (w**2).sum(), [1, 3])


def test_a_query_makes_its_arrays_and_tables_again():
    case = (np.array([[1 / 3, 2]]), [pd.DataFrame({"a": [1, 2]}, index=["x", "y"])], {"s": pd.Series([0.1])})
    again = eval(function("keep").query(case), {"np": np, "pd": pd, "keep": lambda *given: given})
    assert dump(again) == dump(case)
