"""Testing constraints against the numbers of traces.

Signs alone cannot tell a law from a coincidence: while three variables all rise, any one may be the sum or the
product of the others. So where there are numbers, the learners use only constraints that the numbers bear out.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Self

import numpy as np

from reference.data.dataset import Floats, Ints
from reference.qualitative.qde.constraints import Constraint, Guard, Kind
from reference.qualitative.qde.series import (
    SLACK,
    SLACK_OF_RATES,
    VAGUE,
    Series,
    is_increasing,
    is_linear,
    is_sum,
    meets_origin,
)
from reference.qualitative.qde.values import Behaviour, State

if TYPE_CHECKING:
    from reference.qualitative.qde.curves import Curve

MOST_SAMPLES, FEWEST_SAMPLES = 2000, 5  # the most from one run, and the fewest that can bear anything out


@dataclass(frozen=True, eq=False)
class Measurements:
    """All the runs of one system, end to end. A constraint must hold in all of them with the same factors."""

    series: Mapping[str, Series]
    runs: Ints
    """The run that each sample is from."""
    steps: Floats
    """The time from each sample to the next."""
    levels: Mapping[str, Mapping[int, float]]
    """The number that each landmark stands for, by its variable's name and its magnitude."""
    _known: dict[tuple[object, ...], bool] = field(default_factory=dict, repr=False)

    @classmethod
    def of(
        cls, runs: Sequence[Mapping[str, "Curve"]], levels: Mapping[str, Mapping[int, float]]
    ) -> "Measurements":
        sampled = [np.unique(np.concatenate([curve.times for curve in run.values()])) for run in runs]
        strides = [slice(None, None, -(-len(times) // MOST_SAMPLES)) for times in sampled]
        chosen = [times[stride] for times, stride in zip(sampled, strides, strict=True)]

        def joined(name: str, order: int) -> Series:
            parts = (run[name].derivative(times, order) for run, times in zip(runs, chosen, strict=True))
            values, errors = map(np.concatenate, zip(*parts, strict=True))
            rate = joined(name, order + 1) if order < 2 else None
            return Series(values, errors, rate, SLACK_OF_RATES if order else SLACK)

        steps = [np.gradient(times)[stride] for times, stride in zip(sampled, strides, strict=True)]
        numbers = np.repeat(np.arange(len(runs)), list(map(len, chosen)))
        return cls({name: joined(name, 0) for name in runs[0]}, numbers, np.concatenate(steps), levels)

    def with_series(self, more: Mapping[str, Series]) -> "Measurements":
        return replace(self, series={**self.series, **more})

    def within(self, guard: Guard) -> "Measurements":
        """The samples that are certainly in an operating region."""
        x = self.series[guard.names[0]]
        offset = x.values - self.levels[guard.names[0]][guard.landmark]
        kept = np.isin(np.sign(offset) * (abs(offset) > x.errors), guard.sides)
        series = {name: whole.where(kept) for name, whole in self.series.items()}
        return Measurements(series, self.runs[kept], self.steps[kept], self.levels)

    def confirm(self, constraint: Constraint) -> Constraint | None:
        """The constraint, if the numbers bear it out. An M+ or M- gains ``(0,0)`` if they bear that out too."""
        if not self._test(constraint.kind, constraint.names):
            return None
        if constraint.kind in ("M+", "M-") and self._test(constraint.kind, constraint.names, strictly=True):
            return replace(constraint, corresponding=constraint.corresponding | {(0, 0)})
        return constraint

    def may_be_chance(self, constraint: Constraint) -> bool:
        """Any two variables that each go one way are M+ or M-. It says more if they retrace a path, or are linear."""
        if constraint.kind not in ("M+", "M-"):
            return False
        x, y = (self.series[name] for name in constraint.names)
        if is_linear(x, y if constraint.kind == "M+" else -y):
            return False
        # Count the times that it passes each of some heights.
        heights = np.linspace(x.values.min(), x.values.max(), 12)[1:-1, None]
        sides = np.sign(x.values - heights) * (abs(x.values - heights) > x.errors)
        passes = [
            np.count_nonzero(np.diff(side[side != 0]) * (np.diff(self.runs[side != 0]) == 0))
            for side in sides
        ]
        return bool(np.count_nonzero(np.array(passes) > 1) < 2)

    def is_exact(self, constraint: Constraint) -> bool:
        """Does a confirmed constraint hold as it is written, and not only up to positive factors?"""
        return constraint.kind in ("M+", "M-") or self._test(constraint.kind, constraint.names, strictly=True)

    def _test(self, kind: Kind, names: Sequence[str], *, strictly: bool = False) -> bool:
        series = [self.series[name] for name in names]
        if (key := (kind, strictly, *series)) not in self._known:
            self._known[key] = len(self.runs) >= FEWEST_SAMPLES and self._holds(kind, series, strictly)
        return self._known[key]

    def _holds(self, kind: Kind, series: Sequence[Series], strictly: bool) -> bool:
        match kind, series:
            case "const", [x]:
                return self._is_constant(x)
            case "deriv", [x, y]:
                return x.rate is not None and any(
                    is_sum([form], y, scaled=not strictly) for form in self._as_stepped(x.rate)
                )
            case "minus", [x, y]:
                return is_sum([-x], y, scaled=False)
            case "M+" | "M-", [x, y]:
                y = y if kind == "M+" else -y
                if strictly:
                    return is_sum([x], y, scaled=True) or meets_origin(x, y)
                moves = not (self._is_constant(x) or self._is_constant(y))
                return (
                    moves
                    and not self._starts_alone(x, y)
                    and not self._starts_alone(y, x)
                    and is_increasing(x, y)
                )
            case "add", [x, y, z]:
                return is_sum([x, y], z, scaled=False) or (not strictly and is_sum([x, y], z, scaled=True))
            case "mult", [x, y, z]:
                # With a free factor, any constant would do for a constant one.
                free = not (strictly or self._is_constant(x) or self._is_constant(y))
                return is_sum([x * y], z, scaled=free)
        return False

    def _starts_alone(self, x: Series, y: Series) -> bool:
        """Does a run begin with x moving and y steady? Then, like speed and distance in a fall, they are no M+."""
        if x.rate is None or y.rate is None:
            return False
        moving, steady = (abs(rate.values[self._starts]) for rate in (x.rate, y.rate))
        is_moving = moving > x.rate.errors[self._starts] + 0.05 * abs(x.rate.values).max()
        return bool(
            (is_moving & (steady + y.rate.errors[self._starts] < 1e-3 * abs(y.rate.values).max())).any()
        )

    @cached_property
    def _starts(self) -> Ints:
        return np.flatnonzero(np.diff(self.runs, prepend=-1))

    def _as_stepped(self, rate: Series) -> list[Series]:
        """A derivative, and the same half a sample later and earlier, which is where Euler's methods have it."""
        if rate.rate is None:
            return [rate]
        return [
            replace(rate, values=rate.values + lag * self.steps * rate.rate.values) for lag in (0, 0.5, -0.5)
        ]

    def _is_constant(self, x: Series) -> bool:
        """Within each run. A derivative must be known well throughout, or it could hide a jump."""
        starts = self._starts
        margin = x.errors + (x.slack - SLACK) * abs(x.values)
        low, high = (
            np.maximum.reduceat(x.values - margin, starts),
            np.minimum.reduceat(x.values + margin, starts),
        )
        return bool((low <= high).all()) and (
            x.slack == SLACK or bool((x.errors < VAGUE * abs(x.values)).all())
        )


class Trace(tuple[State, ...]):
    """A behaviour that was read from numbers, and keeps them."""

    curves: Mapping[str, "Curve"]
    levels: Mapping[str, Mapping[int, float]]
    remark: str
    """Says so, if the behaviour covers only a part of the run."""

    def __new__(
        cls,
        states: Iterable[State],
        curves: Mapping[str, "Curve"] | None = None,
        levels: Mapping[str, Mapping[int, float]] | None = None,
        remark: str = "",
    ) -> Self:
        trace = super().__new__(cls, states)
        trace.curves, trace.levels, trace.remark = curves or {}, levels or {}, remark
        return trace


def measurements(behaviours: Sequence[Behaviour]) -> Measurements | None:
    """The numbers behind some behaviours, if all of them were read from numbers."""
    traces = [behaviour for behaviour in behaviours if isinstance(behaviour, Trace)]
    if not traces or len(traces) < len(behaviours):
        return None
    return Measurements.of([trace.curves for trace in traces], traces[0].levels)
