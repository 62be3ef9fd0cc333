"""The decision-tree learner of Poole and Mackworth, and the functions that fit a table."""

from reference.textbook.examples import TABLES, domains
from reference.textbook.functions import count_functions, list_functions, open_input_count, open_inputs
from reference.textbook.learner import TreeModel, learn_tree, learn_tree_model
from reference.textbook.selectors import (
    by_gain,
    by_gain_ratio,
    entropy,
    gain_ratio,
    in_order,
    information_gain,
)

__all__ = [
    "TABLES",
    "TreeModel",
    "by_gain",
    "by_gain_ratio",
    "count_functions",
    "domains",
    "entropy",
    "gain_ratio",
    "in_order",
    "information_gain",
    "learn_tree",
    "learn_tree_model",
    "list_functions",
    "open_input_count",
    "open_inputs",
]
