from sklearn import neighbors as library


class KNN:
    def __init__(self, k, weighted=False):
        self.inner = library.KNeighborsClassifier(k, weights="distance" if weighted else "uniform")

    def fit(self, X, y):
        self.inner.fit(X, y)

    def predict(self, X):
        return self.inner.predict(X)
