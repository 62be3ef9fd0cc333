"""pytest and unittest suites, with the weights and the visibility of gradescope-utils."""

import ast
import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from fractions import Fraction
from pathlib import Path
from typing import Any

from grader.authoring.checks import exact
from grader.authoring.imported import PASSED, ImportedTest, Suite
from grader.errors import InputError
from grader.languages.importing import HIDDEN, NO_STARTER, Draft, Source, Trial, is_model_answer
from grader.languages.python.imported.formats.code import libraries, local_modules, parse, parse_tests
from grader.languages.python.imported.formats.doctests import docstrings
from grader.languages.python.imported.formats.projects import STARTER_FOLDER, TEST_FOLDER, Project
from grader.languages.suites import NOT_REACHED, SuiteRun

TEST_FILE = re.compile(r"test.*\.py|.*_tests?\.py", re.IGNORECASE)
INI_FILES = {
    "pytest.ini": "",
    "pyproject.toml": "[tool.pytest",
    "tox.ini": "[pytest]",
    "setup.cfg": "[tool:pytest]",
}
NOT_DATA = {
    ".py",
    ".ipynb",
    ".md",
    ".pdf",
    ".tex",
    ".html",
    ".zip",
    ".sh",
    ".lock",
    ".png",
    ".jpg",
    ".j2",
    "",
}
RUNNER_VISIBILITY = re.compile(r"""JSONTestRunner\([^)]*\bvisibility\s*=\s*["'](\w+)""")
NAMED = 5

Found = Mapping[str, Any]
"""A test as the sandbox describes it."""


def read(source: Source, trial: Trial) -> Draft | None:
    tests = [path for path in source.files if _has_tests(source, path)]
    top = source.folder
    is_copy = {
        p: is_model_answer(p.parent, top) or STARTER_FOLDER.search(str(p.parent.relative_to(top)))
        for p in tests
    }
    tests = [p for p in tests if not (is_copy[p] and any(o.name == p.name and not is_copy[o] for o in tests))]
    return _Reader(source, Project(source, tests), trial).read() if tests else None


def _has_tests(source: Source, path: Path) -> bool:
    if path.suffix != ".py" or not (TEST_FILE.fullmatch(path.name) or path == source.path):
        return False
    text = source.text(path)
    nodes = (parse_tests(path, text) if re.search(r"\bdef\s+test", text) else parse(text)).body
    classes = [node for node in nodes if isinstance(node, ast.ClassDef)]
    is_collected = path == source.path or re.fullmatch(r"test_.*|.*_test", path.stem)
    return any("TestCase" in ast.unparse(base) for node in classes for base in node.bases) or any(
        re.match(r"test\w", node.name)
        and (is_collected or (isinstance(node, ast.FunctionDef) and not node.args.args) or node not in nodes)
        for node in (*nodes, *(child for node in classes for child in node.body))
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)
    )


class _Reader:
    def __init__(self, source: Source, project: Project, trial: Trial) -> None:
        self._source, self._project, self._trial = source, project, trial
        self._draft = Draft("pytest or unittest")
        self._questions: dict[tuple[str, str], str] = {}
        runners = (path for path in project.files if path.suffix == ".py" and path.parent == project.top)
        stated = (found for path in runners for found in RUNNER_VISIBILITY.findall(source.text(path)))
        self._visibility = next(stated, "visible")
        inis = (project.top / name for name in INI_FILES)
        self._ini = next((p for p in inis if p.is_file() and INI_FILES[p.name] in source.text(p)), None)

    def read(self) -> Draft:
        project, draft = self._project, self._draft
        by_file: dict[Path, list[Path]] = {}
        for test in project.tests:
            by_file.setdefault(self._main_file(test), []).append(test)
        self._home = next(iter(by_file)).parent
        for path, answer in project.answers.items():
            draft.solution[self._own_name(path, by_file)] = self._source.read(answer)
            if stub := project.stub(path):
                draft.starter[self._own_name(path, by_file)] = self._source.read(stub)
        draft.marking_only = self._source.read_all(self._staff_files(project.tests, every=True), project.top)
        roles = {draft.add_role(path.name): path for path in by_file}
        suites = {role: self._suite(path, by_file[path]) for role, path in roles.items()}
        runs = {role: self._trial(suite, draft.workspace(role)) for role, suite in suites.items()}
        found = {role: self._collected(run) for role, run in runs.items()}
        if not any(result.outcome == PASSED for run in runs.values() for result in run.results.values()):
            first = next((result.detail for run in runs.values() for result in run.results.values()), "")
            raise InputError(
                f"The model answer passes none of the tests. Give the right one with --solution. {first}"
            )
        every = [test for tests in found.values() for test in tests]
        hidden = {_definition(test) for test in every if self._is_hidden(test)}
        has_weights = any("weight" in test for test in every)
        public = self._release([test for test in every if _definition(test) not in hidden], hidden)
        for role, suite in suites.items():
            tests = tuple(self._test(test, _definition(test) in hidden, has_weights) for test in found[role])
            shown = {
                key: [name for name in suite.secret_settings[key] if name in public]
                for key in ("test_files", "guarded")
            }
            draft.suites[role] = replace(suite, tests=tests, settings={**suite.settings, **shown})
        self._note(has_weights, every)
        return draft

    def _main_file(self, test: Path) -> Path:
        """The student's file that a test file is most about."""
        project, text = self._project, self._project.text(test)
        direct = [path for path in project.imported(test, text) if path in project.answers]

        def mentions(path: Path) -> int:
            names = [
                node.name
                for node in parse(project.text(path)).body
                if isinstance(node, ast.FunctionDef | ast.ClassDef)
            ]
            return sum(len(re.findall(rf"\b{name}\(", text)) for name in names) + 1000 * (
                path.stem in test.stem
            )

        return max(reversed(direct or list(project.answers)), key=mentions)

    def _own_name(self, path: Path, mains: Collection[Path]) -> str:
        """Students hand in their files from the folder of the main one."""
        return (
            path.relative_to(self._home).as_posix()
            if path not in mains and path.is_relative_to(self._home)
            else path.name
        )

    def _staff_files(self, tests: Iterable[Path], *, every: bool) -> list[Path]:
        """What these tests need. With `every`, also what the model answer does, and data that nothing names."""
        project, tests = self._project, list(tests)
        folders = {folder for test in tests for folder in test.parents if folder.is_relative_to(project.top)}
        inits = filter(Path.is_file, (folder / "__init__.py" for folder in sorted(folders - {project.top})))
        programs = project.loaded_by(
            [*tests, *project.conftests, *inits, *project.answers], through_answers=every
        )
        files = [*programs, *project.data_of(programs), *filter(None, [self._ini])]
        if every:
            near = (
                p
                for p in project.files
                if p.parent in folders or TEST_FOLDER.fullmatch(project.name(p).partition("/")[0])
            )
            files += (path for path in near if path.suffix not in NOT_DATA and not project.is_oracle(path))
        handed_in = self._draft.solution.keys()
        return [
            p
            for p in dict.fromkeys(files)
            if p.is_file() and p not in project.answers and project.name(p) not in handed_in
        ]

    def _suite(self, main: Path, tests: list[Path]) -> Suite:
        project, draft = self._project, self._draft
        programs = [
            path
            for path in project.loaded_by([*tests, *project.conftests])
            if project.name(path) in draft.marking_only
        ]
        helpers = [
            path
            for path in programs
            if path in (*tests, *project.conftests) or "test" in project.name(path).lower()
        ]
        oracles = {
            path.stem: True for path in programs if project.is_oracle(path) and path.stem != "__init__"
        }
        apart = (a for path, a in project.answers.items() if a != path and a.is_relative_to(project.top))
        elsewhere = {a.relative_to(project.top).parts[0].removesuffix(".py"): False for a in apart}
        settings = {
            "top": "/".join(project.top.parts[1:][-2:]) or "tests",
            "place": project.name(main),
            "places": [project.name(path) for path in project.answers],
            "roots": [project.name(root) for root in project.roots],
            "ini": self._ini and self._ini.name,
            "modules": local_modules(draft),
        }
        secret = {
            "test_files": [project.name(path) for path in tests],
            "guarded": [project.name(path) for path in helpers],
            "model_modules": {name: False for name in elsewhere if (project.top / name) not in main.parents}
            | oracles,
        }
        words = {word for path in helpers for word in re.findall(r"[^\W\d]\w*", project.text(path))}
        return Suite(
            "python", (), settings, secret, libraries(draft, ["import pytest"]), tuple(sorted(words))
        )

    def _collected(self, run: SuiteRun) -> list[Found]:
        """The tests that the model answer runs. They fix the total."""
        if "tests" not in run.found:
            raise InputError(f"The tests in {self._source.path} hang or crash with the model answer.")
        for test in (test for test in run.found["tests"] if "error" in test):
            raise InputError(f"{test['file']} cannot be loaded with the model answer. {test['error']}")
        kept, skipped = list[Found](), list[Found]()
        for test in run.found["tests"]:
            detail = run.results.get(test["id"], NOT_REACHED).detail
            if detail.startswith("There is no fixture"):
                raise InputError(f"{test['id']} cannot be imported. {detail} pytest could not run it either.")
            (skipped if detail == "The test was skipped." else kept).append(test)
        if skipped:
            self._draft.notes.append(
                f"The model answer skips these, so they are not marked: {_ids(skipped)}."
            )
        return kept

    def _is_hidden(self, test: Found) -> bool:
        project = self._project
        loaded = project.loaded_by(
            [project.top / test["id"].partition("::")[0], *project.conftests], through_answers=False
        )
        is_labelled = test.get("visibility", self._visibility) != "visible" or HIDDEN.search(
            test["id"].partition("[")[0]
        )
        return bool(is_labelled) or any(map(project.is_oracle, loaded))

    def _release(self, public: list[Found], hidden: set[tuple[str, str]]) -> set[str]:
        """Move what the public tests need to `support`, less the hidden tests. Returns the names of those files."""
        project, draft = self._project, self._draft
        tests = dict.fromkeys(project.top / test["id"].partition("::")[0] for test in public)
        for path in self._staff_files(tests, every=False) if tests else ():
            name = project.name(path)
            if project.is_oracle(path) or name not in draft.marking_only:
                continue
            if functions := {function for file, function in hidden if file == name}:
                draft.support[name] = _without(self._source.text(path), functions).encode()
            elif path.suffix == ".py" or not HIDDEN.search(name):
                draft.support[name] = draft.marking_only.pop(name)
        text = b"\n".join(
            [*draft.support.values(), *draft.starter.values(), *draft.solution.values()]
        ).decode(errors="replace")
        for name in [name for name in draft.support if hidden and not name.endswith((".py", *INI_FILES))]:
            if Path(name).name not in text:  # Only a hidden test may read it.
                draft.marking_only[name] = draft.support.pop(name)
        return set(draft.support)

    def _test(self, test: Found, hidden: bool, has_weights: bool) -> ImportedTest:
        file, *names = test["id"].partition("[")[0].split("::")
        if (group := (file, names[0])) not in self._questions:
            self._questions[group] = self._draft.add_question(names[0])
        weight = test.get("weight", 0 if has_weights else 1)
        if not isinstance(weight, int | float) or not 0 <= weight < 1e6:
            raise InputError(f"{test['id']} has the weight {weight!r}. Give it a number, 0 or above.")
        name = test["id"].partition("::")[2].removeprefix(f"{names[0]}::")
        title = (
            f"{test['title']} {name[name.find('[') :] if '[' in name else ''}".strip()
            if test["title"]
            else name
        )
        marks: Fraction = exact(weight)
        return ImportedTest(
            test["id"], self._questions[group], title, marks, hidden, hides_errors="hide_errors" in test
        )

    def _note(self, has_weights: bool, tests: list[Found]) -> None:
        notes, project = self._draft.notes, self._project
        if not has_weights:
            notes.append("The tests have no weights, so each is worth 1.")
        elif unweighted := [test for test in tests if "weight" not in test]:
            notes.append(f"As on Gradescope, these have no weight and earn nothing: {_ids(unweighted)}.")
        if any("column" in test for test in tests):
            notes.append("Leaderboard values are not kept.")
        if not self._draft.starter:
            notes.append(NO_STARTER)
        if names := [
            path.name for path, answer in project.answers.items() if docstrings(self._source, answer)
        ]:
            notes.append(
                f"The doctests in {', '.join(names)} are not marked. Import that file alone to mark them."
            )


def _definition(test: Found) -> tuple[str, str]:
    return test["defined_in"], test["function"]


def _ids(tests: list[Found]) -> str:
    more = f" and {len(tests) - NAMED} more" if len(tests) > NAMED else ""
    return ", ".join(test["id"].rpartition("::")[2] for test in tests[:NAMED]) + more


def _without(text: str, functions: Collection[str]) -> str:
    """A test file without some of its functions."""
    lines = text.split("\n")
    nodes = [
        node for node in ast.walk(parse(text)) if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)
    ]
    if missing := set(functions) - {node.name for node in nodes}:
        raise InputError(
            f"The hidden test {min(missing)} cannot be taken out of its file. Give it a file of its own."
        )
    for node in sorted((node for node in nodes if node.name in functions), key=lambda node: -node.lineno):
        first = min(part.lineno for part in (node, *node.decorator_list)) - 1
        while first and lines[first - 1].lstrip().startswith("#"):
            first -= 1
        indent = lines[node.lineno - 1][: node.col_offset]
        lines[first : node.end_lineno] = [f"{indent}pass  # A hidden test is here in marking."]
    return "\n".join(lines)
