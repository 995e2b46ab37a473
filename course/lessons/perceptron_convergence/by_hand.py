"""The exercises of lesson 04 that are worked by hand, with any numbers."""

from math import floor, sqrt
from random import Random

import numpy as np

from course.common.by_hand import Numbers, Worked, by_hand, signed
from helpers.language import N_


def _two_samples(random: Random) -> Numbers:
    """Draw both on one side of 0, where the best boundary is always midway between them."""
    side = signed(random, [1])
    positive, negative = (side * x for x in random.sample(range(1, 10), 2))
    return {"positive": positive, "negative": negative}


@by_hand(
    published={"positive": 3, "negative": -3},
    draw=_two_samples,
    formulas=("x = {.positive}", "x = {.negative}"),
    setting=N_(
        r"In the perceptron's bound $(R/\gamma)^2$, each sample has a constant feature 1 appended. "
        r"$R$ is the length of the longest, and $\gamma$ the best margin of a unit vector $(w, b)$."
    ),
    hint=N_(
        "Sketch the signed samples ${.first}$ and ${.second}$. Which direction suits both alike?"
    ),
    working=N_(
        r"The longest sample has $R^2 = {.far}^2 + 1 = {.radius2}$. The best direction gives both "
        r"signed samples the same score, so its boundary is midway, at $x = {.middle}$. The "
        r"weights $(w, b) = {.weights}$ do that, with the score ${.score}$ and the squared length "
        r"${.length2}$. So $\gamma^2 = {.score}^2 / {.length2}$, and the bound is "
        r"${.radius2} \cdot {.length2} / {.score}^2 = {.bound}$. From a zero start, the number of "
        r"updates is at most ${.most}$."
    ),
    tolerance=0.005,
    blanks=(r"$(R/\gamma)^2$",),
)
def bound_by_hand(positive: int, negative: int) -> Worked:
    first, second = (positive, 1), (-negative, -1)
    far, middle = max(abs(positive), abs(negative)), (positive + negative) / 2
    weights = np.sign(positive - negative) * np.array([1, -middle]) * (2 if middle % 1 else 1)
    radius2, score, length2 = far**2 + 1, weights @ first, weights @ weights
    bound = radius2 * length2 / score**2
    most = floor(bound)
    mistakes = {
        N_("The constant feature counts towards R too."): bound * far**2 / radius2,
        N_("That is R/γ. The bound is its square."): sqrt(bound),
        N_("γ runs from the boundary to the nearest sample: half the gap between the two."): (
            bound / 4
        ),
    }
    if middle:
        message = N_("That γ is the distance in feature space. Here b counts towards the length.")
        mistakes[message] = radius2 / (positive - middle) ** 2
    return Worked(bound, mistakes, locals(), abs(positive - negative) > 1)
