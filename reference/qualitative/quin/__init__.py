"""Qualitative trees, after Šuc and Bratko's QUIN. The costs and the choice of pairs are our reconstruction."""

from reference.qualitative.quin.changes import QCF, ChangeVectors, Counts, qcf_text
from reference.qualitative.quin.examples import Examples
from reference.qualitative.quin.learner import METHODS, quin
from reference.qualitative.quin.tree import Leaf, QualitativeTree, Split

__all__ = [
    "METHODS",
    "QCF",
    "ChangeVectors",
    "Counts",
    "Examples",
    "Leaf",
    "QualitativeTree",
    "Split",
    "qcf_text",
    "quin",
]
