"""J48: the same tree and the same figures as Weka's, without Java.

Importing this loads everything that it will ever need, compiled code included.
"""

from reference.c45.learner import learn_j48
from reference.c45.model import J48Model
from reference.c45.options import Options
from reference.j48.estimator import J48Classifier

__all__ = ["J48Classifier", "J48Model", "Options", "learn_j48"]
