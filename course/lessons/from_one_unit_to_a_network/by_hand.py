"""The exercises of lesson 14 that are worked by hand, with any numbers."""

from collections.abc import Sequence
from functools import partial
from random import Random

import numpy as np

from course.common.by_hand import Numbers, Worked, by_hand, signed
from course.common.templates import linear, products
from helpers.language import N_, _


def _unit(random: Random) -> Numbers:
    """Draw errors that a softmax could give: they sum to 0, and only one is negative."""
    rivals = [random.randint(1, 4) for _rival in range(2)]
    return {
        "x": [signed(random, [size]) for size in random.sample((1, 2, 3), 2)],
        "h": signed(random, (0.2, 0.4, 0.5, 0.6, 0.8)),
        "v": [signed(random, (1, 2, 3)) for _score in range(3)],
        "dz": [tenths / 10 for tenths in random.sample([*rivals, -sum(rivals)], 3)],
    }


@by_hand(
    published={"x": [1, -2], "h": 0.5, "v": [1, 3, -1], "dz": [0.2, -0.5, 0.3]},
    draw=_unit,
    formulas=(r"\mathbf{x} = {.x}", "h = {.h}", "{.v}", r"d\mathbf{z} = {.dz}"),
    setting=N_(
        r"A hidden unit computes $u = \mathbf{w} \cdot \mathbf{x} + b$ and $h = \tanh u$, and $dh$ "
        r"stands for the derivative of the loss in $h$."
    ),
    hint=N_("Add over the three paths to get $dh$. Then multiply by the slope, $1 - h^2$."),
    working=N_(
        r"$dh = {.terms} = {.dh}$. The slope of tanh is $1 - {.h:b}^2 = {.slope}$, so "
        r"$du = {.du}$. Times the features ${.x}$, that gives $d\mathbf{w} = {.dw}$."
    ),
    tolerance=0.006,
    parts=["$dh$", "$du$", "$dw_1$", "$dw_2$"],
)
def one_unit_back(x: list[int], h: float, v: list[int], dz: list[float]) -> Worked:
    terms, dh, slope = products(v, dz), np.dot(v, dz), 1 - h**2
    du = dh * slope
    dw = du * np.array(x)
    wrong_slopes = {
        N_("The slope of tanh, $1 - h^2$, is missing from $du$."): 1,
        N_("$h(1 - h)$ is the slope of the sigmoid. For tanh it is $1 - h^2$."): h * (1 - h),
    }
    mistakes = {
        message: (dh, *(dh * wrong * np.array([1, *x]))) for message, wrong in wrong_slopes.items()
    }
    return Worked((dh, du, *dw), mistakes, locals(), 0.25 < abs(dh) < 2.05)


def _triangle(random: Random) -> Numbers:
    corner = [random.randint(-2, 2) for _axis in range(2)]
    return {"corner": corner, "legs": [signed(random, [n]) for n in random.sample((1, 2, 3), 2)]}


def _judge_triangle(corner: list[int], legs: list[int], answer: Sequence) -> str:
    W, b, v, c = (np.asarray(part, dtype=float) for part in answer)
    ticks = np.arange(-2, 3, 0.1)
    grid = np.meshgrid(ticks + 0.03, ticks + 0.04)  # off the sides
    unit = np.stack(grid, axis=-1).reshape(-1, 2)
    inside = (unit > 0).all(axis=1) & (unit.sum(axis=1) < 1)
    X = corner + unit * legs
    z = np.where(X @ W.T + b > 0, 1, -1) @ v + c
    for wrong, message in [
        (inside & (z <= 0), _("({x1:.2f}, {x2:.2f}) is inside, but its score is {z:g}.")),
        (~inside & (z > 0), _("({x1:.2f}, {x2:.2f}) is outside, but its score is {z:g}.")),
    ]:
        if wrong.any():
            i = np.flatnonzero(wrong)[np.abs(unit[wrong] - 1 / 3).sum(axis=1).argmin()]
            return message.format(x1=X[i, 0], x2=X[i, 1], z=z[i])
    return ""


@by_hand(
    published={"corner": [0, 0], "legs": [1, 1]},
    draw=_triangle,
    formulas=("{.corners[0]}", "{.corners[1]}", "{.corners[2]}"),
    hint=N_(
        "Give each side a hidden unit that is $+1$ on the inner side. What is the sum of their "
        "outputs inside the triangle, and what is it at most outside?"
    ),
    working=N_(
        r"The tests ${.sides[0]} > 0$, ${.sides[1]} > 0$ and ${.sides[2]} > 0$ all hold only "
        r"inside. So $W$ has the rows ${.W:,}$, and $\mathbf{b} = {.b}$. The outputs add up to 3 "
        r"inside and to at most 1 outside, so $\mathbf{v} = (1, 1, 1)$ and $c = -2$ will do. The "
        r"output unit computes the AND of the three tests. Many other weights are right too."
    ),
    parts=["`W`", "`b`", "`v`", "`c`"],
    blanks=("$W$", r"$\mathbf{b}$", r"$\mathbf{v}$", "$c$"),
)
def triangle(corner: list[int], legs: list[int]) -> Worked:
    corners = corner + np.array([[0, 0], *np.diag(legs)])
    inwards = np.sign(legs)
    W = np.array([*np.diag(inwards), -inwards * np.abs(legs[::-1])])
    b = -(W * corners[[0, 0, 1]]).sum(axis=1)  # each side passes through a corner
    sides = list(map(linear, W, b))
    judge = partial(_judge_triangle, corner, legs)
    return Worked((W, b, np.ones(3), -2), {}, locals(), judge=judge)
