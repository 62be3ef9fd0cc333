"""A smooth curve through one variable's samples, with its derivatives and how far each may be wrong."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy.interpolate import PchipInterpolator, make_interp_spline, make_lsq_spline
from scipy.ndimage import maximum_filter1d

from reference.data.dataset import Floats

DEGREE = 5
PER_PIECE = 4
"""What a piece of a spline must save in squared standard errors. Akaike's 2 leaves wiggles."""
NOISY = 1e-4
"""Noise above this share of the range means that the samples were measured, and not computed."""


@dataclass(frozen=True, eq=False)
class Curve:
    """A spline: through the samples if they are exact, and otherwise fitted by least squares."""

    times: Floats
    samples: Floats
    spline: Any
    noise: float
    """The standard deviation of a sample's error."""
    errors: Floats
    """At each sample, a bound on the spline's error."""
    spacing: Floats
    """At each sample, the time from one knot of the spline to the next."""
    smoothed: bool

    @classmethod
    def through(cls, times: Floats, samples: Floats) -> "Curve":
        known = ~np.isnan(samples)
        times, samples = times[known], samples[known]
        rough = _roughness(times, samples)
        noise = max(float(np.median(rough)) / 0.6745, _rounding(samples)) if len(times) >= 20 else 0.0
        least = 1e-12 * float(abs(samples).max())
        if noise > 1e-9 * np.ptp(samples) and (spline := _least_squares(times, samples, noise)):
            pieces = len(spline.c) - DEGREE
            width = len(times) // pieces
            # A fit is less sure at its two ends, and wherever it misses a run of samples on one side.
            from_end = np.minimum(np.arange(len(times)), np.arange(len(times))[::-1]) / width
            scatter = 3 * noise / width**0.5 * (1 + 3 * np.exp(-4 * from_end))
            half = max(width // 2, 1)
            misses = abs(np.convolve(spline(times) - samples, np.ones(half) / half, "same"))
            errors = scatter + maximum_filter1d(np.maximum(misses - 3 * noise / half**0.5, 0), 2 * width)
            return cls(times, samples, spline, noise, errors + least, np.gradient(times) * width, True)
        spline = make_interp_spline(times, samples, DEGREE if len(times) > DEGREE else 3)
        # A spline rings for some way on both sides of a corner. One of lower degree rings differently.
        middles = (times[:-1] + times[1:]) / 2
        between = abs(spline(middles) - make_interp_spline(times, samples, 3)(middles))
        errors = maximum_filter1d(np.maximum(rough, np.append(between, 0)), 5) + 3 * noise + least
        return cls(times, samples, spline, noise, errors, np.gradient(times), False)

    @property
    def is_noisy(self) -> bool:
        return self.smoothed and self.noise > NOISY * float(np.ptp(self.samples))

    def at(self, times: Floats) -> Floats:
        """Where the spline would ring, as it does beside a jump, a monotone cubic takes its place."""
        times = times.clip(self.times[0], self.times[-1])
        if self.smoothed:
            return np.asarray(self.spline(times))
        smooth, monotone = self.spline(times), PchipInterpolator(self.times, self.samples)(times)
        steps = np.diff(self.samples)
        turns = np.pad(steps[:-1] * steps[1:] < 0, 1, constant_values=True)
        interval = (np.searchsorted(self.times, times, side="right") - 1).clip(max=len(steps) - 1)
        straying = np.zeros(len(steps))
        np.maximum.at(straying, interval, abs(smooth - monotone))
        trusted = (straying <= 0.2 * abs(steps)) | (turns[:-1] | turns[1:]) & (steps != 0)
        return np.asarray(np.where(trusted[interval], smooth, monotone))

    def derivative(self, times: Floats, order: int) -> tuple[Floats, Floats]:
        """Its values, and a bound on their errors. Of order 0, it is the curve itself."""
        errors = np.interp(times, self.times, self.errors * (3 / self.spacing) ** order)
        if not order:
            values = self.at(times)
            if not self.smoothed:  # A sample is as good as its digits, however the curve runs beside it.
                errors[np.isin(times, self.times)] = 3 * self.noise + 1e-12 * abs(values).max()
        else:
            values = self.spline(times.clip(self.times[0], self.times[-1]), order)
        errors[(times < self.times[0]) | (times > self.times[-1])] = np.ptp(values)
        return values, errors


def _roughness(times: Floats, samples: Floats) -> Floats:
    """Divided differences of a high order, which leave little of a smooth curve. Noise keeps its size in them."""
    width = min(13, max(len(times) // 3, 5)) | 1
    when, what = sliding_window_view(times, width), sliding_window_view(samples, width)
    when = (when - when[:, :1]) / (when[:, -1:] - when[:, :1])
    weights = np.ones(when.shape)
    for other in range(width):
        gaps = when - when[:, [other]]
        gaps[:, other] = 1
        weights /= gaps
    rough = abs((weights * (what - what[:, :1])).sum(axis=1)) / np.linalg.norm(weights, axis=1)
    return np.pad(rough, width // 2, mode="edge")


def _rounding(samples: Floats) -> float:
    """The noise that rounding adds. Where a slow signal repeats a value, differences do not show it."""
    distinct = np.unique(samples)
    if len(distinct) <= 10 or np.diff(samples).all():
        return 0.0
    return float(np.diff(distinct).min()) / 12**0.5


def _least_squares(times: Floats, samples: Floats, noise: float) -> Any:
    """The spline of least cost, or ``None`` if none comes as near as the noise allows."""
    count, best, least = len(times), None, np.inf
    pieces, best_pieces = 1, count
    while 3 * pieces + DEGREE <= count and pieces < 3 * best_pieces + 10:
        inner = times[np.linspace(0, count - 1, pieces + 1).round().astype(int)]
        spline = make_lsq_spline(times, samples, np.pad(inner, DEGREE, mode="edge"), DEGREE)
        misfit = float(np.sum((spline(times) - samples) ** 2)) / noise**2
        if (cost := misfit + PER_PIECE * pieces) < least and misfit < 4 * count:
            best, best_pieces, least = spline, pieces, cost
        pieces += 1 + pieces // 3
    return best
