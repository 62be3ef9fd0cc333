"""Gets an assignment ready to mark with."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping

from grader.authoring.data import find_data
from grader.authoring.faults import place_of
from grader.authoring.loading import Assignment, load_assignment
from grader.authoring.lockfile import Lock, drawn_sets, read_lock, write_lock
from grader.errors import InputError
from grader.execution.sandbox.policy import wanted_isolation
from grader.grading.plan import Plan, Slot, data_for, slot_for, slot_of
from grader.languages import languages
from grader.languages.language import ProgrammingLanguage

Progress = Callable[[int, int], None]
"""Told how much is done, and how much there is."""


def unseen(done: int, total: int) -> None:
    """Progress that no one watches."""


def plan_for(
    assignment: Assignment, options: Mapping[str, object] | None = None, slots: Collection[Slot] | None = None
) -> Plan:
    """What to ask of submissions, with the data that the given files call for, or else all files.

    Cases that were never locked are locked now. Locked ones never change.
    """
    chosen = assignment.config.choose_options(options or {})
    _refuse_misfits(assignment)
    wanted = drawn_sets(assignment).keys()
    locked = read_lock(assignment.folder) if wanted else Lock("", {})
    if not wanted <= locked.cases.keys():
        from grader.grading.locking import make_lock

        made = make_lock(load_assignment(assignment.folder), [], wanted_isolation(), unseen)
        locked = Lock(locked.fingerprint or made.fingerprint, {**made.cases, **locked.cases})
        write_lock(assignment.folder, locked)
    names = assignment.config.data if slots is None else data_for(assignment, slots)
    plan = Plan(assignment, chosen, locked.cases, find_data(assignment, names))
    for remedy in missing_libraries(plan, plan.slots.values() if slots is None else slots):
        raise InputError(remedy)
    return plan


def missing_libraries(plan: Plan, slots: Iterable[Slot]) -> Iterator[str]:
    """For each language of these files, what it lacks of the libraries that the assignment declares."""
    config = plan.assignment.config
    if config.libraries or config.python.preload:
        for name, slot in {slot.language: slot for slot in slots}.items():
            if remedy := languages()[name].missing(plan.context(slot, (), wanted_isolation())):
                yield remedy


def _refuse_misfits(assignment: Assignment) -> None:
    """A check for a kind of file that no one can hand in would be pending every time."""
    for role, file in assignment.config.files.items():
        if file.language and file.language not in languages():
            raise InputError(
                f"files.{role}.language cannot be '{file.language}'. Give one of: {', '.join(languages())}."
            )
    for check in assignment.checks:
        role, language = slot = slot_of(assignment, check)
        names = assignment.config.files[role].names
        if slot not in (slot_for(assignment, role, name) for name in names):
            raise InputError(
                f"{place_of(check, assignment.folder)}: {check.id} has a probe of {languages()[language].module}, which "
                f"cannot run {' or '.join(names)}. Change the probe, or files.{role}.names or .language in assignment.toml."
            )
    for question in assignment.config.questions:
        used = [languages()[check.probe.language] for check in assignment.checks_of(question)]
        programming = [language for language in used if isinstance(language, ProgrammingLanguage)]
        for name in question.forbid if used else ():
            if not any(language.can_forbid(name) for language in programming):
                raise InputError(
                    f"{question.id} forbids '{name}', which is not a name in the language of its checks. Write it as "
                    '"sorted", "list.sort" or "sklearn.cluster"; or as "reverse/2" or "library(clpfd)".'
                )
