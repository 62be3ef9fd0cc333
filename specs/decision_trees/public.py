"""The checks that students get: the handout's examples. They leave no choice, so each has one right answer."""

from typing import Any

from grader import Wrong, check
from grader.python import difference

from .judges import NOTHING_RETURNED, PROBES, judge_bits, judge_label

ROWS = [
    {"sky": "clear", "wind": "calm", "go": "yes"},
    {"sky": "clear", "wind": "gusty", "go": "yes"},
    {"sky": "rain", "wind": "calm", "go": "yes"},
    {"sky": "rain", "wind": "gusty", "go": "no"},
    {"sky": "rain", "wind": "gusty", "go": "no"},
    {"sky": "clear", "wind": "gusty", "go": "yes"},
]
TREE = {"sky": {"clear": "yes", "rain": {"wind": {"calm": "yes", "gusty": "no"}}}}


@check("Q1", marks=0.5, cases=[(["yes", "yes", "yes", "no"],)], probe=PROBES["Q1"])
def entropy_example(answer: Any, expected: float) -> None:
    """The handout's example."""
    judge_bits(answer, expected)


@check("Q2", marks=0.5, cases=[(ROWS, "sky", "go")], probe=PROBES["Q2"])
def gain_example(answer: Any, expected: float) -> None:
    """The handout's example."""
    judge_bits(answer, expected)


@check("Q3", marks=0.5, cases=[(TREE, {"sky": "rain", "wind": "gusty"})], probe=PROBES["Q3"])
def classify_example(answer: Any, expected: str) -> None:
    """The handout's example."""
    judge_label(answer, expected)


@check("Q4", marks=0.5, cases=[(ROWS, ["wind", "sky"], "go")], probe=PROBES["Q4"])
def order_example(answer: Any, expected: Any) -> None:
    """The handout's example."""
    _judge_tree(answer, expected)


@check("Q5", marks=0.5, cases=[(ROWS, ["wind", "sky"], "go")], probe=PROBES["Q5"])
def by_gain_example(answer: Any, expected: Any) -> None:
    """The handout's example."""
    _judge_tree(answer, expected)


def _judge_tree(answer: Any, expected: Any) -> None:
    if words := difference(_without_spare_branches(answer), expected):
        raise Wrong(words, mistake=NOTHING_RETURNED if answer is None else None)


def _without_spare_branches(tree: Any) -> Any:
    """A tree without its branches for values that no row has, such as a default."""
    if not isinstance(tree, dict) or not all(isinstance(branches, dict) for branches in tree.values()):
        return tree
    seen = {value for row in ROWS for value in row.values()}
    return {
        feature: {value: _without_spare_branches(below) for value, below in branches.items() if value in seen}
        for feature, branches in tree.items()
    }
