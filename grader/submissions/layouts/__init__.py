"""Tells which system a download came from. Each module here sorts the items of one layout by student.

Its `sort(items)` returns nothing unless the items are in its layout.
"""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import NamedTuple

from grader.results import Receipt
from grader.submissions.identity import system_of
from grader.submissions.items import Item
from grader.submissions.layouts import blackboard, canvas, give, gradescope, moodle, nbgrader, plain
from grader.submissions.names import agree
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


class Fit(NamedTuple):
    """What one layout makes of a folder."""

    layout: str
    packed_submissions: list[PackedSubmission]
    left: list[Item]

    @property
    def loose(self) -> list[str]:
        return [item.name for item in self.left if not item.is_folder]


def recognise(
    top: Item, names: Collection[str], known: Sequence[Receipt] = (), assignment: str = ""
) -> tuple[str, list[PackedSubmission], list[str]]:
    """The layout's name, what each student handed in, and the names of what is left over.

    `names` are those of the assignment's files, and `known` has the people of the roster.
    `assignment` is what nbgrader calls it.
    """
    folder, beside = top, list[str]()
    while True:
        if fit := _best_fit(folder.children, names, known):
            # Work that came by another way is put beside the rest, in a folder named by the student's id.
            receipt = Receipt(found_with=next((system_of(its.receipt) for its in fit.packed_submissions), ""))
            added = [
                PackedSubmission(item.name, item.children, receipt=receipt)
                for item in fit.left
                if item.is_folder
            ]
            return fit.layout, fit.packed_submissions + added, beside + fit.loose
        if found := nbgrader.sort(folder.children, assignment):
            return "nbgrader's submitted folder", found[0], beside + [item.name for item in found[1]]
        inner = [item for item in folder.children if item.is_folder]
        if len(inner) != 1:
            break
        beside += [item.name for item in folder.children if not item.is_folder]
        folder = inner[0]
    return "a folder or a file for each student", *plain.sort(top, names)


def _best_fit(items: Sequence[Item], names: Collection[str], known: Sequence[Receipt]) -> Fit | None:
    """The layout that leaves the fewest files over, so that no student's choice of name can decide it."""
    fits = {}
    for layout, sort in (SYSTEMS | {CANVAS: partial(canvas.sort, names=names, known=known)}).items():
        if found := sort(items):
            fit = Fit(layout, *found)
            if len({plain.owner(file, names)[0] for file in fit.loose} - {""}) <= len(fit.packed_submissions):
                fits[layout] = fit
    best = min(fits.values(), key=lambda fit: len(fit.loose), default=None)
    if (
        best
        and (rival := fits.get(CANVAS))
        and len(rival.loose) == len(best.loose)
        and _outranks(rival, best, known)
    ):
        return rival
    return best


def _outranks(of_canvas: Fit, other: Fit, known: Sequence[Receipt]) -> bool:
    """A student chooses how a Canvas file's name ends, and so can make it look like another system's."""
    names = {person.ids.get("canvas"): person.name for person in known}
    if all(agree(its.receipt.name, names.get(its.student, "")) for its in of_canvas.packed_submissions):
        return True
    has_receipts = any(its.aside for its in other.packed_submissions)
    return len(of_canvas.packed_submissions) >= len(other.packed_submissions) and not has_receipts
