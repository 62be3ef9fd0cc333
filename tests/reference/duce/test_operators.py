import os
from importlib.resources import files
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.languages.prolog.install import find_swipl
from grader.languages.prolog.terms import parse, write
from reference import duce
from reference.duce import Names, Rule, closure, negation, size

OUTPUTS = {
    "inter_construction": 3,
    "intra_construction": 3,
    "absorption": 2,
    "identification": 2,
    "dichotomisation": 4,
    "truncation": 1,
}
CONSTRUCTING = ["inter_construction", "intra_construction", "dichotomisation"]
each_operator = pytest.mark.parametrize("name", OUTPUTS)


def apply(name, first, second, names=None):
    extra = [names or Names()] if name in CONSTRUCTING else []
    return getattr(duce, name)(first, second, *extra)


@st.composite
def applicable(draw, name):
    """Two rules that an operator applies to. Some hold `z1`, which must then not be invented."""
    symbols = draw(st.permutations(["a", "b", "c", "d", "e", "f", "z1"]))
    literals = [draw(st.sampled_from([symbol, negation(symbol)])) for symbol in symbols]
    shared, own = draw(st.integers(1, 3)), draw(st.integers(1, 2))
    other = {"absorption": 0, "identification": 1}.get(name, draw(st.integers(1, 2)))
    head = {"inter_construction": "y", "absorption": "y", "dichotomisation": "not(x)"}.get(name, "x")
    rules = [
        Rule("x", draw(st.permutations(literals[: shared + own]))),
        Rule(head, draw(st.permutations(literals[:shared] + literals[shared + own :][:other]))),
    ]
    return draw(st.permutations(rules))


any_rule = st.builds(
    Rule,
    st.sampled_from(["x", "y", "not(x)", "not(y)"]),
    st.lists(st.sampled_from(["a", "b", "c", "not(a)", "y", "z1"]), min_size=1),
)


@pytest.fixture(scope="module")
def in_prolog():
    os.environ.update(find_swipl().environment)
    from pyswip import Prolog

    Prolog.consult(str(files("reference.duce") / "operators.pl"))

    def call(name, first, second, reset=True):
        outputs = ",".join(f"O{number}" for number in range(OUTPUTS[name]))
        goal = f"{name}({first}, {second}, {outputs})"
        query = f"findall(T, ({goal}, format(atom(T), '~k', [[{outputs}]])), Texts)"
        [solution] = Prolog.query(f"reset_gensym, {query}" if reset else query)
        answers = [parse(str(text)) for text in solution["Texts"]]
        return [tuple(Rule(write(r.args[0]), map(write, r.args[1])) for r in answer) for answer in answers]

    return call


@pytest.mark.parametrize(
    ("name", "first", "second", "printed", "saving"),
    [
        ("inter_construction", "x bcde", "y abdf", "x <- [c, e, z1]; y <- [a, f, z1]; z1 <- [b, d]", -1),
        ("intra_construction", "x bcde", "x abdf", "x <- [b, d, z1]; z1 <- [c, e]; z1 <- [a, f]", 0),
        ("absorption", "x abcde", "y abc", "x <- [y, d, e]; y <- [a, b, c]", 2),
        ("identification", "x abcde", "x aby", "x <- [a, b, y]; y <- [c, d, e]", 2),
        (
            "dichotomisation",
            "x abcd",
            "not(x) acjk",
            "x <- [a, c, z1]; not(x) <- [a, c, not(z1)]; z1 <- [b, d]; not(z1) <- [j, k]",
            -4,
        ),
        ("truncation", "x abcd", "x acjk", "x <- [a, c]", 7),
    ],
)
def test_the_courses_examples(name, first, second, printed, saving):
    rules = Rule(*first.split()), Rule(*second.split())
    after = apply(name, *rules)
    assert "; ".join(map(str, after)) == printed
    assert size(rules) - size(after) == saving


@each_operator
@given(data=st.data())
def test_python_and_prolog_agree_to_the_letter(in_prolog, name, data):
    rules = data.draw(applicable(name) | st.tuples(any_rule, any_rule))
    after = apply(name, *rules)
    assert [list(map(str, answer)) for answer in in_prolog(name, *rules)] == (
        [list(map(str, after))] if after else []
    )


@pytest.mark.parametrize("name", CONSTRUCTING)
@given(data=st.data())
def test_each_call_invents_one_new_symbol(in_prolog, name, data):
    rules, names = data.draw(applicable(name)), Names()
    given_symbols = rules[0].symbols | rules[1].symbols
    python = [apply(name, *rules, names) for _ in range(2)]
    prolog = [in_prolog(name, *rules, reset=False)[0] for _ in range(2)]
    for calls in python, prolog:
        one, other = (set().union(*(rule.symbols for rule in after)) - given_symbols for after in calls)
        assert len(one) == len(other) == 1
        assert one != other


@pytest.mark.parametrize("name", CONSTRUCTING)
@given(data=st.data())
def test_unfolding_the_invented_symbol_gives_the_input(name, data):
    rules = data.draw(applicable(name))
    after = apply(name, *rules)
    old = {rule.head for rule in rules}
    unfolded = {
        Rule(rule.head, [*(set(rule.body) - {definition.head}), *definition.body])
        for rule in after
        for definition in after
        if rule.head in old and definition.head not in old and definition.head in rule.body
    }
    assert unfolded == set(rules)


@each_operator
@given(data=st.data())
def test_nothing_is_lost_and_constructing_gains_nothing(name, data):
    rules = data.draw(applicable(name))
    after = apply(name, *rules)
    old = {literal for rule in rules for literal in (rule.head, *rule.body)}
    gained = False
    for facts in (facts for count in range(len(old) + 1) for facts in combinations(sorted(old), count)):
        before, now = closure(rules, facts), closure(after, facts) & old
        assert before <= now
        gained |= before != now
    assert gained == (name not in CONSTRUCTING)


@each_operator
@given(data=st.data())
def test_the_saving_is_the_formulas(name, data):
    rules = data.draw(applicable(name))
    i = len(set(rules[0].body) & set(rules[1].body))
    formula = {
        "inter_construction": i - 3,
        "intra_construction": i - 2,
        "absorption": i - 1,
        "identification": i,
        "dichotomisation": -4,
        "truncation": size(rules) - i - 1,
    }
    assert size(rules) - size(apply(name, *rules)) == formula[name]


def test_rules_that_merge_save_more_than_the_formula():
    rules, already_there = [Rule("x", "abcd"), Rule("x", "ay")], Rule("y", "bcd")
    assert size([*rules, already_there]) - size([*duce.identification(*rules), already_there]) == 1 + 4


@each_operator
@given(data=st.data())
def test_renaming_and_shuffling_commute_with_it(name, data):
    rules = data.draw(applicable(name))
    names = dict(zip("abcdefxy", data.draw(st.permutations("abcdefxy")), strict=True))
    names |= {negation(old): negation(new) for old, new in names.items()}

    def changed(rule):
        body = [names.get(literal, literal) for literal in data.draw(st.permutations(rule.body))]
        return Rule(names.get(rule.head, rule.head), body)

    assert apply(name, *map(changed, rules)) == tuple(map(changed, apply(name, *rules)))


@given(st.lists(st.sets(st.sampled_from("bcde")), min_size=3, max_size=3))
def test_truncation_is_commutative_associative_and_idempotent(bodies):
    p, q, r = (Rule("x", ["a", *sorted(body)]) for body in bodies)
    assert duce.truncation(p, q) == duce.truncation(q, p)
    assert duce.truncation(*duce.truncation(p, q), r) == duce.truncation(p, *duce.truncation(q, r))
    assert duce.truncation(p, p) == (p,)


@pytest.mark.parametrize(
    ("name", "first", "second"),
    [
        ("inter_construction", "x ab", "x ac"),
        ("intra_construction", "x ab", "y ac"),
        ("intra_construction", "x ab", "x abc"),
        ("absorption", "x ab", "y ac"),
        ("absorption", "x ab", "x a"),
        ("identification", "x abc", "x ade"),
        ("identification", "x abc", "y ad"),
        ("dichotomisation", "x ab", "not(y) ac"),
        ("truncation", "x ab", "y ac"),
        ("truncation", "x ab", "x cd"),
    ],
)
def test_where_it_does_not_apply(name, first, second):
    assert apply(name, Rule(*first.split()), Rule(*second.split())) is None
