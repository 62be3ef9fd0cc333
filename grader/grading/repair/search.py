"""Searches for the smallest change that makes a wrong answer right.

A right answer, aligned with the wrong one, gives hunks that together are a repair. As many of them as possible are
then taken back. Last, changes that are smaller still are tried: the language's own edits, and a few hunks at a time.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from grader.grading.repair.acceptance import Acceptance, OutlinedProgram, outlines
from grader.grading.repair.alignment import borrowed, differences, own_units, size
from grader.grading.repair.donors import LONGEST_ANSWER, answer_in
from grader.grading.repair.variants import VariantTester
from grader.languages.outline import Drop, Hunk, Insert, Reword
from grader.languages.program import Edit, Program, reached

WORD = re.compile(r"\w+|[<>=!]=|\S")
TRIMMED = 4
"""How many of the nearest right answers are taken whole, and trimmed."""
FOLLOWED = 2
"""How many changes that help are given a second."""


class Budget(NamedTuple):
    """Counts of runs of the program. The clock is never read, so the same class gets the same hints."""

    most: int
    enough: int
    """After so many, a repair that is in hand will do."""


def distance(one: Program, other: Program) -> int:
    """How many tokens differ. A change of indent alone counts as one."""
    pairs = (pair for pair in zip(one.cells, other.cells, strict=True) if pair[0] != pair[1])
    return sum(Levenshtein.distance(WORD.findall(old), WORD.findall(new)) or 1 for old, new in pairs)


class Search:
    """The search for a repair of the code behind some `names`. `donors` are right answers, as text."""

    def __init__(
        self,
        tester: VariantTester,
        acceptance: Acceptance,
        names: Collection[str],
        donors: Iterable[str],
        budget: Budget,
    ) -> None:
        self._tester, self._acceptance, self._names, self._budget = tester, acceptance, names, budget
        language = tester.language.name
        answers = [*(answer_in(language, [text], names) for text in donors)]
        answers.append(answer_in(language, tester.solution.cells, names))
        self._donors = [units for units in answers if sum(len(u.words) for u in units) <= LONGEST_ANSWER]
        self._best: Program | None = None

    def repair(self, program: Program, largest: int, known: Iterable[Program] = ()) -> Program | None:
        """The mended program, with at most `largest` tokens changed. Those `known` from other questions are tried too."""
        self._draft, self._bound = OutlinedProgram(program), largest + 1
        for mended in known:
            self._offer(mended)
        leads = self._round(self._draft, TRIMMED, 0.7)
        for lead in leads[:FOLLOWED]:
            if distance(program, lead) + 1 < self._bound and self._may_run(1):
                self._round(OutlinedProgram(lead), 1, 0.85 if lead is leads[0] else 1)
        return self._best

    def _may_run(self, share: float) -> bool:
        limit = self._budget.enough if self._best else self._budget.most
        return self._acceptance.runs < share * limit and self._bound > 1

    def _round(self, draft: OutlinedProgram, trimmed: int, share: float) -> list[Program]:
        """Spend up to a share of the budget. Returns the changes that mend some cases, the best first."""
        acceptance, original, own = self._acceptance, self._draft.program, own_units(draft.cells, self._names)
        donors = self._donors if sum(len(unit.words) for unit in own) <= LONGEST_ANSWER else []
        patches = [borrowed(draft.cells, donor, self._names) for donor in donors]
        patches.sort(key=lambda hunks: sum(map(size, hunks)))
        for hunks in patches:
            if trimmed and self._may_run(share * 0.6) and acceptance.passes(draft.with_hunks(hunks)):
                self._trim(draft, hunks, share)
                trimmed -= 1
        leads = []
        for variant, changed in self._small_changes(draft, patches) if self._may_run(share) else ():
            if not self._may_run(share):
                break
            if changed < self._bound and not self._offer(variant):
                wrong = acceptance.wrong_cases(variant)
                leads += [(wrong, changed, variant)] if wrong < acceptance.wrong_cases(draft.program) else []
        return [variant for *_, variant in sorted(leads, key=lambda lead: lead[:2]) if variant != original]

    def _trim(self, draft: OutlinedProgram, hunks: Sequence[Hunk], share: float) -> None:
        """Take back each group of hunks that the repair can do without, the largest first."""
        steps = [list(hunks)]
        groups = sorted(_groups(draft, hunks), key=lambda group: -sum(map(size, group)))
        for group in (*groups, *(frozenset([hunk]) for hunk in hunks)):  # Taking one back may free another.
            rest = [hunk for hunk in steps[-1] if hunk not in group]
            if not self._may_run(share):
                break
            restores = any(isinstance(hunk, Drop) and hunk in group for hunk in steps[-1])
            if (
                0 < len(rest) < len(steps[-1])
                and self._acceptance.passes(draft.with_hunks(rest))
                and not (restores and self._acceptance.disables(draft, rest))
            ):
                steps.append(rest)
        for kept in sorted(
            map(draft.with_hunks, steps), key=lambda kept: distance(self._draft.program, kept)
        ):
            if self._offer(kept):
                return

    def _small_changes(
        self, draft: OutlinedProgram, patches: Sequence[Sequence[Hunk]]
    ) -> list[tuple[Program, int]]:
        """Variants with their sizes, the likeliest first. A change is likelier if many right answers have it."""
        votes = Counter[Program]()
        for hunks in patches:
            small = (group for group in _groups(draft, hunks) if sum(map(size, group)) < self._bound)
            votes.update(
                dict.fromkeys((draft.with_hunks([h for h in hunks if h in group]) for group in small), 1)
            )
        doubt = {variant: 3 / count for variant, count in votes.items()}
        parts = reached(self._tester.parts(draft.program), self._names)
        for edits in _alone_and_twice([edit for part in parts for edit in part.edits]):
            variant, change = draft.program.edited(*edits), edits[0].change
            doubt[variant] = min(doubt.get(variant, 9), change.rank + len(edits) + 0.5) / (
                1 + (variant in votes)
            )
        sized = [(variant, distance(self._draft.program, variant)) for variant in doubt]
        return sorted(sized, key=lambda pair: doubt[pair[0]] + pair[1] / 20)

    def _offer(self, mended: Program) -> bool:
        """Keep a program if it is a repair, and smaller than any so far."""
        draft, acceptance = self._draft, self._acceptance
        if (changed := distance(draft.program, mended)) >= self._bound or not acceptance.passes(mended):
            return False
        pairs = zip(draft.cells, outlines(mended), draft.program.cells, mended.cells, strict=True)
        hunks = [
            hunk for old, new, before, after in pairs if before != after for hunk in differences(old, new)
        ]
        if acceptance.disables(draft, hunks) or not acceptance.spoils_nothing(mended):
            return False
        self._best, self._bound = mended, changed
        return True


def _groups(draft: OutlinedProgram, hunks: Sequence[Hunk]) -> list[frozenset[Hunk]]:
    """Hunks that may only make sense together, and each alone."""
    groups = defaultdict[object, list[Hunk]](list)
    for hunk in hunks:
        keys: list[object] = [hunk, *draft.around(hunk.step)]
        match hunk:
            case Reword(step, start, end, new):
                keys.append(("line", step))
                tokens = (*step.tokens[start:end], *new)
            case Drop(step) | Insert(new=step):
                parent = hunk.step if isinstance(hunk, Insert) else draft.parents[step]
                keys += [("block", parent), ("moved", step.words), ("kind", step.words[0])]
                tokens = step.all_tokens
            case _:
                tokens = ()
        for key in (*keys, *(token.text for token in tokens if token.is_variable)):
            groups[key].append(hunk)
    neighbours = (hunks[at : at + length] for length in (2, 3) for at in range(len(hunks) - length + 1))
    return list(dict.fromkeys(map(frozenset, (*groups.values(), *neighbours))))


def _alone_and_twice(edits: Sequence[Edit]) -> Iterator[tuple[Edit, ...]]:
    """Each edit, and the same one in two places, since a slip is often repeated. The later is made first."""
    alike = defaultdict[str, list[Edit]](list)
    for edit in sorted(edits, key=lambda edit: (edit.change.rank, edit.cell, edit.change.span)):
        alike[edit.change.words].append(edit)
        yield (edit,)
    for group in alike.values():
        for one, other in combinations(group[:4], 2):
            if (one.cell, one.change.span.end) <= (other.cell, other.change.span.start):
                yield other, one
