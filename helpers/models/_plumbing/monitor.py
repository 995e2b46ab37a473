"""Watch a descent, and say when it has converged or diverged."""

import numpy as np
from sklearn.exceptions import ConvergenceWarning

TOLERANCE = 1e-6
BLOW_UP = 1e6  # a loss that has grown by this factor will not come back
NOISY = 10  # the factor by which a sound run of SGD may stand above its start
OVERFLOW = 1e100


class DivergenceWarning(ConvergenceWarning):
    """The learning rate was too large for the data."""


class Monitor:
    """Follow one call of `fit` or `partial_fit`, from `weights` with the loss `first`.

    `tol=None` never stops a run that converges; one that blows up is always stopped.
    """

    def __init__(self, X: np.ndarray, weights: np.ndarray, first: float, tol: float | None) -> None:
        self.first = self.last = first
        self.weights, self.tol, self.lowest, self.n_epochs = weights, tol, np.inf, 0
        self.converged = self.blown_up = self.stopped = False
        # In tiny units a gradient is tiny anywhere, so it is set against the features' sizes.
        sizes = np.abs(X[:: max(1, len(X) // 200)]).max(axis=0)
        self.sizes = np.append(np.where(sizes > 0, sizes, 1), 1)

    def epochs_to_keep(self, losses: np.ndarray, ends: np.ndarray, strides: np.ndarray) -> int:
        """Judge some more epochs, and return how many of them come before it is time to stop.

        `ends` holds the weights after each, and `strides` the sum of its steps' learning rates.
        """
        # An epoch's move over its stride is its mean gradient. A move may be lost in rounding.
        with np.errstate(all="ignore"):
            moves = np.abs(ends - np.concatenate([self.weights[None], ends[:-1]]))
            slopes = ((moves + np.abs(np.spacing(ends))) / self.sizes).max(axis=(1, 2)) / strides
        self.weights, self.n_epochs = ends[-1], self.n_epochs + len(ends)
        blown = ~(losses <= BLOW_UP * (self.first + 1))  # NaN counts too
        flat = ~blown & (slopes <= (TOLERANCE if self.tol is None else self.tol))
        stops = blown if self.tol is None else blown | flat
        self.stopped = bool(stops.any())
        end = int(stops.argmax()) if self.stopped else len(losses) - 1
        self.converged, self.blown_up = bool(flat[end]), bool(blown[end])
        self.lowest, self.last = min(self.lowest, losses[: end + 1].min()), losses[end]
        return end + 1 if self.last < OVERFLOW else end

    def climbed(self, whole_batch: bool) -> bool:
        """Say if the loss rose, which that of batch descent never should.

        That of SGD jumps about, so it is judged by its best epoch and not by where it stopped.
        """
        if whole_batch:
            return self.last > min(self.first, self.lowest) * (1 + 1e-6) + 1e-12
        return self.lowest > NOISY * self.first + 1e-12
