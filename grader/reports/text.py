"""Keeps students' names and output as text, wherever they are shown."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from hashlib import sha256

_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_FORMULA = re.compile(r"(^|[;\t\n])(?=\s*[-=+@\uff1d\uff0b\uff0d\uff20])")
_DEVICES = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)


def visible(text: str) -> str:
    """Text with its control characters spelled out, so that it cannot steer a terminal or reorder a line."""
    return _CONTROLS.sub(lambda match: match[0].encode("unicode_escape").decode(), text)


def one_line(text: str) -> str:
    """`visible`, with line breaks and tabs spelled out too."""
    return visible(text).replace("\n", "\\n").replace("\t", "\\t")


def cell(text: str) -> str:
    """Text that no spreadsheet takes for a formula, even one that splits lines at semicolons."""
    return _FORMULA.sub(r"\1'", visible(text))


def report_names(students: Iterable[str]) -> dict[str, str]:
    """A file name for each student that is safe, and distinct even where case is ignored."""
    students = list(students)
    seen = Counter(student.lower() for student in students)
    names = {}
    for student in students:
        letters = unicodedata.normalize("NFKD", student).encode("ascii", "ignore").decode()
        safe = re.sub(r"[^\w.-]+", "_", letters).strip("._-")[:80]
        if safe != student or seen[student.lower()] > 1 or _DEVICES.match(safe):
            safe = f"{safe.replace('.', '_') or 'student'}-{sha256(student.encode()).hexdigest()[:8]}"
        names[student] = f"{safe}.html"
    return names


def plural(count: int, noun: str) -> str:
    """`1 student`, `2 students`."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
