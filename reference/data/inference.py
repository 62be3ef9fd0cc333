"""Deciding what each column of an undeclared table holds: numbers, dates, labels or the names of rows."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np

from reference.data.cells import LineError, convert, number, plain_numbers
from reference.data.dataset import Attribute, Dataset, Floats, nominal_column
from reference.data.formatted import PARSERS, date_parser, decimal_mark, may_be_a_share, parses
from reference.data.table import Table
from reference.names import MISSING, as_label, fold

_UNKNOWN = frozenset(["", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null", "<NA>"])
COUNTER = re.compile(
    r"(?i:#|no\.?|nr\.?|number|index|row|example|instance|case|day|id|.*[ _-]id|unnamed: 0|[szu]id|candidate"
    r"|(student|candidate|matriculation|roll|serial|account|customer|patient|id)[ _-]?(number|no\.?|nr\.?|num|id)"
    r"|matrikel[ _-]?(nummer|nr\.?)?)|.*[a-z]I[dD]"
)
_AS_LABELS = "If the column holds labels, say so (--nominal)."


def infer_dataset(
    table: Table,
    class_index: int,
    nominal: Collection[str],
    like: Dataset | None,
    *,
    has_class: bool = True,
    find_row_names: bool = True,
) -> Dataset:
    """Columns named in ``nominal`` are labels as they stand. Those that ``like`` has keep its kinds."""
    texts = [_with_unknowns(cells) for cells in table.columns()]
    _require_header(table, texts)
    known = {fold(attribute.name): attribute for attribute in like.attributes} if like is not None else {}
    may_be_numbers = {
        name: cells
        for name, cells in zip(table.names, texts, strict=True)
        if name not in nominal and (not known or fold(name) in known)
    }
    usual = next((a.decimal_mark for a in known.values() if a.kind == "numeric"), None)
    mark = decimal_mark(table, may_be_numbers, usual)
    columns = []
    for name, cells in zip(table.names, texts, strict=True):
        trained = known.get(fold(name))
        if name in nominal or (known and not trained):
            columns.append(nominal_column(name, cells))
        elif trained and not trained.is_number:
            columns.append(nominal_column(name, _spelt_as(trained, cells)))
        else:
            columns.append(_column(name, cells, table.lines, mark, must_be_numbers=bool(trained)))

    target, values = columns[class_index]
    if has_class and target.kind == "numeric" and np.all(np.isnan(values) | (values == np.round(values))):
        columns[class_index] = nominal_column(target.name, [as_label(x) for x in values.tolist()])
    for i, name in enumerate(table.names):
        is_free = i != class_index and name not in nominal and not known and len(columns) > 2
        if find_row_names and is_free and len(table.rows) >= (10 if i else 5) and _names_rows(*columns[i]):
            data = Dataset.from_columns(columns[:i] + columns[i + 1 :], class_index - (i < class_index))
            return replace(data, row_names=tuple(texts[i]), row_names_from=name)
        if like is not None and like.row_names_from and fold(name) == fold(like.row_names_from):
            data = Dataset.from_columns(columns, class_index)
            return replace(data, row_names=tuple(texts[i]), row_names_from=name)
    return Dataset.from_columns(columns, class_index)


def _with_unknowns(cells: Sequence[str]) -> Sequence[str]:
    return cells if _UNKNOWN.isdisjoint(cells) else [MISSING if cell in _UNKNOWN else cell for cell in cells]


def _spelt_as(trained: Attribute, cells: Sequence[str]) -> list[str]:
    """A test file's labels in the training file's spelling, where they differ only in form."""
    spellings = {_loosely(label): label for label in trained.labels}
    labels = set(trained.labels)
    spelt = {cell: cell if cell in labels else spellings.get(_loosely(cell), cell) for cell in set(cells)}
    return [spelt[cell] for cell in cells]


def _loosely(label: str) -> str:
    return re.sub(r"(?<=\d)\.0+$|(?<=.)\.$", "", unicodedata.normalize("NFKC", label).casefold())


def _require_header(table: Table, texts: list[Sequence[str]]) -> None:
    def is_a_value(name: str, cells: Sequence[str]) -> bool:
        return name in cells or (parses(number, name) and plain_numbers(cells) is not None)

    if table.has_titles and any(map(is_a_value, table.names, texts)):
        cause = "this looks like an example, but no line above it names every column. Complete the header."
        raise LineError(table.header_line, cause)
    # The first column may name the rows, and then its values never recur.
    skipped = len(texts) > 2
    if table.header_line and table.rows and all(map(is_a_value, table.names[skipped:], texts[skipped:])):
        raise LineError(table.header_line, "this looks like an example. Put a line of column names above it.")


def _column(
    name: str, cells: Sequence[str], lines: Sequence[int], mark: str, *, must_be_numbers: bool
) -> tuple[Attribute, Floats]:
    parse = PARSERS[mark]
    if mark == "." and (values := plain_numbers(cells)) is not None:
        return Attribute(name), values
    counts = Counter(cell for cell in cells if cell != MISSING)
    for kind, parser in (("numeric", parse), ("date", date_parser(name, cells, lines, list(counts)))):
        if parser is None:
            continue
        misfits = [cell for cell in counts if not parses(parser, cell)]
        stray, total = sum(counts[cell] for cell in misfits), counts.total()
        # A few words among many different numbers are slips. Among few, as in 2, 4, more, they are labels.
        slips = stray <= total / 4 and (len(counts) - len(misfits) >= 5 or stray == 1)
        if misfits and slips:
            what = "number" if kind == "numeric" else "date"
            cause = f"in {name!r}, {misfits[0]!r} is not a {what} like the rest. Correct it, or write ?."
            raise LineError(lines[cells.index(misfits[0])], f"{cause} {_AS_LABELS}")
        if not misfits and kind == "date":
            return Attribute(name, "date"), convert(name, cells, lines, parser)
        if not misfits:
            in_percent = any("%" in cell for cell in counts)
            for cell in counts if in_percent else ():
                if may_be_a_share(cell, parse(cell)):
                    cause = f"in {name!r}, {cell!r} stands among percentages. Write it with a % sign."
                    raise LineError(lines[cells.index(cell)], cause)
            return Attribute(name, decimal_mark=mark, in_percent=in_percent), convert(
                name, cells, lines, parse
            )
    if must_be_numbers:
        return Attribute(name), convert(name, cells, lines, parse)
    _require_one_spelling(name, cells, lines, counts)
    return nominal_column(name, cells)


def _require_one_spelling(
    name: str, cells: Sequence[str], lines: Sequence[int], counts: Counter[str]
) -> None:
    usual: dict[str, str] = {}
    for label, _ in counts.most_common():
        if (other := usual.setdefault(_loosely(label), label)) != label:
            raise LineError(
                lines[cells.index(label)],
                f"in {name!r}, {label!r} is spelt {other!r} elsewhere. "
                "Use one spelling, or keep both as labels (--nominal).",
            )


def _names_rows(attribute: Attribute, values: Floats) -> bool:
    known = values[~np.isnan(values)]
    if len(np.unique(known)) < len(known) or len(values) - len(known) > max(1, len(values) / 10):
        return False
    if attribute.kind == "numeric":
        return bool(COUNTER.fullmatch(attribute.name) and np.all(known == np.round(known)))
    return attribute.kind == "nominal"
