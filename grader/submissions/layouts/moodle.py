"""Moodle: folders or flat files called `Full name_PARTICIPANT_assignsubmission_file`. It tells no times."""

import re
from collections.abc import Sequence
from dataclasses import replace

from grader.submissions.items import Item
from grader.submissions.submission import PackedSubmission
from grader.results import Receipt

FORM = re.compile(r"(?P<who>(?P<name>.*?)_(?P<id>\d+))_assignsubmission_(?P<kind>[a-z]+)_?(?P<file>.*)")


def sort(items: Sequence[Item]) -> tuple[list[PackedSubmission], list[Item]] | None:
    packed_submissions: dict[str, PackedSubmission] = {}
    loose = []
    for item in items:
        if not (found := FORM.fullmatch(item.name)):
            loose.append(item)
            continue
        receipt = Receipt(
            found["name"], {"moodle": found["id"]}, return_as=f"{found['who']}_assignsubmission_file_"
        )
        packed = packed_submissions.setdefault(found["id"], PackedSubmission(found["id"], receipt=receipt))
        if item.is_folder and not found["file"]:
            packed.items += item.children
        else:
            packed.items.append(replace(item, name=found["file"] or found["kind"]))
    return (list(packed_submissions.values()), loose) if packed_submissions else None
