"""Duce's search: apply whichever operator saves most symbols, if the oracle agrees, until none saves any.

After Muggleton, "Duce, an Oracle-Based Approach to Constructive Induction", IJCAI 1987.

>>> from reference.duce.oracles import preserve_only
>>> result = compress([Rule("x", "abcd"), Rule("x", "abce"), Rule("x", "abcf")], preserve_only)
>>> print(*result.theory, sep="; ")
x <- [a, b, c, z1]; z1 <- [d]; z1 <- [e]; z1 <- [f]
"""

from collections.abc import Callable, Container, Hashable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from heapq import heappop, heappush
from itertools import count
from operator import attrgetter

from reference.duce.candidates import Candidate, Finder, Operator
from reference.duce.dependencies import Dependencies
from reference.duce.many import Rules
from reference.duce.rules import Literal, Rule, size, symbol
from reference.errors import InputError

MOST_PARTS = 1000
MOST_SYMBOLS = 250_000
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
    before: Rules = field(repr=False)
    """The theory that it applies to."""
    name_in_use: Literal | None = None
    """If the oracle is being asked again, the name that it gave."""

    @property
    def after(self) -> Rules:
        """The new rules stand where the first of the old ones stood."""
        gone = set(self.inputs) - set(self.outputs)
        place = next(place for place, rule in enumerate(self.before) if rule in gone)
        later = (rule for rule in self.before[place:] if rule not in gone)
        return tuple(dict.fromkeys([*self.before[:place], *self.outputs, *later]))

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


Oracle = Callable[[Step], bool | str]
"""Says whether a step may be taken. In place of `True` it may give a name for the invented symbol."""


class Stop(Exception):
    """Raised by an oracle: end the search, and keep what it has done."""


@dataclass(frozen=True)
class Compression:
    start: Rules
    theory: Rules
    steps: tuple[Step, ...]
    rejections: int
    capped: bool
    """Whether some common parts were not looked at, so that a step may not have been the best."""
    stopped: bool
    """Whether the oracle ended the search."""


def compress(
    rules: Iterable[Rule],
    oracle: Oracle,
    most_parts: int = MOST_PARTS,
    watch: Callable[[Step], object] | None = None,
) -> Compression:
    """Search best first, among at most `most_parts` common parts of any group of rules.

    `watch` is shown each step as it is taken.
    """
    if most_parts < 1:
        raise InputError(f"The cap on common parts must be 1 or more, not {most_parts}.")
    start = theory = _checked(rules)
    used = {symbol(literal) for rule in start for literal in (rule.head, *rule.body)}
    find, steps, rejected = Finder(most_parts), list[Step](), set[Hashable]()

    def next_step() -> Step | None:
        z = next(name for number in count(1) if (name := f"z{number}") not in used)
        for proposal, candidate in best_first(theory, find(theory), z, rejected):
            if step := _ask(oracle, proposal, candidate, used):
                return step
            rejected.add(candidate.identity)
        return None

    stopped = False
    try:
        while step := next_step():
            steps.append(step)
            used.update([step.invented] if step.invented else [])
            theory = step.after
            if watch:
                watch(step)
    except Stop:
        stopped = True
    return Compression(start, theory, tuple(steps), len(rejected), find.capped, stopped)


def best_first(
    theory: Rules, candidates: Iterable[Candidate], z: Literal, rejected: Container[Hashable] = ()
) -> Iterator[tuple[Step, Candidate]]:
    """The steps that save something and make no cycle, the greatest saving first.

    A candidate's rules are built only when no step in hand saves more than it might.
    """
    present, dependencies, total = set(theory), Dependencies(theory), size(theory)

    def measured(candidate: Candidate) -> Step | None:
        outputs, saving = candidate.outputs(z), candidate.at_most
        if candidate.kept:
            added = [rule for rule in outputs if rule not in present]
            if any(map(dependencies.would_cycle, added)):
                return None
            saving -= size(added)
        invented = None if candidate.operator.generalises else z
        return Step(
            candidate.operator,
            candidate.common,
            candidate.inputs,
            outputs,
            invented,
            saving,
            total - saving,
            theory,
        )

    in_hand: list[tuple[Step, Candidate]] = []
    for candidate in sorted(candidates, key=attrgetter("at_most"), reverse=True):
        while in_hand and in_hand[0][0].saving > candidate.at_most:
            yield heappop(in_hand)
        if candidate.identity not in rejected and (step := measured(candidate)) and step.saving > 0:
            heappush(in_hand, (step, candidate))
    while in_hand:
        yield heappop(in_hand)


def _ask(oracle: Oracle, proposal: Step, candidate: Candidate, used: set[str]) -> Step | None:
    answer = oracle(proposal)
    while proposal.invented and isinstance(answer, str) and (answer in used or answer != symbol(answer)):
        answer = oracle(replace(proposal, name_in_use=answer))
    if answer and proposal.invented and isinstance(answer, str):
        return replace(proposal, outputs=candidate.outputs(answer), invented=answer)
    return proposal if answer else None


def _checked(rules: Iterable[Rule]) -> Rules:
    theory = tuple(dict.fromkeys(rules))
    if empty := next((rule for rule in theory if not rule.body), None):
        raise InputError(f"The rule for {empty.head} has an empty body. Give it a literal, or take it out.")
    if size(theory) > MOST_SYMBOLS:
        raise InputError(
            f"The rules have {size(theory):,} symbols, and the search takes {MOST_SYMBOLS:,}. Use fewer rows or columns."
        )
    Dependencies(theory).refuse_cycles()
    return theory
