"""The fork server's side of the PDF runner. The PDF parser only ever runs in a confined child."""

import json
from collections.abc import Iterator, Mapping
from itertools import islice
from pathlib import Path
from typing import Any

import pypdfium2
from pypdfium2.raw import (
    FPDF_ERR_PASSWORD,
    FPDF_ERR_SECURITY,
    FPDFText_GetUnicode,
    FPDFText_IsGenerated,
    FPDFText_IsHyphen,
)

MOST_PAGES = 300
MOST_CHARACTERS = 2_000_000
MARGIN = 0.12
WORD_GAP = 0.15
"""As a share of a character's height."""


def prepare(setup: Mapping[str, Any]) -> None:
    """In the server: importing this module has loaded PDFium."""


def run(job: Mapping[str, Any]) -> None:
    """In a child: write `started`, and then `pages JSON`, `encrypted`, `broken` or `long`."""
    with Path(job["reply"]).open("a", encoding="utf-8", buffering=1) as reply:
        print("started", file=reply)
        try:
            print(_read(Path(job["file"]).read_bytes()), file=reply)
        except pypdfium2.PdfiumError as error:
            print(
                "encrypted" if error.err_code in (FPDF_ERR_PASSWORD, FPDF_ERR_SECURITY) else "broken",
                file=reply,
            )


def _read(data: bytes) -> str:
    pdf = pypdfium2.PdfDocument(data)
    texts = [page.get_textpage() for page in islice(pdf, MOST_PAGES + 1)]
    if len(texts) > MOST_PAGES or sum(text.count_chars() for text in texts) > MOST_CHARACTERS:
        return "long"
    pages = []
    for text in texts:
        _, bottom, _, top = text.page.get_bbox()
        lines, margin = list(_lines(text)), (top - bottom) * MARGIN
        bands = (bottom, top), (top - margin, top), (bottom, bottom + margin)
        pages.append(
            [
                "\n".join(line for height, line in lines if line and low <= height <= high)
                for low, high in bands
            ]
        )
    return f"pages {json.dumps(pages)}"


def _lines(text: Any) -> Iterator[tuple[float, str]]:
    """Each line with its height on the page, from where its characters stand.

    PDFium's own line breaks will not do: it takes a page full of a deep tree's bars for vertical writing.
    """
    line, height, edge = list[str](), 0.0, 0.0
    for index in range(text.count_chars()):
        if FPDFText_IsGenerated(text, index):
            continue
        left, low, right, high = text.get_charbox(index, loose=True)
        character = (
            "-" if FPDFText_IsHyphen(text, index) else chr(min(FPDFText_GetUnicode(text, index), 0x10FFFF))
        )
        if not character.strip():
            line.append(" ")
            continue
        if abs((low + high) / 2 - height) > (high - low) / 2:
            yield height, " ".join("".join(line).split())
            line, height = [], (low + high) / 2
        elif left - edge > WORD_GAP * (high - low):
            line.append(" ")
        line.append(character)
        edge = right
    yield height, " ".join("".join(line).split())
