"""A classifier made of a training step that you write."""

from collections.abc import Callable
from copy import deepcopy
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from helpers.models._plumbing.own_rule import OwnRule


class Learner(OwnRule):
    """Train a line between two classes by repeating your own `step`.

    It predicts `classes_[1]` where the score w·x + b is positive. It runs every epoch, unless the
    weights diverge.

    Parameters
    ----------
    step : function of (X, y, w, b, rate) that returns the new w and b
        Plain Python and NumPy. `X` has a row for each sample of one batch, even if that is one,
        and `y` has their targets. A step that keeps state, such as momentum, is an object with
        `__call__`. Every fit starts from a fresh copy of it.
    loss : function of (z, y), optional
        Each sample's loss, from arrays of scores and targets. It is only recorded: `step` alone
        moves the weights. Without it, the history holds the share of mistakes.
    targets : two numbers
        What `y` holds for `classes_[0]` and `classes_[1]`.
    learning_rate : float or "auto"
        A number goes to `step` as it is, with the features as given. With "auto", `step` sees
        standardised features and a rate that is safe for the squared error (shrinking, for SGD),
        and the weights are reported in your units.
    epochs : int
        Passes over the data.
    batch_size : int or None
        The samples in each step: None for all, 1 for SGD, else a mini-batch.
    order : {"shuffle", "cyclic", "random"}
        A new order each epoch, the order of the rows, or draws with replacement.
    init : float, array or "normal"
        One number for all, the weights followed by the bias, or random with sd 0.01.
    random_state : int or None
        The seed.
    record : {"epochs", "steps"}
        How often `history_` stores the weights.

    Attributes
    ----------
    coef_, intercept_ : arrays of shapes (1, n_features) and (1,)
    converged_, diverged_ : bool
        Whether the last epoch left the weights where they were, and whether they ran away.
    history_ : History

    Examples
    --------
    >>> def step(X, y, w, b, rate):
    ...     errors = X @ w + b - y
    ...     return w - rate * X.T @ errors / len(y), b - rate * errors.mean()
    >>> model = Learner(step, loss=lambda z, y: (z - y) ** 2 / 2, learning_rate=0.1)
    >>> model.fit([[0], [1], [3], [4]], ["no", "no", "yes", "yes"]).coef_.round(2)
    array([[0.6]])
    """

    def __init__(
        self,
        step: Callable,
        loss: Callable[[np.ndarray, np.ndarray], np.ndarray] | None = None,
        targets: tuple[float, float] = (-1, 1),
        learning_rate: float | str = "auto",
        epochs: int = 1000,
        batch_size: int | None = None,
        order: str = "shuffle",
        init: ArrayLike = 0.0,
        random_state: int | None = 0,
        record: str = "epochs",
    ) -> None:
        self.step = step
        self.loss = loss
        self.targets = targets
        self.learning_rate = learning_rate
        self.epochs = epochs
        self.batch_size = batch_size
        self.order = order
        self.init = init
        self.random_state = random_state
        self.record = record

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Learn from the rows `X` and their labels `y`. An interrupted fit keeps its epochs."""
        with self._fitting(X, y) as (X, labels):
            self._repeat(deepcopy(self.step), X, labels)
        self._report(X, labels)
        return self
