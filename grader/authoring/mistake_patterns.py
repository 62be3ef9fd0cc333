"""For a judge of all cases together: naming a mistake by its signs in all of a student's answers."""

from collections.abc import Callable, Mapping, Sequence

from grader.authoring.checks import Trial, Wrong
from grader.results import Mistake

Sign = Callable[[Sequence[Trial]], object]
"""Whether the answers look like those of a program with some mistake."""


def judge_all(
    trials: Sequence[Trial], fault: Callable[[Trial], str | None], signs: Mapping[Mistake, Sign]
) -> None:
    """Raise `Wrong` for the first trial with a fault, under the first mistake whose sign is there.

    `fault` says in a sentence what is wrong with an answer, if anything, or raises `Wrong` itself.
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
    """The sign that every answer fits a mistake."""
    return lambda trials: all(map(fits, trials))


def _shows(sign: Sign, trials: Sequence[Trial]) -> object:
    try:
        return sign(trials)
    except Wrong:  # A later answer is malformed.
        return False
