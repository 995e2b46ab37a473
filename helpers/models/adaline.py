"""Widrow and Hoff's ADALINE (lesson 05)."""

import numpy as np

from helpers.models._plumbing.descent import GradientDescent


def batch_step(X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float, rate: float) -> tuple:
    """Take one step against the gradient of the mean loss on the rows `X`. Each y is -1 or +1."""
    errors = X @ w + b - y
    return w - rate * (X.T @ errors) / len(y), b - rate * errors.mean()


def sample_step(x: np.ndarray, y: float, w: np.ndarray, b: float, rate: float) -> tuple:
    """Take the same step for one sample, changing `w` in place. Numba compiles the loops."""
    z = b
    for j in range(len(w)):  # z = w·x + b
        z += w[j] * x[j]
    error = z - y
    for j in range(len(w)):  # w ← w - η (z - y) x
        w[j] -= rate * error * x[j]
    return w, b - rate * error


def squared_error(z: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Return the loss of each score `z`."""
    return (z - y) ** 2 / 2


def identity(z: np.ndarray) -> np.ndarray:
    """ADALINE's activation: its output is the score itself."""
    return z


class Adaline(GradientDescent):
    """Separate two classes by fitting the score itself to the targets -1 and +1.

        o = z = w·x + b        loss = mean of (o - y)² / 2

    With a number for `learning_rate`, `fit` repeats `batch_step`, or `sample_step` if `batch_size`
    is 1. By default it goes straight to the minimum of the same loss, by Newton's method.

    Examples
    --------
    >>> model = Adaline().fit([[0], [1], [3], [4]], ["no", "no", "yes", "yes"])
    >>> model.coef_.round(2), model.intercept_.round(2)
    (array([[0.6]]), array([-1.2]))
    """

    batch_step = staticmethod(batch_step)
    sample_step = staticmethod(sample_step)
    sample_loss = staticmethod(squared_error)
    activation = staticmethod(identity)
    steepness = 1.0

    @staticmethod
    def slope(outputs: np.ndarray) -> np.ndarray:
        """Return the slope of the activation where it gives `outputs`."""
        return np.ones_like(outputs)
