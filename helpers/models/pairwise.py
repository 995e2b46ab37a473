"""One classifier for each pair of classes, and a vote (lesson 09)."""

from itertools import combinations
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, clone

from helpers.models._plumbing.committee import Committee


class Pairwise(Committee):
    """Classify K classes by a majority vote of K (K - 1) / 2 binary classifiers.

    A tie goes to the tied class with the largest sum of scores in its favour, and if those are
    equal too, to the first in `classes_`.

    Parameters
    ----------
    estimator : classifier
        Any binary scikit-learn classifier. It is copied, and stays unfitted itself.

    Attributes
    ----------
    pairs_ : list of (int, int)
        Positions in `classes_`. A positive score is a vote for the second of the pair.
    estimators_ : list
        One fitted classifier for each pair.

    Examples
    --------
    >>> from helpers import Adaline
    >>> Pairwise(Adaline()).fit([[0], [5], [10]], ["a", "b", "c"]).votes([[4]])
    array([[1, 2, 0]])
    """

    def __init__(self, estimator: BaseEstimator) -> None:
        self.estimator = estimator

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Fit one classifier for each pair of classes, on the rows of those two alone."""
        with self._fitting(X, y) as (X, labels):
            self.pairs_ = list(combinations(range(len(self.classes_)), 2))
            self.estimators_ = []
            for first, second in self.pairs_:
                rows = np.flatnonzero((labels == first) | (labels == second))
                is_second = (labels[rows] == second).astype(int)
                self.estimators_.append(clone(self.estimator).fit(X[rows], is_second))
        return self

    def votes(self, X: ArrayLike) -> np.ndarray:
        """Return, for each row and each class, how many of its matches the class wins."""
        return self._tally(self.binary_scores(X))[0]

    def _tally(self, scores: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Return each class's votes, and the sum of the scores in its favour."""
        votes = np.zeros((len(scores), len(self.classes_)), dtype=int, order="F")
        support = np.zeros(votes.shape, order="F")
        for (first, second), score in zip(self.pairs_, scores.T, strict=True):
            votes[:, first] += score <= 0
            votes[:, second] += score > 0
            support[:, first] -= score
            support[:, second] += score
        return votes, support

    def _standing(self, scores: np.ndarray) -> np.ndarray:
        votes, support = self._tally(scores)
        # Squeezed to less than a third of a vote, the support can only break ties.
        return votes + support / (3 * (1 + np.abs(support)))
