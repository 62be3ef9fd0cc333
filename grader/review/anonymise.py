"""Hides a student's name and ids from a marker."""

import re

from markupsafe import escape

from grader.gradebook import Entry

BLANK = "\u2588" * 4


def without_names(html: str, entry: Entry) -> str:
    """Blank out, in the text of a page, each id and each word of the name."""
    receipt = entry.submission.receipt
    ids = {entry.student, receipt.origin, *receipt.ids.values()}
    ids |= {number for id_ in ids for number in re.findall(r"\d{5,}", id_)}
    words = {
        word for word in (*ids, *re.findall(r"[\w'-]+", receipt.name)) if len(word) > 2 or not word.isascii()
    }
    if not words:
        return html
    names = "|".join(re.escape(escape(word)) for word in sorted(words, key=len, reverse=True))
    pattern = re.compile(
        rf"(<[^>]*>)|(?<![^\W_])(?<![&#])(?:[a-z](?=\d))?(?:{names})(?![^\W_])", re.IGNORECASE
    )
    return pattern.sub(lambda found: found[1] or BLANK, html)
