"""Widrow and Hoff's ADALINE (lesson 05)."""

import numpy as np

from helpers.models.descent import GradientDescent
from helpers.models.descent_loop import IDENTITY


class Adaline(GradientDescent):
    """Separate two classes by fitting the score itself to the targets -1 and +1.

        o = z = w·x + b        loss = mean of (o - y)² / 2

    {options}

    Examples
    --------
    >>> model = Adaline().fit([[0], [1], [3], [4]], ["no", "no", "yes", "yes"])
    >>> model.coef_.round(2), model.intercept_.round(2)
    (array([[0.6]]), array([-1.2]))
    """

    activation = IDENTITY
    steepness = 1.0

    @staticmethod
    def sample_loss(scores: np.ndarray, targets: np.ndarray) -> np.ndarray:
        """Return half the squared error."""
        z, y = scores[..., 0], targets[..., 0]
        return (z - y) ** 2 / 2
