"""Tells which system a download came from. Each module here sorts the items of one layout by student.

Its `sort(items)` returns nothing unless the items are in its layout.
"""

from collections.abc import Collection

from grader.submissions.items import Item
from grader.submissions.layouts import blackboard, canvas, give, gradescope, moodle, plain
from grader.submissions.submission import PackedSubmission

SYSTEMS = {
    "a Gradescope export": gradescope.sort,
    "a Moodle download": moodle.sort,
    "a Blackboard download": blackboard.sort,
    "a Canvas download": canvas.sort,
    "give's folders": give.sort,
}


def recognise(top: Item, names: Collection[str]) -> tuple[str, list[PackedSubmission], list[str]]:
    """The layout's name, what each student handed in, and the names of what is left over."""
    folder, beside = top, list[str]()
    while True:
        for layout, sort in SYSTEMS.items():
            if found := sort(folder.children):
                packed_submissions, left = found
                # Work that came by another way is put beside the rest, in a folder named by the student's id.
                known = {packed.student for packed in packed_submissions}
                added = [item for item in left if item.is_folder and item.name not in known]
                packed_submissions += [PackedSubmission(item.name, item.children) for item in added]
                return layout, packed_submissions, beside + [item.name for item in left if item not in added]
        inner = [item for item in folder.children if item.is_folder]
        if len(inner) != 1:
            break
        beside += [item.name for item in folder.children if not item.is_folder]
        folder = inner[0]
    return "a folder or a file for each student", *plain.sort(top, names)
