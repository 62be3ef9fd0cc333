"""Clauses typed as text, for the operators. Of Prolog's operators it knows only ``:-`` and the comma."""

import re

from reference.errors import InputError
from reference.ilp.clauses import CONS, NIL, Clause, Compound, Term, Variable, fresh_variables

_QUOTED = r"""'(?:[^'\\\n]|''|\\x[0-9a-fA-F]+\\|\\.)*+'|"(?:[^"\\\n]|""|\\x[0-9a-fA-F]+\\|\\.)*+\""""
_NAME = rf"{_QUOTED}|-?\d+(?:r\d+|\.\d+(?:e[-+]?\d+)?)?|\w+|(?!\.(?:\s|%|$))[-+*/\\^<>=~:.?@#&$]+|[!;]|\{{\}}"
_TOKEN = re.compile(rf"(?P<skip>\s+|%.*|/\*(?s:.*?)\*/)|:-(?!\()|(?P<name>{_NAME})|.")


def parse_clauses(text: str) -> list[Clause]:
    """The last full stop may be left out.

    >>> print(*parse_clauses("last([X], X).  last([_|T], X) :- last(T, X)"))
    last([X],X). last([A|T],X) :- last(T,X).
    """
    reader, clauses = _Reader(text), []
    while not reader.finished:
        clauses.append(reader.clause())
    return clauses


def parse_clause(text: str) -> Clause:
    clauses = parse_clauses(text)
    if len(clauses) != 1:
        raise InputError(f"Expected one clause, but found {len(clauses)}.")
    return clauses[0]


def parse_facts(text: str) -> list[Compound]:
    """Ground facts, each with its full stop."""
    clauses = parse_clauses(text)
    for clause in clauses:
        if clause.body or clause.variables:
            raise InputError(f"Expected a fact without variables, but found `{clause}`")
    return [clause.head for clause in clauses]


def parse_term(text: str) -> Term:
    reader = _Reader(text)
    term = reader.term()
    if not reader.finished:
        raise reader.error("the end")
    return term


def as_clause(term: Term) -> Clause:
    """The clause that a Prolog program returned as data: a head alone, or ``Head :- Body``, where the body is a
    list or a conjunction.

    >>> print(as_clause(parse_term(":-(p(X), [q(X), r(X)])")), as_clause(parse_term(":-(p, ','(q, r))")))
    p(X) :- q(X), r(X). p :- q, r.
    """
    head, rest = term.args if isinstance(term, Compound) and term.functor == (":-", 2) else (term, NIL)
    body = []
    while isinstance(rest, Compound) and rest.functor in ((CONS, 2), ("','", 2)):
        body.append(rest.args[0])
        rest = rest.args[1]
    if rest not in (NIL, Compound("true")):
        body.append(rest)
    literals = [
        literal for literal in (head, *body) if isinstance(literal, Compound) and literal.name != CONS
    ]
    if len(literals) <= len(body):
        raise InputError("A variable or a list stands where a clause needs a literal.")
    return Clause(literals[0], tuple(literals[1:]))


class _Reader:
    def __init__(self, text: str) -> None:
        self.text = text
        self.tokens = [token for token in _TOKEN.finditer(text) if not token["skip"]][::-1]
        self.anonymous = fresh_variables(Variable(token[0]) for token in self.tokens)

    @property
    def finished(self) -> bool:
        return not self.tokens

    def clause(self) -> Clause:
        head, body = self.literal(), []
        if self.accept(":-"):
            body.append(self.literal())
            while self.accept(","):
                body.append(self.literal())
        if not self.finished:
            self.expect(".")
        return Clause(head, tuple(body))

    def literal(self) -> Compound:
        if self.finished or not self.tokens[-1]["name"] or _is_variable(self.tokens[-1][0]):
            raise self.error("a name")
        name = self.tokens.pop()[0]
        if name[0] == "'" and name[1].islower() and re.fullmatch(r"\w+", name[1:-1]):
            name = name[1:-1]
        if not self.accept("("):
            return Compound(name)
        arguments = self.terms()
        self.expect(")")
        return Compound(name, arguments)

    def term(self) -> Term:
        if self.accept("_"):
            return next(self.anonymous)
        if self.tokens and _is_variable(self.tokens[-1][0]):
            return Variable(self.tokens.pop()[0])
        if not self.accept("["):
            return self.literal()
        if self.accept("]"):
            return NIL
        items = self.terms()
        rest = self.term() if self.accept("|") else NIL
        self.expect("]")
        for item in reversed(items):
            rest = Compound(CONS, (item, rest))
        return rest

    def terms(self) -> tuple[Term, ...]:
        terms = [self.term()]
        while self.accept(","):
            terms.append(self.term())
        return tuple(terms)

    def accept(self, word: str) -> bool:
        return bool(self.tokens and self.tokens[-1][0] == word and self.tokens.pop())

    def expect(self, word: str) -> None:
        if not self.accept(word):
            raise self.error(f"`{word}`")

    def error(self, wanted: str) -> InputError:
        place, found = (
            (self.tokens[-1].start(), f"`{self.tokens[-1][0]}`") if self.tokens else (-1, "the end")
        )
        line = self.text.count("\n", 0, place) + 1
        return InputError(
            f"line {line}: expected {wanted}, but found {found}. "
            "Write a clause as `p(X) :- q(X,Y), <(Y,3).`, with operators before their arguments."
        )


def _is_variable(word: str) -> bool:
    return word[0] == "_" or word[0].isupper()
