"""Moodle: folders or flat files called `Full name_PARTICIPANT_assignsubmission_file`. It tells no times.

From Moodle 4.1 a team's work comes once, as `Group_GROUP_…`, and the default group has no number. Before that,
each member has a copy of it, as `Group-Full name_PARTICIPANT_…`.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from hashlib import sha256

from grader.results import Receipt
from grader.submissions.items import Item, Refused
from grader.submissions.submission import PackedSubmission, walk

FORM = re.compile(r"(?P<who>(?P<name>.*?)(?:_(?P<id>\d+))?)_assignsubmission_(?P<kind>[a-z]+)_?(?P<file>.*)")
COMPARED_BYTES = 1 << 20


def sort(items: Sequence[Item]) -> tuple[list[PackedSubmission], list[Item]] | None:
    packed_submissions: dict[str, PackedSubmission] = {}
    loose = []
    for item in items:
        if not (found := FORM.fullmatch(item.name)):
            loose.append(item)
            continue
        ids = {"moodle": found["id"]} if found["id"] else {}
        receipt = Receipt(found["name"], ids, return_as=f"{found['who']}_assignsubmission_file_")
        packed = packed_submissions.setdefault(
            found["who"], PackedSubmission(found["id"] or found["name"], receipt=receipt)
        )
        if item.is_folder and not found["file"]:
            packed.items += item.children
        else:
            packed.items.append(replace(item, name=found["file"] or found["kind"]))
    if all("-" in packed.receipt.name for packed in packed_submissions.values()):
        _find_teams(list(packed_submissions.values()))
    return (list(packed_submissions.values()), loose) if packed_submissions else None


def _find_teams(everyone: Sequence[PackedSubmission]) -> None:
    """A team is those whose names start alike, up to a hyphen, if they all have the same files."""
    starts = [
        [packed.receipt.name[: hyphen.start()] for hyphen in re.finditer("-", packed.receipt.name)]
        for packed in everyone
    ]
    contents = defaultdict(list)
    for packed, its in zip(everyone, starts, strict=True):
        content = _content(packed)
        for start in its:
            contents[start].append(content)
    teams = {start for start, found in contents.items() if len(found) > 1 and len(set(found)) == 1}
    if not teams:
        return
    depth = Counter(team.count("-") for team in teams).most_common(1)[0][0]
    for packed, its in zip(everyone, starts, strict=True):
        alone = its[min(depth, len(its) - 1)]
        team = next(
            (start for start in reversed(its) if start in teams), alone if len(contents[alone]) == 1 else ""
        )
        packed.receipt = replace(packed.receipt, team=team)


def _content(packed: PackedSubmission) -> bytes:
    digest = sha256()
    for name, item in walk(packed.items, ""):
        digest.update(name.encode())
        with suppress(Refused):
            digest.update(item.read(COMPARED_BYTES))
    return digest.digest()
