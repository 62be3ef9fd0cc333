"""Putting the events of several signals in one order, and reading the states off it.

Events that coincide in theory, such as a peak of position and a zero of velocity, never quite do in samples. So
each event has a window, and events that cannot be told apart in time are put at one time point.
"""

from bisect import bisect_left, insort
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise

from reference.errors import InputError
from reference.qualitative.qde.signals import Event, Signal, Stay
from reference.qualitative.qde.values import STD, State, Value, Variable


def timeline(tracks: Sequence["Track"]) -> tuple[list[float], list[State]]:
    """The time points and the middles of the intervals between them, as steps, and the state at each."""
    placed = time_points((event for track in tracks for event in track.events()), tracks[0].signal.last)
    points = sorted(set(placed.values()))
    moments = [moment for a, b in pairwise(points) for moment in (a, (a + b) / 2)] + points[-1:]
    return moments, list(zip(*(track.values(moments, placed) for track in tracks), strict=True))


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

    def __init__(self, variable: Variable, signal: Signal, levels: Mapping[int, float]) -> None:
        self.variable, self.signal = variable, signal
        self.lowest, self.levels = min(levels), list(levels.values())
        self.at_landmarks = sorted(stay for level in self.levels for stay in signal.stays_at(level))
        self.steady = signal.steady_stays()

    def events(self) -> list[Event]:
        return [event for stay in self.at_landmarks + self.steady for event in (stay.arrival, stay.departure)]

    def limit(self, last: Value) -> Value:
        """The value at which it comes to rest, from its last."""
        ahead = last.magnitude + last.direction
        place = (ahead - self.lowest) // 2
        if ahead % 2 == 0 and 0 <= place < len(self.levels) and self.signal.tends_to(self.levels[place]):
            return Value(ahead, STD)
        return Value(last.magnitude, STD)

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
