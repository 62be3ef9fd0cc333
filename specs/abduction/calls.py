"""What the public and the hidden checks share: the probes, and the terms that they take."""

from collections.abc import Iterable

from grader.prolog import Compound, Predicate, Term, predicate


def _first_answer(name: str, *outputs: str) -> Predicate:
    return predicate(name, outputs=outputs, max_answers=1)


TREE_RULES = _first_answer("tree_rules", "Rules")
CONSISTENT = _first_answer("consistent")
EXPLANATIONS = _first_answer("explanations", "Deltas")
CLASSIFY = _first_answer("classify", "Verdict")
SMALLEST_CHANGE = _first_answer("smallest_change", "Change")


def atoms(**values: str) -> tuple[Term, ...]:
    return tuple(Compound(attribute, (value,)) for attribute, value in values.items())


def rule(label: str, body: Iterable[Term]) -> Term:
    return Compound("rule", (label, tuple(body)))


def pairs(**items: Term) -> tuple[Term, ...]:
    return tuple(Compound("-", pair) for pair in items.items())


def leaf(label: str) -> Term:
    return Compound("leaf", (label,))


def node(attribute: str, **branches: Term) -> Term:
    return Compound("node", (attribute, pairs(**branches)))
