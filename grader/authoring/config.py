"""The settings in `assignment.toml`."""

import re
import tomllib
from collections.abc import Mapping
from fractions import Fraction
from pathlib import Path, PurePosixPath
from typing import Annotated, Any, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    PlainValidator,
    TypeAdapter,
    ValidationError,
    model_validator,
)

from grader.authoring.checks import Options, exact
from grader.authoring.deadline import Deadline
from grader.authoring.toml_faults import fault_at, setting_faults, syntax_fault
from grader.decoding import as_text
from grader.errors import InputError, did_you_mean
from grader.execution.sandbox.policy import Limits
from grader.results import add_up

MEGABYTE = 1 << 20
OTHER_COLUMNS = "student", "name", "raw", "pending", "late_days", "total", "status"
"""Those of `marks.csv` that are no question's."""


def _marks(value: object) -> Fraction:
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 < value < 1e6:
        raise ValueError("give a number above 0, without quotes")
    return exact(value)


def _plain(value: object) -> object:
    if not isinstance(value, int | float | str):
        raise ValueError("give true or false, a number or text")
    return value


def _matching(pattern: str, remedy: str) -> AfterValidator:
    def validate(text: str) -> str:
        if not re.fullmatch(pattern, text):
            raise ValueError(remedy)
        return text

    return AfterValidator(validate)


Marks = Annotated[Fraction, PlainValidator(_marks)]
FileName = Annotated[
    str, _matching(r"[^/\\.\s]([^/\\]*[^/\\\s])?", "give a file's name, with no folder or outer space")
]


class _Table(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class LimitSettings(_Table):
    """What a submission may use."""

    inferences: int = Field(default=5_000_000, gt=0)
    cpu_seconds: float = Field(default=2, gt=0)
    statement_seconds: float = Field(default=60, gt=0)
    wait_seconds: float = Field(default=1, gt=0)
    total_seconds: float = Field(default=30, gt=0)
    memory_mb: int = Field(default=1024, ge=512)
    written_mb: int = Field(default=16, gt=0)
    file_mb: int = Field(default=2, gt=0)

    def sandbox(self, step_seconds: float) -> Limits:
        """The limits that the sandbox enforces, where no step should take longer than this."""
        memory, written = self.memory_mb * MEGABYTE, self.written_mb * MEGABYTE
        return Limits(step_seconds, self.wait_seconds, self.total_seconds, memory, written)


class FileSettings(_Table):
    """One file that students hand in."""

    names: tuple[FileName, ...] = Field(min_length=1)
    """What it may be called. Given several, the first is marked."""
    solution: str = ""
    """The model answer as `package:file`. By default it is in `solution/`, under one of the names."""
    language: str = ""
    """By default, the one that the name's ending stands for."""
    driver: FileName | None = None
    """A staff file that is run in its place, and that loads it."""
    limits: LimitSettings = LimitSettings()
    """Those that differ from the assignment's."""


class RubricItem(_Table):
    """Marks that a person gives."""

    title: str
    marks: Marks
    cell: str = ""
    """The id of the starter's cell that asks for the answer."""
    heading: str = ""
    """Or the words with which its heading starts."""

    @model_validator(mode="after")
    def _names_one_place(self) -> Self:
        if self.cell and self.heading:
            raise ValueError("give either cell or heading")
        return self


class Question(_Table):
    """A column of `marks.csv`. Its checks and rubric items add up to its marks."""

    id: Annotated[str, _matching(r"[A-Za-z0-9][\w.]*", "use only letters, digits, `_` and `.`, as in Q1.2")]
    title: str
    marks: Marks
    file: str
    rubric: tuple[RubricItem, ...] = ()
    forbid: tuple[str, ...] = ()
    """Names that its answer may not use, such as `sorted` or `reverse/2`."""

    @property
    def heading(self) -> str:
        """Its id and its title. An imported question's are often the same, and are then given once."""
        return " ".join(dict.fromkeys([self.id, self.title]))


class OptionSettings(_Table):
    """A choice that the instructor makes with `--option`."""

    default: Annotated[bool | int | float | str, PlainValidator(_plain)]
    help: str


class Download(_Table):
    """An address, and the SHA-256 of what is there."""

    url: str
    sha256: Annotated[str, _matching("[0-9a-f]{64}", "give 64 hexadecimal digits, in lower case")]


class DataSettings(_Table):
    """A data set: a file of the assignment's own, or one that is published."""

    served: bool = False
    """Whether students' code finds it in its working folder."""
    file: str = ""
    """A path in the assignment's folder, or `package:path`."""
    path: str = ""
    """Where a published one lies under `$GRADER_DATA` and in the cache."""
    download: Download | None = None
    archive: Download | None = None
    """A zip archive that holds it, tried if the download fails."""

    @model_validator(mode="after")
    def _has_one_source(self) -> Self:
        if bool(self.file) == bool(self.download) or bool(self.path) != bool(self.download):
            raise ValueError("give either file, or path and download")
        return self


class PythonSettings(_Table):
    """What students' Python starts with."""

    preload: tuple[str, ...] = ()
    """Libraries that are imported once, and not for every student."""
    lend: tuple[str, ...] = ()
    """Modules of the course's own that students may import, with all that those import."""


class Config(_Table):
    """The whole file."""

    title: Annotated[str, _matching(r".*\S.*", "give the assignment a title, on one line")]
    samples: str = ""
    """A folder of the author's own sample submissions, relative to the assignment's."""
    libraries: tuple[str, ...] = ()
    """What students' code needs on the machine that marks, such as `torch>=2` or `library(clpfd)`."""
    files: dict[str, FileSettings]
    questions: tuple[Question, ...] = Field(min_length=1)
    options: dict[str, OptionSettings] = {}
    limits: LimitSettings = LimitSettings()
    support: dict[FileName, str] = {}
    """More folders for `support/`, each given as `package:path`."""
    data: dict[FileName, DataSettings] = {}
    python: PythonSettings = PythonSettings()
    deadline: Deadline = Deadline()

    @model_validator(mode="after")
    def _questions_fit(self) -> Self:
        taken = set(OTHER_COLUMNS)
        for number, question in enumerate(self.questions):
            if question.id in taken:
                words = f"marks.csv would have two columns called {question.id}. Change the question's id"
                raise fault_at(["questions", number, "id"], words)
            if question.file not in self.files:
                words = f"'{question.file}' is not under [files]. Give one of: {', '.join(self.files)}"
                raise fault_at(["questions", number, "file"], words)
            taken.add(question.id)
        return self

    @property
    def marks(self) -> Fraction:
        """The marks of the whole assignment."""
        return add_up(question.marks for question in self.questions)

    def limits_for(self, role: str) -> LimitSettings:
        """The limits on one of the files."""
        return self.limits.model_copy(update=self.files[role].limits.model_dump(exclude_unset=True))

    def served_name(self, name: str) -> str:
        """What a served data set is called in students' folder: its name, or its file's if the name has no ending."""
        data = self.data[name]
        file = PurePosixPath(data.path or data.file.rpartition(":")[2])
        return file.name if file.suffix and not PurePosixPath(name).suffix else name

    def choose_options(self, chosen: Mapping[str, object]) -> Options:
        """Every option's value: the chosen one, read as the type of the default, or else the default."""
        values = {name: option.default for name, option in self.options.items()}
        for name, value in chosen.items():
            if name not in values:
                known = f"It has: {', '.join(values)}." if values else "It has none."
                raise InputError(
                    f"The assignment has no option '{name}'.{did_you_mean(name, values)} {known}"
                )
            kind = type(values[name])
            try:
                values[name] = TypeAdapter(kind).validate_python(value)
            except ValidationError:
                wanted = {bool: "true or false", int: "a whole number", float: "a number", str: "text"}[kind]
                raise InputError(f"The option {name} cannot be '{value}'. Give it {wanted}.") from None
        return values


def read_settings(path: Path) -> dict[str, Any]:
    """What an `assignment.toml` says, unchecked."""
    text = settings_text(path)
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path}, {syntax_fault(text, error)}") from None


def read_config(path: Path) -> Config:
    """Read and check an `assignment.toml`."""
    try:
        return Config.model_validate(read_settings(path))
    except ValidationError as error:
        faults = setting_faults(settings_text(path), Config, error)
        raise InputError("\n".join([f"{path} has settings that cannot be used:", *faults])) from None


def settings_text(path: Path) -> str:
    """The text of an `assignment.toml`, however it was saved."""
    try:
        text = as_text(path.read_bytes())
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}. Check its permissions.") from None
    if "\0" in text or text.startswith("{\\rtf"):
        raise InputError(f"{path} is not plain text. Save it as plain text, in UTF-8.")
    return text
