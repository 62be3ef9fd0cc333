import ast
from contextlib import closing

import pytest

from grader.authoring.config import LimitSettings
from grader.execution.workspace import Workspace
from grader.languages import language_of, languages
from grader.languages.program import FAULT, Program, reached
from grader.languages.prolog.edits import prolog_parts
from grader.languages.prolog.outline import read_clauses
from grader.languages.python.edits import python_parts
from grader.languages.runner import Context

PROLOG = r"""
:- op(700, xfx, ~>).
% Zoë's comment, with a 'quote and a full stop.
broken(X :- Y.
keep([], _, []).
keep([H|T], Limit, [H|Kept]) :- H<Limit, \+ odd(H), !, keep(T, Limit, Kept).
odd(N) :- ( N mod 2 =:= 1 -> true ; N ~> "é. ", 0'. = _ ), findall(X, (red ~> X ; X = blue), [_]).
red ~> {green}.
unused(1).
"""

PYTHON = '''
import math
def spread(rows, größe: int = 2) -> float:
    """Its docstring."""
    total = 0
    for row in rows:
        if not row or row["é"] > größe:
            continue
        total += (row["n"] - 1) * -math.log2(größe)
    print(f"{total + 1}")
    return round(max(sorted(rows, key=len, reverse=True)[0], total), 2)
'''


@pytest.fixture(scope="module")
def runner():
    with closing(languages()["prolog"].open_runner([], Context(LimitSettings(), (), "auto"))) as runner:
        yield runner


def program_of(name, text):
    return Program.read(languages()[language_of(name)], Workspace.of(name, text.encode()))


def faults(program, parts):
    return {program.before_and_after(e) for part in parts for e in part.edits if e.change.rank == FAULT}


def test_prolog_has_each_kind_of_fault(runner):
    parts = prolog_parts(program_of("a.pl", PROLOG), runner)
    assert faults(program_of("a.pl", PROLOG), parts) >= {
        ("H<Limit", "(dropped)"),
        ("H<Limit", r"\+ H<Limit"),
        ("H<Limit", "Limit<H"),
        ("H<Limit", "H =< Limit"),
        ("H<Limit", "_<Limit"),
        (r"\+ odd(H), !", r"!, \+ odd(H)"),
        (r"\+ odd(H)", "(odd(H))"),
        ("N mod 2 =:= 1", "N mod 2 =:= 0"),
        ("X = blue", "X = red"),
        ("keep([], _, [])", "(dropped)"),
    }
    assert [part.name for part in reached(parts, ["keep"])] == ["keep", "keep", "odd", "~>"]


def test_every_prolog_edit_can_be_read(runner):
    program = program_of("a.pl", PROLOG)
    edited = [
        program.edited(edit).cells[0][part.span.start :].partition("\n")[0]
        for part in prolog_parts(program, runner)
        for edit in part.edits
        if "\n" not in edit.change.text and edit.change.words != "drop this clause"
    ]
    assert len(edited) > 150
    assert len(read_clauses(":- op(700, xfx, ~>).\n" + "\n".join(edited), runner)) == len(edited)


def test_python_has_each_kind_of_fault_and_every_edit_compiles():
    program = program_of("a.py", PYTHON)
    parts = python_parts(program)
    for edit in (edit for part in parts for edit in part.edits):
        assert ast.dump(ast.parse(program.edited(edit).cells[0])) != ast.dump(ast.parse(PYTHON))
    assert {after for _, after in faults(program, parts)} >= {
        "total = 1",
        'not row or row["é"] >= größe',
        'not row and row["é"] > größe',
        'row or row["é"] > größe',
        "break",
        'total -= (row["n"] - 1) * -math.log2(größe)',
        'total += (1 - row["n"]) * -math.log2(größe)',
        'total += (row["n"] - 1) * -math.log(größe)',
        "return round(min(sorted(rows, key=len, reverse=True)[0], total), 2)",
        "return round(max(sorted(rows, reverse=True)[0], total), 2)",
    }


def test_a_notebooks_edits_know_their_cell_and_pass_over_magics(notebook):
    text = notebook({"cell_type": "markdown", "source": "x = 1"}, "%time slow()\n!ls\nx = 1\ny = 2", "z = x")
    program = program_of("a.ipynb", text)
    parts = reached(python_parts(program), ["z"])
    assert [part.name for part in parts] == ["x", "z"]
    edit = parts[0].edits[0]
    assert [str(place) for place in program.places(edit)] == ["cell 2, line 3"]
    assert (
        Program.read(program.language, program.edited(edit).workspace).cells[1]
        == "%time slow()\n!ls\nx = 2\ny = 2"
    )


def test_a_second_edit_is_placed_in_the_program_as_it_was_handed_in(runner):
    program = program_of("a.pl", "p(X) :-\n  q(X),\n  r(X),\n  X > 1.\n")

    def edit(of, words):
        [part] = prolog_parts(of, runner)
        return next(edit for edit in part.edits if edit.change.words == words)

    first = edit(program, "drop `r(X)`")
    second = edit(program.edited(first), "change `>` to `>=`")
    assert [place.line for place in program.places(first, second)] == [3, 4]
