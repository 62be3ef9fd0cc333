import runpy
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader import Wrong
from reference import textbook
from reference.data import Dataset
from reference.trees import to_dict
from specs import decision_trees
from specs.decision_trees.cases import tables
from specs.decision_trees.validity import by_gain, in_order, judge_tree

FOLDER = Path(decision_trees.__file__).parent
SOLUTION = runpy.run_path(FOLDER / "solution" / "trees.py")


def test_the_solution_earns_everything_on_a_hundred_cases_a_question(marker_for):
    result = marker_for("decision_trees")({"trees.py": (FOLDER / "solution" / "trees.py").read_text()})
    assert result.earned == 10
    assert [check.cases >= 100 for check in result.checks if not check.public] == [True] * 5


@given(tables(), st.randoms())
def test_every_tie_break_is_accepted(table, random):
    def any_best(rows, left):
        gains = {feature: SOLUTION["information_gain"](rows, feature, table[2]) for feature in left}
        return random.choice([feature for feature in left if gains[feature] > max(gains.values()) - 1e-12])

    rows = random.sample(table[0], len(table[0]))
    assert judge_tree(SOLUTION["learn"](rows, *table[1:], any_best), *table, by_gain) is None


@given(tables())
def test_the_textbook_learner_is_accepted_with_its_branches_that_no_row_takes(table):
    rows, features, target = table
    for select, allowed in (textbook.in_order, in_order), (textbook.by_gain, by_gain):
        tree = textbook.learn_tree(Dataset.from_rows(rows, target), select, features)
        assert judge_tree(to_dict(tree), *table, allowed) is None


ROWS = [dict(zip("abg", row, strict=True)) for row in ("00n", "01n", "10y", "11y", "11n")]


@pytest.mark.parametrize(
    ("tree", "words"),
    [
        ("n", "At the root, the rows disagree"),
        ({"b": {"0": "n", "1": "y"}}, "should test `'a'`"),
        ({"a": {"0": "n"}}, "no branch for `'1'`"),
        ({"a": {"0": {"b": {"0": "n", "1": "n"}}, "1": "y"}}, "Where `a` is `0`, every row is `'n'`"),
        (
            {"a": {"0": "n", "1": {"b": {"0": "n", "1": "y"}}}},
            "Where `a` is `1` and `b` is `0`, the leaf should be `'y'`",
        ),
        ({"a": {"0": "n", "1": {"b": {"0": "y", "1": {"a": {"1": "y"}}}}}}, "no feature is left"),
        ({"a": {}, "b": {}}, "neither a label nor a test"),
    ],
)
def test_a_wrong_tree_is_refused_at_the_node_where_it_goes_wrong(tree, words):
    for allowed in in_order, by_gain:
        with pytest.raises(Wrong, match=words):
            judge_tree(tree, ROWS, ["a", "b"], "g", allowed)
