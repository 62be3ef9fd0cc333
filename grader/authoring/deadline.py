"""When work is due, and what lateness costs."""

from collections.abc import Mapping
from datetime import UTC, datetime, timedelta
from fractions import Fraction
from typing import Literal, Self
from zoneinfo import ZoneInfo

from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator, model_validator

from grader.authoring.checks import exact
from grader.errors import InputError, did_you_mean


class Deadline(BaseModel):
    """The table `[deadline]`. Days are those of the zone's clock, so one may have 23 or 25 hours."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    due: datetime | None = None
    zone: ZoneInfo | None = None
    """Where a time that has no zone was read off the clock, such as `Australia/Sydney`."""
    rule: Literal["ceiling", "subtract"] | None = None
    """Whether a late day lowers the highest mark attainable, or the mark earned."""
    percent_per_day: float = Field(default=0, ge=0, le=100)
    """Of the assignment's marks, for each day or part of one."""
    grace_minutes: float = Field(default=0, ge=0, le=1e6)
    """Work within these is on time. Later work counts its days from when it was due."""
    cutoff_days: int | None = Field(default=None, ge=0)
    """Work that is later than this earns nothing."""

    @field_validator("due", mode="before")
    @classmethod
    def _has_time_of_day(cls, due: object) -> object:
        """A date alone would be read as the start of its day, and all who handed in on that day would be late."""
        if due is not None and ":" not in str(due):
            raise ValueError("it has no time of day. Write it as 2021-04-23T22:00:00")
        return due

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if self.due and not self.zone:
            raise ValueError('a due date needs a zone, such as zone = "Australia/Sydney"')
        if bool(self.rule) != bool(self.percent_per_day):
            raise ValueError('give both rule ("ceiling" or "subtract") and percent_per_day, or neither')
        return self

    def with_options(self, options: Mapping[str, object]) -> tuple[Self, dict[str, object]]:
        """This deadline as options such as `deadline.due` change it, and the other options. Blank unsets one."""
        own = {
            name.removeprefix("deadline."): value
            for name, value in options.items()
            if name.startswith("deadline.")
        }
        for name in own.keys() - (known := type(self).model_fields):
            raise InputError(
                f"There is no setting deadline.{name}.{did_you_mean(name, known)} There are: {', '.join(known)}."
            )
        try:
            changed = self.model_validate({k: v for k, v in (dict(self) | own).items() if v != ""})
        except ValidationError as error:
            fault = error.errors()[0]
            remedy = " Write it as 2021-04-23T22:00." if fault["type"].startswith("datetime") else ""
            raise InputError(
                f"The option {'.'.join(['deadline', *map(str, fault['loc'])])} cannot be used: "
                f"{fault['msg'].removeprefix('Value error, ')}.{remedy}"
            ) from None
        return changed, {name: value for name, value in options.items() if not name.startswith("deadline.")}

    @property
    def costs_marks(self) -> bool:
        return bool(self.rule) or self.cutoff_days is not None

    def on_the_clock(self, time: datetime) -> datetime:
        """A time in the assignment's zone, which is where one without a zone is taken to be."""
        return time.astimezone(self.zone or UTC) if time.tzinfo else time.replace(tzinfo=self.zone or UTC)

    def due_for(self, due: datetime | None = None, extension_days: float = 0) -> datetime | None:
        """When one student's work is due, given any date and extension of their own."""
        due = due or self.due
        return due and self.on_the_clock(due) + timedelta(days=extension_days)

    def late_days(self, submitted: datetime, due: datetime) -> int:
        """The days, or parts of one, by which work is late."""
        submitted, due = self.on_the_clock(submitted), self.on_the_clock(due)
        if submitted.timestamp() <= due.timestamp() + 60 * self.grace_minutes:
            return 0
        days = max(1, (submitted - due).days)
        while submitted.timestamp() > (due + timedelta(days=days)).timestamp():
            days += 1
        return days

    def total(self, raw: Fraction, out_of: Fraction, late_days: int) -> Fraction:
        """A mark after the late rule."""
        if not (late_days and self.costs_marks):
            return raw
        if self.cutoff_days is not None and late_days > self.cutoff_days:
            return Fraction(0)
        cost = out_of * exact(self.percent_per_day) * late_days / 100
        return max(Fraction(0), min(raw, out_of - cost) if self.rule == "ceiling" else raw - cost)
