"""UNSW's `give`: `[CLASS/]STUDENT/submission.tar`, with earlier attempts as `sub1.tar`, … and times in `log`."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime

from grader.results import Receipt
from grader.submissions.items import Item, Refused
from grader.submissions.submission import PackedSubmission
from grader.submissions.times import Unclear, read_time

LATEST = "submission.tar"
ASIDE = re.compile(r"sub\d+\.tar|log")
EVENT = re.compile(r"^Submission\b.*?(?P<time>\w{3} +\d+ +\d+:\d\d:\d\d +\d{4})(?P<rest>.*)", re.MULTILINE)


def sort(items: Sequence[Item]) -> tuple[list[PackedSubmission], list[Item]] | None:
    inner = [child for item in items for child in item.children]
    for level, above in (items, []), (inner, items):
        folders = [item for item in level if item.is_folder]
        handed_in = [folder for folder in folders if folder.child(LATEST)]
        # In a folder a student, someone may have called a sub-folder's archive submission.tar.
        is_numbered = not above or all(re.fullmatch(r"z?\d+", folder.name) for folder in handed_in)
        if handed_in and is_numbered and 2 * len(handed_in) >= len(folders):
            packed_submissions: dict[str, PackedSubmission] = {}
            for packed in map(_parcel, folders):
                packed_submissions[packed.student] = (
                    _later(packed_submissions[packed.student], packed)
                    if packed.student in packed_submissions
                    else packed
                )
            return list(packed_submissions.values()), [
                item for item in (*above, *level) if not item.is_folder
            ]
    return None


def _parcel(folder: Item) -> PackedSubmission:
    aside = [item for item in folder.children if ASIDE.fullmatch(item.name)]
    submitted: tuple[datetime, ...] = ()
    flagged = False
    with suppress(Refused, Unclear):
        log = folder.child("log")
        for event in EVENT.finditer(log.read(1 << 20).decode("latin-1") if log else ""):
            submitted = max(submitted, read_time(event["time"]))
            flagged = "late" in event["rest"].partition("[")[2].lower()
    work = [item for item in folder.children if item not in aside]
    return PackedSubmission(folder.name, work, aside, Receipt(submitted=submitted, flagged_late=flagged))


def _later(one: PackedSubmission, other: PackedSubmission) -> PackedSubmission:
    """A student who changed class has two folders. Without times for both, neither is put first."""
    first, last = sorted((one, other), key=lambda packed: packed.receipt.submitted)
    if first.receipt.submitted:
        return PackedSubmission(last.student, last.items, [*last.aside, *first.items], last.receipt)
    return PackedSubmission(last.student, first.items + last.items, first.aside + last.aside, last.receipt)
