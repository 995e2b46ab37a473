"""Principal component analysis (lesson 01)."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassNamePrefixFeaturesOutMixin, TransformerMixin
from sklearn.utils.validation import check_is_fitted

from helpers.language import _
from helpers.models._plumbing.checks import (
    as_matrix,
    check_features,
    check_hyperparameters,
    undone_on_error,
)


def principal_axes(X: np.ndarray) -> tuple:
    """Return the variances along the principal axes, largest first, and the axes as rows."""
    centred = X - X.mean(axis=0)
    covariance = centred.T @ centred / (len(X) - 1)
    variances, eigenvectors = np.linalg.eigh(covariance)  # smallest first, as columns
    return variances[::-1], eigenvectors.T[::-1]


class PCA(ClassNamePrefixFeaturesOutMixin, TransformerMixin, BaseEstimator):
    """Project data on the directions in which it varies most.

    The directions are the eigenvectors of the covariance matrix, and the variance along each is its
    eigenvalue. Features are centred but not scaled: standardise them first if their units differ.

    Parameters
    ----------
    n_components : int or None
        How many directions to keep; None keeps all.

    Attributes
    ----------
    components_ : array of shape (n_components, n_features)
        Unit vectors, each with its largest entry positive.
    explained_variance_, explained_variance_ratio_ : arrays of shape (n_components,)
        The variance along each (divided by N - 1), and its share of the total.
    mean_ : array of shape (n_features,)

    Examples
    --------
    >>> PCA(n_components=1).fit([[0, 0], [3, 4], [6, 8]]).components_.round(2)
    array([[0.6, 0.8]])
    """

    def __init__(self, n_components: int | None = 2) -> None:
        self.n_components = n_components

    def fit(self, X: ArrayLike, y: object = None) -> Self:
        """Find the principal axes of `X`. The labels `y` play no part."""
        with undone_on_error(self):
            X, kept = self._checked(X)
            if X.shape[1] <= len(X):
                variances, axes = principal_axes(X)
            else:  # a few samples span a few dimensions, so spare the huge covariance matrix
                basis, coordinates = np.linalg.qr((X - X[0]).T)
                variances, axes = principal_axes(coordinates.T)
                axes = axes @ basis.T
            self._adopt(np.ones(len(X)) @ X / len(X), variances, axes[:kept])
        return self

    def transform(self, X: ArrayLike) -> np.ndarray:
        """Return the coordinates of each row of `X` along the components."""
        X = check_features(self, X)
        # (X - mean) @ components.T, arranged to be quick and to make no copy of X
        return (self.components_ @ X.T).T - self.components_ @ self.mean_

    def inverse_transform(self, X: ArrayLike) -> np.ndarray:
        """Return the points in feature space that have the coordinates `X`."""
        check_is_fitted(self)
        return as_matrix(X) @ self.components_ + self.mean_

    def _checked(self, X: ArrayLike) -> tuple[np.ndarray, int]:
        check_hyperparameters(self)
        X = check_features(self, X, fitting=True)
        kept = self.n_components or min(X.shape)
        if len(X) < 2 or kept > min(X.shape):
            message = _(
                "PCA cannot find {kept} component(s) in {rows} sample(s) with {columns} "
                "feature(s). It needs two samples or more, and n_components can be at most the "
                "smaller of those two numbers."
            )
            raise ValueError(message.format(kept=kept, rows=len(X), columns=X.shape[1]))
        return X, kept

    def _adopt(self, mean: np.ndarray, variances: np.ndarray, axes: np.ndarray) -> None:
        # Rounding must not give constant data a variance.
        variances = np.where(variances > (1e-15 * np.abs(mean).max()) ** 2, variances, 0)
        # An eigenvector's sign is arbitrary; fixing it gives every machine the same picture.
        largest = axes[np.arange(len(axes)), np.abs(axes).round(12).argmax(axis=1)]
        self.mean_, self.components_ = mean, axes * np.sign(largest)[:, None]
        self.explained_variance_ = variances[: len(axes)]
        self.explained_variance_ratio_ = self.explained_variance_ / (variances.sum() or 1)
        self.n_components_ = self._n_features_out = len(axes)
