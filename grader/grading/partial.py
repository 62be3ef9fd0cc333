"""Finishes a batch whose cases each earn their own share, so that a loop or a crash costs only its own case."""

from collections.abc import Callable

from grader.languages.runner import STOPPED, Batch, Replies

FULL_LIMIT_STOPS = 3
"""After this many stopped cases, the rest get a short limit."""
SHORT_FACTORS = 1 / 32, 1 / 8, 1 / 2
"""The shares of the usual limit that the short one may be. They are few, so that the model's time seldom changes it."""
MODEL_MARGIN = 10


def every_case(batch: Batch, replies: Replies, run: Callable[[Batch, bool], Replies]) -> Replies:
    """The replies, with the cases after each stopped one run anew. `run` is told whether to use the short limit."""
    lines: list[str] = []
    for stops in range(1, len(batch.cases) + 1):
        stop = next((n for n, line in enumerate(replies.lines) if STOPPED.search(line)), None)
        if stop is None or len(lines) + stop + 1 >= len(batch.cases):
            break
        lines += replies.lines[: stop + 1]
        rest = run(Batch(batch.probe, batch.cases[len(lines) :]), stops >= FULL_LIMIT_STOPS)
        replies = Replies(rest.text, rest.pending, replies.environment_error or rest.environment_error)
    return replies.with_lines([*lines, *replies.lines])


def short_factor(model_seconds: float, limit_seconds: float) -> float:
    """The short limit as a share of the usual one: for one case, ten times what the model takes on all of them."""
    return next(
        (factor for factor in SHORT_FACTORS if factor * limit_seconds >= MODEL_MARGIN * model_seconds), 1
    )
