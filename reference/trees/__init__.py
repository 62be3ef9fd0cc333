"""Decision trees, whichever learner or person they come from."""

from reference.trees.comparing import difference, respelt, same_function
from reference.trees.dictionaries import from_dict, to_dict
from reference.trees.drawing import to_svg
from reference.trees.text import from_text, to_text
from reference.trees.tree import Condition, Rule, Tree

__all__ = [
    "Condition",
    "Rule",
    "Tree",
    "difference",
    "from_dict",
    "from_text",
    "respelt",
    "same_function",
    "to_dict",
    "to_svg",
    "to_text",
]
