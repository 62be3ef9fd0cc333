"""The probe that brings back a document's text."""

import json
from dataclasses import dataclass
from typing import Any

from grader.authoring.checks import Wrong


@dataclass(frozen=True)
class Page:
    """The text of a page, and of the margins in which a header or a footer would stand."""

    text: str
    top: str
    bottom: str


@dataclass(frozen=True)
class DocumentProbe:
    """A judge is given a tuple of `Page`. Its one case is `()`."""

    language = "pdf"

    def encode(self, case: Any) -> str:
        return "[]"

    def decode(self, text: str) -> tuple[()]:
        return ()

    def read(self, reply: str) -> tuple[Page, ...]:
        try:
            pages = json.loads(reply.removeprefix("pages "))
            return tuple(Page(*(part.encode(errors="replace").decode() for part in page)) for page in pages)
        except (AttributeError, RecursionError, TypeError, ValueError):
            return ()

    def query(self, case: Any) -> str:
        return ""

    def show(self, answers: Any) -> str:
        return ""

    def trouble(self, answers: Any) -> Wrong | None:
        return None


def document() -> DocumentProbe:
    """A probe that reads a PDF. One that is scanned, encrypted or broken waits for a person."""
    return DocumentProbe()
