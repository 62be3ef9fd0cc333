"""Writes `api.md` from the docstrings of the authoring interface. Run it with `make docs`."""

import ast
import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from inspect import Parameter, cleandoc, getsource, signature
from itertools import pairwise
from pathlib import Path

PAGE = Path(__file__).with_name("api.md")
MODULES = {
    "grader": "Checks, cases, and what a judge raises or returns.",
    "grader.prolog": "Probes, comparisons and terms for Prolog files.",
    "grader.prolog.strategies": "Hypothesis strategies that draw Prolog terms.",
    "grader.python": "Probes and comparisons for notebooks and Python files.",
    "grader.document": "The probe for PDF reports.",
}
INTRODUCTION = """\
<!-- Generated from docstrings by `make docs`. Edit the docstrings, not this page. -->
# Authoring reference

These are the names that an assignment's checks import. [Writing an assignment](authoring.md) shows how they fit together.
The examples of probes print `probe.query(case)`, which is the call that a student's report shows for that case.
"""
TABLES = {"Args": "Parameter", "Keywords": "Keyword", "Attributes": "Attribute", "Raises": "Raises"}


@dataclass(frozen=True)
class Entry:
    """A public name, with its docstring in Google's style."""

    module: str
    name: str
    summary: str
    sections: dict[str, str]

    @property
    def value(self) -> object:
        return getattr(import_module(self.module), self.name)

    def rows(self, section: str) -> dict[str, str]:
        """The `name: meaning` items of a section."""
        lines = re.sub(r"\n +", " ", self.sections.get(section, "")).splitlines()
        return dict(line.split(": ", 1) for line in lines)


@cache
def _statements(module: str) -> list[ast.stmt]:
    return ast.parse(getsource(import_module(module))).body


def _docstring(module: str, name: str) -> str:
    """It is read from the source, because the docstring of a constant or a type alias is not kept at run time."""
    for statement, following in pairwise([*_statements(module), None]):
        match statement, following:
            case ast.ImportFrom(source, names), _ if name in (alias.name for alias in names):
                return _docstring(source, name)
            case ast.FunctionDef() | ast.ClassDef(), _ if statement.name == name:
                return ast.get_docstring(statement) or ""
            case ast.Assign([ast.Name(its)]) | ast.AnnAssign(ast.Name(its)), ast.Expr(text) if its == name:
                return cleandoc(text.value)
    return ""


def entries(module: str) -> Iterator[Entry]:
    """A module's public names in alphabetical order. Without `__all__`, they are its functions."""
    functions = [each.name for each in _statements(module) if isinstance(each, ast.FunctionDef)]
    names = getattr(import_module(module), "__all__", functions)
    for name in sorted(names, key=lambda name: (name.lower(), name.swapcase())):
        summary, *parts = re.split(r"\n\n(\w+):\n", _docstring(module, name))
        sections = dict(zip(parts[::2], map(textwrap.dedent, parts[1::2]), strict=True))
        yield Entry(module, name, summary, sections)


def _call(entry: Entry) -> str:
    """The signature, without its types."""
    full = signature(entry.value)
    plain = [parameter.replace(annotation=Parameter.empty) for parameter in full.parameters.values()]
    text = f"{entry.name}{full.replace(parameters=plain, return_annotation=full.empty)}"
    return textwrap.fill(re.sub(r"<([\w.]+): .*?>", r"\1", text), 100, subsequent_indent="    ")


def _paragraphs(entry: Entry) -> Iterator[str]:
    yield f"### `{entry.module}.{entry.name}`"
    if "Args" in entry.sections:
        yield f"```text\n{_call(entry)}\n```"
    yield entry.summary
    for section, text in entry.sections.items():
        if section == "Example":
            yield f"```python\n{text}\n\n```"
        else:
            rows = [f"| `{name}` | {meaning} |" for name, meaning in entry.rows(section).items()]
            yield "\n".join([f"| {TABLES[section]} | Meaning |", "|---|---|", *rows])


def _links(module: str) -> Iterator[str]:
    """Anchors ignore case, so that of `Check` gets a suffix to tell it from that of `check`."""
    previous = ""
    for entry in entries(module):
        anchor = f"{module.replace('.', '')}{entry.name.lower()}"
        yield f"[{entry.name}](#{anchor}{'-1' if anchor == previous else ''})"
        previous = anchor


def page() -> str:
    """The whole of `api.md`."""
    contents, body = ["| Module | Names |", "|---|---|"], []
    for module, purpose in MODULES.items():
        contents.append(f"| `{module}` | {', '.join(_links(module))} |")
        body += [f"## The module `{module}`", purpose]
        body += [paragraph for entry in entries(module) for paragraph in _paragraphs(entry)]
    return "\n\n".join([INTRODUCTION.rstrip(), "\n".join(contents), *body]) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
