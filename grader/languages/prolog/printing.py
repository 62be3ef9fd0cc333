"""Terms as `swipl` prints them, for reports. `terms.write` is for text that the grader reads back."""

import re
from collections.abc import Iterable
from functools import lru_cache

from grader.languages.prolog.terms import Compound, PartialList, Term, write

Operator = tuple[int, str, str]
"""The arguments of `op/3`."""


def _operators(*rows: tuple[int, str, str]) -> tuple[Operator, ...]:
    return tuple((priority, kind, name) for priority, kind, names in rows for name in names.split())


BUILT_IN = _operators(
    (1200, "xfx", ":- --> =>"),
    (1200, "fx", ":- ?-"),
    (1150, "fx", "dynamic discontiguous initialization multifile table"),
    (1100, "xfy", ";"),
    (1050, "xfy", "-> *->"),
    (1000, "xfy", ","),
    (900, "fy", "\\+"),
    (700, "xfx", "< = =.. =@= \\=@= =:= =< == =\\= > >= @< @=< @> @>= \\= \\== as is"),
    (500, "yfx", "+ - /\\ \\/ xor"),
    (400, "yfx", "* / // mod rdiv << >> rem div"),
    (200, "xfx", "**"),
    (200, "xfy", "^ :"),
    (200, "fy", "- + \\"),
)
CONSTRAINTS = _operators(
    (760, "yfx", "#<==>"),
    (750, "xfy", "#==>"),
    (740, "yfx", "#\\/"),
    (720, "yfx", "#/\\"),
    (710, "fy", "#\\"),
    (700, "xfx", "#> #< #>= #=< #= #\\= in ins"),
    (450, "xfx", ".."),
)
"""Those of `library(clpfd)`, in which residual constraints are shown."""

ARGUMENT, BINDING = 999, 699
"""The highest priority that needs no brackets in an argument, and after `X =`."""
GLUED = re.compile(r"[-+*/\\^<>=~:.?@#&$]{2}|\w\w")
"""Two characters that would be read as part of one token."""


def as_printed(term: Term, operators: Iterable[Operator] = (), priority: int = 1200) -> str:
    """A term as `writeq/1` writes it, for use in a message.

    Args:
        term: The term.
        operators: The assignment's own operators. An infix one gets a space on each side.
        priority: The highest priority of operator that needs no brackets around it.

    Example:
        >>> from grader.prolog import Compound, as_printed
        >>> as_printed(Compound("<-", ("x", ("a", "b"))), [(300, "xfx", "<-")])
        'x <- [a,b]'
    """
    return _printer(tuple(operators)).text(term, priority)


class _Printer:
    def __init__(self, own: tuple[Operator, ...]) -> None:
        table = [*BUILT_IN, *own]
        self._spaced = {operator[2] for operator in own if operator not in (*BUILT_IN, *CONSTRAINTS)}
        self._infix, self._prefix, self._postfix = (
            {name: (priority, kind) for priority, kind, name in table if kind.replace("y", "x") == shape}
            for shape in ("xfx", "fx", "xf")
        )
        self._names = {name for _, _, name in table} - {","}

    def text(self, term: Term, most: int) -> str:
        match term:
            case tuple(items):
                return f"[{self._listed(items)}]"
            case PartialList(items, tail):
                return f"[{self._listed(items)}|{self.text(tail, ARGUMENT)}]"
            case Compound("{}", (inner,)):
                return f"{{{self.text(inner, 1200)}}}"
            case Compound(name, arguments):
                priority, text = self._operation(term) or (0, f"{_atom(name)}({self._listed(arguments)})")
                return f"({text})" if priority > most else text
            case str():
                return f"({_atom(term)})" if term in self._names and most < ARGUMENT else _atom(term)
        return write(term)

    def _listed(self, terms: Iterable[Term]) -> str:
        return ",".join(self.text(term, ARGUMENT) for term in terms)

    def _operation(self, term: Compound) -> tuple[int, str] | None:
        name = term.name if term.name == "," else _atom(term.name)
        match term.args:
            case (left, right) if term.name in self._infix:
                priority, kind = self._infix[term.name]
                first, second = (
                    self._operand(left, priority, kind[0]),
                    self._operand(right, priority, kind[2]),
                )
                if name in self._spaced or name[0].isalpha():
                    return priority, f"{first} {name} {second}"
                return priority, _joined(_joined(first, name), second)
            case (only,) if term.name in self._prefix:
                priority, kind = self._prefix[term.name]
                operand = self._operand(only, priority, kind[1])
                if operand[:1] in ("(", "{") or (name in ("-", "+") and operand[:1].isdigit()):
                    return priority, f"{name} {operand}"
                return priority, _joined(name, operand)
            case (only,) if term.name in self._postfix:
                priority, kind = self._postfix[term.name]
                return priority, _joined(self._operand(only, priority, kind[0]), name)
        return None

    def _operand(self, term: Term, priority: int, side: str) -> str:
        if term == ",":  # Even in quotes, it would be read as the operator.
            return "(',')"
        return self.text(term, 0 if isinstance(term, str) else priority - (side == "x"))


_printer = lru_cache(maxsize=32)(_Printer)


def _atom(name: str) -> str:
    return name if name in ("!", ";", "{}") or (name[:1].islower() and name.isidentifier()) else write(name)


def _joined(left: str, right: str) -> str:
    return f"{left} {right}" if GLUED.fullmatch(left[-1:] + right[:1]) else left + right
