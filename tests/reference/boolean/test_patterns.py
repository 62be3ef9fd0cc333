from itertools import combinations, product

import numpy as np
import pytest

from reference.boolean.lad import learn_theory, prime_patterns
from reference.boolean.losses import least_loss
from reference.boolean.multiclass import learn_shared_theory
from reference.boolean.terms import covers


def bits(text):
    return np.array([[bit == "1" for bit in row] for row in text.split()])


def term_text(term):
    """As in `b1 ~b3`, with the bits counted from 1."""
    return " ".join(f"{'~' * (literal % 2)}b{literal // 2 + 1}" for literal in term)


def texts(terms):
    return ", ".join(map(term_text, terms))


def consistent(seed, classes, width=5, most=24):
    """Rows that may repeat, but never with another class."""
    random = np.random.default_rng(seed)
    numbers = random.integers(2**width, size=random.integers(6, most))
    labels = random.integers(classes, size=2**width)
    numbers[:classes] = labels[:classes] = range(classes)
    return numbers[:, None] >> np.arange(width) & 1 == 1, labels[numbers]


EIGHT, IS_POSITIVE = bits("1100 1110 0111 1011 0100 0010 1001 0001"), np.arange(8) < 4
SEVEN, CLASSES = bits("1100 1101 1010 1011 0010 0110 0001"), np.array([0, 0, 1, 1, 2, 2, 2])


def test_the_prime_patterns_of_the_eight_rows():
    assert texts(prime_patterns(EIGHT, IS_POSITIVE)) == "b1 b2, b1 b3, b1 ~b4, b2 b3, b2 b4, b3 b4"
    assert texts(prime_patterns(EIGHT, ~IS_POSITIVE)) == "~b1 ~b2, ~b1 ~b3, ~b1 ~b4, ~b2 ~b3, ~b2 ~b4, ~b3 b4"


def test_the_theory_of_the_eight_rows_and_its_scores():
    theory = learn_theory(EIGHT, IS_POSITIVE)
    assert texts(p.term for p in theory.positive) == "b1 b2, b3 b4"
    assert texts(p.term for p in theory.negative) == "~b1 ~b2, ~b1 ~b3, ~b2 ~b3"
    assert theory.scores(bits("1111 0000 1000 0011 0110")) == pytest.approx([1, -1, -1 / 3, 1 / 6, 0])


def test_prime_patterns_are_those_of_brute_force_in_its_order():
    for seed in range(25):
        (rows, classes), degree, expected = consistent(seed, 2), 1 + seed % 5, []
        for length in range(1, degree + 1):
            for chosen, signs in product(combinations(range(5), length), product((0, 1), repeat=length)):
                term = tuple(2 * bit + sign for bit, sign in zip(chosen, signs, strict=True))
                if set(classes[covers(term, rows)]) == {1} and not any(set(p) < set(term) for p in expected):
                    expected.append(term)
        assert prime_patterns(rows, classes == 1, degree) == expected


@pytest.mark.parametrize("options", [{}, {"degree": 1}, {"width": 1}])
def test_a_theory_is_pure_and_prime_and_right_on_all_its_rows(options):
    for seed in range(12):
        rows, classes = consistent(seed, 2, width=8, most=200)
        theory = learn_theory(rows, classes == 1, **options)
        for label, patterns in ((1, theory.positive), (0, theory.negative)):
            for term, coverage in patterns:
                assert classes[covers(term, rows)].tolist() == [label] * coverage != []
                assert all(
                    1 - label in classes[covers(less, rows)] for less in combinations(term, len(term) - 1)
                )
        assert np.array_equal(np.sign(theory.scores(rows)), 2 * classes - 1)


def test_a_row_that_short_patterns_miss_sheds_its_literals_in_order():
    theory = learn_theory(bits("111 100 010 001"), np.arange(4) < 1, degree=1)
    assert texts(p.term for p in theory.positive) == "b2 b3"


def test_rows_in_both_classes_are_reported_and_the_outnumbered_left_out():
    theory = learn_theory(bits("11 11 11 00 01 01"), np.array([1, 1, 0, 0, 0, 1]) == 1)
    assert theory.conflicts == (0, 1, 2, 4, 5)
    assert theory.scores(bits("11 00 01")).tolist() == [1, -1, 0]


def test_multiclass_lad_on_the_seven_rows():
    theory = learn_shared_theory(SEVEN, CLASSES, 3, "full")
    found = [
        (
            p.row + 1,
            term_text(p.term),
            (np.flatnonzero(covers(p.term, SEVEN)) + 1).tolist(),
            p.excludes,
            p.gain,
        )
        for p in theory.patterns
    ]
    assert found == [
        (1, "b2 ~b3", [1, 2], [1, 2], 4),
        (3, "b3", [3, 4, 5, 6], [0], 4),
        (3, "b1", [1, 2, 3, 4], [2], 2),
        (5, "~b1", [5, 6, 7], [0, 1], 4),
    ]
    assert theory.penalties(bits("1100 1110 1000")).tolist() == [[0, 2, 6], [4, 0, 4], [0, 0, 4]]


def plain_tabu_search(full, gain):
    """The search with nothing done for speed."""

    def value(term):
        return gain(term), -len(term)

    term = best = frozenset(full)
    moves, idle = [], 0
    while idle < 20:
        tabu = moves[::-1][: min(3, len(full) - 1)]
        allowed = [m for m in full if term ^ {m} and (m not in tabu or value(term ^ {m}) > value(best))]
        if not allowed:
            break
        moves.append(max(allowed, key=lambda m: value(term ^ {m})))
        term ^= {moves[-1]}
        best, idle = (term, 0) if value(term) > value(best) else (best, idle + 1)
    return tuple(sorted(best))


@pytest.mark.parametrize("start", ["full", "grown"])
def test_each_pattern_is_made_for_the_first_open_demand_with_a_gain_within_bounds(start):
    for seed in range(14):
        count, width = 2 + seed % 3, 2 + seed % 5
        rows, classes = consistent(seed, count, width, most=150 if seed % 2 else 24)
        demands = classes[:, None] != np.arange(count)

        def met(term, rows=rows, classes=classes, demands=demands, count=count):
            covered = covers(tuple(term), rows)
            return demands & covered[:, None] & (np.bincount(classes[covered], minlength=count) == 0)

        for pattern in learn_shared_theory(rows, classes, count, start).patterns:
            assert pattern.row == demands.any(axis=1).argmax()
            full = [2 * j + (not bit) for j, bit in enumerate(rows[pattern.row])]
            optimum = max(met(term).sum() for k in range(width) for term in combinations(full, k + 1))
            assert set(pattern.term) <= set(full)
            assert 1 <= met(full).sum() <= pattern.gain == met(pattern.term).sum() <= optimum
            if start == "full":
                assert pattern.term == plain_tabu_search(full, lambda term: met(term).sum())
            demands &= ~met(pattern.term)
        assert not demands.any()


@pytest.mark.parametrize("start", ["full", "grown"])
def test_on_consistent_rows_only_the_true_class_has_no_penalty(start):
    for seed in range(10):
        rows, classes = consistent(seed, 5, width=9, most=400)
        penalties = learn_shared_theory(rows, classes, 5, start).penalties(rows)
        assert np.array_equal(penalties == 0, classes[:, None] == np.arange(5))


def test_there_is_no_demand_between_classes_that_share_a_row():
    theory = learn_shared_theory(bits("10 10 01"), np.arange(3), 3)
    assert theory.conflicts == (0, 1)
    assert theory.penalties(bits("10")).tolist() == [[0, 0, 2]]


def test_a_tie_goes_to_the_commoner_class_then_to_the_first_and_never_to_an_absent_one():
    losses = np.array([[0, 0.3, 0.1 + 0.2, 0.3], [0, 1, 2, 2], [0, 3, 2, 1]])
    assert least_loss(losses, np.array([0, 1, 5, 5])).tolist() == [2, 1, 3]
