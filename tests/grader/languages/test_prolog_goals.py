"""The probe for any goal, and the recipes in the manual."""

import re
from pathlib import Path

import pytest

from grader import Undecided, Wrong
from grader.authoring.config import LimitSettings
from grader.execution.workspace import Workspace
from grader.languages import languages
from grader.languages.runner import Batch, Context
from grader.prolog import Compound, Ending, assert_printed, assert_set, goal, predicate

INTRODUCTION, *RECIPES = (Path(__file__).parents[3] / "docs" / "prolog-recipes.md").read_text().split("\n## ")
SETTINGS = """
title = "A recipe"
files.work.names = ["work.pl"]
questions = [{ id = "Q1", title = "It", marks = 1, file = "work" }]
"""


def blocks(text, language):
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize("recipe", RECIPES, ids=lambda recipe: recipe.partition("\n")[0])
def test_a_recipe(recipe, make_class, marker_for, tmp_path):
    files = {block.partition("\n")[0].removeprefix("% "): block for block in blocks(recipe, "prolog")}
    wrong = files.pop("A wrong answer")
    files |= {"assignment.toml": SETTINGS, "hidden.py": "\n".join(blocks(INTRODUCTION + recipe, "python"))}
    mark = marker_for(make_class(tmp_path, {"recipe": files}) / "recipe")
    assert mark({"work.pl": files["solution/work.pl"]}).earned == 1
    [check] = mark({"work.pl": wrong}).checks
    failure = check.failures[0]
    assert check.outcome == "failed"
    assert [f"{failure.why}\n?- {failure.query}\n{failure.answer}\n"] == blocks(recipe, "text")


@pytest.fixture(scope="module")
def ask():
    limits = LimitSettings(inferences=500_000)
    runner = languages()["prolog"].open_runner(
        [Batch(goal("true", libraries="clpfd"), ("[]",))], Context(limits, (), "auto")
    )

    def run(probe, program, *cases, **others):
        batch = Batch(probe, tuple(map(probe.encode, cases or [()])))
        files = {f"{name}.pl": text.encode() for name, text in {"work": program, **others}.items()}
        return [
            probe.read(line) for line in runner.run(Workspace("work.pl", files), [batch]).replies[batch].lines
        ]

    yield run
    runner.close()


RULE = "child(C, P) :- parent(P, C).\n"
LEFT_OVERS = {
    "none": (RULE, ""),
    "static": ("parent(x, y).\n" + RULE, ""),
    "dynamic": (":- dynamic parent/2.\n:- assertz(parent(x, y)).\n" + RULE, ""),
    "multifile": (":- multifile parent/2.\nparent(x, y).\n" + RULE, ""),
    "consulted": (":- consult(db).\nparent(x, y).\n" + RULE, ""),
    "in a module": (":- module(work, [child/2]).\nparent(x, y).\n" + RULE, ""),
    "a module without": (":- module(work, [child/2]).\n" + RULE, ""),
    "in a helper": (":- use_module(own).\n", ":- module(own, [child/2]).\nparent(x, y).\n" + RULE),
    "imported": (":- use_module(own).\n" + RULE, ":- module(own, [parent/2]).\nparent(x, y).\n"),
    "tabled": (":- table child/2.\nparent(x, y).\n" + RULE + ":- child(_, _).", ""),
    "cached": (
        ":- dynamic seen/2.\nchild(C, P) :- forall(parent(A, B), assertz(seen(A, B))), seen(P, C).",
        "",
    ),
}


@pytest.mark.parametrize(("program", "own"), LEFT_OVERS.values(), ids=LEFT_OVERS)
def test_facts_that_a_student_left_do_no_harm(ask, program, own):
    helpers = {"own": own, "db": "parent(a, b).\n"}
    families = (["parent(a, b)."],), ([Compound("parent", ("c", "d"))],), ([],)
    found = ask(goal("child(C, P)", facts="parent/2"), program, *families, **helpers)
    assert [(list(each), each.ending) for each in found] == [
        (answers, Ending.DONE) for answers in ([("b", "a")], [("d", "c")], [])
    ]
    [swapped] = ask(predicate("child", outputs=2, database="db.pl"), program, **helpers)
    assert list(swapped) == [("b", "a")]


def test_a_database_may_have_declarations_rules_and_other_files(ask):
    database = ":- op(700, xfx, likes).\n:- dynamic sad/1, ill/1.\n:- [more].\nlast(X, Y) :- X likes Y.\n"
    program = ":- use_module(library(lists)).\nsad(a).\nglad(X) :- last(X, _), \\+ sad(X)."
    [found] = ask(goal("glad(X)", database="db.pl"), program, db=database, more="a likes b.")
    assert list(found) == [("a",)]


@pytest.mark.parametrize(
    ("probe", "program", "words"),
    [
        (goal("length(L, 1), total(L, X)"), "totl(_, 0).", "`total/2` is not defined. The file has `totl/2`"),
        (goal("\\+ phrase(noun, [a])"), "", "`noun/2` is not defined"),
        (goal("last([a], X)", defines="last/2"), ":- use_module(library(lists)).", "`last/2` is not defined"),
        (goal("p(X"), "p(1).", "Syntax error"),
        (goal("p(X)", database="absent.pl"), "p(1).", "does not exist"),
    ],
)
def test_a_goal_that_cannot_be_called(ask, probe, program, words):
    assert words in str(ask(probe, program)[0].trouble)


def test_an_authors_slips_are_named(ask):
    with pytest.raises(ValueError, match="no variable Lst"):
        goal("p(List)", inputs=["Lst"])
    with pytest.raises(ValueError, match="name and arity"):
        goal("p", facts=["parent"])
    with pytest.raises(TypeError, match=r"a tuple of \(X, a list of facts\)"):
        goal("p(X)", inputs="X", facts="q/1").encode((1,))
    assert "does not set up" in str(ask(goal("p", facts="q/1"), "p.", (["r(1)"],))[0].trouble)


def test_the_query_has_the_inputs_in_place():
    probe = goal("?- Y is N * 2, p('N', N, [T|_]).", inputs=["N", "T"])
    assert probe.outputs == ("Y",)
    assert probe.query((Compound("+", (1, 2)), "a b")) == "Y is (1+2) * 2, p('N', 1+2, ['a b'|_])."
    assert goal("Y is 1-N", inputs="N").query((-1,)) == "Y is 1-(-1)."


@pytest.mark.parametrize(
    ("body", "printed"),
    [
        ("write('é\\t'), format(user_output, 'a~n', []), format(user_error, 'no', [])", "é\ta\n"),
        ("member(X, [1, 2]), write(X), fail", "12"),
        ("member(X, [1, 2]), write(X)", "1"),
        ("write(a), told, write(b)", "ab"),
        ("write(a), throw(oops)", "a"),
        ("forall(between(1, 20000, _), write(abcdefgh))", "abcdefgh" * 12_500),
    ],
    ids=range(6),
)
def test_what_is_printed(ask, body, printed):
    found = ask(goal("p", printed=True), f":- write(loading).\np :- {body}.", (), ())
    assert [each.printed for each in found] == [printed, printed]
    assert_printed(found[0], printed + " \n\n")
    with pytest.raises(Wrong):
        assert_printed(found[0], printed + " ", exact=True)


@pytest.mark.parametrize(
    ("model", "body", "verdict", "shown"),
    [
        ("X #>= 0, X #< 5", "X in 0..4", None, "X in 0..4."),
        ("X #>= 0, X #< 5", "true", Wrong, "true."),
        ("X #>= 0, X #< 5", "X #< 5", Wrong, "X in inf..4."),
        ("true", "dif(X, a)", Wrong, "dif(X,a)."),
        ("dif(X, a), dif(Y, b)", "dif(Y, b), dif(X, a)", None, "dif(Y,b),\ndif(X,a)."),
        ("X in 0..1, Y in 2..3", "Y in 0..1, X in 2..3", Wrong, "Y in 0..1,\nX in 2..3."),
        ("X #< Y", "X #> Y", Undecided, "Y#=<X+ -1."),
        ("X = Y", "X = f(Z, Z, _), Y = X", Wrong, "X = f(_A,_A,_B),\nY = f(_A,_A,_B)."),
        ("X = Y", "Y = X", None, "X = Y."),
    ],
)
def test_residual_constraints(ask, model, body, verdict, shown):
    probe = predicate("p", outputs=2)
    [expected], [answers] = (
        ask(probe, f":- use_module(library(clpfd)).\np(X, Y) :- {text}.") for text in (model, body)
    )
    assert probe.show(answers) == shown
    if verdict:
        with pytest.raises(verdict):
            assert_set(answers, expected)
    else:
        assert_set(answers, expected)


@pytest.mark.parametrize(
    ("program", "found", "ending"),
    [
        ("p(1) :- between(1, 100, _).\np(2).", [1, 2], Ending.DONE),
        ("p(1) :- between(1, 5000, _).\np(2).", [1, 2], Ending.DONE),
        ("p(1) :- repeat.\np(2).", [1], Ending.MORE),
        ("p(X) :- repeat, between(1, 30, N), X is 1 + N // 30.", [1, 2], Ending.MORE),
        ("p(1).\np(X) :- p(X), X > 0.", [1], Ending.MORE),
        ("p(1) :- length(L, _), msort(L, _), maplist(=(a), L).", [1], Ending.MORE),
        ("p(1) :- between(1, 100, _).\np(_) :- repeat, fail.", [1], Ending.RUNAWAY),
        ("p(1) :- between(1, 100, _).\np(_) :- throw(oops).", [1], Ending.ERROR),
    ],
)
def test_repeated_answers_are_looked_past(ask, program, found, ending):
    for answers in ask(predicate("p", outputs=1), program, *[()] * (1 if ending is Ending.RUNAWAY else 3)):
        assert ([value for (value,) in answers], answers.ending) == (found, ending)


@pytest.mark.parametrize("stream", ["user_output", "user_error"])
def test_a_standard_stream_is_found_by_its_alias(ask, stream):
    program = f"p(1) :- stream_property(S, alias({stream})), write(S, a).\n"
    for probe in predicate("p", outputs=1), goal("p(X)", outputs=["X"], printed=True):
        assert [list(answers) for answers in ask(probe, program, (), ())] == [[(1,)]] * 2
