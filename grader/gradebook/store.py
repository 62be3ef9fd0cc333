"""The record of what a student handed in, and the gradebook's own copy of the files."""

import shutil
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath

from grader.fingerprints import digest, file_digest
from grader.results import Receipt
from grader.submissions import Submission
from grader.submissions.items import Refused, unreadable

FILES = "files"
LARGEST_MB = 500
OPENED_SAFELY = {
    ".pdf",
    ".png",
    ".jpg",
    ".jpeg",
    ".gif",
    ".docx",
    ".odt",
    ".xlsx",
    ".ipynb",
    ".rar",
    ".7z",
    ".gz",
}
"""Any other file is kept as `.txt`, so that following a link to it never runs it."""


@dataclass(frozen=True)
class StoredSubmission:
    """Files go by their names in the submission, each with its name under `files/`."""

    receipt: Receipt = field(default_factory=Receipt)
    files: Mapping[str, str] = field(default_factory=dict)
    aside: Mapping[str, str] = field(default_factory=dict)
    refused: tuple[str, ...] = ()

    def kept(self, name: str) -> str:
        """Where a file is under `files/`, even one that was set aside."""
        return self.files.get(name) or self.aside[name]

    def name_of(self, kept: str) -> str:
        """The name of the file that is kept under this one. It is empty if there is none."""
        return next((name for name, its in (*self.files.items(), *self.aside.items()) if its == kept), "")

    @property
    def is_handed_in(self) -> bool:
        return bool(self.files or self.refused or self.aside)

    def restored(self, student: str, marks: Path) -> Submission:
        """The submission again, with the copies in a folder of marks for its files."""
        files, aside = (
            {name: marks / FILES / kept for name, kept in its.items()} for its in (self.files, self.aside)
        )
        return Submission(student, files, self.refused, aside, self.receipt)

    def work(self, leaving_out: frozenset[str] = frozenset()) -> str:
        """A digest of what the files hold, whatever they are called."""
        return digest(sorted(kept for name, kept in self.files.items() if name not in leaving_out))


class FileStore:
    """Copies files into the folder of marks, named by what they hold. Marking and people then read the copies."""

    def __init__(self, folder: Path, scratch: Path) -> None:
        self._folder, self._scratch = folder / FILES, scratch
        self._folder.mkdir(exist_ok=True)
        self._kept: dict[Path, Path] = {}

    def keep(self, submission: Submission) -> tuple[Submission, StoredSubmission]:
        """The same submission with the copies for its files, and its record."""
        refused = list(submission.refused)

        def kept(files: Mapping[str, Path]) -> dict[str, Path]:
            copies = {}
            for name, path in files.items():
                try:
                    copies[name] = self._kept[path] = self._kept.get(path) or self._copy(name, path)
                except Refused as error:
                    refused.append(f"`{name}` was refused: {error}.")
            return copies

        files, aside = kept(submission.files), kept(submission.aside)
        names = ({name: path.name for name, path in paths.items()} for paths in (files, aside))
        stored = StoredSubmission(submission.receipt, next(names), next(names), tuple(refused))
        return replace(submission, files=files, aside=aside, refused=stored.refused), stored

    def _copy(self, name: str, path: Path) -> Path:
        suffix = suffix if (suffix := PurePosixPath(name).suffix.lower()) in OPENED_SAFELY else ".txt"
        try:
            if (size := path.stat().st_size) > LARGEST_MB << 20:
                raise Refused(f"it is larger than the limit of {LARGEST_MB} MB")
            target = self._folder / (file_digest(path) + suffix)
        except OSError as error:
            raise Refused(unreadable(error)) from None
        if target.is_file() and target.stat().st_size == size:
            return target
        if path.parent != self._scratch:  # It may be changing, so the copy is named by what was copied.
            path = Path(shutil.copyfile(path, self._scratch / "copy"))
            target = self._folder / (file_digest(path) + suffix)
        return path.replace(target)
