"""Strategies for labels, tables and trees."""

from typing import Any

from hypothesis import strategies as st

from grader import Cases

FEATURES = {
    "sky": ["clear", "grey", "rain"],
    "wind": ["calm", "gusty"],
    "day": ["weekday", "weekend"],
    "tide": ["low", "mid", "high", "spring"],
    "tired": ["no", "yes"],
}
CLASSES = [["no", "yes"], ["walk", "bus"], ["walk", "bus", "bike"], ["red", "green", "blue", "grey"]]
TARGETS = ["go", "label", "choice"]
MOST_ROWS = 14

Row = dict[str, str]

labels = st.sampled_from(CLASSES).flatmap(
    lambda classes: st.lists(st.sampled_from(classes), min_size=1, max_size=40)
)


@st.composite
def tables(draw: st.DrawFn) -> tuple[list[Row], list[str], str]:
    """Rows, some of their features in some order, and the target, which may be any column.

    Rows may repeat, and may contradict each other.
    """
    target, columns = (
        draw(st.sampled_from(TARGETS)),
        draw(st.permutations(list(FEATURES)))[: draw(st.integers(1, 4))],
    )
    values = {name: FEATURES[name] for name in columns} | {target: draw(st.sampled_from(CLASSES))}
    order = draw(st.permutations(list(values)))
    count = draw(st.sampled_from(range(1, MOST_ROWS + 1)))
    rows = [{name: draw(st.sampled_from(values[name])) for name in order} for _ in range(count)]
    left_out = draw(st.sampled_from([0, 0, 0, 0, 1]))
    return rows, draw(st.permutations(columns))[left_out:], target


@st.composite
def gains(draw: st.DrawFn) -> tuple[list[Row], str, str]:
    """Rows, one of their features, and the target."""
    rows, _, target = draw(tables())
    return rows, draw(st.sampled_from([name for name in rows[0] if name != target])), target


@st.composite
def trees_and_rows(draw: st.DrawFn) -> tuple[Any, Row]:
    """A tree, which may be a single leaf, and a row for which it has a branch at every test."""
    classes = st.sampled_from(draw(st.sampled_from(CLASSES)))
    row = {name: draw(st.sampled_from(FEATURES[name])) for name in draw(st.permutations(list(FEATURES)))}

    def tree(left: list[str], depth: int) -> Any:
        """The row's own path is this deep, and the others are at most one test deep."""
        if depth == 0:
            return draw(classes)
        feature = draw(st.sampled_from(left))
        rest = [other for other in left if other != feature]
        branches = draw(st.permutations(FEATURES[feature]))
        beside = st.integers(0, min(1, depth - 1))
        return {feature: {v: tree(rest, depth - 1 if v == row[feature] else draw(beside)) for v in branches}}

    return tree(list(FEATURES), draw(st.integers(0, 4))), row


LABELS = Cases("labels", st.tuples(labels), 100)
GAINS = Cases("rows and a feature", gains(), 100)
TREES = Cases("trees and rows", trees_and_rows(), 100)
TABLES = Cases("tables", tables(), 120)
