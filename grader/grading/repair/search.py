"""Searches for one or two edits that make a wrong answer right."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from grader.authoring.checks import Check
from grader.grading.repair.variants import Suite, SuiteResult, VariantTester
from grader.languages.program import Edit, Program
from grader.results import Outcome

FOLLOWED = 3
"""How many first edits that help are given a second."""

COSTS = {re.compile(r"(^|\t)stopped ", re.MULTILINE): 25, re.compile(r"(^|\t)runaway ", re.MULTILINE): 4}
"""How many runs one counts for, if it went on until a limit."""

Repair = tuple[Edit, ...]
"""Edits to make in turn."""


class _Lead(NamedTuple):
    wrong_cases: int
    order: int
    repair: Repair


class Search:
    """One question's search. `budget` counts runs of the program, so the same work always gets the same hint."""

    def __init__(
        self, tester: VariantTester, wanted: Sequence[Check], kept: Sequence[Check], budget: int
    ) -> None:
        """A repair must pass the `wanted` checks, and still pass those to be `kept`."""
        self._tester, self._wanted, self._left = tester, wanted, budget
        self._quick = tester.quick(wanted)
        self._full = {check: tester.full[check] for check in wanted}
        self._kept = {check: tester.full[check] for check in kept}

    def repair(self, program: Program, known: Iterable[Repair] = ()) -> Repair:
        """A repair, or no edits. Those `known` to repair another question are tried first."""
        found, leads = self._round(program, self._left // 3, known, pairs=True)
        for place, lead in enumerate(followed := [] if found else sorted(leads)[:FOLLOWED], 1):
            reserve = self._left // 3 if place < len(followed) else 0
            if second := self._round(program.edited(*lead.repair), reserve)[0]:
                return lead.repair + second
        return found

    def _round(
        self, program: Program, reserve: int, known: Iterable[Repair] = (), *, pairs: bool = False
    ) -> tuple[Repair, list[_Lead]]:
        """Try edits on the smallest failing case, until only the `reserve` is left. One that mends it is a lead."""
        tester, leads = self._tester, list[_Lead]()
        parts = tester.parts(program)
        edits = [edit for part in tester.reached_by(self._wanted, parts) for edit in part.edits]
        if not edits or self._left <= reserve:
            return (), leads
        witness = tester.smallest_failure(self._test(program, self._full), self._full) or self._quick
        lean, seen = tester.lean(program, parts, self._wanted, witness), {program}
        repairs = [*((edit,) for edit in edits), *(_twice(edits) if pairs else ())]
        for repair in (*known, *sorted(repairs, key=_unlikeliness)):
            if self._left <= reserve:
                break
            if (variant := program.edited(*repair)) in seen:
                continue
            seen.add(variant)
            if not self._test(lean.edited(*repair), witness).passed():
                continue
            wrong = _wrong_cases(self._test(variant, self._quick))
            if (
                not wrong
                and self._test(variant, self._full).passed()
                and self._test(variant, self._kept).passed()
            ):
                return repair, leads
            leads += [_Lead(wrong, len(leads), repair)] if len(repair) == 1 else []
        return (), leads

    def _test(self, program: Program, suite: Suite) -> SuiteResult:
        tested = self._tester.test(program, suite)
        text = "".join(replies.text for replies in tested.replies.values())
        self._left -= next((cost for sign, cost in COSTS.items() if sign.search(text)), 1)
        return tested


def _unlikeliness(repair: Repair) -> tuple[int, int, bool]:
    """Among equals a deletion comes first: it is plainer than an edit that only disables the same code."""
    change = repair[0].change
    return change.rank + len(repair), len(repair), bool(change.text)


def _wrong_cases(tested: SuiteResult) -> int:
    return sum(result.wrong_cases or 1 for result in tested.results if result.outcome is not Outcome.PASSED)


def _twice(edits: Sequence[Edit]) -> Iterator[Repair]:
    """The same edit in two places, since a slip is often repeated. The later is made first, and moves nothing."""
    alike = defaultdict[str, list[Edit]](list)
    for edit in sorted(edits, key=lambda edit: (edit.change.rank, edit.cell, edit.change.span)):
        alike[edit.change.words].append(edit)
    for group in alike.values():
        for one, other in combinations(group[:4], 2):
            if (one.cell, one.change.span.end) <= (other.cell, other.change.span.start):
                yield other, one
