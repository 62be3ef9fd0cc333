"""The checks that students never get."""

from itertools import combinations
from typing import Any

from grader import Cases, Check, check

from .cases import ACCEPTED, DRAWN, REFUSED
from .judges import CONSTRUCTING, JUDGES, PROBES, judge_second_name
from .replay import judge_search

CORNERS: dict[str, list[tuple[Any, ...]]] = {
    "Q3": [(["ab", "ab"],), (["".join(body) for body in combinations("abcdefg", 4)][:30],)],
    "Q4.1": [("inter_construction", "x <- a b; x <- a c; x <- a d", ["a"], list("abcdx"))],
    "Q4.6": [("identification", "x <- y", "x <- a b")],
}
THEORIES = [
    "x <- a; y <- b",  # There is nothing to do.
    "x <- a b c; y <- a b c d; w <- a b c e",  # Absorption, of both targets.
    "x <- a b y; x <- a b c; x <- a b d; x <- a y e",  # Identification, with two choices of y.
    "x <- a y; x <- a b c d; y <- b c d",  # An output is already there, and so costs nothing.
    "x <- a b c; x <- y c; y <- a b; w <- a b",
    "x <- a y; x <- a b w; w <- y c",  # Identification would make a cycle through another rule.
    "x <- a b y; x <- a b not(y)",  # It would define y by not(y).
    "y <- a b; y <- not(x) c; x <- a b d",  # Absorption would make a cycle.
    "x <- a b c d e p; x <- a b c d e q; not(x) <- a b c d e r",  # Dichotomisation saves something.
    "x <- a b c d e; x <- a b c d e p; not(x) <- a b c d e q; not(x) <- a b c d e r",
    "x <- a b c d e p; x <- a b c d e q; not(x) <- a b c d e r; y <- a b c d e s",  # y takes no part in it.
    "x <- a b c; x <- a b c d e; x <- a b c d f; x <- a b c g",  # One body is the common part.
    "x <- a b c d; y <- a b c e",  # Inter-construction saves nothing.
    "x <- a b c; y <- a b d",  # It would save something, but for its definition.
    "x <- a b c d p; y <- a b c d q; u <- e f g h z1; v <- e f g h z2",  # Two new names, and not these.
    "x <- a b p q r; y <- a b p s t; w <- a b q s u; v <- a b r t u",  # No two bodies share just `a b`.
    # A construction is rejected, and still there once another has taken its name.
    "x <- a b c d e p; y <- a b c d e q; u <- f g h i p; v <- f g h i q",
]


def all_inputs_of(question: str) -> Check:
    corners = [Cases(f"{question} corners", CORNERS[question])] if question in CORNERS else []

    @check(
        question,
        marks=1.5 if question == "Q3" else 0.75,
        cases=[DRAWN[question], *corners],
        probe=PROBES[question],
    )
    def any_input(case: Any, answer: Any, expected: Any) -> None:
        """Many other inputs."""
        JUDGES[question](case, answer, expected)
        if question in CONSTRUCTING:
            judge_second_name(case, answer, expected)

    return any_input


CHECKS = [all_inputs_of(question) for question in DRAWN]

NEVER_REFUSED = [ACCEPTED, Cases("corners, never refused", [(theory, "y") for theory in THEORIES])]
SOMETIMES_REFUSED = [
    REFUSED,
    Cases("corners, refused", [(theory, replies) for theory in THEORIES for replies in ("n", "ny")]),
]


@check("Q5", marks=1.5, cases=NEVER_REFUSED, probe=PROBES["Q5"])
def sound_steps(case: tuple[str, str], answer: dict[str, Any]) -> None:
    """Each proposal is a candidate that saves something, and the search goes on until none is left."""
    judge_search(case[0], answer, greatest_first=False)


@check("Q5", marks=1, cases=NEVER_REFUSED, probe=PROBES["Q5"])
def best_steps(case: tuple[str, str], answer: dict[str, Any]) -> None:
    """Each proposal also has the greatest saving."""
    judge_search(case[0], answer, greatest_first=True)


@check("Q5", marks=2, cases=SOMETIMES_REFUSED, probe=PROBES["Q5"])
def heeds_the_oracle(case: tuple[str, str], answer: dict[str, Any]) -> None:
    """A rejected proposal is neither applied nor repeated, and the next best is tried."""
    judge_search(case[0], answer, greatest_first=True)
