"""Naive Bayes with one variance a feature: logistic regression's generative twin (lesson 10)."""

from typing import Self

import numpy as np

from helpers.models.moments import Moments
from helpers.models.naive_bayes import VARIANCE_FLOOR, GaussianNB


class SharedVarianceNB(GaussianNB):
    """Gaussian naive Bayes in which all classes share each feature's variance.

    The squares in the exponents then cancel, and the log-odds of two classes are w·x + b with

        w_j = (theta_[1, j] - theta_[0, j]) / var_j

    Examples
    --------
    >>> model = SharedVarianceNB().fit([[1], [3], [4], [10]], [0, 0, 1, 1])
    >>> model.var_.ravel(), model.weights()
    (array([5., 5.]), array([1.]))
    """

    def weights(self) -> np.ndarray:
        """Return w, the slope of the log-odds of `classes_[1]` against `classes_[0]`."""
        gap = self.theta_[1] - self.theta_[0]
        return np.divide(gap, self.var_[0], out=np.zeros_like(gap), where=self.var_[0] > 0)

    def _adopt(self, moments: Moments) -> Self:
        super()._adopt(moments)
        pooled = np.average(moments.variances, axis=0, weights=moments.counts)
        self.var_[:] = np.maximum(pooled, VARIANCE_FLOOR * moments.overall_variance())
        return self
