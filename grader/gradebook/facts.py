"""What the gradebook knows of the class as a whole."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path
from typing import Self

from grader.authoring.checks import Options
from grader.authoring.config import Config
from grader.authoring.deadline import Deadline
from grader.errors import InputError, did_you_mean
from grader.submissions.time_columns import Meaning

DEADLINE = "deadline."
ALL, ROSTER, HINTS, ASSIGN, COLUMN = "all", "roster", "hints", "assign", "column"


@dataclass(frozen=True)
class Location:
    """A path that is still found after the folder of marks has moved, together with it or alone."""

    absolute: str
    relative: str = ""
    """From the folder of marks."""

    @classmethod
    def of(cls, path: Path, marks: Path) -> Self:
        return cls(str(path.absolute()), os.path.relpath(path.resolve(), marks.resolve()))

    def find(self, marks: Path) -> Path:
        beside = (marks.resolve() / self.relative).resolve()
        return beside if self.relative and beside.exists() else Path(self.absolute)


@dataclass(frozen=True)
class Settings:
    """What the instructor has asked for. Each setting holds for later runs, until it is changed or reset."""

    options: Options = field(default_factory=dict)
    """Those that were given, `deadline.due` and the like among them."""
    roster: Location | None = None
    hints: bool = False
    is_inferred: bool = False
    """Whether `options` has every value in use, as format 1 did not record which of them were given."""
    assigned: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """Whose a submission is, by what the download calls it."""
    columns: Mapping[str, Meaning] = field(default_factory=dict)
    """What a column of the roster holds, by its heading."""

    def without(self, names: Iterable[str], config: Config) -> Self:
        """With some settings reset: options by name, `deadline`, `roster`, `hints`, `assign`, `column` or `all`."""
        settings = self
        deadline = [DEADLINE + name for name in Deadline.model_fields]
        known = dict.fromkeys(
            [*self.options, *config.options, *deadline, "deadline", ROSTER, HINTS, ASSIGN, COLUMN, ALL]
        )
        for name in names:
            if name not in known:
                raise InputError(
                    f"There is no setting '{name}' to reset.{did_you_mean(name, known)} "
                    "Give an option's name, deadline, roster, hints, assign, column or all."
                )
            options = settings.options.items()
            settings = replace(
                settings,
                options={
                    key: value for key, value in options if name not in (ALL, key, key.partition(".")[0])
                },
                roster=None if name in (ALL, ROSTER) else settings.roster,
                hints=settings.hints and name not in (ALL, HINTS),
                assigned={} if name in (ALL, ASSIGN) else settings.assigned,
                columns={} if name in (ALL, COLUMN) else settings.columns,
            )
        return settings

    def with_options(self, given: Mapping[str, object], config: Config) -> Self:
        """With more options. Raises `InputError` if the assignment cannot take them all."""
        remembered = self._differing(config) if self.is_inferred else self.options
        for name in remembered:
            if not name.startswith(DEADLINE) and name not in config.options:
                raise InputError(
                    f"An earlier run set the option {name}, which the assignment no longer has. Give --reset {name}."
                )
        options = {**remembered, **given}
        values = config.choose_options(config.deadline.with_options(options)[1])
        typed = {name: values[name] if name in values else _as_text(value) for name, value in options.items()}
        return replace(self, options=typed, is_inferred=False)

    def _differing(self, config: Config) -> Options:
        deadline, others = config.deadline.with_options(self.options)
        same = {DEADLINE + name for name, value in deadline if value == getattr(config.deadline, name)}
        same |= {
            n for n, value in others.items() if n not in config.options or value == config.options[n].default
        }
        return {name: value for name, value in self.options.items() if name not in same}


@dataclass(frozen=True)
class LastRun:
    """How the marks came about."""

    assignment: str = ""
    folder: Location | None = None
    """The assignment's."""
    options: Options = field(default_factory=dict)
    """The value of each of the assignment's options."""
    versions: Mapping[str, str] = field(default_factory=dict)
    sandbox: str = ""
    download: str = ""
    """The layout that was recognised."""
    not_in_download: tuple[str, ...] = ()
    """The students whose work came in an earlier download."""
    warnings: tuple[str, ...] = ()


@dataclass(frozen=True)
class Progress:
    """How far the last run got."""

    is_finished: bool = False
    began: int = 0
    """The last line of history before it."""


@dataclass(frozen=True)
class WrittenSheets:
    """The digests that `marks.csv` may have if no one has edited it."""

    digests: tuple[str, ...] = ()


@dataclass(frozen=True)
class WrittenCell:
    """What the last export put in one cell of a course system's sheet."""

    value: str
    replaced: str = ""
    """What an export before it had put there."""
    sheet: str = ""
    """Which download of the sheet showed `replaced`."""


@dataclass(frozen=True)
class Exports:
    """What has been exported, by the column and then by the student. Anything else in a sheet is a person's."""

    cells: Mapping[str, Mapping[str, WrittenCell]] = field(default_factory=dict)


Fact = Settings | LastRun | Progress | WrittenSheets | Exports
KEYS: Mapping[type, str] = {
    Settings: "settings",
    LastRun: "run",
    Progress: "progress",
    WrittenSheets: "sheets",
    Exports: "exports",
}


def _as_text(value: object) -> str:
    if value is None:
        return ""
    return value.isoformat() if isinstance(value, datetime) else str(value)
