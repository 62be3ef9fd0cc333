from pathlib import Path

import pytest

from grader import Trial
from reference.qualitative.quin import Examples, Leaf, quin
from specs import qualitative_models
from specs.qualitative_models import cases, hidden_quin, mistakes

FOLDER = Path(qualitative_models.__file__).parent
SAMPLES = FOLDER.parents[1] / "submissions" / "qualitative_models"


@pytest.mark.parametrize(
    ("sample", "question", "mistake"),
    [
        ("forces-the-sum", "Q1", mistakes.FORCED_SUM),
        ("forces-the-sum", "Q2", mistakes.FORCED_SUM),
        ("deriv-by-direction", "Q2", mistakes.DERIV_BY_DIRECTION),
        ("always-through-zero", "Q2", mistakes.ALWAYS_THROUGH_ZERO),
        ("ignores-corresponding-values", "Q2", mistakes.IGNORES_CORRESPONDING),
        ("hidden-varies", "Q3", mistakes.HIDDEN_VARIES),
        ("holds-in-some-state", "Q4", mistakes.SOME_STATE),
        ("u-tube-without-a-drive", "Q5", mistakes.TOO_LOOSE),
        ("u-tube-flows-uphill", "Q5", mistakes.TOO_TIGHT),
        ("pairs-twice", "Q6", mistakes.PAIRS_TWICE),
        ("only-neighbours", "Q6", mistakes.ONLY_NEIGHBOURS),
        ("misses-all-zero", "Q7", mistakes.MISSES_ALL_ZERO),
        ("ambiguous-is-inconsistent", "Q7", mistakes.AMBIGUOUS_IS_INCONSISTENT),
        ("steady-is-inconsistent", "Q7", mistakes.STEADY_IS_INCONSISTENT),
        ("free-ambiguity", "Q8", mistakes.FREE_AMBIGUITY),
        ("keeps-crossing-pairs", "Q9", mistakes.CROSSING_PAIRS),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_feedback_names_the_mistake_and_no_other(marker_for, sample, question, mistake):
    [path] = SAMPLES.glob(f"*-{sample}/{'qde.pl' if question <= 'Q5' else 'quin.py'}")
    result = marker_for(FOLDER)({path.name: path.read_text()})
    hidden = [check for check in result.checks if check.question == question and not check.public]
    assert {failure.mistake for check in hidden for failure in check.failures} == {mistake}


def as_answer(node):
    if isinstance(node, Leaf):
        return node.qcf
    (test, left), (_, right) = node.branches
    sides = {"left": as_answer(left), "right": as_answer(right)}
    return {"attribute": int(test.feature), "threshold": test.value, **sides}


@pytest.mark.parametrize("case", cases.CLOSE_CALLS.source)
def test_the_references_tree_is_accepted(case):
    rows, _, min_leaf = case
    columns = {str(place): column for place, column in enumerate(zip(*rows, strict=True))}
    tree = quin(Examples.from_columns(columns, max(columns)), "ep", min_leaf=min_leaf, no_change=0)
    assert hidden_quin.any_tree.judge([Trial(case, as_answer(tree.root), None)]) is None
