"""Finds trees for the reading table in running text, as Weka's lines or as nested dictionaries."""

import ast
import re
from contextlib import suppress
from typing import Any

from reference.names import fold, match

from ..reading.answers import DOMAINS

BRANCH = re.compile(
    r"^[| \t]{0,80}([A-Za-z_ -]{4,20}?) ?==? ?([A-Za-z_ -]{2,12}?) ?(?:: ?(\w+)(?: ?\([\d./]+\))?)?:? ?$"
)
FEATURES = set(map(fold, DOMAINS))
STRAIGHT_QUOTES = str.maketrans("\u201c\u201d\u2018\u2019", "\"\"''")
LONGEST = 5000


def find_trees(text: str) -> list[Any]:
    """Each tree as nested dictionaries."""
    return [*_from_lines(text), *_from_dictionaries(text.translate(STRAIGHT_QUOTES))]


def _from_lines(text: str) -> list[Any]:
    """A PDF loses indentation. But every test has all its values, so the order of the lines gives the shape."""
    trees: list[Any] = []
    path: list[tuple[str, dict[str, Any]]] = []  # The tests that still await a branch.
    under: tuple[dict[str, Any], str] | None = None  # The branch that awaits its subtree.
    for line in filter(str.strip, text.split("\n")):
        found = BRANCH.match(" ".join(line.split()))
        if not found or fold(found[1]) not in FEATURES:
            path, under = [], None
            continue
        feature, value = match(found[1].strip(), list(DOMAINS), "feature"), found[2].strip()
        if not under:
            while path and (path[-1][0] != feature or _is_whole(*path[-1], value)):
                path.pop()
        if under or not path:
            path.append((feature, {}))
            if under:
                under[0][under[1]] = dict([path[-1]])
            else:
                trees.append(dict([path[-1]]))
        path[-1][1][value] = found[3]
        under = None if found[3] else (path[-1][1], value)
    return [tree for tree in trees if sum(map(len, tree.values())) > 1]


def _is_whole(feature: str, branches: dict[str, Any], value: str) -> bool:
    return len(branches) >= len(DOMAINS[feature]) or fold(value) in map(fold, branches)


def _from_dictionaries(text: str) -> list[Any]:
    trees, end = [], 0
    for start in list(re.finditer(r"""\{\s{0,80}["']([\w -]{4,20})["']\s?:""", text))[:200]:
        if start.start() < end or fold(start[1]) not in FEATURES:
            continue
        depth = 0
        for brace in re.finditer("[{}]", text[start.start() : start.start() + LONGEST]):
            depth += 1 if brace[0] == "{" else -1
            if depth == 0:
                end = start.start() + brace.end()
                with suppress(MemoryError, RecursionError, SyntaxError, TypeError, ValueError):
                    trees.append(ast.literal_eval(text[start.start() : end]))
                break
    return trees
