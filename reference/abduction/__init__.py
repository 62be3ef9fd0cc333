"""Abduction over decision trees: a tree as a logic program, queried backwards.

After Atzori, Mancarella and Turini, "Abduction in Classification Tasks", AI*IA 2003.
"""

from reference.abduction.atoms import Atoms, Comparison, Interval, ground
from reference.abduction.changing import Change, changes
from reference.abduction.clustering import Cluster, Contrast, clusters
from reference.abduction.explaining import Answer, Explanation, Verdict, classify, explain
from reference.abduction.framework import Denial, Framework, Rule
from reference.abduction.mining import Implication, mine
from reference.abduction.prolog import to_prolog
from reference.abduction.scoring import Evidence, Score

__all__ = [
    "Answer",
    "Atoms",
    "Change",
    "Cluster",
    "Comparison",
    "Contrast",
    "Denial",
    "Evidence",
    "Explanation",
    "Framework",
    "Implication",
    "Interval",
    "Rule",
    "Score",
    "Verdict",
    "changes",
    "classify",
    "clusters",
    "explain",
    "ground",
    "mine",
    "to_prolog",
]
