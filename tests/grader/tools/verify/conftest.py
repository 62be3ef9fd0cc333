from pathlib import Path
from textwrap import dedent

import pytest

from grader.api import plan_for
from grader.authoring.loading import load_assignment
from grader.tools.verify.answers import Scope

SOUND = {
    "assignment.toml": """
        title = "Larger"
        samples = "class"
        files.work.names = ["larger.pl"]
        questions = [{ id = "Q1", title = "Larger", marks = 2, file = "work" }]
    """,
    "solution/larger.pl": """
        larger(X, Y, X) :- X >= Y.
        larger(X, Y, Y) :- X < Y.

        unasked(X) :- X > 0.
    """,
    "starter/larger.pl": "% larger(+X, +Y, -Larger)\n",
    "public.py": '''
        from grader import check
        from grader.prolog import assert_set, predicate

        @check("Q1", marks=2, cases=[(1, 2), (4, 3), (5, 5)], probe=predicate("larger", outputs=1))
        def picks(answers, expected):
            """It picks the larger."""
            assert_set(answers, expected)
    ''',
    "handout.md": "```prolog\n?- larger(1, 2, X).\nX = 2.\n```\n",
    "class/right/larger.pl": "larger(X, Y, Z) :- Z is max(X, Y).\n",
    "class/wrong/larger.pl": "larger(X, _, X).\n",
    "class.expected.csv": "student,Q1,status,why\nright,2,complete,Right.\nwrong,0,complete,Takes the first.\n",
}


@pytest.fixture
def author(tmp_path_factory):
    """Write a small, sound assignment. A change is a file's whole text, `(old, new)` within it, or `None`."""

    def write(changes=()):
        folder, changes = tmp_path_factory.mktemp("course") / "larger", dict(changes)
        for name, text in (SOUND | changes).items():
            if isinstance(text, tuple):
                assert text[0] in SOUND[name]
                text = SOUND[name].replace(*text)
            if text is not None:
                Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
                Path(folder, name).write_bytes(dedent(text).encode() if isinstance(text, str) else text)
        return folder

    return write


@pytest.fixture(scope="session")
def scope_of():
    def scope(folder, roles=None, jobs=1):
        assignment = load_assignment(folder)
        return Scope(plan_for(assignment, None, []), roles or list(assignment.config.files), "auto", jobs)

    return scope
