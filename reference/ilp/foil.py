"""FOIL's gain, after J. R. Quinlan, "Learning Logical Definitions from Relations", 1990.

It counts bindings of a clause's variables (Quinlan's tuples), not examples. A literal with a new variable can
turn one binding into several.
"""

from collections.abc import Iterable, Sequence

from reference.ilp.clauses import Clause, Compound, Substitution
from reference.ilp.subsumption import match, substitutions


def foil_gain(
    clause: Clause,
    literal: Compound,
    positives: Iterable[Compound],
    negatives: Iterable[Compound],
    facts: Sequence[Compound],
) -> float:
    """The gain, in bits, of adding ``literal`` to the clause. The background knowledge is ground facts."""
    positive, negative = (
        [len(list(substitutions([literal], facts, theta))) for theta in bindings(clause, examples, facts)]
        for examples in (positives, negatives)
    )
    kept = sum(extensions > 0 for extensions in positive)
    return gain_from_counts(len(positive), len(negative), sum(positive), sum(negative), kept)


def gain_from_counts(p0: int, n0: int, p1: int, n1: int, kept: int) -> float:
    """From the positive and negative bindings before and after, and how many of the ``p0`` have an extension.

    >>> gain_from_counts(p0=2, n0=6, p1=3, n1=0, kept=2)
    4.0
    """
    from reference.rules import heuristics

    # The propositional gain weighs by p1, because there one binding never becomes two.
    return float(heuristics.foil_gain.scores(p1, n1, p0, n0)) * kept / p1 if kept else 0.0


def bindings(clause: Clause, examples: Iterable[Compound], facts: Sequence[Compound]) -> list[Substitution]:
    """Every way in which the clause proves one of the examples."""
    heads = (match(clause.head, example, {}) for example in dict.fromkeys(examples))
    return [theta for head in heads if head is not None for theta in substitutions(clause.body, facts, head)]
