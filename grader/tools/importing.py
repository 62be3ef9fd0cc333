"""`grader import`: makes an assignment of existing tests, and keeps it in step with them."""

import math
import os
import re
from collections.abc import Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import Any, NoReturn

import tomli_w

from grader.authoring.config import LimitSettings, settings_text
from grader.authoring.imported import FAILED, IMPORTED, PASSED, ImportedTest, Suite, read_record, record_text
from grader.authoring.loading import MARKING_ONLY, SOLUTION, SUPPORT
from grader.authoring.registry import CONFIG
from grader.errors import InputError
from grader.execution.workspace import Workspace
from grader.files import replace_file
from grader.fingerprints import digest, installed
from grader.languages import languages
from grader.languages.importing import Draft, Files, Source, files_under
from grader.languages.runner import Context, Unreadable
from grader.languages.suites import NOT_REACHED, SuiteRun
from grader.results import add_up

BEGIN, END = "# BEGIN IMPORTED: `grader import` writes these lines again.\n", "# END IMPORTED\n"
BLOCK = re.compile(f"{re.escape(BEGIN)}(.*){re.escape(END)}", re.DOTALL)
TRIAL_LIMITS = LimitSettings(
    inferences=10**10,
    cpu_seconds=300,
    statement_seconds=300,
    wait_seconds=30,
    total_seconds=900,
    memory_mb=4096,
)
HEADROOM = 20
"""How many times the model solution's slowest step a student's may take."""
LEAST_SECONDS = 4
INFERENCES_A_SECOND = 5_000_000
NAMED = 8


@dataclass(frozen=True)
class Import:
    """What was imported."""

    folder: Path
    format: str
    files: tuple[str, ...]
    """The names of those that students hand in."""
    tests: tuple[ImportedTest, ...]
    manual_answers: int
    notes: tuple[str, ...]


def import_tests(path: Path, out: Path, solution: Path | None, isolation: str) -> Import:
    """Write the assignment, or bring one that was imported before up to date."""
    for given in filter(None, [path, solution]):
        if not given.exists():
            raise InputError(f"{given} does not exist. Check the name, and the folder that you are in.")
    if out.exists() and not read_record(out).get("source") and (out.is_file() or any(out.iterdir())):
        raise InputError(f"{out} is not empty, and holds no earlier import. Choose a new --out.")
    source = Source(path.resolve(), solution and solution.resolve())
    trial = partial(_try, isolation)
    try:
        drafts = (language.import_tests(source, trial) for language in languages().values())
        draft, *others = [*filter(None, drafts)] or _refuse(source)
        if others:
            raise InputError(
                f"{path} has both {draft.format} and {others[0].format} tests. Import them apart."
            )
        runs = {role: trial(suite, draft.workspace(role)) for role, suite in draft.suites.items()}
    except Unreadable as error:
        raise InputError(f"{path} cannot be imported. {error}") from None
    draft.notes += _model_notes(draft, runs)
    draft.suites = {role: _as_tried(suite, runs[role]) for role, suite in draft.suites.items()}
    _give_every_question_marks(draft)
    _write(out.resolve(), source, draft, max((run.slowest for run in runs.values()), default=0))
    tests = tuple(test for suite in draft.suites.values() for test in suite.tests)
    names = tuple(dict.fromkeys([*(names[0] for names in draft.names.values()), *draft.solution]))
    return Import(out, draft.format, names, tests, len(draft.manual), tuple(dict.fromkeys(draft.notes)))


def refresh(folder: Path, isolation: str) -> None:
    """Import again if the tests have changed. Where their folder is not at hand, the assignment stays as it is."""
    record = read_record(folder)
    path, solution = (name and (folder / name).resolve() for name in map(record.get, ["source", "solution"]))
    if not path or not path.exists() or (solution and not solution.exists()):
        return
    watched = [(folder / name).resolve() for name in record["watched"]]
    if _state(path, watched, record["model_fails"]) != record["state"]:
        try:
            import_tests(path, folder, solution or None, isolation)
        except InputError as error:
            raise InputError(f"{path} has changed, and cannot be imported again. {error}") from None


def _state(path: Path, watched: list[Path], model_fails: bool) -> str:
    """A test that the model solution failed may have lacked a library that is there now."""
    contents = [sha256(file.read_bytes()).hexdigest() if file.is_file() else "" for file in watched]
    new_tests = [
        file.relative_to(path).as_posix()
        for file in (files_under(path) if path.is_dir() else ())
        if file.parent in {its.parent for its in watched}
    ]
    return digest(contents, new_tests, model_fails and installed())


def _try(isolation: str, suite: Suite, workspace: Workspace) -> SuiteRun:
    with closing(
        languages()[suite.language].open_suite(suite, Context(TRIAL_LIMITS, (), isolation))
    ) as runner:
        return runner.run_suite(workspace, trial=True)


def _refuse(source: Source) -> NoReturn:
    if others := [path.name for path in source.files if path.suffix.lower() in (".rmd", ".qmd", ".r")]:
        raise InputError(f"{others[0]} cannot be imported: R, R Markdown and Quarto are not supported.")
    raise InputError(
        f"No tests were found in {source.path}. Give an nbgrader source notebook or its folder, an otter master "
        "notebook, or a folder with OK files, pytest or unittest files, doctests or plunit tests."
    )


def _as_tried(suite: Suite, run: SuiteRun) -> Suite:
    def faults(test: ImportedTest) -> tuple[str, ...]:
        result = run.results.get(test.id, NOT_REACHED)
        return tuple(filter(None, [FAILED if result.outcome != PASSED else "", result.fault]))

    tests = tuple(replace(test, model_faults=faults(test)) for test in suite.tests)
    settings = {**suite.settings, **run.found.get("settings", {})}
    return replace(
        suite, tests=tests, settings=settings, libraries=(*suite.libraries, *run.found.get("libraries", ()))
    )


def _model_notes(draft: Draft, runs: Mapping[str, SuiteRun]) -> Iterator[str]:
    failures = []
    for role, run in runs.items():
        for message in [message for message in run.file.messages if message.is_error][:1]:
            place = f"cell {message.cell}" if message.cell else f"line {message.line}"
            yield f"The model solution has an error in {message.file or run.file.name}, {place}: {message.text}"
        results = ((test, run.results.get(test.id, NOT_REACHED)) for test in draft.suites[role].tests)
        failures += [(test, result) for test, result in results if result.outcome != PASSED]
    for test, result in failures[:NAMED]:
        yield f"The model solution does not pass {test.id}: {' '.join(result.detail.split())[:300]}"
    if failures:
        yield f"It does not pass {len(failures)} in all. Work that fails one of those is pending."


def _give_every_question_marks(draft: Draft) -> None:
    """A question is a column of marks, so tests that are worth nothing join the next question of their file."""
    for role, suite in list(draft.suites.items()):
        worth = {item.question for item in draft.manual if item.role == role}
        worth |= {test.question for test in suite.tests if test.marks}
        if not worth:
            draft.notes.append(f"{draft.names[role][0]} is not marked: nothing in it is worth any points.")
            del draft.suites[role], draft.names[role]
            continue
        ranked = [question for question in draft.order if question in worth]
        host = {
            question: next((later for later in draft.order[n:] if later in worth), ranked[-1])
            for n, question in enumerate(draft.order)
        }
        tests = (replace(test, question=host[test.question]) for test in suite.tests)
        draft.suites[role] = replace(suite, tests=tuple(tests))
    if not draft.suites:
        raise InputError("Nothing in these tests is worth any points, so there is nothing to mark.")


def _questions(draft: Draft) -> Iterator[dict[str, Any]]:
    for question in draft.order:
        tests = [
            (role, t) for role, suite in draft.suites.items() for t in suite.tests if t.question == question
        ]
        manual = [item for item in draft.manual if item.question == question]
        if tests or manual:
            marks = add_up([*(test.marks for _, test in tests), *(item.marks for item in manual)])
            rubric = [
                {"title": item.title, "marks": _number(item.marks)}
                | ({"cell": item.cell} if item.cell else {})
                for item in manual
            ]
            role = tests[0][0] if tests else manual[0].role
            table = {
                "id": question,
                "title": f"in {draft.names[role][0]}",
                "marks": _number(marks),
                "file": role,
            }
            yield table | ({"rubric": rubric} if rubric else {})


def _number(marks: Any) -> float:
    return int(marks) if marks == int(marks) else float(marks)


def _settings(draft: Draft) -> str:
    """Each question is a table of its own, so that the author can add others after them."""
    files = tomli_w.dumps({"files": {role: {"names": names} for role, names in draft.names.items()}})
    questions = (
        "\n[[questions]]\n" + tomli_w.dumps(question).replace("[[rubric]]", "[[questions.rubric]]")
        for question in _questions(draft)
    )
    return files + "".join(questions)


def _limits(slowest: float) -> dict[str, int]:
    seconds = max(LEAST_SECONDS, math.ceil(HEADROOM * slowest))
    return {
        "cpu_seconds": seconds,
        "statement_seconds": max(10, seconds),
        "total_seconds": max(60, 5 * seconds),
        "wait_seconds": 5,
        "inferences": seconds * INFERENCES_A_SECOND,
        "memory_mb": 2048,
        "file_mb": 50,
    }


def _write(out: Path, source: Source, draft: Draft, slowest: float) -> None:
    folders = {SOLUTION: draft.solution, "starter": draft.starter, SUPPORT: draft.support}
    files: Files = {
        f"{folder}/{name}": content
        for folder, its in (folders | {MARKING_ONLY: draft.marking_only}).items()
        for name, content in its.items()
    }
    block, earlier = _settings(draft), read_record(out).get("written", {})
    written = {
        name: sha256(content).hexdigest() for name, content in {**files, CONFIG: block.encode()}.items()
    }
    if (out / CONFIG).is_file():
        settings = settings_text(out / CONFIG)
    else:
        title = source.path.name if source.path.is_dir() else source.path.stem
        settings = f"{tomli_w.dumps({'title': title, 'limits': _limits(slowest)})}\n{BEGIN}{END}"
    if not (old_block := BLOCK.search(settings)):
        raise InputError(
            f"{out / CONFIG} has lost the lines that mark its imported part. Choose a new --out."
        )
    changed = [name for name in {**earlier, **written} if earlier.get(name) != written.get(name)]
    for name in changed if earlier else ():
        if (out / name).is_file():
            now = old_block[1].encode() if name == CONFIG else (out / name).read_bytes()
            if sha256(now).hexdigest() not in (earlier.get(name), written.get(name)):
                raise InputError(
                    f"{out / name} was edited by hand, and importing would replace the edit. "
                    f"Make the change in {source.path}, and delete that file or choose a new --out."
                )
    if CONFIG in changed or not old_block[1]:
        files[CONFIG] = (settings[: old_block.start(1)] + block + settings[old_block.end(1) :]).encode()
    watched = sorted(source.watched)
    model_fails = any(FAILED in test.model_faults for suite in draft.suites.values() for test in suite.tests)
    try:
        for name, content in files.items():
            if name in changed or name == CONFIG or not (out / name).exists():
                (out / name).parent.mkdir(parents=True, exist_ok=True)
                replace_file(out / name, content)
        for name in earlier.keys() - written.keys():
            if out in (out / name).resolve().parents:
                (out / name).unlink(missing_ok=True)
        record = record_text(
            draft.suites,
            source=_from(out, source.path),
            solution=source.solution and _from(out, source.solution),
            watched=[_from(out, path) for path in watched],
            state=_state(source.path, watched, model_fails),
            model_fails=model_fails,
            written=written,
        )
        replace_file(out / IMPORTED, record)
    except OSError as error:
        raise InputError(
            f"{error.filename} cannot be written: {error.strerror}. Choose another --out."
        ) from None


def _from(folder: Path, path: Path) -> str:
    """Relative where that can be, so that a course's repository may be moved."""
    return Path(os.path.relpath(path, folder)).as_posix() if path.anchor == folder.anchor else str(path)
