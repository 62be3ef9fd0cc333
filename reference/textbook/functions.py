"""The functions from features to class that agree with every example.

The examples settle some inputs. Each of the others is *open*, and may have any class.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import product

from reference.data.dataset import Dataset
from reference.errors import InputError
from reference.textbook.examples import Examples
from reference.textbook.learner import chosen_features
from reference.trees import Condition, Tree
from reference.trees.tree import assemble

MOST_INPUTS = 100_000
MOST_OPEN_INPUTS = 1_000_000


class _Inputs:
    def __init__(self, data: Dataset, features: Sequence[str] | None) -> None:
        examples = Examples.of(data)
        self.domains = {name: examples.domains[name] for name in chosen_features(data, features)}
        self.size = math.prod(map(len, self.domains.values()))
        self.settled: dict[tuple[str, ...], str] = {}
        self.contradictory = False
        columns = [(values, examples.codes[name].tolist()) for name, values in self.domains.items()]
        for row in examples.rows.tolist():
            label = data.classes[data.y[row]]
            if (
                self.settled.setdefault(tuple(values[codes[row]] for values, codes in columns), label)
                != label
            ):
                self.contradictory = True

    def open(self) -> list[tuple[str, ...]]:
        if self.size > MOST_INPUTS:
            raise InputError(f"There are over {MOST_INPUTS:,} possible inputs to list. Use fewer features.")
        return [values for values in product(*self.domains.values()) if values not in self.settled]

    def tree(self, labels: dict[tuple[str, ...], str]) -> Tree:
        names, steps, previous = list(self.domains), [], tuple[str, ...]()
        for values in product(*self.domains.values()):
            shared = next((i for i, value in enumerate(previous) if value != values[i]), 0)
            steps += [
                (i, Condition(names[i], "=", values[i]), Tree(labels[values]))
                for i in range(shared, len(names))
            ]
            previous = values
        return assemble(steps).simplified() if steps else Tree(labels[()])


def open_input_count(data: Dataset, features: Sequence[str] | None = None) -> int | None:
    """How many inputs no example settles, or ``None`` if examples contradict each other."""
    inputs = _Inputs(data, features)
    return None if inputs.contradictory else inputs.size - len(inputs.settled)


def open_inputs(data: Dataset, features: Sequence[str] | None = None) -> list[dict[str, str]]:
    inputs = _Inputs(data, features)
    return [dict(zip(inputs.domains, values, strict=True)) for values in inputs.open()]


def count_functions(data: Dataset, features: Sequence[str] | None = None) -> int:
    """The number of classes to the power of the open inputs, or 0 if examples contradict each other."""
    count = open_input_count(data, features)
    if count is not None and count > MOST_OPEN_INPUTS and len(data.classes) > 1:
        raise InputError(
            f"The count is {len(data.classes)}^{count}, too long to write out. Use open_input_count."
        )
    return 0 if count is None else int(len(data.classes) ** count)


def list_functions(data: Dataset, features: Sequence[str] | None = None) -> Iterator[Tree]:
    """One tree for each function that fits, made as it is asked for."""
    inputs = _Inputs(data, features)
    if not inputs.contradictory:
        unsettled = inputs.open()
        for labels in product(data.classes, repeat=len(unsettled)):
            yield inputs.tree(inputs.settled | dict(zip(unsettled, labels, strict=True)))
