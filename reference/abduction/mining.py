"""Constraints from the data: association rules among the nominal attributes, without the class.

The authors name this as future work.
"""

from collections import defaultdict
from dataclasses import dataclass

from reference.abduction.atoms import Comparison
from reference.data import Dataset
from reference.errors import InputError


@dataclass(frozen=True)
class Implication:
    """`body -> conclusion`, which `count` rows bear out."""

    body: tuple[Comparison, ...]
    conclusion: Comparison
    count: float
    confidence: float

    @property
    def denial(self) -> tuple[Comparison, ...]:
        """As `Framework.of` takes it."""
        return *self.body, self.conclusion.negated()

    def __str__(self) -> str:
        return f"{', '.join(map(str, self.body))} -> {self.conclusion}"


def mine(
    data: Dataset, min_count: int = 2, min_confidence: float = 1.0, longest: int | None = None
) -> list[Implication]:
    """The implications that none with a smaller body covers, the commonest first. `longest` bounds a body."""
    from reference.itemsets import Transactions, association_rules  # They load Numba.

    if longest is not None and longest < 1:
        raise InputError(f"A body has at least one atom, so the longest cannot have {longest}.")
    nominal = data.without(feature.name for feature in data.features if feature.kind != "nominal")
    transactions = Transactions.from_dataset(nominal, with_class=False)
    length = None if longest is None else longest + 1
    rules = association_rules(transactions, min_count, 0, min_confidence, max_length=length, max_head=1)

    minimal = []
    bodies: dict[object, _Bodies] = defaultdict(_Bodies)
    places = {item: place for place, item in enumerate(transactions.items)}
    for rule in sorted(rules, key=lambda rule: len(rule.body)):
        body = sorted(rule.body, key=places.__getitem__)
        if not bodies[rule.head].has_part_of(body):
            bodies[rule.head].add(body)
            atoms = tuple(Comparison(*item) for item in body)
            minimal.append(Implication(atoms, Comparison(*rule.head[0]), rule.count, rule.confidence))

    def declared_order(each: Implication) -> tuple[list[int], list[int]]:
        return [data.index(atom.attribute) for atom in each.body], [
            places[a] for a in (*each.body, each.conclusion)
        ]

    return sorted(minimal, key=lambda each: (-each.count, len(each.body), declared_order(each)))


class _Bodies:
    """Sorted bodies, as a tree of their prefixes. None is part of another."""

    def __init__(self) -> None:
        self._after: dict[object, _Bodies] = defaultdict(_Bodies)

    def add(self, body: list[object]) -> None:
        node = self
        for item in body:
            node = node._after[item]

    def has_part_of(self, body: list[object]) -> bool:
        onward = ((self._after.get(item), body[place + 1 :]) for place, item in enumerate(body))
        return any(not node._after or node.has_part_of(rest) for node, rest in onward if node)
