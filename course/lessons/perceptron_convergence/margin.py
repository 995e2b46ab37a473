"""The numbers in the perceptron convergence theorem: the radius R, the margin γ and (R/γ)²."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.optimize import nnls
from sklearn.preprocessing import StandardScaler

from course.common.perceptron_runs import signed_samples


class Margin(NamedTuple):
    """How hard a data set is for the perceptron. All lengths include the constant feature 1.

    Attributes
    ----------
    radius : float
        R, the length of the longest vector (x, 1).
    gamma : float
        γ, the widest margin that a weight vector of length 1 has; 0 if nothing separates the data.
    direction : ndarray
        That weight vector, (w_1, ..., w_d, b); all zeros if there is none.
    """

    radius: float
    gamma: float
    direction: np.ndarray

    @property
    def bound(self) -> float:
        """(R/γ)², the most updates that the perceptron can make from a zero start."""
        return (self.radius / self.gamma) ** 2 if self.gamma else np.inf


def is_separable(X: ArrayLike, y: ArrayLike) -> bool:
    """Tell whether a line separates two classes. Standardising keeps a thin margin in sight."""
    return best_margin(StandardScaler().fit_transform(X), y).gamma > 0


def best_margin(X: ArrayLike, y: ArrayLike) -> Margin:
    """Find R and the widest margin γ of two classes, with the bias column included.

    γ is the distance from the origin to the convex hull of the signed samples. Non-negative least
    squares finds the samples that span the nearest face, in a finite number of steps. A margin
    below about 1e-7 R can be lost in rounding, and is then reported too small or as 0.

    Examples
    --------
    >>> margin = best_margin([[1], [3]], [-1, 1])
    >>> print(f"R = {margin.radius:.3f}, γ = {margin.gamma:.3f}, bound = {margin.bound:.0f}")
    R = 3.162, γ = 0.447, bound = 50
    """
    samples = signed_samples(X, y)
    radius = float(np.linalg.norm(samples, axis=1).max())
    # The last equation asks that the shares add up to 1; the others, that the mixture be 0.
    equations = np.vstack([samples.T / radius, np.ones(len(samples))])
    shares, _residual = nnls(equations, np.eye(len(equations))[-1])
    face = samples[shares > 0]
    normal = np.linalg.lstsq(face, np.ones(len(face)))[0]
    lowest_score = (samples @ normal).min()
    # Separable data scores 1 on that face and more elsewhere; other data has a score of 0 or less.
    if lowest_score < 1e-3:
        return Margin(radius, 0.0, np.zeros_like(normal))
    length = np.linalg.norm(normal)
    return Margin(radius, float(lowest_score / length), normal / length)
