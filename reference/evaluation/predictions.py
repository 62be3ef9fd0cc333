"""What a learner predicts for each row: as Weka's ``-p`` lists it, or as CSV."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from reference.data.dataset import Attribute, Dataset, Floats, Ints
from reference.data.dates import iso_text
from reference.errors import InputError
from reference.evaluation.experiment import Learner, in_parallel
from reference.numerals import trim

_ESCAPES = str.maketrans({c: f"\\{c}" for c in "\\'\"%"} | {"\n": "\\n", "\r": "\\r", "\t": "\\t"})


class Predictions(NamedTuple):
    """Of one model, for some rows of a table."""

    rows: Ints
    probabilities: Floats

    @property
    def classes(self) -> Ints:
        """The first of the most probable classes, or -1 for a row that is unclassified."""
        return np.where(self.probabilities.any(axis=1), self.probabilities.argmax(axis=1), -1)


def held_out_predictions(
    learner: Learner, data: Dataset, splits: Sequence[tuple[Ints, Ints]]
) -> list[Predictions]:
    """For each split, what the model of its training rows says of its test rows."""

    def predict(split: tuple[Ints, Ints]) -> Predictions:
        training, test = map(data.take, split)
        return Predictions(split[1], learner(training).probabilities(test))

    return in_parallel(predict, splits)


def columns_in(ranges: str, data: Dataset) -> list[int]:
    """The features that a list such as ``1,3-5,last`` names, in the table's order. ``0`` is none."""
    places = {"first": 1, "last": len(data.attributes)}
    chosen: set[int] = set()
    for part in [] if ranges.strip() == "0" else ranges.split(","):
        if not (ends := re.fullmatch(r"\s*(\d+|first|last)(?:-(\d+|first|last))?\s*", part)):
            chosen.add(data.index(part.strip()))
            continue
        low, high = sorted(places.get(end) or int(end) for end in (ends[1], ends[2] or ends[1]))
        if not 1 <= low <= high <= len(data.attributes):
            raise InputError(
                f"-p {ranges} names a column that is not there. Count them from 1 to {len(data.attributes)}, "
                "or give 0 for none."
            )
        chosen.update(range(low - 1, high))
    return sorted(chosen - {data.class_index})


def as_weka_text(
    title: str, data: Dataset, parts: Sequence[Predictions], columns: Sequence[int], *, distribution: bool
) -> Iterator[str]:
    """Line by line. As in Weka, rows are numbered from 1 again in each fold."""
    names = f" ({','.join(data.attributes[index].name for index in columns)})" if columns else ""
    yield from ("", "", f"=== Predictions {title} ===", "")
    yield f"    inst#     actual  predicted error {'distribution' if distribution else 'prediction'}{names}"
    labels = [*(f"{place}:{_quoted(label)}" for place, label in enumerate(data.classes, 1)), "?"]
    for part in parts:
        lines = zip(part.rows.tolist(), part.classes.tolist(), part.probabilities.tolist(), strict=True)
        for number, (row, predicted, shares) in enumerate(lines, 1):
            actual = int(data.y[row])
            error = "+" if min(actual, predicted) >= 0 and actual != predicted else ""
            figures = trim(shares[predicted], 3) if predicted >= 0 else "?"
            if distribution and predicted >= 0:
                figures = ",".join(
                    f"{'*' if c == predicted else ''}{trim(x, 3)}" for c, x in enumerate(shares)
                )
            cells = ",".join(_cell(data.attributes[index], data.values[row, index]) for index in columns)
            yield (
                f"{number:9} {labels[actual] if actual >= 0 else '1:?':>10} {labels[predicted]:>10} "
                f"{error:^5} {figures} {f'({cells})' if columns else ''}"
            )
    yield ""


def as_csv(data: Dataset, parts: Sequence[Predictions]) -> str:
    """A line for each row that was tested, in the table's order, with its name or else its number from 1."""
    whole = Predictions(*(np.concatenate(field) for field in zip(*parts, strict=True)))
    labels, predicted = [*map(_as_text, data.classes), "?"], whole.classes
    writer = csv.writer(text := io.StringIO(), lineterminator="\n")
    first = _as_text(data.row_names_from) or "row"
    writer.writerow([first, "actual", "predicted", *(f"p({label})" for label in data.classes)])
    for place in whole.rows.argsort().tolist():
        row = int(whole.rows[place])
        name = _as_text(data.row_names[row]) if data.row_names else row + 1
        shares = (trim(share, 6) for share in whole.probabilities[place].tolist())
        writer.writerow([name, labels[data.y[row]], labels[predicted[place]], *shares])
    return text.getvalue()


def _as_text(cell: str) -> str:
    """A space keeps a spreadsheet from taking a label for a formula. Our reader passes over it."""
    return f" {cell}" if cell.startswith(("=", "+", "-", "@")) else cell


def _cell(attribute: Attribute, value: float) -> str:
    if np.isnan(value):
        return "?"
    if attribute.kind == "date":
        return iso_text(value)
    return trim(value, 6) if attribute.is_number else _quoted(attribute.labels[int(value)])


def _quoted(label: str) -> str:
    escaped = label.translate(_ESCAPES)
    return f"'{escaped}'" if escaped != label or label in ("", "?") or re.search("[{}, ]", label) else label
