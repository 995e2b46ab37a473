"""One classifier for each class, against all the others (lesson 09)."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, clone

from helpers.language import _
from helpers.models._plumbing.committee import Committee


class OneVsRest(Committee):
    """Classify K classes with K binary classifiers, each asking "is it mine?".

    A point may be claimed by one class, by several or by none. The most confident classifier wins.

    Parameters
    ----------
    estimator : classifier
        Any binary scikit-learn classifier. It is copied, and stays unfitted itself.
    rule : {"score", "distance"}
        Confidence is the score w·x + b, or the signed distance from the boundary, score / |w|.

    Attributes
    ----------
    estimators_ : list
        One fitted classifier for each of `classes_`.

    Examples
    --------
    >>> from helpers import Adaline
    >>> model = OneVsRest(Adaline()).fit([[0, 0], [4, 0], [0, 4]], ["a", "b", "c"])
    >>> model.claims([[3, 4]]), model.predict([[3, 4]]).tolist()
    (array([[False,  True,  True]]), ['c'])
    """

    def __init__(self, estimator: BaseEstimator, rule: str = "score") -> None:
        self.estimator = estimator
        self.rule = rule

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Fit one classifier for each class, on all the rows: 1 for its own, 0 for the rest."""
        with self._fitting(X, y) as (X, labels):
            self.estimators_ = [
                clone(self.estimator).fit(X, (labels == k).astype(int))
                for k in range(len(self.classes_))
            ]
            self._check_rule()
        return self

    def claims(self, X: ArrayLike) -> np.ndarray:
        """Return, for each row and each class, whether that class's classifier says "mine"."""
        return self.binary_scores(X) > 0

    def _check_rule(self) -> None:
        if self.rule == "distance" and not hasattr(self, "coef_"):
            raise ValueError(
                _('rule="distance" needs a linear estimator, with coef_. Use "score".')
            )

    def _standing(self, scores: np.ndarray) -> np.ndarray:
        if self.rule == "score":
            return scores
        lengths = np.linalg.norm(self.coef_, axis=1)
        return scores / np.maximum(lengths, 1e-100)  # with w = 0 the boundary is endlessly far
