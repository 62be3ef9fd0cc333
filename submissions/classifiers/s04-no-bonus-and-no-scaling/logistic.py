import numpy as np
from pumps import sigmoid


def probabilities(w, X):
    return sigmoid(w[0] + X @ w[1:])


def loss(w, X, y):
    p = probabilities(w, X)
    return -np.mean(y * np.log(p) + (1 - y) * np.log(1 - p))


def gradient(w, X, y):
    errors = probabilities(w, X) - y
    return np.append(errors.mean(), errors @ X / len(y))


class LogisticRegression:
    def __init__(self, rate, steps):
        self.rate = rate
        self.steps = steps

    def fit(self, X, y):
        self.weights = np.zeros(X.shape[1] + 1)
        for _ in range(self.steps):
            self.weights -= self.rate * gradient(self.weights, X, y)

    def predict(self, X):
        return (probabilities(self.weights, X) > 0.5).astype(int)
