"""Finding the moments at which one sampled signal meets a landmark, turns, stops or starts."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from scipy.signal import find_peaks

from reference.data.dataset import Floats
from reference.qualitative.qde.curves import Curve

FINEST = 1e-5
SETTLED = 0.01
"""A signal that is slowing down within this share of its range from its last value has all but come to rest."""


class Event(NamedTuple):
    """It is most likely at step ``time``, and cannot be told from any other between ``earliest`` and ``latest``."""

    time: int
    earliest: int
    latest: int


class Stay(NamedTuple):
    """A signal is at a level from one event to another. They are the same event if it only touches the level."""

    arrival: Event
    departure: Event
    level: float


@dataclass(frozen=True)
class Signal:
    """Smooth values at even steps. Those that differ by no more than the ``tolerance`` are the same."""

    values: Floats
    tolerance: float
    precision: float
    """A smaller difference, which is still more than noise. It bounds the time of a peak or a crossing."""
    blur: int
    """The steps by which any event may be out."""
    doubt: Floats
    """At each step, how far the values may be wrong because there was no sample there."""
    still_ends: tuple[bool, bool] | None
    """Whether the slope is 0 at the start, and at the end. With noise, the slope does not tell."""
    is_sharp: bool
    """Whether the numbers are exact, and nothing was asked to be ignored."""

    @classmethod
    def of(cls, curve: Curve, steps: Floats, tolerance: float, blur: int) -> "Signal":
        """``tolerance`` is a share of the range. It is raised above whatever noise smoothing leaves."""
        values = curve.at(steps)
        span = float(np.ptp(values))
        least = max(tolerance * span, 1e-9 * float(abs(values).max()), 1e-300)
        error = float(np.median(curve.errors)) if curve.smoothed else 3 * curve.noise
        between = np.interp(steps, curve.times, curve.errors) + np.pad(abs(np.diff(values, 2)), 1)
        slopes, slope_errors = curve.derivative(steps[[0, -1]], 1)
        # A slope is 0 if the curve is so bent that it would turn within the blur.
        bends = abs(curve.derivative(steps[[0, -1]], 2)[0]) * blur * (steps[1] - steps[0])
        at_start, at_end = (abs(slopes) <= np.maximum(slope_errors, bends)).tolist()
        return cls(
            values,
            max(least, 2 * error),
            max(least / 10, error),
            blur,
            np.minimum(between, 1e-3 * span),
            None if curve.is_noisy else (at_start, at_end),
            not curve.is_noisy and tolerance <= FINEST,
        )

    @property
    def last(self) -> int:
        return len(self.values) - 1

    def stays_at(self, level: float) -> list[Stay]:
        """Where it is at a landmark. To leave and come back, it must go beyond twice the tolerance."""
        offset = self.values - level
        near = abs(offset) <= self.tolerance + self.doubt
        near[:-1] |= offset[:-1] * offset[1:] < 0
        steps, excursions = np.flatnonzero(near), np.cumsum(abs(offset) > 2 * self.tolerance + self.doubt)
        visits = np.split(steps, np.flatnonzero(np.diff(excursions[steps]) * (np.diff(steps) > 1)) + 1)
        return [
            self._stay(int(visit[0]), int(visit[-1]), level, self._nearest(visit, level))
            for visit in visits
            if len(visit) and not self._is_tail(int(visit[0]), int(visit[-1]), level)
        ]

    def steady_stays(self) -> list[Stay]:
        """Where it is steady: at its peaks and troughs, on any shelf, and perhaps at its two ends."""
        if np.ptp(self.values) <= 2 * self.tolerance:
            return [self._stay(0, self.last, float(self.values[0]), 0)]
        turns = [
            int(step)
            for way in (1, -1)
            for step in find_peaks(way * self.values, prominence=2 * self.tolerance)[0]
        ]
        still = self.still_ends or (False, False)
        ends = [
            end
            for end, is_still in zip((0, self.last), still, strict=True)
            if is_still or self._is_slow_at(end, self.tolerance)
        ]
        stays: list[Stay] = []
        for step in sorted({*turns, *ends, *self._shelves()}):
            first, last = self._near(step, self.tolerance)
            if step in ends and self._is_tail(first, last):
                continue
            if (
                not stays
                or abs(self.values[step] - stays[-1].level) > self.tolerance
                or first > stays[-1].departure.latest
            ):
                stays.append(self._stay(first, last, float(self.values[step]), step))
        return stays

    def reliable_steps(self, steady: Sequence[Stay]) -> tuple[int, int]:
        """The first and the last. Swings that grow out of the tolerance, or die away into it, go on unseen."""
        levels = np.array([stay.level for stay in steady])
        swings = abs(np.diff(levels))
        clear = np.flatnonzero(swings > 6 * self.tolerance)
        if len(steady) < 4 or not len(clear):
            return 0, self.last
        grows = clear[0] > 0 or (self._creeps(0) and swings[0] < swings[1] / 2)
        fades = clear[-1] < len(swings) - 1 or (self._creeps(self.last) and swings[-1] < swings[-2] / 2)
        return (
            steady[max(clear[0], 1)].arrival.earliest if grows else 0,
            steady[min(clear[-1] + 1, len(steady) - 2)].arrival.earliest if fades else self.last,
        )

    def settles(self) -> bool:
        return self._creeps(self.last) or self._is_slow_at(self.last, self._settled)

    def tends_to(self, level: float) -> bool:
        """Is it at this level in the end, or near it and not yet settled beside it?"""
        gap, before = abs(self.values[[self.last, self.last * 9 // 10]] - level)
        return bool(gap <= self.tolerance or (gap <= self._settled and abs(gap - before) > 0.08 * before))

    @property
    def _settled(self) -> float:
        return max(SETTLED * float(np.ptp(self.values)), self.tolerance)

    def _creeps(self, end: int) -> bool:
        """Does it keep still for a twentieth of the trace at one end?"""
        first, last = self._near(end, 2 * self.tolerance)
        return last - first >= self.last / 20

    def _is_tail(self, first: int, last: int, level: float | None = None) -> bool:
        """Is this the flat end of an exponential? Exact numbers show that it never stops, nor reaches its level."""
        if not self.is_sharp or last - first < 4 or (first > 0) == (last < self.last):
            return False
        inwards = self.values[first : last + 1][:: -1 if first else 1]
        steps = np.diff(inwards) * np.sign(inwards[-1] - inwards[0])
        if level is not None:
            return bool(steps.min() > 0 and (inwards[0] - level) / (inwards[1] - inwards[0]) > 2)
        return bool(steps.min() > 0 and steps[1] < 1.5 * steps[0])

    def _shelves(self) -> list[int]:
        """The middles of stretches, a fiftieth of the trace or longer, on which it does not move at all."""
        edges = np.flatnonzero(abs(np.diff(self.values)) > 1e-9 * self.tolerance)
        flats = ((a + b) // 2 for a, b in pairwise(edges.tolist()) if b - a > self.last / 50)
        return [step for step in flats if self._is_slow_at(step, self.tolerance)]

    def _is_slow_at(self, step: int, distance: float) -> bool:
        """A line takes twice as long to go twice as far. What starts from rest takes under one and a half times."""
        (a, b), (c, d) = self._near(step, distance), self._near(step, 3 * distance)
        return d - c + 1 < 2.2 * (b - a) and b - a > 2

    def _near(self, step: int, distance: float) -> tuple[int, int]:
        """The first and last steps of the stretch round this one that keeps within a distance of it."""
        reach = 64
        while True:
            start = max(step - reach, 0)
            far = start + np.flatnonzero(
                abs(self.values[start : step + reach] - self.values[step]) > distance
            )
            before, after = far[far < step], far[far > step]
            if (len(before) and len(after)) or reach > self.last:
                return int(before.max(initial=-1)) + 1, int(after.min(initial=self.last + 1)) - 1
            reach *= 8

    def _nearest(self, steps: np.ndarray, level: float) -> int:
        return int(steps[abs(self.values[steps] - level).argmin()])

    def _stay(self, first: int, last: int, level: float, likeliest: int) -> Stay:
        """A signal that creeps up to a level may arrive long after it comes near. One that rushes up is soon there."""
        middle = (first + last) // 2
        outer_first, outer_last = self._near(middle, 4 * self.tolerance)
        arrives = min(first + 3 * max(first - outer_first, 0) + self.blur, last)
        leaves = max(last - 3 * max(outer_last - last, 0) - self.blur, first)
        arrival = Event((first + arrives) // 2, first, arrives) if first else Event(0, 0, 0)
        departure = Event((leaves + last) // 2, leaves, last) if last < self.last else Event(last, last, last)
        if first == 0 or last == self.last or arrives < leaves:
            return Stay(arrival, departure, level)
        earliest, latest = self._near(likeliest, self.precision)
        touch = Event(likeliest, earliest - self.blur, latest + self.blur)
        return Stay(touch, touch, level)
