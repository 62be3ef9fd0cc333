"""Reads a source file as text."""

from grader.decoding import as_text
from grader.languages.runner import Unreadable

NOT_TEXT = {
    b"%PDF-": "a PDF",
    b"PK\x03\x04": "a zip archive or a Word document",
    b"{\\rtf": "a rich-text (RTF) document",
    b"\x1f\x8b": "a compressed archive",
}


def source_text(name: str, data: bytes) -> str:
    """The text of a file, with every line ending made `\\n`. What is valid UTF-8 is read as that."""
    kind = next((kind for start, kind in NOT_TEXT.items() if data.startswith(start)), "")
    text = as_text(data)
    if kind or "\0" in text:
        raise Unreadable(
            f"{name} is {kind or 'a binary file'}, not plain text, so it cannot be run. "
            "Save the program as plain text (UTF-8), and use that file."
        )
    return text
