"""CN2: an ordered list of rules, each the best that a beam search finds for any class.

After Clark and Niblett, "The CN2 Induction Algorithm", 1989, with the Laplace estimate of Clark and Boswell, 1991.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from statistics import NormalDist
from typing import Any, NamedTuple

import numpy as np

from reference.data.dataset import Dataset, Floats
from reference.errors import InputError
from reference.rules.beam import beam_search
from reference.rules.covering import Scored
from reference.rules.examples import Examples
from reference.rules.heuristics import Formula, Heuristic, as_heuristic
from reference.rules.learners import teaching_rows
from reference.rules.model import RuleList
from reference.rules.optimism import ExtremeValues, likelihood_ratio
from reference.rules.table import Table
from reference.settings import require_whole


class Found(NamedTuple):
    rule: Scored
    label: int
    precision: float
    """Corrected for the search, if that was asked for."""


def learn_cn2(
    data: Dataset,
    heuristic: str | Heuristic | Formula = "laplace",
    *,
    beam: int = 5,
    max_length: int = 5,
    significance: float = 0.05,
    evc: bool = False,
    seed: int = 1,
) -> RuleList:
    """Take the best significant rule, set aside the rows that it covers, and repeat.

    With ``evc``, the heuristic sees counts that are corrected for the optimism of the search.
    """
    require_whole("The width of the beam", beam, 1)
    require_whole("The greatest length", max_length, 1)
    require_whole("The seed", seed, 0)
    if not (isinstance(significance, int | float) and 0 < significance <= 1):
        raise InputError(f"The significance must be above 0 and at most 1, not {significance!r}.")
    h, table, data = as_heuristic(heuristic), Table(data), teaching_rows(data)
    least_ratio = NormalDist().inv_cdf(significance / 2) ** 2
    examples = Examples.of(data, data.classes[0])
    labels = np.unique(data.y).tolist()
    chance = {c: ExtremeValues.of(examples.of_class(c), beam, max_length, seed) for c in labels if evc}

    def best_for(label: int, left: Examples) -> Iterator[Found]:
        def corrected(p: Any, n: Any, length: int) -> Any:
            return chance[label].corrected(p, n, left.P, left.N, length) if evc else p

        def score(p: Floats, n: Floats, length: int) -> Floats:
            fair = corrected(p, n, length)
            return np.asarray(h.scores(fair, p + n - fair, left.P, left.N))

        for rule in beam_search(left, score, beam, max_length, _could_pass(left, least_ratio)):
            fair = float(corrected(np.array([rule.p]), np.array([rule.n]), len(rule.body))[0])
            if likelihood_ratio(fair, rule.p + rule.n - fair, left.P, left.N) > least_ratio + 1e-9:
                yield Found(rule, label, fair / (rule.p + rule.n))

    def leads(found: Found) -> bool:
        """Is the rule's class the likeliest among the rows that it covers?"""
        others = np.delete(_class_weights(examples.covered_by(found.rule.body)), found.label)
        if not others.any():
            others = np.delete(_class_weights(examples), found.label)
        return bool(found.precision > (1 - found.precision) * others.max() / others.sum() + 1e-9)

    chosen: list[Found] = []
    while len(present := np.flatnonzero(_class_weights(examples)).tolist()) > 1:
        candidates = [found for label in present for found in best_for(label, examples.of_class(label))]
        candidates.sort(key=lambda found: (-found.rule.value, len(found.rule.body), -round(found.rule.p, 9)))
        if (best := next(filter(leads, candidates), None)) is None:
            break
        chosen.append(best)
        examples = examples.without(best.rule.body)
    default = int(_class_weights(examples).round(9).argmax())
    while chosen and chosen[-1].label == default:
        chosen.pop()
    title = f"CN2 by {h}{', with extreme value correction' if evc else ''}"
    model = RuleList.counted(title, [*((f.rule.body, f.label) for f in chosen), ((), default)], table)
    return replace(model, precisions=tuple(found.precision for found in chosen)) if evc else model


def _could_pass(examples: Examples, least_ratio: float) -> Callable[[Floats, Floats], Any]:
    """A rule is worth refining only if it would be significant without its negatives."""
    return lambda p, n: likelihood_ratio(p, 0 * n, examples.P, examples.N) > least_ratio


def _class_weights(examples: Examples) -> Floats:
    data = examples.table.data
    return np.bincount(data.y[examples.rows], examples.weights, len(data.classes)).astype(np.float64)
