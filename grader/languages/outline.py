"""Code as a tree of steps that can be rearranged and written out again. It need not be free of errors.

A step is a Python statement with its block, or a Prolog clause with its goals. Writing an outline with no hunks
gives back the text that was read, to the character.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

INDENT = "    "
CLOSE_UP = "([.,:)]"
"""Whether a space goes before one of these depends on what it follows."""
FUSES = re.compile(r"\w\w|[-+*/\\^<>=~:?@#&$]{2}")
"""Two characters that would be read as part of one token."""


class Token(NamedTuple):
    """A word or a symbol."""

    text: str
    space: str = ""
    """The spaces and comments before it."""
    is_variable: bool = False
    """Whether it could have another name throughout its function or clause."""


class Proof(Enum):
    """The place that a run must reach for a step to be of any use."""

    NONE = auto()
    ITSELF = auto()
    FIRST_CHILD = auto()
    END = auto()


@dataclass(frozen=True, eq=False)
class Step:
    """Its text is `above`, `joint`, `space`, the tokens, `remark`, the children, `stop` and `below`, in that order."""

    tokens: tuple[Token, ...]
    children: tuple[Step, ...] = ()
    above: str = ""
    """Comments and blank lines, which stay if it is dropped."""
    joint: str = ""
    space: str = ""
    remark: str = ""
    stop: str = ""
    below: str = ""
    joints: tuple[str, str] | None = None
    """What goes before its first child, and before each other. It is `None` if it can have no children."""
    defines: frozenset[str] = frozenset()
    proof: Proof = Proof.NONE
    is_comment: bool = False
    """Whether it only documents, as a docstring does."""

    def walk(self) -> Iterator[Step]:
        yield self
        for child in self.code:
            yield from child.walk()

    @cached_property
    def code(self) -> tuple[Step, ...]:
        """The children that do something."""
        return tuple(child for child in self.children if not child.is_comment)

    @cached_property
    def all_tokens(self) -> tuple[Token, ...]:
        return (*self.tokens, *(token for child in self.code for token in child.all_tokens))

    @cached_property
    def words(self) -> tuple[str, ...]:
        return tuple(token.text for token in self.all_tokens)

    @cached_property
    def shape(self) -> tuple[str, ...]:
        """The words, with every variable blank."""
        return tuple("" if token.is_variable else token.text for token in self.all_tokens)

    @cached_property
    def uses(self) -> frozenset[str]:
        return frozenset(word.removeprefix(".") for word in self.shape)


@dataclass(frozen=True, eq=False)
class Drop:
    """Leaves a step out."""

    step: Step


@dataclass(frozen=True, eq=False)
class Insert:
    """Gives a step a new child, before the child `next` or else last."""

    step: Step
    next: Step | None
    new: Step


@dataclass(frozen=True, eq=False)
class Reword:
    """Puts other tokens in place of some of a step's own."""

    step: Step
    start: int
    end: int
    new: tuple[Token, ...]
    space_after: str


@dataclass(frozen=True, eq=False)
class Stop:
    """Gives a step the full stop that it lacks."""

    step: Step
    new: str


Hunk = Drop | Insert | Reword | Stop


def write(outline: Step, hunks: Iterable[Hunk] = ()) -> str:
    """The text of a cell after these hunks. Its outline was read with a line break put before it."""
    by_step = defaultdict[Step, list[Hunk]](list)
    for hunk in hunks:
        by_step[hunk.step].append(hunk)

    def written(step: Step) -> str:
        own = by_step.get(step, ())
        text, count = _reworded(step.tokens, [h for h in own if isinstance(h, Reword)]) + step.remark, 0
        for child in (*step.children, None):
            for hunk in own:
                if isinstance(hunk, Insert) and hunk.next is child:
                    space = _space_within(step)
                    text, count = text + _joint(step, count) + space + plain(hunk.new, space), count + 1
            text += child.above if child else ""
            if child and not any(isinstance(hunk, Drop) for hunk in by_step.get(child, ())):
                text, count = (
                    text + _joint(step, count, child.joint) + child.space + written(child),
                    count + 1,
                )
        return text + next((h.new for h in own if isinstance(h, Stop)), step.stop) + step.below

    return written(outline).removeprefix("\n")


def plain(step: Step, space: str = "\n") -> str:
    """A step without its comments, laid out afresh. `space` is the line break and the indent before it."""
    inner = space + (INDENT if step.tokens else "")
    own = "".join((" " if token.space else "") + token.text for token in step.tokens)
    children = (_joint(step, n) + inner + plain(child, inner) for n, child in enumerate(step.code))
    return own + "".join(children) + step.stop[-1:]


def _joint(parent: Step, index: int, own: str = "") -> str:
    wanted = parent.joints[index > 0] if parent.joints else ""
    return own if own.endswith(wanted.strip()) else wanted


def _space_within(parent: Step) -> str:
    """A new child is laid out as the last one is."""
    if not parent.tokens:
        return "\n"
    space = parent.children[-1].space if parent.children else parent.space + INDENT
    return space[space.rfind("\n") :] if "\n" in space else " "


def _reworded(tokens: Sequence[Token], hunks: Iterable[Reword]) -> str:
    """The student's own spacing is kept where it can be."""
    result = list(tokens)
    for hunk in sorted(hunks, key=lambda hunk: -hunk.start):
        new, is_exchange = list(hunk.new), bool(hunk.new) and hunk.end > hunk.start
        if is_exchange and new[0].text[0] not in CLOSE_UP and tokens[hunk.start].text[0] not in CLOSE_UP:
            new[0] = new[0]._replace(space=tokens[hunk.start].space)
        if hunk.end < len(result) and not (is_exchange and result[hunk.end].text[0] not in CLOSE_UP):
            result[hunk.end] = result[hunk.end]._replace(space=hunk.space_after)
        result[hunk.start : hunk.end] = new
        for at in {hunk.start, hunk.start + len(new)} - {0, len(result)}:
            if not result[at].space and FUSES.match(result[at - 1].text[-1] + result[at].text[0]):
                result[at] = result[at]._replace(space=" ")
    return "".join(token.space + token.text for token in result)
