"""Packs the reports, under the names by which a course system returns each to its student."""

import io
import re
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import PurePosixPath
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

from grader.export.conversion import FORMATS
from grader.gradebook import Entry
from grader.results import Receipt
from grader.submissions.identity import is_anonymous, label, system_of
from grader.submissions.names import agree, as_moodle_writes
from grader.submissions.roster import Person

Render = Callable[[Entry, str], str]
"""A student's report. If a team's name is given, that stands in place of theirs."""


class Address(NamedTuple):
    """The name under which a system returns a file, and the team that gets it, if a whole team does."""

    file: str
    team: str = ""


class Packed(NamedTuple):
    """A zip archive of reports."""

    content: bytes
    by_hand: list[str]
    """The students whose reports the system will not return. Those are in the archive under their own names."""


def pack(system: str, entries: Sequence[Entry], people: Mapping[str, Person], render: Render) -> Packed:
    """The report of each of the `people`. A team gets one file, if all its members' reports are the same."""
    readers: dict[Address | None, list[Entry]] = defaultdict(list)
    receipts = {entry.student: entry.submission.receipt for entry in entries}
    # Work that is named for one member was not handed in as a group's, so Canvas knows of no others.
    unknown = {
        its.team for its in receipts.values() if its.as_downloaded and agree(its.as_downloaded.name, its.name)
    }
    for entry in (entry for entry in entries if entry.student in people):
        receipt, person = receipts[entry.student], people[entry.student]
        if system == "canvas":
            address = _in_canvas(replace(receipt, team="") if receipt.team in unknown else receipt, person)
        else:
            address = _in_moodle(receipt, person) if system == "moodle" else None
        readers[address].append(entry)
    by_hand = readers.pop(None, [])
    with ZipFile(packed := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        for address, its in readers.items():
            if address and len(pages := {render(entry, address.team) for entry in its}) == 1:
                archive.writestr(address.file, FORMATS[PurePosixPath(address.file).suffix](pages.pop()))
            else:
                by_hand += its
        for entry in by_hand:
            archive.writestr(entry.report, render(entry, ""))
    return Packed(packed.getvalue(), sorted(entry.student for entry in by_hand))


def _in_canvas(receipt: Receipt, person: Person) -> Address | None:
    """Canvas needs the number of a file that the student sent, and gives the feedback that file's name."""
    is_own = receipt.origin == person.receipt.ids.get("canvas") or receipt.team or is_anonymous(receipt)
    endings = {PurePosixPath(name).suffix.lower(): number for number, name in receipt.uploads.items()}
    ending = next((ending for ending in FORMATS if ending in endings), None)
    if not (is_own and ending):
        return None
    start = label(receipt)
    if not is_anonymous(receipt):  # Canvas takes the first two numbers, and a group's name may end in one.
        name = re.sub(r"[\d_]", "", start)
        start = f"{'student' if name in ('', 'anon') else name}_{receipt.origin}"
    return Address(f"{start}_{endings[ending]}_feedback{ending}", receipt.team)


def _in_moodle(receipt: Receipt, person: Person) -> Address | None:
    """Moodle goes by the number. For a team assignment that is the group's from 4.1, and the participant's before."""
    number, team = person.receipt.ids.get("moodle"), person.receipt.team
    name, shared = as_moodle_writes(person.receipt.name) or "Participant", ""
    if team:
        name, _, theirs = label(receipt).rpartition("_")
        if system_of(receipt) != "moodle" or not theirs.isdigit():
            return None
        if as_moodle_writes(name) == as_moodle_writes(team):
            number, shared = theirs, team
        elif theirs != number or not as_moodle_writes(name).startswith(f"{as_moodle_writes(team)}-"):
            return None
    return (
        Address(f"{as_moodle_writes(name)}_{number}_assignsubmission_file_feedback.html", shared)
        if number
        else None
    )
