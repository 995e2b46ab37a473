"""Watch a descent, and say when it has converged or diverged."""

import numpy as np

TOLERANCE = 1e-6
BLOW_UP = 1e6  # a loss that has grown by this factor will not come back
OVERFLOW = 1e100


class Monitor:
    """Follow one call of `fit` or `partial_fit`, from the loss `first`.

    `tol=None` never stops a run that converges; one that blows up is always stopped.
    """

    def __init__(self, X: np.ndarray, first: float, tol: float | None) -> None:
        self.first = self.lowest = self.last = first
        self.tol = tol
        self.converged = self.blown_up = self.stopped = False
        # In tiny units a gradient is tiny anywhere, so it is set against the features' sizes.
        sizes = np.abs(X[:: max(1, len(X) // 200)]).max(axis=0)
        self.sizes = np.append(np.where(sizes > 0, sizes, 1), 1)

    def epochs_to_keep(self, losses: np.ndarray, ends: np.ndarray, strides: np.ndarray) -> int:
        """Judge some more epochs, and return how many of them come before it is time to stop.

        `ends` holds the weights before the first of them and after each. `strides` holds the sum
        of the learning rates of each one's steps.
        """
        # An epoch's move over its stride is its mean gradient. A move may be lost in rounding.
        moves = np.abs(ends[1:] - ends[:-1]) + np.abs(np.spacing(ends[1:]))
        slopes = (moves / self.sizes).max(axis=(1, 2)) / strides
        blown = ~(losses <= BLOW_UP * (self.first + 1))  # NaN counts too
        flat = ~blown & (slopes <= (TOLERANCE if self.tol is None else self.tol))
        stops = blown if self.tol is None else blown | flat
        self.stopped = bool(stops.any())
        end = int(stops.argmax()) if self.stopped else len(losses) - 1
        self.converged, self.blown_up = bool(flat[end]), bool(blown[end])
        self.lowest, self.last = min(self.lowest, losses[: end + 1].min()), losses[end]
        return end + 1 if self.last < OVERFLOW else end

    def climbed(self, whole_batch: bool) -> bool:
        """Say if the loss rose. Batch descent never should; SGD may, but not above its start."""
        return self.last > (self.lowest if whole_batch else self.first) * (1 + 1e-6) + 1e-12
