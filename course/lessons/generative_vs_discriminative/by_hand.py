"""The exercises of lesson 10 that are worked by hand, with any numbers."""

from math import log, log10, sqrt
from random import Random

from course.common.by_hand import Numbers, Worked, by_hand
from helpers.language import N_


def _densities(random: Random) -> Numbers:
    means, variance = random.sample(range(-3, 9), 2), random.choice((2, 4, 5))
    prior = random.choice((0.1, 0.2, 0.25, 0.4, 0.6, 0.75, 0.8, 0.9))  # odds made of 2 and 3
    return {"means": means, "variance": variance, "prior": prior}


@by_hand(
    published={"means": [1, 5], "variance": 4, "prior": 0.2},
    draw=_densities,
    formulas=("{.means[0]}", "{.means[1]}", "{.variance}", "{.prior}"),
    setting=N_(
        r"Both classes are normal, and $z = wx + b$ is the log-odds of class 1 against class 0. "
        r"Take $\ln 2 = 0.693$ and $\ln 3 = 1.099$."
    ),
    hint=N_(
        "Find $w$ first. The bias has two parts: the prior log-odds, and $-w$ times the midpoint."
    ),
    working=N_(
        r"$w = ({.means[1]} - {.means[0]:b})/{.variance} = {.w}$. The midpoint is ${.middle}$ and "
        r"the prior log-odds are $\ln({.prior}/{.other}) = {.log_odds}$, so "
        r"$b = {.log_odds} - {.w:b} \cdot {.middle:b} = {.b}$. The boundary lies at "
        r"$x = {.boundary}$, pushed from the midpoint towards the rarer class."
    ),
    tolerance=0.011,
    parts=("w", "b"),
    blanks=("$w$", "$b$"),
)
def line_by_hand(means: list[int], variance: int, prior: float) -> Worked:
    gap, middle, other = means[1] - means[0], sum(means) / 2, 1 - prior
    w, log_odds = gap / variance, log(prior / other)
    b = log_odds - w * middle
    boundary, too_steep = -b / w, gap / sqrt(variance)
    mistakes = {
        N_("The priors are missing from the bias. They are not equal here."): (w, b - log_odds),
        N_("The prior odds are upside down. Class 1 goes on top."): (w, b - 2 * log_odds),
        N_("Divide by the variance, not by the standard deviation."): (
            (too_steep, log_odds - too_steep * middle)
        ),
        N_("Both signs are flipped. The score is for class 1 against class 0."): (-w, -b),
        N_("Use the natural logarithm, not the one to base 10."): (
            (w, log10(prior / other) - w * middle)
        ),
    }
    return Worked((w, b), mistakes, locals(), middle != 0 and gap % 2 == 0)
