"""The rule learners as scikit-learn classifiers.

A DataFrame's text, categorical and Boolean columns need no encoding, and a missing value meets no condition.
After ``fit``, ``print(model_)`` gives the rules, and ``rules_`` holds them with the default last.
"""

from sklearn.utils.validation import check_is_fitted

from reference.data.dataset import Dataset
from reference.estimators import TableClassifier
from reference.rules.cba import learn_cba
from reference.rules.cn2 import learn_cn2
from reference.rules.heuristics import Formula, Heuristic
from reference.rules.learners import learn_covering, learn_irep, learn_ripper
from reference.rules.model import RuleList
from reference.trees.tree import Rule


class RuleClassifier(TableClassifier[RuleList]):
    @property
    def rules_(self) -> tuple[Rule, ...]:
        check_is_fitted(self)
        return self.model_.rules


class CoveringClassifier(RuleClassifier):
    """Separate and conquer, by hill climbing.

    Parameters
    ----------
    heuristic : str or callable, default="m_estimate"
        A name, a name with its parameter (``"m_estimate=2"``), or a function of ``p, n, P, N``.
    positive : label, default=None
        Learn rules for this class alone. By default every class but the commonest gets them.

    Examples
    --------
    >>> model = CoveringClassifier("laplace").fit([[1], [2], [8], [9], [7]], ["low", "low", "high", "high", "high"])
    >>> str(model.rules_[0])
    'if x0 <= 4.5 then low'
    """

    def __init__(
        self, heuristic: str | Heuristic | Formula = "m_estimate", *, positive: object = None
    ) -> None:
        self.heuristic = heuristic
        self.positive = positive

    def _learn(self, data: Dataset) -> RuleList:
        return learn_covering(data, **self.get_params(deep=False))


class IREPClassifier(RuleClassifier):
    """Incremental reduced-error pruning, after Fürnkranz and Widmer, 1994.

    Parameters
    ----------
    pruning_folds : int, default=3
        One fold prunes each rule, and the others grow it.
    seed : int, default=1
    positive : label, default=None
        Learn rules for this class alone.
    """

    def __init__(self, *, pruning_folds: int = 3, seed: int = 1, positive: object = None) -> None:
        self.pruning_folds = pruning_folds
        self.seed = seed
        self.positive = positive

    def _learn(self, data: Dataset) -> RuleList:
        return learn_irep(data, **self.get_params())


class RipperClassifier(RuleClassifier):
    """RIPPER: W. Cohen, "Fast Effective Rule Induction", 1995.

    Parameters
    ----------
    optimisations : int, default=2
        How often each rule competes with its revision and its replacement.
    prune_by : str or callable, default="ripper_value"
        Cohen's (p - n) / (p + n), or any other heuristic. Weka's JRip uses ``"laplace"``.
    pruning_folds, seed, positive
        As for ``IREPClassifier``.
    """

    def __init__(
        self,
        *,
        optimisations: int = 2,
        prune_by: str | Heuristic | Formula = "ripper_value",
        pruning_folds: int = 3,
        seed: int = 1,
        positive: object = None,
    ) -> None:
        self.optimisations = optimisations
        self.prune_by = prune_by
        self.pruning_folds = pruning_folds
        self.seed = seed
        self.positive = positive

    def _learn(self, data: Dataset) -> RuleList:
        return learn_ripper(data, **self.get_params(deep=False))


class CN2Classifier(RuleClassifier):
    """CN2's beam search, after Clark and Niblett, 1989.

    Parameters
    ----------
    heuristic : str or callable, default="laplace"
    beam : int, default=5
        How many rules are kept at each length.
    max_length : int, default=5
    significance : float, default=0.05
        Of the likelihood ratio test that a rule must pass. 1 turns the test off.
    evc : bool, default=False
        Correct each rule's counts by extreme value distributions, after Možina and others, 2006.
    seed : int, default=1
        For the shuffles from which those distributions are found.
    """

    def __init__(
        self,
        heuristic: str | Heuristic | Formula = "laplace",
        *,
        beam: int = 5,
        max_length: int = 5,
        significance: float = 0.05,
        evc: bool = False,
        seed: int = 1,
    ) -> None:
        self.heuristic = heuristic
        self.beam = beam
        self.max_length = max_length
        self.significance = significance
        self.evc = evc
        self.seed = seed

    def _learn(self, data: Dataset) -> RuleList:
        return learn_cn2(data, **self.get_params(deep=False))


class CBAClassifier(RuleClassifier):
    """Classification by association, after Liu, Hsu and Ma, 1998.

    Parameters
    ----------
    min_support : float, default=0.01
    min_count : float, default=2
        A rule must be right about this share of all rows, and about this many.
    min_confidence : float, default=0.5
    max_length : int, default=None
        The most items in a body. Bodies also stop growing where there would be too many to count.
    """

    def __init__(
        self,
        *,
        min_support: float = 0.01,
        min_count: float = 2,
        min_confidence: float = 0.5,
        max_length: int | None = None,
    ) -> None:
        self.min_support = min_support
        self.min_count = min_count
        self.min_confidence = min_confidence
        self.max_length = max_length

    def _learn(self, data: Dataset) -> RuleList:
        return learn_cba(data, **self.get_params())
