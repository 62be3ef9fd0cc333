"""How good is a rule that covers p of the P positives and n of the N negatives?

After J. Fürnkranz, "Rule-Based Classification", 2008. The default parameters are those that Janssen and
Fürnkranz tuned in "On the Quest for Optimal Rule Learning Heuristics", 2010.

>>> laplace(4, 0, 9, 5), m_estimate(4, 0, 9, 5, m=0)
(0.8333333333333334, 1.0)
"""

import inspect
import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from numbers import Real
from typing import Any, TypeAlias

import numpy as np

from reference.errors import InputError, suggest
from reference.names import match

Counts: TypeAlias = Any  # a number, or an array with a number for each rule
Formula: TypeAlias = Callable[..., Any]

_GREATEST = {"m": math.inf, "beta": math.inf, "omega": 1, "a": 1, "c": 1}


@dataclass(frozen=True)
class Heuristic:
    """Call it as ``h(p, n, P, N)``. Counts may be fractional, and ``p`` and ``n`` may be arrays."""

    name: str
    formula: Formula
    settings: tuple[tuple[str, float], ...] = ()
    # The most that any refinement of a rule can score. Without one, a search cannot prune.
    bound: Formula | None = None

    def __call__(self, p: Counts, n: Counts, P: float, N: float, **settings: float) -> Any:
        p, n = np.asarray(p, float), np.asarray(n, float)
        if not 0 < P + N < math.inf:
            raise InputError(f"There must be some examples, but P is {P} and N is {N}.")
        if not np.all((p >= 0) & (p <= P) & (n >= 0) & (n <= N)):
            raise InputError(
                f"p must be from 0 to P ({P:g}), and n from 0 to N ({N:g}). The order is p, n, P, N."
            )
        value = self.using(**settings).scores(p, n, P, N)
        return value if np.ndim(value) else float(value)

    def scores(self, p: Counts, n: Counts, P: float, N: float, **settings: float) -> Any:
        """The same without checks, for counts that a learner has made."""
        return self.formula(p, n, P, N, **dict(self.settings, **settings))

    def using(self, **settings: float) -> "Heuristic":
        """With other parameters: ``m_estimate.using(m=2)``."""
        for name, value in settings.items():
            if name not in self.parameters:
                raise InputError(f"{self.name} has no parameter {name!r}.")
            greatest = _GREATEST.get(name, math.inf)
            if not (isinstance(value, Real) and 0 <= value <= greatest and math.isfinite(value)) or (
                name == "c" and not value
            ):
                allowed = (
                    "above 0, up to 1" if name == "c" else "from 0 to 1" if greatest == 1 else "0 or more"
                )
                raise InputError(f"In {self.name}, {name} must be a number {allowed}, not {value!r}.")
        return replace(self, settings=tuple((dict(self.settings) | settings).items()))

    @property
    def parameters(self) -> list[str]:
        return list(inspect.signature(self.formula).parameters)[4:]

    @property
    def compares_with_parent(self) -> bool:
        return self.name == "foil_gain" and not self.settings

    @property
    def values_negatives(self) -> bool:
        """Whether a rule that covers no positive can be the best."""
        return self.bound is _either_class_alone

    def __str__(self) -> str:
        return self.name + "".join(f" ({name} = {value:g})" for name, value in self.settings)

    def __repr__(self) -> str:
        return f"<Heuristic {self}>"

    def __reduce__(self) -> tuple[Any, ...]:
        # A formula below cannot be pickled by its name, because the name now stands for its heuristic.
        if self.name in HEURISTICS and HEURISTICS[self.name].formula is self.formula:
            return _restored, (self.name, self.settings)
        return Heuristic, (self.name, self.formula, self.settings, self.bound)


HEURISTICS: dict[str, Heuristic] = {}


def as_heuristic(h: "str | Heuristic | Formula") -> Heuristic:
    """From a name (``"laplace"``), a name with its parameter (``"m_estimate=2"``), or a function of p, n, P, N."""
    if isinstance(h, Heuristic):
        return h
    if callable(h):
        return Heuristic(getattr(h, "__name__", "your heuristic"), _OneByOne(h))
    if not isinstance(h, str):
        raise InputError(f"{h!r} is not a heuristic. {suggest('', HEURISTICS)}")
    name, given, value = h.replace("ö", "o").partition("=")
    found = HEURISTICS[match(name.strip(), list(HEURISTICS), "heuristic")]
    if given and not found.parameters:
        raise InputError(f"{found.name} has no parameter. Leave out ={value}.")
    try:
        settings = {found.parameters[0]: float(value)} if given else {}
    except ValueError:
        raise InputError(f"The parameter of {found.name} must be a number, not {value!r}.") from None
    return found.using(**settings)


@dataclass(frozen=True)
class _OneByOne:
    """A user's function, which may not take arrays."""

    function: Formula

    def __call__(self, p: Counts, n: Counts, P: float, N: float) -> Any:
        return np.vectorize(self.function, otypes=[float])(p, n, P, N)


def _restored(name: str, settings: tuple[tuple[str, float], ...]) -> Heuristic:
    return replace(HEURISTICS[name], settings=settings)


def _without_negatives(h: Formula, p: Counts, n: Counts) -> Any:
    return h(p, 0 * n)


def _either_class_alone(h: Formula, p: Counts, n: Counts) -> Any:
    return np.maximum(h(p, 0 * n), h(0 * p, n))


def _heuristic(formula: Formula, bound: Formula = _without_negatives) -> Heuristic:
    HEURISTICS[formula.__name__] = Heuristic(formula.__name__, formula, bound=bound)
    return HEURISTICS[formula.__name__]


def _ratio(above: Counts, below: Counts) -> Any:
    """0 where ``below`` is 0."""
    return above * (below != 0) / (below + (below == 0))


def _log2(x: Counts) -> Any:
    """0 at 0, where it is only ever multiplied by 0."""
    return np.log2(x + (x == 0))


def _entropy(p: Counts, n: Counts) -> Any:
    return -sum(share * _log2(share) for share in (_ratio(p, p + n), _ratio(n, p + n)))


@_heuristic
def precision(p: Counts, n: Counts, P: float, N: float) -> Any:
    return _ratio(p, p + n)


@_heuristic
def laplace(p: Counts, n: Counts, P: float, N: float) -> Any:
    return (p + 1) / (p + n + 2)


@_heuristic
def m_estimate(p: Counts, n: Counts, P: float, N: float, m: float = 22.466) -> Any:
    prior = P / (P + N)
    return np.where(p + n == 0, prior, _ratio(p + m * prior, p + n + m))


@_heuristic
def wra(p: Counts, n: Counts, P: float, N: float) -> Any:
    """Weighted relative accuracy: coverage times the gain in precision."""
    return (p * N - n * P) / (P + N) ** 2


@_heuristic
def klosgen(p: Counts, n: Counts, P: float, N: float, omega: float = 0.4323) -> Any:
    return ((p + n) / (P + N)) ** omega * precision_gain.scores(p, n, P, N)


@_heuristic
def correlation(p: Counts, n: Counts, P: float, N: float) -> Any:
    return _ratio(p * N - n * P, np.sqrt(P * N * (p + n) * np.maximum(P - p + (N - n), 0)))


@_heuristic
def foil_gain(p: Counts, n: Counts, P: float, N: float, c: float | None = None) -> Any:
    """``c`` is the precision of the parent rule, by default the empty one."""
    some = p + (p == 0)  # Where p is 0 so is the gain, whatever the logarithm.
    return p * (np.log2(some / (some + n)) - math.log2((P / (P + N) if c is None else c) or 1))


def _c45_gain(p: Counts, n: Counts, P: float, N: float) -> Any:
    """The information gain of splitting the examples into covered and uncovered."""
    left_p, left_n = np.maximum(P - p, 0), np.maximum(N - n, 0)
    return _entropy(P, N) - ((p + n) * _entropy(p, n) + (left_p + left_n) * _entropy(left_p, left_n)) / (
        P + N
    )


information_gain = HEURISTICS["information_gain"] = Heuristic(
    "information_gain", _c45_gain, bound=_either_class_alone
)


@_heuristic
def lift(p: Counts, n: Counts, P: float, N: float) -> Any:
    return _ratio(_ratio(p, p + n), P / (P + N))


@_heuristic
def precision_gain(p: Counts, n: Counts, P: float, N: float) -> Any:
    return np.where(p + n == 0, 0.0, _ratio(p, p + n) - P / (P + N))


@_heuristic
def leverage(p: Counts, n: Counts, P: float, N: float) -> Any:
    """P(body and head) - P(body) P(head), which is WRA. Some authors mean ``precision_gain`` by the word."""
    return wra.scores(p, n, P, N)


@_heuristic
def accuracy(p: Counts, n: Counts, P: float, N: float) -> Any:
    return (p + N - n) / (P + N)


@_heuristic
def f_measure(p: Counts, n: Counts, P: float, N: float, beta: float = 0.5) -> Any:
    return _ratio((1 + beta**2) * p, p + n + beta**2 * P)


@_heuristic
def cost(p: Counts, n: Counts, P: float, N: float, a: float = 0.437) -> Any:
    return a * p - (1 - a) * n


@_heuristic
def relative_cost(p: Counts, n: Counts, P: float, N: float, a: float = 0.342) -> Any:
    return a * _ratio(p, P) - (1 - a) * _ratio(n, N)


@_heuristic
def ripper_value(p: Counts, n: Counts, P: float, N: float) -> Any:
    """What RIPPER prunes by. It ranks like precision, with a rule that covers nothing half way."""
    return _ratio(p - n, p + n)
