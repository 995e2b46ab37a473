"""Rosenblatt's perceptron (lessons 03 and 04)."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from helpers.models._plumbing.corrections import ErrorCorrection
from helpers.models._plumbing.driver import compiled, each_sample


def correct(x: np.ndarray, y: float, w: np.ndarray, b: float, rate: float) -> tuple:
    """Show one sample, with y = -1 or +1, and correct `w` in place if it is a mistake."""
    product = 0.0
    for j in range(len(w)):  # w·x
        product += w[j] * x[j]
    if y * (product + b) <= 0:  # on the wrong side of the boundary, or on it
        for j in range(len(w)):  # w ← w + η y x
            w[j] += rate * y * x[j]
        b += rate * y
    return w, b


def fewest_mistakes(X: np.ndarray, y: np.ndarray, W: np.ndarray, b: np.ndarray) -> int:
    """Choose for the pocket: of the rows of weights `W`, the first that gets most samples right."""
    scores = W @ X.T + b[:, None]
    mistakes = (y * scores <= 0).sum(axis=1)
    return mistakes.argmin()


class Perceptron(ErrorCorrection):
    """Separate two classes by correcting one mistake at a time.

    With y = +1 for `classes_[1]` and -1 for `classes_[0]`, whenever y (w·x + b) <= 0:

        w ← w + learning_rate * y * x        b ← b + learning_rate * y

    Training ends after an epoch with nothing to correct, which never comes if no line separates the
    classes.

    Parameters
    ----------
    learning_rate : float or "auto"
        A number applies the rule to the features as given, which can take very long if they are
        far from 0 or of very different sizes. "auto" applies it to standardised features, keeps
        the best weights that an epoch ended with, and reports them in your units.
    epochs : int
        The most epochs to run. An epoch has as many steps as there are samples.
    order : {"shuffle", "cyclic", "random"}
        A new order each epoch, the order of the rows, or draws with replacement.
    init : float, array or "normal"
        One number for all, the weights followed by the bias, or random with sd 0.01.
    pocket : bool
        Keep the weights that made the fewest mistakes after any update, not the last. On more than
        180 rows, it tries only those that lasted longest in each epoch.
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
    >>> model = Perceptron(1.0, order="cyclic").fit([[2, 1], [-1, 0]], ["yes", "no"])
    >>> model.coef_, model.intercept_, model.n_updates_
    (array([[2., 1.]]), array([1.]), 1)
    """

    def __init__(
        self,
        learning_rate: float | str = "auto",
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

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Learn from the rows `X` and their labels `y`. An interrupted fit keeps its epochs."""
        with self._fitting(X, y) as (X, labels):
            # The loop hands one sample after another to `correct`, rounding alike on all computers.
            loop = compiled(each_sample, correct, exact=True)
            self._repeat(loop, fewest_mistakes, X, labels)
        return self
