"""Testing any learner as Weka does: the same folds, the same split, the same figures and the same text."""
