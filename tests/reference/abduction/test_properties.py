"""On random trees with numeric and binary tests, and random denials: Python, Prolog and brute force."""

import os
from dataclasses import replace
from itertools import count, product

import pytest

from grader.languages.prolog.install import find_swipl
from reference.abduction import Evidence, Framework, changes, classify, explain, ground, to_prolog
from reference.c45.learner import learn_j48
from reference.data import read_dataset
from reference.duce.prolog import atom

MODULES = count()


def found(world, row, label, strong=False, framework=None):
    answer = explain(framework or world.framework, row, label, strong=strong)
    return [delta for each in answer.explanations for delta in world.picks(each.assumed)]


@pytest.fixture(scope="module")
def in_prolog(tmp_path_factory):
    """Load a framework's program. The result gives each explanation as its class and its atoms."""
    os.environ.update(find_swipl().environment)
    from pyswip import Prolog

    def load(framework):
        module = f"framework{next(MODULES)}"
        path = tmp_path_factory.getbasetemp() / f"{module}.pl"
        path.write_text(to_prolog(framework), encoding="utf-8")
        assert list(Prolog.query(f"load_files({module}:{atom(str(path))}, [])"))

        def ask(row, strong=False):
            given = ", ".join(f"{atom(n)} = {atom(v) if isinstance(v, str) else v}" for n, v in row.items())
            goal = f"{module}:explain{'_strongly' * strong}([{given}], C, D), findall([A, V], member(A = V, D), L)"
            [solution] = Prolog.query(f"findall([C|L], ({goal}), All)")
            return sorted(
                (str(c), sorted((str(a), str(v)) for a, v in delta)) for c, *delta in solution["All"]
            )

        return ask

    return load


def in_python(framework, row, strong=False):
    answers = classify(framework, row, strong=strong).answers
    picks = [
        (c, pick) for c, a in answers.items() for each in a.explanations for pick in ground(each.assumed)
    ]
    return sorted(
        (label, sorted((name, str(value)) for name, value in pick.items())) for label, pick in picks
    )


@pytest.mark.parametrize("strong", [False, True])
def test_explanations_are_those_of_brute_force_each_once(worlds, strong):
    total = 0
    for world, rows in worlds:
        for row, label in product(rows, world.framework.classes):
            deltas = found(world, row, label, strong)
            assert (set(deltas), len(deltas)) == (due := world.explanations(row, label, strong), len(due))
            assert list(map(len, deltas)) == sorted(map(len, deltas))
            assert explain(world.framework, row, label, strong=strong).inconsistent != world.is_consistent(
                row, strong
            )
            total += len(deltas)
    assert total > 500


def test_prolog_agrees_with_python_and_with_brute_force(worlds, in_prolog):
    for world, rows in worlds:
        ask, framework = in_prolog(world.framework), world.framework
        named = {(name, str(value)): value for name, values in framework.domains.items() for value in values}
        for row, strong in product(rows, [False, True]):
            answers = ask(row, strong)
            assert answers == in_python(framework, row, strong)
            plain = {
                (c, pick)
                for c, delta in answers
                for pick in world.picks({a: {named[a, v]} for a, v in delta})
            }
            assert plain == {
                (c, delta) for c in framework.classes for delta in world.explanations(row, c, strong)
            }


def test_the_published_example_in_prolog(weather, in_prolog):
    ask = in_prolog(weather("Humidity=High, Wind=Strong"))
    assert ask({"Outlook": "Sunny", "Wind": "Strong"}) == [("Yes", [("Humidity", "Low")])]
    with pytest.raises(Exception, match="domain_error"):
        ask({"Outlook": "Snowy"})


def test_each_consistent_completion_holds_exactly_one_answer_and_has_its_class(worlds):
    for world, rows in worlds:
        for row in rows:
            answers = [
                (label, delta) for label in world.framework.classes for delta in found(world, row, label)
            ]
            for total in world.totals(row):
                labels = [label for label, delta in answers if delta <= total.items()]
                assert labels == [world.tree.predict(total)] or not (labels or world.is_consistent(total))


def test_a_consistent_total_instance_needs_nothing_assumed(worlds):
    for world, rows in worlds:
        if world.is_consistent(total := rows[-1]):
            assert in_python(world.framework, total) == [(world.tree.predict(total), [])]


def test_with_nothing_known_there_is_an_answer_for_each_reachable_leaf(worlds):
    for world, _ in worlds:
        answers = classify(replace(world.framework, denials=()), {}).answers.values()
        reached = {id(world.tree.leaf_for(total)) for total in world.totals({})}
        numbers = [number for number, leaf in enumerate(world.tree.leaves(), 1) if id(leaf) in reached]
        assert sorted(each.rule.number for answer in answers for each in answer.explanations) == numbers


def test_constraints_and_knowledge_only_remove_answers(worlds):
    for world, rows in worlds:
        fewer = replace(world.framework, denials=world.framework.denials[1:])
        for row, label in product(rows, world.framework.classes):
            weak = set(found(world, row, label))
            assert (
                set(found(world, row, label, strong=True))
                <= weak
                <= set(found(world, row, label, framework=fewer))
            )
            assert not weak or found(world, dict(list(row.items())[1:]), label)


def test_changes_are_those_of_brute_force(worlds):
    for world, rows in worlds:
        row = rows[-1]
        for label in world.framework.classes:
            totals = [
                t for t in world.totals({}) if world.tree.predict(t) == label and world.is_consistent(t)
            ]
            every = [dict(total.items() - row.items()) for total in totals]
            due = {
                frozenset(new.items())
                for new in every
                if not any(other.keys() < new.keys() for other in every)
            }
            picks = [
                pick for change in changes(world.framework, row, label) for pick in world.picks(change.new)
            ]
            assert (set(picks), len(picks)) == (due, len(due))
            assert list(map(len, picks)) == sorted(map(len, picks))


def test_on_adult_the_framework_follows_j48_and_prolog_follows_both(outside_data, in_prolog):
    data = read_dataset(outside_data / "adult" / "adult.data")
    tree = learn_j48(data).tree
    framework = Framework.of(
        tree, data, ["age<21 -> marital-status=Never-married", "sex=Male,relationship=Wife"]
    )
    assert len(framework.rules) == 564
    ask, evidence = in_prolog(framework), Evidence(data)
    for row in data.take(data.y[:14].argsort()).rows():
        del row[data.target.name]
        assert classify(framework, row).candidates == [tree.predict(row)]
        for label in data.classes:
            for change in changes(framework, row, label):
                new = {name: max(values) for name, values in change.new.items()}
                inside = {
                    n: v if isinstance(v, str) else min(v.high[0], v.low[0] + 0.5) for n, v in new.items()
                }
                assert (
                    tree.predict(row | {n: -1e9 if v == -float("inf") else v for n, v in inside.items()})
                    == label
                )
        partial = {
            name: value for name, value in row.items() if name not in ("age", "marital-status", "occupation")
        }
        assert ask(partial) == in_python(framework, partial)
    known = ~(data.values != data.values).any(axis=1)
    assert (sum(evidence.containing(rule.body) for rule in framework.rules)[known] == 1).all()
