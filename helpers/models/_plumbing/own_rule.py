"""Running a student's own step, and saying what to do when it goes wrong."""

import math
from collections.abc import Callable
from copy import deepcopy
from numbers import Real
from typing import Any

import numpy as np
from sklearn.base import clone

from helpers.language import _
from helpers.models._plumbing.curvature import cooling, largest_curvature, smallest_batch
from helpers.models._plumbing.driver import each_batch
from helpers.models._plumbing.linear import LinearClassifier, warn
from helpers.models._plumbing.monitor import BLOW_UP, TOLERANCE, DivergenceWarning
from helpers.models._plumbing.units import Units

HUGE = 1e100  # a squared length of the weights at which a run has surely diverged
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
        """Warn of a run that diverged, or that "auto" left unfinished."""
        losses = np.r_[self.history_.initial_loss, self.history_.loss]
        if self.diverged_ and (rate := self._rate_that_works(X, labels)):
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
        elif self.learning_rate == "auto" and not self.converged_:
            earlier = losses[: -max(1, len(losses) // 10)].min()
            if losses.min() < earlier - max(0.002 if self.loss else 1.5 / len(X), earlier / 50):
                self._warn_unfinished()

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
            raise ValueError(message.format(what=_described(losses)))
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


class Checked:
    """A student's `step`, with a clear message for whatever it may wrongly return."""

    def __init__(self, step: Callable) -> None:
        self.step, self.count, self.runaway = step, 0, False

    def __call__(self, X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float, rate: float) -> tuple:
        if self.runaway:
            return w, b
        self.count += 1
        try:
            result = self.step(X, y, w.copy(), b, rate)
        except Exception as error:
            note = _(
                "This happened in your step(X, y, w, b, rate). X has the shape {X}, y {y} and w "
                "{w}, and b and rate are numbers. X and y must not be changed. To use a rule for "
                "one sample, loop over zip(X, y)."
            )
            error.add_note(note.format(X=X.shape, y=y.shape, w=w.shape))
            raise
        new_w, new_b = _weights_in(result, w.shape)
        length = new_w @ new_w + new_b * new_b
        if math.isnan(length) or not (length < HUGE or np.isfinite([*new_w, new_b]).all()):
            message = _(
                "Your step returned NaN (not a number) or infinity at step {count}, from w = {w} "
                "and b = {b:.3g}. Look for a division by 0, the mean of no samples, the log of 0, "
                "or exp of a large number. If those weights are large, lower the learning rate."
            )
            shown = np.array2string(w, precision=3, threshold=6)
            raise ValueError(message.format(count=self.count, w=shown, b=b))
        self.runaway = length >= HUGE
        return (
            (new_w.clip(-HUGE, HUGE), np.clip(new_b, -HUGE, HUGE))
            if self.runaway
            else (new_w, new_b)
        )


def _weights_in(result: Any, shape: tuple) -> tuple[np.ndarray, float]:
    if result is None:
        raise ValueError(_("Your step returned nothing. End it with `return w, b`."))
    if not (isinstance(result, tuple | list) and len(result) == 2):
        message = _("Your step must return two things, as in `return w, b`. It returned {what}.")
        raise ValueError(message.format(what=_described(result)))
    w, b = (np.asarray(part) for part in result)
    if w.shape != shape or w.dtype.kind not in "iuf":
        message = _(
            "The first thing that your step returns must be the new w: one number for each "
            "feature, of the shape {shape}. It is {what}. `X.T @ errors` has that shape."
        )
        raise ValueError(message.format(shape=shape, what=_described(result[0])))
    if b.size != 1 or b.dtype.kind not in "iuf":
        message = _(
            "The second thing that your step returns must be the new b: one number. It is {what}. "
            "Take the mean or the sum over the samples."
        )
        raise ValueError(message.format(what=_described(result[1])))
    return w.astype(float), np.float64(b.item())


def _described(value: Any) -> str:
    if isinstance(value, np.ndarray):
        return _("an array of the shape {shape}").format(shape=value.shape)
    return (
        _("one number") if isinstance(value, Real) else repr(value)[:60].replace("Ellipsis", "...")
    )


def _reach(X: np.ndarray) -> float:
    return float(np.sqrt(np.einsum("ij,ij->i", X, X).max() + 1))
