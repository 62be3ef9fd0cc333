"""Decides whether a learner could have made a tree, whichever way it broke its ties."""

from collections import Counter
from collections.abc import Callable
from typing import Any

from grader import Mistake, Wrong
from reference.textbook import information_gain

from .judges import NOTHING_RETURNED

Row = dict[str, str]
Allowed = Callable[[list[Row], list[str], str], list[str]]
"""The features that may be tested at a node, given its rows, the features left, and the target."""

TIE = 1e-9

MALFORMED = Mistake("not a tree", "A tree is a label, or `{feature: {value: subtree}}` with one feature.")
STOPS_EARLY = Mistake(
    "stops too early",
    "Go on while the rows disagree and a feature is left, even if no feature gains anything. If the "
    "branches share one list of features, removing one in a branch removes it for the others too.",
)
GOES_ON = Mistake("splits rows that agree", "When all rows at a node have one label, that label is the tree.")
NOT_THE_MAJORITY = Mistake(
    "a leaf that is not the commonest label", "With no feature left, take a commonest label."
)
WRONG_FEATURE = Mistake("tests the wrong feature")
MISSING_BRANCH = Mistake("a branch is missing")


def in_order(rows: list[Row], features: list[str], target: str) -> list[str]:
    """The first feature left. One that has a single value here may be passed over, as it would split nothing."""
    first_useful = next(
        (index for index, feature in enumerate(features) if _splits(rows, feature)), len(features)
    )
    return features[: first_useful + 1]


def by_gain(rows: list[Row], features: list[str], target: str) -> list[str]:
    """Every feature whose gain is the greatest."""
    classes = {row[target] for row in rows}

    def gain(feature: str) -> float:
        counts = Counter((row[feature], row[target]) for row in rows)
        values = {row[feature] for row in rows}
        return information_gain([[counts[value, label] for label in classes] for value in values])

    gains = {feature: gain(feature) for feature in features}
    return [feature for feature in features if gains[feature] >= max(gains.values()) - TIE]


def judge_tree(
    tree: Any, rows: list[Row], features: list[str], target: str, allowed: Allowed, path: str = ""
) -> None:
    """Follow the rows down the tree. Branches that no row takes are not looked at."""
    where, labels = f"Where {path}," if path else "At the root,", Counter(row[target] for row in rows)
    commonest = [label for label, count in labels.items() if count == max(labels.values())]
    if isinstance(tree, str):
        if len(labels) > 1 and any(_splits(rows, feature) for feature in features):
            raise Wrong(
                f"{where} the rows disagree and a feature is left, yet the tree has a leaf.",
                mistake=STOPS_EARLY,
            )
        if tree not in commonest:
            raise Wrong(
                f"{where} the leaf should be {_either(commonest)}, not `{tree!r}`.", mistake=NOT_THE_MAJORITY
            )
        return
    if not (isinstance(tree, dict) and len(tree) == 1 and isinstance(next(iter(tree.values())), dict)):
        mistake = NOTHING_RETURNED if tree is None else MALFORMED
        raise Wrong(f"{where} there is `{tree!r:.80}`, which is neither a label nor a test.", mistake=mistake)
    [(feature, branches)] = tree.items()
    if len(labels) == 1:
        raise Wrong(
            f"{where} every row is {_either(commonest)}, yet the tree tests `{feature!r}`.", mistake=GOES_ON
        )
    if feature not in (choices := allowed(rows, features, target)):
        should = f"it should test {_either(choices)}" if choices else "no feature is left"
        raise Wrong(f"{where} the tree tests `{feature!r}`, but {should}.", mistake=WRONG_FEATURE)
    for value in dict.fromkeys(row[feature] for row in rows):
        if value not in branches:
            raise Wrong(
                f"{where} the test of `{feature!r}` has no branch for `{value!r}`.", mistake=MISSING_BRANCH
            )
        here, rest = (
            [row for row in rows if row[feature] == value],
            [other for other in features if other != feature],
        )
        step = f"`{feature}` is `{value}`"
        judge_tree(branches[value], here, rest, target, allowed, f"{path} and {step}" if path else step)


def _splits(rows: list[Row], feature: str) -> bool:
    return len({row[feature] for row in rows}) > 1


def _either(names: list[str]) -> str:
    return " or ".join(f"`{name!r}`" for name in names)
