"""The hidden checks of Q4 and Q5.

A learned theory leaves the sandbox as data. It is scored here, with our own above/2 and heavier/2, so nothing that a
student hides in their background knowledge can help it.
"""

from collections.abc import Sequence
from fractions import Fraction

from grader import Cases, Mistake, Trial, Words, Wrong, check
from grader.prolog import Answers, Compound, Term, assert_accuracy, write
from grader.prolog.accuracy import TOO_GENERAL, TOO_SPECIFIC
from reference.ilp import Clause

from .calls import EXAMPLES, IS_PRIZED, LEARNED, LEARNED_FROM, RELATED, first, learned_clauses
from .operators import clause_of
from .towers import OTHER_RULES, WOBBLY, Tower, described, holds, known_towers, unseen_towers

MOST_EXAMPLES = 6
NEARLY, HALF = Fraction(9, 10), Fraction(1, 2)

ONE_STEP = Mistake("above/2 is not recursive", "`A` is above `B` however many blocks lie between them.")
MISLABELLED = Mistake("an example has the wrong label", "Check each tower against both parts of the rule.")


def as_case(tower: Tower) -> tuple[Term]:
    return (tuple(Compound("-", block) for block in tower),)


def labelled_by(rule: Clause) -> tuple[Term, Term]:
    towers = known_towers()
    wobbly = tuple(name for name in towers if holds([rule], towers[name]))
    return wobbly, tuple(name for name in towers if name not in wobbly)


UNSEEN = Cases("unseen towers", [as_case(tower) for tower in unseen_towers()])
SOME_UNSEEN = Cases("some unseen towers", [as_case(tower) for tower in unseen_towers()[::4]])
RULE_BEHIND = {labelled_by(rule): rule for rule in OTHER_RULES}


@check("Q4", marks=4, cases=UNSEEN, probe=IS_PRIZED)
def unseen(trials: Sequence[Trial], trouble: Wrong | None) -> None:
    """The theory is right about towers that it has not seen."""
    assert_accuracy(trials, {NEARLY: HALF})


@check("Q5", marks=1, cases=SOME_UNSEEN, probe=RELATED)
def background(answers: Answers, expected: Answers) -> None:
    """`above/2` and `heavier/2` are right."""
    (theirs,), (right,) = first(answers), first(expected)
    if not (isinstance(theirs, tuple) and isinstance(right, tuple)):
        raise Wrong("`above/2` has far too many answers.")
    blocks = "The blocks are new1, new2 and so on, from the top down."
    for fact in (fact for fact in theirs if fact not in right):
        raise Wrong(f"`{write(fact)}` succeeds, but it should fail.", hint=blocks)
    for fact in (fact for fact in right if fact not in theirs):
        is_far = fact == Compound("above", ("new1", "new3")) and Compound("above", ("new1", "new2")) in theirs
        raise Wrong(
            f"`{write(fact)}` fails, but it should succeed.",
            hint=blocks,
            mistake=ONE_STEP if is_far else None,
        )


@check("Q5", marks=1, cases=[()], probe=EXAMPLES)
def examples_are_right(answers: Answers, trouble: Wrong | None) -> None:
    """There are 1 to 6 examples of each kind, with the right labels."""
    for file, examples, label in zip(("wobbly.f", "wobbly.n"), first(answers), (True, False), strict=True):
        count = len(examples) if isinstance(examples, tuple) else 0
        if not (isinstance(examples, tuple) and 1 <= count <= MOST_EXAMPLES):
            raise Wrong(f"{file} must have 1 to {MOST_EXAMPLES} examples, and it has {count}.")
        for example in examples:
            match example:
                case Compound("wobbly", (str(name),)) if tower := known_towers().get(name):
                    if holds(WOBBLY, tower) != label:
                        words = f"{file} has {name}, {described(tower)}, which is {'not ' if label else ''}wobbly."
                        raise Wrong(words, mistake=MISLABELLED)
                case _:
                    raise Wrong(f"{file} has `{write(example)}`, which is not about a tower of world.pl.")


def score(answers: Answers, rules: Sequence[Clause], part_marks: Fraction) -> None:
    """The theory that was learned is equivalent to the rules, as far as the unseen towers show."""
    clauses = [clause_of(clause) for clause in learned_clauses(answers)]
    towers = unseen_towers()
    wrong = [tower for tower in towers if holds(clauses, tower) != holds(rules, tower)]
    if wrong:
        is_proved = holds(clauses, wrong[0])
        raise Wrong(
            f"The learned theory is right on {len(towers) - len(wrong)} of {len(towers)} unseen towers. "
            f"It {'proves' if is_proved else 'does not prove'} that {described(wrong[0])} is wobbly.",
            mistake=TOO_GENERAL if is_proved else TOO_SPECIFIC,
            credit=part_marks if len(towers) - len(wrong) >= NEARLY * len(towers) else 0,
            answer=Words("\n".join(str(clause.renamed()) for clause in clauses)),
            right_answer=Words("\n".join(map(str, rules))),
        )


@check("Q5", marks=3, cases=[()], probe=LEARNED)
def learns_the_rule(answers: Answers, trouble: Wrong | None) -> None:
    """What is learned from your examples is right about unseen towers."""
    score(answers, WOBBLY, HALF)


@check("Q5", marks=2, cases=list(RULE_BEHIND), probe=LEARNED_FROM)
def learns_other_rules(case: tuple[Term, Term], answers: Answers) -> None:
    """The same modes learn other rules from our examples."""
    score(answers, [RULE_BEHIND[case]], Fraction(0))


CHECKS = [unseen, background, examples_are_right, learns_the_rule, learns_other_rules]
