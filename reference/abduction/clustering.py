"""Clusters of similar rules, and what parts those of different classes. The authors name this as future work."""

from itertools import combinations
from typing import NamedTuple

import numpy as np

from reference.abduction.atoms import Atoms
from reference.abduction.framework import Framework, Rule


class Contrast(NamedTuple):
    """Two rules of different classes, and the tests that each has and the other lacks."""

    first: Rule
    second: Rule
    only_first: Atoms
    only_second: Atoms


class Cluster(NamedTuple):
    rules: tuple[Rule, ...]

    @property
    def contrasts(self) -> list[Contrast]:
        return [
            Contrast(first, second, _lacking(first, second), _lacking(second, first))
            for first, second in combinations(self.rules, 2)
            if first.label != second.label
        ]


def clusters(framework: Framework, within: int = 2) -> list[Cluster]:
    """Rules are joined if no more than `within` tests are in one body but not in the other.

    All that a path asks of one attribute is one test.
    """
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    bodies = [frozenset(rule.body.items()) for rule in framework.rules]
    near = [(a, b) for a, body in enumerate(bodies) for b in range(a + 1) if len(body ^ bodies[b]) <= within]
    graph = coo_array(
        (np.ones(len(near)), np.array(near, np.int64).reshape(-1, 2).T), shape=(len(bodies),) * 2
    )
    members: dict[int, list[Rule]] = {}
    for rule, component in zip(framework.rules, connected_components(graph, directed=False)[1], strict=True):
        members.setdefault(component, []).append(rule)
    return [Cluster(tuple(rules)) for rules in members.values()]


def _lacking(rule: Rule, other: Rule) -> Atoms:
    return {name: values for name, values in rule.body.items() if other.body.get(name) != values}
