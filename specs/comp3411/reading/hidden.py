"""The hidden checks of Q1.1. The answers are imported when a notebook is met, as deriving them takes NumPy."""

from typing import Any

from grader import Check, Mistake, Undecided, Words, Wrong, check
from reference.errors import InputError
from reference.trees import Tree, from_dict, to_dict, to_svg, to_text

from .public import A_DIFFERS, B_DIFFERS, ONCE, TREE_CASES, TREES, as_truth, require_answer

OTHER_ORDER = Mistake(
    "the right function, with its tests in another order",
    "At each node the learner tests the first feature of the list that is not yet tested above it, and it "
    "stops as soon as the examples agree.",
)
WRONG_TREE = Mistake("a tree for another function")
NOT_A_THIRD = Mistake(
    "not a third function",
    "Two trees are the same function if they agree on every input, however they look. Change the class of an "
    "input that no example has.",
)
WRONG_COMPARISON = Mistake("wrong about which trees are the same function")


def tree_in(reading: Any, name: str) -> Tree:
    from . import answers

    require_answer(reading, name)
    try:
        if "tree" in reading:
            return answers.read(
                reading["tree"] if isinstance(reading["tree"], dict) else f": {reading['tree']}"
            )
    except InputError as error:
        reading = {"fault": error}
    raise Undecided(f"`{name}` is in no form that can be read, so a person must look. {reading.get('fault')}")


def wrong(why: str, tree: Tree, right: Tree, mistake: Mistake, credit: float = 0) -> Wrong:
    theirs, ours = (Words(to_text(from_dict(to_dict(each)))) for each in (tree, right))  # Without weights.
    figure = to_svg(tree) if tree.size < 200 else ""
    return Wrong(why, mistake=mistake, credit=credit, answer=theirs, right_answer=ours, figure=figure)


def learned_in_order(part: str) -> Check:
    name = f"tree_{part}"

    def judge(answer: Any) -> None:
        from . import answers

        tree, right = tree_in(answer, name), answers.LEARNED[part]
        if row := answers.differs(tree, right):
            theirs, ours = answers.says(tree, row), right.predict(row)
            why = f"For {answers.described(row)} {theirs}, and the learned tree gives `{ours}`."
            raise wrong(why, tree, right, WRONG_TREE)
        if not answers.is_learned(tree, right):
            why = f"It is the right function, but not the tree that the order {', '.join(answers.ORDERS[part])} gives."
            raise wrong(why, tree, right, OTHER_ORDER, credit=0.5)

    judge.__name__, judge.__doc__ = name, f"({part}) The tree that the order gives."
    return check("Q1.1", marks=1, cases=TREE_CASES[name], probe=TREES[name])(judge)


def judge_claim(name: str, claim: Any, one: Tree, other: Tree) -> None:
    from . import answers

    row = answers.differs(one, other)
    if as_truth(claim) != bool(row):
        because = f"they differ for {answers.described(row)}" if row else "they agree on every input"
        raise Wrong(f"`{name}` should be `{bool(row)}`: {because}.", mistake=WRONG_COMPARISON)


@check("Q1.1", marks=0.5, cases=ONCE, probe=A_DIFFERS)
def a_differs(answer: Any) -> None:
    """(a) Whether it is another function than the greatest-gain tree."""
    from .answers import GAIN, LEARNED

    judge_claim("a_differs_from_gain", answer, LEARNED["a"], GAIN)


@check("Q1.1", marks=0.5, cases=ONCE, probe=B_DIFFERS)
def b_differs(answer: tuple[Any, Any]) -> None:
    """(b) Whether it is another function than the greatest-gain tree, and than (a)."""
    from .answers import GAIN, LEARNED

    judge_claim("b_differs_from_gain", answer[0], LEARNED["b"], GAIN)
    judge_claim("b_differs_from_a", answer[1], LEARNED["b"], LEARNED["a"])


@check("Q1.1", marks=1, cases=TREE_CASES["tree_c"], probe=TREES["tree_c"])
def tree_c(answer: Any, expected: Any) -> None:
    """(c) A tree that fits the examples, and is yet another function."""
    from . import answers

    tree, right = tree_in(answer, "tree_c"), tree_in(expected, "tree_c")
    if fault := answers.misfit(tree):
        raise wrong(fault, tree, right, WRONG_TREE)
    for part, learned in answers.LEARNED.items():
        if not answers.differs(tree, learned):
            raise wrong(f"It is the same function as the tree of ({part}).", tree, right, NOT_A_THIRD)


CHECKS = [learned_in_order("a"), a_differs, learned_in_order("b"), b_differs, tree_c]
