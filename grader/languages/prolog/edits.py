"""The small edits of a Prolog program."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from grader.languages.program import (
    FAULT,
    Change,
    Edit,
    Part,
    Program,
    Span,
    argument_swaps,
    quoted,
    renamings,
    swap,
)
from grader.languages.prolog.outline import Node, read_clauses
from grader.languages.runner import Runner

OPERATOR_LINE = re.compile(r"^:-\s*op\(.*\)\s*\.(?=\s|$)", re.MULTILINE)
NECKS = {":-", "-->", "=>"}
CONTROL = {";", "->", "*->"}
NEGATIONS = {"\\+", "not"}
GOAL_ARGUMENTS = {
    **dict.fromkeys([*NEGATIONS, "once", "ignore", "catch"], (0,)),
    **dict.fromkeys(["findall", "bagof", "setof", "aggregate_all"], (1,)),
    "forall": (0, 1),
}
SYMMETRIC = {"=", "\\=", "==", "\\==", "=:=", "=\\=", "+", "*", "dif", "max", "min"}
CONFUSED = {
    "<": "=< > >=",
    "=<": "< >= >",
    ">": ">= < =<",
    ">=": "> =< <",
    "@<": "@=< @>",
    "@=<": "@< @>=",
    "@>": "@>= @<",
    "@>=": "@> @=<",
    "=": "\\= is == =:=",
    "\\=": "= =\\= \\==",
    "==": "\\== =:= =",
    "\\==": "== =\\= \\=",
    "=:=": "=\\= = is",
    "=\\=": "=:= \\=",
    "is": "= =:=",
    "+": "- *",
    "-": "+ /",
    "*": "+ ** /",
    "**": "*",
    "^": "*",
    "/": "// *",
    "//": "/ mod",
    "div": "/ mod",
    "mod": "rem //",
    "rem": "mod",
    "max": "min",
    "min": "max",
    "log": "log2 exp",
    "log2": "log",
    "log10": "log",
    "sort": "msort",
    "msort": "sort",
    "findall": "bagof setof",
    "bagof": "findall setof",
    "setof": "bagof findall",
    "intersection": "union subtract",
    "subtract": "intersection union",
    "union": "intersection append subtract",
    "append": "union",
    "memberchk": "member",
    "member": "memberchk",
    "integer": "number",
    "float": "number",
    "number": "integer",
    "atom": "atomic",
    "nth0": "nth1",
    "nth1": "nth0",
}
"""What is written by mistake for each name. The first makes a fault, but for these:"""
NO_FAULT = {"integer", "float", "number", "atom", "nth0", "nth1"}


def prolog_parts(program: Program, runner: Runner) -> list[Part]:
    """Each clause, with its edits. A helper file may use the operators of a file before it."""
    parts, declarations = [], ""
    for cell, source in enumerate(program.cells):
        clauses = read_clauses(source, runner, declarations)
        editor = _Editor(source, cell, [clause for clause in clauses if _head(clause).is_callable])
        parts += [editor.part(clause) for clause in editor.clauses]
        declarations += "".join(f"{line}\n" for line in OPERATOR_LINE.findall(source))
    return parts


def _head(clause: Node) -> Node:
    return clause.args[0] if clause.name in NECKS and len(clause.args) == 2 else clause


class _Editor:
    def __init__(self, source: str, cell: int, clauses: list[Node]) -> None:
        self.source, self._cell, self.clauses = source, cell, clauses
        self._clause_counts = Counter((head.name, len(head.args)) for head in map(_head, clauses))
        self._constructors: dict[int, set[str]] = defaultdict(set)
        """By arity, the plain names in the data of the clauses' heads."""
        for argument in (argument for clause in clauses for argument in _head(clause).args):
            for node in argument.walk():
                if node.name.isidentifier() and node.name[0].islower():
                    self._constructors[len(node.args)].add(node.name)
        self._variables: list[str] = []

    def part(self, clause: Node) -> Part:
        head = _head(clause)
        self._variables = self._variables_in(clause)
        changes = [(head.span, change) for change in self._arguments(head)]
        if head is not clause:
            changes += self._body(clause.args[1])
        else:
            changes.append((head.span, Change(head.span, f"{self._text(head)} :- !", "add a cut", 1)))
        if self._clause_counts[head.name, len(head.args)] > 1:
            whole = Span(clause.span.start, self.source.index(".", clause.span.end) + 1)
            changes.append((head.span, Change(whole, "", "drop this clause")))
        edits = tuple(Edit(self._cell, change, focus) for focus, change in changes)
        uses = frozenset(node.name for node in clause.walk() if node.is_callable)
        return Part(head.name, self._cell, clause.span, frozenset([head.name]), uses, edits)

    def _body(self, body: Node) -> Iterator[tuple[Span, Change]]:
        goals = body.args if body.kind == "conjunction" else (body,)
        for index, goal in enumerate(goals):
            text = self._text(goal)
            if goal.kind == "brackets" or goal.name in CONTROL:
                yield from (found for inner in goal.args for found in self._body(inner))
            else:
                yield from ((goal.span, change) for change in self._goal(goal))
                for place in GOAL_ARGUMENTS.get(goal.name, ()):
                    yield from (f for inner in goal.args[place : place + 1] for f in self._body(inner))
            if len(goals) > 1:
                first = index == 0
                start = goal.span.start if first else goals[index - 1].span.end
                end = goals[1].span.start if first else goal.span.end
                yield goal.span, Change(Span(start, end), "", f"drop {quoted(text)}")
            elif goal.is_callable and goal.name not in {*CONTROL, "true"}:
                yield goal.span, Change(goal.span, "true", f"drop {quoted(text)}")
        for one, other in pairwise(goals):
            shared = {*self._variables_in(one)} & {*self._variables_in(other)}
            rank = FAULT if shared or "!" in (one.name, other.name) else 3
            words = f"swap the goals {quoted(self._text(one))} and {quoted(self._text(other))}"
            change = swap(self.source, one.span, other.span, words, rank)
            yield change.span, change

    def _goal(self, goal: Node) -> Iterator[Change]:
        text = self._text(goal)
        if goal.name == "!":
            return
        if goal.name in NEGATIONS and len(goal.args) == 1:
            yield Change(goal.span, f"({self._text(goal.args[0])})", f"drop the negation of {quoted(text)}")
        else:
            yield Change(goal.span, f"\\+ {text}", f"negate {quoted(text)}")
        yield Change(goal.span, f"{text}, !", f"add a cut after {quoted(text)}", 1)
        yield Change(goal.span, f"!, {text}", f"add a cut before {quoted(text)}", 2)
        if (goal.name, len(goal.args)) in self._clause_counts:
            alike = (name for name, arity in self._clause_counts if arity == len(goal.args))
            yield from renamings(goal.name_span, goal.name, filter(str.isidentifier, alike))
        else:
            yield from self._confusions(goal)
        yield from self._arguments(goal, GOAL_ARGUMENTS.get(goal.name, ()))

    def _arguments(self, term: Node, goals: Sequence[int] = ()) -> Iterator[Change]:
        if term.name not in SYMMETRIC and not goals:
            whose = f"`{term.name}`" if term.is_callable else quoted(self._text(term))
            yield from argument_swaps(self.source, [argument.span for argument in term.args], whose)
        for place, argument in enumerate(term.args):
            if place not in goals:
                yield from self._term(argument)

    def _term(self, term: Node) -> Iterator[Change]:
        text = self._text(term)

        def becomes(new: str, rank: int = FAULT) -> Change:
            return Change(term.span, new, f"change {quoted(text)} to {quoted(new)}", rank)

        if term.kind == "variable":
            repeated = self._variables.count(text) > 1
            yield from renamings(term.span, text, self._variables, FAULT if repeated else 1)
            yield from [becomes("_"), becomes(f"[{text}]", 2)] if repeated else [becomes("[]", 1)]
        elif term.kind == "number" and text.removeprefix("-").isdecimal() and len(text) < 20:
            yield from (
                becomes(str(new) if new >= 0 else f"({new})") for new in (int(text) + 1, int(text) - 1)
            )
        elif term.kind == "list" and not term.args:
            yield from (becomes("_"), becomes("[_]", 1))
        elif term.kind == "atom":
            yield becomes("_")
        elif term.kind in ("list", "compound") and len(term.args) == 1:
            yield becomes(self._text(term.args[0]))
        if term.kind == "partial_list":
            items, tail = ", ".join(map(self._text, term.args[:-1])), self._text(term.args[-1])
            yield from (becomes(tail), becomes(f"[{items}]", 1), becomes(f"[{items}, {tail}]", 2))
        elif term.kind == "list" and len(term.args) in (1, 2):
            first, *rest = map(self._text, term.args)
            yield becomes(f"[{first}|{rest[0] if rest else '_'}]", 1 if rest else FAULT)
        if term.name in self._constructors[len(term.args)] or term.kind == "atom":
            yield from renamings(term.name_span, term.name, self._constructors[len(term.args)])
        else:
            yield from self._confusions(term)
        yield from self._arguments(term)

    def _confusions(self, term: Node) -> Iterator[Change]:
        start, end = term.name_span
        for rank, other in enumerate(CONFUSED.get(term.name, "").split(), term.name in NO_FAULT):
            cramped = start > term.span.start and not self.source[start - 1].isspace()
            text = f" {other} " if cramped else other
            yield Change(Span(start, end), text, f"change `{term.name}` to `{other}`", min(rank, 1))

    def _variables_in(self, term: Node) -> list[str]:
        return [name for n in term.walk() if n.kind == "variable" and (name := self._text(n)) != "_"]

    def _text(self, term: Node) -> str:
        return term.span.of(self.source)
