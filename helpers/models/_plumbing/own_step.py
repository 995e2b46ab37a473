"""Checking a student's step: what it returns, and whether it can be right."""

import math
from collections.abc import Callable
from copy import deepcopy
from numbers import Real
from typing import Any

import numpy as np

from helpers.language import _

HUGE = 1e100  # a squared length of the weights at which a run has surely diverged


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
        raise ValueError(message.format(what=described(result)))
    w, b = (np.asarray(part) for part in result)
    if w.shape != shape or w.dtype.kind not in "iuf":
        message = _(
            "The first thing that your step returns must be the new w: one number for each "
            "feature, of the shape {shape}. It is {what}. `X.T @ errors` has that shape."
        )
        raise ValueError(message.format(shape=shape, what=described(result[0])))
    if b.size != 1 or b.dtype.kind not in "iuf":
        message = _(
            "The second thing that your step returns must be the new b: one number. It is {what}. "
            "Take the mean or the sum over the samples."
        )
        raise ValueError(message.format(what=described(result[1])))
    return w.astype(float), np.float64(b.item())


def described(value: Any) -> str:
    if isinstance(value, np.ndarray):
        return _("an array of the shape {shape}").format(shape=value.shape)
    return (
        _("one number") if isinstance(value, Real) else repr(value)[:60].replace("Ellipsis", "...")
    )


def fault_of(step: Callable, targets: tuple[float, float], n_features: int) -> str:
    """Say what is wrong, if anything, with how `step` moves the bias for each class."""

    def push(target: float, side: int, score: float) -> float:
        """Return how far the step moves a sample towards its `side`, from `score` on that side."""
        X, w = np.zeros((1, n_features)), np.zeros(n_features)
        b = Checked(deepcopy(step))(X, np.array([float(target)]), w, np.float64(side * score), 0.1)[
            1
        ]
        return side * b - score

    try:
        with np.errstate(all="ignore"):
            pushes = [
                [push(*case, score) for case in zip(targets, (-1, 1), strict=True)]
                for score in (0, 30)
            ]
    except Exception:  # a sound step may need more than one sample
        return ""
    undecided, sure = np.array(pushes)
    if (undecided < 0).all():
        return _(
            "Your step moves each sample towards the wrong side. Check the signs: it must subtract "
            "the gradient of the loss, not add it."
        )
    if (undecided > 0).sum() == 1 or (sure > np.abs(undecided) / 2).sum() == 1:
        message = _(
            "Your step does not suit targets={targets}. The class follows the sign of the score, "
            "so a step with a sigmoid needs targets=(0, 1), and the others (-1, 1)."
        )
        return message.format(targets=tuple(targets))
    return ""
