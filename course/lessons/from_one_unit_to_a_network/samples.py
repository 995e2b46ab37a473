"""Two classes in the plane that no line separates. Both features have a spread of about 1."""

import numpy as np
from sklearn.datasets import make_moons

Samples = tuple[np.ndarray, np.ndarray]


def moons(n_samples: int, seed: int) -> Samples:
    """Return points on two interlocking half circles, and their classes, 0 or 1."""
    X, y = make_moons(n_samples, noise=0.15, random_state=seed)
    return (X - [0.5, 0.25]) / [0.87, 0.5], y  # fixed, so that every draw has the same scale


def spirals(n_samples: int, seed: int) -> Samples:
    """Return points on two arms that wind round each other, and their classes, 0 or 1."""
    rng = np.random.default_rng(seed)
    y = np.arange(n_samples) % 2
    radius = 2 * np.sqrt(rng.uniform(0.02, 1, n_samples))  # the root spreads them along the arm
    angle = np.pi * (1.25 * radius + y)
    X = radius[:, None] * np.column_stack([np.cos(angle), np.sin(angle)])
    return X + rng.normal(0, 0.07, X.shape), y
