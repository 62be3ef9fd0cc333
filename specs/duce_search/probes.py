"""They run beside the student's code, and know no answers. A case gives rules as the handout's `rules` reads them."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import cycle
from typing import Any

Work = Mapping[str, Any]
Rule = tuple[str, frozenset[str]]

MOST_QUESTIONS = 400
MOST_REPEATS = 12


class Enough(BaseException):
    """Ends a search that looks as if it never would, so that its questions can still be judged."""


def rules(text: str) -> list[Rule]:
    pairs = (rule.split("<-") for rule in text.split(";"))
    return [(head.strip(), frozenset(body.split())) for head, body in pairs]


def symbol(literal: str) -> str:
    return literal[4:-1] if literal.startswith("not(") else literal


def size(work: Work, theory: str) -> Any:
    return work["size"](set(rules(theory)))


def consistent(work: Work, theory: str, examples: str) -> Any:
    return work["consistent"](set(rules(theory)), rules(examples))


def common_parts(work: Work, bodies: list[str]) -> Any:
    return _listed(work["common_parts"]([frozenset(body) for body in bodies]))


def construct(
    work: Work, operator: str, text: str, common: list[str], used: list[str]
) -> tuple[Any, list[str], Any]:
    """The operator's answer; the name that it chose and the next that a counter would; and its answer with those in use."""
    first = _listed(work[operator](rules(text), frozenset(common), set(used)))
    try:
        chosen = {symbol(head) for head, _ in first}.difference(used)
    except (AttributeError, TypeError, ValueError):
        return first, [], first
    taken = chosen | {re.sub(r"\d{1,9}$", lambda number: str(int(number[0]) + 1), name) for name in chosen}
    return first, sorted(taken), _listed(work[operator](rules(text), frozenset(common), taken.union(used)))


def truncation(work: Work, text: str, common: list[str]) -> Any:
    return _listed(work["truncation"](rules(text), frozenset(common)))


def rewrite(work: Work, operator: str, rule: str, targets: str) -> Any:
    return _listed(work[operator](*rules(rule), rules(targets)))


def search(work: Work, theory: str, replies: str) -> dict[str, Any]:
    """What the search asks an oracle that goes round the replies, `y` and `n`, and what it returns."""
    asked: list[tuple[Any, Any, Any, bool]] = []
    times, answers = Counter[str](), cycle(replies)

    def oracle(operator: Any, inputs: Any, outputs: Any) -> bool:
        asked.append((operator, _listed(inputs), _listed(outputs), next(answers) == "y"))
        times[about := repr(asked[-1][:2])] += 1
        if len(asked) > MOST_QUESTIONS or times[about] > MOST_REPEATS:
            raise Enough
        return asked[-1][3]

    try:
        return {"asked": asked, "theory": _listed(work["search"](set(rules(theory)), oracle))}
    except Enough:
        return {"asked": asked}


def _listed(value: Any) -> Any:
    return list(value) if isinstance(value, Iterator | list | set) else value
