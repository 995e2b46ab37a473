"""The record of a training run."""

from typing import NamedTuple

import numpy as np


class Epochs(NamedTuple):
    """Some consecutive epochs. Each row of `path` is a weight matrix with the bias last."""

    loss: np.ndarray
    path: np.ndarray
    visits: np.ndarray


class History:
    """How a model learned.

    Attributes
    ----------
    loss : array
        One value an epoch. For the descent models, the loss at the epoch's end. For the perceptron,
        the share of the epoch's steps that were mistakes.
    counts_mistakes : bool
        Whether `loss` holds shares of mistakes.
    initial_loss : float or None
        A descent model's loss before the first epoch.
    weights, bias : arrays
        The start, then one row an epoch, or one a step if the model has `record="steps"`. Their
        shapes are (rows, n_features) and (rows,); softmax regression adds an axis for the classes.
    visits : array
        With `record="steps"`, the row numbers of the samples in the order that they were shown.
    """

    def __init__(self, start: np.ndarray, counts_mistakes: bool = False) -> None:
        self.counts_mistakes = counts_mistakes
        self.initial_loss: float | None = None
        self.n_epochs = 0
        self._parts = [Epochs(np.empty(0), start[None].copy(), np.empty(0, dtype=int))]

    def extend(self, epochs: Epochs) -> None:
        """Add the epochs that have just run."""
        self._parts.append(epochs)
        self.n_epochs += len(epochs.loss)

    @property
    def loss(self) -> np.ndarray:
        return self._whole().loss

    @property
    def weights(self) -> np.ndarray:
        return self._path()[..., :-1]

    @property
    def bias(self) -> np.ndarray:
        return self._path()[..., -1]

    @property
    def visits(self) -> np.ndarray:
        return self._whole().visits

    def __repr__(self) -> str:
        return f"<History of {self.n_epochs} epochs: loss, weights, bias>"

    def _path(self) -> np.ndarray:
        path = self._whole().path
        return path[:, 0] if path.shape[1] == 1 else path

    def _whole(self) -> Epochs:
        # Joined only when read, so that a long series of partial_fit calls stays linear in time.
        if len(self._parts) > 1:
            self._parts = [Epochs(*map(np.concatenate, zip(*self._parts, strict=True)))]
        return self._parts[0]
