from datetime import datetime
from fractions import Fraction

import pytest

from grader.authoring.deadline import Deadline
from grader.errors import InputError
from grader.results import Receipt
from grader.submissions.lateness import closing_time, lateness
from grader.submissions.times import read_time

RULE = Deadline(due=datetime(2021, 4, 23, 22), zone="Australia/Sydney", rule="ceiling", percent_per_day=10)


def days(submitted, own_due="", extension=0, **settings):
    deadline, _ = RULE.with_options({f"deadline.{name}": value for name, value in settings.items()})
    receipt = Receipt(
        submitted=read_time(submitted), due=read_time(own_due) if own_due else (), extension_days=extension
    )
    found = lateness(deadline, receipt)
    return "person" if found.pending else found.days


@pytest.mark.parametrize(
    ("submitted", "late"),
    [
        ("2021-04-23 22:00:00", 0),
        ("2021-04-23 22:00:01", 1),
        ("2021-04-24 22:00", 1),
        ("2021-04-24 22:01", 2),
        ("2021-04-23T12:00Z", 0),
        ("2021-04-23T12:01Z", 1),
        ("2021-04-22", 0),
        ("2021-04-23", "person"),
        ("2021-04-23 06:30 CST", "person"),
    ],
)
def test_each_day_or_part_of_one_counts(submitted, late):
    assert days(submitted) == late


def test_grace_forgives_only_what_is_within_it():
    assert [
        days(time, grace_minutes=15) for time in ("2021-04-23 22:15", "2021-04-23 22:16", "2021-04-24 22:05")
    ] == [0, 1, 2]


def test_extensions_and_own_dates():
    assert days("2021-04-25 22:00", extension=2) == days("2021-04-24 10:00", extension=0.5) == 0
    assert days("2021-04-27 22:01", own_due="2021-04-26 22:00", extension=1) == 1
    assert [days(f"2021-04-26 {time}", own_due="2021-04-26") for time in ("22:00", "22:01")] == [0, 1]


@pytest.mark.parametrize(("due", "next_day"), [("2021-04-03", "2021-04-04"), ("2021-10-02", "2021-10-03")])
def test_a_day_ends_at_the_same_time_on_the_clock_when_the_clocks_change(due, next_day):
    for extension in 0, 1:
        found = [
            days(f"{next_day} {time}", extension=extension, due=f"{due}T22:00") for time in ("21:30", "22:30")
        ]
        assert found == [1 - extension, 2 - extension]


def test_the_hour_that_comes_twice_waits_only_if_it_matters():
    assert days("2021-04-04 02:15", due="2021-04-04T02:30") == "person"
    assert (
        days("2021-04-04 02:15 AEST", due="2021-04-04T02:30")
        == days("2021-04-04 02:15", due="2021-04-03T22:00")
        == 1
    )


def test_an_abbreviation_means_the_assignments_zone_if_it_can():
    assert days("2021-01-23 22:30 CST", due="2021-01-23T22:00", zone="America/Chicago") == 1


def test_a_flag_without_a_time_waits():
    assert lateness(RULE, Receipt(flagged_late=True)).pending
    assert (lateness(RULE, Receipt()).days, lateness(RULE, Receipt()).pending) == (None, "")


@pytest.mark.parametrize(
    ("settings", "raw", "late", "total"),
    [
        ({}, 15, 2, 15),
        ({}, 19, 2, 16),
        ({}, 19, 11, 0),
        ({"rule": "subtract"}, 15, 2, 11),
        ({"rule": "subtract"}, 3, 2, 0),
        ({"cutoff_days": 2}, 15, 2, 15),
        ({"cutoff_days": 2}, 15, 3, 0),
        ({"rule": "", "percent_per_day": ""}, 19, 9, 19),
    ],
)
def test_the_late_rules(settings, raw, late, total):
    deadline, _ = RULE.with_options({f"deadline.{name}": value for name, value in settings.items()})
    assert deadline.total(Fraction(raw), Fraction(20), late) == total


@pytest.mark.parametrize(
    ("name", "value", "words"),
    [
        ("due", "2021-04-23", "no time of day"),
        ("zone", "Sydney", "timezone"),
        ("rule", "cap", "ceiling"),
        ("dew", "", "Did you mean due"),
    ],
)
def test_a_wrong_setting_is_refused(name, value, words):
    with pytest.raises(InputError, match=words):
        RULE.with_options({f"deadline.{name}": value})


def test_sources_that_disagree_cost_nothing():
    early, late = read_time("2021-04-23 21:00"), read_time("2021-04-25 21:00")
    assert lateness(RULE, Receipt(submitted=late, as_downloaded=Receipt(submitted=early))).pending
    assert lateness(RULE, Receipt(submitted=early, as_downloaded=Receipt(submitted=late))).days == 0
    assert [lateness(RULE, Receipt(submitted=late, most_days_late=most)).days for most in (0, 1, 2)] == [
        None,
        None,
        2,
    ]


@pytest.mark.parametrize(
    ("settings", "closes"),
    [
        ({}, "05-04 22:00"),
        ({"cutoff_days": 3}, "04-28 22:00"),
        ({"rule": "", "percent_per_day": "", "grace_minutes": 5}, "04-25 22:05"),
    ],
)
def test_when_a_student_with_an_extension_can_no_longer_earn_marks(settings, closes):
    deadline, _ = RULE.with_options({f"deadline.{name}": value for name, value in settings.items()})
    assert f"{closing_time(deadline, Receipt(extension_days=2)):%m-%d %H:%M}" == closes
