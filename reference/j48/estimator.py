"""J48 as a scikit-learn classifier."""

from sklearn.utils.validation import check_is_fitted

from reference.c45.learner import learn_j48
from reference.c45.model import J48Model
from reference.c45.options import Options
from reference.data.dataset import Dataset
from reference.estimators import TableClassifier
from reference.trees import Tree


class J48Classifier(TableClassifier[J48Model]):
    """Weka's J48 (C4.5 release 8), with Weka's defaults.

    A DataFrame's text, categorical and Boolean columns are nominal and need no encoding. Missing values
    need no imputing, and a label that ``fit`` never saw counts as missing.

    Parameters
    ----------
    confidence : float, default=0.25
        ``-C``. Smaller prunes more.
    min_leaf : int, default=2
        ``-M``. The weight that at least two branches of a test must get.
    prune, collapse, subtree_raising, mdl_correction, actual_split_points : bool, default=True
        Turned off by ``-U``, ``-O``, ``-S``, ``-J`` and ``-doNotMakeSplitPointActualValue``.
    binary_splits, laplace, reduced_error_pruning : bool, default=False
        ``-B``, ``-A`` and ``-R``.
    pruning_folds : int, default=3
    seed : int, default=1
        ``-N`` and ``-Q``, for reduced-error pruning.

    Attributes
    ----------
    classes_ : ndarray
        The classes, sorted. The columns of ``predict_proba`` are in this order.
    model_ : J48Model
        ``print(model_)`` gives Weka's text.
    tree_ : Tree
        It draws itself in a notebook.

    References
    ----------
    J. R. Quinlan, *C4.5: Programs for Machine Learning*, 1993.

    Examples
    --------
    >>> import pandas as pd
    >>> X = pd.DataFrame({"sky": ["clear", "clear", "grey", "grey", None]})
    >>> J48Classifier().fit(X, ["go", "go", "stay", "stay", "go"]).predict(X[:1]).tolist()
    ['go']
    """

    def __init__(
        self,
        *,
        confidence: float = 0.25,
        min_leaf: int = 2,
        prune: bool = True,
        collapse: bool = True,
        subtree_raising: bool = True,
        binary_splits: bool = False,
        mdl_correction: bool = True,
        laplace: bool = False,
        reduced_error_pruning: bool = False,
        pruning_folds: int = 3,
        seed: int = 1,
        actual_split_points: bool = True,
    ) -> None:
        self.confidence = confidence
        self.min_leaf = min_leaf
        self.prune = prune
        self.collapse = collapse
        self.subtree_raising = subtree_raising
        self.binary_splits = binary_splits
        self.mdl_correction = mdl_correction
        self.laplace = laplace
        self.reduced_error_pruning = reduced_error_pruning
        self.pruning_folds = pruning_folds
        self.seed = seed
        self.actual_split_points = actual_split_points

    def _learn(self, data: Dataset) -> J48Model:
        return learn_j48(data.with_weights_as_counts(), Options(**self.get_params()), weights_as_repeats=True)

    @property
    def tree_(self) -> Tree:
        check_is_fitted(self)
        return self.model_.tree

    def get_n_leaves(self) -> int:
        check_is_fitted(self)
        return self.model_.leaf_count

    def get_depth(self) -> int:
        return self.tree_.depth
