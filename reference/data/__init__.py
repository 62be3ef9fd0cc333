"""Tables of examples: one type, read from ARFF, CSV or UCI's files, for every learner."""

from reference.data.dataset import Attribute, Dataset
from reference.data.files import read_dataset

__all__ = ["Attribute", "Dataset", "read_dataset"]
