"""Checks a pasted run against itself."""

import re
from collections.abc import Iterator

from .pasted import ALL_ROWS, CROSS_VALIDATION, SPLIT, TRAINING, Run, Scores


def contradictions(run: Run) -> Iterator[str]:
    """Each pair of its figures that no output of Weka has, whatever lines were left out in pasting it.

    The number of instances contradicts nothing: the other counts are of weights, and leave out rows of unknown class.
    """
    leaves, inner = len(run.tree_leaves), len(run.branches) - len(run.tree_leaves) + 1
    if run.leaves is not None and leaves:
        has_no_room = run.size is not None and inner > run.size - run.leaves
        if leaves > run.leaves or (leaves < run.leaves and has_no_room and _holds(run, run.instances)):
            yield f"the tree has {leaves} leaves, but {run.leaves} are stated"
    if run.size is not None and leaves == run.leaves and leaves + inner > run.size:
        yield f"the tree has the size {leaves + inner}, but {run.size} is stated"
    if run.size is not None and run.leaves is not None and not run.leaves <= run.size < 2 * run.leaves:
        yield f"no tree has {run.leaves} leaves and the size {run.size}"
    for scores in run.scores:
        yield from _in_scores(scores)
        tests_every_row = scores.mode in (TRAINING, CROSS_VALIDATION)
        if _is_whole_j48(run) and tests_every_row and scores.total and not _holds(run, scores.total):
            yield f"its leaves hold {_weight(run):,.0f} rows, but {scores.mode} has {scores.total:,.0f}"


def oddities(run: Run) -> Iterator[str]:
    """Counts that differ from the number of instances, as they can if rows are weighted or have no class."""
    if _is_whole_j48(run) and run.instances and not run.scores and not _holds(run, run.instances):
        yield f"its leaves hold {_weight(run):,.0f} rows of {run.instances:,} instances"
    for scores in run.scores:
        if scores.total and run.instances and scores.mode in (TRAINING, CROSS_VALIDATION, SPLIT):
            tested = run.instances * (1 - setting(run, scores) / 100 if scores.mode == SPLIT else 1)
            if abs(scores.total + scores.ignored - tested) > 1:
                yield f"{scores.mode} on {run.instances:,} instances has a total of {scores.total:,.0f}, not {tested:,.0f}"


def _is_whole_j48(run: Run) -> bool:
    """Whether all of a tree was pasted, and every row that has a class is in one of its leaves."""
    is_plain = run.learner == "J48" and "-R" not in (run.flags or "") and run.trained_on == ALL_ROWS
    return is_plain and 0 < len(run.tree_leaves) == run.leaves


def is_excerpt(run: Run) -> bool:
    """Whether only a part of the tree was pasted."""
    return run.leaves is not None and 0 < len(run.tree_leaves) < run.leaves


def setting(run: Run, scores: Scores) -> float:
    """The number of folds or the percentage that trains, as stated, or else as the figures imply. Other tests have 0."""
    if scores.mode not in (CROSS_VALIDATION, SPLIT):
        return 0
    if stated := re.search(
        r"(\d{1,3})-fold" if scores.mode == CROSS_VALIDATION else r"(\d{1,2}(?:\.\d+)?) ?%", run.test_mode
    ):
        return float(stated[1])
    rows = run.instances or round(_weight(run))
    if scores.mode == SPLIT:
        return round(100 - 100 * scores.total / rows) if scores.total and rows else 66
    return 10


def _in_scores(scores: Scores) -> Iterator[str]:
    cells = sum(map(sum, scores.matrix))
    is_square = bool(scores.matrix) and all(len(line) == len(scores.matrix) for line in scores.matrix)
    counted = (
        None if scores.correct is None or scores.incorrect is None else scores.correct + scores.incorrect
    )
    total = scores.total or (counted and counted + scores.unclassified) or (cells if is_square else None)
    if counted is not None and total and abs(counted + scores.unclassified - total) > 0.5:
        yield f"{counted:,.0f} rows are classified, but the total is {total:,.0f}"
    excess = (
        scores.percent - 100 * scores.correct / total
        if scores.correct is not None and scores.percent is not None and total
        else 0
    )
    # Without the total, a line of unclassified rows may have been left out too, and those lower the percentage.
    if total and scores.correct is not None and (abs(excess) if scores.total else excess) > 0.006:
        yield f"{scores.correct:,.0f} of {total:,.0f} is {scores.correct / total:.4%}, but {scores.percent:g}% is stated"
    if is_square and total and abs(cells + scores.unclassified - total) > len(scores.matrix):
        yield f"the confusion matrix holds {cells:,} rows, but the total is {total:,.0f}"
    diagonal = sum(line[index] for index, line in enumerate(scores.matrix)) if is_square else None
    if diagonal is not None and scores.correct is not None and abs(diagonal - scores.correct) > 1:
        yield f"the confusion matrix has {diagonal:,} right, but {scores.correct:,.0f} are stated"


def _weight(run: Run) -> float:
    return sum(leaf.weight for leaf in run.tree_leaves)


def _holds(run: Run, rows: float | None) -> bool:
    """Weka prints each leaf's weight to two decimals."""
    return rows is not None and abs(_weight(run) - rows) <= 0.5 + 0.005 * len(run.tree_leaves)
