"""Files in the format of the Adult data: reading real ones, and making up small ones."""

from collections.abc import Iterable
from itertools import count
from random import Random

LOW, HIGH = "<=50K", ">50K"
TEST_FILE_HEADING = "|1x3 Cross validator"

VALUES: dict[str, range | list[str]] = {
    "age": range(17, 91),
    "workclass": ["Private", "Self-emp-inc", "State-gov"],
    "fnlwgt": range(20_000, 900_000),
    "education": ["Bachelors", "HS-grad", "11th", "7th-8th"],
    "education-num": range(1, 17),
    "marital-status": ["Never-married", "Married-civ-spouse", "Divorced"],
    "occupation": ["Sales", "Craft-repair", "Exec-managerial"],
    "relationship": ["Husband", "Wife", "Not-in-family"],
    "race": ["White", "Black", "Asian-Pac-Islander"],
    "sex": ["Female", "Male"],
    "capital-gain": range(0, 9000, 3000),
    "capital-loss": range(0, 2000, 1000),
    "hours-per-week": range(1, 100),
    "native-country": ["United-States", "Mexico", "Trinadad&Tobago", "Outlying-US(Guam-USVI-etc)"],
    "income": [LOW, HIGH],
}
"""UCI's columns, each with values of the kind that it has."""

SOMETIMES_UNKNOWN = "workclass", "occupation", "native-country"
KEY = "fnlwgt"
"""No two rows that we ask about share it, so a row is known by it even if the student's code reorders them."""

Row = dict[str, str]


def cells_of(text: str) -> list[list[str]]:
    """The values in each row of a file."""
    lines = (line.rstrip(".").split(", ") for line in text.splitlines())
    return [cells for cells in lines if len(cells) == len(VALUES)]


def parse(text: str) -> list[Row]:
    """The rows of a file."""
    return [dict(zip(VALUES, cells, strict=True)) for cells in cells_of(text)]


def file_text(rows: Iterable[Row], *, as_test_file: bool = False) -> str:
    """Rows as UCI writes them, with the empty line at the end."""
    lines = [", ".join(row.values()) + ("." if as_test_file else "") for row in rows]
    return "\n".join([*([TEST_FILE_HEADING] if as_test_file else []), *lines, "", ""])


def made_up(size: int, *, as_test_file: bool, unknowns: bool) -> tuple[str, str]:
    """The name and the text of a file of invented people. Its first two rows are complete, and differ in income.

    In a longer file the last row repeats the second.
    """
    random = Random(f"{size} {as_test_file} {unknowns}")
    rows = [{name: str(random.choice(values)) for name, values in VALUES.items()} for _ in range(size)]
    for number, row in enumerate(rows):
        row[KEY] = str(int(row[KEY]) // 100 * 100 + number)
        if number < 2:
            row["income"] = (LOW, HIGH)[number]
        elif unknowns and number % 3 == 2:
            row |= dict.fromkeys(random.sample(SOMETIMES_UNKNOWN, random.randint(1, 3)), "?")
    if size > 3:
        rows.append(rows[1])  # Two people can give the same answers, and some in Adult do.
    return f"made-up-adult.{'test' if as_test_file else 'data'}", file_text(rows, as_test_file=as_test_file)


def complete(rows: Iterable[Row]) -> list[Row]:
    """The rows without an unknown value."""
    return [row for row in rows if "?" not in row.values()]


def with_distinct_keys(rows: Iterable[Row]) -> list[Row]:
    """The rows, with any key that an earlier row has raised by a few. It is a weight in the hundred thousands."""
    keyed: dict[int, Row] = {}
    for row in rows:
        key = next(key for key in count(int(row[KEY])) if key not in keyed)
        keyed[key] = row | {KEY: str(key)}
    return list(keyed.values())


def without_labels(rows: Iterable[Row]) -> str:
    """A file of the rows, in which the incomes simply alternate."""
    return file_text(row | {"income": (LOW, HIGH)[number % 2]} for number, row in enumerate(rows))
