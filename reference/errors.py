"""The one exception that means the caller's input is wrong, rather than our code."""

from collections.abc import Iterable
from difflib import get_close_matches


class InputError(ValueError):
    """A file, a tree or an option cannot be used. The message says why, and what to do."""

    def __str__(self) -> str:
        """A message may quote a cell of any length. Its two ends hold the place and the remedy."""
        text = super().__str__()
        return text if len(text) < 900 else f"{text[:400]} [...] {text[-400:]}"


def suggest(wrong: str, choices: Iterable[str]) -> str:
    """A sentence that names the nearest choice, or else the first few."""
    names = list(choices)
    by_folded = {name.casefold(): name for name in names}
    if close := get_close_matches(wrong.casefold(), by_folded, n=1):
        return f"Did you mean {by_folded[close[0]]!r}?"
    return f"Use one of: {', '.join(names[:12])}{', ...' if len(names) > 12 else '.'}"
