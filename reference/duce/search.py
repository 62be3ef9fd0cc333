"""Duce's search: apply whichever operator saves most symbols, if the oracle agrees, until none saves any.

After Muggleton, "Duce, an Oracle-Based Approach to Constructive Induction", IJCAI 1987.

>>> from reference.duce.oracles import preserve_only
>>> result = compress([Rule("x", "abcd"), Rule("x", "abce"), Rule("x", "abcf")], preserve_only)
>>> print(*result.theory, sep="; ")
x <- [a, b, c, z1]; z1 <- [d]; z1 <- [e]; z1 <- [f]
"""

from collections import Counter
from collections.abc import Callable, Container, Hashable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import count

from reference.duce.agenda import Agenda
from reference.duce.candidates import Candidate, Finder
from reference.duce.dependencies import Dependencies
from reference.duce.many import Rules
from reference.duce.prolog import attribute_of
from reference.duce.rules import Literal, Rule, size, symbol
from reference.duce.steps import Step as Step
from reference.duce.steps import applied
from reference.errors import InputError

MOST_PARTS = 1000
MOST_SYMBOLS = 250_000
MANY_RULES = 200
"""Past the cap, a theory of more rules than this is searched in rounds."""
FALL = 4
"""A round goes on until the saving has fallen to its first step's, divided by this."""

Oracle = Callable[[Step], bool | str]
"""Says whether a step may be taken. In place of `True` it may give a name for the invented symbol."""


class Stop(Exception):
    """Raised by an oracle: end the search, and keep what it has done."""


@dataclass(frozen=True)
class Compression:
    start: Rules
    theory: Rules
    steps: tuple[Step, ...]
    rejections: int
    capped: bool
    """Whether some common parts were not looked at, so that a step may not have been the best."""
    stopped: bool
    """Whether the oracle ended the search."""


def compress(
    rules: Iterable[Rule],
    oracle: Oracle,
    most_parts: int = MOST_PARTS,
    watch: Callable[[Step], object] | None = None,
) -> Compression:
    """Search best first, among at most `most_parts` common parts of any group of rules.

    `watch` is shown each step as it is taken.
    """
    if most_parts < 1:
        raise InputError(f"The cap on common parts must be 1 or more, not {most_parts}.")
    start = theory = _checked(rules)
    used = {symbol(literal) for rule in start for literal in (rule.head, *rule.body)}
    find, steps, rejected = Finder(most_parts, _column_values(start)), list[Step](), set[Hashable]()
    names = (name for number in count(1) if (name := f"z{number}") not in used)
    z = next(names)

    def next_step(agenda: Agenda) -> Step | None:
        least = max(agenda.taken[0].saving / FALL, 1) if agenda.taken else 1
        for proposal, candidate in agenda.proposals(z, least):
            if step := _ask(oracle, proposal, candidate, used):
                return step
            rejected.add(agenda.key(candidate))
        return None

    stopped = False
    while not stopped:
        # Listing the candidates of a large theory takes far longer than a step, so a round takes many.
        hurry = find.capped and len(theory) > MANY_RULES
        candidates = find(theory, hurry=hurry)
        agenda = Agenda(theory, candidates, rejected, hurry=hurry)
        try:
            while (hurry or not agenda.taken) and (step := next_step(agenda)):
                agenda.take(step)
                used.update([step.invented] if step.invented else [])
                z = next(names) if z in used else z
                if watch:
                    watch(step)
        except Stop:
            stopped = True
        if not agenda.taken:
            break
        steps += agenda.taken
        theory = applied(theory, agenda.taken)
    return Compression(start, theory, tuple(steps), len(rejected), find.capped, stopped)


def best_first(
    theory: Rules, candidates: Iterable[Candidate], z: Literal, rejected: Container[Hashable] = ()
) -> Iterator[tuple[Step, Candidate]]:
    """The steps that save something and make no cycle, the greatest saving first."""
    return Agenda(theory, candidates, rejected, hurry=False).proposals(z)


def _column_values(theory: Rules) -> frozenset[Literal]:
    """The symbols `attribute(value)` whose attribute has several values, in no head and never two in one body.

    Such values are observed, and exclude each other. A rule that defined one could contradict the table.
    """
    literals = {literal for rule in theory for literal in (rule.head, *rule.body)}
    columns = {literal: name for literal in literals if (name := attribute_of(symbol(literal)))}
    others = {columns.get(rule.head) for rule in theory}
    others.update(name for name, values in Counter(columns.values()).items() if values == 1)
    for rule in theory if columns else ():
        others.update(name for name, times in Counter(map(columns.get, rule.body)).items() if times > 1)
    return frozenset(literal for literal, name in columns.items() if name not in others)


def _ask(oracle: Oracle, proposal: Step, candidate: Candidate, used: set[str]) -> Step | None:
    answer = oracle(proposal)
    while proposal.invented and isinstance(answer, str) and (answer in used or answer != symbol(answer)):
        answer = oracle(replace(proposal, name_in_use=answer))
    if answer and proposal.invented and isinstance(answer, str):
        return replace(proposal, outputs=candidate.outputs(answer), invented=answer)
    return proposal if answer else None


def _checked(rules: Iterable[Rule]) -> Rules:
    theory = tuple(dict.fromkeys(rules))
    if empty := next((rule for rule in theory if not rule.body), None):
        raise InputError(f"The rule for {empty.head} has an empty body. Give it a literal, or take it out.")
    if size(theory) > MOST_SYMBOLS:
        raise InputError(
            f"The rules have {size(theory):,} symbols, and the search takes {MOST_SYMBOLS:,}. Use fewer rows or columns."
        )
    Dependencies(theory).refuse_cycles()
    return theory
