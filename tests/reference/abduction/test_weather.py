"""The example of Atzori, Mancarella and Turini, and other queries on its tree."""

from collections import Counter
from itertools import combinations, product

import pytest

from reference.abduction import Evidence, Framework, changes, classify, clusters, explain, ground, mine
from reference.textbook import entropy, information_gain, learn_tree
from reference.textbook.examples import Examples

IC = "Humidity=High, Wind=Strong"


def given(framework, values):
    """From the values alone, since no two attributes share one."""
    return {
        name: value
        for name, domain in framework.domains.items()
        for value in values.split()
        if value in domain
    }


def said(atoms):
    return [" ".join(pick.values()) for pick in ground(atoms)]


def answers(framework, values, **options):
    verdict = classify(framework, given(framework, values), **options)
    found = {
        c: [w for e in verdict.answers[c].explanations for w in said(e.assumed)] for c in verdict.candidates
    }
    return found or verdict.status


def test_the_tree_and_its_rules(weather, weather_data):
    examples, framework = Examples.of(weather_data), weather()
    assert round(entropy(examples.class_weights()), 4) == 0.9403
    gains = {name: round(information_gain(examples.table(name)), 4) for name in framework.domains}
    assert gains == {"Outlook": 0.2467, "Humidity": 0.1518, "Wind": 0.0481, "Temperature": 0.0292}
    assert [
        (r.label, *said(r.body), Evidence(weather_data).containing(r.body).sum()) for r in framework.rules
    ] == [
        ("No", "Sunny High", 3),
        ("Yes", "Sunny Low", 2),
        ("Yes", "Overcast", 4),
        ("Yes", "Rainy Weak", 3),
        ("No", "Rainy Strong", 2),
    ]
    assert sum(len(list(combinations(values, 2))) for values in framework.domains.values()) == 8


def test_the_published_example(weather, weather_data):
    assert answers(weather(), "Sunny Strong") == {"Yes": ["Low"], "No": ["High"]}
    verdict = classify(weather(IC), "Outlook=Sunny, Wind=Strong")
    assert (verdict.status, verdict.candidates) == ("classified", ["Yes"])
    [yes], [(no, denial)] = verdict.answers["Yes"].explanations, verdict.answers["No"].ruled_out
    assert (yes.rule.number, said(yes.found), said(yes.assumed)) == (2, ["Sunny"], ["Low"])
    assert (said(no.assumed), said(denial)) == (["High"], ["High Strong"])
    assert list(Evidence(weather_data).containing(denial).nonzero()[0] + 1) == [2, 12, 14]


@pytest.mark.parametrize(
    ("values", "free", "constrained"),
    [
        ("Overcast", {"Yes": [""]}, {"Yes": [""]}),
        ("Rainy High", {"Yes": ["Weak"], "No": ["Strong"]}, {"Yes": ["Weak"]}),
        (
            "Strong",
            {"Yes": ["Overcast", "Sunny Low"], "No": ["Rainy", "Sunny High"]},
            {"Yes": ["Overcast", "Sunny Low"], "No": ["Rainy"]},
        ),
        (
            "High",
            {"Yes": ["Overcast", "Rainy Weak"], "No": ["Sunny", "Rainy Strong"]},
            {"Yes": ["Overcast", "Rainy Weak"], "No": ["Sunny"]},
        ),
        ("Low Weak", {"Yes": ["Sunny", "Overcast", "Rainy"]}, {"Yes": ["Sunny", "Overcast", "Rainy"]}),
        ("High Strong", {"Yes": ["Overcast"], "No": ["Sunny", "Rainy"]}, "inconsistent_instance"),
    ],
)
def test_other_queries(weather, values, free, constrained):
    assert (answers(weather(), values), answers(weather(IC), values)) == (free, constrained)


@pytest.mark.parametrize(
    ("constraints", "outcomes", "explanations"),
    [
        ([], {"Yes": 64, "No": 24, "ambiguous": 56}, 264),
        ([IC], {"Yes": 68, "No": 16, "ambiguous": 44, "inconsistent_instance": 16}, 224),
    ],
)
def test_all_partial_instances(weather, constraints, outcomes, explanations):
    framework = weather(*constraints)
    rows = product(*([None, *values] for values in framework.domains.values()))
    verdicts = [classify(framework, dict(zip(framework.domains, row, strict=True))) for row in rows]
    assert Counter(v.candidates[0] if v.status == "classified" else v.status for v in verdicts) == outcomes
    assert sum(len(answer.explanations) for v in verdicts for answer in v.answers.values()) == explanations


def test_strong_consistency_needs_a_value_for_every_attribute(weather):
    framework = weather(IC, "Humidity=Low, Outlook=Rainy")
    assert answers(framework, "Strong")["No"] == ["Rainy"]
    assert "No" not in answers(framework, "Strong", strong=True)


def test_no_class_is_not_inconsistency(weather):
    assert (
        answers(weather("Outlook=Sunny,Humidity=High", "Outlook=Sunny,Humidity=Low"), "Sunny") == "no_class"
    )


def test_changes(weather):
    def to(framework, values, label):
        return [
            words
            for change in changes(framework, given(framework, values), label)
            for words in said(change.new)
        ]

    assert to(weather(), "Sunny Hot High Weak", "Yes") == ["Overcast", "Rainy", "Low"]
    assert to(weather(), "Sunny Hot High Weak", "No") == [""]
    assert to(weather(), "Rainy Mild High Weak", "No") == ["Sunny", "Strong"]
    assert to(weather(IC), "Rainy Mild High Weak", "No") == ["Sunny", "Low Strong"]


def test_scores(weather, weather_data):
    evidence, free = Evidence(weather_data), classify(weather(), "Humidity=High")
    scores = evidence.scores(free)
    assert scores == {
        "No": [(3, 3 / 14, 1, 3 / 7), (1, 1 / 14, 1, 1 / 7)],
        "Yes": [(2, 2 / 14, 1, 2 / 7), (1, 1 / 14, 1, 1 / 7)],
    }
    assert evidence.weights(free) == pytest.approx({"No": 4 / 7, "Yes": 3 / 7})
    tied = evidence.weights(classify(weather(IC), "Humidity=High"))
    assert list(tied.items()) == [("No", 0.5), ("Yes", 0.5)]


def test_without_rows_confidence_is_undefined_and_the_weights_are_equal(weather, weather_data):
    scores = Evidence(weather_data).scores(classify(weather(), "Outlook=Rainy, Temperature=Hot"))
    assert scores == {"No": [(0, 0, None, 0.5)], "Yes": [(0, 0, None, 0.5)]}


def test_weights_sum_to_one_wherever_there_is_an_answer(weather, weather_data):
    framework, evidence = weather(IC), Evidence(weather_data)
    for row in product(*([None, *values] for values in framework.domains.values())):
        verdict = classify(framework, dict(zip(framework.domains, row, strict=True)))
        assert sum(evidence.weights(verdict).values()) == pytest.approx(1 if verdict.candidates else 0)


def test_mined_constraints(weather, weather_data):
    mined = mine(weather_data)
    assert [(" ".join(a.value for a in m.body), m.conclusion.value, m.count) for m in mined] == [
        ("Cool", "Low", 4),
        ("Sunny Hot", "High", 2),
        ("Overcast Hot", "Weak", 2),
        ("Rainy High", "Mild", 2),
        ("Overcast Weak", "Hot", 2),
    ]
    framework = Framework.of(learn_tree(weather_data), weather_data, [each.denial for each in mined])
    assert answers(framework, "Sunny Cool") == {"Yes": ["Low"]}
    assert not any(Evidence(weather_data).containing(denial).any() for denial in framework.denials)
    assert weather(*map(str, mined)).denials == framework.denials


@pytest.mark.parametrize(("count", "confidence", "longest"), [(1, 1, None), (2, 0.6, None), (3, 0.5, 1)])
def test_mining_agrees_with_brute_force(weather_data, count, confidence, longest):
    rows = [frozenset(list(row.items())[:-1]) for row in weather_data.rows()]
    counts = Counter(
        frozenset(part) for row in rows for size in range(1, 5) for part in combinations(row, size)
    )
    holding = {
        (whole - {atom}, atom)
        for whole, n in counts.items()
        for atom in whole
        if 1 <= len(whole) - 1 <= (longest or 3) and n >= count and n / counts[whole - {atom}] >= confidence
    }
    due = {(body, atom) for body, atom in holding if not any(b < body and a == atom for b, a in holding)}
    mined = mine(weather_data, count, confidence, longest)
    assert {(frozenset(a[::2] for a in each.body), each.conclusion[::2]) for each in mined} == due


def test_clusters(weather):
    found = clusters(weather())
    assert [[rule.number for rule in cluster.rules] for cluster in found] == [[1, 2], [3], [4, 5]]
    differences = [
        (*said(c.only_first), *said(c.only_second)) for cluster in found for c in cluster.contrasts
    ]
    assert differences == [("High", "Low"), ("Weak", "Strong")]
    assert [len(clusters(weather(), within)) for within in (0, 3)] == [5, 1]


def test_rules_that_overlap_give_only_minimal_explanations(weather):
    tree = weather()
    wider = [tree.rules[0]._replace(body={"Humidity": tree.rules[0].body["Humidity"]})] * 2
    framework = Framework(tree.domains, tree.classes, (*tree.rules, *wider))
    assert [said(each.assumed) for each in explain(framework, "", "No").explanations] == [
        ["High"],
        ["Rainy Strong"],
    ]
