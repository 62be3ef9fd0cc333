"""The public check of a PDF: that it can be read, and that it says whose it is."""

import re

from grader import Note, check
from grader.document import Page, document

ZID = re.compile(r"(?<![a-z0-9])z ?\d{7}(?!\d)", re.IGNORECASE)


@check("Q1.1", marks=0, cases=[()], probe=document())
def pdf_has_text(answer: tuple[Page, ...]) -> list[Note]:
    """The text of the PDF can be read."""
    bare = [str(number) for number, page in enumerate(answer, 1) if not ZID.search(page.top)]
    if not bare:
        return []
    pages = ", ".join(bare[:10]) + (" and others" if len(bare) > 10 else "")
    where = "any page" if len(bare) == len(answer) else f"page {pages} of {len(answer)}"
    return [Note(f"There is no zID at the top of {where}.", for_marker) for for_marker in (False, True)]


CHECKS = [pdf_has_text]
