"""Time the Boolean methods on Adult, and beside what one would use without them.

    python benchmarks/boolean.py [FOLDER]

FOLDER holds adult.data, adult.test and adult.names; by default it is $GRADER_DATA/adult. mlxtend is installed
into the user's cache. Times are processor time. It takes about two minutes.
"""

import os
import subprocess
import sys
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from platformdirs import user_cache_path
from sklearn.datasets import make_classification
from sklearn.multiclass import OneVsOneClassifier, OneVsRestClassifier, OutputCodeClassifier
from sklearn.tree import DecisionTreeClassifier
from timing import timed

from reference.boolean import DecompositionClassifier
from reference.boolean.candidates import Candidates
from reference.boolean.learners import learn_lad, learn_multiclass_lad
from reference.boolean.mapping import choose
from reference.data import Dataset, read_dataset
from reference.evaluation.experiment import evaluate
from reference.evaluation.significance import compare_estimators, f_test, t_test
from reference.j48 import learn_j48

REFERENCE = str(Path(sys.executable).with_name("reference"))
MLXTEND = "mlxtend==0.25.0"
# A child's peak memory starts from its parent's, so the command is run from a small process.
MEASURE = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(f"{used.ru_utime + used.ru_stime:.1f} s, {used.ru_maxrss / 1024:.0f} MB")
"""


def beside(title: str, theirs: float, ours: float) -> None:
    print(f"{title}: theirs {theirs:.3f} s, ours {ours:.3f} s, {theirs / ours:.1f} times faster", flush=True)


def greedy_over_listed_pairs(data: Dataset) -> list[int]:
    """Simple-Greedy as it is usually written, with a table of candidates by pairs."""
    candidates, chosen = Candidates.of(data), []
    bits = np.array([candidates.bit(number) for number in candidates.numbers])
    one, other = np.nonzero(np.triu(data.y[:, None] != data.y))
    separates = bits.take(one, axis=1) != bits.take(other, axis=1)
    while (gains := np.count_nonzero(separates, axis=1)).any():
        chosen.append(int(candidates.numbers[gains.argmax()]))
        separates = separates.compress(~separates[gains.argmax()], axis=1)
    return chosen


def mappings(path: Path, training: Dataset) -> None:
    for method in ("ideal", "greedy"):
        for level in (1, 3, 5):
            choice, seconds = timed(choose, training, level, method)
            command = [REFERENCE, "binarize", path, "--method", method, "--level", str(level)]
            whole = subprocess.check_output([sys.executable, "-c", MEASURE, *command], text=True).strip()
            print(f"{method} {level}: {len(choice.mapping)} discriminants, {seconds:.2f} s; command {whole}")
    sample = training.take(np.arange(2000))
    listed, theirs = timed(greedy_over_listed_pairs, sample)
    choice, ours = timed(choose, sample, 1, "greedy")
    if listed != [step.number for step in choice.steps]:
        sys.exit("Listing the pairs gives another mapping.")
    beside("Simple-Greedy on 2,000 rows, beside listing the pairs", theirs, ours)


def learners(training: Dataset, test: Dataset) -> None:
    for learner in (learn_j48, learn_multiclass_lad, learn_lad):
        model, seconds = timed(learner, training)
        accuracy = evaluate(model, training, test).accuracy
        print(f"{learner.__name__}: {accuracy:.2%} on the test file, {seconds:.2f} s", flush=True)


def decompositions(X: Any, y: Any) -> None:
    tree = DecisionTreeClassifier(criterion="entropy", random_state=0)
    for scheme, peer in [
        ("one-per-class", OneVsRestClassifier(tree)),
        ("pairwise", OneVsOneClassifier(tree)),
        ("ecoc", OutputCodeClassifier(tree, code_size=3, random_state=0)),  # 15 dichotomies, as ours
    ]:
        ours = DecompositionClassifier(tree, scheme=scheme)
        beside(f"{scheme}, both over scikit-learn's tree", timed(peer.fit, X, y)[1], timed(ours.fit, X, y)[1])


def significance(X: Any, y: Any) -> None:
    home = user_cache_path("ilp-grader") / "peers" / MLXTEND
    if not home.exists():
        pip = [sys.executable, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
        subprocess.run([*pip, "--no-deps", "--target", str(home), MLXTEND], check=True)
    sys.path.append(str(home))
    from mlxtend.evaluate import combined_ftest_5x2cv, paired_ttest_5x2cv

    trees = [DecisionTreeClassifier(max_depth=depth, random_state=0) for depth in (5, 6)]
    scores, theirs = [], 0.0

    def score(tree: Any, X: Any, y: Any) -> float:
        scores.append(tree.score(X, y))
        return scores[-1]

    for peer, test in ((paired_ttest_5x2cv, t_test), (combined_ftest_5x2cv, f_test)):
        found, seconds = timed(partial(peer, scoring=score, random_seed=1), *trees, X, y)
        theirs += seconds
        if not np.allclose(found, test(np.reshape(scores[-20:], (5, 2, 2)) @ (1, -1))):
            sys.exit(f"On the same differences, {peer.__name__} gives {found}, and we do not.")
    beside("Both 5x2cv tests, beside mlxtend", theirs, timed(compare_estimators, *trees, X, y)[1])


def main() -> None:
    folder = Path(sys.argv[1] if len(sys.argv) > 1 else Path(os.environ.get("GRADER_DATA", "."), "adult"))
    training = read_dataset(folder / "adult.data")
    mappings(folder / "adult.data", training)
    learners(training, read_dataset(folder / "adult.test", like=training))
    X, y = make_classification(5000, n_informative=8, n_classes=5, random_state=0)
    decompositions(X, y)
    significance(X, y)


if __name__ == "__main__":
    main()
