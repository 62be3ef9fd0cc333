"""Rule learning: heuristics, covering, I-REP, RIPPER, exhaustive search and classification by association.

The classifiers and the plots load scikit-learn and Matplotlib, so they are imported when first asked for.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from reference.rules.cba import learn_cba
from reference.rules.covering import Scored, cover, find_rule, weighted_cover
from reference.rules.examples import Examples, random_split
from reference.rules.heuristics import HEURISTICS, Heuristic, as_heuristic
from reference.rules.learners import learn_covering, learn_irep, learn_ripper
from reference.rules.meta import learn_heuristic
from reference.rules.model import RuleList
from reference.rules.search import best_rules
from reference.rules.selection import holdout, pattern_team

if TYPE_CHECKING:
    from reference.rules.estimators import CBAClassifier, CoveringClassifier, IREPClassifier, RipperClassifier
    from reference.rules.plots import plot_heuristics, plot_isometrics, plot_path

__all__ = [
    "HEURISTICS",
    "CBAClassifier",
    "CoveringClassifier",
    "Examples",
    "Heuristic",
    "IREPClassifier",
    "RipperClassifier",
    "RuleList",
    "Scored",
    "as_heuristic",
    "best_rules",
    "cover",
    "find_rule",
    "holdout",
    "learn_cba",
    "learn_covering",
    "learn_heuristic",
    "learn_irep",
    "learn_ripper",
    "pattern_team",
    "plot_heuristics",
    "plot_isometrics",
    "plot_path",
    "random_split",
    "weighted_cover",
]


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{'plots' if name.startswith('plot_') else 'estimators'}"), name)
