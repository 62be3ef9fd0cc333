"""How many bits it takes to send a set of rules, and then the examples that they get wrong."""

from collections.abc import Sequence
from functools import lru_cache
from math import log2

from reference.rules.examples import Examples
from reference.rules.table import Body


def subset_bits(t: float, k: float, q: float) -> float:
    """To name k of t things, when each is expected to be named with probability q."""
    named = -k * log2(q) if k > 0 else 0.0
    return named - ((t - k) * log2(1 - q) if t > k and q < 1 else 0.0)


@lru_cache(1024)
def rule_bits(k: int, t: int) -> float:
    """For a rule with k of t possible conditions. It is halved, because many conditions say the same."""
    if not k:
        return 0.0
    return 0.5 * (log2(k) + (2 * log2(log2(k)) if k > 1 else 0) + subset_bits(t, k, k / t))


def exception_bits(covered: float, uncovered: float, fp: float, fn: float) -> float:
    """For the false positives and false negatives. Half of the errors are expected on the larger side."""
    (large, in_large), (small, in_small) = (
        ((covered, fp), (uncovered, fn)) if covered > uncovered else ((uncovered, fn), (covered, fp))
    )
    bits = log2(covered + uncovered + 1)
    bits += subset_bits(large, in_large, (fp + fn) / 2 / large) if large else 0
    return bits + (subset_bits(small, in_small, in_small / small) if small else 0)


def description_length(rules: Sequence[Body], examples: Examples) -> float:
    p, n = examples.count_rows(examples.any_covers(rules))
    missed = examples.P - p
    theory = sum(rule_bits(len(body), examples.table.coded.possible_conditions) for body in rules)
    return theory + exception_bits(p + n, missed + (examples.N - n), n, missed)
