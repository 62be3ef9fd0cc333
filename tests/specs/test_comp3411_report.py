"""Part 1 as a PDF."""

import re
import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from specs.comp3411.aids import AIDS
from specs.comp3411.reading.answers import GAIN, LEARNED, read
from specs.comp3411.report.audit import findings
from specs.comp3411.report.pasted import find_runs
from specs.comp3411.report.typed_trees import find_trees

RUN = """=== Run information ===
Scheme:       weka.classifiers.trees.J48 -C 0.25 -M 2
Relation:     invented
Instances:    100
Attributes:   3
Test mode:    10-fold cross-validation
=== Classifier model (full training set) ===
J48 pruned tree
------------------
age <= 30: <=50K (40.0/4.0)
age > 30
|   marital-status = Married-civ-spouse: >50K (35.5/5.0)
|   marital-status = Never-married: <=50K (24.5/2.0)
Number of Leaves  : \t3
Size of the tree : \t5
=== Stratified cross-validation ===
=== Summary ===
Correctly Classified Instances          85               85      %
Incorrectly Classified Instances        15               15      %
Total Number of Instances              100
=== Confusion Matrix ===
  a  b   <-- classified as
 25 10 |  a = >50K
  5 60 |  b = <=50K
"""


@pytest.fixture
def evidence(marker_for):
    def of(content, **more):
        result = marker_for("comp3411")({"part1.pdf": content, **more})
        assert (result.earned, result.pending) == (0, 10)
        return "\n".join(text for check in result.checks for text in check.evidence), result

    return of


def test_a_run_is_read_across_pages_with_their_headers(evidence, pdf):
    before, after = RUN.split("|   marital-status = Never")
    pages = f"Ada z1234567 page 1\n{before}", f"Ada z1234567 page 2\n|   marital-status = Never{after}"
    text, _ = evidence(pdf(*pages))
    assert "Run 1 is consistent" in text
    assert "a tree with 3 leaves; 3 leaves and the size 5 stated; 85.0% right on cross-validation" in text
    assert "zID" not in text


def test_the_end_of_a_wrapped_leaf_is_no_header(evidence, pdf):
    pages = RUN.replace(" (", "\f(").split("\f")
    assert "a tree with 3 leaves" in evidence(pdf(*pages))[0]


def test_a_page_without_a_zid_is_a_note(evidence, pdf):
    text, _ = evidence(pdf(f"Ada z1234567\n{RUN}", "More words.\n" * 20 + "z1234567"))
    assert "no zID at the top of page 2 of 2" in text


@pytest.mark.parametrize(
    ("student", "words"), [("26", "as a scan does"), ("28", "encrypted"), ("30", "damaged")]
)
def test_a_pdf_that_cannot_be_read_waits_with_the_reason(evidence, samples, student, words):
    _, result = evidence(next(samples.glob(f"z00000{student}-*/part1.pdf")).read_bytes())
    assert all(words in check.reason for check in result.checks if check.question.startswith("Q1"))


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("Leaves  : \t3", "Leaves  : \t4", "the tree has 3 leaves, but 4 are stated"),
        ("tree : \t5", "tree : \t4", "the tree has the size 5, but 4 is stated"),
        ("85      %", "95      %", "85 of 100 is 85.0000%, but 95% is stated"),
        (" 25 10 |", " 30  5 |", "the confusion matrix has 90 right, but 85 are stated"),
        ("(40.0/4.0)", "(50.0/4.0)", "its leaves hold 110 rows"),
        ("10-fold cross-validation", "split 66.0% train, remainder test", ""),
        ("Stratified cross-validation", "Evaluation on test split", ""),
    ],
)
def test_a_run_is_checked_against_itself(old, new, words):
    [verdict, *_] = findings(RUN.replace(old, new), {})
    assert ("inconsistent" in verdict, words in verdict) == (bool(words), True)


FOLD = "=== Classifier model for fold 10 ===\n" + RUN[
    RUN.index("J48 pruned") : RUN.index("=== Strat")
].replace("40.0", "30.0")
HEAD, SCORES = RUN[: RUN.index("=== Classifier")], RUN[RUN.index("=== Strat") :]
UNKNOWN = "Total Number of Instances 100\nIgnored Class Unknown Instances 2"
OTHER_MATRIX = RUN[RUN.index("=== Confusion") :].replace("25 10", "30  5")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (re.sub("Total Number.*", UNKNOWN, RUN).replace("Instances:    100", "Instances: 102"), "not rerun"),
        (RUN.replace("Instances:    100", "Instances: 80"), "Its rows must be weighted"),
        (HEAD + FOLD + SCORES, "built for fold 10; 3 leaves and the size 5 stated; 85.0% right"),
        (RUN.replace(SCORES, FOLD * 3 + SCORES), "100 instances; 3 attributes"),
        (RUN.replace("J48 -C 0.25", "J48 -R -N 3").replace("40.0", "7.0"), "J48 -R"),
        (RUN.replace("Leaves  : \t3", "Leaves : 4").replace("tree : \t5", "tree : 6"), "a part of a tree"),
        (RUN.replace("age > 30", "age in years > 30"), "3 leaves"),
        (
            RUN.partition("=== Confusion")[0]
            + "With less pruning, the matrix came out like this.\n"
            + OTHER_MATRIX,
            "",
        ),
        (
            RUN.partition("=== Confusion")[0] + "=== Re-evaluation on test set ===\n" + OTHER_MATRIX,
            "a test set",
        ),
        ("Correctly Classified Instances 80 80 %\nIncorrectly Classified Instances 15 15 %", ""),
    ],
    ids=range(10),
)
def test_what_weka_can_print_is_never_called_inconsistent(text, words):
    [verdict] = findings(text, {})
    assert verdict.startswith("Run 1 is consistent")
    assert words in verdict


def test_a_tree_without_its_options_is_not_blamed_on_the_data(adult):
    [verdict] = findings(RUN[RUN.index("J48 pruned") : RUN.index("=== Strat")], adult)
    assert "Its options are not pasted" in verdict


def test_an_excerpt_of_a_tree_is_no_contradiction():
    [verdict] = findings(RUN.replace("|   marital-status = Never-married: <=50K (24.5/2.0)", "..."), {})
    assert verdict.startswith("Run 1 is consistent")
    assert "a part of a tree" in verdict


def test_accuracy_on_training_data_is_flagged():
    run = RUN.replace("Stratified cross-validation", "Evaluation on training set").replace(
        "85      %", "85.0000 %"
    )
    flags = [text for text in findings(f"I got 85.0% right.\n{run}", {}) if "no estimate" in text]
    assert [flag[:15] for flag in flags] == ["Run 1 is tested", "The text quotes"]


@pytest.mark.parametrize("width", [36, 45, 52, 200])
def test_wrapped_lines_and_several_runs(width):
    wrapped = "\n".join(textwrap.fill(line, width) for line in RUN.split("\n"))
    runs, _ = find_runs(f"{wrapped}\naccuracy = 85%\n{wrapped}")
    assert [(len(run.tree_leaves), run.size, run.scores[0].matrix) for run in runs] == [
        (3, 5, [[25, 10], [5, 60]])
    ] * 2


@pytest.mark.parametrize(
    ("student", "words"),
    [
        ("07", "Run 1 is reproduced"),
        (
            "08",
            "Run 1 is consistent: its figures agree with each other. The data was prepared in some other way",
        ),
        ("09", "Run 1 is reproduced"),
        ("10", "quotes 87.86%, which is what default J48 on Adult scores on its training data"),
        ("11", "Run 1 is inconsistent"),
        ("12", "tested only on its training data"),
    ],
)
def test_the_samples_evidence_is_on_the_class_page_alone(adult, demo, student, words):
    page = (demo[0] / "index.html").read_text().partition("evidence for the marker")[2]
    assert words in page.partition(f"<summary><bdi>z00000{student}")[2].partition("</details>")[0]
    assert words not in next((demo[0] / "reports").glob(f"z00000{student}*")).read_text()


@pytest.mark.parametrize("name", ["default.cv", "default.split66", "M10"])
def test_wekas_own_output_is_reproduced(adult, name):
    if not (path := adult["adult.data"].parents[1] / "weka-output" / "adult" / f"{name}.txt").exists():
        pytest.skip("Weka's output is not here")
    assert [text[:19] for text in findings(path.read_text(), adult)] == ["Run 1 is reproduced"]


@pytest.mark.parametrize("tree", [GAIN, *LEARNED.values()])
def test_a_typed_tree_is_found_without_its_indentation(tree):
    flat = str(tree).replace("|   ", "")
    assert list(map(read, find_trees(f"My tree:\n{flat}\n{flat}\nThat is all."))) == [tree, tree]


def test_a_marker_can_type_in_a_drawn_tree():
    words, drawing = AIDS["Q1.1"](str(LEARNED["a"]).lower())
    assert (words, "Author" in drawing) == ("It is the right tree for (a).", True)
    assert AIDS["Q1.1"]("Length = ").startswith("It cannot be read.")


@given(
    st.lists(
        st.sampled_from(
            [*RUN.split("\n"), "Length = long", "Author = known: reads", '{"Length": {', "}", "0 |"]
        )
    )
)
def test_no_jumble_of_lines_is_an_error(lines):
    assert list(findings("\n".join(lines), {}))
    assert isinstance(find_trees("\n".join(lines)), list)
