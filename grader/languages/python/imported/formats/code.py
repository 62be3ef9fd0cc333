"""What can be told of the staff's code without running it."""

import ast
import re
import sys
import warnings
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import Any

from grader.authoring.imported import ImportedTest
from grader.decoding import as_text
from grader.errors import InputError
from grader.fingerprints import is_library, places
from grader.languages.importing import Draft, Source, files_under, is_model_answer, mentioned
from grader.languages.python.edits import MAGIC
from grader.languages.python.imported.running.guard import BUILT_INS
from grader.languages.python.imported.running.stand_ins import MODULES

HELPER = re.compile(r"assert|check|test|verify|equal|close|same", re.IGNORECASE)
"""In the name of a function that the staff wrote for their tests to call."""
PROMPT = re.compile(r"^[ \t]*(?:>>>|\.\.\.) (.*)", re.MULTILINE)


def parse(code: str) -> ast.Module:
    """Code as a tree, which is empty if it is broken. Magics are left out."""
    try:
        return _parse(code)
    except (SyntaxError, ValueError):
        return ast.Module([], [])


def parse_tests(path: Path, code: str) -> ast.Module:
    """Code that holds tests, as a tree. If it is broken, they must not be left out in silence."""
    try:
        return _parse(code)
    except (SyntaxError, ValueError) as error:
        place = f"line {line}" if (line := getattr(error, "lineno", None)) else "its code"
        raise InputError(
            f"{path} has tests, but {place} is not valid Python: {error.args[0]}. Correct it, or move the file away."
        ) from None


def _parse(code: str) -> ast.Module:
    with warnings.catch_warnings(action="ignore"):
        try:
            return ast.parse(code)
        except SyntaxError:
            return ast.parse(MAGIC.sub(r"\1pass #", code))


def code_of(test: ImportedTest) -> str:
    """A test's Python, without a doctest's prompts and output."""
    return "\n".join(PROMPT.findall(test.code)) if test.kind in ("case", "docstring") else test.code


def imports(code: str) -> Iterator[str]:
    """The dotted names that code imports. After `from`, the last part may be no module."""
    for node in ast.walk(parse(code)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            start = "." * node.level + (node.module or "")
            yield start
            yield from (f"{start}{'.' if node.module else ''}{alias.name}" for alias in node.names)


def is_installed(module: str) -> bool:
    top = module.partition(".")[0]
    with suppress(ImportError, ValueError):
        return top in sys.stdlib_module_names or top in MODULES or any(map(is_library, places(top)))
    return False


def local_modules(draft: Draft) -> list[str]:
    """The top-level names that the assignment's own files may be imported by."""
    paths = (PurePosixPath(name) for name in (*draft.solution, *draft.support, *draft.marking_only))
    return sorted({part for path in paths if path.suffix == ".py" for part in path.with_suffix("").parts})


def libraries(draft: Draft, codes: Iterable[str]) -> tuple[str, ...]:
    """The installed modules that this code and the assignment's own files import."""
    files = {**draft.solution, **draft.support, **draft.marking_only}
    texts = [
        *codes,
        *(as_text(content) for name, content in files.items() if name.endswith(".py")),
    ]
    skipped = {*local_modules(draft), *MODULES, "", "grader", "reference", "specs", "antigravity"}
    names = dict.fromkeys(name for text in texts for name in imports(text) if "*" not in name)
    return tuple(name for name in names if name.partition(".")[0] not in skipped and is_installed(name))


def needs(tests: Collection[ImportedTest], given: Iterable[str], solution: Iterable[str]) -> dict[str, Any]:
    """For each test, the built-ins and the staff's helpers that it calls, and that the staff never rebind."""
    definitions: dict[str, str] = {}
    for statement in (statement for code in given for statement in parse(code).body):
        is_helper = isinstance(statement, ast.FunctionDef) and HELPER.search(statement.name)
        if is_helper or isinstance(statement, ast.Import | ast.ImportFrom):
            definitions |= dict(_bindings(statement))
    meanings, solution = defaultdict(set), list(solution)
    meanings["*"] = {"%pylab" for code in solution if "%pylab" in code}
    for code in (*solution, *map(code_of, tests)):
        for name, meaning in (pair for node in ast.walk(parse(code)) for pair in _bindings(node)):
            meanings[name].add(meaning)
    safe = {name: text for name, text in definitions.items() if meanings[name] == {text}}
    built_ins = [name for name in BUILT_INS if not meanings[name] and not meanings["*"]]
    found = {}
    for test in tests:
        words = set(re.findall(r"\w+", test.code))
        words |= {word for name in words & safe.keys() for word in re.findall(r"\w+", safe[name])}
        helpers = {name: text for name, text in safe.items() if name in words}
        found[test.id] = {"helpers": helpers, "built_ins": [name for name in built_ins if name in words]}
    return found


def _bindings(node: ast.AST) -> Iterator[tuple[str, str]]:
    """The names that a node binds, each with the statement that would bind it again, if there is a plain one."""
    if isinstance(node, ast.Import | ast.ImportFrom):
        for alias in node.names:
            start = f"from {'.' * node.level}{node.module or ''} " if isinstance(node, ast.ImportFrom) else ""
            yield alias.asname or alias.name.partition(".")[0], f"{start}import {ast.unparse(alias)}"
    elif isinstance(node, ast.FunctionDef):
        yield node.name, ast.unparse(node)
    elif isinstance(node, ast.ClassDef | ast.AsyncFunctionDef | ast.ExceptHandler):
        yield node.name or "", ""
    elif isinstance(node, ast.arg):
        yield node.arg, ""
    elif isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load):
        yield node.id, ""


def files_used(source: Source, text: str, but: Collection[Path] = ()) -> list[Path]:
    """The files beside a notebook or a program that it names or imports, and those that they do."""
    top, found = source.folder, list[Path]()
    waiting = [
        path
        for path in files_under(top)
        if path not in but
        and path.suffix != ".ipynb"
        and not (path.suffix == ".py" and is_model_answer(path, top))
    ]
    while True:
        modules = {
            name
            for line in re.findall(r"^\s*(?:from|import) .*", text, re.M)
            for name in re.findall(r"\w+", line)
        }
        named = set(mentioned(waiting, top, text))
        new = [
            path
            for path in waiting
            if (path in named and (path.suffix != ".py" or path.parent == top))
            or (path.suffix == ".py" and path.relative_to(top).parts[0].removesuffix(".py") in modules)
        ]
        if not new:
            return found
        found += new
        waiting = [path for path in waiting if path not in new]
        text = "\n".join(source.text(path) for path in new if path.suffix == ".py")
