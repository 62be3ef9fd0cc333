"""Doctests, in the docstrings of modules and notebooks, or in text files. The staff's copy of each is the test."""

import ast
import doctest
import re
from collections.abc import Iterator
from pathlib import Path

from grader.authoring.imported import ImportedTest, Suite
from grader.decoding import as_text
from grader.errors import InputError
from grader.languages.importing import Draft, Source, Trial, is_model_answer, model_answers
from grader.languages.python.imported.formats import notebooks
from grader.languages.python.imported.formats.code import (
    PROMPT,
    code_of,
    files_used,
    imports,
    libraries,
    local_modules,
    needs,
    parse_tests,
)

FLAGS = "ELLIPSIS", "NORMALIZE_WHITESPACE", "IGNORE_EXCEPTION_DETAIL"
IN_A_DOCSTRING = re.compile(r"""["'][\s\S]*>>>""")


def read(source: Source, trial: Trial) -> Draft | None:
    top = source.folder
    files = [path for path in source.files if path.parent == top or "test" in path.parent.name.lower()]
    found = {path: docstrings(source, path) for path in files if path.parent == top}
    for path in files:
        if path.suffix in (".txt", ".rst", ".md") and (path == source.path or "test" in path.name.lower()):
            modules = (top / f"{name}.py" for name in imports("\n".join(PROMPT.findall(source.text(path)))))
            if module := next(filter(Path.is_file, modules), None):
                found[module] = found.get(module, {}) | {path.name: source.text(path)}
    found = {path: tests for path, tests in found.items() if tests}
    found = {path: tests for path, tests in found.items() if not is_model_answer(path, top)} or found
    if not found:
        return None
    draft = Draft("doctest")
    answers: dict[Path, Path] = {}
    for suffix in sorted({path.suffix for path in found}):
        if not (source.solution and source.solution.is_file() and source.solution.suffix != suffix):
            answers |= model_answers(source, [path for path in found if path.suffix == suffix], top, suffix)
    stubs = {path: answer for path, answer in answers.items() if source.read(path) != source.read(answer)}
    own = stubs or answers or {path: path for path in found}
    if given := [path.name for path in found if path not in own]:
        draft.notes.append(
            f"The doctests of {', '.join(given)} are not marked: the model answer does not change it."
        )
    if not stubs:
        draft.notes.append(
            "No version for students was found, so a release has none. Import it with --solution."
        )
    draft.solution = {path.name: source.read(answer) for path, answer in own.items()}
    draft.starter = {path.name: source.read(path) for path in stubs}
    text = "\n".join(code for path in {*own, *own.values()} for code in _cells(source, path))
    draft.add_staff_files(source, files_used(source, text, but=[*own, *own.values()]))
    for path, answer in own.items():
        _add(draft, path, found[path], _cells(source, path), _cells(source, answer))
    return draft


def _add(draft: Draft, path: Path, found: dict[str, str], given: list[str], answers: list[str]) -> None:
    tests = [
        ImportedTest(name, draft.add_question(name), name, code=code, kind="docstring")
        for name, code in found.items()
    ]
    settings = {
        "groups": {"doctests": list(found)},
        "modules": local_modules(draft),
        "needs": needs(
            tests,
            [line for code in given for line in code.split("\n") if re.match("(import|from) ", line)],
            answers,
        ),
        "doctest_flags": [flag for flag in FLAGS if any(f"doctest.{flag}" in code for code in given)],
    }
    used = libraries(draft, [*answers, *map(code_of, tests)])
    draft.suites[draft.add_role(path.name)] = Suite("python", tuple(tests), settings, libraries=used)


def docstrings(source: Source, path: Path) -> dict[str, str]:
    """The docstrings with examples, by the name of what they describe. Of two definitions the later counts."""
    if path.suffix not in (".py", ".ipynb") or ">>>" not in as_text(path.read_bytes()):
        return {}
    found = {}
    trees = (parse_tests(path, code) for code in _cells(source, path) if IN_A_DOCSTRING.search(code))
    for name, text in (pair for tree in trees for pair in _docstrings(tree, "")):
        try:
            examples = doctest.DocTestParser().get_examples(text, name or path.name)
        except ValueError as error:
            raise InputError(f"{path} has a doctest that cannot be read: {error}") from None
        if any(not example.options.get(doctest.SKIP) for example in examples):
            found[name or path.stem] = text[text.rfind("\n", 0, text.index(">>>")) + 1 :]
    return found


def _docstrings(node: ast.Module | ast.ClassDef | ast.FunctionDef, name: str) -> Iterator[tuple[str, str]]:
    yield name, ast.get_docstring(node) or ""
    for child in () if isinstance(node, ast.FunctionDef) else node.body:
        if isinstance(child, ast.ClassDef | ast.FunctionDef):
            yield from _docstrings(child, f"{name}.{child.name}".lstrip("."))


def _cells(source: Source, path: Path) -> list[str]:
    return (
        notebooks.code_cells(notebooks.read_master(source, path))
        if path.suffix == ".ipynb"
        else [source.text(path)]
    )
