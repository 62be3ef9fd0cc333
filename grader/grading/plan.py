"""Decides which batches an assignment's checks need."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from grader.authoring.checks import Cases, Check, Options, Probe
from grader.authoring.data import DataSets
from grader.authoring.faults import blame, place_of
from grader.authoring.loading import Assignment, load_assignment
from grader.errors import InputError
from grader.execution.workspace import Workspace
from grader.languages import language_of, languages
from grader.languages.driver import with_driver
from grader.languages.runner import Batch, Context, Runner
from grader.submissions import Attempt, model_attempt


class Slot(NamedTuple):
    """One of the assignment's files, in one of the languages that it may be handed in as."""

    role: str
    language: str


def slot_of(assignment: Assignment, check: Check) -> Slot:
    """The file that a check is about."""
    role = next(question.file for question in assignment.config.questions if question.id == check.question)
    return Slot(role, check.probe.language)


def slot_for(assignment: Assignment, role: str, name: str) -> Slot:
    """The slot that one of a role's names stands for."""
    return Slot(role, language_of(name, assignment.config.files[role]))


def slots_in_use(assignment: Assignment, attempts: Iterable[Attempt]) -> set[Slot]:
    """The files that there are checks for, and that someone has handed in."""
    names = {
        (role, name)
        for attempt in attempts
        for role, choice in attempt.choices.items()
        for name in choice.taken
    }
    return {slot_for(assignment, *pair) for pair in names} & {
        slot_of(assignment, check) for check in assignment.checks
    }


def data_for(assignment: Assignment, slots: Collection[Slot]) -> set[str]:
    """The data sets that marking these files calls for."""
    checks = [check for check in assignment.checks if slot_of(assignment, check) in slots]
    if any("data" in check.takes and not check.needs for check in checks):
        return set(assignment.config.data)
    return {name for check in checks for name in check.needs}.union(
        *(served_in(assignment, slot) for slot in slots)
    )


def served_in(assignment: Assignment, slot: Slot) -> set[str]:
    """The data sets in a file's workspace. A published one is there only if it is likely to be read."""
    needed = {
        name for check in assignment.checks if slot_of(assignment, check) == slot for name in check.needs
    }
    reads_any = languages()[slot.language].reads_data_sets
    return {
        name
        for name, data in assignment.config.data.items()
        if data.served and (data.file or reads_any or name in needed)
    }


@dataclass(frozen=True)
class Plan:
    """What is asked of every submission. Batches are made when a file first calls for them."""

    assignment: Assignment
    options: Options
    locked: Mapping[str, Sequence[str]]
    data: DataSets

    def __reduce__(self) -> tuple[object, ...]:
        """Checks do not pickle, so another process loads them again."""
        assignment = self.assignment
        return _reloaded, (assignment.folder, assignment.public_only, self.options, self.locked, self.data)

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
        return Context(
            config.limits_for(slot.role),
            (*self.assignment.secrets(), *hidden),
            isolation,
            config.python,
            probes if probes.is_file() else None,
            self._served(slot),
            self.assignment.folder,
            config.libraries,
        )

    def open_runner(self, slot: Slot, batches: Sequence[Batch], context: Context) -> Runner:
        """Start a runner for a file."""
        runner = languages()[slot.language].open_runner(batches, context)
        return with_driver(runner, self.assignment.config.files[slot.role].driver)

    def staff_files(self, slot: Slot) -> dict[str, Path]:
        """What lies over the student's files in the working folder."""
        return {**self.assignment.support, **self._served(slot), **self.assignment.marking_only}

    def solution(self, slot: Slot) -> Workspace:
        """The model solution's workspace for a file."""
        name, _ = self.assignment.model_answers()[slot.role]
        return model_attempt(self.assignment).workspace(slot.role, name, self.staff_files(slot))

    def solution_slot(self, role: str) -> Slot:
        """The slot that a role's model answer fills."""
        return slot_for(self.assignment, role, self.assignment.solution(role).name)

    def _served(self, slot: Slot) -> dict[str, Path]:
        names = sorted(served_in(self.assignment, slot) & self.data.found.keys())
        return {self.assignment.config.served_name(name): self.data.found[name] for name in names}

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


def _reloaded(
    folder: Path, public_only: bool, options: Options, locked: Mapping[str, Sequence[str]], data: DataSets
) -> Plan:
    return Plan(load_assignment(folder, public_only=public_only), options, locked, data)
