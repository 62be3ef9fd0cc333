"""Reads a source file as text."""

from charset_normalizer import from_bytes

from grader.runners.base import Unreadable

ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "latin_1"]
"""Any other encoding reads as Latin-1, which garbles comments and leaves the code as it is."""

GARBLED = 1000.0
"""No text is refused for looking garbled: a comment in GBK scores above 1, the usual ceiling."""

NOT_TEXT = {
    b"%PDF-": "a PDF",
    b"PK\x03\x04": "a zip archive or a Word document",
    b"{\\rtf": "a rich-text (RTF) document",
    b"\x1f\x8b": "a compressed archive",
}


def source_text(name: str, data: bytes) -> str:
    """The text of a file, with every line ending made `\\n`. What is valid UTF-8 is read as that."""
    kind = next((kind for start, kind in NOT_TEXT.items() if data.startswith(start)), "")
    readings = from_bytes(data, cp_isolation=ENCODINGS, threshold=GARBLED)
    text = str(min(readings, key=lambda reading: reading.encoding != "utf_8", default="\0"))
    if kind or "\0" in text:
        raise Unreadable(
            f"{name} is {kind or 'a binary file'}, not plain text, so it cannot be run. "
            "Save the program as plain text (UTF-8), and use that file."
        )
    return text.replace("\r\n", "\n").replace("\r", "\n")
