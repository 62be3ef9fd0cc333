"""The public checks of Part 2: the handout's examples, and a few more cases for no marks."""

from grader import Cases, Check, Options, Wrong, check
from grader.prolog import Answers, Term

from .clauses import PROBES, Clauses, clause, negated
from .compare import difference, difference_or_misprint, no_answer


def pair(first: str, second: str) -> Clauses:
    """Two clauses, each written as its head and then its body, with `~x` for `not(x)`."""

    def literals(text: str) -> list[Term]:
        return [negated(word[1:]) if word.startswith("~") else word for word in text.split()]

    return tuple(clause(head, body) for head, *body in map(literals, (first, second)))


EXAMPLES = {
    "Q2.1": Cases("Q2.1 example", [pair("x b c d e", "x a b d f")]),
    "Q2.2": Cases("Q2.2 example", [pair("x a b c d e", "y a b c")]),
    "Q2.3": Cases("Q2.3 example", [pair("x a b c d e", "x a b y")]),
    "Q2.4": Cases("Q2.4 example", [pair("x a b c d", "~x a c j k")]),
    "Q2.5": Cases("Q2.5 example", [pair("x a b c d", "x a c j k")]),
}

OTHERS = {
    "Q2.1": Cases(
        "Q2.1 others",
        [
            pair("bird wings flies", "bird swims wings"),
            pair("~pet wild ~small claws", "~pet claws big fur wild"),
        ],
    ),
    "Q2.2": Cases(
        "Q2.2 others",
        [pair("eagle hunts beak", "bird beak"), pair("~pet fur wild ~small claws", "beast claws fur")],
    ),
    "Q2.3": Cases(
        "Q2.3 others",
        [
            pair("bird beak wings tail", "bird flies beak"),
            pair("pet fur tame small ~claws", "pet ~wild small fur"),
        ],
    ),
    "Q2.4": Cases(
        "Q2.4 others",
        [pair("bird wings beak", "~bird fur wings"), pair("pet tame ~big fur tail", "~pet tail wild fur")],
    ),
    "Q2.5": Cases(
        "Q2.5 others",
        [pair("bird beak", "bird wings beak"), pair("~pet wild ~small claws fur", "~pet fur big ~small")],
    ),
}


def checks_of(question: str) -> list[Check]:
    """One question's public checks."""

    def compare(
        case: Clauses, answers: Answers, expected: Answers, options: Options, trouble: Wrong | None
    ) -> None:
        if not answers:
            raise no_answer(trouble)
        if question == "Q2.1":
            found = difference_or_misprint(
                case, answers[0], expected[0], accept=bool(options["accept_misprint"])
            )
        else:
            found = difference(case, answers[0], expected[0])
        if found:
            raise found.wrong(answers[0])

    @check(question, marks=0.5, cases=EXAMPLES[question], probe=PROBES[question])
    def example(
        case: Clauses, answers: Answers, expected: Answers, options: Options, trouble: Wrong | None
    ) -> None:
        """The handout's example."""
        compare(case, answers, expected, options, trouble)

    @check(question, marks=0, cases=OTHERS[question], probe=PROBES[question])
    def others(
        case: Clauses, answers: Answers, expected: Answers, options: Options, trouble: Wrong | None
    ) -> None:
        """Other symbols, in other orders (for no marks)."""
        compare(case, answers, expected, options, trouble)

    return [example, others]


CHECKS = [item for question in PROBES for item in checks_of(question)]
