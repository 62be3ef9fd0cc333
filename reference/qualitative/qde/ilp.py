"""Learning a QDE as a logic program, after Bratko, Muggleton and Varšek (1992): the shortest clause for legal
states that proves every positive example and no negative one, with QSIM's constraints as background knowledge.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import compress, product

import numpy as np

from reference.errors import InputError
from reference.qualitative.qde.constraints import Comparison, Guard, columns
from reference.qualitative.qde.genmodel import genmodel
from reference.qualitative.qde.language import (
    Body,
    Budget,
    Language,
    Points,
    as_bits,
    languages,
    measured_languages,
)
from reference.qualitative.qde.measurements import Measurements
from reference.qualitative.qde.model import Model
from reference.qualitative.qde.values import State, Variable

STEPS = 20_000_000
PARTITIONS: tuple[tuple[Comparison, ...], ...] = ("<", ">="), ("<=", ">"), ("<", "=", ">")


def shortest_models(
    observed: Sequence[Variable],
    positives: Sequence[State],
    negatives: Sequence[State] | None = None,
    *,
    hidden: int = 1,
    size: int = 6,
    measured: Measurements | None = None,
) -> list[Model]:
    """All the shortest, of at most ``size`` literals. If numbers were ``measured``, they bear out each literal.

    Without ``negatives``, every other state is one. But a trace seldom shows every legal state, and then no model
    may fit. In that case, and always with numbers, the negatives are the states that the most specific clause
    rejects. If no shorter clause does as well, that one is returned, without its redundant literals.
    """
    positives, budget = list(dict.fromkeys(positives)), Budget(STEPS)
    if measured:
        ranked = measured_languages(observed, positives, hidden, measured)
        chosen = [language for count, language in ranked if negatives is not None or count == ranked[0][0]]
    else:
        chosen = list(languages(observed, positives, hidden))
    if negatives is not None or not measured:
        found = _shortest([Search(language, positives, negatives, budget) for language in chosen], size)
        if found or negatives is not None:
            return found
        chosen = [Language(tuple(observed), (), genmodel(observed, positives).constraints)]
    searches = [Search(language, positives, None, budget, _most_specific(language)) for language in chosen]
    return _shortest(searches, size) or [searches[0].language.model(searches[0].reduced())]


def _most_specific(language: Language) -> list[State]:
    return list(language.model(tuple(range(len(language.literals)))).accepted_states())


def _shortest(searches: Sequence["Search"], size: int) -> list[Model]:
    for length in range(size + 1):
        found = {
            search.language.model(body): search.language.preference(body)
            for search in searches
            for body in sorted(search.bodies(length))
            if not search.language.skips_a_variable(body)
        }
        if found:
            return sorted(found, key=found.__getitem__)
    return []


def operating_regions(
    observed: Sequence[Variable],
    positives: Sequence[State],
    negatives: Sequence[State] | None = None,
    *,
    hidden: int = 1,
    size: int = 6,
    measured: Measurements | None = None,
) -> list[Model]:
    """Covering: take the clause that proves the most positives left, and no negative, until none is left.

    Clauses may compare magnitudes with landmarks. The list is empty if some positive cannot be covered.
    With the numbers that were ``measured``, and no negatives, there is one region, or they meet at one landmark.
    """
    if measured and negatives is None:
        return _measured_regions(observed, positives, hidden, size, measured)
    positives, budget = list(dict.fromkeys(positives)), Budget(STEPS)
    guarded = languages(observed, positives, hidden, guards=True)
    searches = [Search(language, positives, negatives, budget) for language in guarded]
    regions: list[Model] = []
    left = (1 << len(positives)) - 1
    while left:
        best, covered = None, 0
        for length in range(size + 1):
            for search in searches:
                search.wanted, search.least = left, covered.bit_count() + 1
                for body in search.bodies(length):
                    best, covered = search.language.model(body), search.covered(body)
                    search.least = covered.bit_count() + 1
        if best is None:
            return []
        regions.append(best)
        left &= ~covered
    return regions


def _measured_regions(
    observed: Sequence[Variable], positives: Sequence[State], hidden: int, size: int, measured: Measurements
) -> list[Model]:
    """Several regions are better than one if their own laws leave at most half as many states."""

    def inside(guard: Guard) -> list[State]:
        return list(compress(positives, guard.holds(columns(tuple(observed), positives))))

    def region(guard: Guard) -> Model:
        model = whole
        if guard.operator != "=":
            numbers = measured.within(guard)
            [model, *_] = shortest_models(observed, inside(guard), hidden=hidden, size=size, measured=numbers)
        return replace(model, constraints=(guard, *model.constraints))

    [whole, *_] = shortest_models(observed, positives, hidden=hidden, size=size, measured=measured)
    best, least = [whole], len(whole.accepted_states()) // 2 + 1
    for variable in observed:
        for landmark, operators in product(measured.levels[variable.name], PARTITIONS):
            guards = [Guard((variable.name,), operator, landmark) for operator in operators]
            sides = guards[0], guards[-1]
            if all(
                inside(side) and len(measured.within(side).runs) > len(measured.runs) / 10 for side in sides
            ):
                regions = list(map(region, guards))
                if (count := sum(len(model.accepted_states()) for model in regions)) < least:
                    best, least = regions, count
    return best


class Search:
    """Bodies that accept at least ``least`` of the ``wanted`` positives, and no negative.

    Some literal must reject each negative point. So a body grows only by the literals that reject one point that
    it still accepts, and that point is the nearest miss: the one that the fewest literals reject.
    """

    def __init__(
        self,
        language: Language,
        positives: Sequence[State],
        negatives: Sequence[State] | None,
        budget: Budget,
        legal: Sequence[State] = (),
    ) -> None:
        """Without ``negatives``, every state is one but the positives and those that are ``legal``."""
        if negatives is not None and not set(positives).isdisjoint(negatives):
            raise InputError(
                "A state is given both as a positive and as a negative example. Remove one of the two."
            )
        self.language, self.budget = language, budget
        self.wanted, self.least = (1 << len(positives)) - 1, len(positives)
        self.good = Points.of(language, positives)
        bad = (
            Points.outside(language, [*positives, *legal])
            if negatives is None
            else Points.of(language, negatives)
        )
        self.keeps = [self.good.accepted_by(literal) for literal in language.literals]
        truths = (bad.truth(literal) for literal in language.literals)
        # Points that the same literals accept are alike, so one stands for all. Near misses come first.
        packed = np.zeros((np.prod(bad.shape), len(language.literals) // 64 + 1), np.uint64)
        for place, truth in enumerate(truths):
            packed[:, place // 64] |= truth.astype(np.uint64) << np.uint64(place % 64)
        kinds = (
            np.unique(packed.view(f"V{packed.shape[1] * 8}")).view(np.uint8).reshape(-1, packed.shape[1] * 8)
        )
        table = np.unpackbits(kinds, axis=1, count=len(language.literals), bitorder="little").astype(np.bool_)
        self.table = table[np.argsort(table.sum(axis=1), kind="stable")]
        self.passes = [as_bits(column) for column in self.table.T]

    def covered(self, body: Body) -> int:
        points = self.good.everything
        for place in body:
            points &= self.keeps[place]
        return self.good.states_among(points) & self.wanted

    def bodies(self, length: int) -> Iterator[Body]:
        """Each body of at most this length that needs all of its literals, and perhaps others, each once."""
        everything = (1 << len(self.table)) - 1
        return self._grow((), self.good.everything, everything, list(range(len(self.keeps))), length)

    def reduced(self) -> Body:
        """All the literals, less each that rejects no negative which the others accept. The last go first."""
        body = list(range(len(self.passes)))
        for place in reversed(range(len(self.passes))):
            others = [other for other in body if other != place]
            if not self.table[:, others].all(axis=1).any():
                body = others
        return tuple(body)

    def _grow(self, body: Body, good: int, bad: int, usable: list[int], room: int) -> Iterator[Body]:
        if not self._is_enough(good):
            return
        if not bad:
            yield tuple(sorted(body))
        elif room:
            self.budget.spend(len(usable))
            if room == 1:
                usable = [place for place in usable if not bad & self.passes[place]]
            usable = [place for place in usable if self._is_enough(good & self.keeps[place])]
            accepts_miss = self.table[bad.bit_length() - 1].tolist()
            for place in [place for place in usable if not accepts_miss[place]]:
                usable = [other for other in usable if other != place]
                yield from self._grow(
                    (*body, place), good & self.keeps[place], bad & self.passes[place], usable, room - 1
                )

    def _is_enough(self, good: int) -> bool:
        return (self.good.states_among(good) & self.wanted).bit_count() >= self.least
