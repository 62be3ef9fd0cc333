from collections import Counter

import numpy as np


class KNN:
    def __init__(self, k, weighted=False):
        self.k = k
        self.weighted = weighted

    def fit(self, X, y):
        self.X = X
        self.y = y

    def predict(self, X):
        return [self.vote(row) for row in X]

    def vote(self, row):
        distances = np.linalg.norm(self.X - row, axis=1)
        votes = Counter()
        for i in np.argsort(distances)[:1]:
            votes[self.y[i]] += 1 / distances[i] if self.weighted else 1
        return max(votes, key=votes.get)
