from importlib.resources import files
from pathlib import Path

import pytest

from grader import Wrong
from reference.duce import Rule
from reference.duce.search import compress
from specs.duce_search import mistakes, probes
from specs.duce_search.hidden import THEORIES
from specs.duce_search.replay import judge_search
from specs.duce_search.solution import duce as solution

FOLDER = Path(str(files("specs.duce_search")))
SAMPLES = FOLDER.parents[1] / "submissions" / "duce_search"


@pytest.mark.parametrize(
    ("sample", "named"),
    [
        ("intra-keeps-the-whole-body", {"Q4.2": mistakes.KEEPS_WHOLE_BODY}),
        ("heads-unchecked", {"Q4.3": mistakes.HEADS_UNCHECKED, "Q4.4": mistakes.HEADS_UNCHECKED}),
        ("absorbs-without-a-subset", {"Q4.5": mistakes.NO_SUBSET_TEST}),
        ("subset-the-wrong-way", {"Q4.5": mistakes.NO_SUBSET_TEST}),
        ("first-leftover", {"Q4.6": mistakes.NOT_THE_ONLY_LEFTOVER}),
        ("a-set-as-a-head", {"Q4.6": mistakes.HEAD_IS_A_COLLECTION}),
        ("hard-coded-name", {"Q4.1": mistakes.NAME_IN_USE, "Q5": mistakes.NAME_IN_USE}),
        ("a-bare-counter", {"Q4.2": mistakes.NAME_IN_USE}),
        ("two-new-names", {"Q4.3": mistakes.TWO_NAMES, "Q5": mistakes.TWO_NAMES}),
        ("does-not-count-heads", {"Q1": mistakes.IGNORES_HEADS}),
        ("ignores-the-new-definition", {"Q5": mistakes.MISCOUNTS}),
        ("accepts-a-zero-saving", {"Q5": mistakes.SAVES_NOTHING}),
        ("forgets-rejections", {"Q5": mistakes.ASKS_AGAIN}),
        ("first-that-saves", {"Q5": mistakes.NOT_THE_BEST}),
        ("allows-cycles", {"Q5": mistakes.MAKES_A_CYCLE}),
        ("pairs-only-one-pass", {"Q2": mistakes.WRONG_VERDICT, "Q3": mistakes.PAIRS_ONLY}),
    ],
)
def test_feedback_names_the_mistake(marker_for, sample, named):
    [path] = SAMPLES.glob(f"*-{sample}/duce.py")
    result = marker_for(FOLDER)({"duce.py": path.read_text()})
    assert set(named.items()) <= {
        (check.question, f.mistake) for check in result.checks for f in check.failures
    }


@pytest.mark.parametrize("replies", ["y", "n", "nny"])
def test_the_reference_search_is_accepted(replies):
    def plain(rules):
        return [(rule.head, rule.literals) for rule in rules]

    def search(theory, oracle):
        def ask(step):
            return oracle(step.operator.value, plain(step.inputs), plain(step.outputs))

        return plain(compress([Rule(*rule) for rule in theory], ask).theory)

    for theory in THEORIES:
        assert (
            judge_search(theory, probes.search({"search": search}, theory, replies), greatest_first=True)
            is None
        )


def test_a_search_that_never_ends_is_cut_off_and_told_why():
    def search(theory, oracle):
        while True:
            oracle("truncation", list(theory), solution.truncation(list(theory), frozenset("a")))

    with pytest.raises(Wrong, match=r"Proposal 2, .* has been rejected before"):
        judge_search(
            theory := "x <- a b c; x <- a d e",
            probes.search({"search": search}, theory, "n"),
            greatest_first=True,
        )


@pytest.mark.parametrize(
    ("search", "mistake"),
    [
        (lambda theory, oracle: theory, mistakes.STOPS_EARLY),
        (lambda theory, oracle: None, mistakes.NOT_RULES),
        (lambda theory, oracle: solution.search(theory, lambda *_: True), mistakes.WRONG_THEORY),
        (lambda theory, oracle: oracle("truncation", 1, 2), mistakes.NOT_RULES),
    ],
)
def test_a_search_that_does_not_ask_properly_is_wrong(search, mistake):
    with pytest.raises(Wrong) as raised:
        judge_search(
            theory := "x <- a b; x <- a c",
            probes.search({"search": search}, theory, "y"),
            greatest_first=False,
        )
    assert raised.value.mistake is mistake
