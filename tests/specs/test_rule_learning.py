import random
import runpy
from pathlib import Path

import pytest

from grader import Trial, Wrong
from reference import rules
from reference.data import Dataset
from reference.rules.covering import weighted_rounds
from reference.rules.irep import irep
from specs import rule_learning
from specs.rule_learning import cases, hidden, mistakes, public, replay
from specs.rule_learning.probes import HEURISTICS
from specs.rule_learning.replay import STOP, Examples

FOLDER = Path(rule_learning.__file__).parent
SAMPLES = FOLDER.parents[1] / "submissions" / "rule_learning"
SOLUTION = runpy.run_path(FOLDER / "solution" / "rules.py")


@pytest.mark.parametrize(
    ("sample", "mistake"),
    [
        ("swaps-n-and-big-n", mistakes.SWAPPED),
        ("false-negatives", mistakes.FALSE_NEGATIVES),
        ("divides-by-zero", mistakes.DIVIDES_BY_ZERO),
        ("natural-logarithm", mistakes.WRONG_BASE),
        ("gain-times-coverage", mistakes.WEIGHS_BY_COVERAGE),
        ("gain-against-the-prior", mistakes.AGAINST_THE_PRIOR),
        ("stale-totals", mistakes.STALE_TOTALS),
        ("stale-total-weight", mistakes.STALE_TOTALS),
        ("prunes-on-the-growing-set", mistakes.PRUNES_ON_GROWING),
        ("keeps-the-pruning-set", mistakes.ONE_SET_ONLY),
        ("bounds-by-current-value", mistakes.LOSES_THE_BEST),
        ("never-prunes", mistakes.DOES_NOT_PRUNE),
        ("closed-for-maximal", mistakes.CLOSED_OR_MAXIMAL),
        ("strict-thresholds", mistakes.STRICT_THRESHOLD),
        ("keeps-negatives", mistakes.KEEPS_NEGATIVES),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_typical_mistake_is_named_and_no_other(marker_for, sample, mistake):
    [path] = SAMPLES.glob(f"*-{sample}/rules.ipynb")
    result = marker_for(FOLDER)({path.name: path.read_text()})
    named = {failure.mistake for check in result.checks if not check.public for failure in check.failures}
    assert {found for found in named if not found or found.name != "answer not defined"} == {mistake}


def search_result(marker_for, old, new):
    source = (FOLDER / "solution" / "rules.py").read_text()
    assert old in source
    return {check.id: check for check in marker_for(FOLDER)({"rules.py": source.replace(old, new)}).checks}


@pytest.mark.parametrize(("longest", "check"), [(3, "Q6-the_optimum"), (8, "Q6-prunes")])
def test_a_search_of_short_rules_loses_marks(marker_for, longest, check):
    checks = search_result(
        marker_for, "if h(p, 0, P, N) >", f"if len(longer) < {longest} and h(p, 0, P, N) >"
    )
    assert checks[check].failures[0].mistake == mistakes.LOSES_THE_BEST


def test_a_search_without_pruning_is_counted_out_and_its_query_runs(marker_for):
    check = search_result(marker_for, "if h(p, 0, P, N) > best_value", "if True")["Q6-prunes"]
    [failure] = check.failures
    assert (check.outcome, failure.mistake) == ("failed", mistakes.DOES_NOT_PRUNE)
    *lines, call = failure.query.splitlines()
    exec("\n".join(lines), names := SOLUTION | HEURISTICS)
    assert (len(lines), len(eval(call, names))) == (4, 2)


def table(*sets):
    rows = [row | {"class": "+-"[i % 2]} for i, some in enumerate(sets) for row in some]
    return rules.Examples.of(Dataset.from_rows(rows, "class"), "+")


def as_answer(body):
    return [(condition.feature, condition.value) for condition in body]


@pytest.mark.parametrize("case", cases.TANGLED.source[:24], ids=range(24))
def test_the_reference_learners_are_accepted(case):
    examples, h = table(*case[:2]), HEURISTICS[case[2]]
    answers = [
        (hidden.any_climb, case, as_answer(rules.find_rule(examples, h).body)),
        (hidden.any_covering, case, [as_answer(rule.body) for rule in rules.cover(examples, h)]),
        (
            hidden.any_rounds,
            (*case[:2], 5),
            [as_answer(rule.body) for rule in weighted_rounds(examples, None, 5)],
        ),
        (hidden.the_optimum, case, as_answer(rules.best_rules(examples, h).rules[0].body)),
    ]
    assert [check.judge([Trial(given, answer, None)]) for check, given, answer in answers] == [None] * 4


def test_the_references_irep_is_accepted():
    for case in cases.TANGLED_SPLITS.source:

        def as_given(left, size=len(case[0] + case[1])):  # noqa: B008
            return left.weighted(1.0 * (left.rows < size)), left.weighted(1.0 * (left.rows >= size))

        left, answer = table(*case), []
        for body in irep(left, as_given):
            if as_given(left)[0].P:  # The handout stops here. A fresh split would not run out.
                answer.append(as_answer(body))
            left = left.without(body)
        assert hidden.any_split.judge([Trial(case, answer, None)], None) is None


def test_every_tie_break_is_accepted(monkeypatch):
    chance = random.Random(0)

    def any_max(things, *, key, default=None):
        things = list(things)
        top = max(map(key, things), default=0)
        return chance.choice([thing for thing in things if key(thing) > top - 1e-12] or [default])

    monkeypatch.setitem(SOLUTION["cover"].__globals__, "max", any_max)
    for (pos, neg, h), sets in zip(cases.TANGLED.source, cases.TANGLED_SPLITS.source, strict=True):
        covering, rounds = SOLUTION["cover"](pos, neg, HEURISTICS[h]), SOLUTION["weighted_cover"](pos, neg, 4)
        assert hidden.any_covering.judge([Trial((pos, neg, h), covering, None)]) is None
        assert hidden.any_rounds.judge([Trial((pos, neg, 4), rounds, None)]) is None
        assert hidden.any_split.judge([Trial(sets, SOLUTION["irep"](*sets), None)], None) is None


def test_the_handouts_examples_leave_no_choice():
    def outcomes(learner, state):
        return sum(
            1 if rule is STOP else outcomes(learner, after) for rule, after in learner.moves(state).items()
        )

    yes, no = public.YES, public.NO
    learners = [
        replay.covering(Examples.of(yes, no), HEURISTICS["accuracy"]),
        replay.covering(Examples.of(no, yes), HEURISTICS["accuracy"]),
        replay.weighted_covering(Examples.of(yes, no), 3),
        replay.irep(Examples.of(yes[:4], no[:4]), Examples.of(yes[4:], no[4:])),
    ]
    assert [outcomes(learner, learner.start) for learner in learners] == [1] * 4
    first, second = rules.best_rules(table(no, yes), "accuracy", top=2).rules
    assert first.value > second.value


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (None, "returns `None`"),
        ("Low", "not a list of rules"),
        ([public.LOW], "not a rule"),
        ([[public.LOW]], r"stops after 1 rule, where it should learn `\[\('Outlook', 'Overcast'\)\]`"),
        ([[public.WEAK]], "Rule 1 is .*Weak.*, where it should learn .*Low"),
    ],
)
def test_a_wrong_list_is_refused_where_it_goes_wrong(answer, words):
    with pytest.raises(Wrong, match=words):
        hidden.any_covering.judge([Trial((public.YES, public.NO, "accuracy"), answer, None)])
