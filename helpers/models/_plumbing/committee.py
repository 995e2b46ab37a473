"""What one-vs-rest and pairwise share: several binary classifiers that decide together."""

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, MetaEstimatorMixin

from helpers.models._plumbing.checks import check_features
from helpers.models._plumbing.classifier import Classifier


class Committee(MetaEstimatorMixin, Classifier):
    """A classifier made of the binary `estimators_`. Subclasses add `fit` and `_standing`."""

    estimators_: list[BaseEstimator]

    def decision_function(self, X: ArrayLike) -> np.ndarray:
        """Return a number for each class, of which the largest wins; with two classes, just one."""
        standing = self._standing(self.binary_scores(X))
        return (standing[:, 1] - standing[:, 0]) / 2 if len(self.classes_) == 2 else standing

    def binary_scores(self, X: ArrayLike) -> np.ndarray:
        """Return each binary classifier's score as a column: positive means "yes"."""
        X = check_features(self, X)
        return np.array([_score(estimator, X) for estimator in self.estimators_]).T

    @property
    def coef_(self) -> np.ndarray:
        """The weights of linear `estimators_`, one row each."""
        return np.vstack([estimator.coef_ for estimator in self.estimators_])

    @property
    def intercept_(self) -> np.ndarray:
        """The biases of linear `estimators_`."""
        return np.hstack([estimator.intercept_ for estimator in self.estimators_])

    def _standing(self, scores: np.ndarray) -> np.ndarray:
        """Turn `binary_scores` into one number for each class."""
        raise NotImplementedError


def _score(estimator: BaseEstimator, X: np.ndarray) -> np.ndarray:
    if hasattr(estimator, "decision_function"):
        return estimator.decision_function(X)
    if hasattr(estimator, "predict_proba"):
        return estimator.predict_proba(X)[:, 1] - 0.5
    return estimator.predict(X) - 0.5
