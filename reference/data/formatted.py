"""Numbers and dates as spreadsheets show them, in whichever convention a file uses."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Sequence
from datetime import datetime
from functools import partial

from reference.data.cells import LineError, number
from reference.data.dates import milliseconds
from reference.data.table import Table

Parser = Callable[[str], float]

_DATE_LAYOUTS = [
    day + time
    for day in (
        "%Y/%m/%d",
        "%d/%m/%Y",
        "%m/%d/%Y",
        "%d.%m.%Y",
        "%d-%m-%Y",
        "%m-%d-%Y",
        "%d/%m/%y",
        "%m/%d/%y",
        "%d %b %Y",
        "%d-%b-%Y",
        "%d-%b-%y",
        "%d %B %Y",
        "%b %d, %Y",
        "%B %d, %Y",
    )
    for time in ("", " %H:%M", " %H:%M:%S")
]


def parses(parse: Parser, cell: str) -> bool:
    try:
        parse(cell)
    except ValueError:
        return False
    return True


def _formatted_number(cell: str, point: str, group: str) -> float:
    """As a spreadsheet shows it: with groups of thousands, a currency sign, a percent sign, a true minus."""
    text = unicodedata.normalize("NFKC", cell).replace("\N{MINUS SIGN}", "-")
    text = re.sub(r"^(-?)[$€£] ?| ?[$€£%]$", r"\1", text)
    if re.fullmatch(rf"[+-]?[1-9]\d{{0,2}}([{group} ']\d{{3}})+([{point}]\d*)?", text):
        text = re.sub(f"[{group} ']", "", text)
    if group in text:
        raise ValueError(f"{cell!r} does not have {point!r} as its decimal mark, as the other numbers do.")
    return number(text.replace(point, "."))


with_point = partial(_formatted_number, point=".", group=",")
_with_comma = partial(_formatted_number, point=",", group=".")


def number_parser(table: Table, texts: list[Sequence[str]]) -> Parser:
    """One file has one decimal mark. The cells that can be read in only one way say which."""
    if not any("," in "".join(cells) for cells in texts):
        return with_point
    votes: Counter[Parser] = Counter()
    ambiguous = None
    for name, cells in zip(table.names, texts, strict=True):
        for cell in dict.fromkeys(cells):
            if "," in cell or "." in cell:
                fitting = [parse for parse in (with_point, _with_comma) if parses(parse, cell)]
                if len(fitting) == 1:
                    votes[fitting[0]] += 1
                elif fitting and "," in cell and not ambiguous:
                    ambiguous = (table.lines[cells.index(cell)], name, cell)
    if ambiguous and not votes and table.separator != ",":
        line, name, cell = ambiguous
        raise LineError(
            line, f"in {name!r}, {cell!r} could be thousands or a decimal. Write it without the comma."
        )
    return _with_comma if votes[_with_comma] > votes[with_point] else with_point


def date_parser(name: str, cells: Sequence[str], lines: Sequence[int], distinct: list[str]) -> Parser | None:
    """The one layout that fits most of the column, if it looks like dates at all."""
    dated = [cell for cell in distinct if re.search(r"\d[-/. ]\w+[-/., ]+\d\d|\w \d+, \d{4}", cell[:100])]
    if len(dated) * 2 <= len(distinct):
        return None
    parsers: list[Parser] = [lambda cell: milliseconds(datetime.fromisoformat(cell))]
    parsers += [partial(_date, layout) for layout in _DATE_LAYOUTS]
    fits = {parse: sum(parses(parse, cell) for cell in dated) for parse in parsers if parses(parse, dated[0])}
    best = [parse for parse, fit in fits.items() if fit == max(fits.values())]
    for cell in dated if len(best) > 1 else ():
        if len({parse(cell) for parse in best if parses(parse, cell)}) > 1:
            cause = f"in {name!r}, {cell!r} could have the day or the month first. Write dates as 2024-01-31."
            raise LineError(lines[cells.index(cell)], cause)
    return best[0] if best else None


def _date(layout: str, cell: str) -> float:
    return milliseconds(datetime.strptime(cell, layout))
