"""A document's running text, without the headers and footers that would break up a pasted tree."""

import re
from collections import Counter
from collections.abc import Sequence

from grader.document import Page

# Lines of Weka's own may happen to stand in the margin of several pages.
PASTED = re.compile(r"^\||[<>=]|Instances|Leaves|Size of")


def body_text(pages: Sequence[Page]) -> str:
    """A header or a footer is a line in the margin of most pages, whatever its numbers."""
    margins = Counter(
        line for page in pages for line in set(map(_shape, f"{page.top}\n{page.bottom}".split("\n")))
    )
    repeated = {
        line for line, count in margins.items() if count > max(1, len(pages) / 2) and not PASTED.search(line)
    }
    return "\n".join(line for page in pages for line in page.text.split("\n") if _shape(line) not in repeated)


def _shape(line: str) -> str:
    return re.sub(r"\d+", "#", " ".join(line.split()))
