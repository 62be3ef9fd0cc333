import random
from itertools import combinations, pairwise

import numpy as np
import pandas as pd
import pytest

from reference.boolean import pairs as blocks
from reference.boolean.candidates import UNKNOWN, Candidates, Discriminant
from reference.boolean.mapping import Mapping, choose, learn_mapping
from reference.data import read_dataset
from reference.data.frames import from_frame
from reference.errors import InputError


def table(classes, **columns):
    return from_frame(pd.DataFrame({**columns, "class": list(classes)}), "class")


POINTS = table("AAABBBCC", a1=[1, 2, 5, 3, 4, 5, 6, 2], a2=[1, 4, 3, 2, 5, 1, 6, 6])
METHODS = ["ideal", "greedy"]


def random_table(seed):
    """Numbers and labels, with repeated rows, contradictions and unknown values."""
    draw, columns = random.Random(seed), {}
    size = draw.randint(2, 28)
    for i in range(draw.randint(1, 6)):
        values = (
            list(range(draw.randint(2, 12))) if draw.random() < 0.6 else list("pqrst")[: draw.randint(1, 5)]
        )
        columns[f"a{i}"] = draw.choices(values + [None] * (draw.random() < 0.25), k=size)
    return table(draw.choices("ABCD"[: draw.randint(2, 4)], k=size), **columns)


def separations(data):
    """All the candidates, and [candidate, pair]: the listing that the product never makes."""
    candidates = Candidates.of(data)
    tests = [candidates[number] for number in candidates.numbers]
    pairs = [(i, j) for i, j in combinations(range(len(data)), 2) if data.y[i] != data.y[j]]
    bits = np.array([test.holds(data) for test in tests], bool).reshape(len(tests), len(data))
    return tests, pairs, bits[:, [i for i, _ in pairs]] != bits[:, [j for _, j in pairs]]


def listed_ideal(tests, separates, needs):
    kept, untested = set(range(len(tests))), list(range(len(tests)))

    def weight(d):
        alike = [
            e for e in kept - {d} if (tests[e].column, tests[e].is_cut) == (tests[d].column, tests[d].is_cut)
        ]
        return int((separates[d] & ~separates[alike].any(axis=0)).sum())

    while untested:
        untested.remove(d := min(untested, key=weight))
        is_needed = bool((separates[list(kept - {d})].sum(axis=0) < needs).any())
        yield tests[d], weight(d), is_needed
        kept -= set() if is_needed else {d}


def listed_greedy(tests, separates, needs):
    chosen = []
    while (short := separates[chosen].sum(axis=0) < needs).any():
        gains = [-1 if d in chosen else int((line & short).sum()) for d, line in enumerate(separates)]
        chosen.append(gains.index(max(gains)))
        yield tests[chosen[-1]], max(gains), True


def trace(data, level, method):
    return [(str(test), pairs, kept) for test, pairs, kept in choose(data, level, method).trace()]


def test_the_illustration_of_five_tests():
    people = table(
        "xyz",
        sex=["F", "F", "M"],
        status=["married", "single", "married"],
        education=pd.Categorical(
            ["school", "bachelor", "bachelor"], ["school", "bachelor", "masters", "phd"]
        ),
        age=[56, 26, 40],
    )
    forms = [(0, False, 0), (1, False, 1), (2, True, 2), (3, True, 30), (3, True, 50)]
    tests = tuple(Discriminant(people.attributes[i], i, is_cut, value, UNKNOWN) for i, is_cut, value in forms)
    mapping = Mapping(tests, 1, people)
    assert str(mapping) == "sex = F\nstatus = single\neducation > masters\nage > 30\nage > 50"
    assert ["".join(map(str, row)) for row in mapping.bits(people).astype(int)] == ["10011", "11000", "00010"]


def test_the_eight_points_have_21_pairs_8_candidates_and_7_smallest_mappings():
    tests, pairs, separates = separations(POINTS)
    assert list(map(str, tests)) == [f"{a} > {cut}" for a in ("a1", "a2") for cut in (1.5, 2.5, 4.5, 5.5)]
    assert len(pairs) == Candidates.of(POINTS).pair_count == 21
    consistent = [
        sum(separates[list(s)].any(axis=0).all() for s in combinations(range(8), k)) for k in (3, 4)
    ]
    assert consistent == [0, 7]


def test_ideal_on_the_eight_points():
    assert trace(POINTS, 1, "ideal") == [
        ("a1 > 1.5", 1, False),
        ("a2 > 1.5", 1, False),
        ("a1 > 4.5", 2, False),
        ("a2 > 4.5", 2, True),
        ("a2 > 5.5", 2, False),
        ("a1 > 5.5", 4, True),
        ("a2 > 2.5", 4, True),
        ("a1 > 2.5", 10, True),
    ]


def test_simple_greedy_on_the_eight_points():
    steps = [step[:2] for step in trace(POINTS, 1, "greedy")]
    assert steps == [("a2 > 4.5", 13), ("a1 > 2.5", 5), ("a1 > 4.5", 2), ("a2 > 1.5", 1)]


@pytest.mark.parametrize("method", METHODS)
def test_level_2_on_the_eight_points(method):
    found = str(learn_mapping(POINTS, 2, method)).splitlines()
    assert found == ["a1 > 2.5", "a1 > 4.5", "a2 > 1.5", "a2 > 2.5", "a2 > 4.5", "a2 > 5.5"]


@pytest.mark.parametrize(("method", "listed"), [("ideal", listed_ideal), ("greedy", listed_greedy)])
def test_every_step_is_the_one_that_listing_the_pairs_gives(method, listed):
    for seed in range(120):
        data, level = random_table(seed), [1, 1, 2, 3, 4, 8][seed % 6]
        tests, pairs, separates = separations(data)
        needs, choice = np.minimum(level, separates.sum(axis=0)), choose(data, level, method)
        assert list(choice.trace()) == list(listed(tests, separates, needs)), seed

        kept = separates[[tests.index(test) for test in choice.mapping.discriminants]]
        assert (kept.sum(axis=0) >= needs).all()
        if method == "ideal":
            assert all((kept.sum(axis=0) - line < needs).any() for line in kept)
        short = [pair for pair, need in zip(pairs, needs, strict=True) if need < level]
        assert sorted(choice.mapping.short_pairs(data)) == short
        assert len(choice.mapping.short_pairs(data)) == len(short)


def test_a_cut_lies_between_neighbours_unless_both_are_of_one_class():
    for seed in range(40):
        draw = random.Random(seed)
        values, classes = draw.choices(range(9), k=14), draw.choices("AAAB", k=14)
        at = {v: {c for x, c in zip(values, classes, strict=True) if x == v} for v in sorted(values)}
        cuts = [(u + v) / 2 for u, v in pairwise(at) if len(at[u] | at[v]) > 1]
        assert [test.value for test in separations(table(classes, a=values))[0]] == cuts


def test_each_label_has_a_test_but_of_two_only_the_first():
    tests = separations(table("ABA", two=list("yny"), three=list("pqr"), one=list("kkk")))[0]
    assert list(map(str, tests)) == ["two = n", "three = p", "three = q", "three = r"]


@pytest.mark.parametrize("method", METHODS)
def test_an_increasing_transform_leaves_the_training_vectors_as_they_were(method):
    random = np.random.default_rng(0)
    x, z, classes = random.normal(size=60), random.integers(9, size=60), random.choice(list("ABC"), 60)
    plain, bent = table(classes, x=x, z=z), table(classes, x=np.exp(5 * x), z=z**3 - 40)
    assert np.array_equal(*(learn_mapping(data, 2, method).bits(data) for data in (plain, bent)))


@pytest.mark.parametrize(
    ("values", "cut"),
    [
        ([0.1, 0.2], "0.15"),
        ([1, np.nextafter(1, 2)], "1"),
        ([np.nextafter(1, 0), 1], "0.9999999999999999"),
        ([-1.7e308, 1.7e308], "0"),
        ([0, 5e-324], "0"),
        (pd.to_datetime(["2021-01-01", "2021-01-02"]), "2021-01-01T12:00:00"),
    ],
)
def test_a_cut_reads_well_and_separates_however_close_or_far_the_values(values, cut):
    mapping = learn_mapping(data := table("AB", a=values))
    assert (str(mapping), mapping.bits(data).ravel().tolist()) == (f"a > {cut}", [False, True])


def test_being_unknown_can_be_tested():
    assert str(learn_mapping(table("AABB", a=[1, 2, None, None]))) == "a = ?"
    assert str(learn_mapping(table("AAB", a=["p", "q", None]), method="greedy")) == "a = ?"


def test_where_training_had_no_unknowns_they_count_as_the_median_or_the_commonest():
    numbers, labels = table("ABB", a=[1, 8, 9]), table("AAB", a=list("ppq"))
    assert learn_mapping(numbers).bits(table("AA", a=[None, 1])).ravel().tolist() == [True, False]
    assert learn_mapping(labels).bits(table("AAA", a=[None, "new", "q"])).ravel().tolist() == [
        True,
        True,
        False,
    ]


def test_rows_without_a_class_are_in_no_pair_and_keep_their_places():
    data = table([None, "A", "B", "B"], a=[1, 1, 1, 2])
    assert list(learn_mapping(data).short_pairs(data)) == [(1, 2)]


def test_bad_options_and_tables_past_the_limits_are_refused(monkeypatch):
    for options, cause in [
        ({"level": 0}, "whole number, 1 or more"),
        ({"level": 1.5}, "whole number"),
        ({"level": 10**30}, "1,000 at most"),
        ({"method": "gredy"}, "Did you mean 'greedy'"),
    ]:
        with pytest.raises(InputError, match=cause):
            learn_mapping(POINTS, **options)
    with pytest.raises(InputError, match="5,002 labels"):
        learn_mapping(table("AB" * 2501, name=[f"n{i}" for i in range(5002)]))
    with pytest.raises(InputError, match="300 classes"):
        learn_mapping(table(range(300), a=range(300)))
    monkeypatch.setattr(blocks, "MOST_BLOCKS", 5)
    with pytest.raises(InputError, match="Lower the level"):
        learn_mapping(POINTS, 3, "greedy")


@pytest.mark.parametrize("method", METHODS)
def test_adult_keeps_apart_all_that_its_attributes_do(outside_data, method):
    data = read_dataset(outside_data / "adult/adult-train.arff")
    choice = choose(data, method=method)
    assert choice.candidates.pair_count == 24720 * 7841

    def clashes(rows):
        return int((pd.Series(data.y).groupby([row.tobytes() for row in rows]).nunique() > 1).sum())

    assert clashes(choice.mapping.bits(data)) == clashes(data.values[:, :-1]) == 1
    assert len(choice.mapping) < 200
