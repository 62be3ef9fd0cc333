"""An evaluation in Weka's layout."""

import math
from collections.abc import Iterable

import numpy as np

from reference.evaluation.measures import Evaluation, ratio
from reference.numerals import column, three

_WIDTHS = (9, 9, 11, 9, 11, 9, 10, 10)


def evaluation_text(result: Evaluation, title: str) -> str:
    return f"=== {title} ===\n\n{summary(result)}\n\n{class_details(result)}\n\n{confusion_matrix(result)}"


def summary(result: Evaluation) -> str:
    def line(label: str, figure: float, unit: str = "") -> str:
        return f"{label:35}{column(figure, 12, 4)}{unit}\n"

    def share(label: str, weight: float) -> str:
        return line(label, weight, f"     {column(float(ratio(100 * weight, result.total)), 12, 4)} %")

    text = ""
    if result.total > 0:
        text = (
            share("Correctly Classified Instances", result.correct)
            + share("Incorrectly Classified Instances", result.incorrect)
            + line("Kappa statistic", result.kappa)
            + line("Mean absolute error", result.mean_absolute_error)
            + line("Root mean squared error", result.root_mean_squared_error)
            + line("Relative absolute error", result.relative_absolute_error, " %")
            + line("Root relative squared error", result.root_relative_squared_error, " %")
        )
    if result.unclassified > 1e-6:
        text += share("UnClassified Instances", result.unclassified)
    text += line("Total Number of Instances", result.total)
    if result.ignored > 0:
        text += line("Ignored Class Unknown Instances".ljust(43), result.ignored)
    return text


def class_details(result: Evaluation) -> str:
    def line(start: str, cells: Iterable[str], end: str) -> str:
        return f"{start:17}{''.join(map(str.ljust, cells, _WIDTHS))}{end}\n"

    measures = result.by_class
    text = "=== Detailed Accuracy By Class ===\n\n" + line("", measures, "Class")
    for c, label in enumerate(result.classes):
        text += line("", (three(figures[c]) for figures in measures.values()), label)
    return text + line("Weighted Avg.", (three(result.weighted_average(f)) for f in measures.values()), "")


def confusion_matrix(result: Evaluation) -> str:
    cells, size = result.confusion, len(result.classes)
    fractional = bool(np.any(cells - np.rint(cells) >= 0.01))
    # These quotients are Weka's. The first falls just short of 3 at 1000, where log10 would not.
    digits = int(math.log(cells.max()) / math.log(10) + 3 * fractional) if cells.max() > 0 else 0
    width = 1 + max(digits, int(math.log(size) / math.log(26)))
    letters = [_letters(c) for c in range(size)]
    room = max(width - 3 * fractional, 1)  # Weka cuts off the letters that do not fit.
    heading = "".join(f" {name[-room:]:>{room}}{'   ' * fractional}" for name in letters)
    text = f"=== Confusion Matrix ===\n\n{heading}   <-- classified as\n"
    for row, name, label in zip(cells.tolist(), letters, result.classes, strict=True):
        text += "".join(f" {column(cell, width, 2 * fractional)}" for cell in row)
        text += f" | {name:>{width}} = {label}\n"
    return text


def _letters(index: int) -> str:
    """a ... z, aa, ab, ..."""
    return (_letters(index // 26 - 1) if index >= 26 else "") + chr(ord("a") + index % 26)
