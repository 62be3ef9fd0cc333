"""The checks that students get. They earn no marks, because any example can be pasted in."""

from grader import Cases, Wrong, check
from grader.prolog import Answers, Compound, Term, Variable, assert_first

from .calls import IS_PRIZED, LEARNED, LGG, REDUCE, SUBSUMES, learned_clauses


def _term(name: str, *arguments: Term) -> Compound:
    return Compound(name, tuple(Variable(a) if isinstance(a, str) and a.isupper() else a for a in arguments))


def _clause(argument: str, *body: Compound) -> Compound:
    return Compound(":-", (_term("p", argument), body))


PAIRS = Cases(
    "Q1 examples",
    [
        (
            _clause("X", _term("q", "X", "Y"), _term("q", "Y", "X")),
            _clause("a", _term("r", "a"), _term("q", "a", "a")),
        ),
        (_clause("X", _term("q", "X", "X")), _clause("A", _term("q", "A", "B"))),
    ],
)
REDUNDANT = Cases(
    "Q2 example", [(_clause("X", _term("q", "X", "Y"), _term("q", "X", "a"), _term("r", "X")),)]
)
TWO_CLAUSES = Cases(
    "Q3 example",
    [
        (
            _clause("a", _term("q", "a", _term("f", "b")), _term("r", "a")),
            _clause("c", _term("q", "c", _term("f", "d"))),
        )
    ],
)


@check("Q1", marks=0, cases=PAIRS, probe=SUBSUMES)
def examples(answers: Answers, expected: Answers) -> None:
    """The handout's examples."""
    assert_first(answers, expected)


@check("Q2", marks=0, cases=REDUNDANT, probe=REDUCE)
def reduction_example(answers: Answers, expected: Answers) -> None:
    """The handout's example."""
    assert_first(answers, expected, unordered=True)


@check("Q3", marks=0, cases=TWO_CLAUSES, probe=LGG)
def lgg_example(answers: Answers, expected: Answers) -> None:
    """The handout's example."""
    assert_first(answers, expected, unordered=True)


@check("Q4", marks=0, cases=[((_term("-", "stone", 2), _term("-", "stone", 2)),)], probe=IS_PRIZED)
def runs(answers: Answers) -> None:
    """The theory loads, and does not prize two plain stones."""
    if answers:
        raise Wrong("The call succeeds, but it should fail.")


@check("Q5", marks=0, cases=[()], probe=LEARNED)
def learns_a_rule(answers: Answers) -> None:
    """The learner reads the task, and finds some rule."""
    learned_clauses(answers)
