"""How sharply the squared error curves, which limits the learning rate (lesson 05)."""

import numpy as np


def largest_curvature(X: np.ndarray, batch_size: int) -> float:
    """Return the largest curvature that a step on `batch_size` rows of `X` meets.

    With a column of ones added to `X` for the bias, that is the largest eigenvalue of XᵀX / N for
    batch descent, and the largest |x|² for SGD. A mini-batch lies between the two, by the expected
    smoothness of Gower and others (2019).
    """
    n_samples, n_features = X.shape
    if n_features < n_samples:
        sums = np.ones(n_samples) @ X
        products = np.block([[X.T @ X, sums[:, None]], [sums, n_samples]])
    else:
        products = X @ X.T + 1  # smaller, and it has the same largest eigenvalue
    of_all = np.linalg.eigvalsh(products)[-1] / n_samples
    if batch_size >= n_samples:
        return float(of_all)
    of_one = np.einsum("ij,ij->i", X, X).max() + 1
    share = (n_samples - batch_size) / (batch_size * (n_samples - 1))
    return float(share * of_one + (1 - share) * of_all)


def smallest_batch(n_samples: int, batch_size: int) -> int:
    """Return the size of an epoch's last batch, which is the smallest and so the noisiest."""
    return n_samples % batch_size or batch_size


def cooling(epochs: np.ndarray, batch_size: int, n_samples: int) -> np.ndarray:
    """Shrink the "auto" rate when a step sees only part of the data, so that its noise dies."""
    return np.ones(len(epochs)) if batch_size == n_samples else (1 + epochs / batch_size) ** -0.5
