"""Decides which batches an assignment's checks need."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from grader.assignment.loading import Assignment, blame
from grader.checks import Cases, Check, Options, Probe
from grader.errors import InputError
from grader.runners.base import Batch


@dataclass(frozen=True)
class Plan:
    """What is asked of every submission."""

    assignment: Assignment
    options: Options
    batches: Mapping[Check, tuple[Batch, ...]]

    def checks_on(self, role: str) -> list[Check]:
        """The checks on one of the files."""
        questions = {question.id for question in self.assignment.config.questions if question.file == role}
        return [check for check in self.batches if check.question in questions]

    def batches_on(self, role: str) -> list[Batch]:
        """The batches for one of the files, each once."""
        return list(dict.fromkeys(batch for check in self.checks_on(role) for batch in self.batches[check]))


def make_plan(assignment: Assignment, options: Options, locked: Mapping[str, Sequence[str]]) -> Plan:
    """One batch for each pair of a probe and a set of cases, however many checks share it."""
    shared: dict[tuple[Probe, str], Batch] = {}

    def batch(probe: Probe, cases: Cases) -> Batch:
        if (probe, cases.name) not in shared:
            listed = cases.source if isinstance(cases.source, Sequence) else None
            try:
                texts = locked[cases.name] if listed is None else [probe.encode(case) for case in listed]
            except TypeError as error:
                raise InputError(
                    f"The cases '{cases.name}' cannot be used. Correct {blame(error, assignment.folder)}"
                ) from None
            shared[probe, cases.name] = Batch(probe, tuple(texts))
        return shared[probe, cases.name]

    batches = {
        check: tuple(
            batch(check.probe, cases) for cases in check.cases if not cases.option or options[cases.option]
        )
        for check in assignment.checks
    }
    for check, parts in batches.items():
        if not parts:
            raise InputError(
                f"With these options {check.id} has no cases. Give it a set that needs no option."
            )
    return Plan(assignment, options, batches)
