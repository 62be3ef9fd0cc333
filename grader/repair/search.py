"""Searches for one or two edits that make a wrong answer right."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from grader.checks import Check
from grader.repair.examiner import Exam, Examiner, Sitting
from grader.repair.program import Edit, Program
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
        self, examiner: Examiner, wanted: Sequence[Check], kept: Sequence[Check], budget: int
    ) -> None:
        """A repair must pass the `wanted` checks, and still pass those to be `kept`."""
        self._examiner, self._wanted, self._left = examiner, wanted, budget
        self._quick = examiner.quick(wanted)
        self._full = {check: examiner.full[check] for check in wanted}
        self._kept = {check: examiner.full[check] for check in kept}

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
        examiner, leads = self._examiner, list[_Lead]()
        parts = examiner.parts(program)
        edits = [edit for part in examiner.reached_by(self._wanted, parts) for edit in part.edits]
        if not edits or self._left <= reserve:
            return (), leads
        witness = examiner.smallest_failure(self._sit(program, self._full), self._full) or self._quick
        lean, seen = examiner.lean(program, parts, self._wanted, witness), {program}
        repairs = [*((edit,) for edit in edits), *(_twice(edits) if pairs else ())]
        for repair in (*known, *sorted(repairs, key=_unlikeliness)):
            if self._left <= reserve:
                break
            if (variant := program.edited(*repair)) in seen:
                continue
            seen.add(variant)
            if not self._sit(lean.edited(*repair), witness).passed():
                continue
            wrong = _wrong_cases(self._sit(variant, self._quick))
            if (
                not wrong
                and self._sit(variant, self._full).passed()
                and self._sit(variant, self._kept).passed()
            ):
                return repair, leads
            leads += [_Lead(wrong, len(leads), repair)] if len(repair) == 1 else []
        return (), leads

    def _sit(self, program: Program, exam: Exam) -> Sitting:
        sitting = self._examiner.sit(program, exam)
        text = "".join(replies.text for replies in sitting.replies.values())
        self._left -= next((cost for sign, cost in COSTS.items() if sign.search(text)), 1)
        return sitting


def _unlikeliness(repair: Repair) -> tuple[int, int, bool]:
    """Among equals a deletion comes first: it is plainer than an edit that only disables the same code."""
    change = repair[0].change
    return change.rank + len(repair), len(repair), bool(change.text)


def _wrong_cases(sitting: Sitting) -> int:
    return sum(result.wrong_cases or 1 for result in sitting.results if result.outcome is not Outcome.PASSED)


def _twice(edits: Sequence[Edit]) -> Iterator[Repair]:
    """The same edit in two places, since a slip is often repeated. The later is made first, and moves nothing."""
    alike = defaultdict[str, list[Edit]](list)
    for edit in sorted(edits, key=lambda edit: (edit.change.rank, edit.cell, edit.change.span)):
        alike[edit.change.words].append(edit)
    for group in alike.values():
        for one, other in combinations(group[:4], 2):
            if (one.cell, one.change.span.end) <= (other.cell, other.change.span.start):
                yield other, one
