import numpy as np
import pytest

from reference.data import Attribute, Dataset, read_dataset
from reference.rules import Examples
from reference.textbook import TABLES


@pytest.fixture
def weather():
    return read_dataset(TABLES / "weather.csv")


@pytest.fixture
def yes(weather):
    return Examples.of(weather, "Yes")


@pytest.fixture
def spelt():
    """A body by its values alone: `Low & Weak`."""
    return lambda body: " & ".join(condition.outcome for condition in body)


@pytest.fixture
def random_table():
    """Labels, and then numbers, with a random class."""

    def make(seed, rows=24, nominal=4, numeric=0, classes=2, gaps=0.0):
        random = np.random.default_rng(seed)
        attributes = [Attribute(f"a{i}", "nominal", tuple("xyz"[: 2 + i % 2])) for i in range(nominal)]
        attributes += [Attribute(f"n{i}") for i in range(numeric)]
        attributes += [Attribute("class", "nominal", tuple("abcd"[:classes]))]
        values = np.array([random.integers(0, len(a.labels) or 6, rows) for a in attributes], float)
        values[:-1][random.random(values[:-1].shape) < gaps] = np.nan
        return Dataset.from_columns(list(zip(attributes, values, strict=True)), len(attributes) - 1)

    return make
