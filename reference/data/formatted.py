"""Numbers and dates as spreadsheets show them, in whichever convention a file uses."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from datetime import datetime
from functools import partial

from reference.data.cells import LineError, number
from reference.data.dataset import Attribute
from reference.data.dates import milliseconds
from reference.data.table import Table
from reference.errors import InputError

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


PARSERS: dict[str, Parser] = {".": with_point, ",": _with_comma}


def decimal_mark(table: Table, texts: Mapping[str, Sequence[str]], usual: str | None = None) -> str:
    """One file has one. The cells that can be read in only one way say which, or else its training set does."""
    joined = "\n".join(map("\n".join, texts.values()))
    if "," not in joined and (table.separator == "," or not re.search(r"\.\d{3}(?!\d)", joined)):
        return "."
    votes: Counter[str] = Counter()
    doubt = None
    for name, cells in texts.items():
        for cell in dict.fromkeys(cells):
            if "," in cell or "." in cell:
                fitting = [mark for mark, parse in PARSERS.items() if parses(parse, cell)]
                if len(fitting) == 1:
                    votes[fitting[0]] += 1
                    if "," not in joined and votes["."] > 100:
                        return "."
                elif fitting and not doubt and _is_in_doubt(cell, cells, table.separator):
                    doubt = name, cell
    if votes:
        return "," if votes[","] > votes["."] else "."
    if doubt and not usual:
        name, cell = doubt
        raise LineError(
            table.lines[texts[name].index(cell)],
            f"in {name!r}, {cell!r} could be thousands or a decimal. Write thousands without the mark, or "
            "give one number a fourth decimal.",
        )
    return usual or "."


def _is_in_doubt(cell: str, column: Sequence[str], separator: str) -> bool:
    """Where commas separate, a point is decimal. Where semicolons do, it seldom is."""
    if separator == ",":
        return False
    # Nothing that writes 1.200 for a decimal would write 950 beside it.
    return "," in cell or separator == ";" or (cell.endswith("0") and any(map(str.isdecimal, column)))


def typed_number(text: str, attribute: Attribute) -> float:
    """A value of a column, as someone types it. It may be written as in the column's file, or plainly.

    >>> typed_number("7,5%", Attribute("rate", decimal_mark=",", in_percent=True))
    7.5
    """
    if attribute.kind == "date" and not parses(number, text):
        return milliseconds(datetime.fromisoformat(text))
    parsers = PARSERS[attribute.decimal_mark], with_point, _with_comma
    value = next((parse for parse in parsers if parses(parse, text)), number)(text)
    if "%" in text and not attribute.in_percent:
        raise InputError(f"{attribute.name} is not in percent in its file. Write {text!r} as the file would.")
    if attribute.in_percent and may_be_a_share(text, value):
        raise InputError(
            f"{attribute.name} is in percent, so write {text} as {100 * value:g}% or as {text}%."
        )
    return value


def may_be_a_share(text: str, value: float) -> bool:
    """Among percentages, 0.8 may mean 80%."""
    return "%" not in text and 0 < abs(value) < 1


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
