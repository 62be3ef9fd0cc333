"""Canvas: flat files called `NAME[_LATE]_USER_FILE_original name`. It tells whether work is late, but not when."""

import re
from collections.abc import Sequence
from dataclasses import replace

from grader.submissions.items import Item
from grader.submissions.submission import PackedSubmission
from grader.results import Receipt

TYPED = r"(?:text|link)\.html"
FORMS = [
    rf"(?P<prefix>(?P<late>LATE_)?anon_(?P<user>[^\W_]+)_(?:\d+_|(?={TYPED}$)))(?P<file>.+)",
    rf"(?P<prefix>(?P<name>\w*?)_(?P<late>LATE_)?(?P<user>\d+)_(?:\d+_|(?={TYPED}$)))(?P<file>.+)",
]


def sort(items: Sequence[Item]) -> tuple[list[PackedSubmission], list[Item]] | None:
    packed_submissions: dict[str, PackedSubmission] = {}
    loose = []
    for item in items:
        found = next(filter(None, (re.fullmatch(form, item.name, re.IGNORECASE) for form in FORMS)), None)
        if not found:
            loose.append(item)
            continue
        user, name = found["user"], found.groupdict().get("name", "")
        receipt = Receipt(name, {"canvas": user}, return_as=found["prefix"])
        packed = packed_submissions.setdefault(user, PackedSubmission(user, receipt=receipt))
        if packed.receipt.name != name:
            return None  # One id has one name, so this is a date or the like.
        packed.items.append(replace(item, name=found["file"]))
        packed.receipt = replace(
            packed.receipt, flagged_late=packed.receipt.flagged_late or bool(found["late"])
        )
    if not any(not item.is_folder for packed in packed_submissions.values() for item in packed.items):
        return None
    return (list(packed_submissions.values()), loose) if len(items) >= 2 * len(loose) else None
