"""The probe that calls a Prolog predicate, and the answers that it brings back."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from typing import Any, cast

from grader.authoring.checks import Wrong
from grader.languages.prolog.terms import Compound, Opaque, Term, Variable, parse, write
from grader.results import Mistake

SHOWN_ANSWERS = 4

Answer = tuple[Term, ...]
"""The values of a predicate's output arguments."""


class Ending(StrEnum):
    """What happened after the last answer of a call, or in place of a first."""

    DONE = "done"
    """It had no more answers."""
    MORE = "more"
    """It was not asked for more."""
    ERROR = "error"
    RUNAWAY = "runaway"
    """It passed the limit on inferences or on the stacks."""
    STOPPED = "stopped"
    """Its process had to be killed, or died."""
    UNDEFINED = "undefined"


TROUBLES = {
    Ending.ERROR: ("The call raised an error: {}", Mistake("raises an error")),
    Ending.RUNAWAY: (
        "The call did not finish: {}",
        Mistake("does not finish", "Look for a recursive call whose arguments never get smaller."),
    ),
    Ending.STOPPED: ("The call had to be stopped: {}", Mistake("has to be stopped")),
    Ending.UNDEFINED: ("{}", Mistake("predicate not defined")),
}


@dataclass(frozen=True)
class Answers:
    """The distinct answers of one call, in the order found. It is false if there were none."""

    found: tuple[Answer, ...]
    ending: Ending = Ending.DONE
    detail: str = ""

    def __iter__(self) -> Iterator[Answer]:
        return iter(self.found)

    def __len__(self) -> int:
        return len(self.found)

    def __getitem__(self, index: int) -> Answer:
        return self.found[index]

    @property
    def trouble(self) -> Wrong | None:
        """What to raise, if the call ended in some other way than by succeeding or failing."""
        if self.ending not in TROUBLES:
            return None
        sentence, mistake = TROUBLES[self.ending]
        words = sentence.format(self.detail).rstrip(".")
        return Wrong(words if words.endswith("?") else f"{words}.", mistake=mistake)


@dataclass(frozen=True)
class Predicate:
    """Calls a predicate with a case's terms, followed by unbound outputs. Make it with `predicate`."""

    name: str
    outputs: tuple[str, ...]
    operators: tuple[tuple[int, str, str], ...]
    max_answers: int
    given: tuple[str, ...]
    language = "prolog"

    def encode(self, case: Sequence[Term]) -> str:
        if not isinstance(case, tuple | list):
            raise TypeError(f"A case of {self.name} is a tuple of its input arguments, not {case!r}.")
        return write(tuple(case))

    def decode(self, text: str) -> Term:
        return _parse_short(text) if len(text) < 1000 else parse(text)

    def goal(self, case: Sequence[Term]) -> Compound:
        """The call for a case."""
        return Compound(self.name, (*case, *map(Variable, self.outputs)))

    def read(self, reply: str) -> Answers:
        *texts, last = reply.split("\t")
        word, _, detail = last.partition(" ")
        found = (self._answer(text) for text in dict.fromkeys(texts))
        ending = ENDINGS.get(word, Ending.STOPPED)
        return Answers(tuple(found), ending, detail if word in ENDINGS else "it garbled its answers")

    def _answer(self, text: str) -> Answer:
        values = self.decode(text)
        if isinstance(values, tuple) and len(values) == len(self.outputs):
            return values
        return (Opaque(text if len(text) < 200 else text[:200] + "..."),) * len(self.outputs)

    def query(self, case: Sequence[Term]) -> str:
        arguments = ", ".join(map(self._write, self.goal(case).args))
        return f"{write(self.name)}({arguments})."

    def show(self, answers: Any) -> str:
        """Answers as `swipl` lays them out. A plain list of answers will do."""
        if not isinstance(answers, Answers):
            answers = Answers(tuple(answers))
        shown = [
            ",\n".join(
                f"{name} = {self._write(value)}" for name, value in zip(self.outputs, answer, strict=True)
            )
            or "true"
            for answer in answers.found[:SHOWN_ANSWERS]
        ]
        if len(answers) > SHOWN_ANSWERS:
            shown.append(f"({len(answers) - SHOWN_ANSWERS} more)")
        if answers.trouble:
            return " ;\n".join([*shown, "(an error)" if answers.ending is Ending.ERROR else "(no answer)"])
        return (" ;\n".join(shown) or "false") + "."

    def trouble(self, answers: Any) -> Wrong | None:
        return cast(Answers, answers).trouble

    def _write(self, term: Term) -> str:
        return write(term, {name: kind for _, kind, name in self.operators if len(kind) == 3})


ENDINGS: Mapping[str, Ending] = {ending.value: ending for ending in Ending}
_parse_short = lru_cache(maxsize=8192)(parse)


def predicate(
    name: str,
    *,
    outputs: int | Sequence[str],
    operators: Sequence[tuple[int, str, str]] = (),
    max_answers: int = 25,
    given: Sequence[str] = (),
) -> Predicate:
    """A probe that calls `name(Inputs..., Outputs...)`. A case is a tuple of the inputs.

    `outputs` is their number, or their names in queries. `operators` are `op/3` arguments, such as
    `(300, "xfx", "<-")`, that hold before a student's file loads. A judge is given `Answers`, with at
    most `max_answers` found by backtracking. `given` names predicates that students are given, which are
    never taken for a misspelling of this one.
    """
    if isinstance(outputs, int):
        outputs = "XYZW"[:outputs] if outputs <= 4 else [f"X{number + 1}" for number in range(outputs)]
    return Predicate(name, tuple(outputs), tuple(operators), max_answers, tuple(given))
