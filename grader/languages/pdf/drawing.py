"""The fork server's side of drawing a PDF's pages for the marking page."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import pypdfium2
from PIL import Image

from grader.languages.pdf.runtime import MOST_PAGES

WIDTH, TALLEST = 1300, 6000
"""In pixels."""
LONGEST_TEXT = 10_000


def prepare(setup: Mapping[str, Any]) -> None:
    """In the server: load all that a child will use."""
    Image.init()


def run(job: Mapping[str, Any]) -> None:
    """In a child: write a page as JPEG. For page 0, write each page's size and text as JSON."""
    pdf = pypdfium2.PdfDocument(Path(job["file"]).read_bytes())
    with Path(job["reply"]).open("ab") as reply:
        if job["page"]:
            page = pdf[job["page"] - 1]
            page.render(scale=_scale(page)).to_pil().convert("RGB").save(reply, "JPEG", quality=85)
        elif len(pdf) <= MOST_PAGES:
            reply.write(json.dumps([_describe(page) for page in pdf]).encode())


def _describe(page: Any) -> list[object]:
    size = (round(side * _scale(page)) for side in page.get_size())
    return [*size, page.get_textpage().get_text_bounded()[:LONGEST_TEXT]]


def _scale(page: Any) -> float:
    return float(min(WIDTH / page.get_width(), TALLEST / page.get_height()))
