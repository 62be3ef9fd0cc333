"""The checks that students get: the handout's examples."""

from typing import Any

from grader import Wrong, check
from grader.prolog import Answers, assert_set
from grader.python import assert_same

from . import forms
from .forms import state, term

SPRING = (term("deriv", "x", "v"), term("deriv", "v", "a"), term("m_minus", "x", "a", ((0, 0),)))
GAS = [(315, 56, 11.25), (315, 62, 10.16), (330, 50, 13.2), (300, 50, 12.0), (300, 55, 10.91)]
GAS_VECTORS = [
    *[(0, 1, -1), (1, -1, 1), (-1, -1, 1), (-1, -1, -1), (1, -1, 1)],
    *[(-1, -1, 1), (-1, -1, 1), (-1, 0, -1), (-1, 1, -1), (0, 1, -1)],
]
PARABOLA = [(x, x * x) for x in (-4, -3, -2, -1, 1, 2, 3, 4)]

CONSTRAINTS = [
    (term("deriv", "level", "flow"), state(level=(1, "inc"), flow=(1, "dec"))),
    (term("m_plus", "level", "flow", ()), state(level=(1, "inc"), flow=(-1, "inc"))),
    (term("m_plus", "level", "flow", ((2, 2),)), state(level=(2, "inc"), flow=(1, "inc"))),
]
MODELS = [(SPRING, (term("range", "a", -1, 1),), state(x=(1, "std"), v=(0, way))) for way in ("dec", "inc")]
CANDIDATES = (term("const", "x"), term("m_plus", "x", "y", ()))
STATES = (state(x=(1, "std"), y=(0, "std")), state(x=(1, "inc"), y=(0, "inc")))
VERDICTS = [((1, -1), (1, 1, -1)), ((1, -1), (1, -1, -1))]


def _refuse(words: str | None) -> None:
    if words:
        raise Wrong(words)


@check("Q1", marks=0.5, cases=[("zero", "neg"), ("pos", "neg")], probe=forms.SIGN_SUM)
def sum_examples(answers: Answers, expected: Answers) -> None:
    """The handout's examples."""
    assert_set(answers, expected)


@check("Q2", marks=0.5, cases=CONSTRAINTS, probe=forms.HOLDS)
def constraint_examples(answers: Answers, expected: Answers) -> None:
    """The handout's examples."""
    _refuse(forms.truth_differs(answers, expected))


@check("Q3", marks=0.5, cases=MODELS, probe=forms.ACCEPTS)
def spring_examples(answers: Answers, expected: Answers) -> None:
    """The handout's examples."""
    _refuse(forms.truth_differs(answers, expected))


@check("Q4", marks=0.5, cases=[(CANDIDATES, STATES)], probe=forms.GENMODEL)
def genmodel_example(answers: Answers, expected: Answers) -> None:
    """The handout's example."""
    _refuse(forms.kept_differs(answers, expected))


@check("Q5", marks=0, cases=[()], probe=forms.U_TUBE)
def is_a_model(answers: Answers) -> None:
    """It is a list of constraints (for no marks)."""
    forms.u_tube_model(answers)


@check("Q6", marks=0.5, cases=[(GAS, (0.3, 0.12, 0.03))], probe=forms.CHANGE_VECTORS)
def vectors_example(answer: Any, expected: Any) -> None:
    """The handout's example."""
    _refuse(forms.bags_differ(forms.as_bag(answer, 3), forms.as_bag(expected, 3)))


@check("Q7", marks=0.25, cases=VERDICTS, probe=forms.IS_AMBIGUOUS)
def ambiguity_examples(answer: Any, expected: bool) -> None:
    """The handout's examples of ambiguity."""
    _refuse(forms.boolean_differs(answer, expected))


@check("Q7", marks=0.25, cases=VERDICTS, probe=forms.IS_CONSISTENT)
def consistency_examples(answer: Any, expected: bool) -> None:
    """The handout's examples of consistency."""
    _refuse(forms.boolean_differs(answer, expected))


@check("Q8", marks=0.25, cases=[((1, -1), GAS_VECTORS), ((0, -1), GAS_VECTORS)], probe=forms.LEAF_COST)
def cost_examples(answer: Any, expected: float) -> None:
    """The handout's examples of cost."""
    assert_same(answer, expected, abs_tol=forms.TIE)


@check("Q8", marks=0.25, cases=[(GAS_VECTORS, 2)], probe=forms.BEST_QCF)
def qcf_example(answer: Any, expected: Any) -> None:
    """The handout's example of the best QCF."""
    if forms.as_qcf(answer, 2) != tuple(expected):
        raise Wrong("Another QCF costs less.")


@check("Q9", marks=0.5, cases=[(PARABOLA, (0, 0), 4)], probe=forms.LEARN_TREE)
def tree_example(answer: Any, expected: Any) -> None:
    """The handout's example."""
    if forms.regions(answer, PARABOLA) != forms.regions(expected, PARABOLA):
        raise Wrong("The class falls where the attribute is negative, and rises where it is positive.")
