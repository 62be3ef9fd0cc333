"""Reads plunit suites, whether they load the solution, expect it loaded, or share its file."""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

from grader.authoring.imported import ImportedTest, Suite
from grader.errors import InputError
from grader.languages.importing import (
    HIDDEN,
    NO_STARTER,
    Draft,
    Source,
    Trial,
    files_under,
    is_model_answer,
    model_answers,
)
from grader.languages.prolog.plunit import RUNS_TESTS, UNIT, blanked

LOADS = re.compile(
    r"^[ \t]*:-\s*(?:(?:include|consult|ensure_loaded|use_module|load_files)\s*\(|(?=\[))(.*?)\.[ \t]*(?:%.*)?$",
    re.MULTILINE,
)
TEST_NAME = re.compile(r"^tests?[-_]|[-_.]tests?$", re.IGNORECASE)


def read(source: Source, trial: Trial) -> Draft | None:
    top = source.folder
    with_units = [p for p in source.files if p.suffix in (".pl", ".plt") and _has_units(p, source.text(p))]
    tests = [
        path for path in with_units if not is_model_answer(path, top) and path != source.solution
    ] or with_units
    if not tests:
        return None
    draft, programs = Draft("plunit"), _programs(source)
    subjects = {test: _subjects(source, test, programs) for test in tests}
    wanted = list(dict.fromkeys(path for paths in subjects.values() for path in paths))
    found = model_answers(source, wanted, top, ".pl")
    stubs = {p: a for p, a in found.items() if not p.is_file() or source.read(p) != source.read(a)}
    answers = stubs or found or {path: path for path in wanted}
    for path, answer in answers.items():
        if not answer.is_file():
            raise InputError(
                f"The tests need {path.name}, and there is no model answer. Give one with --solution."
            )
        draft.solution[path.name] = blanked(RUNS_TESTS, blanked(UNIT, source.text(answer))).encode()
        if path in stubs and path.is_file():
            draft.starter[path.name] = UNIT.sub(
                lambda unit: "" if _is_hidden(unit[0]) else unit[0], source.text(path)
            ).encode()
    loaded = [*tests, *answers.values()]
    for path in loaded:
        loaded += (
            new for new in _loaded(source, path, programs) if new.is_file() and new not in (*loaded, *answers)
        )
    draft.support = {
        path.name: source.read(path)
        for path in loaded[len(tests) + len(answers) :]
        if not is_model_answer(path, top if path.is_relative_to(top) else top.parent)
    }
    by_file: dict[Path, list[Path]] = {}
    for test in tests:
        by_file.setdefault(next((p for p in subjects[test] if p in answers), next(iter(answers))), []).append(
            test
        )
    for path, its in by_file.items():
        files = {
            test.name: _tests_in(source, test, path, answers, {*draft.solution, *draft.support})
            for test in its
        }
        _add_suite(draft, draft.add_role(path.name), files, trial)
    draft.notes.append("plunit has no points, so each test is worth 1.")
    if not draft.starter:
        draft.notes.append(NO_STARTER)
    return draft


def _has_units(path: Path, text: str) -> bool:
    """A unit that never ends would be left out, or be released though it is hidden."""
    if begun := re.search(r"^[ \t]*:-\s*begin_tests\(", rest := blanked(UNIT, text), re.MULTILINE):
        line = rest.count("\n", 0, begun.start()) + 1
        raise InputError(
            f"{path}, line {line}: the unit that begins here has no `:- end_tests(...).` Add it."
        )
    return bool(UNIT.search(text))


def _programs(source: Source) -> list[Path]:
    """The Prolog files that the tests may be about."""
    top = source.folder.parent if re.fullmatch("tests?|t", source.folder.name) else source.folder
    return [path for path in files_under(top) if path.suffix == ".pl" and not is_model_answer(path, top)]


def _names(directive: str) -> list[str]:
    """The files that a directive loads, without their folders and endings."""
    first = re.match(r"\s*(\[[^\]]*\]|[^,]*)", re.sub(r"library\([^)]*\)", "", directive))
    names = re.findall(r"""'([^']+)'|"([^"]+)"|([\w./]+)""", first[1] if first else "")
    return [Path("".join(groups)).name.removesuffix(".pl") for groups in names]


def _loaded(source: Source, path: Path, programs: Collection[Path]) -> list[Path]:
    names = [name for directive in LOADS.findall(source.text(path)) for name in _names(directive)]
    return [next((p for p in programs if p.stem == name), source.folder / f"{name}.pl") for name in names]


def _subjects(source: Source, test: Path, programs: Collection[Path]) -> list[Path]:
    """The files that a test file is about: itself, those that it loads, or the one that it is named after."""
    stem = TEST_NAME.sub("", test.stem)
    is_apart = test.suffix == ".plt" or stem != test.stem or test.stem in ("test", "tests")
    rest = re.sub(r"%.*|/\*[\s\S]*?\*/|^\s*:-.*", "", blanked(UNIT, source.text(test)), flags=re.MULTILINE)
    loaded = _loaded(source, test, programs)
    if not is_apart and (rest.strip() or not loaded) and (rest.strip() or source.solution):
        return [test]
    others = [path for path in programs if path != test and not UNIT.search(source.text(path))]
    named = [path for path in programs if path.stem == stem and path != test]
    if (
        found := [path for path in loaded if path in named]
        or loaded
        or named
        or (others if len(others) == 1 else [])
    ):
        return [*dict.fromkeys([*found, *loaded])]
    given = source.solution.name if source.solution and source.solution.is_file() else f"{stem}.pl"
    return [source.folder / given]


def _tests_in(
    source: Source, test: Path, main: Path, answers: Collection[Path], beside: Collection[str]
) -> str:
    """A test file's text. It loads its files from the working folder, but for the main one, which is loaded already."""
    text = source.text(test)
    if test in answers:
        return (
            "\n".join([*re.findall(r"^:-\s*use_module\(library.*", text, re.MULTILINE), *UNIT.findall(text)])
            + "\n"
        )

    def from_here(directive: re.Match[str]) -> str:
        names = _names(directive[1])
        if not names or any(f"{name}.pl" not in beside for name in names):
            return directive[0]
        return " ".join(f":- ensure_loaded(user:'{name}.pl')." for name in names if name != main.stem)

    return LOADS.sub(from_here, blanked(RUNS_TESTS, text))


def _is_hidden(unit: str) -> bool:
    return bool(HIDDEN.search(re.split("[,)]", unit)[0]))


def _add_suite(draft: Draft, role: str, files: dict[str, str], trial: Trial) -> None:
    """The model answer is run twice: to list the tests, and to see which of them it runs."""
    text = "\n".join(files.values())
    argv = (
        sorted(set(re.findall(r"'(--[\w-]+)'", text)))
        if re.search(r"current_prolog_flag\(\s*argv", text)
        else []
    )
    if argv:
        draft.notes.append(
            f"The tests read their command line, and are given the options that they name: {' '.join(argv)}"
        )
    public = {
        name: UNIT.sub(lambda unit: "" if _is_hidden(unit[0]) else unit[0], its)
        for name, its in files.items()
        if not HIDDEN.search(name)
    }
    suite = Suite(
        "prolog",
        (),
        {"files": public, "argv": argv},
        {"files": files},
        names=tuple(sorted(set(re.findall(r"\w+", text)))),
    )
    run = trial(suite, draft.workspace(role))
    for message in (
        message for message in run.file.messages if message.is_error and message.file.startswith(".")
    ):
        raise InputError(
            f"{message.file.split('.', 2)[-1]}, line {message.line} cannot be loaded: {message.text}"
        )
    listed = Counter(
        f"{unit.text}::{name.text}" for unit, name in run.found.get("list::all", ()) if unit.text != "grader"
    )
    tests = tuple(
        ImportedTest(name, "", name.partition("::")[2], Fraction(count)) for name, count in listed.items()
    )
    ran = trial(replace(suite, tests=tests), draft.workspace(role)).found if tests else {}
    if not any(answer[0] for answer in ran.values()):
        raise InputError(
            f"The model answer passes none of the tests in {', '.join(files)}. Give the right one with --solution."
        )
    if skipped := [test.id for test in tests if test.id in ran and not ran[test.id][1]]:
        draft.notes.append(
            f"The model answer does not run these, so they are not marked: {', '.join(skipped)}."
        )
    shown = {
        unit.strip("' ") for its in public.values() for unit in re.findall(r"begin_tests\(([^,)]*)", its)
    }
    questions: dict[str, str] = {}
    kept = []
    for test in (test for test in tests if test.id not in skipped):
        unit = test.id.partition("::")[0]
        questions[unit] = questions.get(unit) or draft.add_question(unit)
        marks = Fraction(ran[test.id][1]) if test.id in ran else test.marks
        query = f"run_tests({test.id.replace('::', ':', 1)})."
        kept.append(
            replace(
                test, question=questions[unit], marks=marks, hidden=unit.strip("'") not in shown, code=query
            )
        )
    draft.suites[role] = replace(suite, tests=tuple(kept))
