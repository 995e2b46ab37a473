"""The count, mean and variance of each class, gathered a few rows at a time."""

from collections.abc import Callable
from functools import reduce
from typing import NamedTuple

import numpy as np

from helpers.models._plumbing.blocks import row_blocks

NARROW = 12  # features. NumPy sums so few of them far sooner if each is stored in one piece.


class Moments(NamedTuple):
    """For each class, its number of rows and the mean and variance of each feature."""

    counts: np.ndarray
    means: np.ndarray
    variances: np.ndarray

    @classmethod
    def of(cls, measure: Callable, X: np.ndarray, labels: np.ndarray, n_classes: int) -> "Moments":
        """Give the rows of each class to `measure`, which returns their mean and variance."""
        parts = []
        for block in row_blocks(len(X), X.shape[1] // (3 * n_classes) + 1):
            some, their_labels = X[block], labels[block]
            counts = np.bincount(their_labels, minlength=n_classes)
            means, variances = np.zeros((2, n_classes, X.shape[1]))
            for k in counts.nonzero()[0]:
                rows = (their_labels == k).nonzero()[0]
                means[k], variances[k] = measure(_take(some, rows))
            parts.append(cls(counts, means, variances))
        return reduce(cls.merged, parts)

    def merged(self, new: "Moments") -> "Moments":
        """Return the moments of these rows and the `new` ones together."""
        counts = self.counts + new.counts
        share = (new.counts / np.maximum(counts, 1))[:, None]
        shift = new.means - self.means
        within = (1 - share) * self.variances + share * new.variances
        means = np.where(share == 1, new.means, self.means + share * shift)
        return Moments(counts, means, within + share * (1 - share) * shift**2)

    def spread(self) -> np.ndarray:
        """Return the variances, with 0 for those that are only the rounding of the mean."""
        return np.where(self.variances > (1e-12 * self.means) ** 2, self.variances, 0)

    def overall(self) -> "Moments":
        """Return the moments of all the classes as one: within them plus between them."""
        shares = self.counts / self.counts.sum()
        mean = shares @ self.means
        variance = shares @ (self.variances + (self.means - mean) ** 2)
        return Moments(self.counts.sum(keepdims=True), mean[None], variance[None])


def _take(X: np.ndarray, rows: np.ndarray) -> np.ndarray:
    if X.strides[0] == X.itemsize:  # stored by columns, as pandas does
        return X.T.take(rows, axis=1).T
    return np.asarray(X.take(rows, axis=0), order="C" if X.shape[1] > NARROW else "F")
