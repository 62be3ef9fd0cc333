from grader import Cases, check
from grader.prolog import assert_set, predicate

CASES = [Cases("few", [(1,), (20,)]), Cases("negative", [(-1,)]).when("strict")]


@check("Q1", marks=2, cases=CASES, probe=predicate("double", outputs=1))
def doubles(answers, expected):
    """It doubles."""
    assert_set(answers, expected)
