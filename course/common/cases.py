"""Arguments on which the exercises of several lessons try a student's function."""

from collections.abc import Iterator

import numpy as np


def batches(rng: np.random.Generator, negative: float) -> Iterator[tuple]:
    """Yield X, y, w, b and a rate or penalty. The labels are `negative` and 1."""
    for n_samples, n_features in [(5, 2), (8, 3), (1, 2)]:
        X = rng.normal(size=(n_samples, n_features))
        y = np.resize([negative, 1.0, 1.0], n_samples)
        yield X, y, rng.normal(size=n_features), rng.normal(), rng.uniform(0.05, 0.5)
