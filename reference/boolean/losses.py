"""From a loss for each class to a decision."""

import numpy as np

from reference.data.dataset import Floats, Ints


def least_loss(losses: Floats, frequencies: Floats) -> Ints:
    """Each row's class. A tie goes to the commoner in training, and then to the first declared."""
    preferred = np.argsort(-frequencies, kind="stable")[: np.count_nonzero(frequencies)]
    return np.asarray(preferred[losses[:, preferred].round(9).argmin(axis=1)])


def as_shares(scores: Floats, winners: Ints) -> Floats:
    """Scores scaled to sum to 1, with just enough added to each row's winner to settle a tie."""
    shares = scores / scores.sum(axis=1, keepdims=True)
    shares[np.arange(len(shares)), winners] += 1e-8
    return np.asarray(shares / (1 + 1e-8))
