"""Each way in which an assignment can be unsound fails its own claim, and no other."""

import os
from xml.etree import ElementTree

import pytest

from grader import api
from grader.api.verifying import verify
from grader.authoring.loading import load_assignment
from grader.errors import InputError
from grader.tools.verify.findings import Fault, Finding, Verification
from grader.tools.verify.lock import cases_vary, lock_is_fresh
from grader.tools.verify.output import annotations, finding_lines, junit

DRAWN = {
    "cases.py": "from hypothesis import strategies as st\nPAIRS = st.tuples(st.integers(1, 2), st.just(1))\n",
    "public.py": ("from grader import check", "from grader import check; from .cases import PAIRS"),
}


def faults(folder):
    return {
        f.claim: " ".join(x.text + x.detail for x in f.faults)
        for f in verify(folder, jobs=1).findings
        if f.faults
    }


def drawn(author):
    folder = author(DRAWN)
    checks = folder / "public.py"
    checks.write_text(checks.read_text().replace("[(1, 2), (4, 3), (5, 5)]", "PAIRS"))
    return folder


def test_the_command_reports_a_sound_and_an_unsound_assignment(author, run_grader, tmp_path):
    unsound = author(
        {"handout.md": ("X = 2", "X = 1"), "starter/larger.pl": "larger(X, Y, Z) :- Z is max(X, Y)."}
    )
    environment = os.environ | {"GITHUB_ACTIONS": "true", "GITHUB_WORKSPACE": str(unsound.parent)}
    report = tmp_path / "new" / "junit.xml"
    done = run_grader("verify", author(), unsound, "--junit", report, "--jobs", 1, env=environment)
    assert done.returncode == 1
    starter, handout = (line for line in done.stdout.split("\n") if line.startswith("::error"))
    assert "The starter earns 2 in Q1-picks" in starter
    assert handout.startswith("::error file=larger/handout.md,line=2,title=The handout's examples")
    assert handout.endswith("shows:%0A  X = 1.%0AThe solution gives:%0A  X = 2.")
    suites = ElementTree.parse(report).getroot()
    assert [(s.get("tests"), s.get("failures"), s.get("skipped")) for s in suites] == [
        ("8", "0", "0"),
        ("8", "2", "0"),
    ]


def test_marks_that_do_not_add_up_are_a_failure_and_not_wrong_use(author):
    [said] = faults(author({"public.py": ("marks=2", "marks=1")})).values()
    assert "Q1 is worth 2" in said


def test_a_solution_that_misses_marks_is_shown_its_case(author):
    folder = author({"public.py": ("assert_set(answers, expected)", "assert answers[0] != (4,)")})
    found = faults(folder)
    assert "larger(4, 3, X)" in found.pop("The solution earns full marks")
    assert list(found) == ["The samples get the marks expected"]


def test_a_solution_that_does_not_load_is_a_failure(author):
    [said] = faults(author({"solution/larger.pl": ("X >= Y.", "X >= .")})).values()
    assert "does not load" in said


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (("[(1, 2),", "[(1, 2), (0, __import__('os').getpid()),"), "put in one run alone"),
        (
            ("assert_set(answers, expected)", f"assert __import__('os').getpid() == {os.getpid()}"),
            "two results",
        ),
    ],
    ids=["cases", "judge"],
)
def test_two_runs_that_differ_fail(author, change, said):
    assert said in faults(author({"public.py": change}))["Two runs agree"]


def test_a_solution_that_reads_the_clock_fails(author):
    folder = author({"solution/larger.pl": "larger(_, _, T) :- get_time(T).", "handout.md": None})
    assert "two answers to one case" in faults(folder)["Two runs agree"]


def test_a_missing_lock_fails_and_is_not_written(author):
    folder = drawn(author)
    assert list(faults(folder)) == ["The lock is fresh"]
    assert not (folder / "cases.lock.jsonl").exists()


def test_a_narrow_strategy_and_a_stale_lock_fail(author):
    api.lock(folder := drawn(author))
    assignment = load_assignment(folder)
    assert "2 distinct cases of the 100" in cases_vary(assignment).faults[0].text
    assert not lock_is_fresh(assignment).faults
    (folder / "cases.py").write_text(DRAWN["cases.py"].replace("1, 2", "1, 200"))
    assert "other strategies" in lock_is_fresh(assignment).faults[0].text


@pytest.mark.parametrize(
    ("arguments", "said"), [({"only": "large.pl"}, "larger.pl"), ({"samples": "gone"}, "gone")]
)
def test_wrong_use_is_raised(author, arguments, said):
    with pytest.raises(InputError, match=said):
        verify(author(), **arguments)


def test_a_samples_words_stay_text_in_every_output(tmp_path):
    words = "a\x00\x1b[2J\uffff</failure>%0A\n::warning::x\n##[error]y"
    finding = Finding("A claim: one, two", (Fault(words, tmp_path / "a,b.pl", 3, words),))
    [failure] = ElementTree.fromstring(junit([Verification(words, [finding])])).iter("failure")
    assert "</failure>%0A" in failure.text
    [command] = annotations(finding)
    assert "\n" not in command
    assert "a%2Cb.pl,line=3,title=A claim%3A one%2C two::" in command
    assert "%250A" in command
    shown = "\n".join(line.plain for line in finding_lines(finding))
    assert not [sign for sign in ("\x1b", " ::warning", "##[") if sign in shown]
