"""Ways to prepare the Adult data.

A step takes the training rows and the test rows, and returns both. It may learn only from the training
rows, and may drop only training rows: anything else would flatter the score.
"""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from pandas import DataFrame, Series

Pair: TypeAlias = tuple[DataFrame, DataFrame]
Change: TypeAlias = Callable[[DataFrame, DataFrame], Pair]

INCOMPLETE = ["workclass", "occupation", "native-country"]


def drop_duplicates(training: DataFrame, test: DataFrame) -> Pair:
    return training.drop_duplicates(), test


def drop_incomplete_rows(training: DataFrame, test: DataFrame) -> Pair:
    return training.dropna(), test


def fill_with_commonest(training: DataFrame, test: DataFrame) -> Pair:
    commonest = {name: training[name].mode()[0] for name in INCOMPLETE}
    return training.fillna(commonest), test.fillna(commonest)


def group_rare_countries(training: DataFrame, test: DataFrame) -> Pair:
    shares = training["native-country"].value_counts(normalize=True)
    common = list(shares.index[shares >= 0.01])

    def grouped(rows: DataFrame) -> DataFrame:
        country: Series[Any] = rows["native-country"].cat.add_categories("elsewhere")
        country = country.where(country.isin(common) | country.isna(), "elsewhere")
        return rows.assign(**{"native-country": country.cat.set_categories([*common, "elsewhere"])})

    return grouped(training), grouped(test)


def row_by_row(change: Callable[[DataFrame], DataFrame]) -> Change:
    """A step that learns nothing, and so treats both sets alike."""
    return lambda training, test: (change(training), change(test))


@row_by_row
def drop_sampling_weight(rows: DataFrame) -> DataFrame:
    """``fnlwgt`` says how many people a row stands for. It says nothing of the person."""
    return rows.drop(columns="fnlwgt")


@row_by_row
def drop_education_names(rows: DataFrame) -> DataFrame:
    """``education-num`` holds the same facts, and in order."""
    return rows.drop(columns="education")


@row_by_row
def log_of_capital(rows: DataFrame) -> DataFrame:
    """A tree looks only at the order of values, so expect next to nothing from this."""
    return rows.assign(**{name: np.log1p(rows[name]) for name in ("capital-gain", "capital-loss")})


@row_by_row
def age_in_fives(rows: DataFrame) -> DataFrame:
    return rows.assign(age=rows["age"] // 5 * 5)


@row_by_row
def add_married(rows: DataFrame) -> DataFrame:
    return rows.assign(married=rows["marital-status"].isin(["Married-civ-spouse", "Married-AF-spouse"]))


@row_by_row
def add_education_times_hours(rows: DataFrame) -> DataFrame:
    """A product is something that tests of one attribute at a time cannot express."""
    return rows.assign(**{"education-hours": rows["education-num"] * rows["hours-per-week"]})


class Step(NamedTuple):
    stage: str
    name: str
    change: Change


STEPS = (
    Step("clean", "drop duplicate rows", drop_duplicates),
    Step("clean", "drop rows with unknown values", drop_incomplete_rows),
    Step("clean", "fill unknowns with the commonest value", fill_with_commonest),
    Step("pre-process", "drop fnlwgt, the sampling weight", drop_sampling_weight),
    Step("pre-process", "drop education, which education-num repeats", drop_education_names),
    Step("pre-process", "group countries under 1% of rows", group_rare_countries),
    Step("transform", "take logarithms of capital gain and loss", log_of_capital),
    Step("transform", "round age down to five years", age_in_fives),
    Step("engineer", "add: is married", add_married),
    Step("engineer", "add: education times hours", add_education_times_hours),
)
