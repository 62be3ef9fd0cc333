# By an invented student, s04.

import math
from collections import Counter


rows = [
    {"sky": "clear", "wind": "calm", "go": "yes"},
    {"sky": "clear", "wind": "gusty", "go": "yes"},
    {"sky": "rain", "wind": "calm", "go": "yes"},
    {"sky": "rain", "wind": "gusty", "go": "no"},
    {"sky": "rain", "wind": "gusty", "go": "no"},
    {"sky": "clear", "wind": "gusty", "go": "yes"},
]


def close_to(answer, expected):
    """For trying out your own answers."""
    return abs(answer - expected) < 1e-4


def entropy(labels):
    total = len(labels)
    return -sum(n / total * math.log2(n / total) for n in Counter(labels).values())


def information_gain(rows, feature, target):
    remainder = 0
    for value in {row[feature] for row in rows}:
        part = [row[target] for row in rows if row[feature] == value]
        remainder += len(part) / len(rows) * entropy(part)
    return entropy([row[target] for row in rows]) - remainder


def classify(tree, row):
    if isinstance(tree, str):
        return tree
    feature = next(iter(tree))
    return classify(tree[feature][row[feature]], row)


def learn_in_order(rows, features, target):
    labels = [row[target] for row in rows]
    if len(set(labels)) == 1 or not features:
        return Counter(labels).most_common(1)[0][0]
    best = features[0]
    rest = [f for f in features if f != best]
    branches = {}
    for value in sorted({row[best] for row in rows}):
        branches[value] = learn_in_order([row for row in rows if row[best] == value], rest, target)
    return {best: branches}


def learn_by_gain(rows, features, target):
    labels = [row[target] for row in rows]
    if len(set(labels)) == 1 or not features:
        return Counter(labels).most_common(1)[0][0]
    best = max(features, key=lambda f: information_gain(rows, f, target))
    rest = [f for f in features if f != best]
    branches = {}
    for value in sorted({row[best] for row in rows}):
        branches[value] = learn_by_gain([row for row in rows if row[best] == value], rest, target)
    return {best: branches}


if __name__ == "__main__":
    print(entropy(input("Labels: ").split()))
