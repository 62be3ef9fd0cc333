"""nbgrader's AutoTest: a comment becomes assertions, whose expected values come from running the model solution."""

import re
from collections.abc import Callable, Iterator, Mapping
from hashlib import sha256
from typing import Any

import yaml
from jinja2 import Template, TemplateError
from nbformat import NotebookNode

from grader.authoring.imported import PASSED
from grader.errors import InputError
from grader.languages.importing import Source
from grader.languages.suites import SuiteRun

FILE = "autotests.yml"
COMMENT = re.compile(r"^([ \t]*)#(.*?)AUTOTEST(.*)$", re.MULTILINE)
RECORD = '__record__("{}", get_ipython().display_formatter.format({})[0]["text/plain"])'

Lines = Callable[[str, str, str], Iterator[str]]
"""Given a key, an expression and its salt if it is hashed, the code that stands for it."""


def is_used(master: NotebookNode) -> bool:
    return any(cell.cell_type == "code" and COMMENT.search(cell.source) for cell in master.cells)


def expand(source: Source, master: NotebookNode, trial: Callable[[], SuiteRun]) -> None:
    """Rewrite the master's cells. The solution runs twice: for each expression's type, and then for its values."""
    folders = source.folder, *source.folder.parents[:2]
    if not (path := next((folder / FILE for folder in folders if (folder / FILE).is_file()), None)):
        raise InputError(
            f"{source.path} uses AUTOTEST, and there is no {FILE} beside it or in its course's folder."
        )
    try:
        kernels = yaml.safe_load(source.text(path))
        kernel = master.metadata.get("kernelspec", {}).get("name")
        _expand(master, kernels.get(kernel) or kernels["python3"], trial)
    except (AttributeError, KeyError, TemplateError, TypeError, yaml.YAMLError) as error:
        raise InputError(f"{path} cannot be used: {type(error).__name__}: {error}") from None


def _expand(master: NotebookNode, rules: Mapping[str, Any], trial: Callable[[], SuiteRun]) -> None:
    originals = {n: cell.source for n, cell in enumerate(master.cells) if cell.cell_type == "code"}
    originals = {number: text for number, text in originals.items() if COMMENT.search(text)}
    for number in originals:
        if not master.cells[number].metadata.get("nbgrader", {}).get("grade"):
            raise InputError(f"Cell {number + 1} has an AUTOTEST, and is not a test cell. Make it one.")

    def rewrite(lines: Lines) -> None:
        for number, text in originals.items():
            parts = rules.get("setup"), _replaced(number, text, lines), rules.get("success")
            master.cells[number].source = "\n".join(filter(None, parts))

    def record(lines: Lines) -> dict[str, str]:
        rewrite(lines)
        run = trial()
        for test in (master.cells[number].metadata.nbgrader.get("grade_id") for number in originals):
            if (result := run.results.get(test)) and result.outcome != PASSED:
                raise InputError(
                    f"The AUTOTEST in {test} cannot be run on the model solution. {result.detail}"
                )
        return {key: text.strip('"').strip("'") for key, text in run.found["records"].items()}

    def tests(key: str, snippet: str, salt: str) -> Iterator[tuple[str, str, str]]:
        for number, rule in enumerate(rules["templates"].get(types[key]) or rules["templates"]["default"]):
            code = _render(rules["normalize"], snippet=_render(rule["test"], snippet=snippet))
            code = _render(rules["hash"], snippet=code, salt=salt) if salt else code
            yield f"{key}.{number}", code, _render(rule["fail"], snippet=snippet).replace('"', '\\"')

    types = record(
        lambda key, snippet, _: iter([RECORD.format(key, _render(rules["dispatch"], snippet=snippet))])
    )
    values = record(lambda *about: (RECORD.format(key, code) for key, code, _ in tests(*about)))
    rewrite(
        lambda *about: (
            _render(rules["check"], snippet=code, value=values[key], message=message)
            for key, code, message in tests(*about)
        )
    )


def _replaced(cell: int, text: str, lines: Lines) -> str:
    def replacement(comment: re.Match[str]) -> str:
        made = []
        for number, snippet in enumerate(filter(None, map(str.strip, comment[3].split(";")))):
            key = f"{cell}.{comment.start()}.{number}"
            salt = sha256(f"{key}{text}".encode()).hexdigest()[:6] if "HASHED" in comment[2] else ""
            made += [comment[1] + line for line in lines(key, snippet, salt)]
        return "\n".join(made)

    return COMMENT.sub(replacement, text)


def _render(template: str, **values: str) -> str:
    return str(Template(template).render(**values))
