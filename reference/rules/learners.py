"""Rule lists for a table with any number of classes."""

from collections.abc import Callable

import numpy as np

from reference.data.dataset import Dataset
from reference.errors import InputError
from reference.names import as_label, match
from reference.rules.covering import cover
from reference.rules.examples import Examples, random_split
from reference.rules.heuristics import Formula, Heuristic, as_heuristic
from reference.rules.irep import irep
from reference.rules.model import RuleList
from reference.rules.ripper import ripper
from reference.rules.table import Body, Table, require_testable
from reference.settings import require_whole


def learn_covering(
    data: Dataset, heuristic: str | Heuristic | Formula = "m_estimate", *, positive: object = None
) -> RuleList:
    """Separate and conquer, with no pruning but what the heuristic brings."""
    h = as_heuristic(heuristic)
    return class_by_class(
        f"Covering by {h}", data, lambda examples: [rule.body for rule in cover(examples, h)], positive
    )


def learn_irep(data: Dataset, *, pruning_folds: int = 3, seed: int = 1, positive: object = None) -> RuleList:
    """I-REP. One of ``pruning_folds`` prunes each rule, and the others grow it."""
    split = random_split(seed, pruning_folds)
    return class_by_class("I-REP", data, lambda examples: irep(examples, split), positive)


def learn_ripper(
    data: Dataset,
    *,
    optimisations: int = 2,
    prune_by: str | Heuristic | Formula = "ripper_value",
    pruning_folds: int = 3,
    seed: int = 1,
    positive: object = None,
) -> RuleList:
    """RIPPER. Cohen prunes by (p - n) / (p + n), and Weka's JRip by ``"laplace"``."""
    require_whole("The number of optimisations", optimisations, 0)
    split, worth = random_split(seed, pruning_folds), as_heuristic(prune_by)
    return class_by_class(
        "RIPPER", data, lambda examples: ripper(examples, split, optimisations, worth), positive
    )


def class_by_class(
    title: str, data: Dataset, learn: Callable[[Examples], list[Body]], positive: object = None
) -> RuleList:
    """Learn the rarest class against the rest, then the next on what is left. The commonest is the default.

    With ``positive``, only that class gets rules.
    """
    # Merged, three equal rows are dealt into a random split just as one row of weight 3 is.
    table, data = Table(data), teaching_rows(data).merged()
    examples = Examples.of(data, data.classes[0])
    sizes = np.bincount(data.y, data.weights, len(data.classes))
    *order, default = np.argsort(sizes, kind="stable").tolist()
    if positive is not None:
        chosen = data.classes.index(match(as_label(positive), data.classes, "class"))
        order, default = [chosen], order[-1] if chosen == default and order else default
    rules: list[tuple[Body, int]] = []
    for label in order:
        examples = examples.of_class(label)
        bodies = learn(examples)
        rules += [(body, label) for body in bodies]
        examples = examples.without(*bodies)
    return RuleList.counted(title, [*rules, ((), default)], table)


def teaching_rows(data: Dataset) -> Dataset:
    """The rows that have a class and some weight."""
    data.require_classes()
    require_testable(data)
    teaching = (data.y >= 0) & (data.weights > 0)
    if not teaching.any():
        raise InputError("Every row that has a class has the weight 0: nothing to learn from.")
    data = data if teaching.all() else data.take(np.flatnonzero(teaching))
    return data.with_weights_as_counts()
