"""Decides which of a student's files is which. In doubt a person decides: a misplaced file is never a silent 0."""

import filecmp
import re
from collections.abc import Callable, Collection, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import islice
from pathlib import Path, PurePosixPath

from grader.authoring.config import FileSettings
from grader.submissions.contents import Contents
from grader.submissions.submission import Submission

UNOPENED = {".gz", ".bz2", ".xz", ".7z", ".rar"}
COPY = re.compile(r"( ?\(\d+\)|[-_ ]\d+|[-_ ]+copy( ?\d+)?|-[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12})+$")
"""What browsers, file managers and course systems add to a name that is taken."""
LISTED = 5
MOST_OTHERS = 20


@dataclass(frozen=True)
class Choice:
    """The files that answer for one of the assignment's, or why there is none."""

    taken: Mapping[str, str]
    """For each name that the assignment allows, in its order, the student's file."""
    problem: str = ""
    is_pending: bool = False
    others: tuple[str, ...] = ()
    """The student's other files that could have been the answer."""


def choose_files(submission: Submission, wanted: Mapping[str, FileSettings]) -> dict[str, Choice]:
    """A choice for each of the assignment's files, by name alone."""
    found = _candidates(submission.files, wanted)
    claimed = {name for candidates in found.values() for names in candidates.values() for name in names}
    unclaimed = [name for name in submission.files if name not in claimed]
    earlier = _candidates(submission.aside, wanted) if submission.aside else {}
    choices = {}
    for role, candidates in found.items():
        names, asked = wanted[role].names, " or ".join(wanted[role].names)
        single = {name: _distinct(files, submission.files) for name, files in candidates.items()}
        best, stems = next(iter(single.values()), []), tuple(_plain(name).stem for name in names)
        doubtful = [name for name in unclaimed if not claimed or _is_doubtful(name, stems)] + [
            name for files in earlier.get(role, {}).values() for name in files
        ]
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


def choose_work(
    submission: Submission, wanted: Mapping[str, FileSettings], contents: Callable[[str], Contents]
) -> dict[str, Choice]:
    """Choose by name, and then look inside: a starter or an empty file never beats the student's work."""
    choices = choose_files(submission, wanted)
    if len(submission.files) <= sum(bool(choice.taken) for choice in choices.values()):
        return choices
    found = _candidates(submission.files, wanted)
    firsts = {role: next(iter(choice.taken.values()), "") for role, choice in choices.items()}
    for role in [role for role in wanted if not submission.chosen.get(role)]:
        elsewhere = {name for other, name in firsts.items() if other != role}
        candidates = list(dict.fromkeys(name for names in found[role].values() for name in names))
        choices[role] = _looked_into(
            submission, wanted, role, choices[role], candidates, elsewhere, contents(role)
        )
    return choices


def _looked_into(
    submission: Submission,
    wanted: Mapping[str, FileSettings],
    role: str,
    choice: Choice,
    candidates: list[str],
    elsewhere: Collection[str],
    contents: Contents,
) -> Choice:
    """A role's choice, from what the files hold. Those `elsewhere` were taken for other roles."""
    names, files = wanted[role].names, submission.files
    stems = tuple(_plain(name).stem for name in names)
    if len(candidates) == 1 and not any(
        name not in (*candidates, *elsewhere) and (contents.language(name) or _is_doubtful(name, stems))
        for name in files
    ):
        return choice
    is_blank = cache(contents.is_blank)
    rivals = [
        name
        for name in files
        if contents.language(name)
        and (_plain(name).name.startswith(stems) or (name not in elsewhere and contents.is_on_topic(name)))
        and not is_blank(name)
    ]
    if blanks := [name for name in candidates if is_blank(name)]:
        kept = {*rivals, *(name for name in candidates if not is_blank(name))}
        rest = {name: path for name, path in files.items() if name in kept or not name_for(name, names)}
        if _candidates(rest, wanted)[role]:
            choice = choose_files(replace(submission, files=rest), wanted)[role]
        else:
            choice = Choice({name_for(blanks[0], names): blanks[0]})
    first = next(iter(choice.taken.values()), "")
    others = [name for name in rivals if name != first and name not in elsewhere]
    if first in blanks or not (first or choice.is_pending):
        unfit = (name for name in files if first and name not in elsewhere and not contents.language(name))
        if doubtful := others or [name for name in unfit if _is_doubtful(name, stems)]:
            lacking = f"`{first}` holds no work" if first else f"There is no {' or '.join(names)}"
            return Choice({}, f"{lacking}, but the work may be in {listed(doubtful)}.", True)
    different = (name for name in others if first and len(_distinct([first, name], files)) > 1)
    return replace(choice, others=tuple(islice(different, MOST_OTHERS)))


def _is_doubtful(name: str, stems: tuple[str, ...]) -> bool:
    """Whether a file that cannot be marked may yet hold the work."""
    return _plain(name).suffix in UNOPENED or _plain(name).name.startswith(stems)


def name_for(file: str, names: Iterable[str]) -> str:
    """The first of the names that is of the same kind as a file, if any is."""
    return next((name for name in names if _plain(name).suffix == _plain(file).suffix), "")


def listed(names: Collection[str], most: int = LISTED) -> str:
    """The first few names, for a sentence."""
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(f"`{name}`" for name in list(names)[:most]) + more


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
    best: dict[str, int] = {}
    for name, like in likeness.items():
        best[folders[name]] = min(like, best.get(folders[name], like))
    nearest = [
        name
        for name, like in likeness.items()
        if all(best.get(outer, like) >= like for outer in _around(name))
    ]
    common = set(best).intersection(*map(_around, nearest))
    least = min(likeness.values(), default=0)
    return [name for name in nearest if folders[name] in common and likeness[name] == least] or nearest


def _around(name: str) -> list[str]:
    """The folders that hold a file, each with its final slash. The top one is empty."""
    return ["", *(name[: slash.end()] for slash in re.finditer("/", name))]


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
