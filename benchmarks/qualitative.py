"""Time QUIN and the learners of QDEs, and measure how much of the truth they find.

    python benchmarks/qualitative.py [--seed N]

Times are processor seconds. It takes about two minutes.
"""

import argparse
from itertools import product

import numpy as np
from qde_systems import HELD_OUT, LEARNERS, SAMPLINGS, TUNING
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.model_selection import GridSearchCV
from sklearn.tree import DecisionTreeRegressor
from timing import timed

from reference.qualitative.quin import Examples, QualitativeTree, qcf_text, quin

SEEDS = 5
SADDLES = [
    ("ep", 150, 5),
    ("basic", 150, 5),
    ("heuristic", 150, 5),
    ("basic", 1000, 5),
    ("heuristic", 1000, 5),
]
SADDLES += [("heuristic", 10_000, 5), ("heuristic", 10_000, 20), ("heuristic", 100_000, 5)]


def saddle(rows: int, noise: float, seed: int) -> Examples:
    random = np.random.default_rng(seed)
    x, y = random.uniform(-10, 10, (2, rows))
    return Examples.from_columns({"x": x, "y": y, "z": x**2 - y**2 + random.normal(0, noise, rows)}, "z")


def share_right(tree: QualitativeTree) -> float:
    points = product(np.arange(-9.9, 10, 0.2).tolist(), repeat=2)
    right = [tree.predict({"x": x, "y": y}) == qcf_text((np.sign(x), -np.sign(y)), "xy") for x, y in points]
    return float(np.mean(right))


def trees(seed: int) -> None:
    print(
        f"z = x² - y², {SEEDS} tables each: method, rows, noise, trees with four leaves, area right, seconds"
    )
    for method, rows, noise in SADDLES:
        runs = [timed(quin, saddle(rows, noise, seed + n), method, min_leaf=10) for n in range(SEEDS)]
        four = sum(len(tree.leaves()) == 4 for tree, _ in runs)
        right, took = np.mean([(share_right(tree), seconds) for tree, seconds in runs], axis=0)
        print(f"{method:10}{rows:8,}{noise:4}{four:4}{right:8.1%}{took:8.2f}", flush=True)


def against_regression(seed: int) -> None:
    """Pressure is 2 T / V. Does each model's prediction rise with T and fall with V, for a step of 5% of the range?"""
    print(
        f"A gas, {SEEDS} tables each: rows, noise, then the share of steps that go the wrong way, or nowhere"
    )
    low, high = np.array([250, 20]), np.array([400, 100])
    for rows, noise in (50, 0.1), (200, 0.1), (200, 0.3):
        shares = []
        for random in map(np.random.default_rng, range(seed, seed + SEEDS)):
            places, probes = random.random((rows, 2)), random.uniform(0, 0.95, (400, 2))
            temperature, volume = (low + places * (high - low)).T
            pressure = 2 * temperature / volume * random.normal(1, noise, rows)
            table = {"T": places[:, 0], "V": places[:, 1], "P": pressure}
            tree = quin(Examples.from_columns(table, "P"))
            qcfs = {qcf_text(leaf.qcf, "TV"): leaf.qcf for leaf in tree.leaves()}
            signs = [np.array([qcfs[tree.predict({"T": t, "V": v})] for t, v in probes])]
            for model, settings in (
                (DecisionTreeRegressor(random_state=0), {"min_samples_leaf": [1, 2, 4, 8, 16]}),
                (LocallyWeighted(), {"width": [0.05, 0.1, 0.2, 0.4, 0.8]}),
            ):
                predict = GridSearchCV(model, settings).fit(places, pressure).predict
                signs.append(
                    np.sign([predict(probes + step) - predict(probes) for step in 0.05 * np.eye(2)]).T
                )
            shares.append([[np.mean(s * (1, -1) < 0), np.mean(s == 0)] for s in signs])
        named = zip(("QUIN", "regression tree", "LWR"), np.mean(shares, axis=0), strict=True)
        print(f"{rows:5}{noise:5.0%}", *(f"  {name} {wrong:.1%} {flat:.1%}" for name, (wrong, flat) in named))


class LocallyWeighted(RegressorMixin, BaseEstimator):
    """A plane through the rows, weighted by a Gaussian round each query."""

    def __init__(self, width: float = 0.2) -> None:
        self.width = width

    def fit(self, places, values):
        self.places_, self.values_ = places, values
        return self

    def predict(self, queries):
        found = []
        for query in queries:
            offsets = self.places_ - query
            roots = np.exp(-(offsets**2).sum(axis=1) / self.width**2 / 4)
            design = np.column_stack([np.ones(len(offsets)), offsets])
            found.append(np.linalg.lstsq(design * roots[:, None], self.values_ * roots)[0][0])
        return np.array(found)


def equations(seed: int) -> None:
    print(
        "Systems whose model rejects a true state of the runs given / of any run; that imply the truth; seconds"
    )
    for (title, settings), systems in product(SAMPLINGS.items(), (TUNING, HELD_OUT)):
        traces = [system.behaviours(**settings, seed=seed) for system in systems]
        print(f"{title}, {len(systems)} {'tuning' if systems is TUNING else 'held-out'} systems")
        for learner in LEARNERS:
            verdicts = [timed(s.judge, learner, given) for s, given in zip(systems, traces, strict=True)]
            given, anywhere, complete = np.sum([verdict for verdict, _ in verdicts], axis=0)
            odd = [s.name for s, (v, _) in zip(systems, verdicts, strict=True) if v != (False, False, True)]
            slowest = max(seconds for _, seconds in verdicts)
            print(
                f"  {learner:9}{given:2} /{anywhere:2}{complete:4}{slowest:6.1f}  {', '.join(odd)}",
                flush=True,
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=100)
    seed = parser.parse_args().seed
    trees(seed)
    against_regression(seed)
    equations(seed)


if __name__ == "__main__":
    main()
