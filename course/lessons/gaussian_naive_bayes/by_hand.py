"""The exercises of lesson 02 that are worked by hand, with any numbers."""

from fractions import Fraction
from math import prod
from random import Random

import numpy as np

from course.common.by_hand import Numbers, Worked, by_hand
from helpers.language import N_


def _counts(random: Random) -> Numbers:
    """Draw the days of each class, and how many of them were rainy, mild, humid and windy."""
    days = random.sample((4, 5, 6, 8, 9, 10), 2)
    yes, no = ([random.randint(1, total - 1) for _feature in range(4)] for total in days)
    return {"days": days, "yes": yes, "no": no}


@by_hand(
    published={"days": [9, 5], "yes": [3, 4, 3, 3], "no": [2, 2, 4, 3]},
    draw=_counts,
    formulas=(),
    setting=N_(
        "Naive Bayes, without smoothing, predicts whether a game is played. This table counts the "
        "days of each class.\n\n"
        "| Play | All days | Rainy | Mild | High humidity | Windy |\n"
        "|---|:-:|:-:|:-:|:-:|:-:|\n"
        "| yes | {.days[0]} | {.yes[0]} | {.yes[1]} | {.yes[2]} | {.yes[3]} |\n"
        "| no | {.days[1]} | {.no[0]} | {.no[1]} | {.no[2]} | {.no[3]} |"
    ),
    hint=N_(
        "For each class, multiply the prior by four fractions from the table of counts. "
        "Then divide the product for yes by the sum of both products."
    ),
    working=N_(
        "Yes: ${.factors[0]} = {.joint[0]}$. No: ${.factors[1]} = {.joint[1]}$. The posterior of "
        "yes is ${.joint[0]} / ({.joint[0]} + {.joint[1]}) = {.posterior}$."
    ),
    tolerance=0.005,
)
def rainy_day(days: list[int], yes: list[int], no: list[int]) -> Worked:
    shares = [
        [(total, sum(days)), *((count, total) for count in counts)]
        for total, counts in zip(days, (yes, no), strict=True)
    ]
    factors = [r" \cdot ".join(rf"\frac{{{a}}}{{{b}}}" for a, b in row) for row in shares]
    joint = np.array([prod(a / b for a, b in row) for row in shares])
    likelihoods = joint / days
    posterior = joint[0] / joint.sum()
    mistakes = {
        N_("That is the product for yes. Divide it by the sum of both products."): joint[0],
        N_("The priors are missing. Multiply by each class's share of all the days."): (
            likelihoods[0] / likelihoods.sum()
        ),
        N_("That is the posterior of no. The question asks for yes."): 1 - posterior,
    }
    steps = locals() | {"posterior": round(posterior, 2)}  # all that the rounded products give
    return Worked(posterior, mistakes, steps, 0.1 < posterior < 0.9 and joint.min() > 0.005)


def _copies(random: Random) -> Numbers:
    p, q = random.sample(range(1, 10), 2)
    return {"posterior": Fraction(p, p + q), "copies": random.randint(2, 4)}


@by_hand(
    published={"posterior": Fraction(4, 5), "copies": 3},
    draw=_copies,
    formulas=("{.posterior}", "{.copies}"),
    setting=N_("The model is naive Bayes."),
    hint=N_(
        "Work with odds. A posterior of ${.posterior}$ is odds of ${.p}$ to ${.q}$, and every copy "
        "multiplies them."
    ),
    working=N_(
        "With equal priors, the odds ${.p} : {.q}$ are the ratio of the two densities. All the "
        "copies together give ${.p}^{.copies} : {.q}^{.copies} = {.odds[0]} : {.odds[1]}$, a "
        "posterior of ${.odds[0]}/{.total} = {.answer}$. The model has learnt nothing new, yet it "
        "has become more certain."
    ),
    tolerance=0.005,
)
def copied_feature(posterior: Fraction, copies: int) -> Worked:
    p, q = (posterior / (1 - posterior)).as_integer_ratio()
    odds = p**copies, q**copies
    total = sum(odds)
    answer = odds[0] / total
    mistakes = {
        N_("That is what it should say. But naive Bayes takes each copy for fresh evidence."): (
            float(posterior)
        ),
        N_("The other class's share is raised to that power too. Divide by the sum of both."): (
            float(posterior) ** copies
        ),
        N_("Evidence multiplies. You added the odds of the copies."): copies * p / (copies * p + q),
    }
    return Worked(answer, mistakes, locals(), 0.01 < answer < 0.99)
