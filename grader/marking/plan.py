"""Decides which batches an assignment's checks need."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from grader.assignment.data import DataSets
from grader.assignment.faults import blame, place_of
from grader.assignment.loading import Assignment
from grader.checks import Cases, Check, Options, Probe
from grader.errors import InputError
from grader.intake import Submission, choose_files
from grader.runners import runner_for
from grader.runners.base import Batch, Context


class Slot(NamedTuple):
    """One of the assignment's files, in the form that one runner takes."""

    role: str
    runner: str


def slot_of(assignment: Assignment, check: Check) -> Slot:
    """The file that a check is about."""
    role = next(question.file for question in assignment.config.questions if question.id == check.question)
    return Slot(role, check.probe.runner)


def slots_in_use(assignment: Assignment, submissions: Iterable[Submission]) -> set[Slot]:
    """The files that there are checks for, and that someone has handed in."""
    handed_in = {
        Slot(role, runner_for(name))
        for submission in submissions
        for role, choice in choose_files(submission, assignment.config.files).items()
        for name in choice.taken
    }
    return handed_in & {slot_of(assignment, check) for check in assignment.checks}


def data_for(assignment: Assignment, slots: Collection[Slot]) -> set[str]:
    """The data sets that marking these files calls for."""
    checks = [check for check in assignment.checks if slot_of(assignment, check) in slots]
    if any("data" in check.takes and not check.needs for check in checks):
        return set(assignment.config.data)
    served = {name for name, settings in assignment.config.data.items() if settings.served}
    return {name for check in checks for name in check.needs} | (
        served if any(s.runner == "python" for s in slots) else set()
    )


@dataclass(frozen=True)
class Plan:
    """What is asked of every submission. Batches are made when a file first calls for them."""

    assignment: Assignment
    options: Options
    locked: Mapping[str, Sequence[str]]
    data: DataSets

    @cached_property
    def slots(self) -> Mapping[Check, Slot]:
        return {check: slot_of(self.assignment, check) for check in self.assignment.checks}

    def lacks(self, check: Check) -> str:
        """How to supply a data set that the check needs, if one is missing."""
        missing = [name for name in check.needs if name not in self.data.found]
        return (self.data.remedy or f"The data set {missing[0]} is missing.") if missing else ""

    def batches(self, slot: Slot) -> dict[Check, tuple[Batch, ...]]:
        """One batch for each pair of a probe and a set of cases, however many checks share it."""
        shared: dict[tuple[Probe, str], Batch] = {}
        batches = {}
        for check in (check for check, its in self.slots.items() if its == slot and not self.lacks(check)):
            sets = [cases for cases in check.cases if not cases.option or self.options[cases.option]]
            if not sets:
                raise InputError(
                    f"With these options {check.id} has no cases. Give it a set that needs no option."
                )
            for cases in sets:
                if (check.probe, cases.name) not in shared:
                    shared[check.probe, cases.name] = Batch(check.probe, self.encoded(check, cases))
            batches[check] = tuple(shared[check.probe, cases.name] for cases in sets)
        return batches

    def context(self, slot: Slot, hidden: Iterable[Path], isolation: str) -> Context:
        """The conditions under which a file is run."""
        config, probes = self.assignment.config, self.assignment.folder / "probes.py"
        served = {name: path for name, path in self.data.found.items() if config.data[name].served}
        secrets = (*self.assignment.secrets(), *hidden)
        return Context(
            config.limits_for(slot.role),
            secrets,
            isolation,
            config.python,
            probes if probes.is_file() else None,
            served,
        )

    def encoded(self, check: Check, cases: Cases) -> tuple[str, ...]:
        """One of a check's sets, a line for each case."""
        if cases.drawn:
            return tuple(self.locked[cases.name])
        try:
            listed = cases.source(self.data.found) if callable(cases.source) else cases.source
            if not isinstance(listed, Sequence) or not listed:
                raise ValueError("it must be a list with at least one case")
            return tuple(map(check.probe.encode, listed))
        except Exception as error:
            place = blame(error, self.assignment.folder, place_of(check, self.assignment.folder))
            raise InputError(f"The cases '{cases.name}' cannot be used. Correct {place}") from error
