"""Trees as indented text, in Weka's style."""

import json
import math
import re
from collections.abc import Callable
from typing import cast

from reference import numerals
from reference.errors import InputError
from reference.trees.tree import Condition, Operator, Tree, assemble

LONGEST_BRANCH = 2000

_QUOTED = r'"(?:[^"\\]|\\.)*"'
_WEIGHT = r"\d{1,99}(?:[.,]\d+)?(?:E-\d+|E\d\d?)?"
_COUNTS = re.compile(rf"\s+\(({_WEIGHT})(?:/({_WEIGHT}))?\)$")
# Weka puts spaces round the operator, and a name may then hold = or >. People may leave them out.
_TESTS = [
    re.compile(rf'({_QUOTED}|[^"].*?){space}(!=|<=|==?|>|≤|≠){space}(.*)') for space in (r"\s+", r"\s*")
]
_LEAVES = [
    re.compile(rf'({_QUOTED}|[^"].*?|)\s*{colon}({_QUOTED}|(?:(?!{colon}).)+)') for colon in (r":\s+", ":")
]
_OPERATORS = {"==": "=", "≤": "<=", "≠": "!="}
_HEADING = re.compile(r"(J48 (un)?pruned tree|Id3)\s*(-{5,})?")
_FOOTER = re.compile(r"Number of Leaves|Size of the tree|Time taken|=== ")
_AWKWARD = re.compile(
    r'^$|^[\s"|#`]|\s$|:|[^\S ]|\s(!=|<=|==?|>|≤|≠)(\s|$)|^(!=|<=|==?|>|≤|≠)(\s|$)|(^|\s)\([\d.,/E-]+\)$'
)


def to_text(tree: Tree) -> str:
    """Text that ``from_text`` reads back exactly: thresholds in full, and awkward names in double quotes."""
    return write_text(tree, name=_quoted, number=numerals.exact)


def write_text(tree: Tree, name: Callable[[str], str], number: Callable[[float], str]) -> str:
    def ending(node: Tree) -> str:
        if not node.is_leaf:
            return ""
        if node.weight is None:
            return f": {name(node.label)}"
        errors = f"/{numerals.count(node.errors)}" if node.errors else ""
        return f": {name(node.label)} ({numerals.count(node.weight)}{errors})"

    lines = []
    for depth, (feature, operator, value), child in tree.walk():
        shown = name(value) if isinstance(value, str) else number(value)
        lines.append(f"{'|   ' * depth}{name(feature)} {operator} {shown}{ending(child)}")
    return "\n".join(lines) or ending(tree)


def from_text(text: str) -> Tree:
    """Read a tree that is indented by bars or by spaces. It may be the whole of J48's output.

    >>> from_text("Length = long: skips (7.0)\\nLength = short: reads (11.0/2.0)").size
    3
    """
    lines = _tree_lines(text)
    if not lines:
        raise InputError(
            "There is no tree in this text. Write one branch a line, as in: Length = long: skips"
        )
    if len(lines) == 1 and (only := lines[0][1].strip()).startswith(":"):
        return _leaf(f" {only}")[1]
    depths = _depths(lines)
    steps = []
    for (number, line), depth, following in zip(lines, depths, [*depths[1:], 0], strict=True):
        try:
            steps.append((depth, *_branch(re.sub(r"^[\s|]+", "", line), is_leaf=following <= depth)))
        except InputError as error:
            raise InputError(f"Line {number} of the tree, {line.strip()!r}: {error}") from None
    return assemble(steps)


def _tree_lines(text: str) -> list[tuple[int, str]]:
    lines = [(number, line.rstrip()) for number, line in enumerate(text.splitlines(), 1)]
    start = next((number for number, line in lines if _HEADING.fullmatch(line.strip())), 0)
    kept = []
    for number, line in lines[start:]:
        if _FOOTER.match(line.strip()):
            break
        if not re.fullmatch(r"[\s|]*|\s*-{5,}|\s*```\w*", line):
            if len(line.lstrip("| \t")) > LONGEST_BRANCH:
                raise InputError(
                    f"Line {number} of the tree has over {LONGEST_BRANCH:,} characters. Write one branch a line."
                )
            kept.append((number, line))
    return kept


def _depths(lines: list[tuple[int, str]]) -> list[int]:
    margins = [line[: len(line) - len(re.sub(r"^[\s|]+", "", line))] for _, line in lines]
    barred = any("|" in margin for margin in margins)
    open_widths: list[int] = []
    depths = []
    for (number, _), margin in zip(lines, margins, strict=True):
        width = margin.count("|") if barred else len(margin.expandtabs(4))
        if not open_widths or width > open_widths[-1]:
            open_widths.append(width)
        while open_widths and width < open_widths[-1]:
            open_widths.pop()
        if open_widths[-1:] != [width] or (barred and width != open_widths[0] + len(open_widths) - 1):
            raise InputError(f"Line {number} of the tree is indented unlike the other branches of its test.")
        depths.append(len(open_widths) - 1)
    return depths


def _branch(line: str, *, is_leaf: bool) -> tuple[Condition, Tree]:
    test = next(filter(None, (pattern.fullmatch(line) for pattern in _TESTS)), None)
    if not test:
        raise InputError("there is no test. Write feature = value, or use !=, <= or >.")
    feature, operator, rest = test.groups()
    operator = _OPERATORS.get(operator, operator)
    if is_leaf:
        value, leaf = _leaf(rest)
    elif ": " in rest and not re.fullmatch(_QUOTED, rest):
        raise InputError("it ends in a class, yet the next line is indented beneath it.")
    else:
        value, leaf = rest.removesuffix(":").rstrip(), Tree()
    return condition_from(_unquoted(feature), operator, _unquoted(value)), leaf


def condition_from(feature: str, operator: str, value: str) -> Condition:
    if operator in ("=", "!="):
        return Condition(feature, cast(Operator, operator), value)
    try:
        threshold = float(value)
    except ValueError:
        threshold = math.nan
    if not math.isfinite(threshold):
        raise InputError(f"{operator} needs a number after it, not {value!r}. Numeric tests are <= and >.")
    return Condition(feature, cast(Operator, operator), threshold)


def _leaf(text: str) -> tuple[str, Tree]:
    """Split ``value: class (weight/errors)``."""
    weight, errors = None, 0.0
    if counts := _COUNTS.search(text):
        text = text[: counts.start()]
        weight, errors = (float((figure or "0").replace(",", ".")) for figure in counts.groups())
    parts = next(filter(None, (pattern.fullmatch(text) for pattern in _LEAVES)), None)
    if not parts:
        raise InputError("the branch leads nowhere. End it with ': class', or indent a test beneath it.")
    return parts[1], Tree(_unquoted(parts[2].strip()), weight=weight, errors=errors)


def _quoted(name: str) -> str:
    awkward = _AWKWARD.search(name) or not name.isprintable() or _FOOTER.match(name)
    return json.dumps(name, ensure_ascii=not name.isprintable()) if awkward else name


def _unquoted(text: str) -> str:
    try:
        return str(json.loads(text)) if re.fullmatch(_QUOTED, text) else text
    except json.JSONDecodeError:
        return text[1:-1]
