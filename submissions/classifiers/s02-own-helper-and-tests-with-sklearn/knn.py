from collections import Counter

import numpy as np
from geometry import distances_to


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
        distances = distances_to(row, self.X)
        votes = Counter()
        for i in np.argsort(distances)[: self.k]:
            votes[self.y[i]] += 1 / distances[i] if self.weighted else 1
        return max(votes, key=votes.get)


def agrees_with_sklearn(X, y):
    from sklearn.neighbors import KNeighborsClassifier

    mine = KNN(1)
    mine.fit(X, y)
    return list(KNeighborsClassifier(1).fit(X, y).predict(X)) == mine.predict(X)
