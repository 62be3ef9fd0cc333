"""The mistakes that are recognised by name."""

from grader import Mistake

MISPRINT = Mistake(
    "keeps the whole first body",
    "A sample in the course's first draft printed `x <- [b,c,d,e,z1]`, against its own text. The merged "
    "clause keeps only what the two bodies share, and the new symbol: `x <- [b,d,z1]`.",
    option="accept_misprint",
)
HEADS_UNCHECKED = Mistake(
    "heads not checked",
    "Each operator has a condition on the two heads, and must fail when they do not meet it.",
)
NO_SUBSET_TEST = Mistake(
    "no subset test",
    "Absorption needs every literal of one body to occur in the other. Sharing some is not enough.",
)
SUBSET_REVERSED = Mistake(
    "subset test the wrong way round",
    "It is the second clause's body that must be contained in the first's.",
)
NO_SINGLE_LITERAL_TEST = Mistake(
    "no test for a single leftover literal",
    "Identification needs one clause to have exactly one literal that the other lacks.",
)
LIST_AS_HEAD = Mistake("a list as a head", "A head is one literal: `y <- [...]`, not `[y] <- [...]`.")
LIST_IN_BODY = Mistake(
    "a list inside a body",
    "A body is one flat list. `[A, B]` nests a list where `[A|B]` or `append/3` would join it.",
)
IMPROPER_BODY = Mistake(
    "a body that is not a list",
    "`append(List, z1, Body)` gives `[...|z1]`. To add one literal, append `[z1]`.",
)
TWO_NEW_SYMBOLS = Mistake(
    "more than one new symbol",
    "Call `gensym/2` once, and use that symbol in every clause of the answer.",
)
SYMBOL_NOT_NEW = Mistake(
    "the invented symbol is not new",
    "A fixed name can clash with the input. `gensym(z, Z)` makes a new one.",
)
CLAUSES_OUT_OF_ORDER = Mistake(
    "output clauses in another order",
    "The clauses are right, but each belongs in the argument that the handout's example puts it in.",
)
WRONG_ON_BACKTRACKING = Mistake(
    "a wrong answer on backtracking",
    "Look for two clauses that can both match the same call. Make their conditions exclude each other, or cut.",
)
WRONG_LITERALS = Mistake("wrong literals in the answer")
MALFORMED = Mistake("an answer that is not a well-formed clause")
NO_ANSWER = Mistake("fails where the operator applies")
DEPENDS_ON_ORDER = Mistake(
    "depends on the order of the literals",
    "A body is a set. Look for each literal in the whole of the other body, as `intersection/3` and `subtract/3` do.",
)
ONLY_THE_EXAMPLE = Mistake(
    "only the handout's example works",
    "The predicate must work out its answer from any two clauses, whatever their symbols.",
)
