"""Exercises on the perceptron."""

from collections.abc import Iterator

import numpy as np

from course.common.exercise import exercise
from helpers.language import N_

Array = np.ndarray


@exercise(
    hint=N_("Work out $z$, then $yz$. If $yz \\le 0$, add $\\eta y$ times $(1, x_1, x_2)$."),
    working=N_(
        "The score is $z = 2 \\cdot 3 - 1 \\cdot 2 + 1 = 5$, so $yz = -5$: a mistake. With "
        "$\\eta y = -0.5$ we add $-0.5 \\cdot (1, 3, 2)$ to $(1, 2, -1)$, and get $(0.5, 0.5, -2)$."
    ),
)
def one_update() -> list[float]:
    return [0.5, 0.5, -2]


one_update.wrong_value(
    [1.5, 3.5, 0], N_("You added the sample. Its label is −1, so it must be subtracted.")
)
one_update.wrong_value(
    [1, 0.5, -2], N_("The weights are right, but the bias moves too: its feature is 1.")
)
one_update.wrong_value([0, -1, -3], N_("That is the step for η = 1. Here η is 0.5."))
one_update.wrong_value(
    [1, 2, -1], N_("The score is positive and the label is −1, so the weights must change.")
)
one_update.wrong_value(
    [0.5, -2, 0.5], N_("The numbers are right, but the bias comes first: [b, w1, w2].")
)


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


@exercise(
    hint=N_("Suppose that both runs have made the same mistakes so far. Compare their scores."),
    working=N_(
        "From a zero start every weight is $\\eta$ times a sum of signed samples. So each score is "
        "100 times smaller and keeps its sign: the same 3 updates, ending at "
        "$0.01 \\cdot (-1, 2, 2)$. From a start of 1 the argument fails, because the start is not "
        "scaled with the steps, and many small steps are needed to undo it."
    ),
)
def tiny_rate() -> list[float]:
    return [3, 0.02]


tiny_rate.wrong_value(
    [300, 2], N_("Smaller steps do not mean more steps here: only the sign of a score counts.")
)
tiny_rate.wrong_value(
    [3, 2], N_("The count is right, and so is the line. But each step is 100 times shorter.")
)
tiny_rate.wrong_value(
    [300, 0.02], N_("The weight is right. Does shrinking every score change which are mistakes?")
)
