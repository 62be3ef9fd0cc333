"""Finds where an assignment's checks do not fit its settings or each other, and says where and what to do."""

import traceback
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePosixPath

from grader.authoring.checks import Check
from grader.authoring.config import Config, settings_text
from grader.authoring.registry import CONFIG
from grader.authoring.toml_faults import line_of
from grader.errors import did_you_mean
from grader.results import add_up, format_marks

IN_WORKSPACE = ("support",), ("marking_only",), ("starter",)


def blame(error: BaseException, folder: Path, otherwise: str = "") -> str:
    """An exception, with the last place in the assignment's own files that it passed through."""
    places = [(frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)]
    words = str(error)
    if isinstance(error, SyntaxError) and error.filename:
        places, words = [*places, (error.filename, error.lineno)], error.msg
    own = [_place(name, line, folder) for name, line in places if folder in Path(name).parents]
    if isinstance(error, SyntaxError | ValueError) and (
        "null bytes" in words or "codec can't decode" in words
    ):
        words += ". Save the file as UTF-8."
    elif isinstance(error, ModuleNotFoundError) and (folder / f"{error.name}.py").is_file():
        words += f". Import the assignment's own modules with a dot: from .{error.name} import ..."
    return f"{own[-1] if own else otherwise or folder.name}: {type(error).__name__}: {words}"


def place_of(check: Check, folder: Path) -> str:
    """The file and line of a check."""
    code = getattr(check.judge, "__code__", None)
    return _place(code.co_filename, code.co_firstlineno, folder) if code else check.id


def _place(name: str, line: int | None, folder: Path) -> str:
    path = Path(name)
    return f"{path.relative_to(folder).as_posix() if folder in path.parents else path.name}, line {line}"


def check_faults(folder: Path, config: Config, checks: Sequence[Check]) -> Iterator[str]:
    """What is wrong with each check."""
    sources: dict[str, object] = {}
    for index, check in enumerate(checks):
        for fault in _faults(check, config, checks[:index], sources):
            yield f"{place_of(check, folder)}: {fault}"


def _faults(
    check: Check, config: Config, earlier: Sequence[Check], sources: dict[str, object]
) -> Iterator[str]:
    questions = [question.id for question in config.questions]
    if any(other.id == check.id for other in earlier):
        yield f"two checks are called {check.id}. Rename one."
    if check.question not in questions:
        remedy = did_you_mean(check.question, questions) or f" It has: {', '.join(questions)}."
        yield f"{check.id} is for a question that {CONFIG} lacks.{remedy}"
    if check.requires and check.requires not in earlier:
        yield f"{check.id} requires {check.requires.id}, which must be a check defined before it."
    for name in sorted(set(check.needs) - config.data.keys()):
        yield f"{check.id} needs '{name}', which is not under [data].{did_you_mean(name, config.data) or ' Add it.'}"
    for cases in check.cases:
        if sources.setdefault(cases.name, cases.source) is not cases.source:
            yield f"two different sets of cases are called '{cases.name}'. Rename one."
        if cases.option and cases.option not in config.options:
            yield f"{check.id} uses the option '{cases.option}', which is not under [options]. Add it."
        if not (cases.count > 0 if cases.drawn else cases.source):
            yield f"{check.id} has an empty set of cases, which could never fail. Give it some."


def mark_faults(folder: Path, config: Config, checks: Sequence[Check]) -> Iterator[str]:
    """The questions whose parts do not add up."""
    for number, question in enumerate(config.questions):
        parts = [
            (check.name, check.marks)
            for check in checks
            if check.question == question.id and check.marks and not check.bonus
        ]
        parts += [("a rubric item", item.marks) for item in question.rubric]
        if (total := add_up(marks for _, marks in parts)) != question.marks:
            line = line_of(settings_text(folder / CONFIG), ["questions", number, "marks"])
            listed = ", ".join(f"{name} {format_marks(marks)}" for name, marks in parts) or "it has none"
            yield (
                f"{CONFIG}, line {line}: {question.id} is worth {format_marks(question.marks)}, but its checks "
                f"and rubric items add up to {format_marks(total)} ({listed}). Change one or the other. "
                "A check is lost if a later function has its name."
            )


def held_out_faults(
    folder: Path, config: Config, public: Sequence[Check], hidden: Sequence[Check]
) -> Iterator[str]:
    """Where students could get at the rows or the labels on which a hidden score is measured."""
    for check in (check for check in hidden if check.score):
        labels = {name for name in check.needs if name in config.data and not config.data[name].served}
        for name in sorted(labels):
            if PurePosixPath(config.data[name].file).parts[:1] in IN_WORKSPACE:
                yield (
                    f"{place_of(check, folder)}: {check.id} is scored on {name}, which students' code can read in "
                    f"{config.data[name].file}. Move it out of that folder."
                )
        for other in public:
            sets = {cases.name for cases in check.cases} & {
                cases.name for cases in other.cases if other.score
            }
            for shared in sorted(labels & set(other.needs) | sets):
                yield (
                    f"{place_of(other, folder)}: the public check {other.id} uses '{shared}', on which {check.id} is "
                    "scored. Students would see their marked score, or its labels. Give the public check other rows."
                )
