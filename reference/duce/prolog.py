"""Rules as Prolog text: `head <- [a, not(b)].`, or `head :- a, not(b).`

A symbol is an atom, or an attribute with its value, `colour(brown)`. It is kept as Prolog writes it.
"""

import re
from collections.abc import Iterable, Iterator

from reference.duce.rules import Literal, Rule, negation
from reference.errors import InputError

_QUOTED = r"'(?:[^'\\\n]|''|\\x[0-9a-fA-F]+\\|\\.)*+'"
_TOKEN = re.compile(rf"(?P<skip>\s+|%.*|/\*(?s:.*?)\*/)|{_QUOTED}|-?\d+(?:\.\d+)?(?!\w)|\w+|<-|:-|\\\+|.")
_NUMBER = re.compile(r"-?\d+(\.\d+)?", re.ASCII)
_ESCAPE = re.compile(r"''|\\x(10[0-9a-fA-F]{4}|[0-9a-fA-F]{1,5})\\|\\(.)")


def atom(name: str) -> str:
    """A name as a Prolog atom, in quotes if it needs them.

    >>> print(atom("sunny"), atom("O'Hare"))
    sunny 'O\\'Hare'
    """
    if re.fullmatch(r"[a-z]\w*", name, re.ASCII) and name != "not":
        return name
    escaped = (f"\\{c}" if c in "\\'" else c if c.isprintable() else f"\\x{ord(c):x}\\" for c in name)
    return f"'{''.join(escaped)}'"


def valued(attribute: str, value: str) -> Literal:
    """The symbol that says that an attribute has a value."""
    return f"{atom(attribute)}({atom(value)})"


def attribute_of(name: str) -> str | None:
    """The attribute of a symbol that `valued` could have made."""
    found = re.fullmatch(r"('(?:[^'\\]|\\.|'')*'|[^'(]+)\(.+\)", name, re.DOTALL)
    return found[1] if found else None


def write_rules(theory: Iterable[Rule]) -> str:
    return "".join(f"{rule}.\n" for rule in theory)


def parse_rules(text: str) -> list[Rule]:
    """Directives, such as the one that declares `<-`, are passed over.

    >>> print(*parse_rules("x <- [a, not(b)].  y :- a, size(big)."), sep="; ")
    x <- [a, not(b)]; y <- [a, size(big)]
    """
    return list(_Reader(text).rules())


class _Reader:
    def __init__(self, text: str) -> None:
        self._text = text
        self._tokens = (found for found in _TOKEN.finditer(text) if not found["skip"])
        self._next = next(self._tokens, None)

    def rules(self) -> Iterator[Rule]:
        while self._next:
            if self._takes(":-"):
                while self._next and self._take() != ".":
                    pass
                continue
            head = self._literal()
            self._needs("<-", ":-")
            in_brackets = self._takes("[")
            body = [self._literal()]
            while self._takes(","):
                body.append(self._literal())
            if in_brackets:
                self._needs("]")
            self._needs(".")
            yield Rule(head, body)

    def _literal(self) -> Literal:
        negated = self._takes("not")
        if negated:
            self._needs("(")
        name = self._name()
        if self._takes("("):
            name = f"{name}({self._name()})"
            self._needs(")")
        if negated:
            self._needs(")")
        return negation(name) if negated else name

    def _name(self) -> str:
        word = self._next[0] if self._next else ""
        if _NUMBER.fullmatch(word):
            return self._take()
        if len(word) > 1 and word[0] == "'":
            return atom(_ESCAPE.sub(_unescaped, self._take()[1:-1]))
        if word[:1].isupper() or word[:1] == "_":
            raise self._fault("a symbol", " That is a variable: start it with a small letter, or quote it.")
        if not word[:1].isalpha() or word == "not":
            raise self._fault("a symbol")
        return atom(self._take())

    def _take(self) -> str:
        taken, self._next = self._next, next(self._tokens, None)
        return taken[0] if taken else ""

    def _takes(self, *words: str) -> bool:
        return bool(self._next and self._next[0] in words and self._take())

    def _needs(self, *words: str) -> None:
        if not self._takes(*words):
            raise self._fault(f"`{words[0]}`")

    def _fault(self, wanted: str, advice: str = " A rule is written `head <- [a, not(b)].`") -> InputError:
        place, found = (self._next.start(), f"`{self._next[0]}`") if self._next else (-1, "the end")
        line = self._text.count("\n", 0, place) + 1
        return InputError(f"line {line}: expected {wanted}, but found {found}.{advice}")


def _unescaped(found: re.Match[str]) -> str:
    return chr(int(found[1], 16)) if found[1] else {"n": "\n", "t": "\t", None: "'"}.get(found[2], found[2])
