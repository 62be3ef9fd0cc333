import pytest

from grader.assignment.loading import load_assignment
from grader.errors import InputError


def check(settings='"Q1", marks=2, cases=FEW', takes="", name="one", doc='"Title."'):
    return f"@check({settings}, probe=double)\ndef {name}({takes}):\n    {doc}\n"


@pytest.mark.parametrize(
    ("hidden", "words"),
    [
        (check('"Q1", marks=1.5, cases=FEW'), "Q1 is worth 2, but its checks and rubric items add up to 1.5"),
        (check('"Q11", marks=2, cases=FEW'), "Did you mean Q1?"),
        (check('"Q1", marks=2, cases=[]'), "empty set of cases"),
        (check('"Q1", marks=2, cases=Cases("a", FEW).when("lax")'), "option 'lax'"),
        (check(takes="reply"), r"hidden.py, line \d+: TypeError: one takes \(reply\)"),
        (check(doc="pass"), "no docstring"),
        ("import nothing_of_the_kind", r"hidden.py, line \d+: ModuleNotFoundError"),
        (
            check('"Q1", marks=1, cases=Cases("a", FEW)')
            + check('"Q1", marks=1, cases=Cases("a", [(2,)])', name="two"),
            "two different sets",
        ),
    ],
)
def test_a_fault_in_the_checks_is_named(make_assignment, hidden, words):
    with pytest.raises(InputError, match=words):
        load_assignment(make_assignment(hidden))


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("marks = 2", "marks = 'two'", "questions.0.marks: .*a number above 0"),
        ("marks = 2", "marks = 2\nmark = 1", "questions.0.mark: Extra"),
        ("marks = 2", "marks = ", r"not valid TOML.*line \d+"),
        ('file = "work"', 'file = "other"', r"not under \[files\]"),
        ('id = "Q1"', 'id = "total"', "two columns"),
        ('["double.pl"]', '["../double.pl"]', "files.work.names"),
    ],
)
def test_a_fault_in_the_settings_is_named(make_assignment, old, new, words):
    with pytest.raises(InputError, match=words):
        load_assignment(make_assignment(toml=lambda text: text.replace(old, new)))


def test_public_only_never_imports_the_hidden_checks(make_assignment):
    folder = make_assignment("raise RuntimeError", public=check())
    assert [each.id for each in load_assignment(folder, public_only=True).checks] == ["Q1-one"]


def test_the_answers_packages_are_secret():
    assert {path.name for path in load_assignment("comp3411").secrets()} >= {"comp3411", "specs", "reference"}
