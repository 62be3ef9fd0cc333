"""The two Prolog probes: one calls a predicate, and the other any goal."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from grader.languages.prolog.answers import PrologProbe
from grader.languages.prolog.printing import ARGUMENT, Operator, as_printed
from grader.languages.prolog.terms import Compound, String, Term, Variable, parse, write
from grader.languages.prolog.tokens import TOKEN

Indicator = tuple[str, int]
"""A predicate's name and arity."""


@dataclass(frozen=True, kw_only=True)
class Predicate(PrologProbe):
    """Calls a predicate with a case's terms, followed by unbound outputs. Make it with `predicate`."""

    name: str

    @property
    def request(self) -> Compound:
        return Compound("predicate", (self.name, len(self.outputs)))

    @property
    def names(self) -> Sequence[str]:
        return [self.name]

    def encode(self, case: Sequence[Term]) -> str:
        if not isinstance(case, tuple | list):
            raise TypeError(f"A case of {self.name} is a tuple of its input arguments, not {case!r}.")
        return write(tuple(case))

    def goal(self, case: Sequence[Term]) -> Compound:
        """The call for a case."""
        return Compound(self.name, (*case, *map(Variable, self.outputs)))

    def typed(self, case: Sequence[Term]) -> Iterator[str]:
        arguments = ", ".join(as_printed(term, self.operators, ARGUMENT) for term in self.goal(case).args)
        yield f"{write(self.name)}({arguments})." if arguments else f"{write(self.name)}."


@dataclass(frozen=True, kw_only=True)
class Goal(PrologProbe):
    """Calls any goal, with a case's terms for some of its variables. Make it with `goal`."""

    text: str
    inputs: tuple[str, ...]
    facts: tuple[Indicator, ...]
    printed: bool
    libraries: tuple[str, ...]
    defines: tuple[Indicator, ...]

    @property
    def request(self) -> Compound:
        facts, defines = (
            tuple(Compound("/", pair) for pair in pairs) for pairs in (self.facts, self.defines)
        )
        settings = (
            Compound("facts", (facts,)),
            Compound("defines", (defines,)),
            Compound("printed", (self.printed,)),
            Compound("libraries", (self.libraries,)),
        )
        return Compound("goal", (String(self.text), self.inputs, self.outputs, settings))

    @property
    def names(self) -> Sequence[str]:
        return [word for word in _words(self.text) if not _is_variable(word)]

    def encode(self, case: Sequence[Term]) -> str:
        parts = [*self.inputs, *(["a list of facts"] if self.facts else [])]
        if not isinstance(case, tuple | list) or len(case) != len(parts):
            raise TypeError(f"A case of `{self.text}` is a tuple of ({', '.join(parts)}), not {case!r}.")
        if not self.facts:
            return write(tuple(case))
        if not isinstance(facts := case[-1], tuple | list):
            raise TypeError(f'The facts of a case are a list, such as ["parent(ann, bob)"], not {facts!r}.')
        return write((*case[:-1], tuple(map(self._fact, facts))))

    def _fact(self, fact: Term) -> Term:
        """Text stays text, for Prolog to read with the operators that it then has."""
        if isinstance(fact, str):
            return String(fact.strip().removesuffix("."))
        if isinstance(fact, Compound) and fact.name != ":-" and (fact.name, len(fact.args)) not in self.facts:
            raise ValueError(
                f'The probe does not set up {write(fact)}. Add "{fact.name}/{len(fact.args)}" to its facts.'
            )
        return fact

    def typed(self, case: Sequence[Term]) -> Iterator[str]:
        yield from (f"use_module(library({library}))." for library in self.libraries)
        if self.facts:
            steps = [
                f"dynamic({write(name)}/{arity}), retractall({_any(name, arity)})"
                for name, arity in self.facts
            ]
            steps += [f"assertz({self._clause(fact)})" for fact in _items(case[-1])]
            yield ",\n".join(steps) + "."
        values = dict(zip(self.inputs, case, strict=False))

        def filled(token: re.Match[str]) -> str:
            if token[0] not in values:
                return token[0]
            before, after = self.text[: token.start()].rstrip()[-1:], self.text[token.end() :].lstrip()[:1]
            is_argument = before in "(,[|" and after in "),]|"
            text = as_printed(values[token[0]], self.operators, ARGUMENT if is_argument else 0)
            return f"({text})" if text.startswith("-") and not is_argument else text

        yield TOKEN.sub(filled, self.text) + "."

    def _clause(self, fact: Term) -> str:
        if isinstance(fact, String):
            return f"({fact.text})" if ":-" in fact.text else fact.text
        return as_printed(fact, self.operators, ARGUMENT)


def _items(term: Term) -> Sequence[Term]:
    return term if isinstance(term, tuple | list) else ()


def _any(name: str, arity: int) -> str:
    return f"{write(name)}({', '.join('_' * arity)})" if arity else write(name)


def _words(text: str) -> list[str]:
    return list(dict.fromkeys(token[0] for token in TOKEN.finditer(text) if token["word"]))


def _is_variable(word: str) -> bool:
    return word[0].isupper() or word[0] == "_"


def _listed(names: str | Iterable[str]) -> tuple[str, ...]:
    return (names,) if isinstance(names, str) else tuple(names)


def _indicator(text: str) -> Indicator:
    written, _, arity = text.rpartition("/")
    if not arity.isdecimal() or not isinstance(name := parse(written), str):
        raise ValueError(f'{text!r} does not name a predicate. Give its name and arity, such as "parent/2".')
    return name, int(arity)


def predicate(
    name: str,
    *,
    outputs: int | Sequence[str],
    operators: Sequence[Operator] = (),
    max_answers: int = 25,
    given: Sequence[str] = (),
    database: str = "",
) -> Predicate:
    """A probe that calls `name(Inputs..., Outputs...)`. A case is a tuple of the inputs. The judge gets `Answers`.

    Args:
        name: The predicate's name.
        outputs: How many outputs it has, or their names in the queries that reports show.
        operators: Arguments of `op/3`, such as `(300, "xfx", "<-")`, that hold before the student's file loads.
        max_answers: The most distinct answers to find by backtracking. A verdict that depends on more is pending.
        given: The names of predicates that students are given. None is taken for a misspelling of this one.
        database: A staff file that is loaded after the student's, and replaces the student's clauses for each
            predicate in it.

    Example:
        >>> from grader.prolog import predicate
        >>> print(predicate("total", outputs=["Sum"]).query(([3, 0, 5],)))
        total([3,0,5], Sum).
    """
    if isinstance(outputs, int):
        outputs = "XYZW"[:outputs] if outputs <= 4 else [f"X{number + 1}" for number in range(outputs)]
    return Predicate(
        name=name,
        outputs=tuple(outputs),
        operators=tuple(operators),
        max_answers=max_answers,
        given=tuple(given),
        database=database,
    )


def goal(
    text: str,
    *,
    inputs: str | Sequence[str] = (),
    outputs: str | Sequence[str] | None = None,
    facts: str | Sequence[str] = (),
    printed: bool = False,
    libraries: str | Sequence[str] = (),
    defines: str | Sequence[str] = (),
    operators: Sequence[Operator] = (),
    max_answers: int = 25,
    given: Sequence[str] = (),
    database: str = "",
) -> Goal:
    """A probe that calls any goal that could be typed at the `?-` prompt. The judge gets `Answers`.

    Args:
        text: The goal.
        inputs: The variables that a case gives values to, in order. With none, the one case is `()`.
        outputs: The variables whose values the judge gets. By default they are all the others that do not start
            with `_`.
        facts: Predicates, such as `"parent/2"`. Each case then ends with a list of their clauses, as terms or
            as text, which replace any others while it runs.
        printed: Whether the judge gets `answers.printed`.
        libraries: Libraries that the goal itself uses, such as `"clpfd"`. They are loaded once for the class.
        defines: Predicates, such as `"last/2"`, that the student must define although a library has them.
            Otherwise the library's would answer.
        operators: As for `predicate`.
        max_answers: As for `predicate`.
        given: As for `predicate`.
        database: As for `predicate`.

    Example:
        >>> from grader.prolog import goal
        >>> print(goal("phrase(anbn(N), Words)", inputs=["Words"]).query((["a", "b"],)))
        phrase(anbn(N), [a,b]).
    """
    text = text.strip().removeprefix("?-").strip().removesuffix(".")
    variables = [word for word in _words(text) if _is_variable(word) and word != "_"]
    inputs = _listed(inputs)
    if outputs is None:
        outputs = [name for name in variables if name not in inputs and not name.startswith("_")]
    for name in (*inputs, *_listed(outputs)):
        if name not in variables:
            raise ValueError(f"`{text}` has no variable {name}. Its variables are: {', '.join(variables)}.")
    return Goal(
        text=text,
        inputs=inputs,
        outputs=_listed(outputs),
        facts=tuple(map(_indicator, _listed(facts))),
        printed=printed,
        libraries=tuple(re.sub(r"^library\((.*)\)$", r"\1", name) for name in _listed(libraries)),
        defines=tuple(map(_indicator, _listed(defines))),
        operators=tuple(operators),
        max_answers=max_answers,
        given=tuple(given),
        database=database,
    )
