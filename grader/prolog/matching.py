"""Decides whether two terms are alike: the same but for names, order or rounding, as far as those are free."""

import math
from collections import Counter
from collections.abc import Collection, Hashable, Iterator, Sequence
from fractions import Fraction
from typing import TypedDict, Unpack

from grader.authoring.checks import Undecided
from grader.languages.prolog.answers import constraints_of
from grader.languages.prolog.terms import Compound, Opaque, PartialList, Term, Variable, renamed, subterms

STEPS = 200_000
"""How many pairs of items may be tried in matching unordered lists."""

Renaming = frozenset[tuple[Term, Term]]


class Likeness(TypedDict, total=False):
    """What may differ between terms that are alike, besides the names of variables. `alike` describes each key."""

    tolerance: float
    by_value: bool
    unordered: bool | Collection[int]
    known: Term


def alike(one: Term, other: Term, **likeness: Unpack[Likeness]) -> bool:
    """Whether two terms are the same, up to a one-to-one renaming of variables.

    Args:
        one: A term.
        other: Another term.
        **likeness: Keywords that allow other differences.

    Keywords:
        tolerance: How far floats may differ, relatively or absolutely. It is 1e-9 by default.
        by_value: Whether `2` and `2.0` are alike, and a rational and a float.
        unordered: `True` if the items of every list may come in any order, or the depths at which they may,
            such as `[1]` for the outermost list.
        known: A term, usually the case. An atom that is not in it is an invented symbol, which may have any
            other new name.

    Example:
        >>> from grader.prolog import Variable, alike
        >>> alike((Variable("X"), 2), (Variable("Y"), 2.0), by_value=True)
        True
        >>> alike(("a", "new1"), ("z", "a"), unordered=True, known=("a",))
        True
    """
    return alike_in_turn((one,), (other,), **likeness)


def alike_in_turn(ones: Sequence[Term], others: Sequence[Term], **likeness: Unpack[Likeness]) -> bool:
    """Whether the arguments of two answers are alike, and their residual constraints too, under one renaming."""
    count, matcher = len(ones), _Matcher(**likeness)
    if count != len(others):
        return False
    ones, others = (_anonymous((*answer, *constraints_of(answer))) for answer in (ones, others))
    ways = matcher.in_turn(ones[:count], others[:count], frozenset(), 1)
    if len(ones) > count or len(others) > count:
        ways = (
            way for names in ways for way in _Matcher().in_any_order(ones[count:], others[count:], names, 1)
        )
    return next(ways, None) is not None


def _anonymous(terms: Sequence[Term]) -> Sequence[Term]:
    """Terms with `_` for each variable that occurs once, as Prolog writes them."""
    counts = Counter(part for part in subterms(tuple(terms)) if isinstance(part, Variable))
    names = {variable: Variable("_") for variable, count in counts.items() if count == 1}
    return [renamed(term, names) for term in terms] if names else terms


class _Matcher:
    """Each method yields the ways to extend a renaming under which its terms are alike."""

    def __init__(
        self,
        *,
        tolerance: float = 1e-9,
        by_value: bool = False,
        unordered: bool | Collection[int] = False,
        known: Term | None = None,
    ) -> None:
        self._tolerance, self._by_value, self._unordered = tolerance, by_value, unordered
        self._known = None if known is None else {atom for atom in subterms(known) if isinstance(atom, str)}
        self._steps = 0

    def in_turn(
        self, ones: Sequence[Term], others: Sequence[Term], names: Renaming, depth: int
    ) -> Iterator[Renaming]:
        # A stack of its own, because a list may be longer than Python's is deep.
        ways = [iter([names])] if len(ones) == len(others) else []
        while ways:
            if (found := next(ways[-1], None)) is None:
                ways.pop()
            elif (matched := len(ways) - 1) == len(ones):
                yield found
            else:
                ways.append(self._terms(ones[matched], others[matched], found, depth))

    def _terms(self, one: Term, other: Term, names: Renaming, depth: int) -> Iterator[Renaming]:
        match one, other:
            case tuple(ones), tuple(others):
                lists = self.in_any_order if self._is_unordered(depth) else self.in_turn
                yield from lists(ones, others, names, depth + 1)
            case Compound(name, ones), Compound(other_name, others) if name == other_name:
                yield from self.in_turn(ones, others, names, depth)
            case PartialList(ones, tail), PartialList(others, other_tail):
                yield from self.in_turn((*ones, tail), (*others, other_tail), names, depth + 1)
            case _ if self._is_free(one) and self._is_free(other) and type(one) is type(other):
                if Variable("_") in (one, other):
                    yield from [names] if one == other else []  # Each `_` is a variable that occurs once.
                elif all((a == one) == (b == other) for a, b in names):
                    yield names | {(one, other)}
            case _ if self._same_constant(one, other):
                yield names

    def in_any_order(
        self, ones: Sequence[Term], others: Sequence[Term], names: Renaming, depth: int
    ) -> Iterator[Renaming]:
        shapes, other_shapes = ([self._shape(item, depth) for item in items] for items in (ones, others))
        if Counter(shapes) != Counter(other_shapes):
            return
        fewest_choices = sorted(range(len(ones)), key=lambda index: shapes.count(shapes[index]))

        def choices(taken: frozenset[int], so_far: Renaming) -> Iterator[tuple[frozenset[int], Renaming]]:
            index = fewest_choices[len(taken)]
            free = (n for n, shape in enumerate(other_shapes) if shape == shapes[index] and n not in taken)
            for place in {repr(others[n]): n for n in free}.values():
                self._steps += 1
                if self._steps > STEPS:
                    raise Undecided("There are too many ways to match this answer with a right one.")
                for found in self._terms(ones[index], others[place], so_far, depth):
                    yield taken | {place}, found

        ways, seen = [iter([(frozenset[int](), names)])], set()
        while ways:
            if (state := next(ways[-1], None)) is None:
                ways.pop()
            elif state not in seen:
                seen.add(state)
                if len(state[0]) == len(ones):
                    yield state[1]
                else:
                    ways.append(choices(*state))

    def _shape(self, term: Term, depth: int) -> Hashable:
        """What terms that are alike have in common, whatever the renaming."""
        match term:
            case tuple(items):
                inner = [self._shape(item, depth + 1) for item in items]
                return frozenset(Counter(inner).items()) if self._is_unordered(depth) else ("[]", *inner)
            case Compound(name, arguments):
                return name, *(self._shape(argument, depth) for argument in arguments)
        loose = isinstance(term, float | PartialList) or (self._by_value and isinstance(term, int | Fraction))
        return None if loose or self._is_free(term) else term

    def _is_unordered(self, depth: int) -> bool:
        return self._unordered if isinstance(self._unordered, bool) else depth in self._unordered

    def _is_free(self, term: Term) -> bool:
        invented = self._known is not None and isinstance(term, str) and term not in self._known
        return invented or isinstance(term, Variable)

    def _same_constant(self, one: Term, other: Term) -> bool:
        if not (isinstance(one, int | float | Fraction) and isinstance(other, int | float | Fraction)):
            return one == other and not isinstance(one, Opaque)
        floats = isinstance(one, float) + isinstance(other, float)
        if not floats:
            return one == other
        try:
            near = math.isclose(one, other, rel_tol=self._tolerance, abs_tol=self._tolerance)
            return (floats == 2 or self._by_value) and (near or (math.isnan(one) and math.isnan(other)))
        except OverflowError:  # An integer beyond every float.
            return False
