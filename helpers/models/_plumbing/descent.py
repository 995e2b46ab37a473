"""What ADALINE, logistic and softmax regression share: their options, and which step to take."""

from collections.abc import Callable
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from helpers.language import _
from helpers.models._plumbing.checks import as_matrix
from helpers.models._plumbing.curvature import cooling, largest_curvature, smallest_batch
from helpers.models._plumbing.driver import compiled, each_batch, each_sample
from helpers.models._plumbing.history import Epochs
from helpers.models._plumbing.linear import LinearClassifier, warn
from helpers.models._plumbing.monitor import TOLERANCE, DivergenceWarning, Monitor
from helpers.models._plumbing.newton import Newton
from helpers.models._plumbing.units import Units

RULE = ("batch_step", "sample_step", "sample_loss", "activation", "slope")


class GradientDescent(LinearClassifier):
    """A linear model with the gradient X.T @ (activation(scores) - targets) / N.

    A subclass has the parts of its `RULE`, and `steepness`: the activation's largest slope.
    """

    batch_step: Callable
    sample_step: Callable
    sample_loss: Callable
    activation: Callable
    slope: Callable
    steepness: float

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
        """
        Parameters
        ----------
        learning_rate : float or "auto"
            A number applies the textbook rule to the features as given. "auto" finds the minimum
            of the loss, by Newton's method. With a `batch_size`, it applies the rule to
            standardised features at a safe and shrinking rate. Weights are in your units.
        epochs : int
            The most passes over the data, or the most of Newton's steps.
        batch_size : int or None
            The samples in each step: None for all (batch descent), 1 for SGD, else a mini-batch.
        order : {"shuffle", "cyclic", "random"}
            A new order each epoch, the order of the rows, or draws with replacement.
        init : float, array or "normal"
            One number for all, the weights followed by the bias, or random with sd 0.01.
        l2 : float
            Adds l2 / 2 * |w|² to the loss. The bias is left out.
        tol : float or None
            Stop when the gradient, set against the sizes of the features, is under this. None
            runs every epoch.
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

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Learn from the rows `X` and their labels `y`. An interrupted fit keeps its epochs."""
        with self._fitting(X, y) as (X, labels):
            targets = self._targets(labels)
            if self.learning_rate == "auto" and self._batch(len(X)) == len(X):
                self._minimise(X, targets)  # by Newton's method
            else:
                loop = self._loop(len(X))  # hands the samples to the model's step, in turn
                self._descend(loop, X, targets, self._start(X, self._units_for(X)), self.epochs)
                if self.learning_rate == "auto" and self._far_from_minimum(X, targets):
                    self._warn_unfinished()
        return self

    def _loop(self, n_samples: int) -> Callable:
        self._check_rule()
        if self._batch(n_samples) == 1:
            return compiled(each_sample, self.sample_step, bool(self.l2))
        if self.binary:
            return compiled(each_batch, self.batch_step, bool(self.l2))
        return each_batch(self.batch_step, bool(self.l2))  # Numba cannot compile softmax's

    def partial_fit(self, X: ArrayLike, y: ArrayLike, classes: ArrayLike | None = None) -> Self:
        """Run one more epoch on these rows. If the first rows lack a class, give `classes`."""
        afresh = not hasattr(self, "coef_")
        with self._fitting(X, y, classes, afresh) as (X, labels):
            if afresh:
                weights = self._start(X, self._units_for(X))
            else:
                # Early rows say little about the spread: the weights stay put as the units settle.
                earlier, self._units = self._units, self._units_for(X, self._units)
                units = earlier if earlier.seen and self._units.seen else self._units
                weights = units.from_user(self._weights())
            self._descend(self._loop(len(X)), X, self._targets(labels), weights, epochs=1)
        return self

    def loss(self, X: ArrayLike, y: ArrayLike) -> float:
        """Return the mean loss of the fitted model on `X, y`, with its penalty."""
        X, labels = self._known_samples(X, y)
        return float(self._losses(X, self._targets(labels), self._weights()[None], self.l2)[0])

    def gradient(self, X: ArrayLike, y: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
        """Return the gradient of `loss` with respect to `coef_` and to `intercept_`."""
        X, labels = self._known_samples(X, y)
        gradient = Newton(self, X, self._targets(labels)).gradient_at(self._weights())
        return gradient[:, :-1], gradient[:, -1]

    def stable_learning_rate(self, X: ArrayLike) -> float:
        """Return the rate below which training on `X` is stable.

        For batch ADALINE this is the exact limit, 2 / λmax. Otherwise larger rates may work too.
        """
        return self._limit(as_matrix(X), self.l2)

    def _descend(
        self, loop: Callable, X: np.ndarray, targets: np.ndarray, weights: np.ndarray, epochs: int
    ) -> None:
        """Run the `loop`, from `weights`, until the monitor or `epochs` ends it."""
        X = self._units.features(X)
        l2 = np.full(X.shape[1], self.l2) / self._units.scale**2  # it is on the user's weights
        rates = self._rates(X, l2.max())
        run = self._run(loop, X, targets, rates)
        run.l2 = l2
        monitor = Monitor(X, weights, self._losses(X, targets, weights[None], l2)[0], self.tol)
        if self.history_.initial_loss is None:
            self.history_.initial_loss = float(monitor.first)
        self.converged_ = self.diverged_ = False

        for stretch in self._stretches(run, weights, epochs):
            losses = self._losses(X, targets, stretch.ends, l2)
            strides = run.n_steps * rates(monitor.n_epochs + np.arange(len(losses)))
            kept = monitor.epochs_to_keep(losses, stretch.ends, strides)
            self._keep(stretch.first(kept), losses[:kept])
            if monitor.stopped:
                break

        if self.learning_rate != "auto" and (monitor.blown_up or monitor.climbed(run.n_steps == 1)):
            self._judge_rate(self._limit(X, self.l2), monitor.blown_up)
        self.converged_ = monitor.converged and not self.diverged_

    def _minimise(self, X: np.ndarray, targets: np.ndarray) -> None:
        self._check_rule()
        start = self._start(X, Units())
        self.history_.initial_loss = float(self._losses(X, targets, start[None], self.l2)[0])
        self.diverged_ = False
        newton = Newton(self, X, targets)
        visits = np.arange(len(X) if self.record == "steps" else 0)
        for weights, loss in self._shown(newton.steps(self.epochs, self.tol)):
            self.history_.extend(Epochs(np.array([loss]), weights[None], visits))
            self._publish(weights)
        self.converged_ = newton.converged
        if not self.converged_:
            self._warn_unfinished()

    def _far_from_minimum(self, X: np.ndarray, targets: np.ndarray) -> bool:
        if self.converged_:
            return False
        gain = Newton(self, X, targets).gain_from(self._weights())
        return gain > max(0.002, self.history_.loss[-1] / 50)

    def _units_for(self, X: np.ndarray, earlier: Units | None = None) -> Units:
        # The penalty adds curvature too. Uncounted, a tiny feature would shrink every step.
        auto = self.learning_rate == "auto"
        return Units.standard(X, earlier, self.l2 / self.steepness) if auto else Units()

    def _rates(self, X: np.ndarray, l2: float) -> Callable[[np.ndarray], np.ndarray]:
        if not self._units.seen:
            return lambda epochs: np.full(len(epochs), float(self.learning_rate))
        batch = smallest_batch(len(X), self._batch(len(X)))
        first, done, seen = self._limit(X, l2) / 2, self.n_epochs_, self._units.seen.counts[0]
        return lambda epochs: first * cooling(done + epochs, batch, seen)

    def _limit(self, X: np.ndarray, l2: float) -> float:
        batch = smallest_batch(len(X), self._batch(len(X)))
        return 2 / (self.steepness * largest_curvature(X, batch) + l2)

    def _judge_rate(self, limit: float, blown_up: bool) -> None:
        rate = float(self.learning_rate)
        self.diverged_ = blown_up or rate > limit
        if self.diverged_:
            message = _(
                "{model} diverged: learning_rate={rate:g} is too large for these features, so the "
                "steps overshoot and the loss rises. The stable limit is {limit:.3g}. Try "
                'learning_rate={safe:.1g} or "auto", or standardise the features.'
            ).format(model=type(self).__name__, rate=rate, limit=limit, safe=limit / 2)
            warn(message, DivergenceWarning)

    def _check_rule(self) -> None:
        """Refuse a replaced part: the other parts would go on training the old model."""
        for part in RULE:
            if not getattr(getattr(self, part), "__module__", "").startswith("helpers.models."):
                message = _(
                    "{model} has its own `{part}`, which the rest of its training would not "
                    "follow. To train by another loss or rule, write the step and give it to "
                    "Learner(step, loss)."
                )
                raise TypeError(message.format(model=type(self).__name__, part=part))

    def _sample_losses(self, scores: np.ndarray, targets: np.ndarray) -> np.ndarray:
        return self.sample_loss(scores, targets)

    def _outputs(self, X: ArrayLike) -> np.ndarray:
        with np.errstate(over="ignore"):  # exp(1000) = inf, and the sigmoid is rightly 0
            return self.activation(self._scores(X))
