from dataclasses import replace
from fractions import Fraction

import pytest

from grader.results import CheckResult, Outcome, SubmissionResult
from grader.tools.verify.samples import no_samples, samples_as_expected

THIRD = CheckResult("Q1-picks", "Q1", "It picks.", True, Fraction(2), Outcome.FAILED, Fraction(2, 3))
RESULTS = [SubmissionResult("zoë", checks=(THIRD,)), SubmissionResult("absent")]


@pytest.fixture
def compare(author, scope_of):
    def compare(sheet, changes=()):
        folder = author({"class.expected.csv": sheet, **dict(changes)})
        finding = samples_as_expected(scope_of(folder), folder / "class", RESULTS)
        return [(fault.line, fault.text) for fault in finding.faults]

    return compare


@pytest.mark.parametrize(
    "sheet",
    [
        "student,Q1,raw,pending,status\nzoë,0.67,0.670,0,complete\nabsent,,,,missing\n",
        "student,Q1\nzoë,0.5 to 1\n\nabsent\n",
        "student;Q1;why\r\nzoë;0,67;a, b\r\nabsent;;\r\n".encode("cp1252"),
        "sep=;\nExpected marks\n\nStudent;q1;Why\nzoë;0,67\n  \nabsent\n",
        "student\tQ1\nzoë\t2/3\nabsent\t\n".encode("utf-16"),
    ],
)
def test_the_right_marks_agree_however_they_are_saved(compare, sheet):
    assert compare(sheet) == []


@pytest.mark.parametrize(
    ("sheet", "line", "said"),
    [
        ("student,Q1\nzoë,0.66\nabsent,\n", 2, "zoë gets 0.67 for Q1, not 0.66."),
        ("student,Q1\nzoë,1 to 2\nabsent,\n", 2, "not 1 to 2"),
        ("student,Q1\nzoë,\nabsent,\n", 2, "not a blank"),
        ("student,Q1\nzoë,0.67\nabsent,0\n", 3, "gets a blank"),
        ("student,Q1,status\nzoë,0.67,pending\nabsent,,missing\n", 2, "complete for status"),
        ("student,Q1\nzoë,0.67\n", 0, "absent has no row"),
        ("student,Q1\nzoë,0.67\nabsent,\ngone,2\n", 4, "no sample gone"),
        ("student,Q1\nzoë,0.67\nzoë,2\n", 0, "second row"),
        ("student,Q11\nzoë,2\n", 0, "Did you mean Q1?"),
        ("student,why\nzoë,\nabsent,\n", 0, "one of marks"),
        ("", 0, "one of marks"),
        (None, 0, "no file class.expected.csv"),
    ],
)
def test_any_other_sheet_fails_at_its_line(compare, sheet, line, said):
    [fault] = compare(sheet)
    assert fault[0] == line
    assert said in fault[1]


def test_a_stand_in_column_counts_only_while_data_is_missing(compare):
    sheet = "student,Q1,Q1 without data\nzoë,2,0.67\nabsent,,\n"
    download = f'{{ url = "http://localhost/rows", sha256 = "{"0" * 64}" }}'
    lacking = {
        "assignment.toml": ('samples = "class"', f'data.rows = {{ path = "rows", download = {download} }}'),
        "public.py": ("marks=2,", "marks=2, needs=['rows'],"),
    }
    assert len(compare(sheet)) == 1
    assert compare(sheet, lacking) == []
    assert len(compare(sheet.replace("0.67", "1"), lacking)) == 1


@pytest.mark.parametrize(
    ("named", "verdict"), [("clas", "FAIL"), ("../elsewhere/class", "skip"), ("", "skip")]
)
def test_a_misspelt_folder_of_samples_is_no_excuse(author, scope_of, named, verdict):
    assignment = scope_of(author()).plan.assignment
    config = assignment.config.model_copy(update={"samples": named})
    assert no_samples(replace(assignment, config=config)).verdict == verdict
