"""Aligns a wrong answer with a right one by structure, and lists the hunks that turn the one into the other."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from difflib import get_close_matches
from itertools import count

from rapidfuzz.distance import Indel, Levenshtein, Postfix, Prefix

from grader.languages.outline import Drop, Hunk, Insert, Reword, Step, Stop, Token
from grader.languages.program import reached
from grader.languages.tokens import NESTING

UNLIKE = 0.7
"""Two steps that differ in a greater share of their tokens are not paired, unless they start alike."""
LONGEST_BLOCK = 200
"""Steps past this many in one block are not paired."""

Pair = tuple[Step | None, Step | None]


def own_units(cells: Sequence[Step], names: Collection[str]) -> list[Step]:
    """The top-level steps on which these names depend. A name that is missing may be there, misspelt."""
    units = [unit for cell in cells for unit in cell.code]
    return reached(units, [*names, *_misspelt(units, names).values()])


def defined_in(cells: Sequence[Step]) -> set[str]:
    return {name for cell in cells for unit in cell.code for name in unit.defines}


def is_attempted(cells: Sequence[Step], names: Collection[str], given: Collection[str]) -> bool:
    """Whether a program defines any of these names. One that is `given` in the solution is no misspelling of another."""
    near = _misspelt([unit for cell in cells for unit in cell.code], names).values()
    return bool(own_units(cells, names)) and set(near).isdisjoint(given)


def borrowed(cells: Sequence[Step], donor: Sequence[Step], names: Collection[str]) -> list[Hunk]:
    """The hunks that give a program the donor's definitions, in the program's own names for things."""
    parents = {unit: cell for cell in cells for unit in cell.code}
    own, misspelt = own_units(cells, names), _misspelt(list(parents), names)
    helpers = _helper_names(own, donor, {*names, *misspelt.values()}, list(parents))
    groups: dict[frozenset[str], list[Step]] = {}
    for unit in (_renamed(unit, helpers, variables=False) for unit in donor):
        groups.setdefault(unit.defines, []).append(unit)
    hunks: list[Hunk] = []
    for defines, theirs in groups.items():
        ours = [unit for unit in parents if unit.defines == {misspelt.get(name, name) for name in defines}]
        if not ours:
            first = own[0] if own else None
            hunks += (Insert(parents[first] if first else cells[-1], first, unit) for unit in theirs)
            continue
        cell, following = parents[ours[0]], ours[0]
        for mine, its in _paired(ours, theirs, lambda step: step.shape):
            if mine:
                cell = parents[mine]
                following = (*cell.children, None)[cell.children.index(mine) + 1]  # type: ignore[assignment]
                hunks += differences(mine, _renamed(its, _variable_names(mine, its))) if its else [Drop(mine)]
            elif its:
                hunks.append(Insert(cell, following, its))
    return hunks


def differences(ours: Step, theirs: Step) -> Iterator[Hunk]:
    """The hunks that turn one step into another."""
    yield from _rewordings(ours, theirs.tokens)
    own, other = ours.code, theirs.code
    if (
        not ours.tokens
    ):  # A whole cell may be long, and is mostly the same. One step is kept to insert before.
        old, new = ([step.words for step in its] for its in (own, other))
        start = Prefix.similarity(old, new)
        end = max(Postfix.similarity(old[start:], new[start:]) - 1, 0)
        own, other = own[start : len(own) - end], other[start : len(other) - end]
    pairs = _paired(own, other, lambda step: step.words)
    for at, (mine, its) in enumerate(pairs):
        if mine:
            yield from differences(mine, its) if its else [Drop(mine)]
        elif its:
            yield Insert(ours, next((later for later, _ in pairs[at:] if later), None), its)
    if theirs.stop and not ours.stop:
        yield Stop(ours, theirs.stop[-1])


def size(hunk: Hunk) -> int:
    """How many tokens a hunk changes."""
    match hunk:
        case Drop(step) | Insert(new=step):
            return len(step.words)
        case Reword(_, start, end, new):
            return max(end - start, len(new))
    return 1


def _paired(
    ours: Sequence[Step], theirs: Sequence[Step], words: Callable[[Step], Sequence[str]]
) -> list[Pair]:
    """The alignment of two blocks that changes the fewest tokens, by the usual table of edit distances."""
    ours, rest = ours[:LONGEST_BLOCK], [(step, None) for step in ours[LONGEST_BLOCK:]]
    row: list[tuple[int, tuple[Pair, ...]]] = [(0, ())]
    for its in theirs:
        row.append((row[-1][0] + len(its.words), (*row[-1][1], (None, its))))
    for mine in ours:
        above, row = row, [(row[0][0] + len(mine.words), (*row[0][1], (mine, None)))]
        for at, its in enumerate(theirs):
            ways: list[tuple[int, tuple[Pair, ...], Pair]] = [
                (row[at][0] + len(its.words), row[at][1], (None, its)),
                (above[at + 1][0] + len(mine.words), above[at + 1][1], (mine, None)),
            ]
            distance = Levenshtein.distance(words(mine), words(its))
            is_alike = mine.words[0] == its.words[0] or distance <= UNLIKE * max(
                len(mine.words), len(its.words)
            )
            if is_alike and (mine.joints is None) == (its.joints is None):
                ways.append((above[at][0] + distance, above[at][1], (mine, its)))
            cost, path, pair = min(ways, key=lambda way: way[0])
            row.append((cost, (*path, pair)))
    return [*row[-1][1], *rest]


def _rewordings(step: Step, theirs: Sequence[Token]) -> Iterator[Reword]:
    """Each run of tokens that differs. Runs are joined until their brackets match, so that each can stand alone."""
    old, new = [token.text for token in step.tokens], [token.text for token in theirs]
    spaced = (*(token._replace(space=" " if token.space else "") for token in theirs), Token(""))
    start = first = 0
    for block in Levenshtein.opcodes(old, new).as_matching_blocks():
        removed, added = old[start : block.a], new[first : block.b]
        if block.size and _depth(removed) != _depth(added):
            continue
        if removed or added:
            yield Reword(step, start, block.a, spaced[first : block.b], spaced[block.b].space)
        start, first = block.a + block.size, block.b + block.size


def _depth(words: Sequence[str]) -> int:
    return sum(NESTING.get(word, 0) for word in words)


def _variable_names(ours: Step, theirs: Step) -> dict[str, str]:
    """A name for each of their variables: that of our variable which stands in the same places, if one does."""
    votes = Counter[tuple[str, str]]()
    for block in Indel.opcodes(ours.shape, theirs.shape).as_matching_blocks():
        for at in range(block.size):
            if not ours.shape[block.a + at]:
                is_head = block.a + at < len(ours.tokens) and block.b + at < len(theirs.tokens)
                votes[ours.words[block.a + at], theirs.words[block.b + at]] += 6 if is_head else 1
    own, other = _surroundings(ours), _surroundings(theirs)
    for mine, around in own.items():
        for its, about in other.items():
            votes[mine, its] += (around & about).total()
    names: dict[str, str] = {}
    for (mine, its), number in votes.most_common():
        if number and its not in names and mine not in names.values() and mine not in theirs.uses:
            names[its] = mine
    for its in (its for its in other if its not in names):
        taken = {*ours.words, *theirs.uses, *names.values()}
        names[its] = next(name for n in count(1) if (name := f"{its}{n if n > 1 else ''}") not in taken)
    return names


def _surroundings(unit: Step) -> dict[str, Counter[tuple[str, ...]]]:
    """For each variable, the words that stand before it and after it."""
    found: dict[str, Counter[tuple[str, ...]]] = {}
    for step in unit.walk():
        shape = ("\n", *step.shape[: len(step.tokens)], "\n")
        for at, token in enumerate(step.tokens):
            if token.is_variable:
                near = [("before", shape[at]), ("after", shape[at + 2]), (shape[1], *shape[at : at + 3])]
                found.setdefault(token.text, Counter()).update(near)
    return found


def _helper_names(
    own: Sequence[Step], donor: Sequence[Step], fixed: Collection[str], everything: Sequence[Step]
) -> dict[str, str]:
    """Our names for those of their helpers that are much like one of ours."""
    ours, theirs = _shapes(own), _shapes(donor)
    known = {*fixed, *(name for unit in everything for name in unit.defines if name in theirs)}
    pairs = sorted(
        (Levenshtein.normalized_distance(ours[mine], theirs[its]), mine, its)
        for mine in ours.keys() - known
        for its in theirs.keys() - known
    )
    names: dict[str, str] = {}
    for distance, mine, its in pairs:
        if distance < UNLIKE and its not in names and mine not in names.values():
            names[its] = mine
    return names


def _shapes(units: Sequence[Step]) -> dict[str, tuple[str, ...]]:
    shapes: dict[str, tuple[str, ...]] = {}
    for unit in (unit for unit in units if unit.joints):
        shapes |= {name: shapes.get(name, ()) + unit.shape for name in unit.defines}
    return shapes


def _misspelt(units: Sequence[Step], names: Collection[str]) -> dict[str, str]:
    """A near name that differs only in its last letter is most likely another answer, as tree_b is to tree_a."""
    defined = {name for unit in units for name in unit.defines}
    return {
        name: near
        for name in sorted(set(names) - defined)
        for near in get_close_matches(name, sorted(defined - set(names)), 1, 0.85)
        if near[:-1] != name[:-1]
    }


def _renamed(step: Step, names: Mapping[str, str], *, variables: bool = True) -> Step:
    if not names:
        return step
    tokens = tuple(
        token._replace(text=names[token.text])
        if token.is_variable == variables and token.text in names
        else token
        for token in step.tokens
    )
    return replace(
        step,
        tokens=tokens,
        children=tuple(_renamed(child, names, variables=variables) for child in step.children),
        defines=step.defines if variables else frozenset(names.get(name, name) for name in step.defines),
    )
