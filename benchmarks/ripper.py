"""RIPPER beside Weka's JRip and wittgenstein, and itemsets beside mlxtend.

    python benchmarks/ripper.py [FOLDER]

FOLDER holds arff/, adult/adult-train.arff and weka-output/jrip.tsv; by default it is $GRADER_DATA. Times are
processor seconds with the data in memory: the median, after warming up. It takes about five minutes.
"""

import csv
import os
import signal
import statistics
import subprocess
import sys
import time
import warnings
from collections.abc import Callable
from pathlib import Path

import pandas as pd
import platformdirs
from j48_weka import java

from reference import itemsets, rules
from reference.data import Dataset, read_dataset
from reference.data.frames import to_frame
from reference.evaluation.experiment import cross_validate
from reference.evaluation.folds import percentage_split

PEERS = ["wittgenstein==0.3.5", "mlxtend==0.25.0"]
PATIENCE = 60
FITS = {"iris": 200, "vote": 100, "credit-g": 20, "segment": 7, "mushroom": 7, "adult-train": 1}


class OutOfPatience(BaseException):
    pass


def install_peers() -> None:
    home = platformdirs.user_cache_path("ilp-grader") / "rule-peers"
    if not home.exists():
        pip = [sys.executable, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
        subprocess.run([*pip, "--no-deps", "--target", str(home), *PEERS], check=True)
    sys.path.append(str(home))


def seconds(work: Callable[[], object], runs: int = 1) -> float:
    """A run is stopped when it has had ``PATIENCE`` seconds, and then counts as that."""

    def stop(*_: object) -> None:
        raise OutOfPatience

    signal.signal(signal.SIGPROF, stop)
    times = []
    for _ in range(runs):
        start = time.process_time()
        signal.setitimer(signal.ITIMER_PROF, PATIENCE)
        try:
            work()
        except OutOfPatience:
            return PATIENCE
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)
        times.append(time.process_time() - start)
    return statistics.median(times)


def verdict(met: bool) -> str:
    return "met" if met else "MISSED"


def cn2_with_evc(data: Dataset) -> rules.RuleList:
    return rules.learn_cn2(data, evc=True)


def compare_optimism(folder: Path) -> None:
    """Learn on half of each table. How precise does each rule look, and how precise is it on the other half?"""
    print(f"\n{'CN2, mean over rules':24}{'on its rows':>12}{'corrected':>11}{'on new rows':>13}")
    figures = []
    for path in sorted((folder / "arff").glob("*.arff")):
        data = read_dataset(path)
        training, test = map(data.take, percentage_split(data, 50))
        model = cn2_with_evc(training)
        firing = model.firing(test)
        for place, (rule, corrected) in enumerate(zip(model.rules, model.precisions, strict=False)):
            if len(decided := test.y[firing == place]):
                right = (decided == data.classes.index(rule.label)).mean()
                figures.append((1 - rule.errors / rule.weight, corrected, right))
    seen, corrected, true = map(statistics.mean, zip(*figures, strict=True))
    print(f"{len(figures):<24}{seen:12.1%}{corrected:11.1%}{true:13.1%}", flush=True)


def compare_accuracy(folder: Path) -> None:
    with (folder / "weka-output/jrip.tsv").open() as file:
        jrip = [row for row in csv.DictReader(file, delimiter="\t") if row["dataset"] != "adult-train"]
    tables = [read_dataset(folder / "arff" / f"{row['dataset']}.arff") for row in jrip]
    their_accuracy = statistics.mean(float(row["cv_accuracy_pct"]) for row in jrip)
    their_rules = sum(int(row["rules"]) for row in jrip)
    print(f"Mean accuracy on Weka's 10 folds of {len(tables)} data sets, and rules in all")
    print(f"{'JRip':16}{their_accuracy:7.2f}%{their_rules:7}")
    for learn in (
        rules.learn_ripper,
        rules.learn_irep,
        rules.learn_covering,
        rules.learn_cba,
        rules.learn_cn2,
        cn2_with_evc,
    ):
        accuracy = statistics.mean(100 * cross_validate(learn, data).accuracy for data in tables)
        count = sum(len(learn(data).rules) for data in tables)
        met = accuracy >= their_accuracy - 1 and count <= 1.5 * their_rules
        target = f"  within 1 point, with at most 1.5 times the rules: {verdict(met)}"
        print(
            f"{learn.__name__:16}{accuracy:7.2f}%{count:7}{target * (learn is rules.learn_ripper)}",
            flush=True,
        )


def compare_fit(name: str, data: Dataset, jrip: float) -> None:
    import wittgenstein

    X = to_frame(data)
    y = X.pop(data.target.name)
    plain = X.astype(dict.fromkeys(X.select_dtypes("category"), object))
    other = float("inf")  # wittgenstein takes two classes only.
    if len(data.classes) == 2:
        rarer = y.value_counts().idxmin()
        other = seconds(
            lambda: wittgenstein.RIPPER(random_state=1).fit(plain, y.astype(object), pos_class=rarer)
        )
    ours = seconds(lambda: rules.learn_ripper(data), 5)
    estimator = seconds(lambda: rules.RipperClassifier().fit(X, y), 5)
    ratio = min(jrip, other) / estimator
    shown = "-" if other > PATIENCE else f"over {PATIENCE}" if other == PATIENCE else f"{other:.3f}"
    target = f"  target 2: {verdict(ratio >= 2)}" * (name == "adult-train")
    print(f"{name:14}{jrip:9.4f}{shown:>14}{ours:14.4f}{estimator:11.4f}{ratio:7.1f}x{target}", flush=True)


def compare_fits(folder: Path) -> None:
    paths = {name: folder / ("adult" if "adult" in name else "arff") / f"{name}.arff" for name in FITS}
    arguments = [str(part) for name, path in paths.items() for part in (path, FITS[name])]
    printed = subprocess.check_output(
        [*java(), str(Path(__file__).with_name("ripper_weka.java")), *arguments]
    )
    print(f"\n{'One fit':14}{'JRip':>9}{'wittgenstein':>14}{'learn_ripper':>14}{'estimator':>11}{'ratio':>8}")
    for (name, path), line in zip(paths.items(), printed.splitlines(), strict=True):
        times = list(map(float, line.split()))
        compare_fit(name, read_dataset(path), statistics.median(times[len(times) // 2 :]))


def compare_itemsets(name: str, data: Dataset, support: float) -> None:
    from mlxtend.frequent_patterns import apriori, fpgrowth

    flags = pd.get_dummies(to_frame(data))

    def ours() -> dict[frozenset[str], float]:
        return itemsets.frequent_itemsets(itemsets.Transactions.of(flags), min_support=support)

    if set(fpgrowth(flags, support, use_colnames=True)["itemsets"]) != set(ours()):
        sys.exit(f"{name}: the itemsets differ.")
    theirs = min(
        seconds(lambda: fpgrowth(flags, support, use_colnames=True)),
        seconds(lambda: apriori(flags, support, use_colnames=True, low_memory=True)),
    )
    took = seconds(ours, 3)
    print(f"{name:10}{support:8}{len(ours()):9}{theirs:10.3f}{took:9.3f}{theirs / took:7.1f}x", flush=True)


def main() -> None:
    folder = Path(sys.argv[1] if sys.argv[1:] else os.environ.get("GRADER_DATA", "."))
    if not (folder / "weka-output/jrip.tsv").exists():
        sys.exit(f"There is no weka-output/jrip.tsv in {folder}. Give its folder, or set GRADER_DATA.")
    install_peers()
    warnings.simplefilter("ignore")
    compare_accuracy(folder)
    compare_optimism(folder)
    compare_fits(folder)
    print(f"\n{'Itemsets':10}{'support':>8}{'sets':>9}{'mlxtend':>10}{'ours':>9}{'ratio':>8}")
    for name, support in ("vote", 0.3), ("vote", 0.1), ("mushroom", 0.2):
        compare_itemsets(name, read_dataset(folder / "arff" / f"{name}.arff"), support)


if __name__ == "__main__":
    main()
