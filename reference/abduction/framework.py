"""The abductive framework of a tree: a program, abducible atoms, and integrity constraints."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import NamedTuple, TypeAlias

from reference.abduction.atoms import AT, Atoms, Comparison, Interval, Value, intervals, joined
from reference.abduction.reading import read_denial, read_instance, value_of
from reference.data import Attribute, Dataset
from reference.errors import InputError
from reference.names import MISSING, as_label, match
from reference.trees import Tree

Given: TypeAlias = str | Mapping[str, object]
"""What is known of an instance: `"Outlook=Sunny, age=37"`, or a dictionary. `None` and `?` are unknown."""

Denial: TypeAlias = Atoms
"""Atoms that may not all hold."""


class Rule(NamedTuple):
    """`label <- body`. A tree's rules are numbered by their leaves, from 1."""

    number: int
    label: str
    body: Atoms


@dataclass(frozen=True, eq=False)
class Framework:
    """Every atom over the `domains` is abducible.

    That no attribute has two values is not among the `denials`: `Atoms` cannot say otherwise.
    """

    domains: Mapping[str, tuple[Value, ...]]
    classes: tuple[str, ...]
    rules: tuple[Rule, ...]
    denials: tuple[Denial, ...] = ()
    exclusive: bool = False
    """Whether it is known that no two rules can hold together, as is so of a tree's paths."""
    declared: Mapping[str, Attribute] = field(default_factory=dict, repr=False)
    """The attributes as the data has them. They say how its file wrote numbers."""

    @classmethod
    def of(
        cls, tree: Tree, data: Dataset, constraints: Iterable[str | Sequence[Comparison]] = ()
    ) -> "Framework":
        """One rule for each path. `data` declares the attributes, their values and the classes.

        A constraint is a denial, `"Humidity=High, Wind=Strong"`, or an implication, `"age<18 -> votes=no"`.
        A path that no value can take, such as one for unknown values, has no rule.
        """
        attributes = {attribute.name: attribute for attribute in data.features}
        typed = [constraints] if isinstance(constraints, str) else constraints
        denials = [read_denial(each, attributes) if isinstance(each, str) else each for each in typed]
        tests = {Comparison(*condition) for _, condition, _ in tree.walk()}.union(*denials)
        if strange := sorted({test.attribute for test in tests} - attributes.keys()):
            raise InputError(f"The data has no attribute {strange[0]!r}. Give the data that the tree is for.")
        domains = {
            name: _domain(attribute, [test for test in tests if test.attribute == name])
            for name, attribute in attributes.items()
        }

        @cache
        def passing(test: Comparison) -> frozenset[Value]:
            return frozenset(filter(test.passes, domains[test.attribute]))

        def atoms(conjunction: Iterable[Comparison]) -> Atoms:
            allowed: dict[str, frozenset[Value]] = {}
            for test in conjunction:
                allowed[test.attribute] = passing(test) & allowed.get(test.attribute, passing(test))
            return allowed

        rules = [
            Rule(
                number,
                match(path.label, data.classes, "class"),
                atoms(Comparison(*c) for c in path.conditions),
            )
            for number, path in enumerate(tree.rules(), 1)
        ]
        reachable = tuple(rule for rule in rules if all(rule.body.values()))
        return cls(
            domains, data.classes, reachable, tuple(map(atoms, denials)), exclusive=True, declared=attributes
        )

    @cached_property
    def attributes(self) -> dict[str, Attribute]:
        return {
            name: self.declared.get(name, Attribute(name))
            if isinstance(values[0], Interval)
            else Attribute(name, "nominal", tuple(map(str, values)))
            for name, values in self.domains.items()
        }

    @cached_property
    def everything(self) -> Atoms:
        """Every total instance."""
        return {name: frozenset(values) for name, values in self.domains.items()}

    def known(self, given: Given) -> dict[str, str | float | None]:
        """What is given, as the data spells it."""
        pairs = read_instance(given, self.attributes) if isinstance(given, str) else given.items()
        known: dict[str, str | float | None] = {}
        for typed_name, typed in pairs:
            name = match(typed_name, list(self.domains), "attribute")
            value = None if as_label(typed) == MISSING else value_of(self.attributes[name], typed)
            if known.setdefault(name, value) != value:
                raise InputError(f"{name} is given two values. Give it one, or leave it out.")
        return known

    def instance(self, given: Given) -> Atoms:
        """What is given, as atoms: one value for each attribute that is known."""
        known = self.known(given).items()
        return {
            name: frozenset([self._containing(name, value)]) for name, value in known if value is not None
        }

    def listed(self, name: str, values: frozenset[Value]) -> list[str]:
        """Values in the declared order, with neighbouring intervals as one."""
        return list(map(str, joined(value for value in self.domains[name] if value in values)))

    def words(self, atoms: Atoms) -> str:
        def said(name: str) -> str:
            values = " or ".join(self.listed(name, atoms[name])) or "nothing"
            return (
                f"{name} {values}"
                if self.attributes[name].is_number and values[:1] in "<>"
                else f"{name} = {values}"
            )

        return ", ".join(map(said, atoms))

    def _containing(self, name: str, value: str | float) -> Value:
        if isinstance(value, str):
            return value
        return next(
            each for each in self.domains[name] if isinstance(each, Interval) and (value, AT) < each.high
        )


def _domain(attribute: Attribute, tests: list[Comparison]) -> tuple[Value, ...]:
    if not attribute.is_number:
        return tuple(label for label in attribute.labels if label != MISSING) or (MISSING,)
    if any(isinstance(test.value, str) for test in tests):
        raise InputError(f"The tree takes the numbers of {attribute.name} for labels. Read it as nominal.")
    return intervals(cut for test in tests for cut in test.cuts)
