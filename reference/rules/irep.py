"""Incremental reduced-error pruning: grow each rule on some examples, and prune it on others.

After Fürnkranz and Widmer, 1994, in the form of W. Cohen, "Fast Effective Rule Induction", 1995.
"""

from collections.abc import Iterator

import numpy as np

from reference.rules.covering import DECIMALS, climb
from reference.rules.examples import Examples, Split
from reference.rules.heuristics import Heuristic, accuracy, foil_gain
from reference.rules.table import Body


def irep(examples: Examples, split: Split) -> list[Body]:
    return list(pruned_rules(examples, split, accuracy))


def pruned_rules(examples: Examples, split: Split, worth: Heuristic) -> Iterator[Body]:
    """One rule after another, until no positive is left or a rule is wrong half of the time."""
    while examples.P:
        growing, pruning = split(examples)
        body = prune(grow(growing), pruning, worth)
        p, n = pruning.count(body)
        if not p + n:
            p, n = growing.count(body)
        if n >= p:
            return
        yield body
        examples = examples.without(body)


def grow(growing: Examples, body: Body = ()) -> Body:
    """Add conditions by FOIL gain until the rule covers no negative."""
    path = list(climb(growing, foil_gain, body))
    return path[-1].body if path else body


def prune(body: Body, pruning: Examples, worth: Heuristic) -> Body:
    """The best prefix that is not empty, and the shorter of two that tie."""
    if len(body) < 2 or not len(pruning):
        return body
    p, n = np.array(pruning.path(body)[1:]).T
    return body[: 1 + worth.scores(p, n, pruning.P, pruning.N).round(DECIMALS).argmax()]
