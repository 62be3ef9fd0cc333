"""The best of many rules looks better than it is. Extreme value correction says by how much.

After Možina, Demšar, Žabkar and Bratko, "Why Is Rule Learning Optimistic and How to Correct It", 2006.
"""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from scipy.special import ndtri_exp

from reference.data.dataset import Floats
from reference.rules.beam import beam_search
from reference.rules.examples import Examples
from reference.rules.heuristics import Counts, information_gain

SHUFFLES = 30
SCALE = 2.0
"""Of the Gumbel distribution. The greatest of many values of chi-squared has this one, so it need not be fitted."""


def likelihood_ratio(p: Counts, n: Counts, P: float, N: float) -> Any:
    """The G statistic of a rule's two-by-two table, or 0 if the rule is no more precise than the prior."""
    return np.where(p * N > n * P, 2 * np.log(2) * (P + N) * information_gain.scores(p, n, P, N), 0.0)


@dataclass(frozen=True)
class ExtremeValues:
    """The Gumbel distribution of the best likelihood ratio that a search finds by chance, for each length."""

    locations: tuple[float, ...]

    @classmethod
    def of(cls, examples: Examples, beam: int = 5, max_length: int = 5, seed: int = 1) -> "ExtremeValues":
        """Shuffle the classes, so that no rule is truly better than the prior, and search. Repeat."""
        random, best = np.random.default_rng(seed), np.zeros((SHUFFLES, max_length))
        for line in best:
            shuffled = replace(examples, positive=random.permutation(examples.positive))
            shuffled = shuffled.weighted(examples.weights)

            def score(p: Floats, n: Floats, _: int, P: float = shuffled.P, N: float = shuffled.N) -> Floats:
                return np.asarray(likelihood_ratio(p, n, P, N))

            for rule in beam_search(shuffled, score, beam, max_length):
                line[len(rule.body) - 1 :] = np.maximum(line[len(rule.body) - 1 :], rule.value)
        return cls(tuple((best.mean(axis=0) - np.euler_gamma * SCALE).tolist()))

    def corrected(self, p: Floats, n: Floats, P: float, N: float, length: int) -> Floats:
        """The positives that each rule may be expected to have, among as many rows as it covers.

        Find how rarely a search does so well by chance. A single rule, chosen in advance, is as rarely above some
        lower ratio. Take the count that has that ratio. At chance's median or below, it is the prior's count.
        """
        ratios, size = likelihood_ratio(p, n, P, N), p + n
        fair = np.minimum(p, size * P / (P + N))
        reduced = (ratios - self.locations[length - 1]) / SCALE
        above = np.flatnonzero((reduced > -np.log(np.log(2))) & (ratios > 0))
        reduced = reduced[above]
        log_tail = np.where(reduced > 30, -reduced, np.log(-np.expm1(-np.exp(-reduced.clip(max=30)))))
        wanted = np.minimum(ndtri_exp(log_tail) ** 2, ratios[above])
        # The root of the ratio is nearly linear in the count, so a few steps of false position find it.
        prior, count, root = fair[above], p[above], np.sqrt(ratios[above])
        for _ in range(4):
            count = np.minimum(prior + (count - prior) * np.sqrt(wanted) / np.maximum(root, 1e-9), p[above])
            root = np.sqrt(np.maximum(likelihood_ratio(count, size[above] - count, P, N), 0))
        fair[above] = count
        return fair
