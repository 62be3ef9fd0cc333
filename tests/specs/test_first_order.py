"""`make verify` pins the sample class's marks. These are the words that go with them, and the assignment's own claims."""

import shutil
from pathlib import Path

import pytest

from grader import api
from reference.ilp import equivalent, induce
from specs.first_order.towers import PRIZED

ROOT = Path(__file__).resolve().parents[2]
FOLDER = ROOT / "specs" / "first_order"


def sample(name):
    [folder] = (ROOT / "submissions" / "first_order").glob(f"s??-{name}")
    return {file.name: file.read_text() for file in folder.iterdir()}


def mistakes(result, question):
    checks = [check for check in result.checks if check.question == question and check.marks]
    return {failure.mistake.name for check in checks for failure in check.failures if failure.mistake}


@pytest.mark.parametrize(
    ("student", "question", "mistake"),
    [
        ("unifies", "Q1", "binds the specific clause's variables"),
        ("first-match", "Q1", "keeps the first match"),
        ("each-literal-once", "Q1", "uses each literal once"),
        ("no-heads", "Q1", "ignores the heads"),
        ("literal-by-literal", "Q1", "a substitution for each literal"),
        ("unifies", "Q2", "drops a literal that is needed"),
        ("no-table", "Q2", "leaves a redundant literal"),
        ("no-table", "Q3", "a new variable for every difference"),
        ("one-partner", "Q3", "more general than it need be"),
        ("table-by-unification", "Q3", "does not subsume both"),
        ("memorises", "Q4", "proves no new example"),
        ("memorises", "Q5", "tells the learner the answer"),
        ("writes-the-rule", "Q5", "tells the learner the answer"),
        ("renames-the-rule", "Q5", "tells the learner the answer"),
        ("no-determination-for-part", "Q5", "the learner only memorises"),
    ],
)
def test_feedback_names_the_mistake(marker_for, student, question, mistake):
    files = sample(student)
    if question < "Q5":
        files = {name: text for name, text in files.items() if name.endswith(".pl")}
    assert mistakes(marker_for(FOLDER)(files), question) == {mistake}


def test_a_task_saved_on_windows_under_other_names_earns_the_same(marker_for):
    files = {
        name.replace(".", "-1."): f"% Zoë\n{text}".replace("\n", "\r\n").encode(encoding)
        for encoding, name in [("cp1252", "wobbly.b"), ("utf-16", "wobbly.f"), ("utf-8-sig", "wobbly.n")]
        for text in [sample("by-the-book")[name]]
    }
    assert marker_for(FOLDER)(files).earned == 7


def test_the_model_operators_agree_with_the_reference(marker_for, tmp_path):
    """The checks compare with the model solution. So mark it as if the reference's answers were the model's."""
    folder = shutil.copytree(FOLDER, tmp_path / "first_order")
    (folder / "hidden.py").write_text(AGAINST_THE_REFERENCE)
    result = marker_for(folder)({"operators.pl": sample("by-the-book")["operators.pl"]})
    assert result.earned == 9


AGAINST_THE_REFERENCE = '''
from grader import check
from reference.ilp import equivalent, lgg, reduce, subsumes

from . import learning
from .operators import ANY_PAIRS, CLAUSES, LGG, NEAR_INSTANCES, REDUCE, SUBSUMES, answered, clause_of

CHECKS = learning.CHECKS

@check("Q1", marks=3, cases=[ANY_PAIRS, NEAR_INSTANCES], probe=SUBSUMES)
def one(case, answers):
    """Subsumption."""
    assert bool(answers) == subsumes(*map(clause_of, case))

@check("Q2", marks=2, cases=CLAUSES, probe=REDUCE)
def two(case, answers):
    """Reduction."""
    shortest = reduce(clause_of(case[0]))
    assert equivalent(answered(answers), shortest) and len(answered(answers).body) == len(shortest.body)

@check("Q3", marks=4, cases=ANY_PAIRS, probe=LGG)
def three(case, answers):
    """The lgg."""
    assert equivalent(answered(answers), lgg(*map(clause_of, case)))
'''


def test_the_rule_of_q4_can_be_learned_from_the_examples_that_students_get(tmp_path):
    folder = shutil.copytree(FOLDER / "support", tmp_path / "work")
    (folder / "prized.b").write_text(
        (FOLDER / "solution" / "wobbly.b").read_text().replace("wobbly", "prized")
    )
    theory = induce(folder / "prized").theory
    assert len(theory) == 2
    assert all(any(equivalent(learned, rule) for learned in theory) for rule in PRIZED)


def test_new_examples_alone_are_marked_again(tmp_path, make_class, read_marks):
    files = {name: text for name, text in sample("by-the-book").items() if name.startswith("wobbly")}
    source = make_class(tmp_path / "class", {"ada": files})
    api.grade(FOLDER, source, tmp_path / "marks", jobs=1)
    assert read_marks(tmp_path / "marks" / "marks.csv")["ada"]["Q5"] == "7"
    (source / "ada" / "wobbly.n").write_text(files["wobbly.f"])
    api.grade(FOLDER, source, tmp_path / "marks", jobs=1)
    assert read_marks(tmp_path / "marks" / "marks.csv")["ada"]["Q5"] == "3"
