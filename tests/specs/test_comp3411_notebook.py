"""Part 1 as a notebook. Q1.2 is tried on invented rows, so these tests need no outside data."""

import json
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from grader import api
from grader.authoring.data import DataSets
from grader.authoring.loading import load_assignment
from grader.grading.engine import PreparedAssignment, grade_one
from grader.submissions import Submission, make_attempt
from reference.data import read_dataset
from reference.j48 import learn_j48
from reference.textbook import TABLES, list_functions
from reference.trees import to_dict
from specs import comp3411
from specs.comp3411.adult import files
from specs.comp3411.reading import answers

FOLDER = Path(comp3411.__file__).parent
SOLUTION = json.loads((FOLDER / "solution" / "part1.ipynb").read_text())["cells"]


@pytest.fixture(scope="module")
def invented(tmp_path_factory):
    """Adult's files, with people whose income follows their age and their hours, one time in ten wrongly."""
    folder, random = tmp_path_factory.mktemp("adult"), Random(0)
    for name in "adult.data", "adult.test":
        rows = [
            {column: str(random.choice(values)) for column, values in files.VALUES.items()}
            for _ in range(4000)
        ]
        for row in rows:
            high = (int(row["age"]) > 50 and int(row["hours-per-week"]) > 40) != (random.random() < 0.1)
            row["income"] = files.HIGH if high else files.LOW
        (folder / name).write_text(files.file_text(rows, as_test_file=name == "adult.test"))
    return {
        "adult.data": folder / "adult.data",
        "adult.test": folder / "adult.test",
        "reading.csv": TABLES / "reading.csv",
    }


@pytest.fixture(scope="module")
def mark(invented, notebook, tmp_path_factory):
    """Mark the model notebook with more cells at its end."""
    plan = replace(api.plan_for(load_assignment("comp3411"), slots=[]), data=DataSets(invented))
    with PreparedAssignment(plan) as prepared:

        def marked(*cells):
            path = tmp_path_factory.mktemp("work") / "part1.ipynb"
            path.write_text(notebook(*SOLUTION, *cells))
            attempt = make_attempt(plan.assignment, Submission("ada", {"part1.ipynb": path}))
            return {check.id: check for check in grade_one(prepared, attempt).checks}

        yield marked


def fate(check):
    return "pending" if check.outcome == "pending" else float(check.earned)


def test_the_answers_are_those_of_the_textbooks_table():
    assert [len(tree.leaves()) for tree in (answers.GAIN, *answers.LEARNED.values())] == [4, 6, 10]
    verdicts = [answers.verdict(to_dict(tree)) for tree in list_functions(answers.TABLE)]
    assert (len(verdicts), sum("right for (c)" in verdict for verdict in verdicts)) == (16, 14)


def test_the_model_notebook_earns_every_automatic_mark(mark):
    checks = [check for check in mark().values() if check.question.startswith("Q1")]
    assert [check.id for check in checks if check.outcome != "passed"] == ["Q1.1-rubric-1", "Q1.2-rubric-1"]
    assert sum(check.earned for check in checks) == 8


def test_the_model_notebook_is_default_j48(adult, marker_for):
    result = marker_for("comp3411")({"part1.ipynb": (FOLDER / "solution" / "part1.ipynb").read_text()})
    training = read_dataset(adult["adult.data"])
    test = read_dataset(adult["adult.test"], like=training)
    whole = (test.values == test.values).all(axis=1)
    score = (learn_j48(training).probabilities(test).argmax(axis=1) == test.y)[whole].mean()
    [note] = next(check.notes for check in result.checks if check.id == "Q1.2-predicts")
    assert result.earned == 8
    assert f"{whole.sum():,} held-out rows" in note
    assert float(note.split()[-1].rstrip("%.")) == pytest.approx(100 * score, abs=0.1)


@pytest.mark.parametrize(
    ("change", "check", "marks", "words"),
    [
        ("tree_b = tree_gain", "tree_b", 0.5, "not the tree that the order"),
        ("tree_a = {'WhereRead': {'home': tree_a, 'work': tree_a}}", "tree_a", 0.5, "right function"),
        ("tree_a = tree_gain", "tree_a", 0, "For Author = unknown, Thread = new, Length = long"),
        ("del tree_a['Author']['unknown']", "tree_a", 0, "it has no branch"),
        ("tree_a = 'see my drawing'", "tree_a", "pending", ""),
        ("from reference.trees import from_dict; tree_a = from_dict(tree_a)", "tree_a", 1, ""),
        ("tree_c = tree_a", "tree_c", 0, "same function as the tree of (a)"),
        ("b_differs_from_a = np.True_", "b_differs", 0.5, ""),
        ("b_differs_from_gain = True", "b_differs", 0, "agree on every input"),
    ],
)
def test_q1_1(mark, change, check, marks, words):
    result = mark(change)[f"Q1.1-{check}"]
    assert fate(result) == marks
    assert words in "".join(failure.why for failure in result.failures)
    assert all(failure.figure.startswith("<svg") for failure in result.failures if check.startswith("tree"))


def test_public_checks_give_nothing_away(notebook, tmp_path, run_grader):
    wrong_in_form, wrong_in_substance = (
        "tree_a = {'Colour': {'red': 'reads'}}",
        "tree_b = tree_c = {'Thread': {'new': 'reads'}}",
    )
    (tmp_path / "part1.ipynb").write_text(
        notebook(wrong_in_form, wrong_in_substance, "a_differs_from_gain = None")
    )
    printed = run_grader("check", "comp3411", tmp_path / "part1.ipynb").stdout
    assert "There is no feature 'Colour'" in printed
    assert "pass  `tree_b`" in printed
    assert "A right answer" not in printed


LOAD = "right = load_adult\nload_adult = lambda path: {}"
FIXED_MODEL = """
class Model:
    def predict(self, rows):
        return {}
fit_model = lambda frame: Model()
"""


@pytest.mark.parametrize(
    ("change", "marks", "words"),
    [
        (
            LOAD.format(
                "right(path).fillna('Unknown').rename(columns=lambda c: c.replace('-', '_').upper())"
            ),
            1,
            "",
        ),
        (LOAD.format("right(path).astype({'sex': 'category'}).assign(extra=1).iloc[::-1]"), 1, ""),
        (LOAD.format("right(path).fillna('?')"), 0, "`'?'`"),
        (LOAD.format("right(path).drop_duplicates()"), 0, "comes twice in the file"),
        (LOAD.format("right(path).iloc[1:]"), 0, "lacks the row"),
        (LOAD.format("right(path).drop(columns='race')"), 0, "no column `race`"),
        (LOAD.format("right(path).to_numpy()"), 0, "not a DataFrame"),
        (LOAD.format("right('adult.data')"), 0, "no row of the file"),
        (
            LOAD.format(
                "pd.read_csv(path, names=COLUMNS, skipinitialspace=True, na_values='?', comment='|')"
            ),
            0,
            "`'<=50K.'`",
        ),
    ],
)
def test_load_adult(mark, change, marks, words):
    result = mark(change)["Q1.2-loads"]
    assert fate(result) == marks
    assert words in "".join(failure.why for failure in result.failures)


@pytest.mark.parametrize(
    ("change", "model", "estimate"),
    [
        (
            FIXED_MODEL.format("((rows['age'] > 50) & (rows['hours-per-week'] > 40)).astype(int)")
            + "estimated_accuracy = '90%'",
            2,
            1,
        ),
        (FIXED_MODEL.format("['<=50K'] * len(rows)"), 0, 0),
        (FIXED_MODEL.format("['<=50K']"), 0, "pending"),
        (FIXED_MODEL.format("['rich'] * len(rows)"), 0, "pending"),
        (LOAD.format("right(path).query('age > 30')"), "pending", "pending"),
        (LOAD.format("right(path).drop(columns='fnlwgt')") + "\nestimated_accuracy = 0.89", 2, 1),
        (LOAD.format("right(path).drop(columns='fnlwgt').sample(frac=1)"), "pending", "pending"),
        ("del fit_model, estimated_accuracy", 0, 0),
        ("estimated_accuracy = [0.9, 0.89]", 2, 0),
    ],
)
def test_the_model_and_its_estimate(mark, change, model, estimate):
    checks = mark(change)
    assert (fate(checks["Q1.2-predicts"]), fate(checks["Q1.2-estimates"])) == (model, estimate)


FITS = """
from sklearn import dummy, ensemble, model_selection, pipeline, compose, tree
numbers = compose.make_column_transformer(("passthrough", ["age", "hours-per-week", "fnlwgt"]))
fit_model = lambda frame: pipeline.make_pipeline(numbers, {}).fit(frame.drop(columns="income"), frame["income"])
"""


@pytest.mark.parametrize(
    ("learner", "words"),
    [
        ("tree.DecisionTreeClassifier(max_depth=1)", "too simple"),
        ("dummy.DummyClassifier()", "too simple"),
        ("tree.DecisionTreeClassifier()", "overfits"),
        ("ensemble.GradientBoostingClassifier(n_estimators=20)", "It is a `GradientBoostingClassifier`"),
        ("model_selection.GridSearchCV(tree.DecisionTreeClassifier(), {'max_depth': [2]}, cv=2)", "passed"),
    ],
)
def test_the_verdict_fits_the_model(mark, learner, words):
    result = mark(FITS.format(learner))["Q1.2-predicts"]
    assert words in " ".join([result.outcome, result.reason, *(f.mistake.name for f in result.failures)])
    assert not result.evidence


def test_marks_fall_evenly_to_the_majority_and_a_score_too_good_waits(mark, invented):
    truth = [row["income"] for row in files.parse(invented["adult.test"].read_text())]
    j48 = float(mark()["Q1.2-predicts"].notes[0].split()[-1].rstrip("%."))
    majority = 100 * truth.count(files.LOW) / len(truth)
    half_way = round(len(truth) * (majority + j48 - 1.5) / 200)
    other = {files.LOW: files.HIGH, files.HIGH: files.LOW}
    labels = truth[:half_way] + [other[label] for label in truth[half_way:]]
    assert fate(mark(FIXED_MODEL.format(labels))["Q1.2-predicts"]) == pytest.approx(1, abs=0.01)
    assert "too good" in mark(FIXED_MODEL.format(truth))["Q1.2-predicts"].reason


def test_the_true_labels_never_enter_the_sandbox(mark, invented):
    copies_the_file = FIXED_MODEL.format("load_adult('held-out-adult.data')['income']")
    assert fate(mark(copies_the_file)["Q1.2-predicts"]) == 0
    reads_ours = FIXED_MODEL.format(f"load_adult({str(invented['adult.test'])!r})['income']")
    assert "PermissionError" in mark(reads_ours)["Q1.2-predicts"].reason


def test_only_j48_is_lent(mark):
    check = mark("del tree_a\nfrom reference.textbook import learn_tree\ntree_a = learn_tree")["Q1.1-tree_a"]
    assert check.outcome == "failed"
    assert "`tree_a` is not defined, because of the error in" in check.failures[0].why
