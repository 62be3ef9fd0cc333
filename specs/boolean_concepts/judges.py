"""What the public and the hidden checks share: the probes, and how each kind of answer is read.

Each ``..._fault`` says in a sentence what is wrong with an answer, or else says nothing.
"""

from collections import Counter
from typing import Any

from grader import Mistake, Wrong
from grader.python import custom, difference, function

PROBES = {
    name: function(name)
    for name in (
        "cut_points",
        "binarize",
        "eliminate",
        "prime_patterns",
        "dichotomy",
        "losses",
        "t_test",
        "f_test",
    )
} | {
    "tabu_search": custom(
        "search",
        uses=["tabu_search"],
        query="scores = {1}\ntabu_search({0}, lambda term: scores[tuple(sorted(term))], {2}, {3})",
    ),
    "five_by_two": custom(
        "experiment",
        uses=["five_by_two"],
        query="labels = {0}\nfive_by_two([[i] for i in range(len(labels))], labels, first, second)",
    ),
}

NOTHING_RETURNED = Mistake(
    "returns nothing", "The function ends without `return`, or prints its result instead."
)


def require(fault: str, answer: Any) -> None:
    if fault:
        raise Wrong(fault, mistake=NOTHING_RETURNED if answer is None else None)


def items(value: Any) -> list[Any] | None:
    """A list, a tuple, a set, an array, a Series or a DataFrame's rows, as a list."""
    value = value.to_numpy() if hasattr(value, "to_numpy") else value
    value = value.tolist() if hasattr(value, "tolist") else value
    return list(value) if isinstance(value, list | tuple | frozenset | set) else None


def numbers(value: Any) -> tuple[float, ...] | None:
    found = items(value)
    return tuple(found) if found is not None and all(isinstance(x, int | float) for x in found) else None


def table(value: Any) -> list[tuple[float, ...]] | None:
    """Rows of numbers, all of one length."""
    given = items(value)
    rows = [row for row in map(numbers, given or []) if row is not None]
    return rows if given is not None and len(rows) == len(given) and len(set(map(len, rows))) < 2 else None


def two(value: Any) -> list[Any]:
    """The parts of a pair, or else two ``None``."""
    parts = items(value) or []
    return parts if len(parts) == 2 else [None, None]


def index_set(value: Any) -> set[float] | None:
    found = numbers(value)
    return None if found is None or any(isinstance(x, bool) for x in found) else set(found)


def term_set(value: Any) -> set[tuple[Any, ...]] | None:
    """Each term as its literals, in order."""
    found = items(value)
    if found is None or not all(
        isinstance(term, dict) and numbers([*term, *term.values()]) for term in found
    ):
        return None
    return {tuple(sorted(term.items())) for term in found}


def cuts_fault(answer: Any, expected: Any) -> str:
    found = numbers(answer)
    return (
        "The answer is not a list of numbers."
        if found is None
        else difference(found, expected, ordered=False)
    )


def bits_fault(answer: Any, expected: Any) -> str:
    """The columns may come in any order, if it is the same in both tables."""
    train, test = map(table, two(answer))
    if train is None or test is None:
        return "The answer is not two tables of bits."
    for name, got, wanted in zip(("training", "test"), (train, test), expected, strict=True):
        if len(got) != len(wanted) or len(got[0]) != len(wanted[0]):
            shape = f"{len(got)} by {len(got[0]) if got else 0}"
            return f"The {name} table is {shape}, and should be {len(wanted)} by {len(wanted[0])}."
    columns = [Counter(zip(*rows, strict=True)) for rows in (train + test, expected[0] + expected[1])]
    if missing := next(iter(columns[1] - columns[0]), None):
        return f"A column is missing: `{missing[: len(train)]}` in training, with `{missing[len(train) :]}` in test."
    return ""


def patterns_fault(answer: Any, expected: Any) -> str:
    found, wanted = term_set(answer), term_set(expected) or set()
    if found is None:
        return "The answer is not a list of terms, each a dictionary with at least one column and its bit."
    if extra := found - wanted:
        return f"`{dict(min(extra))}` is not a prime pattern within the degree."
    return f"The prime pattern `{dict(min(wanted - found))}` is missing." if wanted - found else ""


def dichotomy_fault(answer: Any, expected: Any) -> str:
    """The rows may come in any order, each with its sign."""
    rows, signs = table(two(answer)[0]), numbers(two(answer)[1])
    if rows is None or signs is None or len(rows) != len(signs):
        return "The answer is not a list of rows and a list of their signs, of one length."
    return difference([*zip(rows, signs, strict=True)], [*zip(*expected, strict=True)], ordered=False)


def term_fault(answer: Any, expected: Any) -> str:
    if (found := index_set(answer)) is None:
        return "The answer is not a set of literals."
    return "" if found == set(expected) else f"The search should return `{set(expected)}`."


def numbers_fault(answer: Any, expected: Any) -> str:
    found = None if isinstance(answer, set | frozenset) else numbers(answer)
    if found is None:
        return f"The answer is not {len(expected)} numbers in order."
    return difference(found, [float(x) for x in expected], rel_tol=1e-6, abs_tol=1e-7)
