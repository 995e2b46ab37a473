"""Exercises on the convergence of the perceptron."""

from collections.abc import Iterator

import numpy as np

from course.common.comparing import agree
from course.common.exercise import exercise
from course.lessons.perceptron_convergence.by_hand import bound_by_hand as bound_by_hand
from helpers.language import N_

Array = np.ndarray


def _lines(rng: np.random.Generator) -> Iterator[tuple]:
    for n_features in (1, 2, 2, 3):
        w, b = rng.normal(size=n_features).round(1), round(rng.uniform(0.5, 2), 1)
        X = rng.normal(scale=3, size=(5, n_features)).round(1)
        y = np.where(X @ w + b > 0, 1, -1)
        yield w, b, X, y
    yield w, b, X, -y


@exercise(
    hint=N_("`y * (X @ w + b)` holds every signed score. The length includes the bias."),
    working=N_(
        "Dividing by the length of $(\\mathbf{w}, b)$ makes it a unit vector, and the margin is "
        "then the smallest signed score. It is negative if a sample is on the wrong side."
    ),
    cases=_lines,
)
def margin_of(w: Array, b: float, X: Array, y: Array) -> float:
    return np.min(y * (X @ w + b)) / np.sqrt(w @ w + b**2)


@margin_of.mistake(N_("That is the distance in feature space. Here b counts towards the length."))
def _length_without_bias(w: Array, b: float, X: Array, y: Array) -> float:
    return np.min(y * (X @ w + b)) / np.sqrt(w @ w)


@margin_of.mistake(N_("Divide by the length of (w, b), or doubling the weights would double γ."))
def _not_normalised(w: Array, b: float, X: Array, y: Array) -> float:
    return np.min(y * (X @ w + b))


@margin_of.mistake(N_("Multiply by y, not by the score's own sign: a mistake must be negative."))
def _absolute(w: Array, b: float, X: Array, y: Array) -> float:
    return margin_of.solution(w, b, X, np.sign(X @ w + b))


@margin_of.mistake(N_("The labels are missing: multiply each score by its y."))
def _unsigned(w: Array, b: float, X: Array, y: Array) -> float:
    return margin_of.solution(w, b, X, np.ones(len(y)))


@margin_of.mistake(N_("The margin belongs to the worst sample: take the minimum, not the mean."))
def _mean(w: Array, b: float, X: Array, y: Array) -> float:
    return np.mean(y * (X @ w + b)) / np.sqrt(w @ w + b**2)


@exercise(
    hint=N_("Each sample now appears ten times. Is any longer, or nearer the boundary?"),
    working=N_(
        "$R$ is a maximum and $\\gamma$ a minimum over the samples, and copies change neither. The "
        "bound stays as it was: $N$ is not in it. One *new* sample close to the other class can "
        "shrink $\\gamma$ as far as you like, and one inside that class leaves no bound at all."
    ),
)
def ten_copies() -> float:
    return 1


ten_copies.wrong_value(
    10, N_("An epoch is ten times as long, but the bound counts updates. Is N in it?")
)
ten_copies.wrong_value(
    100, N_("R is the length of the longest sample, not a sum over the samples.")
)
ten_copies.wrong_value(
    0.1, N_("Copies tell the perceptron nothing new, and the margin is no wider.")
)


def _far_tables(rng: np.random.Generator) -> Iterator[tuple]:
    """Whole numbers in two or eight rows, so that the means and the scores are exact."""
    yield np.array([[1.0, 5.0], [3.0, 9.0]]), np.array([-1, 1]), 1.0, 3
    for n_features, rate in ((2, 1.0), (2, 0.5), (3, 0.25)):
        X = rng.integers(3, 10, size=(8, n_features)).astype(float)
        yield X, rng.permutation([-1, 1] * 4), rate, 4


@exercise(
    hint=N_(
        "Train on `X - mean`. Then multiply out "
        "$\\mathbf{w}\\cdot(\\mathbf{x} - \\bar{\\mathbf{x}}) + b$, "
        "and collect the terms without $\\mathbf{x}$."
    ),
    working=N_(
        "The score is $\\mathbf{w}\\cdot\\mathbf{x} + (b - \\mathbf{w}\\cdot\\bar{\\mathbf{x}})$. "
        "So the weights stay as they are, and the bracket is the bias for raw samples. One "
        "subtraction gives the large bias that the raw run had to build in steps of 1."
    ),
    cases=_far_tables,
    parts=("w", "b", "updates"),
)
def train_centred(X: Array, y: Array, rate: float, epochs: int) -> tuple[Array, float, int]:
    mean = X.mean(axis=0)
    w, b, updates = np.zeros(X.shape[1]), 0.0, 0
    for _epoch in range(epochs):
        for x, label in zip(X - mean, y, strict=True):
            if label * (w @ x + b) <= 0:
                w, b, updates = w + rate * label * x, b + rate * label, updates + 1
    return w, b - w @ mean, updates


@train_centred.mistake(N_("That bias is for centred samples. Convert it, to suit raw ones."))
def _bias_not_converted(X: Array, y: Array, rate: float, epochs: int) -> tuple:
    return train_centred.solution(X - X.mean(axis=0), y, rate, epochs)


@train_centred.mistake(N_("The line has moved the wrong way. Subtract w·mean from the bias."))
def _mean_added(X: Array, y: Array, rate: float, epochs: int) -> tuple:
    return train_centred.solution(X - 2 * X.mean(axis=0), y, rate, epochs)


@train_centred.mistake(N_("The learning rate is missing from the step."))
def _centred_without_rate(X: Array, y: Array, rate: float, epochs: int) -> tuple:
    return train_centred.solution(X, y, 1, epochs)


def _gaps(rng: np.random.Generator) -> Iterator[tuple]:
    """In the last table the classes are mixed, so that the lowest score is often a mistake."""
    for n_features, n_updates, shift in ((1, 3, 2), (2, 12, 2), (3, 25, 2), (2, 12, 0)):
        y = np.array([1, -1, 1, -1, -1])
        yield (rng.normal(size=(5, n_features)) + shift * y[:, None]).round(3), y, n_updates


def _any_first_sample(answer: tuple, X: Array, y: Array, n_updates: int) -> str:
    """All scores tie at the zero start, so any sample may come first."""
    orders = (np.roll(np.arange(len(y)), shift) for shift in range(len(y)))
    runs = (train_on_worst.solution(X[order], y[order], n_updates) for order in orders)
    if not any(agree(answer, run, train_on_worst.tolerance) for run in runs):
        raise ValueError  # none of those runs, so the checker says which part is off
    return ""


@exercise(
    hint=N_("`np.argmin` of all the signed scores gives the row. There is no test for a mistake."),
    working=N_(
        "Each update helps the sample that sets the margin of the present weights. On "
        "separable classes the margin of these weights approaches $\\gamma$ as the updates go on. "
        "The price is that every update needs all the samples, so the rule is no longer online."
    ),
    cases=_gaps,
    parts=("w", "b"),
    judge=_any_first_sample,
)
def train_on_worst(X: Array, y: Array, n_updates: int) -> tuple[Array, float]:
    w, b = np.zeros(X.shape[1]), 0.0
    for _update in range(n_updates):
        i = np.argmin(y * (X @ w + b))
        w, b = w + y[i] * X[i], b + y[i]
    return w, b


@train_on_worst.mistake(N_("You stop once all are right. Keep updating, to widen the margin."))
def _only_mistakes(X: Array, y: Array, n_updates: int) -> tuple[Array, float]:
    runs = [train_on_worst.solution(X, y, count + 1) for count in range(n_updates)]
    return next(((w, b) for w, b in runs if (y * (X @ w + b) > 0).all()), runs[-1])


@train_on_worst.mistake(N_("You take the highest signed score. The worst sample has the lowest."))
def _best_sample(X: Array, y: Array, n_updates: int) -> tuple[Array, float]:
    w, b = np.zeros(X.shape[1]), 0.0
    for _update in range(n_updates):
        i = np.argmax(y * (X @ w + b))
        w, b = w + y[i] * X[i], b + y[i]
    return w, b
