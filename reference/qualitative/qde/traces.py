"""Turning a numeric trace into a qualitative behaviour.

Events that coincide in theory, such as a peak of position and a zero of velocity, never quite do in samples. So
each event has a window, and events that cannot be told apart in time are put at one time point.
"""

from bisect import bisect_left, insort
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from reference.errors import InputError
from reference.qualitative.qde.signals import Event, Signal, Stay
from reference.qualitative.qde.simulation import at_rest
from reference.qualitative.qde.values import STD, Behaviour, State, Value, Variable

Levels = Mapping[str, Mapping[str, float]]
"""The numbers that landmarks other than 0 stand for, by the variable's name and then the landmark's."""

FEWEST_SAMPLES = 5


def abstract(
    variables: Sequence[Variable],
    times: ArrayLike,
    samples: Mapping[str, ArrayLike],
    levels: Levels | None = None,
    tolerance: float = 0.01,
) -> Behaviour:
    """Differences of less than ``tolerance`` times a variable's range are ignored, as is noise. NaN is unknown.

    >>> from reference.qualitative.qde import state_text
    >>> t, height = np.linspace(0, 1.5, 100), [Variable("h")]
    >>> [state_text(height, state) for state in abstract(height, t, {"h": t * (2 - t)})]
    ['0/inc', '+/inc', '+/std', '+/dec']
    """
    times = np.asarray(times, np.float64)
    if not 0 < tolerance < 0.25:
        raise InputError(
            f"The tolerance is a share of a variable's range, above 0 and below 0.25, not {tolerance}."
        )
    if not np.all(np.diff(times) > 0):
        raise InputError("The times of a run must all be known, and each must be later than the one before.")
    tracks = []
    for variable in variables:
        column = np.asarray(samples[variable.name], np.float64)
        if (
            column.shape != times.shape
            or np.isinf(column).any()
            or np.isfinite(column).sum() < FEWEST_SAMPLES
        ):
            raise InputError(
                f"{variable.name!r} needs a finite value, or NaN, for each time, and at least {FEWEST_SAMPLES} "
                "values in each run."
            )
        signal = Signal.from_samples(times, column, tolerance)
        tracks.append(Track(variable, signal, (levels or {}).get(variable.name, {})))
    placed = time_points((event for track in tracks for event in track.events()), tracks[0].signal.last)
    points = sorted(set(placed.values()))
    moments = [moment for a, b in pairwise(points) for moment in (a, (a + b) / 2)] + points[-1:]
    return _tidied(list(zip(*(track.values(moments, placed) for track in tracks), strict=True)))


def time_points(events: Iterable[Event], last: int) -> dict[Event, int]:
    """The sharpest events are placed first. Each other joins the nearest one whose window meets its own.

    One that meets none, and may not even have happened by the end of the trace, is put at the end.
    """
    founders = [Event(0, 0, 0)]
    placed = {Event(0, 0, 0): 0, Event(last, last, last): last}
    for event in sorted(
        set(events) - placed.keys(), key=lambda e: (e.latest >= last, e.latest - e.earliest, e)
    ):
        after = bisect_left(founders, event)
        beside = founders[max(after - 1, 0) : after + 1]
        if met := [
            other for other in beside if other.earliest <= event.latest and event.earliest <= other.latest
        ]:
            placed[event] = (
                0 if event.earliest <= 0 else min(met, key=lambda other: abs(other.time - event.time)).time
            )
        elif event.latest >= last:
            placed[event] = last
        else:
            insort(founders, event)
            placed[event] = event.time
    return placed


class Track:
    """One variable through one run."""

    def __init__(self, variable: Variable, signal: Signal, levels: Mapping[str, float]) -> None:
        self.variable, self.signal = variable, signal
        finite = [mark for mark in variable.landmarks if mark not in ("-inf", "inf")]
        self.levels = [0.0 if mark == "0" else levels.get(mark, np.nan) for mark in finite]
        if not np.all(np.diff(self.levels) > 0):
            raise InputError(
                f"Each landmark of {variable.name!r} needs a number, and they must rise, as in: 0, top=5, inf."
            )
        self.lowest = variable.position(finite[0])
        self.at_landmarks = sorted(stay for level in self.levels for stay in signal.stays_at(level))
        self.steady = signal.steady_stays()

    def events(self) -> list[Event]:
        return [event for stay in self.at_landmarks + self.steady for event in (stay.arrival, stay.departure)]

    def values(self, moments: Sequence[float], placed: Mapping[Event, int]) -> list[Value]:
        magnitudes = self._through(moments, placed, self.at_landmarks, magnitude=True)
        if stray := set(magnitudes) - set(self.variable.magnitudes):
            side = "below its lowest" if min(stray) < self.lowest else "above its highest"
            raise InputError(
                f"{self.variable.name!r} goes {side} landmark. Add -inf or inf to its landmarks."
            )
        return list(map(Value, magnitudes, self._through(moments, placed, self.steady, magnitude=False)))

    def _through(
        self, moments: Sequence[float], placed: Mapping[Event, int], stays: Sequence[Stay], *, magnitude: bool
    ) -> list[int]:
        """The magnitude, or else the direction, at each moment. It is constant during a stay, and between two."""
        departures, values, found = [placed[stay.departure] for stay in stays], self.signal.values, []
        for moment in moments:
            following = bisect_left(departures, moment)
            if following < len(stays) and placed[stays[following].arrival] <= moment:
                found.append(
                    self.lowest + 2 * self.levels.index(stays[following].level) if magnitude else STD
                )
                continue
            start = stays[following - 1].departure.latest if following else 0
            end = stays[following].arrival.earliest if following < len(stays) else self.signal.last
            if magnitude:
                found.append(self.lowest - 1 + 2 * bisect_left(self.levels, values[(start + end) // 2]))
            else:
                before = stays[following - 1].level if following else values[0]
                found.append(
                    1 if (stays[following].level if following < len(stays) else values[-1]) > before else -1
                )
        return found


def _tidied(states: list[State]) -> Behaviour:
    """Without the points at which nothing happens, or the last, where the trace merely breaks off."""
    kept = states[:1]
    for interval, point in zip(states[1::2], states[2::2], strict=True):
        if len(kept) > 1 and kept[-2] == kept[-1] == interval:
            del kept[-2:]
        kept += [interval, point]
    if len(kept) > 2 and at_rest(kept[-2]):
        return tuple(kept[:-2])
    return tuple(kept if at_rest(kept[-1]) else kept[:-1])
