"""Finds who handed in what."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from grader.assignment.config import FileSettings
from grader.errors import InputError

CLUTTER = {"__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini"}
ARCHIVES = {".zip", ".tar", ".gz", ".tgz", ".bz2", ".xz", ".7z", ".rar"}
MOST_FILES = 10_000


@dataclass(frozen=True)
class Submission:
    """One student's files, by their names within the submission."""

    student: str
    files: Mapping[str, Path]
    problem: str = ""
    """Why the files could not all be listed."""


@dataclass(frozen=True)
class Choice:
    """The files that answer for one of the assignment's, or why there is none."""

    taken: Mapping[str, str]
    """For each name that the assignment allows, in its order, the student's file."""
    problem: str = ""
    for_a_person: bool = False


def read_class(source: Path, skip: Path | None = None) -> tuple[list[Submission], list[str]]:
    """A submission for each sub-folder but `skip`, and the names of the files that lie loose beside them."""
    layout = "Give a folder with one sub-folder for each student."
    try:
        entries = [entry for entry in sorted(source.iterdir()) if not _is_clutter(entry.name)]
    except FileNotFoundError:
        raise InputError(f"{source} does not exist. {layout}") from None
    except NotADirectoryError:
        raise InputError(f"{source} is a file. {layout} If it is an archive, unpack it first.") from None
    except OSError as error:
        raise InputError(f"{source} cannot be read: {error.strerror}. Check its permissions.") from None
    folders = [entry for entry in entries if entry.is_dir() and entry.resolve() != skip]
    if not folders:
        raise InputError(
            f"{source} {'holds no sub-folders' if entries else 'is empty'}, so there is no work to mark. {layout}"
        )
    return [read_submission(folder) for folder in folders], [
        _text(entry.name) for entry in entries if not entry.is_dir()
    ]


def read_submission(folder: Path) -> Submission:
    """The files in one student's folder, however deep."""
    student, files, errors = _text(folder.name), {}, list[OSError]()
    for parent, folders, names in os.walk(folder, onerror=errors.append):
        links = [name for name in folders if Path(parent, name).is_symlink()]
        folders[:] = sorted(name for name in folders if not _is_clutter(name))
        for path in (Path(parent, name) for name in sorted(names + links) if not _is_clutter(name)):
            files[_text(path.relative_to(folder).as_posix())] = path
        if len(files) > MOST_FILES:
            return Submission(
                student, {}, f"The submission has over {MOST_FILES:,} files. Remove what is not work."
            )
    problem = f"A folder cannot be read: {errors[0].strerror}. Check its permissions." if errors else ""
    return Submission(student, files, problem)


def own_work(paths: Iterable[Path]) -> Submission:
    """Files, or folders of them, that one person names."""
    files: dict[str, Path] = {}
    for path in paths:
        if not path.exists():
            raise InputError(f"{path} does not exist. Check the name, and the folder that you are in.")
        for name, file in (
            read_submission(path).files if path.is_dir() else {_text(path.name): path}
        ).items():
            if files.setdefault(name, file.resolve()) != file.resolve():
                raise InputError(f"Two of the files are called {name}. Check one person's work at a time.")
    return Submission("", files)


def choose_files(submission: Submission, wanted: Mapping[str, FileSettings]) -> dict[str, Choice]:
    """Which file is which. Where that is in doubt a person decides: a misplaced file is never a silent 0."""
    exact = {name for file in wanted.values() for name in file.names}
    found = {
        role: _candidates(
            file.names, [name for name in submission.files if name in file.names or name not in exact]
        )
        for role, file in wanted.items()
    }
    claimed = {name for candidates in found.values() for names in candidates.values() for name in names}
    choices = {}
    for role, candidates in found.items():
        asked, best = " or ".join(wanted[role].names), next(iter(candidates.values()), [])
        stems = tuple(Path(name).stem.lower() for name in wanted[role].names)
        doubtful = best or [
            name
            for name, path in submission.files.items()
            if name not in claimed
            and (
                not claimed
                or path.suffix.lower() in ARCHIVES
                or path.name.lower().startswith(stems)
                or path.is_symlink()
            )
        ]
        if len(best) == 1:
            choices[role] = Choice({name: names[0] for name, names in candidates.items() if len(names) == 1})
        elif doubtful:
            listed = ", ".join(f"`{name}`" for name in doubtful[:5])
            problem = (
                f"There is no {asked}, but the work may be in {listed}. Unpack or rename the right file."
            )
            choices[role] = Choice({}, problem, for_a_person=True)
        else:
            choices[role] = Choice(
                {}, submission.problem or f"{asked} was not handed in.", bool(submission.problem)
            )
    return choices


def _candidates(asked: Iterable[str], present: list[str]) -> dict[str, list[str]]:
    """The files that may stand for each name: itself, else that name in any case and folder.

    Only if no name is found is a file taken for its kind alone.
    """
    plain = {name: Path(Path(name).name.lower().removesuffix(".txt")) for name in present}
    by_name, by_kind = {}, {}
    for wish in asked:
        by_name[wish] = (
            [wish] if wish in plain else [name for name in present if plain[name].name == wish.lower()]
        )
        by_kind[wish] = [name for name in present if plain[name].suffix == Path(wish).suffix.lower()]
    if any(by_name.values()):
        return {wish: names for wish, names in by_name.items() if names}
    everything = [name for names in by_kind.values() for name in names]
    return {wish: everything for wish, names in by_kind.items() if names}


def _is_clutter(name: str) -> bool:
    return name.startswith(".") or name.endswith("~") or name in CLUTTER


def _text(name: str) -> str:
    """A file's name as text that can be stored, even if its bytes are not UTF-8."""
    return os.fsencode(name).decode(errors="backslashreplace")
