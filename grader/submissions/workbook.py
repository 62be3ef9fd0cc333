"""Reads the sheets of an `.xlsx` workbook as the text that a spreadsheet would save."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterable
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

from grader.errors import InputError


def sheets_as_csv(path: Path, data: bytes, most_bytes: int) -> dict[str, str]:
    """The text of each sheet that is not hidden, by its title."""
    from openpyxl import load_workbook

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > most_bytes:
                raise InputError(
                    f"{path} unpacks to over the limit of {most_bytes >> 20} MB. Save the sheet as CSV."
                )
            # The quick way to read a workbook does not tell which cells are merged.
            is_plain = not any(b"mergeCell " in archive.read(member) for member in archive.infolist())
        with warnings.catch_warnings(action="ignore"):  # They are about styles and the like.
            values, formulas = (
                load_workbook(io.BytesIO(data), read_only=True, data_only=only) for only in (True, False)
            )
            merged = (
                {} if is_plain else {s.title: s.merged_cells.ranges for s in load_workbook(io.BytesIO(data))}
            )
            return {
                sheet.title: _as_csv(path, sheet, formulas[sheet.title], merged.get(sheet.title, ()))
                for sheet in values.worksheets
                if sheet.sheet_state == "visible"
            }
    except InputError:
        raise
    except Exception:  # A damaged workbook fails in many ways.
        raise InputError(
            f"{path} cannot be read as an .xlsx workbook. Open it, and save the sheet as CSV."
        ) from None


def _as_csv(path: Path, values: Any, formulas: Any, merged: Iterable[Any]) -> str:
    rows = []
    for sheet in values, formulas:
        sheet.reset_dimensions()  # Some programs state them wrongly.
    for cells, written in zip(values.iter_rows(), formulas.iter_rows(), strict=True):
        for cell, formula in zip(cells, written, strict=True):
            if formula.data_type == "f" and cell.value is None and cell.data_type == "n":
                raise InputError(
                    f"{path}, cell {formula.coordinate}, has a formula that was never worked out. "
                    "Open the workbook in a spreadsheet, and save it again."
                )
        rows.append(list(map(_shown, cells)))
    width = max((at + 1 for row in rows for at, text in enumerate(row) if text), default=0)
    rows = [(row + [""] * width)[:width] for row in rows]
    for cells in (cells for cells in merged if cells.min_col <= width):
        for row in rows[cells.min_row : cells.max_row]:  # What stands beside several students is for each.
            row[cells.min_col - 1] = rows[cells.min_row - 1][cells.min_col - 1]
    csv.writer(text := io.StringIO()).writerows(rows)
    return text.getvalue()


def _shown(cell: Any) -> str:
    value = cell.value
    if isinstance(value, datetime):
        value = (value + timedelta(milliseconds=500)).replace(microsecond=0)
        is_date_alone = (
            not (value.hour or value.minute or value.second) and "h" not in cell.number_format.lower()
        )
        return str(value.date() if is_date_alone else value)
    if isinstance(value, int | float) and not isinstance(value, bool) and value == int(value):
        zeros = len(cell.number_format) if re.fullmatch("0+", cell.number_format) else 0
        return str(int(value)).zfill(zeros)
    return "" if value is None else str(value)
