"""The count, mean and variance of each class, from all the rows at once or a few at a time."""

from typing import NamedTuple

import numpy as np
from numba import njit


@njit(cache=True, nogil=True)
def fit_gaussians(
    X: np.ndarray, labels: np.ndarray, counts: np.ndarray, means: np.ndarray, variances: np.ndarray
) -> None:
    """Fill `means` and `variances`, which start at zero, with the maximum-likelihood estimates."""
    n_samples, n_features = X.shape
    # mean = (1/N) Σ x. Counting from the first row keeps a constant feature exactly constant.
    for i in range(n_samples):
        k = labels[i]
        for j in range(n_features):
            means[k, j] += X[i, j] - X[0, j]
    for k in range(len(counts)):
        for j in range(n_features):
            means[k, j] = X[0, j] + means[k, j] / max(counts[k], 1)

    # variance = (1/N) Σ (x - mean)²
    for i in range(n_samples):
        k = labels[i]
        share = 1 / counts[k]
        for j in range(n_features):
            variances[k, j] += share * (X[i, j] - means[k, j]) ** 2


class Moments(NamedTuple):
    """For each class, its number of rows and the mean and variance of each feature."""

    counts: np.ndarray
    means: np.ndarray
    variances: np.ndarray

    @classmethod
    def of(cls, X: np.ndarray, labels: np.ndarray, n_classes: int) -> "Moments":
        """Measure the rows of `X`, whose class numbers are `labels`."""
        counts = np.bincount(labels, minlength=n_classes)
        means, variances = np.zeros((2, n_classes, X.shape[1]))
        fit_gaussians(X, labels, counts, means, variances)
        return cls(counts, means, variances)

    def merged(self, new: "Moments") -> "Moments":
        """Return the moments of these rows and the `new` ones together."""
        counts = self.counts + new.counts
        share = (new.counts / np.maximum(counts, 1))[:, None]
        shift = new.means - self.means
        within = (1 - share) * self.variances + share * new.variances
        means = np.where(share == 1, new.means, self.means + share * shift)
        return Moments(counts, means, within + share * (1 - share) * shift**2)

    def overall_variance(self) -> np.ndarray:
        """Return each feature's variance over all classes: within them plus between them."""
        shares = self.counts / self.counts.sum()
        offsets = self.means - self.means[shares.argmax()]  # exactly 0 for a constant feature
        return shares @ (self.variances + (offsets - shares @ offsets) ** 2)
