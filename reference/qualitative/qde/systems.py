"""Systems to learn, each with its true QDE, and the equations from which to simulate it with numbers."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.integrate import solve_ivp

from reference.data.dataset import Floats
from reference.qualitative.qde.model import Model
from reference.qualitative.qde.traces import read_trace
from reference.qualitative.qde.values import NOT_NEGATIVE, Behaviour, Variable


@dataclass(frozen=True)
class System:
    model: Model
    observe: Callable[..., Sequence[Floats]]
    """The observed variables, from the integrated ones."""
    rates: Callable[..., Sequence[Floats]]
    """The derivatives of the integrated variables, from the observed ones."""
    starts: Sequence[Sequence[float]]
    seconds: float

    def traces(self, noise: float = 0.0, samples: int = 1000, seed: int = 0) -> list[dict[str, Floats]]:
        """A run from each start, with the time as ``t``. ``noise`` is a share of each variable's range in the run."""
        random, times, runs = np.random.default_rng(seed), np.linspace(0, self.seconds, samples), []
        for start in self.starts:
            solved = solve_ivp(
                lambda _, y: self.rates(*self.observe(*y)),
                (0, self.seconds),
                start,
                t_eval=times,
                rtol=1e-9,
                atol=1e-12,
            )
            exact = np.array(self.observe(*solved.y))
            noisy = exact + noise * np.ptp(exact, axis=1, keepdims=True) * random.normal(size=exact.shape)
            runs.append(
                {"t": times} | {v.name: row for v, row in zip(self.model.observed, noisy, strict=True)}
            )
        return runs

    def behaviours(self, noise: float = 0.0, samples: int = 1000, seed: int = 0) -> list[Behaviour]:
        runs = self.traces(noise, samples, seed)
        return [read_trace(self.model.observed, run["t"], run) for run in runs]


_LEVELS = Variable("La", NOT_NEGATIVE, "m"), Variable("Lb", NOT_NEGATIVE, "m")

U_TUBE = System(
    Model.from_text(
        [*_LEVELS, Variable("Fab", unit="m/s"), Variable("Fba", unit="m/s")],
        "deriv(La,Fba) deriv(Lb,Fab) minus(Fab,Fba) add(Lb,D,La) M0+(D,Fab)",
    ),
    observe=lambda a, b: (a, b, (a - b) / 2, (b - a) / 2),
    rates=lambda a, b, ab, ba: (ba, ab),
    starts=[(1, 0), (0, 1), (0, 0)],
    seconds=12,
)
"""Two containers, joined by a pipe, in which the water flows with the difference ``D`` of their levels."""

U_TUBE_WITH_LANDMARKS = Model.from_text(
    [
        Variable("La", ("0", "la0", "inf"), "m"),
        Variable("Lb", ("0", "lb0", "inf"), "m"),
        Variable("Fab", ("-inf", "0", "fab0", "inf"), "m/s"),
        Variable("Fba", ("-inf", "mfab0", "0", "inf"), "m/s"),
    ],
    "deriv(La,Fba) deriv(Lb,Fab) minus(Fab,Fba) (fab0,mfab0) add(Lb,D,La) (lb0,d0,la0) M0+(D,Fab) (d0,fab0)",
    [Variable("D", ("-inf", "0", "d0", "inf"), "m")],
)
"""With a landmark for each variable's first value, as in Bratko, Muggleton and Varšek (1992)."""

SPRING = System(
    Model.from_text([Variable("X", unit="m"), Variable("V", unit="m/s")], "deriv(X,V) deriv(V,A) M0-(X,A)"),
    observe=lambda x, v: (x, v),
    rates=lambda x, v: (v, -x - x**3 / 2),
    starts=[(1, 0), (0, 0)],
    seconds=8,
)
"""A mass on a stiffening spring, without friction. Its acceleration is hidden."""

CASCADE = System(
    Model.from_text(
        [*_LEVELS, Variable("Fa", NOT_NEGATIVE, "m/s"), Variable("Fb", NOT_NEGATIVE, "m/s")],
        "M0+(La,Fa) M0+(Lb,Fb) deriv(La,Na) minus(Fa,Na) deriv(Lb,Nb) add(Fb,Nb,Fa)",
    ),
    observe=lambda a, b: (a, b, a, b / 2),
    rates=lambda a, b, fa, fb: (-fa, fa - fb),
    starts=[(1, 0), (0, 1)],
    seconds=30,
)
"""One tank drains into another, which drains away. The net flows are hidden."""

SYSTEMS = {"u-tube": U_TUBE, "spring": SPRING, "cascade": CASCADE}
