"""Finds which files of a folder with pytest or unittest tests are the students', and which are the staff's."""

import ast
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from grader.errors import InputError
from grader.languages.importing import Source, files_under, is_model_answer, mentioned, model_answers
from grader.languages.python.imported.formats.code import imports, is_installed, parse

TEST_FOLDER = re.compile(r"(.*[-_])?tests?([-_].*)?", re.IGNORECASE)
STARTER_FOLDER = re.compile(r"starter|template|stub|skeleton|handout|student", re.IGNORECASE)


class Project:
    """The folder from which the tests import."""

    def __init__(self, source: Source, tests: Sequence[Path]) -> None:
        self._source, self.tests = source, tests
        self.top = _top(source, tests)
        self.roots = [*dict.fromkeys([self.top, *filter(Path.is_dir, [self.top / "src"])])]
        self.answers: dict[Path, Path] = {}
        """For each file that students write, its model answer."""
        folders = {folder for test in tests for folder in test.parents if folder.is_relative_to(self.top)}
        self.conftests = sorted(filter(Path.is_file, (folder / "conftest.py" for folder in folders)))
        self.files = files_under(self.top if self.top == source.folder else source.folder)
        if TEST_FOLDER.fullmatch(source.folder.name):
            self.files = files_under(self.top)
        self._find_answers()

    def name(self, path: Path) -> str:
        return path.relative_to(self.top).as_posix()

    def text(self, path: Path) -> str:
        """A file as the model solution has it."""
        return self._source.text(self.answers.get(path, path))

    def stub(self, path: Path) -> Path | None:
        """The version of a file that students start from."""
        apart = [f for f in self.files if f.name == path.name and STARTER_FOLDER.search(self.name(f.parent))]
        stub = next(filter(Path.is_file, [path, *apart]), None)
        return stub if stub and self._source.read(stub) != self._source.read(self.answers[path]) else None

    def is_oracle(self, path: Path) -> bool:
        """Whether a file is a model answer that lies among the tests, which may import it."""
        return path not in self.answers and (path in self.answers.values() or is_model_answer(path, self.top))

    def loaded_by(self, paths: Iterable[Path], *, through_answers: bool = True) -> list[Path]:
        """These files, the modules that they import, and so on. A student's file among them may not exist."""
        found = list(paths)
        for path in found:
            if path in self.answers and not through_answers:
                text = self._source.text(stub) if (stub := self.stub(path)) else ""
            else:
                text = self.text(path) if path.is_file() or path in self.answers else ""
            found += (new for new in dict.fromkeys(self.imported(path, text)) if new not in found)
        return found

    def imported(self, path: Path, text: str) -> Iterator[Path]:
        """The project's modules that one file imports or starts."""
        for name in imports(text):
            dots, parts = len(name) - len(name.lstrip(".")), [part for part in name.split(".") if part]
            roots = [path.parents[dots - 1]] if dots else [path.parent, *self.roots]
            roots = [root for root in roots if root.is_relative_to(self.top)]
            found = [*self._modules(roots, parts)]
            if not found and parts and roots and path in self.tests and not is_installed(name):
                found = [*self._elsewhere(roots, parts, text)]
            yield from found
        strings = (node.value for node in ast.walk(parse(text)) if isinstance(node, ast.Constant))
        for name in re.findall(
            r"[\w/-]+\.py\b", " ".join(s for s in strings if isinstance(s, str) and len(s) < 200)
        ):
            file = self.top / name.rpartition("/")[2]
            if path in self.tests and (file.is_file() or self._has_answer(file)):
                yield file

    def data_of(self, paths: Iterable[Path]) -> list[Path]:
        """The files other than programs that these programs name."""
        text = "\n".join(self.text(path) for path in paths if path.is_file() or path in self.answers)
        data = (path for path in self.files if path.suffix not in (".py", ".ipynb"))
        return [*mentioned(data, self.top, text)]

    def _modules(self, roots: list[Path], parts: list[str]) -> Iterator[Path]:
        """The module, after the packages that hold it."""
        for root in roots if parts else ():
            place = root.joinpath(*parts)
            for file in place.with_name(f"{place.name}.py"), place / "__init__.py":
                if file.is_file() or file in self.answers:
                    inits = (root.joinpath(*parts[:n], "__init__.py") for n in range(1, len(parts)))
                    yield from (*filter(Path.is_file, inits), file)
                    return

    def _elsewhere(self, roots: list[Path], parts: list[str], text: str) -> Iterator[Path]:
        """A module that a test imports, and that is not where Python would look."""
        root = next((root for root in roots if len(parts) > 1 and (root / parts[0]).is_dir()), self.top)
        file = root.joinpath(*parts[:-1], f"{parts[-1]}.py")
        others = [
            path
            for path in self.files
            if path.name == file.name
            and not (self.is_oracle(path) or STARTER_FOLDER.search(self.name(path.parent)))
        ]
        if len(parts) == len(others) == 1 and "sys.path" in text:
            self.roots += [others[0].parent]
            yield others[0]
        elif file.parent.is_dir() and not file.with_suffix("").is_dir():
            init = file.parent / "__init__.py"
            if len(parts) == 1 or not (init.is_file() and parts[-1] in self._source.text(init)):
                yield file

    def _has_answer(self, file: Path) -> bool:
        answers = files_under(self._source.solution) if self._source.solution else self.files
        return any(path.name == file.name for path in answers)

    def _find_answers(self) -> None:
        source, staff = self._source, {*self.tests, *self.conftests}
        loaded = [
            path
            for path in self.loaded_by(staff)
            if path not in staff
            and not TEST_FOLDER.fullmatch(path.stem)  # Such as `test_utils.py`.
            and not (path.parent != self.top and TEST_FOLDER.fullmatch(path.parent.name))
            and (not path.is_file() or path.name != "__init__.py" or parse(source.text(path)).body)
        ]
        direct = [path for path in loaded if any(path in self.imported(t, self.text(t)) for t in self.tests)]
        wanted = [path for path in loaded if not is_model_answer(path, self.top)] or loaded
        is_one_file = (
            source.solution
            and source.solution.is_file()
            and source.solution.name not in {p.name for p in wanted}
        )
        if is_one_file or any(map(self.is_oracle, direct)):
            wanted = [path for path in wanted if path in direct] or wanted
        found = model_answers(source, wanted, self.top, ".py")
        changed = {p: a for p, a in found.items() if not p.is_file() or source.read(p) != source.read(a)}
        self.answers = dict(changed or found or {path: path for path in wanted if path.is_file()})
        if not self.answers:
            names = ", ".join(path.name for path in wanted)
            raise InputError(
                f"The tests import {names}, and there is no model answer for that. Give one with --solution."
                if wanted
                else f"The tests in {source.path} import no file of the students', so there is nothing to mark."
            )
        for path, answer in (waiting := list(self.answers.items())):  # The model's own helper files.
            for name in imports(source.text(answer)) if answer.parent != path.parent else ():
                helper, place = (folder / f"{name.lstrip('.')}.py" for folder in (answer.parent, path.parent))
                is_new = place not in self.answers and helper.is_file()
                if is_new and not (place.is_file() and source.read(place) == source.read(helper)):
                    self.answers[place] = helper
                    waiting.append((place, helper))


def _top(source: Source, tests: Sequence[Path]) -> Path:
    """The source's folder, or the one above it if the tests import from there."""
    folder = source.folder
    names = {name.partition(".")[0] for test in tests for name in imports(source.text(test))}
    is_package = folder.name in names and not any(
        (folder / n).exists() for n in (folder.name, f"{folder.name}.py")
    )
    here = any((folder / f"{name}.py").is_file() for name in names)
    above = any(
        (root / f"{name}.py").is_file() or (name and (root / name / "__init__.py").is_file())
        for name in names
        for root in (folder.parent, folder.parent / "src")
    )
    return (
        folder.parent
        if is_package or (TEST_FOLDER.fullmatch(folder.name) and (above or not here))
        else folder
    )
