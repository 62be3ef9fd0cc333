"""Decides which of a student's files is which. In doubt a person decides: a misplaced file is never a silent 0."""

import filecmp
import re
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path, PurePosixPath

from grader.authoring.config import FileSettings
from grader.submissions.submission import Submission

UNOPENED = {".gz", ".bz2", ".xz", ".7z", ".rar"}
COPY = re.compile(r"( ?\(\d+\)|[-_ ]\d+|[-_ ]+copy( \d+)?|-[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12})+$")
"""What browsers, file managers and course systems add to a name that is taken."""
LISTED = 5


@dataclass(frozen=True)
class Choice:
    """The files that answer for one of the assignment's, or why there is none."""

    taken: Mapping[str, str]
    """For each name that the assignment allows, in its order, the student's file."""
    problem: str = ""
    is_pending: bool = False


def choose_files(submission: Submission, wanted: Mapping[str, FileSettings]) -> dict[str, Choice]:
    """A choice for each of the assignment's files."""
    found = _candidates(submission.files, wanted)
    claimed = {name for candidates in found.values() for names in candidates.values() for name in names}
    unclaimed = [name for name in submission.files if name not in claimed]
    earlier = _candidates(submission.aside, wanted) if submission.aside else {}
    choices = {}
    for role, candidates in found.items():
        names, asked = wanted[role].names, " or ".join(wanted[role].names)
        single = {name: _distinct(files, submission.files) for name, files in candidates.items()}
        best, stems = next(iter(single.values()), []), tuple(_plain(name).stem for name in names)
        doubtful = [
            name
            for name in unclaimed
            if not claimed or _plain(name).suffix in UNOPENED or _plain(name).name.startswith(stems)
        ] + [name for files in earlier.get(role, {}).values() for name in files]
        if picked := submission.chosen.get(role):
            choices[role] = Choice({name_for(picked, names) or names[0]: picked})
        elif len(best) == 1:
            choices[role] = Choice({name: files[0] for name, files in single.items() if len(files) == 1})
        elif best:
            choices[role] = Choice(
                {}, f"Any of these may be {asked}: {listed(best)}. A person must pick.", True
            )
        elif doubtful := doubtful or list(() if submission.files or submission.refused else submission.aside):
            choices[role] = Choice(
                {}, f"There is no {asked}, but the work may be in {listed(doubtful)}.", True
            )
        elif submission.refused:
            choices[role] = Choice(
                {}, f"There is no {asked} that could be read. {submission.refused[0]}", True
            )
        else:
            choices[role] = Choice({}, f"{asked} was not handed in.")
    return choices


def name_for(file: str, names: Iterable[str]) -> str:
    """The first of the names that is of the same kind as a file, if any is."""
    return next((name for name in names if _plain(name).suffix == _plain(file).suffix), "")


def listed(names: Collection[str]) -> str:
    """The first few names, for a sentence."""
    more = f" and {len(names) - LISTED:,} more" if len(names) > LISTED else ""
    return ", ".join(f"`{name}`" for name in list(names)[:LISTED]) + more


def _candidates(
    present: Collection[str], wanted: Mapping[str, FileSettings]
) -> dict[str, dict[str, list[str]]]:
    """The files that may stand for each name. Only if no name is found is a file taken for its kind alone."""
    exact = {_plain(name).name for file in wanted.values() for name in file.names}
    found = {
        role: {wish: files for wish in file.names if (files := _named(wish, present, exact))}
        for role, file in wanted.items()
    }
    named = {name for candidates in found.values() for files in candidates.values() for name in files}
    rest = [name for name in present if name not in named]
    for role in [role for role in found if not found[role]]:
        kinds = {wish: [name for name in rest if name_for(name, [wish])] for wish in wanted[role].names}
        everything = [name for files in kinds.values() for name in files]
        one_work = len({_plain(name).stem for name in everything}) == 1  # As z1.ipynb and z1.pdf are.
        found[role] = {wish: files if one_work else everything for wish, files in kinds.items() if files}
    return found


def _named(wish: str, present: Collection[str], exact: Collection[str]) -> list[str]:
    """The files that bear a name most nearly. One whose folder holds all the others stands alone."""
    want = _plain(wish)
    likeness = {}
    for name in present:
        plain = _plain(name)
        if plain == want:
            likeness[name] = 0 if name.rpartition("/")[2] == wish else 1
        elif plain.suffix == want.suffix and plain.name not in exact and plain.stem.startswith(want.stem):
            added = plain.stem.removeprefix(want.stem).removeprefix(want.suffix)
            if not added or COPY.fullmatch(added):
                likeness[name] = 2
    folders = {name: name[: name.rfind("/") + 1] for name in likeness}
    nearest = [
        name
        for name, like in likeness.items()
        if not any(likeness[other] < like and folders[name].startswith(folders[other]) for other in likeness)
    ]
    outermost = [
        name
        for name in nearest
        if all(
            folders[other].startswith(folders[name]) and likeness[name] <= likeness[other]
            for other in nearest
        )
    ]
    return outermost or nearest


def _distinct(names: list[str], files: Mapping[str, Path]) -> list[str]:
    """Copies of one file count as one."""
    with suppress(OSError):
        if all(
            name_for(name, names[:1]) and filecmp.cmp(files[names[0]], files[name], False)
            for name in names[1:]
        ):
            return names[:1]
    return names


@lru_cache(maxsize=1024)
def _plain(name: str) -> PurePosixPath:
    """A file's own name in lower case, without the `.txt` that an editor adds to another suffix."""
    path = PurePosixPath(name.rpartition("/")[2].lower().strip())
    return path.with_suffix("") if path.suffix == ".txt" and len(path.suffixes) > 1 else path
