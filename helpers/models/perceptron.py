"""Rosenblatt's perceptron (lessons 03 and 04)."""

from collections.abc import Iterable, Iterator

import numpy as np
from numba import njit
from numpy.typing import ArrayLike

from helpers.models.history import Stretch
from helpers.models.linear import LinearClassifier
from helpers.models.prefetch import prefetch


@njit(cache=True, inline="always")
def is_mistake(X: np.ndarray, y: np.ndarray, i: int, weights: np.ndarray) -> bool:
    """Say whether sample `i` is on the wrong side of the boundary, or on it."""
    score = 0.0
    for j in range(X.shape[1]):
        score += weights[j] * X[i, j]
    score += weights[-1]  # the bias
    return y[i] * score <= 0


@njit(cache=True, nogil=True)
def correct_errors(
    X: np.ndarray,
    y: np.ndarray,
    weights: np.ndarray,
    learning_rate: float,
    visits: np.ndarray,
    mistakes: np.ndarray,
    path: np.ndarray,
) -> int:
    """Apply the error-correction rule to `weights`, and return how many epochs it ran.

    It marks each step that was a mistake in `mistakes`, and copies the weights to `path`, which has
    a row for every epoch or for every step.
    """
    n_epochs, n_steps = visits.shape
    for epoch in range(n_epochs):
        corrected = False
        for step in range(n_steps):
            i = visits[epoch, step]
            prefetch(X, visits, epoch, step)  # only for speed
            if is_mistake(X, y, i, weights):
                for j in range(X.shape[1]):
                    weights[j] += learning_rate * y[i] * X[i, j]  # w ← w + η y x
                weights[-1] += learning_rate * y[i]  # b ← b + η y
                corrected = mistakes[epoch, step] = True
            if len(path) > n_epochs:
                _record(weights, path, epoch * n_steps + step)
        if len(path) == n_epochs:
            _record(weights, path, epoch)
        if not corrected and count_mistakes(X, y, weights, 1) == 0:
            return epoch + 1
    return n_epochs


@njit(cache=True, nogil=True)
def count_mistakes(X: np.ndarray, y: np.ndarray, weights: np.ndarray, enough: int) -> int:
    """Count the samples that `weights` gets wrong, stopping at `enough`."""
    count = 0
    for i in range(len(X)):
        count += is_mistake(X, y, i, weights)
        if count == enough:
            break
    return count


@njit(cache=True, inline="always")
def _record(weights: np.ndarray, path: np.ndarray, row: int) -> None:
    for j in range(len(weights)):
        path[row, j] = weights[j]


class Perceptron(LinearClassifier):
    """Separate two classes by correcting one mistake at a time.

    With y = +1 for `classes_[1]` and -1 for `classes_[0]`, whenever y (w·x + b) <= 0:

        w ← w + learning_rate * y * x        b ← b + learning_rate * y

    Training ends after an epoch with nothing to correct, which never comes if no line separates the
    classes. It can take very long on features that are far from 0 or of very different sizes.

    Parameters
    ----------
    learning_rate : float or "auto"
        A number applies the rule to the features as given. "auto" applies it to standardised
        features, and reports the weights in your units.
    epochs : int
        The most epochs to run. An epoch has as many steps as there are samples.
    order : {"shuffle", "cyclic", "random"}
        A new order each epoch, the order of the rows, or draws with replacement.
    init : float, array or "normal"
        One number for all, the weights followed by the bias, or random with sd 0.01.
    pocket : bool
        Keep the weights that made the fewest mistakes, not the last. It checks the samples again
        after every update, so it is slow on many thousands of rows.
    random_state : int or None
        The seed.
    record : {"epochs", "steps"}
        How often `history_` stores the weights.
    verbose : bool
        Show a progress bar.

    Attributes
    ----------
    coef_, intercept_ : arrays of shapes (1, n_features) and (1,)
    converged_ : bool
        Whether every training sample is on its right side.
    n_updates_, n_steps_ : int
        How many corrections were made, and how many samples were shown until all were right.
    history_ : History

    Examples
    --------
    >>> model = Perceptron(order="cyclic").fit([[2, 1], [-1, 0]], ["yes", "no"])
    >>> model.coef_, model.intercept_, model.n_updates_
    (array([[2., 1.]]), array([1.]), 1)
    """

    def __init__(
        self,
        learning_rate: float | str = 1.0,
        epochs: int = 1000,
        order: str = "shuffle",
        init: ArrayLike = 0.0,
        pocket: bool = False,
        random_state: int | None = 0,
        record: str = "epochs",
        verbose: bool = False,
    ) -> None:
        self.learning_rate = learning_rate
        self.epochs = epochs
        self.order = order
        self.init = init
        self.pocket = pocket
        self.random_state = random_state
        self.record = record
        self.verbose = verbose

    def _learn(
        self, X: np.ndarray, targets: np.ndarray, weights: np.ndarray, runs: Iterable[np.ndarray]
    ) -> Iterator[tuple[Stretch, np.ndarray]]:
        y, w = targets[:, 0], weights[0]
        rate = 1.0 if self.learning_rate == "auto" else float(self.learning_rate)
        pocket = Pocket(X, y, w) if self.pocket else None
        self.n_updates_ = self.n_steps_ = last_update = 0
        for visits in runs:
            mistakes = np.zeros(visits.shape, dtype=bool)
            per_epoch = len(X) if self._keeps_every_step() else 1
            path = np.empty((len(visits) * per_epoch, len(w)))
            epochs = correct_errors(X, y, w, rate, visits, mistakes, path)
            mistakes, path = mistakes[:epochs], path[: epochs * per_epoch]

            updates = np.flatnonzero(mistakes)
            self.n_updates_ += len(updates)
            last_update = self.n_steps_ + int(updates[-1]) + 1 if len(updates) else last_update
            self.converged_ = count_mistakes(X, y, w, 1) == 0
            self.n_steps_ += mistakes.size
            if pocket:
                for step in updates:
                    pocket.offer(path[step])
            if self.record == "epochs":
                path = path[per_epoch - 1 :: per_epoch]
            loss = np.bincount(updates // len(X), minlength=epochs) / len(X)
            kept = pocket.weights if pocket else w
            yield Stretch(loss, path[:, None], visits[:epochs]), kept[None]
            if self.converged_ and loss[-1] == 0:
                break
        if self.converged_:
            self.n_steps_ = last_update

    def _keeps_every_step(self) -> bool:
        return self.pocket or self.record == "steps"


class Pocket:
    """Gallant's pocket: it holds the weights that have made the fewest mistakes so far."""

    def __init__(self, X: np.ndarray, y: np.ndarray, start: np.ndarray) -> None:
        self.X, self.y = X, y
        self.fewest = len(X) + 1
        self.offer(start)

    def offer(self, weights: np.ndarray) -> None:
        """Keep `weights` if they beat those in the pocket."""
        mistakes = count_mistakes(self.X, self.y, weights, self.fewest)
        if mistakes < self.fewest:
            self.weights, self.fewest = weights.copy(), mistakes
