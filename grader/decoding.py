"""Turns the bytes of a file that someone saved into text."""

from typing import NamedTuple

from charset_normalizer import from_bytes

ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "latin_1"]
"""Any other encoding reads as Latin-1, which garbles comments and leaves code and numbers as they are."""

GARBLED = 1000.0
"""No text is refused for looking garbled: a comment in GBK scores above 1, the usual ceiling."""


class Decoded(NamedTuple):
    """Text without its byte-order mark. It holds a NUL if the bytes were not text."""

    text: str
    encoding: str


def decode(data: bytes) -> Decoded:
    """What is valid UTF-8 is read as that."""
    readings = from_bytes(data, cp_isolation=ENCODINGS, threshold=GARBLED)
    best = min(readings, key=lambda reading: reading.encoding != "utf_8", default=None)
    return Decoded("\0", "") if best is None else Decoded(str(best), best.encoding)


def as_text(data: bytes) -> str:
    """The text alone, with every line ending made `\\n`, and without the Ctrl-Z that `copy` on Windows appends."""
    return decode(data).text.removesuffix("\x1a").replace("\r\n", "\n").replace("\r", "\n")
