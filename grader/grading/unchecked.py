"""A file that no check looks at is not run. It is still read, for the person who marks it."""

from dataclasses import replace

from grader.authoring.config import MEGABYTE
from grader.grading.plan import Plan, Slot
from grader.languages import languages
from grader.languages.language import ProgrammingLanguage
from grader.languages.runner import Unreadable
from grader.results import FileResult
from grader.submissions import Attempt


def as_saved(file: FileResult, attempt: Attempt, plan: Plan, slot: Slot) -> FileResult:
    """With its source or its cells. One that cannot be read stays as it is, and the marker gets a link to it."""
    language, path = languages().get(slot.language), attempt.submission.path(file.taken)
    if (
        plan.assignment.public_only
        or slot in plan.slots.values()
        or not isinstance(language, ProgrammingLanguage)
    ):
        return file
    try:
        if path.stat().st_size > plan.assignment.config.limits_for(slot.role).file_mb * MEGABYTE:
            return file
        cells = language.saved_cells(file.name, path.read_bytes())
    except (OSError, Unreadable):
        return file
    return (
        replace(file, cells=tuple(cells))
        if language.has_cells(file.name)
        else replace(file, source=cells[0].source)
    )
