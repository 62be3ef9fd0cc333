import pickle
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import GridSearchCV, cross_val_predict
from sklearn.pipeline import make_pipeline

from reference.data import read_dataset
from reference.data.frames import to_frame
from reference.errors import InputError
from reference.evaluation.experiment import cross_validate
from reference.evaluation.folds import cross_validation_splits
from reference.j48 import J48Classifier, learn_j48

GAPS = read_dataset(Path(__file__).parent / "generated/gaps.arff")
X = to_frame(GAPS)
Y = X.pop("class")


def test_a_frame_gives_the_tree_and_the_folds_that_its_file_gives():
    assert str(J48Classifier().fit(X, Y).model_) == str(learn_j48(GAPS))
    splits = cross_validation_splits(GAPS)
    assert (
        np.mean(cross_val_predict(J48Classifier(), X, Y, cv=splits) == Y)
        == cross_validate(learn_j48, GAPS).accuracy
    )


@pytest.mark.parametrize(
    "convert",
    [
        lambda frame: frame.astype(object),
        lambda frame: frame.astype(object).fillna("?"),
        lambda frame: frame.astype(dict.fromkeys(["a1", "a3", "a5"], "string")).convert_dtypes(),
        lambda frame: frame.to_numpy(),
        lambda frame: frame.to_numpy().tolist(),
    ],
)
def test_text_and_missing_values_need_no_preparing(convert):
    expected = J48Classifier().fit(X, Y).predict_proba(X)
    model = J48Classifier().fit(convert(X), Y.astype(str))
    assert np.array_equal(model.predict_proba(convert(X)), expected)


def test_an_unseen_label_counts_as_missing():
    model = J48Classifier(prune=False).fit(X, Y)
    unseen = model.predict_proba(X.assign(a1="new"))
    assert np.array_equal(unseen, model.predict_proba(X.assign(a1=None)))
    assert not np.array_equal(unseen, model.predict_proba(X))


def test_dates_truth_values_and_numbered_categories():
    frame = pd.DataFrame({"day": pd.date_range("2021-01-01", periods=12), "flag": [True, False] * 6})
    frame["code"] = pd.Categorical([1, 2, 3] * 4)
    for y in (frame["day"] > "2021-01-05", frame["flag"], frame["code"] == 2):
        model = J48Classifier().fit(frame, y)
        assert model.predict(frame.astype({"code": int})).tolist() == y.tolist()
        assert model.get_depth() == 1


def test_probabilities_follow_the_sorted_classes_and_a_tie_the_declared_ones():
    y = pd.Series(pd.Categorical(["b", "a", "b", "a", None, "c"], categories=["unused", "c", "b", "a"]))
    model = J48Classifier().fit(np.zeros((6, 1)), y)
    assert model.classes_.tolist() == ["a", "b", "c"]
    assert model.predict_proba([[0]]).tolist() == [[0.4, 0.4, 0.2]]
    assert model.predict([[0]]).tolist() == ["b"]


def test_works_in_a_pipeline_a_search_and_a_pickle():
    search = GridSearchCV(
        make_pipeline(J48Classifier()), {"j48classifier__min_leaf": np.array([2, 200])}, cv=3
    ).fit(X, Y)
    assert search.best_params_ == {"j48classifier__min_leaf": 2}
    assert pickle.loads(pickle.dumps(search)).predict(X).tolist() == search.predict(X).tolist()


def test_columns_that_changed_are_refused():
    model = J48Classifier().fit(X, Y)
    with pytest.raises(InputError, match="'a0' is nominal here but was numeric"):
        model.predict(X.assign(a0="text"))
    with pytest.raises(ValueError, match="feature names"):
        model.predict(X.iloc[:, ::-1])
    with pytest.raises(InputError, match="infinity"):
        model.predict(X.assign(a0=np.inf))
