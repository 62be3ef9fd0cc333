"""Explanations: what must be assumed, beside what is given, for a class to follow."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from reference.abduction.atoms import Atoms
from reference.abduction.consistency import completable, consistent, violated
from reference.abduction.framework import Denial, Framework, Given, Rule
from reference.names import match


@dataclass(frozen=True)
class Explanation:
    """The `rule` fires on what was `found` in the instance and any pick from what is `assumed`."""

    rule: Rule
    found: Atoms
    assumed: Atoms


@dataclass(frozen=True)
class Answer:
    """One explanation that assumes nothing means that the class follows. None means that it cannot."""

    explanations: tuple[Explanation, ...] = ()
    ruled_out: tuple[tuple[Explanation, Denial | None], ...] = ()
    """Each with the denial that it violates, or `None` if it only has no consistent completion."""
    inconsistent: bool = False
    """Whether the instance itself breaks the constraints."""


@dataclass(frozen=True)
class Verdict:
    instance: Atoms
    answers: Mapping[str, Answer]

    @property
    def candidates(self) -> list[str]:
        """The classes that have an explanation."""
        return [label for label, answer in self.answers.items() if answer.explanations]

    @property
    def status(self) -> Literal["classified", "ambiguous", "no_class", "inconsistent_instance"]:
        if any(answer.inconsistent for answer in self.answers.values()):
            return "inconsistent_instance"
        if not self.candidates:
            return "no_class"
        return "classified" if len(self.candidates) == 1 else "ambiguous"


def explain(framework: Framework, given: Given, label: str, *, strong: bool = False) -> Answer:
    """All minimal explanations of a class, the smallest first.

    The instance with an explanation violates no denial. If `strong`, it can also be made total without one.
    """
    return _explain(framework, framework.instance(given), match(label, framework.classes, "class"), strong)


def classify(framework: Framework, given: Given, *, strong: bool = False) -> Verdict:
    """Explain every class. The constraints may leave just one, however many values are missing."""
    instance = framework.instance(given)
    return Verdict(
        instance, {label: _explain(framework, instance, label, strong) for label in framework.classes}
    )


def _explain(framework: Framework, instance: Atoms, label: str, strong: bool) -> Answer:
    denials = [denial for denial in framework.denials if _agrees(denial, instance)]

    def allowed(assumed: Atoms) -> list[Atoms]:
        atoms = {**instance, **assumed}
        parts = completable(atoms, denials, framework.everything) if strong else consistent(atoms, denials)
        return [{name: part[name] for name in assumed} for part in parts]

    if not allowed({}):
        return Answer(inconsistent=True)
    explanations, ruled_out = [], []
    for rule in framework.rules:
        if rule.label == label and _agrees(rule.body, instance):
            found = {name: instance[name] for name in rule.body if name in instance}
            assumed = {name: values for name, values in rule.body.items() if name not in instance}
            if parts := allowed(assumed):
                explanations += [Explanation(rule, found, part) for part in parts]
            else:
                ruled_out.append(
                    (Explanation(rule, found, assumed), violated({**instance, **assumed}, denials))
                )
    explanations.sort(key=lambda explanation: len(explanation.assumed))
    return Answer(tuple(explanations if framework.exclusive else _minimal(explanations)), tuple(ruled_out))


def _agrees(atoms: Atoms, instance: Atoms) -> bool:
    return all(instance[name] <= values for name, values in atoms.items() if name in instance)


def _minimal(smallest_first: Sequence[Explanation]) -> Iterator[Explanation]:
    """Without repeats and supersets: each explanation is, to those after it, as a denial."""
    for place, each in enumerate(smallest_first):
        for part in consistent(each.assumed, [earlier.assumed for earlier in smallest_first[:place]]):
            yield Explanation(each.rule, each.found, part)
