"""Gradient descent as a classifier: choose the step, watch the loss, and know when to stop."""

import math
import warnings
from collections.abc import Iterable, Iterator
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.exceptions import ConvergenceWarning

from helpers.language import _
from helpers.models.blocks import row_blocks
from helpers.models.checks import as_matrix
from helpers.models.curvature import largest_curvature
from helpers.models.descent_loop import activate_rows, descend
from helpers.models.history import Stretch
from helpers.models.linear import LinearClassifier
from helpers.models.monitor import TOLERANCE, Monitor

OPTIONS = """
    Parameters
    ----------
    learning_rate : float or "auto"
        A number applies the textbook rule to the features as given. "auto" takes a safe step in
        standardised coordinates (shrinking, for SGD), and reports the weights in your units.
    epochs : int
        The most passes over the data.
    batch_size : int or None
        The samples in each step: None for all (batch descent), 1 for SGD, else a mini-batch.
    order : {"shuffle", "cyclic", "random"}
        A new order each epoch, the order of the rows, or draws with replacement.
    init : float, array or "normal"
        One number for all, the weights followed by the bias, or random with sd 0.01.
    l2 : float
        Adds l2 / 2 * |w|² to the loss. The bias is left out.
    tol : float or None
        Stop when no entry of the gradient, divided by its feature's size, exceeds this. None runs
        every epoch.
    random_state : int or None
        The seed.
    record : {"epochs", "steps"}
        How often `history_` stores the weights.
    verbose : bool
        Show a progress bar.

    Attributes
    ----------
    coef_, intercept_ : arrays of shapes (n_outputs, n_features) and (n_outputs,)
    converged_, diverged_ : bool
        Whether the gradient vanished, and whether too large a step drove the loss up.
    history_ : History
"""


class DivergenceWarning(ConvergenceWarning):
    """The learning rate was too large for the data."""


class GradientDescent(LinearClassifier):
    """A linear model trained by `descend`. A subclass supplies three things.

    They are its `activation`, its `sample_loss`, and `steepness`: the activation's largest slope.
    """

    activation: int
    steepness: float

    def __init_subclass__(cls, **kwargs: object) -> None:
        super().__init_subclass__(**kwargs)
        # Shift-Tab shows the shared options on each model.
        cls.__doc__ = (cls.__doc__ or "").replace("{options}", OPTIONS.strip())

    def __init__(
        self,
        learning_rate: float | str = "auto",
        epochs: int = 1000,
        batch_size: int | None = None,
        order: str = "shuffle",
        init: ArrayLike = 0.0,
        l2: float = 0.0,
        tol: float | None = TOLERANCE,
        random_state: int | None = 0,
        record: str = "epochs",
        verbose: bool = False,
    ) -> None:
        self.learning_rate = learning_rate
        self.epochs = epochs
        self.batch_size = batch_size
        self.order = order
        self.init = init
        self.l2 = l2
        self.tol = tol
        self.random_state = random_state
        self.record = record
        self.verbose = verbose

    @staticmethod
    def sample_loss(scores: np.ndarray, targets: np.ndarray) -> np.ndarray:
        """Return each sample's loss. The last axis of both arguments runs over the outputs."""
        raise NotImplementedError

    def partial_fit(self, X: ArrayLike, y: ArrayLike, classes: ArrayLike | None = None) -> Self:
        """Run one more epoch on these rows. If the first rows lack a class, give `classes`."""
        if hasattr(self, "coef_"):
            X, labels = self._known_samples(X, y)
            # Early rows say little about the spread: the weights stay put as the units settle.
            weights = self._units.from_user(self._weights())
            settling = self._units.centre is not None and self.learning_rate == "auto"
            self._choose_units(X)
            weights = weights if settling else self._units.from_user(self._weights())
        else:
            X, labels = self._start_fit(X, y, classes)
            weights = self._initial_weights(X)
        self._train(X, labels, weights, epochs=1)
        return self

    def loss(self, X: ArrayLike, y: ArrayLike) -> float:
        """Return the mean loss of the fitted model on `X, y`, with its penalty."""
        X, labels = self._known_samples(X, y)
        return float(self._losses(X, self._targets(labels), self._weights()[None], self.l2)[0])

    def loss_at(
        self, X: ArrayLike, y: ArrayLike, weights: ArrayLike, bias: ArrayLike
    ) -> np.ndarray:
        """Return the loss that other `weights` and `bias` would have, for many of them at once.

        They are shaped like those of `history_`, with any number of leading axes.
        """
        X, labels = self._known_samples(X, y)
        weights, bias = np.asarray(weights, dtype=float), np.asarray(bias, dtype=float)
        shape = np.broadcast_shapes(weights.shape[:-1], bias.shape)
        path = np.empty((*shape, X.shape[1] + 1))
        path[..., :-1], path[..., -1] = weights, bias
        path = path.reshape(-1, *self._weights().shape)
        losses = self._losses(X, self._targets(labels), path, self.l2)
        return losses.reshape(shape if self.binary else shape[:-1])

    def gradient(self, X: ArrayLike, y: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
        """Return the gradient of `loss` with respect to `coef_` and to `intercept_`."""
        errors = self._outputs(X) - self._targets(self._known_samples(X, y)[1])
        return errors.T @ as_matrix(X) / len(errors) + self.l2 * self.coef_, errors.mean(axis=0)

    def stable_learning_rate(self, X: ArrayLike) -> float:
        """Return the rate below which training on `X` is stable.

        For batch ADALINE this is the exact limit, 2 / λmax. Otherwise larger rates may work too.
        """
        X = as_matrix(X)
        return 2 / (self.steepness * largest_curvature(X, self._last_batch(len(X))) + self.l2)

    def _learn(
        self, X: np.ndarray, targets: np.ndarray, weights: np.ndarray, runs: Iterable[np.ndarray]
    ) -> Iterator[tuple[Stretch, np.ndarray]]:
        batch = self._batch(len(X))
        steps = math.ceil(len(X) / batch)
        per_epoch = steps if self.record == "steps" else 1
        # The penalty is on the user's weights, whatever units training uses.
        l2 = np.full(X.shape[1], self.l2) / self._units.scale**2
        decay = l2 if self.l2 else np.empty(0)
        rate = self._first_rate(X, l2)
        monitor = Monitor(X, self._losses(X, targets, weights[None], l2)[0], self.tol)
        if self.history_.initial_loss is None:
            self.history_.initial_loss = float(monitor.first)
        self.diverged_ = False
        for visits in runs:
            start, rates = weights[None].copy(), rate * self._cooling(len(visits), len(X))
            path = np.empty((len(visits) * per_epoch, *weights.shape))
            with np.errstate(all="ignore"):  # the monitor finds divergence, and we report it once
                descend(X, targets, self.activation, weights, rates, decay, visits, batch, path)
                ends = np.concatenate([start, path[per_epoch - 1 :: per_epoch]])
                losses = self._losses(X, targets, ends[1:], l2)
                kept = monitor.epochs_to_keep(losses, ends, rates * steps)
            yield Stretch(losses[:kept], path[: kept * per_epoch], visits[:kept]), ends[kept]
            if monitor.stopped:
                break
        if self.learning_rate != "auto" and (monitor.blown_up or monitor.climbed(steps == 1)):
            limit = self.stable_learning_rate(X)
            self.diverged_ = monitor.blown_up or rate > limit
            if self.diverged_:
                self._warn_of_divergence(rate, limit)
        self.converged_ = monitor.converged and not self.diverged_

    def _warn_of_divergence(self, rate: float, limit: float) -> None:
        message = _(
            "{model} diverged: learning_rate={rate:g} is too large for these features, so the "
            "steps overshoot and the loss rises. The stable limit is {limit:.3g}. Try "
            'learning_rate={safe:.1g} or "auto", or standardise the features.'
        ).format(model=type(self).__name__, rate=rate, limit=limit, safe=limit / 2)
        warnings.warn(message, DivergenceWarning, stacklevel=6)  # the line that called fit

    def _first_rate(self, X: np.ndarray, l2: np.ndarray) -> float:
        if self.learning_rate != "auto":
            return float(self.learning_rate)
        return 1 / (self.steepness * largest_curvature(X, self._last_batch(len(X))) + l2.max())

    def _cooling(self, epochs: int, n_samples: int) -> np.ndarray:
        """Shrink the "auto" rate when a step sees only part of the data, so that its noise dies."""
        batch = self._last_batch(n_samples)
        if self.learning_rate != "auto" or self._seen is None or batch == self._seen.counts[0]:
            return np.ones(epochs)
        return 1 / np.sqrt(1 + (self.n_epochs_ + np.arange(epochs)) / batch)

    def _losses(
        self, X: np.ndarray, targets: np.ndarray, path: np.ndarray, l2: np.ndarray | float
    ) -> np.ndarray:
        """Return the mean loss plus the penalty for each weight matrix in `path`."""
        weights, bias = path[..., :-1].reshape(-1, X.shape[1]), path[..., -1:]
        totals = np.zeros(len(path))
        for rows in row_blocks(len(X), len(weights)):
            scores = (weights @ X[rows].T).reshape(*path.shape[:2], -1)
            scores += bias
            wanted = targets[rows].astype(float, order="F")
            totals += self.sample_loss(scores.swapaxes(1, 2), wanted).sum(axis=1)
        return totals / len(X) + (l2 / 2 * path[..., :-1] ** 2).sum(axis=(1, 2))

    def _outputs(self, X: ArrayLike) -> np.ndarray:
        with np.errstate(over="ignore"):  # without Numba, exp(1000) = inf would warn
            return activate_rows(self.activation, np.ascontiguousarray(self._scores(X)))

    def _weights(self) -> np.ndarray:
        return np.column_stack([self.coef_, self.intercept_])

    def _batch(self, n_samples: int) -> int:
        return int(min(self.batch_size or n_samples, n_samples))

    def _last_batch(self, n_samples: int) -> int:
        """Return the size of an epoch's last batch, which is the smallest and so the noisiest."""
        return n_samples % self._batch(n_samples) or self._batch(n_samples)

    def _visiting_order(self, n_samples: int) -> str:
        return "cyclic" if self._batch(n_samples) == n_samples else self.order

    def _scale(self, variances: np.ndarray) -> np.ndarray:
        # The penalty adds curvature too. Uncounted, a tiny feature would shrink every step.
        return np.sqrt(variances + self.l2 / self.steepness)
