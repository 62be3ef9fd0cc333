"""Reading behaviours from tables, of numbers or of qualitative values such as ``0..la0/dec``."""

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from reference.data import Dataset, read_dataset
from reference.data.dataset import Floats, as_codes
from reference.data.files import read_text
from reference.data.table import Table, split_csv
from reference.errors import InputError
from reference.names import match
from reference.qualitative.columns import numbers
from reference.qualitative.qde.units import dimension
from reference.qualitative.qde.values import SIGNED, Behaviour, State, Variable

_HEADING = re.compile(r"(.*?)\s*(?:[(\[\uff08](.*)[)\]\uff09])?")  # with full-width brackets too
_QUALITATIVE = re.compile(r"(?i)/\s*(inc|std|dec)$")
_DURATION = re.compile(r"\d+(:\d\d){1,2}(\.\d+)?|\d+(\.\d+)? ?[^\W\d]+|0")
_TIME = re.compile(r"t|(?i:time|timestamp|date|seconds|step)")


@dataclass(frozen=True)
class Reader:
    """What the tables do not say. A heading may give a unit, as in ``La (m)``.

    ``landmarks`` gives a variable's in full, each with its number if the table is numeric: ``0, top=5, inf``.
    """

    landmarks: Mapping[str, Sequence[str]] = field(default_factory=dict)
    units: Mapping[str, str] = field(default_factory=dict)
    time: str | None = None
    ignore: Sequence[str] = ()
    tolerance: float | None = None

    def states(self, path: Path, variables: tuple[Variable, ...]) -> list[State]:
        return [state for behaviour in self.read([path], variables)[1] for state in behaviour]

    def read(
        self, paths: Iterable[Path], variables: tuple[Variable, ...] = ()
    ) -> tuple[tuple[Variable, ...], list[Behaviour]]:
        """The variables, in the first file's order, and a behaviour for each run. Time falls as a new run begins."""
        behaviours = []
        for path in paths:
            text = read_text(path)
            try:
                table = split_csv(text)
                headings, time = self._headings(table)
                own = self._variables(headings)
                variables = variables or own
                if {v.name for v in own} != {v.name for v in variables}:
                    raise InputError(
                        f"every file needs the same variables: {', '.join(v.name for v in variables)}."
                    )
                if any(_QUALITATIVE.search(cell) for row in table.rows[:5] for cell in row):
                    behaviours += _states(table, variables, headings, time)
                else:
                    behaviours += self._traces(path, table, variables, headings, time)
            except InputError as error:
                raise InputError(
                    str(error) if str(error).startswith(str(path)) else f"{path}: {error}"
                ) from None
        return variables, behaviours

    def _headings(self, table: Table) -> tuple[dict[str, str], str | None]:
        """Each variable's heading, and the time's."""
        headings = {_split(heading)[0]: heading for heading in table.names}
        if len(headings) < len(table.names):
            raise InputError("two columns have the same name, but for their units. Rename one.")
        for name in self.ignore:
            del headings[match(name, list(headings), "column")]
        time = (
            match(self.time, list(headings), "column")
            if self.time
            else next(filter(_TIME.fullmatch, headings), None)
        )
        time = time and headings.pop(time)
        if not headings or not table.rows:
            raise InputError("it needs a column for at least one variable, and some rows.")
        return headings, time

    def _variables(self, headings: Mapping[str, str]) -> tuple[Variable, ...]:
        landmarks = {match(name, list(headings), "variable"): marks for name, marks in self.landmarks.items()}
        units = {name: _split(heading)[1] for name, heading in headings.items()}
        units |= {match(name, list(headings), "variable"): unit for name, unit in self.units.items()}
        for name, unit in units.items():
            try:
                dimension(unit) if unit else None
            except InputError as error:
                raise InputError(f"for {name!r}, {error} --units {name}= leaves it out.") from None
        return tuple(
            Variable(
                name, tuple(mark.partition("=")[0].strip() for mark in landmarks.get(name, SIGNED)), unit
            )
            for name, unit in units.items()
        )

    def _traces(
        self,
        path: Path,
        table: Table,
        variables: Sequence[Variable],
        headings: Mapping[str, str],
        time: str | None,
    ) -> list[Behaviour]:
        from reference.qualitative.qde.traces import read_trace  # SciPy's signals take a second to import.

        used = [*headings.values(), time]
        ignored = [name for name in table.names if name not in used]
        data = read_dataset(path, headings[variables[-1].name], ignore=ignored, find_row_names=False)
        samples = {v.name: numbers(data, data.index(headings[v.name])) for v in variables}
        times = _times(data, data.index(time)) if time else np.arange(len(data))
        levels = {
            match(name, list(headings), "variable"): dict(_level(mark) for mark in marks if "=" in mark)
            for name, marks in self.landmarks.items()
        }
        runs = np.split(np.arange(len(data)), np.flatnonzero(np.diff(times) < 0) + 1)
        return [
            read_trace(
                variables, times[run], {name: x[run] for name, x in samples.items()}, levels, self.tolerance
            )
            for run in runs
        ]


def _times(data: Dataset, index: int) -> Floats:
    """Numbers, dates, clock times or durations such as ``0.5 s``. Other labels that never recur are equal steps."""
    labels = data.attributes[index].labels
    if not labels:
        return data.values[:, index]
    if all(map(_DURATION.fullmatch, labels)):
        import pandas as pd

        # Only the ratios of times matter, so 09:30 may be read as minutes and seconds.
        texts = [f"00:{label}" if label.count(":") == 1 else label for label in labels]
        with suppress(ValueError):
            seconds = np.append(pd.to_timedelta(texts).total_seconds(), np.nan)
            return np.asarray(seconds[as_codes(data.values[:, index])])
    return np.arange(len(data), dtype=np.float64) if len(labels) == len(data) else numbers(data, index)


def _states(
    table: Table, variables: Sequence[Variable], headings: Mapping[str, str], time: str | None
) -> list[Behaviour]:
    """A new behaviour begins wherever the time is as in the first row."""
    cells = dict(zip(table.names, table.columns(), strict=True))
    behaviours: list[Behaviour] = []
    for row, line in enumerate(table.lines):
        if not row or (time and cells[time][row] == cells[time][0]):
            behaviours.append(())
        try:
            behaviours[-1] += (tuple(v.value(cells[headings[v.name]][row]) for v in variables),)
        except InputError as error:
            raise InputError(
                f"on line {line}, {error} Declare any other landmark (--landmarks), or leave the column out (--ignore)."
            ) from None
    return behaviours


def _split(heading: str) -> tuple[str, str]:
    """Into a name and a unit."""
    parts = _HEADING.fullmatch(heading)
    return (parts[1], (parts[2] or "").strip()) if parts and parts[1] else (heading, "")


def _level(landmark: str) -> tuple[str, float]:
    name, _, number = landmark.partition("=")
    try:
        return name.strip(), float(number)
    except ValueError:
        raise InputError(f"the landmark {landmark!r} needs a number after its =, as in top=5.") from None
