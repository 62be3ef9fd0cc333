"""The checks that students get: the handout's examples."""

from typing import Any

from grader import Check, Words, Wrong, check

from . import mistakes
from .judges import JUDGES, PROBES
from .notation import as_rules, renamings, symbols, text
from .probes import rules

TWO_BIRDS = "eagle <- beak wings golden; crow <- beak wings black"
BIRDS = (
    "crow <- beak wings tail black; eagle <- beak wings tail golden big; eagle <- beak wings tail bald white"
)
EXAMPLES: dict[str, list[tuple[Any, ...]]] = {
    "Q1": [("x <- a b c; not(x) <- a not(b)",)],
    "Q2": [
        ("bird <- beak wings; eagle <- bird golden; crow <- bird black", TWO_BIRDS),
        ("eagle <- beak wings; crow <- black", TWO_BIRDS),
    ],
    "Q3": [(["abc", "abd", "acd"],)],
    "Q4.1": [("inter_construction", "x <- b c d e; y <- a b d f", list("bd"), list("abcdefxy"))],
    "Q4.2": [("intra_construction", "x <- b c d e; x <- a b d f", list("bd"), list("abcdefx"))],
    "Q4.3": [("dichotomisation", "x <- a b c d; not(x) <- a c j k", list("ac"), list("abcdjkx"))],
    "Q4.4": [("x <- a b c d; x <- a c j k", list("ac"))],
    "Q4.5": [("absorption", "y <- a b c", "x <- a b c d e")],
    "Q4.6": [("identification", "x <- a b y", "x <- a b c d e")],
}


def example_of(question: str) -> Check:
    @check(
        question, marks=0.5 if question == "Q3" else 0.25, cases=EXAMPLES[question], probe=PROBES[question]
    )
    def example(case: Any, answer: Any, expected: Any) -> None:
        """The handout's example."""
        JUDGES[question](case, answer, expected)

    return example


CHECKS = [example_of(question) for question in EXAMPLES]


@check("Q5", marks=0.5, cases=[(BIRDS, "ny")], probe=PROBES["Q5"])
def search_example(answer: dict[str, Any], expected: dict[str, Any]) -> None:
    """The handout's example."""
    asked, due = (
        [str(question[0]).replace("-", "_") for question in run["asked"]] for run in (answer, expected)
    )
    if asked != due or "theory" not in answer:
        shown = [Words("\n".join(names[:10]) or "(nothing)") for names in (asked, due)]
        raise Wrong("It does not make the example's proposals.", answer=shown[0], right_answer=shown[1])
    found, right = as_rules(answer["theory"]), as_rules(expected["theory"])
    [z] = symbols(right) - (old := symbols(rules(BIRDS)))
    if not any(found in renamings(right, z, new) for new in symbols(found) - old):
        shown = [Words(text(theory, "\n")) for theory in (found, right)]
        raise Wrong(
            "The theory is not the example's.",
            mistake=mistakes.WRONG_THEORY,
            answer=shown[0],
            right_answer=shown[1],
        )
