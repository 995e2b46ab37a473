"""The exercises of lesson 03 that are worked by hand, with any numbers."""

from random import Random

import numpy as np

from course.common.by_hand import Numbers, Worked, by_hand, signed
from course.common.templates import products
from helpers.language import N_


def _update(random: Random) -> Numbers:
    w_1, w_2, b, x_1, x_2 = (signed(random, range(1, 5)) for _number in range(5))
    y, rate = signed(random, [1]), random.choice((0.1, 0.2, 0.5))
    return {"w": (w_1, w_2), "b": b, "rate": rate, "x": (x_1, x_2), "y": y}


@by_hand(
    published={"w": (2, -1), "b": 1, "rate": 0.5, "x": (3, 2), "y": -1},
    draw=_update,
    formulas=(
        *(r"\mathbf{w} = {.w}", "b = {.b}", r"\eta = {.rate}"),
        *(r"\mathbf{x} = {.x}", "y = {.y}"),
    ),
    setting=N_(r"A perceptron with the learning rate $\eta$ learns from labels of $\pm 1$."),
    hint=N_("Work out $z$, then $yz$. If $yz \\le 0$, add $\\eta y$ times $(x_1, x_2, 1)$."),
    working=N_(
        r"The score is $z = {.terms} {.b:+} = {.z}$, so $yz = {.yz}$: a mistake. With "
        r"$\eta y = {.step}$ we add ${.step} \cdot {.sample}$ to ${.before}$, and get "
        r"$(w_1, w_2, b) = {.after}$."
    ),
    parts=("w1", "w2", "b"),
    other_order=(1, 2, 0),  # the bias first, as the comment in the exercise's cell has it
    blanks=("$w_1$", "$w_2$", "$b$"),
)
def one_update(w: tuple, b: int, rate: float, x: tuple, y: int) -> Worked:
    before, sample, step = np.array([*w, b]), np.array([*x, 1]), rate * y
    terms, z = products(w, x), before @ sample
    yz = y * z
    after = before + step * sample
    wrong_way = (
        N_("You added the sample. Its label is −1, so it must be subtracted.")
        if y < 0
        else N_("You subtracted the sample. Its label is +1, so it must be added.")
    )
    mistakes = {
        wrong_way: (before - step * sample).tolist(),
        N_("The weights are right, but the bias moves too: its feature is 1."): [*after[:2], b],
        N_("That is the step for η = 1. Multiply it by η."): (before + y * sample).tolist(),
        N_("The score and the label differ in sign, so the weights must change."): [*w, b],
    }
    return Worked(after.tolist(), mistakes, locals(), yz < 0)


def _run(random: Random) -> Numbers:
    updates, rate = random.randint(3, 12), random.choice((0.01, 0.02, 0.05, 0.1, 0.2))
    return {"updates": updates, "w_1": signed(random, range(2, 10)), "rate": rate}


@by_hand(
    published={"updates": 3, "w_1": 2, "rate": 0.01},
    draw=_run,
    formulas=("{.updates}", "w_1 = {.w_1}", r"\eta = {.rate}"),
    setting=N_(
        r"A perceptron with the learning rate $\eta$ starts from zero, and takes four points in "
        r"turn until all are right."
    ),
    hint=N_("Suppose that both runs have made the same mistakes so far. Compare their scores."),
    working=N_(
        r"From a zero start every weight is $\eta$ times a sum of signed samples. So each score is "
        r"${.ratio}$ times smaller and keeps its sign: the same ${.updates}$ updates, ending at "
        r"$w_1 = {.rate} \cdot {.w_1:b} = {.small}$."
    ),
    afterword=N_(
        "From a start of 1 the argument fails, because the start is not scaled with the steps, and "
        "many small steps are needed to undo it."
    ),
    parts=(N_("updates"), "w1"),
    blanks=(N_("updates"), "$w_1$"),
)
def tiny_rate(updates: int, w_1: int, rate: float) -> Worked:
    ratio, small = round(1 / rate), rate * w_1
    more = ratio * updates
    mistakes = {
        N_("Smaller steps do not mean more steps here: only the sign of a score counts."): (
            [more, w_1]
        ),
        N_("The count is right, and so is the line. But each step is shorter."): [updates, w_1],
        N_("The weight is right. Does shrinking every score change which are mistakes?"): (
            [more, small]
        ),
    }
    return Worked([updates, small], mistakes, locals())
