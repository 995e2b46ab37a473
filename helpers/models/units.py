"""The standardised coordinates in which `learning_rate="auto"` trains."""

from dataclasses import dataclass

import numpy as np

from helpers.models.checks import by_rows


@dataclass
class Units:
    """The change of coordinates x' = (x - centre) / scale. By default it changes nothing.

    Weights are rows with the bias last. They convert so that every score stays the same.
    """

    centre: np.ndarray | None = None
    scale: np.ndarray | float = 1.0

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
