"""Canvas: flat files called `NAME[_LATE]_USER_FILE_original name`. It tells whether work is late, but not when.

`NAME` is a student's or a group's, and `FILE` is a number that rises with each upload.
"""

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from math import log
from pathlib import PurePosixPath
from statistics import median
from typing import NamedTuple

from grader.results import Receipt
from grader.submissions.items import Item
from grader.submissions.names import spellings, words
from grader.submissions.submission import ARCHIVE, PackedSubmission

NAME = r"(?:\w|[^\x00-\x7f])*?"
"""Canvas keeps combining marks, which `\\w` does not match."""
END = r"_(?:(?P<number>\d{1,20})_|(?=(?:text|link)\.html$))(?P<file>.+)"
ANONYMOUS = re.compile(rf"(?P<name>)(?P<late>LATE_)?anon_(?P<user>[a-z\d]+){END}", re.I | re.A)
NAMED = re.compile(rf"(?P<name>{NAME})_(?P<late>LATE_)?(?P<user>\d{{1,20}}){END}", re.I | re.A)
NUMBERED_GROUP = re.compile(rf"(?P<name>{NAME}_\d+)_(?P<late>)(?P<user>\d+){END}", re.I | re.A)
SENT_AGAIN = re.compile(r"-(?:\d{1,3}|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})(?=\.\w+$)")


class Reading(NamedTuple):
    """One way to split a file's name. A text entry has no number."""

    name: str
    late: str | None
    user: str
    number: str | None
    file: str


def sort(
    items: Sequence[Item], names: Collection[str] = (), known: Sequence[Receipt] = ()
) -> tuple[list[PackedSubmission], list[Item]] | None:
    """`names` are those of the assignment's files, and `known` has the people of the roster."""
    readings = {item: found for item in items if (found := _readings(item.name))}
    people: dict[tuple[str, str], dict[Item, Reading]] = {}
    for item, reading in _likeliest(readings, names, known).items():
        people.setdefault((reading.user, reading.name), {})[item] = reading
    loose = [item for item in items if item not in readings]
    if all(item.is_folder for item in readings) or len(readings) < sum(item.is_folder for item in loose) / 2:
        return None
    if len(people) > 1.5 * len({user for user, _ in people}):
        return None  # One id has one name, so this is a date or the like.
    tells_lateness = any(reading.late for files in people.values() for reading in files.values())
    return [_packed(files, names, tells_lateness=tells_lateness) for files in people.values()], loose


def _readings(file: str) -> list[Reading]:
    """`team_1_101_5001_a.pl` is user 101's file for the group `team_1`, or else user 1's `5001_a.pl`."""
    found = ANONYMOUS.fullmatch(file) or NAMED.fullmatch(file)
    if not found:
        return []
    first = Reading(*found.group(*Reading._fields))
    other = NUMBERED_GROUP.fullmatch(file)
    if other and found.re is NAMED and not first.late and other["name"] == f"{first.name}_{first.user}":
        return [first, Reading(*other.group(*Reading._fields))]
    return [first]


def _likeliest(
    readings: Mapping[Item, list[Reading]], names: Collection[str], known: Sequence[Receipt]
) -> dict[Item, Reading]:
    sure = [its[0] for its in readings.values() if len(its) == 1]
    owners = {(reading.name, reading.user) for reading in sure}
    numbers = [int(reading.number) for reading in sure if reading.number]
    usual = median(numbers) if numbers else None
    stems = Counter(
        name for name, _ in {(its[0].name, its[0].user) for its in readings.values() if len(its) > 1}
    )

    users = {person.ids.get("canvas") for person in known}
    students = {spelling for person in known for spelling in spellings(person.name)}
    groups = {"".join(words(person.team)) for person in known if person.team}

    def is_groups(own: Reading, group: Reading) -> bool:
        if "".join(words(own.name)) in students or (own.name, own.user) in owners:
            return False
        if (own.user in users) != (group.user in users):
            return group.user in users
        if "".join(words(group.name)) in groups or (group.name, group.user) in owners:
            return True
        if usual and own.number and group.number:  # One class's uploads have numbers of much the same size.
            away, group_away = (
                abs(log((int(number) + 1) / (usual + 1))) for number in (own.number, group.number)
            )
            return group_away < away
        is_rising = not group.number or int(group.user) < int(group.number)
        return is_rising and own.file not in names and (len(own.user) < 3 or stems[own.name] > 2)

    return {item: its[1] if len(its) > 1 and is_groups(*its) else its[0] for item, its in readings.items()}


def _packed(
    files: Mapping[Item, Reading], names: Collection[str], *, tells_lateness: bool
) -> PackedSubmission:
    latest: dict[str, Item] = {}
    ordered = sorted(files, key=lambda item: int(files[item].number or 0))
    present = {reading.file.lower() for reading in files.values()}
    for item in ordered:
        latest[_first_name(files[item].file.lower(), present, [name.lower() for name in names])] = item
    current = [item for item in ordered if item in latest.values()]
    last, is_late = files[ordered[-1]], any(reading.late for reading in files.values())
    receipt = Receipt(
        last.name,
        {"canvas": last.user},
        flagged_late=is_late,
        most_days_late=0 if tells_lateness and not is_late else None,
        return_as=ordered[-1].name.removesuffix(last.file),
        uploads={number: files[item].file for item in current if (number := files[item].number)},
    )
    earlier = [replace(item, name=files[item].file) for item in ordered if item not in current]
    aside = [Item("earlier upload", True, members=earlier)] if earlier else []
    return PackedSubmission(
        last.user, [replace(item, name=files[item].file) for item in current], aside, receipt
    )


def _first_name(file: str, present: Collection[str], names: Collection[str]) -> str:
    """What a file was called before Canvas numbered it for being sent again."""
    first = SENT_AGAIN.sub("", file)
    is_work = ARCHIVE.search(first) or PurePosixPath(first).suffix in {
        PurePosixPath(name).suffix for name in names
    }
    return first if file not in names and (first in names or (first in present and is_work)) else file
