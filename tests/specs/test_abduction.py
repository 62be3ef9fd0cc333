from importlib.resources import files
from pathlib import Path

import pytest

from grader import Wrong
from grader.prolog import Answers
from specs.abduction import mistakes
from specs.abduction.calls import atoms, pairs, rule
from specs.abduction.judges import judge_change

FOLDER = Path(str(files("specs.abduction")))
SAMPLES = FOLDER.parents[1] / "submissions" / "abduction"


@pytest.mark.parametrize(
    ("sample", "question", "mistake"),
    [
        ("checks-delta-alone", "Q3", mistakes.DELTA_ALONE),
        ("no-domain-constraints", "Q2", mistakes.TWO_VALUES),
        ("no-domain-constraints", "Q3", mistakes.TWO_VALUES),
        ("any-atom-violates", "Q2", mistakes.ANY_ATOM),
        ("any-atom-violates", "Q3", mistakes.ANY_ATOM),
        ("whole-paths", "Q3", mistakes.WHOLE_PATHS),
        ("shortest-only", "Q3", mistakes.SHORTEST_ONLY),
        ("no-minimality", "Q3", mistakes.NOT_MINIMAL),
        ("drops-the-empty-explanation", "Q3", mistakes.EMPTY_CONFUSED),
        ("empty-for-impossible", "Q3", mistakes.EMPTY_CONFUSED),
        ("first-explanation", "Q3", mistakes.FIRST_ONLY),
        ("first-class", "Q4", mistakes.FIRST_CLASS),
        ("no-recheck", "Q5", mistakes.NOT_RECHECKED),
        ("any-change", "Q5", mistakes.NOT_SMALLEST),
        ("setof-fails", "Q3", mistakes.FAILS),
    ],
)
def test_feedback_names_the_mistake_and_no_other(marker_for, sample, question, mistake):
    [path] = SAMPLES.glob(f"*-{sample}/abduction.pl")
    result = marker_for(FOLDER)({"abduction.pl": path.read_text()})
    hidden = [check for check in result.checks if check.question == question and not check.public]
    assert {failure.mistake for check in hidden for failure in check.failures} == {mistake}


def test_any_smallest_change_is_accepted_and_nothing_else():
    rules = rule("walk", atoms(sky="clear")), rule("bus", atoms(sky="grey")), rule("bus", atoms(sky="rain"))
    domains = pairs(sky=("clear", "grey", "rain"), fare=("low", "high"))
    case = rules, domains, (), atoms(sky="clear", fare="low"), "bus"
    for right in atoms(sky="grey"), atoms(sky="rain"):
        assert judge_change(case, Answers(((right,),))) is None
    for wrong in (
        (),
        "sky",
        atoms(sky="snow"),
        atoms(sky="grey", fare="low"),
        atoms(sky="grey") + atoms(sky="rain"),
    ):
        with pytest.raises(Wrong):
            judge_change(case, Answers(((wrong,),)))


def test_no_file_is_told_to_declare_a_built_in_operator(marker_for):
    assert marker_for("abduction")({"abduction.pl": "% Nothing yet."}).files[0].notes == ()
