import pytest

from grader import api
from grader.authoring.loading import load_assignment
from grader.errors import InputError


def check(settings='"Q1", marks=2, cases=FEW', takes="", name="one", doc='"Title."'):
    return f"@check({settings}, probe=double)\ndef {name}({takes}):\n    {doc}\n"


@pytest.mark.parametrize(
    ("hidden", "words"),
    [
        (check('"Q1", marks=1.5, cases=FEW'), r"toml, line 11: Q1 is worth 2, .* add up to 1.5 \(one 1.5\)"),
        (check('"Q11", marks=2, cases=FEW'), r"hidden.py, line 7: .*Did you mean Q1\?"),
        (check('"Q1", marks=2, cases=[]'), "hidden.py, line 7: .*empty set of cases"),
        (check('"Q1", marks=2, cases=Cases("a", FEW).when("lax")'), "line 7: .*option 'lax'.*Add it"),
        (check('"Q1", marks="2", cases=FEW'), "line 7: .*without quotes"),
        (check("1, marks=2, cases=FEW"), "line 7: .*in quotes"),
        (check('"Q1", marks=2, cases=5'), "line 7: .*Give a list of tuples"),
        (check('"Q1", marks=2, cases=FEW, requires="other"'), "line 7: .*Give the check itself"),
        (check('"Q1", marks=2, cases=FEW, needs="table"'), r"line 7: .*needs=\['table'\]"),
        (check().replace("=double", '="double"'), "line 7: .*is not a probe"),
        (check(takes="reply"), r"hidden.py, line 7: TypeError: one takes \(reply\)"),
        (check(doc="pass"), "no docstring"),
        ("import nothing_of_the_kind", "hidden.py, line 7: ModuleNotFoundError"),
        ("import public", r"line 7: .*from \.public import"),
        ("\ndef broken(:", "hidden.py, line 8: SyntaxError"),
        ("raise SystemExit", "hidden.py, line 7: SystemExit"),
        (
            check('"Q1", marks=1, cases=Cases("a", FEW)')
            + check('"Q1", marks=1, cases=Cases("a", [(2,)])', name="two"),
            "line 10: two different sets",
        ),
    ],
)
def test_a_fault_in_the_checks_is_named(make_assignment, hidden, words):
    with pytest.raises(InputError, match=words):
        load_assignment(make_assignment(hidden))


def test_a_case_that_is_no_tuple_is_traced_to_its_check(make_assignment):
    folder = make_assignment(public=check('"Q1", marks=0, cases=[1, 2]'))
    with pytest.raises(InputError, match=r"public\.py, line 7: .*is a tuple of its input arguments"):
        api.check(folder, [folder / "solution"])


def test_a_probe_for_another_kind_of_file_is_refused(make_assignment):
    folder = make_assignment(toml=lambda text: text.replace("double.pl", "double.py"))
    with pytest.raises(InputError, match=r"hidden\.py, line 8: .*cannot run double\.py"):
        api.plan_for(load_assignment(folder))


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_checks_that_python_cannot_read_are_to_be_saved_again(make_assignment, encoding):
    path = make_assignment(check(doc='"Café."')) / "hidden.py"
    path.write_text(path.read_text(), encoding)
    with pytest.raises(InputError, match=r"hidden\.py.*Save the file as UTF-8"):
        load_assignment(path.parent)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("marks = 2", "marks = 'two'", "line 11, questions.marks: give a number above 0"),
        ("marks = 2", "marks = 2\nmark = 1", r"line 12, questions.mark: .*Did you mean marks\?"),
        ("marks = 2", "", "line 8, questions.marks: this is missing"),
        ("marks = 2", "marks = 2\nsamples = 'x'", r"line 12, .*above the first \[heading\]"),
        (
            "[files.work]",
            "deadline = { due = 2021-04-23, zone = 'UTC' }\n[files.work]",
            "deadline.due: .*no time of day",
        ),
        (
            "[files.work]",
            "deadline = { due = '2021-04-23', zone = 'UTC' }\n[files.work]",
            "deadline.due: .*no time of day",
        ),
        ("marks = 2", "marks = ", "line 11, is not valid TOML"),
        ("marks = 2", "marks = 1,5", "line 11, .*with a point"),
        ("marks = 2", "marks: 2", "line 11, .*not `:`"),
        ('"Double"', "“Double”", "line 10, .*straight quotes"),
        ('"Double"', "Double", "line 10, .*in quotes"),
        ("false", "False", "line 6, .*lower case"),
        ("false", "[]", "line 6, options.strict.default: give true or false, a number or text[^\n]*$"),
        ("[[questions]]", "[questions]", "line 8, questions: .*double brackets"),
        ('file = "work"', 'file = "other"', r"line 12, .*not under \[files\]. Give one of: work"),
        ('id = "Q1"', 'id = "total"', "line 9, .*two columns"),
        ('id = "Q1"', 'id = "Q 1"', "line 9, .*only letters"),
        ('["double.pl"]', '["../double.pl"]', "line 4, files.work.names: give a file's name[^\n]*$"),
        ('["double.pl"]', '"double.pl"', "line 4, .*Write a list"),
        ('["double.pl"]', '["double.pl"]\nlimits.cpu_second = 1', r"line 5, .*Did you mean cpu_seconds\?"),
    ],
)
def test_a_fault_in_the_settings_is_named(make_assignment, old, new, words):
    with pytest.raises(InputError, match=f"(?s)assignment.toml.*{words}"):
        load_assignment(make_assignment(toml=lambda text: text.replace(old, new)))


@pytest.mark.parametrize(
    ("encoding", "newline"), [("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("cp1252", "\r")]
)
def test_settings_read_the_same_however_they_were_saved(make_assignment, encoding, newline):
    path = make_assignment() / "assignment.toml"
    path.write_text(path.read_text().replace("Doubling", "Café"), encoding, newline=newline)
    assert load_assignment(path.parent).config.title == "Café"


def test_public_only_never_imports_the_hidden_checks(make_assignment):
    folder = make_assignment("raise RuntimeError", public=check())
    assert [each.id for each in load_assignment(folder, public_only=True).checks] == ["Q1-one"]


def test_the_answers_packages_are_secret():
    assert {path.name for path in load_assignment("comp3411").secrets()} >= {"comp3411", "specs", "reference"}
