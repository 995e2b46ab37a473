"""Gaussian naive Bayes (lesson 02)."""

from typing import Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.special import log_softmax
from sklearn.utils.validation import check_is_fitted

from helpers.language import _
from helpers.models._plumbing.blocks import row_blocks
from helpers.models._plumbing.checks import check_features
from helpers.models._plumbing.classifier import Classifier
from helpers.models._plumbing.moments import Moments
from helpers.models.softmax import softmax


def fit_gaussians(X: np.ndarray) -> tuple:
    """Return the maximum-likelihood mean and variance of each feature, from one class's rows."""
    mean = X.sum(axis=0) / len(X)
    variance = ((X - mean) ** 2).sum(axis=0) / len(X)
    return mean, variance


def log_joint(X: np.ndarray, prior: float, mean: np.ndarray, variance: np.ndarray) -> np.ndarray:
    """Return ln P(k) + ln p(x | k) for one class k and each row x. The features' logs add up."""
    distances = (X - mean) ** 2 @ (1 / variance)
    return np.log(prior) - np.log(2 * np.pi * variance).sum() / 2 - distances / 2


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
        The maximum-likelihood means and variances (divided by N). A feature that is constant in a
        class gets a tenth of its overall variance there. One that never varies is ignored.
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
        with self._fitting(X, y) as (X, labels):
            self._adopt(Moments.of(fit_gaussians, X, labels, len(self.classes_)))
        return self

    def partial_fit(self, X: ArrayLike, y: ArrayLike, classes: ArrayLike | None = None) -> Self:
        """Learn from more rows. If the first rows lack a class, list all of them in `classes`."""
        afresh = not hasattr(self, "theta_")
        with self._fitting(X, y, classes, afresh) as (X, labels):
            new = Moments.of(fit_gaussians, X, labels, len(self.classes_))
            self._adopt(new if afresh else self._moments.merged(new))
        return self

    def predict_joint_log_proba(self, X: ArrayLike) -> np.ndarray:
        """Return ln P(k) + ln p(x | k) for each row x and each class k."""
        X = check_features(self, X)
        used = slice(None) if self.var_.all() else self.var_.all(axis=0)  # not constant features
        priors = self.class_prior_ * (self.class_count_ > 0)
        classes = list(zip(priors, self.theta_[:, used], self.var_[:, used], strict=True))
        scores = np.empty((len(X), len(classes)), order="F")
        with np.errstate(divide="ignore"):  # a prior of 0 rules its class out: ln 0 = -inf
            for rows in row_blocks(len(X), X.shape[1], at_least=8192):
                some = np.asfortranarray(X[rows, used])  # NumPy is quickest along long columns
                for k, (prior, mean, variance) in enumerate(classes):
                    scores[rows, k] = log_joint(some, prior, mean, variance)
        return scores

    _class_scores = predict_joint_log_proba

    def predict_proba(self, X: ArrayLike) -> np.ndarray:
        """Return the posterior p(k | x) of each class, by Bayes' rule."""
        # Softmax is exactly this: take exp, then divide by the sum.
        return softmax(self.predict_joint_log_proba(X))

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

    def _adopt(self, moments: Moments) -> None:
        self.class_prior_ = self._priors(moments.counts)
        self._moments = moments
        self.class_count_, self.theta_ = moments.counts, moments.means
        # A variance of 0 would rule a class out for ever on one value that it has not yet shown.
        variances = self._variances(moments)
        self.var_ = (
            variances
            if variances.all()
            else np.where(variances, variances, moments.overall().spread() / 10)
        )

    def _variances(self, moments: Moments) -> np.ndarray:
        return moments.spread()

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
            message = _(
                "priors must be {count} numbers, none negative, that add up to 1: one for each of "
                "the classes {classes}; got {value!r}."
            )
            classes = self.classes_.tolist()
            raise ValueError(message.format(count=len(counts), classes=classes, value=self.priors))
        return priors / priors.sum()
