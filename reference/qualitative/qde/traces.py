"""Turning a numeric trace into a qualitative behaviour, as far as it can be trusted."""

import warnings
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from reference.data.dataset import Floats
from reference.errors import InputError
from reference.qualitative.qde.curves import Curve
from reference.qualitative.qde.genmodel import laws
from reference.qualitative.qde.inventions import derivative
from reference.qualitative.qde.measurements import Measurements, Trace
from reference.qualitative.qde.model import Model
from reference.qualitative.qde.signals import FINEST, Signal
from reference.qualitative.qde.simulation import at_rest
from reference.qualitative.qde.timeline import Track, timeline
from reference.qualitative.qde.values import Behaviour, State, Variable

Levels = Mapping[str, Mapping[str, float]]
"""The numbers that landmarks other than 0 stand for, by the variable's name and then the landmark's."""

FEWEST_SAMPLES = 5
STEPS_A_SAMPLE, FEWEST_STEPS, MOST_STEPS = 20, 4000, 100_000


class Resolution(NamedTuple):
    tolerance: float
    """The share of a variable's range that is ignored."""
    blur: float
    """The time by which any event may be out, in samples."""


FOR_NOISE = Resolution(0.01, 1)
FOR_EXACT_NUMBERS = Resolution(FINEST, 0.05), Resolution(1e-4, 0.25), Resolution(1e-3, 1), FOR_NOISE


class Stretch(NamedTuple):
    """The states of a run from one time to another."""

    states: Behaviour
    start: float
    end: float


def abstract(
    variables: Sequence[Variable],
    times: ArrayLike,
    samples: Mapping[str, ArrayLike],
    levels: Levels | None = None,
    tolerance: float | None = None,
) -> Trace:
    """The states of one run. NaN is unknown. If only a part of the run gives reliable states, it warns.

    Noise is ignored, and so are differences of less than ``tolerance`` times a variable's range. By default that
    is 0.01 if there is noise, and otherwise the least at which the states agree with the numbers.

    >>> from reference.qualitative.qde import state_text
    >>> t, height = np.linspace(0, 1.5, 100), [Variable("h")]
    >>> [state_text(height, state) for state in abstract(height, t, {"h": t * (2 - t)})]
    ['0/inc', '+/inc', '+/std', '+/dec']
    """
    trace = read_trace(variables, times, samples, levels, tolerance)
    if trace.remark:
        warnings.warn(trace.remark, stacklevel=2)
    return trace


def read_trace(
    variables: Sequence[Variable],
    times: ArrayLike,
    samples: Mapping[str, ArrayLike],
    levels: Levels | None = None,
    tolerance: float | None = None,
) -> Trace:
    """As ``abstract``, but the caller shows the trace's ``remark``."""
    times = np.asarray(times, np.float64)
    if tolerance is not None and not 0 < tolerance < 0.25:
        raise InputError(
            f"The tolerance is a share of a variable's range, above 0 and below 0.25, not {tolerance}."
        )
    if not np.all(np.diff(times) > 0):
        raise InputError("The times of a run must all be known, and each must be later than the one before.")
    curves = {v.name: _curve(v.name, times, samples[v.name]) for v in variables}
    numbers = {v.name: _numbers(v, (levels or {}).get(v.name, {})) for v in variables}
    known = _evident_model(variables, Measurements.of([curves], numbers))
    times = times[
        (times >= max(c.times[0] for c in curves.values()))
        & (times <= min(c.times[-1] for c in curves.values()))
    ]
    if len(times) < FEWEST_SAMPLES:
        raise InputError(
            f"A run needs at least {FEWEST_SAMPLES} rows over which all the variables are measured."
        )
    count = max(len(times), min(max(len(times) * STEPS_A_SAMPLE, FEWEST_STEPS), MOST_STEPS))
    steps = np.interp(np.linspace(0, len(times) - 1, count), np.arange(len(times)), times)

    def is_whole(stretch: Stretch) -> bool:
        return bool(stretch.start <= times[1] and stretch.end >= times[-2])

    def stretches() -> Iterator[Stretch]:
        """From the finest resolution to the coarsest, until one gives the whole run."""
        resolutions = [FOR_NOISE] if any(curve.is_noisy for curve in curves.values()) else FOR_EXACT_NUMBERS
        for share, blur in resolutions:
            width = int(np.ceil(blur * count / len(times)))
            tracks = [
                Track(v, Signal.of(curves[v.name], steps, tolerance or share, width), numbers[v.name])
                for v in variables
            ]
            yield (stretch := _reliable_stretch(tracks, steps, known))
            if is_whole(stretch):
                return

    # A coarser resolution merges events that are merely close, so it must gain much to be preferred.
    found = list(stretches())
    longest = max(stretch.end - stretch.start for stretch in found)
    best = next(stretch for stretch in found if stretch.end - stretch.start >= 0.8 * longest)
    if not best.states:
        raise InputError(
            "No part of a run gives reliable states. Sample it more often, or give a larger --tolerance."
        )
    remark = ""
    if not is_whole(best):
        remark = (
            f"Of a run from time {times[0]:g} to {times[-1]:g}, only the states from {best.start:.4g} to "
            f"{best.end:.4g} are used. Beyond them, changes are too small or too close together to put in order."
        )
    return Trace(best.states, curves, numbers, remark)


def _curve(name: str, times: Floats, samples: ArrayLike) -> Curve:
    column = np.asarray(samples, np.float64)
    if column.shape != times.shape or np.isinf(column).any() or np.isfinite(column).sum() < FEWEST_SAMPLES:
        raise InputError(
            f"{name!r} needs a finite value, or NaN, for each time, and at least {FEWEST_SAMPLES} values in each run."
        )
    return Curve.through(times, column)


def _numbers(variable: Variable, given: Mapping[str, float]) -> dict[int, float]:
    """What each finite landmark stands for, by its magnitude."""
    finite = [mark for mark in variable.landmarks if mark not in ("-inf", "inf")]
    numbers = {variable.position(mark): 0.0 if mark == "0" else given.get(mark, np.nan) for mark in finite}
    if not np.all(np.diff(list(numbers.values())) > 0):
        raise InputError(
            f"Each landmark of {variable.name!r} needs a number, and they must rise, as in: 0, top=5, inf."
        )
    return numbers


def _evident_model(variables: Sequence[Variable], measured: Measurements) -> list[Model]:
    """What the numbers show of the variables, and of each one's derivative. A state that breaks it is wrong."""
    models = [Model(tuple(variables), tuple(laws(variables, measured)))]
    for variable in variables:
        rate = derivative(variable, variables)
        if series := rate.series(measured):
            more = measured.with_series({rate.variable.name: series})
            about = laws((*variables, rate.variable), more, about=rate.variable.name)
            models.append(Model(tuple(variables), tuple(about), (rate.variable,)))
    return models


def _reliable_stretch(tracks: Sequence[Track], steps: Floats, known: Sequence[Model]) -> Stretch:
    """The richest series of states that are all possible, and in which no variable swings unseen."""
    moments, states = timeline(tracks)
    firsts, lasts = zip(*(track.signal.reliable_steps(track.steady) for track in tracks), strict=True)
    possible = {state: all(model.accepts(state) for model in known) for state in set(states)}
    good = [max(firsts) <= at <= min(lasts) and possible[s] for at, s in zip(moments, states, strict=True)]
    good[-1] = good[-2]  # The last point is only where the trace breaks off.
    spans = [list(group) for is_good, group in groupby(range(len(good)), good.__getitem__) if is_good]
    bounds = [(span[0], span[-1] + span[-1] % 2) for span in spans]  # Each ends with an interval.

    def richness(span: tuple[int, int]) -> tuple[int, float]:
        moving = {state for state in states[slice(*span)] if not at_rest(state)}
        return len(moving), moments[span[1]] - moments[span[0]]

    first, last = max(bounds, key=richness, default=(0, 0))
    # A behaviour starts at a time point. Any moment within an interval will do for one.
    kept = _tidied(states[first : first + first % 2] + states[first:last]) if first < last else []
    start, end = (float(steps[int(moments[place])]) for place in (first - first % 2, last))
    rest = _rest(tracks, kept[-1]) if kept and min(lasts) == len(steps) - 1 else None
    if (
        rest
        and all(model.accepts(rest) for model in known)
        and all(_only_slows(state, kept[-1], rest) for state in states[last:])
    ):
        return Stretch((*kept, rest), start, float(steps[-1]))
    return Stretch(tuple(kept), start, end)


def _rest(tracks: Sequence[Track], last: State) -> State | None:
    """The state at which the variables will come to rest, if all are settling and can get there in one step."""
    if at_rest(last) or not all(track.signal.settles() for track in tracks):
        return None
    rest = tuple(track.limit(value) for track, value in zip(tracks, last, strict=True))
    agrees = all(
        (value.magnitude == track.lowest + 2 * place) == track.signal.tends_to(level)
        for track, value in zip(tracks, rest, strict=True)
        for place, level in enumerate(track.levels)
    )
    return rest if agrees else None


def _only_slows(state: State, moving: State, rest: State) -> bool:
    """Is each variable still as it was, or else as it will be at rest?"""
    return all(
        now.magnitude in (before.magnitude, after.magnitude) and now.direction in (before.direction, 0)
        for now, before, after in zip(state, moving, rest, strict=True)
    )


def _tidied(states: Sequence[State]) -> list[State]:
    """Without the points at which nothing happens. If it ends at rest, it ends where it comes to rest."""
    kept: list[State] = []
    for point, interval in zip(states[::2], states[1::2], strict=True):
        if not kept or not kept[-1] == point == interval:
            kept += [point, interval]
    return kept[:-1] if at_rest(kept[-1]) else kept
