"""Imported tests as a source of checks. `grader import` lists them in `imported.json`, and each becomes a check."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple, Self

from grader.authoring.checks import Cases, Check, Undecided, Wrong, check, exact
from grader.errors import InputError
from grader.results import NOT_WRITTEN, Mistake

IMPORTED = "imported.json"
FORMAT = 1

PASSED, FAILED, STOPPED, PENDING = "passed", "failed", "stopped", "pending"
"""How a test ends."""
EQUALS_ANYTHING, TAMPERED = "equals anything", "tampered"
"""What may be wrong with a test that passed. Neither counts if the model solution gives rise to it too."""


@dataclass(frozen=True)
class ImportedTest:
    """One test, in whichever format."""

    id: str
    """What its format knows it by."""
    question: str
    title: str
    marks: Fraction = Fraction(1)
    hidden: bool = False
    code: str = ""
    visible_code: str = ""
    """The part of a hidden test that students see."""
    kind: str = ""
    """How it is run, where a suite has several ways."""
    hint: str = ""
    hides_errors: bool = False
    requires: str = ""
    model_faults: tuple[str, ...] = ()
    """Which of `FAILED`, `EQUALS_ANYTHING` and `TAMPERED` the model solution met with."""


@dataclass(frozen=True, eq=False)
class Suite:
    """The tests of one of the files that students hand in. They run together, in order."""

    language: str
    tests: tuple[ImportedTest, ...]
    settings: Mapping[str, Any] = field(default_factory=dict)
    """What the language needs in order to run them."""
    secret_settings: Mapping[str, Any] = field(default_factory=dict, repr=False)
    """Those that students must not get."""
    libraries: tuple[str, ...] = ()
    """The modules that the model solution and the tests load."""
    names: tuple[str, ...] = ()
    """The student's names that tests in files of their own may depend on."""

    def public(self) -> Self:
        """What a self-check has. The visible part of a hidden test is run, and earns nothing."""
        tests = (
            replace(test, hidden=False, marks=Fraction(0), code=test.visible_code, visible_code="")
            if test.hidden
            else test
            for test in self.tests
            if test.visible_code or not test.hidden
        )
        return replace(self, tests=tuple(tests), secret_settings={}, names=())

    def setting(self, name: str, default: Any = None) -> Any:
        return self.secret_settings.get(name, self.settings.get(name, default))

    @cached_property
    def names_used(self) -> set[str]:
        """The student's names that the tests may depend on. A later test may use what an earlier one made."""
        return {*self.names, *(name for test in self.tests for name in re.findall(r"\w+", test.code))}


class TestResult(NamedTuple):
    """How a test ended."""

    outcome: str
    detail: str = ""
    score: float | None = None
    """The marks that the test gave, if it says so itself."""
    fault: str = ""

    def line(self) -> str:
        if self.outcome == STOPPED:
            return f"{STOPPED} {self.detail}"
        return f"{self.outcome} {json.dumps(self[1:])}"


@dataclass(frozen=True)
class SuiteProbe:
    """Runs one test of a suite. Its one case is the test's id."""

    suite: Suite = field(repr=False)
    test: ImportedTest = field(hash=False)
    number: int

    @property
    def language(self) -> str:
        return self.suite.language

    @property
    def names(self) -> set[str]:
        return self.suite.names_used

    def encode(self, case: str) -> str:
        return json.dumps(case)

    def decode(self, text: str) -> Any:
        return json.loads(text)

    def read(self, reply: str) -> TestResult:
        outcome, _, rest = reply.partition(" ")
        return TestResult(outcome, rest) if outcome == STOPPED else TestResult(outcome, *json.loads(rest))

    def query(self, case: str) -> str:
        return "" if self.test.hides_errors else self.test.code[:2000] or case

    def show(self, answers: TestResult) -> str:
        return ""

    def trouble(self, answers: TestResult) -> Wrong | None:
        if answers.outcome != STOPPED:
            return None
        return Wrong(f"It had to be stopped: {answers.detail}.", mistake=Mistake("has to be stopped"))


def judge(test: ImportedTest, result: TestResult) -> None:
    """Raise what a test's result calls for."""
    fault = "" if result.fault in test.model_faults else result.fault
    if result.outcome == PENDING:
        raise Undecided(result.detail)
    credit = Fraction(result.outcome == PASSED)
    if result.score is not None and test.marks:
        credit = max(min(exact(result.score) / test.marks, Fraction(1)), Fraction(0))
    if credit and fault == EQUALS_ANYTHING:
        raise Wrong("The answer claims to be equal to anything.", mistake=Mistake("equals anything"))
    if credit and fault == TAMPERED:
        raise Undecided("The work changes how tests make their assertions, so a person must look.")
    if credit == 1:
        return
    why = result.detail or f"The test gave {float(credit * test.marks):g} of {float(test.marks):g}."
    why = "The test failed." if test.hides_errors else why
    if FAILED in test.model_faults and not credit:
        raise Undecided(f"The model solution does not pass this test either. {why}")
    is_stub = not credit and re.search(r"(failed with|It raised) NotImplementedError\b", why)
    raise Wrong(why, hint=test.hint, credit=credit, mistake=NOT_WRITTEN if is_stub else None)


def imported_checks(folder: Path, public_only: bool) -> tuple[tuple[Check, ...], tuple[Check, ...]]:
    """An assignment's imported checks: the public ones, and the hidden ones."""
    suites = read_suites(folder).values()
    made = [pair for suite in suites for pair in _checks(suite.public() if public_only else suite)]
    return tuple(c for c, hidden in made if not hidden), tuple(c for c, hidden in made if hidden)


def _checks(suite: Suite) -> Iterator[tuple[Check, bool]]:
    made: dict[str, Check] = {}
    taken: set[tuple[str, str]] = set()
    for number, test in enumerate(suite.tests):
        name = re.sub(r"\W+", "_", test.id.rpartition("::")[2], flags=re.ASCII).strip("_")[:80] or "test"
        while (test.question, name) in taken:
            name += f"_{number}"
        taken.add((test.question, name))

        def judge_this(answer: TestResult, test: ImportedTest = test) -> None:
            judge(test, answer)

        make = check(
            test.question,
            marks=test.marks,
            cases=Cases(f"{test.question}-{name}", [test.id]),
            probe=SuiteProbe(suite, test, number),
            requires=made.get(test.requires),
        )
        made[test.id] = replace(make(_placeholder), name=name, title=test.title, judge=judge_this)
        yield made[test.id], test.hidden


def _placeholder(answer: TestResult) -> None:
    """An imported test."""


def read_record(folder: Path) -> dict[str, Any]:
    """What `imported.json` holds. It is empty for an assignment that was not imported."""
    path = folder / IMPORTED
    try:
        record = dict(json.loads(path.read_bytes())) if path.exists() else {}
    except (OSError, TypeError, ValueError):
        raise InputError(f"{path} is damaged. Restore it, or import the tests into a new folder.") from None
    if record.get("format", FORMAT) != FORMAT:
        raise InputError(f"{path} was written by a newer ilp-grader. Upgrade this one.")
    return record


def source_name(folder: Path) -> str:
    """The name of the folder that an assignment was imported from, if it was."""
    source = PurePosixPath(read_record(folder).get("source", ""))
    return (source.parent if source.suffix == ".ipynb" else source).name


def read_suites(folder: Path) -> dict[str, Suite]:
    """An assignment's suites, by role."""
    try:
        return {
            role: Suite(**stored | {"tests": tuple(map(_test, stored["tests"]))})
            for role, stored in read_record(folder).get("suites", {}).items()
        }
    except (AttributeError, KeyError, TypeError, ValueError):
        raise InputError(
            f"{folder / IMPORTED} is damaged. Restore it, or run `grader import` again."
        ) from None


def _test(stored: dict[str, Any]) -> ImportedTest:
    typed: dict[str, Any] = {
        "marks": Fraction(stored["marks"]),
        "model_faults": tuple(stored["model_faults"]),
    }
    return ImportedTest(**stored | typed)


def record_text(suites: Mapping[str, Suite], **more: object) -> bytes:
    """The content of `imported.json`."""
    record = {"format": FORMAT, **more, "suites": {role: asdict(suite) for role, suite in suites.items()}}
    return (json.dumps(record, indent=1, default=str) + "\n").encode()
