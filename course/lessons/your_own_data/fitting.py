"""Fitting many models in a loop, and knowing afterwards which of them had not finished."""

import warnings
from typing import Any

from numpy.typing import ArrayLike
from sklearn.base import clone
from sklearn.exceptions import ConvergenceWarning


def fit_copy(model: Any, X: ArrayLike, y: ArrayLike) -> Any:
    """Fit a fresh copy of `model`. The lesson warns once of unfinished fits, not once for each."""
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        return clone(model).fit(X, y)


def has_converged(model: Any) -> bool:
    """Tell whether a fitted `model`, or each one within a wrapper, finished its training.

    Examples
    --------
    >>> from helpers import GaussianNB, OneVsRest, Perceptron
    >>> xor = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]
    >>> [has_converged(fit_copy(model, *xor)) for model in (GaussianNB(), OneVsRest(Perceptron()))]
    [True, False]
    """
    return all(getattr(part, "converged_", True) for part in getattr(model, "estimators_", [model]))
