import pytest

WRONG = "double(X, Y) :- Y is 3 * X."


@pytest.fixture
def run(pytester):
    return lambda *arguments: pytester.runpytest_subprocess("-p", "no:hypothesispytest", *arguments)


def test_each_check_is_an_item_that_the_model_solution_passes(run, make_assignment, tmp_path):
    run(make_assignment(), "--junitxml", tmp_path / "junit.xml").assert_outcomes(passed=1)
    assert 'name="Q1-doubles"' in (tmp_path / "junit.xml").read_text()


def test_assertions_are_rewritten_and_the_case_is_named(run, make_assignment, tmp_path):
    (tmp_path / "double.pl").write_text(WRONG)
    result = run(make_assignment(), f"--submission={tmp_path / 'double.pl'}")
    result.assert_outcomes(failed=1)
    result.stdout.fnmatch_lines(["*assert [[](3,)[]] == [[](2,)[]]*", "*The case: double(1, X).*"])


def test_the_debugger_opens_in_the_judge(pytester, make_assignment, tmp_path):
    (tmp_path / "double.pl").write_text(WRONG)
    command = *pytester._getpytestargs(), make_assignment(), f"--submission={tmp_path / 'double.pl'}", "--pdb"
    pytester.run(*command, stdin=b"p ('seen', answers[0])\nquit\n").stdout.fnmatch_lines(["*('seen', (3,))*"])


def test_checks_can_be_picked_and_options_set(run, samples):
    chosen = (
        samples.parents[1] / "specs" / "comp3411",
        "-k",
        "Q2.1",
        f"--submission={samples / 'z0000013-follows-the-misprint' / 'part2.pl'}",
    )
    assert run(*chosen).parseoutcomes()["failed"] == 5
    assert run(*chosen, "--grader-option", "accept_misprint=true").ret == 0
