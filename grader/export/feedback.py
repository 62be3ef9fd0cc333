"""Packs the reports, under the names by which a course system returns each to its student."""

import io
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from grader.gradebook import Entry
from grader.submissions.roster import Person


def pack(system: str, reports: Path, entries: Iterable[Entry], people: Mapping[str, Person]) -> bytes:
    """A zip archive with the report of everyone whose mark is in the sheet."""
    with ZipFile(packed := io.BytesIO(), "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
        for entry in (entry for entry in entries if entry.student in people):
            archive.write(
                reports / entry.report, re.sub(r"[/\\]", " ", _name(system, entry, people[entry.student]))
            )
    return packed.getvalue()


def _name(system: str, entry: Entry, person: Person) -> str:
    receipt = entry.submission.receipt
    is_from_moodle = "_assignsubmission_" in receipt.return_as
    if system == "moodle":
        made = f"{person.receipt.name}_{person.receipt.ids.get('moodle')}_assignsubmission_file_"
        return (receipt.return_as if is_from_moodle and not receipt.team else made) + "feedback.html"
    if system == "canvas" and receipt.return_as and not is_from_moodle:
        return f"{receipt.return_as}feedback.html"
    return entry.report
