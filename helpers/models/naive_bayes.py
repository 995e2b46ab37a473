"""Gaussian naive Bayes (lesson 02)."""

from typing import Self

import numpy as np
import pandas as pd
from numba import njit
from numpy.typing import ArrayLike
from scipy.special import log_softmax
from sklearn.utils.validation import check_is_fitted

from helpers.models.base import Classifier
from helpers.models.blocks import row_blocks
from helpers.models.checks import by_rows, check_features
from helpers.models.descent_loop import SOFTMAX, activate_rows
from helpers.models.moments import Moments

VARIANCE_FLOOR = 1e-9  # as a share of the feature's own overall variance, so units do not matter


@njit(cache=True, nogil=True, fastmath={"reassoc", "contract"})
def add_exponents(
    X: np.ndarray, means: np.ndarray, precisions: np.ndarray, log_joint: np.ndarray
) -> None:
    """Add the exponent of each class's density, -Σ (x - mean)² / (2 variance), to `log_joint`."""
    n_classes, n_features = means.shape
    for i in range(len(X)):
        for k in range(n_classes):
            distance = 0.0
            for j in range(n_features):  # the naive assumption: the features' logs just add up
                distance += (X[i, j] - means[k, j]) ** 2 * precisions[k, j]
            log_joint[i, k] -= distance / 2


class GaussianNB(Classifier):
    """Model each feature of each class by a normal density, and pick the most probable class.

        p(k | x)  ∝  p(k) Π_j N(x_j; theta_[k, j], var_[k, j])

    Parameters
    ----------
    priors : sequence of float, optional
        p(k) for each class, in the order of `classes_`. By default, its share of the rows.

    Attributes
    ----------
    theta_, var_ : arrays of shape (n_classes, n_features)
        The maximum-likelihood means and variances (divided by N). No variance is less than a
        billionth of its feature's overall variance. A feature that never varies is ignored.
    class_prior_, class_count_ : arrays of shape (n_classes,)

    Examples
    --------
    >>> model = GaussianNB().fit([[1], [3], [6], [8]], ["low", "low", "high", "high"])
    >>> model.predict([[2], [5]]).tolist()
    ['low', 'high']
    """

    def __init__(self, priors: ArrayLike | None = None) -> None:
        self.priors = priors

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Estimate the priors, means and variances from the rows `X` and their labels `y`."""
        X, labels = self._start_fit(X, y)
        return self._adopt(Moments.of(X, labels, len(self.classes_)))

    def partial_fit(self, X: ArrayLike, y: ArrayLike, classes: ArrayLike | None = None) -> Self:
        """Learn from more rows. If the first rows lack a class, list all of them in `classes`."""
        if not hasattr(self, "theta_"):
            X, labels = self._start_fit(X, y, classes)
            return self._adopt(Moments.of(X, labels, len(self.classes_)))
        X, labels = self._known_samples(X, y)
        return self._adopt(self._moments.merged(Moments.of(X, labels, len(self.classes_))))

    def predict_joint_log_proba(self, X: ArrayLike) -> np.ndarray:
        """Return log p(k) + log p(x | k) for each row x and each class k."""
        X = check_features(self, X)
        variances = np.where(self.var_ > 0, self.var_, np.inf)  # a constant feature says nothing
        with np.errstate(divide="ignore"):  # a prior of 0 rules its class out: log 0 = -inf
            log_priors = np.log(self.class_prior_ * (self.class_count_ > 0))
        log_peaks = -0.5 * np.log(2 * np.pi * variances).sum(axis=1, where=self.var_ > 0)
        log_joint = np.tile(log_priors + log_peaks, (len(X), 1))
        precisions = 1 / variances
        for rows in row_blocks(*X.shape):
            add_exponents(by_rows(X[rows]), self.theta_, precisions, log_joint[rows])
        return log_joint

    _class_scores = predict_joint_log_proba

    def predict_proba(self, X: ArrayLike) -> np.ndarray:
        """Return the posterior p(k | x) of each class, by Bayes' rule."""
        # Softmax is exactly this: take exp, then divide by the sum.
        return activate_rows(SOFTMAX, self.predict_joint_log_proba(X))

    def predict_log_proba(self, X: ArrayLike) -> np.ndarray:
        """Return log p(k | x), which stays finite where the posterior rounds to 0."""
        return log_softmax(self.predict_joint_log_proba(X), axis=1)

    def sample(
        self, n: int = 1, random_state: int | None = 0
    ) -> tuple[np.ndarray | pd.DataFrame, np.ndarray]:
        """Invent `n` samples `X, y`: draw a class, then draw each feature from its density."""
        check_is_fitted(self)
        rng = np.random.default_rng(random_state)
        labels = rng.choice(len(self.classes_), size=n, p=self.class_prior_)
        X = rng.normal(self.theta_[labels], np.sqrt(self.var_[labels]))
        if hasattr(self, "feature_names_in_"):
            X = pd.DataFrame(X, columns=self.feature_names_in_)
        return X, self.classes_[labels]

    def _adopt(self, moments: Moments) -> Self:
        self.class_prior_ = self._priors(moments.counts)
        self._moments = moments
        self.class_count_ = moments.counts
        self.theta_ = moments.means
        self.var_ = np.maximum(moments.variances, VARIANCE_FLOOR * moments.overall_variance())
        return self

    def _priors(self, counts: np.ndarray) -> np.ndarray:
        if self.priors is None:
            return counts / counts.sum()
        priors = np.asarray(self.priors)
        if not (
            priors.dtype.kind in "iuf"
            and priors.shape == counts.shape
            and (priors >= 0).all()
            and np.isclose(priors.sum(), 1)
        ):
            raise ValueError(
                f"priors must be {len(counts)} numbers, none negative, that add up to 1: one for "
                f"each of the classes {self.classes_.tolist()}; got {self.priors!r}."
            )
        return priors / priors.sum()
