"""Canvas: flat files called `NAME[_LATE]_USER_FILE_original name`. It tells whether work is late, but not when."""

import re
from collections.abc import Sequence
from dataclasses import replace

from grader.intake.items import Item
from grader.intake.submission import Parcel
from grader.results import Receipt

TYPED = r"(?:text|link)\.html"
FORMS = [
    rf"(?P<prefix>(?P<late>LATE_)?anon_(?P<user>[^\W_]+)_(?:\d+_|(?={TYPED}$)))(?P<file>.+)",
    rf"(?P<prefix>(?P<name>\w*?)_(?P<late>LATE_)?(?P<user>\d+)_(?:\d+_|(?={TYPED}$)))(?P<file>.+)",
]


def sort(items: Sequence[Item]) -> tuple[list[Parcel], list[Item]] | None:
    parcels: dict[str, Parcel] = {}
    loose = []
    for item in items:
        found = next(filter(None, (re.fullmatch(form, item.name, re.IGNORECASE) for form in FORMS)), None)
        if not found:
            loose.append(item)
            continue
        user, name = found["user"], found.groupdict().get("name", "")
        receipt = Receipt(name, {"canvas": user}, return_as=found["prefix"])
        parcel = parcels.setdefault(user, Parcel(user, receipt=receipt))
        if parcel.receipt.name != name:
            return None  # One id has one name, so this is a date or the like.
        parcel.items.append(replace(item, name=found["file"]))
        parcel.receipt = replace(
            parcel.receipt, flagged_late=parcel.receipt.flagged_late or bool(found["late"])
        )
    if not any(not item.is_folder for parcel in parcels.values() for item in parcel.items):
        return None
    return (list(parcels.values()), loose) if len(items) >= 2 * len(loose) else None
