"""What any learner must do, whichever it is."""

from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from reference import itemsets, rules
from reference.data import Attribute, Dataset
from reference.duce import closure
from reference.duce.oracles import Consistent, accept_all
from reference.duce.search import compress
from reference.duce.tables import rules_of
from reference.qualitative import qde
from reference.qualitative.quin import Examples, quin

small = st.sampled_from([0, 1, 2, None])
tables = st.lists(st.tuples(small, small, small, st.sampled_from([0, 1])), min_size=4, max_size=14).filter(
    lambda rows: len({row[-1] for row in rows}) == 2
)


def dataset(rows, columns=(0, 1, 2), numeric="bc"):
    """Labels are in order of appearance, as in a CSV file."""
    made = []
    for index in (*columns, 3):
        name, cells = "abcy"[index], [row[index] for row in rows]
        if name in numeric:
            made.append((Attribute(name), np.array(cells, float)))
        else:
            labels = [cell for cell in dict.fromkeys(cells) if cell is not None]
            places = [np.nan if cell is None else labels.index(cell) for cell in cells]
            made.append((Attribute(name, "nominal", tuple(map(str, labels))), np.array(places, float)))
    return Dataset.from_columns(made, 3)


def best_rules(data):
    found = (rules.best_rules(rules.Examples.of(data, "1"), h, top=4).rules for h in ("wra", "laplace"))
    return [[(set(rule.body), rule.value) for rule in best] for best in found]


def frequent_sets(data):
    transactions = itemsets.Transactions.from_dataset(data)
    miners = itemsets.frequent_itemsets, itemsets.closed_itemsets, itemsets.maximal_itemsets
    found = itemsets.association_rules(transactions, min_count=2)
    sides = {(frozenset(rule.body), frozenset(rule.head), rule.count) for rule in found}
    return [mine(transactions, min_count=2) for mine in miners], sides


def ep_quin_leaf(data):
    """Its search for a QCF is exhaustive. Its splits are chosen greedily, and a tie goes to the earlier column."""
    columns = {a.name: np.nan_to_num(data.values[:, i]) for i, a in enumerate(data.features) if a.is_number}
    classes = np.array(data.column(3), float)
    return quin(Examples.from_columns(columns | {"y": classes}, "y"), "ep", min_leaf=len(data)).cost


def duce(data):
    # Three labels, as the first of two is the one that is not negated.
    examples = rules_of(
        replace(data, attributes=(*data.features, replace(data.target, labels=(*data.classes, "2"))))
    )
    return set(compress(examples, Consistent(examples)).theory)


@pytest.mark.parametrize("search", [best_rules, frequent_sets, ep_quin_leaf, duce])
@settings(max_examples=30)
@given(rows=tables, columns=st.permutations([0, 1, 2]), random=st.randoms(use_true_random=False))
def test_an_exhaustive_search_ignores_the_order_of_rows_and_columns(search, rows, columns, random):
    assert search(dataset(random.sample(rows, len(rows)), columns)) == search(dataset(rows))


@settings(max_examples=30)
@given(tables)
@example(
    [(1, 1, 0, 1), (1, 2, 0, 1), (1, 2, 0, 1), (1, None, 0, 0), (0, 3, 0, 0), (0, 1, 0, 0), (0, 2, 0, 0)]
)
def test_the_search_for_rules_agrees_with_brute_force_on_numbers_with_gaps(rows):
    examples = rules.Examples.of(dataset(rows), "1")
    found = examples.refinements()
    tests = [found.condition(index) for index in range(len(found.p))]
    bodies = product(*([None, *(test for test in tests if test.feature == name)] for name in "abc"))
    counts = {
        examples.covers(body).tobytes(): examples.count(body)
        for body in (tuple(filter(None, b)) for b in bodies)
    }
    values = sorted(rules.HEURISTICS["wra"](p, n, examples.P, examples.N) for p, n in counts.values() if p)
    assert [rule.value for rule in rules.best_rules(examples, top=3).rules] == pytest.approx(values[::-1][:3])


@pytest.mark.parametrize("learner", ["genmodel", "ilp", "qoph"])
@settings(max_examples=10)
@given(
    states=st.lists(st.tuples(*[st.sampled_from(qde.Variable("x").values)] * 3), min_size=1, max_size=3),
    order=st.permutations([0, 1, 2]),
)
def test_a_qde_learner_ignores_the_order_of_states_and_variables(learner, states, order):
    def meanings(order, states):
        variables = [qde.Variable("xyz"[place]) for place in order]
        seen = [tuple(state[place] for place in order) for state in states]
        if learner == "genmodel":
            models = [qde.genmodel(variables, seen)]
        else:
            models = (qde.qoph if learner == "qoph" else qde.shortest_models)(
                variables, seen, hidden=0, size=2
            )
        return {
            frozenset(
                tuple(state[order.index(place)] for place in range(3)) for state in model.accepted_states()
            )
            for model in models
        }

    assert meanings(order, states[::-1]) == meanings([0, 1, 2], states)


@pytest.mark.parametrize("consistent", [True, False])
@settings(max_examples=40)
@given(rows=tables)
def test_nothing_that_duce_proposes_gives_a_row_a_value_that_it_lacks(consistent, rows):
    examples = rules_of(dataset(rows))
    values = {literal for rule in examples for literal in rule.body}
    classes = {rule.head for rule in examples}
    oracle = Consistent(examples) if consistent else accept_all

    def checked(step):
        for row in examples:
            gained = closure(step.after, row.body) - closure(examples, row.body)
            assert not {value[0] for value in gained & values} & {value[0] for value in row.body}
        return oracle(step)

    theory = compress(examples, checked).theory
    for row in examples if consistent else ():
        assert closure(theory, row.body) & classes == closure(examples, row.body) & classes
