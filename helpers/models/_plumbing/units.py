"""The standardised coordinates in which `learning_rate="auto"` trains."""

from dataclasses import dataclass
from functools import reduce

import numpy as np

from helpers.models._plumbing.blocks import row_blocks
from helpers.models._plumbing.checks import by_rows
from helpers.models._plumbing.moments import Moments


@dataclass
class Units:
    """The change of coordinates x' = (x - centre) / scale. By default it changes nothing.

    Weights are rows with the bias last. They convert so that every score stays the same.
    """

    centre: np.ndarray | None = None
    scale: np.ndarray | float = 1.0
    seen: Moments | None = None

    @classmethod
    def standard(cls, X: np.ndarray, earlier: "Units | None" = None, extra: float = 0) -> "Units":
        """Standardise by `X` and the rows that `earlier` saw, adding `extra` to each variance."""
        parts = [earlier.seen] if earlier and earlier.seen else []
        for rows in row_blocks(len(X), X.shape[1], at_least=4096):
            shares = np.full(len(X[rows]), 1 / len(X[rows]))
            mean = shares @ X[rows]
            variance = shares @ (X[rows] - mean) ** 2
            parts.append(Moments(np.array([len(shares)]), mean[None], variance[None]))
        seen = reduce(Moments.merged, parts)
        varies, scale = seen.spread()[0] > 0, np.sqrt(seen.spread()[0] + extra)
        return cls(np.where(varies, seen.means[0], X[0]), np.where(scale > 0, scale, 1), seen)

    def features(self, X: np.ndarray) -> np.ndarray:
        """Return `X` in these coordinates, stored row by row as the training loops read it."""
        if self.centre is None:
            return by_rows(X)
        standardised = np.subtract(X, self.centre, order="C")
        standardised /= self.scale
        return by_rows(standardised)

    def from_user(self, weights: np.ndarray) -> np.ndarray:
        """Convert weights for the user's columns to weights for these coordinates."""
        converted = weights.copy()
        if self.centre is not None:
            converted[..., -1] += weights[..., :-1] @ self.centre
            converted[..., :-1] *= self.scale
        return converted

    def to_user(self, weights: np.ndarray) -> np.ndarray:
        """Convert weights for these coordinates to weights for the user's columns."""
        converted = weights.copy()
        if self.centre is not None:
            converted[..., :-1] /= self.scale
            converted[..., -1] -= converted[..., :-1] @ self.centre
        return converted
