"""Reads a class's download, zipped or unpacked, whichever system it came from."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from grader.errors import InputError
from grader.results import Receipt
from grader.submissions.items import Item, Refused, on_disk
from grader.submissions.submission import ARCHIVE, Submission, gather, own_scratch

MOST_GB = 50
MOST_FILES = 1_000_000
GIVE = "Give a course system's download, or a folder with a sub-folder or a file for each student."


class Download(NamedTuple):
    """What a download holds."""

    submissions: list[Submission]
    loose: list[str]
    """The files that belong to no student."""
    layout: str


def read_class(
    source: Path,
    names: Collection[str] = (),
    *,
    scratch: Path | None = None,
    skip: Path | None = None,
    known: Sequence[Receipt] = (),
    assignment: str = "",
) -> Download:
    """Every submission, in the order of their ids. Two may have one id, if they came in different ways.

    `names` are those of the assignment's files, and `known` has the people of the roster.
    `assignment` is what nbgrader calls it.
    """
    from grader.submissions.layouts import recognise

    with _opened(source, scratch or Path(own_scratch().name), skip) as top:
        layout, packed_submissions, loose = recognise(top, names, known, assignment)
        if not packed_submissions:
            cause = "holds no student's folder or file" if top.children else "is empty"
            own = " For one person's work, use `grader check`." if top.children else ""
            raise InputError(f"{source} {cause}, so there is no work to mark. {GIVE}{own}")
        submissions = [
            gather(packed, scratch) for packed in sorted(packed_submissions, key=lambda p: p.student)
        ]
    return Download(submissions, loose, layout)


@contextmanager
def _opened(source: Path, scratch: Path, skip: Path | None) -> Iterator[Item]:
    from grader.submissions.archives import open_archive

    if not source.exists():
        raise InputError(f"{source} does not exist. {GIVE}")
    try:
        top = on_disk(source)
        if top.is_folder:
            if top.children and top.children[0].name == "*" and top.children[0].refused:
                raise Refused(top.children[0].refused)
            # A link to a folder at the top is the instructor's own.
            members = [on_disk(i.path) if i.path and i.path.is_dir() else i for i in top.children]
            yield replace(
                top, members=[i for i in members if not (i.path and i.path.resolve() == skip)], path=None
            )
        elif ARCHIVE.search(source.name):
            top.read(1)
            with open_archive(source, scratch, MOST_GB << 30, MOST_FILES) as archive:
                yield replace(archive, name=source.name)
        else:
            raise InputError(f"{source} is a file, and not a zip or tar archive. {GIVE}")
    except Refused as error:
        raise InputError(f"{source} cannot be used: {error}. Check it, or download it again.") from None
