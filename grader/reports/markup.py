"""Turns students' text, code, tables and pictures into HTML that can do nothing but be read."""

import re
from base64 import b64encode
from contextlib import suppress
from functools import cache, lru_cache
from html import unescape
from typing import Any
from xml.etree.ElementTree import tostring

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
    *(
        "math",
        "mrow",
        "mi",
        "mn",
        "mo",
        "mtext",
        "mspace",
        "mstyle",
        "mpadded",
        "mphantom",
        "menclose",
        "mfrac",
    ),
    *("msqrt", "mroot", "msub", "msup", "msubsup", "munder", "mover", "munderover", "mtable", "mtr", "mtd"),
}
ATTRIBUTES = {
    **{tag: {"colspan", "rowspan"} for tag in ("td", "th")},
    "math": {"display"},
    "mi": {"mathvariant"},
    "mo": {"stretchy", "fence", "form", "accent", "movablelimits"},
    "mover": {"accent"},
    "mfrac": {"linethickness"},
    "mspace": {"width"},
    "mstyle": {"displaystyle"},
    "mtable": {"displaystyle"},
    "mtd": {"columnalign"},
    "*": set(),
}
LONGEST_FORMULA = 5000


@lru_cache(maxsize=1024)
def prose(text: str) -> Markup:
    """A sentence, escaped, with what stands in backticks set as code."""
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", str(escape(visible(text)))))


@lru_cache(maxsize=256)
def highlight(code: str, language: str) -> Markup:
    """Code in colour, as far as that is quick."""
    start, rest = visible(code[:HIGHLIGHTED_CHARACTERS]), visible(code[HIGHLIGHTED_CHARACTERS:])
    coloured = pygmentize(start, *_highlighter(language))
    return Markup(coloured if rest and start.endswith("\n") else coloured.rstrip("\n")) + rest


def highlighted_lines(code: str, language: str) -> list[Markup]:
    """The same, a line at a time. With no language, the lines are plain, which is far quicker."""
    return (highlight(code, language) if language else escape(visible(code))).removesuffix("\n").split("\n")


def is_laid_out(text: str) -> bool:
    """Whether text is set in columns or indented, as a data frame is, so that wrapping would garble it."""
    return "\n" in text.strip() and "  " in text


@cache
def _highlighter(language: str) -> tuple[Lexer, Any]:
    return get_lexer_by_name(language or "text", stripnl=False), HtmlFormatter(nowrap=True)


def cleaned(html: str) -> Markup:
    """HTML with only its text, lists, tables and formulas left: no script, style, link, form or picture."""
    import nh3

    return Markup(nh3.clean(visible(html), tags=TAGS, attributes=ATTRIBUTES))


@lru_cache(maxsize=256)
def markdown(text: str) -> Markup:
    """A text cell, with its LaTeX as MathML."""
    return cleaned(_markdown().render(text))


@cache
def _markdown() -> Any:
    from markdown_it import MarkdownIt
    from mdit_py_plugins.amsmath import amsmath_plugin
    from mdit_py_plugins.dollarmath import dollarmath_plugin

    parser = (
        MarkdownIt().enable("table").use(amsmath_plugin, renderer=lambda latex: _mathml(latex, is_block=True))
    )
    return parser.use(
        dollarmath_plugin,
        allow_labels=False,
        allow_digits=False,  # So that "$5 and $6" is no formula.
        double_inline=True,
        renderer=lambda latex, options: _mathml(latex, is_block=options["display_mode"]),
    )


def _mathml(latex: str, *, is_block: bool) -> str:
    """A formula that cannot be converted is shown as it was typed. So is one with macros, which may expand for ever."""
    from latex2mathml.converter import convert_to_element

    if len(latex) <= LONGEST_FORMULA and not re.search(
        r"\\(def|(re)?new[a-z]+|DeclareMathOperator)(?<!newline)\b", latex
    ):
        with suppress(Exception):  # The converter has no common class of error.
            math = convert_to_element(latex, display="block" if is_block else "inline")
            for element in math.iter():  # Its text holds character references, and is otherwise unescaped.
                element.text = element.text and unescape(element.text)
            return tostring(math, encoding="unicode", short_empty_elements=False)
    return f"<code>{escape(latex)}</code>"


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
