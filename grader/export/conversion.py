"""Turns a report into another kind of file, since Canvas gives feedback the name of a file that the student sent."""

import io
import re
import warnings
from collections.abc import Callable
from functools import partial
from html.parser import HTMLParser
from textwrap import indent, wrap
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

LINE_WIDTH, PAGE_LINES = 100, 72
BLOCKS = {"p", "div", "tr", "li", "pre", "br", "h1", "h2", "h3", "h4", "section", "table"}
UNSHOWN = {"head", "style", "script", "details"}


def as_text(page: str) -> str:
    """The words of a report, without the student's own source."""
    reader = _Reader()
    reader.feed(page)
    reader.close()
    return "\n".join(reader.lines).strip() + "\n"


def _zipped(page: str) -> bytes:
    with ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr(ZipInfo("feedback.html"), page, ZIP_DEFLATED)
    return packed.getvalue()


def _commented(sign: str, page: str) -> bytes:
    return indent(as_text(page), sign).encode()


def _notebook(page: str) -> bytes:
    from nbformat import v4

    cell = v4.new_markdown_cell(indent(as_text(page), "    "), id="feedback")
    return str(v4.writes(v4.new_notebook(cells=[cell]))).encode()


def _pdf(page: str) -> bytes:
    from matplotlib import rc_context
    from matplotlib.backends.backend_pdf import PdfPages
    from matplotlib.figure import Figure

    lines = [part for line in as_text(page).splitlines() for part in wrap(line, LINE_WIDTH) or [""]]
    content = io.BytesIO()
    # Matplotlib warns of each letter that its font lacks.
    with warnings.catch_warnings(action="ignore"), rc_context({"pdf.fonttype": 42}), PdfPages(content) as pdf:
        for start in range(0, len(lines), PAGE_LINES):
            figure = Figure(figsize=(8.27, 11.69))
            text = "\n".join(lines[start : start + PAGE_LINES])
            figure.text(0.08, 0.95, text, family="DejaVu Sans Mono", size=8, va="top", parse_math=False)
            pdf.savefig(figure)
    return content.getvalue()


FORMATS: dict[str, Callable[[str], bytes]] = {
    **dict.fromkeys([".html", ".htm"], str.encode),
    ".zip": _zipped,
    **dict.fromkeys([".txt", ".md"], partial(_commented, "")),
    **dict.fromkeys([".pl", ".pro", ".b", ".f", ".n"], partial(_commented, "% ")),
    ".py": partial(_commented, "# "),
    ".ipynb": _notebook,
    ".pdf": _pdf,
}
"""How a report is written under each ending. The best come first."""


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.lines: list[str] = []
        self._text, self._unshown, self._is_preformatted = "", 0, False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._unshown += tag in UNSHOWN
        if tag in BLOCKS:
            self._end_block()
        if tag == "h2" and not self._unshown:
            self.lines.append("")
        self._is_preformatted |= tag == "pre"

    def handle_endtag(self, tag: str) -> None:
        self._unshown -= tag in UNSHOWN
        if tag in BLOCKS:
            self._end_block()
        if tag in ("td", "th"):
            self._text += " "
        self._is_preformatted &= tag != "pre"

    def handle_data(self, data: str) -> None:
        if not self._unshown:
            self._text += data

    def _end_block(self) -> None:
        if self._is_preformatted:
            self.lines += indent(self._text, "    ").splitlines()
        else:
            self.lines += wrap(re.sub(r"\s+", " ", self._text).strip(), LINE_WIDTH)
        self._text = ""
