"""The marks that `make demo` writes, against those worked out from the rules. `make verify` does the other classes."""

import os

from platformdirs import user_cache_path

from grader import api

WITHOUT_ADULT = " without Adult"


def assert_as_expected(marks, expected, *, with_adult=True):
    for student, row in marks.items():
        wanted = {column: value for column, value in expected[student].items() if column in row}
        if not with_adult:
            wanted |= {
                c.removesuffix(WITHOUT_ADULT): v
                for c, v in expected[student].items()
                if c.endswith(WITHOUT_ADULT)
            }
        for column, value in wanted.items():
            low, _, high = value.partition(" to ") if column.startswith("Q") else (value, "", "")
            right = float(low) <= float(row[column]) <= float(high) if high else row[column] == value
            assert right, f"{student}, {column}: {row[column]}, not {value}. {expected[student]['why']}"


def some_of(samples, folder, chosen):
    folder.mkdir()
    for student in sorted(samples.iterdir())[chosen]:
        (folder / student.name).symlink_to(student)
    return folder


def test_comp3411(adult, demo, samples, read_marks):
    expected, marks = read_marks(samples.with_suffix(".expected.csv")), read_marks(demo[0] / "marks.csv")
    assert len(expected) >= 30
    assert marks.keys() == expected.keys()
    assert_as_expected(marks, expected)


def test_comp3411_without_adult_finishes_and_says_how_to_supply_it(samples, tmp_path, read_marks, run_grader):
    source = some_of(samples, tmp_path / "class", slice(0, 24, 6))
    (tmp_path / "ilp-grader").mkdir()
    for entry in user_cache_path("ilp-grader").glob("*"):  # The same cache, less its data.
        if entry.name != "data":
            (tmp_path / "ilp-grader" / entry.name).symlink_to(entry)
    environment = os.environ | {"GRADER_DATA": "", "XDG_CACHE_HOME": str(tmp_path)}
    done = run_grader("grade", "comp3411", source, "--out", tmp_path / "marks", env=environment)
    assert (done.returncode, done.stdout.count("set GRADER_DATA to it")) == (0, 1)
    expected = read_marks(samples.with_suffix(".expected.csv"))
    assert_as_expected(read_marks(tmp_path / "marks" / "marks.csv"), expected, with_adult=False)


def test_marks_and_reports_do_not_depend_on_cores_or_classmates(demo, samples, tmp_path, read_marks):
    api.grade("comp3411", some_of(samples, tmp_path / "class", slice(13, 28, 3)), tmp_path / "marks", jobs=1)
    assert read_marks(tmp_path / "marks" / "marks.csv").items() <= read_marks(demo[0] / "marks.csv").items()
    for report in (tmp_path / "marks" / "reports").iterdir():
        assert report.read_text() == (demo[0] / "reports" / report.name).read_text()
