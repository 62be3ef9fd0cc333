"""Boolean concepts in general classification, after Moreira (2000).

Read ``candidates`` and ``choosing`` for the mapping to bits, ``lad`` and ``multiclass`` for patterns, and
``codes`` and ``decomposition`` for many classes. ``learners`` puts them together.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from reference.boolean.estimators import BooleanMapper, LADClassifier, MultiClassLADClassifier
    from reference.boolean.meta_estimator import DecompositionClassifier

__all__ = ["BooleanMapper", "DecompositionClassifier", "LADClassifier", "MultiClassLADClassifier"]


def __getattr__(name: str) -> Any:
    # The estimators are imported on demand, so that the commands start without scikit-learn.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    module = "meta_estimator" if name == "DecompositionClassifier" else "estimators"
    return getattr(import_module(f"{__name__}.{module}"), name)
