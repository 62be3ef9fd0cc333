"""The mistakes that feedback can name."""

from grader import Mistake

NOT_RULES = Mistake("not a list of rules", "A rule is a pair of a string and a frozenset of strings.")
HEAD_IS_A_COLLECTION = Mistake(
    "a collection as a head", "A head is one literal: `y`, not a set or list with `y` in it."
)
IGNORES_HEADS = Mistake("does not count heads", "A rule's size is 1 more than its body's.")
WRONG_SIZE = Mistake("wrong size")
WRONG_VERDICT = Mistake(
    "wrong about consistency",
    "Fire rules until nothing new appears, and look both for the right head and for others.",
)
PAIRS_ONLY = Mistake("intersects only pairs", "Three bodies can share less than any two of them do.")
EMPTY_PART = Mistake("keeps the empty set", "A common part is never empty.")
WRONG_PARTS = Mistake("wrong common parts")

HEADS_UNCHECKED = Mistake("does not check the heads", "Each operator applies only to certain heads.")
NO_SUBSET_TEST = Mistake(
    "tests the subset wrongly or not at all",
    "The definition's whole body must be in each target's, not the reverse.",
)
NOT_THE_ONLY_LEFTOVER = Mistake(
    "takes one of several leftover literals", "The targets must lack exactly one of the kept rule's literals."
)
APPLIES_ANYWAY = Mistake(
    "applies where it should not", "Check each of the handout's conditions, for every rule."
)
REFUSES = Mistake(
    "does not apply where it should", "Return the new rules. `None` says that a condition fails."
)
KEEPS_WHOLE_BODY = Mistake(
    "keeps a whole body", "The merged rule has only the common part and the new symbol."
)
NAME_IN_USE = Mistake("the new symbol is not new", "Do not fix its name: try names until one is not in use.")
TWO_NAMES = Mistake(
    "invents two symbols", "Invent one name. Dichotomisation uses it both as `z` and as `not(z)`."
)
WRONG_RULES = Mistake("wrong rules")

NOT_A_CANDIDATE = Mistake("proposes what is not a candidate", "Compare the rules with the handout's table.")
SAVES_NOTHING = Mistake(
    "accepts a saving of zero", "A step must make the theory smaller, or the search may not end."
)
MISCOUNTS = Mistake(
    "miscounts the saving", "Measure the whole result: heads count, and so does a new definition."
)
MAKES_A_CYCLE = Mistake("makes a cycle", "Drop such candidates. `x` and `not(x)` count as one symbol.")
NOT_THE_BEST = Mistake(
    "does not take the greatest saving",
    "List all six kinds of candidate afresh after each step, and measure each on its result, heads included.",
)
ASKS_AGAIN = Mistake(
    "repeats a rejected proposal", "Keep rejections from step to step, without the new symbol's name."
)
STOPS_EARLY = Mistake(
    "stops too early", "Go on while any candidate that has not been rejected saves something."
)
WRONG_THEORY = Mistake(
    "returns the wrong theory", "Apply each proposal that the oracle accepts, and no other."
)
