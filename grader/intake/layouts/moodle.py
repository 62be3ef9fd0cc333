"""Moodle: folders or flat files called `Full name_PARTICIPANT_assignsubmission_file`. It tells no times."""

import re
from collections.abc import Sequence
from dataclasses import replace

from grader.intake.items import Item
from grader.intake.submission import Parcel
from grader.results import Receipt

FORM = re.compile(r"(?P<who>(?P<name>.*?)_(?P<id>\d+))_assignsubmission_(?P<kind>[a-z]+)_?(?P<file>.*)")


def sort(items: Sequence[Item]) -> tuple[list[Parcel], list[Item]] | None:
    parcels: dict[str, Parcel] = {}
    loose = []
    for item in items:
        if not (found := FORM.fullmatch(item.name)):
            loose.append(item)
            continue
        receipt = Receipt(
            found["name"], {"moodle": found["id"]}, return_as=f"{found['who']}_assignsubmission_file_"
        )
        parcel = parcels.setdefault(found["id"], Parcel(found["id"], receipt=receipt))
        if item.is_folder and not found["file"]:
            parcel.items += item.children
        else:
            parcel.items.append(replace(item, name=found["file"] or found["kind"]))
    return (list(parcels.values()), loose) if parcels else None
