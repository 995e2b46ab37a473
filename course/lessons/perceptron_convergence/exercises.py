"""Exercises on the convergence of the perceptron."""

from collections.abc import Iterator

import numpy as np

from course.common.exercise import exercise
from helpers.language import N_

Array = np.ndarray


@exercise(
    hint=N_("Sketch the signed samples $(1, 3)$ and $(-1, 3)$. Which direction suits both alike?"),
    working=N_(
        "Both signed samples have length $\\sqrt{1 + 9}$, so $R^2 = 10$. By symmetry the best "
        "direction is $\\mathbf{u} = (0, 1)$, which gives both the score $\\gamma = 3$. The bound "
        "is $10/9 \\approx 1.11$, so the first update is also the last."
    ),
    tolerance=0.005,
)
def bound_by_hand() -> float:
    return 10 / 9


bound_by_hand.wrong_value(1, N_("The bound is not quite 1: the constant feature counts towards R."))
bound_by_hand.wrong_value(10**0.5 / 3, N_("That is R/γ. The bound is its square."))
bound_by_hand.wrong_value(
    10 / 36, N_("γ runs from the boundary to the nearest sample: half the gap of 6.")
)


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
        "Dividing by the length of $(b, \\mathbf{w})$ makes it a unit vector, and the margin is "
        "then the smallest signed score. It is negative if a sample is on the wrong side."
    ),
    cases=_lines,
)
def margin_of(w: Array, b: float, X: Array, y: Array) -> float:
    return np.min(y * (X @ w + b)) / np.sqrt(w @ w + b**2)


@margin_of.mistake(N_("That is the distance in feature space. Here b counts towards the length."))
def _length_without_bias(w: Array, b: float, X: Array, y: Array) -> float:
    return np.min(y * (X @ w + b)) / np.sqrt(w @ w)


@margin_of.mistake(N_("Divide by the length of (b, w), or doubling the weights would double γ."))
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
