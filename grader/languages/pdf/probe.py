"""The probe that brings back a document's text."""

import json
from dataclasses import dataclass
from typing import Any

from grader.authoring.checks import Wrong


@dataclass(frozen=True)
class Page:
    """One page of a PDF.

    Args:
        text: All its text.
        top: The text in the margin where a header would stand.
        bottom: The text in the margin where a footer would stand.

    Example:
        >>> from grader.document import Page
        >>> page = Page(text="Mina Okoro Part 1", top="Mina Okoro", bottom="")
        >>> "Okoro" in page.top
        True
    """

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
    """A probe that reads a PDF. The judge gets a tuple of `Page`. Its one case is `()`.

    If the PDF is scanned, encrypted or broken, the check is pending.

    Example:
        >>> from grader import check
        >>> from grader.document import document
        >>> @check("Q3", marks=1, cases=[()], probe=document())
        ... def short(answer):
        ...     "The report has at most four pages."
        ...     assert len(answer) <= 4
    """
    return DocumentProbe()
