"""Measured quantities with known errors, and whether they add up or rise together."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np

from reference.data.dataset import Floats
from reference.qualitative.qde.constraints import Bools

SLACK, SLACK_OF_RATES = 1e-4, 4e-3
"""By what share an equation may fail beyond its known errors. Solvers make smooth errors, which do not show."""
VAGUE = 0.2
"""A quantity whose usual error is this share of its size would fit anything."""


@dataclass(frozen=True, eq=False)
class Series:
    """A quantity at each sampled time, with bounds on its errors, and its derivative if that is known."""

    values: Floats
    errors: Floats
    rate: "Series | None" = None
    slack: float = SLACK

    def __neg__(self) -> "Series":
        return Series(-self.values, self.errors, self.rate and -self.rate, self.slack)

    def __add__(self, other: "Series") -> "Series":
        rate = self.rate and other.rate and self.rate + other.rate
        return Series(self.values + other.values, self.errors + other.errors, rate, self._slack(other))

    def __sub__(self, other: "Series") -> "Series":
        return self + -other

    def __mul__(self, other: "Series") -> "Series":
        errors = abs(self.values) * other.errors + abs(other.values) * self.errors
        return Series(self.values * other.values, errors, None, self._slack(other))

    def over(self, other: "Series") -> "Series | None":
        """The quotient, if the divisor keeps clear of 0."""
        if (abs(other.values) <= 4 * other.errors).any() or np.ptp(np.sign(other.values)):
            return None
        return self * Series(1 / other.values, other.errors / other.values**2, None, other.slack)

    def where(self, kept: Bools) -> "Series":
        return Series(self.values[kept], self.errors[kept], self.rate and self.rate.where(kept), self.slack)

    def _slack(self, other: "Series") -> float:
        return max(self.slack, other.slack)


def is_sum(terms: Sequence[Series], total: Series, *, scaled: bool) -> bool:
    """Do the terms add up to the total? If ``scaled``, each may have a positive factor. All must be needed."""
    if any(map(is_vague, (*terms, total))):
        return False
    values, errors = np.array([term.values for term in terms]), np.array([term.errors for term in terms])
    factors, size = np.ones(len(terms)), _rms(total.values)
    slack = max(part.slack for part in (*terms, total)) * size
    if scaled:
        sizes = np.array([_rms(term.values) for term in terms])
        weights = 1 / (total.errors + size / sizes @ errors + slack)
        factors = np.linalg.lstsq((values * weights).T / sizes, total.values * weights)[0] / sizes
        if factors.min() <= 0:
            return False
    # The bounds are about three standard errors.
    if _rms((factors @ values - total.values) / (0.6 * (factors @ errors + total.errors) + slack)) > 1:
        return False
    if len(terms) == 1:
        return True
    if min(factor * _rms(term.values) for factor, term in zip(factors, terms, strict=True)) < 10 * slack:
        return False
    pairs = combinations((*terms, total), 2) if scaled else ()
    return not any(is_sum([a], b, scaled=True) or is_sum([-a], b, scaled=True) for a, b in pairs)


def is_linear(x: Series, y: Series) -> bool:
    """Is y a rising straight line in x?"""
    x, y = (replace(series, values=series.values - series.values.mean()) for series in (x, y))
    return is_sum([x], y, scaled=True)


def is_increasing(x: Series, y: Series) -> bool:
    """Is y a function of x that rises all the way?"""
    if is_vague(x, np.ptp(x.values)) or is_vague(y, np.ptp(y.values)):
        return False
    return _rises_with(x, y) and _rises_with(y, x)


def _rises_with(x: Series, y: Series) -> bool:
    """Of two samples, the one with the greater x has no less a y. If x is far greater, y is greater."""
    x_margin, y_margin = (1.5 * s.errors + s.slack / 4 * np.ptp(s.values) for s in (x, y))
    order = np.argsort(x.values + x_margin)
    ends = (x.values + x_margin)[order]

    def highest_before(limits: Floats, heights: Floats) -> Floats:
        return np.append(-np.inf, np.maximum.accumulate(heights[order]))[np.searchsorted(ends, limits)]

    if (highest_before(x.values - x_margin, y.values - y_margin) > y.values + y_margin).any():
        return False
    # A curve may be as flat as a cube is at 0, and still rise.
    error = float(np.median(y.errors)) + 1e-7 * np.ptp(y.values)
    far = 2 * (error / np.ptp(y.values)) ** (1 / 3) * np.ptp(x.values)
    sure = y.errors <= 4 * error
    earlier = highest_before(x.values - x_margin - far, np.where(sure, y.values, -np.inf))
    return not (earlier + error / 4 > y.values)[sure].any()


def meets_origin(x: Series, y: Series) -> bool:
    """Does an increasing function pass through (0, 0)? It must reach that point, and keep out of two quadrants."""
    x_sign, y_sign = (
        np.sign(s.values) * (abs(s.values) > 1.5 * s.errors + s.slack / 4 * np.ptp(s.values)) for s in (x, y)
    )
    if (x_sign * y_sign < 0).any():
        return False
    if np.ptp(x_sign) < 2 and not ((x_sign == 0) & (y_sign == 0)).any():
        return False
    # The samples may step over 0. Then the line between the two that are nearest to it must pass close by.
    order = np.argsort(x.values)
    place = int(np.searchsorted(x.values[order], 0).clip(1, len(order) - 1))
    near = order[place - 1 : place + 1]
    margin = 1.5 * y.errors[near].max() + y.slack * np.ptp(y.values) + np.ptp(y.values[near]) / 10
    margin += x.errors[near].max() * np.ptp(y.values) / np.ptp(x.values)
    return bool(abs(np.interp(0, x.values[near], y.values[near])) <= margin)


def is_vague(x: Series, size: float | None = None) -> bool:
    return float(np.median(x.errors)) >= VAGUE * (_rms(x.values) if size is None else size / 2)


def _rms(values: Floats) -> float:
    return float(np.sqrt(values @ values / len(values)))
