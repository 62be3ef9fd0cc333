"""Renders the pages. Each is one file that needs nothing else."""

from base64 import b64encode
from functools import cache
from hashlib import sha256
from pathlib import Path

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined, Template
from markupsafe import Markup

from grader.gradebook import Entry
from grader.reports import markup
from grader.reports.excerpts import blamed, messages
from grader.reports.feedback import feedback
from grader.reports.summary import ClassSummary
from grader.reports.text import one_line, plural, visible
from grader.results import format_marks, signed_marks
from grader.submissions.choosing import listed


def student_page(entry: Entry) -> str:
    """A student's report."""
    config, result = entry.config, entry.result
    questions = feedback(config, result)
    marked: dict[tuple[str, int], set[int]] = {}
    for excerpt in (cause.excerpt for told in questions for cause in told.causes if cause.excerpt):
        marked.setdefault((excerpt.file, excerpt.at.cell), set()).update(excerpt.marked)
    page = template("student.html")
    return page.render(entry=entry, config=config, result=result, questions=questions, marked=marked)


def class_page(summary: ClassSummary) -> str:
    """The instructor's `index.html`."""
    script = (Path(__file__).parent / "templates" / "students.js").read_text("utf-8")
    digest = b64encode(
        sha256(script.encode()).digest()
    ).decode()  # The page's policy lets no other script run.
    page = template("class.html")
    rows = {row.student: row for row in summary.rows}
    return page.render(
        summary=summary, config=summary.config, rows=rows, script=Markup(script), script_digest=digest
    )


@cache
def template(name: str, package: str = "grader.reports") -> Template:
    """A page of a package's `templates`. It may use those of the reports, and their filters."""
    environment = Environment(
        loader=ChoiceLoader([PackageLoader(package), PackageLoader("grader.reports")]),
        autoescape=True,
        auto_reload=False,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(
        blamed=blamed,
        messages=messages,
        cleaned=markup.cleaned,
        highlight=markup.highlight,
        highlighted_lines=markup.highlighted_lines,
        is_laid_out=markup.is_laid_out,
        listed=listed,
        markdown=markup.markdown,
        picture_address=markup.picture_address,
        svg_address=markup.svg_address,
        marks=format_marks,
        one_line=one_line,
        plural=plural,
        prose=markup.prose,
        signed=signed_marks,
        visible=visible,
    )
    return environment.get_template(name)
