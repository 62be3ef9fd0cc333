import random

import pytest

from reference.adult.steps import STEPS
from reference.adult.study import Recipe, choose, cross_validated, fit_and_test, load

LABELS = {
    "workclass": ["Private", "State-gov"],
    "education": ["Bachelors", "HS-grad"],
    "marital-status": ["Married-civ-spouse", "Divorced"],
    "occupation": ["Sales", "Craft-repair"],
    "native-country": ["United-States"] * 150 + ["Peru"],
}
NUMBERS = ["age", "fnlwgt", "education-num", "capital-gain", "capital-loss", "hours-per-week"]


@pytest.fixture
def folder(saved):
    """Invented people, in the form of UCI's files."""
    draw = random.Random(0)

    def person(ending):
        numbers = [draw.randrange(1, 80) for _ in NUMBERS]
        labels = ["?" if draw.random() < 0.05 else draw.choice(values) for values in LABELS.values()]
        income = ">50K" if numbers[0] + draw.gauss(0, 15) > 50 else "<=50K"
        return ", ".join(map(str, [*numbers, *labels, income])) + ending

    declared = [f"{name}: continuous." for name in NUMBERS]
    declared += [f"{name}: {', '.join(dict.fromkeys(values))}." for name, values in LABELS.items()]
    saved("adult.names", "\n".join([">50K, <=50K.", *declared]))
    saved("adult.data", "".join(person("\n") for _ in range(300)))
    return saved("adult.test", "|1x3 Cross validator\n" + "".join(person(".\n") for _ in range(100))).parent


@pytest.mark.parametrize("step", STEPS, ids=lambda step: step.name)
def test_no_step_learns_from_test_rows_or_drops_one(folder, step):
    training, test = load(folder)
    prepared, tested = step.change(training, test)
    again, few = step.change(training, test[:5])
    assert len(tested) == len(test)
    assert prepared.equals(again)
    assert few.equals(tested[:5])


def test_a_step_is_kept_only_if_it_gains(folder):
    training, _ = load(folder)
    best, *trials = choose(training, folds=3)
    assert {trial.kept for trial in trials} == {True, False}
    for trial in trials:
        assert trial.gain == trial.accuracy - best.accuracy
        assert trial.kept == (trial.gain > 0)
        best = trial if trial.kept else best
    assert cross_validated(best.recipe, training, folds=3) == best.accuracy


def test_the_command_reports_and_plots_and_the_test_file_sways_no_choice(command, folder):
    first = command("adult", folder, "-x", "2", "--plot", folder / "pruning.png").out
    assert (folder / "pruning.png").read_bytes().startswith(b"\x89PNG")
    (folder / "adult.test").write_text((folder / "adult.test").read_text().replace(">50K", "<=50K"))
    second = command("adult", folder, "-x", "2").out
    (choices, scores), (same_choices, other_scores) = first.split("On the test"), second.split("On the test")
    assert all(step.name in choices for step in STEPS)
    assert choices == same_choices
    assert scores.split("%")[0] != other_scores.split("%")[0]


def test_default_j48_on_adult(outside_data):
    training, test = load(outside_data / "adult")
    model, result = fit_and_test(Recipe(), training, test)
    assert (model.leaf_count, model.size, f"{result.accuracy:.4%}") == (564, 710, "85.8485%")
    assert f"{cross_validated(Recipe(), training):.4%}" == "86.2105%"
