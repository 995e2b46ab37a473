"""What the models with weights share: the score w·x + b, the first weights, and the history."""

import warnings
from collections.abc import Callable, Iterator
from pathlib import Path
from sys import _getframe
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from sklearn.exceptions import ConvergenceWarning

from helpers.language import _
from helpers.models._plumbing.blocks import row_blocks
from helpers.models._plumbing.checks import check_features
from helpers.models._plumbing.classifier import Classifier
from helpers.models._plumbing.driver import Run, Stretch, refuse_huge_record, with_progress
from helpers.models._plumbing.history import Epochs, History
from helpers.models._plumbing.units import Units

MODELS = str(Path(__file__).parents[1])


class LinearClassifier(Classifier):
    """A classifier that learns `coef_` and `intercept_` step by step.

    In training the two travel as one matrix, `weights`: a row for each output, the bias last.
    """

    binary = True
    targets: tuple[float, float] = (-1, 1)
    batch_size: int | None = 1
    l2 = 0.0
    verbose = False
    learning_rate: float | str
    epochs: int
    order: str
    init: Any
    random_state: int | None
    record: str

    def decision_function(self, X: ArrayLike) -> np.ndarray:
        """Return the score w·x + b of each row: positive for `classes_[1]`, or one a class."""
        scores = self._scores(X)
        if scores.shape[1] == 2:
            return scores[:, 1] - scores[:, 0]
        return scores[:, 0] if self.binary else scores

    def loss_at(
        self, X: ArrayLike, y: ArrayLike, weights: ArrayLike, bias: ArrayLike
    ) -> np.ndarray:
        """Return the mean loss that other `weights` and `bias` would have, for many at once.

        They are shaped like those of `history_`, with any number of leading axes. A model without
        a loss gives the share of mistakes.
        """
        X, labels = self._known_samples(X, y)
        weights, bias = np.asarray(weights, dtype=float), np.asarray(bias, dtype=float)
        shape = np.broadcast_shapes(weights.shape[:-1], bias.shape)
        path = np.empty((*shape, X.shape[1] + 1))
        path[..., :-1], path[..., -1] = weights, bias
        path = path.reshape(-1, *self._weights().shape)
        losses = self._losses(X, self._targets(labels), path, self.l2)
        return losses.reshape(shape if self.binary else shape[:-1])

    @property
    def n_epochs_(self) -> int:
        """How many epochs have run."""
        return self.history_.n_epochs

    def _sample_losses(self, scores: np.ndarray, targets: np.ndarray) -> np.ndarray:
        return np.where(targets == self.targets[1], 1, -1) * scores <= 0

    def _losses(self, X: np.ndarray, targets: np.ndarray, path: np.ndarray, l2: Any) -> np.ndarray:
        """Return the mean loss plus the penalty for each weight matrix in `path`."""
        weights, bias = path[..., :-1].reshape(-1, X.shape[1]), path[..., -1:]
        totals = np.zeros(len(path))
        with np.errstate(all="ignore"):  # a diverged run has no finite loss
            for rows in row_blocks(len(X), len(weights)):
                scores = (weights @ X[rows].T).reshape(*path.shape[:2], -1)
                scores += bias
                scores = scores[:, 0] if self.binary else scores.swapaxes(1, 2)
                totals += self._sample_losses(scores, targets[rows].astype(float, "F")).sum(axis=1)
            penalty = (l2 / 2 * path[..., :-1] ** 2).sum(axis=(1, 2)) if self.l2 else 0
        return totals / len(X) + penalty

    def _targets(self, labels: np.ndarray) -> np.ndarray:
        """Return the wanted output of each sample: a number, or a one-hot row."""
        outputs = self.targets if self.binary else np.eye(len(self.classes_))
        return np.array(outputs, dtype=np.int8)[labels]

    def _scores(self, X: ArrayLike) -> np.ndarray:
        X = check_features(self, X)
        return (self.coef_ @ X.T).T + self.intercept_  # X @ coef_.T, stored class by class

    def _weights(self) -> np.ndarray:
        return np.column_stack([self.coef_, self.intercept_])

    def _batch(self, n_samples: int) -> int:
        return int(min(self.batch_size or n_samples, n_samples))

    def _start(self, X: np.ndarray, units: Units, counts_mistakes: bool = False) -> np.ndarray:
        """Begin a new history, and return the first weights in the `units` of training."""
        self._rng, self._units = np.random.default_rng(self.random_state), units
        shape = (1 if self.binary else len(self.classes_), X.shape[1] + 1)
        if isinstance(self.init, str) and self.init == "normal":
            start = units.to_user(self._rng.normal(0, 0.01, shape))
        else:
            start = self._given_weights(shape)
        self.converged_ = False
        self._publish(start)
        self.history_ = History(start, counts_mistakes)
        return units.from_user(start)

    def _given_weights(self, shape: tuple[int, int]) -> np.ndarray:
        given = np.asarray(self.init)
        if not (
            given.dtype.kind in "iuf"
            and given.shape in {(), shape, shape[1:]}
            and (np.abs(given) < 1e100).all()
        ):
            message = _(
                'init must be a number, "normal", or an array of {count} numbers for each '
                "output: the weights, then the bias; got {value!r}."
            )
            raise ValueError(message.format(count=shape[1], value=self.init))
        return np.full(shape, given, dtype=float)

    def _run(self, loop: Callable, X: np.ndarray, targets: np.ndarray, rates: Callable) -> Run:
        size, every_step = self._batch(len(X)), self.record == "steps"
        return Run(loop, X, targets, size, rates, self.order, self._rng, every_step)

    def _stretches(
        self, run: Run, weights: np.ndarray, epochs: int, longest: int = 0
    ) -> Iterator[Stretch]:
        if self.record == "steps":
            refuse_huge_record(epochs, run.n_steps, len(run.X), weights.size)
        return self._shown(run.stretches(weights, epochs, longest))

    def _shown(self, epochs: Iterator) -> Iterator:
        if not self.verbose:
            return epochs
        return with_progress(epochs, type(self).__name__, self.epochs, lambda: self.n_epochs_)

    def _keep(self, stretch: Stretch, losses: np.ndarray, best: np.ndarray | None = None) -> None:
        """Add `stretch` to the history, and adopt its last weights or else the `best`."""
        if len(losses):
            steps = self.record == "steps"
            path = self._units.to_user(stretch.path if steps else stretch.ends)
            visits = stretch.visits.ravel() if steps else np.empty(0, dtype=int)
            self.history_.extend(Epochs(losses, path, visits))
            self._publish(path[-1] if best is None else self._units.to_user(best))

    def _publish(self, weights: np.ndarray) -> None:
        self.coef_, self.intercept_ = weights[:, :-1].copy(), weights[:, -1].copy()

    def _warn_unfinished(self) -> None:
        message = _("{model} was still improving when its {epochs} epochs ran out. Raise `epochs`.")
        warn(message.format(model=type(self).__name__, epochs=self.epochs), ConvergenceWarning)


def warn(message: str, category: type[Warning]) -> None:
    """Warn at the line that called a model's `fit`, however deep in the models this is."""
    frame, level = _getframe(), 1
    while frame.f_back and frame.f_code.co_filename.startswith(MODELS):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, category, stacklevel=level)
