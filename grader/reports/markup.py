"""Turns students' text, code, tables and pictures into HTML that can do nothing but be read."""

import re
from base64 import b64encode
from functools import cache, lru_cache
from typing import Any

from markupsafe import Markup, escape
from pygments import highlight as pygmentize
from pygments.formatters.html import HtmlFormatter
from pygments.lexer import Lexer
from pygments.lexers import get_lexer_by_name

from grader.reports.text import visible
from grader.results import Output

HIGHLIGHTED_CHARACTERS = 20_000
PICTURES = {"image/png", "image/jpeg", "image/gif", "image/svg+xml"}
"""In an `img` element, even SVG runs no script and fetches nothing."""

TAGS = {
    *("p", "br", "hr", "b", "i", "em", "strong", "sub", "sup", "code", "pre", "blockquote", "ul", "ol", "li"),
    *("table", "caption", "thead", "tbody", "tr", "th", "td", "h1", "h2", "h3", "h4", "h5", "h6"),
}


@lru_cache(maxsize=1024)
def prose(text: str) -> Markup:
    """A sentence, escaped, with what stands in backticks set as code."""
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", str(escape(visible(text)))))


@lru_cache(maxsize=256)
def highlight(code: str, language: str) -> Markup:
    """Code in colour, as far as that is quick."""
    start, rest = visible(code[:HIGHLIGHTED_CHARACTERS]), visible(code[HIGHLIGHTED_CHARACTERS:])
    return Markup(pygmentize(start, *_highlighter(language)).rstrip("\n")) + rest


@cache
def _highlighter(language: str) -> tuple[Lexer, Any]:
    return get_lexer_by_name(language or "text", stripnl=False), HtmlFormatter(nowrap=True)


def cleaned(html: str) -> Markup:
    """HTML with only its text, lists and tables left: no script, style, link, form or picture."""
    import nh3

    spans = {"colspan", "rowspan"}
    return Markup(nh3.clean(visible(html), tags=TAGS, attributes={"td": spans, "th": spans, "*": set()}))


@lru_cache(maxsize=256)
def markdown(text: str) -> Markup:
    """A text cell."""
    return cleaned(_markdown().render(text))


@cache
def _markdown() -> Any:
    from markdown_it import MarkdownIt

    return MarkdownIt().enable("table")


def picture_address(output: Output) -> str:
    """The `data:` address of a picture, or nothing if it is none."""
    data = "".join(output.data.split())
    return (
        f"data:{output.kind};base64,{data}"
        if output.kind in PICTURES and re.fullmatch("[A-Za-z0-9+/=]+", data)
        else ""
    )


def svg_address(svg: str) -> str:
    """The `data:` address of a drawing."""
    return picture_address(Output("image/svg+xml", b64encode(svg.encode()).decode()))
