"""Which symbols are defined by way of which. `x` and `not(x)` count as one."""

from collections import defaultdict
from collections.abc import Iterable
from graphlib import CycleError, TopologicalSorter

from reference.duce.rules import Literal, Rule, negation, symbol
from reference.errors import InputError


class Dependencies:
    def __init__(self, theory: Iterable[Rule]) -> None:
        self._uses: dict[str, set[Literal]] = defaultdict(set)
        self._dependants: dict[str, set[Literal]] = {}
        for rule in theory:
            self._uses[symbol(rule.head)] |= rule.literals

    def refuse_cycles(self) -> None:
        try:
            TopologicalSorter(
                {head: sorted(map(symbol, used)) for head, used in self._uses.items()}
            ).prepare()
        except CycleError as error:
            raise InputError(
                f"These symbols depend on each other: {' <- '.join(reversed(error.args[1]))}. "
                "Duce works on rules without cycles, so take one of those rules out."
            ) from None

    def would_cycle(self, rule: Rule) -> bool:
        """Whether a new rule defines its head by something that depends on that head."""
        return not self._depending_on(symbol(rule.head)).isdisjoint(rule.literals)

    def _depending_on(self, name: str) -> set[Literal]:
        if name not in self._dependants:
            found, new = set[Literal](), {name}
            while new:
                found |= (both_signs := new | set(map(negation, new)))
                new = {head for head, used in self._uses.items() if not used.isdisjoint(both_signs)} - found
            self._dependants[name] = found
        return self._dependants[name]
