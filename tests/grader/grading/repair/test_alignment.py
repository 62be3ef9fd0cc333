import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.grading.repair.alignment import borrowed
from grader.languages import languages
from grader.languages.outline import write

PIECES = [*"()[],.:=%#'\"\\ \t\n", "\n    ", " :- ", "def ", "if ", "foo", "X", '"""', "/*", "*/", "é"]


@pytest.mark.parametrize("language", ["python", "prolog"])
@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_any_text_is_written_back_as_it_was_read(language, text):
    assert write(languages()[language].outline(text)) == text


def aligned(language, wrong, right, name):
    ours, theirs = map(languages()[language].outline, (wrong, right))
    return write(ours, borrowed([ours], theirs.code, [name]))


def test_python_borrows_a_test_and_keeps_its_own_names_comments_and_indent():
    wrong = "def last(xs):\n\t# Mine.\n\treturn xs[0]  # The end.\n"
    right = 'def last(row):\n  """Theirs."""\n  if not row:\n    return None\n  return row[-1]\n'
    mended = "def last(xs):\n\tif not xs:\n\t    return None\n\t# Mine.\n\treturn xs[-1]  # The end.\n"
    assert aligned("python", wrong, right, "last") == mended


def test_prolog_borrows_a_clause_and_a_goal_and_keeps_its_own_helpers_name():
    wrong = "size(L, N) :- count(L, N).\ncount([_|T], N) :- count(T, N). % Mine.\n"
    right = "size(Xs, S) :- len(Xs, S).\nlen([], 0).\nlen([_|R], S) :- len(R, M), S is M + 1.\n"
    mended = (
        "size(L, N) :- count(L, N).\ncount([], 0).\ncount([_|T], N) :- count(T, M), N is M + 1. % Mine.\n"
    )
    assert aligned("prolog", wrong, right, "size") == mended


@pytest.mark.parametrize(("wrong", "right"), [("p(X).", "p(X) :-\n    q(X)."), ("p(X) :- q(X), r.", "p(X).")])
def test_a_fact_becomes_a_rule_and_a_rule_a_fact(wrong, right):
    assert aligned("prolog", wrong, right, "p") == right


@pytest.mark.parametrize("language", ["python", "prolog"])
@pytest.mark.parametrize(
    "text",
    ['"""' + "\\" * 999, "'" + "\\'" * 50_000, "x = " + "(" * 5000, "x = " + "-" * 9000 + "1"],
    ids=len,
)
def test_unclosed_and_deeply_nested_code_is_read(language, text):
    assert write(languages()[language].outline(text)) == text
