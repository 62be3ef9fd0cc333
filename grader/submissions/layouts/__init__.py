"""Tells which system a download came from. Each module here sorts the items of one layout by student.

Its `sort(items)` returns nothing unless the items are in its layout.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from operator import itemgetter

from grader.results import Receipt
from grader.submissions.identity import system_of
from grader.submissions.items import Item
from grader.submissions.layouts import blackboard, canvas, give, gradescope, moodle, plain
from grader.submissions.submission import PackedSubmission

Sort = Callable[[Sequence[Item]], tuple[list[PackedSubmission], list[Item]] | None]

CANVAS = "a Canvas download"
SYSTEMS: dict[str, Sort] = {
    "a Gradescope export": gradescope.sort,
    "a Moodle download": moodle.sort,
    "a Blackboard download": blackboard.sort,
    CANVAS: canvas.sort,
    "give's folders": give.sort,
}


def recognise(
    top: Item, names: Collection[str], users: Mapping[str, str] | None = None
) -> tuple[str, list[PackedSubmission], list[str]]:
    """The layout's name, what each student handed in, and the names of what is left over.

    `names` are those of the assignment's files, and `users` has each name on the roster by its Canvas id.
    """
    folder, beside = top, list[str]()
    systems = SYSTEMS | {CANVAS: partial(canvas.sort, names=names, users=users)}
    while True:
        if found := _best_fit(systems, folder.children, names):
            layout, packed_submissions, left = found
            # Work that came by another way is put beside the rest, in a folder named by the student's id.
            receipt = Receipt(
                found_with=system_of(packed_submissions[0].receipt) if packed_submissions else ""
            )
            packed_submissions += [
                PackedSubmission(item.name, item.children, receipt=receipt) for item in left if item.is_folder
            ]
            return layout, packed_submissions, beside + [item.name for item in left if not item.is_folder]
        inner = [item for item in folder.children if item.is_folder]
        if len(inner) != 1:
            break
        beside += [item.name for item in folder.children if not item.is_folder]
        folder = inner[0]
    return "a folder or a file for each student", *plain.sort(top, names)


def _best_fit(
    systems: Mapping[str, Sort], items: Sequence[Item], names: Collection[str]
) -> tuple[str, list[PackedSubmission], list[Item]] | None:
    """The layout that leaves the fewest files over, so that no student's choice of name can decide it."""
    fits = []
    for layout, sort in systems.items():
        if found := sort(items):
            packed_submissions, left = found
            files = [item for item in left if not item.is_folder]
            if not files:
                return layout, *found
            if len({plain.owner(item.name, names)[0] for item in files} - {""}) <= len(packed_submissions):
                fits.append((len(files), (layout, *found)))
    return min(fits, key=itemgetter(0))[1] if fits else None
