"""Gradescope: a folder or a PDF for each submission, described in `submission_metadata.yml`."""

from collections.abc import Iterator, Sequence
from datetime import UTC
from typing import Any

from grader.errors import InputError
from grader.intake.items import Item, Refused
from grader.intake.submission import Parcel
from grader.intake.times import Unclear, read_time
from grader.results import Receipt

METADATA = "submission_metadata.yml"
LARGEST = 1 << 30


def sort(items: Sequence[Item]) -> tuple[list[Parcel], list[Item]] | None:
    left = {item.name: item for item in items}
    if METADATA not in left:
        return None
    import yaml

    try:
        # The base loader leaves everything as text, so an id keeps its leading zeros.
        records = yaml.load(left.pop(METADATA).read(LARGEST), getattr(yaml, "CBaseLoader", yaml.BaseLoader))
        found = [
            parcel for key, record in records.items() for parcel in _parcels(key, record, left.pop(key, None))
        ]
    except (yaml.YAMLError, Refused, Unclear, AttributeError, KeyError, TypeError) as error:
        raise InputError(f"Gradescope's {METADATA} cannot be read ({error}). Export it again.") from None
    latest: dict[str, Parcel] = {}
    for parcel in sorted(
        found, key=lambda p: [time.replace(tzinfo=time.tzinfo or UTC) for time in p.receipt.submitted]
    ):
        if earlier := latest.get(parcel.student):
            parcel.aside = [Item("earlier attempt", True, members=earlier.items + earlier.aside)]
        latest[parcel.student] = parcel
    return list(latest.values()), list(left.values())


def _parcels(key: str, record: Any, item: Item | None) -> Iterator[Parcel]:
    item = item or Item(key, refused="the export lists it, but does not hold it")
    submitted = read_time(record[":created_at"]) if record.get(":created_at") else ()
    people = record.get(":submitters") or [{}]
    for person in people:
        ids = {
            kind: person[f":{kind}"].strip()
            for kind in ("sid", "email")
            if person.get(f":{kind}", "").strip()
        }
        name = person.get(":name", "")
        receipt = Receipt(name, ids, submitted, team=key if len(people) > 1 else "")
        yield Parcel(
            next(iter(ids.values()), name or key), item.children if item.is_folder else [item], [], receipt
        )
