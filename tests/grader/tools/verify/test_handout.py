import shutil

from grader import api
from grader.authoring.registry import find_assignment
from grader.tools.verify.handout import handout_agrees

SOLUTION = """
larger(X, Y, Z) :- Z is max(X, Y).
colour(red).
colour(green).
greet :- writeln(hello).
loop :- loop.
"""

AGREE = [
    "?- larger(1,\n          2, X).  % the second\nX = 2.",
    "?- colour(X).\nX = red ;\nX = green.\n\n?- colour(blue).\nfalse.\n?- colour(red).\ntrue.",
    "1 ?- colour(X).\nX = red .",
    "?- colour(X).\nX = red ;\nX = green ;\nfalse.",
    "?- greet.\nhello\ntrue.",
    "?- length(L, 2), X = Y, _Hidden = 1.\nL = [_, _],\nX = Y.",
    "?- numlist(1, 20, L).\nL = [1, 2, 3|...].",
    "?- X is 0.1 + 0.2.\nX = 0.3.",
    "?- larger(a, 1, X).\nERROR: Arithmetic: evaluable `a/0' does not exist",
    "?- gensym(z, Z).\nZ = z1.\n\n?- gensym(z, Z).\nZ = z2.",
    "?- gensym(z, Z).\nZ = z1.",
    "?- assertz(seen(1)).\n?- seen(X).\nX = 1.",
]
DISAGREE = [
    "?- larger(1, 2, X).\nX = 2.0.",
    "?- larger(1, 2, X).\nY = 2.",
    "?- larger(1, 2, X).\ntrue.",
    "?- larger(1, 2, X).\nfalse.",
    "?- larger(1, 2, X).\nX = _.",
    "?- larger(1, 2, X).\nX = 2 ;\nX = 2.",
    "?- larger(1, 2, X).\nERROR: no",
    "?- larger(1, 2, X).\nX is two",
    "?- larger(1, 2 X).\nX = 2.",
    "?- colour(X).\nX = green.",
    "?- colour(X).\nX = red ;\nfalse.",
    "?- colour(blue).\ntrue.",
    "?- greet.\ngoodbye\ntrue.",
    "?- length(L, 2).\nL = [_A, _A].",
    "?- X is 1 / 3.\nX = 0.33.",
    "?- smaller(1, 2, X).\nX = 1.",
    "?- loop.\ntrue.",
]


def handout(blocks, language):
    """The text, and the line on which each block starts."""
    text, lines = "# A handout\n", []
    for block in blocks:
        lines.append(text.count("\n") + 3)
        text += f"\n```{language}\n{block}\n```\n"
    return text, lines


def test_prolog_transcripts_are_held_to_the_solutions_answers(author, scope_of):
    text, lines = handout(AGREE + DISAGREE, "prolog")
    text += "\n```prolog no-verify\n?- larger(+X, +Y, -Z).\nsomething\n```\n"
    saved = text.replace("\n", "\r\n").encode("utf-8-sig")
    finding = handout_agrees(scope_of(author({"handout.md": saved, "solution/larger.pl": SOLUTION})))
    assert [fault.line for fault in finding.faults] == lines[len(AGREE) :]


def test_python_transcripts_are_one_session_on_the_solution(author, scope_of):
    agree = [
        ">>> pair = (1,\n...         2)\n>>> larger(*pair)\n2",
        ">>> print(list(range(30)), pair)\n[0, 1, ...] (1,   2)",
        ">>> larger(1, 'a')\nTraceback (most recent call last):\n  ...\nTypeError: ...",
        ">>> larger()  # doctest: +SKIP\n3",
    ]
    disagree = [">>> larger(1, 2)\n1", ">>> larger(1, 2)", ">>> smaller(1, 2)\n1", ">>>larger(1, 2)\n2"]
    text, lines = handout(agree + disagree, "python")
    changes = {
        "assignment.toml": ("larger.pl", "larger.py"),
        "solution/larger.py": "def larger(x, y):\n    return max(x, y)\n",
        "public.py": "from grader import check\nfrom grader.python import function\n"
        "@check('Q1', marks=2, cases=[(1, 2)], probe=function('larger'))\ndef picks(answer):\n    'It picks.'\n",
        "handout.md": text,
    }
    assert sorted(f.line for f in handout_agrees(scope_of(author(changes))).faults) == lines[len(agree) :]


def test_with_only_one_file_the_examples_of_another_are_not_its_faults(author):
    settings = """
        title = "Two files"
        files = { work.names = ["larger.pl"], more.names = ["colour.pl"] }
        questions = [
            { id = "Q1", title = "Larger", marks = 2, file = "work" },
            { id = "Q2", title = "Colour", marks = 1, file = "more" },
        ]
    """
    check = """
        from grader import check
        from grader.prolog import predicate

        @check("Q2", marks=1, cases=[()], probe=predicate("colour", outputs=1))
        def has_one(answers):
            "It has one."
            assert answers
    """
    text, lines = handout(
        ["?- larger(1, 2, X).\nX = 2.", "?- colour(X).\nX = red.", "?- colour(X).\nX = blue."], "prolog"
    )
    changes = {
        "assignment.toml": settings,
        "hidden.py": check,
        "solution/colour.pl": "colour(red).",
        "handout.md": text,
    }
    [finding] = (
        f for f in api.verify(author(changes), only="larger.pl", jobs=1).findings if "handout" in f.claim
    )
    assert ([fault.line for fault in finding.faults], finding.extent) == (lines[2:], "2 examples")


def test_the_misprint_in_the_courses_first_draft_is_caught(tmp_path, scope_of):
    draft = shutil.copytree(find_assignment("comp3411"), tmp_path / "draft")
    assert not handout_agrees(scope_of(draft, ["part2"])).faults
    text = (draft / "handout.md").read_text().replace("X = x<-[b,d,z1]", "X = x<-[b,c,d,e,z1]")
    (draft / "handout.md").write_text(text)
    [fault] = handout_agrees(scope_of(draft, ["part2"])).faults
    assert text.split("\n")[fault.line - 1].startswith("?- intra_construction(")
    assert "The solution gives:\n  X = x<-[b,d,z1]," in fault.detail
