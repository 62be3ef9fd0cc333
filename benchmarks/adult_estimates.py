"""Measures how far an honest `estimated_accuracy` in comp3411 falls from the score that marking finds.

    python benchmarks/adult_estimates.py FOLDER [SPLITS]

FOLDER holds adult.data and adult.test. An estimate is the accuracy on a random share of adult.data, of a model that was
fitted on the rest. The marked model is fitted on all of it.
"""

import sys
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.model_selection import train_test_split
from sklearn.tree import DecisionTreeClassifier

from reference.j48 import J48Classifier
from specs.comp3411.adult.files import VALUES

WINDOWS = 1.5, 2, 2.25


def load(path: Path) -> pd.DataFrame:
    frame = pd.read_csv(path, names=list(VALUES), skipinitialspace=True, na_values="?", comment="|")
    return frame.assign(income=frame["income"].str.rstrip("."))


def main(folder: Path, splits: int) -> None:
    training, test = load(folder / "adult.data"), load(folder / "adult.test").dropna()
    both = pd.concat([training, test], ignore_index=True)
    plain, labels = both.drop(columns="income"), both["income"].to_numpy()
    own, held_out = np.arange(len(training)), np.arange(len(training), len(both))
    complete = both.notna().all(axis=1).to_numpy()
    models: dict[str, tuple[Any, pd.DataFrame]] = {
        "J48": (J48Classifier(), plain),
        "depth 8": (
            DecisionTreeClassifier(max_depth=8, random_state=0),
            pd.get_dummies(plain).astype("float32"),
        ),
    }
    print("model, share held out, rows: mean and largest error; misses at", *WINDOWS)
    for name, (model, table) in models.items():
        whole = clone(model).fit(table.iloc[own], labels[own])
        score = 100 * whole.score(table.iloc[held_out], labels[held_out])
        print(
            f"{name}: {score:.2f}%, and {100 * whole.score(table.iloc[own], labels[own]):.2f}% on its training rows"
        )
        for share in 0.1, 0.2:
            errors: dict[str, list[float]] = {"complete": [], "all": []}
            for seed in range(splits):
                fitted, tried = train_test_split(own, test_size=share, random_state=seed)
                right = (
                    clone(model).fit(table.iloc[fitted], labels[fitted]).predict(table.iloc[tried])
                    == labels[tried]
                )
                errors["complete"].append(100 * right[complete[tried]].mean() - score)
                errors["all"].append(100 * right.mean() - score)
            for rows, found in errors.items():
                misses = (int((np.abs(found) > window).sum()) for window in WINDOWS)
                print(
                    f"  {share:.0%}, {rows}: {np.mean(found):+.2f}, {np.abs(found).max():.2f};",
                    *misses,
                    f"of {splits}",
                )


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]) if len(sys.argv) > 2 else 50)
