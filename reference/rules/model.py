"""A learned list of rules."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from reference.data.dataset import Dataset, Floats, Ints
from reference.numerals import trim
from reference.rules.table import Body, Table, simplified
from reference.trees.tree import Rule


@dataclass(frozen=True, eq=False, repr=False)
class RuleList:
    """The first rule that fires decides. The last has no conditions: it is the default.

    A rule's ``weight`` and ``errors`` count the training rows that it decides.
    """

    title: str
    rules: tuple[Rule, ...]
    counts: Floats  # [rule, class]
    header: Dataset  # the training set, without its rows
    precisions: tuple[float, ...] = ()  # of each rule but the default, if they were corrected for the search

    @classmethod
    def counted(cls, title: str, rules: Sequence[tuple[Body, int]], table: Table) -> "RuleList":
        """From bodies, each with the place of its class. Rules after an empty body could never fire."""
        data, bodies = table.data, [body for body, _ in rules]
        bodies = bodies[: bodies.index(()) + 1]
        counts, labelled = np.zeros((len(bodies), len(data.classes))), data.y >= 0
        np.add.at(counts, (_first(bodies, table)[labelled], data.y[labelled]), data.weights[labelled])
        described = tuple(
            Rule(simplified(body), data.classes[label], float(line.sum()), float(line.sum() - line[label]))
            for (body, label), line in zip(rules, counts, strict=False)
        )
        return cls(title, described, counts, data.take(np.arange(0)))

    def firing(self, data: Dataset) -> Ints:
        """The place of the rule that decides each row."""
        return _first([rule.conditions for rule in self.rules], Table(data.aligned_with(self.header)))

    def probabilities(self, data: Dataset) -> Floats:
        """The classes' shares of the training rows that the same rule decided.

        Where the rule's own class did not lead among those, it is given one row more than the leader.
        A corrected precision takes the place of the own class's share.
        """
        counts = self.counts.copy()
        for line, rule, precision in zip(counts, self.rules, self.precisions, strict=False):
            own = self.header.classes.index(rule.label)
            others = np.delete(line, own) if rule.errors > 1e-9 else np.delete(self.counts.sum(axis=0), own)
            line[:] = line.sum() * np.insert((1 - precision) * others / others.sum(), own, precision)
        for line, rule in zip(counts, self.rules, strict=True):
            own = self.header.classes.index(rule.label)
            if line[own] <= (rival := np.delete(line, own).max(initial=0)):
                line[own] = rival + 1
        return np.asarray((counts / counts.sum(axis=1, keepdims=True))[self.firing(data)])

    def __str__(self) -> str:
        lines = [
            f"{'else ' * bool(i)}{rule if rule.conditions else rule.label} "
            f"({trim(rule.weight or 0, 2)}/{trim(rule.errors, 2)})"
            for i, rule in enumerate(self.rules)
        ]
        for place, precision in enumerate(self.precisions):
            lines[place] += f", corrected precision {precision:.3f}"
        return "\n".join(
            [self.title, "-" * len(self.title), *lines, "", f"Number of rules: {len(lines)}", ""]
        )

    def __repr__(self) -> str:
        return f"<RuleList: {self.title}, {len(self.rules)} with the default>"


def _first(bodies: Sequence[Body], table: Table) -> Ints:
    first = np.empty(len(table.data), np.int64)
    for place in reversed(range(len(bodies))):
        first[table.covers(bodies[place])] = place
    return first
