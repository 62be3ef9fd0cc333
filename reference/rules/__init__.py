"""Rule learning: heuristics, covering, CN2, I-REP, RIPPER, exhaustive search and classification by association.

Each name is imported when it is first asked for, because some load Numba, scikit-learn or Matplotlib.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from reference.rules.cba import learn_cba
    from reference.rules.cn2 import learn_cn2
    from reference.rules.covering import Scored, cover, find_rule, weighted_cover
    from reference.rules.estimators import (
        CBAClassifier,
        CN2Classifier,
        CoveringClassifier,
        IREPClassifier,
        RipperClassifier,
    )
    from reference.rules.examples import Examples, random_split
    from reference.rules.heuristics import HEURISTICS, Heuristic, as_heuristic
    from reference.rules.learners import learn_covering, learn_irep, learn_ripper
    from reference.rules.meta import learn_heuristic
    from reference.rules.model import RuleList
    from reference.rules.plots import plot_heuristics, plot_isometrics, plot_path
    from reference.rules.search import best_rules
    from reference.rules.selection import holdout, pattern_team

__all__ = [
    "HEURISTICS",
    "CBAClassifier",
    "CN2Classifier",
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
    "learn_cn2",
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
_MODULES = {
    "cba": "learn_cba",
    "cn2": "learn_cn2",
    "covering": "Scored cover find_rule weighted_cover",
    "estimators": "CBAClassifier CN2Classifier CoveringClassifier IREPClassifier RipperClassifier",
    "examples": "Examples random_split",
    "heuristics": "HEURISTICS Heuristic as_heuristic",
    "learners": "learn_covering learn_irep learn_ripper",
    "meta": "learn_heuristic",
    "model": "RuleList",
    "plots": "plot_heuristics plot_isometrics plot_path",
    "search": "best_rules",
    "selection": "holdout pattern_team",
}


def __getattr__(name: str) -> Any:
    for module, names in _MODULES.items():
        if name in names.split():
            return getattr(import_module(f"{__name__}.{module}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
