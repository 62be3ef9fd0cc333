import csv
import json
import re
from pathlib import Path

import numpy as np
import pytest

from reference.boolean.learners import learn_multiclass_lad
from reference.data import read_dataset
from reference.evaluation.experiment import cross_validate
from reference.evaluation.significance import compare
from reference.j48 import learn_j48

GENERATED = Path(__file__).parents[1] / "j48/generated"
POINTS = "a1,a2,class\n1,1,A\n2,4,A\n5,3,A\n3,2,B\n4,5,B\n5,1,B\n6,6,C\n2,6,C\n"


@pytest.fixture
def points(saved):
    return saved("points.csv", POINTS)


@pytest.fixture
def bands(saved):
    return saved(
        "bands.csv",
        "x,z,band\n" + "".join(f"{i + i // 12 * 50},{i % 5},{'abc'[i // 12]}\n" for i in range(36)),
    )


def test_binarize_lists_the_discriminants_and_the_pairs_that_fall_short(command, saved):
    done = command("binarize", saved("t.csv", "a,class\n1,A\n2,B\n1,B\n"), "--trace")
    assert done.out == (
        "keep a > 1.5 (weight 1)\n\nb1  a > 1.5\n\nDiscriminants: 1 of 1 candidates\n"
        "Pairs of different classes: 2\nPairs that no mapping brings to level 1: 1\n  rows 1 and 3\n"
    )


def test_binarize_in_json(command, points):
    assert json.loads(command("binarize", points, "--method", "greedy", "--json").out) == {
        "method": "greedy",
        "level": 1,
        "discriminants": ["a1 > 2.5", "a1 > 4.5", "a2 > 1.5", "a2 > 4.5"],
        "candidates": 8,
        "pairs": 21,
        "short_pairs": 0,
    }


def test_binarize_writes_another_file_under_the_training_sets_cuts(command, points, saved, tmp_path):
    command(
        "binarize",
        points,
        "--apply",
        saved("new.csv", "a2,a1,class\n3,9,C\n0,0,?\n"),
        "--out",
        tmp_path / "b.csv",
    )
    assert (
        tmp_path / "b.csv"
    ).read_text() == "a1 > 2.5,a1 > 5.5,a2 > 2.5,a2 > 4.5,class\n1,1,1,0,C\n0,0,0,0,?\n"


def test_no_written_cell_is_a_formula(command, saved, tmp_path):
    command("binarize", saved("t.csv", "@a,class\n1,=1+1\n2,-1\n2,+\n"), "--out", tmp_path / "b.csv")
    with (tmp_path / "b.csv").open() as file:
        assert list(csv.reader(file)) == [["'@a > 1.5", "class"], ["0", "'=1+1"], ["1", "-1"], ["1", "+"]]


@pytest.mark.parametrize(
    "learner",
    [
        ["lad"],
        ["multiclass-lad", "--start", "full"],
        ["decompose", "--scheme", "pertinent", "--base", "lad --level 1"],
    ],
)
def test_evaluate_knows_the_learners(command, bands, learner):
    done = command("evaluate", learner[0], bands, *learner[1:], "-x", 3)
    assert re.findall(r"\nCorrectly Classified Instances +(\d+)", done.out) == ["36", "36"]
    assert re.search(r"(?m)^if x <= 36\.5 then ", done.out)


def test_lad_can_abstain(command, saved):
    data = saved("t.csv", "a,class\n1,y\n2,y\n2,n\n3,n\n")
    assert re.search(
        r"UnClassified Instances +2 ", command("evaluate", "lad", data, "--abstain", "--no-cv").out
    )


def test_compare_prints_both_tests_and_the_verdict(command):
    path = GENERATED / "gaps.arff"
    done = command("compare", "majority", "j48 -M 2", path)
    assert len(re.findall(r"(?m)^ +[1-5] +[12] ", done.out)) == 10
    assert re.search(r"t test: t = \d.*\n5x2cv F test: F = \d", done.out)
    assert done.out.endswith("j48 -M 2 is better.\n")
    assert "p = 1.0000" in command("compare", "j48", "j48", path).out


def test_one_command_runs_and_plots_the_three_comparisons(command, bands, tmp_path):
    done = command("boolean", bands.parent, "--plot", tmp_path / "all.svg")
    means = dict(re.findall(r"(?m)^(\S+(?: \d)?) +([\d.]+)% ", done.out))
    assert {"ideal 5", "greedy 1", "pertinent", "ecoc", "lad", "ripper", "irep", "covering"} < means.keys()
    expected = 100 - 100 * compare(learn_multiclass_lad, learn_j48, read_dataset(bands)).first.mean()
    assert means["multiclass-lad"] == f"{expected:.2f}"
    assert re.search(r"(?m)^pairwise .* 9\.0 .* 3\.0$", done.out)  # three trees of three nodes
    assert (tmp_path / "all.svg").read_text().count('id="axes_') == 9


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["binarize", "DATA", "--level", "0"], "1 or more"),
        (["binarize", "DATA", "--out", "DATA"], "write over the data"),
        (["binarize", "DATA", "--apply", "DATA"], "Add --out"),
        (["evaluate", "lad", "DATA", "-x", "2", "--degree", "0"], "degree"),
        (["evaluate", "lad", "DATA", "-x", "2", "--abstain"], "only between two classes"),
        (["evaluate", "decompose", "DATA", "--base", "j49"], "Did you mean 'j48'"),
        (["compare", "j48 --degree 2", "lad", "DATA"], "j48: unrecognized arguments"),
        (["compare", "j48 '", "lad", "DATA"], "No closing quotation"),
        (["boolean", "nowhere.arff"], "Cannot read"),
    ],
)
def test_wrong_use_is_explained(command, points, arguments, cause):
    done = command(*(points if argument == "DATA" else argument for argument in arguments))
    assert (done.status, cause in done.err) == (2, True), done.err
    assert points.read_text() == POINTS


@pytest.mark.parametrize("learner", ["lad", "multiclass-lad"])
def test_a_heavy_row_outweighs_two_light_ones(command, saved, learner):
    rows = "1,p,{2.75}\n1,q,{0.5}\n1,q,{0.5}\n2,q,{1.5}\n"
    file = saved("heavy.arff", f"@relation r\n@attribute a real\n@attribute c {{p,q}}\n@data\n{rows}")
    assert (
        "if a <= 1.5 then p (2.75)\nif a > 1.5 then q (1.5)\n"
        in command("evaluate", learner, file, "-no-cv").out
    )


def test_multiclass_lad_is_within_two_points_of_j48_on_the_public_sets(outside_data):
    sets = [read_dataset(path) for path in sorted((outside_data / "arff").glob("*.arff"))]
    gaps = [
        cross_validate(learn_j48, data, 3).accuracy - cross_validate(learn_multiclass_lad, data, 3).accuracy
        for data in sets
    ]
    assert np.mean(gaps) < 0.02
