"""Naive Bayes with one variance a feature: logistic regression's generative twin (lesson 10)."""

import numpy as np

from helpers.language import _
from helpers.models._plumbing.moments import Moments
from helpers.models.naive_bayes import GaussianNB


class SharedVarianceNB(GaussianNB):
    """Gaussian naive Bayes in which all classes share each feature's variance.

    The squares in the exponents then cancel, and the log-odds of two classes are w·x + b with

        w_j = (theta_[1, j] - theta_[0, j]) / var_j

    Examples
    --------
    >>> model = SharedVarianceNB().fit([[1], [3], [4], [10]], [0, 0, 1, 1])
    >>> weights, bias = model.line()
    >>> print(model.var_.ravel(), weights, bias)
    [5. 5.] [1.] -4.5
    """

    def line(self) -> tuple[np.ndarray, float]:
        """Return w and b: the log-odds of `classes_[1]` against `classes_[0]` are w·x + b."""
        if len(self.classes_) != 2:
            message = _("One line needs two classes, not {count}.")
            raise ValueError(message.format(count=len(self.classes_)))
        # A constant feature gets no weight.
        variances = np.where(self.var_[0] > 0, self.var_[0], np.inf)
        weights = (self.theta_[1] - self.theta_[0]) / variances
        midpoint = (self.theta_[1] + self.theta_[0]) / 2
        prior_log_odds = np.log(self.class_prior_[1] / self.class_prior_[0])
        return weights, prior_log_odds - weights @ midpoint

    def _variances(self, moments: Moments) -> np.ndarray:
        pooled = np.average(moments.spread(), axis=0, weights=moments.counts)
        return np.tile(pooled, (len(self.classes_), 1))
