"""Principal component analysis (lesson 01)."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassNamePrefixFeaturesOutMixin, TransformerMixin
from sklearn.utils.validation import check_is_fitted

from helpers.models.blocks import row_blocks
from helpers.models.checks import as_matrix, check_features, check_hyperparameters, undone_on_error


def principal_axes(X: np.ndarray, mean: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the variances along the principal axes, largest first, and the axes as rows."""
    n_samples, n_features = X.shape
    if n_features > n_samples:  # the same axes, without a huge covariance matrix
        _, lengths, axes = np.linalg.svd(X - mean, full_matrices=False)
        return lengths**2 / (n_samples - 1), axes

    covariance = np.zeros((n_features, n_features))
    for rows in row_blocks(n_samples, n_features, at_least=4096):
        centred = X[rows] - mean
        covariance += centred.T @ centred
    covariance /= n_samples - 1
    variances, eigenvectors = np.linalg.eigh(covariance)  # smallest first, as columns
    return variances[::-1].clip(min=0), eigenvectors.T[::-1]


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

    @undone_on_error
    def fit(self, X: ArrayLike, y: object = None) -> Self:
        """Find the principal axes of `X`. The labels `y` play no part."""
        check_hyperparameters(self)
        X = check_features(self, X, fitting=True)
        kept = self.n_components or min(X.shape)
        if len(X) < 2 or kept > min(X.shape):
            raise ValueError(
                f"PCA cannot find {kept} component(s) in {len(X)} sample(s) with {X.shape[1]} "
                "feature(s). It needs two samples or more, and n_components can be at most the "
                "smaller of those two numbers."
            )
        mean = np.ones(len(X)) @ X / len(X)
        # Rounding must not give a constant feature a variance.
        self.mean_ = np.where(np.abs(mean - X[0]) < 1e-14 * np.abs(mean), X[0], mean)
        variances, axes = principal_axes(X, self.mean_)
        axes = axes[:kept]
        # An eigenvector's sign is arbitrary; fixing it gives every machine the same picture.
        largest = axes[np.arange(kept), np.abs(axes).round(12).argmax(axis=1)]
        self.components_ = axes * np.sign(largest)[:, None]
        self.explained_variance_ = variances[:kept]
        self.explained_variance_ratio_ = variances[:kept] / (variances.sum() or 1)
        self.n_components_ = self._n_features_out = kept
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
