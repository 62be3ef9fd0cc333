"""Saying how a table was read, so that a misreading shows before any result does."""

import re
from collections.abc import Iterator, Sequence

import numpy as np

from reference.data.dataset import Attribute, Dataset, Floats
from reference.data.inference import COUNTER

MOST_COLUMNS, MOST_LABELS, LONGEST_LABEL = 30, 3, 20

# A number with brackets, a unit or a colon. A range, such as 10-19, is a label on purpose.
_DRESSED_NUMBER = re.compile(r"\(?[-+]?\d[\d.,:]*\)?( ?[^\W\d_]{1,5}\.?| ?°\w?)?")


def summary(data: Dataset, *, has_class: bool = True) -> Iterator[str]:
    """A line on the class and the kind of each column, and then one on each column that may not be what it seems."""
    indices = data.feature_indices if has_class else range(len(data.attributes))
    parts = [f"Rows: {len(data):,}."]
    if has_class:
        parts.append(f"Class: {_described(data.target)}.")
    for title, kinds in (
        ("Numbers", ["numeric"]),
        ("Dates", ["date"]),
        ("Labels", ["nominal"]),
        ("Text", ["string", "relational"]),
    ):
        if found := [_described(data.attributes[i]) for i in indices if data.attributes[i].kind in kinds]:
            parts.append(f"{title}: {_listed(found, MOST_COLUMNS)}.")
    yield " ".join(parts)
    if data.row_names_from:
        yield f"{data.row_names_from!r} names the rows, so it is not a feature (--nominal keeps it)."
    for index in indices:
        attribute = data.attributes[index]
        if _looks_like_an_id(attribute, data.values[:, index]):
            yield f"{attribute.name!r} looks like an id, but it is used as a feature. If it is one, leave it out (--ignore)."
        elif example := _dressed_number(attribute):
            yield (
                f"{attribute.name!r} is read as labels, such as {example!r}, which have no order. "
                "If they are quantities, write them as plain numbers."
            )


def _described(attribute: Attribute) -> str:
    if attribute.kind != "nominal":
        return f"{attribute.name} (%)" if attribute.in_percent else attribute.name
    labels = [" ".join(label.split()) for label in attribute.labels[:MOST_LABELS]]
    shown = [label if len(label) <= LONGEST_LABEL else f"{label[:LONGEST_LABEL]}..." for label in labels]
    more = len(attribute.labels) - len(shown)
    return f"{attribute.name} ({' | '.join([*shown, f'{more:,} more'] if more else shown)})"


def _listed(items: Sequence[str], most: int) -> str:
    return (
        ", ".join(items)
        if len(items) <= most
        else f"{', '.join(items[:most])} and {len(items) - most:,} more"
    )


def _looks_like_an_id(attribute: Attribute, column: Floats) -> bool:
    """Hardly any value repeats, and it is text, or has an id's name, or counts up, or has a fixed width."""
    known = column[~np.isnan(column)]
    if len(known) < 4 or attribute.kind == "date" or (known != known.round()).any():
        return False
    distinct = len(np.unique(known))
    if COUNTER.fullmatch(attribute.name):
        return distinct >= 0.75 * len(known)
    if len(known) < 10 or distinct < 0.95 * len(known):
        return False
    if not attribute.is_number:
        return not _dressed_number(attribute)
    low, high = int(known.min()), int(known.max())
    return bool((np.diff(known) == 1).all()) or (low >= 100_000 and len(str(low)) == len(str(high)))


def _dressed_number(attribute: Attribute) -> str | None:
    """A label that is a number in a form that the reader does not take, if most of the labels are numbers."""
    labels = attribute.labels[:200] if attribute.kind == "nominal" else ()
    numbers = [label for label in labels if _DRESSED_NUMBER.fullmatch(label)]
    if len(numbers) < max(3, 0.75 * len(labels)):
        return None
    return next((label for label in numbers if re.search(r"[^-+\d.,]", label)), None)
