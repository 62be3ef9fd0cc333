"""An attempt: a submission, with the decision on which of its files answers which role."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from grader.authoring.loading import Assignment
from grader.execution.workspace import Workspace
from grader.languages import suffixes
from grader.submissions.choosing import Choice, choose_work
from grader.submissions.contents import Contents
from grader.submissions.neighbours import neighbours
from grader.submissions.submission import ARCHIVE, Submission, own_work

NUMBERED_COPY = re.compile(r"(?:-\d{1,2}| ?\(\d{1,2}\))(?=\.\w+$)")
"""What a course system or a browser adds to the name of a file that is sent again."""
LONGEST_FOLDER_NAME = 60
"""In characters. Any disk can hold it, in any script."""


@dataclass(frozen=True)
class Attempt:
    """One student's or team's work, as it stood at one time. Make it with `make_attempt`."""

    submission: Submission
    choices: Mapping[str, Choice]
    """By role."""

    def workspace(self, role: str, name: str, staff: Mapping[str, Path]) -> Workspace:
        """The files among which the one that is taken for `name` runs.

        The working folder is that file's. In it lie the `staff` files, and the file of each role under the name that
        the assignment gives it. Beneath those lies everything that was handed in, with each archive unpacked in place.
        """
        submission, taken = self.submission, self.choices[role].taken[name]
        folder = posixpath.dirname(_unpacked(taken))
        answers = {its: file for choice in self.choices.values() for its, file in choice.taken.items()}
        named = {posixpath.join(folder, its): file for its, file in (answers | {name: taken}).items()}
        own: dict[str, str] = {}
        # Where two archives hold the same path, the main file's own archive comes first.
        for file in sorted(submission.files, key=lambda file: -len(posixpath.commonprefix([file, taken]))):
            own.setdefault(_unpacked(file), file)
        given = {posixpath.join(folder, its): path for its, path in staff.items()}
        handed_in = {
            path: file for path, file in _layered(named, own, _renamed(own)).items() if path not in given
        }
        files: dict[str, Path | bytes] = {
            **given,
            **{path: submission.path(file) for path, file in handed_in.items()},
        }
        return Workspace(posixpath.join(folder, name), files, handed_in)


def make_attempt(assignment: Assignment, submission: Submission) -> Attempt:
    """Decide which file answers each role. A copy of one of the staff's files answers none."""
    staff = assignment.staff_names
    own = {
        name: path
        for name, path in submission.files.items()
        if not any(_ends_with(name, its) for its in staff)
    }
    contents = partial(Contents, assignment, own)
    return Attempt(submission, choose_work(replace(submission, files=own), assignment.config.files, contents))


def model_attempt(assignment: Assignment) -> Attempt:
    """The model solution."""
    taken = {role: Choice({name: name}) for role, (name, _) in assignment.model_answers().items()}
    submission = Submission("the solution", assignment.solution_files())
    return Attempt(submission, {**make_attempt(assignment, submission).choices, **taken})


def own_attempt(assignment: Assignment, paths: Iterable[Path]) -> Attempt:
    """The files that one person names, with those beside them that they mention. Only the former answer a role."""
    paths = list(paths)
    attempt = make_attempt(assignment, own_work(paths))
    files = {**neighbours([path for path in paths if path.is_file()], assignment), **attempt.submission.files}
    return replace(attempt, submission=replace(attempt.submission, files=files))


def _ends_with(path: str, end: str) -> bool:
    return f"/{path}".endswith(f"/{end}")


def _unpacked(name: str) -> str:
    *folders, file = name.split("/")
    return "/".join([*(part[:LONGEST_FOLDER_NAME] for part in folders if not ARCHIVE.search(part)), file])


def _renamed(own: Mapping[str, str]) -> dict[str, str]:
    """A program that arrived as `helpers-1.pl` is also `helpers.pl`, if it alone can be."""
    programs = (path for path in own if posixpath.splitext(path)[1].lower() in suffixes())
    plain = {path: NUMBERED_COPY.sub("", path) for path in programs}
    counts = Counter(plain.values())
    return {name: own[path] for path, name in plain.items() if counts[name] == 1}


def _layered(*layers: Mapping[str, str]) -> dict[str, str]:
    """The earlier layers come first, and win."""
    merged: dict[str, str] = {}
    for layer in layers:
        merged |= {path: file for path, file in layer.items() if path not in merged}
    return merged
