"""Which symbols are defined by way of which. `x` and `not(x)` count as one."""

from collections import defaultdict
from collections.abc import Iterable
from graphlib import CycleError, TopologicalSorter

from reference.duce.rules import Literal, Rule, negation, symbol
from reference.errors import InputError


class Dependencies:
    def __init__(self, theory: Iterable[Rule]) -> None:
        self._uses: dict[str, set[Literal]] = defaultdict(set)
        self._users: dict[str, set[str]] = defaultdict(set)
        self._dependants: dict[str, set[Literal]] = {}
        self.add(theory)

    def add(self, rules: Iterable[Rule]) -> None:
        for rule in rules:
            head = symbol(rule.head)
            for literal in rule.literals - self._uses[head]:
                self._uses[head].add(literal)
                self._users[symbol(literal)].add(head)
        self._dependants.clear()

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

    def depending_on(self, name: str) -> set[Literal]:
        """A symbol and all that are defined by way of it, with either sign."""
        if name not in self._dependants:
            found, new = set[str](), {name}
            while new:
                found |= new
                new = set[str]().union(*(self._users.get(used, ()) for used in new)) - found
            self._dependants[name] = found | set(map(negation, found))
        return self._dependants[name]
