"""The answers of one call, and what all Prolog probes share: reading a reply, and showing it."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from typing import Any, Self, cast

from grader.authoring.checks import Wrong
from grader.languages.prolog.printing import BINDING, CONSTRAINTS, Operator, as_printed
from grader.languages.prolog.terms import (
    Compound,
    Opaque,
    String,
    Term,
    Variable,
    parse,
    renamed,
    subterms,
    write,
)
from grader.results import Mistake

SHOWN_ANSWERS = 4

Answer = tuple[Term, ...]
"""The type of one answer: a tuple of the values of a call's outputs."""


class Constrained(tuple[Term, ...]):
    """An answer that leaves constraints on its variables, such as `X in 0..4` or `dif(X, a)`. It is a tuple.

    Args:
        values: The values of the outputs.
        constraints: The residual constraints, as terms.

    Example:
        >>> from grader.prolog import Compound, Constrained, Variable
        >>> X = Variable("X")
        >>> Constrained([X], [Compound("dif", (X, "a"))]) == (X,)
        False
    """

    constraints: tuple[Term, ...]

    def __new__(cls, values: Sequence[Term], constraints: Sequence[Term] = ()) -> Self:
        answer = super().__new__(cls, values)
        answer.constraints = tuple(constraints)
        return answer

    def __eq__(self, other: object) -> bool:
        return isinstance(other, tuple) and (*self, self.constraints) == (*other, constraints_of(other))

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = tuple.__hash__


def constraints_of(answer: Sequence[Term]) -> tuple[Term, ...]:
    """An answer's residual constraints, as a tuple of terms. Most answers have none.

    Args:
        answer: One of a call's `Answers`.

    Example:
        >>> from grader.prolog import Compound, Constrained, Variable, constraints_of, write
        >>> X = Variable("X")
        >>> write(constraints_of(Constrained([X], [Compound("dif", (X, "a"))])))
        '[dif(X,a)]'
    """
    return answer.constraints if isinstance(answer, Constrained) else ()


class Ending(StrEnum):
    """What happened after the last answer of a call, or in place of a first.

    Attributes:
        DONE: It had no more answers.
        MORE: It was not asked for more, or it went on repeating its answers.
        ERROR: It raised an error.
        RUNAWAY: It passed the limit on inferences or on the stacks.
        STOPPED: Its process had to be killed, or died.
        UNDEFINED: The predicate is not defined.
    """

    DONE = "done"
    MORE = "more"
    ERROR = "error"
    RUNAWAY = "runaway"
    STOPPED = "stopped"
    UNDEFINED = "undefined"


TROUBLES = {
    Ending.ERROR: ("The call raised an error: {}", Mistake("raises an error")),
    Ending.RUNAWAY: (
        "The call did not finish: {}",
        Mistake("does not finish", "Look for a recursive call whose arguments never get smaller."),
    ),
    Ending.STOPPED: ("The call had to be stopped: {}", Mistake("has to be stopped")),
    Ending.UNDEFINED: ("{}", Mistake("predicate not defined", is_unanswered=True)),
}


@dataclass(frozen=True)
class Answers:
    """What a Prolog probe gives the judge: a sequence of the call's distinct answers. It is false if empty.

    Args:
        found: The answers in the order found, each a tuple of the outputs.
        ending: How the call ended. After an error or a loop, the property `trouble` is the `Wrong` to raise.
        detail: The error's message, or the limit that was passed.
        printed: What the call printed before its first answer, or before it failed, if the probe asks for that.

    Example:
        >>> from grader.prolog import Answers
        >>> answers = Answers((("ann", 3), ("bob", 5)))
        >>> [name for name, age in answers], answers.trouble
        (['ann', 'bob'], None)
    """

    found: tuple[Answer, ...]
    ending: Ending = Ending.DONE
    detail: str = ""
    printed: str = ""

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


ENDINGS: Mapping[str, Ending] = {ending.value: ending for ending in Ending}
_parse_short = lru_cache(maxsize=8192)(parse)


@dataclass(frozen=True, kw_only=True)
class PrologProbe(ABC):
    """A probe that the Prolog runner carries out."""

    outputs: tuple[str, ...]
    operators: tuple[Operator, ...]
    max_answers: int
    given: tuple[str, ...]
    database: str
    language = "prolog"

    @property
    @abstractmethod
    def request(self) -> Compound:
        """What `queries.pl` is to call."""

    @property
    @abstractmethod
    def names(self) -> Sequence[str]:
        """The names of the predicates that it may call."""

    @abstractmethod
    def encode(self, case: Sequence[Term]) -> str:
        """A case as a Prolog list."""

    @abstractmethod
    def typed(self, case: Sequence[Term]) -> Iterator[str]:
        """The lines that put a case to `swipl`, once any database is loaded."""

    def decode(self, text: str) -> Term:
        return _parse_short(text) if len(text) < 1000 else parse(text)

    def query(self, case: Sequence[Term]) -> str:
        return "\n".join([*self._loading(), *self.typed(case)])

    def _loading(self) -> list[str]:
        return [f"consult({write(self.database)}).  % As it was in marking."] if self.database else []

    def earlier_query(self, case: Sequence[Term]) -> str:
        """A query that runs through a case's answers as marking did, and waits for no key."""
        *before, last = self._loading() + list(self.typed(case))
        return "\n".join([*before, f"forall(limit({self.max_answers}, ({last[:-1]})), true)."])

    def read(self, reply: str) -> Answers:
        *texts, last = reply.split("\t")
        word, _, detail = last.partition(" ")
        printed = ""
        if texts and texts[0].startswith(">") and isinstance(output := parse(texts.pop(0)[1:]), String):
            printed = output.text
        found = tuple(self._answer(text) for text in dict.fromkeys(texts))
        if word not in ENDINGS:
            return Answers(found, Ending.STOPPED, "it garbled its answers", printed)
        return Answers(found, ENDINGS[word], detail, printed)

    def _answer(self, text: str) -> Answer:
        match self.decode(text):
            case tuple(values) if len(values) == len(self.outputs):
                return values
            case Compound(":-", (tuple(values), tuple(constraints))) if len(values) == len(self.outputs):
                return Constrained(values, constraints)
        return (Opaque(text if len(text) < 200 else text[:200] + "..."),) * len(self.outputs)

    def show(self, answers: Any) -> str:
        """Answers as `swipl` lays them out. A plain list of answers will do."""
        if not isinstance(answers, Answers):
            answers = Answers(tuple(answers))
        shown = [",\n".join(self._lines(answer)) or "true" for answer in answers.found[:SHOWN_ANSWERS]]
        if len(answers) > SHOWN_ANSWERS:
            shown.append(f"({len(answers) - SHOWN_ANSWERS} more)")
        printed = answers.printed.removesuffix("\n") + "\n" if answers.printed else ""
        if answers.trouble:
            ending = "(an error)" if answers.ending is Ending.ERROR else "(no answer)"
            return printed + " ;\n".join([*shown, ending])
        return printed + (" ;\n".join(shown) or "false") + "."

    def _lines(self, answer: Answer) -> Iterator[str]:
        """An output that is left unbound has no line, and lends its name to the variable."""
        constraints = constraints_of(answer)
        counts = Counter(part for part in subterms((*answer, *constraints)) if isinstance(part, Variable))
        names = {
            variable: Variable("_" if count == 1 else f"_{variable.name.lstrip('_')}")
            for variable, count in counts.items()
        }
        pairs = list(zip(self.outputs, answer, strict=True))
        names |= {
            value: Variable(name)
            for name, value in pairs
            if isinstance(value, Variable) and counts[value] > 1
        }
        names[Variable("_")] = Variable("_")
        for name, value in pairs:
            if (shown := renamed(value, names)) not in (Variable(name), Variable("_")):
                yield f"{name} = {as_printed(shown, self.operators, BINDING)}"
        for constraint in constraints:
            yield as_printed(renamed(constraint, names), (*CONSTRAINTS, *self.operators))

    def trouble(self, answers: Any) -> Wrong | None:
        return cast(Answers, answers).trouble
