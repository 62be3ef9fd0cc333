"""The candidates of a theory, in the order in which the oracle is asked about them."""

from collections import defaultdict
from collections.abc import Container, Hashable, Iterable, Iterator
from functools import cached_property
from heapq import heapify, heappop, heappush
from itertools import count

from reference.duce.candidates import Candidate, Operator, narrowed
from reference.duce.dependencies import Dependencies
from reference.duce.many import Rules
from reference.duce.parts import Group, Members
from reference.duce.rules import Literal, Rule, size
from reference.duce.steps import Step


class Agenda:
    """The steps that save something and make no cycle, the greatest saving first.

    A candidate's rules are built only when no step in hand saves more than it might. In a ``hurry``, ties go to
    whichever was listed first, and a step may be taken without listing the candidates again.
    """

    def __init__(
        self, theory: Rules, candidates: Iterable[Candidate], rejected: Container[Hashable], *, hurry: bool
    ) -> None:
        self.taken: tuple[Step, ...] = ()
        self._theory, self._rejected, self._hurry = theory, rejected, hurry
        self._present, self._dependencies, self._size = set(theory), Dependencies(theory), size(theory)
        self._numbers = count()
        self._waiting = [(-candidate.at_most, next(self._numbers), candidate) for candidate in candidates]
        heapify(self._waiting)
        self._groups = dict.fromkeys(candidate.group for *_, candidate in self._waiting)
        self._in_hand: list[tuple[Step, Candidate]] = []
        self._gone: dict[Group, Members] = defaultdict(int)

    def proposals(self, z: Literal, least: float = 1) -> Iterator[tuple[Step, Candidate]]:
        """Those that save at least so much. ``z`` is the name for a new symbol."""
        while True:
            might = -self._waiting[0][0] if self._waiting else 0
            has = self._in_hand[0][0].saving if self._in_hand else 0
            if max(might, has) < least:
                return
            if has > might or (has == might and self._hurry):
                yield heappop(self._in_hand)
                continue
            *_, candidate = heappop(self._waiting)
            gone = self._gone.get(candidate.group, 0)
            if candidate.members & gone:
                self._wait(narrowed(candidate, candidate.members & ~gone))
            elif self._is_open(candidate) and (step := self._measured(candidate, z)):
                heappush(self._in_hand, (step, candidate))

    def key(self, candidate: Candidate) -> Hashable:
        """What a rejection is remembered by. In a hurry, a rule that was refused is not offered for other rules."""
        if self._hurry and candidate.operator is Operator.TRUNCATION:
            return candidate.group.rules[0].head, candidate.common
        return candidate.identity

    def take(self, step: Step) -> None:
        """From now on, candidates keep to the rules that this step leaves alone."""
        self.taken += (step,)
        self._size = step.size
        for rule in step.old_rules:
            for group, bit in self._places[rule]:
                self._gone[group] |= 1 << bit
        self._present.difference_update(step.old_rules)
        self._present.update(step.outputs)
        self._dependencies.add(step.outputs)
        self._wait(candidate for _, candidate in self._in_hand)
        self._in_hand = []

    def _wait(self, candidates: Iterable[Candidate]) -> None:
        for candidate in candidates:
            heappush(self._waiting, (-candidate.at_most, next(self._numbers), candidate))

    @cached_property
    def _places(self) -> dict[Rule, list[tuple[Group, int]]]:
        places = defaultdict(list)
        for group in self._groups:
            for bit, rule in enumerate(group.rules):
                places[rule].append((group, bit))
        return places

    def _is_open(self, candidate: Candidate) -> bool:
        if candidate.kept and (
            candidate.kept not in self._present or candidate.makes_a_cycle(self._dependencies)
        ):
            return False
        return self.key(candidate) not in self._rejected

    def _measured(self, candidate: Candidate, z: Literal) -> Step | None:
        outputs, saving = candidate.outputs(z), candidate.at_most
        if candidate.operator.generalises:
            if self.taken and any(rule in self._places and rule not in self._present for rule in outputs):
                return None  # It would bring back a rule that has just been taken out.
            staying = self._present.intersection(outputs)
            added = set(outputs) - staying
            saving = candidate.group.size(candidate.members) - size(staying.intersection(candidate.targets))
            saving -= size(added)
        if saving <= 0:
            return None
        invented = None if candidate.operator.generalises else z
        return Step(
            candidate.operator,
            candidate.common,
            candidate.inputs,
            outputs,
            invented,
            saving,
            self._size - saving,
            self._theory,
            self.taken,
        )
