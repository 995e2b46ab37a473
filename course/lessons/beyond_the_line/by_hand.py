"""The exercises of lesson 13 that are worked by hand, with any numbers."""

from math import ceil, hypot
from random import Random

import numpy as np

from course.common.by_hand import Numbers, Worked, by_hand, signed
from course.common.templates import products
from helpers.language import N_


def _sample(random: Random) -> Numbers:
    """Draw a negative sample inside the margin, where its two losses differ most."""
    w = [signed(random, [size]) for size in random.sample(random.choice([(3, 4), (6, 8)]), 2)]
    tenths = [random.randint(1, 15) for _feature in w]
    return {"w": w, "b": -ceil(np.dot(w, tenths) / 10), "x": [tenth / 10 for tenth in tenths]}


@by_hand(
    published={"w": [3, 4], "b": -5, "x": [0.5, 0.75]},
    draw=_sample,
    formulas=(r"\mathbf{w} = {.w}", "b = {.b}", r"\mathbf{x} = {.x}"),
    setting=N_(r"The score is $z = \mathbf{w} \cdot \mathbf{x} + b$, and the labels are $\pm 1$."),
    hint=N_(r"Find the signed score $yz$ first. Only the distance needs $\lVert\mathbf{w}\rVert$."),
    working=N_(
        "The score is $z = {.terms} {.b:+} = {.z}$, so $yz = {.yz}$. The weights have length "
        "${.length}$, and the distance is ${.yz} / {.length} = {.distance}$. The hinge loss is "
        "$1 - {.yz} = {.hinge}$: the sample is on its own side, but inside the margin. The "
        "perceptron's loss is 0."
    ),
    tolerance=0.006,
    parts=(N_("the distance"), N_("the hinge loss"), N_("the perceptron's loss")),
)
def one_sample(w: list[int], b: int, x: list[float]) -> Worked:
    terms, z, length = products(w, x), np.dot(w, x) + b, hypot(*w)
    yz = -z
    distance, hinge = yz / length, 1 - yz
    mistakes = {
        N_("Divide the signed score by the length of w."): (yz, hinge, 0),
        N_("Divide by the length of w, not by its square."): (yz / length**2, hinge, 0),
        N_("The hinge takes the signed score, not the distance."): (distance, 1 - distance, 0),
        N_("The label is −1, so yz is −z."): (-distance, 1 - z, -z),
        N_("The losses take yz too, and the label is −1."): (distance, 1 - z, -z),
    }
    return Worked((distance, hinge, 0.0), mistakes, locals(), b != 0)
