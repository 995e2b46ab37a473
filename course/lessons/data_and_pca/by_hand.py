"""The exercises of lesson 01 that are worked by hand, with any numbers."""

from random import Random

import numpy as np

from course.common.by_hand import Numbers, Worked, by_hand, signed
from helpers.language import N_


def _points(random: Random) -> Numbers:
    points = [(random.randint(0, 9), random.randint(0, 9)) for _point in range(3)]
    across, up = random.sample((0.6, 0.8), 2)
    return {"points": points, "u": (across, signed(random, [up]))}


@by_hand(
    published={"points": [(6, 3), (2, 1), (4, 2)], "u": (0.6, 0.8)},
    draw=_points,
    formulas=("{.points[0]}", "{.points[1]}", "{.points[2]}", r"\mathbf{u} = {.u}"),
    setting=N_("The variance of $N$ numbers divides by $N$."),
    hint=N_("Subtract the mean point first. Then take three dot products and average the squares."),
    working=N_(
        "The mean is ${.mean}$, so the centred points are ${.centred:,}$. Their projections are "
        "${.t:,}$, and the variance is $({.squares[0]} + {.squares[1]} + {.squares[2]}) / 3 = "
        "{.variance}$."
    ),
    tolerance=0.01,
)
def projected_variance(points: list[tuple], u: tuple) -> Worked:
    mean = np.mean(points, axis=0)
    centred = points - mean
    t = centred @ u
    squares = t**2
    variance = squares.mean()
    mistakes = {
        N_("You divided by N - 1. This lesson's variance divides by N."): t.var(ddof=1),
        N_("That is the sum of the squares. The variance is their mean."): squares.sum(),
        N_("The points are not centred yet. Subtract their mean first."): np.mean(
            np.dot(points, u) ** 2
        ),
        N_("That is the standard deviation. The variance is its square."): t.std(),
    }
    fair = not (mean % 1).any() and abs(t).min() > 0.1 and 1 < variance < 10
    return Worked(variance, mistakes, locals(), fair and len(set(points)) == 3)
