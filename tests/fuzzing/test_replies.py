"""What comes back from the sandbox. Student code ran in its writer, so it may hold anything."""

import pytest

from grader import api
from grader.authoring.loading import load_assignment
from grader.execution.sandbox.client import Finished, Sandbox
from grader.execution.sandbox.watch import Stop
from grader.gradebook.reading import CHECKS, FILES
from grader.grading.engine import PreparedAssignment, grade_one
from grader.languages.pdf.probe import document
from grader.languages.prolog.terms import MAX_DEPTH, Opaque, parse
from grader.languages.python.notebook import read_cells
from grader.languages.runner import Unreadable
from grader.prolog import write
from grader.submissions import make_attempt, read_submission

TERMS = [
    r"""[f(a,'B c\n\x41\',"s\"\101\",-1,2.5e10,1r3,1.0Inf,1.5NaN,_,A),[x|T],{y},{},'[]',<-(p,[q]),'\u00e9'(z)]""",
    "g(f(f(f([[[1]]]))))",
]
PROLOG = """#started
#step\t1
#operator\t[300,xfx,<-]
#step\t0
#read\thelper.pl
#message\t[error,2,2,"In a helper",'helper.pl']
#message\t[error,2,2,"Syntax error"]
#module\tm
#batch\t0
"""
PYTHON = """#started
#step\t10000001
#output\t[1, "text/html", "<b>x</b>"]
#message\t[1, 2, "NameError", true]
#note\t["A note."]
#environment_error\t["other", "It needs a file."]
#step\t0
#batch\t0
value {"$":"frame","v":[["a"],[0],[[1]]]}
value [{"$":"array","v":["f",[1],[2.5]]},{"$":"fraction","v":[1,3]},{"$":"set","v":[1]},{"$":"bytes","v":"a"}]
#batch\t1
"""
REPLIES = {
    "double.pl": [
        PROLOG + '[2]\tdone\n[40]\t[f(A,"s",1r3)]\tmore\nerror It is wrong.\n#finished\n',
        PROLOG + "undefined [double,2,[[double,3],[duble,2]]]\n#finished\n",
    ],
    "work.ipynb": [
        PYTHON + 'value {"$":"series","v":["n",[0],["x"]]}\n#finished\n',
        PYTHON + "#pending\tneeds a file\nerror OSError\n#finished\n",
        PYTHON + "undefined `answer` is not defined.\n#finished\n",
    ],
}


def test_any_text_is_a_term_that_can_be_written(fuzz):
    fuzz(lambda text: write(parse(text)).encode(), TERMS, short=3000, long=40)


@pytest.mark.parametrize("text", ["'", "'ab", '"ab', '["' + '\\"' * 100_000 + "x]"], ids=range(4))
def test_a_quote_that_is_never_closed_is_no_term(text):
    assert parse(text) == Opaque(text)


def test_a_term_may_be_only_so_deep():
    deep, deeper = ("f(" * depth + "a" + ")" * depth for depth in (MAX_DEPTH, MAX_DEPTH + 1))
    assert (write(parse(deep)), parse(deeper)) == (deep, Opaque(deeper))


@pytest.mark.parametrize("name", REPLIES)
def test_any_reply_gives_a_result_that_can_be_kept(
    fuzz, make_assignment, python_assignment, make_class, notebook, tmp_path, monkeypatch, name
):
    right = (
        "double(X, Y) :- Y is X + X."
        if name == "double.pl"
        else notebook("double = (2).__mul__; answer = 42")
    )
    work = read_submission(make_class(tmp_path / "class", {"ada": {name: right}}) / "ada")
    plan = api.plan_for(load_assignment(make_assignment() if name == "double.pl" else python_assignment))
    attempt = make_attempt(plan.assignment, work)
    with PreparedAssignment(plan) as prepared:
        assert grade_one(prepared, attempt).earned == 2

        def read(text):
            reply = "#started\n" + text.removeprefix("#started\n")
            monkeypatch.setattr(
                Sandbox, "run", lambda *_: Finished(reply.encode(), [None, *Stop][len(reply) % 7])
            )
            result = grade_one(prepared, attempt)
            assert not result.files[0].problem
            assert "fault of its own" not in result.checks[0].reason
            assert CHECKS.validate_json(CHECKS.dump_json(result.checks)) == result.checks
            assert FILES.validate_json(FILES.dump_json(result.files)) == result.files

        fuzz(read, REPLIES[name], short=400)


def test_any_reply_about_a_pdf_is_pages(fuzz):
    def read(text):
        assert all(isinstance(page.text + page.top + page.bottom, str) for page in document().read(text))

    fuzz(read, ['pages [["Some text\\n", "top", ""], ["\\u00e9", "", "2"]]'])


def test_a_notebook_is_read_or_refused(fuzz, notebook):
    picture = {
        "cell_type": "markdown",
        "source": ["![](data:image/png;base64,AAAA)"],
        "attachments": {"a": {"image/png": "AA"}},
    }
    old = '{"worksheets": [{"cells": [{"cell_type": "code", "input": ["x = 1"]}, {"cell_type": "heading", "source": "A"}]}]}'
    fuzz(
        lambda text: read_cells("a.ipynb", text.encode()),
        [notebook("x = 1", picture), old],
        Unreadable,
        300,
        10,
    )
