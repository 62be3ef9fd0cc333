from importlib.resources import files
from itertools import combinations, cycle, product
from random import Random

import pytest

from reference.data import read_dataset
from reference.duce import Rule, closure, negation, size, symbol
from reference.duce.candidates import Finder, Operator
from reference.duce.dependencies import Dependencies
from reference.duce.oracles import Consistent, Interactive, Scripted, accept_all, preserve_only
from reference.duce.parts import Group, common_parts
from reference.duce.prolog import parse_rules
from reference.duce.search import MOST_SYMBOLS, best_first, compress
from reference.duce.tables import rules_of
from reference.errors import InputError
from specs.duce_search.solution import duce as literally

ANIMALS = parse_rules((files("reference.duce") / "examples" / "animals.pl").read_text())


def rules(text):
    return [Rule(head, body) for head, *body in map(str.split, text.split(";"))]


def parity(bits):
    return [
        Rule(
            "not(even)" if vector.count("t") % 2 else "even", [f"{bit}{j}" for j, bit in enumerate(vector, 1)]
        )
        for vector in product("ft", repeat=bits)
    ]


def random_theory(seed, features="abcdef"):
    random, heads = Random(seed), ["y", "not(y)", "x", "not(x)", "x", "x"]
    usual = random.sample(features, 4)
    theory = []
    for head in random.choices(heads, k=random.randint(2, 7)):
        others = [*features, *["y", "y", "not(y)"] * ("x" in head)]
        theory.append(
            Rule(head, [*usual[: random.randint(0, 4)], *random.sample(others, random.randint(1, 2))])
        )
    return tuple(dict.fromkeys(theory))


def proposals(theory):
    return [step for step, _ in best_first(theory, Finder(1000)(theory), "z1")]


def logged(result):
    return [(s.operator, " ".join(sorted(s.common)), len(s.inputs), s.saving, s.size) for s in result.steps]


def plain(theory):
    return frozenset((rule.head, rule.literals) for rule in theory)


def test_the_animals():
    result = compress(ANIMALS, Consistent(ANIMALS))
    assert (len(ANIMALS), size(ANIMALS), result.rejections, result.capped) == (11, 71, 0, False)
    assert logged(result) == [
        ("truncation", "legs2 no_tail no_wings not_hairy", 2, 9, 62),
        ("truncation", "grey legs4 no_wings tail trunk", 2, 8, 54),
        ("inter-construction", "beak legs2 tail wings", 4, 7, 47),
        ("inter-construction", "legs2 no_wings", 4, 1, 46),
    ]
    assert set(result.theory) == set(
        rules(
            """blackbird black z1; eagle golden z1; falcon big brown z1; sparrow brown small z1;
            chimp brown hairy tail z2; gorilla black hairy no_tail z2; lemur grey tail z2; man no_tail not_hairy z2;
            elephant grey legs4 no_wings tail trunk; z1 beak legs2 tail wings; z2 legs2 no_wings"""
        )
    )


def test_the_animals_without_generalising():
    assert [
        (name, common, left) for name, common, _, _, left in logged(compress(ANIMALS, preserve_only))
    ] == [
        ("inter-construction", "beak legs2 tail wings", 64),
        ("intra-construction", "grey legs4 no_wings tail trunk", 61),
        ("inter-construction", "legs2 no_tail no_wings", 59),
    ]


def test_parity_of_four_bits_is_put_in_terms_of_three():
    examples = parse_rules((files("reference.duce") / "examples" / "parity.pl").read_text())
    result = compress(examples, Consistent(examples))
    assert (examples, size(examples), result.rejections) == (parity(4), 80, 78)
    assert logged(result) == [
        ("dichotomisation", "f1", 8, 2, 78),
        ("absorption", "f2 f3 f4", 2, 2, 76),
        ("identification", "t1", 4, 15, 61),
        ("absorption", "f2 f3 t4", 2, 2, 59),
        ("identification", "t1", 4, 15, 44),
    ]
    of_three = [Rule(r.head.replace("even", "z1"), r.body[1:]) for r in examples if "f1" in r.body]
    top = rules("even f1 z1; even t1 not(z1); not(even) f1 not(z1); not(even) t1 z1")
    assert set(result.theory) == {*top, *of_three}


@pytest.mark.parametrize(("bits", "before", "after"), [(3, 32, 32), (5, 192, 60)])
def test_parity_of_other_lengths(bits, before, after):
    result = compress(parity(bits), Consistent(parity(bits)))
    assert (size(result.start), size(result.theory)) == (before, after)


def test_accepting_everything_ruins_parity():
    result = compress(parity(4), accept_all)
    assert ([step.operator for step in result.steps], size(result.theory)) == (["truncation"] * 4, 8)
    assert any({"even", "not(even)"} <= closure(result.theory, example.body) for example in parity(4))


def test_common_parts_are_the_intersections_of_every_subset():
    for theory in map(random_theory, range(100)):
        subsets = (some for k in range(2, len(theory) + 1) for some in combinations(theory, k))
        every = {frozenset.intersection(*(rule.literals for rule in some)) for some in subsets} - {
            frozenset()
        }
        parts = common_parts(Group(theory), max(len(every), 1))
        assert (parts.found.keys(), parts.capped) == (every, False)
        if len(every) > 1:
            fewer = common_parts(Group(theory), len(every) - 1)
            assert (len(fewer.found), fewer.capped) == (len(every) - 1, True)


def test_the_candidates_are_those_of_the_definition_and_come_best_first():
    seen = set()
    for theory in map(random_theory, range(400)):
        before, due = set(plain(theory)), {}
        for operator, inputs, outputs in literally.candidates(before, set()):
            after = before - set(inputs) | set(outputs or inputs)
            if (saving := literally.size(before) - literally.size(after)) > 0 and not literally.has_cycle(
                after
            ):
                due[operator.replace("_", "-"), frozenset(inputs), frozenset(outputs)] = saving
        steps = proposals(theory)
        assert {(s.operator, plain(s.inputs), plain(s.outputs)): s.saving for s in steps} == due
        assert [step.saving for step in steps] == sorted(due.values(), reverse=True)
        assert all(size(step.after) == step.size == size(theory) - step.saving for step in steps)
        seen |= {step.operator for step in steps}
    assert seen == set(Operator)


def test_a_saving_is_the_formulas_unless_rules_merge():
    for theory in map(random_theory, range(200)):
        for step in proposals(theory):
            i, k = len(step.common), len(step.inputs)
            formula = {
                "inter-construction": (i - 1) * (k - 1) - 2,
                "intra-construction": i * (k - 1) - 2,
                "absorption": (i - 1) * (k - 1),
                "identification": i * (k - 1),
                "dichotomisation": i * (k - 2) - 4,
                "truncation": size(step.inputs) - i - 1,
            }[step.operator]
            assert step.saving == formula + size(set(step.outputs) & set(theory) - set(step.inputs))


def test_no_step_loses_a_consequence_and_no_construction_gains_one():
    for theory in (random_theory(seed, "abcd") for seed in range(40)):
        old = sorted({literal for rule in theory for literal in (rule.head, *rule.body)})
        some_facts = [Random(seed).sample(old, Random(-seed).randrange(len(old))) for seed in range(20)]
        for step, facts in product(proposals(theory), some_facts):
            before, after = closure(theory, facts), closure(step.after, facts) & set(old)
            assert before <= after if step.operator.generalises else before == after


def test_unfolding_an_invented_symbol_gives_the_inputs():
    for step in (step for seed in range(200) for step in proposals(random_theory(seed)) if step.invented):
        definitions = [rule for rule in step.outputs if symbol(rule.head) == step.invented]
        unfolded = {
            Rule(rule.head, rule.literals - {definition.head} | definition.literals)
            for rule, definition in product(step.outputs, definitions)
            if definition.head in rule.body
        }
        assert unfolded == set(step.inputs)


@pytest.mark.parametrize("replies", [[True], [False, True], [False, False, False, True]])
def test_every_search_is_a_valid_one(replies):
    def key(step):
        return (
            step.operator,
            step.common,
            frozenset(step.inputs),
            step.operator.generalises and plain(step.outputs),
        )

    def search(theory):
        rejected, answers = set(), cycle(replies)

        def oracle(step):
            assert key(step) not in rejected
            assert step.saving == max(s.saving for s in proposals(step.before) if key(s) not in rejected) > 0
            if not (answer := next(answers)):
                rejected.add(key(step))
            return answer

        return compress(theory, oracle), rejected

    for theory in map(random_theory, range(60)):
        result, rejected = search(theory)
        assert [theory, *(step.after for step in result.steps)] == [
            *(s.before for s in result.steps),
            result.theory,
        ]
        assert rejected.isdisjoint(map(key, result.steps))
        assert rejected.issuperset(map(key, proposals(result.theory)))
        assert all(rule.head in closure(result.theory, rule.body) for rule in theory)


def test_the_order_of_rules_and_bodies_does_not_matter():
    for seed in range(60):
        theory, random = random_theory(seed), Random(seed)
        shuffled = [
            Rule(r.head, random.sample(r.body, len(r.body))) for r in random.sample(theory, len(theory))
        ]
        one, other = (compress(each, Consistent(each)) for each in (theory, shuffled))
        assert (logged(one), set(one.theory)) == (logged(other), set(other.theory))


def test_the_consistent_oracle_accepts_just_what_derives_no_new_head():
    def check(theory):
        consistent, heads = Consistent(theory), {rule.head for rule in theory}

        def oracle(step):
            due = all(closure(step.after, r.body) & heads == closure(theory, r.body) & heads for r in theory)
            assert consistent(step) == due
            return due

        return compress(theory, oracle)

    results = [check(theory) for theory in (parity(4), *map(random_theory, range(150)))]
    assert sum(result.rejections for result in results) > 100 < sum(len(result.steps) for result in results)


def test_a_new_name_is_never_one_that_the_examples_had():
    result = compress(rules("x a b c d z1 p q; x a b c d not(z2) r s; y a b c e; w a b c f"), accept_all)
    assert [step.invented for step in result.steps] == [None, "z3"]


def test_a_script_names_symbols_and_is_asked_again_about_a_name_in_use():
    result = compress(ANIMALS, Scripted([True, "y", "beak", "bird", "n"]))
    assert [step.invented for step in result.steps] == [None, None, "bird"]
    assert {Rule("bird", ["beak", "legs2", "tail", "wings"]), Rule("eagle", ["golden", "bird"])} < set(
        result.theory
    )
    assert result.rejections == 1


def test_a_script_that_ends_stops_the_search():
    result = compress(ANIMALS, Scripted(["y"]))
    assert (result.stopped, size(result.theory)) == (True, 62)
    with pytest.raises(InputError, match="Answer 1 is 'bird', but it is about truncation"):
        compress(ANIMALS, Scripted(["bird"]))


def test_a_person_is_shown_the_new_rules_and_asked_until_understood():
    said, typed = [], iter(["", "maybe", "Y", "yes", "man", "Song bird", "q"])
    result = compress(ANIMALS, Interactive(typed.__next__, said.append))
    assert [step.invented for step in result.steps] == [None, None, "'Song bird'"]
    assert result.stopped
    for words in (
        "Is this true?\n+ man <- [",
        "What is this called?\n  z1 <- [beak",
        "The name man is in use.",
    ):
        assert words in "\n".join(said)


@pytest.mark.parametrize(
    ("theory", "words"),
    [
        (rules("x a y; y not(x)"), "depend on each other"),
        ([Rule("x", [])], "empty body"),
        ([Rule("x", map(str, range(MOST_SYMBOLS)))], "Use fewer rows"),
    ],
)
def test_what_cannot_be_searched_is_refused(theory, words):
    with pytest.raises(InputError, match=words):
        compress(theory, accept_all)


def test_the_chess_ending_shrinks_a_hundredfold_and_every_position_keeps_its_class(outside_data):
    examples = rules_of(read_dataset(outside_data / "arff" / "kr-vs-kp.arff"))
    result = compress(examples, Consistent(examples), most_parts=100)
    assert (len(examples), size(examples), result.capped) == (3196, 118_252, True)
    assert size(result.theory) < size(examples) / 100
    for example in examples:
        assert closure(result.theory, example.body) & {example.head, negation(example.head)} == {example.head}


@pytest.mark.parametrize("seed", range(2))
def test_a_large_table_is_searched_in_rounds_and_every_step_is_sound(seed):
    random = Random(seed)
    rows = [[random.randrange(3) for _ in range(7)] for _ in range(500)]
    table = {tuple(row): (row[0] == 0 and row[1] > 0) != (random.random() < 0.15) for row in rows}
    examples = [
        Rule("y" if is_yes else "not(y)", [f"c{column}(v{value})" for column, value in enumerate(row)])
        for row, is_yes in table.items()
    ]
    result = compress(examples, Consistent(examples), most_parts=200)
    assert any(step.since for step in result.steps)
    theory = result.start
    for step in result.steps:
        assert set(step.inputs) <= set(theory)
        assert step.size == size(theory) - step.saving == size(step.after)
        theory = step.after
    assert theory == result.theory
    Dependencies(theory).refuse_cycles()
    assert all(closure(theory, rule.body) & {"y", "not(y)"} == {rule.head} for rule in examples)
