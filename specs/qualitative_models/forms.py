"""What the public and the hidden checks share: the probes, and the forms of cases and answers."""

import math
from collections import Counter
from collections.abc import Sequence
from numbers import Real
from typing import Any

from grader import Mistake, Wrong
from grader.prolog import Answers, Compound, Term, predicate, write
from grader.python import function

Signs = tuple[int, ...]
Rows = Sequence[Sequence[float]]

SIGN_SUM = predicate("sign_sum", outputs=["C"], max_answers=100)
HOLDS = predicate("holds", outputs=0, max_answers=1)
ACCEPTS = predicate("accepts", outputs=0, max_answers=1)
GENMODEL = predicate("genmodel", outputs=["Kept"], max_answers=5)
U_TUBE = predicate("u_tube", outputs=["Model"], max_answers=1)
CHANGE_VECTORS, IS_AMBIGUOUS, IS_CONSISTENT, LEAF_COST, BEST_QCF, LEARN_TREE = map(
    function, ["change_vectors", "is_ambiguous", "is_consistent", "leaf_cost", "best_qcf", "learn_tree"]
)

TIE = 1e-6
VARIABLES = {"const": 1, "deriv": 2, "m_plus": 2, "m_minus": 2, "minus": 2, "add": 3, "mult": 3}
WITH_A_LIST = "m_plus", "m_minus", "minus", "add"
U_TUBE_NAMES, MOST_HIDDEN = ("la", "lb", "fab", "fba"), 4

MALFORMED = Mistake("an answer of the wrong form", "Compare it with the handout's example.")


def term(name: str, *arguments: Term) -> Compound:
    return Compound(name, arguments)


def state(**values: tuple[int, str]) -> tuple[Term, ...]:
    return tuple(term("val", name, *value) for name, value in values.items())


def truth_differs(answers: Answers, expected: Answers) -> str | None:
    if bool(answers) == bool(expected):
        return None
    return "It fails, but should succeed." if expected else "It succeeds, but should fail."


def kept_differs(answers: Answers, expected: Answers) -> str | None:
    """Every answer must list the same constraints, in any order."""
    [(right,), *_] = expected
    assert isinstance(right, tuple)
    for position, (kept,) in enumerate(answers):
        which = "A later answer (press `;`)" if position else "It"
        if not isinstance(kept, tuple):
            return f"{which} is not a list."
        if extra := [item for item in kept if item not in right]:
            return f"{which} keeps `{write(extra[0])}`, which is not a candidate that holds in every state."
        if lost := [item for item in right if item not in kept]:
            return f"{which} drops `{write(lost[0])}`, which holds in every state."
    return None if answers else "It fails, but should give a list."


def u_tube_model(answers: Answers) -> tuple[Compound, ...]:
    """The constraints, if they are as the handout asks."""
    if not answers or not isinstance(model := answers[0][0], tuple):
        raise Wrong("`u_tube(Model)` should give a list of constraints.", mistake=MALFORMED)
    constraints, names = [], set[Term]()
    for item in model:
        if not isinstance(item, Compound) or not _is_constraint(item):
            raise Wrong(
                f"`{write(item)}` is not a constraint of Q2, with atoms for names and 0 for landmarks.",
                mistake=MALFORMED,
            )
        constraints.append(item)
        names.update(item.args[: VARIABLES[item.name]])
    if len(names - set(U_TUBE_NAMES)) > MOST_HIDDEN:
        raise Wrong(f"It has more than {MOST_HIDDEN} hidden variables.", mistake=MALFORMED)
    return tuple(constraints)


def _is_constraint(item: Compound) -> bool:
    count = VARIABLES.get(item.name, 0)
    names, lists = item.args[:count], item.args[count:]
    return (
        0 < count == len(names)
        and all(isinstance(name, str) for name in names)
        and len(lists) == (item.name in WITH_A_LIST)
        and all(isinstance(values, tuple) and all(v == (0,) * count for v in values) for values in lists)
    )


def signs(value: Any, length: int, what: str) -> Signs:
    """A tuple, a list or an array will do."""
    items = _plain(value)
    if (
        not isinstance(items, list | tuple)
        or len(items) != length
        or any(_plain(x) not in (-1, 0, 1) for x in items)
    ):
        raise Wrong(
            f"`{value!r:.80}` is not {what}: a tuple of {length} from -1, 0 and 1.", mistake=MALFORMED
        )
    return tuple(map(int, items))


def as_qcf(value: Any, attributes: int) -> Signs:
    if not any(qcf := signs(value, attributes, "a QCF")):
        raise Wrong("A QCF must use at least one attribute.", mistake=MALFORMED)
    return qcf


def as_bag(vectors: Any, length: int) -> Counter[Signs]:
    """Change vectors, whatever their order and whichever way round each pair was taken."""
    if not isinstance(items := _plain(vectors), list | tuple):
        raise Wrong(f"`{vectors!r:.80}` is not a list of change vectors.", mistake=MALFORMED)
    found = (signs(item, length, "a change vector") for item in items)
    return Counter(max(vector, tuple(-sign for sign in vector)) for vector in found)


def bags_differ(found: Counter[Signs], right: Counter[Signs]) -> str | None:
    if found.total() != right.total():
        return f"There are {right.total()} pairs of rows, but it gives {found.total()} vectors."
    return next((f"It gives `{vector}`, or its reverse, too seldom." for vector in right - found), None)


def boolean_differs(answer: Any, expected: bool) -> str | None:
    return None if _plain(answer) == expected else f"It should be `{expected}`."


def regions(tree: Any, rows: Rows, here: frozenset[int] | None = None) -> dict[frozenset[int], Signs]:
    """The positions of the rows that share each leaf, with its QCF."""
    here, attributes = frozenset(range(len(rows))) if here is None else here, len(rows[0]) - 1
    if not isinstance(tree, dict):
        return {here: as_qcf(tree, attributes)}
    attribute, threshold = _plain(tree.get("attribute")), _plain(tree.get("threshold"))
    is_number = isinstance(threshold, Real) and not (isinstance(threshold, float) and math.isnan(threshold))
    if not (tree.keys() >= {"left", "right"} and attribute in range(attributes) and is_number):
        raise Wrong("A test needs an attribute's position, a threshold, and two subtrees.", mistake=MALFORMED)
    left = frozenset(row for row in here if rows[row][int(attribute)] <= threshold)
    return regions(tree["left"], rows, left) | regions(tree["right"], rows, here - left)


def _plain(value: Any) -> Any:
    return value.tolist() if hasattr(value, "tolist") else value
