"""What every scikit-learn estimator of ours must do."""

import inspect
from importlib import import_module
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.base import BaseEstimator, clone, is_classifier
from sklearn.datasets import load_wine
from sklearn.ensemble import AdaBoostClassifier, BaggingClassifier, StackingClassifier, VotingClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split
from sklearn.multiclass import OneVsRestClassifier
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import check_estimator

import reference
from reference import boolean, rules
from reference.j48 import J48Classifier

ESTIMATORS = [
    J48Classifier(),
    rules.CoveringClassifier(),
    rules.IREPClassifier(),
    rules.RipperClassifier(),
    rules.CN2Classifier(),
    rules.CBAClassifier(),
    boolean.LADClassifier(),
    boolean.MultiClassLADClassifier(),
    boolean.DecompositionClassifier(),
    boolean.BooleanMapper(),
]
# Settings under which weights reach other code.
VARIANTS = [
    boolean.LADClassifier(method="ideal", level=1, width=3),
    boolean.MultiClassLADClassifier(start="full", min_coverage=4),
    boolean.DecompositionClassifier(scheme="pertinent", separation=3),
    boolean.BooleanMapper(method="greedy", level=2),
]
each_estimator = pytest.mark.parametrize("estimator", ESTIMATORS, ids=repr)
each_variant = pytest.mark.parametrize("estimator", ESTIMATORS + VARIANTS, ids=repr)


def test_no_estimator_is_left_out():
    root = Path(reference.__file__).parent
    for path in root.rglob("*.py"):
        if any(word in path.read_text() for word in ("sklearn", "Classifier", "estimator")):
            import_module(
                ".".join(path.relative_to(root.parent).with_suffix("").parts).removesuffix(".__init__")
            )

    def descendants(kind):
        return {found for child in kind.__subclasses__() for found in (child, *descendants(child))}

    ours = {kind for kind in descendants(BaseEstimator) if kind.__module__.startswith("reference.")}
    usable = {kind for kind in ours if hasattr(kind, "fit") and not inspect.isabstract(kind)}
    assert usable == set(map(type, ESTIMATORS))


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.SkipTestWarning")
@each_estimator
def test_scikit_learns_own_checks(estimator):
    results = check_estimator(estimator, on_fail=None)
    assert [result["check_name"] for result in results if result["status"] == "failed"] == []
    assert sum(result["status"] == "passed" for result in results) > 45


def noisy_table(seed, size=60):
    """Numbers and text, with gaps, rows that contradict each other, a rare label and a rare class."""
    random = np.random.default_rng(seed)
    X = pd.DataFrame({name: random.integers(6, size=size).astype(float) for name in "ab"})
    X["c"] = random.choice(list("pqr"), size)
    y = np.where(random.random(size) < 0.2, random.integers(3, size=size), (X.a > 2) + 1 * (X.c == "p"))
    X.loc[0, "c"], y[1] = "rare", -1
    return X.mask(random.random(X.shape) < 0.06), y


def outputs(estimator, X, y, weights=None, *, on):
    model = clone(estimator).fit(X, y, sample_weight=weights)
    if not is_classifier(model):
        return pd.DataFrame(model.transform(on), columns=model.get_feature_names_out())
    shares = pd.DataFrame(model.predict_proba(on), columns=model.classes_)
    return shares.reindex(columns=range(-1, 3), fill_value=0.0).assign(predicted=model.predict(on))


@each_variant
@pytest.mark.parametrize("seed", range(3))
def test_a_whole_weight_is_so_many_rows_and_0_is_none(estimator, seed):
    X, y = noisy_table(seed)
    weights = np.random.default_rng(seed).choice([0, 1, 1, 2, 7], len(y))
    weights[:2] = 0
    rows, on = np.repeat(np.arange(len(y)), weights), pd.concat([X, noisy_table(9)[0]])
    weighted = outputs(estimator, X, y, weights, on=on)
    pd.testing.assert_frame_equal(weighted, outputs(estimator, X.iloc[rows], y[rows], on=on))
    assert not weighted.equals(outputs(estimator, X, y, weights > 0, on=on))


@each_variant
def test_weights_that_sum_to_1_count_as_if_they_averaged_1(estimator):
    X, y = noisy_table(0, 64)
    for weights in (np.ones(64), np.tile([0.25, 0.5, 0.75, 2.5], 16)):
        expected = outputs(estimator, X, y, weights, on=X)
        pd.testing.assert_frame_equal(outputs(estimator, X, y, weights / 64, on=X), expected)
    X, y = noisy_table(1, 49)  # 49 times 1/49 is not 1.
    pd.testing.assert_frame_equal(
        outputs(estimator, X, y, np.full(49, 1 / 49), on=X), outputs(estimator, X, y, on=X)
    )


@each_estimator
def test_ensembles(estimator):
    X, test_X, y, test_y = train_test_split(*load_wine(return_X_y=True), random_state=0)
    X, test_X, weights = X[:, 6:], test_X[:, 6:], np.random.default_rng(0).uniform(0.5, 1.5, len(y))
    classifier = estimator if is_classifier(estimator) else make_pipeline(estimator, J48Classifier())
    ensembles = [
        BaggingClassifier(classifier, 5, random_state=0),
        VotingClassifier([("ours", classifier), ("tree", J48Classifier())], voting="soft"),
        StackingClassifier([("ours", classifier)], LogisticRegression(), cv=3),
    ]
    for ensemble in [*ensembles, OneVsRestClassifier(classifier)]:
        assert ensemble.fit(X, y).score(test_X, test_y) > 0.75, ensemble  # One class alone scores 0.4.
    if is_classifier(estimator):  # scikit-learn passes no weights to a pipeline.
        for ensemble in [*ensembles, AdaBoostClassifier(classifier, n_estimators=5, random_state=0)]:
            assert ensemble.fit(X, y, sample_weight=weights).score(test_X, test_y) > 0.75, ensemble


@pytest.mark.parametrize(
    "weak",
    [
        J48Classifier(),
        boolean.MultiClassLADClassifier(min_coverage=55),
        boolean.DecompositionClassifier(J48Classifier(min_leaf=20)),
    ],
    ids=repr,
)
def test_boosting_starts_from_the_plain_model_and_improves_on_it(weak):
    X, y = load_wine(return_X_y=True)
    boosted = AdaBoostClassifier(weak, n_estimators=10, random_state=0).fit(X, y)
    assert boosted.estimators_[0].predict_proba(X) == pytest.approx(clone(weak).fit(X, y).predict_proba(X))
    assert boosted.score(X, y) > boosted.estimators_[0].score(X, y)
