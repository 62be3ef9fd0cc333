"""The learner that any other must beat."""

from dataclasses import dataclass

import numpy as np

from reference.data.dataset import Dataset, Floats


@dataclass(frozen=True, eq=False)
class MajorityModel:
    label: str
    frequencies: Floats

    def probabilities(self, data: Dataset) -> Floats:
        return np.tile(self.frequencies, (len(data), 1))

    def __str__(self) -> str:
        return f"ZeroR predicts class value: {self.label}"


def learn_majority(data: Dataset) -> MajorityModel:
    """Always predict the commonest class, as Weka's ZeroR does."""
    data.require_classes()
    frequencies = data.smoothed_class_frequencies()
    return MajorityModel(data.classes[int(frequencies.argmax())], frequencies)
