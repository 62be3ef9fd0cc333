"""The mistakes that feedback can name."""

from grader import Mistake

MALFORMED = Mistake(
    "not a list of atoms", "Every item should be one such as `outlook(sunny)`, with nothing unbound."
)
FAILS = Mistake("fails", "`findall/3` gives `[]` where `bagof/3` and `setof/3` fail.")
REPEATS = Mistake(
    "lists something twice", "`sort/2` removes repeats. Sort each set too, so that equal ones look alike."
)
DELTA_ALONE = Mistake(
    "does not check the instance and the explanation together",
    "A denial can have some atoms in each of them.",
)
IGNORES_A_DENIAL = Mistake("overlooks a denial", "Try every denial, and its atoms in any order.")
TWO_VALUES = Mistake(
    "lets an attribute have two values", "No denial says that it cannot, so test that yourself."
)
ANY_ATOM = Mistake(
    "takes part of a denial for the whole", "A denial is violated only when all of its atoms hold."
)
REFUSES = Mistake(
    "refuses a consistent set", "An atom may be there twice, and two attributes may have one value."
)
WHOLE_PATHS = Mistake("lists what is already known", "An explanation has only what the instance lacks.")
NOT_MINIMAL = Mistake("keeps an explanation that is not minimal", "Drop any that contains another.")
NO_RULE = Mistake(
    "gives what explains nothing", "With the instance, it must contain the body of a rule for the class."
)
SHORTEST_ONLY = Mistake(
    "keeps only the shortest", "Minimal means that no subset will do, not that nothing shorter will."
)
EMPTY_CONFUSED = Mistake(
    "confuses [[]] with []", "`[[]]` is one explanation, which assumes nothing. `[]` is none."
)
FIRST_ONLY = Mistake("stops at the first explanation", "Collect them all, with `findall/3`.")
MISSES = Mistake("misses an explanation")
FIRST_CLASS = Mistake("stops at the first class", "Try every class before you decide.")
WRONG_VERDICT = Mistake("wrong verdict")
NOT_RECHECKED = Mistake(
    "does not check the denials after a change", "A new value may violate one, and then more has to change."
)
NOT_SMALLEST = Mistake("not a smallest change", "Compare the changes that every rule for the class needs.")
NO_REPAIR = Mistake("finds no change", "An attribute that is not in the rule's body may have to change too.")
WRONG_CHANGE = Mistake("wrong change")
