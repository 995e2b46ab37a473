"""Exercises of lesson 05: ADALINE, gradient descent and its stochastic form."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from course.common.cases import batches
from course.common.exercise import exercise
from course.lessons.adaline_gd_vs_sgd.by_hand import one_step as one_step
from course.lessons.adaline_gd_vs_sgd.by_hand import stable_limit as stable_limit
from helpers.language import N_


@exercise(
    hint=N_("`X @ w + b - y` holds all the errors, and `X.T @ errors` sums error times input."),
    working=N_(
        "Take the errors once, with the old weights, and use them for both updates. With one row "
        "in `X` this is a step of SGD, with a few a mini-batch step, and with all a batch step."
    ),
    cases=partial(batches, negative=-1),
    parts=("w", "b"),
)
def descent_step(X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float, rate: float) -> tuple:
    """Return the weights and bias after one step of ADALINE on the rows given."""
    errors = X @ w + b - y
    return w - rate * X.T @ errors / len(y), b - rate * errors.mean()


@descent_step.mistake(N_("The sign is flipped, so the loss climbs. The error is score minus y."))
def _climbs(X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float, rate: float) -> tuple:
    return descent_step.solution(X, y, w, b, -rate)


@descent_step.mistake(N_("You summed over the rows. Divide by their number."))
def _sums(X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float, rate: float) -> tuple:
    return descent_step.solution(X, y, w, b, rate * len(y))


@descent_step.mistake(N_("The step is twice too long. The half in the loss cancels the 2."))
def _doubles(X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float, rate: float) -> tuple:
    return descent_step.solution(X, y, w, b, 2 * rate)


@descent_step.mistake(N_("The weights are right, but the bias never moves."))
def _keeps_bias(X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float, rate: float) -> tuple:
    return descent_step.solution(X, y, w, b, rate)[0], b


@descent_step.mistake(N_("The bias is missing from the score."))
def _omits_bias(X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float, rate: float) -> tuple:
    return descent_step.solution(X, y + b, w, b, rate)


@descent_step.mistake(N_("You thresholded the score. ADALINE takes its error before that."))
def _thresholds(X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float, rate: float) -> tuple:
    errors = np.sign(X @ w + b) - y
    return w - rate * X.T @ errors / len(y), b - rate * errors.mean()


@descent_step.mistake(N_("You turned the targets into 0 and 1. ADALINE aims at −1 and +1."))
def _zero_one(X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float, rate: float) -> tuple:
    return descent_step.solution(X, (y + 1) / 2, w, b, rate)


def _trainings(rng: np.random.Generator) -> Iterator[tuple]:
    for n_samples, n_features, epochs, batch_size in [(7, 2, 4, 3), (5, 3, 2, 1), (6, 2, 5, 6)]:
        X, y = rng.normal(size=(n_samples, n_features)), np.resize([-1.0, 1.0, 1.0], n_samples)
        yield X, y, 0.1, epochs, batch_size


@exercise(
    hint=N_(
        "Use two loops. The inner one is `for start in range(0, len(y), batch_size)`, and takes "
        "the step of exercise 2 on a slice of the rows."
    ),
    working=N_(
        "A slice that runs past the end is simply shorter, so divide by the length of the batch, "
        "not by `batch_size`. The loss is taken after the inner loop, on all the rows."
    ),
    cases=_trainings,
    parts=("w", "b", "losses"),
)
def train_adaline(X: np.ndarray, y: np.ndarray, rate: float, epochs: int, batch_size: int) -> tuple:
    """Return the weights, the bias and each epoch's loss, after mini-batch descent from zero."""
    w, b, losses = np.zeros(X.shape[1]), 0.0, []
    for _epoch in range(epochs):
        for start in range(0, len(y), batch_size):
            rows = slice(start, start + batch_size)
            errors = X[rows] @ w + b - y[rows]
            w = w - rate * X[rows].T @ errors / len(errors)
            b = b - rate * errors.mean()
        losses.append(np.mean((X @ w + b - y) ** 2) / 2)
    return w, b, losses


@train_adaline.mistake(N_("Every step uses all the rows. Take one step for each batch."))
def _whole_batch(X: np.ndarray, y: np.ndarray, rate: float, epochs: int, size: int) -> tuple:
    return train_adaline.solution(X, y, rate, epochs, len(y))


@train_adaline.mistake(N_("The sign is flipped, so the loss climbs. The error is score minus y."))
def _ascends(X: np.ndarray, y: np.ndarray, rate: float, epochs: int, size: int) -> tuple:
    return train_adaline.solution(X, y, -rate, epochs, size)


@train_adaline.mistake(N_("The weights are right. The loss is half the mean squared error."))
def _no_half(X: np.ndarray, y: np.ndarray, rate: float, epochs: int, size: int) -> tuple:
    w, b, losses = train_adaline.solution(X, y, rate, epochs, size)
    return w, b, [2 * loss for loss in losses]


@train_adaline.mistake(N_("The weights are right. Take each loss after its epoch, not before."))
def _loss_first(X: np.ndarray, y: np.ndarray, rate: float, epochs: int, size: int) -> tuple:
    w, b, losses = train_adaline.solution(X, y, rate, epochs, size)
    return w, b, [0.5, *losses[:-1]]


@train_adaline.mistake(N_("The last, shorter batch is left out. It gets a step too."))
def _drops_last(X: np.ndarray, y: np.ndarray, rate: float, epochs: int, size: int) -> tuple:
    rows = slice(len(y) // size * size)
    ends = [train_adaline.solution(X[rows], y[rows], rate, n + 1, size) for n in range(epochs)]
    return *ends[-1][:2], [np.mean((X @ w + b - y) ** 2) / 2 for w, b, _losses in ends]


@train_adaline.mistake(
    N_("The last batch is shorter. Divide by its own length, not by batch_size.")
)
def _full_divisor(X: np.ndarray, y: np.ndarray, rate: float, epochs: int, size: int) -> tuple:
    w, b, losses = np.zeros(X.shape[1]), 0.0, []
    for _epoch in range(epochs):
        for start in range(0, len(y), size):
            rows = slice(start, start + size)
            w, b = descent_step.solution(X[rows], y[rows], w, b, rate * len(y[rows]) / size)
        losses.append(np.mean((X @ w + b - y) ** 2) / 2)
    return w, b, losses


@exercise(
    hint=N_("Find the slope of each piece: for $e$ below $-1$, between $-1$ and $1$, and above."),
    working=N_(
        "The slope is $e$ in the middle, and $-1$ or $+1$ outside: the error, clipped. The rest is "
        "ADALINE's step. A larger error no longer gives a longer step, so at too large a rate the "
        "weights jump to and fro, but the jumps cannot keep growing."
    ),
    cases=partial(batches, negative=-1),
    parts=("w", "b"),
)
def huber_step(X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float, rate: float) -> tuple:
    """Return the weights and bias after one step down the mean Huber loss."""
    slopes = np.clip(X @ w + b - y, -1, 1)
    return w - rate * X.T @ slopes / len(y), b - rate * slopes.mean()


huber_step.mistake(N_("That is ADALINE's step. Where the error is beyond ±1, the slope is ±1."))(
    descent_step.solution
)


@huber_step.mistake(N_("That is the slope of the absolute error. Near zero, use the error itself."))
def _absolute(X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float, rate: float) -> tuple:
    slopes = np.sign(X @ w + b - y)
    return w - rate * X.T @ slopes / len(y), b - rate * slopes.mean()
