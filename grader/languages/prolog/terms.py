"""Prolog terms as Python values, read from and written to text."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import TypeAlias


@dataclass(frozen=True, slots=True)
class Compound:
    """A compound term, `name(args...)`.

    Args:
        name: The functor's name.
        args: A tuple of terms.

    Example:
        >>> from grader.prolog import Compound, write
        >>> write(Compound("parent", ("ann", "bob")))
        'parent(ann,bob)'
    """

    name: str
    args: tuple["Term", ...]


@dataclass(frozen=True, slots=True)
class Variable:
    """An unbound variable.

    Args:
        name: Its name, which starts with a capital or `_`.

    Example:
        >>> from grader.prolog import Variable, write
        >>> write((Variable("X"), "X"))
        "[X,'X']"
    """

    name: str


@dataclass(frozen=True, slots=True)
class String:
    """An SWI-Prolog string. A plain Python `str` is an atom.

    Args:
        text: What stands between the double quotes.

    Example:
        >>> from grader.prolog import String, write
        >>> print(write(String("hello")))
        "hello"
    """

    text: str


@dataclass(frozen=True, slots=True)
class PartialList:
    """A term `[items...|tail]` whose tail is not a list.

    Args:
        items: A tuple of the terms before the bar.
        tail: The term after it.

    Example:
        >>> from grader.prolog import PartialList, Variable, write
        >>> write(PartialList((1, 2), Variable("Rest")))
        '[1,2|Rest]'
    """

    items: tuple["Term", ...]
    tail: "Term"


@dataclass(frozen=True, slots=True)
class Opaque:
    """Stands for what cannot leave the sandbox as data: a stream, a dict, or a cyclic, huge or very deep term.

    Args:
        text: A description of it.

    Example:
        >>> from grader.prolog import Opaque, alike
        >>> alike(Opaque("<stream>"), Opaque("<stream>"))
        False
    """

    text: str


Term: TypeAlias = (
    str | int | float | Fraction | tuple["Term", ...] | Compound | Variable | String | PartialList | Opaque
)
"""The type of a Prolog term. An atom is a `str`, a number is a number, and a list is a `tuple`. The others
are `Compound`, `Variable`, `String`, `PartialList` and `Opaque`."""

MAX_DEPTH = 100
BARE_ATOM = re.compile(r"[a-z][A-Za-z0-9_]*|(?!/\*|\.$)[-+*/\\^<>=~:.?@#&$]+")
# Canonical text has no operators, so only punctuation and quotes part one token from the next.
TOKEN = re.compile(
    r"""(?:[^][(){},|'" ]+|'(?:[^'\\]|\\x[0-9A-Fa-f]+\\|\\[0-7]+\\|\\.)*+'|\{\})\(?"""
    r"""|"(?:[^"\\]|\\x[0-9A-Fa-f]+\\|\\[0-7]+\\|\\.)*+"|['"].*|[^ ]"""
)
ESCAPE = re.compile(r"\\(?:x([0-9A-Fa-f]+)\\|([0-7]+)\\|u([0-9A-Fa-f]{4})|U([0-9A-Fa-f]{8})|(.))")
ESCAPED = {"a": "\a", "b": "\b", "e": "\x1b", "f": "\f", "n": "\n", "r": "\r", "s": " ", "t": "\t", "v": "\v"}
ESCAPES = {"\\": "\\\\", **{ESCAPED[letter]: f"\\{letter}" for letter in "abfnrtv"}}


def parse(text: str) -> Term:
    """Read what `write_canonical/1` wrote. Anything else comes back `Opaque`."""
    tokens = iter(TOKEN.findall(text))
    try:
        term = _term(next(tokens), tokens, 0)
        if next(tokens, None) is None:
            return term
    except (ArithmeticError, StopIteration, ValueError):
        pass
    return Opaque(text)


def _term(token: str, tokens: Iterator[str], depth: int) -> Term:
    if depth > MAX_DEPTH:
        raise ValueError("too deep")
    first = token[0]
    if token[-1] == "(" and len(token) > 1:
        arguments, close = _sequence(next(tokens), tokens, depth)
        _expect(close, ")")
        return Compound(_unquote(token[:-1]) if first == "'" else token[:-1], arguments)
    if first.islower():
        return token
    if token == "[":
        if (token := next(tokens)) == "]":
            return ()
        items, close = _sequence(token, tokens, depth)
        if close == "]":
            return items
        _expect(close, "|")
        tail = _term(next(tokens), tokens, depth + 1)
        _expect(next(tokens), "]")
        return PartialList(items, tail)
    if token == "{":
        inner = _term(next(tokens), tokens, depth + 1)
        _expect(next(tokens), "}")
        return Compound("{}", (inner,))
    return _constant(token)


def _sequence(token: str, tokens: Iterator[str], depth: int) -> tuple[tuple[Term, ...], str]:
    items = [_term(token, tokens, depth + 1)]
    while (token := next(tokens)) == ",":
        items.append(_term(next(tokens), tokens, depth + 1))
    return tuple(items), token


def _constant(token: str) -> Term:
    first = token[0]
    if first in "'\"" and token.endswith(first, 1):
        return _unquote(token) if first == "'" else String(_unquote(token))
    if first == "_" or first.isupper():
        return Variable(token)
    if re.match(r"-?[0-9]", token):
        if "r" in token:
            return Fraction(token.replace("r", "/"))
        if token[-1] in "fN":
            return float(token[: token.index(".") - 1] + token[-3:])
        return float(token) if "." in token else int(token)
    if first in "()[]},|'\"":
        raise ValueError(f"no term starts with {token}")
    return token


def _expect(token: str, wanted: str) -> None:
    if token != wanted:
        raise ValueError(f"expected {wanted}")


def _unquote(token: str) -> str:
    def character(escape: re.Match[str]) -> str:
        if escape[5]:
            return ESCAPED.get(escape[5], escape[5])
        code = int(escape[2], 8) if escape[2] else int(escape[1] or escape[3] or escape[4], 16)
        return "\ufffd" if 0xD800 <= code <= 0xDFFF else chr(code)

    return ESCAPE.sub(character, token[1:-1])


def write(term: Term | list[Term]) -> str:
    """A term as one line that Prolog reads back, whatever operators are defined.

    Args:
        term: The term. A Python list is written as a tuple is.

    Example:
        >>> from grader.prolog import Compound, write
        >>> write([Compound("+", (1, 2)), "New York"])
        "[+(1,2),'New York']"
    """
    match term:
        case str():
            return term if BARE_ATOM.fullmatch(term) else _quote(term, "'")
        case tuple() | list():
            return f"[{','.join(map(write, term))}]"
        case Compound(name, arguments):
            return f"{write(name)}({','.join(map(write, arguments))})"
        case PartialList(items, tail):
            return f"[{','.join(map(write, items))}|{write(tail)}]"
        case String(content):
            return _quote(content, '"')
        case Variable(content) | Opaque(content):
            return content
        case bool():
            return str(term).lower()
        case int() | float() | Fraction():
            return _number(term)
    raise TypeError(f"{term!r} is no Prolog term. Use str, numbers, lists, Compound, String or Variable.")


def _number(number: int | float | Fraction) -> str:
    if not isinstance(number, float):
        return str(number).replace("/", "r")
    digits, e, exponent = repr(number).partition("e")
    special = {"inf": "1.0Inf", "-inf": "-1.0Inf", "nan": "1.5NaN"}
    return special.get(digits) or f"{digits if '.' in digits else digits + '.0'}{e}{exponent}"


def _quote(text: str, mark: str) -> str:
    escapes = {**ESCAPES, mark: f"\\{mark}"}
    characters = (
        escapes.get(c) or (c if c.isprintable() or c > "\uffff" else f"\\x{ord(c):X}\\") for c in text
    )
    return f"{mark}{''.join(characters)}{mark}"


def subterms(term: Term) -> Iterator[Term]:
    """Yield a term and every term inside it.

    Args:
        term: The term.

    Example:
        >>> from grader.prolog import Compound, subterms
        >>> [part for part in subterms(Compound("f", ("a", (1, "b")))) if isinstance(part, str)]
        ['a', 'b']
    """
    yield term
    match term:
        case Compound(_, parts) | (tuple() as parts):
            for part in parts:
                yield from subterms(part)
        case PartialList(items, tail):
            for part in (*items, tail):
                yield from subterms(part)


def renamed(term: Term, names: Mapping[Variable, Variable]) -> Term:
    """A term with other names for some of its variables."""
    match term:
        case tuple(items):
            return tuple(renamed(item, names) for item in items)
        case Compound(name, arguments):
            return Compound(name, tuple(renamed(argument, names) for argument in arguments))
        case PartialList(items, tail):
            return PartialList(tuple(renamed(item, names) for item in items), renamed(tail, names))
    return names.get(term, term) if isinstance(term, Variable) else term
