"""Test files of otter and okpy: OK dictionaries, and `@test_case` functions."""

import ast
import json
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from textwrap import dedent
from typing import Any

from nbformat import NotebookNode

from grader.decoding import as_text
from grader.errors import InputError
from grader.languages.importing import ANSWER_WORD, NO_STARTER, Draft, Source, Trial, files_under
from grader.languages.python.imported.formats import notebooks
from grader.languages.python.imported.formats import otter_rules as rules
from grader.languages.python.imported.formats.code import files_used, parse, parse_tests
from grader.languages.python.imported.formats.notebooks import MasterCell, new_cell

SIGN = re.compile(r"^OK_FORMAT\s*=|^test\s*=\s*\{[\s\S]*[\"']suites[\"']", re.MULTILINE)
CHECK = re.compile(r"""^[^#\n]*\.(?:check|grade)\(\s*["'](?:.*/)?([^"']+?)(?:\.py)?["']""", re.MULTILINE)
TOOL_CALLS = re.compile(
    r"^.*(import otter|otter\.Notebook|\b(grader|ok)\.\w+\(|client\.api).*\n?", re.MULTILINE
)


def read(source: Source, trial: Trial) -> Draft | None:
    files = _test_files(source)
    if not files:
        return None
    draft, (solution, starter) = Draft("otter's test files"), _notebooks(source)
    tests = [test for path in files for test in rules.tests_of(draft, _question(path, source.text(path)))]
    master = _as_notebook(source, solution)
    notebooks.refuse_other_kernels(solution, master)
    is_apart = source.solution and not starter
    name = f"{'submission' if is_apart else (starter or solution).stem}{solution.suffix}"
    role = draft.add_role(name, *([f"{Path(name).stem}.py"] if solution.suffix == ".ipynb" else []))
    text = "\n".join([*notebooks.code_cells(master), *(test.code for test in tests)])
    used = files_used(source, text, but=[*files, solution, *filter(None, [starter])])
    draft.add_staff_files(source, used)
    cells = [MasterCell(cell, cell.source, None) for cell in master.cells]
    given = _as_notebook(source, starter).cells if starter else _released(master, solution)
    cells += (made for cell in given for made in _given(cell))
    draft.solution[name] = (
        notebooks.solution(master, cells) if name.endswith(".ipynb") else source.read(solution)
    )
    if not given:
        draft.notes.append(NO_STARTER)
    elif name.endswith(".ipynb"):
        draft.starter[name] = notebooks.starter(master, cells)
    else:
        draft.starter[name] = given[0].source.encode()
    suite = notebooks.notebook_suite(draft, cells, tests, groups=rules.groups_of(tests), runs_as_main=True)
    same = {cell.source for cell in given} & {cell.source for cell in master.cells}
    suite.secret_settings["given"].extend(sorted(same))
    draft.suites[role] = rules.configured(suite, _config(source))
    return draft


def _test_files(source: Source) -> list[Path]:
    """Those in the source's folder, or in one folder of it."""
    top = source.folder
    is_whole = source.path.is_dir() or source.path.suffix == ".ipynb"
    paths = [*top.glob("*.py"), *top.glob("*test*/*.py")] if is_whole else [source.path]
    found = [path for path in paths if path.suffix == ".py" and SIGN.search(as_text(path.read_bytes()))]
    if len({path.stem for path in found}) < len(found):
        folders = sorted({path.parent.name for path in found})
        raise InputError(
            f"{top} has tests of the same name in {' and '.join(folders)}. Keep the fuller folder."
        )
    return sorted(
        found, key=lambda path: [int(p) if p.isdigit() else p for p in re.split(r"(\d+)", path.stem)]
    )


def _notebooks(source: Source) -> tuple[Path, Path | None]:
    """The model solution, and the version for students if there is one."""
    beside = sorted(source.folder.glob("*.ipynb"))
    if source.solution:
        found = [path for path in files_under(source.solution) if path.suffix in (".ipynb", ".py")]
        found = [path for path in found if path.suffix == ".ipynb"] or found
    else:
        named = [path for path in beside if ANSWER_WORD.search(path.name)]
        found = [source.path] if source.path in (named or beside) else named or beside
    if len(found) != 1:
        raise InputError(
            f"The tests in {source.folder} need one model solution. Give its notebook with --solution."
        )
    others = [path for path in beside if path != found[0] and not ANSWER_WORD.search(path.name)]
    alike = [path for path in others if path == source.path or path.stem in found[0].stem]
    return found[0], alike[0] if len(alike) == 1 else others[0] if len(
        others
    ) == 1 and source.solution else None


def _as_notebook(source: Source, path: Path) -> NotebookNode:
    if path.suffix == ".ipynb":
        return notebooks.read_master(source, path)
    return NotebookNode(metadata={}, cells=[new_cell("code", "program", source.text(path))])


def _released(master: NotebookNode, path: Path) -> list[NotebookNode]:
    """A solution that marks its answers makes its own version for students."""
    if not re.search("# ?(BEGIN )?SOLUTION", notebooks.text_of(master)):
        return []
    cells = []
    for cell in master.cells:
        if cell.cell_type == "code":
            text = rules.without_solutions(cell.source, path.name)
        else:
            is_answer = "otter_assign_solution_cell" in cell.metadata.get("tags", ())
            text = rules.PROMPT if is_answer or rules.MARKDOWN_SOLUTION.search(cell.source) else cell.source
        cells.append(new_cell(cell.cell_type, cell.id, text))
    return cells


def _given(cell: NotebookNode) -> Iterator[MasterCell]:
    """A student's cell, and the checks that it makes. A release has `check.py` in their place."""
    text = cell.source
    if cell.cell_type == "code" and parse(rest := TOOL_CALLS.sub("", text)).body:
        text = rest
    is_only_calls = cell.cell_type == "code" and text.strip() and not TOOL_CALLS.sub("", text).strip()
    if not is_only_calls:
        yield MasterCell(cell, None, text)
    for name in CHECK.findall(cell.source) if cell.cell_type == "code" else ():
        yield MasterCell(new_cell("raw", ""), None, None, {"check": name})


def _config(source: Source) -> Mapping[str, Any]:
    path = source.folder / "otter_config.json"
    try:
        return dict(json.loads(source.text(path))) if path.is_file() else {}
    except (TypeError, ValueError) as error:
        raise InputError(f"{path} cannot be read: {error}") from None


def _question(path: Path, text: str) -> rules.Question:
    statements = parse_tests(path, text).body
    try:
        values = {
            target.id: ast.literal_eval(node.value)
            for node in statements
            if isinstance(node, ast.Assign)
            and isinstance(target := node.targets[0], ast.Name)
            and target.id in ("test", "points", "all_or_nothing", "OK_FORMAT")
        }
        if values.get("OK_FORMAT", True):
            about = values["test"]
            cases = [*_ok_cases(path, about["suites"], is_otter="OK_FORMAT" in values)]
        else:
            about, cases = values, [*_function_cases(statements)]
    except (AttributeError, KeyError, TypeError, ValueError):
        raise InputError(
            f"{path} cannot be imported: its test and its points must be written as plain values."
        ) from None
    if not cases:
        raise InputError(f"{path} has no cases. Add some, or remove it.")
    return rules.Question(path.stem, about.get("points"), cases, bool(about.get("all_or_nothing")))


def _ok_cases(path: Path, suites: list[Mapping[str, Any]], *, is_otter: bool) -> Iterator[rules.Case]:
    for suite in suites:
        if (kind := suite.get("type", "doctest")) != "doctest" or any(
            case.get("locked") for case in suite["cases"]
        ):
            what = "locked cases" if kind == "doctest" else f"suites of the type `{kind}`"
            raise InputError(f"{path} cannot be imported: {what} are not supported.")
        for case in suite["cases"]:
            parts = suite.get("setup"), case["code"], suite.get("teardown")
            code = "\n".join(dedent(part).strip() for part in parts if part and part.strip())
            hint, name = case.get("failure_message") or "", case.get("name") or ""
            yield rules.Case(code, "case", case.get("hidden", is_otter), case.get("points"), hint, name)


def _function_cases(statements: list[ast.stmt]) -> Iterator[rules.Case]:
    """Each case has the rest of the file, less the other cases."""
    marks = {
        node: call
        for node in statements
        if isinstance(node, ast.FunctionDef)
        for call in node.decorator_list
        if isinstance(call, ast.Call) and ast.unparse(call.func).endswith("test_case")
    }
    shared = [ast.unparse(node) for node in statements if node not in marks]
    for node, call in marks.items():
        about = dict(zip(["name", "points", "hidden"], map(ast.literal_eval, call.args), strict=False))
        about |= {word.arg or "": ast.literal_eval(word.value) for word in call.keywords}
        hint, name = about.get("failure_message") or "", about.get("name") or ""
        code = "\n".join([*shared, ast.unparse(node)])
        yield rules.Case(code, "function", bool(about.get("hidden")), about.get("points"), hint, name)
