"""The order in which training visits the samples."""

import numpy as np
from numba import njit


def draw_visits(order: str, epochs: int, n_samples: int, rng: np.random.Generator) -> np.ndarray:
    """Return the row numbers to visit, one line an epoch.

    "cyclic" goes from the first row to the last, "shuffle" visits each row once in a new order, and
    "random" draws rows with replacement.
    """
    if order == "cyclic":
        return np.tile(np.arange(n_samples, dtype=np.uint32), (epochs, 1))
    if order == "random":
        return rng.integers(n_samples, size=(epochs, n_samples), dtype=np.uint32)
    visits = rng.integers(2**32, size=(epochs, n_samples), dtype=np.uint32)
    _shuffle(visits)
    return visits


@njit(cache=True, nogil=True)
def _shuffle(visits: np.ndarray) -> None:
    """Turn each line of random bits into a permutation, as Fisher and Yates do.

    NumPy's own shuffle would take longer than the epoch that follows it.
    """
    for epoch in range(visits.shape[0]):
        for i in range(visits.shape[1]):
            place = np.uint32((np.int64(visits[epoch, i]) * (i + 1)) >> 32)  # 0 to i, at random
            visits[epoch, i] = visits[epoch, place]
            visits[epoch, place] = i
