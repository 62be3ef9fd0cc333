"""The obvious way to mark one submission: pytest, pyswip and Hypothesis, with 100 cases an operator.

The file to mark is named by `SUBMISSION`. It has no sandbox and no limits, and writes no report.
"""

import os

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pyswip import Prolog

from reference import duce
from reference.duce import Names, Rule

OPERATORS = {
    "intra_construction": ("x", lambda a, b: duce.intra_construction(a, b, Names()), (1, 4)),
    "absorption": ("y", duce.absorption, (0, 0)),
    "identification": ("x", duce.identification, (1, 1)),
    "dichotomisation": ("not(x)", lambda a, b: duce.dichotomisation(a, b, Names()), (1, 4)),
    "truncation": ("x", duce.truncation, (1, 4)),
}

Prolog.consult(os.environ["SUBMISSION"])
list(Prolog.query("op(300, xfx, <-)"))


@pytest.mark.parametrize("name", OPERATORS)
@settings(max_examples=100, derandomize=True, database=None, deadline=None)
@given(data=st.data())
def test_operator(name: str, data: st.DataObject) -> None:
    head, operator, own = OPERATORS[name]
    shared = data.draw(st.lists(st.sampled_from("abcd"), min_size=1, unique=True))
    first = Rule("x", shared + data.draw(st.lists(st.sampled_from("efgh"), min_size=2, unique=True)))
    rest = data.draw(st.lists(st.sampled_from("jklm"), min_size=own[0], max_size=own[1], unique=True))
    second = Rule(head, rest + shared)
    wanted = operator(first, second)
    outputs = ", ".join(f"H{n} <- B{n}" for n in range(len(wanted)))
    answers = list(Prolog.query(f"{name}({first}, {second}, {outputs})", maxresult=1))
    assert answers
    assert [len(answers[0][f"B{n}"]) for n in range(len(wanted))] == [len(rule.body) for rule in wanted]
