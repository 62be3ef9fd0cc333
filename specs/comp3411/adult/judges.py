"""What the public and the hidden checks of Q1.2 share: the probes, and reading what they bring back."""

import re
from collections import Counter
from contextlib import suppress
from typing import Any

from grader import Mistake, Undecided, Words, Wrong
from grader.python import custom

from .files import HIGH, KEY, LOW, VALUES, Row, parse

CALLS = (
    'model = fit_model(load_adult("adult.data"))\n'
    'rows = load_adult("adult.data").dropna()  # Marking reads other rows, which you do not have.\n'
    'model.predict(rows.drop(columns="income"))'
)
LOAD = custom(
    "load",
    uses=["load_adult"],
    query='with open({0!r}, "w") as file:\n    file.write("""{1}""")\nload_adult({0!r})',
)
PREDICT = custom("predict", uses=["fit_model", "load_adult"], query=CALLS)
ESTIMATE = custom("estimate_and_predict", uses=["estimated_accuracy"], query="estimated_accuracy")

LEAST_SHARE = 0.95
"""A model is scored on the rows that the student's `load_adult` keeps, if it keeps this many."""

WRONG_TABLE = Mistake("the table differs from the file")
SPACES = Mistake("spaces not stripped", "A space follows each comma. `skipinitialspace=True` drops it.")
QUESTION_MARKS = Mistake(
    "`?` kept as a value", "`?` means unknown. Make it missing, fill it in, or drop its row."
)
FULL_STOPS = Mistake(
    "full stops kept", "In the test file each label ends in a full stop, which is no part of it."
)
FIRST_LINE = Mistake(
    "the first line is misread",
    "Only the test file starts with a line that is no row. Neither file has a header.",
)
DROPS_REPEATS = Mistake(
    "repeated rows dropped", "Two people can give the same answers. Keep every complete row."
)
NO_LABELS = Mistake("the model gives no usable labels")
NO_ESTIMATE = Mistake("the estimate is not a number")


def judge_table(frame: Any, text: str) -> None:
    """Compare what `load_adult` returned with the file. Rows may come in any order, and columns may be added."""
    if not hasattr(frame, "columns"):
        raise Wrong(f"It returns `{frame!r:.60}`, which is not a DataFrame.", mistake=WRONG_TABLE)
    theirs = {_folded(name): column.tolist() for name, column in frame.items()}
    for name in VALUES:
        if _folded(name) not in theirs:
            raise Wrong(f"The table has no column `{name}`.", mistake=WRONG_TABLE)
    got = [{name: theirs[_folded(name)][index] for name in VALUES} for index in range(len(frame))]
    rows = parse(text)
    wanted, left = {row[KEY]: row for row in rows}, Counter(row[KEY] for row in rows)
    for number, row in enumerate(got):
        left[key := _text(row[KEY]).strip()] -= 1
        if left[key] < 0:
            mistake = FIRST_LINE if number == 0 and text.startswith("|") else WRONG_TABLE
            raise Wrong(
                f"Row {number} of the table, with `{KEY}` `{row[KEY]!r}`, is no row of the file.",
                mistake=mistake,
            )
        for name, value in row.items():
            _judge_cell(value, wanted[key][name], name, number)
    for row in (wanted[key] for key in +left):
        if "?" not in row.values():
            if left[row[KEY]] < rows.count(row):
                raise Wrong(
                    f"The row whose `{KEY}` is {row[KEY]} comes twice in the file, and once in the table.",
                    mistake=DROPS_REPEATS,
                )
            mistake = FIRST_LINE if row == rows[0] else WRONG_TABLE
            raise Wrong(f"The table lacks the row whose `{KEY}` is {row[KEY]}.", mistake=mistake)


def _judge_cell(value: Any, wanted: str, name: str, number: int) -> None:
    text, where = _text(value), f"In row {number}, `{name}` is `{value!r}`"
    if text.strip() == "?":
        raise Wrong(f"{where}.", mistake=QUESTION_MARKS)
    coded = name == "income" and not isinstance(value, str) and value == (wanted == HIGH)
    if wanted not in ("?", text) and not coded:
        mistake = SPACES if text != text.strip() else FULL_STOPS if text == f"{wanted}." else WRONG_TABLE
        raise Wrong(f"{where}, and should be `{wanted!r}`.", mistake=mistake)


def labels_by_key(predictions: Any, rows: list[Row]) -> dict[str, str]:
    """The income that the model gives each row."""
    labels, keys = predictions["labels"], [_text(key).strip() for key in predictions["keys"]]
    if not isinstance(labels, list) or len(labels) != (len(keys) or len(labels)):
        raise _unusable("`predict` must return one label for each row that it is given.")
    asked = [row[KEY] for row in rows]
    if len(set(keys).intersection(asked)) < LEAST_SHARE * len(asked):
        if len(labels) != len(asked):
            raise Undecided("`load_adult` drops complete rows, so the model could not be scored.")
        if set(keys).isdisjoint(asked) and not predictions["in_order"]:
            raise Undecided(
                "`load_adult` reorders the rows and changes `fnlwgt`, so the model could not be scored."
            )
        keys = asked
    return dict(zip(keys, _incomes(labels, predictions["classes"]), strict=True))


def training_accuracy(predictions: Any) -> float | None:
    """The percentage of a sample of its training rows that the model gets right, if that could be had."""
    with suppress(KeyError, TypeError, ValueError, Wrong, ZeroDivisionError):
        labels, truth = (
            _incomes(predictions["fit"][key], predictions["classes"]) for key in ("labels", "truth")
        )
        return 100 * sum(one == other for one, other in zip(labels, truth, strict=True)) / len(truth)
    return None


def _incomes(labels: list[Any], classes: list[Any]) -> list[str]:
    return [label if label in (LOW, HIGH) else _income(label, classes) for label in labels]


def _income(label: Any, classes: list[Any]) -> str:
    """A label as UCI spells it. `classes` are the student's own two, the commoner first."""
    label = label[0] if isinstance(label, list) and len(label) == 1 else label
    if (spelt := str(label).strip(" .").upper()) in (LOW, HIGH):
        return spelt
    for pair in classes, [0, 1]:
        if len(pair) == 2 and label in pair:
            return (LOW, HIGH)[pair.index(label)]
    raise _unusable(f"`predict` gives the label `{label!r:.60}`, which is neither `{LOW}` nor `{HIGH}`.")


def _unusable(why: str) -> Wrong:
    return Wrong(why, mistake=NO_LABELS, answer=Words(), right_answer=Words())


def as_percentage(estimate: Any) -> float:
    """An accuracy that is given as a fraction or as a percentage."""
    if number := re.fullmatch(r"\s*(\d+\.?\d*)\s*%?\s*", str(estimate)):
        value = float(number[1])
        if value <= 100:
            return value * 100 if value <= 1 else value
    why = "`estimated_accuracy` must be one number, a fraction or a percentage."
    raise Wrong(why, mistake=NO_ESTIMATE, answer=Words(f"{estimate!r:.200}"), right_answer=Words())


def _folded(name: object) -> str:
    return re.sub(r"\W|_", "", str(name)).lower()


def _text(value: Any) -> str:
    return str(int(value)) if isinstance(value, float) and value.is_integer() else str(value)
