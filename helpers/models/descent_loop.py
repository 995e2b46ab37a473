"""The one training loop of ADALINE, logistic and softmax regression, and their activations.

All three have the gradient  X.T @ (activation(scores) - targets) / N.  The activations stand here
because Numba notices an edit only in the file of the function that it has cached.
"""

from typing import Any

import numpy as np
from numba import njit

from helpers.models.prefetch import prefetch

IDENTITY, SIGMOID, SOFTMAX = range(3)


@njit(cache=True, inline="always")
def sigmoid(z: Any) -> Any:
    """Squash a score, or an array of scores, to a probability between 0 and 1."""
    return 1 / (1 + np.exp(-z))


@njit(cache=True, inline="always")
def softmax(scores: np.ndarray) -> None:
    """Replace one sample's `scores` by probabilities that add up to 1."""
    largest = -np.inf
    for k in range(len(scores)):
        largest = max(largest, scores[k])
    total = 0.0
    for k in range(len(scores)):
        scores[k] = np.exp(scores[k] - largest)  # the same ratios, and exp cannot overflow
        total += scores[k]
    for k in range(len(scores)):
        scores[k] /= total


@njit(cache=True, inline="always")
def activate(activation: int, scores: np.ndarray, i: int) -> None:
    """Replace row `i` of `scores` by the model's outputs. IDENTITY leaves it as it is."""
    if activation == SIGMOID:
        scores[i, 0] = sigmoid(scores[i, 0])
    elif activation == SOFTMAX:
        softmax(scores[i])


@njit(cache=True, nogil=True, error_model="numpy")
def activate_rows(activation: int, scores: np.ndarray) -> np.ndarray:
    """Replace each row of `scores` by its outputs, and return them."""
    for i in range(len(scores)):
        activate(activation, scores, i)
    return scores


@njit(cache=True, nogil=True, error_model="numpy", fastmath={"reassoc", "contract"})
def descend(
    X: np.ndarray,
    targets: np.ndarray,
    activation: int,
    weights: np.ndarray,
    learning_rates: np.ndarray,
    l2: np.ndarray,
    visits: np.ndarray,
    batch_size: int,
    path: np.ndarray,
) -> None:
    """Move `weights` against the gradient, one batch of `visits` at a time.

    `weights` has a row for each output, with the bias last. It is copied to `path`, which has a row
    for every epoch or for every step. `l2` has each feature's penalty, or is empty.
    """
    (n_epochs, n_samples), n_features, n_outputs = visits.shape, X.shape[1], len(weights)
    outputs, row = np.empty((batch_size, n_outputs)), 0
    for epoch in range(n_epochs):
        rate = learning_rates[epoch]
        for start in range(0, n_samples, batch_size):
            size = min(batch_size, n_samples - start)

            for m in range(size):  # o = activation(w·x + b), for each sample of the batch
                i = visits[epoch, start + m]
                prefetch(X, visits, epoch, start + m)  # only for speed
                for k in range(n_outputs):
                    score = weights[k, n_features]
                    for j in range(n_features):
                        score += weights[k, j] * X[i, j]
                    outputs[m, k] = score
                activate(activation, outputs, m)

            for j in range(len(l2)):  # w ← w - η λ w
                for k in range(n_outputs):
                    weights[k, j] -= rate * l2[j] * weights[k, j]

            for m in range(size):  # w ← w - η mean of (o - y) x, and b ← b - η mean of (o - y)
                i = visits[epoch, start + m]
                for k in range(n_outputs):
                    step = rate / size * (outputs[m, k] - targets[i, k])
                    for j in range(n_features):
                        weights[k, j] -= step * X[i, j]
                    weights[k, n_features] -= step

            if start + size == n_samples or len(path) > n_epochs:
                _record(weights, path, row)
                row += 1


@njit(cache=True, inline="always")
def _record(weights: np.ndarray, path: np.ndarray, row: int) -> None:
    for k in range(weights.shape[0]):
        for j in range(weights.shape[1]):
            path[row, k, j] = weights[k, j]
