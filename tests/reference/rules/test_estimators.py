import pickle

import pytest
from sklearn.model_selection import GridSearchCV

from reference import rules
from reference.data.frames import to_frame
from reference.errors import InputError
from reference.rules import (
    CBAClassifier,
    CN2Classifier,
    CoveringClassifier,
    IREPClassifier,
    RipperClassifier,
    heuristics,
)

CLASSIFIERS = [CoveringClassifier, IREPClassifier, RipperClassifier, CN2Classifier, CBAClassifier]


@pytest.mark.parametrize("classifier", CLASSIFIERS)
def test_a_frame_with_gaps_is_predicted_by_the_first_printed_rule_that_fires(random_table, classifier):
    data = random_table(0, rows=300, numeric=2, classes=3, gaps=0.1)
    data.values[:200, -1] = (data.values[:200, 0] == 0) + 1 * (data.values[:200, 4] > 2)
    X = to_frame(data)
    y = X.pop("class")
    model = pickle.loads(pickle.dumps(classifier().fit(X, y)))

    def first(row):
        return next(r.label for r in model.rules_ if all(c.holds(row[c.feature]) for c in r.conditions))

    assert model.predict(X).tolist() == list(map(first, data.rows()))
    assert model.score(X, y) == pytest.approx(1 - sum(rule.errors for rule in model.rules_) / 300)
    assert model.score(X, y) > 0.65


def test_heuristics_can_be_searched_over(weather):
    X = to_frame(weather)
    y = X.pop("Class")
    options = ["cost=0", heuristics.m_estimate.using(m=2)]
    search = GridSearchCV(CoveringClassifier(), {"heuristic": options}, cv=2, error_score="raise").fit(X, y)
    assert search.best_estimator_.score(X, y) == 1


@pytest.mark.parametrize(
    "classifier",
    [
        IREPClassifier(pruning_folds=1),
        RipperClassifier(optimisations=-1),
        CBAClassifier(min_support=5),
        CoveringClassifier(positive=7),
    ],
)
def test_a_wrong_setting_is_refused(classifier):
    with pytest.raises(InputError):
        classifier.fit([[0], [1]], [0, 1])


def test_every_exported_name_exists():
    assert [getattr(rules, name).__name__ for name in rules.__all__[1:]] == rules.__all__[1:]
