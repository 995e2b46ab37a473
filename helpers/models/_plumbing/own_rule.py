"""Running a student's own step, and saying what to do when it goes wrong."""

from collections.abc import Callable
from copy import deepcopy

import numpy as np
from sklearn.base import clone

from helpers.language import _
from helpers.models._plumbing.curvature import cooling, largest_curvature, smallest_batch
from helpers.models._plumbing.driver import each_batch
from helpers.models._plumbing.linear import LinearClassifier, warn
from helpers.models._plumbing.monitor import BLOW_UP, TOLERANCE, DivergenceWarning
from helpers.models._plumbing.own_step import HUGE, Checked, described, fault_of
from helpers.models._plumbing.units import Units

STEPS_AT_ONCE = 50  # plain Python is slow, so little is lost to an interruption or a divergence


class OwnRule(LinearClassifier):
    """A linear classifier whose `step` and `loss` are a user's, and so are checked as they run."""

    step: Callable
    loss: Callable | None

    def _repeat(self, step: Callable, X: np.ndarray, labels: np.ndarray) -> None:
        auto = self.learning_rate == "auto"
        weights = self._start(X, Units.standard(X) if auto else Units(), self.loss is None)
        X, targets = self._units.features(X), self._targets(labels)
        targets.flags.writeable = False
        run = self._run(each_batch(Checked(step)), X, targets, self._rates(X))
        self.history_.initial_loss = self._finite_losses(X, targets, weights[None])[0]
        self.diverged_, usual = False, None

        for stretch in self._stretches(
            run, weights, self.epochs, STEPS_AT_ONCE // run.n_steps or 1
        ):
            ends = np.concatenate([weights[None], stretch.ends])
            lengths = np.linalg.norm(ends[:, 0], axis=1)
            # No sound rule adds more in an epoch than a rate's worth of the longest sample a step.
            usual = usual or lengths[0] + run.n_steps * run.rates(np.zeros(1))[0] * _reach(X)
            runaway = ~(lengths[1:] < min(BLOW_UP * usual, HUGE**0.5))
            stretch = stretch.first(runaway.argmax() + 1) if runaway.any() else stretch
            self._keep(stretch, self._finite_losses(X, targets, stretch.ends))
            if runaway.any():
                self.diverged_ = True
                return
            weights = ends[-1]
        self.diverged_ = self._climbed()
        self.converged_ = bool(np.abs(ends[-1] - ends[-2]).max() <= TOLERANCE * lengths[-1])

    def _rates(self, X: np.ndarray) -> Callable[[np.ndarray], np.ndarray]:
        if self.learning_rate != "auto":
            return lambda epochs: np.full(len(epochs), float(self.learning_rate))
        batch = smallest_batch(len(X), self._batch(len(X)))
        first = 1 / largest_curvature(X, batch)
        return lambda epochs: first * cooling(epochs, batch, len(X))

    def _climbed(self) -> bool:
        """Tell whether the loss rose in every one of the later epochs, to above where it began."""
        losses = np.r_[self.history_.initial_loss, self.history_.loss]
        rises = np.diff(losses[len(losses) // 2 - 1 :]) > 1e-9 * abs(losses[-1])
        return len(rises) > 4 and bool(rises.all() and losses[-1] > losses[0] > 0)

    def _report(self, X: np.ndarray, labels: np.ndarray) -> None:
        """Warn once: of a step that cannot be right, of divergence, or of an unfinished run."""
        positive = X @ self.coef_[0] + self.intercept_ > 0
        suspect = abs(positive.mean() - labels.mean()) > 0.03 or (positive == labels).mean() < 0.5
        fault = fault_of(self.step, self.targets, X.shape[1]) if suspect or self.diverged_ else ""
        if fault:
            warn(fault, DivergenceWarning if self.diverged_ else UserWarning)
        elif self.diverged_ and (rate := self._rate_that_works(X, labels)):
            message = _(
                "Learner diverged: at learning_rate={rate!r} the steps overshoot and the weights "
                "run away. Try learning_rate={safe:g}, or standardise the features."
            )
            warn(message.format(rate=self.learning_rate, safe=rate), DivergenceWarning)
        elif self.diverged_:
            message = _(
                "Learner diverged, and smaller learning rates do no better. Check the signs in "
                "your step: it must subtract the gradient of the loss, not add it."
            )
            warn(message, DivergenceWarning)
        elif self.learning_rate == "auto" and not self.converged_ and self._improving(len(X)):
            self._warn_unfinished()

    def _improving(self, n_samples: int) -> bool:
        """Judge by the last two tenths of the run how much more there is to gain."""
        best = np.minimum.accumulate(np.r_[self.history_.initial_loss, self.history_.loss])
        tenth = max(1, len(best) // 10)
        earlier, gain = -np.diff(best[[max(-len(best), -1 - 2 * tenth), -1 - tenth, -1]])
        if self.loss and 0 < gain < 1.1 * earlier:  # a geometric series, or one not yet slowing
            gain /= max(1 - gain / earlier, 0.02)
        return gain > max(0.002 if self.loss else 1.5 / n_samples, best[-1] / 50)

    def _rate_that_works(self, X: np.ndarray, labels: np.ndarray) -> float | None:
        rate = 1 / largest_curvature(X, smallest_batch(len(X), self._batch(len(X))))
        rate = rate if self.learning_rate == "auto" else min(rate, float(self.learning_rate) / 3)
        trial = clone(self).set_params(epochs=min(max(self.epochs, 10), 100), record="epochs")
        trial.classes_ = self.classes_
        for power in range(4):
            trial.learning_rate = float(f"{rate / 10**power:.1g}")
            trial._repeat(deepcopy(self.step), X, labels)
            if not trial.diverged_:
                return trial.learning_rate
        return None

    def _targets(self, labels: np.ndarray) -> np.ndarray:
        return np.array(self.targets, dtype=float)[labels]

    def _sample_losses(self, scores: np.ndarray, targets: np.ndarray) -> np.ndarray:
        if self.loss is None:
            return super()._sample_losses(scores, targets)
        try:
            losses = self.loss(scores.ravel(), np.tile(targets, len(scores)))
        except Exception as error:
            error.add_note(
                _(
                    "This happened in your loss(z, y). Both are arrays, so use np.maximum for max "
                    "and np.where for if."
                )
            )
            raise
        if np.shape(losses) != (scores.size,):
            message = _(
                "loss(z, y) must return an array with the loss of each sample, like z. It returned "
                "{what}. Leave out any sum or mean: Learner takes the mean."
            )
            raise ValueError(message.format(what=described(losses)))
        return np.reshape(losses, scores.shape)

    def _finite_losses(self, X: np.ndarray, targets: np.ndarray, path: np.ndarray) -> np.ndarray:
        losses = self._losses(X, targets, path, 0)
        if np.isnan(losses).any():
            message = _(
                "Your loss(z, y) gave NaN (not a number) after {epochs} epoch(s). Look for the log "
                "of 0 or of a negative number, and check that `targets` are those that it expects."
            )
            epochs = (
                self.n_epochs_
                + np.isnan(losses).argmax()
                + (self.history_.initial_loss is not None)
            )
            raise ValueError(message.format(epochs=epochs))
        return losses.clip(max=np.finfo(float).max)


def _reach(X: np.ndarray) -> float:
    return float(np.sqrt(np.einsum("ij,ij->i", X, X).max() + 1))
