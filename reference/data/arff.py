"""Weka's ARFF files: dense and sparse rows, row weights, dates, strings and quoting."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, islice
from typing import NamedTuple

import numpy as np

from reference.data.cells import LineError, convert, declared_column, number, require_distinct, require_width
from reference.data.dataset import Attribute, Dataset, Floats, Kind
from reference.data.dates import ISO_PATTERN, java_date_parser
from reference.errors import InputError
from reference.names import MISSING

_TOKEN = re.compile(r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|%.*|[{}'"]|[^\s,{}%'"]+""")
_ESCAPES = {"n": "\n", "r": "\r", "t": "\t"}

# Quoted, these three are ordinary text. A prefix that no line can hold keeps them apart from the bare ones.
_QUOTED = {text: "\n" + text for text in (MISSING, "{", "}")}
_UNQUOTED = {marked: text for text, marked in _QUOTED.items()}

_KINDS: dict[str, Kind] = {
    "numeric": "numeric",
    "real": "numeric",
    "integer": "numeric",
    "date": "date",
    "string": "string",
    "relational": "relational",
}


class _Rows(NamedTuple):
    lines: list[int]
    cells: list[str]  # end to end
    weights: list[float]


@dataclass
class _Column:
    attribute: Attribute
    parse_date: Callable[[str], float] | None = None
    texts: dict[str, int] = field(default_factory=dict)

    @property
    def omitted(self) -> str:
        """What a sparse row means by leaving this column out."""
        return (
            self.attribute.labels[0]
            if self.attribute.labels
            else "0"
            if self.attribute.kind == "numeric"
            else ""
        )

    def read(self, cells: Sequence[str], lines: Sequence[int]) -> Floats:
        if self.attribute.kind in ("numeric", "nominal"):
            return declared_column(self.attribute, cells, lines)
        return convert(self.attribute.name, cells, lines, self._parse)

    def _parse(self, cell: str) -> float:
        if self.parse_date:
            return self.parse_date(cell) if cell else 0.0
        return self.texts.setdefault(cell, len(self.texts))

    def finished(self) -> Attribute:
        return replace(self.attribute, labels=tuple(map(_text, self.attribute.labels or self.texts)))


def parse_arff(text: str) -> Dataset:
    """The last attribute is the class."""
    lines: Iterator[tuple[int, str]] = enumerate(text.split("\n"), 1)
    columns, first_row = _header(lines)
    lines = chain(first_row, lines)
    omitted = [column.omitted for column in columns]
    blocks, weights = [np.empty((len(columns), 0))], list[float]()
    # In blocks, because a cell takes eight times more memory as text than as a number.
    while block := list(islice(lines, 512)):
        numbers, cells, block_weights = _plain_rows(block, len(columns)) or _rows(block, omitted)
        blocks.append(np.array([c.read(cells[i :: len(columns)], numbers) for i, c in enumerate(columns)]))
        weights += block_weights
    attributes = tuple(column.finished() for column in columns)
    return Dataset(attributes, np.concatenate(blocks, axis=1).T, np.array(weights), len(columns) - 1)


def _header(lines: Iterator[tuple[int, str]]) -> tuple[list[_Column], list[tuple[int, str]]]:
    """The columns, and any row that is on the ``@data`` line."""
    columns: list[_Column] = []
    names: set[str] = set()
    inside_relation = False
    for line, text in lines:
        keyword, *rest = _tokens(text, line) or [""]
        keyword = keyword.lower()
        if inside_relation:
            inside_relation = not (keyword == "@end" and rest == [columns[-1].attribute.name])
        elif keyword == "@attribute":
            columns.append(_declaration(rest, line))
            if (name := columns[-1].attribute.name) in names:
                require_distinct([name, name], "attribute", line)
            names.add(name)
            inside_relation = columns[-1].attribute.kind == "relational"
        elif keyword == "@data":
            if not columns:
                raise LineError(line, "no attribute is declared. Put @attribute lines before @data.")
            return columns, [(line, re.split("(?i)@data", text, maxsplit=1)[1])] if rest else []
        elif keyword not in ("", "@relation"):
            raise LineError(line, f"expected @relation, @attribute or @data but found {keyword[:40]!r}.")
    raise InputError(
        "there is no @data line. An ARFF file declares its attributes, then has @data and the rows."
    )


def _declaration(tokens: list[str], line: int) -> _Column:
    if len(tokens) < 2:
        raise LineError(line, "an attribute needs a name and a type, as in: @attribute age numeric")
    name, kind, *rest = _text(tokens[0]), *tokens[1:]
    if kind == "{":
        if rest[-1:] != ["}"]:
            raise LineError(line, f"the labels of {name!r} must end with }} on the same line.")
        labels = tuple(_QUOTED.get(label, label) for label in rest[:-1])
        require_distinct([_text(label) for label in labels], "label", line)
        return _Column(Attribute(name, "nominal", labels))
    if kind.lower() not in _KINDS:
        raise LineError(
            line,
            f"{name!r} has the unknown type {kind!r}. Use numeric, date, string or {{labels}}, "
            "and quote a name that holds a space.",
        )
    attribute = Attribute(name, _KINDS[kind.lower()])
    try:
        return _Column(
            attribute, java_date_parser(" ".join(rest) or ISO_PATTERN) if attribute.kind == "date" else None
        )
    except ValueError as error:
        raise LineError(line, str(error)) from None


def _plain_rows(block: list[tuple[int, str]], width: int) -> _Rows | None:
    """Split all the lines at once, if each is a full row with no quotes, braces or comment."""
    numbers, texts = zip(*block, strict=True)
    if any(mark in "".join(texts) for mark in "{}%'\""):
        return None
    cells = " % ".join([*texts, ""]).replace(",", " ").split()
    if len(cells) != len(block) * (width + 1) or cells[width :: width + 1].count("%") != len(block):
        return None
    del cells[width :: width + 1]
    return _Rows(list(numbers), cells, [1.0] * len(block))


def _rows(block: list[tuple[int, str]], omitted: list[str]) -> _Rows:
    rows = _Rows([], [], [])
    for line, text in block:
        cells, weight = _tokens(text, line), 1.0
        if len(cells) > 3 and cells[-3] == "{" and cells[-1] == "}":
            cells, weight = cells[:-3], _weight(cells[-2], line)
        if cells[:1] == ["{"]:
            cells = _expanded(cells, omitted, line)
        if cells:
            require_width(cells, len(omitted), line)
            rows.lines.append(line)
            rows.cells.extend(cells)
            rows.weights.append(weight)
    return rows


def _weight(text: str, line: int) -> float:
    try:
        if (weight := number(text)) >= 0:
            return weight
    except ValueError:
        pass
    raise LineError(line, f"a row's weight must be a number from 0 up, not {text!r}.")


def _expanded(tokens: list[str], omitted: list[str], line: int) -> list[str]:
    if tokens[-1] != "}" or len(tokens) % 2:
        raise LineError(line, "a sparse row is pairs of index and value in braces, as in {0 1.5, 3 yes}.")
    cells, last = omitted.copy(), -1
    for index, value in zip(tokens[1:-1:2], tokens[2:-1:2], strict=True):
        if not (index.isdecimal() and last < int(index) < len(cells)):
            raise LineError(
                line, f"the index {index!r} is out of place. Indices rise from 0 to {len(cells) - 1}."
            )
        last = int(index)
        cells[last] = value
    return cells


def _tokens(text: str, line: int) -> list[str]:
    tokens = []
    for token in _TOKEN.findall(text):
        if token[0] == "%":
            break
        if token[0] in "'\"":
            if len(token) == 1:
                raise LineError(
                    line,
                    f"a {token} is never closed. Inside a value, write it as \\{token} and quote the value.",
                )
            token = token[1:-1]
            if "\\" in token:
                token = re.sub(r"\\(.)", lambda escape: _ESCAPES.get(escape[1], escape[1]), token)
            token = _QUOTED.get(token, token)
        tokens.append(token)
    return tokens


def _text(token: str) -> str:
    return _UNQUOTED.get(token, token)
