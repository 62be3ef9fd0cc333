"""Tells which system a download came from. Each module here sorts the items of one layout by student.

Its `sort(items)` returns nothing unless the items are in its layout.
"""

from collections.abc import Collection

from grader.intake.items import Item
from grader.intake.layouts import blackboard, canvas, give, gradescope, moodle, plain
from grader.intake.submission import Parcel

SYSTEMS = {
    "a Gradescope export": gradescope.sort,
    "a Moodle download": moodle.sort,
    "a Blackboard download": blackboard.sort,
    "a Canvas download": canvas.sort,
    "give's folders": give.sort,
}


def recognise(top: Item, names: Collection[str]) -> tuple[str, list[Parcel], list[str]]:
    """The layout's name, a parcel for each student, and the names of what is left over."""
    folder, beside = top, list[str]()
    while True:
        for layout, sort in SYSTEMS.items():
            if found := sort(folder.children):
                parcels, left = found
                # Work that came by another way is put beside the rest, in a folder named by the student's id.
                known = {parcel.student for parcel in parcels}
                added = [item for item in left if item.is_folder and item.name not in known]
                parcels += [Parcel(item.name, item.children) for item in added]
                return layout, parcels, beside + [item.name for item in left if item not in added]
        inner = [item for item in folder.children if item.is_folder]
        if len(inner) != 1:
            break
        beside += [item.name for item in folder.children if not item.is_folder]
        folder = inner[0]
    return "a folder or a file for each student", *plain.sort(top, names)
