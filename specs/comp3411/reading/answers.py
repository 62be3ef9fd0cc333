"""The answers to Q1.1, derived from the table, and what can be said of any tree for it."""

from collections.abc import Mapping
from itertools import product
from typing import Any

from reference.data import read_dataset
from reference.errors import InputError
from reference.textbook import TABLES, domains, in_order, learn_tree
from reference.trees import Tree, difference, from_dict, from_text, respelt

TABLE = read_dataset(TABLES / "reading.csv")
DOMAINS = domains(TABLE)
ORDERS = {"a": ["Author", "Thread", "Length", "WhereRead"], "b": ["WhereRead", "Thread", "Length", "Author"]}
GAIN = learn_tree(TABLE)
LEARNED = {part: learn_tree(TABLE, in_order, order) for part, order in ORDERS.items()}


def read(written: Any) -> Tree:
    """A tree from nested dictionaries or text, spelt as the table is."""
    return respelt(
        from_text(written) if isinstance(written, str) else from_dict(written), DOMAINS, TABLE.classes
    )


def differs(one: Tree, other: Tree) -> dict[str, Any] | None:
    """An input on which two trees differ, if there is one."""
    return difference(one, other, DOMAINS)


def is_learned(tree: Tree, learned: Tree) -> bool:
    """Whether a tree is the learned one, less any splits whose sides were the same."""
    branches = dict(tree.branches)
    if branches.keys() == dict(learned.branches).keys() and tree.label == learned.label:
        return all(is_learned(branches[condition], below) for condition, below in learned.branches)
    sides = [below for _, below in learned.branches]
    return (
        bool(sides)
        and not any(differs(sides[0], side) for side in sides)
        and any(is_learned(tree, s) for s in sides)
    )


def misfit(tree: Tree) -> str:
    """Why a tree is no function that fits the examples, if it is not."""
    for name, row in zip(TABLE.row_names, TABLE.rows(), strict=True):
        if (label := row[TABLE.target.name]) is not None and tree.predict(row) != label:
            return f"It does not fit example {name} ({described(row)}): {says(tree, row)}, not `{label}`."
    inputs = (dict(zip(DOMAINS, values, strict=True)) for values in product(*DOMAINS.values()))
    return next((f"It has no branch for {described(row)}." for row in inputs if not tree.predict(row)), "")


def described(row: Mapping[str, Any]) -> str:
    """An input in words."""
    return ", ".join(f"{feature} = {row[feature]}" for feature in DOMAINS)


def says(tree: Tree, row: Mapping[str, Any]) -> str:
    """What a tree makes of an input."""
    return f"it gives `{label}`" if (label := tree.predict(row)) else "it has no branch"


def verdict(written: Any) -> str:
    """Which part of Q1.1 a tree answers, for a marker."""
    try:
        tree = read(written)
    except InputError as error:
        return f"It cannot be read. {error}"
    if fault := misfit(tree):
        return f"It is right for no part. {fault}"
    for part, learned in LEARNED.items():
        if is_learned(tree, learned):
            return f"It is the right tree for ({part})."
    for part, learned in LEARNED.items():
        if not differs(tree, learned):
            what = "the greatest-gain tree, and so " if is_learned(tree, GAIN) else ""
            return (
                f"It is {what}the function of ({part}) under another order of tests: half marks as ({part})."
            )
    row = differs(tree, GAIN) or {}
    return f"It is right for (c): it fits the examples, and is a third function. For {described(row)} {says(tree, row)}."
