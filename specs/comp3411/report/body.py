"""A document's running text, without the headers and footers that would break up a pasted tree."""

import re
from collections import Counter
from collections.abc import Sequence

from grader.document import Page

# Lines of Weka's own, or the ends of wrapped ones, may happen to stand in the margin of several pages.
PASTED = re.compile(r"^\||[<>=]|\(#[.,]#|Instances|Leaves|Size of")


def body_text(pages: Sequence[Page]) -> str:
    """A header or a footer is a line in the margin of most pages, whatever its numbers."""
    margins = [set(f"{page.top}\n{page.bottom}".split("\n")) for page in pages]
    counts = Counter(shape for margin in margins for shape in set(map(_shape, margin)))
    repeated = {
        shape
        for shape, count in counts.items()
        if count > max(1, len(pages) / 2) and not PASTED.search(shape)
    }
    return "\n".join(
        line
        for page, margin in zip(pages, margins, strict=True)
        for line in page.text.split("\n")
        if line not in margin or _shape(line) not in repeated
    )


def _shape(line: str) -> str:
    return re.sub(r"\d+", "#", line)
