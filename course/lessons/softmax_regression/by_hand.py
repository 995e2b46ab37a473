"""The exercises of lesson 08 that are worked by hand, with any numbers."""

from math import log, prod
from random import Random

import numpy as np

from course.common.by_hand import Numbers, Worked, by_hand, signed
from helpers.language import N_


def _scores(random: Random) -> Numbers:
    """Draw exponentials that add up to 10 or 20, so that the outputs are short decimals."""
    total = random.choice((10, 20))
    low, high = sorted(random.sample(range(1, total), 2))
    return {"powers": [low, high - low, total - high], "true": random.randint(1, 3)}


@by_hand(
    published={"powers": [1, 2, 5], "true": 2},
    draw=_scores,
    formulas=("{.scores}", "{.true}"),
    setting=N_("The outputs are the softmax of the scores, and the loss is the cross-entropy."),
    hint=N_(r"$e^{\ln a} = a$. Find the three probabilities, then subtract the one-hot target."),
    working=N_(
        "The exponentials are ${.powers:,}$, with the sum ${.total}$, so the outputs are "
        "${.outputs}$. Subtracting the target ${.target}$ leaves ${.errors}$. Descent raises the "
        "true class's score and lowers the others, most of all that of the strongest rival."
    ),
    tolerance=0.006,
    parts=("∂ℓ/∂z1", "∂ℓ/∂z2", "∂ℓ/∂z3"),
    blanks=[rf"$\partial \ell/\partial z_{k}$" for k in (1, 2, 3)],
)
def three_errors(powers: list[int], true: int) -> Worked:
    scores = [rf"\ln {power}" if power > 1 else "0" for power in powers]
    total, target = sum(powers), np.eye(3)[true - 1]
    outputs = np.divide(powers, total)
    errors = outputs - target
    wrong = {
        N_("The signs are flipped. The error is output minus target."): -errors,
        N_("Those are the probabilities. Now subtract the one-hot target."): outputs,
        N_("The other scores stand in the denominator, so they get an error too."): errors * target,
        N_("You divided the scores by their sum. Take exponentials first."): (
            np.log(powers) / log(prod(powers)) - target
        ),
        N_("The target of a wrong class is 0, not −1."): outputs - (2 * target - 1),
    }
    if true < 3:
        message = N_("You took the next class as the true one. Count the classes from 1.")
        wrong[message] = outputs - np.roll(target, 1)
    mistakes = {message: tuple(answer) for message, answer in wrong.items()}
    return Worked(tuple(errors), mistakes, locals(), len(set(powers)) == 3)


def _start(random: Random) -> Numbers:
    return {"start": signed(random, (0.5, 1.5, 2, 2.5, 3, 4, 5)), "classes": random.randint(3, 9)}


@by_hand(
    published={"start": 2, "classes": 3},
    draw=_start,
    formulas=("{.start}", "{.classes}"),
    setting=N_("The model is softmax regression, trained by gradient descent."),
    hint=N_("Add up the $K$ errors $o_k - t_k$ of one sample. What do the $K$ updates add up to?"),
    working=N_(
        r"Outputs and targets both sum to 1, so the errors of a sample sum to 0, and so do the "
        r"updates $-\eta\,(o_k - t_k)\,x_j$. The sum stays where it began, at "
        r"${.classes} \times {.start:b} = {.total}$."
    ),
    afterword=N_(
        r"A penalty breaks this: it multiplies the sum by $1 - \eta\lambda$ at every step."
    ),
    tolerance=0.01,
)
def weight_sum(start: float, classes: int) -> Worked:
    total = classes * start
    mistakes = {
        N_("The updates sum to 0, but the weights did not start there."): 0,
        N_("The probabilities sum to 1. The weights have no such rule."): 1,
        N_("That is the mean of the weights. What is their sum?"): start,
    }
    return Worked(total, mistakes, locals())
