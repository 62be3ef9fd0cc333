import json

import numpy as np
import pytest

from reference.rules import plot_isometrics, plot_path
from reference.rules.heuristics import laplace
from reference.textbook import TABLES
from reference.trees import Condition

WEATHER = TABLES / "weather.csv"


@pytest.mark.parametrize("learner", ["covering", "irep", "ripper", "cba"])
def test_each_learner_prints_its_rules_and_is_known_to_evaluate(command, learner):
    listed, evaluated = command("rules", learner, WEATHER), command("evaluate", learner, WEATHER)
    assert listed.out[: listed.out.index("It fits")] in evaluated.out
    assert "Stratified cross-validation" in evaluated.out


def test_json_lists_the_default_last(command):
    printed = command("rules", "covering", WEATHER, "--heuristic", "wra", "--for", "yes", "--json").out
    first, *_, last = json.loads(printed)
    assert first == {"if": [["Humidity", "=", "Low"]], "then": "Yes", "covered": 7, "errors": 1}
    assert last == {"if": [], "then": "No", "covered": 4, "errors": 0}


def test_subgroups(command):
    best = "if Humidity = Low then Yes  (p = 6, n = 1, wra = 0.1071)\n"
    assert command("rules", "search", WEATHER, "--for", "Yes", "--top", 1).out == best
    assert command("rules", "weighted", WEATHER, "--for", "Yes", "--team", 1).out == best
    assert "is not confirmed" in command("rules", "search", WEATHER, "--holdout").out


def test_the_heuristics_table(command):
    assert command("rules", "heuristics", "-p", 4, "-n", 0, "--heuristic", "laplace").out.split()[-2:] == [
        "laplace",
        "0.8333",
    ]


def test_isometrics_are_where_the_heuristic_is_constant():
    curves = plot_isometrics("laplace", 9, 5).axes[0].collections[1]
    drawn = [
        (level, path.vertices)
        for level, path in zip(curves.levels, curves.get_paths(), strict=True)
        if len(path)
    ]
    assert len(drawn) >= 5
    for level, points in drawn:
        assert laplace(points[:, 1], points[:, 0], 9, 5) == pytest.approx(
            np.full(len(points), level), abs=0.005
        )


def test_a_path_goes_down_and_left_from_the_empty_rule(yes):
    axes = plot_path((Condition("Humidity", "=", "Low"), Condition("Wind", "=", "Weak")), yes).axes[0]
    assert axes.lines[0].get_xydata().tolist() == [[5, 9], [1, 6], [0, 4]]


def test_a_label_stays_text_in_a_plot(command, saved, tmp_path):
    table = saved("prices.csv", "price,buy\n" + "$\\frac{$,yes\nother,no\nother,no\n" * 3)
    assert command("rules", "covering", table, "--plot", tmp_path / "path.svg").status == 0
    assert "<svg" in (tmp_path / "path.svg").read_text()


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["ripper", WEATHER, "--for", "Maybe"], "no class 'Maybe'"),
        (["covering", WEATHER, "--heuristic", "gini"], "no heuristic 'gini'"),
        (["cba", WEATHER, "--min-confidence", 80], "0.8 for 80%"),
        (["weighted", WEATHER, "--gamma", 1], "below 1"),
        (["weighted", WEATHER, "--rounds", 0], "1 or more"),
        (["search", WEATHER, "--top", 0], "1 or more"),
        (["heuristics", "-p", 10], "from 0 to P"),
    ],
)
def test_wrong_use_is_explained(command, arguments, words):
    outcome = command("rules", *arguments)
    assert (outcome.status, words in outcome.err) == (2, True)
