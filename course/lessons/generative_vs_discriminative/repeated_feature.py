"""Invented data on which naive Bayes is wrong by a known amount (lesson 10)."""

from dataclasses import dataclass
from numbers import Integral
from typing import ClassVar

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import ndtr

from helpers.language import _


@dataclass(frozen=True)
class RepeatedFeature:
    """Two equally likely classes with `n_features` independent features of variance 1.

    Each feature's mean is `gap` higher in class 1. The last feature fills `copies` columns.

    Examples
    --------
    >>> X, y = RepeatedFeature(copies=3).sample(10)
    >>> X.shape
    (10, 22)
    """

    copies: int = 1
    n_features: ClassVar[int] = 20
    gap: ClassVar[float] = 0.67

    def __post_init__(self) -> None:
        if not isinstance(self.copies, Integral) or self.copies < 1:
            message = _("copies must be a whole number, 1 or more; got {value!r}.")
            raise ValueError(message.format(value=self.copies))

    def sample(self, n: int, seed: int = 0) -> tuple[np.ndarray, np.ndarray]:
        """Draw `n` samples `X, y`, the classes in turn. A larger `n` only adds rows."""
        y = np.arange(n) % 2
        noise = np.random.default_rng(seed).normal(size=(n, self.n_features))
        return (noise + self.gap * (y[:, None] - 0.5))[:, self._sources()], y

    def error(self, weights: ArrayLike, bias: float = 0) -> float:
        """Return the exact error rate of the rule "class 1 if w·x + b > 0"."""
        totals = np.bincount(self._sources(), np.ravel(weights))  # copies act as one feature
        middle, spread = self.gap / 2 * totals.sum(), np.linalg.norm(totals)
        return float(ndtr((np.array([bias, -bias]) - middle) / spread).mean()) if spread else 0.5

    def naive_weights(self) -> np.ndarray:
        """Return the weights that naive Bayes reaches with endless data."""
        return np.full(len(self._sources()), self.gap)

    def best_weights(self) -> np.ndarray:
        """Return the weights of the true log-odds, in which the copies share one vote."""
        return self.gap / np.bincount(self._sources())[self._sources()]

    def _sources(self) -> np.ndarray:
        return np.arange(self.n_features + self.copies - 1).clip(max=self.n_features - 1)
