"""The model answer."""

from collections import Counter
from collections.abc import Callable
from math import log2
from typing import Any

Row = dict[str, str]


def entropy(labels: list[str]) -> float:
    return sum(count / len(labels) * log2(len(labels) / count) for count in Counter(labels).values())


def split_by(rows: list[Row], feature: str) -> dict[str, list[Row]]:
    parts: dict[str, list[Row]] = {}
    for row in rows:
        parts.setdefault(row[feature], []).append(row)
    return parts


def information_gain(rows: list[Row], feature: str, target: str) -> float:
    parts = split_by(rows, feature).values()
    remainder = sum(len(part) / len(rows) * entropy([row[target] for row in part]) for part in parts)
    return entropy([row[target] for row in rows]) - remainder


def classify(tree: Any, row: Row) -> str:
    while isinstance(tree, dict):
        [(feature, branches)] = tree.items()
        tree = branches[row[feature]]
    return str(tree)


def learn(
    rows: list[Row], features: list[str], target: str, choose: Callable[[list[Row], list[str]], str]
) -> Any:
    labels = Counter(row[target] for row in rows)
    if len(labels) == 1 or not features:
        return labels.most_common(1)[0][0]
    feature = choose(rows, features)
    rest = [other for other in features if other != feature]
    return {
        feature: {value: learn(part, rest, target, choose) for value, part in split_by(rows, feature).items()}
    }


def learn_in_order(rows: list[Row], features: list[str], target: str) -> Any:
    return learn(rows, features, target, lambda _, left: left[0])


def learn_by_gain(rows: list[Row], features: list[str], target: str) -> Any:
    def greatest_gain(here: list[Row], left: list[str]) -> str:
        return max(left, key=lambda feature: information_gain(here, feature, target))

    return learn(rows, features, target, greatest_gain)
