"""Logistic regression (lessons 06 and 07)."""

import numpy as np
from numpy.typing import ArrayLike

from helpers.models.descent import GradientDescent
from helpers.models.descent_loop import SIGMOID


class LogisticRegression(GradientDescent):
    """Model the probability of `classes_[1]`, whose target is 1; the other class has the target 0.

        o = sigmoid(w·x + b)        loss = mean of -y log o - (1 - y) log(1 - o)

    {options}

    Examples
    --------
    >>> model = LogisticRegression().fit([[0], [0], [0], [1], [1], [1]], [0, 0, 1, 0, 1, 1])
    >>> model.predict_proba([[1]]).round(2)
    array([[0.33, 0.67]])
    """

    activation = SIGMOID
    steepness = 1 / 4

    @staticmethod
    def sample_loss(scores: np.ndarray, targets: np.ndarray) -> np.ndarray:
        """Return the cross-entropy."""
        z, y = scores[..., 0], targets[..., 0]
        # log(1 + exp(z)) - y z, arranged so that exp cannot overflow and log never meets 0
        return np.maximum(z, 0) - y * z + np.log(1 + np.exp(-np.abs(z)))

    def predict_proba(self, X: ArrayLike) -> np.ndarray:
        """Return the probability of each class, in the order of `classes_`."""
        positive = self._outputs(X)
        return np.hstack([1 - positive, positive])

    def _targets(self, labels: np.ndarray) -> np.ndarray:
        return labels.astype(np.int8)[:, None]
