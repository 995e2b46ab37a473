"""The one training loop of ADALINE, logistic and softmax regression, and their activations.

All three have the gradient  X.T @ (activation(scores) - targets) / N.  The activations stand here
because Numba notices an edit only in the file of the function that it has cached.
"""

from typing import Any

import numpy as np
from numba import njit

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
def activate(activation: int, scores: np.ndarray) -> None:
    """Replace one sample's `scores` by the model's outputs. IDENTITY leaves them as they are."""
    if activation == SIGMOID:
        scores[0] = sigmoid(scores[0])
    elif activation == SOFTMAX:
        softmax(scores)


@njit(cache=True, nogil=True, error_model="numpy")
def activate_rows(activation: int, scores: np.ndarray) -> np.ndarray:
    """Replace each row of `scores` by its outputs, and return them."""
    for i in range(len(scores)):
        activate(activation, scores[i])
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
    for every epoch or for every step.
    """
    (n_epochs, n_samples), n_features, n_outputs = visits.shape, X.shape[1], len(weights)
    outputs, gradient, row = np.zeros(n_outputs), np.zeros(weights.shape), 0
    for epoch in range(n_epochs):
        rate = learning_rates[epoch]
        for start in range(0, n_samples, batch_size):
            stop = min(start + batch_size, n_samples)

            for visit in range(start, stop):
                i = visits[epoch, visit]
                for k in range(n_outputs):  # z = w·x + b
                    score = weights[k, n_features]
                    for j in range(n_features):
                        score += weights[k, j] * X[i, j]
                    outputs[k] = score
                activate(activation, outputs)  # o = activation(z)
                for k in range(n_outputs):  # gradient = Σ (o - y) x
                    error = outputs[k] - targets[i, k]
                    for j in range(n_features):
                        gradient[k, j] += error * X[i, j]
                    gradient[k, n_features] += error

            share = 1 / (stop - start)
            for k in range(n_outputs):  # w ← w - η (mean gradient + λ w)
                for j in range(n_features + 1):
                    weights[k, j] -= rate * (share * gradient[k, j] + l2[j] * weights[k, j])
                    gradient[k, j] = 0.0
            if stop == n_samples or len(path) > n_epochs:
                _record(weights, path, row)
                row += 1


@njit(cache=True, inline="always")
def _record(weights: np.ndarray, path: np.ndarray, row: int) -> None:
    for k in range(weights.shape[0]):
        for j in range(weights.shape[1]):
            path[row, k, j] = weights[k, j]
