"""Logistic regression (lessons 06 and 07)."""

import numpy as np
from numpy.typing import ArrayLike

from helpers.models._plumbing.descent import GradientDescent


def sigmoid(z: float | np.ndarray) -> np.ndarray:
    """Squash a score, or an array of scores, to a probability between 0 and 1."""
    return 1 / (1 + np.exp(-z))


def batch_step(X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float, rate: float) -> tuple:
    """Take one step against the gradient of the mean loss on the rows `X`. Each y is 0 or 1."""
    errors = sigmoid(X @ w + b) - y
    return w - rate * (X.T @ errors) / len(y), b - rate * errors.mean()


def sample_step(x: np.ndarray, y: float, w: np.ndarray, b: float, rate: float) -> tuple:
    """Take the same step for one sample, changing `w` in place. Numba compiles the loops."""
    z = b
    for j in range(len(w)):  # z = w·x + b
        z += w[j] * x[j]
    error = sigmoid(z) - y
    for j in range(len(w)):  # w ← w - η (o - y) x
        w[j] -= rate * error * x[j]
    return w, b - rate * error


def cross_entropy(z: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Return the loss of each score `z`: -y ln o - (1 - y) ln(1 - o), where o = sigmoid(z)."""
    # ln(1 + exp(z)) - y z, arranged so that exp cannot overflow and ln never meets 0
    return np.maximum(z, 0) - y * z + np.log(1 + np.exp(-np.abs(z)))


class LogisticRegression(GradientDescent):
    """Model the probability of `classes_[1]`, whose target is 1; the other class has the target 0.

        o = sigmoid(w·x + b)        loss = mean of -y ln o - (1 - y) ln(1 - o)

    With a number for `learning_rate`, `fit` repeats `batch_step`, or `sample_step` if `batch_size`
    is 1. By default it goes straight to the minimum of the same loss, by Newton's method.

    Examples
    --------
    >>> model = LogisticRegression().fit([[0], [0], [0], [1], [1], [1]], [0, 0, 1, 0, 1, 1])
    >>> model.predict_proba([[1]]).round(2)
    array([[0.33, 0.67]])
    """

    batch_step = staticmethod(batch_step)
    sample_step = staticmethod(sample_step)
    sample_loss = staticmethod(cross_entropy)
    activation = staticmethod(sigmoid)
    steepness = 1 / 4
    targets = (0, 1)

    @staticmethod
    def slope(outputs: np.ndarray) -> np.ndarray:
        """Return the slope of the activation where it gives `outputs`."""
        return outputs * (1 - outputs)

    def predict_proba(self, X: ArrayLike) -> np.ndarray:
        """Return the probability of each class, in the order of `classes_`."""
        positive = self._outputs(X)
        return np.hstack([1 - positive, positive])
