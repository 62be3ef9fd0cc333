"""Time QUIN and the learners of QDEs, and measure how much of the truth they find.

    python benchmarks/qualitative.py [--seed N]

Times are processor seconds. It takes about a minute.
"""

import argparse
from itertools import product

import numpy as np
from timing import timed

from reference.qualitative import qde
from reference.qualitative.qde.systems import SYSTEMS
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


def equations(seed: int) -> None:
    print("From numeric traces with noise of 0.2%: the states that the model accepts, and seconds")
    for name, system in SYSTEMS.items():
        observed, true = system.model.observed, system.model.accepted_states()
        behaviours = system.behaviours(0.002, seed=seed)
        seen = [state for behaviour in behaviours for state in behaviour]
        limits = {"hidden": 2, "size": 6} if name == "cascade" else {}
        print(f"{name}: {len(true)} legal states, of which {len(set(seen))} were seen")
        for learner, (found, took) in {
            "genmodel": timed(lambda *given: [qde.genmodel(*given)], observed, seen),
            "qsi": timed(lambda *given: [qde.qsi(*given).model], observed, behaviours),
            "ilp": timed(qde.shortest_models, observed, seen, **limits),
            "qoph": timed(qde.qoph, observed, seen, **limits),
        }.items():
            accepted = found[0].accepted_states() if found else set()
            print(
                f"  {learner:10}{len(accepted):5}{', the legal ones' * (accepted == true):18}{took:7.2f}",
                flush=True,
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=100)
    seed = parser.parse_args().seed
    trees(seed)
    equations(seed)


if __name__ == "__main__":
    main()
