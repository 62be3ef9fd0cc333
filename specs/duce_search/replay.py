"""Follows a search through its own proposals, so that any tie-break and any names are accepted."""

from functools import lru_cache
from typing import Any, NamedTuple

from grader import Mistake, Undecided, Words, Wrong
from reference import duce
from reference.duce.candidates import Finder, Operator
from reference.duce.dependencies import Dependencies
from reference.duce.search import MOST_PARTS, best_first
from reference.errors import InputError

from . import mistakes
from .notation import Theory, as_rules, renamings, symbols, text
from .probes import rules

NEW = "z?"
"""In place of whatever a new symbol is called."""
CONSTRUCTING = {operator.name.lower() for operator in Operator if not operator.generalises}


class Proposal(NamedTuple):
    """A definition or a kept rule is neither taken out nor put in, whether or not the student lists it."""

    operator: str
    out: Theory
    into: Theory

    @classmethod
    def of(cls, operator: object, inputs: Theory, outputs: Theory) -> "Proposal":
        staying = frozenset() if operator == "truncation" else inputs & outputs
        return cls(str(operator).replace("-", "_"), inputs - staying, outputs - staying)

    def result(self, theory: Theory) -> Theory:
        return theory - self.out | self.into

    def __str__(self) -> str:
        return f"{self.operator} of `{text(self.out)}` into `{text(self.into)}`"


@lru_cache(maxsize=20_000)
def savings(theory: Theory) -> dict[Proposal, int]:
    """Every candidate that saves something and makes no cycle, the best first."""
    ours = tuple(sorted(_ours(theory), key=str))
    return {
        Proposal.of(step.operator, _theirs(step.inputs), _theirs(step.outputs)): step.saving
        for step, _ in best_first(ours, Finder(MOST_PARTS)(ours), NEW)
    }


def judge_search(start: str, run: dict[str, Any], *, greatest_first: bool) -> None:
    theory, rejected = frozenset(rules(start)), set[Proposal]()
    said: list[str] = []

    def wrong(why: str, mistake: Mistake) -> Wrong:
        shown = Words("\n".join([*said[-6:], "The theory by then:", text(theory, "\n")]))
        return Wrong(why, mistake=mistake, answer=shown, right_answer=Words(""))

    def best_left() -> tuple[Proposal, int] | None:
        return next((each for each in savings(theory).items() if each[0] not in rejected), None)

    for number, (operator, inputs, outputs, accepted) in enumerate(run["asked"], 1):
        inputs = as_rules(inputs, f"The input of proposal {number}")
        made = Proposal.of(operator, inputs, as_rules(outputs, f"The output of proposal {number}"))
        about = f"Proposal {number}, {made},"
        if stale := inputs - theory:
            raise wrong(
                f"{about} uses `{text(stale)}`, which the theory does not have.", mistakes.NOT_A_CANDIDATE
            )
        new = sorted(symbols(made.into) - symbols(theory))
        readings = [made._replace(into=into) for z in new for into in renamings(made.into, z, NEW)] or [made]
        if (known := next((each for each in readings if each in savings(theory)), None)) is None:
            why, mistake = _why_not(made, new, theory)
            raise wrong(f"{about} {why}.", mistake)
        if known in rejected:
            raise wrong(f"{about} has been rejected before.", mistakes.ASKS_AGAIN)
        if greatest_first and (best := best_left()) and (saving := savings(theory)[known]) < best[1]:
            raise wrong(f"{about} saves {saving}, but {best[0]} saves {best[1]}.", mistakes.NOT_THE_BEST)
        said.append(f"{number}. {made.operator}: {'accepted' if accepted else 'rejected'}")
        if accepted:
            theory = made.result(theory)
        else:
            rejected.add(known)
    if "theory" not in run:
        raise Undecided("The search was stopped for asking so many questions, though none of them was wrong.")
    if (returned := as_rules(run["theory"], "What the search returns")) != theory:
        raise wrong(
            f"It returns `{text(returned)}`, which is not what its proposals lead to.", mistakes.WRONG_THEORY
        )
    if best := best_left():
        raise wrong(f"It stops, though {best[0]} would save {best[1]}.", mistakes.STOPS_EARLY)


def _why_not(made: Proposal, new: list[str], theory: Theory) -> tuple[str, Mistake]:
    result = _ours(made.result(theory))
    if made.operator in CONSTRUCTING and len(new) != 1:
        return f"has {len(new) or 'no'} new symbols", mistakes.TWO_NAMES if new else mistakes.NAME_IN_USE
    if (saving := duce.size(_ours(theory)) - duce.size(result)) <= 0:
        if saving:
            return f"makes the theory larger by {-saving}", mistakes.MISCOUNTS
        return "saves nothing", mistakes.SAVES_NOTHING
    try:
        Dependencies(result).refuse_cycles()
    except InputError:
        return "defines a symbol by way of itself", mistakes.MAKES_A_CYCLE
    return "is not one of the candidates", mistakes.NOT_A_CANDIDATE


def _ours(theory: Theory) -> list[duce.Rule]:
    return [duce.Rule(head, sorted(body)) for head, body in theory]


def _theirs(ours: tuple[duce.Rule, ...]) -> Theory:
    return frozenset((rule.head, rule.literals) for rule in ours)
