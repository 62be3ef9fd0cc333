import math
from fractions import Fraction

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from grader.authoring.config import LimitSettings
from grader.execution.workspace import Workspace
from grader.languages import languages
from grader.languages.prolog.terms import parse
from grader.languages.runner import Batch, Context
from grader.prolog import (
    Compound,
    Ending,
    Opaque,
    PartialList,
    String,
    Variable,
    as_printed,
    predicate,
)

atoms = st.text(max_size=5) | st.sampled_from(
    ["a", "[]", "{}", "-", "<-", ",", "|", ".", "!", ";", "A", "\\", "é", "日本", "/*"]
)
constants = atoms | st.integers() | st.floats(allow_nan=False) | st.builds(String, st.text(max_size=5))
constants |= st.fractions().filter(lambda number: number.denominator > 1)
terms = st.recursive(
    constants,
    lambda inner: st.one_of(
        st.lists(inner, max_size=3).map(tuple),
        st.builds(
            Compound,
            atoms.filter(lambda name: name != "."),
            st.lists(inner, min_size=1, max_size=2).map(tuple),
        ),
        st.builds(PartialList, st.tuples(inner), atoms),
    ),
    max_leaves=6,
)


@pytest.fixture(scope="module")
def runner():
    opened = languages()["prolog"].open_runner([], Context(LimitSettings(), (), "auto"))
    yield opened
    opened.close()


def answers(runner, program, cases, **probe):
    probe = predicate("p", outputs=1, **probe)
    batch = Batch(probe, tuple(map(probe.encode, cases)))
    return [
        probe.read(line)
        for line in runner.run(Workspace.of("p.pl", program.encode()), [batch]).replies[batch].lines
    ]


@settings(max_examples=60)
@example(["\f\x11", "\a\n", String("\b\x03"), "\U000dc1f9"])
@given(st.lists(terms, min_size=5, max_size=10))
def test_a_term_comes_back_from_prolog_as_it_went(runner, values):
    assert [each.found for each in answers(runner, "p(X, X).", [(v,) for v in values])] == [
        ((v,),) for v in values
    ]


def test_terms_that_only_prolog_makes(runner):
    [found] = answers(
        runner, "p(X) :- Nan is nan, dif(V, a), member(X, [[a|V]-V-_, 1r3, - 1, -(-(1)), {a, b}, Nan]).", [()]
    )
    *values, nan = (answer[0] for answer in found)
    shared = Variable("A")
    assert values == [
        Compound("-", (Compound("-", (PartialList(("a",), shared), shared)), Variable("_"))),
        Fraction(1, 3),
        Compound("-", (1,)),
        Compound("-", (Compound("-", (1,)),)),
        Compound("{}", (Compound(",", ("a", "b")),)),
    ]
    assert math.isnan(nan)


def test_answers_are_distinct_and_capped(runner):
    [found] = answers(runner, "p(X) :- between(1, inf, N), X is N // 2.", [()], max_answers=5)
    assert (list(found), found.ending) == ([(0,), (1,), (2,), (3,), (4,)], Ending.MORE)


@given(st.text() | st.text("[](),|'\"\\aX1.-{}r \t"))
def test_no_reply_makes_the_probe_raise(text):
    probe = predicate("p", outputs=1)
    assert probe.show(probe.read(text))


@pytest.mark.parametrize(
    "text", ["f(" * 5000 + "a" + ")" * 5000, "9" * 9000, "[a,b", "f(a))", "1r0", "'\\xFFFFFFFF\\'"]
)
def test_what_cannot_be_read_is_opaque(text):
    assert parse(text) == Opaque(text)


@pytest.mark.parametrize(
    "text",
    [
        *["0+8*8", "(0+8)*8", "1-(2-3)", "1-2-3", "2- -1", "2^3^4", "(2^3)^4", "-a", "\\+a", "a:b:c", "a=b"],
        *["{a,b}", "[a=b,(c,d)|e]", "(-)+1", "f(-)"],
        *["a mod b", "a:-b,c;d", "f((a:-b))", "- -a", "'a\\nb'", "'\\t'", "é", "'Big'", "f(!,;)", '"it\'s"'],
    ],
)
def test_a_term_is_shown_as_swipl_prints_it(runner, text):
    program = "p(Text, T-Printed) :- term_string(T, Text), format(string(Printed), '~q', [T])."
    [[(pair,)]] = answers(runner, program, [(String(text),)])
    assert as_printed(pair.args[0]) == pair.args[1].text


NAMES = st.sampled_from(["-", "+", "*", "^", ",", ":-", "\\+", "mod", "=", "<-", "{}", "f", ";", "dynamic"])
EXPRESSIONS = st.recursive(
    NAMES.filter(lambda name: name != "dynamic") | st.integers(-1, 1) | st.just("a"),
    lambda inner: st.builds(Compound, NAMES, st.lists(inner, min_size=1, max_size=2).map(tuple)),
    max_leaves=5,
)


@settings(max_examples=20)
@given(st.lists(EXPRESSIONS, min_size=10, max_size=10))
@example([Compound("-", (",",)), Compound("=", (",", ","))])
def test_what_is_shown_reads_back_as_the_same_term(runner, values):
    cases = [(String(f"f({as_printed(value, [(300, 'xfx', '<-')], 999)})"),) for value in values]
    read = answers(runner, ":- op(300, xfx, <-).\np(Text, T) :- term_string(f(T), Text).", cases)
    assert [each.found for each in read] == [((value,),) for value in values]


def test_the_assignments_operators_are_spaced():
    inner = Compound("<-", ("-", (Compound("not", ("Big",)),)))
    assert as_printed(Compound("<-", ("x", inner)), [(300, "xfx", "<-")]) == "x <- ((-) <- [not('Big')])"
