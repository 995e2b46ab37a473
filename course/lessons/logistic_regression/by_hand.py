"""The exercises of lesson 06 that are worked by hand, with any numbers."""

from math import exp, log, log10
from random import Random

from course.common.by_hand import Numbers, Worked, by_hand, signed
from helpers.language import N_


def _sample(random: Random) -> Numbers:
    w, b = signed(random, (0.5, 1, 1.5, 2)), signed(random, (1, 2, 3))
    return {"w": w, "b": b, "x": signed(random, (2, 3, 4)), "y": random.randint(0, 1)}


def _output_loss_slope(z: float, x: float, y: int) -> tuple[float, float, float]:
    o = 1 / (1 + exp(-z))
    return o, -log(o if y else 1 - o), (o - y) * x


@by_hand(
    published={"w": 1, "b": -1, "x": 2, "y": 0},
    draw=_sample,
    formulas=("w = {.w}", "b = {.b}", "x = {.x}", "y = {.y}"),
    setting=N_(
        r"The unit is logistic, and its loss is the cross-entropy. You may use a calculator for "
        r"$e^z$ and $\ln$."
    ),
    hint=N_(r"Find $z$ and then $o$. With $y = {.y}$ the loss is $-\ln({.true_class})$."),
    working=N_(
        r"The score is $z = {.w} \cdot {.x:b} {.b:+} = {.z}$, so $o = 1/(1 + e^{{.minus_z}}) = "
        r"{.o}$. The true class got the probability ${.true_class} = {.p}$, and the loss is "
        r"$-\ln({.true_class}) = {.loss}$. The derivative is $(o - y)\,x = {.error} \cdot {.x:b} = "
        r"{.slope}$."
    ),
    tolerance=0.011,
    parts=("o", "ℓ", "∂ℓ/∂w"),
    blanks=("$o$", r"$\ell$", r"$\partial \ell/\partial w$"),
)
def one_sample(w: float, b: int, x: int, y: int) -> Worked:
    z = w * x + b
    o, loss, slope = _output_loss_slope(z, x, y)
    minus_z, error, p, true_class = -z, o - y, exp(-loss), "o" if y else "1 - o"
    other_label = (
        N_("That loss is for y = 0. Here the true class has the probability o.")
        if y
        else N_("That loss is for y = 1. Here the true class has the probability 1 − o.")
    )
    mistakes = {
        N_("The derivative has the wrong sign. The error is o − y, not y − o."): (o, loss, -slope),
        other_label: (o, -log(1 - p), slope),
        N_("Use the natural logarithm, not the one to base 10."): (o, -log10(p), slope),
        N_("That derivative is for the bias. For the weight, multiply by x."): (o, loss, error),
        N_("The bias is missing from the score."): _output_loss_slope(w * x, x, y),
    }
    return Worked((o, loss, slope), mistakes, locals(), 0 < abs(z) <= 2)


def _fit(random: Random) -> Numbers:
    w, b = (signed(random, range(2, 10)) for _number in range(2))
    return {"w": w, "b": b, "factor": -random.choice((2, 4, 5, 10))}


@by_hand(
    published={"w": 5, "b": 2, "factor": -10},
    draw=_fit,
    formulas=("w = {.w}", "b = {.b}", "{.factor}"),
    setting=N_("The model is logistic regression, with the score $z = wx + b$."),
    hint=N_("The best probabilities are the same as before, so every score must be too."),
    working=N_(
        "The new feature is $x' = {.factor}x$. The scores stay the same if $w'x' = wx$, so "
        "$w' = {.w}/{.factor:b} = {.new}$, and the bias stays at ${.b}$. The size of a weight "
        "depends on the units of its feature, and its sign on the direction in which the feature "
        "is measured."
    ),
    afterword=N_(
        "A penalty breaks the rule: the smaller weight costs a hundredth as much, so the same "
        "`l2` hardly holds it. That is one more reason to standardise."
    ),
    parts=("w", "b"),
    blanks=("$w$", "$b$"),
)
def rescaled(w: int, b: int, factor: int) -> Worked:
    new = w / factor
    mistakes = {
        N_("A larger feature needs a smaller weight, not a larger one."): (w * factor, b),
        N_("The size is right, but the feature now runs the other way."): (-new, b),
        N_("The bias is the score at x = 0, and that point has not moved."): (new, b / factor),
        N_("Only the weight changes sign. Negating the bias would move the boundary."): (new, -b),
    }
    return Worked((new, b), mistakes, locals())
