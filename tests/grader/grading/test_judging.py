from fractions import Fraction

import pytest

from grader.grading.cache import BoundedCache
from grader.results import format_marks

RIGHT = "double(X, Y) :- Y is X + X."
WRONG_ABOVE_10 = "double(X, Y) :- X > 10 -> Y = 0 ; Y is 2 * X."


@pytest.fixture
def judged(make_assignment, marker_for):
    """The results of a program, under a judge with this signature and body."""

    def judge(program, takes, body, cases="FEW", options=None, **assignment):
        hidden = f'@check("Q1", marks=2, cases={cases}, probe=double)\ndef one({takes}):\n    "Title."\n    {body}\n'
        return marker_for(make_assignment(hidden, **assignment), **options or {})(
            {"double.pl": program}
        ).checks[0]

    return judge


def test_the_smallest_failing_case_is_shown_with_both_answers(judged):
    result = judged(
        WRONG_ABOVE_10, "answers, expected", "assert list(answers) == list(expected)", "FEW[::-1]"
    )
    [failure] = result.failures
    assert (result.outcome, result.earned, result.cases, result.wrong_cases) == ("failed", 0, 3, 2)
    assert (failure.query, failure.answer, failure.right_answer) == ("double(20, X).", "X = 0.", "X = 40.")


def test_a_check_earns_its_least_fraction_exactly(judged):
    result = judged(RIGHT, "case", "raise Wrong('Nearly.', credit=1 / 3 if case == (20,) else 0.5)")
    assert (result.outcome, result.earned) == ("failed", Fraction(2, 3))
    assert result.failures[0].query == "double(20, X)."


def test_a_note_costs_nothing_and_is_said_once(judged):
    result = judged(RIGHT, "", "return Note('Neat.')")
    assert (result.outcome, result.earned, result.notes) == ("passed", 2, ("Neat.",))


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ("raise Undecided('Look at this.')", "Look at this."),
        ("1 / 0", "hidden.py, line 10: ZeroDivisionError"),
        ("return False", "it returned False"),
        ("raise Wrong('x', credit=2)", "credit is a fraction"),
        ("raise Wrong('x', right_answer=3)", "fault of its own"),
    ],
)
def test_doubt_or_a_fault_in_the_judge_waits_for_a_person(judged, body, reason):
    result = judged(RIGHT, "", body)
    assert (result.outcome, result.earned) == ("pending", 0)
    assert reason in result.reason


def test_a_sure_failure_outweighs_doubt_about_another_case(judged):
    assert (
        judged(RIGHT, "case", "raise Wrong('No.') if case == (300,) else Undecided('Hm.')").outcome
        == "failed"
    )


def test_a_model_solution_in_trouble_is_not_held_against_the_student(judged):
    result = judged(
        RIGHT, "answers, expected", "assert answers == expected", solution="double(_, _) :- halt."
    )
    assert (result.outcome, result.reason) == (
        "pending",
        "The model solution does not finish `double(1, X).`",
    )


@pytest.mark.parametrize("takes", ["answers", "trials"])
def test_a_loop_is_wrong_even_for_a_judge_that_wants_no_answer(judged, takes):
    result = judged("double(X, Y) :- double(X, Y).", takes, "pass")
    assert (result.outcome, result.failures[0].query) == ("failed", "double(1, X).")


def test_cases_that_were_never_run_do_not_pass(judged):
    result = judged("double(_, _) :- throw('$aborted').", "trouble", "pass")
    assert result.outcome == "failed"


def test_work_that_is_slow_on_every_case_waits_for_a_person(judged):
    slow = "double(X, Y) :- thread_self(T), \\+ thread_get_message(T, _, [timeout(0.2)]), Y is 2 * X."
    limits = lambda text: f"{text}[limits]\ntotal_seconds = 0.6\n"  # noqa: E731
    result = judged(
        slow,
        "answers, expected",
        "assert list(answers) == list(expected)",
        "[(n,) for n in range(50)]",
        toml=limits,
    )
    assert (result.outcome, "time limit" in result.reason) == ("pending", True)


def test_a_judge_may_see_all_cases_together(judged):
    body = "bad = [t for t in trials if t.answers.found != t.expected.found]; "
    body += "raise Wrong('Some.', credit=1 - len(bad) / len(trials), trial=bad[-1])"
    result = judged(WRONG_ABOVE_10, "trials", body)
    assert (result.earned, result.failures[0].query) == (Fraction(2, 3), "double(300, X).")


@pytest.mark.parametrize(("strict", "outcome"), [("no", "passed"), ("true", "failed")])
def test_an_option_reaches_the_judge_and_switches_cases_on(judged, strict, outcome):
    cases = "[Cases('small', [(1,)]), Cases('large', [(99,)]).when('strict')]"
    body = "assert options['strict'] in (True, False) and list(answers) == list(expected)"
    assert (
        judged(WRONG_ABOVE_10, "answers, expected, options", body, cases, {"strict": strict}).outcome
        == outcome
    )


@pytest.mark.parametrize(
    ("first", "outcome"), [("pass", "passed"), ("assert False", "failed"), ("1 / 0", "pending")]
)
def test_a_check_counts_only_if_the_one_that_it_requires_passes(make_assignment, marker_for, first, outcome):
    assignment = make_assignment(f"""
        @check("Q1", marks=0, cases=FEW, probe=double)
        def gate():
            "The gate."
            {first}
        @check("Q1", marks=2, cases=FEW, probe=double, requires=gate)
        def behind():
            "Behind it."
    """)
    result = marker_for(assignment)({"double.pl": RIGHT}).checks[1]
    assert (result.outcome, result.earned) == (outcome, 2 if outcome == "passed" else 0)
    assert ("The gate." in result.reason) == (outcome != "passed")


def test_an_answer_is_judged_once_however_many_give_it(make_assignment, marker_for, tmp_path):
    mark = marker_for(
        make_assignment(f"""
        @check("Q1", marks=2, cases=FEW, probe=double)
        def counts(answers):
            "Counts."
            with open({str(tmp_path / "calls")!r}, "a") as calls:
                print(answers[0][0], file=calls)
    """)
    )
    for program in RIGHT, "double(X, Y) :- Y is X << 1.", "double(X, Y) :- X = 20 -> Y = 0 ; Y is 2 * X.":
        mark({"double.pl": program})
    assert (tmp_path / "calls").read_text().split() == ["2", "40", "600", "0"]


def test_the_memo_forgets_when_it_is_full():
    memo = BoundedCache(budget_bytes=10_000)
    assert [memo.get("a", 1, lambda: 1), memo.get("a", 1, lambda: 2)] == [1, 1]
    for key in "bc":
        memo.get(key, 20_000, lambda: 0)
    assert memo.get("a", 1, lambda: 3) == 3


def test_rubric_items_wait_for_a_person_unless_the_file_is_missing(make_assignment, marker_for):
    essay = """
        [files.essay]
        names = ["essay.pdf"]
        [[questions]]
        id = "Q2"
        title = "Essay"
        marks = 3
        file = "essay"
        rubric = [{ title = "Clear.", marks = 3 }]
    """
    mark = marker_for(make_assignment(toml=lambda text: text + essay))
    both, one = mark({"double.pl": RIGHT, "essay.pdf": "%PDF-"}), mark({"double.pl": RIGHT})
    assert (both.earned, both.pending, both.status) == (2, 3, "pending")
    assert (one.earned, one.pending, one.status) == (2, 0, "complete")
    assert one.checks[-1].failures[0].why == "essay.pdf was not handed in."


def test_a_fault_of_the_graders_waits_for_a_person(make_assignment, marker_for, monkeypatch):
    mark = marker_for(make_assignment())
    assert mark({"double.pl": RIGHT}).earned == 2
    with monkeypatch.context() as patch:
        patch.setattr("grader.languages.prolog.runner.read_loading", None)
        assert mark({"double.pl": RIGHT}).status == "pending"
    assert mark({"double.pl": RIGHT}).earned == 2


@pytest.mark.parametrize(
    ("marks", "text"),
    [("0", "0"), ("10", "10"), ("3/2", "1.5"), ("2/3", "0.67"), ("1/8", "0.13"), ("1/1000", "0")],
)
def test_marks_are_rounded_only_when_written(marks, text):
    assert format_marks(Fraction(marks)) == text
