"""The public checks of Q1.2. They make the calls that marking makes, on rows that students have."""

from typing import Any

from grader import Cases, Data, check
from grader.python import variable

from ..reading.public import ONCE
from .files import complete, made_up, parse, with_distinct_keys, without_labels
from .judges import LOAD, PREDICT, as_percentage, judge_table, labels_by_key

TWO_FILES = [made_up(3, as_test_file=kind, unknowns=True) for kind in (False, True)]


def training_rows(data: Data) -> list[tuple[str]]:
    rows = complete(parse(data["adult.data"].read_text("utf-8")))[:200]
    return [(without_labels(with_distinct_keys(rows)),)]


@check("Q1.2", marks=0, cases=TWO_FILES, probe=LOAD)
def loads_two_files(case: tuple[str, str], answer: Any) -> None:
    """`load_adult` reads a small file of each kind."""
    judge_table(answer, case[1])


@check("Q1.2", marks=0, cases=Cases("training rows", training_rows), probe=PREDICT, needs=["adult.data"])
def labels_rows(case: tuple[str], answer: Any) -> None:
    """The model from `fit_model` labels rows as `load_adult` returns them (not how well)."""
    labels_by_key(answer, parse(case[0]))


@check("Q1.2", marks=0, cases=ONCE, probe=variable("estimated_accuracy"))
def estimate_form(answer: Any) -> None:
    """`estimated_accuracy` is a fraction or a percentage (its form only)."""
    as_percentage(answer)


CHECKS = [loads_two_files, labels_rows, estimate_form]
