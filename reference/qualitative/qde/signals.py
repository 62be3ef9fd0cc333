"""Finding the moments at which one sampled signal meets a landmark, turns, stops or starts."""

from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from scipy.interpolate import PchipInterpolator
from scipy.signal import find_peaks, savgol_filter

from reference.data.dataset import Floats

FEWEST_STEPS = 4000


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
    sample: int
    """The steps from one sample to the next."""

    @classmethod
    def from_samples(cls, times: Floats, samples: Floats, tolerance: float) -> "Signal":
        """``tolerance`` is a share of the range. It is raised above whatever noise smoothing leaves."""
        known = ~np.isnan(samples)
        even = np.linspace(times[0], times[-1], len(times))
        values = PchipInterpolator(times[known], samples[known])(even)
        least = max(tolerance * float(np.ptp(values)), 1e-9 * float(abs(values).max()), 1e-300)
        # Fourth differences leave little of a smooth curve, and multiply the variance of noise by 70.
        noise = (
            float(np.median(abs(np.diff(samples[known], 4)))) / 0.6745 / 70**0.5 if known.sum() >= 20 else 0
        )
        width = int(min(2.25 * (30 * noise / least) ** 2, len(times) / 20)) | 1
        if width >= 5:
            values, noise = savgol_filter(values, width, 2), noise * (2.25 / width) ** 0.5
        steps = np.linspace(times[0], times[-1], max(len(times), FEWEST_STEPS))
        return cls(
            PchipInterpolator(even, values)(steps),
            max(least, 8 * noise),
            max(least / 10, 4 * noise),
            len(steps) // len(times),
        )

    @property
    def last(self) -> int:
        return len(self.values) - 1

    def stays_at(self, level: float) -> list[Stay]:
        """Where it is at a landmark. To leave and come back, it must go beyond twice the tolerance."""
        offset = self.values - level
        near = abs(offset) <= self.tolerance
        near[:-1] |= offset[:-1] * offset[1:] < 0
        steps, excursions = np.flatnonzero(near), np.cumsum(abs(offset) > 2 * self.tolerance)
        visits = np.split(steps, np.flatnonzero(np.diff(excursions[steps]) * (np.diff(steps) > 1)) + 1)
        return [self._stay(int(v[0]), int(v[-1]), level, self._nearest(v, level)) for v in visits if len(v)]

    def steady_stays(self) -> list[Stay]:
        """Where it is steady: at its peaks and troughs, on any shelf, and perhaps at its two ends."""
        if np.ptp(self.values) <= 2 * self.tolerance:
            return [self._stay(0, self.last, float(self.values[0]), 0)]
        turns = [
            int(step)
            for way in (1, -1)
            for step in find_peaks(way * self.values, prominence=2 * self.tolerance)[0]
        ]
        ends = [end for end in (0, self.last) if self._is_slow_at(end)]
        stays: list[Stay] = []
        for step in sorted({*turns, *ends, *self._shelves()}):
            first, last = self._near(step, self.tolerance)
            if (
                not stays
                or abs(self.values[step] - stays[-1].level) > self.tolerance
                or first > stays[-1].departure.latest
            ):
                stays.append(self._stay(first, last, float(self.values[step]), step))
        return stays

    def _shelves(self) -> list[int]:
        """The middles of stretches, a fiftieth of the trace or longer, on which it does not move at all."""
        edges = np.flatnonzero(abs(np.diff(self.values)) > 1e-9 * self.tolerance)
        flats = ((a + b) // 2 for a, b in pairwise(edges.tolist()) if b - a > self.last / 50)
        return [step for step in flats if self._is_slow_at(step)]

    def _is_slow_at(self, step: int) -> bool:
        """A line takes twice as long to go twice as far. What starts from rest takes under one and a half times."""
        (a, b), (c, d) = self._near(step, self.tolerance), self._near(step, 3 * self.tolerance)
        return d - c + 1 < 2.2 * (b - a)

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
        arrives = min(first + 3 * max(first - outer_first, 0) + self.sample, last)
        leaves = max(last - 3 * max(outer_last - last, 0) - self.sample, first)
        arrival = Event((first + arrives) // 2, first, arrives) if first else Event(0, 0, 0)
        departure = Event((leaves + last) // 2, leaves, last) if last < self.last else Event(last, last, last)
        if first == 0 or last == self.last or arrives < leaves:
            return Stay(arrival, departure, level)
        earliest, latest = self._near(likeliest, self.precision)
        touch = Event(likeliest, earliest - self.sample, latest + self.sample)
        return Stay(touch, touch, level)
