"""A ready judge for a theory: the share of held-out examples on which it agrees with the model solution."""

from collections.abc import Mapping, Sequence

from grader.authoring.checks import NOT_RUN, Number, Trial, Wrong, exact
from grader.results import Mistake

TOO_GENERAL = Mistake("too general", "It proves examples that it should not. Does a clause lack a condition?")
TOO_SPECIFIC = Mistake("too specific", "It misses examples that it should prove. Is a clause missing?")
PROVES_NOTHING = Mistake("proves no new example", "A list of the examples says nothing about any other.")


def assert_accuracy(trials: Sequence[Trial], credit: Mapping[Number, Number] | None = None) -> None:
    """Score a theory on held-out examples. Each call should succeed if and only if the model solution's does.

    A loop or an error is a wrong answer. The judge must name `trouble`, or else one loop costs all the marks.

    Args:
        trials: The judge's `trials`, one for each example.
        credit: Maps an accuracy to the credit for reaching it. Without it, every answer must be right.

    Example:
        >>> from grader import Trial, Wrong
        >>> from grader.prolog import Answers, assert_accuracy
        >>> yes, no = Answers(((),)), Answers(())
        >>> trials = [Trial(("ann",), yes, yes), Trial(("bob",), no, no), Trial(("cy",), yes, no)]
        >>> try:
        ...     assert_accuracy(trials, {0.98: 1, 0.6: 0.5})
        ... except Wrong as wrong:
        ...     print(wrong, wrong.credit)
        It is right on 2 of 3 unseen examples. 1/2
    """
    wrong = [trial for trial in trials if _answer(trial) is not bool(trial.expected)]
    accuracy = exact(len(trials) - len(wrong)) / len(trials)
    earned = max((share for least, share in (credit or {}).items() if accuracy >= exact(least)), default=0)
    if not wrong or earned >= 1:
        return
    shown = next((trial for trial in wrong if trial.answers is not NOT_RUN), wrong[0])
    words = f"It is right on {len(trials) - len(wrong)} of {len(trials)} unseen examples."
    if shown.answers is not NOT_RUN and not shown.answers and (trouble := shown.answers.trouble):
        raise Wrong(f"{words} {trouble}", mistake=trouble.mistake, credit=earned, trial=shown)
    mistake = TOO_GENERAL if shown.answers else TOO_SPECIFIC
    if not any(trial.answers for trial in trials):
        mistake = PROVES_NOTHING
    raise Wrong(words, mistake=mistake, credit=earned, trial=shown)


def _answer(trial: Trial) -> bool | None:
    """Whether the call succeeded, or `None` if it neither succeeded nor failed."""
    if trial.answers:
        return True
    return None if trial.answers is NOT_RUN or trial.answers.trouble else False
