"""Softmax regression (lesson 08)."""

import numpy as np
from numpy.typing import ArrayLike

from helpers.models._plumbing.descent import GradientDescent


def softmax(Z: np.ndarray) -> np.ndarray:
    """Turn each row of scores into probabilities that add up to 1."""
    powers = np.exp(Z - Z.max(axis=-1, keepdims=True))  # the same ratios, and exp cannot overflow
    return powers / powers.sum(axis=-1, keepdims=True)


def batch_step(X: np.ndarray, T: np.ndarray, W: np.ndarray, b: np.ndarray, rate: float) -> tuple:
    """Take one step against the gradient. `T` has one-hot rows, and `W` a row for each class."""
    errors = softmax(X @ W.T + b) - T
    return W - rate * (errors.T @ X) / len(X), b - rate * errors.mean(axis=0)


def sample_step(x: np.ndarray, t: np.ndarray, W: np.ndarray, b: np.ndarray, rate: float) -> tuple:
    """Take the same step for one sample, changing `W` in place. Numba compiles the loops."""
    z = W @ x + b
    powers = np.exp(z - z.max())
    errors = powers / powers.sum() - t
    for k in range(len(W)):  # w_k ← w_k - η (o_k - t_k) x
        for j in range(len(x)):
            W[k, j] -= rate * errors[k] * x[j]
    return W, b - rate * errors


def cross_entropy(Z: np.ndarray, T: np.ndarray) -> np.ndarray:
    """Return the loss of each row of scores: -ln of the probability of its true class."""
    Z = Z - Z.max(axis=-1, keepdims=True)  # the same loss, and exp cannot overflow
    return np.log(np.exp(Z).sum(axis=-1)) - (T * Z).sum(axis=-1)


class SoftmaxRegression(GradientDescent):
    """Model the probabilities of any number of classes, each with a row of weights of its own.

        o = softmax(W x + b)        loss = mean of -ln o[the true class]

    With a number for `learning_rate`, `fit` repeats `batch_step`, or `sample_step` if `batch_size`
    is 1. By default it goes straight to the minimum of the same loss, by Newton's method.

    Examples
    --------
    >>> model = SoftmaxRegression().fit([[0], [5], [10]], ["cold", "mild", "hot"])
    >>> model.predict([[1], [9]]).tolist()
    ['cold', 'hot']
    """

    binary = False
    batch_step = staticmethod(batch_step)
    sample_step = staticmethod(sample_step)
    sample_loss = staticmethod(cross_entropy)
    activation = staticmethod(softmax)
    steepness = 1 / 2

    @staticmethod
    def slope(outputs: np.ndarray) -> np.ndarray:
        """Return the slope of each output in its own score."""
        return outputs * (1 - outputs)

    def predict_proba(self, X: ArrayLike) -> np.ndarray:
        """Return the probability of each class, in the order of `classes_`."""
        return self._outputs(X)
