"""What the perceptron and the descent models share: the score w·x + b, and running the epochs."""

from collections.abc import Iterable, Iterator
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from tqdm import tqdm

from helpers.models.base import Classifier
from helpers.models.checks import check_features
from helpers.models.history import History, Stretch
from helpers.models.moments import Moments
from helpers.models.units import Units
from helpers.models.visits import draw_visits


class LinearClassifier(Classifier):
    """A classifier that learns `coef_` and `intercept_` step by step. Subclasses add `_learn`.

    In training the two travel as one matrix, `weights`: a row for each output, the bias last.
    """

    binary = True
    learning_rate: float | str
    epochs: int
    order: str
    init: Any
    random_state: int | None
    record: str
    verbose: bool

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Learn from the rows `X` and their labels `y`, starting afresh.

        If you interrupt it, the model keeps the epochs that it has finished.
        """
        X, labels = self._start_fit(X, y)
        self._train(X, labels, self._initial_weights(X), self.epochs)
        return self

    def decision_function(self, X: ArrayLike) -> np.ndarray:
        """Return the score w·x + b of each row: positive for `classes_[1]`, or one a class."""
        scores = self._scores(X)
        if scores.shape[1] == 2:
            return scores[:, 1] - scores[:, 0]
        return scores[:, 0] if self.binary else scores

    @property
    def n_epochs_(self) -> int:
        """How many epochs have run."""
        return self.history_.n_epochs

    def _learn(
        self, X: np.ndarray, targets: np.ndarray, weights: np.ndarray, runs: Iterable[np.ndarray]
    ) -> Iterator[tuple[Stretch, np.ndarray]]:
        """Train on each run of visits; yield its record and the weights that the model now has."""
        raise NotImplementedError

    def _targets(self, labels: np.ndarray) -> np.ndarray:
        """Return the wanted outputs, one row a sample."""
        return (2 * labels - 1).astype(np.int8)[:, None]

    def _scores(self, X: ArrayLike) -> np.ndarray:
        return check_features(self, X) @ self.coef_.T + self.intercept_

    def _train(self, X: np.ndarray, labels: np.ndarray, weights: np.ndarray, epochs: int) -> None:
        self.converged_ = False
        units = self._units
        runs = self._runs(epochs, len(X), weights.size)
        for stretch, kept in self._learn(units.features(X), self._targets(labels), weights, runs):
            visits = stretch.visits.ravel() if self.record == "steps" else np.empty(0, dtype=int)
            self.history_.extend(Stretch(stretch.loss, units.to_user(stretch.path), visits))
            self._publish(units.to_user(kept))

    def _runs(self, epochs: int, n_samples: int, n_weights: int) -> Iterator[np.ndarray]:
        """Yield the visits a few epochs at a time: compiled code cannot be interrupted."""
        length = max(1, 2**15 // n_samples)
        if not self._keeps_every_step():
            length = max(length, min(self.n_features_in_, 2**27 // (n_samples * n_weights)))
        order = self._visiting_order(n_samples)
        bar = tqdm(total=epochs, desc=type(self).__name__, unit="epoch") if self.verbose else None
        for start in range(0, epochs, length):
            visits = draw_visits(order, min(length, epochs - start), n_samples, self._rng)
            yield visits
            if bar is not None:
                bar.update(len(visits))

    def _visiting_order(self, n_samples: int) -> str:
        return self.order

    def _keeps_every_step(self) -> bool:
        return self.record == "steps"

    def _initial_weights(self, X: np.ndarray) -> np.ndarray:
        """Start a new history, and return the first weights in training coordinates."""
        self._rng = np.random.default_rng(self.random_state)
        self._seen: Moments | None = None
        self._choose_units(X)
        shape = (1 if self.binary else len(self.classes_), X.shape[1] + 1)
        if isinstance(self.init, str) and self.init == "normal":
            start = self._units.to_user(self._rng.normal(0, 0.01, shape))
        else:
            start = self._given_weights(shape)
        self.history_ = History(start)
        self._publish(start)
        return self._units.from_user(start)

    def _given_weights(self, shape: tuple[int, int]) -> np.ndarray:
        given = np.asarray(self.init)
        if not (
            given.dtype.kind in "iuf"
            and given.shape in {(), shape, shape[1:]}
            and (np.abs(given) < 1e100).all()
        ):
            raise ValueError(
                f'init must be a number, "normal", or an array of {shape[1]} numbers for each '
                f"output: the weights, then the bias; got {self.init!r}."
            )
        return np.full(shape, given, dtype=float)

    def _choose_units(self, X: np.ndarray) -> None:
        """Train on the features as given, or for "auto" standardise by all the rows seen so far."""
        self._units = Units()
        if self.learning_rate == "auto":
            new = Moments.of(X, np.zeros(len(X), dtype=int), 1)
            self._seen = new if self._seen is None else self._seen.merged(new)
            scale = self._scale(self._seen.variances[0])
            self._units = Units(self._seen.means[0], np.where(scale > 0, scale, 1))

    def _scale(self, variances: np.ndarray) -> np.ndarray:
        return np.sqrt(variances)

    def _publish(self, weights: np.ndarray) -> None:
        self.coef_, self.intercept_ = weights[:, :-1].copy(), weights[:, -1].copy()
