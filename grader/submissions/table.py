"""A sheet that someone saved. It can be written back with some cells changed and all else as it came."""

import codecs
import csv
import io
import re
import unicodedata
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from grader.decoding import decode
from grader.errors import InputError
from grader.submissions.workbook import sheets_as_csv

MOST_MB = 100
HEADER_WITHIN = 30
MARKS = (codecs.BOM_UTF8, "utf_8"), (codecs.BOM_UTF16_LE, "utf_16_le"), (codecs.BOM_UTF16_BE, "utf_16_be")


@dataclass
class Line:
    """A record, and the text that it was read from."""

    number: int
    cells: list[str]
    text: str

    def __getitem__(self, column: int | None) -> str:
        """A cell without spaces and invisible marks round it. There is nothing in a column that is not there."""
        cell = self.cells[column] if column is not None and column < len(self.cells) else ""
        return unicodedata.normalize("NFC", re.sub("[\u200b\u200e\u200f\ufeff]", "", cell)).strip()


@dataclass
class Table:
    """All the lines of a sheet, with the place of its header among them."""

    path: Path
    lines: list[Line]
    header_at: int
    delimiter: str
    mark: bytes
    encoding: str
    is_workbook: bool

    @property
    def header(self) -> Line:
        return self.lines[self.header_at]

    @property
    def rows(self) -> list[Line]:
        """The lines below the header that are not blank."""
        return [line for line in self.lines[self.header_at + 1 :] if "".join(line.cells).strip()]

    def column(self, *headings: str) -> int | None:
        """The column under the first of these headings that there is. Case and punctuation are ignored."""
        keys = list(map(heading_key, self.header.cells))
        for key in map(heading_key, headings):
            if keys.count(key) > 1:
                twice = self.header[keys.index(key)]
                raise InputError(f"{self.path} has two columns called '{twice}'. Remove or rename one.")
            if key in keys:
                return keys.index(key)
        return None

    def put(self, line: Line, column: int, value: str) -> None:
        """Change one cell, and leave the text of the others as it is."""
        cells, end = self._written(line, column)
        quoted = cells[column].startswith('"') or re.search(rf'["\r\n{re.escape(self.delimiter)}]', value)
        cells[column] = '"' + value.replace('"', '""') + '"' if quoted else value
        line.text = self.delimiter.join(cells) + end

    def only(self, rows: Sequence[Line], columns: Sequence[int]) -> "Table":
        """The header and some rows, with some of their cells."""
        lines, (_, end) = [], self._written(self.header, 0)
        for line in self.header, *rows:
            cells, _ = self._written(line, max(columns))
            text = self.delimiter.join(cells[at] for at in columns) + end
            lines.append(Line(line.number, [line[at] for at in columns], text))
        return replace(self, lines=lines, header_at=0)

    def _written(self, line: Line, last: int) -> tuple[list[str], str]:
        """The text of each cell, at least up to a column, and the line's ending."""
        body, delimiter = line.text.rstrip("\r\n"), re.escape(self.delimiter)
        cells = re.findall(
            rf'( *"(?:[^"]|"")*+"[^{delimiter}]*|[^{delimiter}]*){delimiter}', body + self.delimiter
        )
        return cells + [""] * (last + 1 - len(cells)), line.text[len(body) :]

    def __bytes__(self) -> bytes:
        return self.mark + "".join(line.text for line in self.lines).encode(
            self.encoding, "xmlcharrefreplace"
        )


def heading_key(heading: str) -> str:
    return re.sub(r"[\W_]", "", heading).casefold()


def read_table(path: Path, needed: set[str], wanted: str, usual: Collection[str] = ()) -> Table:
    """Read a sheet, whatever its separator.

    Its header has one of the `needed` keys. Of such lines, it is the first that has most of those and the `usual` ones.
    """
    data = _read(path)
    csv.field_size_limit(
        max(csv.field_size_limit(), MOST_MB << 20)
    )  # A cell may hold a whole typed submission.
    if is_workbook := data.startswith(b"PK\x03\x04"):
        texts, mark, encoding = sheets_as_csv(path, data, MOST_MB << 20), b"", "utf_8"
    else:
        text, encoding = decode(data)
        if "\0" in text:
            raise InputError(
                f"{path} is not a text file or an .xlsx workbook. Open it, and save the sheet as CSV."
            )
        texts = {"": text}
        mark, encoding = next((pair for pair in MARKS if data.startswith(pair[0])), (b"", encoding))
    found = {title: header for title, text in texts.items() if (header := _header(path, text, needed, usual))}
    if not found:
        raise InputError(f"{path} has no line of headings that can be used. {wanted}")
    if len(found) > 1:
        raise InputError(
            f"{path} lists students on several sheets: {', '.join(found)}. Save the one to use on its own."
        )
    [(title, (at, delimiter))] = found.items()
    return Table(
        path,
        list(_lines(path, texts[title], delimiter, strict=True)),
        at,
        delimiter,
        mark,
        encoding,
        is_workbook,
    )


def _header(path: Path, text: str, needed: set[str], usual: Collection[str]) -> tuple[int, str] | None:
    """The place of the header among the lines, and the separator."""
    headers = [
        (len(line.cells) == 1, -len(keys & {*needed, *usual}), at, -len(line.cells), delimiter)
        for delimiter in ",;\t|"
        for at, line in zip(range(HEADER_WITHIN), _lines(path, text, delimiter, strict=False), strict=False)
        if (keys := set(map(heading_key, line.cells))) & needed
    ]
    if not headers:
        return None
    *_, at, _, delimiter = min(headers)
    return at, delimiter


def _read(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read((MOST_MB << 20) + 1)
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}. Check its name.") from None
    if len(data) > MOST_MB << 20:
        raise InputError(
            f"{path} is over the limit of {MOST_MB} MB for a sheet. Check that it is the right file."
        )
    return data


def _lines(path: Path, text: str, delimiter: str, *, strict: bool) -> Iterator[Line]:
    physical = list(io.StringIO(text, newline=""))
    reader, start = csv.reader(physical, delimiter=delimiter, skipinitialspace=True), 0
    try:
        for cells in reader:
            line = Line(start + 1, cells, "".join(physical[start : reader.line_num]))
            if strict and reader.line_num - start > 1 and line.text.count('"') % 2:
                raise csv.Error("a quotation mark is not closed")
            yield line
            start = reader.line_num
    except csv.Error as error:
        if strict:
            raise InputError(f"{path}, line {start + 1}: {error}. Correct it, and save it again.") from None
