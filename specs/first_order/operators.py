"""The hidden checks of Q1 to Q3. An answer is right if it is equivalent to the model's under theta-subsumption."""

from collections.abc import Callable, Sequence
from itertools import permutations

from grader import Mistake, Trial, Undecided, Wrong, always, check, judge_all
from grader.prolog import Answers, Term, write
from reference.errors import InputError
from reference.ilp import Clause, Compound, as_clause, equivalent, parse_term, subsumes
from reference.ilp.clauses import variables_in

from .calls import LGG, REDUCE, SUBSUMES, first
from .cases import ANY_PAIRS, CLAUSES, NEAR_INSTANCES
from .public import PAIRS, REDUNDANT, TWO_CLAUSES

MOST_LITERALS = 60
"""Subsumption is NP-complete, and no right answer needs more than nine."""

NO_HEADS = Mistake("ignores the heads", "The substitution must turn one head into the other, too.")
EACH_ALONE = Mistake("a substitution for each literal", "One substitution must serve for the whole clause.")
ONE_TO_ONE = Mistake("uses each literal once", "Two literals of `General` may turn into the same one.")
UNIFIES = Mistake("binds the specific clause's variables", "Make them constants first, with `numbervars/3`.")
NO_BACKTRACKING = Mistake(
    "keeps the first match", "A literal may match in several ways. `memberchk/2` tries only one."
)
NOT_A_CLAUSE = Mistake("not a clause", "Give `(Head :- Body)`, where `Body` is a list of literals.")
DROPS_TOO_MUCH = Mistake(
    "drops a literal that is needed", "A literal may go only if the whole clause subsumes what is left."
)
NOT_REDUCED = Mistake("leaves a redundant literal", "After dropping one literal, look for another.")
NO_TABLE = Mistake(
    "a new variable for every difference", "The same pair of terms must get the same variable."
)
NOT_LEAST = Mistake(
    "more general than it need be", "Pair every literal with every one of the same name and arity."
)
NOT_COMMON = Mistake(
    "does not subsume both", "Different pairs of terms need different variables. Compare them with `==`."
)


def clause_of(term: Term) -> Clause:
    try:
        clause = as_clause(parse_term(write(term)))
    except InputError:
        raise Wrong("The answer is not a clause.", mistake=NOT_A_CLAUSE) from None
    if len(set(clause.body)) > MOST_LITERALS:
        raise Undecided(f"The answer has over {MOST_LITERALS} literals, which is too many to compare.")
    return clause


def answered(answers: Answers) -> Clause:
    return clause_of(first(answers)[0])


def answers_as(test: Callable[[Clause, Clause], bool]) -> Callable[[Sequence[Trial]], object]:
    """The sign that a program gives the answers of this mistaken test."""
    return always(lambda trial: bool(trial.answers) == test(*map(clause_of, trial.case)))


def without_heads(general: Clause, specific: Clause) -> bool:
    return subsumes(Clause(Compound("p"), general.body), Clause(Compound("p"), specific.body))


def each_alone(general: Clause, specific: Clause) -> bool:
    bodies = [(), *((literal,) for literal in general.body)]
    return all(subsumes(Clause(general.head, body), specific) for body in bodies)


def one_to_one(general: Clause, specific: Clause) -> bool:
    return any(
        subsumes(
            Clause(Compound("p", (general.head, *general.body))),
            Clause(Compound("p", (specific.head, *image))),
        )
        for image in permutations(specific.body, len(general.body))
    )


def errs_only_on_variables(trial: Trial) -> bool:
    is_right = bool(trial.answers) == bool(trial.expected)
    return is_right or bool(trial.answers and clause_of(trial.case[1]).variables)


def misses_only_among_choices(trial: Trial) -> bool:
    """It errs only by failing, and only where a literal has more than one to try."""
    is_right = bool(trial.answers) == bool(trial.expected)
    return is_right or (not trial.answers and len(clause_of(trial.case[1]).body) > 1)


@check("Q1", marks=3, cases=[PAIRS, ANY_PAIRS, NEAR_INSTANCES], probe=SUBSUMES)
def subsumption(trials: Sequence[Trial]) -> None:
    """It succeeds just when the first clause subsumes the second."""

    def fault(trial: Trial) -> str | None:
        if bool(trial.answers) == bool(trial.expected):
            return None
        return "The call should fail." if trial.answers else "The call should succeed."

    signs = {
        NO_HEADS: answers_as(without_heads),
        EACH_ALONE: answers_as(each_alone),
        ONE_TO_ONE: answers_as(one_to_one),
        UNIFIES: always(errs_only_on_variables),
        NO_BACKTRACKING: always(misses_only_among_choices),
    }
    judge_all(trials, fault, signs)


@check("Q2", marks=2, cases=[REDUNDANT, CLAUSES], probe=REDUCE)
def reduction(answers: Answers, expected: Answers) -> None:
    """The answer is an equivalent clause, with as few literals as can be."""
    theirs, shortest = answered(answers), answered(expected)
    if not equivalent(theirs, shortest):
        mistake = DROPS_TOO_MUCH if subsumes(theirs, shortest) else None
        raise Wrong("The answer is not equivalent to the clause.", mistake=mistake)
    if len(theirs.body) > len(shortest.body):
        raise Wrong("The answer is equivalent to the clause, but could be shorter.", mistake=NOT_REDUCED)


@check("Q3", marks=4, cases=[TWO_CLAUSES, ANY_PAIRS], probe=LGG)
def least_generalisation(trials: Sequence[Trial]) -> None:
    """The answer is equivalent to the least general generalisation."""

    def fault(trial: Trial) -> str | None:
        theirs, least = answered(trial.answers), answered(trial.expected)
        if not subsumes(theirs, least):
            raise Wrong("The answer does not subsume both clauses.", mistake=NOT_COMMON)
        return (
            None
            if subsumes(least, theirs)
            else "The answer subsumes both clauses, but is not the least that does."
        )

    def repeats_no_variable(trial: Trial) -> bool:
        head, body = answered(trial.answers)
        occurrences = list(variables_in((head, *body)))
        return len(occurrences) == len(set(occurrences))

    judge_all(trials, fault, {NO_TABLE: always(repeats_no_variable), NOT_LEAST: lambda _: True})


CHECKS = [subsumption, reduction, least_generalisation]
