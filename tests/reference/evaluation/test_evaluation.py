import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn import metrics

from reference import numerals
from reference.data import Dataset
from reference.errors import InputError
from reference.evaluation.folds import cross_validation_splits, percentage_split
from reference.evaluation.measures import Evaluation
from reference.evaluation.text import confusion_matrix, summary


def labelled(classes):
    return Dataset.from_rows([{"c": label} for label in classes], "c")


@settings(derandomize=True, database=None, deadline=None)
@given(st.text("abc?", min_size=5, max_size=60), st.integers(2, 5), st.integers(-(2**63), 2**63 - 1))
def test_folds_test_each_row_once_and_share_out_each_class(classes, folds, seed):
    splits = cross_validation_splits(labelled(classes), folds, seed)
    everything = list(range(len(classes)))
    assert sorted(row for _, test in splits for row in test) == everything
    assert all(sorted([*training, *test]) == everything for training, test in splits)
    for label in set(classes):
        counts = [sum(classes[row] == label for row in test) for _, test in splits]
        assert max(counts) - min(counts) <= 1


@pytest.mark.parametrize("percent", [0, 0.66, 99, 100, float("nan")])
def test_a_split_with_an_empty_side_is_refused(percent):
    with pytest.raises(InputError, match="such as 66"):
        percentage_split(labelled("ab" * 5), percent)


def test_measures_agree_with_scikit_learn():
    random = np.random.default_rng(0)
    data = labelled(["a", "b", "c", *random.choice(list("abc"), 200)])
    shares = random.integers(1, 5, (len(data), 3)) + 2.0 * np.eye(3)[data.y]
    result = Evaluation.of(shares / shares.sum(axis=1, keepdims=True), data, data)
    is_b, said_b, p = data.y == 1, result.predicted == 1, result.probabilities[:, 1]
    assert result.accuracy == metrics.accuracy_score(data.y, result.predicted)
    assert result.kappa == pytest.approx(metrics.cohen_kappa_score(data.y, result.predicted))
    assert [
        result.by_class[name][1] for name in ("F-Measure", "MCC", "ROC Area", "PRC Area")
    ] == pytest.approx(
        [
            metrics.f1_score(is_b, said_b),
            metrics.matthews_corrcoef(is_b, said_b),
            metrics.roc_auc_score(is_b, p),
            metrics.average_precision_score(is_b, p),
        ]
    )


def test_a_row_without_probabilities_is_unclassified():
    data = labelled("abab")
    text = summary(Evaluation.of(np.array([[1.0, 0], [0, 1], [0, 1], [0, 0]]), data, data))
    assert "Correctly Classified Instances           2               50      %\n" in text
    assert "UnClassified Instances                   1               25      %\n" in text


def test_classes_after_z_get_two_letters():
    data = labelled([f"c{i}" for i in range(28)])
    assert confusion_matrix(Evaluation.of(np.eye(28), data, data)).endswith("  0  1 | ab = c27\n")


def test_numbers_take_wekas_forms():
    assert [numerals.plain(x) for x in (12.0, 1e7, 4.5e-4, -1.25e10)] == [
        "12.0",
        "1.0E7",
        "4.5E-4",
        "-1.25E10",
    ]
    assert [numerals.trim(x, 2) for x in (0.125, 2.675, -0.001, 100.0, np.nan)] == [
        "0.13",
        "2.67",
        "-0",
        "100",
        "NaN",
    ]
    assert [numerals.three(x) for x in (1.0005, np.nan)] == ["1.001", "?"]
