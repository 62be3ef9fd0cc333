"""CN2's beam search, and extreme value correction."""

import json
from itertools import product

import numpy as np
import pytest
from scipy.stats import chi2_contingency, gumbel_r, norm

from reference.data import Attribute, Dataset
from reference.errors import InputError
from reference.rules import Examples, best_rules, learn_cn2
from reference.rules.beam import beam_search
from reference.rules.heuristics import laplace
from reference.rules.optimism import ExtremeValues, likelihood_ratio
from reference.textbook import TABLES


def bits(X, y):
    columns = [
        (Attribute(f"b{i}", "nominal", ("0", "1")), column) for i, column in enumerate(np.transpose(X))
    ]
    return Dataset.from_columns([*columns, (Attribute("y", "nominal", ("no", "yes")), y)], len(columns))


def test_the_weather(command):
    assert command("rules", "cn2", TABLES / "weather.csv").out.splitlines()[2:6] == [
        "if Outlook = Overcast then Yes (4/0)",
        "else if Humidity = High and Outlook = Sunny then No (3/0)",
        "else if Wind = Weak then Yes (4/0)",
        "else No (3/1)",
    ]


@pytest.mark.parametrize("seed", range(4))
def test_a_beam_wide_enough_finds_the_best_rule(random_table, seed):
    examples = Examples.of(random_table(seed, rows=40), "a")
    found = beam_search(examples, lambda p, n, _: laplace.scores(p, n, examples.P, examples.N), 500, 4)
    assert max(rule.value for rule in found) == best_rules(examples, laplace).rules[0].value


def test_a_wider_beam_sees_past_a_first_condition_that_gains_nothing():
    X = np.array(list(product([0, 1], repeat=5)) * 4)
    y = X[:, 3] ^ X[:, 4]
    assert len(learn_cn2(bits(X, y), beam=1, max_length=2).rules) == 1
    model = learn_cn2(bits(X, y), beam=10, max_length=2)
    assert {test.feature for rule in model.rules for test in rule.conditions} == {"b3", "b4"}
    assert not any(rule.errors for rule in model.rules)


def test_the_likelihood_ratio_is_the_g_statistic():
    due = chi2_contingency([[30, 5], [20, 45]], correction=False, lambda_="log-likelihood").statistic
    assert (likelihood_ratio(30, 5, 50, 50), likelihood_ratio(5, 30, 50, 50)) == (pytest.approx(due), 0)


def test_a_corrected_count_is_as_rare_for_one_rule_as_the_count_is_for_the_search():
    p, n = np.array([30.0, 40, 400, 6]), np.array([5.0, 0, 30, 4])
    fair = ExtremeValues((8.0,)).corrected(p, n, 500, 500, 1)
    tails = gumbel_r.sf(likelihood_ratio(p, n, 500, 500), 8, 2)
    assert likelihood_ratio(fair, p + n - fair, 500, 500)[:3] == pytest.approx(
        norm.isf(tails[:3]) ** 2, rel=0.01
    )
    assert fair[3] == 5  # No better than chance's median, so it has the prior.


def test_the_correction_finds_no_rule_in_noise_and_the_true_precision_of_a_real_one():
    random = np.random.default_rng(0)
    X = random.integers(0, 2, (600, 12))
    noise = bits(X, random.integers(0, 2, 600))
    assert len(learn_cn2(noise).rules) > 20
    assert len(learn_cn2(noise, evc=True).rules) <= 2

    real = bits(X, 1 * (random.random(600) < np.where(X[:, 0], 0.8, 0.2)))
    plain, corrected = learn_cn2(real), learn_cn2(real, evc=True)
    assert plain.probabilities(real).max(axis=1).mean() > 0.9
    assert corrected.precisions[0] == pytest.approx(0.8, abs=0.08)
    assert corrected.probabilities(real)[corrected.firing(real) == 0].max() == pytest.approx(
        corrected.precisions[0]
    )


def test_the_command_shows_the_corrected_precision(command, saved):
    path = saved("t.csv", "x,y\n" + "".join(f"{x},{'low' if x < 15 else 'high'}\n" for x in range(40)))
    assert ", corrected precision 0.9" in command("rules", "cn2", path, "--evc").out
    assert (
        0.9 < json.loads(command("rules", "cn2", path, "--evc", "--json").out)[0]["corrected_precision"] < 1
    )


@pytest.mark.parametrize("setting", [{"beam": 0}, {"max_length": 0}, {"significance": 0}, {"seed": -1}])
def test_a_wrong_setting_is_refused(weather, setting):
    with pytest.raises(InputError):
        learn_cn2(weather, **setting)
