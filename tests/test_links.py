import re
from collections import Counter
from functools import cache
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from markdown_it import MarkdownIt

ROOT = Path(__file__).resolve().parents[1]
MANUAL = sorted(ROOT.glob("docs/*.md"))
PAGES = [*sorted(ROOT.glob("*.md")), *MANUAL, *sorted(ROOT.glob("specs/*/handout.md"))]


@cache
def tokens(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def anchors(page):
    """GitHub's anchors for the headings. A repeated one gets `-1`, `-2` and so on."""
    seen = Counter()
    for place, token in enumerate(tokens(page)):
        if token.type == "heading_open":
            text = "".join(part.content for part in tokens(page)[place + 1].children)
            anchor = re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-")
            yield f"{anchor}-{seen[anchor]}" if seen[anchor] else anchor
            seen[anchor] += 1


def links(page):
    """Each link or image within the project: its address, its file and its anchor."""
    for part in (part for token in tokens(page) for part in token.children or ()):
        address = part.attrs.get("href") or part.attrs.get("src")
        if address and not (url := urlsplit(unquote(address))).scheme:
            yield address, (page.parent / url.path).resolve() if url.path else page, url.fragment


def broken(page):
    return [
        address
        for address, file, anchor in links(page)
        if not file.exists() or (anchor and anchor not in anchors(file))
    ]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    assert broken(page) == []


def test_a_broken_link_is_found(tmp_path):
    page = tmp_path / "page.md"
    page.write_text(
        "# A `b`\n# A b\n```\n# comment\n```\n[1](#a-b) [2](page.md#a-b-1) [3](#comment) ![4](gone.png)"
    )
    assert broken(page) == ["#comment", "gone.png"]


def test_the_readme_links_to_every_page():
    linked = {file for _, file, _ in links(ROOT / "README.md")}
    assert [page.name for page in MANUAL if page not in linked] == []


@pytest.mark.parametrize("name", ["README.md", "CHANGELOG.md"])
def test_a_merge_has_doubled_no_row_or_item(name):
    lines = Counter(re.findall(r"^(?:\| |- ).{40,}", (ROOT / name).read_text(encoding="utf-8"), re.MULTILINE))
    assert [line for line, count in lines.items() if count > 1] == []
