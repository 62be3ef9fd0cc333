"""The right answers to a case, from `reference.abduction`."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from grader.prolog import Compound
from reference.abduction import Atoms, Framework, Rule, changes, classify, explain, ground

AtomSet = frozenset[Compound]


@lru_cache(maxsize=4096)
def explanations(rules: Any, denials: Any, instance: Any, label: str) -> set[AtomSet]:
    answer = explain(_framework(rules, denials, instance, label), _values(instance), label)
    return _sets(each.assumed for each in answer.explanations)


def verdict(rules: Any, denials: Any, instance: Any) -> Any:
    found = classify(_framework(rules, denials, instance), _values(instance))
    if found.status == "classified":
        return Compound("class", tuple(found.candidates))
    if found.status == "ambiguous":
        return Compound("ambiguous", (tuple(found.candidates),))
    return "no_class" if found.status == "no_class" else "inconsistent"


@lru_cache(maxsize=4096)
def smallest_changes(rules: Any, domains: Any, denials: Any, instance: Any, label: str) -> set[AtomSet]:
    framework = _framework(rules, denials, abducibles(domains), label)
    found = [change.new for change in changes(framework, _values(instance), label)]
    return _sets(new for new in found if len(new) == len(found[0]))


def abducibles(domains: Any) -> list[Compound]:
    return [Compound(pair.args[0], (value,)) for pair in domains for value in pair.args[1]]


def _framework(rules: Any, denials: Any, others: Any, *labels: str) -> Framework:
    """Its domains are the values that the case mentions."""
    domains: dict[str, dict[str, None]] = {}
    for listed in (others, *denials, *(rule.args[1] for rule in rules)):
        for atom in listed:
            domains.setdefault(atom.name, {})[atom.args[0]] = None
    return Framework(
        {name: tuple(values) for name, values in domains.items()},
        tuple(sorted({*labels, *(rule.args[0] for rule in rules)})),
        tuple(Rule(number, rule.args[0], _atoms(rule.args[1])) for number, rule in enumerate(rules, 1)),
        tuple(map(_atoms, denials)),
    )


def _values(listed: Any) -> dict[str, str]:
    return {atom.name: atom.args[0] for atom in listed}


def _atoms(listed: Any) -> Atoms:
    return {name: frozenset([value]) for name, value in _values(listed).items()}


def _sets(found: Iterable[Atoms]) -> set[AtomSet]:
    picks = (pick for atoms in found for pick in ground(atoms))
    return {frozenset(Compound(name, (str(value),)) for name, value in pick.items()) for pick in picks}
