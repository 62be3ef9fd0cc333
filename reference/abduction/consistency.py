"""Which picks from a set of atoms violate no denial."""

from collections.abc import Iterator, Sequence

from reference.abduction.atoms import Atoms, meets, without
from reference.abduction.framework import Denial
from reference.errors import InputError

MOST_TRIES = 200_000


def violated(atoms: Atoms, denials: Sequence[Denial]) -> Denial | None:
    """The first denial that some pick violates."""
    return next((denial for denial in denials if meets(atoms, denial)), None)


def consistent(atoms: Atoms, denials: Sequence[Denial]) -> Iterator[Atoms]:
    """Weak consistency: the picks that violate no denial, in parts that do not overlap."""
    waiting = [(atoms, denials)]
    for _ in tries():
        if not waiting:
            return
        part, relevant = waiting.pop()
        if relevant := [denial for denial in relevant if meets(part, denial)]:
            # The denial that leaves fewest ways out goes first, so that a dead end shows early.
            ways_out = min((list(without(part, denial)) for denial in relevant), key=len)
            waiting += [(smaller, relevant) for smaller in reversed(ways_out)]
        else:
            yield part


def completable(atoms: Atoms, denials: Sequence[Denial], everything: Atoms) -> Iterator[Atoms]:
    """Strong consistency: the picks that are part of some total instance that violates no denial."""
    # Escaping a denial by an open attribute, where one can, keeps the parts large.
    denials = [dict(sorted(denial.items(), key=lambda item: item[0] in atoms)) for denial in denials]
    waiting = [atoms]
    while waiting:
        part = waiting.pop()
        if (total := next(consistent({**everything, **part}, denials), None)) is not None:
            yield (found := {name: total[name] for name in part})
            waiting += without(part, found)


def tries() -> Iterator[int]:
    """Satisfying denials is NP-hard, so every search for it is bounded."""
    yield from range(MOST_TRIES)
    raise InputError(
        f"The constraints leave over {MOST_TRIES:,} cases to try. Use fewer, or give more values."
    )
