"""One application of an operator to a theory."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from reference.duce.candidates import Operator
from reference.duce.many import Rules
from reference.duce.rules import Literal, Rule

_RANKS = {operator: rank for rank, operator in enumerate(Operator)}


@dataclass(frozen=True)
class Step:
    """One application of an operator: proposed to the oracle, or taken."""

    operator: Operator
    common: frozenset[Literal]
    inputs: Rules
    outputs: Rules
    invented: Literal | None
    saving: int
    size: int
    """The theory's size afterwards."""
    listed_from: Rules = field(repr=False)
    """The theory in which it was found."""
    since: "tuple[Step, ...]" = field(default=(), repr=False, compare=False)
    """The steps that have been taken since then, on other rules."""
    name_in_use: Literal | None = None
    """If the oracle is being asked again, the name that it gave."""

    @property
    def before(self) -> Rules:
        """The theory that it applies to."""
        return applied(self.listed_from, self.since) if self.since else self.listed_from

    @property
    def after(self) -> Rules:
        return applied(self.listed_from, (*self.since, self))

    @property
    def old_rules(self) -> Rules:
        """The inputs that it takes out."""
        staying = set(self.outputs)
        return tuple(rule for rule in self.inputs if rule not in staying)

    @property
    def new_rules(self) -> Rules:
        """The outputs, less a rule that was only worked from."""
        return tuple(rule for rule in self.outputs if rule is not self.inputs[-1])

    def __lt__(self, other: "Step") -> bool:
        """Whether it is proposed first. The greater saving is, and the rest only breaks ties."""
        if self._rank != other._rank:
            return self._rank < other._rank
        return self._sorted_rules < other._sorted_rules

    @cached_property
    def _rank(self) -> tuple[int, int, list[Literal]]:
        return -self.saving, _RANKS[self.operator], sorted(self.common)

    @cached_property
    def _sorted_rules(self) -> list[list[tuple[Literal, ...]]]:
        return [sorted(rule.order for rule in rules) for rules in (self.inputs, self.outputs)]


def applied(theory: Rules, steps: Sequence[Step]) -> Rules:
    """After steps that each take out some of its rules. New rules stand where the first of their old ones stood."""
    taken_by = {rule: place for place, step in enumerate(steps) for rule in step.old_rules}
    outputs = {place: step.outputs for place, step in enumerate(steps)}
    result: list[Rule] = []
    for rule in theory:
        result += outputs.pop(taken_by[rule], ()) if rule in taken_by else (rule,)
    return tuple(dict.fromkeys(result))
