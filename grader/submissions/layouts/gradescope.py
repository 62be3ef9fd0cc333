"""Gradescope: a folder or a PDF for each submission, described in `submission_metadata.yml`."""

from collections.abc import Iterator, Sequence
from datetime import UTC
from typing import Any

from grader.errors import InputError
from grader.results import Receipt
from grader.submissions.items import Item, Refused
from grader.submissions.submission import PackedSubmission
from grader.submissions.times import Unclear, read_time

METADATA = "submission_metadata.yml"
LARGEST = 1 << 30


def sort(items: Sequence[Item]) -> tuple[list[PackedSubmission], list[Item]] | None:
    left = {item.name: item for item in items}
    if METADATA not in left:
        return None
    import yaml

    try:
        # The base loader leaves everything as text, so an id keeps its leading zeros.
        records = yaml.load(left.pop(METADATA).read(LARGEST), getattr(yaml, "CBaseLoader", yaml.BaseLoader))
        found = [
            packed for key, record in records.items() for packed in _parcels(key, record, left.pop(key, None))
        ]
    except (yaml.YAMLError, Refused, Unclear, AttributeError, KeyError, TypeError) as error:
        raise InputError(f"Gradescope's {METADATA} cannot be read ({error}). Export it again.") from None
    latest: dict[str, PackedSubmission] = {}
    for packed in sorted(
        found, key=lambda p: [time.replace(tzinfo=time.tzinfo or UTC) for time in p.receipt.submitted]
    ):
        if earlier := latest.get(packed.student):
            packed.aside = [Item("earlier attempt", True, members=earlier.items + earlier.aside)]
        latest[packed.student] = packed
    return list(latest.values()), list(left.values())


def _parcels(key: str, record: Any, item: Item | None) -> Iterator[PackedSubmission]:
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
        yield PackedSubmission(
            next(iter(ids.values()), name or key), item.children if item.is_folder else [item], [], receipt
        )
