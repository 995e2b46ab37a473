"""Exercises on the perceptron."""

from collections.abc import Iterator

import numpy as np

from course.common.exercise import exercise
from course.lessons.perceptron.by_hand import one_update as one_update
from course.lessons.perceptron.by_hand import tiny_rate as tiny_rate
from helpers.language import N_

Array = np.ndarray


def _steps(rng: np.random.Generator) -> Iterator[tuple]:
    for y in (1, -1) * 8:
        w, x = rng.normal(size=(2, 3)).round(1)
        yield w, round(2 * rng.normal(), 1), x, y, 0.25
    for y in (1, -1):
        yield np.zeros(2), 0.0, np.array([1.0, -2.0]), y, 0.5


@exercise(
    hint=N_("`w @ x` is the dot product. One `if` is enough, as `y` carries the sign."),
    working=N_(
        "The product $yz$ is positive exactly when the score has the sign of the label. Otherwise "
        "the weights move by $\\eta y \\mathbf{x}$ and the bias by $\\eta y$."
    ),
    cases=_steps,
    parts=("w", "b"),
)
def learn_from(w: Array, b: float, x: Array, y: int, rate: float) -> tuple[Array, float]:
    if y * (w @ x + b) <= 0:
        return w + rate * y * x, b + rate * y
    return w, b


@learn_from.mistake(
    N_("A score of exactly 0 must count as a mistake, or a zero start never moves.")
)
def _strict(w: Array, b: float, x: Array, y: int, rate: float) -> tuple[Array, float]:
    return learn_from.solution(w, b, x, y, rate * (w @ x + b != 0))


@learn_from.mistake(N_("A score of exactly 0 is a mistake for both labels. Test yz, not ŷ."))
def _zero_is_negative(w: Array, b: float, x: Array, y: int, rate: float) -> tuple[Array, float]:
    return learn_from.solution(w, b, x, y, rate * ((w @ x + b > 0) != (y > 0)))


@learn_from.mistake(N_("A score of exactly 0 is a mistake even when y = +1. Test yz ≤ 0."))
def _zero_is_positive(w: Array, b: float, x: Array, y: int, rate: float) -> tuple[Array, float]:
    return learn_from.solution(w, b, x, y, rate * ((w @ x + b >= 0) != (y > 0)))


@learn_from.mistake(N_("The sign is flipped: your step makes the mistake worse. Add ηyx."))
def _flipped(w: Array, b: float, x: Array, y: int, rate: float) -> tuple[Array, float]:
    return learn_from.solution(w, b, x, y, -rate)


@learn_from.mistake(N_("The bias never changes. It is the weight of a feature that is always 1."))
def _fixed_bias(w: Array, b: float, x: Array, y: int, rate: float) -> tuple[Array, float]:
    return learn_from.solution(w, b, x, y, rate)[0], b


@learn_from.mistake(N_("The bias is missing from the score: z = w·x + b."))
def _score_without_bias(w: Array, b: float, x: Array, y: int, rate: float) -> tuple[Array, float]:
    weights, change = learn_from.solution(w, 0, x, y, rate)
    return weights, b + change


@learn_from.mistake(N_("You update on every sample. One that is already right changes nothing."))
def _always(w: Array, b: float, x: Array, y: int, rate: float) -> tuple[Array, float]:
    return w + rate * y * x, b + rate * y


@learn_from.mistake(N_("The learning rate is missing from the step."))
def _rate_of_one(w: Array, b: float, x: Array, y: int, rate: float) -> tuple[Array, float]:
    return learn_from.solution(w, b, x, y, 1)


def _tables(rng: np.random.Generator) -> Iterator[tuple]:
    """Whole numbers and halved rates, so that no way of summing rounds a score of 0."""
    yield np.array([[1.0, 2.0], [2.0, -1.0]]), np.array([0, 1]), 0.5, 3
    for n_features, rate in ((2, 1.0), (2, 0.25), (3, 0.5)):
        X = rng.integers(-3, 4, size=(6, n_features)).astype(float)
        yield X, rng.permutation([0, 1] * 3), rate, 4


@exercise(
    hint=N_(
        "Use two loops, over the epochs and over the rows. The error $y - \\hat{y}$ is −1, 0 or 1, "
        "so the update needs no `if`. Start the count again in each epoch."
    ),
    working=N_(
        "The error is 1 for a missed positive sample, −1 for a missed negative one, and otherwise "
        "0. So one line adds the sample, subtracts it or does nothing, and the size of the error "
        "counts the mistakes. Lesson 05 keeps this loop, and changes only the error."
    ),
    cases=_tables,
    parts=("w", "b", "mistakes"),
)
def train_from_errors(X: Array, y: Array, rate: float, epochs: int) -> tuple[Array, float, list]:
    w, b, mistakes = np.zeros(X.shape[1]), 0.0, []
    for _epoch in range(epochs):
        mistakes.append(0)
        for x, label in zip(X, y, strict=True):
            error = label - int(w @ x + b > 0)
            w, b = w + rate * error * x, b + rate * error
            mistakes[-1] += abs(error)
    return w, b, mistakes


@train_from_errors.mistake(N_("The learning rate is missing from the step."))
def _errors_without_rate(X: Array, y: Array, rate: float, epochs: int) -> tuple:
    return train_from_errors.solution(X, y, 1, epochs)


@train_from_errors.mistake(N_("The weights are right. Start the count again in each epoch."))
def _running_total(X: Array, y: Array, rate: float, epochs: int) -> tuple:
    w, b, mistakes = train_from_errors.solution(X, y, rate, epochs)
    return w, b, list(np.cumsum(mistakes))


@train_from_errors.mistake(N_("The weights are right. Run every epoch, even after all are right."))
def _stops_early(X: Array, y: Array, rate: float, epochs: int) -> tuple:
    w, b, mistakes = train_from_errors.solution(X, y, rate, epochs)
    return w, b, mistakes[: np.count_nonzero(mistakes) + 1]


@train_from_errors.mistake(N_("A score of exactly 0 must predict 0 here. Test z > 0, not z ≥ 0."))
def _zero_predicts_one(X: Array, y: Array, rate: float, epochs: int) -> tuple:
    w, b, mistakes = train_from_errors.solution(X, 1 - y, rate, epochs)
    return -w, -b, mistakes


def _single_rows(rng: np.random.Generator) -> Iterator[tuple]:
    for signed_score in (1, -1, 0, 1.5, 2, 2.5, 9, -9):
        for y in (1, -1):
            w, x = rng.integers(1, 4, size=(2, 2)) * rng.choice([-1.0, 1.0], size=(2, 2))
            yield x[None], np.array([y]), w, y * signed_score - w @ x, 0.5


@exercise(
    hint=N_("The sample is `X[0]` and its label is `y[0]`. Only the test of Exercise 2 changes."),
    working=N_(
        "The test $yz \\le 0$ becomes $yz \\le 2$, so training goes on until every signed score is "
        "above 2. The learning rate now matters. With a smaller rate it takes more updates to "
        "get there, because the 2 does not shrink with the weights."
    ),
    cases=_single_rows,
    parts=("w", "b"),
)
def cautious_step(X: Array, y: Array, w: Array, b: float, rate: float) -> tuple[Array, float]:
    if y[0] * (w @ X[0] + b) <= 2:
        return w + rate * y[0] * X[0], b + rate * y[0]
    return w, b


@cautious_step.mistake(N_("That is the plain perceptron. Update on right samples too, if yz ≤ 2."))
def _plain(X: Array, y: Array, w: Array, b: float, rate: float) -> tuple[Array, float]:
    return learn_from.solution(w, b, X[0], y[0], rate)


@cautious_step.mistake(N_("A signed score of exactly 2 must cause an update too."))
def _below_two(X: Array, y: Array, w: Array, b: float, rate: float) -> tuple[Array, float]:
    return cautious_step.solution(X, y, w, b, rate * (y[0] * (w @ X[0] + b) != 2))


@cautious_step.mistake(N_("The learning rate is missing from the step."))
def _cautious_without_rate(X: Array, y: Array, w: Array, b: float, rate: float) -> tuple:
    return cautious_step.solution(X, y, w, b, 1)
