"""Softmax regression (lesson 08)."""

import numpy as np
from numpy.typing import ArrayLike

from helpers.models.descent import GradientDescent
from helpers.models.descent_loop import SOFTMAX


class SoftmaxRegression(GradientDescent):
    """Model the probabilities of any number of classes, each with a row of weights of its own.

        o = softmax(W x + b)        loss = mean of -log o[the true class]

    {options}

    Examples
    --------
    >>> model = SoftmaxRegression().fit([[0], [5], [10]], ["cold", "mild", "hot"])
    >>> model.predict([[1], [9]]).tolist()
    ['cold', 'hot']
    """

    binary = False
    activation = SOFTMAX
    steepness = 1 / 2

    @staticmethod
    def sample_loss(scores: np.ndarray, targets: np.ndarray) -> np.ndarray:
        """Return the cross-entropy against one-hot targets."""
        z = scores - scores.max(axis=-1, keepdims=True)  # the same loss, and exp cannot overflow
        return np.log(np.exp(z).sum(axis=-1)) - (targets * z).sum(axis=-1)

    def predict_proba(self, X: ArrayLike) -> np.ndarray:
        """Return the probability of each class, in the order of `classes_`."""
        return self._outputs(X)

    def _targets(self, labels: np.ndarray) -> np.ndarray:
        return np.eye(len(self.classes_), dtype=np.int8)[labels]
