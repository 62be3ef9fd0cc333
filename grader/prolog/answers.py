"""Ready judges: they compare a call's answers with the model solution's, and raise `Wrong` in words."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import Unpack

from grader.authoring.checks import Undecided, Wrong
from grader.languages.prolog.answers import Answer, Answers, Ending, constraints_of
from grader.languages.prolog.terms import Compound, PartialList, Term, Variable, subterms
from grader.prolog.matching import Likeness, alike_in_turn
from grader.results import Mistake

NO_ANSWER = Mistake("fails where there is an answer")
SHOULD_FAIL = Mistake("succeeds where there is no answer")
WRONG_ANSWER = Mistake("wrong answer")
ON_BACKTRACKING = Mistake(
    "wrong answer on backtracking", "Type `;` after the first answer. Do two clauses apply to the same input?"
)
MISSING_ANSWER = Mistake("misses an answer", "Type `;` after each answer. Does a cut discard the others?")
OUT_OF_ORDER = Mistake("answers out of order")
UNBOUND = Mistake("leaves a variable unbound", "Look for a misspelt variable, or a base case that has `_`.")
WRONG_CONSTRAINTS = Mistake("wrong constraints")
WRONG_OUTPUT = Mistake("prints the wrong text")

Expected = Answers | Sequence[Answer]


def assert_first(
    answers: Answers, expected: Expected, *, hint: str = "", **likeness: Unpack[Likeness]
) -> None:
    """Raise `Wrong` unless the first answer is the model solution's first, or both calls fail.

    To forgive an error or a loop on backtracking too, give the probe `max_answers=1`.

    Args:
        answers: The student's `Answers`.
        expected: The model solution's `Answers`, or a list of answers, each a tuple of the outputs.
        hint: Advice to show if the answers are wrong.
        **likeness: The keywords of `alike`.

    Example:
        >>> from grader.prolog import Answers, assert_first
        >>> assert_first(Answers(((8,), (0,))), [(8,)])
    """
    first = Answers(answers.found[:1]) if answers else answers
    assert_among(first, list(expected)[:1], hint=hint, **likeness)


def assert_among(
    answers: Answers, expected: Expected, *, hint: str = "", **likeness: Unpack[Likeness]
) -> None:
    """Raise `Wrong` unless every answer is one of the model solution's, and there is one if the model has one.

    Args:
        answers: The student's `Answers`.
        expected: The model solution's `Answers`, or a list of answers, each a tuple of the outputs.
        hint: Advice to show if the answers are wrong.
        **likeness: The keywords of `alike`.

    Example:
        >>> from grader.prolog import Answers, assert_among
        >>> assert_among(Answers((("bob",),)), [("ann",), ("bob",)])
    """
    if answers and not expected:
        raise Wrong("The call succeeds, but it should fail.", hint=hint, mistake=SHOULD_FAIL)
    for number, answer in enumerate(answers):
        if _place(answer, expected, likeness) is None:
            if _is_cut_off(expected):
                raise Undecided("The model solution has more answers than the check's `max_answers`.")
            _compare_constraints(answer, expected, hint, likeness)
            raise _wrong(answer, expected, hint, likeness, on_backtracking=number > 0)
    if answers.trouble:
        raise answers.trouble
    if expected and not answers:
        raise Wrong("The call fails, but there is an answer.", hint=hint, mistake=NO_ANSWER)


def assert_set(answers: Answers, expected: Expected, *, hint: str = "", **likeness: Unpack[Likeness]) -> None:
    """Raise `Wrong` unless the answers are exactly the model solution's, in any order. Repeats do not matter.

    Args:
        answers: The student's `Answers`.
        expected: The model solution's `Answers`, or a list of answers, each a tuple of the outputs.
        hint: Advice to show if the answers are wrong.
        **likeness: The keywords of `alike`.

    Example:
        >>> from grader.prolog import Answers, assert_set
        >>> assert_set(Answers((("bob",),)), [("ann",), ("bob",)])
        Traceback (most recent call last):
        grader.authoring.checks.Wrong: One answer is never found.
    """
    assert_among(answers, expected, hint=hint, **likeness)
    missing = [right for right in expected if _place(right, answers, likeness) is None]
    if missing and answers.ending is Ending.MORE:
        raise Undecided("The call repeats its answers so often that it was not asked for them all.")
    if missing:
        words = "One answer is" if len(missing) == 1 else f"{len(missing)} answers are"
        raise Wrong(f"{words} never found.", hint=hint, mistake=MISSING_ANSWER, right_answer=expected)


def assert_all(answers: Answers, expected: Expected, *, hint: str = "", **likeness: Unpack[Likeness]) -> None:
    """Raise `Wrong` unless the answers are exactly the model solution's, in its order. Repeats do not matter.

    Args:
        answers: The student's `Answers`.
        expected: The model solution's `Answers`, or a list of answers, each a tuple of the outputs.
        hint: Advice to show if the answers are wrong.
        **likeness: The keywords of `alike`.

    Example:
        >>> from grader.prolog import Answers, assert_all
        >>> assert_all(Answers((("bob",), ("ann",))), [("ann",), ("bob",)])
        Traceback (most recent call last):
        grader.authoring.checks.Wrong: The answers are right, but come in the wrong order.
    """
    assert_set(answers, expected, hint=hint, **likeness)
    places = [_place(answer, expected, likeness) or 0 for answer in answers]
    if list(dict.fromkeys(places)) != sorted(set(places)):
        raise Wrong("The answers are right, but come in the wrong order.", hint=hint, mistake=OUT_OF_ORDER)


def assert_printed(answers: Answers, expected: Answers | str, *, hint: str = "", exact: bool = False) -> None:
    """Raise `Wrong` unless the call prints what the model solution does. It needs `goal(..., printed=True)`.

    Args:
        answers: The student's `Answers`.
        expected: The model solution's `Answers`, or the text itself.
        hint: Advice to show if the output is wrong.
        exact: Whether spaces at the ends of lines, and blank lines at the end, matter.

    Example:
        >>> from grader.prolog import Answers, assert_printed
        >>> assert_printed(Answers(((),), printed="stop"), "go")
        Traceback (most recent call last):
        grader.authoring.checks.Wrong: Line 1 of the output is `stop`, and should be `go`.
    """
    texts = answers.printed, expected if isinstance(expected, str) else expected.printed
    lines, right_lines = (
        text.split("\n") if exact else [line.rstrip() for line in text.rstrip().splitlines()]
        for text in texts
    )
    for number, (line, right) in enumerate(zip_longest(lines, right_lines), 1):
        if line == right:
            continue
        if not answers.printed:
            words = "The call prints nothing."
        elif line is None:
            words = f"The output ends too soon, before line {number}."
        elif right is None:
            words = f"The output goes on too long, from line {number}."
        else:
            words = f"Line {number} of the output is `{line[:200]}`, and should be `{right[:200]}`."
        raise Wrong(words, hint=hint, mistake=WRONG_OUTPUT)


def _compare_constraints(answer: Answer, expected: Expected, hint: str, likeness: Likeness) -> None:
    """Raise if an answer that is not among the right ones differs from one only in its residual constraints.

    A domain has one form, but the same relation between variables can be posted in many.
    """
    rivals = [constraints_of(right) for right in expected if alike_in_turn([*answer], [*right], **likeness)]
    if not rivals:
        return
    if not (own := constraints_of(answer)):
        words = "The answer lacks its constraints, so it allows any value."
    elif any(rival and not all(map(_is_domain, (*own, *rival))) for rival in rivals):
        raise Undecided("The answer has other constraints than the model solution's. They may mean the same.")
    else:
        words = "The constraints on the answer allow other values than they should."
    raise Wrong(words, hint=hint, mistake=WRONG_CONSTRAINTS)


def _is_domain(constraint: Term) -> bool:
    return isinstance(constraint, Compound) and constraint.name == "in"


def _place(answer: Answer, among: Expected, likeness: Likeness) -> int | None:
    return next((n for n, other in enumerate(among) if alike_in_turn(answer, other, **likeness)), None)


def _is_cut_off(expected: Expected) -> bool:
    """Whether the model may have answers that it was not asked for. A probe for one answer wants that one."""
    return isinstance(expected, Answers) and expected.ending is Ending.MORE and len(expected) > 1


def _wrong(answer: Answer, expected: Expected, hint: str, likeness: Likeness, on_backtracking: bool) -> Wrong:
    if on_backtracking:
        words = "The first answer is right, but backtracking finds a wrong one."
        return Wrong(words, hint=hint, mistake=ON_BACKTRACKING)
    if _has(answer, Variable) and not _has(tuple(expected), Variable):
        return Wrong("The answer has an unbound variable in it.", hint=hint, mistake=UNBOUND)
    if _place(answer, expected, likeness | {"by_value": True}) is not None:
        words = "The answer has a float in place of an integer, or the reverse. `2` and `2.0` do not unify."
    elif _place(answer, expected, likeness | {"unordered": True}) is not None:
        words = "The answer has the right items, in the wrong order."
    elif _has(answer, PartialList) and not _has(tuple(expected), PartialList):
        words = "The answer has a list whose tail, after `|`, is not a list."
    else:
        words = "The answer is not right."
    return Wrong(words, hint=hint, mistake=WRONG_ANSWER)


def _has(term: Term, kind: type) -> bool:
    return any(isinstance(part, kind) for part in subterms(term))
