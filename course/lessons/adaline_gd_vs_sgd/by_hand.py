"""The exercises of lesson 05 that are worked by hand, with any numbers."""

from random import Random

import numpy as np

from course.common.by_hand import Numbers, Worked, by_hand, signed
from course.common.templates import products
from helpers.language import N_

LABELS = np.array([-1, 1])


def _batch(random: Random) -> Numbers:
    x = random.sample((-3, -2, -1, 1, 2, 3, 4), 2)
    w, b, rate = signed(random, (1, 2)), random.randint(-2, 2), random.choice((0.1, 0.2))
    return {"x": x, "w": w, "b": b, "rate": rate}


@by_hand(
    published={"x": [1, 3], "w": 1, "b": 0, "rate": 0.1},
    draw=_batch,
    formulas=("x = {.x[0]}", "x = {.x[1]}", "w = {.w}", "b = {.b}", r"\eta = {.rate}"),
    setting=N_(
        r"ADALINE's score is $z = wx + b$, and its loss is the mean of $\frac{1}{2}(z - y)^2$."
    ),
    hint=N_("Work out both scores, then both errors $z_i - y_i$. The gradient is a mean."),
    working=N_(
        r"The scores are ${.z[0]}$ and ${.z[1]}$, so the errors $z_i - y_i$ are ${.errors[0]}$ and "
        r"${.errors[1]}$. Then $\partial L/\partial w = ({.terms})/2 = {.slopes[0]}$ and "
        r"$\partial L/\partial b = ({.errors[0]} {.errors[1]:+})/2 = {.slopes[1]}$. The step gives "
        r"$w = {.w} - {.rate} \cdot {.slopes[0]:b} = {.after[0]}$ and "
        r"$b = {.b} - {.rate} \cdot {.slopes[1]:b} = {.after[1]}$."
    ),
    parts=("w", "b"),
    blanks=("$w$", "$b$"),
)
def one_step(x: list[int], w: int, b: int, rate: float) -> Worked:
    before, samples = np.array([w, b]), np.array([x, [1, 1]])
    z = before @ samples
    errors = z - LABELS
    terms, slopes = products(errors, x), samples @ errors / 2
    after = before - rate * slopes
    mistakes = {
        N_("You added the gradient, which climbs. Subtract it."): tuple(before + rate * slopes),
        N_("You summed over the samples. The loss is a mean: divide by 2."): (
            tuple(before - 2 * rate * slopes)
        ),
        N_("The weight is right. The bias takes a step too."): (after[0], b),
        N_(
            "You took the error after the threshold, as the perceptron does. Use the score itself."
        ): (tuple(before - rate * samples @ (np.sign(z) - LABELS) / 2)),
        N_("That is the gradient. Now take the step."): tuple(slopes),
    }
    fair = np.all([z, errors, slopes]) and abs(errors).max() <= 6
    return Worked(tuple(after), mistakes, locals(), bool(fair))


@by_hand(
    published={"factor": 10},
    draw=lambda random: {"factor": random.randint(12, 99) / 10},
    formulas=("{.factor}",),
    setting=N_(
        "The stable limit is the learning rate above which ADALINE's batch descent diverges. Give "
        "it as a fraction, or to four decimal places."
    ),
    hint=N_("Write down the mean of $x^2$, the mean of $x$ and 1. They are the entries of $H$."),
    working=N_(
        r"The feature has mean 0 and mean square ${.factor}^2$, so "
        r"$H = \begin{bmatrix} {.curvature} & 0 \\ 0 & 1 \end{bmatrix}$, whose eigenvalues are "
        r"${.curvature}$ and 1. The limit is $2/{.curvature} = {.limit}$: it falls with the square "
        r"of the scale."
    ),
    tolerance=1e-4,
)
def stable_limit(factor: float) -> Worked:
    curvature = factor**2
    limit = 2 / curvature
    mistakes = {
        N_("The curvature grows with the square of the scale."): 2 / factor,
        N_("That rate lands on the minimum in one step. Descent is stable up to twice as much."): (
            limit / 2
        ),
        N_(
            "That is the limit for the bias alone. The steepest direction sets the limit for all."
        ): 2,
        N_("That is the largest curvature. The limit is 2 divided by it."): curvature,
    }
    return Worked(limit, mistakes, locals())
