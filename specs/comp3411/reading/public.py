"""The public checks of Q1.1. They test only the form of the answers, and so give nothing away."""

from typing import Any

from grader import Cases, Check, Mistake, Words, Wrong, check
from grader.python import custom, variable

UNANSWERED = Mistake("not answered", is_unanswered=True)

TREES = {name: custom("read_tree", uses=[name], query=name) for name in ("tree_a", "tree_b", "tree_c")}
TREE_CASES = {name: Cases(name, [(name,)]) for name in TREES}
A_DIFFERS, B_DIFFERS = variable("a_differs_from_gain"), variable("b_differs_from_gain", "b_differs_from_a")
ONCE = Cases("a variable", [()])


def as_truth(value: Any) -> bool:
    """`True` or `False`, however it was written."""
    word = str(value).strip().lower() if isinstance(value, bool | int | str) else ""
    if word not in ("true", "yes", "1", "false", "no", "0"):
        raise Wrong(f"`{value!r:.60}` is neither `True` nor `False`.", mistake=UNANSWERED)
    return word in ("true", "yes", "1")


def require_answer(reading: Any, name: str) -> None:
    """Refuse a tree that was left blank."""
    if not isinstance(reading, dict) or not reading:
        raise Wrong(
            f"`{name}` has been given no tree.", mistake=UNANSWERED, answer=Words(), right_answer=Words()
        )


def form_of(name: str) -> Check:
    def judge(answer: Any) -> None:
        require_answer(answer, name)
        if "tree" not in answer:
            raise Wrong(f"`{name}` cannot be read as a tree. {answer.get('fault')}", answer=Words())

    judge.__name__, judge.__doc__ = (
        f"{name}_form",
        f"`{name}` is a tree over the table's features (its form only).",
    )
    return check("Q1.1", marks=0, cases=TREE_CASES[name], probe=TREES[name])(judge)


@check("Q1.1", marks=0, cases=ONCE, probe=A_DIFFERS)
def a_differs_form(answer: Any) -> None:
    """`a_differs_from_gain` is `True` or `False` (its form only)."""
    as_truth(answer)


@check("Q1.1", marks=0, cases=ONCE, probe=B_DIFFERS)
def b_differs_form(answer: tuple[Any, Any]) -> None:
    """`b_differs_from_gain` and `b_differs_from_a` are `True` or `False` (their form only)."""
    for value in answer:
        as_truth(value)


CHECKS = [*map(form_of, TREES), a_differs_form, b_differs_form]
