"""Exercises of lesson 10: generative against discriminative models."""

from collections.abc import Iterator

import numpy as np
from scipy.stats import norm

from course.common.exercise import exercise
from course.lessons.generative_vs_discriminative.by_hand import line_by_hand
from course.lessons.generative_vs_discriminative.whole_models import lda_for_all, shrunk_lda
from helpers.language import N_

__all__ = [
    "change_prior",
    "endless_copies",
    "lda_for_all",
    "line_by_hand",
    "scale_fold",
    "shrunk_lda",
]


def _posteriors(rng: np.random.Generator) -> Iterator[tuple]:
    for _case in range(3):
        yield rng.uniform(0.05, 0.95, size=4), rng.uniform(0.2, 0.45), rng.uniform(0.01, 0.1)


@exercise(
    hint=N_(
        "Turn `p` into odds, divide by the old prior odds, multiply by the new, and turn back."
    ),
    working=N_(
        "Posterior odds are prior odds times the likelihood ratio, and only the prior odds change. "
        "Odds of $r$ are a probability of $r / (1 + r)$."
    ),
    cases=_posteriors,
)
def change_prior(p: np.ndarray, old: float, new: float) -> np.ndarray:
    """Return the posteriors `p` of class 1 when its prior changes from `old` to `new`."""
    odds = p / (1 - p) * (new / (1 - new)) / (old / (1 - old))
    return odds / (1 + odds)


change_prior.mistake(N_("That scales class 1 alone. Class 0 has a new prior too, so use odds."))(
    lambda p, old, new: p * new / old
)
change_prior.mistake(N_("The old prior is still in there. Divide its odds out."))(
    lambda p, old, new: change_prior.solution(p, 0.5, new)
)
change_prior.mistake(N_("The two priors are swapped."))(
    lambda p, old, new: change_prior.solution(p, new, old)
)
change_prior.mistake(N_("Those are the odds. Turn them back into probabilities."))(
    lambda p, old, new: p / (1 - p) * (new / (1 - new)) / (old / (1 - old))
)
change_prior.mistake(N_("The prior odds are prior / (1 − prior), not the prior itself."))(
    lambda p, old, new: p * new / (p * new + (1 - p) * old)
)


def _folds(rng: np.random.Generator) -> Iterator[tuple]:
    for n_train, n_test in [(6, 3), (9, 4)]:
        yield rng.normal([5, 0], [2, 9], (n_train, 2)), rng.normal([6, 1], [2, 9], (n_test, 2))


def _scaled(test: np.ndarray, by: np.ndarray, ddof: int = 0) -> np.ndarray:
    return (test - by.mean(axis=0)) / by.std(axis=0, ddof=ddof)


@exercise(
    hint=N_("Measure `train` with `axis=0`. Then apply those numbers to `test`."),
    working=N_(
        "The scaling is part of the model, so it is learned from the training rows alone. The "
        "scaled test rows then have a mean near 0 but not exactly 0, as new data would."
    ),
    cases=_folds,
)
def scale_fold(train: np.ndarray, test: np.ndarray) -> np.ndarray:
    """Return the rows `test`, standardised for a model that learned from `train`."""
    return (test - train.mean(axis=0)) / train.std(axis=0)


scale_fold.mistake(N_("That scales the test rows by themselves. Use the training rows' numbers."))(
    lambda train, test: _scaled(test, test)
)
scale_fold.mistake(N_("The test rows have leaked into the mean and the standard deviation."))(
    lambda train, test: _scaled(test, np.vstack([train, test]))
)
scale_fold.mistake(N_("That divides by N − 1. StandardScaler divides by N."))(
    lambda train, test: _scaled(test, train, ddof=1)
)
scale_fold.mistake(N_("Each column needs its own mean and standard deviation: axis=0."))(
    lambda train, test: (test - train.mean()) / train.std()
)
scale_fold.mistake(N_("Divide by the standard deviation, not by the variance."))(
    lambda train, test: (test - train.mean(axis=0)) / train.var(axis=0)
)


@exercise(
    hint=N_(r"What does $(d - 1 + m) / \sqrt{d - 1 + m^2}$ approach as $m$ grows?"),
    working=N_(
        r"The ratio approaches 1, so the error approaches $\Phi(-\delta/2) = \Phi(-0.335) = 0.37$. "
        "The copied feature outweighs all the others, so naive Bayes does as well as that feature "
        "would do alone. The best weights still give 0.07."
    ),
    tolerance=0.005,
)
def endless_copies() -> float:
    """The limit of naive Bayes when one feature, with a gap of 0.67, floods the rest."""
    return float(norm.cdf(-0.67 / 2))


endless_copies.wrong_value(
    0.5, N_("That is guessing. The copied feature still tells it something.")
)
endless_copies.wrong_value(
    0.067, N_("That is the error of the best weights. Naive Bayes counts every copy.")
)
endless_copies.wrong_value(0.63, N_("That is the accuracy. The error is one minus it."))
endless_copies.wrong_value(
    0.251, N_("The boundary lies half a gap from each mean, not a whole gap.")
)
