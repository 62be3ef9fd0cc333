"""For a judge of all cases together: naming a mistake by its signs in all of a student's answers."""

from collections.abc import Callable, Mapping, Sequence

from grader.authoring.checks import Trial, Wrong
from grader.results import Mistake

Sign = Callable[[Sequence[Trial]], object]
"""The type of a test for `judge_all`. Given all the trials, it says whether they point to some mistake."""


def judge_all(
    trials: Sequence[Trial], fault: Callable[[Trial], str | None], signs: Mapping[Mistake, Sign]
) -> None:
    """Judge all the cases together, and name the mistake that the answers as a whole point to.

    Args:
        trials: The judge's `trials`.
        fault: Given one trial, it returns a sentence on what is wrong, or `None`. It may raise `Wrong` itself.
        signs: For each `Mistake`, a test of all the trials. The first that holds names the mistake.

    Raises:
        Wrong: For the first trial that has a fault.

    Example:
        >>> from grader import Mistake, Trial, Wrong, always, judge_all
        >>> def fault(trial):
        ...     return None if trial.answer == trial.expected else "That is not the square."
        >>> doubles = always(lambda trial: trial.answer == 2 * trial.case[0])
        >>> try:
        ...     judge_all([Trial((2,), 4, 4), Trial((3,), 6, 9)], fault, {Mistake("doubles"): doubles})
        ... except Wrong as wrong:
        ...     print(wrong.trial.case, wrong.mistake.name)
        (3,) doubles
    """
    for trial in trials:
        try:
            if words := fault(trial):
                raise Wrong(words)
        except Wrong as wrong:
            wrong.trial = trial
            wrong.mistake = wrong.mistake or next((m for m in signs if _shows(signs[m], trials)), None)
            raise


def always(fits: Callable[[Trial], object]) -> Sign:
    """Make a test for `judge_all` that holds if every answer fits a mistake.

    Args:
        fits: Given one trial, it says whether a program with the mistake would give that answer.

    Example:
        >>> from grader import Trial, always
        >>> off_by_one = always(lambda trial: trial.answer == trial.expected + 1)
        >>> off_by_one([Trial((2,), 5, 4), Trial((3,), 10, 9)])
        True
    """
    return lambda trials: all(map(fits, trials))


def _shows(sign: Sign, trials: Sequence[Trial]) -> object:
    try:
        return sign(trials)
    except Wrong:  # A later answer is malformed.
        return False
