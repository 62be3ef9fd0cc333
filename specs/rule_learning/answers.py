"""What the public and the hidden checks share: the probes, and reading an answer in any reasonable form."""

from collections import Counter
from collections.abc import Mapping, Set
from typing import Any

from grader import Mistake, Wrong
from grader.python import custom, function

Condition = tuple[str, str]
Rule = frozenset[Condition]
Itemset = frozenset[str]

PROBES = {
    name: function(name)
    for name in (
        *(
            "counts",
            "precision",
            "laplace",
            "m_estimate",
            "wra",
            "foil_gain",
            "weighted_cover",
            "prune",
            "irep",
        ),
        *("frequent_itemsets", "closed_itemsets", "maximal_itemsets", "association_rules"),
    )
} | {
    name: custom(name, uses=[name], query=f"pos = {{0}}\nneg = {{1}}\n{name}(pos, neg, {{2}})")
    for name in ("find_rule", "cover", "best_rule")
}

NOTHING_RETURNED = Mistake(
    "returns nothing", "The function ends without `return`, or prints its result instead."
)
WRONG_FORM = Mistake("an answer of the wrong form", "Compare it with the handout's example.")


def require_answer(answer: Any) -> Any:
    if answer is None:
        raise Wrong("It returns `None`.", mistake=NOTHING_RETURNED)
    return answer


def as_rule(answer: Any) -> Rule:
    """The order of its conditions does not matter."""
    what = "a rule: a list of (attribute, value) pairs"
    pairs = [
        _parts(part, what)
        for part in _parts(list(answer.items()) if isinstance(answer, dict) else answer, what)
    ]
    if not all(len(pair) == 2 and all(isinstance(word, str) for word in pair) for pair in pairs):
        raise _not(answer, what)
    return frozenset((attribute, value) for attribute, value in pairs)


def as_rules(answer: Any) -> list[Rule]:
    return [as_rule(part) for part in _parts(answer, "a list of rules")]


def as_bag_of_rules(answer: Any) -> Counter[Rule]:
    return Counter(as_rules(answer))


def as_itemset(answer: Any) -> Itemset:
    items = _parts(answer, "a set of items")
    if not all(isinstance(item, str) for item in items):
        raise _not(answer, "a set of items")
    return frozenset(items)


def as_itemsets(answer: Any) -> set[Itemset]:
    """A dictionary stands for its keys."""
    return set(
        map(as_itemset, _parts(list(answer) if isinstance(answer, dict) else answer, "a set of itemsets"))
    )


def as_counted(answer: Any) -> dict[Itemset, Any]:
    if not isinstance(require_answer(answer), Mapping):
        raise _not(answer, "a dictionary from itemsets to counts")
    return {as_itemset(items): count for items, count in answer.items()}


def as_associations(answer: Any) -> set[tuple[Itemset, Itemset]]:
    pairs = [_parts(pair, "a pair (body, head)") for pair in _parts(answer, "a list of pairs (body, head)")]
    for pair in pairs:
        if len(pair) != 2:
            raise _not(pair, "a pair (body, head)")
    return {(as_itemset(body), as_itemset(head)) for body, head in pairs}


def shown(thing: Any) -> str:
    """A rule, an itemset or an association, the same on every run."""
    if isinstance(thing, tuple):
        return " -> ".join(map(shown, thing))
    if all(isinstance(part, tuple) for part in thing):
        return f"`{sorted(thing)}`"
    return f"`{{{', '.join(sorted(thing))}}}`"


def difference_of_sets(found: Set[Any], wanted: Set[Any]) -> str:
    """A sentence on the smallest member that is in only one of them, or nothing."""
    for words, members in ("It lacks", wanted - found), ("It should not have", found - wanted):
        if members:
            return f"{words} {min(map(shown, members), key=lambda text: (len(text), text))}."
    return ""


def difference_of_counts(found: Mapping[Itemset, Any], wanted: Mapping[Itemset, int]) -> str:
    if words := difference_of_sets(found.keys(), wanted.keys()):
        return words
    wrong = sorted((items for items in wanted if not _is_count(found[items], wanted[items])), key=shown)
    return f"The count of {shown(wrong[0])} should be {wanted[wrong[0]]}." if wrong else ""


def _is_count(found: Any, wanted: int) -> bool:
    return isinstance(found, int | float) and found == wanted


def _parts(answer: Any, what: str) -> list[Any]:
    parts = answer.tolist() if hasattr(answer, "tolist") else require_answer(answer)
    if not isinstance(parts, list | tuple | Set):
        raise _not(answer, what)
    return list(parts)


def _not(answer: Any, what: str) -> Wrong:
    return Wrong(f"`{answer!r:.80}` is not {what}.", mistake=WRONG_FORM)
