"""What the public and the hidden checks share: the probes, and the judges of Q1 to Q4."""

from collections.abc import Callable
from itertools import combinations
from typing import Any

from grader import Mistake, Words, Wrong
from grader.python import custom, difference

from . import mistakes
from .notation import COLLECTIONS, Theory, as_rules, is_body, renamings, symbols, text
from .probes import Rule, rules, symbol

CONSTRUCTING = {"Q4.1": "inter_construction", "Q4.2": "intra_construction", "Q4.3": "dichotomisation"}
REWRITING = {"Q4.5": "absorption", "Q4.6": "identification"}
PROBES = {
    "Q1": custom("size", uses=["size"], query="size(set(rules({0!r})))"),
    "Q2": custom("consistent", uses=["consistent"], query="consistent(set(rules({0!r})), rules({1!r}))"),
    "Q3": custom("common_parts", uses=["common_parts"], query="common_parts([frozenset(b) for b in {0}])"),
    **{
        question: custom("construct", uses=[name], query="{0}(rules({1!r}), frozenset({2}), set({3}))")
        for question, name in CONSTRUCTING.items()
    },
    "Q4.4": custom("truncation", uses=["truncation"], query="truncation(rules({0!r}), frozenset({1}))"),
    **{
        question: custom("rewrite", uses=[name], query="{0}(*rules({1!r}), rules({2!r}))")
        for question, name in REWRITING.items()
    },
    "Q5": custom(
        "search",
        uses=["search"],
        query="replies = itertools.cycle({1!r})\nsearch(set(rules({0!r})), lambda *_: next(replies) == 'y')",
    ),
}


def judge_size(case: tuple[str], answer: Any, expected: int) -> None:
    if words := difference(answer, expected):
        bodies_only = not difference(answer, expected - len(set(rules(*case))))
        raise Wrong(words, mistake=mistakes.IGNORES_HEADS if bodies_only else mistakes.WRONG_SIZE)


def judge_consistent(case: tuple[str, str], answer: Any, expected: bool) -> None:
    if words := difference(answer, expected):
        raise Wrong(words, mistake=mistakes.WRONG_VERDICT)


def judge_parts(case: tuple[list[str]], answer: Any, expected: list[frozenset[str]]) -> None:
    if not (isinstance(answer, COLLECTIONS) and all(map(is_body, answer))):
        raise Wrong("The answer is not a set of frozensets of strings.", mistake=mistakes.WRONG_PARTS)
    found, right = set(map(frozenset, answer)), set(expected)
    if found == right:
        return
    if frozenset() in found:
        why, mistake = "The empty set is among the parts.", mistakes.EMPTY_PART
    elif extra := found - right:
        why, mistake = f"{min(map(sorted, extra))} is not an intersection of bodies.", mistakes.WRONG_PARTS
    else:
        pairs = {frozenset(one) & frozenset(other) for one, other in combinations(case[0], 2)}
        why = f"{min(map(sorted, right - found))} is missing."
        mistake = mistakes.PAIRS_ONLY if found == pairs & right else mistakes.WRONG_PARTS
    shown = [Words(sorted(map(sorted, parts))) for parts in (found, right)]
    raise Wrong(why, mistake=mistake, answer=shown[0], right_answer=shown[1])


def judge_construction(case: tuple[str, str, list[str], list[str]], answer: Any, expected: Any) -> None:
    _judge_operator(case[0], rules(case[1]), answer[0], expected[0], set(case[3]))


def judge_second_name(case: tuple[str, str, list[str], list[str]], answer: Any, expected: Any) -> None:
    """Where the first answer is right, the operator can also do without the name that it chose there."""
    (operator, given, _, used), (_, taken, again) = case, answer
    lead = f"Called again with {_quoted(set(taken))} in use too: "
    _judge_operator(operator, rules(given), again, expected[0], {*used, *taken}, lead)


def judge_truncation(case: tuple[str, list[str]], answer: Any, expected: Any) -> None:
    _judge_operator("truncation", rules(case[0]), answer, expected, set())


def judge_rewriting(case: tuple[str, str, str], answer: Any, expected: Any) -> None:
    _judge_operator(case[0], rules(case[1]) + rules(case[2]), answer, expected, set())


JUDGES: dict[str, Callable[[Any, Any, Any], None]] = {
    "Q1": judge_size,
    "Q2": judge_consistent,
    "Q3": judge_parts,
    **dict.fromkeys(CONSTRUCTING, judge_construction),
    "Q4.4": judge_truncation,
    **dict.fromkeys(REWRITING, judge_rewriting),
}


def _judge_operator(
    operator: str, given: list[Rule], answer: Any, expected: Any, used: set[str], lead: str = ""
) -> None:
    found, right = (None if value is None else as_rules(value) for value in (answer, expected))
    if fault := _fault(operator, given, found, right, used):
        shown = [Words("None" if value is None else text(value, "\n")) for value in (found, right)]
        raise Wrong(lead + fault[0], mistake=fault[1], answer=shown[0], right_answer=shown[1])


def _fault(
    operator: str, given: list[Rule], found: Theory | None, right: Theory | None, used: set[str]
) -> tuple[str, Mistake] | None:
    if right is None:
        return None if found is None else _why_not(operator, given)
    if found is None:
        return "The operator applies, yet the answer is `None`.", mistakes.REFUSES
    for z in symbols(right) - symbols(given):
        new = sorted(symbols(found) - used)
        if len(new) > 1:
            return f"It has both `{new[0]}` and `{new[1]}` as new symbols.", mistakes.TWO_NAMES
        if not new:
            mistake = mistakes.NAME_IN_USE if found else mistakes.WRONG_RULES
            return "It has no symbol that was not already in use.", mistake
        right = min(renamings(right, z, new[0]), key=lambda renamed: len(renamed ^ found))
    if extra := found - right:
        whole = any(head == h and body < longer for head, body in given for h, longer in extra)
        mistake = (
            mistakes.KEEPS_WHOLE_BODY if whole and operator == "intra_construction" else mistakes.WRONG_RULES
        )
        return f"It should not have `{text(extra)}`.", mistake
    return (f"It lacks `{text(right - found)}`.", mistakes.WRONG_RULES) if right != found else None


def _why_not(operator: str, given: list[Rule]) -> tuple[str, Mistake]:
    (first, whole), *others = given
    heads, lacking = {head for head, _ in given}, set().union(*(whole - body for _, body in others))
    heads_fit = {
        "inter_construction": len(heads) > 1,
        "dichotomisation": heads == {symbol(first), f"not({symbol(first)})"},
        "absorption": all(symbol(head) != symbol(first) for head, _ in others),
    }.get(operator, len(heads) == 1)
    if not heads_fit:
        why, mistake = f"the heads are {_quoted(heads)}", mistakes.HEADS_UNCHECKED
    elif operator == "absorption" and lacking:
        why, mistake = f"not every target has {_quoted(lacking)}", mistakes.NO_SUBSET_TEST
    elif operator == "identification" and len(lacking) > 1:
        why, mistake = f"the targets lack {_quoted(lacking)}", mistakes.NOT_THE_ONLY_LEFTOVER
    else:
        why, mistake = "a body does not meet the conditions", mistakes.APPLIES_ANYWAY
    return f"The answer should be `None`, because {why}.", mistake


def _quoted(literals: set[str]) -> str:
    return " and ".join(f"`{literal}`" for literal in sorted(literals))
