"""The hidden checks of Part 2."""

from itertools import product

from grader import Cases, Check, Mistake, Note, Options, Trial, Wrong, check
from grader.prolog import Answers, Ending

from ..cases import APPLIES, DOES_NOT_APPLY, SWAPPED
from . import mistakes
from .clauses import PROBES, Clauses, invented
from .compare import Difference, as_code, no_answer
from .public import EXAMPLES, OTHERS, pair
from .validity import fault, is_swapped, readings, should_fail

MAY_BE_SWAPPED = "Q2.2", "Q2.3"
"""The questions that must answer swapped clauses under `either_order`."""
MAY_FAIL = (
    "These clauses come in the other order than the handout's, so it is also right for the call to fail."
)


def reordered(question: str, first: str, second: str) -> Cases:
    """One small pair of clauses, with each body forwards and backwards, and with the first one's shared part split."""
    (one, *its), (other, *others) = first.split(), second.split()
    bodies = [*product([its, its[::-1]], [others, others[::-1]]), ([its[0], *its[:0:-1]], others)]
    return Cases(f"{question} orders", [pair(" ".join((one, *a)), " ".join((other, *b))) for a, b in bodies])


ORDERS = {
    "Q2.1": reordered("Q2.1", "x a b c", "x a b d"),
    "Q2.2": reordered("Q2.2", "x a b c", "y a b"),
    "Q2.3": reordered("Q2.3", "x a b c", "x a b y"),
    "Q2.4": reordered("Q2.4", "x a b c", "~x a b d"),
    "Q2.5": reordered("Q2.5", "x a b c", "x a b d"),
}


def checks_of(question: str) -> list[Check]:
    """One question's hidden checks."""
    probe, example = PROBES[question], EXAMPLES[question]
    swapped = [SWAPPED[question]] if question in SWAPPED else []
    applies = [
        ORDERS[question],
        APPLIES[question],
        *(cases.when("either_order") for cases in swapped if question in MAY_BE_SWAPPED),
    ]

    def wrong_with(case: Clauses, answer: Clauses, options: Options) -> Difference | None:
        return fault(question, case, answer, bool(options["accept_misprint"]))

    def must_answer(case: Clauses, options: Options) -> bool:
        either_order = options["either_order"] and question in MAY_BE_SWAPPED
        return bool(readings(question, case)) and bool(either_order or not is_swapped(question, case))

    @check(question, marks=1, cases=[*applies, OTHERS[question]], probe=probe)
    def rewrites(case: Clauses, answers: Answers, options: Options, trouble: Wrong | None) -> None:
        """The rewrite, on any clauses that the operator applies to."""
        if not answers:
            raise no_answer(trouble)
        if found := wrong_with(case, answers[0], options):
            raise found.wrong(answers[0])

    @check(question, marks=0, cases=[example, APPLIES[question], *swapped], probe=probe)
    def mostly_right(trials: list[Trial], options: Options, trouble: Wrong | None) -> Note | None:
        """The first answer is right in at least half of the cases where the operator applies."""
        given = next(trial for trial in trials if [trial.case] == example.source)
        hidden = [trial for trial in trials if trial is not given and must_answer(trial.case, options)]
        right, missed = list[Trial](), list[Trial]()
        for trial in hidden:
            (
                right if trial.answers and not wrong_with(trial.case, trial.answers[0], options) else missed
            ).append(trial)
        if len(right) < len(missed):
            why = "In most of the cases where the operator applies, the first answer is wrong or missing."
            raise Wrong(why, mistake=pattern(given, trials), trial=missed[0])
        names = {tuple(invented(trial.case, trial.answers[0])) for trial in right}
        if len(names) == 1 and (name := names.pop()):
            return Note(
                f"Every call invents the same symbol, `{name[0]}`. `gensym(z, Z)` makes a new one each time."
            )
        return None

    def pattern(given: Trial, trials: list[Trial]) -> Mistake | None:
        """A mistake that shows only in which cases get an answer at all."""
        answered = [trial for trial in trials if trial.answers and trial is not given]
        if given.answers and not answered:
            return mistakes.ONLY_THE_EXAMPLE
        if question == "Q2.2" and answered and all(is_swapped(question, trial.case) for trial in answered):
            return mistakes.SUBSET_REVERSED
        return None

    @check(question, marks=0, cases=ORDERS[question], probe=probe)
    def any_order(trials: list[Trial], options: Options, trouble: Wrong | None) -> None:
        """The order of a body's literals makes no difference."""
        right = [t for t in trials if t.answers and not wrong_with(t.case, t.answers[0], options)]
        if right and (missed := [trial for trial in trials if trial not in right]):
            clauses = " and ".join(map(as_code, right[0].case))
            why = f"It is right for {clauses}, but not for the same literals in this order."
            raise Wrong(why, mistake=mistakes.DEPENDS_ON_ORDER, trial=missed[0])

    everything = [example, OTHERS[question], APPLIES[question], *swapped, DOES_NOT_APPLY[question]]

    @check(question, marks=0.5, cases=everything, probe=probe, requires=mostly_right)
    def never_wrong(case: Clauses, answers: Answers, options: Options, trouble: Wrong | None) -> Note | None:
        """Never a wrong answer: it fails where the operator does not apply, and backtracking finds only valid answers."""
        if answers and not readings(question, case):
            raise should_fail(question, case)
        for position, answer in enumerate(answers):
            if found := wrong_with(case, answer, options):
                if position:
                    words = f"A later answer is wrong (press `;` to see it). {found.words}"
                    found = found._replace(words=words, mistake=mistakes.WRONG_ON_BACKTRACKING)
                if not must_answer(case, options):
                    found = found._replace(words=f"{found.words} {MAY_FAIL}")
                raise found.wrong(answer)
        if not trouble:
            return None
        if answers.ending in (Ending.STOPPED, Ending.UNDEFINED) or not (
            answers or must_answer(case, options)
        ):
            raise trouble
        # An error or a loop is no wrong answer. Where it takes the place of the first, `rewrites` counts it.
        ends = "raises an error" if answers.ending is Ending.ERROR else "never ends"
        return Note(f"After a right answer, asking for another (with `;`) {ends}.") if answers else None

    return [any_order, rewrites, mostly_right, never_wrong]


CHECKS = [item for question in PROBES for item in checks_of(question)]
