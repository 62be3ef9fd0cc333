"""Gathers evidence from a PDF. What does the work is imported when a PDF is met, as it takes NumPy."""

from grader import Data, Note, check
from grader.document import Page, document

from .body import body_text

TYPE_ONE_IN = "To judge a drawn one, type it into the box on the marking page."
MOST_TREES = 10


@check("Q1.1", marks=0, cases=[()], probe=document())
def trees_in_the_text(answer: tuple[Page, ...]) -> list[Note]:
    """The trees for the reading table that are given as text."""
    from ..reading.answers import verdict
    from .typed_trees import find_trees

    trees = find_trees(body_text(answer))[:MOST_TREES]
    findings = [f"Tree {number} in the text. {verdict(tree)}" for number, tree in enumerate(trees, 1)]
    return [Note(text, for_marker=True) for text in findings or [f"No tree is given as text. {TYPE_ONE_IN}"]]


@check("Q1.2", marks=0, cases=[()], probe=document())
def pasted_runs(answer: tuple[Page, ...], data: Data) -> list[Note]:
    """The runs of Weka that are pasted in, and the figures that are quoted."""
    from .audit import findings

    return [Note(text, for_marker=True) for text in findings(body_text(answer), data)]


CHECKS = [trees_in_the_text, pasted_runs]
