"""The checks that students never get."""

from typing import Any

from grader import Cases, check

from .cases import GAINS, LABELS, TABLES, TREES
from .judges import PROBES, judge_bits, judge_label
from .validity import Row, by_gain, in_order, judge_tree

Table = tuple[list[Row], list[str], str]

XOR = [{"a": a, "b": b, "go": "no" if a == b else "yes"} for a in ("off", "on") for b in ("off", "on")]
NO_GAIN = Cases("no feature gains anything at first", [(XOR, ["a", "b"], "go")])


@check("Q1", marks=1.5, cases=LABELS, probe=PROBES["Q1"])
def any_labels(answer: Any, expected: float) -> None:
    """The entropy of any labels, in bits."""
    judge_bits(answer, expected)


@check("Q2", marks=1.5, cases=GAINS, probe=PROBES["Q2"])
def any_feature(answer: Any, expected: float) -> None:
    """The gain of any feature of any table."""
    judge_bits(answer, expected)


@check("Q3", marks=1.5, cases=TREES, probe=PROBES["Q3"])
def any_tree(answer: Any, expected: str) -> None:
    """The label that any tree gives any row."""
    judge_label(answer, expected)


@check("Q4", marks=1.5, cases=[TABLES, NO_GAIN], probe=PROBES["Q4"])
def any_order(case: Table, answer: Any) -> None:
    """The tree for any table and any order of features."""
    judge_tree(answer, *case, in_order)


@check("Q5", marks=1.5, cases=[TABLES, NO_GAIN], probe=PROBES["Q5"])
def any_table(case: Table, answer: Any) -> None:
    """The greatest-gain tree for any table."""
    judge_tree(answer, *case, by_gain)
