"""The settings in `assignment.toml`."""

import tomllib
from collections.abc import Mapping
from fractions import Fraction
from pathlib import Path
from typing import Annotated, Self

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    PlainValidator,
    TypeAdapter,
    ValidationError,
    model_validator,
)

from grader.assignment.deadline import Deadline
from grader.checks import Options, exact
from grader.errors import InputError, did_you_mean
from grader.results import add_up
from grader.sandbox.policy import Limits

MEGABYTE = 1 << 20


def _marks(value: object) -> Fraction:
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 < value < 1e6:
        raise ValueError("marks must be a number above 0")
    return exact(value)


Marks = Annotated[Fraction, PlainValidator(_marks)]
FileName = Annotated[str, Field(pattern=r"^[^/\\.][^/\\]*$")]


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
    limits: LimitSettings = LimitSettings()
    """Those that differ from the assignment's."""


class RubricItem(_Table):
    """Marks that a person gives."""

    title: str
    marks: Marks


class Question(_Table):
    """A column of `marks.csv`. Its checks and rubric items add up to its marks."""

    id: str = Field(pattern=r"^[A-Za-z0-9][\w.]*$")
    title: str
    marks: Marks
    file: str
    rubric: tuple[RubricItem, ...] = ()


class OptionSettings(_Table):
    """A choice that the instructor makes with `--option`."""

    default: bool | int | float | str
    help: str


class Download(_Table):
    """An address, and the SHA-256 of what is there."""

    url: str
    sha256: str = Field(pattern="^[0-9a-f]{64}$")


class DataSettings(_Table):
    """A data set: a file of the assignment's own, or one that is published."""

    served: bool = False
    """Whether students' Python finds it in its working folder."""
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

    title: str
    samples: str = ""
    """A folder of the author's own sample submissions, relative to the assignment's."""
    files: dict[str, FileSettings]
    questions: tuple[Question, ...] = Field(min_length=1)
    options: dict[str, OptionSettings] = {}
    limits: LimitSettings = LimitSettings()
    data: dict[FileName, DataSettings] = {}
    python: PythonSettings = PythonSettings()
    deadline: Deadline = Deadline()

    @model_validator(mode="after")
    def _questions_fit(self) -> Self:
        taken = {"student", "name", "raw", "pending", "late_days", "total", "status"}
        for question in self.questions:
            if question.id in taken:
                raise ValueError(
                    f"marks.csv would have two columns called {question.id}; change the question's id"
                )
            if question.file not in self.files:
                raise ValueError(
                    f"{question.id} is answered in '{question.file}', which is not under [files]"
                )
            taken.add(question.id)
        return self

    @property
    def marks(self) -> Fraction:
        """The marks of the whole assignment."""
        return add_up(question.marks for question in self.questions)

    def limits_for(self, role: str) -> LimitSettings:
        """The limits on one of the files."""
        return self.limits.model_copy(update=self.files[role].limits.model_dump(exclude_unset=True))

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


def read_config(path: Path) -> Config:
    """Read and check an `assignment.toml`."""
    try:
        return Config.model_validate(tomllib.loads(path.read_text("utf-8-sig")))
    except ValidationError as error:
        faults = [
            f"  {'.'.join(map(str, fault['loc'])) or 'settings'}: {fault['msg']}" for fault in error.errors()
        ]
        raise InputError(
            "\n".join([f"{path} has settings that cannot be used. Correct these:", *faults])
        ) from None
    except ValueError as error:
        raise InputError(f"{path} is not valid TOML in UTF-8: {error}. Correct it and try again.") from None
