import pickle
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import MultinomialNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

from reference.boolean import BooleanMapper, DecompositionClassifier, LADClassifier, MultiClassLADClassifier
from reference.boolean.decomposition import SCHEMES, Scheme
from reference.boolean.learners import learn_decomposed, learn_lad, learn_multiclass_lad
from reference.data import read_dataset
from reference.data.frames import to_frame
from reference.errors import InputError
from reference.j48 import learn_j48

GAPS = read_dataset(Path(__file__).parents[1] / "j48/generated/gaps.arff")
X = to_frame(GAPS)
Y = X.pop("class")
CLASSIFIERS = [LADClassifier, MultiClassLADClassifier, DecompositionClassifier]


@pytest.mark.parametrize(
    ("estimator", "learner"),
    [
        (LADClassifier(), learn_lad),
        (MultiClassLADClassifier(), learn_multiclass_lad),
        *(
            (
                DecompositionClassifier(scheme=s),
                lambda data, s=s: learn_decomposed(data, learn_j48, Scheme(s)),
            )
            for s in SCHEMES
        ),
    ],
)
def test_a_frame_with_text_and_gaps_gives_what_its_file_gives(estimator, learner):
    expected = np.array(GAPS.classes)[learner(GAPS).probabilities(GAPS).argmax(axis=1)]
    assert pickle.loads(pickle.dumps(estimator.fit(X, Y))).predict(X).tolist() == expected.tolist()


@pytest.mark.parametrize("kind", [LADClassifier, MultiClassLADClassifier])
@pytest.mark.parametrize("method", ["ideal", "greedy"])
def test_consistent_rows_are_all_classified_rightly(kind, method):
    known = Y.notna()
    assert kind(level=1, method=method).fit(X, Y).score(X[known], Y[known]) == 1


@pytest.mark.parametrize("kind", CLASSIFIERS)
@pytest.mark.parametrize(
    ("rows", "classes", "predicted"),
    [
        ([1, 2], "aa", "aa"),
        ([1, 1, 1], "abb", "bbb"),
        ([1] * 4, "abcc", "cccc"),
        ([1] * 5 + [2] * 5, "aaaabbbbba", "aaaaabbbbb"),
    ],
)
def test_where_the_rows_look_alike_the_commonest_class_wins(kind, rows, classes, predicted):
    frame = pd.DataFrame({"a": rows})
    y = pd.Series(pd.Categorical(list(classes), categories=["unused", "a", "b", "c"]))
    assert "".join(kind().fit(frame, y).predict(frame)) == predicted


def test_the_mapper_names_its_columns_and_cuts_an_ordered_category():
    degrees = pd.Categorical(["school", "masters", "phd", "phd"], ["school", "masters", "phd"], ordered=True)
    frame = pd.DataFrame({"degree": degrees}, index=list("wxyz"))
    mapper = BooleanMapper().set_output(transform="pandas")
    assert mapper.fit_transform(frame, list("nnyn")).to_dict() == {
        "degree > masters": {"w": 0, "x": 0, "y": 1, "z": 1}
    }
    assert list(mapper.short_pairs_) == [(2, 3)]
    assert BooleanMapper().fit([[1], [2]], [0, 1]).get_feature_names_out(["age"]).tolist() == ["age > 1.5"]


def test_short_pairs_are_places_in_x_though_some_rows_have_no_weight():
    mapper = BooleanMapper().fit([[1], [1], [2], [2]], list("abab"), sample_weight=[0, 1, 1, 1])
    assert list(mapper.short_pairs_) == [(2, 3)]


def test_a_base_learner_that_takes_no_weights_gets_repeated_rows():
    model = DecompositionClassifier(KNeighborsClassifier(3))
    model.fit([[0], [1], [2], [9]], list("abba"), sample_weight=[3, 1, 0.2, 0])
    assert (model.estimators_[0].n_samples_fit_, model.predict([[0.4]]).tolist()) == (5, ["a"])
    with pytest.raises(InputError, match="Divide them by their mean"):
        model.fit([[0], [1]], list("ab"), sample_weight=[1e9, 1])


@pytest.mark.parametrize("kind", [LADClassifier, MultiClassLADClassifier])
@pytest.mark.parametrize("scale", [1e-30, 1, 1e15])
def test_no_row_is_lost_among_far_heavier_ones(kind, scale):
    known, weights = Y.notna(), scale * 10 ** np.random.default_rng(0).uniform(-9, 0, len(Y))
    assert kind().fit(X, Y, sample_weight=weights).score(X[known], Y[known]) == 1


def test_the_mapper_prepares_a_frame_for_a_learner_of_numbers():
    known = Y.notna()
    model = make_pipeline(BooleanMapper(level=3), LogisticRegression()).fit(X[known], Y[known])
    assert model.score(X[known], Y[known]) > Y.value_counts(normalize=True).max() + 0.2


@pytest.mark.parametrize("last", [MultinomialNB(), LinearSVC()])
def test_decomposition_hands_any_input_to_any_base_learner(last):
    texts, labels = (
        ["red rose", "red wine", "blue sky", "blue sea", "green tea", "green leaf"],
        list("rrbbgg"),
    )
    model = DecompositionClassifier(make_pipeline(CountVectorizer(), last), scheme="pairwise").fit(
        texts, labels
    )
    assert model.predict(["green hill", "red car"]).tolist() == ["g", "r"]


def test_patterns_are_worded_with_one_condition_for_each_attribute():
    frame = pd.DataFrame([(age, job) for age in (20, 40, 60) for job in "pqrst"], columns=["age", "job"])
    y = np.where((frame.age == 40) & (frame.job < "s"), "yes", "no")
    for kind in (LADClassifier, MultiClassLADClassifier):
        lines = str(kind().fit(frame, y).model_).splitlines()
        assert "if 30 < age <= 50 and job not in {s, t} then yes (3)" in lines
        assert "if age <= 30 then no (5)" in lines


def test_a_pattern_names_the_classes_that_it_leaves_or_the_few_that_it_excludes():
    frame = pd.DataFrame({"size": ["big"] * 4 + ["small"]})
    lines = str(MultiClassLADClassifier().fit(frame, list("abcde")).model_).splitlines()
    assert lines[3:5] == ["if size = big then not e (4)", "if size = small then e (1)"]


def test_narrow_patterns_can_be_dropped():
    every, wide = (MultiClassLADClassifier(min_coverage=k).fit(X, Y).model_.theory.patterns for k in (1, 8))
    assert every != wide == tuple(pattern for pattern in every if pattern.weight >= 8)
