"""Systems whose equations are known, and a judge of learned models that uses those equations and no learner's code.

The constants in the abstraction of traces were tuned on ``TUNING``, and not on ``HELD_OUT``. Of those, only the
fall with drag has shaped the code: see ``genmodel.laws``.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.integrate import solve_ivp
from scipy.optimize import brentq

from reference.qualitative import qde
from reference.qualitative.qde import Model, Value, Variable
from reference.qualitative.qde.traces import read_trace

LEARNERS = "genmodel", "qsi", "ilp", "regions", "qoph"
SAMPLINGS = {
    "1,000 samples": {},
    "100 samples, values times 1e-6": {"samples": 100, "scale": 1e-6},
    "5,000 samples of the first 30%, values times 1e4": {"samples": 5000, "share": 0.3, "scale": 1e4},
    "300 samples of one run": {"samples": 300, "runs": 1},
    "1,000 samples, 1% noise": {"noise": 0.01},
}


@dataclass(frozen=True)
class Known:
    name: str
    columns: str
    rates: Callable
    """The derivatives of the integrated variables, from those variables."""
    observe: Callable
    starts: Sequence[Sequence[float]]
    """Learners see a run from each but the last, which only the judge sees."""
    seconds: float
    plain: str
    """The true constraints among the observed variables."""
    deeper: str = ""
    """More, with one hidden variable."""

    @property
    def variables(self):
        return tuple(map(Variable, self.columns.split()))

    @cached_property
    def solutions(self):
        return [
            solve_ivp(
                lambda _, y: self.rates(*y),
                (0, self.seconds),
                np.array(start, float),
                "DOP853",
                dense_output=True,
                rtol=1e-12,
                atol=1e-14,
            ).sol
            for start in self.starts
        ]

    def behaviours(self, samples=1000, share=1.0, scale=1.0, noise=0.0, runs=None, seed=0):
        """From a ``share`` of the time. Each variable, and the time, is in units that differ by ``scale``."""
        random, times = np.random.default_rng(seed), np.linspace(0, share * self.seconds, samples)
        found = []
        for solution in self.solutions[:-1][:runs]:
            exact = scale * np.array(self.observe(*solution(times)))
            values = exact + noise * np.ptp(exact, axis=1, keepdims=True) * random.normal(size=exact.shape)
            columns = dict(zip(self.columns.split(), values, strict=True))
            found.append(read_trace(self.variables, times / scale**0.5, columns))
        return found

    def _values_and_rates(self, solution, times):
        """The rates are exact: a step along the imaginary axis differentiates without cancellation."""
        y = solution(times)
        moved = np.array(self.observe(*(y + 1e-30j * np.array([r + 0 * y[0] for r in self.rates(*y)]))))
        return np.concatenate([moved.real, moved.imag / 1e-30])

    @cached_property
    def true_states(self):
        """For each start, the states at many times and at each zero, until the motion is too small to trust."""
        found = []
        for solution in self.solutions:
            times = np.linspace(0, self.seconds, 4001)
            table = self._values_and_rates(solution, times)
            sizes = abs(table).max(axis=1, keepdims=True)
            clear = ((abs(table) > 1e-8 * sizes) | (sizes == 0)).all(axis=0)
            zeros = [
                brentq(lambda t, r=row, s=solution: self._values_and_rates(s, t)[r], *times[[at, at + 1]])
                for row, at in zip(*np.nonzero(table[:, :-1] * table[:, 1:] < 0), strict=True)
                if clear[at] and clear[at + 1]
            ]
            events = np.unique([0.0, *zeros])
            between = ((events[:-1] + events[1:]) / 2)[np.diff(events) > 1e-5 * self.seconds]
            at_events = self._values_and_rates(solution, np.append(events, between))
            nearby = abs(at_events / np.where(sizes, sizes, 1)).max(axis=0, where=sizes > 0, initial=0)
            slopes = abs(
                self._values_and_rates(solution, np.append(events, between) + 1e-7 * self.seconds) - at_events
            )
            at_events[(abs(at_events) <= slopes) | (abs(at_events) < 1e-12 * sizes * nearby)] = 0
            signs = np.sign(np.hstack([table[:, clear], at_events])).astype(int).T
            width = len(self.variables)
            found.append({tuple(map(Value, row[:width], row[width:])) for row in signs.tolist()})
        return found

    def judge(self, learner, behaviours):
        """Whether the result rejects a true state of the runs seen; of any run; and whether it implies the truth."""
        accepted = set().union(
            *(model.accepted_states() for model in learn(learner, self.variables, behaviours))
        )
        plain, deeper = (
            Model.from_text(self.variables, text).accepted_states()
            for text in (self.plain, f"{self.plain} {self.deeper}")
        )
        # There may be several true models with one hidden variable. Any that is as tight will do.
        complete = accepted <= plain and (learner == "genmodel" or len(accepted) <= len(deeper))
        wrong = [not states <= accepted for states in self.true_states]
        return any(wrong[: len(behaviours)]), any(wrong), complete


def learn(learner, variables, behaviours):
    """As `reference qde` does by default."""
    seen = [state for behaviour in behaviours for state in behaviour]
    measured = qde.measurements(behaviours)
    match learner:
        case "genmodel":
            return [qde.genmodel(variables, seen, measured=measured)]
        case "qsi":
            return [qde.qsi(variables, behaviours).model]
        case "ilp":
            return qde.shortest_models(variables, seen, measured=measured)[:1]
        case "regions":
            return qde.operating_regions(variables, seen, measured=measured)
    return qde.qoph(variables, seen, measured=measured)[:1]


def same(*values):
    return values


TUNING = [
    Known(
        "damped oscillator",
        "X V A",
        lambda x, v: (v, -1.0225 * x - 0.3 * v),
        lambda x, v: (x, v, -1.0225 * x - 0.3 * v),
        [(1, -0.15), (0, 2), (-3, 1)],
        40,
        "deriv(X,V) deriv(V,A)",
    ),
    Known(
        "logistic growth",
        "N G",
        lambda n: (n * (1 - n / 50),),
        lambda n: (n, n * (1 - n / 50)),
        [(1,), (90,), (30,)],
        12,
        "deriv(N,G)",
    ),
    Known(
        "RC discharge",
        "Q U I",
        lambda q: (-q / 2,),
        lambda q: (q, 5 * q, -q / 2),
        [(1,), (3,), (-2,)],
        16,
        "deriv(Q,I) M0+(Q,U) M0-(U,I)",
    ),
    Known(
        "cascaded tanks",
        "La Lb Fa Fb",
        lambda a, b: (-a, a - b / 2),
        lambda a, b: (a, b, a, b / 2),
        [(1, 0), (0.3, 2), (2, 1)],
        30,
        "M0+(La,Fa) M0+(Lb,Fb)",
        "deriv(Lb,H) add(Fb,H,Fa)",
    ),
    Known(
        "predator and prey",
        "X Y DX DY",
        lambda x, y: (x * (1 - y / 2), y * (x / 4 - 0.75)),
        lambda x, y: (x, y, x * (1 - y / 2), y * (x / 4 - 0.75)),
        [(5, 1), (2, 2.5), (9, 3)],
        25,
        "deriv(X,DX) deriv(Y,DY)",
    ),
    Known(
        "stiffening spring",
        "X V",
        lambda x, v: (v, -x - x**3 / 2),
        same,
        [(1, 0), (0.5, 2), (-3, 1)],
        20,
        "deriv(X,V)",
        "deriv(V,H) M0-(X,H)",
    ),
    Known(
        "driven oscillator",
        "X V F",
        lambda x, v, c, s: (v, c - x - 0.4 * v, -1.7 * s, 1.7 * c),
        lambda x, v, c, s: (x, v, c),
        [(0, 0, 1, 0), (2, 1, 0, 1), (-1, 3, 0.6, 0.8)],
        40,
        "deriv(X,V)",
    ),
]

HELD_OUT = [
    Known(
        "U-tube",
        "La Lb Fab Fba",
        lambda a, b: ((b - a) / 2, (a - b) / 2),
        lambda a, b: (a, b, (a - b) / 2, (b - a) / 2),
        [(1, 0), (1, 4), (7, 2)],
        12,
        "deriv(La,Fba) deriv(Lb,Fab) minus(Fab,Fba)",
        "add(Lb,H,La) M0+(H,Fab)",
    ),
    Known(
        "pendulum",
        "Angle Spin",
        lambda a, w: (w, -9.81 * np.sin(a)),
        same,
        [(1.2, 0), (0.1, 1), (-0.7, 2)],
        9,
        "deriv(Angle,Spin)",
        "deriv(Spin,H) M0-(Angle,H)",
    ),
    Known(
        "RC charging",
        "Us Uc Ur I",
        lambda u, s: ((s - u) / 3, 0),
        lambda u, s: (s, u, s - u, (s - u) / 100),
        [(0, 5), (12, 9), (-2, 3)],
        20,
        "const(Us) add(Uc,Ur,Us) M0+(Ur,I) deriv(Uc,I)",
    ),
    Known(
        "Van der Pol oscillator",
        "X V",
        lambda x, v: (v, 2 * (1 - x * x) * v - x),
        same,
        [(0.1, 0), (3, 1), (-1, -2)],
        30,
        "deriv(X,V)",
    ),
    Known(
        "fall with drag",
        "Y V Drag",
        lambda y, v: (v, 9.81 - 0.2 * v - 0.01 * v**3),
        lambda y, v: (y, v, 0.2 * v + 0.01 * v**3),
        [(0, 0), (5, 14), (1, -6)],
        4,
        "deriv(Y,V) M0+(V,Drag)",
    ),
    Known(
        "epidemic",
        "S I R Cures",
        lambda s, i, r: (-0.5 * s * i, 0.5 * s * i - i / 8, i / 8),
        lambda s, i, r: (s, i, r, i / 8),
        [(0.99, 0.01, 0), (0.6, 0.1, 0.3), (0.2, 0.5, 0.3)],
        90,
        "deriv(R,Cures) M0+(I,Cures)",
    ),
    Known(
        "RLC circuit",
        "Q I Uc Ur",
        lambda q, i: (i, -4 * q - 1.2 * i),
        lambda q, i: (q, i, 4 * q, 1.2 * i),
        [(1, 0), (0, -3), (-2, 5)],
        25,
        "deriv(Q,I) M0+(Q,Uc) M0+(I,Ur)",
    ),
]
