"""What the public and the hidden checks share: the probes, and the rules for a learned theory."""

import re

from grader import Mistake, Undecided, Wrong
from grader.prolog import Answers, Compound, Term, predicate, write

SUBSUMES = predicate("theta_subsumes", outputs=0, max_answers=1)
REDUCE = predicate("reduce_clause", outputs=["Reduced"], max_answers=1)
LGG = predicate("lgg", outputs=["General"], max_answers=1)
IS_PRIZED = predicate("is_prized", outputs=0, max_answers=1)
RELATED = predicate("related", outputs=["Facts"], max_answers=1)
EXAMPLES = predicate("examples", outputs=["Positives", "Negatives"], max_answers=1)
LEARNED = predicate("learned", outputs=["Theory"], max_answers=1)
LEARNED_FROM = predicate("learned_from", outputs=["Theory"], max_answers=1)

VOCABULARY = ("part", "material", "on", "above", "heavier")

TOLD = Mistake(
    "tells the learner the answer",
    "The learner has to find the rule. `wobbly.b` may hold neither the rule, under any name, nor the examples.",
)
MEMORISED = Mistake(
    "the learner only memorises",
    "It found no clause that covers two examples. Check the modes, the determinations and `clauselength`.",
)


def first(answers: Answers) -> tuple[Term, ...]:
    if trouble := answers.trouble:
        if re.search(r"wobbly\.[fn]: there is no such file", str(trouble)):
            raise Undecided(f"{trouble} It may have been handed in under another name.")
        raise trouble
    if not answers:
        raise Wrong("The call fails, but there is an answer.")
    return answers[0]


def learned_clauses(answers: Answers) -> tuple[Term, ...]:
    """The theory, if the learner has found some rule, and in the predicates that the handout allows."""
    (theory,) = first(answers)
    if theory == "told":
        raise Wrong("`wobbly.b` has clauses for `wobbly/1`.", mistake=TOLD)
    literals = [literal for clause in _items(theory) for literal in _body(clause)]
    for literal in literals:
        if not (isinstance(literal, Compound) and literal.name in VOCABULARY and len(literal.args) == 2):
            name = (
                f"{write(literal.name)}/{len(literal.args)}"
                if isinstance(literal, Compound)
                else write(literal)
            )
            raise Wrong(
                f"A learned clause uses `{name}`, which is not one of the five predicates.", mistake=TOLD
            )
    if not literals:
        raise Wrong("The learned theory has no rule with a body.", mistake=MEMORISED)
    return _items(theory)


def _items(term: Term) -> tuple[Term, ...]:
    return term if isinstance(term, tuple) else (term,)


def _body(clause: Term) -> tuple[Term, ...]:
    return _items(clause.args[-1] if isinstance(clause, Compound) else clause)
