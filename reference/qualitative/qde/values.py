"""Qualitative variables and their values.

A magnitude is a whole number that counts outwards from zero: landmarks are even, and the intervals between them
odd. So magnitudes compare as the quantities do, and have their signs.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import product
from typing import NamedTuple, TypeAlias

from reference.errors import InputError, suggest

DEC, STD, INC = -1, 0, 1
DIRECTIONS = {DEC: "dec", STD: "std", INC: "inc"}
SIGNED, NOT_NEGATIVE = ("-inf", "0", "inf"), ("0", "inf")


class Value(NamedTuple):
    magnitude: int
    direction: int

    @property
    def at_landmark(self) -> bool:
        return self.magnitude % 2 == 0


State: TypeAlias = tuple[Value, ...]
"""A value for each of some variables, in their order."""
Behaviour: TypeAlias = tuple[State, ...]
"""The states at a time point, in the interval after it, at the next point, and so on."""


@dataclass(frozen=True)
class Variable:
    """``landmarks`` rise, and include ``0``. Without an infinite one at an end, the variable is bounded there.

    >>> level = Variable("La", ("0", "la0", "inf"), "m")
    >>> level.value("0..la0/dec"), level.text(Value(2, INC))
    (Value(magnitude=1, direction=-1), 'la0/inc')
    """

    name: str
    landmarks: tuple[str, ...] = SIGNED
    unit: str = ""
    meaning: str = field(default="", compare=False)
    """What a hidden variable stands for, such as ``La-Lb``, if that is known."""

    def __post_init__(self) -> None:
        marks = self.landmarks
        if "0" not in marks or len(set(marks)) < len(marks) or "-inf" in marks[1:] or "inf" in marks[:-1]:
            raise InputError(
                f"The landmarks of {self.name!r} must rise, and include 0 once, as in: -inf, 0, top, inf. "
                f"They are: {', '.join(marks)}."
            )

    def position(self, landmark: str) -> int:
        if landmark not in self.landmarks:
            raise InputError(
                f"{self.name!r} has no landmark {landmark!r}. {suggest(landmark, self.landmarks)}"
            )
        return 2 * (self.landmarks.index(landmark) - self.landmarks.index("0"))

    @property
    def magnitudes(self) -> range:
        """Infinite landmarks only bound intervals."""
        low, high = self.landmarks[0], self.landmarks[-1]
        return range(self.position(low) + (low == "-inf"), self.position(high) + (high != "inf"))

    @property
    def values(self) -> list[Value]:
        return [Value(*pair) for pair in product(self.magnitudes, DIRECTIONS)]

    def magnitude_text(self, magnitude: int) -> str:
        place = self.landmarks.index("0") + magnitude // 2
        text = "..".join(self.landmarks[place : place + 1 + magnitude % 2])
        return {"0..inf": "+", "-inf..0": "-"}.get(text, text)

    def text(self, value: Value) -> str:
        return f"{self.magnitude_text(value.magnitude)}/{DIRECTIONS[value.direction]}"

    def value(self, text: str) -> Value:
        known = {self.text(value): value for value in self.values}
        plain = re.sub(r"^-inf\.\.0/", "-/", re.sub(r"^0\.\.inf/", "+/", "".join(text.split())))
        magnitude, _, direction = plain.rpartition("/")
        if (value := known.get(f"{magnitude}/{direction.lower()}")) is None:
            raise InputError(
                f"{text!r} is not a value of {self.name!r}, whose landmarks are {', '.join(self.landmarks)}. "
                f"{suggest(plain, known)}"
            )
        return value


def state(variables: Sequence[Variable], text: str) -> State:
    """Read values that are separated by spaces, such as ``+/dec 0/inc``."""
    if len(words := text.split()) != len(variables):
        raise InputError(
            f"A state has a value for each of {len(variables)} variables, but {text!r} has {len(words)}."
        )
    return tuple(variable.value(word) for variable, word in zip(variables, words, strict=True))


def state_text(variables: Sequence[Variable], values: State) -> str:
    return " ".join(variable.text(value) for variable, value in zip(variables, values, strict=True))
