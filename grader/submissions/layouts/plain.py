"""A folder or a file for each student, named by the student's id."""

import re
from collections.abc import Collection
from dataclasses import replace
from pathlib import PurePosixPath

from grader.submissions.choosing import COPY, name_for
from grader.submissions.items import Item
from grader.submissions.submission import ARCHIVE, PackedSubmission


def sort(top: Item, names: Collection[str]) -> tuple[list[PackedSubmission], list[str]]:
    loose: list[str] = []
    while len(folders := [item for item in top.children if item.is_folder]) == 1 and _wraps(
        top, folders[0], names
    ):
        loose += [item.name for item in top.children if not item.is_folder]
        top = folders[0]
    packed_submissions: dict[str, PackedSubmission] = {}

    def add(student: str, key: str, items: list[Item]) -> None:
        """`Z1` and `z1` are one student, who goes by the id in lower case if it is written so anywhere."""
        packed = packed_submissions.setdefault(key, PackedSubmission(student))
        packed.student = max(packed.student, student)
        packed.items += items

    for folder in folders:  # Two folders that are named by no number may be two people's.
        add(
            folder.name,
            folder.name.casefold() if re.search(r"\d", folder.name) else folder.name,
            folder.children,
        )
    files = {item: owner(item.name, names) for item in top.children if not item.is_folder}
    # Among folders, a file is a student's only if its name has the form of the others' ids.
    mostly_files = len({student for student, _ in files.values() if student}) > len(folders)
    shapes = {_shape(folder.name) for folder in folders if re.search(r"\d", folder.name)}
    for item, (student, name) in files.items():
        if student and (mostly_files or _shape(student) in shapes):
            add(
                student,
                student if student in packed_submissions else student.casefold(),
                [replace(item, name=name)],
            )
        else:
            loose.append(item.name)
    return list(packed_submissions.values()), loose


def _wraps(top: Item, folder: Item, names: Collection[str]) -> bool:
    """Whether the only folder holds the class, and is not one student's."""
    if any(owner(item.name, names)[0] for item in top.children if not item.is_folder):
        return False
    inner = [item for item in folder.children if item.is_folder]
    if len(folder.children) == len(inner) == 1:
        return _wraps(top, inner[0], names)
    owners = {owner(item.name, names)[0] for item in folder.children if not item.is_folder}
    if any(name_for(item.name, names) and not owner(item.name, names)[0] for item in folder.children):
        return False
    # Two could be one student's two versions, but people zip a class with its folder.
    least = 2 if ARCHIVE.search(top.name) else 3
    return len(owners - {""}) + len(inner) >= least


def owner(file: str, names: Collection[str]) -> tuple[str, str]:
    """Whose a file is, and its name without the id. `z1_part2.pl` is z1's `part2.pl`, and `z1.pl` is z1's too."""
    if "/" in file or not (ARCHIVE.search(file) or name_for(file, names)):
        return "", file
    stem = ARCHIVE.sub("", file)
    if stem == file:
        stem = PurePosixPath(re.sub(r"(?i)(?<=\w)(\.\w+)\.txt$", r"\1", file)).stem
    suffix, stem = file[len(stem) :], re.sub(r" ?\(\d+\)$", "", stem)
    for own in {PurePosixPath(name).stem for name in names}:
        part = f"{re.escape(own)}(?:{COPY.pattern})?"
        if re.fullmatch(part, stem, re.IGNORECASE) and not re.search(r"\d{3}$", stem):
            return "", file
        if found := re.fullmatch(rf"(?P<id>.+?)[-_ .]+(?P<part>{part})", stem, re.IGNORECASE):
            return found["id"], found["part"] + file[len(stem) :]
        if found := re.fullmatch(rf"{re.escape(own)}[-_ .]+(?P<id>.+)", stem, re.IGNORECASE):
            return found["id"], own + suffix
    return stem, file


def _shape(name: str) -> str:
    return re.sub(r"[^\W\d]", "a", re.sub(r"\d", "0", name))
