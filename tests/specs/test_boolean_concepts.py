import runpy
from itertools import combinations
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings

from grader.python import Opaque
from reference.boolean.candidates import Candidates
from reference.boolean.codes import reconstruction_losses
from reference.boolean.lad import prime_patterns
from reference.boolean.mapping import learn_mapping
from reference.data.frames import from_frame
from reference.evaluation import significance
from specs import boolean_concepts
from specs.boolean_concepts import cases, judges
from specs.boolean_concepts.consistency import mapping_fault

FOLDER = Path(boolean_concepts.__file__).parent
SAMPLES = FOLDER.parents[1] / "submissions" / "boolean_concepts"
SOLUTION = runpy.run_path(FOLDER / "solution" / "concepts.py")
few = settings(max_examples=30)


def dataset(rows, labels):
    return from_frame(pd.DataFrame(rows).assign(label=labels), "label")


@pytest.mark.parametrize(
    ("student", "named"),
    [
        ("s04", ["removes all redundant columns at once"]),
        ("s05", ["counts pairs of the same class"]),
        ("s06", ["ignores the level"]),
        ("s07", ["learns cut points from the test rows"]),
        ("s08", ["a pattern covers the other class"]),
        ("s09", ["a pattern covers nothing"]),
        ("s10", ["never tries negated literals"]),
        ("s11", ["treats 0 as -1 in training"]),
        ("s12", ["treats 0 as -1 in decoding"]),
        ("s13", ["plain hill climbing"]),
        ("s14", ["returns the last term"]),
        ("s15", ["different splits for the two learners"]),
        ("s16", ["a mean difference as t's numerator"]),
        ("s17", ["wrong degrees of freedom"] * 2),
        (
            "s18",
            [
                "cuts inside a class",
                "asks more of a pair than it can have",
                "a pattern is not prime",
                "never overrides the tabu",
                "not five halvings, each used both ways",
                "a one-sided t test",
            ],
        ),
        (
            "s19",
            ["mishandles repeated values", "returns nothing", "stops a degree short", "wrong differences"],
        ),
    ],
)
def test_each_typical_mistake_is_named_and_no_other(marker_for, student, named):
    [file] = SAMPLES.glob(f"{student}-*/*")
    result = marker_for(FOLDER)({file.name: file.read_text()})
    failures = [failure for check in result.checks if not check.public for failure in check.failures]
    assert [failure.mistake.name for failure in failures if failure.mistake] == named


@few
@given(cases.training_and_test())
def test_the_solutions_bits_are_the_references_candidates(case):
    train, labels, test = case
    candidates = Candidates.of(dataset(train, labels))
    everyone = dataset(train + test, "a")
    bits = np.array([candidates[number].holds(everyone) for number in candidates.numbers]).T
    assert judges.bits_fault((bits[: len(train)], bits[len(train) :]), SOLUTION["binarize"](*case)) == ""


@few
@given(cases.candidates())
def test_ideal_is_accepted_and_so_is_exactly_every_set_that_is_consistent_and_has_none_to_spare(case):
    bits, labels, level = case
    bits = [row[:6] for row in bits]
    mapping = learn_mapping(dataset(np.array(bits).astype(str), labels), level)
    assert mapping_fault(bits, labels, level, [test.column for test in mapping.discriminants]) == ""

    one, other = np.nonzero(np.not_equal.outer(labels, labels))
    differ = np.array(bits)[one] != np.array(bits)[other]
    subsets = [set(s) for k in range(7) for s in combinations(range(len(bits[0])), k)]
    consistent = [s for s in subsets if (differ[:, list(s)].sum(1) >= differ.sum(1).clip(max=level)).all()]
    accepted = [s for s in subsets if not mapping_fault(bits, labels, level, s)]
    assert accepted == [s for s in consistent if not any(smaller < s for smaller in consistent)]


@few
@given(cases.two_classes())
def test_the_solutions_patterns_are_the_references(case):
    negatives = sorted(set(map(tuple, case[1])))
    positives = sorted(set(map(tuple, case[0])))  # With no repeats, no row is outnumbered.
    rows = np.array(positives + negatives) == 1
    found = prime_patterns(rows, np.arange(len(rows)) < len(positives), case[2])
    terms = [{literal // 2: 1 - literal % 2 for literal in term} for term in found]
    assert judges.patterns_fault(terms, SOLUTION["prime_patterns"](*case)) == ""


@few
@given(cases.outputs(), cases.differences())
def test_the_solutions_losses_and_tests_are_the_references(case, differences):
    expected = reconstruction_losses(np.array(case[0]), np.array([case[1]]))[0]
    assert SOLUTION["losses"](*case) == pytest.approx(expected)
    for name in ("t_test", "f_test"):
        assert SOLUTION[name](*differences) == pytest.approx(getattr(significance, name)(*differences))


@pytest.mark.parametrize(
    "answer",
    [None, 3, "01", Opaque("<a map>"), {0: 1}, [None], [[], []], [[[0]], [[0], [0, 1]]], [{"a": 1}], [{}]],
)
def test_an_answer_of_the_wrong_shape_is_wrong_and_never_trips_a_judge(answer):
    for fault, expected in [
        (judges.cuts_fault, [0.5]),
        (judges.bits_fault, ([[0]], [[1]])),
        (judges.patterns_fault, [{0: 1}]),
        (judges.dichotomy_fault, ([[1]], [1])),
        (judges.term_fault, {0}),
        (judges.numbers_fault, (1.0, 0.5)),
    ]:
        assert fault(answer, expected)
    assert mapping_fault([[0], [1]], "ab", 1, answer)
