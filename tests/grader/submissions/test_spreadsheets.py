"""Rosters as people build them in a spreadsheet."""

from datetime import date, datetime, time

import openpyxl
import pytest

from grader.authoring.deadline import Deadline
from grader.errors import InputError
from grader.submissions.lateness import lateness
from grader.submissions.roster import read_roster

RULE = Deadline(due=datetime(2021, 4, 23, 22), zone="Australia/Sydney", rule="subtract", percent_per_day=10)


@pytest.fixture(params=["xlsx", "csv"])
def saved(request, workbook, tmp_path):
    def save(*rows):
        if request.param == "xlsx":
            return workbook(*rows)
        width = max(map(len, rows))
        lines = (",".join(map(str, [*row, *[""] * width][:width])) for row in rows)
        (tmp_path / "roster.csv").write_text("\n".join(lines))
        return read_roster(tmp_path / "roster.csv")

    return save


@pytest.fixture
def workbook(tmp_path):
    def save(*rows, merged=()):
        book = openpyxl.Workbook()
        for row in rows:
            book.active.append(row)
        for cells in merged:
            book.active.merge_cells(cells)
        book.create_sheet("Notes", 0).append(["Ask the office about extensions."])
        book.save(tmp_path / "roster.xlsx")
        return read_roster(tmp_path / "roster.xlsx")

    return save


def extensions(roster):
    return {person.student: person.receipt.extension_days for person in roster.people}


def days_late(roster):
    found = (lateness(RULE, person.receipt) for person in roster.people)
    return ["pending" if late.pending else late.days for late in found]


def test_a_cell_that_is_merged_over_a_team_holds_for_each_member(workbook):
    rows = ["Extensions"], ["student", "team", "extension"], [1, "Red", 2], [2], [3, "Blue"]
    roster = workbook(*rows, merged=["A1:C1", "B3:B4", "C3:C4"])
    assert extensions(roster) == {"1": 2, "2": 2, "3": 0}
    assert [person.receipt.team for person in roster.people] == ["Red", "Red", "Blue"]


def test_dates_that_a_spreadsheet_turned_round_are_refused(workbook):
    # Set to put the month first, it takes 03/05/2021 for 5 March, and leaves 26/04/2021 as text.
    with pytest.raises(InputError, match="line 3: '2021-03-05' may have its day and month the wrong way"):
        workbook(["student", "due"], [1, "26/04/2021"], [2, date(2021, 3, 5)])
    roster = workbook(["student", "due"], [1, "26/04/2021"], [2, date(2021, 5, 3)], [3, date(2021, 4, 28)])
    assert [person.receipt.due[0].day for person in roster.people] == [26, 3, 28]


def test_a_time_of_day_in_the_next_column_belongs_to_its_date(saved):
    day = date(2021, 4, 26)
    roster = saved(
        ["student", "Date submitted", "Time submitted", "Due date", "Due time"],
        [1, day, time(18), day, "5pm"],
        [2, day, time(16), day, time(17)],
        [3, day, time(18), day],
    )
    assert (days_late(roster), roster.unread) == ([1, 0, 0], [])
    roster = saved(["student", "Due date", "Tutorial time", "Due by"], [1, day, time(9), time(17)])
    assert (len(roster.people[0].receipt.due), roster.unread) == (2, ["Due by"])


def test_a_date_that_was_saved_with_a_time_of_zero_decides_nothing(saved):
    day = datetime(2021, 4, 26)
    times = day.replace(hour=15), day.replace(day=25, hour=15)
    rows = ([number, at, day] for number, at in enumerate(times))
    assert days_late(saved(["student", "submitted", "due"], *rows)) == ["pending", 0]
    rows = [1, datetime(2021, 4, 23)], [2, datetime(2021, 4, 22)]
    assert days_late(saved(["student", "submitted"], *rows)) == ["pending", 0]
    assert days_late(saved(["student", "submitted"], *rows, [3, times[0]])) == [0, 0, 3]


def test_a_row_that_starts_with_a_number_sign_is_not_always_a_comment(saved):
    rows = ["#N/A", "z1", 2], ["#7", "z2", 3], ["# Left the course", "z3", 1]
    assert extensions(saved(["Tutor", "student", "extension"], *rows)) == {"z1": 2, "z2": 3}
    with pytest.raises(InputError, match="line 3, has no student's id"):
        saved(["student", "extension"], ["z1", 1], ["#N/A", 2])


def test_an_id_may_be_written_with_thousands(workbook):
    roster = workbook(["student"], ["5,123,456"], ["5.123.457"], ["5\u00a0123\u00a0458"], ["2021.123"])
    assert [*extensions(roster)] == ["5123456", "5123457", "5123458", "2021.123"]


def test_a_column_called_student_may_hold_the_names(saved):
    [person] = saved(["Student", "Student No.", "Extension"], ["Mina Okoro", 5123456, 2]).people
    assert (person.student, person.receipt.name) == ("5123456", "Mina Okoro")
    assert extensions(saved(["student", "sid"], ["z1", 5123456])) == {"z1": 0}
    assert extensions(saved(["student"], ["Mina Okoro"])) == {"Mina Okoro": 0}


@pytest.mark.parametrize("above", [["Student", "", "Granted"], ["Email", "office@example.edu"]])
def test_a_line_above_the_headings_is_not_taken_for_them(saved, above):
    assert extensions(saved(above, ["ID", "Name", "Extension"], ["z1", "Mina Okoro", 2])) == {"z1": 2}


@pytest.mark.parametrize(
    ("heading", "cells"),
    [
        ("Ext.", [2, "", ""]),
        ("Special consideration", [3, "", ""]),
        ("Granted", ["one week", "", ""]),
        ("Extension granted", ["Yes", "No", "No"]),
        ("Notes", ["extension to 26 April", "repeating", "exchange student"]),
    ],
)
def test_an_extension_that_is_not_read_is_pointed_out(saved, heading, cells):
    assert saved(["student", heading], *enumerate(cells)).unread == [heading]


def test_a_column_that_grants_nothing_is_not_pointed_out(saved):
    assert saved(["student", "Extension granted", "Notes"], [1, "No", "repeating"], [2, False]).unread == []
